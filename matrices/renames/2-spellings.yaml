# Values that azurerm 2.0 accepts in one spelling only.

formatVersion: 1
entries:
  - id: 2.0.0/iothub/spellings
    title: name must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_iothub, azurerm_iothub_dps]
    introduced: 2.0.0
    edit:
      - map: { path: sku.name, spellings: [B1, B2, B3, F1, S1, S2, S3] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          sku {
            name = "b1"
          }
        becomes: name = "B1"
      quiet:
        config: |
          sku {
            name = "B1"
          }

  - id: 2.0.0/managed_disk/spellings
    title: create_option and storage_account_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_managed_disk
    introduced: 2.0.0
    edit:
      - map: { path: create_option, spellings: [Copy, Empty, FromImage, Import, Restore] }
      - map:
          path: storage_account_type
          spellings: [Standard_LRS, Premium_LRS, StandardSSD_LRS, UltraSSD_LRS]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: create_option = "copy"
        becomes: create_option = "Copy"
      quiet:
        config: create_option = "Copy"

  - id: 2.0.0/maps_account/spellings
    title: sku_name must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_maps_account
    introduced: 2.0.0
    edit:
      - map: { path: sku_name, spellings: [S0, S1] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku_name = "s0"
        becomes: sku_name = "S0"
      quiet:
        config: sku_name = "S0"

  - id: 2.0.0/storage_blob/spellings
    title: type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_blob
    introduced: 2.0.0
    edit:
      - map: { path: type, spellings: [Append, Block, Page] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: type = "append"
        becomes: type = "Append"
      quiet:
        config: type = "Append"
