// Finds the Terraform workspaces that a configuration names, by evaluating it with a sentinel as the workspace name.
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Scope, type Value } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { walkBody, walkExpression } from '../../hcl/walk.ts'
import { ModuleInstance } from '../instances/module-instance.ts'
import type { Environment, Module, ModuleNode } from '../model.ts'
import { listUniqueModules } from '../modules/module-queries.ts'

const SENTINEL_WORKSPACE = 'aks0workspace0marker'
const STRING_PREDICATES = ['startswith', 'endswith', 'strcontains']
/** The index of the tested string in the arguments of each function from whose result no name can be solved. */
const OPAQUE_ARGUMENT_INDEXES = new Map(Object.entries({ regex: 1, regexall: 1, substr: 0 }))

export interface WorkspaceNames {
  names: string[]
  /** True if the workspace name indexes a map with no fallback, so that no other workspace can be deployed. */
  isExhaustive: boolean
  /** True if the configuration distinguishes workspaces that it does not name, as with `regex` or `!= "default"`. */
  hasUnnamedWorkspaces: boolean
}

const workspaceReferenceCache = new WeakMap<Module, boolean>()

export function hasWorkspaceReference(tree: ModuleNode): boolean {
  return listUniqueModules(tree).some((module) =>
    workspaceReferenceCache.getOrInsertComputed(module, () =>
      module.files.some(({ text }) => text.includes('terraform.workspace') || text.includes('tofu.workspace')),
    ),
  )
}

/** Lists the operand pairs in `expression` where `subject` is compared with, or looked up in, `candidates`. */
function listComparisons(expression: Expression): [subject: Expression, candidates: Expression][] {
  if (expression.kind === 'binary' && (expression.operator === '==' || expression.operator === '!=')) {
    return [
      [expression.left, expression.right],
      [expression.right, expression.left],
    ]
  }
  if (expression.kind === 'traversal') {
    return expression.steps.flatMap((step, index): [Expression, Expression][] => {
      if (step.kind !== 'index') return []
      return [[step.key, index === 0 ? expression.source : { ...expression, steps: expression.steps.slice(0, index) }]]
    })
  }
  const [first, second] = expression.kind === 'call' ? expression.args : []
  if (expression.kind !== 'call' || !first || !second) return []
  if (['lookup', 'contains', 'index'].includes(expression.name)) return [[second, first]]
  return STRING_PREDICATES.includes(expression.name) ? [[first, second]] : []
}

/** Returns the workspace names for which `subject`, a string that contains the sentinel, equals one of `candidates`. */
function solveNames(subject: string, candidates: Value): string[] {
  const [prefix = '', suffix = ''] = subject.split(new RegExp(SENTINEL_WORKSPACE, 'i'))
  const isUpperCased = !subject.includes(SENTINEL_WORKSPACE)
  return (isValueObject(candidates) ? Object.keys(candidates) : [candidates].flat())
    .filter((text) => typeof text === 'string')
    .filter(
      (text) => text.startsWith(prefix) && text.endsWith(suffix) && !text.toLowerCase().includes(SENTINEL_WORKSPACE),
    )
    .map((text) => text.slice(prefix.length, text.length - suffix.length))
    .map((name) => (isUpperCased ? name.toLowerCase() : name))
    .filter((name) => /^[\w.~-]+$/.test(name))
}

/** Returns the value of `expression` if it is a string that contains the sentinel. */
function evaluateWorkspaceText(expression: Expression, scope: Scope): string | undefined {
  const text = expression.kind === 'literal' ? undefined : evaluateExpression(expression, scope)
  return typeof text === 'string' && text.toLowerCase().includes(SENTINEL_WORKSPACE) ? text : undefined
}

/** `environment` supplies the variables, which may include the map that the workspace name indexes. */
export function findWorkspaceNames(tree: ModuleNode, environment: Environment): WorkspaceNames {
  const names = new Set<string>()
  let isExhaustive = false
  let hasOpaqueTest = false
  let hasComparison = false

  function visitExpression(expression: Expression, scope: Scope, attributeValue: Expression): void {
    const opaqueSubject =
      expression.kind === 'call' && expression.args[OPAQUE_ARGUMENT_INDEXES.get(expression.name) ?? -1]
    if (opaqueSubject)
      hasOpaqueTest ||= evaluateWorkspaceText(opaqueSubject, scope)?.toLowerCase() === SENTINEL_WORKSPACE
    for (const [subject, candidates] of listComparisons(expression)) {
      const text = evaluateWorkspaceText(subject, scope)
      if (text === undefined) continue
      const candidateValue = evaluateExpression(candidates, scope)
      const solvedNames = solveNames(text, candidateValue)
      for (const name of solvedNames) names.add(name)
      hasComparison ||= solvedNames.length > 0 || !isWhollyKnown(candidateValue)
      // Only a bare `map[terraform.workspace]` fails for other workspace names; `try` or a condition may accept them.
      isExhaustive ||=
        solvedNames.length > 0 &&
        expression === attributeValue &&
        expression.kind === 'traversal' &&
        scope === rootScope
    }
  }

  function visitModule(scope: ModuleInstance): void {
    for (const { body } of scope.node.module.files) {
      walkBody(body, ({ value }) => walkExpression(value, (expression) => visitExpression(expression, scope, value)))
    }
    for (const child of scope.node.children.values()) {
      visitModule(scope.getChildInstance(child, scope.getExpansion(child.caller!.call).repetitions[0]!))
    }
  }

  const rootScope = new ModuleInstance(tree, {
    environment: { ...environment, workspace: SENTINEL_WORKSPACE, hidesSensitive: true },
    rootDirectory: tree.module.directory,
    countInstance() {},
  })
  visitModule(rootScope)
  const isUnsolved = hasOpaqueTest || (hasComparison && names.values().every((name) => name === 'default'))
  return { names: [...names], isExhaustive, hasUnnamedWorkspaces: isUnsolved && !isExhaustive }
}
