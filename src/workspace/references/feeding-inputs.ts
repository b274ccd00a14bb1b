import type { Block, Expression } from '../../hcl/syntax.ts'
import { findBodyAttribute, walkExpression } from '../../hcl/walk.ts'
import type { MergedBlock, ModuleNode, Resource } from '../model.ts'
import { getGeneratedBlockType, getMergedAttribute } from '../modules/module-queries.ts'
import { findOutermostRemoteNode } from '../modules/remote-nodes.ts'

function listRepetitionExpressions(mergedBlock: MergedBlock): Expression[] {
  return ['count', 'for_each'].flatMap((name) => getMergedAttribute(mergedBlock, name)?.attribute.value ?? [])
}

/** The expression of the argument at `path`, then the `for_each` of each `dynamic` block around it. */
function listPathExpressions({ body }: Block, [name, ...rest]: readonly string[]): Expression[] {
  if (name === undefined) return []
  const attribute = findBodyAttribute(body, name)
  if (attribute) return [attribute.value]
  return body.blocks
    .filter((block) => getGeneratedBlockType(block) === name)
    .flatMap((block) => {
      if (block.type !== 'dynamic') return listPathExpressions(block, rest)
      const contents = block.body.blocks.flatMap((content) => listPathExpressions(content, rest))
      const forEach = findBodyAttribute(block.body, 'for_each')
      return forEach && (contents.length > 0 || rest.length === 0) ? [...contents, forEach.value] : []
    })
}

/**
 * Names the inputs of `outermostNode`, by default the outermost registry or git module, that the argument at `path` of
 * `resource` reads, directly or through locals and nested calls. An empty `path` stands for the resource's existence.
 */
export function listFeedingInputs(
  node: ModuleNode,
  resource: Resource,
  path: readonly string[],
  outermostNode = findOutermostRemoteNode(node),
): string[] {
  const inputs = new Set<string>()
  const visited = new Set<Expression>()
  const trace = (expression: Expression | undefined, scope: ModuleNode, owner?: MergedBlock): void => {
    if (!expression || visited.has(expression)) return
    visited.add(expression)
    walkExpression(expression, (part) => {
      if (part.kind !== 'traversal' || part.source.kind !== 'variable' || part.steps[0]?.kind !== 'attribute') return
      const [namespace, { name }] = [part.source.name, part.steps[0]]
      if (namespace === 'local') trace(scope.module.locals.get(name)?.attribute.value, scope)
      else if (namespace === 'each' && owner) traceRepetition(owner, scope)
      else if (namespace === 'var' && scope === outermostNode) inputs.add(name)
      else if (namespace === 'var') {
        const { node: parent, call } = scope.caller!
        trace(getMergedAttribute(call, name)?.attribute.value, parent, call)
      }
    })
  }
  const traceRepetition = (mergedBlock: MergedBlock, scope: ModuleNode): void =>
    listRepetitionExpressions(mergedBlock).forEach((expression) => trace(expression, scope))

  for (const { block } of resource.declarations)
    for (const expression of listPathExpressions(block, path)) trace(expression, node, resource)
  if (path.length === 0) {
    traceRepetition(resource, node)
    for (let scope = node; scope !== outermostNode; scope = scope.caller!.node)
      traceRepetition(scope.caller!.call, scope.caller!.node)
  }
  return [...inputs]
}
