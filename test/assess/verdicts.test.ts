import { describe, expect, test } from 'vitest'
import { assessFiles } from '../support/assess-files.ts'
import {
  BALANCER_FAULT_ID,
  renderClusterRoot,
  renderVersionPin,
  STANDARD_BALANCER_ARGUMENTS,
} from '../support/clusters.ts'
import { PROVIDER_BLOCK, renderClusterBlock, renderStateFile, upgradeFiles } from '../support/upgrades.ts'

const createPinnedRoot = (constraint, main) => ({
  'versions.tf': renderVersionPin(constraint) + PROVIDER_BLOCK,
  'main.tf': main,
})
const findFinding = (root, id) => root.findings.find((finding) => finding.id === id)

describe('a fault inside a major', () => {
  const files = { 'main.tf': renderClusterRoot('2.5.0', STANDARD_BALANCER_ARGUMENTS) }

  test('makes only the affected releases unsafe', async () => {
    const { root } = await assessFiles(files, { to: '~> 2.5, < 2.12' })
    expect(root.releases.map(({ versions, verdict }) => [versions[0], versions.at(-1), verdict])).toEqual([
      ['2.5.0', '2.5.0', 'safe'],
      ['2.6.0', '2.9.0', 'unsafe'],
      ['2.10.0', '2.11.0', 'safe'],
    ])
    expect(findFinding(root, BALANCER_FAULT_ID)).toMatchObject({
      file: 'main.tf',
      fixedIn: '2.10.0',
      affectsCurrent: false,
    })
  })

  test('causes a downgrade only if the current release is blocked and no later one in range is safe', async () => {
    const blocked = await assessFiles(files, { from: '2.8.0', to: '>= 2.4, < 2.10' })
    expect(blocked.root.recommendation.version).toBe('2.5.0')
    expect(blocked.root.current.isAtRisk).toBe(true)
    expect((await assessFiles(files, { from: '2.10.0', to: '< 2.10' })).root.recommendation).toBeNull()
  })

  test('can be waived with a reason', async () => {
    const waivers = `formatVersion: 1\nwaivers:\n  - { id: ${BALANCER_FAULT_ID}, reason: Frozen until May }\n`
    const { root } = await assessFiles(
      { ...files, 'aks-upgrade.yaml': 'matrices: [team.yaml]', 'team.yaml': waivers },
      { to: '2.8.0' },
    )
    expect(root.candidates[0].verdict).toBe('safe')
    expect(findFinding(root, BALANCER_FAULT_ID)).toMatchObject({ impact: 'waived', waiver: 'Frozen until May' })
  })
})

test('an unknown value needs review, and the finding names the variable', async () => {
  const main = `variable "encrypt" {}\n${renderClusterBlock('', { pool: 'enable_host_encryption = var.encrypt' })}`
  const { root, verdict } = await upgradeFiles({ 'main.tf': main }, '3.116.0', '4.0.1')
  expect(verdict).toBe('needs-review')
  expect(findFinding(root, 'default-pool-host-encryption-and-public-ip-swapped').settledBy).toEqual([
    { kind: 'variable', name: 'var.encrypt' },
  ])
})

test('a fault that needs state does not affect the verdict without state, and gets its edit with state', async () => {
  const main = renderClusterBlock('', { pool: 'upgrade_settings {\nmax_surge = "10%"\n}' })
  const withoutState = await upgradeFiles({ 'main.tf': main }, '4.59.0', '4.74.0')
  expect([withoutState.verdict, findFinding(withoutState.root, 'drain-timeout-unset-replaces-cluster').impact]).toEqual(
    ['safe', 'not-checked'],
  )
  const attributes = {
    default_node_pool: [{ name: 'main', upgrade_settings: [{ max_surge: '10%', drain_timeout_in_minutes: 30 }] }],
  }
  const withState = await upgradeFiles(
    { 'main.tf': main, 'terraform.tfstate': renderStateFile([{ attributes }]) },
    '4.59.0',
    '4.74.0',
  )
  expect(withState.verdict).toBe('safe-with-edits')
  expect(withState.files['main.tf']).toContain('drain_timeout_in_minutes = 30')
})

test('without its edit, a changed default is unsafe', async () => {
  const files = { 'main.tf': renderClusterRoot('1.44.0') }
  expect((await assessFiles(files, { to: '2.20.0' })).root.candidates[0].verdict).toBe('safe-with-edits')
  const withoutEdits = await assessFiles(files, { to: '2.20.0', noEdits: true })
  expect(withoutEdits.root.candidates[0].verdict).toBe('unsafe')
  expect((await withoutEdits.edited())['main.tf']).toBe(renderClusterRoot('2.20.0'))
})

test('a schema violation is found in a block with no instances', async () => {
  const main = 'resource "azurerm_sql_database" "old" {\n  count = 0\n}\n'
  const { root, verdict } = await upgradeFiles({ 'main.tf': main }, '3.117.1', '4.74.0')
  expect(verdict).toBe('unsafe')
  expect(findFinding(root, 'schema/removed/azurerm_sql_database').manual).toContain('removed {')
})

describe('the current release', () => {
  test('is inferred from the releases that accept the configuration', async () => {
    const { root } = await assessFiles(
      createPinnedRoot('>= 3.0', renderClusterBlock('', { pool: 'enable_auto_scaling = true' })),
    )
    expect(root.current).toMatchObject({ version: '3.117.1', source: 'inferred', oldestPossible: '3.0.0' })
  })

  test('leaves a harmful change at needs-review until --from or state resolves it', async () => {
    const publicIp =
      'resource "azurerm_public_ip" "a" {\n  name = "a"\n  location = "l"\n  resource_group_name = "r"\n  allocation_method = "Static"\n}\n'
    const files = createPinnedRoot('>= 3.0, < 5.0', publicIp)
    const getVerdict = async (extraFiles, options = {}) =>
      (await assessFiles({ ...files, ...extraFiles }, { to: '4.81.0', ...options })).root.candidates[0].verdict
    const createStateFiles = (sku) => ({
      'terraform.tfstate': renderStateFile([{ attributes: { sku } }], { type: 'azurerm_public_ip', name: 'a' }),
    })
    expect(await getVerdict({})).toBe('needs-review')
    expect(await getVerdict({}, { from: '4.10.0' })).toBe('safe')
    expect(await getVerdict(createStateFiles('Basic'))).toBe('safe-with-edits')
    expect(await getVerdict(createStateFiles('Standard'))).toBe('safe')
  })

  test('is no later than the releases that can have written the state', async () => {
    const state = renderStateFile([{ attributes: { name: 'shop', enable_pod_security_policy: false } }])
    const files = { ...createPinnedRoot('>= 3.0', renderClusterBlock()), 'terraform.tfstate': state }
    const { root, edited } = await assessFiles(files, { to: '4.74.0' })
    expect(root.current).toMatchObject({ version: '3.117.1', source: 'inferred' })
    expect(root.candidates[0].verdict).toBe('safe-with-edits')
    expect((await edited())['main.tf']).toContain('ignore_changes = [node_os_upgrade_channel]')
  })

  test('cannot be found if no release meets the pins', async () => {
    await expect(assessFiles(createPinnedRoot('> 4.0, < 3.0', renderClusterBlock()))).rejects.toMatchObject({
      message: 'No azurerm release meets "> 4.0, < 3.0".',
      location: { line: 5 },
    })
  })
})

test('a release newer than the matrix is reported as such, and needs review without a trial', async () => {
  const { root, verdict } = await upgradeFiles({ 'main.tf': renderClusterBlock() }, '4.74.0', '5.40.0')
  expect(verdict).toBe('needs-review')
  expect(findFinding(root, 'newer-than-matrix').releases).toEqual([{ first: '5.40.0', last: '5.40.0' }])
  await expect(upgradeFiles({ 'main.tf': renderClusterBlock() }, '4.74.0', '3.200.0')).rejects.toThrow(
    'No azurerm release meets',
  )
})

describe('a module from a registry', () => {
  const call = 'module "aks" {\n  source  = "example/aks/azurerm"\n  version = "1.0.0"\n}\n'
  const createInstalledModuleFiles = (main) => ({
    'main.tf': call,
    '.terraform/modules/aks/main.tf': main,
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [
        {
          Key: 'aks',
          Source: 'registry.terraform.io/example/aks/azurerm',
          Version: '1.0.0',
          Dir: '.terraform/modules/aks',
        },
      ],
    }),
  })

  test('needs review if it is not installed', async () => {
    expect((await upgradeFiles({ 'main.tf': call }, '4.59.0', '4.74.0')).verdict).toBe('needs-review')
  })

  test('is named when its constraint excludes the release', async () => {
    const { root, verdict } = await upgradeFiles(
      createInstalledModuleFiles(renderVersionPin('< 4.60') + renderClusterBlock()),
      '4.59.0',
      '4.74.0',
    )
    expect(verdict).toBe('unsafe')
    expect(findFinding(root, 'module-caps-version').module).toContain('example/aks/azurerm')
  })

  test('is named, and not patched, when it needs an edit', async () => {
    const inputFiles = createInstalledModuleFiles(renderClusterBlock('', { pool: 'enable_auto_scaling = true' }))
    const { root, files, verdict } = await upgradeFiles(inputFiles, '3.117.1', '4.74.0')
    expect(verdict).toBe('unsafe')
    expect(findFinding(root, '4.0.0/cluster/default_node_pool.enable_auto_scaling').module).toContain(
      'example/aks/azurerm',
    )
    expect(files).toMatchObject(inputFiles)
  })
})

describe('dynamic pool blocks', () => {
  const createDynamicPools = (name, forEach) =>
    `dynamic "${name}" {\nfor_each = ${forEach}\ncontent {\nname = "main"\nvm_size = "Standard_D4s_v3"\n}\n}\n`
  const getVerdict = async (blocks) => {
    const main = renderClusterRoot('1.44.0').replace(/default_node_pool \{[^}]*\}/, blocks)
    const files = { 'main.tf': `${main}variable "on" { default = true }\nvariable "pools" {}\n` }
    return (await assessFiles(files, { to: '2.20.0' })).root.candidates[0].verdict
  }

  test('that exclude each other are one pool', async () => {
    const blocks =
      createDynamicPools('default_node_pool', 'var.on ? [1] : []') +
      createDynamicPools('default_node_pool', 'var.on ? [] : [1]')
    expect(await getVerdict(blocks)).toBe('safe-with-edits')
  })

  test('of an unknown number may hold pools that need importing', async () => {
    expect(await getVerdict(createDynamicPools('agent_pool_profile', 'var.pools'))).toBe('needs-review')
  })
})

test('a follow-up on ignore_changes is given only if the patch adds to it', async () => {
  const getFollowUp = async (extraFiles) => {
    const { root } = await upgradeFiles({ 'main.tf': renderClusterBlock(), ...extraFiles }, '4.74.0', '5.2.0')
    return findFinding(root, '5.0.0/cluster/oidc_issuer_enabled').followUp
  }
  expect(await getFollowUp({})).toContain('take it out of ignore_changes')
  expect(
    await getFollowUp({ 'terraform.tfstate': renderStateFile([{ attributes: { oidc_issuer_enabled: false } }]) }),
  ).toBeUndefined()
})

test('skipsAdvice changes only the advice findings', async () => {
  const files = { 'main.tf': renderClusterRoot('1.44.0') }
  const [withAdvice, withoutAdvice] = [
    (await assessFiles(files)).root,
    (await assessFiles(files, { skipsAdvice: true })).root,
  ]
  const listNonAdviceFindings = ({ findings }) =>
    findings.filter(({ impact }) => impact !== 'advice' && impact !== 'offered')
  expect(withoutAdvice.findings.length).toBeLessThan(withAdvice.findings.length)
  expect(listNonAdviceFindings(withoutAdvice)).toEqual(listNonAdviceFindings(withAdvice))
  expect([withoutAdvice.releases, withoutAdvice.recommendation]).toEqual([
    withAdvice.releases,
    withAdvice.recommendation,
  ])
})

test('a downgrade to a release that cannot read the state is unsafe, unless the current release is inferred', async () => {
  const getVerdict = async (pin) =>
    (await assessFiles({ 'main.tf': renderClusterRoot(pin) }, { to: '2.98.0' })).root.candidates[0].verdict
  expect(await getVerdict('2.99.0')).toBe('unsafe')
  expect(await getVerdict('~> 2.65')).toBe('safe')
})
