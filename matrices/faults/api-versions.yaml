# Releases that call an AKS API version which Azure has retired, or may retire.

formatVersion: 1
entries:
  - id: retired-preview-api
    title: Azure has retired the AKS API version that this release calls
    detail: >-
      Every refresh, plan and apply of a cluster or pool fails. That is reported for 2.99.0 and 3.20.0; for the other
      releases the evidence is Azure's published end dates, the last of them 2025-02-24.
    # API version (last azurerm release that calls it), and its published end:
    #   2022-01-02 (3.11.0), 2022-03-02 (3.28.0): 2023-09-01
    #   2022-08-02 (3.31.0), 2022-09-02 (3.45.0), 2023-01-02 (3.50.0), 2023-02-02 (3.60.0): 2024-06-20
    #   2023-04-02 (3.89.0): 2025-02-10
    #   2023-06-02 (3.104.2): 2025-02-24
    # Azure has cut off later than it announced. Releases up to 2.98.0 call stable versions.
    kind: fault
    class: blocks
    effect: plan-fails
    resource:
      - azurerm_kubernetes_cluster
      - azurerm_kubernetes_cluster_node_pool
      - data.azurerm_kubernetes_cluster
      - data.azurerm_kubernetes_cluster_node_pool
    introduced: 2.99.0
    fixed: 3.105.0
    manual: Move straight to 3.105.0 or later.
    errors:
      - NoRegisteredProviderFound
      - for type 'managedClusters'
      - API version '2022-01-02-preview'
      - API version '2022-03-02-preview'
      - API version '2022-08-02-preview'
      - API version '2022-09-02-preview'
      - API version '2023-01-02-preview'
      - API version '2023-02-02-preview'
      - API version '2023-04-02-preview'
      - API version '2023-06-02-preview'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/25135
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27921
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28707
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15648
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25663
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/0687c3cb93
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5de26c0aa2
      - https://learn.microsoft.com/en-us/azure/aks/concepts-preview-api-life-cycle
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.105.0
        config: name = "example"

  - id: last-3x-preview-api
    title: This release calls a preview AKS API version
    detail: >-
      Azure has published no end date for 2023-09-02-preview, but it retires preview versions in time and has dated
      later ones. From 4.0.0 the provider calls stable versions.
    workaround: Plan the move to 4.x.
    kind: fault
    class: advice
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.105.0
    fixed: 4.0.0
    when: outside("when Azure retires 2023-09-02-preview")
    errors:
      - API version '2023-09-02-preview'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28707
      - https://learn.microsoft.com/en-us/azure/aks/concepts-preview-api-life-cycle
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 4.0.0
        config: name = "example"

  - id: fleet-preview-api
    title: This release calls a preview Fleet API version
    detail: >-
      The fleet manager uses 2022-09-02-preview here. Fleet has its own retirement schedule, and no date for this
      version is known.
    kind: fault
    class: advice
    effect: plan-fails
    resource: azurerm_kubernetes_fleet_manager
    introduced: 3.30.0
    fixed: 3.95.0
    when: outside("whether Azure still serves 2022-09-02-preview for fleets")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.95.0
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.95.0
        config: name = "example"

  - id: trusted-access-retired-api-3x
    title: Trusted access bindings call a retired API version
    detail: >-
      The resource uses 2023-03-02-preview, which ended on 2025-02-03, so it can be neither read nor changed. The fix
      was carried back to 3.117.1; 4.0.0 to 4.20.0 lack it.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster_trusted_access_role_binding
    introduced: 3.67.0
    fixed: 3.117.1
    manual: Use 3.117.1, or 4.21.0 or later.
    errors:
      - NoRegisteredProviderFound
      - API version '2023-03-02-preview'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27921
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/28910
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c5fafec787
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5e387da9a0
      - https://learn.microsoft.com/en-us/azure/aks/concepts-preview-api-life-cycle
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.117.1
        config: name = "example"

  - id: trusted-access-retired-api-4x
    title: Trusted access bindings call a retired API version
    detail: >-
      The resource uses 2023-03-02-preview, which ended on 2025-02-03, so it can be neither read nor changed. 3.117.1 is
      not affected.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster_trusted_access_role_binding
    introduced: 4.0.0
    fixed: 4.21.0
    manual: Use 4.21.0 or later.
    errors:
      - NoRegisteredProviderFound
      - API version '2023-03-02-preview'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28838
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/28853
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c5fafec787
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/ed4ed29acc
      - https://learn.microsoft.com/en-us/azure/aks/concepts-preview-api-life-cycle
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 4.21.0
        config: name = "example"
