import { formatTruncatedList } from '../../format-text.ts'
import { compareText, groupByKey, removeDuplicates } from '../../lists.ts'
import { RETIREMENT_DATE_LABELS } from '../../matrix/calendar/date-labels.ts'
import type { ClusterSupport, RetirementNotice, RootCalendar } from '../../planner/calendar/model.ts'
import { formatFileLocation, formatRootList } from '../wording.ts'
import {
  createNoteItems,
  omitEmptySections,
  type OutlineChapter,
  type OutlineItem,
  type OutlineSection,
} from './outline.ts'

/** The part of a root's report or inventory that the calendar's sections need. */
export interface CalendarRoot {
  path: string
  environments: unknown[]
  calendar?: RootCalendar
}

/** A row of the table of deadlines, for one cluster, pool or other resource. */
interface Deadline {
  date: string
  subject: string
  steps: string[]
  root: CalendarRoot
  environments: string[]
}

const MAX_LISTED_ROOTS = 5

function formatSupportPlan({ plan }: ClusterSupport): string {
  return plan === 'long-term' ? 'long-term support' : 'standard support'
}

export function describeClusterSupport(cluster: ClusterSupport): string {
  const { minor, status, endDate, isEstimate } = cluster
  if (minor === undefined) return 'the Kubernetes version is not known'
  const date = `${endDate}${isEstimate ? ' (planned)' : ''}`
  const predicate = {
    supported: `has ${formatSupportPlan(cluster)} until ${date}`,
    'out-of-support': `is out of support${endDate ? `; ${formatSupportPlan(cluster)} ended on ${date}` : ''}`,
    'not-released': 'is not generally available yet',
    'not-known': 'has a support status that is not known',
  }[status]
  return `Kubernetes ${minor} ${predicate}`
}

export function listSupportSentences({ nextStep, notes }: ClusterSupport): string[] {
  return nextStep ? [nextStep, ...notes] : notes
}

export function describeRetirement({ title, dates, certainty }: RetirementNotice): string {
  const events = Object.entries(dates).map(
    ([kind, date]) => `${RETIREMENT_DATE_LABELS[kind as keyof typeof dates]} ${date}`,
  )
  return `${title}${certainty === 'possible' ? ' (may apply)' : ''}: ${events.join(', ')}`
}

export function listRemediationSentences({ remediations }: RetirementNotice): string[] {
  return remediations.map(({ step, firstRelease }) => {
    if (firstRelease === null) return `${step} No azurerm release is known to do this in place.`
    return `${step} ${firstRelease === 'any' ? 'Any azurerm release keeps' : `azurerm ${firstRelease} or later keeps`} the cluster.`
  })
}

function formatSubject(
  { address, environments }: Pick<ClusterSupport, 'address' | 'environments'>,
  root: CalendarRoot,
): string {
  return environments.length < root.environments.length ? `${address} (${formatTruncatedList(environments)})` : address
}

function createClusterItems(root: CalendarRoot, clusters: ClusterSupport[]): OutlineItem[] {
  return groupByKey(clusters, (cluster) => describeClusterSupport(cluster) + cluster.notes.join()).map((group) => ({
    status: 'note',
    text: `${formatTruncatedList(group.map((cluster) => formatSubject(cluster, root)))}: ${describeClusterSupport(group[0])}`,
    details: listSupportSentences(group[0]),
  }))
}

function createRetirementItems(root: CalendarRoot, notices: RetirementNotice[]): OutlineItem[] {
  return groupByKey(notices, (notice) => describeRetirement(notice) + listRemediationSentences(notice).join()).map(
    (group) => {
      const [notice] = group
      const subjects = formatTruncatedList(removeDuplicates(group.map((member) => formatSubject(member, root))))
      return {
        status: 'note',
        text: describeRetirement(notice),
        tags: [formatFileLocation(notice)],
        details: [`${subjects}. ${notice.detail ?? ''}`.trim(), ...listRemediationSentences(notice)],
      }
    },
  )
}

/** Returns one sentence for each cause of an unknown Kubernetes version. `createCalendarSections` omits those clusters. */
export function describeUnknownVersions(root: CalendarRoot): string[] {
  const clusters = root.calendar?.clusters.filter(({ minor }) => minor === undefined) ?? []
  return groupByKey(clusters, ({ notes }) => notes.join()).map((group) => {
    const subjects = formatTruncatedList(group.map((cluster) => formatSubject(cluster, root)))
    return `Kubernetes support${root.calendar!.clusters.length > 1 ? ` of ${subjects}` : ''}: ${group[0].notes.join(' ')}`
  })
}

export function createCalendarSections(root: CalendarRoot): OutlineSection[] {
  const { retirements = [], notes = [] } = root.calendar ?? {}
  const clusters = root.calendar?.clusters.filter(({ minor }) => minor !== undefined) ?? []
  return omitEmptySections([
    { heading: 'Kubernetes support', items: [...createClusterItems(root, clusters), ...createNoteItems(notes)] },
    { heading: 'Retirements, soonest first', items: createRetirementItems(root, retirements) },
  ])
}

function createSupportDeadline(cluster: ClusterSupport, root: CalendarRoot): Deadline {
  const { endDate, status, nextStep, environments } = cluster
  const steps = nextStep ? [nextStep] : []
  const description = describeClusterSupport(cluster)
  const subject = description[0]!.toUpperCase() + description.slice(1)
  return { date: endDate ?? (status === 'out-of-support' ? '' : 'not known'), subject, steps, root, environments }
}

function listDeadlines(root: CalendarRoot): Deadline[] {
  const { calendar } = root
  return [
    ...(calendar?.clusters ?? []).map((cluster) => createSupportDeadline(cluster, root)),
    ...(calendar?.retirements ?? []).map((notice) => ({
      date: notice.date,
      root,
      environments: notice.environments,
      subject: describeRetirement(notice),
      steps: listRemediationSentences(notice),
    })),
  ]
}

/** `deadlines` are all in one root. */
function formatDeadlineRoot(deadlines: Deadline[]): string {
  const { root } = deadlines[0]!
  const environments = removeDuplicates(deadlines.flatMap((deadline) => deadline.environments))
  return formatSubject({ address: root.path, environments }, root)
}

/** Returns one table of the deadlines of all `roots`, soonest first, or nothing for a single root. */
export function createDeadlineChapters(roots: CalendarRoot[]): OutlineChapter[] {
  const deadlines = roots.length > 1 ? roots.flatMap(listDeadlines).sort((a, b) => compareText(a.date, b.date)) : []
  if (deadlines.length === 0) return []
  const rows = groupByKey(deadlines, ({ subject }) => subject).map((group): OutlineItem => {
    const [{ subject }] = group
    const steps = removeDuplicates(group.flatMap((deadline) => deadline.steps))
    const date = group[0].date || 'past'
    const paths = groupByKey(group, ({ root }) => root).map(formatDeadlineRoot)
    const rootList = formatRootList(paths, MAX_LISTED_ROOTS)
    return {
      status: 'note',
      text: `${date}  ${subject}`,
      details: [rootList, ...steps],
      cells: [date, subject, rootList, steps.join(' ')],
    }
  })
  const notes = removeDuplicates(roots.flatMap(({ calendar }) => calendar?.notes ?? []))
  const sections = [
    { columns: ['Date', 'Deadline', 'Roots', 'Remediation'], items: rows },
    { items: createNoteItems(notes) },
  ]
  return [{ title: 'Deadlines', sections: omitEmptySections(sections) }]
}
