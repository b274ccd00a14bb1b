# Resources that are usually deployed beside a cluster, in azurerm 2.x.

formatVersion: 1
entries:
  - id: 2.0.0/resource_group/tags
    aliases:
      - 2.0.0/virtual_network/tags
      - 2.0.0/route_table/tags
      - 2.0.0/network_security_group/tags
      - 2.0.0/nat_gateway/tags
      - 2.0.0/public_ip/tags
      - 2.0.0/lb/tags
      - 2.0.0/application_gateway/tags
      - 2.0.0/container_registry/tags
      - 2.0.0/key_vault/tags
      - 2.0.0/key_vault_secret/tags
      - 2.0.0/key_vault_key/tags
      - 2.0.0/log_analytics_workspace/tags
      - 2.0.0/storage_account/tags
      - 2.0.0/user_assigned_identity/tags
      - 2.0.0/private_dns_zone/tags
      - 2.0.0/private_dns_zone_virtual_network_link/tags
      - 2.0.0/firewall/tags
      - 2.0.0/bastion_host/tags
      - 2.0.0/redis_cache/tags
      - 2.0.0/cosmosdb_account/tags
      - 2.0.0/application_insights/tags
    title: Tags set outside Terraform are removed from a resource that has no tags argument
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource:
      - azurerm_resource_group
      - azurerm_virtual_network
      - azurerm_route_table
      - azurerm_network_security_group
      - azurerm_nat_gateway
      - azurerm_public_ip
      - azurerm_lb
      - azurerm_application_gateway
      - azurerm_container_registry
      - azurerm_key_vault
      - azurerm_key_vault_secret
      - azurerm_key_vault_key
      - azurerm_log_analytics_workspace
      - azurerm_storage_account
      - azurerm_user_assigned_identity
      - azurerm_private_dns_zone
      - azurerm_private_dns_zone_virtual_network_link
      - azurerm_firewall
      - azurerm_bastion_host
      - azurerm_redis_cache
      - azurerm_cosmosdb_account
      - azurerm_application_insights
    introduced: 2.0.0
    edit:
      - fromState: { path: tags }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/tags/schema.go
    examples:
      fires:
        config: name = "example"
        state: { tags: { team: web } }
        becomes: team = "web"
      quiet:
        config: name = "example"
        state: { tags: {} }

  - id: 2.0.0/subnet/network_security_group_id
    title: A subnet's network_security_group_id moves to an association resource
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 2.0.0
    when: written.network_security_group_id
    edit:
      - remove: { path: network_security_group_id }
    editIf: >-
      !filled(config.network_security_group_id) || declares("azurerm_subnet_network_security_group_association")
    manual: |
      Move network_security_group_id from {address} to an azurerm_subnet_network_security_group_association,
      with subnet_id = {address}.id, and import it by the subnet's id:

      import {
        to = azurerm_subnet_network_security_group_association.{name}
        id = "SUBNET_ID"
      }
    followUp: Check that the subnet has its own azurerm_subnet_network_security_group_association.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_subnet.go
    examples:
      fires:
        config: |
          name = "example"
          network_security_group_id = null
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/subnet/route_table_id
    title: A subnet's route_table_id moves to an association resource
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 2.0.0
    when: written.route_table_id
    edit:
      - remove: { path: route_table_id }
    editIf: '!filled(config.route_table_id) || declares("azurerm_subnet_route_table_association")'
    manual: |
      Move route_table_id from {address} to an azurerm_subnet_route_table_association,
      with subnet_id = {address}.id, and import it by the subnet's id:

      import {
        to = azurerm_subnet_route_table_association.{name}
        id = "SUBNET_ID"
      }
    followUp: Check that the subnet has its own azurerm_subnet_route_table_association.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_subnet.go
    examples:
      fires:
        config: |
          name = "example"
          route_table_id = null
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/subnet/ip_configurations
    title: ip_configurations can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 2.0.0
    when: read.ip_configurations
    manual: Drop the reference, or read the addresses from the network interfaces themselves.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_subnet.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_subnet.example.ip_configurations
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_subnet.example.id
          }

  - id: 2.0.0/subnet/delegation.service_delegation.actions
    title: delegation.service_delegation.actions is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: perpetual-diff
    resource: azurerm_subnet
    introduced: 2.0.0
    edit:
      - fromState: { path: delegation.service_delegation.actions }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_subnet.go
    examples:
      fires:
        config: |
          delegation {
            service_delegation {}
          }
        state:
          delegation:
            - service_delegation:
                - actions:
                    - Microsoft.Network/virtualNetworks/subnets/action
        becomes: actions = ["Microsoft.Network/virtualNetworks/subnets/action"]
      quiet:
        config: |
          delegation {
            service_delegation {}
          }
        state: { delegation: [{ service_delegation: [{ actions: [] }] }] }

  - id: 2.0.0/public_ip/public_ip_address_allocation
    title: public_ip_address_allocation is renamed to allocation_method
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_public_ip
    introduced: 2.0.0
    edit:
      - move: { from: public_ip_address_allocation, to: allocation_method }
      - map: { path: allocation_method, spellings: [Static, Dynamic] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_public_ip.go
    examples:
      fires:
        config: public_ip_address_allocation = "Static"
        becomes: allocation_method = "Static"
      quiet:
        config: allocation_method = "Static"

  - id: 2.0.0/application_gateway/backend_address_pool.fqdn_list
    title: backend_address_pool.fqdn_list is renamed to fqdns
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 2.0.0
    edit:
      - move: { from: backend_address_pool.fqdn_list, to: backend_address_pool.fqdns }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_application_gateway.go
    examples:
      fires:
        config: |
          backend_address_pool {
            fqdn_list = ["app.example.com"]
          }
        becomes: fqdns = ["app.example.com"]
      quiet:
        config: |
          backend_address_pool {
            fqdns = ["app.example.com"]
          }

  - id: 2.0.0/application_gateway/backend_address_pool.ip_address_list
    title: backend_address_pool.ip_address_list is renamed to ip_addresses
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 2.0.0
    edit:
      - move: { from: backend_address_pool.ip_address_list, to: backend_address_pool.ip_addresses }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_application_gateway.go
    examples:
      fires:
        config: |
          backend_address_pool {
            ip_address_list = ["10.0.0.4"]
          }
        becomes: ip_addresses = ["10.0.0.4"]
      quiet:
        config: |
          backend_address_pool {
            ip_addresses = ["10.0.0.4"]
          }

  - id: 2.0.0/application_gateway/disabled_ssl_protocols
    title: disabled_ssl_protocols moves into ssl_policy
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 2.0.0
    edit:
      - move: { from: disabled_ssl_protocols, to: ssl_policy.disabled_protocols }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_application_gateway.go
    examples:
      fires:
        config: disabled_ssl_protocols = ["TLSv1_0"]
        becomes: disabled_protocols = ["TLSv1_0"]
      quiet:
        config: |
          ssl_policy {
            disabled_protocols = ["TLSv1_0"]
          }

  - id: 2.0.0/application_gateway/backend_address_pool.ip_addresses
    title: Backend addresses and disabled protocols set outside Terraform are cleared
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_gateway
    introduced: 2.0.0
    edit:
      - fromState: { path: backend_address_pool.ip_addresses }
      - fromState: { path: backend_address_pool.fqdns }
      - fromState: { path: ssl_policy.disabled_protocols }
    followUp: >-
      If an ingress controller keeps the pools up to date, put backend_address_pool in ignore_changes instead.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_application_gateway.go
    examples:
      fires:
        config: |
          backend_address_pool {
            name = "web"
          }
        state:
          backend_address_pool:
            - name: web
              ip_addresses:
                - 10.0.0.4
              fqdns: []
          ssl_policy: []
        becomes: ip_addresses = ["10.0.0.4"]
      quiet:
        config: |
          backend_address_pool {
            name = "web"
          }
        state: { backend_address_pool: [{ name: web, ip_addresses: [], fqdns: [] }], ssl_policy: [] }

  - id: 2.0.0/application_gateway/probe.match.body
    title: probe.match.body defaults to nothing instead of "*"
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_application_gateway
    introduced: 2.0.0
    edit:
      - default: { path: probe.match.body, value: '*' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_application_gateway.go
    examples:
      fires:
        config: |
          probe {
            match {}
          }
        becomes: body = "*"
      quiet:
        config: |
          probe {
            match {
              body = "*"
            }
          }

  - id: 2.0.0/container_registry/storage_account
    title: storage_account is removed
    detail: Only the Classic tier used it.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 2.0.0
    edit:
      - remove: { path: storage_account }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_container_registry.go
    examples:
      fires:
        config: |
          name = "example"
          storage_account { name = "images" }
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/key_vault/sku
    title: A vault's sku block becomes sku_name
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault
    introduced: 2.0.0
    edit:
      - move: { from: sku.name, to: sku_name }
      - remove: { path: sku }
      - map: { path: sku_name, spellings: [standard, premium] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/keyvault/resource_arm_key_vault.go
    examples:
      fires:
        config: |
          sku {
            name = "standard"
          }
        becomes: sku_name = "standard"
      quiet:
        config: sku_name = "standard"

  - id: 2.0.0/key_vault_secret/vault_uri
    aliases: [2.0.0/key_vault_key/vault_uri]
    title: vault_uri gives way to key_vault_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_key_vault_secret, azurerm_key_vault_key]
    introduced: 2.0.0
    variants:
      - when: source.vault_uri == "azurerm_key_vault.vault_uri"
        edit:
          - move:
              from: vault_uri
              to: key_vault_id
              as: owner.id
              reads: '"https://${basename(value)}.vault.azure.net/"'
      - when: written.vault_uri && source.vault_uri != "azurerm_key_vault.vault_uri"
        edit:
          - fromState: { path: key_vault_id, otherwise: review }
          - remove: { path: vault_uri }
        editIf: filled(state.key_vault_id)
    manual: Replace vault_uri on {address} with key_vault_id, the resource id of the same vault.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/keyvault/resource_arm_key_vault_secret.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/keyvault/resource_arm_key_vault_key.go
    examples:
      fires:
        config: vault_uri = azurerm_key_vault.main.vault_uri
        rest: resource "azurerm_key_vault" "main" {}
        becomes: key_vault_id = azurerm_key_vault.main.id
      quiet:
        config: key_vault_id = "id"

  - id: 2.0.0/key_vault_access_policy/vault_name
    title: vault_name gives way to key_vault_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault_access_policy
    introduced: 2.0.0
    variants:
      - when: source.vault_name == "azurerm_key_vault.name"
        edit:
          - move: { from: vault_name, to: key_vault_id, as: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name }
      - when: written.vault_name && source.vault_name != "azurerm_key_vault.name"
        edit:
          - fromState: { path: key_vault_id, otherwise: review }
          - remove: { path: vault_name }
          - remove: { path: resource_group_name }
        editIf: filled(state.key_vault_id)
    manual: >-
      Replace vault_name and resource_group_name on {address} with key_vault_id, the resource id of the same vault.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/keyvault/resource_arm_key_vault_access_policy.go
    examples:
      fires:
        config: vault_name = azurerm_key_vault.main.name
        rest: resource "azurerm_key_vault" "main" {}
        becomes: key_vault_id = azurerm_key_vault.main.id
      quiet:
        config: key_vault_id = "id"

  - id: 2.0.0/storage_account/account_kind
    title: account_kind defaults to "StorageV2" instead of "Storage"
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_storage_account
    introduced: 2.0.0
    edit:
      - default: { path: account_kind, value: Storage, newDefault: StorageV2 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_account.go
    examples:
      fires:
        config: name = "example"
        becomes: account_kind = "Storage"
      quiet:
        config: account_kind = "StorageV2"

  - id: 2.0.0/storage_account/enable_https_traffic_only
    title: enable_https_traffic_only defaults to true instead of false
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 2.0.0
    edit:
      - default: { path: enable_https_traffic_only, value: false, newDefault: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_account.go
    examples:
      fires:
        config: name = "example"
        becomes: enable_https_traffic_only = false
      quiet:
        config: enable_https_traffic_only = true

  - id: 2.0.0/storage_account/account_type
    title: account_type is removed
    detail: account_tier and account_replication_type say the same.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 2.0.0
    edit:
      - remove: { path: account_type }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_account.go
    examples:
      fires:
        config: |
          name = "example"
          account_type = "Standard_LRS"
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/storage_account/enable_blob_encryption
    title: The storage encryption switches are removed
    detail: Azure always encrypts blobs and files.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 2.0.0
    when: >-
      written.enable_blob_encryption || written.enable_file_encryption || written.account_encryption_source
    edit:
      - remove: { path: enable_blob_encryption }
      - remove: { path: enable_file_encryption }
      - remove: { path: account_encryption_source }
    editIf: '!same(config.account_encryption_source, "Microsoft.Keyvault")'
    manual: >-
      Delete the switches from {address}, and import its key as an azurerm_storage_account_customer_managed_key.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_account.go
    examples:
      fires:
        config: |
          name = "example"
          enable_blob_encryption = true
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/storage_account/enable_advanced_threat_protection
    title: Threat protection moves to a resource of its own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 2.0.0
    when: written.enable_advanced_threat_protection
    edit:
      - remove: { path: enable_advanced_threat_protection }
    editIf: '!filled(config.enable_advanced_threat_protection)'
    manual: |
      Delete the argument, add an azurerm_advanced_threat_protection with target_resource_id = {address}.id
      and enabled = true, and import it:

      import {
        to = azurerm_advanced_threat_protection.{name}
        id = "ACCOUNT_ID/providers/Microsoft.Security/advancedThreatProtectionSettings/default"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_account.go
    examples:
      fires:
        config: |
          name = "example"
          enable_advanced_threat_protection = false
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/storage_container/resource_group_name
    aliases: [2.0.0/storage_share/resource_group_name]
    title: resource_group_name is removed
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_storage_container, azurerm_storage_share]
    introduced: 2.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_container.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_share.go
    examples:
      fires:
        config: |
          name = "example"
          resource_group_name = "platform"
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 2.0.0/storage_container/properties
    title: properties can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_container
    introduced: 2.0.0
    when: read.properties
    manual: Drop the reference; nothing takes its place.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/storage/resource_arm_storage_container.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_container.example.properties
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_container.example.id
          }

  - id: 2.0.0/role_assignment/name
    title: A role assignment's name must be a GUID
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_role_assignment
    introduced: 2.0.0
    when: >-
      known(config.name) && config.name != null && !matches(config.name,
      "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$")
    manual: Delete name from {address}. It is computed, so the assignment keeps the one it has.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/authorization/resource_arm_role_assignment.go
    examples:
      fires:
        config: name = "pull"
      quiet:
        config: name = "11111111-1111-1111-1111-111111111111"

  - id: 2.0.0/firewall/ip_configuration.internal_public_ip_address_id
    title: ip_configuration.internal_public_ip_address_id is renamed to public_ip_address_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_firewall
    introduced: 2.0.0
    edit:
      - move:
          from: ip_configuration.internal_public_ip_address_id
          to: ip_configuration.public_ip_address_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/network/resource_arm_firewall.go
    examples:
      fires:
        config: |
          ip_configuration {
            internal_public_ip_address_id = "egress"
          }
        becomes: public_ip_address_id = "egress"
      quiet:
        config: |
          ip_configuration {
            public_ip_address_id = "egress"
          }

  - id: 2.0.0/cosmosdb_account/failover_policy
    title: failover_policy blocks become geo_location blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 2.0.0
    edit:
      - move: { from: failover_policy.priority, to: failover_policy.failover_priority }
      - move: { from: failover_policy, to: geo_location }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/cosmos/resource_arm_cosmosdb_account.go
    examples:
      fires:
        config: |
          failover_policy {
            priority = 0
          }
        becomes: geo_location { failover_priority = 0 }
      quiet:
        config: |
          geo_location {
            failover_priority = 0
          }

  - id: 2.0.0/application_insights/application_type
    title: application_type becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_insights
    introduced: 2.0.0
    edit:
      - map:
          path: application_type
          spellings: [web, other, java, MobileCenter, phone, store, ios, Node.JS]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/applicationinsights/resource_arm_application_insights.go
    examples:
      fires:
        config: application_type = "Web"
        becomes: application_type = "web"
      quiet:
        config: application_type = "web"

  - id: 2.0.0/data.client_config/service_principal_application_id
    title: service_principal_application_id is now read as client_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_client_config
    introduced: 2.0.0
    edit:
      - reads: { path: service_principal_application_id, to: client_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/authorization/data_source_client_config.go
    examples:
      fires:
        config: ''
        rest: |
          output "value" {
            value = data.azurerm_client_config.example.service_principal_application_id
          }
        becomes: data.azurerm_client_config.example.client_id
      quiet:
        config: ''
        rest: |
          output "value" {
            value = data.azurerm_client_config.example.client_id
          }

  - id: 2.0.0/data.client_config/service_principal_object_id
    title: service_principal_object_id is now read as object_id
    detail: object_id is filled in for a signed-in user too, where the old attribute was empty.
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_client_config
    introduced: 2.0.0
    edit:
      - reads: { path: service_principal_object_id, to: object_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/authorization/data_source_client_config.go
    examples:
      fires:
        config: ''
        rest: |
          output "value" {
            value = data.azurerm_client_config.example.service_principal_object_id
          }
        becomes: data.azurerm_client_config.example.object_id
      quiet:
        config: ''
        rest: |
          output "value" {
            value = data.azurerm_client_config.example.object_id
          }
