import { hasArrayPrefix } from '../../lists.ts'
import { printValue } from '../../hcl/printer/print.ts'
import {
  findInputShape,
  getShapeKind,
  hasCompatibleKind,
  type InputShape,
  listReachedSinks,
} from '../../rewrite/module-inputs/input-shapes.ts'
import {
  ANY_ELEMENT,
  type InputOperation,
  type InputPath,
  type MoveOperation,
  resolveMovedPath,
  type ValueConversion,
} from '../../rewrite/module-inputs/operations.ts'
import { listMoveCandidates, measureSinkOverlap, type MoveCandidate } from './move-candidates.ts'
import { hasNewDifference, isInputPresent, listInputValues } from './outcome-queries.ts'
import { createSampleString } from './scenarios.ts'
import {
  type ComparisonOutcome,
  type ComparisonSetup,
  compareVersions,
  createProbeSetup,
} from './version-comparison.ts'

export interface SearchContext extends ComparisonSetup {
  /** False for an operation on an input whose text cannot be edited. */
  isAllowed(operation: InputOperation): boolean
}

/** Whether the new version reads the value at `path` for the arguments that the old one read `shape` for. */
function hasCounterpart(shape: InputShape, path: InputPath, newShapes: InputShape): boolean {
  const newShape = findInputShape(newShapes, path)
  if (newShape)
    return (
      hasCompatibleKind(shape, newShape) &&
      (listReachedSinks(shape).length === 0 || measureSinkOverlap(shape, newShape) > 0)
    )
  const parent = findInputShape(newShapes, path.slice(0, -1))
  if (!parent || parent.type.kind === 'object') return false
  return parent.children.has(ANY_ELEMENT) || parent.sinks.some(({ dependency }) => dependency !== 'control')
}

/** `converted` if an operation has moved the value and changed its structure, so that its parts have other paths. */
function getMigrationStatus(
  shape: InputShape,
  outcome: ComparisonOutcome,
  newShapes: InputShape,
): 'absent' | 'kept' | 'converted' | 'orphaned' {
  const path = resolveMovedPath(shape.path, outcome.operations)
  if (!isInputPresent(outcome, path)) return 'absent'
  const move = outcome.operations.find(
    (operation): operation is MoveOperation =>
      operation.kind === 'move' &&
      !operation.keepsSource &&
      operation.to.length === path.length &&
      hasArrayPrefix(path, operation.to),
  )
  if (!move) return path.at(-1) === ANY_ELEMENT || hasCounterpart(shape, path, newShapes) ? 'kept' : 'orphaned'
  const keepsElements = [shape, findInputShape(newShapes, path)!].every((end) =>
    ['list', 'map'].includes(getShapeKind(end)),
  )
  return !move.conversion || keepsElements ? 'kept' : 'converted'
}

/** Lists the outermost shapes of the old version that the caller sets and that the new version does not read. */
export function listOrphanedShapes(
  parent: InputShape,
  outcome: ComparisonOutcome,
  newShapes: InputShape,
): InputShape[] {
  return [...parent.children.values()].flatMap((shape) => {
    const status = getMigrationStatus(shape, outcome, newShapes)
    return status === 'orphaned' ? [shape] : status === 'kept' ? listOrphanedShapes(shape, outcome, newShapes) : []
  })
}

/** Returns a conversion to some other value, which shows what the input does where the caller's own value does not. */
function createProbeConversion(
  shape: InputShape,
  outcome: ComparisonOutcome,
  path: InputPath,
): ValueConversion | undefined {
  const value = listInputValues(outcome, path).find((inputValue) => inputValue !== undefined && inputValue !== null)
  const kind = shape.type.kind === 'any' ? typeof value : shape.type.kind
  if (kind === 'bool' || kind === 'boolean') return (text) => `${text} != true`
  if (kind === 'number') return (text) => `coalesce(${text}, 1) + 1`
  const probeValue = [...shape.comparedValues].find((other) => other && other !== value) ?? createSampleString('probe')
  return kind === 'string' ? () => printValue(probeValue) : undefined
}

interface EvaluatedMove extends MoveCandidate {
  outcome: ComparisonOutcome
}

/** Chooses among `moves`, which are equally good for this caller. Undefined if none is shown to be the successor. */
function selectMove(
  shape: InputShape,
  moves: EvaluatedMove[],
  base: ComparisonOutcome,
  context: SearchContext,
): EvaluatedMove | undefined {
  const isImprovement = moves[0]!.outcome.cost < base.cost
  if (isImprovement && moves.length === 1) return moves[0]
  const conversion = createProbeConversion(shape, base, moves[0]!.operation.from)
  if (conversion) {
    const probeSetup = createProbeSetup(context, { kind: 'move', from: shape.path, to: shape.path, conversion })
    const costs = moves.map(({ outcome }) => compareVersions(probeSetup, outcome.operations).cost)
    const lowestCost = Math.min(...costs)
    const probeBase = compareVersions(probeSetup, base.operations)
    const bestMoves = moves.filter((_move, index) => costs[index] === lowestCost)
    const bestMove = bestMoves.find(({ isDirect }) => isDirect) ?? bestMoves[0]!
    if (
      lowestCost < probeBase.cost &&
      !hasNewDifference(probeBase, compareVersions(probeSetup, bestMove.outcome.operations), true)
    )
      return bestMove
  }
  // An input that both versions have keeps its own meaning, unless evaluation shows otherwise.
  const isNewInput = ({ target, operation }: EvaluatedMove): boolean =>
    !findInputShape(context.oldShapes, target.path) || hasArrayPrefix(operation.from, target.path)
  return moves.find((move) => move.isDirect && isNewInput(move)) ?? (isImprovement ? moves[0] : undefined)
}

function relocateShape(shape: InputShape, base: ComparisonOutcome, context: SearchContext): ComparisonOutcome {
  const status = getMigrationStatus(shape, base, context.newShapes)
  if (status === 'absent' || status === 'converted') return base
  const splitOutcome = relocateInputs(shape, base, context)
  if (status === 'kept') return splitOutcome
  const moves = listMoveCandidates(shape, resolveMovedPath(shape.path, base.operations), context.newShapes, base)
    .filter(({ operation }) => context.isAllowed(operation))
    .map((candidate): EvaluatedMove => {
      const outcome = compareVersions(context, [...base.operations, candidate.operation])
      const keepsParts = getMigrationStatus(shape, outcome, context.newShapes) === 'kept'
      return { ...candidate, outcome: keepsParts ? relocateInputs(shape, outcome, context) : outcome }
    })
    .filter(({ outcome }) => outcome.cost <= splitOutcome.cost && !hasNewDifference(base, outcome, true))
  const lowestCost = Math.min(...moves.map(({ outcome }) => outcome.cost))
  const bestMoves = moves.filter(({ outcome }) => outcome.cost === lowestCost)
  return (bestMoves.length > 0 && selectMove(shape, bestMoves, base, context)?.outcome) || splitOutcome
}

/** Moves each part of `parent` that the new version does not read to the input that feeds the same arguments. */
export function relocateInputs(parent: InputShape, base: ComparisonOutcome, context: SearchContext): ComparisonOutcome {
  return parent.children.values().reduce((outcome, shape) => relocateShape(shape, outcome, context), base)
}
