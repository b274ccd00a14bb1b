import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import type { Scope } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { removeDuplicates } from '../../lists.ts'
import type { ModuleInstance } from '../instances/module-instance.ts'
import { listModuleInstances } from '../instances/resource-instances.ts'
import type { Root } from '../model.ts'
import type { TraceContext } from './model.ts'

function listBranches(expression: Expression): Expression[] {
  if (expression.kind === 'parentheses') return listBranches(expression.inner)
  return expression.kind === 'conditional'
    ? [expression.whenTrue, expression.whenFalse].flatMap(listBranches)
    : [expression]
}

function listScopes(
  moduleInstance: ModuleInstance,
  { declaration }: TraceContext,
): { scope: Scope; isUsed: boolean }[] {
  const isUsed = moduleInstance.exists !== false
  if (!declaration) return [{ scope: moduleInstance, isUsed }]
  const { repetitions, exists } = moduleInstance.getExpansion(declaration)
  return repetitions.map(({ scope }) => ({ scope, isUsed: isUsed && exists !== false }))
}

/**
 * Evaluates every branch of `pathExpression` for every instance in every environment. The result includes undefined if
 * the path is unknown for an instance that may exist.
 */
export function listTemplatePaths(
  root: Root,
  pathExpression: Expression,
  context: TraceContext,
): (string | undefined)[] {
  const scopes = root.environments
    .flatMap((environment) => listModuleInstances(environment, context.node))
    .flatMap((moduleInstance) => listScopes(moduleInstance, context))
  const paths = listBranches(pathExpression).flatMap((branch) =>
    scopes.flatMap(({ scope, isUsed }) => {
      const path = evaluateExpression(branch, scope)
      if (path === null || path === '') return []
      if (typeof path === 'string') return [path]
      return isUsed ? [undefined] : []
    }),
  )
  return removeDuplicates(paths)
}
