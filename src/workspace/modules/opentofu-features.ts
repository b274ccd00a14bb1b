import { findEnabledArgument } from '../instances/expansion.ts'
import type { Module, ModuleNode } from '../model.ts'
import { listTopLevelBlocks, listUniqueModules } from './module-queries.ts'

export function hasEncryptionBlock(module: Module): boolean {
  return listTopLevelBlocks(module, 'terraform').some(({ block }) =>
    block.body.blocks.some(({ type }) => type === 'encryption'),
  )
}

/** Whether `tree` has an `encryption` block or an `enabled` argument, both of which Terraform rejects. */
export function requiresOpenTofu(tree: ModuleNode): boolean {
  const blocks = listUniqueModules(tree).flatMap(({ resources, calls }) => [...resources.values(), ...calls.values()])
  return hasEncryptionBlock(tree.module) || blocks.some((block) => findEnabledArgument(block))
}
