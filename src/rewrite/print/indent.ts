import type { SourceFile } from '../../hcl/syntax.ts'

/** Returns the indent of the first indented line after an opening brace, or two spaces. */
export function detectIndentUnit({ text }: SourceFile): string {
  return /\{\s*\n([ \t]+)\S/.exec(text)?.[1] ?? '  '
}

export function findLineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1
}

/** Returns the leading whitespace of the line that contains `offset`. */
export function getLineIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(findLineStart(text, offset), offset))![0]
}

const HEREDOC = /<<-?([\p{ID_Continue}-]+)\r?$/u

/**
 * Replaces the indent `from` with `to` on every line but the first. Heredoc lines are values, so they are unchanged.
 */
export function reindentText(text: string, from: string, to: string): string {
  if (from === to || !text.includes('\n')) return text
  let heredocMarker: string | undefined
  const lines = text.split('\n').map((line, index) => {
    if (heredocMarker) {
      if (line.trim() === heredocMarker) heredocMarker = undefined
      return line
    }
    heredocMarker = HEREDOC.exec(line)?.[1]
    return index > 0 && line.trim() && line.startsWith(from) ? to + line.slice(from.length) : line
  })
  return lines.join('\n')
}
