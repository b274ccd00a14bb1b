import type { Expression, ExpressionOfKind, TraversalStep } from '../syntax.ts'
import {
  areErrorsObserved,
  consumeEvaluationBudget,
  createUnsupportedUnknown,
  failEvaluation,
  recordUncheckedOperand,
} from './failure.ts'
import { applyPropagatingUnknowns, coerceToInteger, coerceToString, throwInvalidValueError } from './types/coerce.ts'
import { getElementType, getChildType, inheritCollectionKind, UNKNOWN_TYPE } from './types/value-type.ts'
import { getOwnProperty, mergeUnknowns, NON_NULL_REFINEMENT } from './value-operations.ts'
import { isValueObject, Unknown, type Value, ValueSet, type ValueType } from './value.ts'

const NO_FACTS = {}

export interface TraversalContext {
  evaluateKey(key: Expression): Value
  /** Returns the type of the value to which `step` applies. */
  inferTypeBefore(step: TraversalStep): ValueType
}

/** Returns `expression` with only its first `stepCount` steps. */
export function truncateTraversal(expression: ExpressionOfKind<'traversal'>, stepCount: number): Expression {
  return stepCount === 0 ? expression.source : { ...expression, steps: expression.steps.slice(0, stepCount) }
}

/** Applies `steps` to `source`, starting at `startIndex`. */
export function applyTraversalSteps(
  source: Value,
  steps: TraversalStep[],
  startIndex: number,
  context: TraversalContext,
): Value {
  let value = source
  for (let index = startIndex; index < steps.length; index++) {
    const step = steps[index]!
    if (step.kind === 'attribute') value = getAttributeValue(value, step.name)
    else if (step.kind === 'index') value = applyIndex(value, context.evaluateKey(step.key))
    else {
      const end = step.isLegacy ? findLegacySplatEnd(steps, index) : steps.length
      const elementSteps = steps.slice(index + 1, end)
      if (value === null && areErrorsObserved()) checkNullSplat(context.inferTypeBefore(step))
      value = applySplat(value, elementSteps, context)
      index = end - 1
    }
  }
  return value
}

/** A legacy splat (`.*`) includes only the dotted steps after it: `a.*.b[0]` is the first `b`. */
function findLegacySplatEnd(steps: TraversalStep[], splatIndex: number): number {
  const end = steps.findIndex(
    (step, index) => index > splatIndex && (step.kind === 'splat' || (step.kind === 'index' && !step.isLegacy)),
  )
  return end < 0 ? steps.length : end
}

/** A splat of null yields an empty tuple, unless `type` is a sequence type. */
function checkNullSplat(type: ValueType): void {
  if (type === UNKNOWN_TYPE) throw createUnsupportedUnknown('a splat of null')
  if (type.kind === 'list' || type.kind === 'set' || type.kind === 'tuple') failEvaluation('a splat of null')
}

function applySplat(value: Value, steps: TraversalStep[], context: TraversalContext): Value {
  const traverseItem = (item: Value): Value => applyTraversalSteps(item, steps, 0, context)
  if (value instanceof Unknown) return recordUncheckedOperand(mergeUnknowns([value], NON_NULL_REFINEMENT))
  if (!Array.isArray(value)) return value === null ? [] : [traverseItem(value)]
  consumeEvaluationBudget(value.length)
  const elementType = getElementType(value)
  return inheritCollectionKind(
    value.map(traverseItem),
    value,
    elementType && steps.reduce(getTypeAfterStep, elementType),
  )
}

function getTypeAfterStep(type: ValueType, step: TraversalStep): ValueType {
  if (step.kind !== 'attribute' || type.kind === 'any') return UNKNOWN_TYPE
  const hasAttribute = type.kind === 'map' || (type.kind === 'object' && type.attributes.has(step.name))
  return hasAttribute ? getChildType(type, step.name) : failEvaluation(`the missing attribute ${step.name}`)
}

function getAttributeValue(value: Value, name: string): Value {
  if (value instanceof Unknown) return recordUncheckedOperand(mergeUnknowns([value]))
  const element = isValueObject(value) ? getOwnProperty(value, name) : undefined
  return element === undefined ? failEvaluation(`the missing attribute ${name}`) : element
}

function applyIndex(collection: Value, key: Value): Value {
  if (collection instanceof Unknown)
    return recordUncheckedOperand(mergeUnknowns(key instanceof Unknown ? [collection, key] : [collection]))
  return applyPropagatingUnknowns([key], (knownKey) => getElement(collection, knownKey), NO_FACTS)
}

function getElement(collection: Value, key: Value): Value {
  let element: Value | undefined
  if (isValueObject(collection)) element = getOwnProperty(collection, coerceToString(key))
  else if (Array.isArray(collection) && !(collection instanceof ValueSet)) element = collection[coerceToInteger(key)]
  else throwInvalidValueError(collection, 'a list or a map')
  return element === undefined ? failEvaluation('an index that is not in its collection') : element
}
