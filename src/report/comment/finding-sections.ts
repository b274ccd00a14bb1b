import { formatTruncatedList } from '../../format-text.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import type { Finding, Report, RootReport } from '../../planner/result.ts'
import { affectsVerdict, isBlockingFinding } from '../../verdict/impact.ts'
import { getTargetRelease, listCurrentRisks } from '../release-details.ts'
import { createDetailedFindingItems, getFindingStatus, getRiskStatus } from '../sections/finding-items.ts'
import type { ItemStatus, OutlineItem } from '../sections/outline.ts'
import { describeAffectedAddresses } from '../sections/plan-chapter.ts'
import { createTrialItems } from '../sections/trial-items.ts'
import { createUnreadableRootItems } from '../unreadable-roots.ts'
import { describeAffectedRoots, mergeRootItems } from './root-items.ts'

type FindingCategory = 'blockers' | 'risks' | 'fixedByChange' | 'fixedByPatch'

/** The findings that the comment leads with. Each is in one category, and is one item for all of its roots. */
export type CommentFindings = Record<FindingCategory, OutlineItem[]>

interface CategorizedFinding {
  category: FindingCategory
  path: string
  finding: Finding
  status: ItemStatus
  /** Whether the finding holds on the target and on the release in use. */
  isExisting: boolean
}

const STATUSES_WORST_FIRST: ItemStatus[] = ['unsafe', 'needs-review', 'safe-with-edits', 'safe', 'note']

function sortByStatus<Item extends { status: ItemStatus }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => STATUSES_WORST_FIRST.indexOf(a.status) - STATUSES_WORST_FIRST.indexOf(b.status))
}

function categorizeFindings(report: Report, root: RootReport): CategorizedFinding[] {
  const targetFindings = getTargetRelease(root).findings.filter(affectsVerdict)
  const risks = (report.plan ? [] : listCurrentRisks(root)).filter((risk) => !risk.isFixedByChange)
  // With `--base`, a risk that is itself a finding of the target was found in the working tree, not at the ref.
  const existingIds = new Set(
    risks.filter((risk) => report.base === undefined || !targetFindings.includes(risk)).map(({ id }) => id),
  )
  const targetIds = new Set(targetFindings.map(({ id }) => id))
  const categorize = (category: FindingCategory, finding: Finding, status: ItemStatus): CategorizedFinding => ({
    category,
    path: root.path,
    finding,
    status,
    isExisting: existingIds.has(finding.id),
  })
  return [
    ...targetFindings.map((finding) => {
      if (isBlockingFinding(finding))
        return categorize(finding.isFixedByPatch ? 'fixedByPatch' : 'blockers', finding, getFindingStatus(finding))
      // An edit for a risk on the release in use is urgent, so it is not collapsed with the others.
      const isRisk = report.base === undefined && risks.includes(finding)
      return isRisk
        ? categorize('risks', finding, getRiskStatus(finding))
        : categorize('fixedByPatch', finding, getFindingStatus(finding))
    }),
    ...risks.filter(({ id }) => !targetIds.has(id)).map((risk) => categorize('risks', risk, getRiskStatus(risk))),
    ...root.findings.filter((risk) => risk.isFixedByChange).map((risk) => categorize('fixedByChange', risk, 'safe')),
  ]
}

/** `group` holds one finding of several roots or locations, with the worst status first. */
function createGroupItem(report: Report, group: [CategorizedFinding, ...CategorizedFinding[]]): OutlineItem {
  const [{ category, status, finding: worst }] = group
  const { impact, certainty } = worst
  const [item] = createDetailedFindingItems(group.map(({ finding }) => ({ ...finding, impact, certainty })))
  const paths = group.map(({ path }) => path)
  const worstPaths = new Set(group.filter((other) => other.status === status).map(({ path }) => path))
  const uncertainPaths = removeDuplicates(paths).filter((path) => !worstPaths.has(path))
  const details = [
    ...describeAffectedRoots(paths, report.roots.length),
    uncertainPaths.length > 0 && `It is only possible in ${formatTruncatedList(uncertainPaths)}.`,
    (category === 'blockers' || category === 'fixedByPatch') &&
      group.every(({ isExisting }) => isExisting) &&
      (report.base === undefined ? 'The release in use has it too.' : 'The base branch has it too.'),
    ...(report.plan ? describeAffectedAddresses(group.map(({ finding }) => finding)) : []),
    ...(item!.details ?? []),
    category === 'risks' && impact === 'edit' && 'The patch has an edit for it.',
    worst.followUp && `Afterwards: ${worst.followUp}`,
  ].filter((sentence) => typeof sentence === 'string')
  const hasManualStep = category === 'blockers' || category === 'risks'
  return { ...item!, status, details, manualStep: hasManualStep ? item!.manualStep : undefined }
}

/** The errors and destructive changes in the trials of each root's target. */
function createTrialFailureItems({ roots }: Report): OutlineItem[] {
  const failures = roots.flatMap((root) => {
    const { version, trials } = getTargetRelease(root)
    return trials.flatMap((trial) =>
      createTrialItems(version, trial)
        .slice(1)
        .filter(({ status }) => status === 'unsafe')
        .map((item) => {
          const environment = trial.environment === 'default' ? '' : ` in ${trial.environment}`
          return { path: root.path, item: { ...item, details: [`The trial of ${version}${environment} shows this.`] } }
        }),
    )
  })
  return mergeRootItems(failures, roots.length)
}

export function collectCommentFindings(report: Report): CommentFindings {
  const findings = sortByStatus(report.roots.flatMap((root) => categorizeFindings(report, root)))
  const createItems = (category: FindingCategory): OutlineItem[] =>
    groupByKey(
      findings.filter((finding) => finding.category === category),
      ({ finding: { id, title } }) => `${id} ${title}`,
    ).map((group) => createGroupItem(report, group))
  const unreadableItems = createUnreadableRootItems(report.unreadable)
  return {
    blockers: sortByStatus([...unreadableItems, ...createItems('blockers'), ...createTrialFailureItems(report)]),
    risks: createItems('risks'),
    fixedByChange: createItems('fixedByChange'),
    fixedByPatch: createItems('fixedByPatch'),
  }
}
