import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import { groupByKey } from '../../lists.ts'
import type { ReportedChange, ReportedDiagnostic, TrialReport } from '../../planner/result.ts'
import { describePlannedChange } from '../../trial/plan/describe-change.ts'
import { isDestructiveChange } from '../../verdict/finding-ids.ts'
import { EVIDENCE_LABELS, formatFileLocation } from '../wording.ts'
import type { OutlineItem } from './outline.ts'

function listAddresses({ address, addresses }: ReportedDiagnostic): string[] {
  return addresses ?? (address ? [address] : [])
}

/** All `errors` must have the same `message`. */
function describeErrors(errors: ReportedDiagnostic[]): string {
  const addresses = [...new Set(errors.flatMap(listAddresses))]
  const { message } = errors[0]!
  if (addresses.length > 0) return `${formatTruncatedList(addresses)}: ${message}`
  const errorCount = errors.reduce((sum, error) => sum + (error.count ?? 1), 0)
  return errorCount > 1 ? `${message} (${errorCount} times)` : message
}

function groupByMessage(errors: ReportedDiagnostic[]): ReportedDiagnostic[][] {
  return groupByKey(errors, ({ message }) => message)
}

/** Returns one tag that lists the locations of all `items`, or none if they have no location. */
function createLocationTags(items: (ReportedDiagnostic | ReportedChange)[]): string[] {
  const locations = [...new Set(items.filter(({ file }) => file).map(formatFileLocation))]
  return locations.length > 0 ? [formatTruncatedList(locations)] : []
}

/** Lists the errors and destructive changes of `trials`. */
export function listTrialFailures(trials: TrialReport[]): { text: string; file?: string; line?: number }[] {
  return trials.flatMap(({ errors, changes }) => [
    ...errors.map((error) => ({ ...error, text: describeErrors([error]) })),
    ...changes.filter(isDestructiveChange).map((change) => ({ ...change, text: describePlannedChange(change) })),
  ])
}

function createOutcomeItem({ outcome, changes, evidence }: TrialReport): OutlineItem {
  if (outcome === 'unavailable') return { status: 'note', text: 'could not be installed' }
  if (outcome === 'inconclusive') return { status: 'note', text: 'gave no evidence' }
  const evidenceLabel = EVIDENCE_LABELS[evidence]
  if (outcome === 'failed') return { status: 'unsafe', text: `${evidenceLabel} failed` }
  if (changes.some(isDestructiveChange)) return { status: 'unsafe', text: `${evidenceLabel} shows harm` }
  if (changes.length > 0)
    return { status: 'safe', text: `${evidenceLabel} passed with ${formatCountWithNoun(changes.length, 'change')}` }
  return {
    status: 'safe',
    text: evidence.endsWith('plan') ? `${evidenceLabel} shows no change` : `${evidenceLabel} passed`,
  }
}

/** `label` names the release, and may name the root. */
export function createTrialItems(label: string, trial: TrialReport): OutlineItem[] {
  const { status, text } = createOutcomeItem(trial)
  const environment = trial.environment === 'default' ? '' : ` in ${trial.environment}`
  const details = [
    ...groupByMessage(trial.existingErrors).map((errors) =>
      [`Fails already: ${describeErrors(errors)}`, ...createLocationTags(errors).map((tag) => `(${tag})`)].join(' '),
    ),
    ...trial.pendingChanges.map((change) => `Pending already: ${describePlannedChange(change)}`),
  ]
  return [
    { status, text: `${label}${environment}: ${text} (${trial.tool})`, details },
    ...groupByMessage(trial.errors).map((errors): OutlineItem => ({
      status: 'unsafe',
      text: describeErrors(errors),
      tags: createLocationTags(errors),
    })),
    ...trial.changes.map((change): OutlineItem => ({
      status: isDestructiveChange(change) ? 'unsafe' : 'note',
      text: describePlannedChange(change),
      tags: createLocationTags([change]),
    })),
  ]
}
