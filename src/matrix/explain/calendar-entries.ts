// Presents the rules and retirements of the AKS calendar as entries, so that `explain` takes their finding ids.
import { CALENDAR_RULE_IDS, type CalendarRuleId, RETIREMENT_ID_PREFIX } from '../../verdict/finding-ids.ts'
import { RETIREMENT_DATE_LABELS } from '../calendar/date-labels.ts'
import { loadCalendar } from '../calendar/load.ts'
import type { Retirement } from '../calendar/model.ts'
import type { MatrixEntry } from '../entries/model.ts'

const RULE_DESCRIPTIONS: Record<CalendarRuleId, [title: string, workaround: string]> = {
  'kubernetes-skipped-minor': [
    'An upgrade skips a Kubernetes minor, which Azure refuses without long-term support',
    'Upgrade one minor in each apply.',
  ],
  'kubernetes-downgrade': [
    'The control plane or a node pool gets a lower Kubernetes version',
    'Set the deployed version or a later one. With an automatic upgrade channel, add the version to ignore_changes.',
  ],
  'kubernetes-minor-not-offered': [
    'A cluster is created on, or upgraded to, a Kubernetes minor that AKS does not offer',
    'Choose a minor that is in support.',
  ],
  'kubernetes-version-unknown': [
    'A Kubernetes version changes, and its old or new value is not known',
    'Give the missing variables and --state, or run a live trial.',
  ],
  'pool-version-mismatch': [
    "A node pool is ahead of its control plane, or a new cluster's default pool is behind it",
    'Upgrade the control plane first. In a new cluster, give the default pool the same version.',
  ],
  'pool-version-skew': [
    'A node pool is further behind its control plane than Azure allows',
    'Upgrade the pool before the control plane moves on.',
  ],
  'pool-os-limit': [
    "A node pool's os_sku is not available on its Kubernetes minor",
    'Move the pool to an os_sku that the minor supports.',
  ],
  'lts-needs-premium': ['Long-term support is set without the Premium tier', 'Set sku_tier = "Premium".'],
  'lts-disabled-out-of-support': [
    'Long-term support ends on a minor that has no standard support',
    'Upgrade to a minor with standard support in an earlier apply.',
  ],
}

function createEntry(fields: Pick<MatrixEntry, 'id' | 'title' | 'sources'> & Partial<MatrixEntry>): MatrixEntry {
  const flags = { isInferred: false, isOffered: false }
  return {
    aliases: [],
    kind: 'change',
    class: 'blocks',
    effect: 'apply-fails',
    errors: [],
    affects: [],
    ...flags,
    ...fields,
  }
}

function createRetirementEntry({
  id,
  title,
  dates,
  detail,
  remediations,
  conflicts = [],
  sources,
}: Retirement): MatrixEntry {
  const dateTexts = Object.entries(dates).map(
    ([name, date]) => `${RETIREMENT_DATE_LABELS[name as keyof typeof dates]} ${date}`,
  )
  return createEntry({
    id: RETIREMENT_ID_PREFIX + id,
    aliases: [id],
    title,
    effect: conflicts.some(({ effect }) => effect === 'replace') ? 'replace' : 'apply-fails',
    detail: `Dates: ${dateTexts.join(', ')}. ${detail ?? ''}`.trim(),
    workaround: remediations.map(({ step }) => step).join('\n\n'),
    sources,
  })
}

export function listCalendarEntries(): MatrixEntry[] {
  const { ruleSources, retirements } = loadCalendar()
  const ruleEntries = CALENDAR_RULE_IDS.map((id) => {
    const [title, workaround] = RULE_DESCRIPTIONS[id]
    return createEntry({ id, title, workaround, sources: ruleSources[id] })
  })
  return [...ruleEntries, ...retirements.map(createRetirementEntry)]
}
