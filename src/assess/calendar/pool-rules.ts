import { findOsMinorRange, getPoolSkewLimit } from '../../matrix/calendar/support.ts'
import type { CalendarRuleId } from '../../verdict/finding-ids.ts'
import { formatKubernetesVersion, isLaterKubernetesVersion, isMinorInRange } from '../../versions/kubernetes-version.ts'
import {
  describePool,
  getControlPlaneVersions,
  getEffectiveMinor,
  getPoolArgumentPath,
  getPoolVersions,
  type PoolChange,
  type VersionChange,
} from './cluster-values.ts'
import type { AttributeChange, CalendarViolation } from './model.ts'
import { createRuleViolation } from './rule-violation.ts'

interface PoolRuleInput {
  pool: PoolChange
  cluster?: AttributeChange
  versions: VersionChange
  controlPlane: VersionChange
}

interface PoolProblem {
  id: CalendarRuleId
  /** The rest of the title, after the name of the pool. */
  predicate: string
  manual: string
  argument?: string
  isCertain?: boolean
}

function checkDowngrade({
  versions: { before, after, isChanged },
  controlPlane,
}: PoolRuleInput): PoolProblem | undefined {
  // A pool whose version was never configured is on the control plane's minor, or trails it.
  const deployed = before ?? (controlPlane.before && { minor: controlPlane.before.minor })
  if (!isChanged || !deployed || !after || !isLaterKubernetesVersion(deployed, after)) return undefined
  const [from, to] = [deployed, after].map(formatKubernetesVersion)
  return {
    id: 'kubernetes-downgrade',
    predicate: `${before ? 'would' : 'may'} be downgraded from Kubernetes ${from} to ${to}`,
    manual: `Set orchestrator_version to ${from} or later${before ? '' : ', or give --state'}.`,
    isCertain: before !== undefined,
  }
}

function checkUnknownVersion({ pool, cluster, versions, controlPlane }: PoolRuleInput): PoolProblem | undefined {
  const followsControlPlane = pool.after.orchestrator_version === cluster?.after.kubernetes_version
  const isComparable = versions.after && (versions.before || controlPlane.before)
  if (!versions.isChanged || followsControlPlane || isComparable) return undefined
  return {
    id: 'kubernetes-version-unknown',
    predicate: `changes its orchestrator_version, and the ${versions.after ? 'deployed' : 'new'} value is not known`,
    manual:
      'Give the missing variables and --state, or check that it is no downgrade and not ahead of the control plane.',
    isCertain: false,
  }
}

function checkMismatch({ pool, versions, controlPlane }: PoolRuleInput): PoolProblem | undefined {
  if (!versions.after || !controlPlane.after || (pool.before && !versions.isChanged)) return undefined
  const isAhead = isLaterKubernetesVersion(versions.after, controlPlane.after)
  const isCreatedBehind = pool.blockName && !pool.before && isLaterKubernetesVersion(controlPlane.after, versions.after)
  if (!isAhead && !isCreatedBehind) return undefined
  const [own, expected] = [versions.after, controlPlane.after].map(formatKubernetesVersion)
  return {
    id: 'pool-version-mismatch',
    predicate: `would ${isAhead ? `run Kubernetes ${own}, ahead of` : `be created on Kubernetes ${own}, behind`} its control plane on ${expected}`,
    manual: `Set orchestrator_version to ${expected}${isAhead ? ', or raise kubernetes_version in the same change' : ''}.`,
  }
}

/** The provider upgrades the control plane before the pools, so the deployed version of a pool counts too. */
function checkSkew({ pool, versions, controlPlane }: PoolRuleInput): PoolProblem | undefined {
  const target = controlPlane.after?.minor
  const movesControlPlane = controlPlane.before !== undefined && controlPlane.before.minor !== target
  if (target === undefined || (pool.before && !versions.isChanged && !movesControlPlane)) return undefined
  const limit = getPoolSkewLimit(target)
  const isCertain = versions.after !== undefined && target - versions.after.minor > limit
  const deployedMinor = pool.before && movesControlPlane ? (versions.before ?? controlPlane.before)?.minor : undefined
  const minor = isCertain ? versions.after!.minor : deployedMinor
  if (minor === undefined || target - minor <= limit) return undefined
  return {
    id: 'pool-version-skew',
    predicate: `${isCertain ? 'would' : 'may'} be on Kubernetes 1.${minor} with its control plane on 1.${target}, and the version skew limit is ${limit} minors`,
    manual: `Set its orchestrator_version to 1.${target - limit} or later${pool.before ? `, in an apply before the control plane moves to 1.${target}` : ''}.`,
    isCertain,
  }
}

function checkOsLimit({ pool: { before, after }, versions, controlPlane }: PoolRuleInput): PoolProblem | undefined {
  const osSku = after.os_sku
  const range = typeof osSku === 'string' ? findOsMinorRange(osSku) : undefined
  const minor = getEffectiveMinor(after, versions.after, controlPlane.after)
  if (!range || minor === undefined || isMinorInRange(minor, range)) return undefined
  if (before?.os_sku === osSku && getEffectiveMinor(before!, versions.before, controlPlane.before) === minor)
    return undefined
  const bounds = [range.from && `from ${range.from}`, range.to && `up to ${range.to}`].filter(Boolean).join(' ')
  return {
    id: 'pool-os-limit',
    argument: 'os_sku',
    predicate: `would run Kubernetes 1.${minor} on os_sku ${osSku}, which is available ${bounds}`,
    manual: `Move the workloads to an os_sku that supports 1.${minor} first, or set an orchestrator_version ${bounds}.`,
  }
}

/** Checks the version and the OS of `pool` against its control plane. `cluster` is undefined if it is not known. */
export function listPoolViolations(pool: PoolChange, cluster: AttributeChange | undefined): CalendarViolation[] {
  const input = { pool, cluster, versions: getPoolVersions(pool), controlPlane: getControlPlaneVersions(cluster) }
  const versionProblem = checkDowngrade(input) ?? checkMismatch(input) ?? checkSkew(input) ?? checkUnknownVersion(input)
  return [versionProblem, checkOsLimit(input)]
    .filter((problem) => problem !== undefined)
    .map(({ id, predicate, argument = 'orchestrator_version', ...fields }) =>
      createRuleViolation(id, {
        address: pool.address,
        path: getPoolArgumentPath(pool, argument),
        title: `${describePool(pool)} ${predicate}`,
        ...fields,
      }),
    )
}
