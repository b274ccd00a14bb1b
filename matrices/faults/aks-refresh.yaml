# Clusters and pools whose refresh or update fails, or reads a value that forces a replacement.

formatVersion: 1
entries:
  - id: agent-pool-profile-replaces-cluster
    title: A cluster that still uses agent_pool_profile is replaced
    detail: >-
      A refresh also stores the first pool as default_node_pool. The configuration has no such block, and removing it
      forces a new cluster.
    workaround: Move the first pool to default_node_pool, or ignore changes to that block.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 1.37.0
    fixed: 2.0.0
    when: config.agent_pool_profile != null && config.default_node_pool == null && !ignored.default_node_pool
    edit:
      - ignore: { path: default_node_pool, why: azurerm 1.x reads agent_pool_profile into this block too }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/5554
    examples:
      fires:
        config: agent_pool_profile { name = "system" }
        becomes: ignore_changes
      quiet:
        config: default_node_pool { name = "system" }

  - id: outbound-type-replaces-basic-cluster
    title: A cluster with a Basic load balancer is replaced to set outbound_type
    detail: >-
      Azure reports no outbound type for such a cluster, and the default of the new argument forces a replacement.
    workaround: Ignore changes to network_profile[0].outbound_type.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.5.0
    fixed: 3.94.0
    when: >-
      same(config.network_profile.load_balancer_sku, "Basic") && config.network_profile.outbound_type == null &&
      !ignored.network_profile.outbound_type
    edit:
      - ignore: { path: network_profile.outbound_type, why: Azure reports none for a Basic load balancer }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/7262
    examples:
      fires:
        config: network_profile { load_balancer_sku = "Basic" }
        becomes: ignore_changes
      quiet:
        config: network_profile { load_balancer_sku = "Standard" }

  - id: default-pool-not-found
    title: A refresh fails if the cluster has no pool in System mode
    detail: When state names no default_node_pool, only a pool in System mode is accepted as the default one.
    workaround: Set the mode of the first pool to System with the Azure CLI.
    kind: change
    class: advice
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.14.0
    from: < 1.37.0
    when: outside("whether Azure reports a pool in System mode")
    errors:
      - 'The Default Agent Pool "" was not found'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/7813
    examples:
      fires:
        from: 1.36.0
        config: name = "example"
      quiet:
        config: name = "example"

  - id: rbac-update-without-aad-crash
    title: An update of role_based_access_control without Azure AD crashes the provider
    detail: >-
      The update dereferences the Azure AD profile, which is nil without the block. It happens when Azure AD was
      enabled outside Terraform.
    workaround: Declare azure_active_directory as the cluster has it.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 1.42.0
    fixed: 2.73.0
    when: >-
      config.role_based_access_control != null && config.role_based_access_control.azure_active_directory == null &&
      outside("whether Azure AD is enabled on the cluster")
    errors:
      - 'resourceKubernetesClusterUpdate'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/12874
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/12881
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13043
    examples:
      fires:
        config: role_based_access_control { enabled = true }
      quiet:
        config: name = "example"

  - id: sku-tier-update-crash
    title: Changing sku_tier can crash the provider
    detail: The update assumes that Azure returns a SKU for the cluster.
    workaround: Change the tier with the Azure CLI first.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 2.21.0
    fixed: 2.95.0
    when: filled(config.sku_tier) && outside("whether Azure returns a SKU")
    errors:
      - 'resourceKubernetesClusterUpdate'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15229
    examples:
      fires:
        config: sku_tier = "Paid"
      quiet:
        config: name = "example"

  - id: private-dns-zone-keyword-casing-replaces-cluster
    title: A private cluster is replaced when Azure returns System or None in lower case
    detail: private_dns_zone_id is stored as Azure spells it, and a difference in case forces a new cluster.
    workaround: Ignore changes to private_dns_zone_id.
    kind: fault
    class: advice
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.47.0
    fixed: 2.73.0
    when: >-
      matches(config.private_dns_zone_id, "^(System|None)$") && !ignored.private_dns_zone_id && outside("how Azure
      cases the value")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13000
    examples:
      fires:
        config: private_dns_zone_id = "System"
      quiet:
        config: name = "example"

  - id: empty-upgrade-settings-crash
    title: An empty max_surge crashes the provider
    detail: An upgrade_settings block with no value in it is expanded without a nil check.
    workaround: Leave the block out.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.48.0
    fixed: 3.20.0
    when: config.upgrade_settings != null && !filled(config.upgrade_settings.max_surge)
    errors:
      - 'containers.expandUpgradeSettings'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18074
    examples:
      fires:
        config: upgrade_settings { max_surge = "" }
      quiet:
        config: upgrade_settings { max_surge = "1" }

  - id: eviction-policy-replaces-spot-pool
    title: A Spot pool without eviction_policy is replaced
    detail: 2.87.0 alone accepts the policy that Azure chose. Afterwards, leaving it out forces a new pool.
    workaround: Set eviction_policy to the value in state.
    kind: change
    class: blocks-with-state
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.88.0
    from: '= 2.87.0'
    when: same(config.priority, "Spot")
    edit:
      - fromState: { path: eviction_policy }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14378
    examples:
      fires:
        config: priority = "Spot"
        state: { eviction_policy: 'Delete' }
        becomes: eviction_policy = "Delete"
      quiet:
        config: name = "example"

  - id: load-balancer-sku-casing-replaces-cluster
    title: The casing of load_balancer_sku replaces the cluster
    detail: The new argument defaults to basic and forces a new cluster, while Azure reports Basic.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 1.32.0
    fixed: 1.32.1
    when: config.network_profile != null && !ignored.network_profile.load_balancer_sku
    errors:
      - '"Basic" -> "basic"'
      - '"Basic" => "basic"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/3952
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/3958
    examples:
      fires:
        config: network_profile { network_plugin = "azure" }
      quiet:
        config: name = "example"

  - id: service-principal-list-replaces-cluster
    title: An existing cluster is replaced because service_principal becomes a list
    detail: The refresh loses the stored client_secret, which forces a new cluster.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 1.34.0
    fixed: 1.35.0
    from: < 1.34.0
    when: config.service_principal != null && !ignored.service_principal.client_secret
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/4407
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/4383
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/4469
    examples:
      fires:
        config: service_principal { client_id = "example" }
      quiet:
        config: |
          service_principal { client_id = "example" }
          lifecycle { ignore_changes = [service_principal] }

  - id: default-windows-profile-replaces-cluster
    title: A Windows profile that Azure added replaces the cluster
    detail: Azure gives a cluster with Azure CNI a windows_profile, and a configuration without one removes it.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 1.32.0
    fixed: 2.5.0
    when: >-
      config.windows_profile == null && known(state.windows_profile.admin_username) &&
      filled(state.windows_profile.admin_username) && !ignored.windows_profile.admin_username
    workaround: Ignore changes to windows_profile.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/6235
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/6358
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/6770
    examples:
      fires:
        from: 1.44.0
        to: 2.2.0
        config: name = "example"
        state: { windows_profile: [{ admin_username: azureuser }] }
      quiet:
        config: name = "example"
