# Registries, vaults and monitoring in azurerm 4.x.

formatVersion: 1
entries:
  - id: 4.0.0/container_registry/encryption
    title: An encryption block that was never enabled takes effect
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_container_registry
    introduced: 4.0.0
    when: >-
      config.encryption && known(config.encryption.enabled) && config.encryption.enabled == null &&
      state.encryption.enabled != true
    edit:
      - keepIf: { path: encryption, condition: 'false' }
    editIf: state.encryption.enabled != true
    manual: >-
      Delete the encryption block of {address}, unless Azure shows the registry as encrypted with that key.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          name = "example"
          encryption {
            key_vault_key_id = "key"
          }
          location = "westeurope"
        state: { encryption: [{ enabled: false }] }
        becomes: name = "example" location = "westeurope"
      quiet:
        config: |
          encryption {
            enabled = true
            key_vault_key_id = "key"
          }

  - id: 4.0.0/container_registry/encryption.enabled
    title: A registry's encryption block loses its enabled flag
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 4.0.0
    edit:
      - keepIf: { path: encryption, condition: 'coalesce(config.encryption.enabled, true)' }
      - remove: { path: encryption.enabled, reads: length(value) > 0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          encryption {
            enabled = true
            key_vault_key_id = "key"
          }
        becomes: encryption { key_vault_key_id = "key" }
      quiet:
        config: |
          encryption {
            key_vault_key_id = "key"
          }

  - id: 4.0.0/container_registry/retention_policy
    title: The retention_policy block becomes retention_policy_in_days
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 4.0.0
    edit:
      - keepIf:
          path: retention_policy
          condition: coalesce(config.retention_policy.enabled, false)
      - default: { path: retention_policy.days, value: 7 }
      - move: { from: retention_policy.days, to: retention_policy_in_days }
      - remove: { path: retention_policy }
    editIf: >-
      (!filled(config.retention_policy) || config.retention_policy == true) && !(known(config.retention_policy.days) &&
      config.retention_policy.days == 0 && config.retention_policy.enabled)
    manual: >-
      Replace retention_policy on {address} with retention_policy_in_days, left out if the policy is off. It cannot be 0
      for a policy that is on.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          retention_policy {
            enabled = true
            days = 30
          }
        becomes: retention_policy_in_days = 30
      quiet:
        config: retention_policy_in_days = 30

  - id: 4.0.0/container_registry/retention_policy_in_days
    title: retention_policy_in_days is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_container_registry
    introduced: 4.0.0
    edit:
      - fromState: { path: retention_policy_in_days }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: name = "example"
        state: { retention_policy_in_days: 30 }
        becomes: retention_policy_in_days = 30
      quiet:
        config: name = "example"
        state: { retention_policy_in_days: 0 }

  - id: 4.0.0/container_registry/trust_policy
    title: The trust_policy block becomes trust_policy_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 4.0.0
    edit:
      - move: { from: trust_policy.enabled, to: trust_policy_enabled }
      - remove: { path: trust_policy }
    editIf: '!filled(config.trust_policy) || config.trust_policy == true'
    manual: Replace trust_policy on {address} with trust_policy_enabled.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          trust_policy {
            enabled = true
          }
        becomes: trust_policy_enabled = true
      quiet:
        config: trust_policy_enabled = true

  - id: 4.0.0/container_registry/trust_policy_enabled
    title: trust_policy_enabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_container_registry
    introduced: 4.0.0
    fixed: 5.0.0
    edit:
      - fromState: { path: trust_policy_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: name = "example"
        state: { trust_policy_enabled: true }
        becomes: trust_policy_enabled = true
      quiet:
        config: name = "example"
        state: { trust_policy_enabled: false }

  - id: 4.0.0/container_registry/network_rule_set.virtual_network
    title: A registry's subnet rules can no longer be managed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 4.0.0
    when: written.network_rule_set.virtual_network
    edit:
      - remove: { path: network_rule_set.virtual_network }
    editIf: '!filled(config.network_rule_set.virtual_network)'
    manual: >-
      Give those subnets a private endpoint to {address}, then delete the virtual_network rules and apply on 3.x.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          network_rule_set {
            default_action = "Deny"
            virtual_network = []
          }
        becomes: network_rule_set { default_action = "Deny" }
      quiet:
        config: |
          network_rule_set {
            default_action = "Deny"
          }

  - id: 4.0.0/key_vault/contact
    title: A vault with contact blocks can be kept, but not created
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_key_vault
    introduced: 4.0.0
    fixed: 5.0.0
    when: filled(config.contact)
    manual: >-
      Move the contacts of {address} to an azurerm_key_vault_certificate_contacts before the vault is next created.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/keyvault/key_vault_resource.go
    examples:
      fires:
        config: |
          contact {
            email = "ops@example.com"
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/log_analytics_workspace/sku
    title: The Free tier of Log Analytics is refused
    detail: Left unset, the workspace keeps the tier it has. Writing PerGB2018 would start to bill it.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 4.0.0
    when: config.sku == "Free"
    edit:
      - set: { path: sku, to: 'config.sku == "Free" ? null : config.sku' }
    editIf: 'true'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: |
          name = "example"
          sku = "Free"
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: sku = "PerGB2018"

  - id: 4.0.0/monitor_diagnostic_setting/log
    title: log blocks become enabled_log blocks, and disabled ones go
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_diagnostic_setting
    introduced: 4.0.0
    edit:
      - keepIf: { path: log, condition: 'coalesce(config.log.enabled, true)' }
      - remove: { path: log.enabled, reads: 'true' }
      - move: { from: log, to: enabled_log }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/monitor/monitor_diagnostic_setting_resource.go
    examples:
      fires:
        config: |
          log {
            category = "kube-audit"
            enabled = true
          }
        becomes: enabled_log { category = "kube-audit" }
      quiet:
        config: |
          enabled_log {
            category = "kube-audit"
          }

  - id: 4.0.0/monitor_diagnostic_setting/enabled_log
    title: Diagnostic logs that were enabled outside Terraform are switched off
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_monitor_diagnostic_setting
    introduced: 4.0.0
    edit:
      - fromState: { path: enabled_log, arguments: [category, category_group] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/monitor/monitor_diagnostic_setting_resource.go
    examples:
      fires:
        config: name = "example"
        state: { enabled_log: [{ category: kube-audit }] }
        becomes: category = "kube-audit"
      quiet:
        config: name = "example"
        state: { enabled_log: [] }

  - id: 4.0.0/monitor_diagnostic_setting/log/none
    title: A diagnostic setting must enable at least one log or metric
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_diagnostic_setting
    introduced: 4.0.0
    when: '!written.log && !written.enabled_log && !written.metric && !written.enabled_metric'
    manual: Enable a category on {address}, or delete the setting, which sends nothing.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/monitor/monitor_diagnostic_setting_resource.go
    examples:
      fires:
        config: |
          log {
            category = "kube-audit"
            enabled = false
          }
      quiet:
        config: |
          log {
            category = "kube-audit"
          }

  - id: 4.0.0/application_insights/daily_data_cap_in_gb
    title: daily_data_cap_in_gb is reset to 100 unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_insights
    introduced: 4.0.0
    edit:
      - fromState: { path: daily_data_cap_in_gb, unless: [100, 0] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: name = "example"
        state: { daily_data_cap_in_gb: 20 }
        becomes: daily_data_cap_in_gb = 20
      quiet:
        config: name = "example"
        state: { daily_data_cap_in_gb: 100 }

  - id: 4.0.0/application_insights/daily_data_cap_notifications_disabled
    title: daily_data_cap_notifications_disabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_insights
    introduced: 4.0.0
    edit:
      - fromState: { path: daily_data_cap_notifications_disabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: name = "example"
        state: { daily_data_cap_notifications_disabled: true }
        becomes: daily_data_cap_notifications_disabled = true
      quiet:
        config: name = "example"
        state: { daily_data_cap_notifications_disabled: false }
