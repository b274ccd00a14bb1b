import {
  consumeEvaluationBudget,
  consumeStringBudget,
  createUnsupportedUnknown,
  failEvaluation,
} from '../evaluator/failure.ts'
import { coerceToBoolean, coerceToInteger, coerceToNumber, coerceToString } from '../evaluator/types/coerce.ts'
import { setElementType, STRING_TYPE } from '../evaluator/types/value-type.ts'
import { Unknown, type Value } from '../evaluator/value.ts'
import type { BuiltInFunctionTable } from './built-in.ts'
import { encodeJson } from './encoding.ts'
import { splitGraphemes } from './string.ts'

const DIRECTIVE = /%([-+# 0]*)([1-9]\d*)?(?:\.(\d+))?(?:\[(\d+)\])?(.?)/gs
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 }

interface FormatDirective {
  flags: string
  width: number
  precision?: number
  verb: string
}

function formatString(template: Value, ...args: Value[]): string {
  let nextIndex = 0
  let usedCount = 0
  const text = coerceToString(template).replace(DIRECTIVE, (match, flags, width, precision, position, verb) => {
    if (match === '%%') return '%'
    if (position) nextIndex = Number(position) - 1
    const value = args[nextIndex++]
    if (value === undefined) failEvaluation('format() with too few arguments')
    usedCount = Math.max(usedCount, nextIndex)
    const directive = { flags, width: Number(width ?? 0), precision: precision && Number(precision), verb }
    consumeStringBudget(directive.width + (directive.precision ?? 0))
    return formatArgument(value, directive)
  })
  return usedCount < args.length ? failEvaluation('format() with too many arguments') : text
}

function formatArgument(value: Value, directive: FormatDirective): string {
  const { flags, verb, precision } = directive
  if (verb === 't') return String(coerceToBoolean(value))
  if (verb === 'v') {
    const isPlain = typeof value === 'string' && !flags.includes('#')
    // Go would format such a number with an exponent.
    if (typeof value === 'number' && (Math.abs(value) >= 1e6 || !Number.isInteger(value)))
      throw createUnsupportedUnknown('format()')
    return padText(isPlain ? value : encodeJson(value), directive)
  }
  if (verb === 's' || verb === 'q') {
    const text = precision ? splitGraphemes(coerceToString(value)).slice(0, precision).join('') : coerceToString(value)
    return padText(verb === 'q' ? encodeJson(text) : text, directive)
  }
  return formatNumber(value, directive)
}

function formatNumber(value: Value, directive: FormatDirective): string {
  const { flags, verb, precision, width } = directive
  const number = verb === 'f' ? coerceToNumber(value) : RADIXES[verb] ? coerceToInteger(value) : undefined
  if (number === undefined || flags.includes('#') || (verb !== 'f' && precision !== undefined)) {
    throw createUnsupportedUnknown('format()')
  }
  let digits =
    verb === 'f' ? formatFixedPoint(Math.abs(number), precision ?? 6) : Math.abs(number).toString(RADIXES[verb])
  if (verb === 'X') digits = digits.toUpperCase()
  const sign = number < 0 ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : ''
  if (flags.includes('-')) return (sign + digits).padEnd(width)
  return flags.includes('0') ? sign + digits.padStart(width - sign.length, '0') : (sign + digits).padStart(width)
}

/** Throws an `Unknown` on a tie, which Terraform rounds using digits beyond JavaScript's precision. */
function formatFixedPoint(number: number, decimalPlaces: number): string {
  if (decimalPlaces > 9 || new RegExp(`\\.\\d{${decimalPlaces}}5$`).test(coerceToString(number)))
    throw createUnsupportedUnknown('format()')
  return number.toFixed(decimalPlaces)
}

function padText(text: string, { flags, width }: FormatDirective): string {
  if (width === 0) return text
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(0, width - splitGraphemes(text).length))
  return flags.includes('-') ? text + padding : padding + text
}

function formatStringList(template: Value, ...args: Value[]): Value {
  for (const argument of args) if (argument instanceof Unknown) throw argument
  const lengths = new Set(args.filter(Array.isArray).map(({ length }) => length))
  if (lengths.size > 1) failEvaluation('formatlist() with lists of different lengths')
  const [length = 1] = lengths
  consumeEvaluationBudget(length)
  const getRowArguments = (index: number): Value[] =>
    args.map((argument) => (Array.isArray(argument) ? argument[index]! : argument))
  return setElementType(
    Array.from({ length }, (_row, index) => formatString(template, ...getRowArguments(index))),
    STRING_TYPE,
  )
}

export const FORMAT_FUNCTIONS: BuiltInFunctionTable = { format: formatString, formatlist: formatStringList }
