import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { getNodeAttribute, listSchemaHistories } from '../../../src/matrix/schema/history.ts'
import { flattenSchemaTree } from '../../../src/matrix/schema/model.ts'
import { parseOrdinal } from '../../../src/versions/ordinal.ts'
import { createTerraformEnv } from '../../support/toolchain.ts'
import { formatHclBlock, listProblemLabels } from './fixtures.ts'

const BUILDS = ['1.35.0', '1.44.0', '2.20.0', '2.99.0', '3.42.0', '3.62.1', '4.59.0', '4.74.0']

const commonArguments = { name: 'example', resource_group_name: 'group', location: 'westeurope' }
const subnet = { name: 'example', resource_group_name: 'group', virtual_network_name: 'network' }
const route = { name: 'a', address_prefix: '10.0.0.0/8', next_hop_type: 'VnetLocal' }
const delegation = { name: 'a', service_delegation: [{ name: 'Microsoft.Web/serverFarms' }] }
const subnetWithPrefixes = { ...subnet, address_prefixes: ['10.0.0.0/24'] }

/** Lists of objects are blocks. Every value passes the provider's validation functions. */
const CONFIGURATIONS = [
  ['azurerm_resource_group', { name: 'example', location: 'westeurope' }],
  ['azurerm_resource_group', { name: 'example' }],
  ['azurerm_resource_group', { name: 'example', location: null }],
  ['azurerm_resource_group', { name: ['example'], location: 'westeurope' }],
  ['azurerm_resource_group', { name: 'example', location: 'westeurope', tags: 'a' }],
  ['azurerm_resource_group', { name: 'example', location: 'westeurope', tags: [{ a: 'b' }] }],
  ['azurerm_resource_group', { name: 'example', location: 'westeurope', timeouts: [{ create: '1h' }] }],
  ['azurerm_resource_group', { name: 'example', location: 'westeurope', timeouts: [{}, {}] }],
  ['azurerm_resource_group', { name: 'example', location: 'westeurope', timeouts: { create: '1h' } }],
  ['azurerm_resource_gruop', { name: 'example' }],
  ['azurerm_subnet', { ...subnet, address_prefix: '10.0.0.0/24' }],
  ['azurerm_subnet', { ...subnetWithPrefixes, address_prefix: null }],
  ['azurerm_subnet', subnetWithPrefixes],
  ['azurerm_subnet', { ...subnetWithPrefixes, delegation: [delegation] }],
  ['azurerm_subnet', { ...subnetWithPrefixes, delegation: [{ name: 'a' }] }],
  ['azurerm_subnet', { ...subnetWithPrefixes, enforce_private_link_endpoint_network_policies: true }],
  ['azurerm_route_table', { ...commonArguments, route: [route] }],
  ['azurerm_route_table', { ...commonArguments, route: [] }],
  ['azurerm_route_table', { ...commonArguments, subnets: ['a'] }],
  ['azurerm_route_table', { ...commonArguments, subnets: null }],
  ['azurerm_route_table', { ...commonArguments, bgp_route_propagation_enabled: true }],
  ['azurerm_dashboard', { ...commonArguments, dashboard_properties: '{"lenses":{}}' }],
  ['data.azurerm_subnet', subnet],
  ['data.azurerm_subnet', subnetWithPrefixes],
]

const serializeFlags = ({ required, optional, computed, sensitive }) =>
  JSON.stringify([required, optional, computed, sensitive].map(Boolean))

function listTypePaths(type, prefix) {
  if (typeof type === 'string') return []
  if (type[0] !== 'object') return listTypePaths(type[1], prefix)
  return Object.entries(type[1]).flatMap(([name, memberType]) => [
    [`${prefix}.${name}`],
    ...listTypePaths(memberType, `${prefix}.${name}`),
  ])
}

/** Reads a build's schema independently of the generator, so that a generator bug is detected. */
function listBlockPaths(block, prefix) {
  return [
    ...Object.entries(block.attributes ?? {}).flatMap(([name, attribute]) => [
      [`${prefix}.${name}`, attribute],
      ...listTypePaths(attribute.type, `${prefix}.${name}`),
    ]),
    ...Object.entries(block.block_types ?? {}).flatMap(([name, nested]) => [
      [`${prefix}.${name}`, nested],
      ...listBlockPaths(nested.block, `${prefix}.${name}`),
    ]),
  ]
}

function isSameDeclaration(path, actual, recorded) {
  if (!actual || path.startsWith('provider.')) return true
  if (actual.nesting_mode) {
    const isSameLimit = actual.max_items === recorded.maxItems && actual.min_items === recorded.minItems
    return recorded.block && isSameLimit && recorded.type.startsWith(actual.nesting_mode.replace('single', 'object'))
  }
  return (
    !recorded.block &&
    serializeFlags(actual) === serializeFlags(recorded) &&
    recorded.type.startsWith([actual.type].flat()[0])
  )
}

const nodes = listSchemaHistories().flatMap(flattenSchemaTree)

describe.each(BUILDS)('azurerm %s', (version) => {
  let options

  beforeAll(() => {
    const cwd = mkdtempSync(join(tmpdir(), 'schema-'))
    options = { cwd, env: { ...process.env, ...createTerraformEnv({ azurerm: BUILDS }) }, maxBuffer: 2 ** 28 }
    const azurerm = { source: 'hashicorp/azurerm', version }
    writeFileSync(join(cwd, 'versions.tf.json'), JSON.stringify({ terraform: { required_providers: { azurerm } } }))
    execFileSync('terraform', ['init'], options)
  })
  afterAll(() => rmSync(options.cwd, { recursive: true }))

  test('declares exactly the paths and attributes that the history records', () => {
    const dump = JSON.parse(execFileSync('terraform', ['providers', 'schema', '-json'], options))
    const { provider, resource_schemas, data_source_schemas } = Object.values(dump.provider_schemas)[0]
    const subjects = [
      ['provider', provider],
      ...Object.entries(resource_schemas),
      ...Object.entries(data_source_schemas).map(([type, schema]) => [`data.${type}`, schema]),
    ]
    const actual = new Map(subjects.flatMap(([subject, { block }]) => [[subject], ...listBlockPaths(block, subject)]))
    for (const [subject] of subjects) if (!actual.get(`${subject}.id`)?.required) actual.delete(`${subject}.id`)
    const recorded = new Map(
      nodes
        .map((node) => [
          [node.subject, node.path].filter(Boolean).join('.'),
          getNodeAttribute(node, parseOrdinal(version)),
        ])
        .filter(([, attribute]) => attribute),
    )

    expect([...actual.keys()].filter((path) => !recorded.has(path))).toEqual([])
    expect([...recorded.keys()].filter((path) => !actual.has(path))).toEqual([])
    expect([...actual].filter(([path, declared]) => !isSameDeclaration(path, declared, recorded.get(path)))).toEqual([])
  })

  test('rejects exactly the configurations for which the schema check reports a certain problem', () => {
    CONFIGURATIONS.forEach(([subject, body], index) => {
      writeFileSync(join(options.cwd, `${index}.tf`), formatHclBlock(subject, `case${index}`, body))
    })
    const { diagnostics } = JSON.parse(spawnSync('terraform', ['validate', '-json'], options).stdout)
    const rejectedFiles = new Set(
      diagnostics.flatMap(({ severity, range }) => (severity === 'error' ? range.filename : [])),
    )

    const expected = CONFIGURATIONS.filter((_, index) => rejectedFiles.has(`${index}.tf`))
    const isRejection = (id) => !id.startsWith('deprecated') && !id.endsWith('?')
    expect(
      CONFIGURATIONS.filter(([subject, body]) => listProblemLabels(version, subject, body).some(isRejection)),
    ).toEqual(expected)
  })
})
