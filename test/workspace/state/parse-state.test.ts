import { expect, test } from 'vitest'
import { parseState } from '../../../src/workspace/state/parse-state.ts'
import { createResourceGroupState, loadFirstRoot, RESOURCE_GROUP_BLOCK } from '../fixtures.ts'

const stateText = JSON.stringify(createResourceGroupState('café 🚀'))

test.each([
  ['UTF-8 with a byte order mark', Buffer.from(`\uFEFF${stateText}\r\n`)],
  ['UTF-16', Buffer.from(`\uFEFF${stateText}`, 'utf16le')],
  ['UTF-16 without a byte order mark', Buffer.from(stateText, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${stateText}`, 'utf16le').swap16()],
])('reads %s', async (_, bytes) => {
  const { environments } = await loadFirstRoot({ 'main.tf': RESOURCE_GROUP_BLOCK, 'terraform.tfstate': bytes })
  expect(environments[0].state.instances.get('azurerm_resource_group.main').attributes.name).toBe('café 🚀')
})

test.each([
  ['', 'empty'],
  ['{"version": 4, "key": canary}', 'not a JSON object'],
  ['{"version": 3, "modules": []}', 'format 3'],
  ['{"version": 5}', 'format 5'],
  ['{"version": 3, "backend": {}}', 'settings of a backend'],
  ['{"encrypted_data": "canary"}', 'encrypted'],
  ['{"format_version": "1.2", "planned_values": {}, "prior_state": {}}', 'saved plan'],
  ['{"name": "canary"}', 'neither'],
  ['{"version": 4, "resources": ["canary"]}', 'damaged'],
  ['{"version": 4, "resources": [{"type": "a", "name": "b", "instances": [null]}]}', 'damaged'],
])('%j is rejected without being quoted', (content, expectedMessage) => {
  expect(() => parseState(content, 'state')).toThrow(expectedMessage)
  expect(() => parseState(content, 'state')).not.toThrow('canary')
})

test('ignores a deposed object', () => {
  const instances = [{ attributes: { id: 'new' } }, { deposed: '1', attributes: { id: 'old' } }]
  const state = parseState(JSON.stringify({ version: 4, resources: [{ type: 'a', name: 'b', instances }] }), 'state')
  expect([...state.instances.values()]).toEqual([{ address: 'a.b', attributes: { id: 'new' } }])
})
