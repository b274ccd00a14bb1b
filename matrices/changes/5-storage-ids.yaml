# Storage types that use Resource Manager ids from azurerm 5.0. References to the old id must become url before those
# to resource_manager_id become id, so each pair of entries has the same ranges, in that order.

formatVersion: 1
entries:
  - id: 5.0.0/storage_container/storage_account_name
    aliases: [5.0.0/storage_container/id]
    title: A container names its account by id, and its own id is no longer a URL
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_container
    introduced: 5.0.0
    variants:
      - fixed: 5.1.0
        when: written.storage_account_name
        manual: >-
          Move to 5.1.0 or later, or switch {address} to storage_account_id and apply on a 4.x release from 4.21.0.
          5.0.x cannot read its old id.
      - introduced: 5.1.0
        when: written.storage_account_name
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.id
              reads: basename(value)
          - reads: { path: id, to: url, ifEdited: true }
        editIf: source.storage_account_name == "azurerm_storage_account.name"
    manual: >-
      Replace storage_account_name on {address} with storage_account_id. Expressions that use its id as a URL must
      read url instead.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_container_resource.go
    examples:
      fires:
        config: storage_account_name = azurerm_storage_account.main.name
        rest: |
          resource "azurerm_storage_account" "main" {}
          output "value" {
            value = azurerm_storage_container.example.id
          }
        from: 4.81.0
        to: 5.1.0
        becomes: value = azurerm_storage_container.example.url
      quiet:
        config: storage_account_id = "id"
        rest: |
          output "value" {
            value = azurerm_storage_container.example.id
          }
        from: 4.81.0
        to: 5.1.0

  - id: 5.0.0/storage_container/resource_manager_id
    title: resource_manager_id is now read as id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_container
    introduced: 5.0.0
    variants:
      - fixed: 5.1.0
      - introduced: 5.1.0
    edit:
      - reads: { path: resource_manager_id, to: id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_container_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_container.example.resource_manager_id
          }
        becomes: azurerm_storage_container.example.id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_container.example.id
          }

  - id: 5.0.0/storage_share/storage_account_name
    aliases: [5.0.0/storage_share/id]
    title: A share names its account by id, and its own id is no longer a URL
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_share
    introduced: 5.0.0
    variants:
      - fixed: 5.1.0
        when: written.storage_account_name
        manual: >-
          Move to 5.1.0 or later, or switch {address} to storage_account_id and apply on a 4.x release from 4.21.0.
          5.0.x cannot read its old id.
      - introduced: 5.1.0
        when: written.storage_account_name
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.id
              reads: basename(value)
          - reads: { path: id, to: url, ifEdited: true }
        editIf: source.storage_account_name == "azurerm_storage_account.name"
    manual: >-
      Replace storage_account_name on {address} with storage_account_id. Expressions that use its id as a URL must
      read url instead.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_share_resource.go
    examples:
      fires:
        config: storage_account_name = azurerm_storage_account.main.name
        rest: |
          resource "azurerm_storage_account" "main" {}
          output "value" {
            value = azurerm_storage_share.example.id
          }
        from: 4.81.0
        to: 5.1.0
        becomes: value = azurerm_storage_share.example.url
      quiet:
        config: storage_account_id = "id"
        rest: |
          output "value" {
            value = azurerm_storage_share.example.id
          }
        from: 4.81.0
        to: 5.1.0

  - id: 5.0.0/storage_share/resource_manager_id
    title: resource_manager_id is now read as id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_share
    introduced: 5.0.0
    variants:
      - fixed: 5.1.0
      - introduced: 5.1.0
    edit:
      - reads: { path: resource_manager_id, to: id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_share_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_share.example.resource_manager_id
          }
        becomes: azurerm_storage_share.example.id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_share.example.id
          }

  - id: 5.0.0/storage_queue/storage_account_name
    title: A queue names its account by id, and its own id is no longer a URL
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_queue
    introduced: 5.0.0
    variants:
      - fixed: 5.0.1
        when: written.storage_account_name
        manual: >-
          Move to 5.0.1 or later, or switch {address} to storage_account_id and apply on a 4.x release from 4.49.0.
          5.0.0 cannot read its old id.
      - introduced: 5.0.1
        when: written.storage_account_name
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.id
              reads: basename(value)
          - reads: { path: id, to: url, ifEdited: true }
        editIf: source.storage_account_name == "azurerm_storage_account.name"
    manual: >-
      Replace storage_account_name on {address} with storage_account_id. Expressions that use its id as a URL must
      read url instead.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_queue_resource.go
    examples:
      fires:
        config: storage_account_name = azurerm_storage_account.main.name
        rest: |
          resource "azurerm_storage_account" "main" {}
          output "value" {
            value = azurerm_storage_queue.example.id
          }
        from: 4.81.0
        to: 5.0.1
        becomes: value = azurerm_storage_queue.example.url
      quiet:
        config: storage_account_id = "id"
        rest: |
          output "value" {
            value = azurerm_storage_queue.example.id
          }
        from: 4.81.0
        to: 5.0.1

  - id: 5.0.0/storage_queue/resource_manager_id
    title: resource_manager_id is now read as id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_queue
    introduced: 5.0.0
    variants:
      - fixed: 5.0.1
      - introduced: 5.0.1
    edit:
      - reads: { path: resource_manager_id, to: id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_queue_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_queue.example.resource_manager_id
          }
        becomes: azurerm_storage_queue.example.id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_storage_queue.example.id
          }

  - id: 5.0.0/storage_table/storage_account_name
    title: A table names its account by id, and its own id is no longer a URL
    detail: >-
      A table has no url attribute. Its entities need the new id; any other reference would change its value.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_table
    introduced: 5.0.0
    when: written.storage_account_name
    edit:
      - move:
          from: storage_account_name
          to: storage_account_id
          as: owner.id
          reads: basename(value)
    variants:
      - fixed: 5.0.1
        editIf: source.storage_account_name == "azurerm_storage_account.name" && !read.id
        manual: Move to 5.0.1 or later. On 5.0.0, an entity of {address} cannot read the URL of its table in state.
      - introduced: 5.0.1
        editIf: >-
          source.storage_account_name == "azurerm_storage_account.name" && length(setsubtract(readers.id,
          ["azurerm_storage_table_entity", "azurerm_storage_table_entities"])) == 0
    manual: >-
      Replace storage_account_name on {address} with storage_account_id. Expressions that use its id as a URL must
      build that URL from primary_table_endpoint of the account.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_table_resource.go
    examples:
      fires:
        config: storage_account_name = azurerm_storage_account.main.name
        rest: |
          resource "azurerm_storage_account" "main" {}
          resource "azurerm_storage_table_entity" "main" {
            storage_table_id = azurerm_storage_table.example.id
          }
        from: 4.81.0
        to: 5.0.1
        becomes: storage_account_id = azurerm_storage_account.main.id
      quiet:
        config: storage_account_id = "id"

  - id: 5.0.0/data.storage_container/storage_account_name
    title: storage_account_name gives way to storage_account_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - data.azurerm_storage_container
      - data.azurerm_storage_queue
    introduced: 5.0.0
    when: written.storage_account_name
    edit:
      - move:
          from: storage_account_name
          to: storage_account_id
          as: owner.id
          reads: basename(value)
      - reads: { path: id, to: url, ifEdited: true }
    variants:
      - resource:
          - data.azurerm_storage_container
          - data.azurerm_storage_queue
        when: >-
          matches(source.storage_account_name,
          "^azurerm_storage_(container|queue|share|table)[.]storage_account_name$")
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.storage_account_id
              reads: basename(value)
          - reads: { path: id, to: url, ifEdited: true }
      - resource: data.azurerm_storage_share
        when: >-
          matches(source.storage_account_name,
          "^azurerm_storage_(container|queue|share|table)[.]storage_account_name$") && !read.id
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.storage_account_id
              reads: basename(value)
      - resource: data.azurerm_storage_table
        when: >-
          matches(source.storage_account_name,
          "^azurerm_storage_(container|queue|share|table)[.]storage_account_name$") && length(setsubtract(readers.id,
          ["azurerm_storage_table_entity", "azurerm_storage_table_entities"])) == 0
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.storage_account_id
              reads: basename(value)
      - resource:
          - data.azurerm_storage_container
          - data.azurerm_storage_queue
        editIf: source.storage_account_name == "azurerm_storage_account.name"
      - resource: data.azurerm_storage_share
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.id
              reads: basename(value)
        editIf: source.storage_account_name == "azurerm_storage_account.name" && !read.id
      - resource: data.azurerm_storage_table
        edit:
          - move:
              from: storage_account_name
              to: storage_account_id
              as: owner.id
              reads: basename(value)
        editIf: >-
          source.storage_account_name == "azurerm_storage_account.name" && length(setsubtract(readers.id,
          ["azurerm_storage_table_entity", "azurerm_storage_table_entities"])) == 0
    manual: >-
      Replace storage_account_name in {address} with storage_account_id, the id of that azurerm_storage_account. Its
      own id is then no longer a URL.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_container_data_source.go
    examples:
      fires:
        config: storage_account_name = azurerm_storage_account.main.name
        rest: resource "azurerm_storage_account" "main" {}
        becomes: storage_account_id = azurerm_storage_account.main.id
      quiet:
        config: storage_account_id = "id"

  - id: 5.0.0/data.storage_container/resource_manager_id
    title: resource_manager_id is now read as id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - data.azurerm_storage_container
      - data.azurerm_storage_queue
      - data.azurerm_storage_share
    introduced: 5.0.0
    edit:
      - reads: { path: resource_manager_id, to: id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_container_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_storage_container.example.resource_manager_id
          }
        becomes: data.azurerm_storage_container.example.id
      quiet:
        config: name = "example"

  - id: 5.0.0/storage_blob/storage_container_name
    title: storage_account_name and storage_container_name give way to storage_container_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_storage_blob
      - data.azurerm_storage_blob
    introduced: 5.0.0
    variants:
      - when: >-
          matches(source.storage_account_name,
          "^azurerm_storage_(container|queue|share|table)[.]storage_account_name$")
        edit:
          - move: { from: storage_account_name, to: storage_container_id, as: owner.storage_account_id }
          - set:
              path: storage_container_id
              to: '"${config.storage_container_id}/blobServices/default/containers/${config.storage_container_name}"'
          - remove: { path: storage_container_name, reads: basename(value.storage_container_id) }
          - remove: { path: storage_account_name, reads: 'split("/", value.storage_container_id)[8]' }
      - when: written.storage_account_name
        edit:
          - move: { from: storage_account_name, to: storage_container_id, as: owner.id }
          - set:
              path: storage_container_id
              to: '"${config.storage_container_id}/blobServices/default/containers/${config.storage_container_name}"'
          - remove: { path: storage_container_name, reads: basename(value.storage_container_id) }
          - remove: { path: storage_account_name, reads: 'split("/", value.storage_container_id)[8]' }
        editIf: source.storage_account_name == "azurerm_storage_account.name"
    manual: >-
      Replace storage_account_name and storage_container_name in {address} with storage_container_id, the Resource
      Manager id of that container.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_blob_resource.go
    examples:
      fires:
        config: |
          storage_account_name = azurerm_storage_account.main.name
          storage_container_name = "$web"
        rest: resource "azurerm_storage_account" "main" {}
        becomes: storage_container_id = "${azurerm_storage_account.main.id}/blobServices/default/containers/$web"
      quiet:
        config: storage_container_id = "id"

  - id: 5.0.0/storage_share_file/storage_share_id
    title: storage_share_id is renamed to storage_share_url
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_storage_share_file
      - azurerm_storage_share_directory
    introduced: 5.0.0
    edit:
      - move: { from: storage_share_id, to: storage_share_url }
    editIf: '!refersTo(config.storage_share_id, "data.azurerm_storage_share.id")'
    manual: Replace storage_share_id in {address} with storage_share_url, the URL of the share.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_share_file_resource.go
    examples:
      fires:
        config: storage_share_id = "https://example.file.core.windows.net/share"
        becomes: storage_share_url = "https://example.file.core.windows.net/share"
      quiet:
        config: storage_share_url = "https://example.file.core.windows.net/share"

  - id: 5.0.0/storage_account_customer_managed_key/key_name
    title: key_name, key_version and the vault give way to key_vault_key_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_storage_account_customer_managed_key
    introduced: 5.0.0
    variants:
      - when: >-
          source.key_name == "azurerm_key_vault_key.name" && source.key_version == "azurerm_key_vault_key.version" &&
          !ignored.key_version
        edit:
          - move: { from: key_name, to: key_vault_key_id, as: owner.id }
          - remove: { path: key_version }
          - remove: { path: key_vault_id }
          - remove: { path: key_vault_uri }
      - when: written.key_name
        edit:
          - move: { from: key_name, to: key_vault_key_id, as: owner.versionless_id }
          - remove: { path: key_version }
          - remove: { path: key_vault_id }
          - remove: { path: key_vault_uri }
        editIf: source.key_name == "azurerm_key_vault_key.name" && !filled(config.key_version)
    manual: >-
      Replace key_name, key_version, key_vault_id and key_vault_uri in {address} with key_vault_key_id, the URL of the
      key. Leave the version out of it if key_version is not set.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/storage/storage_account_customer_managed_key_resource.go
    examples:
      fires:
        config: |
          key_vault_id = "id"
          key_name = azurerm_key_vault_key.main.name
        rest: resource "azurerm_key_vault_key" "main" {}
        becomes: key_vault_key_id = azurerm_key_vault_key.main.versionless_id
      quiet:
        config: key_vault_key_id = "https://example.vault.azure.net/keys/key"
