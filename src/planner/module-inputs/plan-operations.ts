import { STATE_ONLY_TYPE_PATTERN } from '../../diff/state-only-types.ts'
import { isValueObject } from '../../hcl/evaluator/value.ts'
import { splitParentAndName } from '../../rewrite/draft/tree.ts'
import {
  findInputShape,
  type InputShape,
  listDescendantShapes,
  listReachedSinks,
} from '../../rewrite/module-inputs/input-shapes.ts'
import {
  applyOperationToValues,
  type InputOperation,
  resolveMovedPath,
} from '../../rewrite/module-inputs/operations.ts'
import { hasNewDifference, isSinkOfDifference, listInputValues } from './outcome-queries.ts'
import { listOrphanedShapes, relocateInputs, type SearchContext } from './relocate-inputs.ts'
import { repairDifferences } from './repair-differences.ts'
import { type ComparisonOutcome, compareVersions, type VersionDifference } from './version-comparison.ts'

/** A move may show its effect only after a later operation has turned on the block that it feeds. */
const MAX_PASSES = 3

/** Lists the required inputs and attributes of the new version that `outcome` does not set. */
export function listMissingShapes(outcome: ComparisonOutcome, newShapes: InputShape): InputShape[] {
  return listDescendantShapes(newShapes).filter(
    ({ isRequired, path }) =>
      isRequired &&
      listInputValues(outcome, path.slice(0, -1)).some(
        (parent) => isValueObject(parent) && !Object.hasOwn(parent, path.at(-1)!),
      ),
  )
}

/** Lists the differences that the old version's `shape` had a part in. */
export function listAffectedDifferences(shape: InputShape, { differences }: ComparisonOutcome): VersionDifference[] {
  const sinks = listReachedSinks(shape)
  return differences.filter((difference) => {
    const { action, type, previousType } = difference
    const removedType = action === 'delete' ? type : previousType
    if (removedType === undefined) return sinks.some((sink) => isSinkOfDifference(sink, difference))
    return !STATE_ONLY_TYPE_PATTERN.test(removedType) && sinks.some((sink) => sink.type === removedType)
  })
}

function getParentPath(dottedPath: string): string {
  return splitParentAndName(dottedPath)[0].join('.')
}

/** Writes out the old default of each input that is now required, or null for an attribute that is only passed on. */
function setMissingInputs(base: ComparisonOutcome, context: SearchContext): ComparisonOutcome {
  return listMissingShapes(base, context.newShapes).reduce((outcome, shape) => {
    const { path, sinks } = shape
    const oldDefault = findInputShape(context.oldShapes, path)?.defaultValue
    const isPassedOn =
      path.length > 1 &&
      sinks.every(({ dependency }) => dependency === 'value') &&
      // A difference in the same block may be the value that belongs here, under an argument's former name.
      !outcome.differences.some((difference) =>
        sinks.some((sink) => getParentPath(sink.path) === getParentPath(difference.path)),
      )
    const value = oldDefault === undefined && isPassedOn ? null : oldDefault
    if (value === undefined || !context.isAllowed({ kind: 'set', path, value })) return outcome
    const next = compareVersions(context, [...outcome.operations, { kind: 'set', path, value }])
    const isSettled =
      next.failedChecks.length <= outcome.failedChecks.length && listAffectedDifferences(shape, next).length === 0
    return isSettled && !hasNewDifference(outcome, next, false) ? next : outcome
  }, base)
}

/** An input that the new version still declares is left alone, since it does no harm. */
export function removeUnusedInputs(outcome: ComparisonOutcome, context: SearchContext): ComparisonOutcome {
  const removals = listOrphanedShapes(context.oldShapes, outcome, context.newShapes)
    .filter((shape) => listAffectedDifferences(shape, outcome).length === 0)
    .map(
      (shape) => ({ kind: 'remove', path: resolveMovedPath(shape.path, outcome.operations) }) satisfies InputOperation,
    )
    .filter((removal) => !findInputShape(context.newShapes, removal.path) && context.isAllowed(removal))
  const inputs = outcome.inputs.map((values) => removals.reduce(applyOperationToValues, values))
  return { ...outcome, inputs, operations: [...outcome.operations, ...removals] }
}

/** Searches for the operations on the inputs that leave the fewest differences between the two versions. */
export function planInputOperations(context: SearchContext): ComparisonOutcome {
  let outcome = compareVersions(context, [])
  // The arguments of two resource types cannot be compared, so no operation could be checked.
  if (outcome.differences.some(({ previousType }) => previousType)) return { ...outcome, moves: [] }
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const relocated = relocateInputs(context.oldShapes, outcome, context)
    if (pass > 0 && relocated === outcome) break
    outcome = repairDifferences(relocated, context)
  }
  return setMissingInputs(outcome, context)
}
