import { resolve } from 'node:path'
import { UserError } from '../errors.ts'
import { loadHclParser } from '../hcl/parser/grammar.ts'
import { compareText, removeDuplicates } from '../lists.ts'
import { memoizeResult } from '../memoize.ts'
import { iterateWithProgress, type ProgressOptions } from '../progress.ts'
import type { RootConfiguration, WorkspaceContext } from './context.ts'
import { discoverRoots, type RootLoadFailure } from './discovery/discover-roots.ts'
import { PROJECT_FILE } from './files/file-names.ts'
import { createJsonLabelCounter } from './files/json-block-labels.ts'
import { findRepositoryRoot, resolveRealPath } from './files/paths.ts'
import { SourceLoader } from './files/source-loader.ts'
import { loadRoot } from './load-root.ts'
import type { ModuleNode, Root, Workspace, WorkspaceOptions } from './model.ts'
import { groupRootsBySharedModules } from './modules/module-queries.ts'
import { readRootConfiguration } from './modules/root-configuration.ts'
import { addNestedEnvironments, readProjectSettings } from './project-file/read-settings.ts'
import { catchUserError, convertErrorToGap } from './user-errors.ts'
import { searchVariableFiles } from './variables/files/search.ts'
import { splitVariableAssignment } from './variables/variable-layers.ts'

/** Throws for an invalid `--var`, `--var-file` or `--state`, since that error belongs to no single root. */
function checkFlags(
  configurations: RootConfiguration[],
  failures: RootLoadFailure[],
  { options, sources }: WorkspaceContext,
): void {
  for (const flag of options.variables ?? []) {
    if ('file' in flag) {
      sources.loadFile(resolveRealPath(flag.file) ?? resolve(flag.file))
      continue
    }
    if (options.allowsUndeclaredVariables) continue
    const [name] = splitVariableAssignment(flag.assignment)
    if (failures.length === 0 && !configurations.some(({ tree }) => tree.module.variables.has(name))) {
      throw new UserError(`--var sets "${name}", which no root declares.`, 'Correct the name, or leave the flag out.')
    }
  }
  const paths = [...configurations, ...failures].map(({ path }) => path)
  for (const [path, file] of options.stateFilesByRoot ?? []) {
    if (!paths.includes(path))
      throw new UserError(
        `--root-state names ${path}, which is not a root of this run.`,
        'Give a path that aks-upgrade inventory lists.',
      )
    sources.loadState(resolve(file))
  }
  if (!options.stateFile) return
  sources.loadState(resolve(options.stateFile))
  if (paths.length > 1) {
    throw new UserError(
      `--state gives one state, but there are ${paths.length} roots.`,
      `Choose one, as in --root ${paths[0]}, or give each its state with --root-state or in ${PROJECT_FILE}.`,
    )
  }
}

function createRootFilter(
  configurations: RootConfiguration[],
  failures: RootLoadFailure[],
  { options }: WorkspaceContext,
): (root: { path: string }) => boolean {
  if (!options.select) return () => true
  const groups = [...groupRootsBySharedModules(configurations), ...failures.map((failure) => [failure])]
  const paths = new Set(options.select(groups.map((group) => group.map(({ path }) => path))).flat())
  return ({ path }) => paths.has(path)
}

/** Returns the roots under `directory` regardless of `--root`, or none if their discovery fails. */
async function discoverAllRoots(
  directory: string,
  context: WorkspaceContext,
  signal?: AbortSignal,
): Promise<RootConfiguration[]> {
  try {
    return (await discoverRoots(directory, { ...context, options: {} }, { signal })).configurations
  } catch (error) {
    if (error instanceof UserError) return []
    throw error
  }
}

/** Finds and reads the roots under `inputDirectory`. Throws if there are none, or if the only root cannot be read. */
export async function loadWorkspace(
  inputDirectory: string,
  options: WorkspaceOptions = {},
  progress: ProgressOptions = {},
): Promise<Workspace> {
  await loadHclParser()
  const directory = resolveRealPath(inputDirectory) ?? resolve(inputDirectory)
  const sources = new SourceLoader(createJsonLabelCounter(options.isNestedBlock), options.provider)
  const project = await readProjectSettings(directory, sources)
  const repository = findRepositoryRoot(directory)
  // `env` is copied because reading process.env is slow, and it is read for every variable of every root.
  const context: WorkspaceContext = {
    sources,
    project,
    options,
    repository,
    getVariableFileIndex: memoizeResult(() => searchVariableFiles(context)),
    environmentsByRootDirectory: new Map(),
    env: { ...(options.env ?? process.env) },
  }

  const { configurations, failures, companionRoots } = await discoverRoots(directory, context, progress)
  await addNestedEnvironments(
    project,
    directory,
    configurations.map((configuration) => configuration.directory),
    sources,
  )
  checkFlags(configurations, failures, context)
  const isSelected = createRootFilter(configurations, failures, context)
  const roots: Root[] = []
  const broken = failures.filter(isSelected)
  for await (const configuration of iterateWithProgress('reading', configurations.filter(isSelected), progress)) {
    const root = catchUserError(() => loadRoot(configuration, context))
    if (root instanceof UserError) broken.push({ path: configuration.path, error: root })
    else roots.push(root)
  }
  if (broken[0] && configurations.length + failures.length === 1 && !options.allowsBrokenRoot) throw broken[0].error

  let groupsByPath: Promise<Map<string, string[]>> | undefined
  const loadGroupsByPath = async (signal?: AbortSignal): Promise<Map<string, string[]>> => {
    const discovered = options.roots?.length ? await discoverAllRoots(directory, context, signal) : []
    const groups = groupRootsBySharedModules([...configurations, ...discovered]).map((group) =>
      removeDuplicates(group.map(({ path }) => path)).sort(),
    )
    return new Map(groups.flatMap((group) => group.map((path) => [path, group])))
  }
  const editedSources = new WeakMap<ModuleNode, SourceLoader>()
  return {
    directory,
    repository,
    roots,
    broken: broken
      .map(({ path, error }) => ({ path, ...convertErrorToGap(error) }))
      .sort((a, b) => compareText(a.path, b.path)),
    companionRoots,
    matrixFiles: project.matrixFiles,
    async listRootsSharingModules(root, signal) {
      // An aborted discovery is not cached, since the planner goes on using the workspace.
      groupsByPath ??= loadGroupsByPath(signal).catch((error: unknown) => {
        groupsByPath = undefined
        throw error
      })
      return ((await groupsByPath).get(root.path) ?? []).filter((path) => path !== root.path)
    },
    listInputFiles() {
      // Variable files that no environment uses are loaded lazily. Load them, so that `sources` lists them too.
      for (const root of roots) root.listVariableFiles()
      return sources.listInputFiles()
    },
    reload(root, texts, provider) {
      const editedContext = {
        ...context,
        sources: (editedSources.get(root.tree) ?? sources).withEditedTexts(texts, provider),
      }
      const reloaded = loadRoot(readRootConfiguration(root, editedContext), editedContext)
      editedSources.set(reloaded.tree, editedContext.sources)
      return reloaded
    },
  }
}
