# Read-only attributes that azurerm 4.0 renames.

formatVersion: 1
entries:
  - id: 4.0.0/automation_software_update_configuration/error_meesage
    title: error_meesage is now read as error_message
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_automation_software_update_configuration
    introduced: 4.0.0
    edit:
      - reads: { path: error_meesage, to: error_message }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_automation_software_update_configuration.example.error_meesage
          }
        becomes: azurerm_automation_software_update_configuration.example.error_message
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_automation_software_update_configuration.example.error_message
          }

  - id: 4.0.0/data.cosmosdb_account/enable_automatic_failover
    title: enable_automatic_failover is now read as automatic_failover_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - reads: { path: enable_automatic_failover, to: automatic_failover_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.enable_automatic_failover
          }
        becomes: data.azurerm_cosmosdb_account.example.automatic_failover_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.automatic_failover_enabled
          }

  - id: 4.0.0/data.cosmosdb_account/enable_free_tier
    title: enable_free_tier is now read as free_tier_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - reads: { path: enable_free_tier, to: free_tier_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.enable_free_tier
          }
        becomes: data.azurerm_cosmosdb_account.example.free_tier_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.free_tier_enabled
          }

  - id: 4.0.0/data.cosmosdb_account/enable_multiple_write_locations
    title: enable_multiple_write_locations is now read as multiple_write_locations_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - reads: { path: enable_multiple_write_locations, to: multiple_write_locations_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.enable_multiple_write_locations
          }
        becomes: data.azurerm_cosmosdb_account.example.multiple_write_locations_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.multiple_write_locations_enabled
          }

  - id: 4.0.0/data.monitor_diagnostic_categories/logs
    title: logs is now read as log_category_types
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_monitor_diagnostic_categories
    introduced: 4.0.0
    edit:
      - reads: { path: logs, to: log_category_types }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_monitor_diagnostic_categories.example.logs
          }
        becomes: data.azurerm_monitor_diagnostic_categories.example.log_category_types
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_monitor_diagnostic_categories.example.log_category_types
          }

  - id: 4.0.0/data.network_interface/enable_accelerated_networking
    title: enable_accelerated_networking is now read as accelerated_networking_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_network_interface
    introduced: 4.0.0
    edit:
      - reads: { path: enable_accelerated_networking, to: accelerated_networking_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_network_interface.example.enable_accelerated_networking
          }
        becomes: data.azurerm_network_interface.example.accelerated_networking_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_network_interface.example.accelerated_networking_enabled
          }

  - id: 4.0.0/data.network_interface/enable_ip_forwarding
    title: enable_ip_forwarding is now read as ip_forwarding_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_network_interface
    introduced: 4.0.0
    edit:
      - reads: { path: enable_ip_forwarding, to: ip_forwarding_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_network_interface.example.enable_ip_forwarding
          }
        becomes: data.azurerm_network_interface.example.ip_forwarding_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_network_interface.example.ip_forwarding_enabled
          }

  - id: 4.0.0/data.redis_cache/enable_non_ssl_port
    title: enable_non_ssl_port is now read as non_ssl_port_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_redis_cache
    introduced: 4.0.0
    edit:
      - reads: { path: enable_non_ssl_port, to: non_ssl_port_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_redis_cache.example.enable_non_ssl_port
          }
        becomes: data.azurerm_redis_cache.example.non_ssl_port_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_redis_cache.example.non_ssl_port_enabled
          }

  - id: 4.0.0/data.redis_cache/redis_configuration.enable_authentication
    title: redis_configuration.enable_authentication is now read as redis_configuration.authentication_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_redis_cache
    introduced: 4.0.0
    edit:
      - reads:
          path: redis_configuration.enable_authentication
          to: redis_configuration.authentication_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_redis_cache.example.redis_configuration[0].enable_authentication
          }
        becomes: data.azurerm_redis_cache.example.redis_configuration[0].authentication_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_redis_cache.example.redis_configuration[0].authentication_enabled
          }

  - id: 4.0.0/data.storage_account/enable_https_traffic_only
    title: enable_https_traffic_only is now read as https_traffic_only_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_storage_account
    introduced: 4.0.0
    edit:
      - reads: { path: enable_https_traffic_only, to: https_traffic_only_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_storage_account.example.enable_https_traffic_only
          }
        becomes: data.azurerm_storage_account.example.https_traffic_only_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_storage_account.example.https_traffic_only_enabled
          }

  - id: 4.0.0/data.subnet/enforce_private_link_endpoint_network_policies
    title: enforce_private_link_endpoint_network_policies gives way to private_endpoint_network_policies
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_subnet
    introduced: 4.0.0
    edit:
      - reads:
          path: enforce_private_link_endpoint_network_policies
          to: private_endpoint_network_policies
          as: value == "Disabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.enforce_private_link_endpoint_network_policies
          }
        becomes: data.azurerm_subnet.example.private_endpoint_network_policies
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.private_endpoint_network_policies
          }

  - id: 4.0.0/data.subnet/private_endpoint_network_policies_enabled
    title: private_endpoint_network_policies_enabled gives way to private_endpoint_network_policies
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_subnet
    introduced: 4.0.0
    edit:
      - reads:
          path: private_endpoint_network_policies_enabled
          to: private_endpoint_network_policies
          as: value == "Enabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.private_endpoint_network_policies_enabled
          }
        becomes: data.azurerm_subnet.example.private_endpoint_network_policies
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.private_endpoint_network_policies
          }

  - id: 4.0.0/data.subnet/enforce_private_link_service_network_policies
    title: enforce_private_link_service_network_policies gives way to private_link_service_network_policies_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_subnet
    introduced: 4.0.0
    edit:
      - reads:
          path: enforce_private_link_service_network_policies
          to: private_link_service_network_policies_enabled
          as: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.enforce_private_link_service_network_policies
          }
        becomes: data.azurerm_subnet.example.private_link_service_network_policies_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.private_link_service_network_policies_enabled
          }
