import { posix } from 'node:path'
import {
  consumeEvaluationBudget,
  consumeStringBudget,
  createUnsupportedUnknown,
  failEvaluation,
} from '../evaluator/failure.ts'
import { coerceToInteger, coerceToString, coerceToStringList } from '../evaluator/types/coerce.ts'
import { setElementType, STRING_TYPE } from '../evaluator/types/value-type.ts'
import type { Value } from '../evaluator/value.ts'
import type { BuiltInFunction, BuiltInFunctionTable } from './built-in.ts'

const SIMPLE_ASCII = /^[\t\n -~]*$/

/** Segmenting a long string into graphemes takes quadratic time. */
const MAX_SEGMENTED_LENGTH = 20_000

let segmenter: Intl.Segmenter | undefined

/** Splits `text` into grapheme clusters, which Terraform counts as characters. */
export function splitGraphemes(text: string): string[] {
  consumeEvaluationBudget(text.length / 4)
  if (SIMPLE_ASCII.test(text)) return text.split('')
  if (text.length > MAX_SEGMENTED_LENGTH) throw createUnsupportedUnknown('a string that is too long')
  return Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment)
}

/** Splits `text` as Go does: an empty `separator` splits it into code points. */
export function splitText(text: string, separator: string): string[] {
  const segments = separator === '' ? [...text] : text.split(separator)
  consumeEvaluationBudget(segments.length)
  return segments
}

export function joinText(segments: string[], separator: string): string {
  consumeStringBudget(segments.reduce((length, segment) => length + segment.length + separator.length, 0))
  return segments.join(separator)
}

const createStringFunction =
  (argumentCount: number, computeResult: (...texts: string[]) => Value): BuiltInFunction =>
  (...args) =>
    args.length === argumentCount
      ? computeResult(...args.map(coerceToString))
      : failEvaluation('the wrong number of arguments')

/** Go maps one code point at a time, so `ß` stays as it is. */
function changeCase(text: string, convertCase: (text: string) => string): string {
  if (SIMPLE_ASCII.test(text)) return convertCase(text)
  return text.replace(/./gsu, (codePoint) => {
    const converted = convertCase(codePoint)
    // Only İ has a single-code-point mapping in addition to its longer one.
    return converted.length === codePoint.length ? converted : codePoint === 'İ' ? 'i' : codePoint
  })
}

const toUpperCase = (text: string): string => changeCase(text, (part) => part.toUpperCase())

function trimCodePoints(text: string, cutset: string): string {
  const codePoints = [...text]
  const cutsetCodePoints = new Set(cutset)
  const isKept = (codePoint: string): boolean => !cutsetCodePoints.has(codePoint)
  return codePoints.slice(codePoints.findIndex(isKept), codePoints.findLastIndex(isKept) + 1).join('')
}

function callSubstr(text: Value, offset: Value, length: Value): string {
  const rest = splitGraphemes(coerceToString(text)).slice(coerceToInteger(offset))
  // With a negative `offset`, Terraform treats a `length` of 0 as unlimited.
  const isUnlimited = coerceToInteger(length) < 0 || (coerceToInteger(length) === 0 && coerceToInteger(offset) < 0)
  return rest.slice(0, isUnlimited ? undefined : coerceToInteger(length)).join('')
}

function callIndent(width: Value, text: Value): string {
  consumeStringBudget(Math.abs(coerceToInteger(width)))
  return joinText(coerceToString(text).split('\n'), `\n${' '.repeat(coerceToInteger(width))}`)
}

export const STRING_FUNCTIONS: BuiltInFunctionTable = {
  basename: createStringFunction(1, (path) => posix.basename(path) || (path === '' ? '.' : '/')),
  chomp: createStringFunction(1, (text) => text.replace(/(?<![\r\n])[\r\n]+$/, '')),
  dirname: createStringFunction(1, (path) =>
    posix.join(path.slice(0, path.lastIndexOf('/') + 1)).replace(/(?<=.)\/$/, ''),
  ),
  endswith: createStringFunction(2, (text, suffix) => text.endsWith(suffix)),
  indent: callIndent,
  join: (separator, ...lists) => joinText(lists.flatMap(coerceToStringList), coerceToString(separator)),
  lower: createStringFunction(1, (text) => changeCase(text, (part) => part.toLowerCase())),
  split: createStringFunction(2, (separator, text) => setElementType(splitText(text, separator), STRING_TYPE)),
  startswith: createStringFunction(2, (text, prefix) => text.startsWith(prefix)),
  strcontains: createStringFunction(2, (text, part) => text.includes(part)),
  strrev: createStringFunction(1, (text) => splitGraphemes(text).reverse().join('')),
  substr: callSubstr,
  title: createStringFunction(1, (text) => text.replace(/(?<=^|\s|[^\w\P{ASCII}])\p{L}/gu, toUpperCase)),
  trim: createStringFunction(2, trimCodePoints),
  trimprefix: createStringFunction(2, (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimspace: createStringFunction(1, (text) =>
    text.replace(/^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu, ''),
  ),
  trimsuffix: createStringFunction(2, (text, suffix) =>
    suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text,
  ),
  upper: createStringFunction(1, toUpperCase),
}
