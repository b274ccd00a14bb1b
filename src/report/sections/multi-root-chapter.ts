import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import type { Finding, Report, RootReport } from '../../planner/result.ts'
import { type Impact, isBlockingFinding } from '../../verdict/impact.ts'
import { getVerdictSeverity, isSafeVerdict } from '../../verdict/verdict.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import {
  describeAuthoredModuleMoves,
  describeStateHazards,
  getFindingsByKeys,
  getTargetRelease,
  listCoverageGaps,
  listCurrentRisks,
  listFindingsByImpact,
  type ReleaseDetails,
} from '../release-details.ts'
import { formatRootList, formatVersionSpan } from '../wording.ts'
import { formatFindingTitle, getFindingStatus, getRiskStatus } from './finding-items.ts'
import { FOLLOW_UP_HEADING, listFollowUpSentences } from './follow-up-items.ts'
import {
  createNoteItems,
  type ItemStatus,
  omitEmptySections,
  type OutlineChapter,
  type OutlineItem,
} from './outline.ts'
import { formatRootHeadline } from './root-chapter.ts'
import { listTrialFailures } from './trial-items.ts'

/** The most root paths listed for a blocking finding or verdict. Other items have a lower limit. */
const MAX_LISTED_ROOTS = 20

interface RootWithTarget {
  root: RootReport
  target: ReleaseDetails
}

interface RootMessage {
  status: ItemStatus
  text: string
  id?: string
}

function createOutcomeItems(report: Report, rootsWithTargets: RootWithTarget[]): OutlineItem[] {
  const worstFirst = rootsWithTargets.toSorted(
    (a, b) => getVerdictSeverity(b.target.verdict) - getVerdictSeverity(a.target.verdict),
  )
  return groupByKey(worstFirst, ({ root, target }) => formatRootHeadline(report, root, target)).map(
    (group): OutlineItem => {
      const [{ root, target }] = group
      const versions = removeDuplicates(group.map((rootWithTarget) => rootWithTarget.root.current.version)).sort(
        (a, b) => parseOrdinal(a) - parseOrdinal(b),
      )
      const paths = group.map((rootWithTarget) => rootWithTarget.root.path)
      return {
        status: target.verdict,
        text: formatRootHeadline(report, root, target),
        details: [
          `${formatCountWithNoun(group.length, 'root')} on ${formatVersionSpan(versions[0]!, versions.at(-1)!)}: ${formatTruncatedList(paths, isSafeVerdict(target.verdict) ? 5 : MAX_LISTED_ROOTS)}`,
        ],
      }
    },
  )
}

/** Creates one item for each distinct message, with the paths of its roots, sorted by root count. */
function createMessageItems(
  roots: RootWithTarget[],
  listMessages: (root: RootWithTarget) => RootMessage[],
  maxListedRoots: number,
): OutlineItem[] {
  const messages = roots.flatMap((item) => listMessages(item).map((message) => ({ ...message, path: item.root.path })))
  return groupByKey(messages, ({ status, text }) => status + text)
    .map((group) => ({ ...group[0], paths: removeDuplicates(group.map(({ path }) => path)) }))
    .sort((a, b) => b.paths.length - a.paths.length)
    .map(({ status, text, id, paths }): OutlineItem => ({
      status,
      text,
      tags: id ? [id] : [],
      details: [paths.length === roots.length ? `All ${roots.length} roots` : formatRootList(paths, maxListedRoots)],
    }))
}

function createFindingItems(
  roots: RootWithTarget[],
  listFindings: (root: RootWithTarget) => Finding[],
  maxListedRoots = 2,
  getStatus = getFindingStatus,
): OutlineItem[] {
  const createMessage = (finding: Finding): RootMessage => ({
    status: getStatus(finding),
    text: formatFindingTitle(finding),
    id: finding.id,
  })
  return createMessageItems(roots, (root) => listFindings(root).map(createMessage), maxListedRoots)
}

function createSentenceItems(
  roots: RootWithTarget[],
  listSentences: (root: RootWithTarget) => string[],
  status: ItemStatus = 'note',
  maxListedRoots = 2,
): OutlineItem[] {
  return createMessageItems(roots, (root) => listSentences(root).map((text) => ({ status, text })), maxListedRoots)
}

/** Summarizes all roots of `report` in one chapter that lists each outcome and finding once. */
export function createAllRootsSummaryChapter(report: Report, showsAdvice: boolean): OutlineChapter {
  const roots = report.roots.map((root) => ({ root, target: getTargetRelease(root) }))
  const createImpactItems = (...impacts: Impact[]): OutlineItem[] =>
    createFindingItems(roots, ({ target }) => listFindingsByImpact(target, ...impacts))
  const listFailureTexts = ({ target }: RootWithTarget): string[] =>
    listTrialFailures(target.trials).map(({ text }) => text)
  const listMoveTexts = ({ target }: RootWithTarget): string[] =>
    describeAuthoredModuleMoves(report, target).map(({ text }) => text)
  const listLaterBlockers = ({ root }: RootWithTarget): Finding[] =>
    getFindingsByKeys(root, root.recommendation?.heldBackBy ?? [])
  // Count hazards across all roots, since a count for each root would add a line for every distinct number.
  const hazards = describeStateHazards(roots.map(({ target }) => target))
  const listUncheckedNotes = ({ root, target }: RootWithTarget): string[] => [
    ...(describeStateHazards([target]).length > 0 ? hazards : []),
    ...listCoverageGaps(target),
    ...root.notes,
  ]
  const atRiskCount = report.roots.filter(({ current }) => current.isAtRisk).length
  return {
    title: `${formatCountWithNoun(report.roots.length, 'root')}, ${atRiskCount || 'none'} at risk today`,
    sections: omitEmptySections([
      { items: createOutcomeItems(report, roots) },
      {
        heading: 'On the releases in use',
        items: createFindingItems(roots, ({ root }) => listCurrentRisks(root), MAX_LISTED_ROOTS, getRiskStatus),
      },
      {
        heading: 'Against the target',
        items: createFindingItems(roots, ({ target }) => target.findings.filter(isBlockingFinding), MAX_LISTED_ROOTS),
      },
      { heading: 'Modules', items: createSentenceItems(roots, listMoveTexts) },
      { heading: 'Trials', items: createSentenceItems(roots, listFailureTexts, 'unsafe', MAX_LISTED_ROOTS) },
      { heading: 'Edits that the patch makes', items: createImpactItems('edit') },
      { heading: 'Later releases are held back by', items: createFindingItems(roots, listLaterBlockers) },
      { heading: FOLLOW_UP_HEADING, items: createSentenceItems(roots, ({ root }) => listFollowUpSentences(root)) },
      { heading: 'Waived', items: createImpactItems('waived') },
      { heading: 'Not checked', items: createSentenceItems(roots, listUncheckedNotes) },
      { heading: 'Advice', items: showsAdvice ? createImpactItems('advice', 'offered', 'not-checked') : [] },
      {
        items: createNoteItems([
          '--root PATH gives the locations and steps for a root; --format json gives them for all.',
        ]),
      },
    ]),
  }
}
