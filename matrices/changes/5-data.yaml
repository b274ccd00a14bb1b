# Storage, caches and databases in azurerm 5.x.

formatVersion: 1
entries:
  - id: 5.0.0/storage_account/allow_nested_items_to_be_public
    title: Public containers and blobs are shut off by default
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_storage_account
    introduced: 5.0.0
    from: '>= 3.0.0'
    edit:
      - default: { path: allow_nested_items_to_be_public, value: true, newDefault: false }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: allow_nested_items_to_be_public = true
      quiet:
        config: allow_nested_items_to_be_public = false

  - id: 5.0.0/storage_account/min_tls_version
    title: min_tls_version below TLS 1.2 is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 5.0.0
    when: config.min_tls_version == "TLS1_0" || config.min_tls_version == "TLS1_1"
    manual: >-
      Check that the clients of {address} speak TLS 1.2, then set min_tls_version = "TLS1_2" and apply before upgrading.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: min_tls_version = "TLS1_0"
      quiet:
        config: min_tls_version = "TLS1_2"

  - id: 5.0.0/redis_cache/minimum_tls_version
    title: minimum_tls_version below TLS 1.2 is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_redis_cache
    introduced: 5.0.0
    when: config.minimum_tls_version == "1.0" || config.minimum_tls_version == "1.1"
    manual: >-
      Check that the clients of {address} speak TLS 1.2, then set minimum_tls_version = "1.2" and apply before upgrading.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/redis/redis_cache_resource.go
    examples:
      fires:
        config: minimum_tls_version = "1.0"
      quiet:
        config: minimum_tls_version = "1.2"

  - id: 5.0.0/cosmosdb_account/minimal_tls_version
    title: minimal_tls_version below TLS 1.2 is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 5.0.0
    when: config.minimal_tls_version == "Tls" || config.minimal_tls_version == "Tls11"
    manual: >-
      Check that the clients of {address} speak TLS 1.2, then set minimal_tls_version = "Tls12" and apply before
      upgrading.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: minimal_tls_version = "Tls"
      quiet:
        config: minimal_tls_version = "Tls12"

  - id: 5.0.0/storage_account/customer_managed_key.managed_hsm_key_id
    title: customer_managed_key.managed_hsm_key_id is renamed to key_vault_key_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 5.0.0
    edit:
      - move:
          from: customer_managed_key.managed_hsm_key_id
          to: customer_managed_key.key_vault_key_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: |
          customer_managed_key {
            managed_hsm_key_id = "key"
          }
        becomes: key_vault_key_id = "key"
      quiet:
        config: |
          customer_managed_key {
            key_vault_key_id = "key"
          }

  - id: 5.0.0/storage_account/queue_properties
    title: queue_properties moves to a resource of its own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 5.0.0
    when: written.queue_properties
    manual: |
      Move what queue_properties holds to an azurerm_storage_account_queue_properties with
      storage_account_id = {address}.id, and import it by the account's id.
      Leave out metrics that are disabled, and the enabled flag of the others.

      import {
        to = azurerm_storage_account_queue_properties.{name}
        id = "ACCOUNT_ID"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: |
          queue_properties {
            logging {
              version = "1.0"
            }
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/storage_account/static_website
    title: static_website moves to a resource of its own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account
    introduced: 5.0.0
    when: written.static_website
    manual: |
      Move what static_website holds to an azurerm_storage_account_static_website with
      storage_account_id = {address}.id, and import it by the account's id.

      import {
        to = azurerm_storage_account_static_website.{name}
        id = "ACCOUNT_ID"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_account_resource.go
    examples:
      fires:
        config: |
          static_website {
            index_document = "index.html"
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/postgresql_flexible_server/customer_managed_key.key_vault_key_id
    title: customer_managed_key.key_vault_key_id must name a key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_postgresql_flexible_server
    introduced: 5.0.0
    when: >-
      (known(config.customer_managed_key.key_vault_key_id) && matches(config.customer_managed_key.key_vault_key_id,
      "/(secrets|certificates)/")) || (known(config.customer_managed_key.geo_backup_key_vault_key_id) &&
      matches(config.customer_managed_key.geo_backup_key_vault_key_id, "/(secrets|certificates)/"))
    manual: Give {address} the /keys/ URL of the key. The URL of a secret or a certificate is refused.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/postgres/postgresql_flexible_server_resource.go
    examples:
      fires:
        config: |
          customer_managed_key {
            key_vault_key_id = "https://example.vault.azure.net/secrets/data/1"
          }
      quiet:
        config: |
          customer_managed_key {
            key_vault_key_id = "https://example.vault.azure.net/keys/data/1"
          }

  - id: 5.0.0/cosmosdb_account/local_authentication_disabled
    title: local_authentication_disabled becomes local_authentication_enabled, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 5.0.0
    edit:
      - move:
          from: local_authentication_disabled
          to: local_authentication_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: local_authentication_disabled = true
        becomes: local_authentication_enabled = false
      quiet:
        config: local_authentication_enabled = false

  - id: 5.0.0/cosmosdb_account/local_authentication_enabled
    title: local_authentication_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_cosmosdb_account
    introduced: 5.0.0
    edit:
      - fromState: { path: local_authentication_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: name = "example"
        state: { local_authentication_enabled: false }
        becomes: local_authentication_enabled = false
      quiet:
        config: name = "example"
        state: { local_authentication_enabled: true }

  - id: 5.0.0/cosmosdb_account/managed_hsm_key_id
    title: managed_hsm_key_id is renamed to key_vault_key_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_account
    introduced: 5.0.0
    edit:
      - move: { from: managed_hsm_key_id, to: key_vault_key_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/cosmos/cosmosdb_account_resource.go
    examples:
      fires:
        config: managed_hsm_key_id = "key"
        becomes: key_vault_key_id = "key"
      quiet:
        config: key_vault_key_id = "key"
