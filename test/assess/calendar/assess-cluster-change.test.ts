import { expect, test } from 'vitest'
import { assessPlannedClusters } from '../../../src/assess/calendar/assess-cluster-change.ts'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { createCluster, TODAY } from './support.ts'

const KNOWN_AFTER_APPLY = new Unknown([])

function createChange(module, type, action, after) {
  return { address: `module.${module}.${type}.this`, type, action, before: action === 'create' ? {} : after, after }
}
const createClusterChange = (module, action, version, id) =>
  createChange(module, 'azurerm_kubernetes_cluster', action, createCluster(version, { id }))
const createPoolChange = (module, version, id) =>
  createChange(module, 'azurerm_kubernetes_cluster_node_pool', 'create', {
    orchestrator_version: version,
    kubernetes_cluster_id: id,
  })

test.each([
  ['its id, in any case', 'none', (name) => `/Clusters/${name}`, (name) => `/clusters/${name}`],
  ['its module, if the id is known after apply', 'create', () => KNOWN_AFTER_APPLY, () => KNOWN_AFTER_APPLY],
])('a pool in a plan belongs to the cluster with %s', (_, action, getId, getReference) => {
  const changes = [
    createClusterChange('old', action, '1.35', getId('old')),
    createClusterChange('new', action, '1.36', getId('new')),
    createPoolChange('old', '1.36', getReference('old')),
    createPoolChange('new', '1.36', getReference('new')),
  ]
  expect(assessPlannedClusters(changes, TODAY)).toMatchObject([
    { id: 'pool-version-mismatch', address: 'module.old.azurerm_kubernetes_cluster_node_pool.this' },
  ])
})

test('a pool of a cluster outside the plan is not compared with another cluster', () => {
  const changes = [
    createClusterChange('a', 'none', '1.35', '/clusters/a'),
    createPoolChange('a', '1.36', '/clusters/b'),
  ]
  expect(assessPlannedClusters(changes, TODAY)).toEqual([])
})
