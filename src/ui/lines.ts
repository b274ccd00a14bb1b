import { formatVerdictSentence } from '../report/sections/root-chapter.ts'
import { escapeSingleLine } from '../report/terminal/escape-text.ts'
import { STATUS_STYLES, type TextStyle } from '../report/terminal/text-layout.ts'
import { wrapText } from '../report/terminal/wrap-text.ts'
import type { Verdict } from '../verdict/verdict.ts'
import { clamp, type Viewport } from './hooks.ts'
import type { ReleaseVerdict } from './survey.ts'

/** Renders the `rows` around `cursor` that fit in a third of the viewport. */
export function renderListLines<Row>(
  rows: Row[],
  cursor: number,
  viewport: Viewport,
  renderRow: (row: Row) => string,
): string[] {
  const { height, palette } = viewport
  const visibleRowCount = Math.max(Math.floor(height / 3) - 2, 3)
  const startIndex = clamp(cursor - Math.floor(visibleRowCount / 2), 0, rows.length - visibleRowCount)
  const lines = rows
    .slice(startIndex, startIndex + visibleRowCount)
    .map((row, index) =>
      startIndex + index === cursor ? `${palette.cyan('❯')} ${palette.bold(renderRow(row))}` : `  ${renderRow(row)}`,
    )
  return rows.length > visibleRowCount ? [...lines, palette.dim(`  ${cursor + 1} of ${rows.length}`)] : lines
}

export function renderCheckbox(isChecked: boolean): string {
  return isChecked ? '[x]' : '[ ]'
}

export function renderWithVerdictMark(verdict: Verdict, text: string, { palette }: TextStyle): string {
  const { mark, style } = STATUS_STYLES[verdict]
  return palette[style](`${mark} ${text}`)
}

export function renderVerdictLine(release: ReleaseVerdict, style: TextStyle): string {
  return style.palette.bold(renderWithVerdictMark(release.verdict, formatVerdictSentence(release), style))
}

export function renderParagraph(text: string, { width }: TextStyle): string[] {
  return wrapText(escapeSingleLine(text), width)
}
