import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import type { MergedBlock } from '../../workspace/model.ts'
import { getMergedNestedBlocks } from '../../workspace/modules/module-queries.ts'
import type { DeployedInstance } from '../draft/block-instances.ts'
import { getStateValueAtPath } from '../draft/state-values.ts'
import type { ArgumentPath } from '../draft/tree.ts'

function isStaticallyDeclared(parent: MergedBlock, [name, ...remainingPath]: ArgumentPath): boolean {
  if (name === undefined) return true
  const declarations = getMergedNestedBlocks(parent, name)
  const isSingleBlock = declarations.length === 1 && declarations[0]!.block.type === name
  return isSingleBlock && isStaticallyDeclared({ name, declarations }, remainingPath)
}

/**
 * Whether an instance has exactly one block at `path` whatever its inputs: the unedited configuration declares it, or
 * omits it and state has it.
 */
export function hasExactlyOneBlock({ instance, current }: DeployedInstance, path: ArgumentPath): boolean {
  const { resource, deployed } = instance
  if (resource.mode !== 'managed') return false
  if (getMergedNestedBlocks(resource, path[0]!).length > 0) return isStaticallyDeclared(resource, path)
  if (getSchemaAttribute(resource.subject!, path, current)?.maxItems !== 1 || !deployed?.length) return false
  return deployed
    .map((state) => getStateValueAtPath(state, path))
    .every((blocks) => Array.isArray(blocks) && blocks.length === 1)
}
