import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import type { RootConfiguration, WorkspaceContext } from '../context.ts'
import { STATE_FILE, WORKSPACES_DIRECTORY } from '../files/file-names.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import { readTextFile } from '../files/text-file.ts'
import { getDataDirectory } from '../modules/installed-modules.ts'
import { findBackendBlock } from '../modules/module-queries.ts'
import { catchUserError } from '../user-errors.ts'

export interface RootBackend {
  /** The workspace selected by `TF_WORKSPACE` or `terraform workspace select`. */
  selectedWorkspace: string | undefined
  /** The workspace that `terraform plan` uses. With a remote backend, undefined unless a workspace is selected. */
  defaultWorkspace: string | undefined
  /** Returns the path of the local state of `workspace`, if that state has any resource. */
  findState(workspace: string): string | undefined
  /** Maps each workspace to its `findState` path, `defaultWorkspace` first. */
  listStates(): Map<string, string>
}

export function readBackend(
  { directory, tree, unit }: RootConfiguration,
  { sources, env }: WorkspaceContext,
): RootBackend {
  const block = findBackendBlock(tree.module)
  // With a non-local backend, a local state file is stale.
  const isLocal = !unit?.hasRemoteState && (!block || block.labels[0] === 'local')
  const resolveSetting = (name: string, fallback: string): string =>
    resolve(directory, getLiteralString(block && findBodyAttribute(block.body, name)?.value) ?? fallback)
  const workspacesDirectory = resolveSetting('workspace_dir', WORKSPACES_DIRECTORY)
  const selected = readSelectedWorkspace(directory, env)
  const findState = (workspace: string): string | undefined => {
    const path =
      workspace === 'default' ? resolveSetting('path', STATE_FILE) : join(workspacesDirectory, workspace, STATE_FILE)
    return isLocal && isNonEmptyStateFile(path, sources) ? path : undefined
  }
  return {
    selectedWorkspace: selected,
    defaultWorkspace: selected ?? (isLocal ? 'default' : undefined),
    findState,
    listStates() {
      const workspaceNames =
        isLocal && existsSync(workspacesDirectory) ? sources.listDirectory(workspacesDirectory).directories : []
      const entries = [...new Set([selected ?? 'default', 'default', ...workspaceNames])].map(
        (name) => [name, findState(name)] as const,
      )
      return new Map(entries.filter((entry): entry is [string, string] => entry[1] !== undefined))
    },
  }
}

export function readSelectedWorkspace(directory: string, env: NodeJS.ProcessEnv): string | undefined {
  const selectionFile = join(getDataDirectory(directory, env), 'environment')
  return env.TF_WORKSPACE || (existsSync(selectionFile) && readTextFile(selectionFile).trim()) || undefined
}

/**
 * Migrating or destroying leaves an empty state, which is no evidence of a deployment. An unreadable file counts as
 * non-empty.
 */
export function isNonEmptyStateFile(path: string, sources: SourceLoader): boolean {
  if (!existsSync(path) || statSync(path).size === 0) return false
  const state = catchUserError(() => sources.loadState(path))
  return state instanceof UserError || state.instances.size > 0
}
