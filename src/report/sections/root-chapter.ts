import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import type { Report, RootReport } from '../../planner/result.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { isSafeVerdict } from '../../verdict/verdict.ts'
import {
  describeAuthoredModuleMoves,
  getFindingsByKeys,
  getTargetRelease,
  listCurrentRisks,
  listFindingsByImpact,
  listNotCheckedNotes,
  type ReleaseDetails,
} from '../release-details.ts'
import { EVIDENCE_LABELS, formatCurrentRelease, formatRiskRelease, formatVerdictPredicate } from '../wording.ts'
import { createCalendarSections, describeUnknownVersions } from './calendar-sections.ts'
import {
  createBriefFindingItems,
  createDetailedFindingItems,
  createLaterReleaseItems,
  createRiskItems,
} from './finding-items.ts'
import { createFollowUpSection } from './follow-up-items.ts'
import {
  createNoteItems,
  omitEmptySections,
  type OutlineChapter,
  type OutlineItem,
  type OutlineSection,
} from './outline.ts'
import { createPlanChapter, formatPlanHeadline } from './plan-chapter.ts'
import { createTrialItems } from './trial-items.ts'

export function formatVerdictSentence({
  version,
  verdict,
  evidence,
}: Pick<ReleaseDetails, 'version' | 'verdict' | 'evidence'>): string {
  return `${version} ${formatVerdictPredicate(verdict)} (${EVIDENCE_LABELS[evidence]})`
}

/** Formats the verdict of `target` for `root` as one line. */
export function formatRootHeadline(report: Report, root: RootReport, target: ReleaseDetails): string {
  if (report.plan) return formatPlanHeadline(target.verdict)
  const sentence = formatVerdictSentence(target)
  if (report.base !== undefined) return `Against ${report.base}, the working tree on ${sentence}`
  if (report.to === target.version) return sentence
  if (root.recommendation) return `Recommended: ${sentence}`
  return `No release${report.to ? ` in ${report.to}` : ''} is safe: ${sentence}`
}

export function createRiskSection(root: RootReport, risks = listCurrentRisks(root)): OutlineSection {
  const heading = `${root.current.isAtRisk ? 'At risk' : 'May be at risk'} ${formatRiskRelease(root)}`
  return { heading, items: createRiskItems(risks) }
}

/** Sections for the blocking findings and the edits that determine the verdict of `release`. */
export function createVerdictReasonSections(
  release: Pick<ReleaseDetails, 'version' | 'findings'>,
  createEditItems = createBriefFindingItems,
): OutlineSection[] {
  return omitEmptySections([
    {
      heading: `Against ${release.version}`,
      items: createDetailedFindingItems(release.findings.filter(isBlockingFinding)),
    },
    { heading: 'Edits that the patch makes', items: createEditItems(listFindingsByImpact(release, 'edit')) },
  ])
}

/** A release with a `root` names it on each trial's first line. */
export function createTrialSection(
  releases: (Pick<ReleaseDetails, 'version' | 'trials'> & { root?: string })[],
): OutlineSection {
  const items = releases.flatMap(({ root = '.', version, trials }) =>
    trials.flatMap((trial) => createTrialItems(root === '.' ? version : `${root} on ${version}`, trial)),
  )
  return { heading: 'Trials', items }
}

function createHeadlineItem(report: Report, root: RootReport, target: ReleaseDetails): OutlineItem {
  const { reason, path = [] } = root.recommendation ?? {}
  const details = [
    reason,
    ...describeAuthoredModuleMoves(report, target).map(({ text }) => text),
    path.length > 1 && `Apply in turn: ${path.join(' → ')}.`,
    root.firstFailing && `The first release whose trial fails is ${root.firstFailing}.`,
    root.sharesModulesWith.length > 0 && `It shares modules with ${formatTruncatedList(root.sharesModulesWith)}.`,
    !report.assumesEdits && report.base === undefined && 'Only the pins move; no edit is assumed.',
  ].filter((sentence) => typeof sentence === 'string')
  return { status: target.verdict, text: formatRootHeadline(report, root, target), details }
}

export function createAdviceSections(target: Pick<ReleaseDetails, 'findings'>, isShown: boolean): OutlineSection[] {
  const [offered, advice] = [
    createDetailedFindingItems(listFindingsByImpact(target, 'offered')),
    createDetailedFindingItems(listFindingsByImpact(target, 'advice')),
  ]
  if (isShown) {
    return [
      {
        heading: 'Only state can tell',
        items: createDetailedFindingItems(listFindingsByImpact(target, 'not-checked')),
      },
      { heading: 'Optional edits, made with --accept ID', items: offered },
      { heading: 'Advice', items: advice },
    ]
  }
  const hiddenCounts = [
    advice.length > 0 && formatCountWithNoun(advice.length, 'caution'),
    offered.length > 0 && formatCountWithNoun(offered.length, 'optional edit'),
  ]
  const summary = hiddenCounts.filter(Boolean).join(' and ')
  return [{ items: createNoteItems(summary ? [`--advice shows ${summary}.`] : []) }]
}

export function createRootChapter(report: Report, root: RootReport, showsAdvice: boolean): OutlineChapter {
  if (report.plan) return createPlanChapter(report.plan, root, showsAdvice)
  const target = getTargetRelease(root)
  const { version, workingTreeVersion = version } = root.current
  const isTargetCurrentAndBlocked = target.version === workingTreeVersion && !isSafeVerdict(target.verdict)
  const risks = listCurrentRisks(root).filter(
    (risk) => !(isTargetCurrentAndBlocked && isBlockingFinding(risk) && target.findings.includes(risk)),
  )
  return {
    title: `${root.path === '.' ? '' : `${root.path}: `}${formatCurrentRelease(root)}`,
    sections: omitEmptySections([
      { items: [createHeadlineItem(report, root, target)] },
      createRiskSection(root, risks),
      ...createVerdictReasonSections(target),
      {
        heading: 'Later releases are held back by',
        items: createLaterReleaseItems(getFindingsByKeys(root, root.recommendation?.heldBackBy ?? [])),
      },
      createTrialSection(root.candidates),
      createFollowUpSection(root.followUps ?? [], showsAdvice),
      { heading: 'Waived', items: createBriefFindingItems(listFindingsByImpact(target, 'waived')) },
      {
        heading: 'Not checked',
        items: createNoteItems([...listNotCheckedNotes([target]), ...describeUnknownVersions(root), ...root.notes]),
      },
      ...createCalendarSections(root),
      ...createAdviceSections(target, showsAdvice),
    ]),
  }
}
