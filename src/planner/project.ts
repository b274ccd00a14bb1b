import { getCurrentDate } from '../iso-date.ts'
import { removeDuplicates } from '../lists.ts'
import type { Matrix } from '../matrix/entries/model.ts'
import { loadMatrix } from '../matrix/load.ts'
import { PROVIDER_WORKSPACE_OPTIONS } from '../matrix/workspace-options.ts'
import type { ProgressOptions } from '../progress.ts'
import { type CatalogProvider, PRIMARY_PROVIDER } from '../providers.ts'
import { loadAfterRecovery } from '../rewrite/apply/recovery.ts'
import type { TrialResult } from '../trial/model.ts'
import type { ReleaseOrdinal } from '../versions/ordinal.ts'
import { loadWorkspace } from '../workspace/load-workspace.ts'
import type { Root, Workspace, WorkspaceOptions } from '../workspace/model.ts'
import type { ModuleUpgrade } from './modules/model.ts'
import type { ProjectOptions } from './options.ts'
import type { CurrentRelease } from './search/current-release.ts'

export interface Project {
  workspace: Workspace
  matrix: Matrix
  /** The provider that `--from` and `--to` refer to. Only with `--base` can it differ from that of `matrix`. */
  flagProvider: CatalogProvider
  /** The paths of the roots of all shards, unreadable ones included. */
  discoveredPaths: string[]
  /** The release in use of each root, as the latest report determined it. */
  currentReleases: Map<Root, CurrentRelease>
  /** What the registry and git modules of each root need, as the latest report determined it. */
  moduleUpgrades: Map<Root, ModuleUpgrade[]>
  /** By root path, the `refreshedAttributes` of the live trials of the newest release that was tried. */
  refreshedStates?: Map<
    string,
    { release: ReleaseOrdinal; byEnvironment: Map<string, TrialResult['refreshedAttributes']> }
  >
  /** The checkout of a git ref, while `currentReleases` refer to it. The next report or the process's exit removes it. */
  baseCheckout?: Disposable
  /** Whether module sources may be contacted. It stays set for the planner's later reports, which run no trial. */
  mayFetchModules?: boolean
  /** Releases that the matrix lacks and that can be installed, oldest first. */
  newerReleases?: ReleaseOrdinal[]
  /** True if a registry or mirror did not list its releases, so that `newerReleases` may be incomplete. */
  hasFailedReleaseQuery?: boolean
  options: ProjectOptions & Required<Pick<ProjectOptions, 'fetches' | 'today'>>
}

/**
 * Assigns `groups`, largest first, to the shard with the fewest roots. Deterministically returns those of shard
 * `index`.
 */
export function selectShardGroups(groups: string[][], { index, count }: { index: number; count: number }): string[][] {
  const rootCounts = new Array<number>(Math.min(count, groups.length)).fill(0)
  return groups
    .toSorted((a, b) => b.length - a.length)
    .filter((group) => {
      const smallestShardIndex = rootCounts.indexOf(Math.min(...rootCounts))
      rootCounts[smallestShardIndex]! += group.length
      return smallestShardIndex === index - 1
    })
}

/** Returns `options` with the provider schema lookups that the workspace layer needs. */
export function getWorkspaceOptions(options: WorkspaceOptions): WorkspaceOptions {
  return { ...options, ...PROVIDER_WORKSPACE_OPTIONS }
}

export function readWorkspace(
  directory: string,
  options: WorkspaceOptions,
  progress?: ProgressOptions,
): Promise<Workspace> {
  return loadWorkspace(directory, getWorkspaceOptions(options), progress)
}

export function openProject(options: ProjectOptions, progress?: ProgressOptions): Promise<Project> {
  // A change is judged for every provider, starting from the primary one.
  return openProviderProject(
    options.base === undefined ? options : { ...options, provider: undefined },
    options.provider,
    progress,
  )
}

/** Opens the roots that use `options.provider`. `--from` and `--to` refer to `flagProvider`. */
export async function openProviderProject(
  options: ProjectOptions,
  flagProvider = PRIMARY_PROVIDER,
  progress?: ProgressOptions,
): Promise<Project> {
  const { directory, shard, matrixFiles = [], fetches = new Map(), today = getCurrentDate() } = options
  let discoveredPaths: string[] = []
  const select = (groups: string[][]): string[][] => {
    discoveredPaths = groups.flat()
    return shard ? selectShardGroups(groups, shard) : groups
  }
  const workspace = await loadAfterRecovery(directory, () =>
    readWorkspace(directory, { ...options, fetches, select }, progress),
  )
  const matrix = await loadMatrix(removeDuplicates([...workspace.matrixFiles, ...matrixFiles]), {
    checksNames: true,
    provider: options.provider,
  })
  return {
    workspace,
    matrix,
    flagProvider,
    discoveredPaths,
    currentReleases: new Map(),
    moduleUpgrades: new Map(),
    options: { ...options, fetches, today },
  }
}
