import { listValidationHistories, type ValidationKind } from '../../matrix/schema/constraints/entries.ts'
import type { ConstraintHistory, RelationKind } from '../../matrix/schema/constraints/model.ts'
import { listRelevantTopLevelInstances } from '../../rewrite/draft/block-instances.ts'
import { type ArgumentPath, isPathConfigured, parseArgumentPath } from '../../rewrite/draft/tree.ts'
import type { ResourceDraft, UpgradeOptions } from '../model.ts'
import { mayRejectValue } from './value-violations.ts'

type ValidationHistory = ConstraintHistory<ValidationKind>
type TriggeredHistory = { history: ValidationHistory; triggerPath: ArgumentPath }

/** By top-level name, the constraints that a draft may violate. Those of the top-level block are under `undefined`. */
export type ConstraintCandidates = Map<string | undefined, ValidationHistory[]>

export function isRelationHistory(history: ValidationHistory): history is ConstraintHistory<RelationKind> {
  return history.kind !== 'accepts' && history.kind !== 'size'
}

const historiesBySubject = new Map<string, Map<string | undefined, TriggeredHistory[]>>()

/** Groups the histories by the top-level name that they need. A group needs only its block, which may be the top. */
function groupHistoriesByTrigger(subject: string): Map<string | undefined, TriggeredHistory[]> {
  const histories = listValidationHistories(subject).map((history) => {
    const names = parseArgumentPath(history.path)
    return { history, triggerPath: history.kind.endsWith('OneOf') ? names.slice(0, -1) : names }
  })
  return Map.groupBy(histories, ({ triggerPath }) => triggerPath[0])
}

/**
 * Selects the constraints that `draft` may violate on a release in `upgrade.range`. The result for a name depends only on
 * the items with that name and on the instances, so it is taken from `unchanged` if that has it.
 */
export function selectConstraintCandidates(
  { subject, body, deployedInstances }: ResourceDraft,
  upgrade: UpgradeOptions,
  unchanged: ConstraintCandidates,
): ConstraintCandidates {
  const historiesByName = historiesBySubject.getOrInsertComputed(subject, groupHistoriesByTrigger)
  const blockInstances = listRelevantTopLevelInstances({ body, deployedInstances })
  const isCandidate = ({ history, triggerPath }: TriggeredHistory): boolean =>
    isPathConfigured(body, triggerPath) &&
    (isRelationHistory(history) || mayRejectValue(history as ConstraintHistory<'accepts'>, blockInstances, upgrade))
  const candidates: ConstraintCandidates = new Map()
  for (const name of [undefined, ...body.items.map((item) => item.name)]) {
    const histories = historiesByName.get(name)
    if (histories && !candidates.has(name))
      candidates.set(name, unchanged.get(name) ?? histories.filter(isCandidate).map(({ history }) => history))
  }
  return candidates
}
