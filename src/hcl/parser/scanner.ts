import type { HclAttribute } from '../syntax.ts'
import {
  findIdentifierEnd,
  findMatchEnd,
  readDottedStep,
  readNumberLiteral,
  readPlainAttribute,
  readReferenceToken,
} from './leaves.ts'
import { HclSyntaxError } from './syntax-error.ts'
import { scanHeredoc, scanQuotedTemplate } from './template-scanner.ts'
import { LEAF_SYMBOL, type TokenOutline } from './token-outline.ts'

/** A line break ends an item in a `body` or an `object`, and is ignored in other contexts. */
type ScanContext = 'body' | 'object' | 'tuple' | 'for' | 'directive' | 'expression'

interface ScanState {
  context: ScanContext
  lastTokenKind: 'nothing' | 'separator' | 'operand' | 'operator'
  /** True in a body until the current line's `=` or `{`. */
  isHeader: boolean
}

const OPERATOR = /\.\.\.|=>|[=!<>]=|&&|\|\||[-+*/%=!<>?:,]/y
const FULL_SPLAT = /\[\s*\*\s*\]/y
const CLOSING_DELIMITERS = { '(': ')', '[': ']', '{': '}' }

/** Adds the tokens before `closingDelimiter` to `outline`. An empty `closingDelimiter` means the end of the source. */
export function scanUntilDelimiter(outline: TokenOutline, closingDelimiter: string, context: ScanContext): void {
  const { source } = outline
  const startOffset = outline.position
  const state: ScanState = { context, lastTokenKind: 'nothing', isHeader: context === 'body' }
  const plainAttributes: HclAttribute[] = []
  if (context === 'body') outline.plainAttributes.set(startOffset, plainAttributes)
  let startsOnNewLine: boolean | undefined
  for (;;) {
    const lastEnd = outline.position
    const hasLineBreak = outline.skipTrivia()
    const character = source[outline.position] ?? ''
    const isClosing =
      character === closingDelimiter || (character === '~' && source[outline.position + 1] === closingDelimiter)
    const isTruncated = closingDelimiter !== '' && (character === '' || character === '}')
    if (isTruncated && !isClosing) throw new HclSyntaxError(`The closing "${closingDelimiter}" is missing`, startOffset)
    startsOnNewLine ??= hasLineBreak
    if (context === 'body' && (hasLineBreak || isClosing)) {
      endLine(state, lastEnd)
      if (closingDelimiter && hasLineBreak !== startsOnNewLine) {
        throw new HclSyntaxError('A block of several lines needs a line break after "{" and before "}"', lastEnd)
      }
    }
    if (isClosing) return
    if (state.context === 'object' && hasLineBreak) endObjectLine(outline, state, lastEnd)
    const mayBePlain = state.isHeader && state.lastTokenKind === 'nothing' && !outline.isComplete
    const plainAttribute = mayBePlain && readPlainAttribute(source, outline.position)
    if (plainAttribute) {
      plainAttributes.push(plainAttribute)
      outline.position = plainAttribute.end
    } else scanToken(outline, state, character)
  }
}

function endLine(state: ScanState, offset: number): void {
  if (state.lastTokenKind === 'operator') throw createMissingExpressionError(offset)
  if (state.lastTokenKind === 'operand' && state.isHeader) throw createIncompleteHeaderError(offset)
  state.lastTokenKind = 'nothing'
  state.isHeader = true
}

function endObjectLine(outline: TokenOutline, state: ScanState, offset: number): void {
  if (state.lastTokenKind === 'operator') throw createMissingExpressionError(offset)
  if (state.lastTokenKind !== 'operand') return
  const { position } = outline
  outline.addToken(',', { start: offset, end: offset })
  outline.position = position
  state.lastTokenKind = 'separator'
}

function createIncompleteHeaderError(offset: number): HclSyntaxError {
  return new HclSyntaxError('A name needs "=" or "{" after it', offset)
}

function createMissingExpressionError(offset: number): HclSyntaxError {
  return new HclSyntaxError('The line ends where an expression is needed', offset)
}

function scanToken(outline: TokenOutline, state: ScanState, character: string): void {
  const { source, position } = outline
  const nameEnd = findIdentifierEnd(source, position)
  if (nameEnd > position) return scanWord(outline, state, nameEnd)
  if (state.isHeader && state.lastTokenKind === 'nothing') {
    throw (
      findInvisibleCharacterError(outline) ??
      new HclSyntaxError('An argument or a block must start with a name', position)
    )
  }
  if (character === '(' || character === '[' || character === '{') return scanBrackets(outline, state, character)
  if (character === '.' && source[position + 1] !== '.') {
    const step = readDottedStep(source, position)
    return outline.addToken(step.kind === 'splat' ? '.*' : '.a', step)
  }
  const isHeredoc = character === '<' && source[position + 1] === '<'
  if (character !== '"' && !isHeredoc && (character < '0' || character > '9')) return scanOperator(outline, state)
  startOperand(state, position)
  if (character === '"') scanQuotedTemplate(outline, scanUntilDelimiter)
  else if (isHeredoc) scanHeredoc(outline, scanUntilDelimiter)
  else outline.addToken(LEAF_SYMBOL, readNumberLiteral(source, position))
}

function startOperand(state: ScanState, offset: number): void {
  if (state.lastTokenKind === 'operand' && !state.isHeader) {
    throw new HclSyntaxError('A line break, comma or operator is missing', offset)
  }
  state.lastTokenKind = 'operand'
}

function scanWord(outline: TokenOutline, state: ScanState, end: number): void {
  const leaf = readReferenceToken(outline.source, outline.position, end)
  if (leaf.kind === 'variable' && isKeyword(leaf.name, state)) {
    outline.consumeSymbol(leaf.name)
    if (leaf.name === 'for') state.context = 'for'
    state.lastTokenKind = 'operator'
    return
  }
  startOperand(state, leaf.start)
  outline.addToken(LEAF_SYMBOL, leaf)
}

function isKeyword(word: string, { context, lastTokenKind }: ScanState): boolean {
  if (context === 'for') return lastTokenKind === 'operand' && (word === 'in' || word === 'if')
  if (lastTokenKind !== 'nothing') return false
  if (context === 'directive') return ['if', 'else', 'endif', 'for', 'endfor'].includes(word)
  return word === 'for' && (context === 'tuple' || context === 'object')
}

function scanBrackets(
  outline: TokenOutline,
  state: ScanState,
  openingDelimiter: keyof typeof CLOSING_DELIMITERS,
): void {
  const start = outline.position
  const splatEnd = openingDelimiter === '[' ? findMatchEnd(FULL_SPLAT, outline.source, start) : start
  if (splatEnd > start) return outline.addToken('[*]', { kind: 'splat', start, end: splatEnd, isLegacy: false })
  if (state.isHeader && openingDelimiter !== '{') throw createIncompleteHeaderError(start)
  const braceContext = state.isHeader ? 'body' : 'object'
  const isTuple = openingDelimiter === '[' && state.lastTokenKind !== 'operand'
  if (openingDelimiter === '{') startOperand(state, start)
  outline.openDelimiter(openingDelimiter)
  scanUntilDelimiter(
    outline,
    CLOSING_DELIMITERS[openingDelimiter],
    openingDelimiter === '{' ? braceContext : isTuple ? 'tuple' : 'expression',
  )
  if (outline.source[outline.position] === '~') throw createUnexpectedCharacterError(outline)
  outline.closeDelimiter(CLOSING_DELIMITERS[openingDelimiter])
  state.lastTokenKind = 'operand'
  state.isHeader = false
}

function scanOperator(outline: TokenOutline, state: ScanState): void {
  const { source, position } = outline
  const operator = source.slice(position, findMatchEnd(OPERATOR, source, position))
  if (operator === '') throw createUnexpectedCharacterError(outline)
  if (state.lastTokenKind !== 'operand' && operator !== '-' && operator !== '!') {
    throw new HclSyntaxError(`An expression is missing before "${operator}"`, position)
  }
  if (state.isHeader && operator !== '=') throw createIncompleteHeaderError(position)
  if (state.context === 'body' && !state.isHeader && (operator === ',' || operator === '=')) {
    throw new HclSyntaxError('Arguments are separated by line breaks, not commas or spaces', position)
  }
  outline.consumeSymbol(operator)
  state.isHeader = false
  if (operator !== '...') state.lastTokenKind = operator === ',' ? 'separator' : 'operator'
}

/** Detects characters such as no-break spaces, which are common in text pasted from a web page or a chat. */
function findInvisibleCharacterError({ source, position }: TokenOutline): HclSyntaxError | undefined {
  if (!/(?!\0)[\p{Z}\p{Cf}\p{Cc}]/u.test(source.charAt(position))) return undefined
  const code = source.charCodeAt(position).toString(16).toUpperCase().padStart(4, '0')
  return new HclSyntaxError(`The invisible character U+${code} is not valid outside a string`, position)
}

function createUnexpectedCharacterError(outline: TokenOutline): HclSyntaxError {
  const { source, position } = outline
  const character = source[position]!
  if (')]}'.includes(character)) return new HclSyntaxError(`This "${character}" closes nothing that is open`, position)
  if ("'‘’“”".includes(character)) return new HclSyntaxError('Strings need straight double quotes', position)
  if (character === '\0' || character === '\uFFFD') return new HclSyntaxError('The text is not UTF-8', position)
  return (
    findInvisibleCharacterError(outline) ?? new HclSyntaxError('A character is not valid outside a string', position)
  )
}
