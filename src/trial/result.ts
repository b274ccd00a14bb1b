import { assessPlannedClusters } from '../assess/calendar/assess-cluster-change.ts'
import { Unknown } from '../hcl/evaluator/value.ts'
import type { IsoDate } from '../iso-date.ts'
import type { ReleaseOrdinal } from '../versions/ordinal.ts'
import type { TrialConfiguration, TerraformError } from './configuration/model.ts'
import { convertAddressToSymbol } from './configuration/stubs.ts'
import type { PlannedChange, TrialDiagnostic, TrialResult } from './model.ts'
import { createMissingPlanGap, createTrialNotes, listUncheckedBlockLabels } from './notes.ts'
import { isTrialLimitation } from './placeholders/adjustments.ts'
import { createChangedArgument, isSensitiveInSchema } from './plan/changed-arguments.ts'
import { type EffectiveChange, listEffectiveChanges } from './plan/compare.ts'
import type { TrialObservations, TrialSetup } from './run-trial.ts'
import type { SecretRedactor } from './secrets/redactor.ts'

/** One diagnostic for each distinct message and location, however many instances report it. */
function createDiagnostics(problems: TerraformError[], redactor: SecretRedactor): TrialDiagnostic[] {
  const diagnostics = problems.map((problem) => ({
    message: redactor.redactProblem(problem),
    address: problem.address,
    location: problem.line?.location,
  }))
  const groups = Map.groupBy(diagnostics, ({ message, location }) => JSON.stringify([message, location]))
  return [...groups.values()].map((group) => {
    const addresses = [...new Set(group.flatMap(({ address }) => address ?? []))].sort()
    return {
      ...group[0]!,
      address: addresses[0],
      ...(addresses.length > 1 && { addresses }),
      ...(group.length > 1 && { count: group.length }),
    }
  })
}

/** `configurations` may have set the old or new values; the first is the planned one. */
function createPlannedChange(
  { change, action, differences }: EffectiveChange,
  configurations: TrialConfiguration[],
  release: ReleaseOrdinal,
  redactor: SecretRedactor,
): PlannedChange {
  const changedArguments = differences.map((difference) => {
    const redactedPath = redactor.redactTaintedPath(change.address, difference, configurations)
    const isSensitive =
      difference.isSensitive || isSensitiveInSchema(change.type, difference.path, release) || redactedPath !== undefined
    return createChangedArgument({ ...difference, path: redactedPath ?? difference.path, isSensitive }, redactor)
  })
  return {
    address: change.address,
    action,
    arguments: [...new Map(changedArguments.map((argument) => [argument.path, argument])).values()],
    location: configurations[0]!.getSymbolLines(convertAddressToSymbol(change.address))[0]?.location,
  }
}

/** The placeholder symbols that a managed resource depends on. */
function listUsedPlaceholders(configuration: TrialConfiguration): string[] {
  const upstreamSymbols = configuration.collectUpstreamSymbols(
    configuration.lines.filter(({ isDeployed }) => isDeployed),
  )
  return [...configuration.placeholderSymbols].filter((symbol) => upstreamSymbols.has(symbol))
}

/** A placeholder differs from state, which does not mean that a change is pending. */
function listPendingChanges({ current }: TrialObservations, { stateResources }: TrialSetup): EffectiveChange[] {
  if (!current || !stateResources) return []
  const { configuration, changes } = current
  const dependsOnPlaceholder = (symbol: string): boolean =>
    [...configuration.collectUpstreamSymbols(configuration.getSymbolLines(symbol))].some((upstreamSymbol) =>
      configuration.placeholderSymbols.has(upstreamSymbol),
    )
  const hasPlaceholders = listUsedPlaceholders(configuration).length > 0
  return listEffectiveChanges(changes, ({ address }, { path, after }) =>
    after instanceof Unknown
      ? !hasPlaceholders
      : !dependsOnPlaceholder(`${convertAddressToSymbol(address)}.${path[0]}`),
  ).filter(({ action }) => !hasPlaceholders || (action !== 'create' && action !== 'delete'))
}

/** Builds the redacted result. Every observation of a trial must pass through this function. */
export function createTrialResult(
  observations: TrialObservations,
  trial: TrialSetup,
  redactor: SecretRedactor,
  today?: IsoDate,
): TrialResult {
  const { tool } = trial.context
  const {
    outcome,
    evidence,
    currentEvidence,
    current,
    target,
    errors = [],
    existingErrors = [],
    effectiveChanges = [],
  } = observations
  const madeUp = [
    ...new Set([current, target].flatMap((attempt) => (attempt ? listUsedPlaceholders(attempt.configuration) : []))),
  ].sort()
  const configurations = [target, current].flatMap((attempt) => attempt?.configuration ?? [])
  const omissionProblems = [...trial.context.adjustments.omissions.values()].map(({ problem }) => problem)
  return {
    ...{ outcome, evidence, currentEvidence, madeUp },
    errors: createDiagnostics(errors, redactor),
    changes: effectiveChanges.map((effectiveChange) =>
      createPlannedChange(effectiveChange, configurations, trial.target.release, redactor),
    ),
    existingErrors: createDiagnostics(
      [...trial.context.adjustments.rejections, ...omissionProblems, ...existingErrors].filter(
        (problem) => !isTrialLimitation(problem),
      ),
      redactor,
    ),
    pendingChanges: listPendingChanges(observations, trial).map((effectiveChange) =>
      createPlannedChange(effectiveChange, [current!.configuration], trial.current!.release, redactor),
    ),
    notes: createTrialNotes(observations, trial, madeUp, redactor),
    leftOut: listUncheckedBlockLabels(trial),
    gaps: observations.limitation
      ? [createMissingPlanGap(observations.limitation, trial.target.environment.name, redactor)]
      : [],
    tool: `${tool.name} ${tool.version}`,
    // An offline plan has no value that the static assessment lacks.
    calendarViolations:
      today !== undefined && evidence === 'live-plan' && madeUp.length === 0
        ? assessPlannedClusters(target!.changes, today)
        : undefined,
    refreshedAttributes:
      evidence === 'live-plan' && outcome === 'passed'
        ? new Map(
            target!.changes.flatMap(({ action, address, before }) => (action === 'create' ? [] : [[address, before]])),
          )
        : undefined,
    isCached: false,
  }
}
