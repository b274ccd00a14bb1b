import { type Scope, Unknown } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { removeDuplicates } from '../../lists.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import { expandNestedBlock } from '../../workspace/instances/resource-value.ts'
import type { Environment, EnvironmentResourceInstance, MergedBlock, Root } from '../../workspace/model.ts'
import { getGeneratedBlockType } from '../../workspace/modules/module-queries.ts'
import type { StateValuePath } from '../plan/differences.ts'
import { listMergedArguments, listMergedNestedBlocks, createMergedBlockFromDeclaration } from './blocks.ts'

/** One argument of one resource instance, with its path in state. */
export interface InstanceArgument {
  instance: EnvironmentResourceInstance
  path: StateValuePath
  expression: Expression
  scope: Scope
}

function listBlockArguments(
  declared: MergedBlock,
  instance: EnvironmentResourceInstance,
  scope: Scope,
  parentPath: StateValuePath,
): InstanceArgument[] {
  const directArguments = listMergedArguments(declared).map(({ attribute }) => ({
    ...{ instance, scope },
    path: [...parentPath, attribute.name],
    expression: attribute.value,
  }))
  const blocks = listMergedNestedBlocks(declared)
  const nestedArguments = removeDuplicates(blocks.map(({ block }) => getGeneratedBlockType(block))).flatMap((type) => {
    const expandedBlocks = blocks
      .filter(({ block }) => getGeneratedBlockType(block) === type)
      .map((declaration) => expandNestedBlock(declaration, scope))
      .flat()
    const [onlyBlock] = expandedBlocks
    // State may order several blocks differently, so only a single block can be paired with it.
    if (expandedBlocks.length !== 1 || !onlyBlock || onlyBlock instanceof Unknown) return []
    return listBlockArguments(createMergedBlockFromDeclaration(onlyBlock.declaration), instance, onlyBlock.scope, [
      ...parentPath,
      type,
      0,
    ])
  })
  return [...directArguments, ...nestedArguments]
}

/** The arguments of every azurerm resource instance. Only the collections that repeat blocks are evaluated. */
export function listInstanceArguments(root: Root, environment: Environment): InstanceArgument[] {
  return listResourceInstances(root, environment)
    .filter(({ resource }) => resource.mode === 'managed' && resource.subject)
    .flatMap((instance) => listBlockArguments(instance.resource, instance, instance.scope, []))
}
