/**
 * The effect of a finding on a release. `unsafe` and `needs-review` block the release. `edit`: the patch fixes the
 * finding. `not-checked`: the check needs state. `offered`: the patch includes the edit on request.
 */
export const IMPACTS = ['unsafe', 'needs-review', 'edit', 'not-checked', 'offered', 'advice', 'waived'] as const

export type Impact = (typeof IMPACTS)[number]

export function isBlockingFinding({ impact }: { impact: Impact }): boolean {
  return impact === 'unsafe' || impact === 'needs-review'
}

export function affectsVerdict(finding: { impact: Impact }): boolean {
  return isBlockingFinding(finding) || finding.impact === 'edit'
}

/** Returns the impact of a harmful finding that no edit fixes. */
export function getUnfixedImpact(isCertain: boolean, isInferred = false): 'unsafe' | 'needs-review' {
  return isCertain && !isInferred ? 'unsafe' : 'needs-review'
}
