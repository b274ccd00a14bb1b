import { callBuiltInFunction, createUnsupportedCallResult, isBuiltInFunction } from '../functions/registry.ts'
import type { Expression, ExpressionOfKind } from '../syntax.ts'
import { getValueComparator } from './equality.ts'
import { EvaluationFailure, failEvaluation, recordUncheckedOperand, runObservingErrors } from './failure.ts'
import { coerceToList } from './types/coerce.ts'
import { type ExpressionEvaluator, inferResultType } from './types/infer-type.ts'
import { getChildType, getValueType } from './types/value-type.ts'
import { listUnknownsOutsideOpenObjects, mergeUnknowns, NON_NULL_REFINEMENT } from './value-operations.ts'
import { type Scope, Unknown, type Value, type ValueType } from './value.ts'

/** Arguments of a built-in function are evaluated by `evaluateNode`, and those of `scope.call` by `evaluateArgument`. */
export function evaluateCall(
  call: ExpressionOfKind<'call'>,
  scope: Scope,
  evaluateNode: ExpressionEvaluator,
  evaluateArgument: ExpressionEvaluator,
): Value {
  const { name } = call
  if (name === 'try') return evaluateTry(call.args, scope, evaluateNode)
  if (name === 'can') return evaluateCan(call.args[0] ?? failEvaluation('can() with no argument'), scope, evaluateNode)
  const isBuiltIn = isBuiltInFunction(name)
  const unexpandedArgs = call.args.map((argument) =>
    isBuiltIn ? evaluateNode(argument, scope) : evaluateArgument(argument, scope),
  )
  let args = unexpandedArgs
  if (call.expandsLast) {
    if (args.at(-1) instanceof Unknown) return mergeUnknowns(listUnknownsOutsideOpenObjects(args))
    args = [...args.slice(0, -1), ...coerceToList(args.at(-1))]
  }
  if (isBuiltIn) {
    const getArgumentType = (index: number): ValueType => {
      const expandedIndex = call.expandsLast ? index - unexpandedArgs.length + 1 : -1
      if (expandedIndex >= 0) return getChildType(getValueType(unexpandedArgs.at(-1)!), expandedIndex)
      return inferResultType(args[index]!, call.args[index]!, scope, evaluateNode)
    }
    return callBuiltInFunction(name, args, {
      getArgumentType,
      compare: getValueComparator(scope),
      isNullComparable: scope.comparesByContent === true,
    })
  }
  const scopeResult = scope.call?.(name, args, call)
  return scopeResult === undefined ? createUnsupportedCallResult(name, args) : scopeResult
}

function evaluateTry(candidates: Expression[], scope: Scope, evaluateNode: ExpressionEvaluator): Value {
  for (const candidate of candidates) {
    const { value, uncheckedOperands } = evaluateCandidate(candidate, scope, evaluateNode)
    if (!(value instanceof EvaluationFailure))
      return uncheckedOperands.length > 0 ? recordUncheckedOperand(mergeUnknowns(uncheckedOperands)) : value
  }
  return failEvaluation('try() with no argument that works')
}

function evaluateCan(candidate: Expression, scope: Scope, evaluateNode: ExpressionEvaluator): Value {
  const { value, uncheckedOperands } = evaluateCandidate(candidate, scope, evaluateNode)
  return (
    !(value instanceof EvaluationFailure) &&
    (uncheckedOperands.length === 0 || mergeUnknowns(uncheckedOperands, NON_NULL_REFINEMENT))
  )
}

/** `uncheckedOperands` are the unknown values that may make `candidate` fail once they are known. */
function evaluateCandidate(
  candidate: Expression,
  scope: Scope,
  evaluateNode: ExpressionEvaluator,
): { value: Value | EvaluationFailure; uncheckedOperands: Unknown[] } {
  const uncheckedOperands: Unknown[] = []
  const value = runObservingErrors(() => evaluateNode(candidate, scope), uncheckedOperands)
  if (value instanceof EvaluationFailure) return { value, uncheckedOperands }
  // A plain reference cannot fail because of the unknown elements of the collection that it returns.
  const isReference =
    candidate.kind === 'variable' ||
    (candidate.kind === 'traversal' &&
      candidate.source.kind === 'variable' &&
      candidate.steps.every((step) => step.kind !== 'splat'))
  return {
    value,
    uncheckedOperands:
      isReference && !(value instanceof Unknown)
        ? uncheckedOperands
        : [...listUnknownsOutsideOpenObjects(value), ...uncheckedOperands],
  }
}
