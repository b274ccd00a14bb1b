import { isIP } from 'node:net'
import { loadLibrary } from '../../../hcl/library.ts'
import { matchesIdTemplate, parseIdSegments } from './resource-ids.ts'

/** An expression read from the provider's source: a literal, null for an unknown, or an operator and its operands. */
export type Term = string | number | boolean | null | [string, ...Term[]]

/** The result of a term. Null is unknown. */
export type TermValue = string | number | boolean | null | TermValue[]

const COMMON_ID_KEYS = ['subscriptions', 'resourceGroups', 'providers']
/** A repeated group, on which a backtracking engine can take exponential time, or syntax that only RE2 has. */
const NEEDS_RE2 = /\)(?:[*+]|\{(?!\d\}))|\$\*|\(\?[^:]|\\[AzpPQx]|\[:|\[\^?\]/
const regexesByPattern = new Map<string, Pick<RegExp, 'test'>>()

/** Go's patterns are RE2, but that library is slow to load and to compile, so simple patterns do without it. */
function compileGoPattern(pattern: string): Pick<RegExp, 'test'> {
  return NEEDS_RE2.test(pattern)
    ? loadLibrary<typeof import('re2js')>('re2js').RE2JS.compile(pattern)
    : new RegExp(pattern)
}

function isEqualIgnoringCase(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase()
}

function isCidr(text: string): boolean {
  const [, address = '', prefixLength] = /^([^/]+)\/(\d+)$/.exec(text) ?? []
  return isIP(address) > 0 && Number(prefixLength) <= (isIP(address) === 4 ? 32 : 128)
}

/** The operators that need every operand known. They follow Go's semantics. */
export const TERM_OPERATORS = {
  list: (...members: TermValue[]) => members,
  not: (value: boolean) => !value,
  '==': (a: TermValue, b: TermValue) => a === b,
  '<': (a: number, b: number) => a < b,
  '>': (a: number, b: number) => a > b,
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '%': (a: number, b: number) => a % b,
  length: (value: string | TermValue[]) => (typeof value === 'string' ? Buffer.byteLength(value) : value.length),
  characterCount: (text: string) => [...text].length,
  element: (list: TermValue[], index: number) => (Array.isArray(list) ? (list[index] ?? null) : null),
  lower: (text: string) => text.toLowerCase(),
  upper: (text: string) => text.toUpperCase(),
  trim: (text: string) => text.trim(),
  trimPrefix: (text: string, prefix: string) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
  trimSuffix: (text: string, suffix: string) =>
    suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text,
  replace: (text: string, from: string, to: string) => text.split(from).join(to),
  split: (text: string, separator: string) => text.split(separator),
  startsWith: (text: string, prefix: string) => text.startsWith(prefix),
  endsWith: (text: string, suffix: string) => text.endsWith(suffix),
  contains: (text: string, part: string) => text.includes(part),
  containsAny: (text: string, characters: string) => [...characters].some((character) => text.includes(character)),
  matches: (text: string, pattern: string) =>
    regexesByPattern.getOrInsertComputed(pattern, compileGoPattern).test(text),
  oneOf: (value: TermValue, ...options: TermValue[]) => options.includes(value),
  oneOfAnyCase: (text: string, ...options: string[]) => options.some((option) => isEqualIgnoringCase(option, text)),
  isInteger: (text: string) => /^[+-]?\d+$/.test(text),
  toInteger: (text: string) => Number(text),
  isUuid: (text: string) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text),
  isCidr,
  ipVersion: (text: string) => isIP(text),
  isTimestamp: (text: string) => /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/.test(text),
  isBase64: (text: string) => /^([a-z\d+/]{4})*([a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i.test(text.replaceAll(/[\r\n]/g, '')),
  urlScheme: (text: string) => /^([a-z][a-z\d+.-]*):/i.exec(text)?.[1]!.toLowerCase() ?? '',
  urlHost: (text: string) => /^(?:[a-z][a-z\d+.-]*:)?\/\/(?:[^/?#]*@)?([^/?#]*)/i.exec(text)?.[1] ?? '',
  urlPath: (text: string) => /^(?:[a-z][a-z\d+.-]*:)?(?:\/\/[^/?#]*)?([^?#]*)/i.exec(text)![1]!,
  isId: (id: string, template: string) => matchesIdTemplate(id, template),
  isIdAnyCase: (id: string, template: string) => matchesIdTemplate(id, template, 'i'),
  isAnyId: (id: string) => parseIdSegments(id) !== undefined,
  hasIdKeys: (id: string, ...keys: string[]) => keys.every((key) => parseIdSegments(id)?.has(key)),
  hasOnlyIdKeys: (id: string, ...keys: string[]) =>
    [...(parseIdSegments(id)?.keys() ?? [])].every((key) => COMMON_ID_KEYS.includes(key) || keys.includes(key)),
} satisfies Record<string, (...operands: never[]) => TermValue>

export type TermOperator = keyof typeof TERM_OPERATORS

/** Returns null if an operand has a type that `operator` does not take. */
export function applyTermOperator(operator: TermOperator, operands: TermValue[]): TermValue {
  try {
    return (TERM_OPERATORS[operator] as (...operands: TermValue[]) => TermValue)(...operands)
  } catch (error) {
    if (error instanceof TypeError) return null
    throw error
  }
}

/** Evaluates `term` in three-valued logic. `[name]` reads `variables[name]`. */
export function evaluateTerm(term: Term, variables: Record<string, TermValue>): TermValue {
  if (!Array.isArray(term)) return term
  const [operator, ...operands] = term
  if (Object.hasOwn(variables, operator)) return variables[operator] ?? null
  if (operator === 'and' || operator === 'or') {
    const decisiveValue = operator === 'or'
    let result: TermValue = !decisiveValue
    for (const operand of operands) {
      const value = evaluateTerm(operand, variables)
      if (value === decisiveValue) return value
      if (value === null) result = null
    }
    return result
  }
  if (operator === 'if') {
    const condition = evaluateTerm(operands[0]!, variables)
    if (condition !== null) return evaluateTerm(operands[condition ? 1 : 2]!, variables)
    const whenTrue = evaluateTerm(operands[1]!, variables)
    return whenTrue === evaluateTerm(operands[2]!, variables) ? whenTrue : null
  }
  const values = operands.map((operand) => evaluateTerm(operand, variables))
  return values.includes(null) ? null : applyTermOperator(operator as TermOperator, values)
}
