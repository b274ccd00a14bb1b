import { MAX_NESTING_DEPTH, MAX_TOKENS_PER_FILE } from '../limits.ts'
import type { Expression, HclAttribute, Span, TraversalStep } from '../syntax.ts'
import { createNestingLimitError, createTokenLimitError, HclSyntaxError } from './syntax-error.ts'

/** The source token that a character of `TokenOutline.text` represents. */
export type OutlineToken = Span | Expression | TraversalStep

/** Outline symbol for an identifier, a plain reference, a number or a plain string. */
export const LEAF_SYMBOL = 'a'

/** Outline symbol for the literal text between a template's interpolations. */
export const TEMPLATE_TEXT_SYMBOL = 'x'

/**
 * The input to the tree-sitter grammar: the source without comments or whitespace, and with one letter per leaf, so
 * that `f("B2s", 1)` becomes `a(a,a)`. The grammar emits a token for each space and each character of a string, so the
 * outline parses several times faster. It also hides constructs that the grammar misparses: line breaks, heredocs,
 * `1e3` and `#` in a template.
 */
export class TokenOutline {
  readonly source: string
  position: number
  /** Whether `text` must hold every token, plain attributes included. */
  readonly isComplete: boolean
  text = ''
  /** One token per character of `text`. */
  readonly tokens: OutlineToken[] = []
  readonly comments: Span[] = []
  /** Attributes such as `a = 1`, which bypass the grammar and are omitted from `text`, by their body's offset. */
  readonly plainAttributes = new Map<number, HclAttribute[]>()
  private depth = 0
  private lastSymbol = ''

  constructor(source: string, position: number, isComplete = false) {
    this.source = source
    this.position = position
    this.isComplete = isComplete
  }

  /** Appends `symbol` to `text`, and advances `position` past `token`. */
  addToken(symbol: string, token: OutlineToken): void {
    if (this.tokens.length > MAX_TOKENS_PER_FILE) throw createTokenLimitError(token.start)
    if (needsSeparator(this.lastSymbol, symbol)) {
      this.text += ' '
      this.tokens.push(this.tokens.at(-1)!)
    }
    this.text += symbol
    for (let index = 0; index < symbol.length; index++) this.tokens.push(token)
    this.lastSymbol = symbol
    this.position = token.end
  }

  /** Appends `symbol` to represent the next `length` source characters. */
  consumeSymbol(symbol: string, length = symbol.length): void {
    this.addToken(symbol, { start: this.position, end: this.position + length })
  }

  openDelimiter(symbol: string, length = symbol.length): void {
    if (++this.depth > MAX_NESTING_DEPTH) throw createNestingLimitError(this.position)
    this.consumeSymbol(symbol, length)
  }

  closeDelimiter(symbol: string, length = symbol.length): void {
    this.depth--
    this.consumeSymbol(symbol, length)
  }

  /** Skips whitespace and comments. Returns whether they contain a line break. */
  skipTrivia(): boolean {
    const { source } = this
    let hasLineBreak = false
    for (;;) {
      const start = this.position
      const character = source[start]
      if (character === '\n') hasLineBreak = true
      if (character === ' ' || character === '\n' || character === '\t' || character === '\r') {
        this.position++
        continue
      }
      if (character === '#' || (character === '/' && source[start + 1] === '/')) {
        // As in Terraform, a lone carriage return does not end a line comment.
        const lineFeed = source.indexOf('\n', start)
        this.position = lineFeed < 0 ? source.length : lineFeed - Number(source[lineFeed - 1] === '\r')
      } else if (character === '/' && source[start + 1] === '*') {
        const commentEnd = source.indexOf('*/', start + 2)
        if (commentEnd < 0) throw new HclSyntaxError('A comment is never closed', start)
        this.position = commentEnd + 2
      } else return hasLineBreak
      this.comments.push({ start, end: this.position })
    }
  }
}

/** Whether the grammar would read the adjacent symbols `left` and `right` as one token. */
function needsSeparator(left: string, right: string): boolean {
  if (isWord(left)) return isWord(right) || right === '-'
  return (left === '=' || left === '<' || left === '>' || left === '!') && '=<>'.includes(right[0]!)
}

function isWord(symbol: string): boolean {
  const lastCharCode = symbol.charCodeAt(symbol.length - 1)
  return lastCharCode >= 97 && lastCharCode <= 122
}
