import type { InstanceChange } from '../../diff/instance-change.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { removeDuplicates } from '../../lists.ts'
import {
  ACTION_PARTICIPLES,
  DESTRUCTIVE_ACTION_IDS,
  type DestructiveAction,
  isDestructiveChange,
} from '../../verdict/finding-ids.ts'
import type { VerdictScope } from '../../verdict/scope.ts'
import { ALL_RELEASES_RANGE } from '../../versions/ordinal.ts'
import type { ChangedScope } from '../comparison.ts'
import { listChangeUnknownCauses } from '../findings/placeholder-dependence.ts'
import { createGapFinding, type RootFinding } from '../findings/root-findings.ts'

export interface EnvironmentInstanceChange extends InstanceChange {
  environment: string
  hasState?: boolean
  /** For an instance in a registry or git module: the inputs that feed the changed argument. */
  inputs?: string[]
}

function describeCause(changes: EnvironmentInstanceChange[]): string {
  const paths = removeDuplicates(changes.map(({ path }) => path).filter(Boolean))
  if (changes.every(({ isFromDeferredRead }) => isFromDeferredRead))
    return `, since ${formatTruncatedList(paths)} reads a data source that this change defers until the apply`
  return paths.length > 0 ? ` by the change to ${formatTruncatedList(paths)}` : ''
}

function getCommonFields(changes: EnvironmentInstanceChange[]): Partial<RootFinding> {
  const { address, location } = changes[0]!
  return {
    addresses: [address],
    environments: removeDuplicates(changes.map(({ environment }) => environment)),
    inputs: removeDuplicates(changes.flatMap(({ inputs = [] }) => inputs)),
    location,
  }
}

function createDestructiveFinding(action: DestructiveAction, changes: EnvironmentInstanceChange[]): RootFinding {
  const id = DESTRUCTIVE_ACTION_IDS[action]
  const commonFields = getCommonFields(changes)
  const { inputs = [] } = commonFields
  const revertStep =
    inputs.length > 0 ? `Set ${formatTruncatedList(inputs)} to keep what is deployed.` : 'Undo the change.'
  const fix =
    action === 'delete'
      ? 'If it was renamed, add a moved block; for another type, a removed and an import block.'
      : revertStep
  return {
    id,
    title: `${changes[0]!.address} would be ${ACTION_PARTICIPLES[action]}${describeCause(changes)}`,
    manual: `${fix} If this is intended, waive ${id} for the address.`,
    ranges: [ALL_RELEASES_RANGE],
    effect: 'replace',
    ...commonFields,
  }
}

/** `changes` all affect one instance, and the static diff cannot determine their effect. */
function createUnassessedFinding(
  changes: EnvironmentInstanceChange[],
  { scope, requiredEvidence }: ChangedScope,
): RootFinding {
  const { address, action } = changes[0]!
  const participle = isDestructiveChange({ action }) ? ACTION_PARTICIPLES[action] : 'harmed'
  const reason = `${address} may be ${participle}${describeCause(changes)}`
  const nextStep = {
    'offline-plan': 'Run a trial.',
    'live-plan': `Give the missing variables${changes.every(({ hasState }) => hasState) ? '' : ' and --state'}, or run a live trial.`,
    none: 'This depends on a provider that no trial runs. Review its terraform plan, then waive unjudged-change for the address.',
  }[requiredEvidence === 'offline-plan' || requiredEvidence === 'live-plan' ? requiredEvidence : 'none']
  const deferralStep = changes.some(({ isFromDeferredRead }) => isFromDeferredRead)
    ? 'Give the value without the data source, or remove the depends_on that defers it. '
    : ''
  const finding = createGapFinding({ kind: 'unjudged-change', scope, reason, nextStep: deferralStep + nextStep }, [
    ALL_RELEASES_RANGE,
  ])
  return {
    ...finding,
    ...getCommonFields(changes),
    isSettledByTrial: requiredEvidence !== undefined,
    unknownCauses: changes.flatMap(listChangeUnknownCauses),
  }
}

/** Returns a changed scope for each instance, and a finding for each destructive change or missing evidence. */
export function assessInstanceChanges(allChanges: EnvironmentInstanceChange[]): {
  changedScopes: ChangedScope[]
  findings: RootFinding[]
} {
  const changedScopes: ChangedScope[] = []
  const findings: RootFinding[] = []
  for (const [address, changes] of Map.groupBy(allChanges, (change) => change.address)) {
    const scope: VerdictScope = { kind: 'resource', name: address }
    const { certain = [], uncertain = [] } = Object.groupBy(changes, ({ requiredEvidence }) =>
      requiredEvidence === 'static-diff' ? 'certain' : 'uncertain',
    )
    const destructiveChanges = Map.groupBy(certain.filter(isDestructiveChange), ({ action }) => action)
    if (destructiveChanges.has('replace')) destructiveChanges.delete('rotate')
    for (const [action, group] of destructiveChanges) findings.push(createDestructiveFinding(action, group))
    // Replacement is the worst outcome, so the instance's uncertain changes need no evidence.
    if (uncertain.length === 0 || destructiveChanges.has('replace')) {
      changedScopes.push({ scope, requiredEvidence: 'static-diff' })
      continue
    }
    const levels = new Set(uncertain.map(({ requiredEvidence }) => requiredEvidence))
    const strongestLevel = levels.has('live-plan') ? 'live-plan' : 'offline-plan'
    const changedScope: ChangedScope = { scope, requiredEvidence: levels.has(undefined) ? undefined : strongestLevel }
    changedScopes.push(changedScope)
    findings.push(createUnassessedFinding(uncertain, changedScope))
  }
  return { changedScopes, findings }
}
