import { EMPTY_SCOPE, evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { removeDuplicates, removeDuplicatesByKey } from '../../lists.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { PROVIDER_WORKSPACE_OPTIONS } from '../../matrix/workspace-options.ts'
import { findInputShape, getShapeKind, type InputShape } from '../../rewrite/module-inputs/input-shapes.ts'
import {
  ANY_ELEMENT,
  type InputOperation,
  resolveMovedPath,
  type ValueConversion,
} from '../../rewrite/module-inputs/operations.ts'
import { STRICT_SECRET_NAME_PATTERN } from '../../secret-names.ts'
import { findInputAssignment } from './call-inputs.ts'
import { isMovePossible, listTargetMoves } from './move-candidates.ts'
import {
  getDifferenceGroupKey,
  isInputPresent,
  isSinkOfDifference,
  listFeedingShapes,
  listInputValues,
} from './outcome-queries.ts'
import type { SearchContext } from './relocate-inputs.ts'
import { containsSample } from './scenarios.ts'
import type { ComparisonOutcome, VersionDifference } from './version-comparison.ts'

/** How many constants are combined as the two results of a conditional. */
const MAX_BRANCH_VALUES = 4

/** One difference, and the inputs of the old version that feed its argument. */
interface RepairTask {
  difference: VersionDifference
  outcome: ComparisonOutcome
  oldShapes: InputShape[]
  /** Those of `oldShapes` that the caller sets and whose value is part of the argument's. */
  sources: InputShape[]
}

function isConstantInput({ path }: InputShape, { scenarios }: SearchContext): boolean {
  const { before, address } = scenarios[0]!.upgrade
  const expression = findInputAssignment(before, address, path[0]!)?.attribute.value
  return expression !== undefined && isWhollyKnown(evaluateExpression(expression, EMPTY_SCOPE))
}

/** Returns the deployed value, unless writing it out could publish a secret or detach it from the caller's expression. */
function findWritableValue({ difference, sources }: RepairTask, context: SearchContext): Value | undefined {
  const value = difference.values?.before
  if (value === undefined || !isWhollyKnown(value) || containsSample(value)) return undefined
  // State holds these for an argument that is unset, and the provider may refuse them in a configuration.
  if (difference.values!.isFromState && (value === '' || value === 0)) return undefined
  const path = difference.path.split('.')
  const isSecret =
    STRICT_SECRET_NAME_PATTERN.test(path.at(-1)!) ||
    getSchemaAttribute(difference.type, path, context.target)?.sensitive
  return isSecret || !sources.every((source) => isConstantInput(source, context)) ? undefined : value
}

/** Lists the constants that may restore the old behaviour when `target` is set to them, old defaults first. */
function listConstants(target: InputShape, task: RepairTask, context: SearchContext): Value[] {
  const { type, comparedValues, sinks, isRequired } = target
  const kind = getShapeKind(target)
  const oldDefaults = [findInputShape(context.oldShapes, target.path), ...task.oldShapes].map(
    (shape) => shape?.defaultValue,
  )
  const isData = sinks.some((sink) => sink.dependency !== 'control' && isSinkOfDifference(sink, task.difference))
  const deployedValue = isData ? findWritableValue(task, context) : undefined
  const hasType = (value: Value | undefined): value is Value => {
    if (value === undefined || value === null || kind === 'any') return value !== undefined
    if (typeof value === 'object') return Array.isArray(value) ? kind === 'list' : kind === 'map' || kind === 'object'
    return kind === 'primitive' && (typeof value === 'boolean') === (type.kind === 'bool')
  }
  const constants = [oldDefaults[0], deployedValue, ...oldDefaults.slice(1), true, false, ...comparedValues, [], {}]
  // Null would satisfy a required input only in form.
  return removeDuplicatesByKey([...constants, null].filter(hasType), (value) => value).filter(
    (value) => isWhollyKnown(value) && (value !== null || !isRequired || oldDefaults[0] === null),
  )
}

/** Returns the template that builds `deployedValue` from `inputValue`, such as `"${var.name}-aks"`. */
function createAffixConversion(
  inputValue: Value | undefined,
  deployedValue: Value | undefined,
): ValueConversion | undefined {
  if (
    (typeof inputValue !== 'string' && typeof inputValue !== 'number') ||
    typeof deployedValue !== 'string' ||
    inputValue === ''
  )
    return undefined
  const [prefix, suffix, ...rest] = deployedValue.split(String(inputValue)).map((text) => printValue(text).slice(1, -1))
  if (suffix === undefined || rest.length > 0 || containsSample([prefix, suffix])) return undefined
  return (text) => `"${prefix}\${${text}}${suffix}"`
}

/** Lists the operations that pass an expression of the caller to the unset input `target` too. */
function listCopies(target: InputShape, { difference, outcome, sources }: RepairTask): InputOperation[] {
  return sources.flatMap((source) => {
    const from = resolveMovedPath(source.path, outcome.operations)
    const moves = listTargetMoves(source, from, target, outcome).map(({ operation }) => operation)
    const [inputValue] = listInputValues({ inputs: [outcome.inputs[difference.scenarioIndex]!] }, from)
    // With a second source, the affix could hold that one's value.
    const conversion = sources.length === 1 ? createAffixConversion(inputValue, difference.values?.before) : undefined
    const affixMoves = moves[0] && conversion ? [{ ...moves[0], conversion }] : []
    return [...moves, ...affixMoves].map((move) => ({ ...move, keepsSource: true }))
  })
}

/** Lists the operations that choose the value of `target` by a boolean input which the new version no longer has. */
function listConditionals(target: InputShape, task: RepairTask, context: SearchContext): InputOperation[] {
  const { difference, outcome } = task
  return task.oldShapes.flatMap((source) => {
    const from = resolveMovedPath(source.path, outcome.operations)
    const isSwitch = listInputValues(outcome, from).some((value) => typeof value === 'boolean')
    if (!isSwitch || findInputShape(context.newShapes, from) || !isMovePossible(from, target.path)) return []
    const groupTasks = outcome.differences
      .filter((other) => getDifferenceGroupKey(other) === getDifferenceGroupKey(difference))
      .map((other) => ({ ...task, difference: other }))
    const constants = groupTasks.flatMap((groupTask) => listConstants(target, groupTask, context))
    // With the default first, a branch that no environment takes gets the default.
    const texts = removeDuplicates([target.defaultValue ?? null, ...constants].map(printValue)).slice(
      0,
      MAX_BRANCH_VALUES,
    )
    return texts
      .flatMap((first, index) =>
        texts.slice(index + 1).flatMap((second) => [`${second} : ${first}`, `${first} : ${second}`]),
      )
      .map((branches): InputOperation => ({
        kind: 'move',
        from,
        to: target.path,
        conversion: (_text, operand) => `${operand} ? ${branches}`,
      }))
  })
}

/** Lists the operation that replaces a value of the set input `target` which now has another spelling. */
function listValueMappings(target: InputShape, task: RepairTask, context: SearchContext): InputOperation[] {
  const { type, path, values } = task.difference
  const { before, after } = values ?? {}
  if (
    typeof before !== 'string' ||
    typeof after !== 'string' ||
    !listInputValues(task.outcome, target.path).includes(after)
  )
    return []
  const isRenamed = PROVIDER_WORKSPACE_OPTIONS.isRenamedValue(type, path.split('.'), after, before)
  if (!isRenamed && (task.sources.length === 0 || findWritableValue(task, context) === undefined)) return []
  const conversion: ValueConversion = (text, operand) =>
    `${operand} == ${printValue(after)} ? ${printValue(before)} : ${text}`
  return [{ kind: 'move', from: target.path, to: target.path, conversion }]
}

export function listRepairs(
  difference: VersionDifference,
  outcome: ComparisonOutcome,
  context: SearchContext,
): InputOperation[] {
  const oldShapes = listFeedingShapes(context.oldShapes, difference)
  const oldInputs = { inputs: context.scenarios.map((scenario) => scenario.oldInputs) }
  const sources = oldShapes.filter(
    ({ path, sinks }) =>
      isInputPresent(oldInputs, path) &&
      sinks.some((sink) => sink.dependency !== 'control' && isSinkOfDifference(sink, difference)),
  )
  const task = { difference, outcome, oldShapes, sources }
  const hasChangedDefault = ({ path, defaultValue }: InputShape): boolean => {
    const oldShape = findInputShape(context.oldShapes, path)
    return oldShape !== undefined && JSON.stringify(oldShape.defaultValue) !== JSON.stringify(defaultValue)
  }
  const rankTarget = (target: InputShape): number =>
    target.isRequired || hasChangedDefault(target) ? 0 : findInputShape(context.oldShapes, target.path) ? 2 : 1
  return listFeedingShapes(context.newShapes, difference)
    .filter(({ path }) => path.at(-1) !== ANY_ELEMENT)
    .sort((a, b) => rankTarget(a) - rankTarget(b))
    .flatMap((target) => {
      const { path } = target
      const isUnset = listInputValues(outcome, path).some((value) => value === undefined || value === null)
      if (!isUnset) return listValueMappings(target, task, context)
      const constants = listConstants(target, task, context).map((value): InputOperation => ({
        kind: 'set',
        path,
        value,
      }))
      const copies = [...listCopies(target, task), ...listConditionals(target, task, context)]
      const writes =
        hasChangedDefault(target) && !target.isRequired ? [...constants, ...copies] : [...copies, ...constants]
      return [...writes, ...listValueMappings(target, task, context)]
    })
}
