# Arguments that azurerm 5.0 removes, and that can go without a change in Azure.

formatVersion: 1
entries:
  - id: 5.0.0/automation_account/encryption.key_source
    title: encryption.key_source is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_automation_account
    introduced: 5.0.0
    edit:
      - remove: { path: encryption.key_source }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          encryption {
            key_source = "a"
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/express_route_connection/private_link_fast_path_enabled
    title: private_link_fast_path_enabled is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_express_route_connection
    introduced: 5.0.0
    edit:
      - remove: { path: private_link_fast_path_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: private_link_fast_path_enabled = true
      quiet:
        config: name = "example"

  - id: 5.0.0/windows_virtual_machine/vm_agent_platform_updates_enabled
    title: vm_agent_platform_updates_enabled becomes read-only
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_windows_virtual_machine
    introduced: 5.0.0
    when: written.vm_agent_platform_updates_enabled
    edit:
      - set: { path: vm_agent_platform_updates_enabled, to: 'null' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: vm_agent_platform_updates_enabled = true
      quiet:
        config: name = "example"

  - id: 5.0.0/mssql_database/long_term_retention_policy.immutable_backups_enabled
    title: long_term_retention_policy.immutable_backups_enabled is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_mssql_database, azurerm_mssql_managed_database]
    introduced: 5.0.0
    edit:
      - remove: { path: long_term_retention_policy.immutable_backups_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          long_term_retention_policy {
            immutable_backups_enabled = true
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/mssql_virtual_machine/auto_backup.encryption_enabled
    title: auto_backup.encryption_enabled is removed, and encryption_password now switches it on
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_virtual_machine
    introduced: 5.0.0
    edit:
      - remove: { path: auto_backup.encryption_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          auto_backup {
            encryption_enabled = true
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/sentinel_alert_rule_fusion/name
    title: name is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_alert_rule_fusion
    introduced: 5.0.0
    edit:
      - remove: { path: name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "a"
      quiet:
        config: ''
