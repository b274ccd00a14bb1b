# Arguments that azurerm 2.0 removes, and that can go without a change in Azure.

formatVersion: 1
entries:
  - id: 2.0.0/eventhub/location
    title: location is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_eventhub
      - azurerm_eventhub_authorization_rule
      - azurerm_eventhub_consumer_group
      - azurerm_eventhub_namespace_authorization_rule
      - azurerm_lb_backend_address_pool
      - azurerm_lb_nat_pool
      - azurerm_lb_nat_rule
      - azurerm_lb_probe
      - azurerm_lb_rule
      - azurerm_servicebus_queue
      - azurerm_servicebus_subscription
      - azurerm_servicebus_topic
    introduced: 2.0.0
    edit:
      - remove: { path: location }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: location = "a"
      quiet:
        config: name = "example"

  - id: 2.0.0/eventhub_namespace/kafka_enabled
    title: kafka_enabled is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_eventhub_namespace
    introduced: 2.0.0
    edit:
      - remove: { path: kafka_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: kafka_enabled = true
      quiet:
        config: name = "example"

  - id: 2.0.0/servicebus_queue/enable_batched_operations
    title: enable_batched_operations is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_queue
    introduced: 2.0.0
    fixed: 2.21.0
    edit:
      - remove: { path: enable_batched_operations }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_batched_operations = true
      quiet:
        config: name = "example"

  - id: 2.0.0/servicebus_queue/support_ordering
    title: support_ordering is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_queue
    introduced: 2.0.0
    edit:
      - remove: { path: support_ordering }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: support_ordering = true
      quiet:
        config: name = "example"

  - id: 2.0.0/servicebus_subscription/dead_lettering_on_filter_evaluation_exceptions
    title: dead_lettering_on_filter_evaluation_exceptions is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_subscription
    introduced: 2.0.0
    edit:
      - remove: { path: dead_lettering_on_filter_evaluation_exceptions }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: dead_lettering_on_filter_evaluation_exceptions = true
      quiet:
        config: name = "example"

  - id: 2.0.0/servicebus_topic/enable_filtering_messages_before_publishing
    title: enable_filtering_messages_before_publishing is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_topic
    introduced: 2.0.0
    edit:
      - remove: { path: enable_filtering_messages_before_publishing }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_filtering_messages_before_publishing = true
      quiet:
        config: name = "example"

  - id: 2.0.0/iothub/sku.tier
    title: sku.tier is removed, and follows from the name
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_iothub, azurerm_iothub_dps]
    introduced: 2.0.0
    edit:
      - remove: { path: sku.tier }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          sku {
            tier = "a"
          }
      quiet:
        config: name = "example"

  - id: 2.0.0/storage_blob/attempts
    title: attempts is removed, and the provider now retries by itself
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_blob
    introduced: 2.0.0
    edit:
      - remove: { path: attempts }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: attempts = 1
      quiet:
        config: name = "example"

  - id: 2.0.0/storage_blob/resource_group_name
    title: resource_group_name is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_storage_blob, azurerm_storage_queue, azurerm_storage_table]
    introduced: 2.0.0
    edit:
      - remove: { path: resource_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: resource_group_name = "a"
      quiet:
        config: name = "example"

  - id: 2.0.0/virtual_wan/security_provider_name
    title: security_provider_name is removed, and Azure no longer supports it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_wan
    introduced: 2.0.0
    edit:
      - remove: { path: security_provider_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: security_provider_name = "a"
      quiet:
        config: name = "example"

  - id: 2.0.0/app_service/site_config.virtual_network_name
    title: site_config.virtual_network_name is removed, and had no effect
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_app_service, azurerm_app_service_slot, azurerm_function_app]
    introduced: 2.0.0
    edit:
      - remove: { path: site_config.virtual_network_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          site_config {
            virtual_network_name = "a"
          }
      quiet:
        config: name = "example"
