import { formatCountWithNoun } from '../../format-text.ts'
import type { Report } from '../../planner/result.ts'
import { isBuiltInFindingId } from '../../verdict/finding-ids.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { createDetailSections } from '../comment/detail-sections.ts'
import { collectCommentFindings } from '../comment/finding-sections.ts'
import { listPatchFlags, suggestPatch } from '../comment/patch-command.ts'
import { formatCommentHeadline, formatVerdictTable } from '../comment/verdict-table.ts'
import {
  escapeMarkdown,
  formatCollapsedItem,
  formatMarkdownCodeBlock,
  formatMarkdownDetails,
  formatMarkdownListItem,
  formatMarkdownTable,
  MARKDOWN_STATUS_ICONS,
} from '../markdown-syntax.ts'
import type { RenderOptions } from '../options.ts'
import { getTargetRelease } from '../release-details.ts'
import { createDeadlineChapters } from '../sections/calendar-sections.ts'
import type { OutlineItem } from '../sections/outline.ts'
import { createReportFooter } from '../sections/report-outline.ts'
import { quoteShellArgument, quoteShellPath } from '../terminal/shell-quoting.ts'

/** GitHub allows 65,536 characters in a comment. The margin is for headings, the footer and lines that a bot adds. */
const MAX_BYTES = 58_000
/** The most findings of one section whose titles are visible without a click. */
const MAX_VISIBLE_ITEMS = 6

/** Admits text until `MAX_BYTES` is reached. */
class SizeLimit {
  private byteCount = 0
  isExceeded = false

  /** Returns those of `blocks` that still fit. */
  take(blocks: string[]): string[] {
    return blocks.filter((block) => {
      const byteCount = this.byteCount + Buffer.byteLength(block) + 2
      if (byteCount > MAX_BYTES) this.isExceeded = true
      else this.byteCount = byteCount
      return byteCount <= MAX_BYTES
    })
  }
}

function formatCollapsedList(summary: string, items: OutlineItem[], limit: SizeLimit): string[] {
  if (items.length === 0) return []
  return [formatMarkdownDetails(summary, limit.take(items.map(formatMarkdownListItem)).join('\n'))]
}

function formatVisibleSection(heading: string, items: OutlineItem[], limit: SizeLimit): string[] {
  if (items.length === 0) return []
  const otherItems = items.slice(MAX_VISIBLE_ITEMS)
  return [
    `### ${heading}`,
    ...limit.take(items.slice(0, MAX_VISIBLE_ITEMS).map(formatCollapsedItem)),
    ...formatCollapsedList(`${otherItems.length} more`, otherItems, limit),
  ]
}

function formatDeadlineTables({ roots }: Report, limit: SizeLimit): string[] {
  return createDeadlineChapters(roots).flatMap(({ title, sections }) => {
    const blocks = sections.map(({ columns, items }) =>
      columns
        ? formatMarkdownTable(
            columns,
            items.map(({ cells }) => cells!),
          )
        : items.map(formatMarkdownListItem).join('\n'),
    )
    return limit.take([formatMarkdownDetails(`${title} (${sections[0]!.items.length})`, blocks.join('\n\n'))])
  })
}

/** Returns the one command to run next, after a sentence that gives its purpose. */
function formatNextCommand(report: Report, { inputFlags = [], printedBaseRef = report.base }: RenderOptions): string[] {
  const patch = suggestPatch(report)
  if (!patch) {
    const entryFinding = report.roots
      .flatMap((root) => getTargetRelease(root).findings)
      .find((finding) => isBlockingFinding(finding) && finding.sources.length > 0 && !isBuiltInFindingId(finding.id))
    if (!entryFinding) return []
    const command = `aks-upgrade explain ${quoteShellArgument(entryFinding.id)}`
    return ['No automatic edit applies. For the cause and its sources:', formatMarkdownCodeBlock(command, 'sh')]
  }
  const words = [
    'aks-upgrade patch',
    ...(report.directory === '.' ? [] : [quoteShellPath(report.directory)]),
    ...listPatchFlags(patch, printedBaseRef, inputFlags, quoteShellArgument).flatMap(([name, value]) => [
      `--${name}`,
      ...(value === undefined ? [] : [value]),
    ]),
  ]
  const purpose = patch.skipsFault
    ? 'To move to a release without the fault'
    : `To write the ${report.base === undefined ? 'upgrade' : 'missing edits'} as a patch`
  const remainder =
    patch.remainingRootCount > 0
      ? ` The next report gives a further command for ${formatCountWithNoun(patch.remainingRootCount, 'root')}.`
      : ''
  return [
    `${purpose}, run this at the repository root${report.base === undefined ? '' : ', on this branch'}.${remainder}`,
    formatMarkdownCodeBlock(words.join(' '), 'sh'),
  ]
}

/** Renders a pull-request comment. Its blocks are in order of importance, so the size limit drops details first. */
export function renderMarkdownReport(report: Report, options: RenderOptions): string {
  const { blockers, risks, fixedByChange, fixedByPatch } = collectCommentFindings(report)
  const patchSummary = `${MARKDOWN_STATUS_ICONS[fixedByPatch[0]?.status ?? 'note']}${formatCountWithNoun(fixedByPatch.length, 'finding')} that the patch would fix`
  const limit = new SizeLimit()
  const blocks = [
    ...limit.take([
      `## ${formatCommentHeadline(report)}`,
      formatVerdictTable(report, options.gate),
      ...formatNextCommand(report, options),
    ]),
    ...formatVisibleSection('Needs your attention', blockers, limit),
    ...formatVisibleSection('Risks on the release in use', risks, limit),
    ...formatVisibleSection('Fixed by this pull request', fixedByChange, limit),
    '### Details',
    ...formatCollapsedList(patchSummary, fixedByPatch, limit),
    ...createDetailSections(report, blockers, options.showsAdvice).flatMap(({ heading, items }) =>
      formatCollapsedList(`${heading} (${items.length})`, items, limit),
    ),
    ...formatDeadlineTables(report, limit),
  ]
  return [
    ...(blocks.at(-1) === '### Details' ? blocks.slice(0, -1) : blocks),
    ...(limit.isExceeded ? ['**This is cut short.** The JSON report holds the rest.'] : []),
    `<sub>${createReportFooter(report).map(escapeMarkdown).join(' ')}</sub>\n`,
  ].join('\n\n')
}
