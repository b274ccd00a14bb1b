import { loadCalendar } from '../../matrix/calendar/load.ts'
import type { Retirement } from '../../matrix/calendar/model.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { TypedAttributeChange } from './assess-cluster-change.ts'
import {
  getControlPlaneVersions,
  getEffectiveMinor,
  getPoolArgumentPath,
  getPoolVersions,
  listPoolChanges,
  type PoolChange,
} from './cluster-values.ts'
import type { ClusterChange } from './model.ts'
import {
  findMatchingCondition,
  getConditionPath,
  isPoolRetirement,
  type RetirementSubject,
} from './retirement-conditions.ts'
import { selectRunningVersion } from './support-status.ts'

/** A retirement that applies to one resource instance. */
export interface RetirementMatch {
  retirement: Retirement
  address: string
  /** The dotted path of the argument that matches. */
  path: string
  isDefaultPool: boolean
  isCertain: boolean
}

function matchRetirement(
  retirement: Retirement,
  subject: RetirementSubject,
  address: string,
  pool?: PoolChange,
): RetirementMatch | [] {
  const condition = findMatchingCondition(retirement, subject)
  if (!condition) return []
  const path = pool ? getPoolArgumentPath(pool, getConditionPath(condition)) : getConditionPath(condition)
  return { retirement, address, path, isDefaultPool: pool?.blockName !== undefined, isCertain: !condition.isPossible }
}

/** Lists the retirements that apply to the cluster and the pools of `change`, once it is applied with `release`. */
export function listClusterRetirements(change: ClusterChange, release: ReleaseOrdinal): RetirementMatch[] {
  const { cluster } = change
  const controlPlane = selectRunningVersion(getControlPlaneVersions(cluster))
  const clusterSubject = { cluster: cluster?.after, minor: controlPlane?.minor, release }
  const pools = listPoolChanges(change).map((pool) => {
    const minor = getEffectiveMinor(pool.after, selectRunningVersion(getPoolVersions(pool)), controlPlane)
    return { pool, subject: { ...clusterSubject, pool: pool.after, minor } }
  })
  return loadCalendar().retirements.flatMap((retirement) => {
    if (!isPoolRetirement(retirement))
      return cluster ? matchRetirement(retirement, clusterSubject, cluster.address) : []
    return pools.flatMap(({ pool, subject }) => matchRetirement(retirement, subject, pool.address, pool))
  })
}

/** Lists the retirements that apply to a resource other than a cluster or a pool. */
export function listResourceRetirements({ address, type, after }: TypedAttributeChange): RetirementMatch[] {
  return loadCalendar()
    .retirements.filter(({ resourceType }) => resourceType === type)
    .flatMap((retirement) => matchRetirement(retirement, { resource: after }, address))
}
