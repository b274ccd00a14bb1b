# Networks, addresses, gateways and DNS records.

formatVersion: 1
entries:
  - id: virtual-network-update-misreads-security-group
    title: Every update of a virtual network fails if a subnet has a security group
    detail: The update parses the subnet's id as that of the security group.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_virtual_network
    introduced: 3.107.0
    fixed: 3.108.0
    when: declares("azurerm_subnet_network_security_group_association") || filled(config.subnet.security_group)
    errors:
      - 'ID was missing the `networkSecurityGroups` element'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26283
    examples:
      fires:
        config: subnet { security_group = "group" }
      quiet:
        config: name = "example"

  - id: peering-flags-default-to-false
    title: Peering flags that the configuration omits are switched off
    detail: >-
      allow_forwarded_traffic, allow_gateway_transit and use_remote_gateways kept the deployed value, and now default
      to false.
    workaround: Set each flag that is on.
    kind: change
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_virtual_network_peering
    introduced: 3.49.0
    edit:
      - fromState: { path: allow_forwarded_traffic }
      - fromState: { path: allow_gateway_transit }
      - fromState: { path: use_remote_gateways }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.49.0
    examples:
      fires:
        config: name = "example"
        state: { allow_forwarded_traffic: true, allow_gateway_transit: false, use_remote_gateways: false }
        becomes: allow_forwarded_traffic = true
      quiet:
        config: name = "example"
        state: { allow_forwarded_traffic: false, allow_gateway_transit: false, use_remote_gateways: false }

  - id: address-pool-growth-refused
    title: Increasing number_of_ip_addresses can be refused as a decrease
    detail: The old and new counts are compared as strings, so 64 to 128 counts as a decrease.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_subnet
    introduced: 4.38.0
    fixed: 4.77.0
    when: config.ip_address_pool != null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32500
    examples:
      fires:
        config: ip_address_pool { number_of_ip_addresses = "64" }
      quiet:
        config: name = "example"

  - id: security-rule-source-ports-update-crash
    title: Changing source_port_ranges crashes the provider
    detail: The update reads another argument, of another type.
    workaround: Replace the rule instead of updating it.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_network_security_rule
    introduced: 3.111.0
    fixed: 3.114.0
    when: filled(config.source_port_ranges)
    errors:
      - 'resourceNetworkSecurityRuleUpdate'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26883
    examples:
      fires:
        config: source_port_ranges = ["80"]
      quiet:
        config: name = "example"

  - id: public-ip-idle-timeout-update-crash
    title: Changing idle_timeout_in_minutes crashes the provider
    detail: The update asserts the wrong integer type.
    workaround: Change the timeout with the Azure CLI first.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_public_ip
    introduced: 3.106.0
    fixed: 3.114.0
    when: filled(config.idle_timeout_in_minutes)
    errors:
      - 'resourcePublicIpUpdate'
      - 'interface {} is int, not int64'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.114.0
    examples:
      fires:
        config: idle_timeout_in_minutes = 10
      quiet:
        config: name = "example"

  - id: public-ip-ddos-mode-drifts
    title: ddos_protection_mode is planned for an address that Azure holds no DDoS settings for
    detail: The read stores no value then, so the plan adds the default.
    workaround: Ignore changes to ddos_protection_mode.
    kind: fault
    class: blocks
    effect: perpetual-diff
    inferred: true
    resource: azurerm_public_ip
    introduced: 3.31.0
    fixed: 3.39.0
    when: '!ignored.ddos_protection_mode && state.id != null && !filled(state.ddos_protection_mode)'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/19855
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.31.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.39.0
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.39.0
        config: name = "example"

  - id: gateway-identity-not-read
    title: The identity of an application gateway is added again by every plan
    detail: The read never stores the identity block.
    workaround: Ignore changes to identity.
    kind: fault
    class: blocks
    effect: perpetual-diff
    resource: azurerm_application_gateway
    introduced: 2.96.0
    fixed: 2.97.0
    when: config.identity != null && !ignored.identity
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15412
    examples:
      fires:
        config: identity { type = "UserAssigned" }
      quiet:
        config: name = "example"

  - id: gateway-rule-priority-required
    title: A routing rule without priority is refused
    detail: priority is required here even on v1 SKUs, which do not support it.
    workaround: On a v2 SKU, give each rule a priority.
    kind: fault
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 3.10.0
    fixed: 3.13.0
    each: request_routing_rule
    when: config.request_routing_rule != null && config.request_routing_rule.priority == null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16849
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/17380
    examples:
      fires:
        config: request_routing_rule { name = "a" }
      quiet:
        config: request_routing_rule { priority = 1 }

  - id: private-dns-apex-record-refused
    title: A private A record named @ is refused
    detail: The validation of name rejects the zone apex.
    kind: fault
    class: blocks
    effect: invalid
    resource: azurerm_private_dns_a_record
    introduced: 2.73.0
    fixed: 2.74.0
    when: known(config.name) && matches(config.name, "@")
    errors:
      - '"name" cannot contain @'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13093
    examples:
      fires:
        config: name = "@"
      quiet:
        config: name = "example"

  - id: frontend-zones-replace-load-balancer
    title: An internal Standard load balancer is replaced to clear its zones
    detail: The new API version reports the zones that Azure chose, and the configuration has none.
    kind: fault
    class: blocks
    effect: replace
    inferred: true
    resource: azurerm_lb
    introduced: 2.63.0
    fixed: 2.64.0
    each: frontend_ip_configuration
    when: >-
      same(config.sku, "Standard") && config.frontend_ip_configuration.subnet_id != null &&
      config.frontend_ip_configuration.zones == null && !ignored.frontend_ip_configuration.zones
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/12215
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/12208
    examples:
      fires:
        config: |
          sku = "Standard"
          frontend_ip_configuration { subnet_id = "example" }
      quiet:
        config: frontend_ip_configuration { subnet_id = "example" }

  - id: zone-redundant-default-refused
    title: A Standard address cannot be created in a region without availability zones
    detail: The provider now requests zone redundancy unless availability_zone says otherwise.
    workaround: Set availability_zone to No-Zone in such a region.
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_public_ip
    introduced: 2.63.0
    fixed: 3.0.0
    variants:
      - resource: [azurerm_public_ip, azurerm_public_ip_prefix]
        when: >-
          same(config.sku, "Standard") && config.availability_zone == null && config.zones == null && outside("whether
          the region has zones")
      - resource: azurerm_lb
        introduced: 2.64.0
        each: frontend_ip_configuration
        when: >-
          same(config.sku, "Standard") && config.frontend_ip_configuration.subnet_id != null &&
          config.frontend_ip_configuration.availability_zone == null && outside("whether the region has zones")
    errors:
      - LocationNotSupportAvailabilityZones
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/12286
      - https://github.com/Azure/terraform-azurerm-loadbalancer/issues/38
    examples:
      fires:
        config: sku = "Standard"
      quiet:
        config: sku = "Basic"

  - id: sku-tier-replaces-address
    title: An address or load balancer is replaced if state holds no sku_tier
    detail: >-
      The default forces a replacement. A refresh stores the tier that Azure reports, with no fallback, and a plan
      without a refresh stores none.
    workaround: Plan with a refresh. If the replacement stays, ignore changes to sku_tier.
    kind: change
    class: advice
    effect: replace
    resource: azurerm_public_ip
    introduced: 2.71.0
    when: '!ignored.sku_tier && outside("whether a refresh stores the tier")'
    variants:
      - resource: azurerm_public_ip
      - resource: azurerm_lb
        introduced: 2.81.0
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/12987
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/12775
    examples:
      fires:
        config: name = "example"
      quiet:
        config: lifecycle { ignore_changes = [sku_tier] }

  - id: basic-address-refused-on-create
    title: A plan that creates or replaces a Basic public IP address fails
    detail: Existing addresses keep working.
    workaround: Use the Standard SKU for new addresses.
    kind: change
    class: advice
    effect: plan-fails
    resource: azurerm_public_ip
    introduced: 4.67.0
    when: same(config.sku, "Basic")
    errors:
      - 'creation of new `Basic` SKU public IP addresses is no longer permitted'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31197
    examples:
      fires:
        config: sku = "Basic"
      quiet:
        config: sku = "Standard"

  - id: inline-subnet-loses-route-table
    title: An inline subnet loses the route table that an association resource attached
    detail: The subnet block now has route_table_id, and an update clears it where it is not written.
    kind: change
    class: blocks
    effect: silent-change
    inferred: true
    resource: azurerm_virtual_network
    introduced: 4.0.0
    each: subnet
    when: >-
      config.subnet != null && config.subnet.route_table_id == null && !ignored.subnet.route_table_id &&
      declares("azurerm_subnet_route_table_association") && (read.subnet || !declares("azurerm_subnet"))
    manual: Set route_table_id in each subnet block of {address} that has an associated route table.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30433
    examples:
      fires:
        config: subnet { name = "a" }
        rest: resource "azurerm_subnet_route_table_association" "main" {}
      quiet:
        config: subnet { name = "a" }

  - id: service-endpoint-order-drifts
    title: Service endpoints are reordered by every plan
    detail: The blocks are compared in order, and Azure keeps the order in which the endpoints were added.
    workaround: List the blocks in the order that the plan shows.
    kind: change
    class: advice
    effect: perpetual-diff
    resource: azurerm_subnet
    introduced: 5.0.0
    each: service_endpoint
    when: position == 1 && !ignored.service_endpoint.service && outside("the order in which Azure lists the endpoints")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/32951
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/33613
    examples:
      fires:
        config: service_endpoints = ["Microsoft.Sql", "Microsoft.Storage"]
      quiet:
        config: service_endpoints = ["Microsoft.Sql"]

  - id: security-rule-protocol-casing-drifts
    title: A security rule that Azure stores with a protocol such as TCP differs in every plan
    detail: >-
      3.0.0 accepts only spellings such as Tcp and compares them case-sensitively, but stores the spelling that Azure
      returns until 3.28.0.
    workaround: Use 3.28.0 or later.
    kind: fault
    class: advice
    effect: perpetual-diff
    resource: azurerm_network_security_rule
    introduced: 3.0.0
    fixed: 3.28.0
    variants:
      - when: '!ignored.protocol && outside("how Azure cases the protocol")'
      - resource: azurerm_network_security_group
        when: config.security_rule != null && !ignored.security_rule.protocol && outside("how Azure cases the protocol")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/16092
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18799
    examples:
      fires:
        config: protocol = "Tcp"
      quiet:
        to: 3.28.0
        config: protocol = "Tcp"

  - id: gateway-rewrite-components-drifts
    title: The components of a URL rewrite are cleared, which also rewrites the other part of the URL
    detail: >-
      components is no longer computed. Where Azure rewrites only the path or only the query string, a configuration
      without it now sends both.
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_gateway
    introduced: 3.88.0
    each: rewrite_rule_set.rewrite_rule.url
    when: >-
      config.rewrite_rule_set.rewrite_rule.url != null && config.rewrite_rule_set.rewrite_rule.url.components == null &&
      !ignored.rewrite_rule_set.rewrite_rule.url.components &&
      filled(state.rewrite_rule_set.rewrite_rule.url.components)
    manual: If the plan clears components in {address}, write the value that it shows.
    inferred: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24480
    examples:
      fires:
        config: |
          rewrite_rule_set {
            rewrite_rule {
              url { path = "/a" }
            }
          }
        state: { rewrite_rule_set: [{ rewrite_rule: [{ url: [{ path: /a, components: path_only }] }] }] }
      quiet:
        config: name = "example"

  - id: network-interface-update-has-no-identity
    title: Every update of a network interface fails with a missing resource identity
    detail: The update does not end with a read, and the plugin SDK now requires the identity that the read sets.
    kind: fault
    class: blocks
    effect: apply-fails
    inferred: true
    resource: azurerm_network_interface
    introduced: 4.45.0
    fixed: 4.45.1
    errors:
      - Missing Resource Identity After Update
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30660
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30661
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 4.45.1
        config: name = "example"

  - id: missing-identity-hides-update-error
    title: A failed update is reported as a missing resource identity
    detail: The plugin SDK checks the identity even after an error, if Terraform passed none, as it does before 1.12.
    workaround: Look for Azure's own error in the same log, and use Terraform 1.12 or later.
    kind: change
    class: advice
    effect: apply-fails
    inferred: true
    resource:
      - azurerm_virtual_network
      - azurerm_subnet
      - azurerm_network_interface
      - azurerm_network_security_group
      - azurerm_route_table
      - azurerm_private_endpoint
      - azurerm_application_gateway
      - azurerm_storage_account
    introduced: 4.45.0
    fixed: 4.81.0
    errors:
      - Missing Resource Identity After Update
      - Missing Resource Identity After Create
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30730
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31246
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 4.81.0
        config: name = "example"
