// Finds the references that `terraform validate` rejects for any values.
import { parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import type { Expression, TraversalStep } from '../../hcl/syntax.ts'
import { listChildExpressions } from '../../hcl/walk.ts'
import type { AttributeAssignment, MergedBlock, ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute, getMergedNestedBlocks, isRepeatedBlock } from '../../workspace/modules/module-queries.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { getDeclaredType } from '../../workspace/variables/variable-value.ts'
import type { ConfigurationError } from './configuration-error.ts'
import { listEvaluatedArguments, listNestedBlocks, toMergedBlock } from './evaluated-arguments.ts'

const BUILT_IN_NAMES = new Set(['path', 'terraform', 'tofu', 'self', 'resource', 'action', 'caller'])
/** The arguments of a meta-block whose values are keywords or attribute paths. */
const KEYWORD_ARGUMENTS = new Set(['ignore_changes', 'replace_triggered_by', 'when', 'on_failure', 'events'])

/** What an error in evaluating a subexpression does: `try` catches it, and a branch that is not taken discards it. */
type ErrorHandling = 'reported' | 'conditional' | 'caught'

function describeMissingOutput(node: ModuleNode, callName: string, steps: TraversalStep[]): string | undefined {
  const child = node.children.get(callName)
  if (!child) return undefined
  const { call } = child.caller!
  if (steps[0]?.kind === 'attribute' && getMergedAttribute(call, 'count'))
    return `module.${callName} has count, and is read without an index`
  const step = steps[isRepeatedBlock(call) || steps[0]?.kind === 'splat' ? 1 : 0]
  const name = step && getStepAttributeName(step)
  return name === undefined || child.module.outputs.has(name) ? undefined : `module.${callName} has no output ${name}`
}

/** Follows `steps` through the declared type of a variable, which Terraform does even if its value is unknown. */
function describeMissingAttribute({ module }: ModuleNode, name: string, steps: TraversalStep[]): string | undefined {
  let type = getDeclaredType(module.variables.get(name)!)
  for (const step of steps) {
    const attributeName = getStepAttributeName(step)
    if (type?.kind === 'object' && attributeName !== undefined) {
      type = type.attributes.get(attributeName)?.type
      if (!type) return `The type of var.${name} has no attribute ${attributeName}`
    } else type = type && 'element' in type && step.kind !== 'splat' ? type.element : undefined
  }
  return undefined
}

/** Describes an error that Terraform reports only if it evaluates the reference. */
function describeTraversalError(
  node: ModuleNode,
  root: string,
  [first, ...steps]: TraversalStep[],
): string | undefined {
  if (root === 'module') return describeMissingOutput(node, getStepAttributeName(first!)!, steps)
  return root === 'var' ? describeMissingAttribute(node, getStepAttributeName(first!)!, steps) : undefined
}

function describeStaticError({ module }: ModuleNode, root: string, steps: TraversalStep[]): string | undefined {
  if (root === 'each') return 'each is used in a block without for_each'
  if (root === 'count') return 'count.index is used in a block without count'
  const labelCount = root === 'data' || root === 'ephemeral' ? 2 : 1
  const labels = steps.slice(0, labelCount).map(getStepAttributeName)
  if (labels.length < labelCount || labels.includes(undefined)) return `${root} is not a valid reference`
  const address = [root, ...labels].join('.')
  const declarations = { var: module.variables, local: module.locals, module: module.calls }
  if (root === 'var' || root === 'local' || root === 'module')
    return declarations[root].has(labels[0]!) ? undefined : `${address} is not declared`
  const resource = module.resources.get(address)
  if (!resource) return `${address} is not declared`
  const step = steps[labelCount]
  if (step?.kind === 'attribute' && isRepeatedBlock(resource))
    return `${address} has count or for_each, and is read without a key`
  const hasLiteralKey = step?.kind === 'index' && step.key.kind === 'literal'
  return hasLiteralKey && !isRepeatedBlock(resource)
    ? `${address} has no count or for_each, and is read by key`
    : undefined
}

function getChildHandling(parent: Expression, index: number, handling: ErrorHandling): ErrorHandling {
  if (handling === 'caught' || (parent.kind === 'call' && (parent.name === 'try' || parent.name === 'can')))
    return 'caught'
  const isLazy =
    parent.kind === 'conditional' ||
    parent.kind === 'for' ||
    (parent.kind === 'binary' && (parent.operator === '&&' || parent.operator === '||'))
  return isLazy && index > 0 ? 'conditional' : handling
}

/** Lists the invalid references in the module of `node`, or only those in `selectedBlocks`. */
export function listReferenceErrors(node: ModuleNode, selectedBlocks?: ReadonlySet<MergedBlock>): ConfigurationError[] {
  const errors: ConfigurationError[] = []

  function checkArgument(
    { file, attribute }: AttributeAssignment,
    outerNames: string[],
    outerHandling: ErrorHandling = 'reported',
  ): void {
    const checkReference = (span: Expression, root: string, steps: TraversalStep[], handling: ErrorHandling): void => {
      // JSON syntax has no schema for other providers, so their `dynamic` blocks are parsed as objects.
      const mayBeIterator =
        file.syntax === 'json' && /^(key|value)$/.test((steps[0] && getStepAttributeName(steps[0])) ?? '')
      if (BUILT_IN_NAMES.has(root) || (mayBeIterator && !['var', 'local', 'each'].includes(root))) return
      const staticMessage = describeStaticError(node, root, steps)
      const isEvaluated = handling !== 'caught' && attribute.name !== 'depends_on'
      const message = staticMessage ?? (isEvaluated ? describeTraversalError(node, root, steps) : undefined)
      const conditionalIn = !staticMessage && handling === 'conditional' ? attribute : undefined
      if (message) errors.push({ message, file, span, node, conditionalIn })
    }
    const checkExpression = (expression: Expression, boundNames: string[], handling: ErrorHandling): void => {
      const [source, steps] = expression.kind === 'traversal' ? [expression.source, expression.steps] : [expression, []]
      if (source.kind === 'variable' && !boundNames.includes(source.name))
        checkReference(expression, source.name, steps, handling)
      for (const [index, child] of listChildExpressions(expression).entries()) {
        if (child.kind === 'literal' || (child === source && child.kind === 'variable')) continue
        const isLoopBody = expression.kind === 'for' && index > 0
        const names = isLoopBody ? [...boundNames, expression.keyName ?? '', expression.valueName] : boundNames
        checkExpression(child, names, getChildHandling(expression, index, handling))
      }
    }
    checkExpression(attribute.value, outerNames, outerHandling)
  }

  function checkBlock(
    mergedBlock: MergedBlock,
    boundNames: string[],
    handling: ErrorHandling = 'reported',
    isMetaBlock = false,
  ): void {
    for (const assignment of listEvaluatedArguments(mergedBlock))
      if (!isMetaBlock || !KEYWORD_ARGUMENTS.has(assignment.attribute.name))
        checkArgument(assignment, boundNames, handling)
    for (const { file, block } of listNestedBlocks(mergedBlock)) {
      const dynamic = parseDynamicBlock(block)
      if (dynamic) checkArgument(getMergedAttribute(toMergedBlock({ file, block }), 'for_each')!, boundNames, handling)
      checkBlock(
        toMergedBlock({ file, block: dynamic?.content ?? block }),
        dynamic ? [...boundNames, dynamic.iteratorName] : boundNames,
        dynamic ? 'conditional' : handling,
        isMetaBlock || block.type === 'lifecycle' || block.type === 'provisioner',
      )
    }
  }

  const { resources, calls, outputs, locals, variables } = node.module
  for (const mergedBlock of [...resources.values(), ...calls.values(), ...outputs.values()])
    if (selectedBlocks?.has(mergedBlock) ?? true)
      checkBlock(mergedBlock, [
        getMergedAttribute(mergedBlock, 'count') ? 'count' : '',
        getMergedAttribute(mergedBlock, 'for_each') ? 'each' : '',
      ])
  if (selectedBlocks) return errors
  for (const assignment of locals.values()) if (assignment.attribute.name !== '//') checkArgument(assignment, [])
  for (const variable of variables.values())
    for (const validation of getMergedNestedBlocks(variable, 'validation')) checkBlock(toMergedBlock(validation), [])
  return errors
}
