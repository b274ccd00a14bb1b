import type { Expression, ExpressionOfKind } from '../syntax.ts'
import { evaluateCall } from './call.ts'
import { evaluateConditional, evaluateLogicalOperator, coerceToCondition } from './conditional.ts'
import { getValueComparator } from './equality.ts'
import {
  areErrorsObserved,
  consumeEvaluationBudget,
  consumeStringBudget,
  createUnsupportedUnknown,
  EvaluationFailure,
  failEvaluation,
  runObservingErrors,
  runWithEvaluationBudget,
} from './failure.ts'
import { createObjectValue, recordObjectAttributeTypes } from './object.ts'
import { applyBinaryOperator, applyUnaryOperator } from './operators.ts'
import { applyTraversalSteps, type TraversalContext, truncateTraversal } from './traverse.ts'
import { resolveTypeDependentUnknowns } from './types/ambiguity.ts'
import {
  applyPropagatingUnknowns,
  coerceToClosedObject,
  coerceToList,
  coerceToString,
  normalizeNumber,
} from './types/coerce.ts'
import { inferResultType, inferTypeByEvaluation } from './types/infer-type.ts'
import { getChildType, getValueType, setNullOrUnknownTypes } from './types/value-type.ts'
import {
  listIterationEntries,
  mergeUnknowns,
  NON_EMPTY_REFINEMENT,
  NON_NULL_REFINEMENT,
  setOwnProperty,
} from './value-operations.ts'
import { type Scope, Unknown, type Value, type ValueType } from './value.ts'

const NO_NAMES: readonly string[] = []

export const EMPTY_SCOPE: Scope = { resolve: (root) => ({ value: createUnsupportedUnknown(root), used: 0 }) }

export function withBindings(scope: Scope, values: Record<string, Value>): Scope {
  return {
    resolve: (root, names) =>
      Object.hasOwn(values, root) ? { value: values[root]!, used: 0 } : scope.resolve(root, names),
    call: (name, args, expression) => scope.call?.(name, args, expression),
    resolveType: (root, name) => (Object.hasOwn(values, root) ? undefined : scope.resolveType?.(root, name)),
    comparesByContent: scope.comparesByContent,
  }
}

/**
 * Evaluates `expression` as an argument value, which its consumer converts to its own type. An evaluation error yields
 * an `Unknown`.
 */
export function evaluateExpression(expression: Expression, scope: Scope): Value {
  return expression.kind === 'literal'
    ? expression.value
    : runWithEvaluationBudget(computeArgumentValue, expression, scope)
}

/** Like `evaluateExpression`, for a value whose type other expressions observe, such as a local value. */
export function evaluateNamedValue(expression: Expression, scope: Scope): Value {
  return expression.kind === 'literal' ? expression.value : runWithEvaluationBudget(evaluateNode, expression, scope)
}

/** Infers the type of `expression` for `Scope.resolveType`. Must be called during an evaluation. */
export function inferExpressionType(expression: Expression, scope: Scope): ValueType {
  return inferTypeByEvaluation(expression, scope, evaluateNode)
}

function computeArgumentValue(expression: Expression, scope: Scope): Value {
  const value = resolveTypeDependentUnknowns(evaluateNode(expression, scope))
  // A provider stores a number in 64 bits, which drops Terraform's rounding error.
  return typeof value === 'number' && Math.abs(value) < Number.MAX_SAFE_INTEGER ? normalizeNumber(value) : value
}

function evaluateNode(expression: Expression, scope: Scope): Value {
  consumeEvaluationBudget(1)
  switch (expression.kind) {
    case 'literal':
      return expression.value
    case 'variable':
      return scope.resolve(expression.name, NO_NAMES).value
    case 'traversal':
      return evaluateTraversal(expression, scope)
    case 'parentheses':
      return evaluateNode(expression.inner, scope)
    case 'template': {
      const parts = expression.parts.map((part) => evaluateNode(part, scope))
      if (parts.length === 1) return parts[0]!
      return applyPropagatingUnknowns(
        parts,
        concatenateParts,
        parts.some((part) => typeof part === 'string' && part) ? NON_EMPTY_REFINEMENT : NON_NULL_REFINEMENT,
      )
    }
    case 'join':
      return applyPropagatingUnknowns([evaluateNode(expression.fragments, scope)], (fragments) =>
        concatenateParts(...coerceToList(fragments)),
      )
    case 'tuple':
      return evaluateTuple(expression.items, scope)
    case 'object':
      return evaluateObject(expression, scope)
    case 'for':
      return evaluateForExpression(expression, scope)
    case 'conditional':
      return applyScopeTyping(evaluateConditional(expression, scope, evaluateNode), scope)
    case 'unary':
      return applyUnaryOperator(expression.operator, evaluateNode(expression.operand, scope))
    case 'binary':
      if (expression.operator === '&&' || expression.operator === '||')
        return evaluateLogicalOperator(expression, scope, evaluateNode)
      return applyBinaryOperator(
        expression.operator,
        evaluateNode(expression.left, scope),
        evaluateNode(expression.right, scope),
        getValueComparator(scope),
      )
    case 'call':
      return applyScopeTyping(evaluateCall(expression, scope, evaluateNode, evaluateExpression), scope)
  }
}

function applyScopeTyping(value: Value, scope: Scope): Value {
  return scope.comparesByContent ? resolveTypeDependentUnknowns(value) : value
}

function evaluateTuple(items: Expression[], scope: Scope): Value[] {
  const values = items.map((item) => evaluateNode(item, scope))
  return setNullOrUnknownTypes(values, (index) => inferResultType(values[+index]!, items[+index]!, scope, evaluateNode))
}

function evaluateObject({ items }: ExpressionOfKind<'object'>, scope: Scope): Value {
  const entries = items.map(({ key, value }): [Value, Value] => [evaluateNode(key, scope), evaluateNode(value, scope)])
  return recordObjectAttributeTypes(createObjectValue(entries), entries, (index) =>
    inferResultType(entries[index]![1], items[index]!.value, scope, evaluateNode),
  )
}

function concatenateParts(...parts: Value[]): string {
  let text = ''
  for (const part of parts) text += coerceToString(part)
  consumeStringBudget(text.length)
  return text
}

function evaluateTraversal(expression: ExpressionOfKind<'traversal'>, scope: Scope): Value {
  const { source, steps } = expression
  const context: TraversalContext = {
    evaluateKey: (key) => evaluateNode(key, scope),
    inferTypeBefore: (step) => inferExpressionType(truncateTraversal(expression, steps.indexOf(step)), scope),
  }
  if (source.kind !== 'variable') return applyTraversalSteps(evaluateNode(source, scope), steps, 0, context)
  const names: string[] = []
  for (const step of steps) {
    if (step.kind !== 'attribute') break
    names.push(step.name)
  }
  const { value, used } = scope.resolve(source.name, names)
  return applyTraversalSteps(value, steps, used, context)
}

function declareType(scope: Scope, declaredName: string, getDeclaredType: () => ValueType): void {
  const { resolveType } = scope
  scope.resolveType = (root, name) =>
    root === declaredName && name === undefined ? getDeclaredType() : resolveType?.(root, name)
}

function evaluateForExpression(loop: ExpressionOfKind<'for'>, scope: Scope): Value {
  const collection = evaluateNode(loop.collection, scope)
  const items = listIterationEntries(
    Array.isArray(collection) ? collection : applyPropagatingUnknowns([collection], coerceToClosedObject),
  )
  if (items instanceof Unknown) return mergeUnknowns([items], NON_NULL_REFINEMENT)
  if (items.length === 0 && loop.filter && areErrorsObserved()) {
    // Terraform checks the filter even if the collection is empty.
    const bindings = {
      [loop.valueName]: createUnsupportedUnknown(loop.valueName),
      [loop.keyName ?? '']: createUnsupportedUnknown(loop.valueName),
    }
    const result = runObservingErrors(() =>
      coerceToCondition(evaluateNode(loop.filter!, withBindings(scope, bindings))),
    )
    if (result instanceof EvaluationFailure) throw result
  }
  const entries: [Value, Value][] = []
  const unknownFilters: Unknown[] = []
  const scopes: Scope[] = []
  for (const [key, value] of items) {
    const bindings = { [loop.valueName]: value }
    if (loop.keyName) setOwnProperty(bindings, loop.keyName, key)
    const itemScope = withBindings(scope, bindings)
    if (value === null)
      declareType(itemScope, loop.valueName, () => getChildType(getValueType(collection), key as string | number))
    const isIncluded = !loop.filter || coerceToCondition(evaluateNode(loop.filter, itemScope))
    if (isIncluded instanceof Unknown) unknownFilters.push(isIncluded)
    if (isIncluded !== true) continue
    entries.push([loop.key ? evaluateNode(loop.key, itemScope) : null, evaluateNode(loop.value, itemScope)])
    scopes.push(itemScope)
  }
  if (unknownFilters.length > 0) return mergeUnknowns(unknownFilters, NON_NULL_REFINEMENT)
  const inferEntryType = (index: number): ValueType =>
    inferResultType(entries[index]![1], loop.value, scopes[index]!, evaluateNode)
  if (!loop.key)
    return setNullOrUnknownTypes(
      entries.map(([, value]) => value),
      (index) => inferEntryType(Number(index)),
    )
  if (!loop.isGrouped) {
    return recordObjectAttributeTypes(
      createObjectValue(entries, () => failEvaluation('a key that a for expression gives twice')),
      entries,
      inferEntryType,
    )
  }
  return createObjectValue(
    entries.map(([key, value]) => [key, [value]]),
    (group, addedItems) => [...coerceToList(group), ...coerceToList(addedItems)],
  )
}
