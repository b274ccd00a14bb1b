import type { Value } from '../../hcl/evaluator/value.ts'
import { isSameOrDescendantPath } from '../../matrix/entries/rule-paths.ts'
import { type InputShape, type InputSink, listDescendantShapes } from '../../rewrite/module-inputs/input-shapes.ts'
import { type InputPath, listValuesAtPath } from '../../rewrite/module-inputs/operations.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import type { ComparisonOutcome, VersionDifference } from './version-comparison.ts'

/** Lists the values at `path` in all scenarios, with undefined where it is absent. */
export function listInputValues({ inputs }: Pick<ComparisonOutcome, 'inputs'>, path: InputPath): (Value | undefined)[] {
  return inputs.flatMap((values) => listValuesAtPath(values, path))
}

export function isInputPresent(outcome: Pick<ComparisonOutcome, 'inputs'>, path: InputPath): boolean {
  return listInputValues(outcome, path).some((value) => value !== undefined)
}

/** Identifies the argument or block that differs, over all instances and scenarios. */
export function getDifferenceGroupKey({ address, path, action }: VersionDifference): string {
  return `${getBlockAddress(address)} ${path || action}`
}

/** A resource that moves has another address in each version, so only its type identifies it in both. */
export function isSinkOfDifference(sink: InputSink, { type, path }: VersionDifference): boolean {
  return sink.type === type && sink.path === path
}

/** Lists the shapes that feed the argument of `difference`, those of its own resource block first. */
export function listFeedingShapes(root: InputShape, difference: VersionDifference): InputShape[] {
  const shapes = listDescendantShapes(root).filter(({ sinks }) =>
    sinks.some((sink) => isSinkOfDifference(sink, difference)),
  )
  const address = getBlockAddress(difference.address)
  const ownShapes = shapes.filter(({ sinks }) =>
    sinks.some((sink) => sink.address === address && isSinkOfDifference(sink, difference)),
  )
  return ownShapes.length > 0 ? ownShapes : shapes
}

/** Whether `next` has a difference that `base` neither has nor hides behind a missing instance or block. */
export function hasNewDifference(base: ComparisonOutcome, next: ComparisonOutcome, allowsCreation: boolean): boolean {
  const covers = (earlier: VersionDifference, later: VersionDifference): boolean => {
    if (earlier.scenarioIndex !== later.scenarioIndex || earlier.type !== later.type) return false
    if (earlier.action === 'delete' && later.action !== 'delete' && later.action !== 'create') return true
    if (earlier.address !== later.address) return false
    return earlier.path ? isSameOrDescendantPath(later.path, earlier.path) : earlier.action === later.action
  }
  return next.differences.some(
    (later) =>
      !(allowsCreation && later.action === 'create') && !base.differences.some((earlier) => covers(earlier, later)),
  )
}
