import { formatTruncatedList } from '../../format-text.ts'
import { removeDuplicates } from '../../lists.ts'
import type { Finding } from '../../planner/result.ts'
import { getUnfixedImpact } from '../../verdict/impact.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { describeResolvingInputs, formatAffectedReleases, formatFileLocation } from '../wording.ts'
import type { ItemStatus, OutlineItem } from './outline.ts'

type FindingGroup = [Finding, ...Finding[]]

export function getFindingStatus({ impact }: Finding): ItemStatus {
  if (impact === 'edit') return 'safe-with-edits'
  return impact === 'unsafe' || impact === 'needs-review' ? impact : 'note'
}

/** The status of a finding on the current release, where no edit has been applied. */
export function getRiskStatus({ certainty, isInferred }: Finding): ItemStatus {
  return getUnfixedImpact(certainty === 'certain', isInferred)
}

/** Marks a possible finding, unless it has an edit: edits are applied regardless of `certainty`. */
export function formatFindingTitle({ title, certainty, impact }: Finding): string {
  return certainty === 'possible' && impact !== 'edit' ? `${title} (possible)` : title
}

/** Names the origin in a registry or git module of findings that are located at its call. */
function describeModuleOrigin(group: FindingGroup): string | undefined {
  const { module, moduleLocation } = group[0]
  if (!module || !moduleLocation) return undefined
  const inputs = removeDuplicates(group.flatMap(({ moduleInputs = [] }) => moduleInputs))
  const inputText = inputs.length > 0 ? `, which reads the input ${formatTruncatedList(inputs)}` : ''
  return `It is in the module ${module}, at ${moduleLocation}${inputText}.`
}

/** Returns sentences on the cause, scope and fix of the findings in `group`. */
export function explainFindings(group: FindingGroup): string[] {
  const [{ detail, isInferred, fixedIn, workaround }] = group
  const environments = removeDuplicates(group.flatMap((finding) => finding.environments))
  return [
    detail,
    isInferred && "This is inferred from the provider's code; nobody has reported it.",
    environments.some((name) => name !== 'default') && `Environments: ${formatTruncatedList(environments)}.`,
    describeModuleOrigin(group),
    describeResolvingInputs(group),
    fixedIn && `Fixed in ${fixedIn}.`,
    workaround && `Workaround: ${workaround}`,
  ].filter((sentence) => typeof sentence === 'string')
}

/** Groups the findings that are shown as one item. */
export function groupFindingsByItem(findings: Finding[]): FindingGroup[] {
  return groupSimilarFindings(findings)
}

/** Groups by entry, title, impact and certainty. It builds no string key, since a fleet has 100,000 findings. */
function groupSimilarFindings(findings: Finding[]): FindingGroup[] {
  const groups: FindingGroup[] = []
  const groupsByTitle = new Map<string, FindingGroup[]>()
  for (const finding of findings) {
    const { id, title, impact, certainty } = finding
    const titleGroups = groupsByTitle.getOrInsert(title, [])
    const group = titleGroups.find(
      ([first]) => first.id === id && first.impact === impact && first.certainty === certainty,
    )
    if (group) group.push(finding)
    else {
      titleGroups.push([finding])
      groups.push(titleGroups.at(-1)!)
    }
  }
  return groups
}

/** Creates one item for each group, with all of its locations in one tag. */
function createFindingItems(
  findings: Finding[],
  getExtraFields: (group: FindingGroup) => Partial<OutlineItem>,
): OutlineItem[] {
  return groupFindingsByItem(findings).map((group) => ({
    status: getFindingStatus(group[0]),
    text: formatFindingTitle(group[0]),
    // Lazy, since the planner formats only some items, and each may have thousands of locations.
    get tags(): string[] {
      return [formatTruncatedList(removeDuplicates(group.map(formatFileLocation))), group[0].id]
    },
    ...getExtraFields(group),
  }))
}

function joinManualSteps(group: FindingGroup): string | undefined {
  return removeDuplicates(group.flatMap(({ manual }) => manual?.trim() ?? [])).join('\n\n') || undefined
}

function getExplanationFields(group: FindingGroup): Partial<OutlineItem> {
  return { details: explainFindings(group), manualStep: joinManualSteps(group) }
}

export function createTitleItems(findings: Finding[]): OutlineItem[] {
  return createFindingItems(findings, () => ({}))
}

export function createBriefFindingItems(findings: Finding[]): OutlineItem[] {
  return createFindingItems(findings, ([{ followUp, waiver }]) => ({
    details: waiver ? [`Reason: ${waiver}`] : followUp ? [`Afterwards: ${followUp}`] : [],
  }))
}

export function createDetailedFindingItems(findings: Finding[]): OutlineItem[] {
  return createFindingItems(findings, getExplanationFields)
}

export function createRiskItems(findings: Finding[]): OutlineItem[] {
  return createFindingItems(findings, (group) => ({ ...getExplanationFields(group), status: getRiskStatus(group[0]) }))
}

/** Items for `findings` on later releases, oldest release first. A finding with `fixedIn` gets no manual step. */
export function createLaterReleaseItems(findings: Finding[]): OutlineItem[] {
  const getFirstOrdinal = ({ releases }: Finding): number => parseOrdinal(releases[0]?.first ?? '0')
  return createFindingItems(
    findings.toSorted((a, b) => getFirstOrdinal(a) - getFirstOrdinal(b)),
    (group) => ({
      text: `${formatAffectedReleases(group[0])}: ${formatFindingTitle(group[0])}`,
      details: [describeResolvingInputs(group) ?? []].flat(),
      manualStep: group[0].fixedIn ? undefined : joinManualSteps(group),
    }),
  )
}
