import type { BinaryOperator } from '../syntax.ts'
import { applyArithmeticOperator } from './arithmetic.ts'
import type { ValueComparator } from './equality.ts'
import { createUnsupportedUnknown } from './failure.ts'
import { applyPropagatingUnknowns, coerceToBoolean, coerceToNumber, normalizeNumber } from './types/coerce.ts'
import { NON_NULL_REFINEMENT } from './value-operations.ts'
import { Unknown, type Value } from './value.ts'

type OperatorFunction = (...operands: Value[]) => Value

const createNumericOperator =
  (computeResult: (a: number, b: number) => number | boolean): OperatorFunction =>
  (a, b) =>
    computeResult(coerceToNumber(a), coerceToNumber(b))

const OPERATIONS: Record<Exclude<BinaryOperator, '&&' | '||' | '==' | '!='>, OperatorFunction> = {
  '+': createNumericOperator((a, b) => applyArithmeticOperator('+', a, b)),
  '-': createNumericOperator((a, b) => applyArithmeticOperator('-', a, b)),
  '*': createNumericOperator((a, b) => applyArithmeticOperator('*', a, b)),
  '/': createNumericOperator((a, b) => applyArithmeticOperator('/', a, b)),
  '%': createNumericOperator(computeRemainder),
  '<': createNumericOperator((a, b) => a < b),
  '<=': createNumericOperator((a, b) => a <= b),
  '>': createNumericOperator((a, b) => a > b),
  '>=': createNumericOperator((a, b) => a >= b),
}

function computeRemainder(a: number, b: number): number {
  if (!Number.isInteger(a) || !Number.isInteger(b))
    throw createUnsupportedUnknown('the remainder of a fraction', NON_NULL_REFINEMENT)
  return b === 0 ? a : normalizeNumber(a % b)
}

const negateBoolean: OperatorFunction = (value) => !coerceToBoolean(value)
const negateNumber: OperatorFunction = (value) =>
  coerceToNumber(value) === 0
    ? createUnsupportedUnknown('a negative zero', NON_NULL_REFINEMENT)
    : -coerceToNumber(value)

export function applyUnaryOperator(operator: '!' | '-', operand: Value): Value {
  return applyPropagatingUnknowns([operand], operator === '!' ? negateBoolean : negateNumber)
}

/** Applies any binary `operator` except `&&` and `||`, which may short-circuit. */
export function applyBinaryOperator(
  operator: BinaryOperator,
  left: Value,
  right: Value,
  compare: ValueComparator,
): Value {
  if (operator !== '==' && operator !== '!=') {
    return applyPropagatingUnknowns([left, right], OPERATIONS[operator as keyof typeof OPERATIONS])
  }
  const isEqual = compare(left, right)
  return isEqual instanceof Unknown ? isEqual : isEqual === (operator === '==')
}
