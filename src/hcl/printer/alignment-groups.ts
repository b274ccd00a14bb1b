import { splitGraphemes } from '../functions/string.ts'
import { scanUntilDelimiter } from '../parser/scanner.ts'
import { TokenOutline } from '../parser/token-outline.ts'
import type { Span, TextEdit } from '../syntax.ts'

export type AlignmentColumn = 'sign' | 'comment'

/** Consecutive lines that `terraform fmt` aligns, and the edits that align them. */
export interface AlignmentGroup {
  /** Identifies each line across edits: its attribute name or its comment text. */
  keys: string[]
  edits: TextEdit[]
}

/** A line as `terraform fmt` defines it: a newline inside a heredoc or a block comment does not end it. */
interface LogicalLine extends Span {
  /** Offset of the first `=`. */
  sign?: number
  /** Number of brackets that are opened after `sign` and not closed on this line. */
  openBracketCount: number
  /** Offset of a comment that follows code. */
  comment?: number
  isEmpty: boolean
}

export function computeAlignmentGroups(text: string, column: AlignmentColumn): AlignmentGroup[] {
  const groups: LogicalLine[][] = [[]]
  for (const line of splitLogicalLines(text)) {
    // A multi-line value ends the group.
    const isMember = line[column] !== undefined && (column === 'comment' || line.openBracketCount === 0)
    if (isMember) groups.at(-1)!.push(line)
    else if (groups.at(-1)!.length > 0) groups.push([])
    if (column === 'sign' && !isMember && line.sign !== undefined) groups.push([line], [])
  }
  return groups.filter((lines) => lines.length > 0).map((lines) => createAlignmentGroup(text, lines, column))
}

function createAlignmentGroup(text: string, lines: LogicalLine[], column: AlignmentColumn): AlignmentGroup {
  const prefixes = lines.map((line) => text.slice(line.start, line[column]).trimEnd())
  const widths = prefixes.map((prefix) => splitGraphemes(prefix.replace(/^\uFEFF/, '')).length)
  const maxWidth = widths.reduce((a, b) => Math.max(a, b))
  const edits = lines.map((line, index) => ({
    start: line.start + prefixes[index]!.length,
    end: line[column]!,
    text: ' '.repeat(maxWidth - widths[index]! + 1),
  }))
  return {
    keys: lines.map((line, index) =>
      column === 'sign' ? prefixes[index]!.trimStart() : text.slice(line.comment, line.end),
    ),
    edits: edits.filter((edit) => text.slice(edit.start, edit.end) !== edit.text),
  }
}

function splitLogicalLines(text: string): LogicalLine[] {
  const outline = new TokenOutline(text, text.startsWith('\uFEFF') ? 1 : 0, true)
  scanUntilDelimiter(outline, '', 'body')
  const tokens = [
    ...outline.tokens.map(({ start, end }, index) => ({ start, end, symbol: outline.text[index]! })),
    ...outline.comments.map(({ start, end }) => ({
      start,
      end,
      symbol: text[start + 1] === '*' && text[start] === '/' ? '' : '#',
    })),
  ].sort((a, b) => a.start - b.start)
  const lines: LogicalLine[] = [{ start: 0, end: 0, openBracketCount: 0, isEmpty: true }]
  for (const { start, end, symbol } of tokens) {
    let line = lines.at(-1)!
    for (let offset = line.end; offset < start; offset++) {
      if (text[offset] === '\n')
        lines.push((line = { start: offset + 1, end: offset + 1, openBracketCount: 0, isEmpty: true }))
    }
    if (symbol === '#' && !line.isEmpty) line.comment = start
    else if (symbol === '=' && end - start === 1) line.sign ??= start
    else if (line.sign !== undefined)
      line.openBracketCount += Number(/[([{]/.test(symbol)) - Number(/[)\]}]/.test(symbol))
    line.end = end
    line.isEmpty = false
  }
  return lines
}
