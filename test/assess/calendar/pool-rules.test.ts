import { expect, test } from 'vitest'
import { createCluster, listViolationIds, LTS, TODAY } from './support.ts'

const omitRetirements = (ids) => ids.filter((id) => !id.startsWith('retirement/'))

/** Assesses the same change of a default pool and of a pool resource, which must agree. */
function assessPool([oldControlPlane, newControlPlane], [before, after], today = TODAY) {
  const inlineIds = listViolationIds(
    createCluster(oldControlPlane, LTS, before),
    createCluster(newControlPlane, LTS, after),
    { today },
  )
  const [oldCluster, newCluster] = [oldControlPlane, newControlPlane].map((version) =>
    createCluster(version, { ...LTS, default_node_pool: null }),
  )
  expect(listViolationIds(oldCluster, newCluster, { pools: [[before, after]], today })).toEqual(inlineIds)
  return omitRetirements(inlineIds)
}

test.each([
  [['1.35', '1.36'], ['1.35', '1.36'], []],
  [['1.36', '1.36'], ['1.33', '1.36'], []],
  [['1.35', '1.35'], ['1.35', '1.36'], ['pool-version-mismatch']],
  [['1.35.2', '1.35.2'], ['1.35.1', '1.35.2'], []],
  [['1.35.2', '1.35.2'], ['1.35.2', '1.35.3'], ['pool-version-mismatch']],
  [['1.36', '1.36'], ['1.36', '1.35'], ['kubernetes-downgrade']],
  [['1.36', '1.36'], ['1.36.2', '1.36.1'], ['kubernetes-downgrade']],
  [['1.36', '1.36'], [null, '1.36'], []],
  [['1.36', '1.36'], [null, '1.35'], ['kubernetes-downgrade?']],
  [['1.36', '1.36'], ['1.35', null], []],
  [['1.35', '1.36'], ['1.33', '1.33'], []],
  [['1.35', '1.36'], ['1.32', '1.32'], ['pool-version-skew']],
  [['1.35', '1.36'], ['1.32', null], ['pool-version-skew']],
  [['1.36', '1.36'], ['1.32', '1.32'], []],
  // The control plane moves first, and a pool without a version stays where it is.
  [['1.32', '1.35'], [null, null], []],
  [['1.32', '1.36'], [null, null], ['pool-version-skew?']],
  [['1.32', '1.36'], ['1.32', '1.36'], ['pool-version-skew?']],
])('a control plane %j with a pool %j gives %j', (controlPlane, versions, expected) => {
  expect(
    assessPool(
      controlPlane,
      versions.map((version) => ({ orchestrator_version: version })),
    ),
  ).toEqual(expected)
})

test.each([
  [['1.26', '1.27'], '1.25', []],
  [['1.26', '1.27'], '1.24', ['pool-version-skew']],
  [['1.27', '1.28'], '1.25', []],
])('the skew limit is two minors before 1.28: %j with a pool on %s gives %j', (controlPlane, version, expected) => {
  const pool = { orchestrator_version: version }
  expect(assessPool(controlPlane, [pool, pool], '2024-01-01')).toEqual(expected)
})

test.each([
  ['1.37', ['pool-version-mismatch']],
  ['1.36', []],
  ['1.33', []],
  ['1.32', ['pool-version-skew']],
])('a new pool on %s beside a control plane on 1.36 gives %j', (version, expected) => {
  const cluster = createCluster('1.36')
  expect(listViolationIds(cluster, cluster, { pools: [[undefined, { orchestrator_version: version }]] })).toEqual(
    expected,
  )
})

test('the default pool of a new cluster must have the version of the control plane', () => {
  const create = (version) => listViolationIds(undefined, createCluster('1.36', {}, { orchestrator_version: version }))
  expect(create('1.36')).toEqual([])
  expect(create('1.35')).toEqual(['pool-version-mismatch'])
})

test.each([
  ['Windows2019', '1.32', '1.33'],
  ['Windows2022', '1.36', '1.37'],
  ['Windows2022', '1.23', '1.22'],
  ['Windows2025', '1.32', '1.31'],
  ['Ubuntu2204', '1.36', '1.37'],
  ['Ubuntu2204', '1.25', '1.24'],
  ['Ubuntu2404', '1.32', '1.31'],
  ['Ubuntu2404', '1.38', '1.39'],
  ['AzureLinux3', '1.28', '1.27'],
])('os_sku %s is available on %s and not on %s', (osSku, allowed, refused) => {
  const select = (version) => assessPool([version, version], [{}, { os_sku: osSku }])
  expect(select(allowed)).toEqual([])
  expect(select(refused)).toEqual(['pool-os-limit'])
})

test.each([
  ['Ubuntu2204', null, ['pool-os-limit']],
  ['Ubuntu2204', '1.36', []],
  ['AzureLinux3', null, []],
  ['Ubuntu', null, []],
])('an upgrade to 1.37 with os_sku %s and orchestrator_version %s gives %j', (osSku, version, expected) => {
  const pool = { os_sku: osSku, orchestrator_version: version }
  expect(assessPool(['1.36', '1.37'], [pool, pool])).toEqual(expected)
})
