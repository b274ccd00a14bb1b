# Network plugins, pod ranges, subnets and data planes.

formatVersion: 1
entries:
  - id: pod-cidr-left-in-state-blocks-switch-to-azure-cni
    title: A pod_cidr left in state fails the plan for Azure CNI
    detail: >-
      Azure fills in pod_cidr for a kubenet cluster. When the plugin becomes azure, a plan-time check sees that old
      value and stops, although the configuration never sets it. From 2.5.0 the check runs at apply, where a replacement
      no longer sees it.
    workaround: Taint the cluster. Changing the plugin replaces it in any case.
    kind: fault
    class: blocks-with-state
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 1.34.0
    fixed: 2.5.0
    when: >-
      same(config.network_profile.network_plugin, "azure") && !filled(config.network_profile.pod_cidr) &&
      filled(state.network_profile.pod_cidr)
    errors:
      - '`pod_cidr` and `azure` cannot be set together'
      - '`pod_cidr` and `azure` cannot be set together.'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/4286
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/282b90b305
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d064ab2dea
    examples:
      fires:
        config: network_profile { network_plugin = "azure" }
        state: { network_profile: [{ network_plugin: kubenet, pod_cidr: 10.244.0.0/16 }] }
      quiet:
        config: network_profile { network_plugin = "azure" }
        state: { network_profile: [{ network_plugin: azure, pod_cidr: '' }] }

  - id: pod-cidr-with-azure-cni-rejected-at-plan
    title: pod_cidr together with Azure CNI fails the plan
    detail: Azure CNI takes pod addresses from the subnet, and the provider refuses a pod range beside it.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 1.34.0
    fixed: 2.5.0
    when: same(config.network_profile.network_plugin, "azure") && filled(config.network_profile.pod_cidr)
    manual: Remove network_profile.pod_cidr from {address}, or make it null.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/4286
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            pod_cidr = "10.244.0.0/16"
          }
      quiet:
        config: |
          network_profile {
            network_plugin = "kubenet"
            pod_cidr = "10.244.0.0/16"
          }

  - id: pod-cidr-with-azure-cni-rejected-only-at-apply
    title: pod_cidr together with Azure CNI passes the plan and fails the apply
    detail: >-
      The check moved from plan to apply, so in a replacement the old cluster is gone by the time it fails. Overlay mode
      is exempt from 3.35.0.
    workaround: Make pod_cidr null unless the mode is overlay; an empty string is not valid.
    kind: fault
    class: blocks
    effect: apply-fails
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 2.5.0
    when: >-
      same(config.network_profile.network_plugin, "azure") && filled(config.network_profile.pod_cidr) &&
      !same(config.network_profile.network_plugin_mode, "overlay")
    errors:
      - '`pod_cidr` and `azure` cannot be set together'
      - '`pod_cidr` and `azure` cannot be set together unless specifying `network_plugin_mode` to `overlay`'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d064ab2dea
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            pod_cidr = "10.244.0.0/16"
          }
      quiet:
        from: 4.0.1
        to: 4.1.0
        config: |
          network_profile {
            network_plugin = "azure"
            network_plugin_mode = "overlay"
            pod_cidr = "10.244.0.0/16"
          }

  - id: overlay-capitalised-replaces-cluster
    title: network_plugin_mode = "Overlay" replaces the cluster
    detail: >-
      The mode is now read back in lower case, and any difference in it forces a new cluster. 3.61.0 accepts only the
      capitalised spelling.
    workaround: Write "overlay" from 3.62.0. Skip 3.61.0.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.61.0
    fixed: 3.72.0
    when: config.network_profile.network_plugin_mode == "Overlay" && !ignored.network_profile.network_plugin_mode
    variants:
      - introduced: 3.62.0
        edit:
          - map: { path: network_profile.network_plugin_mode, spellings: [overlay] }
      - fixed: 3.62.0
    errors:
      - '"overlay" -> "Overlay" # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22048
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22153
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22709
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/62306575b7
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3a37d96eff
    examples:
      fires:
        config: network_profile { network_plugin_mode = "Overlay" }
        becomes: network_plugin_mode = "overlay"
      quiet:
        config: network_profile { network_plugin_mode = "overlay" }

  - id: overlay-with-pod-cidr-rejected
    title: An overlay cluster with a pod range cannot be applied
    detail: >-
      The check that exempts overlay mode wants "overlay", and the schema allows only "Overlay". A pod range that Azure
      filled in counts too.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.61.0
    fixed: 3.62.0
    when: >-
      same(config.network_profile.network_plugin, "azure") && same(config.network_profile.network_plugin_mode,
      "overlay") && (filled(config.network_profile.pod_cidr) || filled(state.network_profile.pod_cidr))
    errors:
      - '`pod_cidr` and `azure` cannot be set together unless specifying `network_plugin_mode` to `overlay`'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22048
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22153
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/62306575b7
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5635faf029
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            network_plugin_mode = "Overlay"
            pod_cidr = "10.244.0.0/16"
          }
      quiet:
        config: network_profile { network_plugin = "azure" }

  - id: overlay-capitalised-perpetual-diff
    title: network_plugin_mode = "Overlay" shows a change in every plan
    detail: >-
      Azure reports the mode in lower case and the provider compares it exactly. 4.0.0 refuses the capitalised spelling.
    workaround: Write "overlay".
    kind: fault
    class: blocks
    effect: perpetual-diff
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.72.0
    fixed: 4.0.0
    edit:
      - map: { path: network_profile.network_plugin_mode, spellings: [overlay] }
    errors:
      - '"overlay" -> "Overlay"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22709
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3a37d96eff
    examples:
      fires:
        config: network_profile { network_plugin_mode = "Overlay" }
        becomes: network_plugin_mode = "overlay"
      quiet:
        config: network_profile { network_plugin_mode = "overlay" }

  - id: overlay-migration-never-sent
    title: A move to overlay mode is planned but never sent
    detail: >-
      The update leaves network_plugin_mode out of its request, so the apply succeeds and nothing migrates. Adding
      pod_cidr in the same change replaces the cluster instead.
    workaround: Migrate with the Azure CLI, and then update the configuration.
    kind: fault
    class: advice
    effect: perpetual-diff
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.72.0
    fixed: 4.66.0
    when: >-
      same(config.network_profile.network_plugin_mode, "overlay") && config.network_profile.pod_cidr == null &&
      same(state.network_profile.network_plugin, "azure") && !filled(state.network_profile.network_plugin_mode)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26259
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22709
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30959
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3a37d96eff
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c272dad82b
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            network_plugin_mode = "overlay"
          }
        state: { network_profile: [{ network_plugin: azure, network_plugin_mode: '' }] }
      quiet:
        config: |
          network_profile {
            network_plugin = "azure"
            network_plugin_mode = "overlay"
          }
        state: { network_profile: [{ network_plugin: azure, network_plugin_mode: overlay }] }

  - id: subnet-id-casing-rejected
    title: A subnet ID in non-standard casing is refused
    detail: >-
      vnet_subnet_id is now parsed with exact casing, so an ID with resourcegroups in lower case no longer validates.
    workaround: Spell the fixed segments resourceGroups, Microsoft.Network, virtualNetworks and subnets.
    kind: change
    class: blocks
    effect: invalid
    inferred: true
    resource: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
    introduced: 3.63.0
    variants:
      - resource: azurerm_kubernetes_cluster
        when: >-
          known(config.default_node_pool.vnet_subnet_id) && filled(config.default_node_pool.vnet_subnet_id) &&
          matches(lower(config.default_node_pool.vnet_subnet_id),
          "^/subscriptions/[^/]+/resourcegroups/[^/]+/providers/microsoft.network/virtualnetworks/[^/]+/subnets/") &&
          !matches(config.default_node_pool.vnet_subnet_id,
          "^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft.Network/virtualNetworks/[^/]+/subnets/")
        edit:
          - set:
              path: default_node_pool.vnet_subnet_id
              to: >-
                replace(replace(replace(config.default_node_pool.vnet_subnet_id, "/(?i)resourceGroups[/]/",
                "resourceGroups/"), "/(?i)Microsoft[.]Network[/]/", "Microsoft.Network/"), "/(?i)virtualNetworks[/]/",
                "virtualNetworks/")
          - ignore:
              { path: default_node_pool.vnet_subnet_id, why: Azure keeps the casing that the pool was created with }
      - resource: azurerm_kubernetes_cluster_node_pool
        when: >-
          known(config.vnet_subnet_id) && filled(config.vnet_subnet_id) && matches(lower(config.vnet_subnet_id),
          "^/subscriptions/[^/]+/resourcegroups/[^/]+/providers/microsoft.network/virtualnetworks/[^/]+/subnets/") &&
          !matches(config.vnet_subnet_id,
          "^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft.Network/virtualNetworks/[^/]+/subnets/")
        edit:
          - set:
              path: vnet_subnet_id
              to: >-
                replace(replace(replace(config.vnet_subnet_id, "/(?i)resourceGroups[/]/", "resourceGroups/"),
                "/(?i)Microsoft[.]Network[/]/", "Microsoft.Network/"), "/(?i)virtualNetworks[/]/", "virtualNetworks/")
          - ignore: { path: vnet_subnet_id, why: Azure keeps the casing that the pool was created with }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21129
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22247
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5deab915f2
    examples:
      fires:
        config: default_node_pool { vnet_subnet_id =
          "/subscriptions/0/resourcegroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/c" }
        becomes: /resourceGroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/c
      quiet:
        config: default_node_pool { vnet_subnet_id =
          "/subscriptions/0/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/c" }

  - id: cilium-data-plane-migration-replaces-cluster
    title: Moving the data plane to Cilium replaces the cluster
    detail: >-
      3.71.0 to 3.107.0 made this move in place through ebpf_data_plane, but network_data_plane forces a new cluster.
      Moving network_policy from calico to cilium as well does so until 4.59.0.
    workaround: Migrate with the Azure CLI, and then update the configuration.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.108.0
    fixed: 4.58.0
    when: >-
      same(config.network_profile.network_data_plane, "cilium") && !ignored.network_profile.network_data_plane &&
      same(state.network_profile.network_data_plane, "azure")
    errors:
      - '"azure" -> "cilium" # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30946
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26251
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30958
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/75666bd3b3
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/70fee6dc4d
    examples:
      fires:
        config: network_profile { network_data_plane = "cilium" }
        state: { network_profile: [{ network_data_plane: azure }] }
      quiet:
        config: network_profile { network_data_plane = "cilium" }
        state: { network_profile: [{ network_data_plane: cilium }] }

  - id: network-policy-change-skipped-without-load-balancer
    title: A new network_policy is not sent for a cluster without a load balancer
    detail: >-
      The update sets the policy only where there is a load balancer profile. With user-defined routing, say, the same
      change is planned again and again.
    workaround: Turn the policy on with the Azure CLI.
    kind: fault
    class: advice
    effect: perpetual-diff
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.108.0
    when: >-
      filled(config.network_profile.network_policy) && state.network_profile != null &&
      state.network_profile.load_balancer_profile == null && !same(config.network_profile.network_policy,
      state.network_profile.network_policy)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26176
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26281
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9fa6aff8b0
    examples:
      fires:
        config: network_profile { network_policy = "calico" }
        state: { network_profile: [{ network_policy: '', load_balancer_profile: [] }] }
      quiet:
        config: network_profile { network_policy = "calico" }
        state: { network_profile: [{ network_policy: calico, load_balancer_profile: [] }] }

  - id: advanced-networking-switched-off
    title: Advanced Container Networking Services are switched off
    detail: >-
      The provider starts to manage advanced_networking. Where it was turned on outside Terraform, the next apply ends
      its observability and security features.
    workaround: Declare network_profile.advanced_networking as the cluster has it.
    kind: fault
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.45.0
    edit:
      - fromState: { path: network_profile.advanced_networking, arguments: [observability_enabled, security_enabled] }
    variants:
      - from: < 4.45.0
        when: >-
          config.network_profile != null && config.network_profile.advanced_networking == null &&
          !ignored.network_profile.advanced_networking &&
          (filled(state.network_profile.advanced_networking.observability_enabled) ||
          filled(state.network_profile.advanced_networking.security_enabled))
      - from: '>= 4.45.0'
        when: >-
          known(state.network_profile.advanced_networking) && config.network_profile != null &&
          config.network_profile.advanced_networking == null && !ignored.network_profile.advanced_networking &&
          (filled(state.network_profile.advanced_networking.observability_enabled) ||
          filled(state.network_profile.advanced_networking.security_enabled))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30434
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1b099fb63e
    examples:
      fires:
        config: network_profile { network_plugin = "azure" }
        state:
          network_profile:
            - advanced_networking:
                - observability_enabled: true
                  security_enabled: false
        becomes: observability_enabled = true
      quiet:
        config: network_profile { network_plugin = "azure" }
        state: { network_profile: [{ advanced_networking: [] }] }

  - id: advanced-networking-demands-cilium
    title: Network observability is refused without Cilium
    detail: >-
      The provider wants Azure CNI with the Cilium data plane for any advanced_networking block. Azure needs that only
      for the security features.
    workaround: Turn observability on outside Terraform, and ignore changes to advanced_networking.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 4.45.0
    fixed: 4.67.0
    when: >-
      config.network_profile.advanced_networking != null &&
      !filled(config.network_profile.advanced_networking.security_enabled) &&
      !(same(config.network_profile.network_data_plane, "cilium") && same(config.network_profile.network_plugin,
      "azure"))
    errors:
      - when `network_profile.0.advanced_networking` is set
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30681
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30434
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31497
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1b099fb63e
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/7ffd981498
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            advanced_networking { observability_enabled = true }
          }
      quiet:
        config: |
          network_profile {
            network_plugin = "azure"
            network_data_plane = "cilium"
            advanced_networking { observability_enabled = true }
          }
