import { formatCountWithNoun } from '../../format-text.ts'
import type { Report } from '../../planner/result.ts'
import { MAX_DETAILED_ROOTS } from '../options.ts'
import { createUnreadableRootChapters } from '../unreadable-roots.ts'
import { getProviderName } from '../wording.ts'
import { createDeadlineChapters } from './calendar-sections.ts'
import { createAllRootsSummaryChapter } from './multi-root-chapter.ts'
import type { OutlineChapter } from './outline.ts'
import { createRootChapter } from './root-chapter.ts'

export function createReportOutline(report: Report, showsAdvice: boolean): OutlineChapter[] {
  const chapters =
    report.roots.length > MAX_DETAILED_ROOTS
      ? [createAllRootsSummaryChapter(report, showsAdvice)]
      : report.roots.map((root) => createRootChapter(report, root, showsAdvice))
  return [...createUnreadableRootChapters(report.unreadable), ...chapters, ...createDeadlineChapters(report.roots)]
}

export function createReportFooter({ matrix, shard, notes, roots }: Report): string[] {
  const shardNotes = shard
    ? [`Shard ${shard.index} of ${shard.count} holds ${formatCountWithNoun(roots.length, 'root')}.`]
    : []
  return [
    ...notes,
    ...shardNotes,
    `Matrix of ${matrix.date}, up to ${getProviderName(matrix)} ${matrix.newestRelease}.`,
  ]
}
