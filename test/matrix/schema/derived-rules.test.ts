import { globSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { beforeAll, describe, expect, test } from 'vitest'
import { loadHclParser } from '../../../src/hcl/parser/grammar.ts'
import { compileMatrixFiles } from '../../../src/matrix/entries/compile.ts'
import { deriveSchemaRules } from '../../../src/matrix/schema/derived-rules.ts'
import { getSchemaAttribute, listSchemaHistories } from '../../../src/matrix/schema/history.ts'
import { isReadOnlyAttribute } from '../../../src/matrix/schema/model.ts'
import { parseOrdinal, UNBOUNDED_ORDINAL } from '../../../src/versions/ordinal.ts'

beforeAll(loadHclParser)

const listDerivedRules = (subject, path, yamlRules = []) =>
  deriveSchemaRules(subject, yamlRules).filter(
    ({ entry }) => entry.id.includes(`${subject}.${path}@`) && !entry.id.startsWith('schema/case/'),
  )
const createRange = (version, until = UNBOUNDED_ORDINAL) => ({ from: parseOrdinal(version), until })

describe('a changed default', () => {
  test('is set explicitly, and counts as a replacement if it forces one', () => {
    expect(listDerivedRules('azurerm_public_ip', 'sku')).toMatchObject([
      {
        range: createRange('4.0.0'),
        edits: [{ kind: 'default', path: 'sku', value: 'Basic', newDefault: 'Standard' }],
        entry: { kind: 'change', class: 'blocks', effect: 'replace' },
      },
    ])
    expect(listDerivedRules('azurerm_log_analytics_cluster', 'size_gb')[0].entry.effect).toBe('silent-change')
  })

  test('is covered by a YAML rule of the same major, but not by one of another', () => {
    const createYamlRules = (version) => [
      { range: createRange(version), edits: [{ kind: 'default', path: 'sku', value: 'Basic' }] },
    ]
    expect(listDerivedRules('azurerm_public_ip', 'sku', createYamlRules('4.0.0'))).toEqual([])
    expect(listDerivedRules('azurerm_public_ip', 'sku', createYamlRules('3.0.0'))).toHaveLength(1)
  })

  test('that is later reverted applies only in between, and the revert only to releases that had it', () => {
    expect(listDerivedRules('azurerm_nginx_deployment', 'capacity')).toMatchObject([
      { range: createRange('3.83.0', parseOrdinal('4.0.0')), entry: { class: 'blocks-with-state' } },
      { range: createRange('4.0.0'), from: '>= 3.83.0', edits: [], entry: { class: 'advice' } },
    ])
  })

  test.each([
    ['none to false', 'azurerm_disk_encryption_set', 'auto_key_rotation_enabled'],
    ['its case', 'azurerm_search_service', 'hosting_mode'],
    ['"None" to none', 'azurerm_dedicated_host', 'license_type'],
    ['the environment', 'provider', 'features.resource_group.prevent_deletion_if_contains_resources'],
    ['becoming required, when the old value may be rejected', 'azurerm_synapse_spark_pool', 'spark_version'],
  ])('by %s gives no rule', (_, subject, path) => {
    expect(listDerivedRules(subject, path)).toEqual([])
  })
})

describe('a value that is no longer computed', () => {
  test('comes from state if a default would overwrite it', () => {
    expect(listDerivedRules('azurerm_firewall_policy', 'sku')).toMatchObject([
      {
        edits: [{ kind: 'fromState', path: 'sku', unless: ['Standard', ''] }],
        entry: { class: 'blocks-with-state', effect: 'replace' },
      },
    ])
  })

  test('needs a manual step if it is a block', () => {
    const [rule] = listDerivedRules('azurerm_key_vault_key', 'rotation_policy')
    expect(rule.edits).toEqual([])
    expect(rule.when.text).toContain('filled(state.rotation_policy)')
  })

  test('gives no rule if it is just no longer sent', () => {
    expect(listDerivedRules('azurerm_cdn_endpoint', 'probe_path')).toEqual([])
  })
})

test('an argument that starts to force replacement is advice where it is set', () => {
  expect(listDerivedRules('azurerm_nat_gateway', 'sku_name')).toMatchObject([
    { when: { text: 'written.sku_name' }, entry: { class: 'advice', effect: 'replace' } },
  ])
})

test('no derived edit writes a secret, or an argument that the last release in its range lacks', () => {
  const rules = listSchemaHistories().flatMap(({ subject }) => deriveSchemaRules(subject, []))
  const invalidRules = rules.filter(({ subject, range, edits }) =>
    edits.some(({ path }) => {
      const lastAttribute = getSchemaAttribute(subject, path, range.until - 1)
      return !lastAttribute || isReadOnlyAttribute(lastAttribute) || lastAttribute.sensitive
    }),
  )
  expect(rules.length).toBeGreaterThan(100)
  expect(invalidRules.map(({ entry }) => entry.id)).toEqual([])
})

describe('each step in matrices/renames', () => {
  let steps

  beforeAll(async () => {
    const cwd = fileURLToPath(new URL('../../../matrices/renames', import.meta.url))
    // A restructuring goes through paths that no release has, so only its examples can check it.
    const names = globSync('*.yaml', { cwd, exclude: ['*-restructured.yaml', '*-front-door.yaml'] })
    const { entries } = await compileMatrixFiles(names.map((name) => `${cwd}/${name}`))
    steps = entries.flatMap(({ rules }) => rules).flatMap((rule) => rule.edits.map((edit) => ({ ...rule, edit })))
  })

  function expectAllSteps(kinds, predicate) {
    const relevantSteps = steps.filter(({ edit }) => kinds.includes(edit.kind))
    const invalidSteps = relevantSteps.filter(({ subject, range, edit }) => {
      const createAttributeLookup = (release) => (path) => getSchemaAttribute(subject, path, release)
      // 2.0.0 and 3.0.0 have no build, so what they add is seen a release later.
      return !predicate(
        edit,
        createAttributeLookup(range.from - 1),
        createAttributeLookup(range.from + parseOrdinal('0.1.0')),
      )
    })
    expect(relevantSteps.length).toBeGreaterThan(0)
    expect(invalidSteps.map(({ entry, subject }) => `${entry.id} ${subject}`)).toEqual([])
  }

  test('removes only paths that its major removes', () => {
    expectAllSteps(['move', 'remove', 'reads'], ({ from, path = from }, before, after) => before(path) && !after(path))
  })

  test('moves to an argument that can be set, and converts the value if its type differs', () => {
    const normalizeType = ({ type }) => type.replace('set(', 'list(')
    expectAllSteps(['move'], ({ from, to, as }, before, after) => {
      return (
        after(to) && !isReadOnlyAttribute(after(to)) && (as || normalizeType(before(from)) === normalizeType(after(to)))
      )
    })
  })

  test('points references at an attribute that exists', () => {
    expectAllSteps(['reads'], ({ to }, _, after) => after(to))
  })

  test('writes values only to arguments that both releases have', () => {
    expectAllSteps(['default', 'map'], ({ path }, before, after) => before(path) && after(path))
  })
})
