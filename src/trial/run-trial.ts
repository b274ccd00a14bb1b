import { formatTruncatedList } from '../format-text.ts'
import type { EvidenceLevel } from '../verdict/evidence.ts'
import type { TerraformError } from './configuration/model.ts'
import type { AttributeMigrator, InstanceMigration, TrialResult } from './model.ts'
import { isStructuralError, isTrialLimitation, mayResultFromPlaceholder } from './placeholders/adjustments.ts'
import { substituteRejectedArguments, substituteRejectedVariables } from './placeholders/rejected-values.ts'
import { type EffectiveChange, findIntroducedChanges, isPlanDisjointFromState } from './plan/compare.ts'
import { findUnplannedResources } from './plan/coverage.ts'
import type { PlanAttempt, PlanExecutor, TrialContext } from './plan/plan-executor.ts'
import { planWithMigratedState, planWithSyntheticState, type TargetPlanAttempt } from './plan/target-plan.ts'
import {
  getTerraformErrorLocationKey,
  getTerraformErrorSummary,
  subtractTerraformErrors,
} from './process/diagnostics.ts'
import { isBlockedRequest, isProviderFailure } from './process/faults.ts'
import { migrateChangeTypes, migrateResourceTypes } from './state/migrate-types.ts'
import { createSyntheticState, type StateResource } from './state/state-resources.ts'

/** One error can mask others in Terraform, so avoiding them all takes several rounds. */
const MAX_ROUNDS = 16
const MAX_LISTED_ADDRESSES = 5

/** The reason why a trial did not plan every cluster and node pool on both releases. */
export interface PlanLimitation {
  reason: string
  /** The underlying error, which may contain secrets. */
  problem?: TerraformError
  nextStep: string
}

export interface TrialSetup extends AttributeMigrator {
  context: TrialContext
  /**
   * Undefined if the current release cannot be installed or run. Identical to `target` if only one release is tried.
   */
  current: PlanExecutor | undefined
  /** Why `current` is undefined. */
  baselineLimitation?: PlanLimitation
  target: PlanExecutor
  migrateInstance?: InstanceMigration
  /** Undefined if there is no state. */
  stateResources: StateResource[] | undefined
}

interface PlanComparison {
  effectiveChanges?: EffectiveChange[]
  /** Why the evidence is less than a plan. */
  limitation?: PlanLimitation
}

/** The unredacted result of a trial. */
export interface TrialObservations
  extends PlanComparison, Pick<TrialResult, 'outcome' | 'evidence' | 'currentEvidence'> {
  current?: PlanAttempt
  target?: TargetPlanAttempt
  errors?: TerraformError[]
  existingErrors?: TerraformError[]
}

const hasFailed = (attempt: PlanAttempt | undefined): boolean => (attempt?.problems.length ?? 0) > 0

function planTarget(
  { context, target, stateResources, migrateAttributes, migrateInstance }: TrialSetup,
  current: PlanAttempt | undefined,
): Promise<TargetPlanAttempt> {
  if (stateResources) {
    const resources = migrateResourceTypes(stateResources, migrateInstance)
    return context.mode === 'live'
      ? target.plan(resources)
      : planWithMigratedState(target, resources, migrateAttributes)
  }
  return current && !hasFailed(current)
    ? planWithSyntheticState(
        target,
        migrateResourceTypes(createSyntheticState(current.changes), migrateInstance),
        migrateAttributes,
      )
    : target.plan([])
}

/** Adjusts the trial to avoid the current release's errors in `attempt`. Returns whether anything changed. */
function adjustForCurrent({ context: { adjustments }, current, target }: TrialSetup, attempt: PlanAttempt): boolean {
  const { problems, configuration } = attempt
  if (
    adjustments.relaxPlaceholders(problems, configuration).length < problems.length ||
    adjustments.omitFailingElements(problems)
  )
    return true
  return substituteRejectedVariables(attempt, current!, target)
}

/** Adjusts only for target errors from a placeholder or a trial limitation, or that the current release also has. */
function adjustForTarget({ adjustments }: TrialContext, { problems, configuration }: PlanAttempt): boolean {
  if (problems.length === 0) return false
  const knownProblems = [...adjustments.omissions.values()].map(({ problem }) => problem)
  const isKnown = (problem: TerraformError): boolean =>
    knownProblems.some(
      (knownProblem) =>
        getTerraformErrorLocationKey(knownProblem) === getTerraformErrorLocationKey(problem) &&
        getTerraformErrorSummary(knownProblem) === getTerraformErrorSummary(problem),
    )
  const excusedProblems = problems.filter((problem) => isTrialLimitation(problem) || isKnown(problem))
  if (problems.some((problem) => isStructuralError(problem) && !excusedProblems.includes(problem))) return false
  if (adjustments.relaxPlaceholders(problems, configuration).length < problems.length) return true
  const placeholderProblems = problems.filter((problem) => mayResultFromPlaceholder(problem, configuration))
  const omittableProblems = [
    ...excusedProblems,
    ...placeholderProblems.map((problem): TerraformError => ({ ...problem, isTrialArtifact: true })),
  ]
  return omittableProblems.length > 0 && adjustments.omitFailingElements(omittableProblems)
}

/** Plans both releases with the same adjustments, repeating until no further adjustment applies. */
async function planBothReleases(trial: TrialSetup): Promise<[PlanAttempt | undefined, TargetPlanAttempt]> {
  const { context, stateResources } = trial
  const isSingleRelease = trial.current === trial.target
  for (let round = 1; ; round++) {
    const mayAdjust = round < MAX_ROUNDS
    // With state, neither plan depends on the other, so they run concurrently.
    const [current, concurrentTarget] = await Promise.all([
      trial.current?.plan(stateResources ?? []),
      stateResources && !isSingleRelease ? planTarget(trial, undefined) : undefined,
    ])
    if (mayAdjust && current && hasFailed(current) && adjustForCurrent(trial, current)) continue
    const target = isSingleRelease ? current! : (concurrentTarget ?? (await planTarget(trial, current)))
    if (mayAdjust && current && substituteRejectedArguments(current, target, trial.target)) continue
    if (!mayAdjust || isSingleRelease || !adjustForTarget(context, target)) return [current, target]
  }
}

function describeFailedPlan(reason: string, problem: TerraformError): PlanLimitation {
  if (isBlockedRequest(problem.message))
    return { reason, problem, nextStep: 'Run with --trial live, on a machine that reaches Azure.' }
  const nextStep = isProviderFailure(problem.message)
    ? 'The provider crashed. Run `terraform plan` on that release to read its stack trace.'
    : 'Give the deployed values with --var-file or --var, or correct that error.'
  return { reason, problem, nextStep }
}

const describeFailedBaseline = ({ problems }: PlanAttempt): PlanLimitation =>
  describeFailedPlan('No plan was reached on the current release', problems[0]!)

/** Compares the releases with `validate`, for a trial in which both plans failed. */
async function fallBackToValidate(
  trial: TrialSetup,
  currentPlan: PlanAttempt,
  target: TargetPlanAttempt,
): Promise<TrialObservations> {
  const [currentValidation, targetValidation] = await Promise.all([trial.current!.validate(), trial.target.validate()])
  // The target's other errors count as introduced only if it also reports every error of `baseline`.
  const findNewErrors = (baseline: PlanAttempt, { problems }: PlanAttempt): TerraformError[] =>
    subtractTerraformErrors(baseline.problems, problems).length > 0
      ? []
      : subtractTerraformErrors(problems, baseline.problems).filter((problem) => !isTrialLimitation(problem))
  const validationErrors = findNewErrors(currentValidation, targetValidation)
  const errors = validationErrors.length > 0 ? validationErrors : findNewErrors(currentPlan, target)
  const outcome = errors.length > 0 ? 'failed' : hasFailed(targetValidation) ? 'inconclusive' : 'passed'
  return {
    ...{ outcome, errors, target, current: currentPlan },
    evidence: outcome === 'inconclusive' ? 'matrix' : 'validate',
    currentEvidence: hasFailed(currentValidation) ? 'matrix' : 'validate',
    existingErrors: currentPlan.problems,
    limitation: outcome === 'failed' ? undefined : describeFailedBaseline(currentPlan),
  }
}

/** Returns a limitation if the plans are no evidence about the deployment. */
function checkRelevance(
  { stateResources, target: executor }: TrialSetup,
  referenceAttempt: PlanAttempt,
  target: PlanAttempt,
): PlanLimitation | undefined {
  if (stateResources && isPlanDisjointFromState(referenceAttempt.changes)) {
    return {
      reason:
        'The plan would create everything, so the state is not that of this configuration, or this account does not hold what it lists',
      nextStep: 'Pass the state of this deployment with --state. For a live trial, sign in to its subscription.',
    }
  }
  const [rootGap] = executor.root.gaps
  if (!rootGap || target.configuration.lines.some(({ isDeployed }) => isDeployed)) return undefined
  return { reason: 'No azurerm resource could be read, so there was nothing to plan', nextStep: rootGap.nextStep }
}

function checkCoverage(
  { stateResources, current, target }: TrialSetup,
  referenceAttempt: PlanAttempt,
): PlanLimitation | undefined {
  const unplannedSymbols = findUnplannedResources(current ?? target, referenceAttempt, stateResources)
  if (unplannedSymbols.length === 0) return undefined
  return {
    reason: `The plan lacks instances of ${formatTruncatedList(unplannedSymbols, MAX_LISTED_ADDRESSES)}, whose count, for_each or module could not be evaluated`,
    nextStep: 'Give the deployed values with --var-file or --var, or run with --trial live.',
  }
}

function hasPlaceholderDependency({ configuration }: PlanAttempt): boolean {
  const deployedLines = configuration.lines.filter(({ isDeployed }) => isDeployed)
  return !configuration.collectUpstreamSymbols(deployedLines).isDisjointFrom(configuration.placeholderSymbols)
}

/** For a trial in which only the target planned. Against state, that plan still shows what an apply would do. */
function compareWithoutBaseline(
  trial: TrialSetup,
  current: PlanAttempt | undefined,
  target: TargetPlanAttempt,
): PlanComparison {
  const limitation = current ? describeFailedBaseline(current) : trial.baselineLimitation
  if (!trial.stateResources) return { limitation }
  const effectiveChanges = findIntroducedChanges(target.changes, {
    pendingChanges: [],
    knownAttributesByAddress: target.knownAttributesByAddress,
    migrateAttributes: trial.migrateAttributes,
  })
  // Only a baseline distinguishes a difference that a placeholder causes from one that the release causes.
  if (effectiveChanges.length > 0 && hasPlaceholderDependency(target)) return { limitation }
  return { effectiveChanges, limitation: current ? limitation : checkCoverage(trial, target) }
}

function comparePlans(trial: TrialSetup, current: PlanAttempt, target: TargetPlanAttempt): PlanComparison {
  const { stateResources, migrateAttributes } = trial
  if (target.syntheticStateProblem) {
    const reason = 'Planned values could not be used as state, so replacements were not checked'
    const nextStep = 'Save the state with `terraform state pull` and pass it with --state.'
    return { limitation: { reason, problem: target.syntheticStateProblem, nextStep } }
  }
  const pendingChanges = stateResources ? migrateChangeTypes(current.changes, trial.migrateInstance) : []
  const effectiveChanges =
    current === target
      ? []
      : findIntroducedChanges(target.changes, {
          pendingChanges,
          knownAttributesByAddress: target.knownAttributesByAddress,
          migrateAttributes,
        })
  return { effectiveChanges, limitation: checkCoverage(trial, current) }
}

export async function runTrial(trial: TrialSetup): Promise<TrialObservations> {
  const [current, target] = await planBothReleases(trial)
  if (current && hasFailed(current) && hasFailed(target)) return fallBackToValidate(trial, current, target)

  const planLevel: EvidenceLevel = `${trial.context.mode}-plan`
  const baseline = hasFailed(current) ? undefined : current
  const relevanceLimitation = checkRelevance(trial, baseline ?? target, target)
  if (relevanceLimitation)
    return {
      target,
      outcome: 'inconclusive',
      evidence: 'matrix',
      currentEvidence: 'matrix',
      limitation: relevanceLimitation,
    }

  const commonFields = {
    current,
    target,
    existingErrors: current?.problems,
    currentEvidence: baseline ? planLevel : 'matrix',
  } as const
  if (hasFailed(target)) {
    const errors = target.problems.filter((problem) => !isTrialLimitation(problem))
    if (baseline && errors.length > 0) return { ...commonFields, outcome: 'failed', evidence: planLevel, errors }
    const problem = errors[0] ?? target.problems[0]!
    const { baselineLimitation } = trial
    const limitation = baselineLimitation
      ? {
          ...baselineLimitation,
          problem,
          reason: `${baselineLimitation.reason}, so this error on the target may not be new`,
        }
      : describeFailedPlan('No plan was reached on the target', problem)
    return { ...commonFields, outcome: 'inconclusive', evidence: 'matrix', limitation }
  }
  const comparison = baseline ? comparePlans(trial, baseline, target) : compareWithoutBaseline(trial, current, target)
  return { ...commonFields, ...comparison, outcome: 'passed', evidence: comparison.limitation ? 'validate' : planLevel }
}
