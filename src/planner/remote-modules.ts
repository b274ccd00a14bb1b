import { UserError } from '../errors.ts'
import type { TrialRunner } from '../trial/model.ts'
import { getRelativePath } from '../workspace/files/paths.ts'
import type { ModuleFetchResult, Root, Workspace } from '../workspace/model.ts'
import { getModuleFetchKey } from '../workspace/modules/installed-modules.ts'
import { listModuleNodes } from '../workspace/modules/module-queries.ts'
import {
  findOutermostRemoteNode,
  listOutermostRemoteNodes,
  locateRemoteCall,
} from '../workspace/modules/remote-nodes.ts'
import type { PlanOptions } from './options.ts'
import { type Project, readWorkspace } from './project.ts'
import type { RootReport } from './result.ts'
import { resolveTrialMode, withTrialRunner } from './trial-runner.ts'

async function fetchUnfetchedCalls(
  roots: Root[],
  fetches: Map<string, ModuleFetchResult>,
  runner: TrialRunner,
): Promise<void> {
  const calls = new Map(roots.flatMap(({ unfetched }) => unfetched.map((call) => [getModuleFetchKey(call), call])))
  const missingCalls = [...calls].filter(([key]) => !fetches.has(key))
  await Promise.all(missingCalls.map(async ([key, call]) => fetches.set(key, await runner.fetchModule(call))))
}

/**
 * If a trial will run, fetches the modules that `init` has not installed into `fetches` and returns the reloaded
 * workspace. Recurses, since a fetched module may call further modules.
 */
export async function fetchMissingModules(
  workspace: Workspace,
  reloadWorkspace: () => Promise<Workspace>,
  fetches: Map<string, ModuleFetchResult>,
  options: PlanOptions,
): Promise<Workspace> {
  if (workspace.roots.every(({ unfetched }) => unfetched.length === 0) || !resolveTrialMode(options)) return workspace
  await withTrialRunner('offline', options, (runner) => fetchUnfetchedCalls(workspace.roots, fetches, runner))
  return fetchMissingModules(await reloadWorkspace(), reloadWorkspace, fetches, options)
}

/** Returns the result of `loadRoot` once all of its modules have been fetched into `fetches`. */
export async function fetchRootModules(
  loadRoot: () => Root | UserError,
  fetches: Map<string, ModuleFetchResult>,
  runner: TrialRunner,
): Promise<Root | UserError> {
  const root = loadRoot()
  if (root instanceof UserError || root.unfetched.length === 0) return root
  await fetchUnfetchedCalls([root], fetches, runner)
  return fetchRootModules(loadRoot, fetches, runner)
}

/** Replaces `project.workspace`, since patches must use the same modules as the assessment. */
export async function fetchProjectModules(project: Project, options: PlanOptions): Promise<void> {
  const { directory, roots, broken } = project.workspace
  // Keep this shard's roots. Sharding again could differ if a root's fetched modules do not use azurerm.
  const paths = new Set([...roots, ...broken].map(({ path }) => path))
  const select = (groups: string[][]): string[][] => groups.filter((group) => group.some((path) => paths.has(path)))
  const reloadWorkspace = (): Promise<Workspace> => readWorkspace(directory, { ...project.options, select }, options)
  project.workspace = await fetchMissingModules(project.workspace, reloadWorkspace, project.options.fetches, options)
  project.mayFetchModules ||=
    project.workspace.roots.some(({ tree }) => listOutermostRemoteNodes(tree).length > 0) && !!resolveTrialMode(options)
}

export function listRemoteModules(root: Root, { directory }: Workspace): RootReport['remoteModules'] {
  return listModuleNodes(root.tree).flatMap((node) => {
    const { installedFrom: source, displayDirectory = node.module.directory } = node.module
    if (source === undefined) return []
    const { file, line } = locateRemoteCall(root, findOutermostRemoteNode(node), [])
    return {
      source,
      directory: getRelativePath(directory, displayDirectory),
      file: getRelativePath(directory, file),
      line,
    }
  })
}
