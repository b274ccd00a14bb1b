import { describe, expect, test } from 'vitest'
import { assessFiles, collapseWhitespace } from '../support/assess-files.ts'

const ACCOUNT = `
resource "azurerm_storage_account" "main" {
  name                     = "example"
  resource_group_name      = "example"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}
`

const BY_NAME = 'storage_account_name = azurerm_storage_account.main.name'

function declareChild(type, parentArgument = BY_NAME) {
  return `resource "azurerm_storage_${type}" "main" {\n  name = "data"\n  ${parentArgument}\n}\n`
}

function declareOutput(name, value) {
  return `output "${name}" {\n  value = ${value}\n}\n`
}

async function upgradeBlocks(blocks, from = '4.74.0', to = '5.2.0') {
  const { root, edited } = await assessFiles({ 'main.tf': ACCOUNT + blocks.join('') }, { from, to })
  return { verdict: root.candidates[0].verdict, text: collapseWhitespace((await edited())['main.tf']) }
}

describe.each(['container', 'share', 'queue'])('references to a %s', (type) => {
  const address = `azurerm_storage_${type}.main`
  const outputs = [declareOutput('old_id', `${address}.id`), declareOutput('arm_id', `${address}.resource_manager_id`)]

  test('keep their values when it named its account by name', async () => {
    const { verdict, text } = await upgradeBlocks([declareChild(type), ...outputs])
    expect(verdict).toBe('safe-with-edits')
    expect(text).toContain(collapseWhitespace(declareOutput('old_id', `${address}.url`)))
    expect(text).toContain(collapseWhitespace(declareOutput('arm_id', `${address}.id`)))
  })

  test('keep id when it already named its account by id', async () => {
    const child = declareChild(type, 'storage_account_id = azurerm_storage_account.main.id')
    const { text } = await upgradeBlocks([child, ...outputs])
    expect(text).toContain(collapseWhitespace(declareOutput('old_id', `${address}.id`)))
  })
})

test('a directory from 3.x gets the URL of its share', async () => {
  const directory = declareChild('share_directory', `${BY_NAME}\n  share_name = azurerm_storage_share.main.name`)
  const { text } = await upgradeBlocks([declareChild('share', `${BY_NAME}\n  quota = 1`), directory], '3.62.1')
  expect(text).toContain(collapseWhitespace('storage_share_url = azurerm_storage_share.main.url'))
})

describe('the id of a table', () => {
  const entity = `
resource "azurerm_storage_table_entity" "main" {
  storage_table_id = azurerm_storage_table.main.id
  partition_key    = "a"
  row_key          = "b"
  entity           = {}
}
`

  test('may change when only entities read it', async () => {
    expect((await upgradeBlocks([declareChild('table'), entity])).verdict).toBe('safe-with-edits')
  })

  test('blocks 5.0.0, which has no state upgrader for entities', async () => {
    expect((await upgradeBlocks([declareChild('table'), entity], '4.74.0', '5.0.0')).verdict).toBe('unsafe')
  })

  test('blocks the edit when an output reads it', async () => {
    const output = declareOutput('url', 'azurerm_storage_table.main.id')
    expect((await upgradeBlocks([declareChild('table'), entity, output])).verdict).toBe('unsafe')
  })
})
