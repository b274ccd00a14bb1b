# Types that name their parent by id from azurerm 4.0.

formatVersion: 1
entries:
  - id: 4.0.0/storage_table_entity/table_name
    title: table_name gives way to storage_table_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_storage_table_entity
      - data.azurerm_storage_table_entity
      - data.azurerm_storage_table_entities
    introduced: 4.0.0
    when: written.table_name
    edit:
      - move: { from: table_name, to: storage_table_id, as: owner.id, reads: basename(value) }
      - remove: { path: storage_account_name }
    editIf: source.table_name == "azurerm_storage_table.name" && !read.table_name
    manual: Replace table_name and storage_account_name in {address} with storage_table_id, the id of that
      azurerm_storage_table.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: table_name = azurerm_storage_table.main.name
        rest: resource "azurerm_storage_table" "main" {}
        becomes: storage_table_id = azurerm_storage_table.main.id
      quiet:
        config: storage_table_id = "id"

  - id: 4.0.0/storage_share_directory/share_name
    title: share_name gives way to storage_share_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_share_directory
    introduced: 4.0.0
    when: written.share_name
    edit:
      - move: { from: share_name, to: storage_share_id, as: owner.id, reads: basename(value) }
      - remove: { path: storage_account_name }
    editIf: source.share_name == "azurerm_storage_share.name"
    manual: Replace share_name and storage_account_name in {address} with storage_share_id, the id of that
      azurerm_storage_share.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: share_name = azurerm_storage_share.main.name
        rest: resource "azurerm_storage_share" "main" {}
        becomes: storage_share_id = azurerm_storage_share.main.id
      quiet:
        config: storage_share_id = "id"

  - id: 4.0.0/sentinel_log_analytics_workspace_onboarding/workspace_name
    title: workspace_name gives way to workspace_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_log_analytics_workspace_onboarding
    introduced: 4.0.0
    when: written.workspace_name
    edit:
      - move: { from: workspace_name, to: workspace_id, as: owner.id, reads: basename(value) }
      - remove: { path: resource_group_name }
    editIf: source.workspace_name == "azurerm_log_analytics_workspace.name"
    manual: Replace workspace_name and resource_group_name in {address} with workspace_id, the id of that
      azurerm_log_analytics_workspace.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: workspace_name = azurerm_log_analytics_workspace.main.name
        rest: resource "azurerm_log_analytics_workspace" "main" {}
        becomes: workspace_id = azurerm_log_analytics_workspace.main.id
      quiet:
        config: workspace_id = "id"
