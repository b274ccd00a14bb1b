import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { WorkspaceContext } from '../context.ts'
import { LOCK_FILE, STATE_FILE, WORKSPACES_DIRECTORY } from '../files/file-names.ts'
import { getRelativePath } from '../files/paths.ts'
import type { Module } from '../model.ts'
import { getDataDirectory } from '../modules/installed-modules.ts'
import { findBackendBlock } from '../modules/module-queries.ts'
import { listAutomaticVariableFiles, listOptionalVariableFiles } from '../variables/files/conventions.ts'

/** A block with only `alias` or `version` declares a provider that the caller passes in. */
export function hasProviderConfiguration({ resources }: Module): boolean {
  return resources
    .values()
    .filter(({ mode }) => mode === 'provider')
    .flatMap(({ declarations }) => declarations)
    .some(
      ({ block: { body } }) =>
        body.blocks.length > 0 || body.attributes.some(({ name }) => name !== 'alias' && name !== 'version'),
    )
}

export function isInModulesDirectory(repository: string, directory: string): boolean {
  return /((^|[/_.-])modules|(^|\/)module)(\/|$)/i.test(getRelativePath(repository, directory))
}

/** Whether `directory` has local state or an initialised backend. */
export function hasStateFiles(directory: string, { sources, env }: WorkspaceContext): boolean {
  const { files, directories } = sources.listDirectory(directory)
  return (
    files.includes(STATE_FILE) ||
    directories.includes(WORKSPACES_DIRECTORY) ||
    existsSync(join(getDataDirectory(directory, env), STATE_FILE))
  )
}

/** Whether `module`, which another directory calls, is also deployed independently. */
export function hasDeploymentEvidence(
  module: Module,
  isBelowCaller: boolean,
  { sources, repository }: WorkspaceContext,
): boolean {
  const { directory } = module
  const backend = findBackendBlock(module)
  const hasProvider = hasProviderConfiguration(module)
  const hasVariableFiles =
    listAutomaticVariableFiles(directory, sources).length > 0 ||
    listOptionalVariableFiles(directory, sources).length > 0
  const isInModules = isInModulesDirectory(repository, directory)
  if (!isBelowCaller && !isInModules) {
    return !!backend || hasProvider || hasVariableFiles || sources.listDirectory(directory).files.includes(LOCK_FILE)
  }
  // One indicator is not enough: reusable modules often have a legacy provider block, an empty backend for Terragrunt,
  // or sample values.
  const hasBackendSettings = !!backend && backend.body.attributes.length + backend.body.blocks.length > 0
  return (
    hasBackendSettings || (!isInModules && !!backend && hasProvider) || (hasVariableFiles && (hasProvider || !!backend))
  )
}
