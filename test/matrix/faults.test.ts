import { describe, expect, test } from 'vitest'
import { assessFiles, collapseWhitespace } from '../support/assess-files.ts'

// Tests what an entry's two examples do not: its verdict, and its interaction with other entries.

const CLUSTER = 'azurerm_kubernetes_cluster'
const POOL = `${CLUSTER}_node_pool`

const createClusterConfig = (body = '', pool = '') => `provider "azurerm" {
  features {}
}
resource "${CLUSTER}" "a" {
  name                = "orders"
  location            = "westeurope"
  resource_group_name = "platform"
  dns_prefix          = "orders"
  default_node_pool {
    name    = "system"
    vm_size = "Standard_D2s_v3"
    ${pool}
  }
  service_principal {
    client_id     = "id"
    client_secret = "secret"
  }
  ${body}
}
`
const createNodePoolsConfig = (body) => `${createClusterConfig()}resource "${POOL}" "a" {
  for_each              = { regular = "Regular", spot = "Spot" }
  name                  = each.key
  kubernetes_cluster_id = ${CLUSTER}.a.id
  vm_size               = "Standard_D2s_v3"
  priority              = each.value
  ${body}
}
`
const createState = (type, instances) =>
  JSON.stringify({ version: 4, resources: [{ mode: 'managed', type, name: 'a', instances }] })
const createClusterState = (attributes) => createState(CLUSTER, [{ attributes: { id: 'a', ...attributes } }])

async function assessUpgrade(from, to, text, state?) {
  const files = { 'main.tf': text, ...(state && { 'terraform.tfstate': state }) }
  const { root, edited } = await assessFiles(files, { from, to })
  const { verdict, findings } = root.candidates.find(({ version }) => version === to)
  const listFindingIds = (impact) =>
    root.findings.flatMap((finding) => (finding.impact === impact && findings.includes(finding.key) ? finding.id : []))
  return { verdict, listFindingIds, readPatchedText: async () => (await edited())['main.tf'] }
}

test('a minimal cluster is safe on 4.74.0, with three not-checked findings', async () => {
  const { verdict, listFindingIds } = await assessUpgrade(
    '4.74.0',
    '4.74.0',
    createClusterConfig('network_profile { network_plugin = "azure" }'),
  )
  expect(verdict).toBe('safe')
  expect(listFindingIds('not-checked').sort()).toEqual([
    'drain-timeout-unset-replaces-cluster',
    'upgrade-override-cannot-be-unset',
    'upgrade-settings-max-surge-drift-cluster',
  ])
})

test.each([
  ['2.98.0', false],
  ['2.99.0', true],
  ['3.104.2', true],
  ['3.105.0', false],
])('the API of %s is retired: %s', async (to, isRetired) => {
  expect(
    (await assessUpgrade('2.98.0', to, createClusterConfig())).listFindingIds('unsafe').includes('retired-preview-api'),
  ).toBe(isRetired)
})

test.each([
  ['2.5.0', undefined, true],
  ['2.5.0', 'Basic', false],
  ['1.44.0', undefined, false],
  ['1.44.0', 'Standard', true],
])(
  'with no network_profile, from %s and with %s in state, 2.8.0 fails updates: %s',
  async (from, sku, isFailureExpected) => {
    const state = sku && createClusterState({ network_profile: [{ load_balancer_sku: sku }] })
    const { listFindingIds } = await assessUpgrade(from, '2.8.0', createClusterConfig(), state)
    expect(listFindingIds('unsafe')).toEqual(isFailureExpected ? ['invalid-load-balancer-profile-on-update'] : [])
  },
)

test('an unknown ID produces no finding about its casing', async () => {
  const text = `variable "subnet" {}\n${createClusterConfig('', 'vnet_subnet_id = var.subnet')}`
  expect((await assessUpgrade('3.62.1', '3.116.0', text)).listFindingIds('needs-review')).toEqual([])
})

describe('an edit resolves its finding', () => {
  const createUpgradeSettings = (settings) => ({
    default_node_pool: [{ name: 'system', upgrade_settings: [settings] }],
  })
  const subnetId = '/subscriptions/0/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/api'
  const subnet = { api_server_access_profile: [{ subnet_id: subnetId, virtual_network_integration_enabled: true }] }
  const poolState = createState(POOL, [
    { index_key: 'regular', attributes: { id: 'a', upgrade_settings: [{ max_surge: '10%' }] } },
    { index_key: 'spot', attributes: { id: 'b', upgrade_settings: [] } },
  ])
  test.each([
    [
      'upgrade_settings { max_surge = "10%" drain_timeout_in_minutes = 30 }',
      createClusterConfig(),
      createClusterState(
        createUpgradeSettings({ max_surge: '10%', drain_timeout_in_minutes: 30, node_soak_duration_in_minutes: 0 }),
      ),
    ],
    [
      'drain_timeout_in_minutes = 30 }',
      createClusterConfig('', 'upgrade_settings {\nmax_surge = "1"\ndrain_timeout_in_minutes = 0\n}'),
      createClusterState(createUpgradeSettings({ max_surge: '1', drain_timeout_in_minutes: 30 })),
    ],
    [
      `subnet_id = "${subnetId}" virtual_network_integration_enabled = true`,
      createClusterConfig(),
      createClusterState(subnet),
    ],
    [
      'oidc_issuer_enabled = true }',
      createClusterConfig('oidc_issuer_enabled = false'),
      createClusterState({ oidc_issuer_enabled: true }),
    ],
    [
      'image_cleaner_interval_hours = 48',
      createClusterConfig('image_cleaner_enabled = true'),
      createClusterState({ image_cleaner_interval_hours: 0 }),
    ],
    [
      'dynamic "api_server_access_profile"',
      `variable "ranges" { default = [] }\n${createClusterConfig('api_server_access_profile {\nauthorized_ip_ranges = var.ranges\n}')}`,
      undefined,
    ],
    ['dynamic "upgrade_settings"', createNodePoolsConfig(''), poolState],
  ])('%s', async (expected, text, state) => {
    const assessment = await assessUpgrade('4.59.0', '4.74.0', text, state)
    expect(assessment.verdict).toBe('safe-with-edits')
    const patched = await assessment.readPatchedText()
    expect(collapseWhitespace(patched)).toContain(expected)
    expect((await assessUpgrade('4.74.0', '4.74.0', patched, state)).verdict).toBe('safe')
  })
})
