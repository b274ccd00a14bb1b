# Storage, caches and databases in azurerm 3.x.

formatVersion: 1
entries:
  - id: 3.0.0/storage_account/allow_blob_public_access
    title: allow_blob_public_access is renamed to allow_nested_items_to_be_public
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 3.0.0
    edit:
      - move: { from: allow_blob_public_access, to: allow_nested_items_to_be_public }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: allow_blob_public_access = true
        becomes: allow_nested_items_to_be_public = true
      quiet:
        config: allow_nested_items_to_be_public = true

  - id: 3.0.0/storage_account/allow_nested_items_to_be_public
    title: Containers and blobs may be made public by default
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 3.0.0
    fixed: 5.0.0
    edit:
      - default: { path: allow_nested_items_to_be_public, value: false, newDefault: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: allow_nested_items_to_be_public = false
      quiet:
        config: allow_nested_items_to_be_public = true

  - id: 3.0.0/storage_account/min_tls_version
    title: min_tls_version defaults to "TLS1_2" instead of "TLS1_0"
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 3.0.0
    edit:
      - default: { path: min_tls_version, value: TLS1_0, newDefault: TLS1_2 }
    followUp: Raise it to TLS1_2 once the clients allow; azurerm 5.0 accepts nothing older.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: min_tls_version = "TLS1_0"
      quiet:
        config: min_tls_version = "TLS1_2"

  - id: 3.0.0/storage_account/customer_managed_key
    title: An encryption key that is managed elsewhere is taken off the account
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 3.0.0
    when: '!written.customer_managed_key && !ignored.customer_managed_key && state.customer_managed_key'
    edit:
      - ignore: { path: customer_managed_key, why: the key is managed outside this resource }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { customer_managed_key: [{ key_vault_key_id: key }] }
        becomes: ignore_changes
      quiet:
        config: name = "example"
        state: { customer_managed_key: [] }

  - id: 3.0.0/storage_account/identity.type
    title: The combined identity type needs a space after its comma
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 3.0.0
    edit:
      - map:
          path: identity.type
          values: { 'SystemAssigned,UserAssigned': 'SystemAssigned, UserAssigned' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: |
          identity {
            type = "SystemAssigned,UserAssigned"
          }
        becomes: type = "SystemAssigned, UserAssigned"
      quiet:
        config: |
          identity {
            type = "SystemAssigned"
          }

  - id: 3.0.0/storage_account/account_tier
    title: account_tier and related values become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 3.0.0
    edit:
      - map: { path: account_tier, spellings: [Standard, Premium] }
      - map:
          path: account_kind
          spellings: [Storage, StorageV2, BlobStorage, BlockBlobStorage, FileStorage]
      - map: { path: account_replication_type, spellings: [LRS, ZRS, GRS, RAGRS, GZRS, RAGZRS] }
      - map: { path: access_tier, spellings: [Hot, Cool] }
      - map: { path: network_rules.bypass, spellings: [AzureServices, Logging, Metrics, None] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: account_tier = "standard"
        becomes: account_tier = "Standard"
      quiet:
        config: account_tier = "Standard"

  - id: 3.0.0/storage_share/quota
    title: A share now needs a quota
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_share
    introduced: 3.0.0
    edit:
      - default: { path: quota, value: 5120 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_share_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: quota = 5120
      quiet:
        config: quota = 5120

  - id: 3.0.0/redis_cache/minimum_tls_version
    title: minimum_tls_version defaults to "1.2" instead of "1.0"
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_redis_cache
    introduced: 3.0.0
    edit:
      - default: { path: minimum_tls_version, value: '1.0', newDefault: '1.2' }
    followUp: Raise it to 1.2 once the clients allow; azurerm 5.0 accepts nothing older.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: minimum_tls_version = "1.0"
      quiet:
        config: minimum_tls_version = "1.2"

  - id: 3.0.0/redis_cache/sku_name
    title: sku_name becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_redis_cache
    introduced: 3.0.0
    edit:
      - map: { path: sku_name, spellings: [Basic, Standard, Premium] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: sku_name = "basic"
        becomes: sku_name = "Basic"
      quiet:
        config: sku_name = "Basic"

  - id: 3.0.0/postgresql_flexible_server/cmk_enabled
    title: cmk_enabled can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_postgresql_flexible_server
    introduced: 3.0.0
    when: read.cmk_enabled
    manual: Drop the reference; nothing takes its place.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/postgres/postgresql_flexible_server_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_postgresql_flexible_server.example.cmk_enabled
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_postgresql_flexible_server.example.id
          }

  - id: 3.0.0/cosmosdb_account/geo_location.prefix
    title: geo_location.prefix is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - remove: { path: geo_location.prefix }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: |
          geo_location {
            failover_priority = 0
            prefix = "orders"
          }
        becomes: geo_location { failover_priority = 0 }
      quiet:
        config: |
          geo_location {
            failover_priority = 0
          }

  - id: 3.0.0/cosmosdb_account/primary_master_key
    aliases:
      - 3.0.0/cosmosdb_account/secondary_master_key
      - 3.0.0/cosmosdb_account/primary_readonly_master_key
      - 3.0.0/cosmosdb_account/secondary_readonly_master_key
    title: The account keys lose "master" from their names
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - reads: { path: primary_master_key, to: primary_key }
      - reads: { path: secondary_master_key, to: secondary_key }
      - reads: { path: primary_readonly_master_key, to: primary_readonly_key }
      - reads: { path: secondary_readonly_master_key, to: secondary_readonly_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_cosmosdb_account.example.primary_master_key
          }
        becomes: azurerm_cosmosdb_account.example.primary_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_cosmosdb_account.example.primary_key
          }

  - id: 3.0.0/cosmosdb_account/offer_type
    title: offer_type and related values become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - map: { path: offer_type, spellings: [Standard] }
      - map: { path: kind, spellings: [GlobalDocumentDB, MongoDB, Parse] }
      - map:
          path: consistency_policy.consistency_level
          spellings: [BoundedStaleness, ConsistentPrefix, Eventual, Session, Strong]
      - map:
          path: capabilities.name
          spellings:
            [
              EnableAggregationPipeline,
              EnableCassandra,
              EnableGremlin,
              EnableTable,
              EnableServerless,
              EnableMongo,
              MongoDBv3.4,
              mongoEnableDocLevelTTL,
              DisableRateLimitingResponses,
              AllowSelfServeUpgradeToMongo36,
            ]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: offer_type = "standard"
        becomes: offer_type = "Standard"
      quiet:
        config: offer_type = "Standard"

  - id: 3.0.0/cosmosdb_account/capabilities.name
    title: The EnableAnalyticalStorage capability is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 3.0.0
    each: capabilities
    when: same(config.capabilities.name, "EnableAnalyticalStorage")
    manual: >-
      Replace that capability on {address} with analytical_storage_enabled = true. Both force replacement, so go on only
      if a live plan shows none.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: |
          capabilities {
            name = "EnableAnalyticalStorage"
          }
      quiet:
        config: |
          capabilities {
            name = "EnableMongo"
          }
