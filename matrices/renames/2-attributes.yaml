# Read-only attributes that azurerm 2.0 renames.

formatVersion: 1
entries:
  - id: 2.0.0/data.key_vault/sku.name
    title: sku.name is now read as sku_name
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_key_vault
    introduced: 2.0.0
    edit:
      - reads: { path: sku.name, to: sku_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_key_vault.example.sku[0].name
          }
        becomes: data.azurerm_key_vault.example.sku_name
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_key_vault.example.sku_name
          }

  - id: 2.0.0/data.virtual_network/address_spaces
    title: address_spaces is now read as address_space
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_virtual_network
    introduced: 2.0.0
    edit:
      - reads: { path: address_spaces, to: address_space }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_network.example.address_spaces
          }
        becomes: data.azurerm_virtual_network.example.address_space
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_network.example.address_space
          }
