import { combineWithAnd } from '../../hcl/evaluator/logic.ts'
import { isNotNull, mergeUnknowns } from '../../hcl/evaluator/value-operations.ts'
import { Unknown } from '../../hcl/evaluator/value.ts'
import type { ConstraintHistory, RelationKind } from '../../matrix/schema/constraints/model.ts'
import type { BlockInstance } from '../../rewrite/draft/block-instances.ts'
import type { UndeletedDraftItem } from '../../rewrite/draft/items.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'
import { listConfiguredValues } from './configured-values.ts'
import type { Violation } from './violation.ts'

interface PathPresence {
  path: string
  isSet: boolean | Unknown
  item?: UndeletedDraftItem
}

function getPathPresence(blockInstance: BlockInstance, path: string): PathPresence {
  const presences = listConfiguredValues(blockInstance, parseArgumentPath(path)).map(({ value, item, isPresent }) => {
    const hasValue = isNotNull(value) || (value instanceof Unknown && value)
    return { path, item, isSet: combineWithAnd(isPresent, hasValue) }
  })
  return presences.find(({ isSet }) => isSet === true) ?? presences.find(({ isSet }) => isSet) ?? { path, isSet: false }
}

function formatPaths(presences: PathPresence[]): string {
  return presences.map(({ path }) => path).join(', ')
}

/** Returns the paths whose presence breaks the relation, and the step that repairs it. */
function findBrokenRelation(
  kind: RelationKind,
  owner: PathPresence,
  others: PathPresence[],
): { offenders: PathPresence[]; manual: string } | undefined {
  const setPaths = [owner, ...others].filter(({ isSet }) => isSet)
  const certainPaths = setPaths.filter(({ isSet }) => isSet === true)
  if (kind === 'requiredWith') {
    const missingPaths = others.filter(({ isSet }) => !isSet)
    if (!owner.isSet || missingPaths.length === 0) return undefined
    return { offenders: [owner], manual: `Add ${formatPaths(missingPaths)} to {address}, or delete ${owner.path}.` }
  }
  if (kind !== 'conflictsWith' && setPaths.length === 0)
    return { offenders: [], manual: `Set one of ${formatPaths([owner, ...others])} in {address}.` }
  // Several optional inputs that are all unknown usually exclude each other.
  if (kind === 'atLeastOneOf' || setPaths.length < 2 || certainPaths.length === 0) return undefined
  if (kind === 'conflictsWith' && !owner.isSet) return undefined
  const isCertain = certainPaths.length > 1 && (kind === 'exactlyOneOf' || owner.isSet === true)
  const offenders = isCertain ? certainPaths : setPaths
  return { offenders, manual: `Keep only one of ${formatPaths(offenders)} in {address}.` }
}

/** Returns the `blockInstances` that break the relation between the path of `history` and `otherPaths`. */
export function findRelationViolations(
  { kind, path }: ConstraintHistory<RelationKind>,
  otherPaths: string[],
  blockInstances: BlockInstance[],
): Violation[] {
  return blockInstances.flatMap((blockInstance) => {
    const parent = getPathPresence(blockInstance, parseArgumentPath(path).slice(0, -1).join('.'))
    if (!parent.isSet) return []
    const [owner, ...others] = [path, ...otherPaths].map((member) => getPathPresence(blockInstance, member))
    const broken = findBrokenRelation(kind, owner!, others)
    if (!broken) return []
    const unknowns = [parent, ...broken.offenders].flatMap(({ isSet }) => (isSet instanceof Unknown ? [isSet] : []))
    if (unknowns.length > 0 && blockInstance.exists === false) return []
    const unknown = unknowns.length > 0 ? mergeUnknowns(unknowns) : undefined
    return { blockInstance, item: (broken.offenders[0] ?? parent).item, unknown, manual: broken.manual }
  })
}
