# The provider block in azurerm 5.x.

formatVersion: 1
entries:
  - id: 5.0.0/provider/skip_provider_registration
    title: skip_provider_registration gives way to resource_provider_registrations
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 5.0.0
    variants:
      - when: written.skip_provider_registration && written.resource_provider_registrations
        edit:
          - remove: { path: skip_provider_registration }
        editIf: '!filled(config.skip_provider_registration) || config.resource_provider_registrations == "none"'
        manual: >-
          Delete skip_provider_registration, and set resource_provider_registrations to "none" where it was true.
      - when: written.skip_provider_registration && !written.resource_provider_registrations
        edit:
          - move:
              from: skip_provider_registration
              to: resource_provider_registrations
              as: 'value ? "none" : "legacy"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/provider.go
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

  - id: 5.0.0/provider/resource_provider_registrations
    title: Resource providers are no longer registered by default
    detail: >-
      Nothing deployed changes. The first resource of a kind that the subscription has never used fails to be created.
    kind: change
    class: advice
    effect: apply-fails
    resource: provider
    introduced: 5.0.0
    edit:
      - default: { path: resource_provider_registrations, value: legacy, newDefault: none }
    followUp: >-
      The argument overrides ARM_RESOURCE_PROVIDER_REGISTRATIONS, so leave it out if the pipeline exports that.
    offered: true
    errors:
      - MissingSubscriptionRegistration
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/provider.go
    examples:
      fires:
        config: features {}
        becomes: resource_provider_registrations = "legacy"
      quiet:
        config: |
          features {}
          resource_provider_registrations = "core"

  - id: 5.0.0/provider/env:ARM_SKIP_PROVIDER_REGISTRATION
    title: ARM_SKIP_PROVIDER_REGISTRATION is no longer read
    kind: change
    class: advice
    effect: silent-change
    resource: provider
    introduced: 5.0.0
    when: >-
      config.resource_provider_registrations != null && config.resource_provider_registrations != "none" &&
      outside("whether ARM_SKIP_PROVIDER_REGISTRATION is exported")
    manual: >-
      Where the pipeline exports it as true, set resource_provider_registrations to "none" or leave it out.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/provider.go
    examples:
      fires:
        config: |
          features {}
          resource_provider_registrations = "legacy"
      quiet:
        config: features {}

  - id: 5.0.0/provider/features.enhanced_validation.preflight_enabled
    title: preflight_enabled, which 4.81.0 ignored, starts to call Azure during a plan
    kind: change
    class: advice
    effect: silent-change
    resource: provider
    introduced: 5.0.0
    when: config.features.enhanced_validation.preflight_enabled
    edit:
      - set: { path: features.enhanced_validation.preflight_enabled, to: 'false' }
    offered: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/features.go
    examples:
      fires:
        config: |
          features {
            enhanced_validation {
              preflight_enabled = true
            }
          }
        becomes: preflight_enabled = false
      quiet:
        config: features {}

  - id: 5.0.0/provider/enhanced_validation
    title: enhanced_validation moves into features
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 5.0.0
    when: written.enhanced_validation
    edit:
      - move: { from: enhanced_validation, to: features.enhanced_validation }
      - default: { path: features.enhanced_validation.locations, value: true, newDefault: false }
      - default:
          path: features.enhanced_validation.resource_providers
          value: true
          newDefault: false
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/provider.go
    examples:
      fires:
        config: |
          features {}
          enhanced_validation {
            locations = false
          }
        becomes: resource_providers = true
      quiet:
        config: |
          features {
            enhanced_validation {
              locations = false
            }
          }

  - id: 5.0.0/provider/features.enhanced_validation
    title: Locations and resource providers are no longer checked during a plan
    kind: change
    class: advice
    effect: silent-change
    resource: provider
    introduced: 5.0.0
    edit:
      - default:
          path: features.enhanced_validation.locations
          value: true
          newDefault: false
          createBlocks: true
      - default:
          path: features.enhanced_validation.resource_providers
          value: true
          newDefault: false
          createBlocks: true
    offered: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/features/defaults.go
    examples:
      fires:
        config: features {}
        becomes: locations = true
      quiet:
        config: |
          features {
            enhanced_validation {
              locations = true
              resource_providers = true
            }
          }

  - id: 5.0.0/provider/env:ARM_PROVIDER_ENHANCED_VALIDATION
    title: ARM_PROVIDER_ENHANCED_VALIDATION is split in two
    kind: change
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 5.0.0
    when: outside("whether ARM_PROVIDER_ENHANCED_VALIDATION is exported")
    manual: >-
      Stop exporting it, and give its value to ARM_PROVIDER_ENHANCED_VALIDATION_LOCATIONS and
      ARM_PROVIDER_ENHANCED_VALIDATION_RESOURCE_PROVIDERS.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/provider.go
    examples:
      fires:
        config: features {}
      quiet:
        config: features {}
        from: 5.0.0
        to: 5.1.0

  - id: 5.0.0/provider/features.virtual_machine.graceful_shutdown
    title: features.virtual_machine.graceful_shutdown is removed
    detail: Late 4.x releases ignored it already.
    kind: change
    class: blocks
    effect: invalid
    resource: provider
    introduced: 5.0.0
    edit:
      - remove: { path: features.virtual_machine.graceful_shutdown }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/provider/features.go
    examples:
      fires:
        config: |
          features {
            virtual_machine {
              delete_os_disk_on_deletion = true
              graceful_shutdown = true
            }
          }
        becomes: virtual_machine { delete_os_disk_on_deletion = true }
      quiet:
        config: |
          features {
            virtual_machine {
              delete_os_disk_on_deletion = true
            }
          }
