# Registries, vaults, identities, monitoring and virtual machines in azurerm 5.x.

formatVersion: 1
entries:
  - id: 5.0.0/container_registry/encryption.key_vault_key_id
    title: encryption.key_vault_key_id must name a key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 5.0.0
    when: >-
      known(config.encryption.key_vault_key_id) && matches(config.encryption.key_vault_key_id,
      "/(secrets|certificates)/")
    manual: Give {address} the /keys/ URL of the key. The URL of a secret or a certificate is refused.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          encryption {
            key_vault_key_id = "https://example.vault.azure.net/secrets/data/1"
          }
      quiet:
        config: |
          encryption {
            key_vault_key_id = "https://example.vault.azure.net/keys/data/1"
          }

  - id: 5.0.0/container_registry/encryption
    title: Registry encryption that is not written down is planned for removal
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_container_registry
    introduced: 5.0.0
    when: '!written.encryption && !ignored.encryption && filled(state.encryption.key_vault_key_id)'
    edit:
      - fromState: { path: encryption, arguments: [identity_client_id, key_vault_key_id] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: name = "example"
        state: { encryption: [{ identity_client_id: client, key_vault_key_id: key }] }
        becomes: key_vault_key_id = "key"
      quiet:
        config: name = "example"
        state: { encryption: [] }

  - id: 5.0.0/container_registry/georeplications.regional_endpoint_enabled
    title: A replica's regional_endpoint_enabled becomes the required global_endpoint_routing_enabled
    detail: The meaning is the same, not the opposite.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 5.0.0
    edit:
      - move:
          from: georeplications.regional_endpoint_enabled
          to: georeplications.global_endpoint_routing_enabled
      - default: { path: georeplications.global_endpoint_routing_enabled, value: false }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          georeplications {
            regional_endpoint_enabled = true
          }
        becomes: global_endpoint_routing_enabled = true
      quiet:
        config: |
          georeplications {
            global_endpoint_routing_enabled = true
          }

  - id: 5.0.0/container_registry/trust_policy_enabled
    title: trust_policy_enabled is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 5.0.0
    edit:
      - remove: { path: trust_policy_enabled }
    followUp: Where content trust was on, it stays on and Terraform no longer manages it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/container_registry_resource.go
    examples:
      fires:
        config: |
          name = "example"
          trust_policy_enabled = false
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 5.0.0/key_vault/enable_rbac_authorization
    title: enable_rbac_authorization is renamed to rbac_authorization_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault
    introduced: 5.0.0
    edit:
      - move: { from: enable_rbac_authorization, to: rbac_authorization_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/keyvault/key_vault_resource.go
    examples:
      fires:
        config: enable_rbac_authorization = true
        becomes: rbac_authorization_enabled = true
      quiet:
        config: rbac_authorization_enabled = true

  - id: 5.0.0/key_vault/rbac_authorization_enabled
    title: A vault now needs rbac_authorization_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault
    introduced: 5.0.0
    edit:
      - default: { path: rbac_authorization_enabled, value: false }
    followUp: >-
      Without state, false is written, as the provider created the vault. Check it with "az keyvault show": from 4.42.0
      a switch to RBAC outside Terraform gave no diff.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/keyvault/key_vault_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: rbac_authorization_enabled = false
      quiet:
        config: rbac_authorization_enabled = false

  - id: 5.0.0/key_vault/contact
    title: A vault's contacts move to a resource of their own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault
    introduced: 5.0.0
    when: written.contact
    edit:
      - remove: { path: contact }
    editIf: '!filled(config.contact)'
    manual: |
      Move the contact blocks of {address} to an azurerm_key_vault_certificate_contacts with
      key_vault_id = {address}.id, and import it:

      import {
        to = azurerm_key_vault_certificate_contacts.{name}
        id = "https://VAULT.vault.azure.net/certificates/contacts"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/keyvault/key_vault_resource.go
    examples:
      fires:
        config: |
          contact {
            email = "ops@example.com"
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/log_analytics_workspace/internet_ingestion_enabled
    title: internet_ingestion_enabled becomes internet_ingestion_access_type
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 5.0.0
    edit:
      - move:
          from: internet_ingestion_enabled
          to: internet_ingestion_access_type
          as: 'value ? "Enabled" : "Disabled"'
          reads: value == "Enabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: internet_ingestion_enabled = false
        becomes: internet_ingestion_access_type = "Disabled"
      quiet:
        config: internet_ingestion_access_type = "Disabled"

  - id: 5.0.0/log_analytics_workspace/internet_query_enabled
    title: internet_query_enabled becomes internet_query_access_type
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 5.0.0
    edit:
      - move:
          from: internet_query_enabled
          to: internet_query_access_type
          as: 'value ? "Enabled" : "Disabled"'
          reads: value == "Enabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: internet_query_enabled = false
        becomes: internet_query_access_type = "Disabled"
      quiet:
        config: internet_query_access_type = "Disabled"

  - id: 5.0.0/log_analytics_workspace/local_authentication_disabled
    title: local_authentication_disabled becomes local_authentication_enabled, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace
    introduced: 5.0.0
    edit:
      - move:
          from: local_authentication_disabled
          to: local_authentication_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: local_authentication_disabled = true
        becomes: local_authentication_enabled = false
      quiet:
        config: local_authentication_enabled = false

  - id: 5.0.0/log_analytics_workspace/local_authentication_enabled
    title: local_authentication_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_log_analytics_workspace
    introduced: 5.0.0
    edit:
      - fromState: { path: local_authentication_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/loganalytics/log_analytics_workspace_resource.go
    examples:
      fires:
        config: name = "example"
        state: { local_authentication_enabled: false }
        becomes: local_authentication_enabled = false
      quiet:
        config: name = "example"
        state: { local_authentication_enabled: true }

  - id: 5.0.0/application_insights/local_authentication_disabled
    title: local_authentication_disabled becomes local_authentication_enabled, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_insights
    introduced: 5.0.0
    edit:
      - move:
          from: local_authentication_disabled
          to: local_authentication_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: local_authentication_disabled = true
        becomes: local_authentication_enabled = false
      quiet:
        config: local_authentication_enabled = false

  - id: 5.0.0/application_insights/local_authentication_enabled
    title: local_authentication_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_insights
    introduced: 5.0.0
    edit:
      - fromState: { path: local_authentication_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: name = "example"
        state: { local_authentication_enabled: false }
        becomes: local_authentication_enabled = false
      quiet:
        config: name = "example"
        state: { local_authentication_enabled: true }

  - id: 5.0.0/application_insights/disable_ip_masking
    title: disable_ip_masking becomes ip_masking_enabled, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_insights
    introduced: 5.0.0
    edit:
      - move: { from: disable_ip_masking, to: ip_masking_enabled, as: '!value', reads: '!value' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: disable_ip_masking = true
        becomes: ip_masking_enabled = false
      quiet:
        config: ip_masking_enabled = false

  - id: 5.0.0/application_insights/ip_masking_enabled
    title: ip_masking_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_insights
    introduced: 5.0.0
    edit:
      - fromState: { path: ip_masking_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: name = "example"
        state: { ip_masking_enabled: false }
        becomes: ip_masking_enabled = false
      quiet:
        config: name = "example"
        state: { ip_masking_enabled: true }

  - id: 5.0.0/application_insights/daily_data_cap_notifications_disabled
    title: daily_data_cap_notifications_disabled is renamed, with the opposite meaning
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_insights
    introduced: 5.0.0
    edit:
      - move:
          from: daily_data_cap_notifications_disabled
          to: daily_data_cap_notifications_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: daily_data_cap_notifications_disabled = true
        becomes: daily_data_cap_notifications_enabled = false
      quiet:
        config: daily_data_cap_notifications_enabled = false

  - id: 5.0.0/application_insights/daily_data_cap_notifications_enabled
    title: daily_data_cap_notifications_enabled is reset to true unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_insights
    introduced: 5.0.0
    edit:
      - fromState: { path: daily_data_cap_notifications_enabled, unless: [true] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/applicationinsights/application_insights_resource.go
    examples:
      fires:
        config: name = "example"
        state: { daily_data_cap_notifications_enabled: false }
        becomes: daily_data_cap_notifications_enabled = false
      quiet:
        config: name = "example"
        state: { daily_data_cap_notifications_enabled: true }

  - id: 5.0.0/monitor_diagnostic_setting/metric
    title: metric blocks become enabled_metric blocks, and disabled ones go
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_diagnostic_setting
    introduced: 5.0.0
    edit:
      - keepIf: { path: metric, condition: 'coalesce(config.metric.enabled, true)' }
      - remove: { path: metric.enabled, reads: 'true' }
      - move: { from: metric, to: enabled_metric }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/monitor/monitor_diagnostic_setting_resource.go
    examples:
      fires:
        config: |
          metric {
            category = "AllMetrics"
            enabled = true
          }
        becomes: enabled_metric { category = "AllMetrics" }
      quiet:
        config: |
          enabled_metric {
            category = "AllMetrics"
          }

  - id: 5.0.0/monitor_diagnostic_setting/enabled_metric
    title: Diagnostic metrics that were enabled outside Terraform are switched off
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_monitor_diagnostic_setting
    introduced: 5.0.0
    edit:
      - fromState: { path: enabled_metric, arguments: [category] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/monitor/monitor_diagnostic_setting_resource.go
    examples:
      fires:
        config: name = "example"
        state: { enabled_metric: [{ category: AllMetrics }] }
        becomes: category = "AllMetrics"
      quiet:
        config: name = "example"
        state: { enabled_metric: [] }

  - id: 5.0.0/monitor_diagnostic_setting/enabled_log.retention_policy
    title: A diagnostic setting's retention_policy blocks are removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_diagnostic_setting
    introduced: 5.0.0
    edit:
      - remove: { path: enabled_log.retention_policy }
      - remove: { path: enabled_metric.retention_policy }
    followUp: >-
      Where logs in a storage account were kept for a number of days, add an azurerm_storage_management_policy.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/monitor/monitor_diagnostic_setting_resource.go
    examples:
      fires:
        config: |
          enabled_log {
            category = "kube-audit"
            retention_policy {
              enabled = false
            }
          }
        becomes: enabled_log { category = "kube-audit" }
      quiet:
        config: |
          enabled_log {
            category = "kube-audit"
          }

  - id: 5.0.0/federated_identity_credential/parent_id
    title: parent_id is renamed to user_assigned_identity_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_federated_identity_credential
    introduced: 5.0.0
    edit:
      - move: { from: parent_id, to: user_assigned_identity_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/managedidentity/federated_identity_credential_resource.go
    examples:
      fires:
        config: parent_id = "workload"
        becomes: user_assigned_identity_id = "workload"
      quiet:
        config: user_assigned_identity_id = "workload"

  - id: 5.0.0/federated_identity_credential/resource_group_name
    title: resource_group_name is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_federated_identity_credential
    introduced: 5.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/managedidentity/federated_identity_credential_resource.go
    examples:
      fires:
        config: |
          name = "example"
          resource_group_name = "platform"
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 5.0.0/linux_virtual_machine/vm_agent_platform_updates_enabled
    title: vm_agent_platform_updates_enabled becomes read-only
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_linux_virtual_machine
    introduced: 5.0.0
    when: written.vm_agent_platform_updates_enabled
    edit:
      - set: { path: vm_agent_platform_updates_enabled, to: 'null' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/compute/linux_virtual_machine_resource.go
    examples:
      fires:
        config: |
          name = "example"
          vm_agent_platform_updates_enabled = true
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"
