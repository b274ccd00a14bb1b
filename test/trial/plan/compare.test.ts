import { describe, expect, test } from 'vitest'
import {
  CLUSTER_ADDRESS,
  createTrialFixture,
  formatChanges,
  KUBENET_PROFILE,
  LEGACY_CLUSTER_ATTRIBUTES,
  matchMissingPlanGap,
  renderCluster,
  renderStateFile,
  RESOURCE_GROUP_ID,
} from '../support.ts'

const SKU_ARGUMENT = 'network_profile.load_balancer_sku'
const BASIC_SKU_PROFILE = KUBENET_PROFILE.replace('}', 'load_balancer_sku = "basic"\n}')
const DEPLOYED_FILES = {
  'main.tf': renderCluster({ body: KUBENET_PROFILE }),
  'terraform.tfstate': renderStateFile({ [CLUSTER_ADDRESS]: LEGACY_CLUSTER_ATTRIBUTES }),
}
const NODE_POOL_BLOCK = `resource "azurerm_kubernetes_cluster_node_pool" "web" {
  name                  = "web"
  vm_size               = "Standard_D2s_v3"
  node_count            = 1
  kubernetes_cluster_id = ${CLUSTER_ADDRESS}.id
}`

describe.each(['0.13.7', '1.5.7', '1.15.5', 'tofu'])('with %s', (terraform) => {
  test('a changed default replaces the cluster and its pool, and setting the old value fixes that', async () => {
    const files = { 'main.tf': renderCluster({ body: KUBENET_PROFILE }), 'pool.tf': NODE_POOL_BLOCK }
    const { run } = await createTrialFixture(files, { terraform })
    const unpatchedResult = await run('1.44.0', '2.20.0')
    expect(unpatchedResult).toMatchObject({
      outcome: 'passed',
      evidence: 'offline-plan',
      currentEvidence: 'offline-plan',
    })
    expect(formatChanges(unpatchedResult.changes)).toEqual([
      `replace ${CLUSTER_ADDRESS} ${SKU_ARGUMENT}`,
      'replace azurerm_kubernetes_cluster_node_pool.web kubernetes_cluster_id',
    ])
    expect(unpatchedResult.changes[0]).toMatchObject({
      location: { line: 1 },
      arguments: [{ before: '"basic"', after: '"standard"' }],
    })
    const patchedResult = await run('1.44.0', '2.20.0', {
      edited: { 'main.tf': renderCluster({ body: BASIC_SKU_PROFILE }) },
    })
    expect(patchedResult).toMatchObject({ outcome: 'passed', evidence: 'offline-plan', changes: [] })
  })

  test('state from three major versions earlier needs no refresh', async () => {
    const { run } = await createTrialFixture(DEPLOYED_FILES, { terraform })
    const result = await run('1.44.0', '4.74.0', { edited: { 'main.tf': renderCluster({ body: BASIC_SKU_PROFILE }) } })
    expect(result).toMatchObject({ evidence: 'offline-plan', errors: [], changes: [], pendingChanges: [] })
  })
})

test('a value that state migration renames is compared', async () => {
  const { run } = await createTrialFixture(DEPLOYED_FILES)
  const migrateAttributes = (_, attributes) => ({ ...attributes, role_based_access_control_enabled: false })
  const result = await run('1.44.0', '4.74.0', {
    edited: { 'main.tf': renderCluster({ body: BASIC_SKU_PROFILE }) },
    migrateAttributes,
  })
  expect(formatChanges(result.changes)).toEqual([`replace ${CLUSTER_ADDRESS} role_based_access_control_enabled`])
})

test('a pending replacement is not attributed to the upgrade, and masks no new cause', async () => {
  const { run } = await createTrialFixture({
    ...DEPLOYED_FILES,
    'main.tf': renderCluster({ name: '"renamed"', body: KUBENET_PROFILE }),
  })
  const unpatchedResult = await run('1.44.0', '2.20.0')
  expect(formatChanges(unpatchedResult.pendingChanges)).toEqual([`replace ${CLUSTER_ADDRESS} name`])
  expect(formatChanges(unpatchedResult.changes)).toEqual([`replace ${CLUSTER_ADDRESS} ${SKU_ARGUMENT}`])
  const patchedResult = await run('1.44.0', '2.20.0', {
    edited: { 'main.tf': renderCluster({ name: '"renamed"', body: BASIC_SKU_PROFILE }) },
  })
  expect(patchedResult.changes).toEqual([])
})

test('prevent_destroy does not hide a replacement behind an error', async () => {
  const { run } = await createTrialFixture({
    ...DEPLOYED_FILES,
    'main.tf': renderCluster({ body: `${KUBENET_PROFILE}\nlifecycle { prevent_destroy = true }` }),
  })
  expect(formatChanges((await run('1.44.0', '2.20.0')).changes)).toEqual([`replace ${CLUSTER_ADDRESS} ${SKU_ARGUMENT}`])
})

test('an update that rebuilds a pool is a rotation', async () => {
  const { run } = await createTrialFixture({
    'main.tf': renderCluster({ pool: 'kubelet_config { cpu_manager_policy = "static" }' }),
  })
  const { changes } = await run('3.51.0', '4.74.0')
  expect(formatChanges(changes)).toEqual([
    `rotate ${CLUSTER_ADDRESS} default_node_pool.kubelet_config.cpu_cfs_quota_enabled`,
  ])
})

test('a value that the target rejects fails the trial, with its line number', async () => {
  const { run, directory } = await createTrialFixture({ 'main.tf': renderCluster({ body: 'sku_tier = "Paid"' }) })
  const result = await run('3.42.0', '3.51.0')
  expect(result).toMatchObject({ outcome: 'failed', existingErrors: [] })
  expect(result.errors).toMatchObject([
    { message: expect.stringMatching(/sku_tier.*Paid/), location: { file: `${directory}/main.tf`, line: 16 } },
  ])
})

test('a resource that a release manages but cannot create does not fail the trial', async () => {
  const publicIpBlock = `resource "azurerm_public_ip" "old" {
    name                = "old"
    location            = "westeurope"
    resource_group_name = "shop"
    allocation_method   = "Static"
    sku                 = "Basic"
  }`
  const { run } = await createTrialFixture({
    'main.tf': `${publicIpBlock}\noutput "zones" { value = azurerm_public_ip.old.zones }`,
  })
  expect(await run('2.20.0', '4.74.0')).toMatchObject({ outcome: 'passed', evidence: 'offline-plan', changes: [] })
})

test('an error that an unknown id masks in the first plan is still reported', async () => {
  const networkBlocks = `resource "azurerm_subnet" "nodes" {
    name                 = "nodes"
    resource_group_name  = "shop"
    virtual_network_name = "shop"
    address_prefixes     = ["10.0.0.0/24"]
  }
  resource "azurerm_network_interface" "jump" {
    name                = "jump"
    location            = "westeurope"
    resource_group_name = "shop"
    ip_configuration {
      name                          = "main"
      subnet_id                     = azurerm_subnet.nodes.id
      private_ip_address_allocation = "Dynamic"
      public_ip_address_id          = ""
    }
  }`
  const result = await (await createTrialFixture({ 'main.tf': networkBlocks })).run('2.20.0', '4.74.0')
  expect(result).toMatchObject({ outcome: 'failed', errors: [{ location: { line: 15 } }] })
})

test('an error that both releases report makes the trial inconclusive', async () => {
  const { run } = await createTrialFixture({ 'main.tf': renderCluster({ body: 'colour = "red"' }) })
  const result = await run('4.59.0', '4.74.0')
  expect(result).toMatchObject({ outcome: 'inconclusive', evidence: 'matrix', errors: [] })
  expect(result.existingErrors[0].message).toContain('colour')
})

test('a failed plan falls back to validate and reports the reason', async () => {
  const files = {
    'main.tf': `variable "tier" {}\n${renderCluster({ body: 'sku_tier = var.tier' })}`,
    'terraform.tfvars': 'tier = "hush-gold"',
  }
  const result = await (await createTrialFixture(files)).run('4.59.0', '4.74.0')
  expect(result).toMatchObject({ outcome: 'passed', evidence: 'validate', currentEvidence: 'validate' })
  expect(result.gaps).toMatchObject([matchMissingPlanGap(/No plan was reached.*sku_tier.*got \(hidden\)/)])
})

test('a state that matches no resource makes the trial inconclusive', async () => {
  const unrelatedState = renderStateFile({
    'azurerm_resource_group.other': { id: RESOURCE_GROUP_ID, name: 'shop', location: 'westeurope' },
  })
  const { run } = await createTrialFixture({ 'main.tf': renderCluster(), 'terraform.tfstate': unrelatedState })
  const result = await run('4.59.0', '4.74.0')
  expect(result).toMatchObject({ outcome: 'inconclusive', evidence: 'matrix' })
  expect(result.gaps).toMatchObject([matchMissingPlanGap(/create everything/)])
})

test('a release that cannot be installed is unavailable, not failed', async () => {
  const { run, runner, loadRoot } = await createTrialFixture({ 'main.tf': renderCluster() })
  expect(await run('4.59.0', '4.999.0')).toMatchObject({
    outcome: 'unavailable',
    errors: [],
    gaps: [matchMissingPlanGap(/4.999.0 could not be installed.* constraints 4\.999\.0\.$/)],
  })
  expect(await run('3.999.0', '4.74.0')).toMatchObject({
    outcome: 'passed',
    evidence: 'validate',
    currentEvidence: 'matrix',
    gaps: [matchMissingPlanGap(/3.999.0 could not be installed/)],
  })
  expect(await runner.findFirstInstallable(await loadRoot(), ['4.999.0', '3.999.0', '3.42.0', '2.20.0'])).toBe('3.42.0')
  expect(await runner.findFirstInstallable(await loadRoot(), ['1.998.0', '1.999.0'])).toBeUndefined()
  expect(await runner.getReleaseHashes(await loadRoot(), '3.42.0')).toContainEqual(expect.stringMatching(/^h1:/))
})

test('an error on the target with no baseline is a gap', async () => {
  const { run } = await createTrialFixture({ 'main.tf': renderCluster({ body: 'sku_tier = "Paid"' }) })
  expect(await run('3.999.0', '4.74.0')).toMatchObject({
    outcome: 'inconclusive',
    evidence: 'matrix',
    errors: [],
    gaps: [matchMissingPlanGap(/3.999.0 could not be installed.*sku_tier/)],
  })
})

test('with state, the target plan alone is evidence unless a placeholder may cause its changes', async () => {
  const literalResult = await (await createTrialFixture(DEPLOYED_FILES)).run('1.43.0', '2.20.0')
  expect(literalResult).toMatchObject({ outcome: 'passed', evidence: 'offline-plan', gaps: [] })
  expect(formatChanges(literalResult.changes)).toEqual([`replace ${CLUSTER_ADDRESS} ${SKU_ARGUMENT}`])

  const placeholderText = `variable "seed" {}\n${renderCluster({ name: 'md5(var.seed)', body: BASIC_SKU_PROFILE })}`
  expect(
    await (await createTrialFixture({ ...DEPLOYED_FILES, 'main.tf': placeholderText })).run('1.43.0', '2.20.0'),
  ).toMatchObject({
    evidence: 'validate',
    changes: [],
    gaps: [matchMissingPlanGap(/1.43.0 could not be installed/)],
  })
})

test('a node pool with no planned instance is a gap only if its for_each is not known', async () => {
  const createFiles = (keys) => ({
    'main.tf': renderCluster(),
    'pool.tf': `resource "random_pet" "pool" {}\n${NODE_POOL_BLOCK.replace('{', `{\nfor_each = toset(${keys})`)}`,
  })
  const unknownKeysResult = await (
    await createTrialFixture(createFiles('[for key in [random_pet.pool.id] : key if key == "web"]'))
  ).run('1.44.0', '2.20.0')
  expect(unknownKeysResult).toMatchObject({ evidence: 'validate', gaps: [matchMissingPlanGap(/node_pool.web/)] })
  expect(await (await createTrialFixture(createFiles('[]'))).run('1.44.0', '2.20.0')).toMatchObject({
    evidence: 'offline-plan',
    gaps: [],
  })
})

test('a dropped allow-list is reported beside a pool rebuild', async () => {
  const allowList = 'api_server_access_profile {\n authorized_ip_ranges = ["203.0.113.0/24"]\n}'
  const { run } = await createTrialFixture(
    { 'main.tf': renderCluster({ pool: 'max_pods = 30', body: allowList }) },
    { azurerm: ['4.74.0'] },
  )
  const { changes } = await run('4.74.0', '4.74.0', { edited: { 'main.tf': renderCluster({ pool: 'max_pods = 60' }) } })
  expect(formatChanges(changes)).toEqual([
    `rotate ${CLUSTER_ADDRESS} default_node_pool.max_pods`,
    `expose ${CLUSTER_ADDRESS} api_server_access_profile.authorized_ip_ranges`,
  ])
})
