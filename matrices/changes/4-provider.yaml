# The provider block in azurerm 4.x.

formatVersion: 1
entries:
  - id: 4.0.0/provider/subscription_id
    title: The provider no longer falls back on the Azure CLI's subscription
    detail: The fallback returns in later releases, but only for signing in through the Azure CLI.
    kind: change
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 4.0.0
    fixed: 4.35.0
    when: '!written.subscription_id && outside("whether ARM_SUBSCRIPTION_ID is exported")'
    manual: >-
      Export ARM_SUBSCRIPTION_ID or set subscription_id, using the subscription in the resource ids of your state.
    errors:
      - '`subscription_id` is a required provider property when performing a plan/apply operation'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/provider/provider.go
    examples:
      fires:
        config: features {}
      quiet:
        config: |
          features {}
          subscription_id = "00000000-0000-0000-0000-000000000000"

  - id: 4.0.0/provider/skip_provider_registration
    title: skip_provider_registration is deprecated in favour of resource_provider_registrations
    kind: change
    class: advice
    effect: silent-change
    resource: provider
    introduced: 4.0.0
    fixed: 5.0.0
    when: written.skip_provider_registration && !written.resource_provider_registrations
    edit:
      - move:
          from: skip_provider_registration
          to: resource_provider_registrations
          as: 'value ? "none" : "legacy"'
    followUp: Stop exporting ARM_SKIP_PROVIDER_REGISTRATION=true, which conflicts with the new argument.
    offered: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/provider/provider.go
    examples:
      fires:
        config: |
          features {}
          skip_provider_registration = true
        becomes: resource_provider_registrations = "none"
      quiet:
        config: |
          features {}
          resource_provider_registrations = "none"

  - id: 4.0.0/provider/features.log_analytics_workspace.permanently_delete_on_destroy
    title: Destroying a Log Analytics workspace now only soft-deletes it
    kind: change
    class: advice
    effect: silent-change
    resource: provider
    introduced: 4.0.0
    from: '>= 3.0.0'
    when: >-
      declares("azurerm_log_analytics_workspace") &&
      config.features.log_analytics_workspace.permanently_delete_on_destroy == null
    edit:
      - default:
          path: features.log_analytics_workspace.permanently_delete_on_destroy
          value: true
          newDefault: false
          createBlocks: true
    offered: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/features/defaults.go
    examples:
      fires:
        config: features {}
        rest: resource "azurerm_log_analytics_workspace" "logs" {}
        becomes: permanently_delete_on_destroy = true
      quiet:
        config: features {}

  - id: 4.0.0/provider/features.storage
    title: features.storage is missing until 4.9.0
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 4.0.0
    fixed: 4.9.0
    when: written.features.storage
    manual: Move to 4.9.0 or later, which accepts the block as it is.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/provider/features.go
    examples:
      fires:
        config: |
          features {
            storage {
              data_plane_available = false
            }
          }
      quiet:
        config: features {}
