import { groupByKey } from '../../lists.ts'
import type { Report, RootReport } from '../../planner/result.ts'
import { affectsVerdict } from '../../verdict/impact.ts'
import { MAX_DETAILED_ROOTS } from '../options.ts'
import { getTargetRelease } from '../release-details.ts'
import { createAllRootsSummaryChapter } from '../sections/multi-root-chapter.ts'
import { omitEmptySections, type OutlineItem, type OutlineSection } from '../sections/outline.ts'
import { createRootChapter } from '../sections/root-chapter.ts'
import { mergeRootItems } from './root-items.ts'

const DEFAULT_HEADING = 'Notes'

/** Removes the findings of `collectCommentFindings` from `root`. */
function omitLeadingFindings(root: RootReport): RootReport {
  const targetFindings = new Set(getTargetRelease(root).findings)
  const findings = root.findings.filter(
    (finding) => !(affectsVerdict(finding) && (finding.affectsCurrent || targetFindings.has(finding))),
  )
  return { ...root, findings }
}

/** The table has the verdict of a chapter's first item, so only the item's details remain, as notes. */
function listRootSections(report: Report, root: RootReport, showsAdvice: boolean): OutlineSection[] {
  const [{ items: [headline] = [] } = {}, ...sections] = createRootChapter(report, root, showsAdvice).sections
  return [...sections, { items: (headline?.details ?? []).map((text) => ({ status: 'note', text })) }]
}

function mergeRootSections(report: Report, showsAdvice: boolean): OutlineSection[] {
  const rootItems = report.roots.flatMap((root) =>
    listRootSections(report, root, showsAdvice).flatMap(({ heading, items }) =>
      items.map((item) => ({ heading, path: root.path, item })),
    ),
  )
  return groupByKey(rootItems, ({ heading }) => heading)
    .map((group) => ({ heading: group[0].heading, items: mergeRootItems(group, report.roots.length) }))
    .sort((a, b) => Number(!a.heading) - Number(!b.heading))
}

/** Returns every section of the text report that the comment has not already shown in `shownItems` or in its table. */
export function createDetailSections(
  fullReport: Report,
  shownItems: OutlineItem[],
  showsAdvice: boolean,
): Required<Omit<OutlineSection, 'columns'>>[] {
  const report = { ...fullReport, roots: fullReport.roots.map(omitLeadingFindings) }
  const sections =
    report.roots.length > MAX_DETAILED_ROOTS
      ? createAllRootsSummaryChapter(report, showsAdvice).sections.slice(1)
      : mergeRootSections(report, showsAdvice)
  const shownTexts = new Set(shownItems.map(({ text }) => text))
  return omitEmptySections(
    sections.map(({ heading, items }) => ({
      heading,
      items: items.filter(({ status, text }) => status !== 'unsafe' || !shownTexts.has(text)),
    })),
  ).map(({ heading = DEFAULT_HEADING, items }) => ({ heading, items }))
}
