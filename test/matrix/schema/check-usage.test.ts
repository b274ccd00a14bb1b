import { describe, expect, test } from 'vitest'
import { explainText } from '../../../src/matrix/explain/match-entries.ts'
import { loadMatrix } from '../../../src/matrix/load.ts'
import { listSchemaChanges } from '../../../src/matrix/schema/changes.ts'
import { findSchemaProblems } from '../../../src/matrix/schema/check-usage.ts'
import { findSchemaDerivedEntry } from '../../../src/matrix/schema/fault-entries.ts'
import { getSchemaAttribute, getSchemaNode, isNestedBlock } from '../../../src/matrix/schema/history.ts'
import { loadSchemaSuccessors } from '../../../src/matrix/schema/successors.ts'
import { ALL_RELEASES_RANGE, parseOrdinal, UNBOUNDED_ORDINAL } from '../../../src/versions/ordinal.ts'
import { createBlockUsage, listProblemLabels } from './fixtures.ts'

const commonArguments = { name: 'a', resource_group_name: 'a', location: 'a' }
const subnet = { name: 'a', resource_group_name: 'a', virtual_network_name: 'a', address_prefixes: ['a'] }
const service = { name: 'a' }
const createDelegatedSubnet = (services) => ({ ...subnet, delegation: [{ name: 'a', service_delegation: services }] })
const oldPolicy = { ...subnet, enforce_private_link_service_network_policies: true }
const vault = { ...commonArguments, sku_name: 'a', tenant_id: 'a' }
const queues = { storage_account_id: 'a' }

describe('a block', () => {
  test.each([
    ['4.74.0', 'azurerm_subnet', subnet, []],
    ['4.74.0', 'azurerm_subnet', { ...subnet, address_prefixes: undefined }, []],
    ['4.74.0', 'azurerm_subnet', { ...subnet, address_prefixes: 'a' }, ['needs-list address_prefixes']],
    ['4.74.0', 'azurerm_subnet', { ...subnet, nmae: 'a', name: null }, ['required name', 'unknown nmae']],
    ['4.74.0', 'azurerm_subnet', { ...subnet, nmae: [{ inner: 1 }] }, ['unknown nmae']],
    ['4.74.0', 'azurerm_subnet', { ...subnet, delegation: {} }, ['not-an-argument delegation']],
    ['4.74.0', 'azurerm_subnet', createDelegatedSubnet([service, service]), ['too-many delegation.service_delegation']],
    ['4.74.0', 'azurerm_subnet', createDelegatedSubnet([service, { ...service, dynamic: true }]), []],
    [
      '4.74.0',
      'azurerm_subnet',
      createDelegatedSubnet([{ dynamic: true }]),
      ['required delegation.service_delegation.name'],
    ],
    ['4.74.0', 'azurerm_subnte', subnet, ['unknown']],
    ['4.74.0', 'azurerm_sql_server', { nmae: 'a' }, ['removed']],
    ['5.2.0', 'azurerm_key_vault', vault, ['required rbac_authorization_enabled']],
    ['2.0.0', 'azurerm_subnet', subnet, ['not-yet-added address_prefixes', 'required address_prefix']],
    [
      '3.82.0',
      'azurerm_subnet_route_table_association',
      { subnet_id: 'a', route_table_id: 'a', timeouts: [{ update: 'a' }] },
      ['removed timeouts.update'],
    ],
  ])('on %s: %s %j gives %j', (version, subject, body, expected) => {
    expect(listProblemLabels(version, subject, body).sort()).toEqual(expected)
  })

  test('has problems located at the argument, the last excess block, or the block that lacks an argument', () => {
    const body = { ...createDelegatedSubnet([service, service]), nmae: 'a' }
    delete body.name
    const locations = findSchemaProblems('azurerm_subnet', createBlockUsage(body), [])
      .filter(({ range }) => range.until > parseOrdinal('5.2.0'))
      .map(({ path, location }) => [path, location])
    expect(locations).toEqual([
      ['nmae', 'nmae'],
      ['delegation.service_delegation', 'service_delegation[1]'],
      ['name', 'top'],
    ])
  })
})

describe('releases with no trusted schema', () => {
  test.each(['3.115.0', '3.116.0', '3.117.1'])('%s still accepts what 4.0.0 removes', (version) => {
    expect(listProblemLabels(version, 'azurerm_subnet', oldPolicy)).toEqual([
      'deprecated enforce_private_link_service_network_policies',
    ])
    const alert = { name: 'a', resource_group_name: 'a', scopes: ['a'], criteria: [{ category: 'a' }] }
    expect(listProblemLabels(version, 'azurerm_monitor_activity_log_alert', alert)).toEqual([])
    expect(listProblemLabels('4.0.0', 'azurerm_monitor_activity_log_alert', alert)).toEqual(['required location'])
  })

  test.each(['4.68.0', '4.69.0'])('%s is not treated as 5.0.0', (version) => {
    expect(listProblemLabels(version, 'azurerm_key_vault', vault)).toEqual([])
  })

  test('the first release of a major has its removals, though no build of it was read', () => {
    expect(listProblemLabels('3.0.0', 'azurerm_subnet', { ...subnet, address_prefix: 'a' })).toEqual([
      'removed address_prefix',
    ])
  })

  test('an addition between two builds has its exact release', () => {
    const listSubnetProblems = (version) =>
      listProblemLabels(version, 'azurerm_subnet', undefined, ['address_prefixes'])
    expect(['2.7.0', '2.8.0'].map(listSubnetProblems)).toEqual([['not-yet-added address_prefixes'], []])
  })

  test('3.117.0 has the types backported from 4.9.0', () => {
    const listQueueProblems = (version) =>
      listProblemLabels(version, 'azurerm_storage_account_queue_properties', queues)
    expect(['3.115.0', '3.117.1', '4.8.0', '4.9.0'].map(listQueueProblems)).toEqual([
      ['not-yet-added'],
      [],
      ['removed'],
      [],
    ])
  })

  test('reports no problem for releases before the history, or for new names after it', () => {
    expect(listProblemLabels('1.34.0', 'azurerm_subnet', subnet)).toEqual([])
    expect(listProblemLabels('5.3.0', 'azurerm_subnet', { ...subnet, newer: 1, address_prefix: 'a' })).toEqual([
      'removed address_prefix',
    ])
  })
})

test('the provider block requires features only if it is not empty, and no argument that an environment variable can set', () => {
  expect(listProblemLabels('3.62.1', 'provider', {})).toEqual([])
  expect(listProblemLabels('3.70.0', 'provider', { features: [{}] })).toEqual([])
  expect(listProblemLabels('4.74.0', 'provider', { subscription_id: 'a' })).toEqual(['required features'])
})

test.each([
  ['id', []],
  ['tags.Anything', []],
  ['kube_config[].host', []],
  ['kube_config[].hots', ['unknown kube_config.hots']],
  ['addon_profile[].oms_agent[].enabled', ['removed addon_profile']],
  [
    'network_profile[].load_balancer_profile[].effective_outbound_ips[]',
    ['set-index network_profile.load_balancer_profile.effective_outbound_ips'],
  ],
])('reading %s of a cluster on 4.74.0 gives %j', (reference, expected) => {
  expect(listProblemLabels('4.74.0', 'azurerm_kubernetes_cluster', undefined, [reference])).toEqual(expected)
})

describe('the manual step', () => {
  const getManualStep = (subject, body = {}) =>
    findSchemaProblems(subject, createBlockUsage(body), []).find(({ entry }) => entry.id.includes('/removed/')).manual

  test('imports a removed type as its successor', () => {
    const manual = getManualStep('azurerm_sql_server')
    expect(manual).toContain('removed {\n  from = azurerm_sql_server.{name}\n  lifecycle {\n    destroy = false')
    expect(manual).toContain('import {\n  to = azurerm_mssql_server.{name}\n  id = "{state.id}"')
  })

  test('imports nothing where the successor is another service', () => {
    expect(getManualStep('azurerm_mysql_server')).toContain('azurerm_mysql_flexible_server')
    expect(getManualStep('azurerm_mysql_server')).not.toContain('import')
  })

  test("names an argument's successor, or the release that reintroduces it", () => {
    expect(getManualStep('azurerm_key_vault_certificate', { vault_uri: 'a' })).toContain('with key_vault_id')
    expect(getManualStep('azurerm_storage_account_queue_properties')).toContain('Use 4.9.0 or later')
  })

  test('names only existing successors of removed types and paths', () => {
    const splitSubjectPath = (name) => /^((?:data\.)?\w+)\.?(.*)/.exec(name).slice(1)
    const { importAs, replaceWith, paths } = loadSchemaSuccessors()
    for (const [name, replacements] of Object.entries({ ...importAs, ...replaceWith, ...paths })) {
      const removal = getSchemaNode(...splitSubjectPath(name)).steps.find(({ attribute }) => !attribute)
      for (const replacement of replacements.filter((candidate) => !candidate.includes('azuread_'))) {
        const subjectAndPath = replacement.includes('azurerm_')
          ? splitSubjectPath(replacement)
          : [splitSubjectPath(name)[0], replacement]
        expect(
          getSchemaAttribute(...subjectAndPath, removal.from + parseOrdinal('0.1.0')),
          `${name}: ${replacement}`,
        ).toBeDefined()
      }
    }
  })
})

test('the history supports lookups of single paths', () => {
  expect(isNestedBlock('azurerm_kubernetes_cluster', 'addon_profile.oms_agent')).toBe(true)
  expect(isNestedBlock('azurerm_route_table', 'route')).toBe(true)
  expect(['tags', 'kube_config', 'nmae'].some((path) => isNestedBlock('azurerm_kubernetes_cluster', path))).toBe(false)
  const getSkuAttribute = (version) => getSchemaAttribute('azurerm_public_ip', 'sku', parseOrdinal(version))
  expect(getSkuAttribute('3.117.1')).toEqual({ type: 'string', optional: true, forceNew: true, default: 'Basic' })
  expect(['2.99.0', '4.0.0'].map((version) => getSkuAttribute(version).default)).toEqual(['Basic', 'Standard'])
  expect(
    getSchemaAttribute('azurerm_kubernetes_cluster', 'addon_profile.oms_agent', parseOrdinal('3.0.0')),
  ).toBeUndefined()
})

describe('ids', () => {
  test('that name a release are explained', async () => {
    const id = 'schema/default/azurerm_powerbi_embedded.mode@5.0.0'
    expect(explainText(id, await loadMatrix())).toMatchObject([{ entry: { id, effect: 'replace' } }])
  })

  test('resolve to their entry', () => {
    expect(findSchemaDerivedEntry('schema/removed/azurerm_subnet.address_prefix')).toMatchObject({
      title: 'azurerm_subnet no longer has address_prefix',
      detail: 'It was removed in 3.0.0.',
      affects: [{ subject: 'azurerm_subnet', introduced: '3.0.0' }],
    })
    const changes = listSchemaChanges(undefined, { from: parseOrdinal('4.0.0'), until: UNBOUNDED_ORDINAL })
    expect(changes.length).toBeGreaterThan(1000)
    expect(changes.filter(({ entry }) => findSchemaDerivedEntry(entry.id)?.title !== entry.title)).toEqual([])
  })

  test.each([
    'schema/removed/azurerm_subnet.name',
    'schema/removed/azurerm_subnte.name',
    'schema/constructor/azurerm_subnet.name',
    'schema/default/azurerm_public_ip.sku@3.0.0',
    'schema/removed/../../package',
  ])('%s resolves to no entry', (id) => {
    expect(findSchemaDerivedEntry(id)).toBeUndefined()
  })
})

test("a type's changes are listed oldest first", () => {
  const changes = listSchemaChanges('azurerm_subnet', ALL_RELEASES_RANGE)
  const listPathChanges = (path) => changes.filter((change) => change.path === path)
  expect(listPathChanges('address_prefix').map(({ entry }) => entry.id.split('/')[1])).toEqual([
    'exactly-one',
    'deprecated',
    'removed',
  ])
  expect(listPathChanges('name')).toEqual([])
})
