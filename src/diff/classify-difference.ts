import { getSchemaAttribute, getSchemaCoverage } from '../matrix/schema/history.ts'
import { evaluateReplacementCondition } from '../matrix/schema/constraints/replacements.ts'
import { findImmutableFlag, isListedAsReplacing, rebuildsNodePool } from '../matrix/update-rules.ts'
import type { ReleaseOrdinal } from '../versions/ordinal.ts'
import type { ArgumentDifference } from './arguments.ts'
import type { RequiredEvidence } from './instance-change.ts'

export interface ChangeClassification {
  action: 'update' | 'rotate' | 'replace'
  requiredEvidence: RequiredEvidence
}

const IN_PLACE_UPDATE: ChangeClassification = { action: 'update', requiredEvidence: 'static-diff' }

/** An offline plan uses one placeholder for an unknown value before and after, so `unknown` needs a live plan. */
const EVIDENCE_BY_SIMILARITY = { different: 'static-diff', similar: 'offline-plan', unknown: 'live-plan' } as const

/** What the provider's `release` does to a resource of type `subject` when an argument changes. */
export function classifyAttributeChange(
  subject: string,
  difference: ArgumentDifference,
  release: ReleaseOrdinal,
  getDeployedFlag: (name: string) => boolean | null = () => null,
): ChangeClassification {
  const { path, before, after, similarity } = difference
  const attribute = getSchemaAttribute(subject, path, release)
  // The matrix reports an argument that the release lacks.
  if (path[0] === 'timeouts' || (!attribute && release <= getSchemaCoverage(subject).newest)) return IN_PLACE_UPDATE
  const requiredEvidence = EVIDENCE_BY_SIMILARITY[similarity]
  const dottedPath = path.join('.')
  if (attribute?.forceNew || isListedAsReplacing(subject, dottedPath)) return { action: 'replace', requiredEvidence }
  if (rebuildsNodePool(subject, dottedPath, before, after)) return { action: 'rotate', requiredEvidence }
  const flag = findImmutableFlag(subject, dottedPath)
  const isReplaced = flag
    ? getDeployedFlag(flag)
    : attribute
      ? evaluateReplacementCondition(subject, path, before, after, release)
      : null
  if (isReplaced === false) return IN_PLACE_UPDATE
  const isProven = isReplaced === true || similarity === 'unknown'
  return { action: 'replace', requiredEvidence: isProven ? requiredEvidence : 'offline-plan' }
}
