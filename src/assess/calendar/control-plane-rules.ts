import { Unknown } from '../../hcl/evaluator/value.ts'
import type { IsoDate } from '../../iso-date.ts'
import { findOldestSupportedMinor, getMinorSupport } from '../../matrix/calendar/support.ts'
import {
  formatKubernetesVersion,
  isLaterKubernetesVersion,
  type KubernetesVersion,
} from '../../versions/kubernetes-version.ts'
import { getAttributeValue, getControlPlaneVersions, hasLongTermSupport } from './cluster-values.ts'
import type { AttributeChange, CalendarViolation } from './model.ts'
import { createRuleViolation } from './rule-violation.ts'

const VERSION_PATH = 'kubernetes_version'

function checkLtsTier({ address, before, after }: AttributeChange): CalendarViolation | undefined {
  const [hasLts, tier] = [hasLongTermSupport(after), getAttributeValue(after, 'sku_tier')]
  const isUnchanged = hasLts === hasLongTermSupport(before) && tier === getAttributeValue(before, 'sku_tier')
  if (!hasLts || tier === 'Premium' || isUnchanged) return undefined
  const isCertain = hasLts === true && !(tier instanceof Unknown)
  // An unknown plan is suspect only if it changes, or if the cluster leaves the Premium tier.
  const isPlanUnchanged = !before || hasLts === hasLongTermSupport(before)
  if (hasLts !== true && isPlanUnchanged && before?.sku_tier !== 'Premium') return undefined
  return createRuleViolation('lts-needs-premium', {
    address,
    path: hasLongTermSupport(before) ? 'sku_tier' : 'support_plan',
    title: `${address} ${isCertain ? 'would' : 'may'} have long-term support without the Premium tier`,
    manual: 'Set sku_tier = "Premium" together with support_plan = "AKSLongTermSupport".',
    isCertain,
  })
}

/** The provider sends `support_plan` before `kubernetes_version`, so the deployed minor decides. */
function checkLtsExit(cluster: AttributeChange, today: IsoDate): CalendarViolation | undefined {
  const { address, before, after, isReplaced } = cluster
  const [hadLts, hasLts] = [hasLongTermSupport(before), hasLongTermSupport(after)]
  if (isReplaced || !hadLts || hasLts === true || hasLts === hadLts) return undefined
  const version = getControlPlaneVersions(cluster).before
  const support = version && getMinorSupport(version.minor, false, today)
  if (support && support.status !== 'out-of-support') return undefined
  return createRuleViolation('lts-disabled-out-of-support', {
    address,
    path: 'support_plan',
    title: version
      ? `${address} would leave long-term support on Kubernetes 1.${version.minor}, which has no standard support`
      : `${address} would leave long-term support on a Kubernetes version that is not known`,
    manual: 'Upgrade to a minor with standard support first, and change support_plan in a second apply.',
    isCertain: hadLts === true && hasLts === false && support !== undefined && !support.isEstimate,
  })
}

function suggestSupportedMinor(minor: number, hasLts: boolean, today: IsoDate): string {
  const oldest = findOldestSupportedMinor(hasLts, today)
  const suggestion =
    oldest === undefined ? 'Use a supported minor' : `Use a supported minor, of which 1.${oldest} is the oldest`
  const offersLts = !hasLts && getMinorSupport(minor, true, today).status === 'supported'
  return `${suggestion}${offersLts ? ', or set sku_tier = "Premium" and support_plan = "AKSLongTermSupport"' : ''}.`
}

/** Azure documents the refusal for a new cluster only, so an upgrade to such a minor needs review. */
function checkMinorOffered(cluster: AttributeChange, minor: number, today: IsoDate): CalendarViolation | undefined {
  const { address, before, after, isReplaced } = cluster
  const hasLts = hasLongTermSupport(after) !== false
  const { status, endDate, isEstimate } = getMinorSupport(minor, hasLts, today)
  if (status === 'supported' || status === 'not-known') return undefined
  const action = isReplaced ? 'be deleted, and then fail to be created on' : before ? 'move to' : 'be created on'
  const cause =
    status === 'not-released'
      ? 'is not generally available yet'
      : `is out of support${endDate ? ` since ${endDate}` : ''}`
  return createRuleViolation('kubernetes-minor-not-offered', {
    address,
    path: VERSION_PATH,
    title: `${address} would ${action} Kubernetes 1.${minor}, which ${cause}`,
    manual: suggestSupportedMinor(minor, hasLts, today),
    isCertain: status === 'out-of-support' && !isEstimate && (!before || isReplaced === true),
  })
}

function checkSkippedMinor(
  { address, before, after }: AttributeChange,
  [from, to]: [number, number],
  today: IsoDate,
): CalendarViolation | undefined {
  const hasLts = hasLongTermSupport(after)
  // The provider enables long-term support before it sends the version.
  const isLtsAvailable =
    hasLongTermSupport(before) === true || getMinorSupport(from, true, today).status !== 'out-of-support'
  if (to <= from + 1 || (hasLts === true && isLtsAvailable)) return undefined
  const fields = { address, path: VERSION_PATH }
  const move = `${address} would skip a Kubernetes minor, from 1.${from} to 1.${to}`
  const oldest = findOldestSupportedMinor(hasLts === true, today)
  if (oldest !== undefined && from >= oldest)
    return createRuleViolation('kubernetes-skipped-minor', {
      ...fields,
      title: hasLts ? `${move}, and its support_plan is not known` : move,
      manual: `Set kubernetes_version to 1.${from + 1}, and move one minor in each apply. Only long-term support allows a skip.`,
      isCertain: hasLts === false,
    })
  const isAllowedByAzure = hasLts !== false || oldest === undefined || to === oldest
  const target = isAllowedByAzure ? to : oldest
  return createRuleViolation('kubernetes-skipped-minor', {
    ...fields,
    title: isAllowedByAzure
      ? `${move}, which Azure allows out of support only if the pools move in the same request`
      : `${move}, and out of support it may skip only to 1.${oldest}`,
    manual: `The provider upgrades the control plane and the pools in separate requests. Run az aks upgrade to 1.${target}, then set kubernetes_version and each orchestrator_version to match.`,
    isCertain: !isAllowedByAzure,
  })
}

function createDowngradeViolation(address: string, from: KubernetesVersion, to: KubernetesVersion): CalendarViolation {
  const [deployed, requested] = [from, to].map(formatKubernetesVersion)
  return createRuleViolation('kubernetes-downgrade', {
    address,
    path: VERSION_PATH,
    title: `${address} would be downgraded from Kubernetes ${deployed} to ${requested}`,
    manual: `Set kubernetes_version to ${deployed} or later. If an automatic upgrade channel moves the cluster, add kubernetes_version to ignore_changes.`,
  })
}

function checkVersionChange(cluster: AttributeChange, today: IsoDate): CalendarViolation | undefined {
  const { address } = cluster
  const { before, after, isChanged } = getControlPlaneVersions(cluster)
  if (!cluster.before || cluster.isReplaced) return after && checkMinorOffered(cluster, after.minor, today)
  if (!isChanged) return undefined
  if (!before || !after)
    return createRuleViolation('kubernetes-version-unknown', {
      address,
      path: VERSION_PATH,
      title: `The kubernetes_version of ${address} changes, and its ${after ? 'deployed' : 'new'} value is not known`,
      manual: `Give ${after ? '--state' : 'the missing variables'}, run a live trial, or check that the change is no downgrade and skips no minor.`,
      isCertain: false,
    })
  if (isLaterKubernetesVersion(before, after)) return createDowngradeViolation(address, before, after)
  if (after.minor === before.minor) return undefined
  return (
    checkSkippedMinor(cluster, [before.minor, after.minor], today) ?? checkMinorOffered(cluster, after.minor, today)
  )
}

/** Checks the version and the support plan of `cluster` against the rules that Azure enforces on `today`. */
export function listControlPlaneViolations(cluster: AttributeChange, today: IsoDate): CalendarViolation[] {
  return [checkVersionChange(cluster, today), checkLtsTier(cluster), checkLtsExit(cluster, today)].filter(
    (violation) => violation !== undefined,
  )
}
