import type { Report, RootReport } from '../planner/result.ts'
import { getVerdictSeverity, isSafeVerdict, type Verdict } from '../verdict/verdict.ts'
import { getTargetRelease, hasRequestedTarget } from './release-details.ts'

export const FAILURE_GATES = ['risk', 'unsafe', 'needs-review', 'edits', 'never'] as const
export type FailureGate = (typeof FAILURE_GATES)[number]

const VERDICT_THRESHOLDS: Record<Exclude<FailureGate, 'risk' | 'never'>, Verdict> = {
  unsafe: 'unsafe',
  'needs-review': 'needs-review',
  edits: 'safe-with-edits',
}

/** With `base`, a pull request that upgrades from an unsafe release must pass, and `risk` would fail it. */
export function getDefaultGate({ base }: Pick<Report, 'base'>): FailureGate {
  return base === undefined ? 'risk' : 'needs-review'
}

/**
 * `risk` fails a root that is at risk on its current release or has no safe target. If `report` has a target, the other
 * gates check only its verdict, so that an upgrade from an unsafe release can pass.
 */
export function failsGate(report: Report, root: RootReport, gate: FailureGate): boolean {
  if (gate === 'never') return false
  const { verdict } = getTargetRelease(root)
  if (gate === 'risk') return root.current.isAtRisk || (hasRequestedTarget(report) && !isSafeVerdict(verdict))
  return (
    (root.current.isAtRisk && !hasRequestedTarget(report)) ||
    getVerdictSeverity(verdict) >= getVerdictSeverity(VERDICT_THRESHOLDS[gate])
  )
}
