# Types that name their parent by id from azurerm 5.0.

formatVersion: 1
entries:
  - id: 5.0.0/eventhub/namespace_name
    title: namespace_name gives way to namespace_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_eventhub
    introduced: 5.0.0
    when: written.namespace_name
    edit:
      - move: { from: namespace_name, to: namespace_id, as: owner.id, reads: basename(value) }
      - remove: { path: resource_group_name }
    editIf: source.namespace_name == "azurerm_eventhub_namespace.name"
    manual: Replace namespace_name and resource_group_name in {address} with namespace_id, the id of that
      azurerm_eventhub_namespace.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: namespace_name = azurerm_eventhub_namespace.main.name
        rest: resource "azurerm_eventhub_namespace" "main" {}
        becomes: namespace_id = azurerm_eventhub_namespace.main.id
      quiet:
        config: namespace_id = "id"

  - id: 5.0.0/private_dns_a_record/zone_name
    title: zone_name gives way to private_dns_zone_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_private_dns_a_record
      - azurerm_private_dns_aaaa_record
      - azurerm_private_dns_cname_record
      - azurerm_private_dns_mx_record
      - azurerm_private_dns_ptr_record
      - azurerm_private_dns_srv_record
      - azurerm_private_dns_txt_record
    introduced: 5.0.0
    when: written.zone_name
    edit:
      - move: { from: zone_name, to: private_dns_zone_id, as: owner.id, reads: basename(value) }
      - remove: { path: resource_group_name }
    editIf: source.zone_name == "azurerm_private_dns_zone.name"
    manual: Replace zone_name and resource_group_name in {address} with private_dns_zone_id, the id of that
      azurerm_private_dns_zone.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: zone_name = azurerm_private_dns_zone.main.name
        rest: resource "azurerm_private_dns_zone" "main" {}
        becomes: private_dns_zone_id = azurerm_private_dns_zone.main.id
      quiet:
        config: private_dns_zone_id = "id"

  - id: 5.0.0/data.servicebus_namespace_authorization_rule/namespace_name
    title: namespace_name gives way to namespace_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - data.azurerm_servicebus_namespace_authorization_rule
      - data.azurerm_servicebus_namespace_disaster_recovery_config
      - data.azurerm_servicebus_queue
      - data.azurerm_servicebus_topic
    introduced: 5.0.0
    when: written.namespace_name
    edit:
      - move: { from: namespace_name, to: namespace_id, as: owner.id, reads: basename(value) }
      - remove: { path: resource_group_name }
    editIf: source.namespace_name == "azurerm_servicebus_namespace.name"
    manual: Replace namespace_name and resource_group_name in {address} with namespace_id, the id of that
      azurerm_servicebus_namespace.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: namespace_name = azurerm_servicebus_namespace.main.name
        rest: resource "azurerm_servicebus_namespace" "main" {}
        becomes: namespace_id = azurerm_servicebus_namespace.main.id
      quiet:
        config: namespace_id = "id"

  - id: 5.0.0/data.servicebus_subscription/topic_name
    title: topic_name gives way to topic_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_servicebus_subscription
    introduced: 5.0.0
    when: written.topic_name
    edit:
      - move: { from: topic_name, to: topic_id, as: owner.id, reads: basename(value) }
      - remove: { path: namespace_name }
      - remove: { path: resource_group_name }
    editIf: source.topic_name == "azurerm_servicebus_topic.name"
    manual: Replace topic_name, namespace_name and resource_group_name in {address} with topic_id, the id of that
      azurerm_servicebus_topic.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: topic_name = azurerm_servicebus_topic.main.name
        rest: resource "azurerm_servicebus_topic" "main" {}
        becomes: topic_id = azurerm_servicebus_topic.main.id
      quiet:
        config: topic_id = "id"
