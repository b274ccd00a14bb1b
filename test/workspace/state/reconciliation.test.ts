import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PROVIDER_WORKSPACE_OPTIONS } from '../../../src/matrix/workspace-options.ts'
import { createStateDocument, evaluateInRoot, loadFirstRoot, loadTestWorkspace, renderModuleCall } from '../fixtures.ts'

const CLUSTER_ADDRESS = 'azurerm_kubernetes_cluster.main'
const POOL_ADDRESS = 'azurerm_kubernetes_cluster_node_pool.extra'

const renderCluster = (body) => `resource "azurerm_kubernetes_cluster" "main" {\n${body}\n}\n`
const renderPool = (body) => `resource "azurerm_kubernetes_cluster_node_pool" "extra" {\n${body}\n}\n`
const renderVariable = (value) => `variable "a" { default = ${value} }\n`
const loadRootWithState = (text, instances, files = {}) =>
  loadFirstRoot(
    { 'main.tf': text, 'terraform.tfstate': createStateDocument(instances), ...files },
    PROVIDER_WORKSPACE_OPTIONS,
  )

test.each([
  [
    '"VirtualMachineScaleSets"',
    'default_node_pool { type = var.a }',
    { default_node_pool: [{ type: 'AvailabilitySet' }] },
    'AvailabilitySet',
  ],
  [
    'null',
    'default_node_pool { type = var.a }',
    { default_node_pool: [{ type: 'AvailabilitySet' }] },
    'AvailabilitySet',
  ],
  ['"dev"', 'name = "aks-${var.a}-01"', { name: 'aks-prod-01' }, 'prod'],
  ['false', 'sku_tier = var.a ? "Paid" : "Free"', { sku_tier: 'Paid' }, true],
  ['{ tier = "Free", other = 1 }', 'sku_tier = var.a.tier', { sku_tier: 'Paid' }, { tier: 'Paid', other: 1 }],
  ['[]', 'default_node_pool { zones = var.a }', { default_node_pool: [{ zones: ['1'] }] }, ['1']],
])(
  'the default %s in %s adds an environment with the value from state',
  async (value, body, attributes, expectedValue) => {
    const root = await loadRootWithState(renderVariable(value) + renderCluster(body), { [CLUSTER_ADDRESS]: attributes })
    expect(root.environments.map(({ name }) => name)).toEqual(['default', 'default (values from state)'])
    expect(evaluateInRoot(root, 'var.a', { environment: root.environments[1] })).toEqual(expectedValue)
    expect(root.gaps).toEqual([])
  },
)

test('a count is inferred from the instances in state', async () => {
  const root = await loadRootWithState(renderVariable('false') + renderPool('count = var.a ? 1 : 0'), {
    [`${POOL_ADDRESS}[0]`]: {},
  })
  expect(evaluateInRoot(root, 'var.a', { environment: root.environments[1] })).toBe(true)
  expect(root.gaps).toEqual([])
})

test.each([
  [renderCluster('sku_tier = length(var.a) > 5 ? "Paid" : "Free"'), { [CLUSTER_ADDRESS]: { sku_tier: 'Paid' } }],
  [renderPool('for_each = var.a'), { [`${POOL_ADDRESS}["x"]`]: {}, [`${POOL_ADDRESS}["canary"]`]: {} }],
])('a difference that no value explains is a gap %#', async (text, instances) => {
  const root = await loadRootWithState(renderVariable('{ x = 1 }') + text, instances)
  expect(root.gaps).toMatchObject([{ kind: 'state-contradicts-values', reason: expect.stringContaining('var.a') }])
  expect(JSON.stringify(root.gaps)).not.toContain('canary')
})

test.each([
  ['"West Europe"', 'location = var.a', { location: 'westeurope' }],
  [
    '["b", "1.2.3.4"]',
    'api_server_authorized_ip_ranges = var.a',
    { api_server_authorized_ip_ranges: ['1.2.3.4/32', 'b'] },
  ],
  ['"Standard"', 'sku_tier = var.a', { sku_tier: 'Paid' }],
  ['null', 'sku_tier = var.a', { sku_tier: 'Free' }],
  ['null', 'node_resource_group = var.a', { node_resource_group: 'MC_x' }],
  ['1', 'default_node_pool { node_count = var.a }', { default_node_pool: [{ node_count: 7 }] }],
  ['"1.30"', 'kubernetes_version = var.a', { kubernetes_version: '1.31' }],
  ['"x"', 'tags = { a = var.a }', { tags: { a: 'y' } }],
  ['"Free"', 'sku_tier = var.a\nlifecycle { ignore_changes = [sku_tier] }', { sku_tier: 'Paid' }],
  ['"Free"', 'sku_tier = "Free"', { sku_tier: 'Paid' }],
  ['"x"', 'service_principal { client_secret = var.a }', { service_principal: [{ client_secret: 'y' }] }],
])('the default %s in %s does not contradict %j', async (value, body, attributes) => {
  const root = await loadRootWithState(renderVariable(value) + renderCluster(body), { [CLUSTER_ADDRESS]: attributes })
  expect([root.environments.length, root.gaps]).toEqual([1, []])
})

test('a literal argument of a module and a literal count are pending changes', async () => {
  const root = await loadRootWithState(
    renderVariable('1') + renderModuleCall('m', './m', 'a = "Free"') + renderPool('count = 1'),
    { [`module.m.${CLUSTER_ADDRESS}`]: { sku_tier: 'Paid' }, [`${POOL_ADDRESS}[0]`]: {}, [`${POOL_ADDRESS}[1]`]: {} },
    { 'm/main.tf': renderVariable('""') + renderCluster('sku_tier = var.a') },
  )
  expect([root.environments.length, root.gaps]).toEqual([1, []])
})

test('an edit does not contradict the state', async () => {
  const workspace = await loadTestWorkspace({
    'main.tf': renderVariable('"Paid"') + renderCluster('sku_tier = var.a'),
    'terraform.tfstate': createStateDocument({ [CLUSTER_ADDRESS]: { sku_tier: 'Paid' } }),
  })
  const edited = renderVariable('"Standard"') + renderCluster('sku_tier = var.a')
  const root = workspace.reload(workspace.roots[0], new Map([[join(workspace.directory, 'main.tf'), edited]]))
  expect([root.environments.length, root.gaps]).toEqual([1, []])
})
