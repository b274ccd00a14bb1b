// Terraform's automatic conversions. Each throws an `EvaluationFailure` for a wrong type and rethrows an `Unknown`
// argument, so that callers handle only known values.
import {
  catchEvaluationFailure,
  consumeEvaluationBudget,
  createUnsupportedUnknown,
  EvaluationFailure,
  failEvaluation,
  recordUncheckedOperand,
} from '../failure.ts'
import {
  listAllUnknowns,
  listUnknownsOutsideOpenObjects,
  mergeCandidateValues,
  mergeUnknowns,
  NON_NULL_REFINEMENT,
  toBoolean,
} from '../value-operations.ts'
import { isOpenObject, isValueObject, Unknown, type Value, type ValueObject, ValueSet } from '../value.ts'

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/

/** Number of decimal digits that a JavaScript number always preserves. Terraform preserves about 150. */
const EXACT_DIGITS = 15

export function throwInvalidValueError(value: Value | undefined, expectedType: string): never {
  if (value instanceof Unknown) throw value
  return failEvaluation(`a value that is not ${expectedType}`)
}

export function coerceToString(value: Value | undefined): string {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return String(value)
  if (typeof value !== 'number') throwInvalidValueError(value, 'a string')
  const text = String(value)
  if (Number.isSafeInteger(value)) return text
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER || text.includes('e') || roundToExactDigits(value) !== value)
    throw createPrecisionUnknown()
  return text
}

export function coerceToNumber(value: Value | undefined): number {
  if (typeof value === 'number') return value
  return typeof value === 'string' && DECIMAL.test(value)
    ? normalizeNumber(Number(value))
    : throwInvalidValueError(value, 'a number')
}

export function coerceToInteger(value: Value | undefined): number {
  const number = coerceToNumber(value)
  return Number.isInteger(number) ? number : throwInvalidValueError(value, 'a whole number')
}

export function coerceToBoolean(value: Value | undefined): boolean {
  const converted = toBoolean(value ?? null)
  return typeof converted === 'boolean' ? converted : throwInvalidValueError(value, 'a boolean')
}

export function coerceToList(value: Value | undefined): Value[] {
  if (!Array.isArray(value)) throwInvalidValueError(value, 'a list')
  consumeEvaluationBudget(value.length)
  return value
}

/** Accepts a list or a tuple. Rejects a set, which cannot be indexed. */
export function coerceToOrderedList(value: Value): Value[] {
  return value instanceof ValueSet ? throwInvalidValueError(value, 'a list') : coerceToList(value)
}

export function coerceToStringList(value: Value | undefined): string[] {
  return coerceToList(value).map(coerceToString)
}

export function coerceToObject(value: Value | undefined): ValueObject {
  return isValueObject(value) ? value : throwInvalidValueError(value, 'a map')
}

/** Accepts only an object whose keys can all be enumerated (see `isOpenObject`). */
export function coerceToClosedObject(value: Value | undefined): ValueObject {
  const object = coerceToObject(value)
  if (isOpenObject(object)) throw createUnsupportedUnknown('every attribute of a resource', NON_NULL_REFINEMENT)
  return object
}

/** Removes the binary rounding error from `number`. Throws an `Unknown` if it is too large to represent exactly. */
export function normalizeNumber(number: number): number {
  if (Number.isSafeInteger(number)) return number + 0
  if (!(Math.abs(number) < Number.MAX_SAFE_INTEGER)) throw createPrecisionUnknown()
  const shortDecimal = Number(number.toPrecision(EXACT_DIGITS - 4))
  return Math.abs(shortDecimal - number) <= Math.abs(number) * 1e-15 ? shortDecimal : number
}

function roundToExactDigits(number: number): number {
  return Number(number.toPrecision(EXACT_DIGITS - 1))
}

function createPrecisionUnknown(): Unknown {
  return createUnsupportedUnknown('a number with too many digits', NON_NULL_REFINEMENT)
}

/**
 * Calls `operation` with `args`. If it throws an unknown argument, retries with each possible value of that argument,
 * or else returns an `Unknown` with `facts`.
 */
export function applyPropagatingUnknowns(
  args: Value[],
  operation: (...args: Value[]) => Value,
  facts = NON_NULL_REFINEMENT,
): Value {
  try {
    return operation(...args)
  } catch (thrown) {
    if (!(thrown instanceof Unknown)) throw thrown
    const argumentIndex = args.indexOf(thrown)
    const results =
      argumentIndex < 0
        ? undefined
        : thrown.facts.oneOf?.map((option) => tryAlternative(args.with(argumentIndex, option)))
    if (results?.every((result) => !(result instanceof EvaluationFailure)))
      return mergeCandidateValues(results as Value[], thrown)
    return recordUncheckedOperand(mergeUnknowns([thrown, ...listUnknownsOutsideOpenObjects(args)], facts))
  }

  function tryAlternative(alternativeArgs: Value[]): Value | EvaluationFailure {
    consumeEvaluationBudget(100)
    return catchEvaluationFailure(() => applyPropagatingUnknowns(alternativeArgs, operation, facts))
  }
}

export function coerceToKnownList(list: Value): Value[] {
  const [unknown] = listAllUnknowns(coerceToList(list))
  if (unknown) throw unknown
  return coerceToList(list)
}
