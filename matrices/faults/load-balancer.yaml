# The cluster's load balancer and outbound addresses.

formatVersion: 1
entries:
  - id: effective-outbound-ips-is-a-set
    title: effective_outbound_ips is a set and cannot be indexed
    detail: >-
      It has been a set since it was added, so no release accepts an index on it. Its members are whole resource IDs,
      not names or addresses.
    workaround: >-
      Index tolist(...) instead. To look an address up, use the last segment of the ID as its name and
      node_resource_group as its group.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 1.42.0
    edit:
      - nowSet: { path: network_profile.load_balancer_profile.effective_outbound_ips }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/5394
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/8038e49503
    examples:
      fires:
        config: name = "example"
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.network_profile[0].load_balancer_profile[0].effective_outbound_ips[0]
          }
        becomes: tolist(
      quiet:
        config: name = "example"
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.network_profile[0].load_balancer_profile[0].effective_outbound_ips
          }

  - id: load-balancer-sku-default-becomes-standard
    aliases: [2.0.0/cluster/network_profile.load_balancer_sku]
    title: The default load balancer SKU becomes standard, which replaces the cluster
    detail: >-
      A network_profile block that leaves out load_balancer_sku meant basic in 1.x. The SKU cannot change in place. A
      cluster with no network_profile block keeps what it has.
    workaround: Write down the SKU that the cluster has.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    edit:
      - default: { path: network_profile.load_balancer_sku, value: basic, newDefault: standard }
    errors:
      - '"Basic" -> "standard" # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/5747
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/438cf24fdb
    examples:
      fires:
        config: network_profile { network_plugin = "kubenet" }
        becomes: load_balancer_sku = "basic"
      quiet:
        config: network_profile { load_balancer_sku = "Basic" }

  - id: invalid-load-balancer-profile-on-update
    title: Ordinary updates of a cluster with a standard load balancer fail
    detail: >-
      An update sends only those outbound settings that changed. When none did, the load balancer profile goes out empty
      and Azure refuses it, even for a new node count. Creating the cluster works, and no plan shows the fault.
    workaround: >-
      Change managed_outbound_ip_count, outbound_ip_prefix_ids or outbound_ip_address_ids in the same apply.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.6.0
    fixed: 2.10.0
    manual: Use 2.10.0 or later, or stay on 2.5.0.
    variants:
      - from: '>= 2.0.0'
        when: >-
          same(config.network_profile.load_balancer_sku, "standard") || config.network_profile.load_balancer_sku == null
          && !(known(state.network_profile.load_balancer_sku) && same(state.network_profile.load_balancer_sku, "basic"))
      - from: < 2.0.0
        when: >-
          same(config.network_profile.load_balancer_sku, "standard") || config.network_profile.load_balancer_sku == null
          && known(state.network_profile.load_balancer_sku) && same(state.network_profile.load_balancer_sku, "standard")
    errors:
      - InvalidLoadBalancerProfile
      - Load balancer profile must specify one of ManagedOutboundIPs, OutboundIPPrefixes and OutboundIPs
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/6525
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/5847
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/6534
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d049a3688c
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c8c4e0e2d2
    examples:
      fires:
        config: network_profile { network_plugin = "azure" }
      quiet:
        config: network_profile { load_balancer_sku = "Basic" }

  - id: outbound-type-migration-keeps-lb-profile
    title: Moving outbound_type away from loadBalancer fails
    detail: >-
      The update still carries the old load balancer profile, which Azure does not accept beside another outbound type.
    workaround: Change the outbound type with the Azure CLI, and then in the configuration.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.94.0
    fixed: 3.103.0
    when: >-
      config.network_profile.outbound_type != null && !same(config.network_profile.outbound_type, "loadBalancer") &&
      same(state.network_profile.outbound_type, "loadBalancer")
    errors:
      - InvalidUserDefinedRoutingWithLoadBalancerProfile
      - UserDefinedRouting and load balancer profile are mutually exclusive
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25021
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25530
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3f85dee370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c717deb4e6
    examples:
      fires:
        config: network_profile { outbound_type = "userDefinedRouting" }
        state: { network_profile: [{ outbound_type: loadBalancer }] }
      quiet:
        config: network_profile { outbound_type = "userDefinedRouting" }
        state: { network_profile: [{ outbound_type: userDefinedRouting }] }

  - id: omitted-outbound-ips-reset-to-managed
    aliases:
      - 3.102.0/cluster/network_profile.load_balancer_profile.outbound_ip_address_ids
      - 3.102.0/cluster/network_profile.load_balancer_profile.outbound_ip_prefix_ids
    title: Outbound addresses that the configuration omits are detached
    detail: >-
      outbound_ip_address_ids and outbound_ip_prefix_ids are no longer computed. A load_balancer_profile block without
      them returns the cluster to one managed address, so its egress address changes.
    workaround: List the addresses or prefixes that the cluster uses.
    kind: fault
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.102.0
    variants:
      - when: >-
          config.network_profile.load_balancer_profile != null &&
          config.network_profile.load_balancer_profile.outbound_ip_address_ids == null &&
          config.network_profile.load_balancer_profile.outbound_ip_prefix_ids == null &&
          !filled(config.network_profile.load_balancer_profile.managed_outbound_ip_count) &&
          !ignored.network_profile.load_balancer_profile.outbound_ip_address_ids &&
          filled(state.network_profile.load_balancer_profile.outbound_ip_address_ids)
        edit:
          - fromState: { path: network_profile.load_balancer_profile.outbound_ip_address_ids }
      - when: >-
          config.network_profile.load_balancer_profile != null &&
          config.network_profile.load_balancer_profile.outbound_ip_address_ids == null &&
          config.network_profile.load_balancer_profile.outbound_ip_prefix_ids == null &&
          !filled(config.network_profile.load_balancer_profile.managed_outbound_ip_count) &&
          !ignored.network_profile.load_balancer_profile.outbound_ip_prefix_ids &&
          filled(state.network_profile.load_balancer_profile.outbound_ip_prefix_ids)
        edit:
          - fromState: { path: network_profile.load_balancer_profile.outbound_ip_prefix_ids }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25783
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/17148127b5
    examples:
      fires:
        config: |
          network_profile {
            load_balancer_profile { idle_timeout_in_minutes = 10 }
          }
        state: { network_profile: [{ load_balancer_profile: [{ outbound_ip_address_ids: [/ips/egress] }] }] }
        becomes: outbound_ip_address_ids = ["/ips/egress"]
      quiet:
        config: network_profile { network_plugin = "azure" }
        state: { network_profile: [{ load_balancer_profile: [{ outbound_ip_address_ids: [/ips/egress] }] }] }

  - id: backend-pool-type-reset
    title: A NodeIP backend pool is switched back to NodeIPConfiguration
    detail: >-
      The provider starts to manage backend_pool_type, and its default overrides a value that was set outside Terraform.
    workaround: Set backend_pool_type = "NodeIP".
    kind: fault
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.8.0
    edit:
      - fromState:
          { path: network_profile.load_balancer_profile.backend_pool_type, unless: [null, '', NodeIPConfiguration] }
    variants:
      - from: < 4.8.0
        when: >-
          config.network_profile.load_balancer_profile != null &&
          config.network_profile.load_balancer_profile.backend_pool_type == null &&
          !ignored.network_profile.load_balancer_profile.backend_pool_type &&
          same(state.network_profile.load_balancer_profile.backend_pool_type, "NodeIP")
      - from: '>= 4.8.0'
        when: >-
          known(state.network_profile.load_balancer_profile.backend_pool_type) &&
          config.network_profile.load_balancer_profile != null &&
          config.network_profile.load_balancer_profile.backend_pool_type == null &&
          !ignored.network_profile.load_balancer_profile.backend_pool_type &&
          same(state.network_profile.load_balancer_profile.backend_pool_type, "NodeIP")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27596
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/6ac4caf92c
    examples:
      fires:
        config: |
          network_profile {
            load_balancer_profile {}
          }
        state: { network_profile: [{ load_balancer_profile: [{ backend_pool_type: NodeIP }] }] }
        becomes: backend_pool_type = "NodeIP"
      quiet:
        config: |
          network_profile {
            load_balancer_profile {}
          }
        state: { network_profile: [{ load_balancer_profile: [{ backend_pool_type: NodeIPConfiguration }] }] }
