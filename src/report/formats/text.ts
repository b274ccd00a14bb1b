import type { Report } from '../../planner/result.ts'
import type { RenderOptions } from '../options.ts'
import { createReportFooter, createReportOutline } from '../sections/report-outline.ts'
import { escapeSingleLine } from '../terminal/escape-text.ts'
import { formatChapterLines, joinParagraphs } from '../terminal/text-layout.ts'
import { wrapText } from '../terminal/wrap-text.ts'

export function renderTextReport(report: Report, options: RenderOptions): string {
  const chapters = createReportOutline(report, options.showsAdvice).map((chapter) =>
    formatChapterLines(chapter, options),
  )
  const footer = createReportFooter(report).flatMap((sentence) =>
    wrapText(escapeSingleLine(sentence), options.width).map(options.palette.dim),
  )
  return `${joinParagraphs([...chapters, footer]).join('\n')}\n`
}
