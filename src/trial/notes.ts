import { formatTruncatedList } from '../format-text.ts'
import { Unknown } from '../hcl/evaluator/value.ts'
import { removeDuplicates } from '../lists.ts'
import { isEmptyValue } from '../rewrite/draft/state-values.ts'
import type { Gap } from '../verdict/gap.ts'
import { satisfiesRequiredVersion } from '../versions/constraint.ts'
import { formatCallAddress, listModuleNodes, listUniqueModules } from '../workspace/modules/module-queries.ts'
import { formatAttributeName } from './plan/differences.ts'
import type { TargetPlanAttempt } from './plan/target-plan.ts'
import { isUnmarkedSensitiveOutput } from './process/diagnostics.ts'
import type { PlanLimitation, TrialObservations, TrialSetup } from './run-trial.ts'
import type { SecretRedactor } from './secrets/redactor.ts'
import { isMissingFromState } from './state/migrate-state.ts'

const MAX_LISTED_NAMES = 5

function formatListNote(prefix: string, names: string[]): string[] {
  const sortedNames = removeDuplicates(names).sort()
  return sortedNames.length > 0 ? [`${prefix}: ${formatTruncatedList(sortedNames, MAX_LISTED_NAMES)}.`] : []
}

/** The labels of the blocks and modules that neither release checked. */
export function listUncheckedBlockLabels({ context, target }: TrialSetup): string[] {
  const unreadCalls = listModuleNodes(target.root.tree).flatMap(({ address, module, children }) =>
    [...module.calls.keys()].filter((name) => !children.has(name)).map((name) => formatCallAddress(address, name)),
  )
  const failingElements = [...context.adjustments.omissions.values()].filter(
    ({ problem }) => !isUnmarkedSensitiveOutput(problem),
  )
  return removeDuplicates([...failingElements.map(({ omittable }) => omittable.label), ...unreadCalls])
}

function listAssumedArguments({ changes, knownAttributesByAddress }: TargetPlanAttempt): string[] {
  return changes.flatMap(({ stateAddress, differences }) => {
    const knownAttributes = knownAttributesByAddress?.get(stateAddress)
    const knownDifferences = differences.filter(({ after }) => !isEmptyValue(after) && !(after instanceof Unknown))
    return knownDifferences
      .filter(({ path }) => knownAttributes && isMissingFromState(knownAttributes, path))
      .map(({ path }) => formatAttributeName(path))
  })
}

/** The copy has no `required_version`, since the provider determines a trial's result. */
function createVersionNotes({ target, context }: TrialSetup): string[] {
  const { name, version } = context.tool
  const constraints = listUniqueModules(target.root.tree).flatMap(({ requiredVersions }) =>
    requiredVersions.map((pin) => pin.constraint),
  )
  const suffix = 'and was used anyway; choose another with --terraform.'
  return removeDuplicates(constraints)
    .filter((constraint) => !satisfiesRequiredVersion(version, constraint))
    .map((constraint) => `${name} ${version} does not meet required_version "${constraint}" ${suffix}`)
}

function describeLimitation({ reason, problem }: PlanLimitation, redactor: SecretRedactor): string {
  const cause = problem ? `: ${redactor.redactProblem(problem).replace(/\.$/, '')}` : ''
  return `${reason}${cause}.`
}

export function createMissingPlanGap(
  limitation: PlanLimitation,
  environmentName: string,
  redactor: SecretRedactor,
): Gap {
  return {
    kind: 'missing-plan',
    scope: { kind: 'environment', name: environmentName },
    reason: describeLimitation(limitation, redactor),
    nextStep: limitation.nextStep,
  }
}

export function createTrialNotes(
  observations: TrialObservations,
  trial: TrialSetup,
  placeholderSymbols: string[],
  redactor: SecretRedactor,
): string[] {
  const { limitation, evidence, target, effectiveChanges = [] } = observations
  const { stateResources, context, current, baselineLimitation } = trial
  const usesSyntheticState = !stateResources && evidence === 'offline-plan' && trial.current !== trial.target
  const inferredVariables = [...context.substitutes]
    .filter(([, substitute]) => substitute.isFromState)
    .map(([name]) => `var.${name}`)
  const unknownSymbols = placeholderSymbols.filter(
    (symbol) => context.adjustments.getPlaceholderKind(symbol) === 'unknown',
  )
  return [
    ...[...new Set([limitation, baselineLimitation])].flatMap((candidate) =>
      candidate ? [describeLimitation(candidate, redactor)] : [],
    ),
    ...(!current && effectiveChanges.length > 0
      ? ['With no plan on the current release, changes that are already pending count against the upgrade.']
      : []),
    ...(usesSyntheticState
      ? ['No state was given, so the values that the current release plans were used as state.']
      : []),
    ...formatListNote('Values were worked out from state for', inferredVariables),
    ...formatListNote('Left unknown, so no release validated their values', unknownSymbols),
    ...formatListNote(
      'Left out, since they fail on the current release or need inputs that the trial lacks',
      listUncheckedBlockLabels(trial),
    ),
    ...formatListNote('Not compared, because no state was given', target?.uncomparedAddresses ?? []),
    ...formatListNote(
      'State lacks these arguments, so their planned values were assumed',
      stateResources && target ? listAssumedArguments(target) : [],
    ),
    ...createVersionNotes(trial),
  ]
}
