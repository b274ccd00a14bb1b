import { describe, expect, test } from 'vitest'
import { loadMatrix } from '../../../src/matrix/load.ts'
import { loadPlanRules } from '../../../src/matrix/plan-rules.ts'
import { getSchemaNode } from '../../../src/matrix/schema/history.ts'
import { BALANCER_FAULT_ID } from '../../support/clusters.ts'
import { checkPlan, CLUSTER, createPlan, createResourceChange, createUpdate, POOL } from './support.ts'

const checkChanges = (changes, options = {}, fields = {}) =>
  checkPlan(createPlan(changes, fields), { to: '4.74.0', ...options })
const createAllowList = (...ranges) => ({ api_server_access_profile: [{ authorized_ip_ranges: ranges }] })
const createWaiverFiles = (...waivers) => ({
  'aks-upgrade.yaml': 'matrices: [team.yaml]\n',
  'team.yaml': JSON.stringify({
    formatVersion: 1,
    waivers: waivers.map((waiver) => ({ reason: 'Planned', ...waiver })),
  }),
})
const LOST_ACCESS_CONTROL = ['unsafe access-control-lost']

test('matrices/plans.json names only existing entries and arguments', async () => {
  const { accessControl, faultTriggers } = loadPlanRules()
  const entries = (await loadMatrix()).listEntries()
  const isDeclared = (type, path) => getSchemaNode(type, path).steps.length > 0
  for (const [type, settings] of Object.entries(accessControl))
    expect(settings.flatMap(({ paths }) => paths).filter((path) => !isDeclared(type, path))).toEqual([])
  for (const [id, { paths = [] }] of Object.entries(faultTriggers)) {
    const entry = entries.find((other) => other.id === id)
    expect(entry, id).toBeDefined()
    expect(paths.filter((path) => !isDeclared(entry.affects[0].subject, path))).toEqual([])
  }
})

describe('access control', () => {
  const ALLOW_LIST = createAllowList('203.0.113.0/24')
  const ENTRA_ID = 'azure_active_directory_role_based_access_control'

  test.each([
    ['an emptied allow-list', ALLOW_LIST, createAllowList(), LOST_ACCESS_CONTROL],
    ['an allow-list of everything', ALLOW_LIST, createAllowList('203.0.113.0/24', '0.0.0.0/0'), LOST_ACCESS_CONTROL],
    ['another range', ALLOW_LIST, createAllowList('198.51.100.0/24'), []],
    ['a new allow-list', createAllowList(), ALLOW_LIST, []],
    [
      'another spelling',
      { api_server_authorized_ip_ranges: ['203.0.113.0/24'] },
      { api_server_authorized_ip_ranges: [], ...ALLOW_LIST },
      [],
    ],
    ['local accounts', { local_account_disabled: true }, { local_account_disabled: null }, LOST_ACCESS_CONTROL],
    ['run command', { run_command_enabled: false }, { run_command_enabled: true }, LOST_ACCESS_CONTROL],
    ['false that becomes null', { run_command_enabled: false }, { run_command_enabled: null }, []],
    ['a removed Entra ID block', { [ENTRA_ID]: [{ tenant_id: 'a' }] }, { [ENTRA_ID]: [] }, LOST_ACCESS_CONTROL],
  ])('%s', async (_, before, changes, expectedOutcomes) => {
    expect((await checkChanges([createUpdate(CLUSTER, before, changes)])).outcomes).toEqual(expectedOutcomes)
  })

  test('a waiver of a replacement does not cover it', async () => {
    const [before, after] = [
      { name: 'a', ...ALLOW_LIST },
      { name: 'b', api_server_access_profile: [] },
    ]
    const change = createResourceChange(CLUSTER, ['create', 'delete'], before, after, { replace_paths: [['name']] })
    const files = createWaiverFiles({ id: 'resource-replaced', address: CLUSTER })
    expect((await checkChanges([change], { files })).outcomes).toEqual([
      'waived resource-replaced',
      ...LOST_ACCESS_CONTROL,
    ])
  })
})

describe('actions', () => {
  test.each([
    ['helm_release.ingress', ['delete'], ['unsafe resource-deleted']],
    ['null_resource.keeper', ['delete', 'create'], []],
    ['azapi_update_resource.version', ['delete', 'create'], []],
    [POOL, ['forget'], []],
    [POOL, ['migrate'], ['needs-review unjudged-change']],
  ])('%s with %j', async (address, actions, expectedOutcomes) => {
    const change = createResourceChange(address, actions, { id: 'a' }, actions.includes('create') ? {} : null)
    expect((await checkChanges([change])).outcomes).toEqual(expectedOutcomes)
  })

  test('an unknown block may rebuild the pool', async () => {
    const before = { default_node_pool: [{ vm_size: 'Standard_D2s_v3' }] }
    const change = createResourceChange(CLUSTER, ['update'], before, {}, { after_unknown: { default_node_pool: true } })
    expect((await checkChanges([change])).outcomes).toContain('needs-review unjudged-change')
  })

  test('a deferred change leaves the plan incomplete', async () => {
    const deferredChange = {
      reason: 'provider_config_unknown',
      resource_change: createResourceChange(POOL, ['create'], null, {}),
    }
    const { findings, verdict } = await checkChanges([], {}, { complete: false, deferred_changes: [deferredChange] })
    expect(verdict).toBe('needs-review')
    expect(findings).toMatchObject([{ id: 'incomplete-plan', title: expect.stringContaining(POOL) }])
  })

  test('a failed plan cannot be waived', async () => {
    const files = createWaiverFiles({ id: 'plan-failed' }, { id: 'incomplete-plan' })
    expect((await checkChanges([], { files }, { errored: true, complete: false })).verdict).toBe('unsafe')
  })

  test('a waiver covers only its address and root', async () => {
    const changes = ['a', 'b'].map((key) => createResourceChange(`${POOL}["${key}"]`, ['delete'], {}, null))
    const files = createWaiverFiles(
      { id: 'resource-deleted', address: `${POOL}["a"]`, root: '.' },
      { id: 'resource-deleted', address: POOL, root: 'envs/other' },
    )
    expect((await checkChanges(changes, { files })).outcomes).toEqual([
      'waived resource-deleted',
      'unsafe resource-deleted',
    ])
  })

  test('a finding is located in a local module, or at the call of a remote one', async () => {
    const files = {
      'main.tf': '\nmodule "local" {\n source = "./pools"\n}\nmodule "remote" {\n source = "Azure/aks/azurerm"\n}\n',
      'pools/pool.tf': '\n\nresource "azurerm_kubernetes_cluster_node_pool" "web" {}\n',
    }
    const changes = ['local["a"]', 'remote'].map((call) =>
      createResourceChange(`module.${call}.${POOL}`, ['delete'], {}, null),
    )
    const { findings } = await checkChanges(changes, { files })
    expect(findings.map(({ file, line }) => `${file.split('/').at(-1)}:${line}`)).toEqual(['main.tf:5', 'pool.tf:3'])
  })
})

describe('the calendar', () => {
  const createUpgrade = (version, change) =>
    createUpdate(CLUSTER, { kubernetes_version: '1.33' }, { kubernetes_version: version }, change)

  test('a skipped minor is unsafe, and the next minor is not', async () => {
    expect((await checkChanges([createUpgrade('1.35')])).outcomes).toEqual(['unsafe kubernetes-skipped-minor'])
    expect((await checkChanges([createUpgrade('1.34')])).outcomes).toEqual([])
  })

  test('a sensitive version is not shown', async () => {
    const { report, verdict } = await checkChanges([
      createUpgrade('1.35', { after_sensitive: { kubernetes_version: true } }),
    ])
    expect(verdict).toBe('unsafe')
    expect(JSON.stringify(report)).not.toContain('1.35')
  })
})

describe('faults at apply time', () => {
  const STANDARD_CLUSTER = { network_profile: [{ load_balancer_sku: 'Standard' }], tags: {} }
  const TAG_UPDATE = createUpdate(CLUSTER, STANDARD_CLUSTER, { tags: { team: 'shop' } })
  const createConstraintFields = (constraint) => ({
    configuration: { provider_config: { azurerm: { name: 'azurerm', version_constraint: constraint } } },
  })
  const createLockFiles = (version) => ({
    '.terraform.lock.hcl': `provider "registry.terraform.io/hashicorp/azurerm" {\n  version = "${version}"\n}\n`,
  })

  test('a fault blocks only a plan that triggers it', async () => {
    expect((await checkChanges([TAG_UPDATE], { to: '2.7.0' })).outcomes).toEqual([`unsafe ${BALANCER_FAULT_ID}`])
    expect((await checkChanges([TAG_UPDATE], { to: '2.10.0' })).outcomes).toEqual([])
    for (const [actions, before] of [
      [['no-op'], STANDARD_CLUSTER],
      [['create'], null],
    ]) {
      const { verdict, findings } = await checkChanges(
        [createResourceChange(CLUSTER, actions, before, STANDARD_CLUSTER)],
        { to: '2.7.0' },
      )
      expect(verdict).toBe('safe')
      expect(findings).toContainEqual(expect.objectContaining({ id: BALANCER_FAULT_ID, impact: 'advice' }))
    }
  })

  test.each([
    ['an exact constraint', '2.7.0', {}, 'unsafe'],
    ['a range of affected releases', '>= 2.6.0, < 2.10.0', {}, 'unsafe'],
    ['a range with some affected releases', '>= 2.6.0, < 2.12.0', {}, 'needs-review'],
    ['a lock file', '>= 2.6.0, < 2.12.0', createLockFiles('2.11.0'), 'safe'],
    ['the constraint, if the lock file contradicts it', '2.7.0', createLockFiles('2.11.0'), 'unsafe'],
  ])('the release comes from %s', async (_, constraint, files, expectedVerdict) => {
    const { verdict } = await checkChanges([TAG_UPDATE], { to: undefined, files }, createConstraintFields(constraint))
    expect(verdict).toBe(expectedVerdict)
  })

  test.each([
    ['3.0.1', 'auth.password', ['unsafe helm/redacted-sensitive-values']],
    ['3.0.1', 'password', []],
    ['3.0.2', 'auth.password', []],
  ])('helm %s with the sensitive value %s is judged on its own release', async (version, name, expectedOutcomes) => {
    const change = createUpdate('helm_release.app', { set_sensitive: [{ name, value: 'a' }] }, { version: '2' })
    const resources = [{ address: change.address, expressions: { set_sensitive: { references: ['var.values'] } } }]
    const configuration = {
      provider_config: { helm: { name: 'helm', version_constraint: version } },
      root_module: { resources },
    }
    expect((await checkChanges([change], { to: '3.0.1' }, { configuration })).outcomes).toEqual(expectedOutcomes)
  })

  test('--to must meet the constraint', async () => {
    await expect(checkChanges([TAG_UPDATE], {}, createConstraintFields('2.7.0'))).rejects.toThrow('does not meet')
  })

  test('advice blocks the one change that it warns of', async () => {
    const pool = { vm_size: 'Standard_D2s_v3', node_count: 1, temporary_name_for_rotation: null }
    expect((await checkChanges([createUpdate(POOL, pool, { node_count: 2 })])).outcomes).toEqual([])
    expect((await checkChanges([createUpdate(POOL, pool, { vm_size: 'Standard_D4s_v3' })])).outcomes).toEqual([
      'unsafe node-pool-rebuilt',
      'unsafe node-pool-change-needs-temporary-name',
    ])
  })
})

describe('an argument that a release resets', () => {
  const ARGUMENT = 'private_endpoint_network_policies'
  const ID = `4.0.0/subnet/${ARGUMENT}`

  test.each([
    [undefined, {}, [`needs-review ${ID}`]],
    ['3.62.1', {}, [`unsafe ${ID}`]],
    ['4.10.0', {}, []],
    ['3.62.1', { [ARGUMENT]: { constant_value: 'Disabled' } }, []],
  ])('from %s, with the expressions %j', async (from, expressions, expectedOutcomes) => {
    const change = createUpdate('azurerm_subnet.nodes', { [ARGUMENT]: 'Enabled' }, { [ARGUMENT]: 'Disabled' })
    const configuration = { root_module: { resources: [{ address: change.address, expressions }] } }
    expect((await checkChanges([change], { from }, { configuration })).outcomes).toEqual(expectedOutcomes)
  })
})

test('no secret is reported, whether it is marked, declared, named or used as a key', async () => {
  const createReplacement = (address, before, after, marks) =>
    createResourceChange(address, ['delete', 'create'], before, after, {
      replace_paths: Object.keys(after).map((name) => [name]),
      ...marks,
    })
  const changes = [
    createReplacement(
      CLUSTER,
      { dns_prefix: 'canary-marked' },
      { dns_prefix: 'b' },
      { before_sensitive: { dns_prefix: true } },
    ),
    createReplacement(`${POOL}["canary-named"]`, { name: 'a' }, { name: 'x-canary-declared' }),
    createReplacement('azurerm_subnet.copy', { name: 'a' }, { name: 'canary-marked' }),
    createReplacement('helm_release.app', { values: ['canary-unmarked'] }, { values: [] }),
    createUpdate('azurerm_resource_group.shop', { tags: {} }, { tags: { 'canary-key': 'canary-value' } }),
  ]
  const { report, outcomes } = await checkChanges(
    changes,
    {},
    {
      variables: { suffix: { value: 'canary-declared' }, password: { value: 'canary-named' } },
      configuration: { root_module: { variables: { suffix: { sensitive: true } } } },
    },
  )
  expect(outcomes).toEqual(Array(4).fill('unsafe resource-replaced'))
  expect(JSON.stringify(report)).not.toContain('canary')
})
