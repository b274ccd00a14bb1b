import { type Evidence, hasEvidence } from './evidence.ts'
import { type Gap, isBlockingGap } from './gap.ts'
import type { Impact } from './impact.ts'
import { ROOT_SCOPE, type VerdictScope } from './scope.ts'
import type { Verdict } from './verdict.ts'

/** The evidence, findings and gaps for one change to one root. */
export interface VerdictInput {
  /** The scopes that the change affects. The root scope always needs evidence, even if it is not listed. */
  changedScopes: readonly VerdictScope[]
  evidence: readonly Evidence[]
  findings: readonly { impact: Impact }[]
  gaps: readonly Pick<Gap, 'kind'>[]
}

export const EMPTY_VERDICT_INPUT: VerdictInput = { changedScopes: [], evidence: [], findings: [], gaps: [] }

/** The only code that produces a verdict. Adding a gap or a finding, or removing evidence, never improves it. */
export function decideVerdict({ changedScopes, evidence, findings, gaps }: VerdictInput): Verdict {
  const hasImpact = (impact: Impact): boolean => findings.some((finding) => finding.impact === impact)
  if (hasImpact('unsafe')) return 'unsafe'
  const isExamined = [ROOT_SCOPE, ...changedScopes].every((scope) => hasEvidence(evidence, scope))
  if (!isExamined || hasImpact('needs-review') || gaps.some(isBlockingGap)) return 'needs-review'
  return hasImpact('edit') ? 'safe-with-edits' : 'safe'
}
