# Arguments that azurerm 5.x restructures or starts to require, where more than a name changes.

formatVersion: 1
entries:
  - id: 5.0.0/hdinsight_hadoop_cluster/storage_account
    title: The storage arguments are renamed, and the rename alone replaces the cluster
    detail: >-
      The new arguments force replacement, and the provider neither reads them back nor carries them over in state.
      The blocks cannot be updated in place, so ignoring them loses no update.
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_hdinsight_hadoop_cluster
      - azurerm_hdinsight_hbase_cluster
      - azurerm_hdinsight_interactive_query_cluster
      - azurerm_hdinsight_kafka_cluster
      - azurerm_hdinsight_spark_cluster
    introduced: 5.0.0
    variants:
      - when: written.storage_account.storage_container_id
        edit:
          - move: { from: storage_account.storage_container_id, to: storage_account.storage_container_url }
          - move: { from: storage_account.storage_resource_id, to: storage_account.storage_account_id }
          - ignore:
              path: storage_account
              why: azurerm 5.0 renames its arguments and does not read them back
      - when: written.storage_account_gen2.storage_resource_id
        edit:
          - move:
              from: storage_account_gen2.storage_resource_id
              to: storage_account_gen2.storage_account_id
          - move:
              from: storage_account_gen2.managed_identity_resource_id
              to: storage_account_gen2.user_assigned_identity_id
          - ignore:
              path: storage_account_gen2
              why: azurerm 5.0 renames its arguments and does not read them back
    followUp: >-
      To change the storage of {address}, apply with -replace. Then take its storage blocks out of ignore_changes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/hdinsight/schema.go
    examples:
      fires:
        config: |
          storage_account {
            storage_container_id = "https://example.blob.core.windows.net/data"
          }
        becomes: storage_container_url = "https://example.blob.core.windows.net/data"
      quiet:
        config: name = "example"

  - id: 5.0.0/hdinsight_hadoop_cluster/tls_min_version
    title: tls_min_version must be written, and a value that differs from Azure's replaces the cluster
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_hdinsight_hadoop_cluster
      - azurerm_hdinsight_hbase_cluster
      - azurerm_hdinsight_interactive_query_cluster
      - azurerm_hdinsight_kafka_cluster
      - azurerm_hdinsight_spark_cluster
    introduced: 5.0.0
    when: '!written.tls_min_version || (known(config.tls_min_version) && config.tls_min_version == null)'
    edit:
      - default: { path: tls_min_version, value: '1.2' }
      - ignore:
          path: tls_min_version
          why: the cluster was created without one, and setting it forces replacement
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/hdinsight/schema.go
    examples:
      fires:
        config: name = "example"
        becomes: tls_min_version = "1.2"
      quiet:
        config: tls_min_version = "1.2"

  - id: 5.0.0/recovery_services_vault/soft_delete_enabled
    title: soft_delete_enabled is removed, and soft delete can no longer be switched off
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_vault
    introduced: 5.0.0
    when: written.soft_delete_enabled
    edit:
      - remove: { path: soft_delete_enabled }
    editIf: config.soft_delete_enabled == null || filled(config.soft_delete_enabled)
    manual: >-
      Remove soft_delete_enabled from {address}. The next update of the vault then switches soft delete on, so deleted
      backups are kept.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/recoveryservices/recovery_services_vault_resource.go
    examples:
      fires:
        config: soft_delete_enabled = true
      quiet:
        config: name = "example"

  - id: 5.0.0/site_recovery_protection_container_mapping/automatic_update.enabled
    title: The presence of automatic_update replaces its enabled flag
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_site_recovery_protection_container_mapping
    introduced: 5.0.0
    from: < 5.0.0
    edit:
      - keepIf: { path: automatic_update, condition: 'coalesce(config.automatic_update.enabled, false)' }
      - remove: { path: automatic_update.enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/recoveryservices/site_recovery_protection_container_mapping_resource.go
    examples:
      fires:
        config: |
          automatic_update {
            enabled = true
            automation_account_id = "id"
          }
        becomes: automatic_update { automation_account_id = "id" }
      quiet:
        config: name = "example"

  - id: 5.0.0/site_recovery_protection_container_mapping/automatic_update
    title: Automatic updates that were enabled outside Terraform are switched off
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_site_recovery_protection_container_mapping
    introduced: 5.0.0
    edit:
      - fromState: { path: automatic_update, arguments: [automation_account_id, authentication_type] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/recoveryservices/site_recovery_protection_container_mapping_resource.go
    examples:
      fires:
        config: name = "example"
        state: { automatic_update: [{ enabled: true, automation_account_id: id }] }
        becomes: automation_account_id = "id"
      quiet:
        config: name = "example"
        state: { automatic_update: [{ enabled: false }] }

  - id: 5.0.0/logic_app_standard/site_config.public_network_access_enabled
    title: site_config.public_network_access_enabled gives way to public_network_access
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_logic_app_standard
    introduced: 5.0.0
    when: written.site_config.public_network_access_enabled
    edit:
      - move:
          from: site_config.public_network_access_enabled
          to: public_network_access
          as: 'value ? "Enabled" : "Disabled"'
          reads: value == "Enabled"
    editIf: '!written.public_network_access'
    manual: >-
      Remove site_config.public_network_access_enabled from {address}, and keep in public_network_access the value
      that is deployed.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/logic/logic_app_standard_resource.go
    examples:
      fires:
        config: |
          site_config {
            public_network_access_enabled = false
          }
        becomes: public_network_access = "Disabled"
      quiet:
        config: public_network_access = "Disabled"

  - id: 5.0.0/monitor_aad_diagnostic_setting/enabled_log.retention_policy
    title: enabled_log.retention_policy is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_aad_diagnostic_setting
    introduced: 5.0.0
    each: enabled_log
    when: written.enabled_log.retention_policy
    edit:
      - remove: { path: enabled_log.retention_policy }
    editIf: >-
      !filled(config.enabled_log.retention_policy.enabled) || !filled(config.enabled_log.retention_policy.days)
    manual: >-
      Remove retention_policy from {address}, and expire the logs with an azurerm_storage_management_policy.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/monitor/monitor_aad_diagnostic_setting_resource.go
    examples:
      fires:
        config: |
          enabled_log {
            category = "AuditLogs"
            retention_policy {}
          }
        becomes: enabled_log { category = "AuditLogs" }
      quiet:
        config: name = "example"

  - id: 5.0.0/bot_web_app/microsoft_app_type
    title: microsoft_app_type must be written, and a value that differs from Azure's replaces the bot
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_bot_web_app
      - azurerm_bot_channels_registration
      - azurerm_bot_service_azure_bot
    introduced: 5.0.0
    edit:
      - fromState: { path: microsoft_app_type, otherwise: review }
    manual: Set microsoft_app_type in {address} to the msaAppType that az bot show prints.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/bot/bot_web_app_resource.go
    examples:
      fires:
        config: name = "example"
        state: { microsoft_app_type: MultiTenant }
        becomes: microsoft_app_type = "MultiTenant"
      quiet:
        config: microsoft_app_type = "SingleTenant"
