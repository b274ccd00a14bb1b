// Infers the type of an expression that evaluates to null, an unknown or an error. That type still affects conversions.
import type { Expression, ExpressionOfKind } from '../../syntax.ts'
import { catchEvaluationFailure, consumeEvaluationBudget, EvaluationFailure, runObservingErrors } from '../failure.ts'
import { truncateTraversal } from '../traverse.ts'
import { isValueObject, type Scope, Unknown, type Value, type ValueType } from '../value.ts'
import { unifyTypes } from './unify-types.ts'
import {
  ANY_TYPE,
  BOOL_TYPE,
  getElementType,
  getChildType,
  getValueType,
  isNullOrUnknown,
  NUMBER_TYPE,
  STRING_TYPE,
  UNKNOWN_TYPE,
} from './value-type.ts'

export type ExpressionEvaluator = (expression: Expression, scope: Scope) => Value

const ARITHMETIC_OPERATORS = new Set(['+', '-', '*', '/', '%'])
const COLLECTION_KINDS = new Map<string, 'list' | 'set' | 'map'>([
  ['tolist', 'list'],
  ['toset', 'set'],
  ['tomap', 'map'],
])
const NUMBER_FUNCTION_PATTERN = /^(abs|ceil|floor|index|length|log|max|min|parseint|pow|signum|sum|tonumber)$/
const BOOL_FUNCTION_PATTERN = /^(alltrue|anytrue|can|contains|endswith|fileexists|startswith|strcontains|tobool)$/

/** Returns the result type of a conditional whose branches have types `a` and `b`. */
export function unifyBranchTypes(a: ValueType, b: ValueType): ValueType {
  return a === ANY_TYPE || b === ANY_TYPE ? ANY_TYPE : unifyTypes([a, b])
}

export function inferTypeByEvaluation(expression: Expression, scope: Scope, evaluate: ExpressionEvaluator): ValueType {
  if (expression.kind === 'parentheses') return inferTypeByEvaluation(expression.inner, scope, evaluate)
  const unchecked: Unknown[] = []
  const result = runObservingErrors(() => evaluate(expression, scope), unchecked)
  const type = inferResultType(result, expression, scope, evaluate)
  // A collection constructor or a template keeps its type even if an operand fails.
  const keepsType = ['tuple', 'object', 'template'].includes(expression.kind)
  return unchecked.length === 0 || keepsType ? type : restrictToSafeType(type, unchecked[0]!)
}

/** Like `inferTypeByEvaluation`, given the already computed `result` of `expression`. */
export function inferResultType(
  result: Value | EvaluationFailure,
  expression: Expression,
  scope: Scope,
  evaluate: ExpressionEvaluator,
): ValueType {
  consumeEvaluationBudget(1)
  if (expression.kind === 'parentheses') return inferResultType(result, expression.inner, scope, evaluate)
  if (!(result instanceof EvaluationFailure) && !isNullOrUnknown(result)) return getValueType(result)
  const inferOperandType = (inner: Expression): ValueType => inferTypeByEvaluation(inner, scope, evaluate)
  switch (expression.kind) {
    case 'literal':
      return ANY_TYPE
    case 'variable':
      return scope.resolveType?.(expression.name) ?? UNKNOWN_TYPE
    case 'template':
      return expression.parts.length === 1 ? inferOperandType(expression.parts[0]!) : STRING_TYPE
    case 'unary':
    case 'binary':
      return ARITHMETIC_OPERATORS.has(expression.operator) ? NUMBER_TYPE : BOOL_TYPE
    case 'tuple':
      return { kind: 'tuple', elements: expression.items.map(inferOperandType) }
    case 'conditional':
      return result instanceof EvaluationFailure
        ? UNKNOWN_TYPE
        : inferConditionalType(expression, inferOperandType, result)
    case 'traversal':
      if (expression.steps.some((step) => step.kind === 'splat')) return UNKNOWN_TYPE
      return result instanceof EvaluationFailure
        ? inferFailedTraversalType(expression, scope, evaluate)
        : inferTraversalType(expression, scope, evaluate)
    case 'call':
      return result instanceof EvaluationFailure ? ANY_TYPE : inferCallType(expression, scope, evaluate, result)
    default:
      return UNKNOWN_TYPE
  }
}

function inferConditionalType(
  { whenTrue, whenFalse }: ExpressionOfKind<'conditional'>,
  inferOperandType: (expression: Expression) => ValueType,
  result: null | Unknown,
): ValueType {
  const [a, b] = [inferOperandType(whenTrue), inferOperandType(whenFalse)]
  // A branch of the dynamic type is either null, which takes the other branch's type, or an error, which does not.
  if (a !== ANY_TYPE && b !== ANY_TYPE) return restrictToSafeType(tryUnifyTypes(a, b), result)
  const [dynamicBranch, otherType] = a === ANY_TYPE ? [whenTrue, b] : [whenFalse, a]
  return dynamicBranch.kind === 'literal' ? restrictToSafeType(otherType, result) : UNKNOWN_TYPE
}

function tryUnifyTypes(a: ValueType, b: ValueType): ValueType {
  const type = catchEvaluationFailure(() => unifyTypes([a, b]))
  return type instanceof EvaluationFailure ? UNKNOWN_TYPE : type
}

/**
 * An unknown `result` may turn out to be an error, which causes no conversion. `type` is kept only if it is number or
 * bool, which convert the same either way.
 */
function restrictToSafeType(type: ValueType, result: null | Unknown): ValueType {
  return result === null || type.kind === 'number' || type.kind === 'bool' ? type : UNKNOWN_TYPE
}

/** After an error in an operand of `source` or in an index key, Terraform continues with a partial result. */
function inferFailedTraversalType(
  { source, steps }: ExpressionOfKind<'traversal'>,
  scope: Scope,
  evaluate: ExpressionEvaluator,
): ValueType {
  const operands = steps.flatMap((step) => (step.kind === 'index' ? step.key : []))
  if (source.kind !== 'variable' && source.kind !== 'call') operands.push(source)
  return operands.some((operand) => runObservingErrors(() => evaluate(operand, scope)) instanceof EvaluationFailure)
    ? UNKNOWN_TYPE
    : ANY_TYPE
}

function inferTraversalType(
  expression: ExpressionOfKind<'traversal'>,
  scope: Scope,
  evaluate: ExpressionEvaluator,
): ValueType {
  const { source, steps } = expression
  const lastStep = steps.at(-1)!
  if (source.kind === 'variable' && steps.length === 1 && lastStep.kind === 'attribute') {
    const declaredType = scope.resolveType?.(source.name, lastStep.name)
    if (declaredType) return declaredType
  }
  const key =
    lastStep.kind === 'attribute' ? lastStep.name : lastStep.kind === 'index' ? evaluate(lastStep.key, scope) : null
  if (typeof key !== 'string' && typeof key !== 'number') return UNKNOWN_TYPE
  const parentExpression = truncateTraversal(expression, steps.length - 1)
  const parent = catchEvaluationFailure(() => evaluate(parentExpression, scope))
  const type = getChildType(inferResultType(parent, parentExpression, scope, evaluate), key)
  return parent instanceof Unknown ? restrictToSafeType(type, parent) : type
}

function inferCallType(
  { name, args, expandsLast }: ExpressionOfKind<'call'>,
  scope: Scope,
  evaluate: ExpressionEvaluator,
  result: null | Unknown,
): ValueType {
  if (NUMBER_FUNCTION_PATTERN.test(name)) return NUMBER_TYPE
  if (BOOL_FUNCTION_PATTERN.test(name)) return BOOL_TYPE
  if (result !== null || expandsLast) return UNKNOWN_TYPE
  if (name === 'tostring') return STRING_TYPE
  const kind = COLLECTION_KINDS.get(name)
  if (kind) return { kind, element: UNKNOWN_TYPE }
  if (name === 'sensitive' || name === 'nonsensitive') return inferResultType(null, args[0]!, scope, evaluate)
  if (name === 'try') {
    const selectedArgument = args.find(
      (argument) => !(runObservingErrors(() => evaluate(argument, scope)) instanceof EvaluationFailure),
    )
    return inferResultType(null, selectedArgument!, scope, evaluate)
  }
  if (name !== 'lookup' && name !== 'element' && name !== 'one') return UNKNOWN_TYPE
  const collection = evaluate(args[0]!, scope)
  const element = getElementType(collection)
  if (element === ANY_TYPE) return UNKNOWN_TYPE
  if (name === 'one' && !element) return getChildType(getValueType(collection), 0)
  if (element || name !== 'lookup' || !isValueObject(collection) || getValueType(collection) === UNKNOWN_TYPE) {
    return element ?? UNKNOWN_TYPE
  }
  const key = evaluate(args[1]!, scope)
  if (typeof key !== 'string') return UNKNOWN_TYPE
  return Object.hasOwn(collection, key)
    ? getChildType(getValueType(collection), key)
    : inferTypeByEvaluation(args[2]!, scope, evaluate)
}
