import { describe, expect, test } from 'vitest'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { listResourceInstances } from '../../../src/workspace/instances/resource-instances.ts'
import {
  captureLoadError,
  createStateDocument,
  evaluateInRoot,
  loadFirstRoot,
  renderModuleCall,
  RESOURCE_GROUP_BLOCK,
} from '../fixtures.ts'

const renderResource = (name, body = '') => `resource "azurerm_x" "${name}" {\n${body}\n}\n`
const listInstances = (root) => listResourceInstances(root, root.environments[0])
const listManagedInstances = (root) => listInstances(root).filter(({ resource }) => resource.mode === 'managed')
const formatCauses = (value) => value.causes.map(({ kind, name }) => `${kind} ${name}`).join()

test('a block with zero or an unknown number of instances still has one instance', async () => {
  const root = await loadFirstRoot({
    'main.tf':
      'variable "on" {}\n' +
      renderResource('none', 'count = 0') +
      renderResource('maybe', 'count = var.on ? 1 : 0') +
      renderResource('off', 'lifecycle { enabled = false }') +
      renderModuleCall('none', './m', 'for_each = {}') +
      renderModuleCall('maybe', './m', 'for_each = var.on'),
    'm/main.tf': renderResource('a', 'count = 1'),
  })
  expect(listManagedInstances(root).map(({ address, exists }) => [address, exists && formatCauses(exists)])).toEqual([
    ['azurerm_x.none', false],
    ['azurerm_x.maybe', 'variable var.on'],
    ['azurerm_x.off', false],
    ['module.none.azurerm_x.a[0]', false],
    ['module.maybe.azurerm_x.a[0]', 'variable var.on'],
  ])
  expect(evaluateInRoot(root, 'count.index', { address: 'azurerm_x.none' })).toBeInstanceOf(Unknown)
})

describe('references to resources', () => {
  const mainText =
    renderResource(
      'a',
      'for_each = toset(["k"])\nname = each.key\nsku = null\npool { size = 1 }\ndynamic "rule" {\nfor_each = [5, 6]\niterator = r\ncontent { port = r.value }\n}',
    ) +
    renderResource('b', 'for_each = azurerm_x.a') +
    'data "azurerm_x" "d" {}\n'
  const address = 'azurerm_x.b["k"]'

  test('evaluate to the configured argument, or else to a non-null unknown', async () => {
    const root = await loadFirstRoot({ 'main.tf': mainText })
    const evaluateText = (text) => evaluateInRoot(root, text, { address })
    expect(evaluateText('[each.value.name, each.value.pool[0].size, each.value.rule[*].port]')).toEqual([
      'k',
      1,
      [5, 6],
    ])
    expect(formatCauses(evaluateText('try(each.value.pool[0].id, "wrong")'))).toBe('computed azurerm_x.a["k"].pool.id')
    expect(formatCauses(evaluateText('lookup(each.value, "fqdn", "wrong")'))).toBe('computed azurerm_x.a["k"].fqdn')
    expect(evaluateText('data.azurerm_x.d.id != null')).toBe(true)
  })

  test('fall back to state', async () => {
    const stateAttributes = { id: 'id', name: 'old', sku: 'Basic', pool: [{ size: 9, id: 'pool' }] }
    const state = createStateDocument({ 'azurerm_x.a["k"]': stateAttributes, 'data.azurerm_x.d': { id: 'data' } })
    const root = await loadFirstRoot({ 'main.tf': mainText, 'terraform.tfstate': state })
    const text = '[each.value.id, each.value.name, each.value.sku, each.value.pool[0].id, data.azurerm_x.d.id]'
    expect(evaluateInRoot(root, text, { address })).toEqual(['id', 'k', 'Basic', 'pool', 'data'])
  })
})

test('cycles and very long chains are unknown', async () => {
  const chain = Array.from({ length: 5000 }, (_, index) => `l${index} = local.l${index + 1}`).join('\n')
  const root = await loadFirstRoot({
    'main.tf': `${RESOURCE_GROUP_BLOCK}locals {\na = local.b\nb = local.a\n${chain}\nl5000 = 1\n}\n${renderResource('a', 'count = length(azurerm_x.a)')}`,
  })
  expect(evaluateInRoot(root, '[local.a, local.l0, azurerm_x.a]')).toEqual(Array(3).fill(expect.any(Unknown)))
})

test.each([
  [renderResource('a', 'count = 1e9'), 'limit of 10000.'],
  [renderModuleCall('m', './m', 'count = 1000'), 'limit of 100000.'],
])('expansion past the instance limit is rejected %#', async (mainText, expectedMessage) => {
  const files = { 'main.tf': mainText, 'm/main.tf': renderResource('a', 'count = 1000') }
  expect((await captureLoadError(files, { roots: ['.'] })).message).toContain(expectedMessage)
})

test.each([
  ['provider "azurerm" {}', 'provider "azurerm" { alias = "hub" }', [['provider.azurerm', 1]]],
  ['', '', [['provider.azurerm', 0]]],
  ['', 'provider "azurerm" {\n features {}\n}', [['module.m.provider.azurerm', 1]]],
])('provider blocks are instances %#', async (rootText, childText, expected) => {
  const root = await loadFirstRoot({
    'main.tf': renderModuleCall('m', './m') + rootText,
    'm/main.tf': RESOURCE_GROUP_BLOCK + childText,
  })
  const providers = listInstances(root).filter(({ resource }) => resource.subject === 'provider')
  expect(providers.map(({ address, resource }) => [address, resource.declarations.length])).toEqual(expected)
})

test('enabled applies to a module in either syntax, and is ignored in an override file', async () => {
  const root = await loadFirstRoot({
    'main.tf': renderResource('off', 'lifecycle { enabled = false }') + renderResource('on'),
    'override.tf':
      renderResource('off', 'lifecycle { prevent_destroy = true }') +
      renderResource('on', 'lifecycle { enabled = false }'),
    'module.tf.json': { module: { off: { source: './m', lifecycle: { enabled: false } } } },
    'm/main.tf': renderResource('a'),
  })
  expect(listManagedInstances(root).map(({ address, exists }) => [address, exists])).toEqual([
    ['azurerm_x.off', false],
    ['azurerm_x.on', true],
    ['module.off.azurerm_x.a', false],
  ])
  expect(evaluateInRoot(root, '[azurerm_x.off, module.off]')).toEqual([null, null])
})

describe('matching state', () => {
  const renderMovedBlock = (from, to) => `moved {\n from = ${from}\n to = ${to}\n}\n`

  test.each([
    [renderResource('a', 'count = 2'), ['azurerm_x.a'], [[0], []]],
    [renderResource('a'), ['azurerm_x.a[1]', 'azurerm_x.a[0]'], [[1]]],
    [renderResource('a', 'for_each = toset(["k"])'), ['azurerm_x.a'], [[]]],
    [renderResource('a', 'for_each = var.unset'), ['azurerm_x.a["k"]', 'azurerm_x.a["l"]', 'azurerm_x.b'], [[0, 1]]],
    [
      renderResource('c', 'count = 1') +
        renderMovedBlock('azurerm_x.b', 'azurerm_x.c') +
        renderMovedBlock('azurerm_x.a', 'azurerm_x.b'),
      ['azurerm_x.a[0]'],
      [[0]],
    ],
    [
      renderResource('a', 'for_each = toset(["k.1"])') + renderMovedBlock('azurerm_x.a[0]', 'azurerm_x.a["k.1"]'),
      ['azurerm_x.a[0]'],
      [[0]],
    ],
    [renderModuleCall('m', './m', 'lifecycle { enabled = true }'), ['module.m[0].azurerm_x.new'], [[0]]],
    [renderModuleCall('m', './m', 'count = 2'), ['module.m.azurerm_x.new'], [[0], []]],
    [renderResource('b') + renderMovedBlock('azurerm_x.a', 'azurerm_x.b'), ['azurerm_x.b', 'azurerm_x.a'], [[0]]],
    [renderModuleCall('m', './m') + renderMovedBlock('azurerm_x.a', 'module.m.azurerm_x.new'), ['azurerm_x.a'], [[0]]],
    [
      renderModuleCall('m', './m', 'count = 1') + renderMovedBlock('module.old', 'module.m[0]'),
      ['module.old.azurerm_x.old'],
      [[0]],
    ],
  ])('finds the deployed objects of each instance %#', async (mainText, addresses, expected) => {
    const state = createStateDocument(Object.fromEntries(addresses.map((address, id) => [address, { id }])))
    const childText = renderResource('new') + renderMovedBlock('azurerm_x.old', 'azurerm_x.new')
    const root = await loadFirstRoot({ 'main.tf': mainText, 'm/main.tf': childText, 'terraform.tfstate': state })
    expect(listManagedInstances(root).map(({ deployed }) => deployed.map(({ id }) => id))).toEqual(expected)
  })

  test('deployed is undefined when there is no state', async () => {
    expect(listManagedInstances(await loadFirstRoot({ 'main.tf': RESOURCE_GROUP_BLOCK }))[0].deployed).toBeUndefined()
  })
})
