# Arguments that azurerm 3.x restructures or starts to require, where more than a name changes.

formatVersion: 1
entries:
  - id: 3.0.0/mssql_server/minimum_tls_version
    title: The server starts to refuse TLS below 1.2
    detail: A server without minimum_tls_version had no minimum. From 3.19.0 until 5.0.0, Disabled keeps that.
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_mssql_server
    introduced: 3.0.0
    variants:
      - fixed: 3.19.0
        when: >-
          config.minimum_tls_version == null && !ignored.minimum_tls_version && (!known(state.minimum_tls_version) ||
          state.minimum_tls_version != "1.2")
      - introduced: 3.19.0
        fixed: 5.0.0
        from: < 3.0.0
        edit:
          - default: { path: minimum_tls_version, value: Disabled, newDefault: '1.2' }
          - map: { path: minimum_tls_version, values: { None: Disabled } }
      - introduced: 5.0.0
        from: < 3.0.0
        when: >-
          config.minimum_tls_version == null && !ignored.minimum_tls_version && (!known(state.minimum_tls_version) ||
          state.minimum_tls_version != "1.2")
    manual: Check that the clients of {address} support TLS 1.2, then set minimum_tls_version to 1.2.
    followUp: >-
      Set minimum_tls_version in {address} to 1.2 once its clients support that. Azure is retiring the older versions.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/mssql/mssql_server_resource.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.19.0/internal/services/mssql/mssql_server_resource.go
    examples:
      fires:
        config: name = "example"
        from: 2.99.0
        to: 3.19.0
        becomes: minimum_tls_version = "Disabled"
      quiet:
        config: minimum_tls_version = "1.2"

  - id: 3.0.0/function_app/storage_connection_string
    title: storage_connection_string gives way to the name and key of the account
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_function_app
    introduced: 3.0.0
    variants:
      - when: source.storage_connection_string == "azurerm_storage_account.primary_connection_string"
        edit:
          - set: { path: storage_account_name, to: config.storage_connection_string }
          - move: { from: storage_account_name, to: storage_account_name, as: owner.name }
          - move:
              from: storage_connection_string
              to: storage_account_access_key
              as: owner.primary_access_key
      - when: source.storage_connection_string == "azurerm_storage_account.secondary_connection_string"
        edit:
          - set: { path: storage_account_name, to: config.storage_connection_string }
          - move: { from: storage_account_name, to: storage_account_name, as: owner.name }
          - move:
              from: storage_connection_string
              to: storage_account_access_key
              as: owner.secondary_access_key
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/web/function_app.go
    examples:
      fires:
        config: storage_connection_string = azurerm_storage_account.main.primary_connection_string
        rest: resource "azurerm_storage_account" "main" {}
        becomes: storage_account_access_key = azurerm_storage_account.main.primary_access_key storage_account_name =
          azurerm_storage_account.main.name
      quiet:
        config: name = "example"

  - id: 3.0.0/log_analytics_linked_service/linked_service_name
    title: linked_service_name is removed, and follows from the linked resource
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_linked_service
    introduced: 3.0.0
    edit:
      - remove: { path: linked_service_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/loganalytics/log_analytics_linked_service_resource.go
    examples:
      fires:
        config: linked_service_name = "automation"
      quiet:
        config: resource_group_name = "example"

  - id: 3.0.0/spring_cloud_java_deployment/cpu
    title: cpu and memory_in_gb move into quota
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_spring_cloud_java_deployment
    introduced: 3.0.0
    edit:
      - move: { from: cpu, to: quota.cpu, as: tostring(value), reads: tonumber(value) }
      - move:
          from: memory_in_gb
          to: quota.memory
          as: '"${value}Gi"'
          reads: tonumber(trimsuffix(value, "Gi"))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/springcloud/spring_cloud_java_deployment_resource.go
    examples:
      fires:
        config: |
          cpu = 2
          memory_in_gb = 4
        becomes: quota { cpu = "2" memory = "4Gi" }
      quiet:
        config: name = "example"

  - id: 3.0.0/mssql_server/extended_auditing_policy
    title: extended_auditing_policy moves to a resource of its own
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_mssql_server
      - azurerm_mssql_database
    introduced: 3.0.0
    when: written.extended_auditing_policy
    manual: >-
      Move what extended_auditing_policy in {address} holds to an azurerm_mssql_server_extended_auditing_policy or
      azurerm_mssql_database_extended_auditing_policy, and import it by the id of {address} followed by
      /extendedAuditingSettings/default.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/mssql/mssql_server_resource.go
    examples:
      fires:
        config: extended_auditing_policy {}
      quiet:
        config: name = "example"

  - id: 3.0.0/policy_set_definition/policy_definitions
    title: The JSON in policy_definitions gives way to policy_definition_reference blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_policy_set_definition
    introduced: 3.0.0
    when: written.policy_definitions
    manual: >-
      Write one policy_definition_reference block in {address} for each member of policy_definitions, with
      policyDefinitionId as policy_definition_id and the JSON of parameters as parameter_values.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/policy/policy_set_definition_resource.go
    examples:
      fires:
        config: policy_definitions = "[]"
      quiet:
        config: name = "example"

  - id: 3.2.0/sentinel_watchlist/item_search_key
    title: item_search_key must be written, and a value that differs from Azure's replaces the watchlist
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_watchlist
    introduced: 3.2.0
    when: '!written.item_search_key'
    manual: Set item_search_key in {address} to the itemsSearchKey that Azure has for the watchlist.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.2.0/internal/services/sentinel/sentinel_watchlist_resource.go
    examples:
      fires:
        config: name = "example"
      quiet:
        config: item_search_key = "key"

  - id: 3.82.0/role_assignment/timeouts.update
    title: timeouts.update is removed from types that are never updated in place
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_role_assignment
    introduced: 3.82.0
    variants:
      - resource:
          - azurerm_active_directory_domain_service_replica_set
          - azurerm_api_management_gateway_api
          - azurerm_api_management_group_user
          - azurerm_api_management_product_api
          - azurerm_api_management_product_group
          - azurerm_api_management_product_tag
          - azurerm_app_service_custom_hostname_binding
          - azurerm_app_service_public_certificate
          - azurerm_application_insights_api_key
          - azurerm_automation_job_schedule
          - azurerm_backup_container_storage_account
          - azurerm_cdn_frontdoor_rule_set
          - azurerm_data_protection_backup_policy_blob_storage
          - azurerm_data_protection_backup_policy_disk
          - azurerm_data_protection_backup_policy_postgresql
          - azurerm_express_route_circuit_authorization
          - azurerm_express_route_port_authorization
          - azurerm_iothub_consumer_group
          - azurerm_kusto_cluster_principal_assignment
          - azurerm_log_analytics_saved_search
          - azurerm_machine_learning_inference_cluster
          - azurerm_mariadb_configuration
          - azurerm_mariadb_database
          - azurerm_marketplace_agreement
          - azurerm_media_live_event_output
          - azurerm_monitor_private_link_scoped_service
          - azurerm_mssql_outbound_firewall_rule
          - azurerm_mysql_configuration
          - azurerm_mysql_database
          - azurerm_mysql_flexible_database
          - azurerm_netapp_snapshot
          - azurerm_network_interface_application_gateway_backend_address_pool_association
          - azurerm_network_interface_application_security_group_association
          - azurerm_network_interface_backend_address_pool_association
          - azurerm_network_interface_nat_rule_association
          - azurerm_network_interface_security_group_association
          - azurerm_network_packet_capture
          - azurerm_postgresql_configuration
          - azurerm_postgresql_database
          - azurerm_postgresql_firewall_rule
          - azurerm_postgresql_flexible_server_active_directory_administrator
          - azurerm_redis_linked_server
          - azurerm_site_recovery_fabric
          - azurerm_site_recovery_network_mapping
          - azurerm_site_recovery_protection_container
          - azurerm_sql_managed_database
          - azurerm_static_site_custom_domain
          - azurerm_subnet_nat_gateway_association
          - azurerm_subnet_network_security_group_association
          - azurerm_subnet_route_table_association
          - azurerm_virtual_desktop_workspace_application_group_association
        introduced: 3.82.0
      - resource:
          - azurerm_role_assignment
        introduced: 3.82.0
        fixed: 5.2.0
      - resource:
          - azurerm_management_lock
        introduced: 3.75.0
      - resource:
          - azurerm_virtual_hub_bgp_connection
        introduced: 4.70.0
    edit:
      - remove: { path: timeouts.update }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.82.0/internal/services/authorization/role_assignment_resource.go
    examples:
      fires:
        config: |
          timeouts {
            create = "5m"
            update = "5m"
          }
        becomes: timeouts { create = "5m" }
      quiet:
        config: |
          timeouts {
            create = "5m"
          }

  - id: 3.0.0/policy_definition/management_group_id
    title: management_group_id must be the id of the group, and its name replaces the definition
    kind: change
    class: blocks
    effect: replace
    resource:
      - azurerm_policy_definition
      - azurerm_policy_set_definition
    introduced: 3.0.0
    when: >-
      contains(["azurerm_management_group.name", "azurerm_management_group.group_id"],
      coalesce(source.management_group_id, "none")) || (known(config.management_group_id) &&
      matches(config.management_group_id, "^[^/]+$"))
    edit:
      - set:
          path: management_group_id
          to: '"/providers/Microsoft.Management/managementGroups/${config.management_group_id}"'
      - reads: { path: management_group_id, as: basename(value), ifEdited: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/policy/policy_definition_resource.go
    examples:
      fires:
        config: management_group_id = "platform"
        becomes: management_group_id = "/providers/Microsoft.Management/managementGroups/platform"
      quiet:
        config: management_group_id = "/providers/Microsoft.Management/managementGroups/platform"

  - id: 3.0.0/policy_definition/management_group_name
    title: management_group_name gives way to management_group_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_policy_definition
      - azurerm_policy_set_definition
    introduced: 3.0.0
    edit:
      - move:
          from: management_group_name
          to: management_group_id
          as: '"/providers/Microsoft.Management/managementGroups/${value}"'
          reads: basename(value)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/policy/policy_definition_resource.go
    examples:
      fires:
        config: management_group_name = "platform"
        becomes: management_group_id = "/providers/Microsoft.Management/managementGroups/platform"
      quiet:
        config: name = "example"

  - id: 3.0.0/cognitive_account/network_acls.virtual_network_subnet_ids
    title: virtual_network_subnet_ids gives way to virtual_network_rules blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cognitive_account
    introduced: 3.0.0
    edit:
      - toBlocks:
          from: network_acls.virtual_network_subnet_ids
          to: network_acls.virtual_network_rules
          argument: subnet_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/cognitive/cognitive_account_resource.go
    examples:
      fires:
        config: |
          network_acls {
            virtual_network_subnet_ids = ["a"]
          }
        becomes: virtual_network_rules { subnet_id = "a" }
      quiet:
        config: name = "example"

  - id: 3.0.0/purview_account/identity
    title: The system-assigned identity, which was implied, must be written
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_purview_account
      - azurerm_synapse_workspace
    introduced: 3.0.0
    from: < 3.0.0
    edit:
      - addBlock: { path: identity }
      - default: { path: identity.type, value: SystemAssigned }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/purview/purview_account_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: identity { type = "SystemAssigned" }
      quiet:
        config: |
          identity {
            type = "SystemAssigned"
          }

  - id: 3.0.0/data.storage_account_sas/permissions
    title: permissions must also state tag and filter, which were never granted
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_storage_account_sas
    introduced: 3.0.0
    fixed: 4.69.0
    edit:
      - default: { path: permissions.tag, value: false }
      - default: { path: permissions.filter, value: false }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/storage/storage_account_sas_data_source.go
    examples:
      fires:
        config: |
          permissions {
            read = true
          }
        becomes: filter = false
      quiet:
        config: |
          permissions {
            tag = false
            filter = false
          }
