# Registries, vaults, logs and virtual machines in azurerm 3.x.

formatVersion: 1
entries:
  - id: 3.0.0/container_registry/sku
    title: A registry's sku becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 3.0.0
    edit:
      - map: { path: sku, spellings: [Basic, Standard, Premium] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: sku = "premium"
        becomes: sku = "Premium"
      quiet:
        config: sku = "Premium"

  - id: 3.0.0/container_registry/sku/classic
    title: The Classic registry tier, which was the default, is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 3.0.0
    when: '!written.sku || (known(config.sku) && same(config.sku, "Classic"))'
    manual: Move {address} to the Basic, Standard or Premium tier on 2.x, and write that as its sku.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: name = "example"
      quiet:
        config: sku = "Basic"

  - id: 3.0.0/container_registry/georeplications
    title: georeplications can be written only as blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 3.0.0
    edit:
      - toDynamic: { path: georeplications }
    manual: Write one georeplications block on {address} for each replica.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          name = "example"
          georeplications = []
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: |
          georeplications {
            location = "northeurope"
          }

  - id: 3.0.0/container_registry/georeplication_locations
    title: georeplication_locations becomes georeplications blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 3.0.0
    edit:
      - toBlocks: { from: georeplication_locations, to: georeplications, argument: location }
    followUp: The blocks are ordered. If the plan swaps them, list them as it shows.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: georeplication_locations = ["northeurope"]
        becomes: georeplications { location = "northeurope" }
      quiet:
        config: |
          georeplications {
            location = "northeurope"
          }

  - id: 3.0.0/container_registry/georeplications/unmanaged
    title: Registry replicas added outside Terraform are deleted
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_container_registry
    introduced: 3.0.0
    edit:
      - fromState:
          path: georeplications
          arguments: [location, zone_redundancy_enabled, regional_endpoint_enabled, tags]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: name = "example"
        state: { georeplications: [{ location: northeurope }] }
        becomes: location = "northeurope"
      quiet:
        config: name = "example"
        state: { georeplications: [] }

  - id: 3.0.0/container_registry/storage_account_id
    title: storage_account_id is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 3.0.0
    edit:
      - remove: { path: storage_account_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          name = "example"
          storage_account_id = null
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/key_vault/soft_delete_enabled
    title: soft_delete_enabled is removed
    detail: Azure no longer lets soft deletion be switched off.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault
    introduced: 3.0.0
    edit:
      - remove: { path: soft_delete_enabled, reads: 'true' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/keyvault/key_vault_resource.go
    examples:
      fires:
        config: |
          name = "example"
          soft_delete_enabled = true
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/key_vault/access_policy.key_permissions
    title: Key Vault permissions become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault
    introduced: 3.0.0
    edit:
      - map:
          path: access_policy.key_permissions
          spellings:
            [
              Backup,
              Create,
              Decrypt,
              Delete,
              Encrypt,
              Get,
              Import,
              List,
              Purge,
              Recover,
              Restore,
              Sign,
              UnwrapKey,
              Update,
              Verify,
              WrapKey,
            ]
      - map:
          path: access_policy.secret_permissions
          spellings: [Backup, Delete, Get, List, Purge, Recover, Restore, Set]
      - map:
          path: access_policy.certificate_permissions
          spellings:
            [
              Backup,
              Create,
              Delete,
              DeleteIssuers,
              Get,
              GetIssuers,
              Import,
              List,
              ListIssuers,
              ManageContacts,
              ManageIssuers,
              Purge,
              Recover,
              Restore,
              SetIssuers,
              Update,
            ]
      - map:
          path: access_policy.storage_permissions
          spellings:
            [
              Backup,
              Delete,
              DeleteSAS,
              Get,
              GetSAS,
              List,
              ListSAS,
              Purge,
              Recover,
              RegenerateKey,
              Restore,
              Set,
              SetSAS,
              Update,
            ]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/keyvault/access_policy_schema.go
    examples:
      fires:
        config: |
          access_policy {
            key_permissions = ["get", "unwrapkey"]
          }
        becomes: key_permissions = ["Get", "UnwrapKey"]
      quiet:
        config: |
          access_policy {
            key_permissions = ["Get", "UnwrapKey"]
          }

  - id: 3.0.0/key_vault_access_policy/key_permissions
    title: Key Vault permissions become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault_access_policy
    introduced: 3.0.0
    edit:
      - map:
          path: key_permissions
          spellings:
            [
              Backup,
              Create,
              Decrypt,
              Delete,
              Encrypt,
              Get,
              Import,
              List,
              Purge,
              Recover,
              Restore,
              Sign,
              UnwrapKey,
              Update,
              Verify,
              WrapKey,
            ]
      - map:
          path: secret_permissions
          spellings: [Backup, Delete, Get, List, Purge, Recover, Restore, Set]
      - map:
          path: certificate_permissions
          spellings:
            [
              Backup,
              Create,
              Delete,
              DeleteIssuers,
              Get,
              GetIssuers,
              Import,
              List,
              ListIssuers,
              ManageContacts,
              ManageIssuers,
              Purge,
              Recover,
              Restore,
              SetIssuers,
              Update,
            ]
      - map:
          path: storage_permissions
          spellings:
            [
              Backup,
              Delete,
              DeleteSAS,
              Get,
              GetSAS,
              List,
              ListSAS,
              Purge,
              Recover,
              RegenerateKey,
              Restore,
              Set,
              SetSAS,
              Update,
            ]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/keyvault/access_policy_schema.go
    examples:
      fires:
        config: key_permissions = ["get", "unwrapkey"]
        becomes: key_permissions = ["Get", "UnwrapKey"]
      quiet:
        config: key_permissions = ["Get", "UnwrapKey"]

  - id: 3.0.0/key_vault_key/curve
    title: The curve SECP256K1 is now spelled P-256K
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault_key
    introduced: 3.0.0
    edit:
      - map: { path: curve, values: { SECP256K1: P-256K } }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/keyvault/key_vault_key_resource.go
    examples:
      fires:
        config: curve = "SECP256K1"
        becomes: curve = "P-256K"
      quiet:
        config: curve = "P-256"

  - id: 3.0.0/log_analytics_workspace/reservation_capcity_in_gb_per_day
    title: reservation_capcity_in_gb_per_day is renamed to reservation_capacity_in_gb_per_day
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 3.0.0
    edit:
      - move: { from: reservation_capcity_in_gb_per_day, to: reservation_capacity_in_gb_per_day }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: reservation_capcity_in_gb_per_day = 100
        becomes: reservation_capacity_in_gb_per_day = 100
      quiet:
        config: reservation_capacity_in_gb_per_day = 100

  - id: 3.0.0/log_analytics_workspace/portal_url
    title: portal_url can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 3.0.0
    when: read.portal_url
    manual: Drop the reference; nothing takes its place.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_log_analytics_workspace.example.portal_url
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_log_analytics_workspace.example.id
          }

  - id: 3.0.0/log_analytics_workspace/sku
    title: sku becomes case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 3.0.0
    edit:
      - map:
          path: sku
          spellings: [PerGB2018, Free, PerNode, Premium, Standalone, Standard, CapacityReservation, Unlimited]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: sku = "pergb2018"
        becomes: sku = "PerGB2018"
      quiet:
        config: sku = "PerGB2018"

  - id: 3.0.0/linux_virtual_machine/zone
    title: zone is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_linux_virtual_machine
    introduced: 3.0.0
    edit:
      - fromState: { path: zone }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/compute/linux_virtual_machine_resource.go
    examples:
      fires:
        config: name = "example"
        state: { zone: '1' }
        becomes: zone = "1"
      quiet:
        config: name = "example"
        state: { zone: '' }

  - id: 3.0.0/virtual_machine/storage_os_disk.managed_disk_type
    title: storage_os_disk.managed_disk_type and related values become case-sensitive
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_machine
    introduced: 3.0.0
    edit:
      - map:
          path: storage_os_disk.managed_disk_type
          spellings: [Premium_LRS, Standard_LRS, StandardSSD_LRS]
      - map: { path: os_profile_windows_config.winrm.protocol, spellings: [HTTP, HTTPS] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/legacy/virtual_machine_resource.go
    examples:
      fires:
        config: |
          storage_os_disk {
            managed_disk_type = "standard_lrs"
          }
        becomes: managed_disk_type = "Standard_LRS"
      quiet:
        config: |
          storage_os_disk {
            managed_disk_type = "Standard_LRS"
          }
