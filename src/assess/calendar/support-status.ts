import { Unknown, type ValueObject } from '../../hcl/evaluator/value.ts'
import type { IsoDate } from '../../iso-date.ts'
import { removeDuplicates } from '../../lists.ts'
import {
  findOldestSupportedMinor,
  findOsMinorRange,
  getMinorSupport,
  type MinorSupport,
} from '../../matrix/calendar/support.ts'
import { isMinorInRange, type KubernetesVersion } from '../../versions/kubernetes-version.ts'
import {
  describePool,
  getControlPlaneVersions,
  getPoolVersions,
  hasLongTermSupport,
  listPoolChanges,
  type VersionChange,
} from './cluster-values.ts'
import type { AttributeChange, ClusterChange } from './model.ts'

/** The Kubernetes support of one cluster. It is serialized as JSON. */
export interface SupportStatus extends MinorSupport {
  /** Such as `1.35`. Undefined if it is not known. */
  minor?: string
  plan: 'standard' | 'long-term' | 'not-known'
  /** The minors to upgrade to in turn, ending with a supported one. Empty if none is needed or known. */
  upgradePath: string[]
  /** The upgrade that regains or keeps support, if one is known. */
  nextStep?: string
  /** One sentence each: what blocks that upgrade, and what is not known. */
  notes: string[]
}

/** Nothing is downgraded, so the later of the deployed and the configured version is the one that will run. */
export function selectRunningVersion({ before, after }: VersionChange): KubernetesVersion | undefined {
  return before && after && before.minor > after.minor ? before : after
}

function describeUnknownVersion({ kubernetes_version: version }: ValueObject, hasState: boolean): string {
  const causes = version instanceof Unknown ? removeDuplicates(version.causes.map(({ name }) => name)) : []
  if (causes.length > 0) return `The version is not known; it depends on ${causes.join(', ')}.`
  if (version) return 'kubernetes_version is not a valid version.'
  return hasState ? 'No version is set, and the state has none.' : 'No version is set; --state gives the deployed one.'
}

function describeOsLimits(change: ClusterChange, target: number): string[] {
  return listPoolChanges(change).flatMap((pool) => {
    const osSku = String(pool.after.os_sku)
    const to = findOsMinorRange(osSku)?.to
    return isMinorInRange(target, { to }) ? [] : `${describePool(pool)} must leave ${osSku} first, which ends at ${to}.`
  })
}

function describeUnsupportedPools(change: ClusterChange, minor: number, hasLts: boolean, today: IsoDate): string[] {
  return listPoolChanges(change).flatMap((pool) => {
    const poolMinor = selectRunningVersion(getPoolVersions(pool))?.minor ?? minor
    const isUnsupported = poolMinor < minor && getMinorSupport(poolMinor, hasLts, today).status === 'out-of-support'
    return isUnsupported ? `${describePool(pool)} is on 1.${poolMinor}, which is out of support.` : []
  })
}

function describeUpgrade(minor: number, target: number, hasLts: boolean, today: IsoDate): string {
  const upgrade =
    hasLts || target === minor + 1
      ? `Upgrade the control plane and the pools to 1.${target}.`
      : `Run az aks upgrade to 1.${target}, which moves the pools too, then set the same version in the configuration.`
  const { status, endDate } = getMinorSupport(minor, true, today)
  return !hasLts && status === 'supported'
    ? `${upgrade} Or set sku_tier = "Premium" and support_plan = "AKSLongTermSupport", for support until ${endDate}.`
    : upgrade
}

function mayBePremium({ after }: AttributeChange): boolean {
  return after.sku_tier === 'Premium' || after.sku_tier instanceof Unknown
}

/** These channels move the minor, so that only state knows it. */
function hasMinorUpgradeChannel({ after }: AttributeChange): boolean {
  return [after.automatic_upgrade_channel, after.automatic_channel_upgrade].some(
    (channel) => channel === 'stable' || channel === 'rapid',
  )
}

export function getSupportStatus(change: Required<ClusterChange>, hasState: boolean, today: IsoDate): SupportStatus {
  const { cluster } = change
  const hasLts = hasLongTermSupport(cluster.after)
  const plan = hasLts instanceof Unknown ? 'not-known' : hasLts ? 'long-term' : 'standard'
  const minor = selectRunningVersion(getControlPlaneVersions(cluster))?.minor
  if (minor === undefined)
    return { status: 'not-known', plan, upgradePath: [], notes: [describeUnknownVersion(cluster.after, hasState)] }

  const fields = { minor: `1.${minor}`, plan, upgradePath: [] } satisfies Partial<SupportStatus>
  const support = getMinorSupport(minor, hasLts === true, today)
  if (plan === 'not-known' && support.status !== getMinorSupport(minor, true, today).status)
    return { ...fields, status: 'not-known', notes: ['It is supported only if its support_plan is long-term support.'] }
  const notes = [
    ...(support.status === 'not-known' ? [`The calendar has no dates for 1.${minor}.`] : []),
    ...(hasLts === true && !mayBePremium(cluster) ? ['Its support_plan needs sku_tier = "Premium".'] : []),
    ...(!hasState && hasMinorUpgradeChannel(cluster) ? ['Its upgrade channel may have moved it; --state tells.'] : []),
  ]
  if (support.status !== 'out-of-support') {
    notes.push(
      ...describeUnsupportedPools(change, minor, hasLts !== false, today),
      ...describeOsLimits(change, minor + 1),
    )
    const hasNextMinor = support.status === 'supported' && getMinorSupport(minor + 1, false, today).endDate
    const nextStep = hasNextMinor ? `Upgrade to 1.${minor + 1} by that date.` : undefined
    return { ...fields, ...support, nextStep, notes }
  }
  const target = findOldestSupportedMinor(hasLts === true, today)
  if (target === undefined)
    return { ...fields, ...support, notes: [...notes, `The minors that are supported on ${today} are not known.`] }
  return {
    ...fields,
    ...support,
    upgradePath: [`1.${target}`],
    nextStep: describeUpgrade(minor, target, hasLts === true, today),
    notes: [...notes, ...describeOsLimits(change, target)],
  }
}
