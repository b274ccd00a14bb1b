import { isSameScope, type VerdictScope } from './scope.ts'

export const EVIDENCE_LEVELS_WEAKEST_FIRST = ['matrix', 'validate', 'offline-plan', 'live-plan'] as const

/** The strongest check that completed for a release. Every level includes the matrix check. */
export type EvidenceLevel = (typeof EVIDENCE_LEVELS_WEAKEST_FIRST)[number]

/** A record that `source` examined `scope`. The results are reported separately, as findings. */
export interface Evidence {
  scope: VerdictScope
  source: EvidenceLevel | 'static-diff' | 'waiver'
}

export function isPlanEvidenceLevel(level: EvidenceLevel): boolean {
  return level === 'offline-plan' || level === 'live-plan'
}

export function selectWeakestEvidenceLevel(levels: EvidenceLevel[]): EvidenceLevel {
  return EVIDENCE_LEVELS_WEAKEST_FIRST.find((level) => levels.includes(level)) ?? 'matrix'
}

export function hasEvidence(evidence: readonly Evidence[], scope: VerdictScope): boolean {
  return evidence.some((item) => isSameScope(item.scope, scope))
}
