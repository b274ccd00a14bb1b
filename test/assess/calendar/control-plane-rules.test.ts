import { expect, test } from 'vitest'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { createCluster, listViolationIds, LTS, TODAY } from './support.ts'

const createUnknown = () => new Unknown([{ kind: 'variable', name: 'var.value' }])

test.each([
  ['1.35', '1.36', TODAY, []],
  ['1.35.1', '1.35.4', TODAY, []],
  ['1.35.4', '1.35', TODAY, []],
  ['1.35', '1.37', TODAY, ['kubernetes-skipped-minor']],
  ['1.35.9', '1.37.0', TODAY, ['kubernetes-skipped-minor']],
  ['1.36', '1.35', TODAY, ['kubernetes-downgrade']],
  ['1.35.10', '1.35.9', TODAY, ['kubernetes-downgrade']],
  ['1.30', '1.30', TODAY, []],
  ['1.30.1', '1.30.2', TODAY, []],
  // Out of support, Azure allows a skip to the oldest supported minor, but not in the provider's order of requests.
  ['1.34', '1.35', TODAY, []],
  ['1.32', '1.35', TODAY, ['kubernetes-skipped-minor?']],
  ['1.32', '1.36', TODAY, ['kubernetes-skipped-minor']],
  ['1.32', '1.34', TODAY, ['kubernetes-skipped-minor']],
  ['1.33', '1.35', '2026-07-31', ['kubernetes-skipped-minor']],
  ['1.33', '1.35', '2026-12-01', ['kubernetes-skipped-minor?']],
  ['1.33', '1.34', '2026-11-30', []],
  ['1.33', '1.34', '2026-12-01', ['kubernetes-minor-not-offered?']],
  ['1.35', '1.36', '2026-06-29', ['kubernetes-minor-not-offered?']],
  ['1.35', '1.36', '2026-06-30', []],
  // Minors and dates past the calendar.
  ['1.37', '1.38', TODAY, []],
  ['1.36', '1.38', TODAY, ['kubernetes-skipped-minor']],
  ['1.40', '1.41', '2030-01-01', []],
  ['1.37', '1.40', '2030-01-01', ['kubernetes-skipped-minor?']],
])('standard support from %s to %s on %s gives %j', (from, to, today, expected) => {
  expect(listViolationIds(createCluster(from), createCluster(to), { today })).toEqual(expected)
})

test.each([
  ['1.33', LTS, '1.35', LTS, []],
  ['1.32', LTS, '1.34', LTS, []],
  ['1.30', LTS, '1.33', LTS, []],
  ['1.29', LTS, '1.31', LTS, ['kubernetes-minor-not-offered?']],
  ['1.35', LTS, '1.34', LTS, ['kubernetes-downgrade']],
  ['1.33', {}, '1.33', LTS, []],
  ['1.33', {}, '1.35', LTS, []],
  ['1.31', {}, '1.33', LTS, ['kubernetes-skipped-minor?']],
  ['1.35', {}, '1.37', { sku_tier: 'Premium' }, ['kubernetes-skipped-minor']],
  ['1.35', LTS, '1.37', {}, ['kubernetes-skipped-minor']],
  ['1.36', {}, '1.36', { ...LTS, sku_tier: null }, ['lts-needs-premium']],
  ['1.36', LTS, '1.36', { ...LTS, sku_tier: 'Standard' }, ['lts-needs-premium']],
  ['1.36', {}, '1.36', { ...LTS, sku_tier: createUnknown() }, ['lts-needs-premium?']],
  ['1.35', LTS, '1.35', {}, []],
  ['1.34', LTS, '1.34', {}, ['lts-disabled-out-of-support']],
  ['1.34', LTS, '1.35', {}, ['lts-disabled-out-of-support']],
])('%s with %j to %s with %j gives %j', (from, oldPlan, to, newPlan, expected) => {
  expect(listViolationIds(createCluster(from, oldPlan), createCluster(to, newPlan))).toEqual(expected)
})

test('long-term support can be disabled up to the last day of standard support', () => {
  const disable = (today) => listViolationIds(createCluster('1.35', LTS), createCluster('1.35'), { today })
  expect(disable('2027-03-31')).toEqual([])
  expect(disable('2027-04-01')).toEqual(['lts-disabled-out-of-support'])
})

test.each([
  ['1.35', {}, '2027-03-31', []],
  ['1.35', {}, '2027-04-01', ['kubernetes-minor-not-offered']],
  ['1.35', LTS, '2028-03-31', []],
  ['1.35', LTS, '2028-04-01', ['kubernetes-minor-not-offered']],
  ['1.37', {}, '2027-11-01', ['kubernetes-minor-not-offered?']],
  ['1.38', {}, TODAY, []],
  [null, {}, TODAY, []],
])('creating or replacing a cluster on %s with %j on %s gives %j', (version, plan, today, expected) => {
  const cluster = createCluster(version, plan)
  expect(listViolationIds(undefined, cluster, { today })).toEqual(expected)
  expect(listViolationIds(cluster, cluster, { today, isReplaced: true })).toEqual(expected)
})

test('an existing cluster that is out of support can scale and add a pool', () => {
  const [before, after] = [2, 5].map((count) => createCluster('1.33', {}, { node_count: count }))
  expect(listViolationIds(before, after, { pools: [[undefined, { vm_size: 'Standard_D4s_v5' }]] })).toEqual([])
})

test('a replacement may have a lower minor than the cluster that it replaces', () => {
  expect(listViolationIds(createCluster('1.37'), createCluster('1.35'), { isReplaced: true })).toEqual([])
})

test('the resolved patch version in state shows a downgrade', () => {
  const before = createCluster('1.35', { current_kubernetes_version: '1.35.5' })
  expect(listViolationIds(before, createCluster('1.35.5'))).toEqual([])
  expect(listViolationIds(before, createCluster('1.35.4'))).toEqual(['kubernetes-downgrade'])
})

test('an unknown value needs review only if it changes or decides a rule', () => {
  const unknown = createUnknown()
  const unknownPlan = { sku_tier: unknown, support_plan: unknown }
  expect(listViolationIds(createCluster(unknown, unknownPlan), createCluster(unknown, unknownPlan))).toEqual([])
  expect(listViolationIds(createCluster('1.35', unknownPlan), createCluster('1.36', unknownPlan))).toEqual([])
  expect(listViolationIds(createCluster('1.35', unknownPlan), createCluster('1.37', unknownPlan))).toEqual([
    'kubernetes-skipped-minor?',
  ])
  for (const [from, to] of [
    [unknown, createUnknown()],
    ['1.35', unknown],
    [unknown, '1.35'],
    [null, '1.35'],
  ])
    expect(listViolationIds(createCluster(from), createCluster(to))).toEqual(['kubernetes-version-unknown?'])
})
