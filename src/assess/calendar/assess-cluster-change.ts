import { Unknown, type Value } from '../../hcl/evaluator/value.ts'
import type { IsoDate } from '../../iso-date.ts'
import { CLUSTER_TYPE, NODE_POOL_TYPE } from '../../workspace/aks-types.ts'
import { listPoolChanges } from './cluster-values.ts'
import { listControlPlaneViolations } from './control-plane-rules.ts'
import { type AttributeChange, type CalendarViolation, type ClusterChange } from './model.ts'
import { listPoolViolations } from './pool-rules.ts'
import { listRetirementViolations } from './retirement-rules.ts'

export interface TypedAttributeChange extends AttributeChange {
  type: string
}

/** Lists the upgrade rules and retirements that `change` violates on `today`. An unchanged cluster violates none. */
export function assessClusterChange(change: ClusterChange, today: IsoDate): CalendarViolation[] {
  const { cluster } = change
  const pools = listPoolChanges(change)
  const controlPlaneViolations = cluster ? listControlPlaneViolations(cluster, today) : []
  // The remediation of a skipped minor also removes the skew that the skip may cause.
  const skipsMinor = controlPlaneViolations.some(({ id }) => id === 'kubernetes-skipped-minor')
  const poolViolations = pools
    .flatMap((pool) => listPoolViolations(pool, cluster))
    .filter(({ id, isCertain }) => !(skipsMinor && id === 'pool-version-skew' && !isCertain))
  return [...controlPlaneViolations, ...poolViolations, ...listRetirementViolations(cluster, pools, today)]
}

function getModuleAddress({ address, type }: TypedAttributeChange): string {
  return address.slice(0, address.lastIndexOf(`${type}.`))
}

/** Returns a function that finds the first of `clusters` that a pool's `kubernetes_cluster_id` refers to. */
function indexClusterReferences(
  clusters: TypedAttributeChange[],
): (id: Value | undefined) => TypedAttributeChange | undefined {
  const indexesById = new Map<string, number>()
  const indexesByReference = new Map<string, number>()
  for (const [index, { address, before, after }] of clusters.entries()) {
    indexesByReference.getOrInsert(`${address}.id`, index)
    for (const id of [before?.id, after.id])
      if (typeof id === 'string') indexesById.getOrInsert(id.toLowerCase(), index)
  }
  return (id) => {
    if (id instanceof Unknown)
      return clusters[Math.min(...id.causes.flatMap(({ name }) => indexesByReference.get(name) ?? []))]
    return typeof id === 'string' ? clusters[indexesById.get(id.toLowerCase()) ?? -1] : undefined
  }
}

function createClusterFinder(
  clusters: TypedAttributeChange[],
): (pool: TypedAttributeChange) => TypedAttributeChange | undefined {
  const created = clusters.filter(({ before, isReplaced }) => !before || isReplaced)
  const createdByModule = Map.groupBy(created, getModuleAddress)
  const [findReferenced, findCreated] = [indexClusterReferences(clusters), indexClusterReferences(created)]
  return (pool) => {
    const id = pool.after.kubernetes_cluster_id
    const referenced = findReferenced(id)
    if (referenced || !(id instanceof Unknown) || id.causes.length > 0) return referenced
    // A plan does not say which new cluster an id that is known after apply belongs to.
    const siblings = createdByModule.get(getModuleAddress(pool)) ?? []
    return (
      findCreated(pool.before?.kubernetes_cluster_id) ?? [siblings, created].find(({ length }) => length === 1)?.[0]
    )
  }
}

/** Groups the pools among `changes` with their clusters, and drops all other resource types. */
export function groupClusterChanges(changes: TypedAttributeChange[]): ClusterChange[] {
  const clusters = changes.filter(({ type }) => type === CLUSTER_TYPE)
  const poolsByCluster = Map.groupBy(
    changes.filter(({ type }) => type === NODE_POOL_TYPE),
    createClusterFinder(clusters),
  )
  return [
    ...clusters.map((cluster) => ({ cluster, pools: poolsByCluster.get(cluster) ?? [] })),
    ...(poolsByCluster.get(undefined) ?? []).map((pool) => ({ pools: [pool] })),
  ]
}

/** Applies `assessClusterChange` to each cluster among the resource changes of a plan, unchanged ones included. */
export function assessPlannedClusters(
  changes: (Required<Omit<TypedAttributeChange, 'isReplaced'>> & { action: string })[],
  today: IsoDate,
): CalendarViolation[] {
  const attributeChanges = changes
    .filter(({ action }) => action !== 'delete')
    .map(({ address, type, action, before, after }) => ({
      ...{ address, type, after },
      before: action === 'create' ? undefined : before,
      isReplaced: action === 'replace',
    }))
  return groupClusterChanges(attributeChanges).flatMap((change) => assessClusterChange(change, today))
}
