import { parsePatch, type StructuredPatchHunk } from 'diff'
import { escapeMultiline, escapeSingleLine } from '../report/terminal/escape-text.ts'
import type { TextStyle } from '../report/terminal/text-layout.ts'
import { wrapText } from '../report/terminal/wrap-text.ts'

const isChange = (line = ''): boolean => /^[-+]/.test(line)

/** Keeps one line of context around each change, to save rows. Long lines are wrapped, not truncated. */
function renderHunkLines(
  file: string,
  { lines, newStart }: StructuredPatchHunk,
  { width, palette }: TextStyle,
): string[] {
  const isShown = (index: number): boolean =>
    [index - 1, index, index + 1].some((adjacentIndex) => isChange(lines[adjacentIndex]))
  let lineNumber = newStart
  return lines.flatMap((line, index) => {
    const [sign = ' ', location] = [line[0], `${file}:${lineNumber}`]
    if (sign === ' ' || sign === '+') lineNumber++
    if (sign === '\\' || !isShown(index)) return []
    const heading = index === 0 || !isShown(index - 1) ? [palette.bold(escapeSingleLine(location))] : []
    const colour = { '+': palette.green, '-': palette.red }[sign] ?? palette.dim
    const text = line.slice(1).trimEnd()
    return [
      ...heading,
      ...wrapText(escapeMultiline(text), width - 2).map((wrappedLine) => colour(`${sign} ${wrappedLine}`)),
    ]
  })
}

export function renderDiffLines(diff: string, style: TextStyle): string[] {
  return parsePatch(diff).flatMap(({ newFileName = '', hunks }) =>
    hunks.flatMap((hunk) => renderHunkLines(newFileName.replace(/^b\//, ''), hunk, style)),
  )
}
