import type { Block, Body, Expression, HclAttribute, SourceFile, Span } from '../syntax.ts'
import { createInvalidSyntaxError, type GrammarNode, parseTokenOutline } from './grammar.ts'
import { getGrammarNodeSpan, getIdentifierAtOffset, lowerAssignedValue, lowerExpression } from './lower-expression.ts'
import { scanUntilDelimiter } from './scanner.ts'
import { HclSyntaxError } from './syntax-error.ts'
import { scanBareTemplate } from './template-scanner.ts'
import { LEAF_SYMBOL, TokenOutline } from './token-outline.ts'

export function parseNativeBody(text: string, span: Span): Pick<SourceFile, 'body' | 'comments'> {
  const start = span.start + (text[span.start] === '\uFEFF' ? 1 : 0)
  // With CR-only line endings, a leading comment would extend to the end of the file.
  if (!text.includes('\n') && /\r./.test(text)) throw new HclSyntaxError('Lines end in CR alone, not LF or CRLF', start)
  const outline = new TokenOutline(text.slice(0, span.end), start)
  scanUntilDelimiter(outline, '', 'body')
  const body = lowerBody(parseTokenOutline(outline), start, span.end, outline)
  body.start = span.start
  return { body, comments: outline.comments }
}

export function parseNativeExpression(text: string): Expression {
  return parseStandaloneExpression(text, (outline) => scanUntilDelimiter(outline, '', 'expression'))
}

export function parseBareTemplate(text: string): Expression {
  return parseStandaloneExpression(text, (outline) => scanBareTemplate(outline, scanUntilDelimiter))
}

/** The grammar has no rule for a standalone expression, so `text` is parsed as the value of a synthetic attribute. */
function parseStandaloneExpression(text: string, scanSource: (outline: TokenOutline) => void): Expression {
  const outline = new TokenOutline(text, 0)
  outline.consumeSymbol('a=(', 0)
  scanSource(outline)
  if (outline.text === `a=(${LEAF_SYMBOL}`) return outline.tokens[3] as Expression
  outline.consumeSymbol(')', 0)
  const wrapped = lowerAssignedValue(parseTokenOutline(outline)[0]!, outline)
  if (wrapped.kind !== 'parentheses') throw createInvalidSyntaxError(outline, 0)
  return wrapped.inner
}

function lowerBody(nodes: readonly GrammarNode[], start: number, end: number, outline: TokenOutline): Body {
  const attributes = outline.plainAttributes.get(start)!
  const plainCount = attributes.length
  const blocks: Block[] = []
  for (const node of nodes) {
    if (node.type === 'block') blocks.push(lowerBlock(node, outline))
    else {
      const value = lowerAssignedValue(node, outline)
      attributes.push({
        start: outline.tokens[node.from]!.start,
        end: value.end,
        name: getIdentifierAtOffset(node.from, outline),
        value,
      })
    }
  }
  if (plainCount > 0 && attributes.length > plainCount) attributes.sort((a, b) => a.start - b.start)
  rejectDuplicateAttributes(attributes)
  // The copies drop the spare capacity that `push` reserves.
  return { start, end, attributes: attributes.slice(), blocks: blocks.slice() }
}

export function rejectDuplicateAttributes(attributes: HclAttribute[]): void {
  if (attributes.length < 2) return
  const names = new Set<string>()
  for (const { name, start } of attributes) {
    if (names.has(name)) throw new HclSyntaxError(`The argument ${JSON.stringify(name)} is set twice`, start)
    names.add(name)
  }
}

function lowerBlock(node: GrammarNode, outline: TokenOutline): Block {
  const { children } = node
  const { start, end } = getGrammarNodeSpan(node, outline)
  const braceIndex = children.findIndex((child) => child.type === '{')
  const labels = children.slice(1, braceIndex).map((label) => {
    const token = lowerExpression(label, outline)
    return token.kind === 'literal' && typeof token.value === 'string'
      ? token.value
      : getIdentifierAtOffset(label.from, outline)
  })
  const body = lowerBody(
    children[braceIndex + 1]!.children,
    getGrammarNodeSpan(children[braceIndex]!, outline).end,
    end - 1,
    outline,
  )
  return { start, end, type: getIdentifierAtOffset(node.from, outline), labels, body }
}
