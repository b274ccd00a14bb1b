import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import type { Module } from '../model.ts'
import { findBackendBlock } from '../modules/module-queries.ts'

/**
 * Returns the `workspaces.name` of the `cloud` block in `module`, which overrides the selected `terraform.workspace`.
 */
export function findCloudWorkspace(module: Module): string | undefined {
  const backend = findBackendBlock(module)
  const workspaces = backend?.type === 'cloud' && backend.body.blocks.find(({ type }) => type === 'workspaces')
  return workspaces ? getLiteralString(findBodyAttribute(workspaces.body, 'name')?.value) : undefined
}
