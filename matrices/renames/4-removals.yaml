# Arguments that azurerm 4.0 removes, and that can go without a change in Azure.

formatVersion: 1
entries:
  - id: 4.0.0/bot_connection/tags
    title: tags is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_bot_connection
    introduced: 4.0.0
    edit:
      - remove: { path: tags }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: tags = { a = "b" }
      quiet:
        config: name = "example"

  - id: 4.0.0/dev_test_lab/storage_type
    title: storage_type is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_dev_test_lab
    introduced: 4.0.0
    edit:
      - remove: { path: storage_type }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: storage_type = "a"
      quiet:
        config: name = "example"

  - id: 4.0.0/eventhub_namespace/zone_redundant
    title: zone_redundant is removed, and Azure now decides it
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventhub_namespace, azurerm_servicebus_namespace]
    introduced: 4.0.0
    edit:
      - remove: { path: zone_redundant }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: zone_redundant = true
      quiet:
        config: name = "example"

  - id: 4.0.0/kusto_cluster/engine
    title: engine is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 4.0.0
    edit:
      - remove: { path: engine }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: engine = "a"
      quiet:
        config: name = "example"

  - id: 4.0.0/linux_web_app/site_config.auto_heal_enabled
    title: site_config.auto_heal_enabled is removed, and an auto_heal_setting block now switches it on
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_web_app
      - azurerm_windows_web_app
      - azurerm_linux_web_app_slot
      - azurerm_windows_web_app_slot
    introduced: 4.0.0
    edit:
      - remove: { path: site_config.auto_heal_enabled }
    editIf: filled(config.site_config.auto_heal_enabled) == filled(config.site_config.auto_heal_setting)
    manual: Delete auto_heal_enabled from {address}, and keep its auto_heal_setting block only if that was true.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          site_config {
            auto_heal_enabled = false
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/machine_learning_compute_instance/location
    title: location is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_machine_learning_compute_instance
    introduced: 4.0.0
    edit:
      - remove: { path: location }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: location = "a"
      quiet:
        config: name = "example"

  - id: 4.0.0/managed_disk/encryption_settings.enabled
    title: encryption_settings.enabled is removed, and the block itself now switches encryption on
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_managed_disk, azurerm_snapshot]
    introduced: 4.0.0
    edit:
      - remove: { path: encryption_settings.enabled }
    editIf: config.encryption_settings.enabled != false
    manual: Delete the encryption_settings block from {address} where enabled is false, and check that the plan replaces
      nothing.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          encryption_settings {
            enabled = true
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/mssql_database/long_term_retention_policy.immutable_backups_enabled
    title: long_term_retention_policy.immutable_backups_enabled is removed, and Azure no longer takes it there
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_mssql_database, azurerm_mssql_managed_database]
    introduced: 4.0.0
    fixed: 4.10.0
    edit:
      - remove: { path: long_term_retention_policy.immutable_backups_enabled }
    editIf: '!filled(config.long_term_retention_policy.immutable_backups_enabled)'
    manual: Delete immutable_backups_enabled from {address}, and manage immutable backups outside Terraform.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          long_term_retention_policy {
            immutable_backups_enabled = false
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/recovery_services_vault_resource_guard_association/name
    title: name is removed, and could only be VaultProxy
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_vault_resource_guard_association
    introduced: 4.0.0
    edit:
      - remove: { path: name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "a"
      quiet:
        config: ''

  - id: 4.0.0/redis_enterprise_database/resource_group_name
    title: resource_group_name is removed, and cluster_id gives it
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_redis_enterprise_database, data.azurerm_redis_enterprise_database]
    introduced: 4.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: resource_group_name = "a"
      quiet:
        config: name = "example"

  - id: 4.0.0/site_recovery_replicated_vm/network_interface.is_primary
    title: network_interface.is_primary is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_site_recovery_replicated_vm
    introduced: 4.0.0
    edit:
      - remove: { path: network_interface.is_primary }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          network_interface {
            is_primary = true
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/vpn_gateway_nat_rule/resource_group_name
    title: resource_group_name is removed, and vpn_gateway_id gives it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_vpn_gateway_nat_rule
    introduced: 4.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: resource_group_name = "a"
      quiet:
        config: name = "example"
