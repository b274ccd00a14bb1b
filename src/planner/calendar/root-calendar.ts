import { groupClusterChanges } from '../../assess/calendar/assess-cluster-change.ts'
import { listPoolChanges } from '../../assess/calendar/cluster-values.ts'
import { evaluateAttributeChange } from '../../assess/calendar/instance-values.ts'
import type { ClusterChange } from '../../assess/calendar/model.ts'
import {
  listClusterRetirements,
  listResourceRetirements,
  type RetirementMatch,
} from '../../assess/calendar/retirement-matches.ts'
import { getSupportStatus } from '../../assess/calendar/support-status.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { Unknown } from '../../hcl/evaluator/value.ts'
import type { IsoDate } from '../../iso-date.ts'
import { compareText, groupByKey, removeDuplicates } from '../../lists.ts'
import { loadCalendar } from '../../matrix/calendar/load.ts'
import { isCalendarStale } from '../../matrix/calendar/support.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { relocateToModuleCall } from '../findings/module-location.ts'
import { hasSensitiveVersion, listUnchangedTransitions, locateArgument } from './instances.ts'
import type { CalendarDates, ClusterSupport, RetirementNotice, RootCalendar } from './model.ts'

interface RootCalendarOptions {
  /** The workspace directory. */
  directory: string
  release: ReleaseOrdinal
  today: IsoDate
  /** The unedited drafts of the root, if they have already been built. */
  drafts?: ResourceDraft[]
}

type SubjectFields = Pick<RetirementNotice, 'address' | 'environments' | 'file' | 'line'>

export function getCalendarDates(today: IsoDate): CalendarDates {
  return { date: loadCalendar().date, today, isStale: isCalendarStale(today) }
}

function createNotice(match: RetirementMatch, subject: SubjectFields, cluster?: string): RetirementNotice {
  const { id, title, dates, detail, remediations, sources } = match.retirement
  const { address, environments, file, line } = subject
  return {
    id,
    title,
    address,
    environments,
    file,
    line,
    cluster,
    certainty: match.isCertain ? 'certain' : 'possible',
    date: Object.values(dates).sort()[0]!,
    dates,
    detail,
    sources,
    remediations: remediations.map(({ step, firstRelease = null, firstReleaseForDefaultPool = firstRelease }) => ({
      step:
        firstReleaseForDefaultPool === firstRelease
          ? step
          : `${match.isDefaultPool ? 'Default pool' : 'Pool resource'}: ${step}`,
      firstRelease: match.isDefaultPool ? firstReleaseForDefaultPool : firstRelease,
    })),
  }
}

function describeUnknownSizes(changes: ClusterChange[]): string[] {
  const causes = changes
    .flatMap(listPoolChanges)
    .flatMap(({ after }) => [after.vm_size, after.os_sku])
    .flatMap((value) => (value instanceof Unknown ? value.causes.map(({ name }) => name) : []))
  if (causes.length === 0) return []
  return [
    `Retirements of the VM sizes or OS images that depend on ${formatTruncatedList(removeDuplicates(causes))} are not known.`,
  ]
}

function createEnvironmentCalendar(
  root: Root,
  fullEnvironment: Environment,
  options: RootCalendarOptions,
): RootCalendar {
  const { directory, release, today } = options
  const environment = hasSensitiveVersion(root, fullEnvironment)
    ? { ...fullEnvironment, state: undefined, hidesSensitive: true }
    : fullEnvironment
  const transitions = new Map(listUnchangedTransitions(root, environment).map((item) => [item.after.address, item]))
  const bodies = new Map(options.drafts?.map(({ resource, body }) => [resource, body]))
  const context = { root, release, bodies }
  const changes = [...transitions.values()].map((transition) => evaluateAttributeChange(transition, context))
  const describeSubject = (address: string, path: string): SubjectFields => {
    const instance = transitions.get(address)!.after
    const { location } = relocateToModuleCall(root, locateArgument(root, instance, path, bodies.get(instance.resource)))
    return {
      address,
      environments: [environment.name],
      file: getRelativePath(directory, location.file),
      line: location.line,
    }
  }
  const createNotices = (matches: RetirementMatch[], cluster?: string): RetirementNotice[] =>
    matches.map((match) => createNotice(match, describeSubject(match.address, match.path), cluster))
  const clusterChanges = groupClusterChanges(changes)
  return {
    clusters: clusterChanges.flatMap(({ cluster, pools }): ClusterSupport | [] => {
      if (!cluster) return []
      const hasState = Boolean(transitions.get(cluster.address)!.state)
      const status = getSupportStatus({ cluster, pools }, hasState, today)
      return { ...describeSubject(cluster.address, 'kubernetes_version'), ...status }
    }),
    retirements: [
      ...clusterChanges.flatMap((change) =>
        createNotices(listClusterRetirements(change, release), change.cluster?.address),
      ),
      ...createNotices(changes.flatMap(listResourceRetirements)),
    ],
    notes: describeUnknownSizes(clusterChanges),
  }
}

/** Merges the items that differ only in their environments. */
function mergeEnvironments<Item extends SubjectFields>(items: Item[]): Item[] {
  if (items.every(({ environments }) => environments[0] === items[0]!.environments[0])) return items
  return groupByKey(items, ({ environments, ...fields }) => JSON.stringify(fields)).map((group) => ({
    ...group[0],
    environments: removeDuplicates(group.flatMap(({ environments }) => environments)),
  }))
}

/** Returns the support status and the retirements of every cluster of `root`. Undefined if nothing has either. */
export function createRootCalendar(root: Root, options: RootCalendarOptions): RootCalendar | undefined {
  const calendars = root.environments.map((environment) => createEnvironmentCalendar(root, environment, options))
  const clusters = mergeEnvironments(calendars.flatMap((calendar) => calendar.clusters))
  const retirements = mergeEnvironments(calendars.flatMap((calendar) => calendar.retirements))
  const notes = removeDuplicates(calendars.flatMap((calendar) => calendar.notes))
  if (clusters.length + retirements.length + notes.length === 0) return undefined
  const { date, isStale } = getCalendarDates(options.today)
  if (isStale)
    notes.push(
      `The AKS calendar of ${date} is more than six months old, so later minors and retirements are not known. Update aks-upgrade.`,
    )
  return { clusters, retirements: retirements.sort((a, b) => compareText(a.date, b.date)), notes }
}
