// A retirement affects a verdict only through a change that runs into it, or a state that Azure has already changed.
import type { ValueObject } from '../../hcl/evaluator/value.ts'
import type { IsoDate } from '../../iso-date.ts'
import { loadCalendar } from '../../matrix/calendar/load.ts'
import type { Retirement, RetirementConflict } from '../../matrix/calendar/model.ts'
import { RETIREMENT_ID_PREFIX } from '../../verdict/finding-ids.ts'
import { isLaterKubernetesVersion } from '../../versions/kubernetes-version.ts'
import {
  describePool,
  getControlPlaneVersions,
  getEffectiveMinor,
  getPoolArgumentPath,
  getPoolVersions,
  type PoolChange,
} from './cluster-values.ts'
import type { AttributeChange, CalendarViolation } from './model.ts'
import {
  findMatchingCondition,
  getConditionPath,
  isPoolRetirement,
  matchesRetirementCondition,
  type RetirementSubject,
  testsUnknownValue,
} from './retirement-conditions.ts'

/** A cluster or one of its pools, as the conditions of retirements see it before and after a change. */
interface SubjectChange {
  address: string
  pool?: PoolChange
  /** Undefined if the subject is new. */
  before?: RetirementSubject
  after: RetirementSubject
  /** Whether the change creates the subject, for the first time or as a replacement. */
  isCreated: boolean
}

function createClusterSubject(cluster: AttributeChange): SubjectChange {
  const { address, before, after, isReplaced = false } = cluster
  const versions = getControlPlaneVersions(cluster)
  return {
    address,
    before: before && { cluster: before, minor: versions.before?.minor },
    after: { cluster: after, minor: versions.after?.minor },
    isCreated: !before || isReplaced,
  }
}

function createPoolSubject(pool: PoolChange, cluster: AttributeChange | undefined): SubjectChange {
  const [versions, controlPlane] = [getPoolVersions(pool), getControlPlaneVersions(cluster)]
  const deployed = pool.before ?? pool.replaced
  const createSubject = (attributes: ValueObject, side: 'before' | 'after'): RetirementSubject => ({
    cluster: cluster?.[side],
    pool: attributes,
    minor: getEffectiveMinor(attributes, versions[side], controlPlane[side]),
  })
  const [before, after] = [deployed && createSubject(deployed, 'before'), createSubject(pool.after, 'after')]
  return { address: pool.address, pool, before, after, isCreated: !pool.before }
}

/** An upgrade adds surge nodes. */
function addsNodes(pool: PoolChange): boolean {
  const { before, after } = getPoolVersions(pool)
  const grows = (name: string): boolean => Number(pool.after[name] ?? NaN) > Number(pool.before?.[name] ?? NaN)
  return (
    grows('node_count') || grows('min_count') || Boolean(before && after && isLaterKubernetesVersion(after, before))
  )
}

function hasBegun(date: IsoDate | undefined, today: IsoDate): boolean {
  return date !== undefined && today >= date
}

/** `supportEnds` is the last supported day, and each other date is the first day of its effect. */
function findPassedDate({ dates: { supportEnds, ...otherDates } }: Retirement, today: IsoDate): IsoDate | undefined {
  return supportEnds && today > supportEnds ? supportEnds : Object.values(otherDates).find((date) => today >= date)
}

function checkRetirement(retirement: Retirement, change: SubjectChange, today: IsoDate): CalendarViolation | undefined {
  const { address, pool, before, after, isCreated } = change
  const condition = findMatchingCondition(retirement, after)
  if (!condition || condition.isPossible) return undefined
  // An upgrade that selects another OS image is not an adoption of that image.
  const isAdopted = !before || !findMatchingCondition(retirement, { ...before, minor: after.minor })
  const { creation, scaling } = retirement.refuses ?? {}
  const createViolation = (action: string, cause: string, isCertain: boolean): CalendarViolation => ({
    id: RETIREMENT_ID_PREFIX + retirement.id,
    address,
    path: pool ? getPoolArgumentPath(pool, getConditionPath(condition)) : getConditionPath(condition),
    title: `${pool ? describePool(pool) : address} would ${action} a feature ${cause}: ${retirement.title}`,
    manual: retirement.remediations.map(({ step }) => step).join('\n\n'),
    effect: isCertain ? 'apply-fails' : 'silent-change',
    isCertain,
    sources: retirement.sources,
  })
  const action = !isCreated ? 'start to use' : before ? 'be deleted and created again with' : 'be created with'
  if ((isCreated || isAdopted) && hasBegun(creation, today))
    return createViolation(
      action,
      `that Azure refuses since ${creation}`,
      isCreated || !testsUnknownValue(condition, before!),
    )
  if (pool && addsNodes(pool) && hasBegun(scaling, today))
    return createViolation('add nodes with', `that Azure refuses since ${scaling}`, true)
  const passedDate = isAdopted && !retirement.allowsAdoption && findPassedDate(retirement, today)
  return passedDate ? createViolation(action, `that was retired on ${passedDate}`, false) : undefined
}

function hasConflict(conflict: RetirementConflict, cluster: SubjectChange, pools: SubjectChange[]): boolean {
  const poolResources = pools.filter(({ pool }) => !pool!.blockName)
  if (conflict.addsFirstPool && (poolResources.length === 0 || poolResources.some(({ before }) => before))) return false
  return (
    matchesRetirementCondition(conflict.before, cluster.before ?? {}) &&
    (conflict.after.pool ? pools : [cluster]).some(({ after }) => matchesRetirementCondition(conflict.after, after))
  )
}

function listConflicts(retirement: Retirement, cluster: SubjectChange, pools: SubjectChange[]): CalendarViolation[] {
  const { address, isCreated } = cluster
  return (retirement.conflicts ?? [])
    .filter((conflict) => (!isCreated || conflict.effect === 'replace') && hasConflict(conflict, cluster, pools))
    .map(({ path, effect, reason, step, isPossible }) => ({
      id: RETIREMENT_ID_PREFIX + retirement.id,
      address,
      path,
      title: `${address} ${isPossible ? 'may' : 'would'} ${effect === 'replace' ? 'be replaced' : 'fail to update'}: ${reason}`,
      manual: step,
      effect,
      isCertain: !isPossible,
      sources: retirement.sources,
    }))
}

export function listRetirementViolations(
  cluster: AttributeChange | undefined,
  pools: PoolChange[],
  today: IsoDate,
): CalendarViolation[] {
  const clusterSubjects = cluster ? [createClusterSubject(cluster)] : []
  const poolSubjects = pools.map((pool) => createPoolSubject(pool, cluster))
  return loadCalendar().retirements.flatMap((retirement) => {
    const conflicts = clusterSubjects.flatMap((subject) => listConflicts(retirement, subject, poolSubjects))
    if (conflicts.length > 0) return conflicts
    const subjects = isPoolRetirement(retirement) ? poolSubjects : clusterSubjects
    return subjects.flatMap((subject) => checkRetirement(retirement, subject, today) ?? [])
  })
}
