# Identities, Entra ID, the OIDC issuer, credentials and certificates.

formatVersion: 1
entries:
  - id: kube-config-empty-for-aad-on-kubernetes-1-24
    title: kube_config is empty for an Entra ID cluster on Kubernetes 1.24 or later
    detail: >-
      Azure changed the format of the kubeconfig and the provider cannot parse it, so any index into kube_config fails.
    workaround: Decode kube_config_raw, or read kube_admin_config where local accounts are on.
    kind: fault
    class: blocks-with-state
    effect: wrong-output
    resource: azurerm_kubernetes_cluster
    introduced: 1.35.0
    fixed: 3.21.0
    variants:
      - when: >-
          read.kube_config && (config.role_based_access_control.azure_active_directory != null ||
          config.azure_active_directory_role_based_access_control != null) && (matches(config.kubernetes_version,
          "^1[.](2[4-9]|[3-9][0-9])") || config.kubernetes_version == null && matches(state.kubernetes_version,
          "^1[.](2[4-9]|[3-9][0-9])"))
      - resource: data.azurerm_kubernetes_cluster
        fixed: 3.20.0
        when: >-
          read.kube_config && (state.role_based_access_control.azure_active_directory != null ||
          known(state.azure_active_directory_role_based_access_control) &&
          state.azure_active_directory_role_based_access_control != null) && matches(state.kubernetes_version,
          "^1[.](2[4-9]|[3-9][0-9])")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18142
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18131
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/256e4f3103
    examples:
      fires:
        from: 2.65.0
        to: 2.66.0
        config: |
          kubernetes_version = "1.24.6"
          role_based_access_control {
            enabled = true
            azure_active_directory { managed = true }
          }
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.kube_config[0].host
          }
      quiet:
        from: 2.65.0
        to: 2.66.0
        config: |
          kubernetes_version = "1.23.8"
          role_based_access_control {
            enabled = true
            azure_active_directory { managed = true }
          }
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.kube_config[0].host
          }

  - id: managed-aad-update-fails
    title: Changing role_based_access_control fails with managed Entra ID
    detail: >-
      For any change in the block, the provider calls a reset operation that exists only for the legacy integration.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.14.0
    fixed: 2.21.0
    when: filled(config.role_based_access_control.azure_active_directory.managed)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/7233
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/7874
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/41171531a4
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/7447cd9b32
    examples:
      fires:
        config: |
          role_based_access_control {
            azure_active_directory { managed = true }
          }
      quiet:
        config: role_based_access_control { enabled = true }

  - id: user-assigned-identity-update-rejected
    title: Updates of a cluster with a user-assigned identity fail
    detail: The provider sends the identity's read-only details back with each update, and Azure refuses them.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.44.0
    fixed: 2.57.0
    when: same(config.identity.type, "UserAssigned")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8737
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/10994
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c25db9c793
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/38774c14ee
    examples:
      fires:
        config: identity { type = "UserAssigned" }
      quiet:
        config: identity { type = "SystemAssigned" }

  - id: identity-id-casing-breaks-read
    title: An identity ID in non-standard casing fails the refresh
    detail: >-
      The IDs of kubelet, add-on and user-assigned identities are parsed with exact casing, which Azure does not always
      keep.
    kind: fault
    class: advice
    effect: plan-fails
    resource: [azurerm_kubernetes_cluster, data.azurerm_kubernetes_cluster]
    introduced: 2.88.0
    fixed: 2.88.1
    variants:
      - resource: azurerm_kubernetes_cluster
        when: config.identity != null && outside("how Azure cases identity IDs")
      - resource: data.azurerm_kubernetes_cluster
        when: outside("how Azure cases identity IDs")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14469
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/4522dfd0b6
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d5a4d7e5b4
    examples:
      fires:
        config: identity { type = "SystemAssigned" }
      quiet:
        config: service_principal { client_id = "example" }

  - id: rbac-cannot-be-disabled-on-create
    title: A new cluster gets RBAC although it is turned off
    detail: role_based_access_control_enabled = false is lost on create, and the next plan replaces the cluster.
    workaround: On 2.99.0, use the role_based_access_control block.
    kind: fault
    class: advice
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.99.0
    fixed: 3.3.0
    when: config.role_based_access_control_enabled != null && !filled(config.role_based_access_control_enabled)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15546
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16488
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/54759062e4
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/aee52c5ddb
    examples:
      fires:
        config: role_based_access_control_enabled = false
      quiet:
        config: role_based_access_control_enabled = true

  - id: oidc-issuer-cannot-be-turned-back-off
    title: Every plan tries to turn the OIDC issuer off, which Azure refuses
    detail: >-
      An absent oidc_issuer_enabled means false here, but Azure turns the issuer on for new clusters from Kubernetes
      1.34. From 4.68.0 an explicit false replaces the cluster.
    workaround: Set oidc_issuer_enabled = true.
    kind: fault
    class: blocks-with-state
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.1.0
    fixed: 4.68.0
    when: '!filled(config.oidc_issuer_enabled) && !ignored.oidc_issuer_enabled && filled(state.oidc_issuer_enabled)'
    edit:
      - fromState: { path: oidc_issuer_enabled, overwrite: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16130
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32117
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/0d9d2277fc
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/eb59261b18
    examples:
      fires:
        config: name = "example"
        state: { oidc_issuer_enabled: true }
        becomes: oidc_issuer_enabled = true
      quiet:
        config: name = "example"
        state: { oidc_issuer_enabled: false }

  - id: oidc-issuer-url-stale-when-enabling
    title: oidc_issuer_url is empty in the run that turns the issuer on
    detail: >-
      The plan keeps the old, empty URL instead of marking it unknown, and whatever reads it gets an empty string.
    workaround: Turn the issuer on in one apply, and use its URL in the next.
    kind: fault
    class: advice
    effect: wrong-output
    resource: azurerm_kubernetes_cluster
    introduced: 3.1.0
    fixed: 3.59.0
    when: >-
      filled(config.oidc_issuer_enabled) && read.oidc_issuer_url && state.id != null &&
      !filled(state.oidc_issuer_enabled)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/21805
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21911
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/0d9d2277fc
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5f75cb519b
    examples:
      fires:
        config: oidc_issuer_enabled = true
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.oidc_issuer_url
          }
        state: { id: example, oidc_issuer_enabled: false }
      quiet:
        config: oidc_issuer_enabled = true
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.oidc_issuer_url
          }
        state: { id: example, oidc_issuer_enabled: true }

  - id: oidc-issuer-false-replaces-cluster
    aliases: [4.68.0/cluster/oidc_issuer_enabled]
    title: oidc_issuer_enabled = false replaces a cluster whose issuer is on
    detail: >-
      Azure turns the issuer on for new clusters from Kubernetes 1.34, and going from true to false now forces a new
      cluster. Leaving the argument out is harmless.
    workaround: Set oidc_issuer_enabled = true.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 4.68.0
    when: >-
      config.oidc_issuer_enabled != null && !filled(config.oidc_issuer_enabled) && !ignored.oidc_issuer_enabled &&
      filled(state.oidc_issuer_enabled)
    edit:
      - fromState: { path: oidc_issuer_enabled, overwrite: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32117
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/eb59261b18
    examples:
      fires:
        config: oidc_issuer_enabled = false
        state: { oidc_issuer_enabled: true }
        becomes: oidc_issuer_enabled = true
      quiet:
        config: name = "example"
        state: { oidc_issuer_enabled: true }

  - id: gmsa-empty-block-crash
    title: An empty gmsa block crashes the provider
    detail: >-
      It happens when dns_server and root_domain are both empty, and the cluster is created or its windows_profile
      changes.
    workaround: Give dns_server and root_domain real values.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 3.22.0
    fixed: 3.111.0
    when: >-
      config.windows_profile.gmsa != null && !filled(config.windows_profile.gmsa.dns_server) &&
      !filled(config.windows_profile.gmsa.root_domain)
    errors:
      - interface conversion
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26253
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16437
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26478
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/25962098dc
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/7447d641cc
    examples:
      fires:
        config: |
          windows_profile {
            gmsa {
              dns_server = ""
              root_domain = ""
            }
          }
      quiet:
        config: |
          windows_profile {
            gmsa {
              dns_server = "10.0.0.4"
              root_domain = "example.com"
            }
          }

  - id: credentials-call-needs-different-permission
    title: Reading the kubeconfig needs other permissions
    detail: >-
      The provider now lists cluster credentials instead of reading access profiles. A narrow custom role may not allow
      that. The data source puts up with a refusal from 3.51.0.
    workaround: >-
      Grant listClusterUserCredential/action, and listClusterAdminCredential/action for an Entra ID cluster with local
      accounts.
    kind: fault
    class: advice
    effect: plan-fails
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.49.0
    when: outside("the permissions of the identity that runs Terraform")
    variants:
      - resource: azurerm_kubernetes_cluster
      - resource: data.azurerm_kubernetes_cluster
        fixed: 3.51.0
    errors:
      - User Credentials for
      - retrieving Admin Credentials for
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20927
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21229
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/bd2e923694
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.48.0
        config: name = "example"

  - id: custom-ca-removal-replaces-cluster
    title: Custom CA certificates that the configuration omits replace the cluster
    detail: Going from some certificates to none forces a new cluster.
    workaround: Keep at least one certificate in custom_ca_trust_certificates_base64.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.79.0
    fixed: 4.0.0
    when: >-
      !filled(config.custom_ca_trust_certificates_base64) && !ignored.custom_ca_trust_certificates_base64 &&
      filled(state.custom_ca_trust_certificates_base64)
    edit:
      - fromState: { path: custom_ca_trust_certificates_base64, overwrite: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23737
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/269916288c
    examples:
      fires:
        config: name = "example"
        state: { custom_ca_trust_certificates_base64: [Y2E=] }
        becomes: custom_ca_trust_certificates_base64 = ["Y2E="]
      quiet:
        config: name = "example"
        state: { custom_ca_trust_certificates_base64: [] }

  - id: custom-ca-certificates-cleared
    title: Custom CA certificates that the configuration omits are removed
    detail: >-
      The provider manages the certificates again, so those left from 3.x or added outside Terraform go with the next
      apply.
    workaround: List the certificates in custom_ca_trust_certificates_base64.
    kind: fault
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.36.0
    edit:
      - fromState: { path: custom_ca_trust_certificates_base64 }
    variants:
      - from: < 4.36.0
        when: >-
          config.custom_ca_trust_certificates_base64 == null && !ignored.custom_ca_trust_certificates_base64 &&
          filled(state.custom_ca_trust_certificates_base64)
      - from: '>= 4.36.0'
        when: >-
          known(state.custom_ca_trust_certificates_base64) && config.custom_ca_trust_certificates_base64 == null &&
          !ignored.custom_ca_trust_certificates_base64 && filled(state.custom_ca_trust_certificates_base64)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29894
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a8d359bbc5
    examples:
      fires:
        config: name = "example"
        state: { custom_ca_trust_certificates_base64: [Y2E=] }
        becomes: custom_ca_trust_certificates_base64 = ["Y2E="]
      quiet:
        config: name = "example"
        state: { custom_ca_trust_certificates_base64: [] }

  - id: empty-aad-block-crash
    title: An Entra ID block with only empty values crashes the provider
    detail: >-
      It happens when the cluster is created or the block changes. The start of the range is inferred from 4.0.0
      removing managed, which kept the block from being empty.
    workaround: Set tenant_id, or at least one of admin_group_object_ids.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    fixed: 4.53.0
    when: >-
      config.azure_active_directory_role_based_access_control != null &&
      !filled(config.azure_active_directory_role_based_access_control.tenant_id) &&
      !filled(config.azure_active_directory_role_based_access_control.admin_group_object_ids) &&
      !filled(config.azure_active_directory_role_based_access_control.azure_rbac_enabled)
    errors:
      - interface conversion
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31101
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a8c1edd10a
    examples:
      fires:
        from: 4.0.0
        to: 4.1.0
        config: azure_active_directory_role_based_access_control { admin_group_object_ids = [] }
      quiet:
        from: 4.0.0
        to: 4.1.0
        config: azure_active_directory_role_based_access_control { admin_group_object_ids = ["admins"] }

  - id: failed-update-recorded-as-applied
    title: A new secret is recorded in state although its update failed
    detail: >-
      State is no longer kept as it was when an update fails. Azure never returns the service principal secret or the
      Windows password, so the next plan is clean while the cluster has the old one.
    workaround: After a failed apply, change the secret once more or set it with the Azure CLI.
    kind: fault
    class: advice
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 5.1.0
    when: >-
      (config.service_principal != null || config.windows_profile != null) && outside("whether an update fails")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32988
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/57d35beede
    examples:
      fires:
        config: service_principal { client_id = "example" }
      quiet:
        config: identity { type = "SystemAssigned" }
