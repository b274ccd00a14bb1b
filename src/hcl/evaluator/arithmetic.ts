// Terraform computes with 512-bit precision, so rounding alone decides whether `ceil(1.2 * 100)` is 120 or 121. A
// number here is either a short decimal (at most `SHORT_DIGITS` digits), which equals Terraform's value, or an
// approximation, which is never a short decimal.
import { consumeEvaluationBudget, createUnsupportedUnknown, failEvaluation } from './failure.ts'
import { normalizeNumber } from './types/coerce.ts'
import { NON_NULL_REFINEMENT } from './value-operations.ts'

type Fraction = [numerator: bigint, denominator: bigint]
type ArithmeticOperator = '+' | '-' | '*' | '/'

const PRECISION_BITS = 512
const SHORT_DIGITS = 11
/** Upper bound on the relative error of a few operations on approximations. */
const TOLERANCE = 1e-14

const OPERATIONS: Record<
  ArithmeticOperator,
  [(a: number, b: number) => number, (a: Fraction, b: Fraction) => Fraction]
> = {
  '+': [(a, b) => a + b, ([a, b], [c, d]) => [a * d + c * b, b * d]],
  '-': [(a, b) => a - b, ([a, b], [c, d]) => [a * d - c * b, b * d]],
  '*': [(a, b) => a * b, ([a, b], [c, d]) => [a * c, b * d]],
  '/': [(a, b) => a / b, ([a, b], [c, d]) => (c < 0n ? [-a * d, -b * c] : [a * d, b * c])],
}

export function applyArithmeticOperator(operator: ArithmeticOperator, a: number, b: number): number {
  if (operator === '/' && a === 0 && b === 0) failEvaluation('zero divided by zero')
  const [operateOnNumbers, operateOnFractions] = OPERATIONS[operator]
  const estimate = operateOnNumbers(a, b)
  if (!(Math.abs(estimate) < Number.MAX_SAFE_INTEGER) || [a, b, estimate].every(Number.isSafeInteger))
    return normalizeNumber(estimate)
  if (!isShortDecimal(a) || !isShortDecimal(b)) {
    const scale = operator === '+' || operator === '-' ? Math.abs(a) + Math.abs(b) : Math.abs(estimate)
    if (Math.abs(roundToShortDecimal(estimate) - estimate) > scale * TOLERANCE) return estimate
    throw createUnsupportedUnknown('a number with too many digits', NON_NULL_REFINEMENT)
  }
  consumeEvaluationBudget(100)
  const result = roundToPrecision(operateOnFractions(parseDecimal(a), parseDecimal(b)))
  const nearest = Number(`${(result[0] * 10n ** 400n) / result[1]}e-400`)
  if (!isShortDecimal(nearest)) return nearest
  const [error] = OPERATIONS['-'][1](result, parseDecimal(nearest))
  // The adjacent float in the direction of `error` compares and rounds as Terraform's result does.
  return error === 0n ? nearest : nearest + Math.abs(nearest) * Number.EPSILON * (error > 0n ? 1 : -1)
}

function roundToShortDecimal(number: number): number {
  return Number(number.toPrecision(SHORT_DIGITS))
}

function isShortDecimal(number: number): boolean {
  return Number.isSafeInteger(number) || (Number.isFinite(number) && roundToShortDecimal(number) === number)
}

function parseDecimal(number: number): Fraction {
  const [mantissa = '', exponent] = number.toExponential().split('e')
  const scale = Number(exponent) - (mantissa.split('.')[1]?.length ?? 0)
  const [digits, power] = [BigInt(mantissa.replace('.', '')), 10n ** BigInt(Math.abs(scale))]
  return roundToPrecision(scale < 0 ? [digits, power] : [digits * power, 1n])
}

/** Rounds to the nearest binary number of `PRECISION_BITS` bits, with ties to even. */
function roundToPrecision([numerator, denominator]: Fraction): Fraction {
  if (numerator === 0n) return [0n, 1n]
  const countBits = (integer: bigint): number => integer.toString(2).length
  const sign = numerator < 0n ? -1n : 1n
  const shift = BigInt(PRECISION_BITS + 2 + countBits(denominator))
  const scaled = (sign * numerator) << shift
  const quotient = scaled / denominator
  const unit = 1n << BigInt(countBits(quotient) - PRECISION_BITS)
  const [significand, remainder] = [quotient / unit, quotient % unit]
  const isTie = 2n * remainder === unit && scaled % denominator === 0n
  const roundsUp = isTie ? significand % 2n === 1n : 2n * remainder >= unit
  return [sign * (roundsUp ? significand + 1n : significand) * unit, 1n << shift]
}
