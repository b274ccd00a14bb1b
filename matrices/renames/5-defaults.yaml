# Defaults that azurerm 5.0 changes, where the schema history gives no edit.

formatVersion: 1
entries:
  - id: 5.0.0/communication_service/data_location
    title: data_location loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_communication_service
    introduced: 5.0.0
    edit:
      - default: { path: data_location, value: United States }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: data_location = "United States"
      quiet:
        config: data_location = "United States"
