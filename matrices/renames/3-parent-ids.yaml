# Types that name their parent by id from azurerm 3.0.

formatVersion: 1
entries:
  - id: 3.0.0/data_factory_dataset_azure_blob/data_factory_name
    title: data_factory_name gives way to data_factory_id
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
      - azurerm_data_factory_linked_service_postgresql
      - azurerm_data_factory_linked_service_sftp
      - azurerm_data_factory_linked_service_snowflake
      - azurerm_data_factory_linked_service_sql_server
      - azurerm_data_factory_linked_service_synapse
      - azurerm_data_factory_linked_service_web
      - azurerm_data_factory_pipeline
      - azurerm_data_factory_trigger_schedule
    introduced: 3.0.0
    when: written.data_factory_name
    edit:
      - move: { from: data_factory_name, to: data_factory_id, as: owner.id, reads: basename(value) }
    editIf: source.data_factory_name == "azurerm_data_factory.name"
    manual: Replace data_factory_name in {address} with data_factory_id, the id of that azurerm_data_factory.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: data_factory_name = azurerm_data_factory.main.name
        rest: resource "azurerm_data_factory" "main" {}
        becomes: data_factory_id = azurerm_data_factory.main.id
      quiet:
        config: data_factory_id = "id"

  - id: 3.0.0/iothub_endpoint_eventhub/iothub_name
    title: iothub_name gives way to iothub_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_iothub_endpoint_eventhub
      - azurerm_iothub_endpoint_servicebus_queue
      - azurerm_iothub_endpoint_servicebus_topic
      - azurerm_iothub_endpoint_storage_container
    introduced: 3.0.0
    when: written.iothub_name
    edit:
      - move: { from: iothub_name, to: iothub_id, as: owner.id, reads: basename(value) }
    editIf: source.iothub_name == "azurerm_iothub.name"
    manual: Replace iothub_name in {address} with iothub_id, the id of that azurerm_iothub.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: iothub_name = azurerm_iothub.main.name
        rest: resource "azurerm_iothub" "main" {}
        becomes: iothub_id = azurerm_iothub.main.id
      quiet:
        config: iothub_id = "id"

  - id: 3.0.0/log_analytics_linked_service/workspace_name
    title: workspace_name gives way to workspace_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_linked_service
    introduced: 3.0.0
    when: written.workspace_name
    edit:
      - move: { from: workspace_name, to: workspace_id, as: owner.id, reads: basename(value) }
    editIf: source.workspace_name == "azurerm_log_analytics_workspace.name"
    manual: Replace workspace_name in {address} with workspace_id, the id of that azurerm_log_analytics_workspace.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: workspace_name = azurerm_log_analytics_workspace.main.name
        rest: resource "azurerm_log_analytics_workspace" "main" {}
        becomes: workspace_id = azurerm_log_analytics_workspace.main.id
      quiet:
        config: workspace_id = "id"

  - id: 3.0.0/servicebus_namespace_authorization_rule/namespace_name
    title: namespace_name gives way to namespace_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_servicebus_namespace_authorization_rule
      - azurerm_servicebus_namespace_network_rule_set
      - azurerm_servicebus_queue
      - azurerm_servicebus_topic
    introduced: 3.0.0
    when: written.namespace_name
    edit:
      - move: { from: namespace_name, to: namespace_id, as: owner.id, reads: basename(value) }
      - remove: { path: resource_group_name }
    editIf: source.namespace_name == "azurerm_servicebus_namespace.name"
    manual: Replace namespace_name and resource_group_name in {address} with namespace_id, the id of that
      azurerm_servicebus_namespace.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: namespace_name = azurerm_servicebus_namespace.main.name
        rest: resource "azurerm_servicebus_namespace" "main" {}
        becomes: namespace_id = azurerm_servicebus_namespace.main.id
      quiet:
        config: namespace_id = "id"

  - id: 3.0.0/servicebus_queue_authorization_rule/queue_name
    title: queue_name gives way to queue_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_queue_authorization_rule
    introduced: 3.0.0
    when: written.queue_name
    edit:
      - move: { from: queue_name, to: queue_id, as: owner.id, reads: basename(value) }
      - remove: { path: namespace_name }
      - remove: { path: resource_group_name }
    editIf: source.queue_name == "azurerm_servicebus_queue.name"
    manual: Replace queue_name, namespace_name and resource_group_name in {address} with queue_id, the id of that
      azurerm_servicebus_queue.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: queue_name = azurerm_servicebus_queue.main.name
        rest: resource "azurerm_servicebus_queue" "main" {}
        becomes: queue_id = azurerm_servicebus_queue.main.id
      quiet:
        config: queue_id = "id"

  - id: 3.0.0/servicebus_subscription/topic_name
    title: topic_name gives way to topic_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_servicebus_subscription, azurerm_servicebus_topic_authorization_rule]
    introduced: 3.0.0
    when: written.topic_name
    edit:
      - move: { from: topic_name, to: topic_id, as: owner.id, reads: basename(value) }
      - remove: { path: namespace_name }
      - remove: { path: resource_group_name }
    editIf: source.topic_name == "azurerm_servicebus_topic.name"
    manual: Replace topic_name, namespace_name and resource_group_name in {address} with topic_id, the id of that
      azurerm_servicebus_topic.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: topic_name = azurerm_servicebus_topic.main.name
        rest: resource "azurerm_servicebus_topic" "main" {}
        becomes: topic_id = azurerm_servicebus_topic.main.id
      quiet:
        config: topic_id = "id"

  - id: 3.0.0/servicebus_subscription_rule/subscription_name
    title: subscription_name gives way to subscription_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_subscription_rule
    introduced: 3.0.0
    when: written.subscription_name
    edit:
      - move: { from: subscription_name, to: subscription_id, as: owner.id, reads: basename(value) }
      - remove: { path: topic_name }
      - remove: { path: namespace_name }
      - remove: { path: resource_group_name }
    editIf: source.subscription_name == "azurerm_servicebus_subscription.name"
    manual:
      Replace subscription_name, topic_name, namespace_name and resource_group_name in {address} with subscription_id,
      the id of that azurerm_servicebus_subscription.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: subscription_name = azurerm_servicebus_subscription.main.name
        rest: resource "azurerm_servicebus_subscription" "main" {}
        becomes: subscription_id = azurerm_servicebus_subscription.main.id
      quiet:
        config: subscription_id = "id"

  - id: 3.0.0/storage_account_network_rules/storage_account_name
    title: storage_account_name gives way to storage_account_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account_network_rules
    introduced: 3.0.0
    when: written.storage_account_name
    edit:
      - move: { from: storage_account_name, to: storage_account_id, as: owner.id, reads: basename(value) }
      - remove: { path: resource_group_name }
    editIf: source.storage_account_name == "azurerm_storage_account.name"
    manual: Replace storage_account_name and resource_group_name in {address} with storage_account_id, the id of that
      azurerm_storage_account.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: storage_account_name = azurerm_storage_account.main.name
        rest: resource "azurerm_storage_account" "main" {}
        becomes: storage_account_id = azurerm_storage_account.main.id
      quiet:
        config: storage_account_id = "id"
