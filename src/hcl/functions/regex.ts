import type { Matcher, RE2JS } from 're2js'
import {
  consumeEvaluationBudget,
  consumeStringBudget,
  createUnsupportedUnknown,
  failEvaluation,
} from '../evaluator/failure.ts'
import { coerceToString } from '../evaluator/types/coerce.ts'
import { setCollectionType, setElementType, STRING_TYPE } from '../evaluator/types/value-type.ts'
import type { Value, ValueType } from '../evaluator/value.ts'
import { loadLibrary } from '../library.ts'
import type { BuiltInFunctionTable } from './built-in.ts'
import { joinText, splitText } from './string.ts'

const MAX_PATTERN_LENGTH = 2000
const MAX_CACHED_PATTERNS = 500
const GROUP_REFERENCE = /\$(?:\$|\{(\w+)\}|(\w+))/g

const compiledPatterns = new Map<string, RE2JS>()

/** Terraform's patterns are RE2, which differs from JavaScript's dialect and never backtracks. */
function compilePattern(pattern: string): RE2JS {
  let regex = compiledPatterns.get(pattern)
  if (regex) return regex
  if (pattern.length > MAX_PATTERN_LENGTH) throw createUnsupportedUnknown('a regular expression that is too long')
  const library = loadLibrary<typeof import('re2js')>('re2js')
  try {
    regex = library.RE2JS.compile(pattern)
  } catch (error) {
    if (error instanceof library.RE2JSException) failEvaluation('an invalid regular expression')
    throw error
  }
  if (compiledPatterns.size >= MAX_CACHED_PATTERNS) compiledPatterns.clear()
  compiledPatterns.set(pattern, regex)
  return regex
}

/** Yields the same `Matcher` at each match in `text`. As in Go, an empty match adjacent to the previous is skipped. */
function* iterateMatches(regex: RE2JS, text: string): Generator<Matcher> {
  consumeEvaluationBudget((text.length * regex.programSize()) / 10)
  const matcher = regex.matcher(text)
  for (let lastEnd = -1; matcher.find(); lastEnd = matcher.end()) {
    consumeEvaluationBudget(10 + text.length / 100)
    if (matcher.end() > lastEnd) yield matcher
  }
}

function getCaptureType(regex: RE2JS): ValueType {
  const names = Object.keys(regex.namedGroups())
  if (names.length > 0)
    return { kind: 'object', attributes: new Map(names.map((name) => [name, { type: STRING_TYPE }])) }
  const length = regex.groupCount()
  return length === 0 ? STRING_TYPE : { kind: 'tuple', elements: Array.from({ length }, () => STRING_TYPE) }
}

function getCaptures(regex: RE2JS, match: Matcher): Value {
  const groupCount = regex.groupCount()
  const names = Object.keys(regex.namedGroups())
  if (groupCount === 0) return match.group(0)
  if (names.length === 0)
    return setCollectionType(
      Array.from({ length: groupCount }, (_group, index) => match.group(index + 1)),
      getCaptureType(regex),
    )
  if (names.length !== groupCount) failEvaluation('a regular expression with both named and unnamed groups')
  return setCollectionType(Object.fromEntries(names.map((name) => [name, match.group(name)])), getCaptureType(regex))
}

function replacePattern(text: string, regex: RE2JS, replacement: string): string {
  let result = ''
  let copiedOffset = 0
  for (const match of iterateMatches(regex, text)) {
    result += text.slice(copiedOffset, match.start())
    result += replacement.replace(GROUP_REFERENCE, (_reference, bracedName?: string, bareName?: string) => {
      const name = bracedName ?? bareName
      if (name === undefined) return '$'
      const group = /^\d+$/.test(name) ? Number(name) : regex.namedGroups()[name]
      return typeof group === 'number' && group <= regex.groupCount() ? (match.group(group) ?? '') : ''
    })
    consumeStringBudget(result.length)
    copiedOffset = match.end()
  }
  return result + text.slice(copiedOffset)
}

function replaceText(text: string, search: string, replacement: string): string {
  if (/^\/.*\/$/s.test(search)) return replacePattern(text, compilePattern(search.slice(1, -1)), replacement)
  const segments = splitText(text, search)
  return joinText(search === '' ? ['', ...segments, ''] : segments, replacement)
}

export const REGEX_FUNCTIONS: BuiltInFunctionTable = {
  regex(pattern, text) {
    const [source, subject] = [coerceToString(pattern), coerceToString(text)]
    const regex = compilePattern(source)
    const [match] = iterateMatches(regex, subject)
    return match ? getCaptures(regex, match) : failEvaluation('a regular expression that does not match')
  },
  regexall(pattern, text) {
    const [source, subject] = [coerceToString(pattern), coerceToString(text)]
    const regex = compilePattern(source)
    const matches = Array.from(iterateMatches(regex, subject), (match) => getCaptures(regex, match))
    return setElementType(matches, getCaptureType(regex))
  },
  replace: (text, search, replacement) =>
    replaceText(coerceToString(text), coerceToString(search), coerceToString(replacement)),
}
