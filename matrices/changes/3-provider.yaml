# The provider block in azurerm 3.x.

formatVersion: 1
entries:
  - id: 3.0.0/provider/skip_credentials_validation
    title: skip_credentials_validation is removed
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 3.0.0
    edit:
      - remove: { path: skip_credentials_validation }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/provider/provider.go
    examples:
      fires:
        config: |
          features {}
          skip_credentials_validation = true
        becomes: features {} }
      quiet:
        config: features {}

  - id: 3.0.0/provider/metadata_url
    title: metadata_url is renamed to metadata_host
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 3.0.0
    edit:
      - move: { from: metadata_url, to: metadata_host }
    followUp: A pipeline that exports ARM_METADATA_URL must export ARM_METADATA_HOSTNAME instead.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/provider/provider.go
    examples:
      fires:
        config: metadata_url = "management.example.com"
        becomes: metadata_host = "management.example.com"
      quiet:
        config: metadata_host = "management.example.com"

  - id: 3.0.0/provider/use_msal
    title: use_msal is removed
    detail: The provider always signs in through MSAL.
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 3.0.0
    edit:
      - remove: { path: use_msal }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/provider/provider.go
    examples:
      fires:
        config: |
          features {}
          use_msal = true
        becomes: features {} }
      quiet:
        config: features {}

  - id: 3.0.0/provider/features.log_analytics_workspace.permanently_delete_on_destroy
    title: Destroying a Log Analytics workspace now skips soft deletion
    kind: change
    class: blocks
    effect: silent-change
    resource: provider
    introduced: 3.0.0
    fixed: 4.0.0
    when: >-
      declares("azurerm_log_analytics_workspace") &&
      config.features.log_analytics_workspace.permanently_delete_on_destroy == null
    edit:
      - default:
          path: features.log_analytics_workspace.permanently_delete_on_destroy
          value: false
          newDefault: true
          createBlocks: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/features/defaults.go
    examples:
      fires:
        config: features {}
        rest: resource "azurerm_log_analytics_workspace" "logs" {}
        becomes: permanently_delete_on_destroy = false
      quiet:
        config: features {}

  - id: 3.0.0/provider/features.key_vault.purge_soft_delete_on_destroy
    title: Opting out of Key Vault purging no longer covers keys, secrets and certificates
    detail: In 2.x, a flag left out of a key_vault block that set the other one counted as false.
    kind: change
    class: blocks
    effect: silent-change
    resource: provider
    introduced: 3.0.0
    when: >-
      (written.features.key_vault.purge_soft_delete_on_destroy ||
      written.features.key_vault.recover_soft_deleted_key_vaults) &&
      !filled(config.features.key_vault.purge_soft_delete_on_destroy) &&
      !written.features.key_vault.purge_soft_deleted_keys_on_destroy
    edit:
      - default: { path: features.key_vault.purge_soft_delete_on_destroy, value: false }
      - set:
          path: features.key_vault.purge_soft_deleted_keys_on_destroy
          to: config.features.key_vault.purge_soft_delete_on_destroy
          ifAbsent: true
      - set:
          path: features.key_vault.purge_soft_deleted_secrets_on_destroy
          to: config.features.key_vault.purge_soft_delete_on_destroy
          ifAbsent: true
      - set:
          path: features.key_vault.purge_soft_deleted_certificates_on_destroy
          to: config.features.key_vault.purge_soft_delete_on_destroy
          ifAbsent: true
    editIf: 'true'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/provider/features.go
    examples:
      fires:
        config: |
          features {
            key_vault {
              purge_soft_delete_on_destroy = false
            }
          }
        becomes: purge_soft_deleted_secrets_on_destroy = false
      quiet:
        config: |
          features {
            key_vault {
              purge_soft_delete_on_destroy = true
            }
          }

  - id: 3.0.0/provider/features.key_vault.recover_soft_deleted_key_vaults
    title: Opting out of Key Vault recovery no longer covers keys, secrets and certificates
    detail: In 2.x, a flag left out of a key_vault block that set the other one counted as false.
    kind: change
    class: blocks
    effect: silent-change
    resource: provider
    introduced: 3.0.0
    when: >-
      (written.features.key_vault.recover_soft_deleted_key_vaults ||
      written.features.key_vault.purge_soft_delete_on_destroy) &&
      !filled(config.features.key_vault.recover_soft_deleted_key_vaults) &&
      !written.features.key_vault.recover_soft_deleted_keys
    edit:
      - default: { path: features.key_vault.recover_soft_deleted_key_vaults, value: false }
      - set:
          path: features.key_vault.recover_soft_deleted_keys
          to: config.features.key_vault.recover_soft_deleted_key_vaults
          ifAbsent: true
      - set:
          path: features.key_vault.recover_soft_deleted_secrets
          to: config.features.key_vault.recover_soft_deleted_key_vaults
          ifAbsent: true
      - set:
          path: features.key_vault.recover_soft_deleted_certificates
          to: config.features.key_vault.recover_soft_deleted_key_vaults
          ifAbsent: true
    editIf: 'true'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/provider/features.go
    examples:
      fires:
        config: |
          features {
            key_vault {
              recover_soft_deleted_key_vaults = false
            }
          }
        becomes: recover_soft_deleted_secrets = false
      quiet:
        config: |
          features {
            key_vault {
              recover_soft_deleted_key_vaults = true
            }
          }

  - id: 3.0.0/provider/features.api_management.purge_soft_delete_on_destroy
    title: Destroying an API Management service now purges it
    kind: change
    class: blocks
    effect: silent-change
    resource: provider
    introduced: 3.0.0
    when: >-
      declares("azurerm_api_management") && config.features.api_management.purge_soft_delete_on_destroy == null
    edit:
      - default:
          path: features.api_management.purge_soft_delete_on_destroy
          value: false
          newDefault: true
          createBlocks: true
      - default:
          path: features.api_management.recover_soft_deleted
          value: false
          newDefault: true
          createBlocks: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/features/defaults.go
    examples:
      fires:
        config: features {}
        rest: resource "azurerm_api_management" "gateway" {}
        becomes: purge_soft_delete_on_destroy = false
      quiet:
        config: features {}

  - id: 3.56.0/provider/features.network
    title: features.network is removed
    detail: It did nothing in 3.x.
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 3.56.0
    edit:
      - remove: { path: features.network }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.56.0/internal/provider/features.go
    examples:
      fires:
        config: |
          features {
            network { relaxed_locking = true }
          }
        becomes: features { }
      quiet:
        config: features {}
