import { describe, expect, test } from 'vitest'
import { listClusterRetirements, listResourceRetirements } from '../../../src/assess/calendar/retirement-matches.ts'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { loadCalendar } from '../../../src/matrix/calendar/load.ts'
import { parseOrdinal } from '../../../src/versions/ordinal.ts'
import { createCluster, listViolationIds } from './support.ts'

const withCluster = (attributes) => createCluster('1.36', attributes)
const withNetwork = (profile, pool = {}) => createCluster('1.36', { network_profile: [profile] }, pool)
const withPool = (pool, version = '1.36') => createCluster(version, {}, pool)
const withSizes = (...sizes) => sizes.map((size) => withPool({ vm_size: `Standard_${size}` }))
const withRevision = (minor) => withCluster({ service_mesh_profile: [{ revisions: [`asm-1-${minor}`] }] })
const withAddOn = (name, enabled) => withCluster({ addon_profile: [{ [name]: [{ enabled }] }] })
const withEntra = (block) => withCluster({ azure_active_directory_role_based_access_control: [block] })
const withTag = (value) => withPool({ tags: { 'aks-disable-kubelet-serving-certificate-rotation': value } })
const FIPS = { fips_enabled: true }
const WINDOWS = { os_type: 'Windows' }

function listMatches(after, release = '4.74.0') {
  return listClusterRetirements({ cluster: { address: 'cluster', after }, pools: [] }, parseOrdinal(release))
}

/** By id: the first date, and clusters to which the retirement applies, may apply and does not apply. */
const EXAMPLES = {
  'availability-sets': {
    date: '2025-09-30',
    certain: [
      withPool({ type: 'AvailabilitySet' }),
      withPool({ type: 'VirtualMachines' }),
      withCluster({ agent_pool_profile: [{}] }),
    ],
    absent: [
      withPool({}),
      withPool({ type: 'VirtualMachineScaleSets' }),
      withCluster({ agent_pool_profile: [{ type: 'VirtualMachineScaleSets' }] }),
    ],
  },
  'basic-load-balancer': {
    date: '2025-09-30',
    certain: [withNetwork({ load_balancer_sku: 'basic' }), withNetwork({ load_balancer_sku: 'Basic' })],
    absent: [withNetwork({ load_balancer_sku: 'standard' }), withNetwork({})],
  },
  kubenet: {
    date: '2028-03-31',
    certain: [withNetwork({ network_plugin: 'kubenet' })],
    possible: [withCluster({ network_profile: null }), withCluster({ network_profile: [] })],
    absent: [withNetwork({ network_plugin: 'azure' }), withNetwork({ network_plugin: new Unknown([]) })],
  },
  'network-policy-manager-linux': {
    date: '2028-09-30',
    certain: [withNetwork({ network_policy: 'azure' })],
    absent: [withNetwork({ network_policy: 'calico' }), withNetwork({ network_policy: 'cilium' })],
  },
  'network-policy-manager-windows': {
    date: '2026-09-30',
    certain: [withNetwork({ network_policy: 'azure' }, WINDOWS)],
    absent: [withNetwork({ network_policy: 'azure' }), withNetwork({ network_policy: 'calico' }, WINDOWS)],
  },
  'vm-sizes-may-2028': {
    date: '2028-05-01',
    certain: withSizes('D2', 'DS2', 'D2_v2', 'ds2_V2', 'DS13-4_v2', 'DS2_v2_Promo', 'L8s'),
    absent: withSizes('D2_v3', 'D2s_v3', 'D4s_v5', 'L8s_v2', 'DC2s_v2'),
  },
  'vm-sizes-november-2028': {
    date: '2028-11-15',
    certain: withSizes('A2_v2', 'A2m_v2', 'B1ls', 'B2s', 'B2ms', 'F4', 'F4s', 'F4s_v2', 'G2', 'GS5-8', 'L8s_v2'),
    absent: withSizes('B2s_v2', 'B2als_v2', 'F4as_v6', 'L8s_v3'),
  },
  'vm-sizes-ncv3': { date: '2025-09-30', certain: withSizes('NC6s_v3', 'NC24rs_v3'), absent: withSizes('NC4as_T4_v3') },
  'vm-sizes-nvv3-nvv4': {
    date: '2026-09-30',
    certain: withSizes('NV12s_v3', 'NV4as_v4'),
    absent: withSizes('NV6ads_A10_v5'),
  },
  'ubuntu-18.04': {
    date: '2025-06-17',
    certain: [withPool({}, '1.24'), withPool(FIPS, '1.26'), withPool({ orchestrator_version: '1.24' }, '1.26')],
    absent: [withPool({}, '1.25'), withPool(FIPS, '1.27'), withPool(WINDOWS, '1.24'), withPool({}, null)],
  },
  'ubuntu-20.04': {
    date: '2027-03-17',
    certain: [withPool(FIPS, '1.27'), withPool({ ...FIPS, os_sku: 'Ubuntu' }, '1.34')],
    possible: [withPool({ vm_size: 'Standard_DC4as_v5' }, '1.34')],
    absent: [
      withPool(FIPS, '1.26'),
      withPool(FIPS, '1.35'),
      withPool({}, '1.34'),
      withPool({ ...FIPS, os_sku: 'Ubuntu2204' }, '1.34'),
      withPool({ vm_size: 'Standard_DC4as_v5' }, '1.35'),
    ],
  },
  'ubuntu-22.04': {
    date: '2027-06-30',
    certain: [withPool({}, '1.25'), withPool({ os_sku: 'Ubuntu' }, '1.34'), withPool({ os_sku: 'Ubuntu2204' })],
    possible: [withPool(FIPS, '1.35')],
    absent: [withPool({}, '1.24'), withPool({}, '1.35'), withPool({ os_sku: 'Ubuntu2404' }, '1.34')],
  },
  'azure-linux-2': {
    date: '2025-11-30',
    certain: ['AzureLinux', 'Mariner', 'CBLMariner'].map((osSku) => withPool({ os_sku: osSku }, '1.31')),
    absent: [withPool({ os_sku: 'AzureLinux' }, '1.32'), withPool({ os_sku: 'AzureLinux3' }, '1.31')],
  },
  'windows-server-2019': {
    date: '2026-03-01',
    certain: [withPool({ os_sku: 'Windows2019' }, '1.32')],
    possible: [withPool(WINDOWS, '1.32')],
    absent: [withPool(WINDOWS, '1.33'), withPool({ ...WINDOWS, os_sku: 'Windows2022' }, '1.32')],
  },
  'windows-server-2022': {
    date: '2028-06-30',
    certain: [withPool({ os_sku: 'Windows2022' })],
    possible: [withPool(WINDOWS, '1.25'), withPool(WINDOWS, '1.36')],
    absent: [withPool(WINDOWS, '1.24'), withPool(WINDOWS, '1.37'), withPool({ ...WINDOWS, os_sku: 'Windows2025' })],
  },
  'app-routing-nginx': {
    date: '2026-11-30',
    certain: [
      withCluster({ web_app_routing: [{}] }),
      withCluster({ web_app_routing: [{ default_nginx_controller: 'Internal' }] }),
    ],
    absent: [
      withCluster({ web_app_routing: [] }),
      withCluster({ web_app_routing: [{ default_nginx_controller: 'None' }] }),
    ],
  },
  'http-application-routing': {
    date: '2025-03-03',
    certain: [withCluster({ http_application_routing_enabled: true }), withAddOn('http_application_routing', true)],
    absent: [withCluster({ http_application_routing_enabled: false }), withAddOn('http_application_routing', false)],
  },
  'open-service-mesh': {
    date: '2027-09-30',
    certain: [withCluster({ open_service_mesh_enabled: true }), withAddOn('open_service_mesh', true)],
    absent: [withCluster({ open_service_mesh_enabled: false }), withAddOn('open_service_mesh', false)],
  },
  'istio-asm-1-25': { date: '2026-01-31', certain: [17, 25].map(withRevision), absent: [withRevision(26)] },
  'istio-asm-1-26': { date: '2026-04-30', certain: [withRevision(26)], absent: [25, 27].map(withRevision) },
  'istio-asm-1-27': { date: '2026-05-31', certain: [withRevision(27)], absent: [26, 28].map(withRevision) },
  'istio-asm-1-28': { date: '2026-08-31', certain: [withRevision(28)], absent: [27, 29].map(withRevision) },
  'istio-asm-1-29': { date: '2026-09-30', certain: [withRevision(29)], absent: [28, 30].map(withRevision) },
  'istio-asm-1-30': { date: '2026-12-31', certain: [withRevision(30)], absent: [29, 31].map(withRevision) },
  'container-insights-legacy-auth': {
    date: '2026-09-30',
    certain: [
      withCluster({ oms_agent: [{}] }),
      withCluster({ oms_agent: [{ msi_auth_for_monitoring_enabled: false }] }),
      withAddOn('oms_agent', true),
    ],
    absent: [withCluster({ oms_agent: [{ msi_auth_for_monitoring_enabled: true }] }), withAddOn('oms_agent', false)],
  },
  'legacy-entra-integration': {
    date: '2023-12-01',
    certain: [
      withEntra({ client_app_id: 'id' }),
      withCluster({ role_based_access_control: [{ azure_active_directory: [{ client_app_id: 'id' }] }] }),
    ],
    absent: [withEntra({ managed: true, client_app_id: '' })],
  },
  'custom-ca-trust-preview': {
    date: '2026-09-14',
    certain: [withPool({ custom_ca_trust_enabled: true })],
    absent: [withPool({ custom_ca_trust_enabled: false })],
  },
  'kubelet-certificate-rotation-opt-out': {
    date: '2027-04-01',
    certain: [withTag('true')],
    absent: [withTag('false'), withPool({ tags: {} })],
  },
  'wasi-node-pools': {
    date: '2025-05-05',
    certain: [withPool({ workload_runtime: 'WasmWasi' })],
    absent: [withPool({ workload_runtime: 'OCIContainer' })],
  },
}

describe.each(Object.entries(EXAMPLES))('%s', (id, { date, certain, possible = [], absent }) => {
  const findMatch = (cluster) => listMatches(cluster).find(({ retirement }) => retirement.id === id)

  test('applies only to matching clusters', () => {
    expect(certain.map((cluster) => findMatch(cluster)?.isCertain)).toEqual(certain.map(() => true))
    expect(possible.map((cluster) => findMatch(cluster)?.isCertain)).toEqual(possible.map(() => false))
    expect(absent.filter(findMatch)).toEqual([])
    expect(Object.values(findMatch(certain[0]).retirement.dates).sort()[0]).toBe(date)
  })

  test('is no violation for an unchanged cluster, even after its dates', () => {
    for (const cluster of certain) expect(listViolationIds(cluster, cluster, { today: '2031-01-01' })).toEqual([])
  })
})

test('every retirement of a cluster or pool has examples', () => {
  const ids = loadCalendar()
    .retirements.filter(({ resourceType }) => !resourceType)
    .map(({ id }) => id)
  expect(ids).toEqual(Object.keys(EXAMPLES))
})

test('an unset load_balancer_sku is basic before azurerm 2.0.0', () => {
  const listIds = (release) => listMatches(withNetwork({}), release).map(({ retirement }) => retirement.id)
  expect(listIds('1.44.0')).toEqual(['basic-load-balancer'])
  expect(listIds('2.0.0')).toEqual([])
})

test.each([
  ['helm_release', 'aad-pod-identity', ['pod-identity']],
  ['helm_release', 'ingress-nginx/ingress-nginx', ['ingress-nginx-chart']],
  ['helm_release', 'nginx-ingress', []],
  ['other_release', 'aad-pod-identity', []],
])('a %s of the chart %s has the retirements %j', (type, chart, expected) => {
  const matches = listResourceRetirements({ address: 'release', type, after: { chart } })
  expect(matches.map(({ retirement }) => retirement.id)).toEqual(expected)
})

const getPreviousDay = (date) => new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10)
const selectId = (id, ids) => ids.filter((candidate) => candidate.startsWith(`retirement/${id}`))

test.each([
  ['basic-load-balancer', '2025-09-30'],
  ['vm-sizes-may-2028', '2028-05-01'],
  ['vm-sizes-november-2028', '2028-11-15'],
  ['vm-sizes-ncv3', '2025-09-30'],
  ['vm-sizes-nvv3-nvv4', '2026-09-30'],
  ['ubuntu-18.04', '2025-07-17'],
  ['ubuntu-20.04', '2027-03-17'],
  ['ubuntu-22.04', '2027-07-01'],
  ['azure-linux-2', '2026-03-31'],
  ['windows-server-2019', '2027-04-01'],
  ['windows-server-2022', '2028-07-01'],
  ['http-application-routing', '2025-03-03'],
  ['legacy-entra-integration', '2023-12-01'],
  ['wasi-node-pools', '2025-05-05'],
])('a replacement with %s fails from %s', (id, date) => {
  const [cluster] = EXAMPLES[id].certain
  const replace = (today) => selectId(id, listViolationIds(cluster, cluster, { today, isReplaced: true }))
  expect(replace(getPreviousDay(date))).toEqual([])
  expect(replace(date)).toEqual([`retirement/${id}`])
})

test.each([
  ['vm-sizes-may-2028', '2028-05-01'],
  ['vm-sizes-november-2028', '2028-11-15'],
  ['vm-sizes-ncv3', '2025-09-30'],
  ['vm-sizes-nvv3-nvv4', '2026-09-30'],
  ['ubuntu-18.04', '2025-07-17'],
  ['ubuntu-20.04', '2027-03-17'],
  ['ubuntu-22.04', '2028-04-30'],
  ['azure-linux-2', '2026-03-31'],
  ['windows-server-2019', '2027-04-01'],
  ['windows-server-2022', '2029-06-30'],
])('a pool with %s cannot grow from %s, and can still shrink', (id, date) => {
  const [cluster] = EXAMPLES[id].certain
  const withCount = (count) => ({
    ...cluster,
    default_node_pool: [{ ...cluster.default_node_pool[0], node_count: count }],
  })
  const scale = (count, today) => selectId(id, listViolationIds(withCount(2), withCount(count), { today }))
  expect(scale(3, getPreviousDay(date))).toEqual([])
  expect(scale(3, date)).toEqual([`retirement/${id}`])
  expect(scale(1, date)).toEqual([])
})

test.each([
  ['availability-sets', '2025-10-01'],
  ['kubenet', '2028-04-01'],
  ['network-policy-manager-linux', '2028-10-01'],
  ['network-policy-manager-windows', '2026-10-01'],
  ['app-routing-nginx', '2026-12-01'],
  ['open-service-mesh', '2027-10-01'],
  ['container-insights-legacy-auth', '2026-09-30'],
  ['custom-ca-trust-preview', '2026-09-14'],
  ['kubelet-certificate-rotation-opt-out', '2027-04-01'],
])('starting to use %s needs review from %s', (id, date) => {
  const adopt = (today) => selectId(id, listViolationIds(withCluster({}), EXAMPLES[id].certain[0], { today }))
  expect(adopt(getPreviousDay(date))).toEqual([])
  expect(adopt(date)).toEqual([`retirement/${id}?`])
})

test('an upgrade away from a retired image or through a retired Istio revision is no violation', () => {
  const upgrade = (pool, from, to, today) =>
    selectId(
      '',
      listViolationIds(
        withPool({ ...pool, orchestrator_version: from }, to),
        withPool({ ...pool, orchestrator_version: to }, to),
        { today },
      ),
    )
  expect(upgrade({ os_sku: 'AzureLinux' }, '1.31', '1.32', '2027-01-05')).toEqual([])
  expect(upgrade({ os_sku: 'AzureLinux' }, '1.30', '1.31', '2027-01-05')).toEqual(['retirement/azure-linux-2'])
  expect(upgrade({}, '1.24', '1.25', '2027-08-01')).toEqual([])
  expect(listViolationIds(withRevision(27), withRevision(28))).toEqual([])
})

test('a retired value that replaces an unknown one may already be deployed', () => {
  const [before, after] = [new Unknown([]), 'Standard_NC6s_v3'].map((size) => withPool({ vm_size: size }))
  expect(listViolationIds(before, after)).toEqual(['retirement/vm-sizes-ncv3?'])
  expect(listViolationIds(withPool({}), after)).toEqual(['retirement/vm-sizes-ncv3'])
})

describe('conflicts', () => {
  const converted = withPool({ type: 'VirtualMachines', vm_size: '' })
  const identity = [{ type: 'UserAssigned' }]
  const createKubenetCluster = (profile, attributes = {}) => ({
    ...withNetwork({ network_plugin: 'kubenet', ...profile }),
    identity,
    ...attributes,
  })
  const overlay = withNetwork({ network_plugin: 'azure', network_plugin_mode: 'overlay' })
  const [azurePolicy, cilium] = ['azure', 'cilium'].map((policy) => withNetwork({ network_policy: policy }))
  const scaleSet = withPool({ type: 'VirtualMachineScaleSets' })

  test.each([
    [
      'a converted pool with its old type',
      converted,
      withPool({ type: 'AvailabilitySet' }),
      [],
      ['retirement/availability-sets'],
    ],
    ['a converted pool without a type', converted, withPool({}), [], ['retirement/availability-sets']],
    [
      'a converted pool with only its type ignored',
      converted,
      withPool({ type: 'VirtualMachines' }),
      [],
      ['retirement/availability-sets'],
    ],
    ['a converted pool with its type and size ignored', converted, converted, [], []],
    ['a new pool on a converted cluster', converted, converted, [[undefined, {}]], ['retirement/availability-sets']],
    ['a new pool beside a scale set', scaleSet, withPool({}), [[undefined, {}]], []],
    [
      'an upgraded load balancer',
      withNetwork({ load_balancer_sku: 'standard' }),
      withNetwork({ load_balancer_sku: 'basic' }),
      [],
      ['retirement/basic-load-balancer'],
    ],
    ['kubenet to overlay', createKubenetCluster({}), overlay, [], []],
    [
      'kubenet to overlay with a policy engine',
      createKubenetCluster({ network_policy: 'calico' }),
      overlay,
      [],
      ['retirement/kubenet'],
    ],
    [
      'kubenet to overlay on 1.26',
      createKubenetCluster({}, { kubernetes_version: '1.26' }),
      { ...overlay, kubernetes_version: '1.26' },
      [],
      ['retirement/kubenet'],
    ],
    [
      'kubenet to overlay on 1.27',
      createKubenetCluster({}, { kubernetes_version: '1.27' }),
      { ...overlay, kubernetes_version: '1.27' },
      [],
      [],
    ],
    [
      'kubenet to overlay with a system identity',
      createKubenetCluster({}, { identity: [{ type: 'SystemAssigned' }] }),
      overlay,
      [],
      ['retirement/kubenet?'],
    ],
    ['Cilium with Linux pools', azurePolicy, cilium, [[{}, {}]], []],
    [
      'Cilium with a Windows pool',
      azurePolicy,
      cilium,
      [[WINDOWS, WINDOWS]],
      ['retirement/network-policy-manager-linux'],
    ],
    [
      'a migrated Entra integration',
      withEntra({ managed: true }),
      withEntra({ client_app_id: 'id' }),
      [],
      ['retirement/legacy-entra-integration?'],
    ],
  ])('%s', (_, before, after, pools, expected) => {
    expect(listViolationIds(before, after, { pools })).toEqual(expected)
  })
})
