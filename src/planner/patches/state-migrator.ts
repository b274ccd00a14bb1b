import { selectEditsThatMigrateState } from '../../assess/edit-draft.ts'
import type { ResourceDraft, RuleMatch, UpgradeOptions } from '../../assess/model.ts'
import { listSubjectRules } from '../../assess/rules/active-rules.ts'
import type { ValueObject } from '../../hcl/evaluator/value.ts'
import type { Matrix, RuleEdit } from '../../matrix/entries/model.ts'
import { applyEditToState } from '../../rewrite/migrate-state.ts'
import { isReleaseInRange } from '../../versions/ordinal.ts'

export interface StateMigrator {
  migrateState: (subject: string, attributes: ValueObject) => ValueObject
  /** A cache key for all inputs of `migrateState`. */
  getMigrationKey: () => string
}

export function createStateMigrator(
  matrix: Matrix,
  drafts: ResourceDraft[],
  ruleMatches: RuleMatch[],
  { range, oldest }: UpgradeOptions,
): StateMigrator {
  const matchedRules = new Set(ruleMatches.map(({ rule }) => rule))
  const listStateEdits = (subject: string): RuleEdit[] =>
    listSubjectRules(matrix, subject)
      .filter(({ rule }) => isReleaseInRange(rule.range, range.from) && oldest < rule.range.from)
      .flatMap(({ rule }) => selectEditsThatMigrateState(rule, matchedRules.has(rule)))
  const subjects = new Set(drafts.map(({ subject }) => subject))
  return {
    migrateState: (subject, attributes) => listStateEdits(subject).reduce(applyEditToState, attributes),
    getMigrationKey: () => JSON.stringify([...subjects].map(listStateEdits)),
  }
}
