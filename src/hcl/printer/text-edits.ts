import type { TextEdit } from '../syntax.ts'

/**
 * Applies `edits` to `text`. Insertions at the same offset keep their order and precede a replacement at that offset.
 */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  let result = ''
  let copiedOffset = 0
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < copiedOffset) throw new Error(`Text edits overlap at offset ${edit.start}`)
    if (edit.end < edit.start || edit.end > text.length)
      throw new Error(`The edit span ${edit.start}-${edit.end} is invalid for a text of length ${text.length}`)
    result += text.slice(copiedOffset, edit.start) + edit.text
    copiedOffset = edit.end
  }
  return result + text.slice(copiedOffset)
}

export function detectLineEnding(text: string): '\n' | '\r\n' {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n'
}
