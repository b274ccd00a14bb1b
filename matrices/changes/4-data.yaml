# Storage, caches and databases in azurerm 4.x.

formatVersion: 1
entries:
  - id: 4.0.0/storage_account/enable_https_traffic_only
    title: enable_https_traffic_only is renamed to https_traffic_only_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 4.0.0
    edit:
      - move: { from: enable_https_traffic_only, to: https_traffic_only_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: enable_https_traffic_only = true
        becomes: https_traffic_only_enabled = true
      quiet:
        config: https_traffic_only_enabled = true

  - id: 4.0.0/storage_account/https_traffic_only_enabled
    title: https_traffic_only_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 4.0.0
    edit:
      - fromState: { path: https_traffic_only_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { https_traffic_only_enabled: false }
        becomes: https_traffic_only_enabled = false
      quiet:
        config: name = "example"
        state: { https_traffic_only_enabled: true }

  - id: 4.0.0/storage_account/cross_tenant_replication_enabled
    title: cross_tenant_replication_enabled defaults to false instead of true
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 4.0.0
    edit:
      - default: { path: cross_tenant_replication_enabled, value: true, newDefault: false }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: cross_tenant_replication_enabled = true
      quiet:
        config: cross_tenant_replication_enabled = false

  - id: 4.0.0/storage_account/static_website
    title: A static website that is managed elsewhere is switched off, until 4.9.0
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 4.0.0
    fixed: 4.9.0
    when: '!written.static_website && !ignored.static_website && state.static_website'
    manual: Move to 4.9.0 or later, which leaves the website alone.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { static_website: [{ index_document: index.html }] }
      quiet:
        config: name = "example"
        state: { static_website: [] }

  - id: 4.0.0/redis_cache/enable_non_ssl_port
    title: enable_non_ssl_port is renamed to non_ssl_port_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_redis_cache
    introduced: 4.0.0
    edit:
      - move: { from: enable_non_ssl_port, to: non_ssl_port_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: enable_non_ssl_port = false
        becomes: non_ssl_port_enabled = false
      quiet:
        config: non_ssl_port_enabled = false

  - id: 4.0.0/redis_cache/redis_configuration.enable_authentication
    title: redis_configuration.enable_authentication is renamed to authentication_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_redis_cache
    introduced: 4.0.0
    edit:
      - move:
          from: redis_configuration.enable_authentication
          to: redis_configuration.authentication_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: |
          redis_configuration {
            enable_authentication = true
          }
        becomes: authentication_enabled = true
      quiet:
        config: |
          redis_configuration {
            authentication_enabled = true
          }

  - id: 4.0.0/redis_cache/redis_configuration.data_persistence_authentication_method
    title: The data persistence authentication method no longer defaults to SAS
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_redis_cache
    introduced: 4.0.0
    edit:
      - fromState: { path: redis_configuration.data_persistence_authentication_method }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: redis_configuration {}
        state: { redis_configuration: [{ data_persistence_authentication_method: SAS }] }
        becomes: data_persistence_authentication_method = "SAS"
      quiet:
        config: redis_configuration {}
        state: { redis_configuration: [{ data_persistence_authentication_method: '' }] }

  - id: 4.0.0/redis_cache/redis_version
    title: redis_version defaults to 6, which upgrades an older cache
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_redis_cache
    introduced: 4.0.0
    when: '!written.redis_version && !ignored.redis_version && matches(state.redis_version, "^4")'
    edit:
      - set: { path: redis_version, to: '"4"' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: name = "example"
        state: { redis_version: 4.0.14 }
        becomes: redis_version = "4"
      quiet:
        config: name = "example"
        state: { redis_version: '6.0' }

  - id: 4.0.0/redis_cache/family
    title: family becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_redis_cache
    introduced: 4.0.0
    edit:
      - map: { path: family, spellings: [C, P] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: family = "c"
        becomes: family = "C"
      quiet:
        config: family = "C"

  - id: 4.0.0/redis_cache/access_keys_authentication_enabled
    title: Access keys that were switched off outside Terraform come back on
    kind: change
    class: advice
    effect: silent-change
    resource: azurerm_redis_cache
    introduced: 4.0.0
    when: >-
      config.access_keys_authentication_enabled == null && outside("whether it was changed outside Terraform")
    manual: If that was done, set access_keys_authentication_enabled = false on {address}.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: name = "example"
      quiet:
        config: access_keys_authentication_enabled = false

  - id: 4.0.0/cosmosdb_account/enable_automatic_failover
    title: enable_automatic_failover is renamed to automatic_failover_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - move: { from: enable_automatic_failover, to: automatic_failover_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: enable_automatic_failover = true
        becomes: automatic_failover_enabled = true
      quiet:
        config: automatic_failover_enabled = true

  - id: 4.0.0/cosmosdb_account/automatic_failover_enabled
    title: automatic_failover_enabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - fromState: { path: automatic_failover_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { automatic_failover_enabled: true }
        becomes: automatic_failover_enabled = true
      quiet:
        config: name = "example"
        state: { automatic_failover_enabled: false }

  - id: 4.0.0/cosmosdb_account/enable_free_tier
    title: enable_free_tier is renamed to free_tier_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - move: { from: enable_free_tier, to: free_tier_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: enable_free_tier = true
        becomes: free_tier_enabled = true
      quiet:
        config: free_tier_enabled = true

  - id: 4.0.0/cosmosdb_account/free_tier_enabled
    title: free_tier_enabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - fromState: { path: free_tier_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { free_tier_enabled: true }
        becomes: free_tier_enabled = true
      quiet:
        config: name = "example"
        state: { free_tier_enabled: false }

  - id: 4.0.0/cosmosdb_account/enable_multiple_write_locations
    title: enable_multiple_write_locations is renamed to multiple_write_locations_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - move: { from: enable_multiple_write_locations, to: multiple_write_locations_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: enable_multiple_write_locations = true
        becomes: multiple_write_locations_enabled = true
      quiet:
        config: multiple_write_locations_enabled = true

  - id: 4.0.0/cosmosdb_account/multiple_write_locations_enabled
    title: multiple_write_locations_enabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - fromState: { path: multiple_write_locations_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { multiple_write_locations_enabled: true }
        becomes: multiple_write_locations_enabled = true
      quiet:
        config: name = "example"
        state: { multiple_write_locations_enabled: false }

  - id: 4.0.0/cosmosdb_account/ip_range_filter
    title: ip_range_filter becomes a set instead of a comma-separated string
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    when: matches(config.ip_range_filter, "^")
    variants:
      - fixed: 4.1.0
        manual: Move to 4.1.0 or later. 4.0.x cannot read the string that state holds.
      - introduced: 4.1.0
        edit:
          - set: { path: ip_range_filter, to: 'compact(split(",", config.ip_range_filter))' }
          - reads: { path: ip_range_filter, to: ip_range_filter, as: 'join(",", value)' }
        manual: Give ip_range_filter on {address} a list, as compact(split(",", …)) makes of the old string.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: ip_range_filter = "203.0.113.0/24,198.51.100.0/24"
        from: 3.117.1
        to: 4.1.0
        becomes: ip_range_filter = ["203.0.113.0/24", "198.51.100.0/24"]
      quiet:
        config: ip_range_filter = ["203.0.113.0/24"]

  - id: 4.0.0/cosmosdb_account/minimal_tls_version
    title: minimal_tls_version is reset to "Tls12" unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    edit:
      - fromState: { path: minimal_tls_version, unless: [Tls12, ''] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { minimal_tls_version: Tls11 }
        becomes: minimal_tls_version = "Tls11"
      quiet:
        config: name = "example"
        state: { minimal_tls_version: Tls12 }

  - id: 4.0.0/cosmosdb_account/connection_strings
    title: connection_strings can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    when: read.connection_strings
    manual: >-
      Read the named attribute instead, such as primary_sql_connection_string or primary_mongodb_connection_string.
      Azure chose the order of the old list, so compare the values.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_cosmosdb_account.example.connection_strings
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_cosmosdb_account.example.id
          }

  - id: 4.0.0/cosmosdb_account/burst_capacity_enabled
    title: Burst capacity that was switched on outside Terraform goes off
    kind: change
    class: advice
    effect: silent-change
    resource: azurerm_cosmosdb_account
    introduced: 4.0.0
    when: config.burst_capacity_enabled == null && outside("whether it was changed outside Terraform")
    manual: If that was done, set burst_capacity_enabled = true on {address}.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
      quiet:
        config: burst_capacity_enabled = true
