import { assessClusterChange } from '../../../src/assess/calendar/assess-cluster-change.ts'

export const TODAY = '2027-01-05'
export const LTS = { sku_tier: 'Premium', support_plan: 'AKSLongTermSupport' }

export const createCluster = (version, attributes = {}, pool = {}) => ({
  kubernetes_version: version,
  network_profile: [{ network_plugin: 'azure' }],
  default_node_pool: [{ vm_size: 'Standard_D4s_v5', ...pool }],
  ...attributes,
})

/** Returns the id of each violation, followed by `?` if it is not certain. `pools` are `[before, after]` pairs. */
export function listViolationIds(before, after, { pools = [], today = TODAY, isReplaced = false } = {}) {
  const change = {
    cluster: { address: 'cluster', before, after, isReplaced },
    pools: pools.map(([before, after], index) => ({ address: `pool${index}`, before, after })),
  }
  return assessClusterChange(change, today).map(({ id, isCertain }) => id + (isCertain ? '' : '?'))
}
