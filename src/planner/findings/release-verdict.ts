import { decideVerdict } from '../../verdict/decide-verdict.ts'
import type { Evidence, EvidenceLevel } from '../../verdict/evidence.ts'
import type { Gap } from '../../verdict/gap.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import type { Verdict } from '../../verdict/verdict.ts'
import type { ChangedScope } from '../comparison.ts'
import type { RootBaseline } from '../root-assessment.ts'
import type { RangedFinding } from './ranged-findings.ts'

/** The fields of a finding that decide a verdict. A finding with a `gap` counts as that gap, unless it is waived. */
export type VerdictFinding = Pick<RangedFinding, 'impact' | 'gap'>

function isSufficient(level: EvidenceLevel, { requiredEvidence }: ChangedScope): boolean {
  return requiredEvidence === level || (requiredEvidence === 'offline-plan' && level === 'live-plan')
}

/** Lists the evidence for each scope of a root whose trials reached `level`. */
export function listRootEvidence({ comparison }: RootBaseline, level: EvidenceLevel): Evidence[] {
  const changeEvidence = (comparison?.changedScopes ?? []).flatMap((change): Evidence[] => {
    if (change.requiredEvidence === 'static-diff') return [{ scope: change.scope, source: 'static-diff' }]
    return isSufficient(level, change) ? [{ scope: change.scope, source: level }] : []
  })
  return [{ scope: ROOT_SCOPE, source: level }, ...changeEvidence]
}

export function decideReleaseVerdict(
  { comparison }: RootBaseline,
  findings: VerdictFinding[],
  evidence: Evidence[],
  otherGaps: Pick<Gap, 'kind'>[] = [],
): Verdict {
  const listGaps = (isWaived: boolean): Gap[] =>
    findings.flatMap(({ gap, impact }) => (gap && (impact === 'waived') === isWaived ? gap : []))
  return decideVerdict({
    changedScopes: comparison?.changedScopes.map(({ scope }) => scope) ?? [],
    evidence: [...evidence, ...listGaps(true).map(({ scope }): Evidence => ({ scope, source: 'waiver' }))],
    findings: findings.filter(({ gap }) => !gap),
    gaps: [...listGaps(false), ...otherGaps],
  })
}

/** The verdict before any trial. */
export function decideStaticVerdict(
  baseline: RootBaseline,
  findings: VerdictFinding[],
  gaps?: Pick<Gap, 'kind'>[],
): Verdict {
  return decideReleaseVerdict(baseline, findings, listRootEvidence(baseline, 'matrix'), gaps)
}
