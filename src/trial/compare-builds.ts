import type { Environment, Root } from '../workspace/model.ts'
import { createResultWithoutEvidence, describeEnvironmentFault } from './limitations.ts'
import type { TrialRequest, TrialResult } from './model.ts'
import { createMissingPlanGap } from './notes.ts'
import { TrialAdjustments } from './placeholders/adjustments.ts'
import { createVariableSubstitutes } from './placeholders/missing-variables.ts'
import { PlanExecutor, type TrialContext } from './plan/plan-executor.ts'
import { EnvironmentFault } from './process/faults.ts'
import type { ProviderBuild } from './process/provider-installer.ts'
import { createTrialResult } from './result.ts'
import { type PlanLimitation, runTrial, type TrialSetup } from './run-trial.ts'
import type { SecretRedactor } from './secrets/redactor.ts'
import { listStateResources } from './state/state-resources.ts'

export type ConfigurationPair = [current: [Root, Environment], target: [Root, Environment]]

export interface BuildComparisonRequest extends Omit<TrialContext, 'adjustments' | 'substitutes'> {
  request: TrialRequest
  configurations: ConfigurationPair
  redactor: SecretRedactor
}

export interface BuildComparison {
  result: TrialResult
  /** Whether the same inputs would give `result` again. */
  isRepeatable: boolean
}

/** The comparison of a trial that reached no plan because of `limitation`. */
export function createLimitedComparison(
  { request, tool, redactor }: BuildComparisonRequest,
  outcome: TrialResult['outcome'],
  limitation: PlanLimitation,
): BuildComparison {
  const gap = createMissingPlanGap(limitation, request.environment, redactor)
  return { result: createResultWithoutEvidence(outcome, tool, gap), isRepeatable: false }
}

function createTrialSetup(
  { request, configurations, mode, tool, scheduler, onStage }: BuildComparisonRequest,
  baseline: ProviderBuild | PlanLimitation,
  targetBuild: ProviderBuild,
): TrialSetup {
  const { migrateAttributes, migrateInstance } = request
  const context: TrialContext = {
    ...{ mode, tool, scheduler, onStage },
    adjustments: new TrialAdjustments(),
    substitutes: createVariableSubstitutes(configurations),
  }
  const isSingleRelease =
    request.current.root === request.target.root && request.current.version === request.target.version
  const target = new PlanExecutor(...configurations[1], targetBuild, context, migrateAttributes)
  const { state } = configurations[1][1]
  return {
    ...('reason' in baseline
      ? { current: undefined, baselineLimitation: baseline }
      : { current: isSingleRelease ? target : new PlanExecutor(...configurations[0], baseline, context) }),
    ...{ context, target, migrateAttributes, migrateInstance },
    stateResources: state && listStateResources(state),
  }
}

/** `baseline` is the build of the current release, or the reason why the target is tried without one. */
export async function compareBuilds(
  comparisonRequest: BuildComparisonRequest,
  baseline: ProviderBuild | PlanLimitation,
  targetBuild: ProviderBuild,
): Promise<BuildComparison> {
  const trial = createTrialSetup(comparisonRequest, baseline, targetBuild)
  try {
    const { redactor, request } = comparisonRequest
    const result = createTrialResult(await runTrial(trial), trial, redactor, request.today)
    // An error with no location, such as a crash, may not be reproducible.
    const hasLocations = [...result.errors, ...result.existingErrors].every(({ location }) => location)
    return { result, isRepeatable: trial.current !== undefined && result.outcome !== 'inconclusive' && hasLocations }
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error
    return error.build.pluginsDirectory === targetBuild.pluginsDirectory
      ? createLimitedComparison(comparisonRequest, 'inconclusive', describeEnvironmentFault(error))
      : compareBuilds(comparisonRequest, describeEnvironmentFault(error), targetBuild)
  }
}
