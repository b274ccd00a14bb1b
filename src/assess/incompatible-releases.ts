import type { Matrix } from '../matrix/entries/model.ts'
import { findSchemaProblems } from '../matrix/schema/check-usage.ts'
import { ALL_RELEASES_RANGE, intersectRanges, type ReleaseRange } from '../versions/ordinal.ts'
import type { ResourceDraft } from './model.ts'
import { hasIdempotentEdits } from './release-range.ts'
import { type ActiveRule, listSubjectRules } from './rules/active-rules.ts'
import { assessRuleWithEdits, assessRuleWithoutEdits } from './rules/assess-rule.ts'
import { mayRuleAffectDraft } from './rules/dependencies.ts'
import { findDraftSchemaProblems } from './schema/problems.ts'

/** Returns one release range for each part of `draft` that those releases certainly reject. */
export function findInvalidReleaseRanges(
  matrix: Matrix,
  draft: ResourceDraft,
  searchRange: ReleaseRange = ALL_RELEASES_RANGE,
): ReleaseRange[] {
  const ranges = findDraftSchemaProblems(draft)
    .filter(({ entry, isCertain }) => isCertain && entry.class === 'blocks')
    .map(({ range }) => range)
  const upgrade = { current: searchRange.from, oldest: searchRange.from, range: searchRange }
  for (const { rule, dependencies } of listSubjectRules(matrix, draft.subject)) {
    if (rule.entry.effect !== 'invalid' || !hasIdempotentEdits(rule) || !intersectRanges(rule.range, searchRange))
      continue
    if (!mayRuleAffectDraft(dependencies, draft)) continue
    const activeRule: ActiveRule = { rule, dependencies, applicability: 'past' }
    const ruleMatches =
      rule.edits.length > 0
        ? assessRuleWithEdits(activeRule, draft, upgrade).ruleMatches
        : assessRuleWithoutEdits(activeRule, draft)
    if (ruleMatches.some(({ isCertain, impact }) => isCertain && impact !== 'advice')) ranges.push(rule.range)
  }
  return ranges
}

/** Returns the ranges of releases that cannot have written the draft's state, since they lack one of its attributes. */
export function findStateIncompatibleRanges({ subject, deployedInstances }: ResourceDraft): ReleaseRange[] {
  const attributeNames = new Set(deployedInstances.flatMap(({ state }) => Object.keys(state ?? {})))
  const references = [...attributeNames].map((name) => ({ path: [name], indexedSegments: [], location: undefined }))
  return references.length === 0
    ? []
    : findSchemaProblems(subject, undefined, references).flatMap(({ range, isCertain }) => (isCertain ? [range] : []))
}
