// State that disagrees with the evaluated values indicates that the deployment has inputs which were not supplied.
import { UserError } from '../../errors.ts'
import { isValueObject, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import type { Gap } from '../../verdict/gap.ts'
import { hasWorkspaceReference } from '../environments/workspace-names.ts'
import { PROJECT_FILE } from '../files/file-names.ts'
import type { Environment, ModuleNode, WorkspaceOptions } from '../model.ts'
import { catchUserError } from '../user-errors.ts'
import { resolveVariableValue } from '../variables/variable-value.ts'
import { compareWithState, createInputTracer, type StateComparison, type StateDifference } from './comparison.ts'

const MAX_ATTEMPTS = 100
/** The total over all attempts, so that a large state gets fewer attempts. */
const MAX_COMPARED_INSTANCES = 20_000

/** Yields variants of `currentValue` that may make the argument equal its value in state. Each changes one leaf. */
function* proposeValues(currentValue: Value, difference: StateDifference): Generator<Value> {
  const { evaluatedValue, stateValue, path } = difference
  const isBlock = Array.isArray(stateValue) && stateValue.some(isValueObject)
  if (currentValue instanceof Unknown) return
  if (
    !isBlock &&
    JSON.stringify(currentValue).replaceAll('"', '') === JSON.stringify(evaluatedValue).replaceAll('"', '')
  )
    yield stateValue
  else if (typeof currentValue === 'boolean') yield !currentValue
  else if (typeof currentValue === 'number' && path.length === 0) yield stateValue
  else if (typeof currentValue === 'string' && typeof evaluatedValue === 'string' && typeof stateValue === 'string') {
    // In "${var.prefix}-aks", the variable's value is the substring between the literal parts.
    const start = evaluatedValue.indexOf(currentValue)
    if (start >= 0)
      yield stateValue.slice(start, stateValue.length - (evaluatedValue.length - start - currentValue.length))
  } else if (Array.isArray(currentValue)) {
    for (const [index, item] of currentValue.entries())
      for (const value of proposeValues(item, difference)) yield currentValue.with(index, value)
  } else if (isValueObject(currentValue)) {
    for (const [key, item] of Object.entries(currentValue))
      for (const value of proposeValues(item, difference)) yield { ...currentValue, [key]: value }
  }
}

function createContradictionGap({ name }: Environment, { instance, path }: StateDifference, inputs: string[]): Gap {
  const { file, block } = instance.resource.declarations[0]!
  const subject =
    path.length > 0 ? `another ${path.join('.')} for ${instance.address}` : `other instances of ${instance.address}`
  return {
    kind: 'state-contradicts-values',
    scope: { kind: 'environment', name },
    reason: `The state of environment ${name} holds ${subject} than the given ${inputs.join(', ')} yields, so the deployment may have inputs that were not given.`,
    nextStep: `Give its values with --var-file, --var, TF_WORKSPACE or ${PROJECT_FILE}, or apply the pending change first.`,
    location: getSpanLocation(file, block),
  }
}

/**
 * Infers the root variables that make `environment` agree with its state. A difference that depends on an input and
 * that no inferred value explains is a gap. One that depends on no input is a pending change.
 */
export function reconcileWithState(
  tree: ModuleNode,
  environment: Environment,
  options: WorkspaceOptions,
): { inferredValues: Map<string, Value>; gaps: Gap[] } {
  const inferredValues = new Map<string, Value>()
  const { variables } = tree.module
  if (!environment.state || (variables.size === 0 && !hasWorkspaceReference(tree))) return { inferredValues, gaps: [] }
  let best = { environment, comparison: compareWithState(tree, environment, options) }
  if (best.comparison.differences.length === 0) return { inferredValues, gaps: [] }

  const traceInputs = createInputTracer(tree)
  let remainingAttempts = Math.min(MAX_ATTEMPTS, Math.ceil(MAX_COMPARED_INSTANCES / environment.state.instances.size))
  const isImprovement = ({ matchCount }: StateComparison): boolean => matchCount > best.comparison.matchCount

  function resolveDifference(difference: StateDifference): boolean {
    for (const input of traceInputs(difference)) {
      const variable = variables.get(input.replace(/^var\./, ''))
      if (!variable) continue
      const currentValue = resolveVariableValue(variable, best.environment.variables.get(variable.name)?.value)
      for (const value of proposeValues(currentValue, difference)) {
        if (remainingAttempts-- <= 0) return false
        const candidate = {
          ...environment,
          variables: new Map(best.environment.variables).set(variable.name, { value }),
        }
        const comparison = catchUserError(() => compareWithState(tree, candidate, options))
        if (comparison instanceof UserError || !isImprovement(comparison)) continue
        best = { environment: candidate, comparison }
        inferredValues.set(variable.name, value)
        return true
      }
    }
    return false
  }

  // Each resolved difference changes the list, so the search starts again.
  let hasProgress = true
  while (hasProgress)
    hasProgress = best.comparison.differences.some(
      (difference) => remainingAttempts > 0 && resolveDifference(difference),
    )
  const contradiction = best.comparison.differences.find(
    (difference) => difference.isCertain && traceInputs(difference).length > 0,
  )
  return {
    inferredValues,
    gaps: contradiction ? [createContradictionGap(environment, contradiction, traceInputs(contradiction))] : [],
  }
}
