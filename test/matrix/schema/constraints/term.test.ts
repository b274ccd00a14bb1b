import { RE2JS } from 're2js'
import { expect, test } from 'vitest'
import { listConstraintHistories } from '../../../../src/matrix/schema/constraints/history.ts'
import { evaluateReplacementCondition } from '../../../../src/matrix/schema/constraints/replacements.ts'
import { evaluateTerm } from '../../../../src/matrix/schema/constraints/term.ts'
import { listSchemaHistories } from '../../../../src/matrix/schema/history.ts'
import { parseOrdinal } from '../../../../src/versions/ordinal.ts'

test.each([
  [['and', null, false], false],
  [['and', null, true], null],
  [['or', null, true], true],
  [['if', null, true, true], true],
  [['if', null, true, false], null],
  [['not', null], null],
  [['lower', 1], null],
])('%j is %j', (term, expected) => {
  expect(evaluateTerm(term, {})).toBe(expected)
})

test('every recorded pattern matches as it does in Go', () => {
  const listPatterns = (term) =>
    Array.isArray(term) ? (term[0] === 'matches' ? [term[2]] : term.flatMap(listPatterns)) : []
  const patterns = new Set(
    listSchemaHistories()
      .flatMap(({ subject }) => listConstraintHistories(subject, 'accepts'))
      .flatMap(({ periods }) => periods.flatMap(({ constraint }) => listPatterns(constraint))),
  )
  const values = ['', 'a', 'Abc-def_1.x', 'é b', '10.0.0.0/8', 'a\n', 'a]b', `${'a1'.repeat(30)}!`]
  const mismatches = [...patterns].filter((pattern) => {
    const regex = RE2JS.compile(pattern)
    return values.some((value) => evaluateTerm(['matches', value, pattern], {}) !== regex.test(value))
  })
  expect(patterns.size).toBeGreaterThan(100)
  expect(mismatches).toEqual([])
})

test.each([
  ['azurerm_storage_account', 'account_replication_type', 'LRS', 'ZRS', true],
  ['azurerm_storage_account', 'account_replication_type', 'LRS', 'GRS', false],
  ['azurerm_storage_container', 'storage_account_id', 'a', 'b', null],
  ['azurerm_lb', 'frontend_ip_configuration.zones', ['1'], ['2'], null],
  ['azurerm_lb', 'frontend_ip_configuration.name', 'a', 'b', false],
  ['azurerm_kubernetes_cluster', 'oidc_issuer_enabled', true, null, true],
  ['azurerm_kubernetes_cluster', 'oidc_issuer_enabled', false, true, false],
  ['azurerm_kubernetes_cluster', 'windows_profile.gmsa', 1, 0, true],
  ['azurerm_kubernetes_cluster', 'network_profile.network_plugin', 'kubenet', 'azure', null],
])('a change to %s.%s from %j to %j replaces it: %j', (subject, path, before, after, expected) => {
  expect(evaluateReplacementCondition(subject, path.split('.'), before, after, parseOrdinal('4.74.0'))).toBe(expected)
})
