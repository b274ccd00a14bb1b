# Defaults that azurerm 4.0 changes, where the schema history gives no edit.

formatVersion: 1
entries:
  - id: 4.0.0/monitor_activity_log_alert/location
    title: location loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_activity_log_alert
    introduced: 4.0.0
    edit:
      - default: { path: location, value: global }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: location = "global"
      quiet:
        config: location = "global"

  - id: 4.0.0/security_center_contact/name
    title: name loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_security_center_contact
    introduced: 4.0.0
    edit:
      - default: { path: name, value: default1 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: ''
        becomes: name = "default1"
      quiet:
        config: name = "default1"

  - id: 4.0.0/spring_cloud_gateway_route_config/protocol
    title: protocol loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_spring_cloud_gateway_route_config
    introduced: 4.0.0
    edit:
      - default: { path: protocol, value: HTTP }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: protocol = "HTTP"
      quiet:
        config: protocol = "HTTP"

  - id: 4.0.0/synapse_sql_pool/storage_account_type
    title: storage_account_type loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_synapse_sql_pool
    introduced: 4.0.0
    edit:
      - default: { path: storage_account_type, value: GRS }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: storage_account_type = "GRS"
      quiet:
        config: storage_account_type = "GRS"
