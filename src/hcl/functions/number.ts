import { applyArithmeticOperator } from '../evaluator/arithmetic.ts'
import { createUnsupportedUnknown, failEvaluation } from '../evaluator/failure.ts'
import {
  coerceToInteger,
  coerceToList,
  coerceToNumber,
  coerceToString,
  normalizeNumber,
  throwInvalidValueError,
} from '../evaluator/types/coerce.ts'
import type { Value } from '../evaluator/value.ts'
import type { BuiltInFunctionTable } from './built-in.ts'

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz'

function coerceToNonEmptyNumbers(values: Value[]): number[] {
  return values.length > 0 ? values.map(coerceToNumber) : failEvaluation('an empty list of numbers')
}

function callParseInt(text: Value, base: Value): number {
  if (typeof text !== 'string') throwInvalidValueError(text, 'a string')
  const radix = coerceToInteger(base)
  if (radix > DIGITS.length) throw createUnsupportedUnknown('parseint()')
  const isValid = radix >= 2 && new RegExp(`^[-+]?[${DIGITS.slice(0, radix)}]+$`, 'i').test(text)
  return isValid
    ? normalizeNumber(parseInt(coerceToString(text), radix))
    : throwInvalidValueError(text, 'a whole number')
}

export const NUMBER_FUNCTIONS: BuiltInFunctionTable = {
  abs: (value) => Math.abs(coerceToNumber(value)),
  ceil: (value) => normalizeNumber(Math.ceil(coerceToNumber(value))),
  floor: (value) => normalizeNumber(Math.floor(coerceToNumber(value))),
  log: (value, base) => checkFloatResult(Math.log(coerceToNumber(value)) / Math.log(coerceToNumber(base))),
  max: (...values) => Math.max(...coerceToNonEmptyNumbers(values)),
  min: (...values) => Math.min(...coerceToNonEmptyNumbers(values)),
  parseint: callParseInt,
  pow(value, power) {
    const result = checkFloatResult(coerceToNumber(value) ** coerceToNumber(power))
    // Go rounds other powers differently.
    if (!Number.isInteger(coerceToNumber(power)) && Math.abs(coerceToNumber(power)) !== 0.5)
      throw createUnsupportedUnknown('pow()')
    return result
  },
  signum: (value) => Math.sign(coerceToInteger(value)),
  sum: (values) =>
    coerceToNonEmptyNumbers(coerceToList(values)).reduce((total, value) => applyArithmeticOperator('+', total, value)),
}

/** Returns `number` unrounded, because Terraform also computes `log` and `pow` in 64-bit floating point. */
function checkFloatResult(number: number): number {
  if (Number.isNaN(number)) failEvaluation('a result that is not a number')
  if (Object.is(number, -0)) throw createUnsupportedUnknown('a negative zero')
  normalizeNumber(number)
  return number
}
