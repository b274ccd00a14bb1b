import { groupByKey } from '../lists.ts'
import { STATUS_STYLES, type TextStyle } from '../report/terminal/text-layout.ts'
import { VERDICT_LABELS } from '../report/wording.ts'
import { type Verdict, VERDICTS_BEST_FIRST } from '../verdict/verdict.ts'
import { getMajorVersion, parseOrdinal } from '../versions/ordinal.ts'
import { clamp, type Viewport } from './hooks.ts'
import type { SurveyedRelease } from './survey.ts'

/** The symbols are distinguishable without colour. */
const CELL_SYMBOLS: Record<Verdict, string> = { safe: '■', 'safe-with-edits': '□', 'needs-review': '?', unsafe: '×' }

/** Fits a range such as `3.62–3.117`. */
const LABEL_WIDTH = 11
const AXIS_TITLE = 'releases →'
const CURSOR_WIDTH = 2

function renderCell(verdict: Verdict, { palette }: TextStyle, text = CELL_SYMBOLS[verdict]): string {
  return palette[STATUS_STYLES[verdict].style](text)
}

/** Names the first and last release in `row`, by their minor versions. */
function formatRowLabel(row: SurveyedRelease[]): string {
  const [first, last] = [row[0]!.version, row.at(-1)!.version]
  const [firstMinor, lastMinor] = [first, last].map((version) => version.split('.', 2).join('.'))
  if (row.length === 1) return first
  return firstMinor === lastMinor ? `${firstMinor}.x` : `${firstMinor}–${lastMinor}`
}

/** Splits `releaseVerdicts` into rows that fit `width`. Each major version starts a new row. */
export function layOutReleaseRows(releaseVerdicts: SurveyedRelease[], width: number): SurveyedRelease[][] {
  const cellsPerRow = Math.max(width - LABEL_WIDTH - CURSOR_WIDTH, 10)
  return groupByKey(releaseVerdicts, ({ version }) => String(getMajorVersion(parseOrdinal(version)))).flatMap((major) =>
    Array.from({ length: Math.ceil(major.length / cellsPerRow) }, (_, row) =>
      major.slice(row * cellsPerRow, (row + 1) * cellsPerRow),
    ),
  )
}

export function findReleasePosition(rows: SurveyedRelease[][], version: string): { row: number; column: number } {
  const row = Math.max(
    rows.findIndex((cells) => cells.some((cell) => cell.version === version)),
    0,
  )
  return { row, column: rows[row]?.findIndex((cell) => cell.version === version) ?? 0 }
}

export function renderReleaseMap(rows: SurveyedRelease[][], selectedVersion: string, viewport: Viewport): string[] {
  const { palette, height } = viewport
  const visibleRowCount = Math.max(height - 15, 1)
  const startIndex = clamp(
    findReleasePosition(rows, selectedVersion).row - Math.floor(visibleRowCount / 2),
    0,
    rows.length - visibleRowCount,
  )
  const rowLines = rows.slice(startIndex, startIndex + visibleRowCount).map((row) => {
    const cells = row.map(({ version, verdict }) =>
      version === selectedVersion
        ? palette.inverse(renderCell(verdict, viewport, `[${CELL_SYMBOLS[verdict]}]`))
        : renderCell(verdict, viewport),
    )
    return palette.dim(formatRowLabel(row).padEnd(LABEL_WIDTH)) + cells.join('')
  })
  const legend = VERDICTS_BEST_FIRST.map(
    (verdict) => `${renderCell(verdict, viewport)} ${palette.dim(VERDICT_LABELS[verdict])}`,
  )
  return [
    ...rowLines,
    (viewport.width >= 70 ? palette.dim(AXIS_TITLE.padEnd(LABEL_WIDTH + 2)) : '') + legend.join('  '),
  ]
}
