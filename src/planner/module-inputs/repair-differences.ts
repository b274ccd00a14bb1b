import { findInputShape } from '../../rewrite/module-inputs/input-shapes.ts'
import { ANY_ELEMENT, type InputOperation } from '../../rewrite/module-inputs/operations.ts'
import { getDifferenceGroupKey, hasNewDifference } from './outcome-queries.ts'
import type { SearchContext } from './relocate-inputs.ts'
import { listRepairs } from './repair-candidates.ts'
import { type ComparisonOutcome, compareVersions, type VersionDifference } from './version-comparison.ts'

/** An argument may need several operations, such as one for each renamed value. */
const MAX_ATTEMPTS_PER_ARGUMENT = 4

/** Whether an argument outside the repaired group differs in both outcomes, and has another value in each. */
function changesOtherDifference(
  base: ComparisonOutcome,
  next: ComparisonOutcome,
  isInGroup: (difference: VersionDifference) => boolean,
): boolean {
  const getKey = ({ scenarioIndex, address, path }: VersionDifference): string => `${scenarioIndex} ${address} ${path}`
  const plannedValues = new Map(base.differences.map((difference) => [getKey(difference), difference.values?.after]))
  return next.differences.some((difference) => {
    const plannedValue = plannedValues.get(getKey(difference)) ?? null
    // An argument of a block that was missing had no value.
    return (
      plannedValue !== null &&
      !isInGroup(difference) &&
      JSON.stringify(plannedValue) !== JSON.stringify(difference.values?.after)
    )
  })
}

/** Any other operation writes the same to every instance, so it is right for all of them or is the wrong operation. */
function mayRepairInPart(operation: InputOperation, { oldShapes }: SearchContext): boolean {
  if (operation.kind === 'move') return operation.from === operation.to
  return operation.path.includes(ANY_ELEMENT) && findInputShape(oldShapes, operation.path) !== undefined
}

function findRepair(
  difference: VersionDifference,
  base: ComparisonOutcome,
  context: SearchContext,
): ComparisonOutcome | undefined {
  const groupKey = getDifferenceGroupKey(difference)
  const isInGroup = (other: VersionDifference): boolean => getDifferenceGroupKey(other) === groupKey
  let partialRepair: ComparisonOutcome | undefined
  for (const operation of listRepairs(difference, base, context).filter(context.isAllowed)) {
    const outcome = compareVersions(context, [...base.operations, operation])
    const isRegression =
      hasNewDifference(base, outcome, difference.action !== 'create') ||
      outcome.failedChecks.length > base.failedChecks.length
    if (isRegression || changesOtherDifference(base, outcome, isInGroup)) continue
    const remaining = outcome.differences.filter(isInGroup)
    if (remaining.length === 0) return outcome
    const isFixed = !remaining.some(
      ({ address, scenarioIndex }) => address === difference.address && scenarioIndex === difference.scenarioIndex,
    )
    if (isFixed && mayRepairInPart(operation, context)) partialRepair ??= outcome
  }
  return partialRepair
}

/** Sets the inputs that remove the differences of `base`: changed defaults, new switches and newly required inputs. */
export function repairDifferences(base: ComparisonOutcome, context: SearchContext): ComparisonOutcome {
  let outcome = base
  const attemptCounts = new Map<string, number>()
  for (;;) {
    // An instance or block comes before its arguments, which are not repaired while it is missing or superfluous.
    const differences = outcome.differences.toSorted((a, b) => a.path.length - b.path.length)
    const difference = differences.find(
      (candidate) =>
        (attemptCounts.get(getDifferenceGroupKey(candidate)) ?? 0) < MAX_ATTEMPTS_PER_ARGUMENT &&
        !differences.some(
          ({ address, path }) => address === candidate.address && candidate.path.startsWith(`${path}.`),
        ),
    )
    if (!difference) return outcome
    const key = getDifferenceGroupKey(difference)
    const repaired = findRepair(difference, outcome, context)
    attemptCounts.set(key, repaired ? (attemptCounts.get(key) ?? 0) + 1 : MAX_ATTEMPTS_PER_ARGUMENT)
    outcome = repaired ?? outcome
  }
}
