# Arguments that azurerm 3.0 removes, and that can go without a change in Azure.

formatVersion: 1
entries:
  - id: 3.0.0/api_management_diagnostic/enabled
    title: enabled is removed, and Azure no longer has it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_diagnostic
    introduced: 3.0.0
    edit:
      - remove: { path: enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enabled = true
      quiet:
        config: name = "example"

  - id: 3.0.0/backup_policy_file_share/tags
    title: tags is removed, and Azure no longer keeps them
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_backup_policy_file_share
      - azurerm_backup_policy_vm
      - azurerm_backup_protected_vm
      - azurerm_log_analytics_linked_service
      - azurerm_log_analytics_storage_insights
      - azurerm_netapp_snapshot
    introduced: 3.0.0
    edit:
      - remove: { path: tags }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: tags = { a = "b" }
      quiet:
        config: name = "example"

  - id: 3.0.0/data_factory_dataset_azure_blob/resource_group_name
    title: resource_group_name is removed, and data_factory_id gives it
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_data_factory_dataset_azure_blob
      - azurerm_data_factory_dataset_binary
      - azurerm_data_factory_dataset_cosmosdb_sqlapi
      - azurerm_data_factory_dataset_delimited_text
      - azurerm_data_factory_dataset_http
      - azurerm_data_factory_dataset_json
      - azurerm_data_factory_dataset_mysql
      - azurerm_data_factory_dataset_parquet
      - azurerm_data_factory_dataset_postgresql
      - azurerm_data_factory_dataset_snowflake
      - azurerm_data_factory_dataset_sql_server_table
      - azurerm_data_factory_integration_runtime_azure
      - azurerm_data_factory_integration_runtime_azure_ssis
      - azurerm_data_factory_integration_runtime_managed
      - azurerm_data_factory_integration_runtime_self_hosted
      - azurerm_data_factory_linked_service_azure_blob_storage
      - azurerm_data_factory_linked_service_azure_databricks
      - azurerm_data_factory_linked_service_azure_file_storage
      - azurerm_data_factory_linked_service_azure_function
      - azurerm_data_factory_linked_service_azure_sql_database
      - azurerm_data_factory_linked_service_azure_table_storage
      - azurerm_data_factory_linked_service_cosmosdb
      - azurerm_data_factory_linked_service_cosmosdb_mongoapi
      - azurerm_data_factory_linked_service_data_lake_storage_gen2
      - azurerm_data_factory_linked_service_key_vault
      - azurerm_data_factory_linked_service_mysql
      - azurerm_data_factory_linked_service_odata
      - azurerm_data_factory_linked_service_odbc
      - azurerm_data_factory_linked_service_postgresql
      - azurerm_data_factory_linked_service_sftp
      - azurerm_data_factory_linked_service_snowflake
      - azurerm_data_factory_linked_service_sql_server
      - azurerm_data_factory_linked_service_synapse
      - azurerm_data_factory_linked_service_web
      - azurerm_data_factory_pipeline
      - azurerm_data_factory_trigger_schedule
    introduced: 3.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: resource_group_name = "a"
      quiet:
        config: name = "example"

  - id: 3.0.0/lb_backend_address_pool/resource_group_name
    title: resource_group_name is removed, and loadbalancer_id gives it
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_lb_backend_address_pool
      - azurerm_lb_outbound_rule
      - azurerm_lb_probe
      - azurerm_lb_rule
      - data.azurerm_lb_rule
    introduced: 3.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: resource_group_name = "a"
      quiet:
        config: name = "example"

  - id: 3.0.0/firewall_policy/dns.network_rule_fqdn_enabled
    title: dns.network_rule_fqdn_enabled is removed, and Azure no longer supports it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_firewall_policy
    introduced: 3.0.0
    edit:
      - remove: { path: dns.network_rule_fqdn_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          dns {
            network_rule_fqdn_enabled = true
          }
      quiet:
        config: name = "example"

  - id: 3.0.0/frontdoor/location
    title: location is removed, and is always Global
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_frontdoor
    introduced: 3.0.0
    edit:
      - remove: { path: location }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: location = "a"
      quiet:
        config: name = "example"

  - id: 3.0.0/function_app/client_affinity_enabled
    title: client_affinity_enabled is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_function_app, azurerm_function_app_slot]
    introduced: 3.0.0
    edit:
      - remove: { path: client_affinity_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: client_affinity_enabled = true
      quiet:
        config: name = "example"

  - id: 3.0.0/hdinsight_hadoop_cluster/gateway.enabled
    title: gateway.enabled is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_hdinsight_hadoop_cluster
      - azurerm_hdinsight_hbase_cluster
      - azurerm_hdinsight_interactive_query_cluster
      - azurerm_hdinsight_kafka_cluster
      - azurerm_hdinsight_spark_cluster
    introduced: 3.0.0
    edit:
      - remove: { path: gateway.enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          gateway {
            enabled = true
          }
      quiet:
        config: name = "example"

  - id: 3.0.0/hdinsight_hadoop_cluster/roles.worker_node.min_instance_count
    title: roles.worker_node.min_instance_count is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_hdinsight_hadoop_cluster
      - azurerm_hdinsight_hbase_cluster
      - azurerm_hdinsight_interactive_query_cluster
      - azurerm_hdinsight_kafka_cluster
      - azurerm_hdinsight_spark_cluster
    introduced: 3.0.0
    edit:
      - remove: { path: roles.worker_node.min_instance_count }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          roles {
            worker_node {
              min_instance_count = 1
            }
          }
      quiet:
        config: name = "example"

  - id: 3.0.0/lb_backend_address_pool/backend_address
    title: backend_address is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_lb_backend_address_pool
    introduced: 3.0.0
    edit:
      - remove: { path: backend_address }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: backend_address {}
      quiet:
        config: name = "example"

  - id: 3.0.0/mssql_database/threat_detection_policy.use_server_default
    title: threat_detection_policy.use_server_default is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_mssql_database, azurerm_sql_database]
    introduced: 3.0.0
    edit:
      - remove: { path: threat_detection_policy.use_server_default }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          threat_detection_policy {
            use_server_default = "a"
          }
      quiet:
        config: name = "example"

  - id: 3.0.0/policy_virtual_machine_configuration_assignment/configuration.name
    title: configuration.name is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_policy_virtual_machine_configuration_assignment
    introduced: 3.0.0
    edit:
      - remove: { path: configuration.name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          configuration {
            name = "a"
          }
      quiet:
        config: name = "example"

  - id: 3.0.0/purview_account/sku_name
    title: sku_name is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_purview_account
    introduced: 3.0.0
    edit:
      - remove: { path: sku_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku_name = "a"
      quiet:
        config: name = "example"

  - id: 3.0.0/spring_cloud_service/trace.instrumentation_key
    title: trace.instrumentation_key is removed, and Azure no longer supports it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_spring_cloud_service
    introduced: 3.0.0
    edit:
      - remove: { path: trace.instrumentation_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          trace {
            instrumentation_key = "a"
          }
      quiet:
        config: name = "example"

  - id: 3.0.0/storage_blob_inventory_policy/storage_container_name
    title: storage_container_name is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_blob_inventory_policy
    introduced: 3.0.0
    edit:
      - remove: { path: storage_container_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: storage_container_name = "a"
      quiet:
        config: name = "example"

  - id: 3.0.0/virtual_hub_connection/hub_to_vitual_network_traffic_allowed
    title: hub_to_vitual_network_traffic_allowed is removed, and Azure no longer supports it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_hub_connection
    introduced: 3.0.0
    edit:
      - remove: { path: hub_to_vitual_network_traffic_allowed }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: hub_to_vitual_network_traffic_allowed = true
      quiet:
        config: name = "example"

  - id: 3.0.0/virtual_hub_connection/vitual_network_to_hub_gateways_traffic_allowed
    title: vitual_network_to_hub_gateways_traffic_allowed is removed, and Azure no longer supports it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_hub_connection
    introduced: 3.0.0
    edit:
      - remove: { path: vitual_network_to_hub_gateways_traffic_allowed }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: vitual_network_to_hub_gateways_traffic_allowed = true
      quiet:
        config: name = "example"

  - id: 3.0.0/virtual_wan/allow_vnet_to_vnet_traffic
    title: allow_vnet_to_vnet_traffic is removed, and Azure no longer supports it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_wan
    introduced: 3.0.0
    edit:
      - remove: { path: allow_vnet_to_vnet_traffic }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: allow_vnet_to_vnet_traffic = true
      quiet:
        config: name = "example"
