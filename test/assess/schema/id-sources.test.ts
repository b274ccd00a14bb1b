import { expect, test } from 'vitest'
import { assessFiles } from '../../support/assess-files.ts'

test('a segment of an id is not validated as the whole id', async () => {
  const configuration = `
resource "azurerm_eventhub" "main" {
  name                = "example"
  namespace_name      = "example"
  resource_group_name = "example"
  partition_count     = 1
  message_retention   = 1
}

resource "azurerm_monitor_action_group" "main" {
  name                = "example"
  resource_group_name = "example"
  short_name          = "example"

  event_hub_receiver {
    name         = "example"
    event_hub_id = azurerm_eventhub.main.id
  }
}
`
  const { root, edited } = await assessFiles({ 'main.tf': configuration }, { from: '3.62.1', to: '4.74.0' })
  expect((await edited())['main.tf']).toContain('split("/", azurerm_eventhub.main.id)[2]')
  expect(root.candidates[0].verdict).toBe('safe-with-edits')
})
