# Types that name their parent by id from azurerm 2.0.

formatVersion: 1
entries:
  - id: 2.0.0/virtual_machine_extension/virtual_machine_name
    title: virtual_machine_name gives way to virtual_machine_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_machine_extension
    introduced: 2.0.0
    when: written.virtual_machine_name
    edit:
      - move: { from: virtual_machine_name, to: virtual_machine_id, as: owner.id, reads: basename(value) }
      - remove: { path: location }
      - remove: { path: resource_group_name }
    editIf: source.virtual_machine_name == "azurerm_virtual_machine.name"
    manual:
      Replace virtual_machine_name, location and resource_group_name in {address} with virtual_machine_id, the id of
      that azurerm_virtual_machine.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: virtual_machine_name = azurerm_virtual_machine.main.name
        rest: resource "azurerm_virtual_machine" "main" {}
        becomes: virtual_machine_id = azurerm_virtual_machine.main.id
      quiet:
        config: virtual_machine_id = "id"
