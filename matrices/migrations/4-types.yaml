# Types that azurerm 4.0 removes, and whose successors manage the same Azure object.

formatVersion: 1
entries:
  - id: 4.0.0/sql_server
    title: azurerm_sql_server is superseded by azurerm_mssql_server
    detail: The successor defaults minimum_tls_version to 1.2, which the old type never set.
    followUp: The plan sets the password of a SQL server again, since an import cannot read it. If it also changes
      azuread_administrator or public_network_access_enabled, write the deployed values first.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_server
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_server
      since: 2.98.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.name}"'
    edit:
      - ignore:
          path: minimum_tls_version
          why: The minimum TLS version is left as Azure has it. Set it, then stop ignoring it.
          lookup: az sql server show --resource-group {resource_group_name} --name {name} --query minimalTlsVersion
    editIf: '!written.threat_detection_policy && !written.extended_auditing_policy && !declares("azurerm_sql_active_directory_administrator")'
    manual: In the successor, threat detection and auditing are separate resources, and the administrator of an
      azurerm_sql_active_directory_administrator is the azuread_administrator block.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_server.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: ignore_changes = [minimum_tls_version]
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_firewall_rule
    title: azurerm_sql_firewall_rule is superseded by azurerm_mssql_firewall_rule
    detail: server_id replaces server_name and resource_group_name.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_firewall_rule
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_firewall_rule
      since: 2.65.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}/firewallRules/${config.name}"'
    variants:
      - when: source.server_name == "azurerm_sql_server.name" || source.server_name == "azurerm_mssql_server.name"
        edit:
          - move: { from: server_name, to: server_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
      - edit:
          - set:
              path: server_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}"'
          - remove: { path: server_name, reads: 'basename(value.server_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_firewall_rule.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          server_name = "orders"
        becomes: resourceGroups/shop/providers/Microsoft.Sql/servers/orders"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_virtual_network_rule
    title: azurerm_sql_virtual_network_rule is superseded by azurerm_mssql_virtual_network_rule
    detail: server_id replaces server_name and resource_group_name.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_virtual_network_rule
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_virtual_network_rule
      since: 2.65.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}/virtualNetworkRules/${config.name}"'
    variants:
      - when: source.server_name == "azurerm_sql_server.name" || source.server_name == "azurerm_mssql_server.name"
        edit:
          - move: { from: server_name, to: server_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
      - edit:
          - set:
              path: server_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}"'
          - remove: { path: server_name, reads: 'basename(value.server_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_virtual_network_rule.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          server_name = "orders"
        becomes: resource "azurerm_mssql_virtual_network_rule" "example"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_failover_group
    title: azurerm_sql_failover_group is superseded by azurerm_mssql_failover_group
    detail: server_id replaces server_name and resource_group_name. partner_servers becomes partner_server, and the
      read-only policy a boolean.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_failover_group
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_failover_group
      since: 2.98.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}/failoverGroups/${config.name}"'
    variants:
      - when: source.server_name == "azurerm_sql_server.name" || source.server_name == "azurerm_mssql_server.name"
        edit:
          - move: { from: server_name, to: server_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
          - move: { from: partner_servers, to: partner_server }
          - move:
              {
                from: readonly_endpoint_failover_policy.mode,
                to: readonly_endpoint_failover_policy_enabled,
                as: 'value == "Enabled"',
                asNullable: 'value == "Enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - remove: { path: readonly_endpoint_failover_policy }
      - edit:
          - set:
              path: server_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}"'
          - remove: { path: server_name, reads: 'basename(value.server_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
          - move: { from: partner_servers, to: partner_server }
          - move:
              {
                from: readonly_endpoint_failover_policy.mode,
                to: readonly_endpoint_failover_policy_enabled,
                as: 'value == "Enabled"',
                asNullable: 'value == "Enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - remove: { path: readonly_endpoint_failover_policy }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_failover_group.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          server_name = "orders"
          readonly_endpoint_failover_policy {
            mode = "Enabled"
          }
        becomes: readonly_endpoint_failover_policy_enabled = true
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_managed_instance
    title: azurerm_sql_managed_instance is superseded by azurerm_mssql_managed_instance
    detail: An import cannot read dns_zone_partner_id, and setting it afterwards replaces the instance, so it must
      be in ignore_changes.
    followUp: The plan sets the password of a managed instance again, since an import cannot read it.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_managed_instance
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_managed_instance
      since: 3.7.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/managedInstances/${config.name}"'
    variants:
      - when: written.dns_zone_partner_id
        edit:
          - ignore:
              path: maintenance_configuration_name
              why: The maintenance window is left as Azure has it. Set it, then stop ignoring it.
              lookup: >-
                az sql mi show --resource-group {resource_group_name} --name {name} --query maintenanceConfigurationId
          - ignore:
              path: dns_zone_partner_id
              why: An import cannot read the DNS zone partner, and setting it replaces the instance.
      - edit:
          - ignore:
              path: maintenance_configuration_name
              why: The maintenance window is left as Azure has it. Set it, then stop ignoring it.
              lookup: >-
                az sql mi show --resource-group {resource_group_name} --name {name} --query maintenanceConfigurationId
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_managed_instance.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          dns_zone_partner_id = "/partner"
        becomes: dns_zone_partner_id]
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_managed_database
    title: azurerm_sql_managed_database is superseded by azurerm_mssql_managed_database
    detail: managed_instance_id replaces sql_managed_instance_id and location. The successor defaults
      short_term_retention_days to 7.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_managed_database
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_managed_database
      since: 3.47.0
      id: '"${config.sql_managed_instance_id}/databases/${config.name}"'
    edit:
      - move: { from: sql_managed_instance_id, to: managed_instance_id }
      - remove: { path: location, inline: true }
      - ignore:
          path: short_term_retention_days
          why: The backup retention is left as Azure has it. Set it, then stop ignoring it.
          lookup: az sql midb short-term-retention-policy show --ids {id} --query retentionDays
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_managed_database.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          sql_managed_instance_id = "/instance"
          location = "westeurope"
        becomes: name = "main" managed_instance_id = "/instance"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_managed_instance_failover_group
    title: azurerm_sql_managed_instance_failover_group is superseded by azurerm_mssql_managed_instance_failover_group
    detail: managed_instance_id replaces managed_instance_name and resource_group_name.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_managed_instance_failover_group
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_managed_instance_failover_group
      since: 2.98.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/locations/${lower(replace(config.location, " ", ""))}/instanceFailoverGroups/${config.name}"'
    variants:
      - when: source.managed_instance_name == "azurerm_sql_managed_instance.name" || source.managed_instance_name == "azurerm_mssql_managed_instance.name"
        edit:
          - move:
              {
                from: managed_instance_name,
                to: managed_instance_id,
                as: owner.id,
                asNullable: owner.id,
                reads: basename(value),
              }
          - remove: { path: resource_group_name, reads: 'split("/", value.managed_instance_id)[4]' }
      - edit:
          - set:
              path: managed_instance_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/managedInstances/${config.managed_instance_name}"'
          - remove: { path: managed_instance_name, reads: 'basename(value.managed_instance_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.managed_instance_id)[4]' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_managed_instance_failover_group.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          location = "West Europe"
          managed_instance_name = "orders"
        becomes: Microsoft.Sql/managedInstances/orders"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/sql_managed_instance_active_directory_administrator
    title: azurerm_sql_managed_instance_active_directory_administrator is superseded by azurerm_mssql_managed_instance_active_directory_administrator
    detail: managed_instance_id replaces managed_instance_name and resource_group_name, and login becomes
      login_username.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_managed_instance_active_directory_administrator
    introduced: 4.0.0
    successor:
      to: azurerm_mssql_managed_instance_active_directory_administrator
      since: 2.98.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/managedInstances/${config.managed_instance_name}/administrators/activeDirectory"'
    variants:
      - when: source.managed_instance_name == "azurerm_sql_managed_instance.name" || source.managed_instance_name == "azurerm_mssql_managed_instance.name"
        edit:
          - move:
              {
                from: managed_instance_name,
                to: managed_instance_id,
                as: owner.id,
                asNullable: owner.id,
                reads: basename(value),
              }
          - remove: { path: resource_group_name, reads: 'split("/", value.managed_instance_id)[4]' }
          - move: { from: login, to: login_username }
      - edit:
          - set:
              path: managed_instance_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/managedInstances/${config.managed_instance_name}"'
          - remove: { path: managed_instance_name, reads: 'basename(value.managed_instance_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.managed_instance_id)[4]' }
          - move: { from: login, to: login_username }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/sql_managed_instance_active_directory_administrator.html.markdown
    examples:
      fires:
        config: |
          resource_group_name = "shop"
          managed_instance_name = "orders"
          login = "admins"
        becomes: login_username = "admins"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/dashboard
    title: azurerm_dashboard is superseded by azurerm_portal_dashboard
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_dashboard
    introduced: 4.0.0
    successor:
      to: azurerm_portal_dashboard
      since: 3.0.1
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Portal/dashboards/${config.name}"'
    edit:
      - fromState: { path: dashboard_properties, otherwise: review }
    editIf: '!known(config.dashboard_properties) || config.dashboard_properties == null || matches(config.dashboard_properties, "lenses")'
    manual: The successor requires lenses in dashboard_properties.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/dashboard.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          dashboard_properties = jsonencode({ lenses = {} })
        becomes: resource "azurerm_portal_dashboard" "example"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/monitor_action_rule_action_group
    title: azurerm_monitor_action_rule_action_group is superseded by azurerm_monitor_alert_processing_rule_action_group
    detail: scopes and add_action_group_ids are lists, and condition.monitor becomes condition.monitor_condition.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_action_rule_action_group
    introduced: 4.0.0
    successor:
      to: azurerm_monitor_alert_processing_rule_action_group
      since: 3.24.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.AlertsManagement/actionRules/${config.name}"'
    edit:
      - move:
          { from: action_group_id, to: add_action_group_ids, as: '[value]', asNullable: '[value]', reads: 'value[0]' }
      - move: { from: scope.resource_ids, to: scopes }
      - remove: { path: scope }
      - move: { from: condition.monitor, to: condition.monitor_condition }
    editIf: filled(config.scope)
    manual: The successor requires scopes, and this rule has no scope.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/monitor_action_rule_action_group.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          action_group_id = "/group"
          scope {
            type = "ResourceGroup"
            resource_ids = ["/shop"]
          }
        becomes: add_action_group_ids = ["/group"]
      quiet: { to: 3.117.1 }

  - id: 4.0.0/monitor_action_rule_suppression
    title: azurerm_monitor_action_rule_suppression is superseded by azurerm_monitor_alert_processing_rule_suppression
    detail: scopes is a list, the suppression block becomes schedule, and condition.monitor becomes
      condition.monitor_condition.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_action_rule_suppression
    introduced: 4.0.0
    successor:
      to: azurerm_monitor_alert_processing_rule_suppression
      since: 3.24.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.AlertsManagement/actionRules/${config.name}"'
    editIf: filled(config.scope) && (config.suppression.recurrence_type == "Always" || matches(config.suppression.schedule.start_date_utc, "Z$") && matches(config.suppression.schedule.end_date_utc, "Z$"))
    manual: The successor requires scopes. Its schedule can be written only from a known recurrence_type and known
      UTC dates.
    variants:
      - when: config.suppression.recurrence_type == "Always"
        edit:
          - remove: { path: suppression }
          - move: { from: scope.resource_ids, to: scopes }
          - remove: { path: scope }
          - move: { from: condition.monitor, to: condition.monitor_condition }
      - when: config.suppression.recurrence_type == "Once"
        edit:
          - addBlock: { path: schedule }
          - set: { path: schedule.effective_from, to: 'trimsuffix(config.suppression.schedule.start_date_utc, "Z")' }
          - set: { path: schedule.effective_until, to: 'trimsuffix(config.suppression.schedule.end_date_utc, "Z")' }
          - remove: { path: suppression }
          - move: { from: scope.resource_ids, to: scopes }
          - remove: { path: scope }
          - move: { from: condition.monitor, to: condition.monitor_condition }
      - when: config.suppression.recurrence_type == "Daily"
        edit:
          - addBlock: { path: schedule }
          - set: { path: schedule.effective_from, to: 'trimsuffix(config.suppression.schedule.start_date_utc, "Z")' }
          - set: { path: schedule.effective_until, to: 'trimsuffix(config.suppression.schedule.end_date_utc, "Z")' }
          - addBlock: { path: schedule.recurrence }
          - addBlock: { path: schedule.recurrence.daily }
          - set:
              {
                path: schedule.recurrence.daily.start_time,
                to: 'substr(config.suppression.schedule.start_date_utc, 11, 8)',
              }
          - set:
              {
                path: schedule.recurrence.daily.end_time,
                to: 'substr(config.suppression.schedule.end_date_utc, 11, 8)',
              }
          - remove: { path: suppression }
          - move: { from: scope.resource_ids, to: scopes }
          - remove: { path: scope }
          - move: { from: condition.monitor, to: condition.monitor_condition }
      - when: config.suppression.recurrence_type == "Weekly"
        edit:
          - addBlock: { path: schedule }
          - set: { path: schedule.effective_from, to: 'trimsuffix(config.suppression.schedule.start_date_utc, "Z")' }
          - set: { path: schedule.effective_until, to: 'trimsuffix(config.suppression.schedule.end_date_utc, "Z")' }
          - addBlock: { path: schedule.recurrence }
          - addBlock: { path: schedule.recurrence.weekly }
          - set:
              {
                path: schedule.recurrence.weekly.start_time,
                to: 'substr(config.suppression.schedule.start_date_utc, 11, 8)',
              }
          - set:
              {
                path: schedule.recurrence.weekly.end_time,
                to: 'substr(config.suppression.schedule.end_date_utc, 11, 8)',
              }
          - set: { path: schedule.recurrence.weekly.days_of_week, to: 'config.suppression.schedule.recurrence_weekly' }
          - remove: { path: suppression }
          - move: { from: scope.resource_ids, to: scopes }
          - remove: { path: scope }
          - move: { from: condition.monitor, to: condition.monitor_condition }
      - when: config.suppression.recurrence_type == "Monthly"
        edit:
          - addBlock: { path: schedule }
          - set: { path: schedule.effective_from, to: 'trimsuffix(config.suppression.schedule.start_date_utc, "Z")' }
          - set: { path: schedule.effective_until, to: 'trimsuffix(config.suppression.schedule.end_date_utc, "Z")' }
          - addBlock: { path: schedule.recurrence }
          - addBlock: { path: schedule.recurrence.monthly }
          - set:
              {
                path: schedule.recurrence.monthly.start_time,
                to: 'substr(config.suppression.schedule.start_date_utc, 11, 8)',
              }
          - set:
              {
                path: schedule.recurrence.monthly.end_time,
                to: 'substr(config.suppression.schedule.end_date_utc, 11, 8)',
              }
          - set:
              { path: schedule.recurrence.monthly.days_of_month, to: 'config.suppression.schedule.recurrence_monthly' }
          - remove: { path: suppression }
          - move: { from: scope.resource_ids, to: scopes }
          - remove: { path: scope }
          - move: { from: condition.monitor, to: condition.monitor_condition }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/monitor_action_rule_suppression.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          scope {
            type = "ResourceGroup"
            resource_ids = ["/shop"]
          }
          suppression {
            recurrence_type = "Daily"
            schedule {
              start_date_utc = "2024-01-01T01:00:00Z"
              end_date_utc = "2025-01-01T03:00:00Z"
            }
          }
        becomes: daily { start_time = "01:00:00" end_time = "03:00:00" }
      quiet: { to: 3.117.1 }

  - id: 4.0.0/data_factory_integration_runtime_managed
    title: azurerm_data_factory_integration_runtime_managed is superseded by azurerm_data_factory_integration_runtime_azure_ssis
    detail: catalog_info.pricing_tier no longer defaults to Basic.
    followUp: An import cannot read the catalog password or the SAS token of an integration runtime, so the plan sets
      them again.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory_integration_runtime_managed
    introduced: 4.0.0
    successor:
      to: azurerm_data_factory_integration_runtime_azure_ssis
      since: 2.98.0
      id: '"${config.data_factory_id}/integrationruntimes/${config.name}"'
    edit:
      - default: { path: catalog_info.pricing_tier, value: Basic }
    variants:
      - when: written.data_factory_id
      - successor:
          to: azurerm_data_factory_integration_runtime_azure_ssis
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DataFactory/factories/${config.data_factory_name}/integrationruntimes/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/data_factory_integration_runtime_managed.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          data_factory_id = "/factory"
          catalog_info {
            server_endpoint = "example.com"
          }
        becomes: pricing_tier = "Basic"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/graph_account
    title: azurerm_graph_account is superseded by azurerm_graph_services_account
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_graph_account
    introduced: 4.0.0
    successor:
      to: azurerm_graph_services_account
      since: 3.69.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.GraphServices/accounts/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/graph_account.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: resource "azurerm_graph_services_account" "example"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/data.sql_server
    title: data.azurerm_sql_server is superseded by data.azurerm_mssql_server
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_sql_server
    introduced: 4.0.0
    successor: { to: data.azurerm_mssql_server, since: 2.46.0 }
    edit:
      - reads: { path: fqdn, to: fully_qualified_domain_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/d/sql_server.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        rest: output "host" { value = data.azurerm_sql_server.example.fqdn }
        becomes: data.azurerm_mssql_server.example.fully_qualified_domain_name
      quiet: { to: 3.117.1 }

  - id: 4.0.0/data.sql_database
    title: data.azurerm_sql_database is superseded by data.azurerm_mssql_database
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_sql_database
    introduced: 4.0.0
    successor: { to: data.azurerm_mssql_database, since: 2.20.0 }
    variants:
      - when: source.server_name == "azurerm_sql_server.name" || source.server_name == "azurerm_mssql_server.name"
        edit:
          - move: { from: server_name, to: server_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
      - edit:
          - set:
              path: server_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.server_name}"'
          - remove: { path: server_name, reads: 'basename(value.server_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.server_id)[4]' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/d/sql_database.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          server_name = "orders"
        becomes: data "azurerm_mssql_database" "example"
      quiet: { to: 3.117.1 }

  - id: 4.0.0/data.sql_managed_instance
    title: data.azurerm_sql_managed_instance is superseded by data.azurerm_mssql_managed_instance
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_sql_managed_instance
    introduced: 4.0.0
    successor: { to: data.azurerm_mssql_managed_instance, since: 2.98.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/d/sql_managed_instance.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: data "azurerm_mssql_managed_instance" "example"
      quiet: { to: 3.117.1 }

  - id: successor-enables-public-access
    title: The successor of this type enables public network access by default
    detail: The old type could not disable it, so a resource with a private endpoint may have had it disabled outside Terraform.
    kind: change
    class: blocks
    effect: silent-change
    inferred: true
    when: declares("azurerm_private_endpoint")
    manual:
      If public access to {address} is disabled in Azure, add public_network_access_enabled = false to the new block
      before the first apply. Otherwise waive this finding.
    variants:
      - { resource: azurerm_sql_server, introduced: 4.0.0 }
      - { resource: azurerm_static_site, introduced: 5.0.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/website/docs/r/mssql_server.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        rest: resource "azurerm_private_endpoint" "main" {}
      quiet:
        config: |
          name = "main"
          resource_group_name = "shop"
