import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { walkBody, walkExpression } from '../../hcl/walk.ts'
import { isClusterOrNodePool } from '../../matrix/update-rules.ts'
import type { Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import type { TerraformError } from '../configuration/model.ts'
import { convertAddressToSymbol } from '../configuration/stubs.ts'
import type { AttributeMigration } from '../model.ts'
import { findDiagnosticLines, isStructuralError } from '../placeholders/adjustments.ts'
import { isUnmarkedSensitiveOutput, subtractTerraformErrors } from '../process/diagnostics.ts'
import { type MigratedResource, migrateState, reconcileStateWithPlan } from '../state/migrate-state.ts'
import type { StateResource } from '../state/state-resources.ts'
import type { PlanAttempt, PlanExecutor } from './plan-executor.ts'

/** Each round reconciles one more level of resources that reference each other's ids. */
const MAX_ROUNDS = 5

export interface TargetPlanAttempt extends PlanAttempt {
  /** The attributes that state really contains, by resource address. Undefined after a real refresh. */
  knownAttributesByAddress?: Map<string, ValueObject>
  uncomparedAddresses?: string[]
  /** An error that only the synthetic state causes, and that prevented the comparison. */
  syntheticStateProblem?: TerraformError
}

function collectReferencedNames({ tree }: Root): Set<string> {
  const names = new Set<string>()
  for (const { body } of listUniqueModules(tree).flatMap(({ files }) => files)) {
    walkBody(body, ({ value }) =>
      walkExpression(value, (expression) => {
        if (expression.kind !== 'traversal') return
        // The first step of a reference is the name of a variable or block.
        const isNamed =
          expression.source.kind === 'variable' && /^(var|local|module|azurerm_.*)$/.test(expression.source.name)
        for (const step of expression.steps.slice(Number(isNamed))) if (step.kind === 'attribute') names.add(step.name)
      }),
    )
  }
  return names
}

async function planUntilStable(
  executor: PlanExecutor,
  initialResources: MigratedResource[],
): Promise<TargetPlanAttempt> {
  const knownAttributesByAddress = new Map(
    initialResources.map(({ address, knownAttributes }) => [address, knownAttributes]),
  )
  for (let migratedResources = initialResources, round = 1; ; round++) {
    const attempt = await executor.plan(migratedResources)
    const reconciledResources = round < MAX_ROUNDS && reconcileStateWithPlan(migratedResources, attempt.changes)
    if (!reconciledResources) return { ...attempt, knownAttributesByAddress }
    migratedResources = reconciledResources
  }
}

function migrateToRelease(
  executor: PlanExecutor,
  stateResources: StateResource[],
  migrateAttributes: AttributeMigration,
  referencedNames?: Set<string>,
): MigratedResource[] {
  const { root, environment, release, context } = executor
  return migrateState(stateResources, {
    migrateAttributes,
    referencedNames,
    root,
    environment,
    release,
    isLegacy: context.tool.isLegacy,
  })
}

/** Plans without a refresh, against `stateResources` migrated as a refresh would migrate them. */
export function planWithMigratedState(
  executor: PlanExecutor,
  stateResources: StateResource[],
  migrateAttributes: AttributeMigration,
): Promise<TargetPlanAttempt> {
  return planUntilStable(executor, migrateToRelease(executor, stateResources, migrateAttributes))
}

/**
 * Whether any of `problems` is in the resource or depends on it. A crash has no location, so it involves every
 * resource.
 */
function isInvolvedInProblems(
  { address }: StateResource,
  problems: TerraformError[],
  { configuration }: PlanAttempt,
): boolean {
  const symbol = convertAddressToSymbol(address)
  return problems.some((problem) => {
    const upstreamSymbols = configuration.collectUpstreamSymbols(findDiagnosticLines(problem, configuration))
    return (
      !problem.line ||
      problem.line.owner === symbol ||
      [...upstreamSymbols].some((upstreamSymbol) => `${upstreamSymbol}.`.startsWith(`${symbol}.`))
    )
  })
}

/**
 * Plans against `syntheticResources`, the current release's planned values. Their ids are placeholders, so an error
 * counts only if it remains with an empty state, or with the involved resources removed from the synthetic state.
 */
export async function planWithSyntheticState(
  executor: PlanExecutor,
  syntheticResources: StateResource[],
  migrateAttributes: AttributeMigration,
): Promise<TargetPlanAttempt> {
  const referencedNames = collectReferencedNames(executor.root)
  const planWithResources = (stateResources: StateResource[]): Promise<TargetPlanAttempt> =>
    planUntilStable(executor, migrateToRelease(executor, stateResources, migrateAttributes, referencedNames))
  const firstAttempt = await planWithResources(syntheticResources)
  if (firstAttempt.problems.every((problem) => isStructuralError(problem) && !isUnmarkedSensitiveOutput(problem)))
    return firstAttempt
  const unconfirmedProblems = subtractTerraformErrors(firstAttempt.problems, (await executor.plan([])).problems)
  const confirmedProblems = firstAttempt.problems.filter((problem) => !unconfirmedProblems.includes(problem))
  if (confirmedProblems.length > 0) return { ...firstAttempt, problems: confirmedProblems }
  const outputProblems = unconfirmedProblems.filter(({ line }) => line?.owner?.match(/(^|\.)output$/))
  if (outputProblems.length > 0)
    return {
      ...firstAttempt,
      problems: outputProblems.map((problem): TerraformError => ({ ...problem, isTrialArtifact: true })),
    }

  let [attempt, retainedResources] = [firstAttempt, syntheticResources]
  for (let round = 1; attempt.problems.length > 0; round++) {
    const { problems } = attempt
    const remainingResources = retainedResources.filter(
      (resource) => isClusterOrNodePool(resource.type) || !isInvolvedInProblems(resource, problems, firstAttempt),
    )
    if (remainingResources.length === retainedResources.length || round === MAX_ROUNDS) {
      // The provider checks no part of a block that holds an unknown, so the plan with no state can miss an error.
      const isIndependentOfState = (problem: TerraformError): boolean =>
        subtractTerraformErrors([problem], firstAttempt.problems).length === 0 &&
        !retainedResources.some((resource) => isInvolvedInProblems(resource, [problem], firstAttempt))
      const independentProblems = problems.filter(isIndependentOfState)
      return {
        ...attempt,
        problems: independentProblems,
        syntheticStateProblem: independentProblems.length > 0 ? undefined : problems[0],
      }
    }
    retainedResources = remainingResources
    attempt = await planWithResources(retainedResources)
  }
  const uncomparedAddresses = syntheticResources
    .filter((resource) => !retainedResources.includes(resource))
    .map(({ address }) => address)
  return {
    ...attempt,
    uncomparedAddresses,
    changes: attempt.changes.filter(({ address }) => !uncomparedAddresses.includes(address)),
  }
}
