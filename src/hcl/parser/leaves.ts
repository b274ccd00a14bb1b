import { appendItem } from '../../lists.ts'
import { MAX_SYNTAX_TREE_DEPTH } from '../limits.ts'
import type { Expression, ExpressionOfKind, HclAttribute, TraversalStep } from '../syntax.ts'
import { createChainLimitError, HclSyntaxError } from './syntax-error.ts'

const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy
const FUNCTION_NAME_SUFFIX = /(?:::[\p{ID_Continue}-]+){1,9}(?=\s*\()/uy
const NUMBER = /\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/y
const PLAIN_STRING = /"[^"\\$%\r\n]*"/y
const EQUALS_SIGN = / *= */y
const DIGITS = /\d+/y
const WHITESPACE = /\s*/y
const ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.?))/gs
const CHARACTERS_BY_ESCAPE: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' }

/** Returns the end offset of the match of the sticky `pattern` at `start`, or `start` if it does not match. */
export function findMatchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : start
}

export function findIdentifierEnd(text: string, start: number): number {
  return findMatchEnd(IDENTIFIER, text, start)
}

const namesByText = new Map<string, string>()

/** Returns the identifier from `start` to `end`. Equal names share one string, which saves memory and comparisons. */
function readName(text: string, start: number, end: number): string {
  const name = text.slice(start, end)
  return namesByText.getOrInsert(name, name)
}

export function isIdentifier(text: string): boolean {
  return text !== '' && findIdentifierEnd(text, 0) === text.length
}

export function createLiteralNode(
  value: ExpressionOfKind<'literal'>['value'],
  start: number,
  end: number,
): ExpressionOfKind<'literal'> {
  // Terraform normalizes strings to NFC, so state stores `é` as one code point.
  const isComposable = typeof value === 'string' && /[\u0300-\uffff]/.test(value)
  return { kind: 'literal', start, end, value: isComposable ? value.normalize() : value }
}

/** Reads the keyword, variable, function name or `a.b.c` traversal whose first identifier spans `start` to `end`. */
export function readReferenceToken(text: string, start: number, end: number): Expression {
  if (text[end] === ':') end = findMatchEnd(FUNCTION_NAME_SUFFIX, text, end)
  const name = readName(text, start, end)
  if (name === 'true' || name === 'false') return createLiteralNode(name === 'true', start, end)
  if (name === 'null') return createLiteralNode(null, start, end)
  const source: Expression = { kind: 'variable', start, end, name }
  if (text[end] !== '.') return source
  let steps: TraversalStep[] = []
  while (text[end] === '.') {
    const nameEnd = findIdentifierEnd(text, end + 1)
    if (nameEnd === end + 1) break
    steps = appendItem(steps, { kind: 'attribute', start: end, end: nameEnd, name: readName(text, end + 1, nameEnd) })
    end = nameEnd
  }
  // The copy drops the spare capacity that `push` reserves, which would be the largest part of a syntax tree.
  return steps.length > 0 ? createTraversalNode(source, steps.slice()) : source
}

export function createTraversalNode(source: Expression, steps: TraversalStep[]): Expression {
  if (steps.length > MAX_SYNTAX_TREE_DEPTH) throw createChainLimitError(source.start)
  return { kind: 'traversal', start: source.start, end: steps.at(-1)!.end, source, steps }
}

export function readNumberLiteral(text: string, start: number): Expression {
  const end = findMatchEnd(NUMBER, text, start)
  return createLiteralNode(Number(text.slice(start, end)), start, end)
}

/** Reads a quoted string at `start`. Returns undefined if it has an escape or an interpolation. */
export function readPlainString(text: string, start: number): Expression | undefined {
  const end = findMatchEnd(PLAIN_STRING, text, start)
  return end > start ? createLiteralNode(text.slice(start + 1, end - 1), start, end) : undefined
}

/** Fast path for the common line `name = leaf`. Returns undefined if the line at `start` has any other form. */
export function readPlainAttribute(text: string, start: number): HclAttribute | undefined {
  const nameEnd = findIdentifierEnd(text, start)
  const valueStart = findMatchEnd(EQUALS_SIGN, text, nameEnd)
  if (nameEnd === start || valueStart === nameEnd) return undefined
  const value = readLeaf(text, valueStart)
  if (!value || (text[value.end] !== '\n' && !text.startsWith('\r\n', value.end))) return undefined
  return { start, end: value.end, name: readName(text, start, nameEnd), value }
}

function readLeaf(text: string, start: number): Expression | undefined {
  const firstCharacter = text[start] ?? ''
  if (firstCharacter === '"') return readPlainString(text, start)
  if (firstCharacter >= '0' && firstCharacter <= '9') return readNumberLiteral(text, start)
  const end = findIdentifierEnd(text, start)
  return end > start ? readReferenceToken(text, start, end) : undefined
}

/** Reads the `.name`, `.0` or `.*` step at `start`. */
export function readDottedStep(text: string, start: number): TraversalStep {
  const keyStart = findMatchEnd(WHITESPACE, text, start + 1)
  if (text[keyStart] === '*') return { kind: 'splat', start, end: keyStart + 1, isLegacy: true }
  let end = findIdentifierEnd(text, keyStart)
  if (end > keyStart) return { kind: 'attribute', start, end, name: readName(text, keyStart, end) }
  end = findMatchEnd(DIGITS, text, keyStart)
  if (end === keyStart) throw new HclSyntaxError('A name is missing after the dot', start)
  return {
    kind: 'index',
    start,
    end,
    key: createLiteralNode(Number(text.slice(keyStart, end)), keyStart, end),
    isLegacy: true,
  }
}

/** Resolves the backslash escapes in `raw`, a fragment of a quoted string. `offset` locates errors. */
export function unescapeQuoted(raw: string, offset: number): string {
  if (!raw.includes('\\')) return raw
  return raw.replace(ESCAPE, (_escape, shortHex?: string, longHex?: string, letter?: string) => {
    const codePoint = parseInt(shortHex ?? longHex ?? '', 16)
    const isCharacter = codePoint <= 0x10ffff && (codePoint < 0xd800 || codePoint > 0xdfff)
    const character = isCharacter ? String.fromCodePoint(codePoint) : CHARACTERS_BY_ESCAPE[letter ?? '']
    if (character === undefined) throw new HclSyntaxError('A string has an invalid backslash escape', offset)
    return character
  })
}
