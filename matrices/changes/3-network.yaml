# Networks, addresses, gateways and firewalls in azurerm 3.x.

formatVersion: 1
entries:
  - id: 3.0.0/virtual_network/vm_protection_enabled
    title: vm_protection_enabled is removed
    detail: 'ddos_protection_plan is no substitute: it would attach a plan.'
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_network
    introduced: 3.0.0
    edit:
      - remove: { path: vm_protection_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/virtual_network_resource.go
    examples:
      fires:
        config: |
          name = "example"
          vm_protection_enabled = false
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/subnet/address_prefix
    title: address_prefix becomes the list address_prefixes
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 3.0.0
    edit:
      - move: { from: address_prefix, to: address_prefixes, as: '[value]', reads: 'value[0]' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: address_prefix = "10.0.0.0/24"
        becomes: address_prefixes = ["10.0.0.0/24"]
      quiet:
        config: address_prefixes = ["10.0.0.0/24"]

  - id: 3.0.0/subnet/service_endpoints
    title: service_endpoints becomes a set, which cannot be indexed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 3.0.0
    fixed: 5.0.0
    edit:
      - nowSet: { path: service_endpoints }
    followUp: A set is sorted, so check that each index still picks the member you meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_subnet.example.service_endpoints[0]
          }
        becomes: tolist(azurerm_subnet.example.service_endpoints)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = length(azurerm_subnet.example.service_endpoints)
          }

  - id: 3.0.0/subnet/service_endpoints/order
    title: An index into service_endpoints may pick another member
    detail: A set does not keep the order in which its members are written.
    kind: change
    class: blocks
    effect: wrong-output
    resource: azurerm_subnet
    introduced: 3.0.0
    when: >-
      read.service_endpoints && known(try(join(",", config.service_endpoints), "")) && try(join(",",
      config.service_endpoints) != join(",", sort(config.service_endpoints)), false)
    manual: >-
      Where an expression takes service_endpoints of {address} by index, use the configured value instead, or write the
      list in sorted order and adjust the index.
    inferred: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: service_endpoints = ["Microsoft.Storage", "Microsoft.Sql"]
        rest: |
          output "value" {
            value = azurerm_subnet.example.service_endpoints[0]
          }
      quiet:
        config: service_endpoints = ["Microsoft.Sql"]
        rest: |
          output "value" {
            value = azurerm_subnet.example.service_endpoints[0]
          }

  - id: 3.0.0/route_table/route
    title: route becomes a set, which cannot be indexed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_route_table
    introduced: 3.0.0
    edit:
      - nowSet: { path: route }
    followUp: A set is sorted, so check that each index still picks the member you meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/route_table_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_route_table.example.route[0]
          }
        becomes: tolist(azurerm_route_table.example.route)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = length(azurerm_route_table.example.route)
          }

  - id: 3.0.0/route_table/route/order
    title: An index into route may pick another member
    detail: A set does not keep the order in which its members are written.
    kind: change
    class: blocks
    effect: wrong-output
    resource: azurerm_route_table
    introduced: 3.0.0
    each: route
    when: position == 1 && read.route
    manual: Where an expression takes a member of {address} by index, pick it by name with a for expression.
    inferred: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/route_table_resource.go
    examples:
      fires:
        config: |
          route {
            name = "b"
          }
          route {
            name = "a"
          }
        rest: |
          output "value" {
            value = azurerm_route_table.example.route[0]
          }
      quiet:
        config: |
          route {
            name = "a"
          }
        rest: |
          output "value" {
            value = azurerm_route_table.example.route[0]
          }

  - id: 3.0.0/route_table/route.next_hop_type
    title: route.next_hop_type becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_route_table
    introduced: 3.0.0
    edit:
      - map:
          path: route.next_hop_type
          spellings: [VirtualNetworkGateway, VnetLocal, Internet, VirtualAppliance, None]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/route_table_resource.go
    examples:
      fires:
        config: |
          route {
            next_hop_type = "vnetlocal"
          }
        becomes: next_hop_type = "VnetLocal"
      quiet:
        config: |
          route {
            next_hop_type = "VnetLocal"
          }

  - id: 3.0.0/network_security_group/security_rule.protocol
    title: security_rule.protocol and related values become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_security_group
    introduced: 3.0.0
    edit:
      - map: { path: security_rule.protocol, spellings: [Tcp, Udp, Icmp, Esp, Ah] }
      - map: { path: security_rule.access, spellings: [Allow, Deny] }
      - map: { path: security_rule.direction, spellings: [Inbound, Outbound] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/network_security_group_resource.go
    examples:
      fires:
        config: |
          security_rule {
            protocol = "TCP"
          }
        becomes: protocol = "Tcp"
      quiet:
        config: |
          security_rule {
            protocol = "Tcp"
          }

  - id: 3.0.0/nat_gateway/public_ip_address_ids
    title: A NAT gateway's public_ip_address_ids move to association resources
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_nat_gateway
    introduced: 3.0.0
    when: written.public_ip_address_ids
    edit:
      - remove: { path: public_ip_address_ids }
    editIf: '!filled(config.public_ip_address_ids)'
    manual: |
      Delete public_ip_address_ids from {address}. For each member, add an
      azurerm_nat_gateway_public_ip_association and import it:

      import {
        to = azurerm_nat_gateway_public_ip_association.{name}
        id = "GATEWAY_ID|MEMBER_ID"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/nat_gateway_resource.go
    examples:
      fires:
        config: |
          name = "example"
          public_ip_address_ids = []
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/nat_gateway/public_ip_prefix_ids
    title: A NAT gateway's public_ip_prefix_ids move to association resources
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_nat_gateway
    introduced: 3.0.0
    when: written.public_ip_prefix_ids
    edit:
      - remove: { path: public_ip_prefix_ids }
    editIf: '!filled(config.public_ip_prefix_ids)'
    manual: |
      Delete public_ip_prefix_ids from {address}. For each member, add an
      azurerm_nat_gateway_public_ip_prefix_association and import it:

      import {
        to = azurerm_nat_gateway_public_ip_prefix_association.{name}
        id = "GATEWAY_ID|MEMBER_ID"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/nat_gateway_resource.go
    examples:
      fires:
        config: |
          name = "example"
          public_ip_prefix_ids = []
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/nat_gateway/zones
    aliases: [3.0.0/application_gateway/zones, 3.0.0/firewall/zones, 3.0.0/redis_cache/zones]
    title: zones becomes a set, which cannot be indexed
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_nat_gateway
      - azurerm_application_gateway
      - azurerm_firewall
      - azurerm_redis_cache
    introduced: 3.0.0
    edit:
      - nowSet: { path: zones }
    followUp: A set is sorted, so check that each index still picks the member you meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/nat_gateway_resource.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_nat_gateway.example.zones[0]
          }
        becomes: tolist(azurerm_nat_gateway.example.zones)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = length(azurerm_nat_gateway.example.zones)
          }

  - id: 3.0.0/public_ip/zones
    title: A zone-redundant address is replaced unless its zones are written down
    detail: >-
      2.x made the Standard SKU zone-redundant by default, and its state does not record which zones Azure chose.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_public_ip
    introduced: 3.0.0
    when: >-
      config.zones == null && !ignored.zones && !(known(state.availability_zone) && state.availability_zone ==
      "No-Zone") && (config.availability_zone == "Zone-Redundant" || (config.availability_zone == null &&
      same(config.sku, "Standard") && !same(config.sku_tier, "Global")))
    edit:
      - ignore:
          path: zones
          why: azurerm 3.0 would replace this to clear the zones that Azure chose
          lookup: az network public-ip show --resource-group {resource_group_name} --name {name} --query zones
    followUp: Write the zones that Azure shows, and take them out of ignore_changes.
    errors:
      - PublicIPAddressCannotBeDeleted
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/16891
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/public_ip_resource.go
    examples:
      fires:
        config: sku = "Standard"
        becomes: ignore_changes
      quiet:
        config: |
          sku = "Standard"
          availability_zone = "No-Zone"

  - id: 3.0.0/public_ip/availability_zone
    title: availability_zone becomes the set zones
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_public_ip
    introduced: 3.0.0
    edit:
      - move:
          from: availability_zone
          to: zones
          as: 'contains(["No-Zone", "Zone-Redundant"], value) ? null : [value]'
          reads: 'try(length(value), 0) == 0 ? "No-Zone" : length(value) == 1 ? tolist(value)[0] : "Zone-Redundant"'
      - nowSet: { path: zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/public_ip_resource.go
    examples:
      fires:
        config: availability_zone = "2"
        becomes: zones = ["2"]
      quiet:
        config: zones = ["2"]

  - id: 3.0.0/public_ip_prefix/zones
    title: A zone-redundant prefix is replaced unless its zones are written down
    detail: >-
      2.x made a prefix zone-redundant by default, and its state does not record which zones Azure chose.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_public_ip_prefix
    introduced: 3.0.0
    when: >-
      config.zones == null && !ignored.zones && !(known(state.availability_zone) && state.availability_zone ==
      "No-Zone") && (config.availability_zone == null || config.availability_zone == "Zone-Redundant")
    edit:
      - ignore:
          path: zones
          why: azurerm 3.0 would replace this to clear the zones that Azure chose
          lookup: az network public-ip prefix show --resource-group {resource_group_name} --name {name} --query zones
    followUp: Write the zones that Azure shows, and take them out of ignore_changes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/public_ip_prefix_resource.go
    examples:
      fires:
        config: sku = "Standard"
        becomes: ignore_changes
      quiet:
        config: |
          sku = "Standard"
          availability_zone = "No-Zone"

  - id: 3.0.0/public_ip_prefix/availability_zone
    title: availability_zone becomes the set zones
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_public_ip_prefix
    introduced: 3.0.0
    edit:
      - move:
          from: availability_zone
          to: zones
          as: 'contains(["No-Zone", "Zone-Redundant"], value) ? null : [value]'
          reads: 'try(length(value), 0) == 0 ? "No-Zone" : length(value) == 1 ? tolist(value)[0] : "Zone-Redundant"'
      - nowSet: { path: zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/public_ip_prefix_resource.go
    examples:
      fires:
        config: availability_zone = "2"
        becomes: zones = ["2"]
      quiet:
        config: zones = ["2"]

  - id: 3.0.0/lb/frontend_ip_configuration.zones
    title: A zone-redundant load balancer is replaced unless its zones are written down
    detail: >-
      2.x made the Standard SKU zone-redundant by default, and its state does not record which zones Azure chose.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_lb
    introduced: 3.0.0
    each: frontend_ip_configuration
    when: >-
      config.frontend_ip_configuration.zones == null && !ignored.frontend_ip_configuration.zones &&
      !(known(state.frontend_ip_configuration.availability_zone) && state.frontend_ip_configuration.availability_zone ==
      "No-Zone") && (config.frontend_ip_configuration.availability_zone == "Zone-Redundant" ||
      (config.frontend_ip_configuration.availability_zone == null && same(config.sku, "Standard") &&
      config.frontend_ip_configuration.subnet_id != null))
    edit:
      - ignore:
          path: frontend_ip_configuration.zones
          why: azurerm 3.0 would replace this to clear the zones that Azure chose
          lookup: >-
            az network lb frontend-ip list --resource-group {resource_group_name} --lb-name {name} --query "[].[name, zones]"
    followUp: Write the zones that Azure shows, and take them out of ignore_changes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loadbalancer/loadbalancer_resource.go
    examples:
      fires:
        config: |
          sku = "Standard"
          frontend_ip_configuration {
            subnet_id = "nodes"
          }
        becomes: ignore_changes
      quiet:
        config: |
          sku = "Standard"
          frontend_ip_configuration {
            availability_zone = "No-Zone"
          }

  - id: 3.0.0/lb/frontend_ip_configuration.availability_zone
    title: availability_zone becomes the set zones
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_lb
    introduced: 3.0.0
    edit:
      - move:
          from: frontend_ip_configuration.availability_zone
          to: frontend_ip_configuration.zones
          as: 'contains(["No-Zone", "Zone-Redundant"], value) ? null : [value]'
          reads: 'try(length(value), 0) == 0 ? "No-Zone" : length(value) == 1 ? tolist(value)[0] : "Zone-Redundant"'
      - nowSet: { path: frontend_ip_configuration.zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loadbalancer/loadbalancer_resource.go
    examples:
      fires:
        config: |
          frontend_ip_configuration {
            availability_zone = "2"
          }
        becomes: zones = ["2"]
      quiet:
        config: |
          frontend_ip_configuration {
            zones = ["2"]
          }

  - id: 3.0.0/public_ip/sku
    title: sku and related values become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_public_ip
    introduced: 3.0.0
    edit:
      - map: { path: sku, spellings: [Basic, Standard] }
      - map: { path: ip_version, spellings: [IPv4, IPv6] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/public_ip_resource.go
    examples:
      fires:
        config: sku = "standard"
        becomes: sku = "Standard"
      quiet:
        config: sku = "Standard"

  - id: 3.0.0/lb/sku
    title: sku becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_lb
    introduced: 3.0.0
    edit:
      - map: { path: sku, spellings: [Basic, Standard, Gateway] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loadbalancer/loadbalancer_resource.go
    examples:
      fires:
        config: sku = "standard"
        becomes: sku = "Standard"
      quiet:
        config: sku = "Standard"

  - id: 3.0.0/application_gateway/backend_address_pool
    title: A gateway's pools, settings, listeners, probes and certificates become sets
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 3.0.0
    edit:
      - nowSet: { path: backend_address_pool }
      - nowSet: { path: backend_http_settings }
      - nowSet: { path: http_listener }
      - nowSet: { path: probe }
      - nowSet: { path: ssl_certificate }
    followUp: A set is sorted, so check that each index still picks the member you meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_application_gateway.example.backend_address_pool[0]
          }
        becomes: tolist(azurerm_application_gateway.example.backend_address_pool)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = length(azurerm_application_gateway.example.backend_address_pool)
          }

  - id: 3.0.0/application_gateway/backend_address_pool/order
    title: An index into a gateway's pools, listeners or other parts may pick another member
    detail: A set does not keep the order in which its members are written.
    kind: change
    class: blocks
    effect: wrong-output
    resource: azurerm_application_gateway
    introduced: 3.0.0
    variants:
      - each: backend_address_pool
        when: position == 1 && read.backend_address_pool
      - each: backend_http_settings
        when: position == 1 && read.backend_http_settings
      - each: http_listener
        when: position == 1 && read.http_listener
      - each: probe
        when: position == 1 && read.probe
      - each: ssl_certificate
        when: position == 1 && read.ssl_certificate
    manual: Where an expression takes a member of {address} by index, pick it by name with a for expression.
    inferred: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: |
          backend_address_pool {
            name = "b"
          }
          backend_address_pool {
            name = "a"
          }
        rest: |
          output "value" {
            value = azurerm_application_gateway.example.backend_address_pool[0]
          }
      quiet:
        config: |
          backend_address_pool {
            name = "a"
          }
        rest: |
          output "value" {
            value = azurerm_application_gateway.example.backend_address_pool[0]
          }

  - id: 3.0.0/application_gateway/probe.match.status_code
    title: A probe's match block now needs status_code, and for a while body
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 3.0.0
    variants:
      - edit:
          - default: { path: probe.match.status_code, value: [200-399] }
      - fixed: 3.19.0
        edit:
          - default: { path: probe.match.body, value: '' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: |
          probe {
            match {
              body = "ok"
            }
          }
        becomes: status_code = ["200-399"]
      quiet:
        config: |
          probe {
            match {
              body = "ok"
              status_code = ["200"]
            }
          }

  - id: 3.0.0/application_gateway/sku.name
    title: sku.name and related values become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 3.0.0
    edit:
      - map:
          path: sku.name
          spellings: [Standard_Small, Standard_Medium, Standard_Large, Standard_v2, WAF_Medium, WAF_Large, WAF_v2]
      - map: { path: sku.tier, spellings: [Standard, Standard_v2, WAF, WAF_v2] }
      - map: { path: backend_http_settings.protocol, spellings: [Http, Https] }
      - map: { path: http_listener.protocol, spellings: [Http, Https] }
      - map: { path: probe.protocol, spellings: [Http, Https] }
      - map: { path: backend_http_settings.cookie_based_affinity, spellings: [Enabled, Disabled] }
      - map:
          path: frontend_ip_configuration.private_ip_address_allocation
          spellings: [Dynamic, Static]
      - map:
          path: private_link_configuration.ip_configuration.private_ip_address_allocation
          spellings: [Dynamic, Static]
      - map: { path: waf_configuration.firewall_mode, spellings: [Detection, Prevention] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: |
          sku {
            name = "WAF_V2"
          }
        becomes: name = "WAF_v2"
      quiet:
        config: |
          sku {
            name = "WAF_v2"
          }

  - id: 3.0.0/firewall/sku_name
    title: A firewall now needs sku_name
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_firewall
    introduced: 3.0.0
    variants:
      - when: config.sku_name == null && !filled(config.virtual_hub)
        edit:
          - default: { path: sku_name, value: AZFW_VNet }
      - when: config.sku_name == null && filled(config.virtual_hub)
        edit:
          - default: { path: sku_name, value: AZFW_Hub }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/firewall/firewall_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: sku_name = "AZFW_VNet"
      quiet:
        config: sku_name = "AZFW_Hub"

  - id: 3.0.0/firewall/sku_tier
    title: A firewall now needs sku_tier
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_firewall
    introduced: 3.0.0
    edit:
      - default: { path: sku_tier, value: Standard }
    followUp: >-
      Without state, Standard is written, as the provider created it. Change it if the firewall was moved to Premium
      outside Terraform.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/firewall/firewall_resource.go
    examples:
      fires:
        config: name = "example"
        state: { sku_tier: Premium }
        becomes: sku_tier = "Premium"
      quiet:
        config: sku_tier = "Standard"

  - id: 3.0.0/firewall/threat_intel_mode
    title: threat_intel_mode may no longer be an empty string
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_firewall
    introduced: 3.0.0
    when: known(config.threat_intel_mode) && config.threat_intel_mode == ""
    edit:
      - set:
          path: threat_intel_mode
          to: 'config.threat_intel_mode == "" ? null : config.threat_intel_mode'
    editIf: 'true'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/firewall/firewall_resource.go
    examples:
      fires:
        config: |
          name = "example"
          threat_intel_mode = ""
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/firewall_policy/intrusion_detection.traffic_bypass.protocol
    title: intrusion_detection.traffic_bypass.protocol becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_firewall_policy
    introduced: 3.0.0
    edit:
      - map:
          path: intrusion_detection.traffic_bypass.protocol
          spellings: [ICMP, ANY, TCP, UDP]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/firewall/firewall_policy_resource.go
    examples:
      fires:
        config: |
          intrusion_detection {
            traffic_bypass {
              protocol = "Tcp"
            }
          }
        becomes: protocol = "TCP"
      quiet:
        config: |
          intrusion_detection {
            traffic_bypass {
              protocol = "TCP"
            }
          }
