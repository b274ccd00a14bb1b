# Networks, addresses and load balancers in azurerm 4.x.

formatVersion: 1
entries:
  - id: 4.0.0/virtual_network/address_space
    title: address_space becomes a set, which cannot be indexed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_network
    introduced: 4.0.0
    edit:
      - nowSet: { path: address_space }
    followUp: A set is sorted, so check that each index still picks the member you meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/virtual_network_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_virtual_network.example.address_space[0]
          }
        becomes: tolist(azurerm_virtual_network.example.address_space)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = length(azurerm_virtual_network.example.address_space)
          }

  - id: 4.0.0/virtual_network/address_space/order
    title: An index into address_space may pick another member
    detail: A set does not keep the order in which its members are written.
    kind: change
    class: blocks
    effect: wrong-output
    resource: azurerm_virtual_network
    introduced: 4.0.0
    when: >-
      read.address_space && known(try(join(",", config.address_space), "")) && try(join(",", config.address_space) !=
      join(",", sort(config.address_space)), false)
    manual: >-
      Where an expression takes address_space of {address} by index, use the configured value instead, or write the list
      in sorted order and adjust the index.
    inferred: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/virtual_network_resource.go
    examples:
      fires:
        config: address_space = ["10.2.0.0/16", "10.1.0.0/16"]
        rest: |
          output "value" {
            value = azurerm_virtual_network.example.address_space[0]
          }
      quiet:
        config: address_space = ["10.1.0.0/16"]
        rest: |
          output "value" {
            value = azurerm_virtual_network.example.address_space[0]
          }

  - id: 4.0.0/virtual_network/subnet.address_prefix
    title: subnet.address_prefix becomes the list address_prefixes
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_network
    introduced: 4.0.0
    edit:
      - move:
          from: subnet.address_prefix
          to: subnet.address_prefixes
          as: '[value]'
          reads: value[0]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/virtual_network_resource.go
    examples:
      fires:
        config: |
          subnet {
            address_prefix = "10.0.0.0/24"
          }
        becomes: address_prefixes = ["10.0.0.0/24"]
      quiet:
        config: |
          subnet {
            address_prefixes = ["10.0.0.0/24"]
          }

  - id: 4.0.0/virtual_network/subnet
    title: Inline subnets start to manage route tables, endpoints, delegations and network policies
    detail: 3.x state holds none of these, and the next update clears whatever is not written.
    kind: change
    class: advice
    effect: silent-change
    resource: azurerm_virtual_network
    introduced: 4.0.0
    when: config.subnet != null && outside("what is attached to the inline subnets")
    manual: >-
      Before applying, copy into each subnet block of {address} what "az network vnet subnet list" shows for it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/virtual_network_resource.go
    examples:
      fires:
        config: |
          subnet {
            name = "nodes"
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/subnet/enforce_private_link_endpoint_network_policies
    title: enforce_private_link_endpoint_network_policies becomes private_endpoint_network_policies
    detail: Despite its name, true switched the policies off.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 4.0.0
    edit:
      - move:
          from: enforce_private_link_endpoint_network_policies
          to: private_endpoint_network_policies
          as: 'value ? "Disabled" : "Enabled"'
          reads: value == "Disabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: enforce_private_link_endpoint_network_policies = true
        becomes: private_endpoint_network_policies = "Disabled"
      quiet:
        config: private_endpoint_network_policies = "Disabled"

  - id: 4.0.0/subnet/private_endpoint_network_policies_enabled
    title: private_endpoint_network_policies_enabled becomes private_endpoint_network_policies
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 4.0.0
    edit:
      - move:
          from: private_endpoint_network_policies_enabled
          to: private_endpoint_network_policies
          as: 'value ? "Enabled" : "Disabled"'
          reads: value == "Enabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: private_endpoint_network_policies_enabled = true
        becomes: private_endpoint_network_policies = "Enabled"
      quiet:
        config: private_endpoint_network_policies = "Enabled"

  - id: 4.0.0/subnet/private_endpoint_network_policies
    title: Network policies for private endpoints default to off
    detail: Subnets were created with them on. From 3.18.0, a change made outside Terraform gave no diff.
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_subnet
    introduced: 4.0.0
    variants:
      - from: < 3.18.0
        edit:
          - default: { path: private_endpoint_network_policies, value: Enabled, newDefault: Disabled }
      - from: '>= 3.18.0'
        edit:
          - fromState:
              path: private_endpoint_network_policies
              unless: [Disabled, '']
              otherwise: ignore
              lookup: >-
                az network vnet subnet show --resource-group {resource_group_name} --vnet-name {virtual_network_name}
                --name {name} --query privateEndpointNetworkPolicies
              followUp: >-
                Set private_endpoint_network_policies to what "az network vnet subnet show" gives, and take it out of
                ignore_changes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: name = "example"
        state: { private_endpoint_network_policies: Enabled }
        becomes: private_endpoint_network_policies = "Enabled"
      quiet:
        config: private_endpoint_network_policies = "Disabled"

  - id: 4.0.0/subnet/enforce_private_link_service_network_policies
    title: enforce_private_link_service_network_policies is renamed, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 4.0.0
    edit:
      - move:
          from: enforce_private_link_service_network_policies
          to: private_link_service_network_policies_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: enforce_private_link_service_network_policies = true
        becomes: private_link_service_network_policies_enabled = false
      quiet:
        config: private_link_service_network_policies_enabled = false

  - id: 4.0.0/subnet/private_link_service_network_policies_enabled
    title: private_link_service_network_policies_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_subnet
    introduced: 4.0.0
    edit:
      - fromState: { path: private_link_service_network_policies_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: name = "example"
        state: { private_link_service_network_policies_enabled: false }
        becomes: private_link_service_network_policies_enabled = false
      quiet:
        config: name = "example"
        state: { private_link_service_network_policies_enabled: true }

  - id: 4.0.0/subnet/delegation.service_delegation.actions
    title: delegation.service_delegation.actions becomes a set, which cannot be indexed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 4.0.0
    edit:
      - nowSet: { path: delegation.service_delegation.actions }
    followUp: A set is sorted, so check that each index still picks the member you meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_subnet.example.delegation[0].service_delegation[0].actions[0]
          }
        becomes: tolist(azurerm_subnet.example.delegation[0].service_delegation[0].actions)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = length(azurerm_subnet.example.delegation[0].service_delegation[0].actions)
          }

  - id: 4.0.0/route_table/disable_bgp_route_propagation
    title: disable_bgp_route_propagation becomes bgp_route_propagation_enabled, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_route_table
    introduced: 4.0.0
    edit:
      - move:
          from: disable_bgp_route_propagation
          to: bgp_route_propagation_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/route_table_resource.go
    examples:
      fires:
        config: disable_bgp_route_propagation = true
        becomes: bgp_route_propagation_enabled = false
      quiet:
        config: bgp_route_propagation_enabled = false

  - id: 4.0.0/route_table/bgp_route_propagation_enabled
    title: bgp_route_propagation_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_route_table
    introduced: 4.0.0
    edit:
      - fromState: { path: bgp_route_propagation_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/route_table_resource.go
    examples:
      fires:
        config: name = "example"
        state: { bgp_route_propagation_enabled: false }
        becomes: bgp_route_propagation_enabled = false
      quiet:
        config: name = "example"
        state: { bgp_route_propagation_enabled: true }

  - id: 4.0.0/public_ip/sku
    title: A public IP defaults to the Standard SKU, which replaces it and changes the address
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_public_ip
    introduced: 4.0.0
    edit:
      - default: { path: sku, value: Basic, newDefault: Standard }
    followUp: 'Plan a move to Standard: from 4.67.0 a Basic address can be kept, but not created or replaced.'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/public_ip_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: sku = "Basic"
      quiet:
        config: sku = "Standard"

  - id: 4.0.0/lb/sku
    title: A load balancer defaults to the Standard SKU, which replaces it
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_lb
    introduced: 4.0.0
    edit:
      - default: { path: sku, value: Basic, newDefault: Standard }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/loadbalancer/loadbalancer_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: sku = "Basic"
      quiet:
        config: sku = "Standard"
