import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import type { Scope } from '../../hcl/evaluator/value.ts'
import { printExpression } from '../../hcl/printer/print.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { findBodyAttribute, walkExpression } from '../../hcl/walk.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Environment, MergedBlock, Root } from '../../workspace/model.ts'
import { getMergedNestedBlocks } from '../../workspace/modules/module-queries.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { getTopModuleInstance } from './call-inputs.ts'

/** A `validation` of a variable, or a `precondition` of a resource, whose condition is false. */
export interface FailedCheck {
  condition: string
  /** The variables that the condition names. */
  inputNames: string[]
}

function listVariableNames(condition: Expression): string[] {
  const names = new Set<string>()
  walkExpression(condition, (expression) => {
    if (expression.kind !== 'traversal' || expression.source.kind !== 'variable') return
    const name = expression.source.name === 'var' ? getStepAttributeName(expression.steps[0]!) : undefined
    if (name !== undefined) names.add(name)
  })
  return [...names]
}

function evaluateChecks(parent: MergedBlock, type: string, scope: Scope): FailedCheck[] {
  return getMergedNestedBlocks(parent, type).flatMap(({ block }) => {
    const condition = findBodyAttribute(block.body, 'condition')?.value
    if (!condition || evaluateExpression(condition, scope) !== false) return []
    return [{ condition: printExpression(condition), inputNames: listVariableNames(condition) }]
  })
}

/** Evaluates the checks of the top module of `root`. */
export function listFailedChecks(root: Root, environment: Environment): FailedCheck[] {
  const instances = listResourceInstances(root, environment)
  const topInstance = getTopModuleInstance(instances[0]!.moduleInstance)
  return [
    ...root.tree.module.variables.values().flatMap((variable) => evaluateChecks(variable, 'validation', topInstance)),
    ...instances
      .filter(({ node, exists }) => node === root.tree && exists === true)
      .flatMap(({ resource, scope }) => {
        const lifecycle = { name: 'lifecycle', declarations: getMergedNestedBlocks(resource, 'lifecycle') }
        return evaluateChecks(lifecycle, 'precondition', scope)
      }),
  ]
}
