import type { Expression, ExpressionOfKind } from '../syntax.ts'
import {
  areErrorsObserved,
  catchEvaluationFailure,
  EvaluationFailure,
  recordUncheckedOperand,
  runObservingErrors,
} from './failure.ts'
import { createTypeDependentUnknown } from './types/ambiguity.ts'
import { applyPropagatingUnknowns, coerceToBoolean } from './types/coerce.ts'
import { convertDuringEvaluation } from './types/convert.ts'
import {
  type ExpressionEvaluator,
  inferResultType,
  inferTypeByEvaluation,
  unifyBranchTypes,
} from './types/infer-type.ts'
import { ANY_TYPE, containsUnknownType, getValueType, isNullOrUnknown, UNKNOWN_TYPE } from './types/value-type.ts'
import { isNotNull, mergeCandidateValues, mergeUnknowns, NON_NULL_REFINEMENT } from './value-operations.ts'
import { type Scope, Unknown, type Value, type ValueType } from './value.ts'

export function coerceToCondition(value: Value): boolean | Unknown {
  const needsNoCoercion = typeof value === 'boolean' || (value instanceof Unknown && !value.facts.oneOf)
  return needsNoCoercion ? value : (applyPropagatingUnknowns([value], coerceToBoolean) as boolean | Unknown)
}

export function evaluateConditional(
  { condition, whenTrue, whenFalse }: ExpressionOfKind<'conditional'>,
  scope: Scope,
  evaluateNode: ExpressionEvaluator,
): Value {
  const conditionValue = coerceToCondition(evaluateNode(condition, scope))
  if (conditionValue instanceof Unknown) {
    if (!isNotNull(conditionValue)) recordUncheckedOperand(conditionValue)
    const branches = [whenTrue, whenFalse]
    const branchValues = branches.map((branch) => runObservingErrors(() => evaluateNode(branch, scope)))
    if (branchValues.some((branchValue) => branchValue instanceof EvaluationFailure))
      return mergeUnknowns([conditionValue])
    const [a, b] = branchValues.map((branchValue, index) =>
      inferResultType(branchValue, branches[index]!, scope, evaluateNode),
    )
    const type = unifyResultTypes(a!, b!, scope)
    return mergeCandidateValues(
      (branchValues as Value[]).map((branchValue) => convertDuringEvaluation(branchValue, type)),
      conditionValue,
    )
  }
  const selectedValue = evaluateNode(conditionValue ? whenTrue : whenFalse, scope)
  const isConvertible = typeof selectedValue !== 'string' && selectedValue !== null
  if (selectedValue instanceof Unknown ? !selectedValue.facts.oneOf : !isConvertible && !areErrorsObserved())
    return selectedValue
  // The unselected branch affects the result type: `true ? 1 : "a"` is "1".
  const otherType = inferTypeByEvaluation(conditionValue ? whenFalse : whenTrue, scope, evaluateNode)
  if (otherType === ANY_TYPE || isConversionUnnecessary(selectedValue, otherType)) return selectedValue
  if (areErrorsObserved() && containsUnknownType(otherType)) recordUncheckedOperand(createTypeDependentUnknown({}))
  const selectedType = inferResultType(selectedValue, conditionValue ? whenTrue : whenFalse, scope, evaluateNode)
  return convertDuringEvaluation(selectedValue, unifyResultTypes(selectedType, otherType, scope))
}

/** Detects the common cases that need no conversion, such as `x ? 1 : 0` and `x ? list : []`. */
function isConversionUnnecessary(selectedValue: Value, otherType: ValueType): boolean {
  if (isNullOrUnknown(selectedValue)) return false
  const type = getValueType(selectedValue)
  if (otherType.kind === 'tuple') return type.kind === 'list' && otherType.elements.length === 0
  if (otherType.kind === 'object') return type.kind === 'map' && otherType.attributes.size === 0
  return type === otherType && type !== UNKNOWN_TYPE
}

function unifyResultTypes(a: ValueType, b: ValueType, scope: Scope): ValueType {
  if (!scope.comparesByContent) return unifyBranchTypes(a, b)
  const type = catchEvaluationFailure(() => unifyBranchTypes(a, b))
  return type instanceof EvaluationFailure ? ANY_TYPE : type
}

/** Evaluates `&&` or `||`. An operand that determines the result overrides an unknown or an error in the other. */
export function evaluateLogicalOperator(
  { operator, left, right }: ExpressionOfKind<'binary'>,
  scope: Scope,
  evaluateNode: ExpressionEvaluator,
): Value {
  const shortCircuitValue = operator === '||'
  const evaluateOperand = (operand: Expression): Value | EvaluationFailure => {
    const value = catchEvaluationFailure(() => evaluateNode(operand, scope))
    if (value instanceof EvaluationFailure) return value
    // A non-boolean value is an error regardless of the other operand, and `&&` treats null as false.
    if (value === null) return shortCircuitValue ? new EvaluationFailure('a value that is not a boolean') : false
    return coerceToCondition(value)
  }
  const first = evaluateOperand(left)
  if (first === shortCircuitValue && !areErrorsObserved()) return shortCircuitValue
  const second = evaluateOperand(right)
  if (first === shortCircuitValue || second === shortCircuitValue) return shortCircuitValue
  const unknowns = [first, second].filter((operand) => operand instanceof Unknown)
  if (unknowns.length > 0) return mergeUnknowns(unknowns, NON_NULL_REFINEMENT)
  if (first instanceof EvaluationFailure) throw first
  if (second instanceof EvaluationFailure) throw second
  return !shortCircuitValue
}
