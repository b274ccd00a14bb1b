import { removeDuplicatesByKey } from '../../lists.ts'
import {
  getConstraintEntry,
  listValidationHistories,
  type ValidationKind,
} from '../../matrix/schema/constraints/entries.ts'
import {
  type ConstraintHistory,
  type ConstraintPeriod,
  findConstraintAtRelease,
  type RelationKind,
} from '../../matrix/schema/constraints/model.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { listRelevantTopLevelInstances } from '../../rewrite/draft/block-instances.ts'
import { isPathConfigured, parseArgumentPath } from '../../rewrite/draft/tree.ts'
import { intersectRanges, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import type { ResourceDraft, UpgradeOptions } from '../model.ts'
import { type ConstraintCandidates, isRelationHistory } from './constraint-candidates.ts'
import { type DraftProblem, getDraftItemLocation } from './problems.ts'
import { findRelationViolations } from './relation-violations.ts'
import { findRewrittenIdProblems } from './rewritten-ids.ts'
import { findValueViolations } from './value-violations.ts'
import type { Violation } from './violation.ts'

/** Whether `originalDraft` breaks, or may break, a similar rule among the same paths on `release`. */
function isBrokenAtRelease(
  { subject, kind, path }: ConstraintHistory<RelationKind>,
  otherPaths: string[],
  originalDraft: ResourceDraft,
  release: ReleaseOrdinal,
): boolean {
  const paths = new Set([path, ...otherPaths])
  const isMissing = (member: string): boolean =>
    Boolean(getSchemaAttribute(subject, member, release)?.required) &&
    !isPathConfigured(originalDraft.body, parseArgumentPath(member))
  if (kind.endsWith('OneOf') && paths.values().some(isMissing)) return true
  return listValidationHistories(subject)
    .filter(isRelationHistory)
    .some((history) => {
      const currentPaths = history.kind === kind && findConstraintAtRelease(history, release)
      return (
        currentPaths &&
        [history.path, ...currentPaths].filter((member) => paths.has(member)).length > Math.min(1, otherPaths.length) &&
        findRelationViolations(history, currentPaths, listRelevantTopLevelInstances(originalDraft)).length > 0
      )
    })
}

function createProblem(
  history: ConstraintHistory<ValidationKind>,
  range: ReleaseRange,
  all: Violation[],
): DraftProblem {
  const certainViolations = all.filter(({ unknown }) => !unknown)
  const violations = certainViolations.length > 0 ? certainViolations : all
  const { item, manual, unknown } = violations[0]!
  return {
    entry: getConstraintEntry(history),
    path: history.path,
    range,
    isCertain: !unknown,
    causes: unknown?.causes ?? [],
    location: item && getDraftItemLocation(item),
    manual,
    blockInstances: [...new Set(violations.map(({ blockInstance }) => blockInstance))],
  }
}

/**
 * Returns the values and combinations of arguments in `draft` that releases in `range` reject, and the ids in it that they rewrite. What the release in use
 * rejects in `originalDraft` is not caused by the upgrade, and is left out.
 */
export function findConstraintProblems(
  draft: ResourceDraft,
  candidates: ConstraintCandidates,
  originalDraft: ResourceDraft,
  range: ReleaseRange,
  upgrade: UpgradeOptions,
): DraftProblem[] {
  const problems: DraftProblem[] = []
  const blockInstances = listRelevantTopLevelInstances(draft)
  const isConfigured = (path: string): boolean => isPathConfigured(draft.body, parseArgumentPath(path))

  function findViolations(history: ConstraintHistory<ValidationKind>, period: ConstraintPeriod): Violation[] {
    if (!isRelationHistory(history))
      return findValueViolations(
        history as ConstraintHistory<'accepts'>,
        period as ConstraintPeriod<'accepts'>,
        blockInstances,
        upgrade,
      )
    const otherPaths = period.constraint as string[]
    if (history.kind === 'conflictsWith' && !otherPaths.some(isConfigured)) return []
    const violations = findRelationViolations(history, otherPaths, blockInstances)
    return violations.length > 0 && isBrokenAtRelease(history, otherPaths, originalDraft, upgrade.oldest)
      ? []
      : violations
  }

  for (const history of [...candidates.values()].flat()) {
    for (const period of history.periods) {
      const overlappingRange = intersectRanges(period.range, range)
      const violations = overlappingRange ? findViolations(history, period) : []
      if (violations.length > 0) problems.push(createProblem(history, overlappingRange!, violations))
    }
  }
  // Two arguments that conflict each declare it.
  const getKey = ({ entry, manual, range: { from } }: DraftProblem): string =>
    entry.id.startsWith('schema/conflict/') ? `${from} ${manual!.split(/,? /).sort()}` : `${from} ${entry.id}`
  return [
    ...removeDuplicatesByKey(problems, getKey),
    ...findRewrittenIdProblems(draft, blockInstances, upgrade.current),
  ]
}
