import { join, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { sortByPath } from '../../lists.ts'
import { iterateWithProgress, type ProgressOptions, yieldToEventLoop } from '../../progress.ts'
import { COMPANION_PROVIDERS } from '../../providers.ts'
import type { RootConfiguration, RootLocation, WorkspaceContext } from '../context.ts'
import { isConfigurationFile, LOCK_FILE, STATE_FILE } from '../files/file-names.ts'
import { getRelativePath, isWithinDirectory, resolveRealPath } from '../files/paths.ts'
import type { Workspace } from '../model.ts'
import { isLocalModuleSource, resolveLocalModuleDirectory } from '../modules/build-module-tree.ts'
import { findBackendBlock } from '../modules/module-queries.ts'
import {
  declaresProvider,
  mayUseProvider,
  readRootConfiguration,
  readRootModule,
} from '../modules/root-configuration.ts'
import { findStackComponent } from '../terragrunt/stacks/components.ts'
import { expandTerragruntStacks } from '../terragrunt/stacks/discovery.ts'
import { catchUserError } from '../user-errors.ts'
import { listAutomaticVariableFiles, listOptionalVariableFiles } from '../variables/files/conventions.ts'
import { findConfigurationDirectories, hasConfigurationFiles } from './configuration-directories.ts'
import { hasDeploymentEvidence, hasStateFiles } from './deployment-evidence.ts'

export interface RootLoadFailure {
  path: string
  error: UserError
}

interface RootCandidate extends RootLocation {
  rootModule: ReturnType<typeof readRootModule> | UserError
  /** The directories that this candidate uses as modules or as Terragrunt parents. */
  usedDirectories: string[]
}

const EXAMPLE_PATH_PATTERN = /(^|\/)_?(examples?|samples?|tests?|fixtures?|e2e)(\/|$)/i

function readCandidate(location: RootLocation, context: WorkspaceContext): RootCandidate {
  const rootModule = catchUserError(() => readRootModule(location.directory, context))
  if (rootModule instanceof UserError) return { ...location, rootModule, usedDirectories: [] }
  const { module, unit } = rootModule
  const calledDirectories = [...module.calls.values()].flatMap(
    ({ source }) => (isLocalModuleSource(source) && resolveLocalModuleDirectory(module.directory, source)) || [],
  )
  const candidateDirectory = context.sources.mounts.resolveOriginalPath(location.directory)
  const usedDirectories = [...calledDirectories, module.directory, ...(unit?.parentDirectories ?? [])].filter(
    (usedDirectory) => usedDirectory !== candidateDirectory,
  )
  return { ...location, rootModule, usedDirectories }
}

/**
 * Omits a directory whose files are all targets of symbolic links, unless it has a lock, state or variable file that
 * shows Terraform runs there too.
 */
function omitLinkTargets(candidates: RootCandidate[], { project, sources }: WorkspaceContext): RootCandidate[] {
  const linkTargets = new Set(
    candidates.flatMap(({ directory, rootModule }) =>
      rootModule instanceof UserError
        ? []
        : [...sources.listDirectory(directory).links].map((name) => sources.resolvePath(directory, name)),
    ),
  )
  return candidates.filter(({ path, directory, rootModule }) => {
    if (
      linkTargets.size === 0 ||
      rootModule instanceof UserError ||
      rootModule.unit ||
      path === '.' ||
      project.roots.has(directory)
    )
      return true
    const isIndependentRootFile = (name: string): boolean =>
      isConfigurationFile(name) ? !linkTargets.has(join(directory, name)) : name === LOCK_FILE || name === STATE_FILE
    if (sources.listDirectory(directory).files.some(isIndependentRootFile)) return true
    const optionalFiles = catchUserError(() => listOptionalVariableFiles(directory, sources))
    if (optionalFiles instanceof UserError) return true
    const variableFiles = [...listAutomaticVariableFiles(directory, sources), ...optionalFiles.map((file) => file.path)]
    return variableFiles.some((file) => !linkTargets.has(file))
  })
}

/** Returns the `candidates` that are deployed independently. */
function selectRoots(candidates: RootCandidate[], context: WorkspaceContext): RootCandidate[] {
  const collectUsedDirectories = (callers: RootCandidate[]): Set<string> =>
    new Set(callers.flatMap(({ usedDirectories }) => usedDirectories))
  const usedByAny = collectUsedDirectories(candidates)
  const usedOutsideExamples = collectUsedDirectories(
    candidates.filter(
      ({ path, rootModule }) => !EXAMPLE_PATH_PATTERN.test(path) || ('unit' in rootModule && rootModule.unit),
    ),
  )
  const usedByTerragrunt = new Set(
    candidates.flatMap(({ rootModule }) =>
      'unit' in rootModule && rootModule.unit
        ? [rootModule.module.directory, ...rootModule.unit.parentDirectories]
        : [],
    ),
  )
  const nestedInCaller = new Set(
    candidates.flatMap(({ directory, usedDirectories }) =>
      usedDirectories.filter((usedDirectory) => isWithinDirectory(directory, usedDirectory)),
    ),
  )
  const roots = candidates.filter(({ path, directory, rootModule }) => {
    if (!usedByAny.has(directory) || context.project.roots.has(directory)) return true
    if (rootModule instanceof UserError) return false
    if (hasStateFiles(directory, context)) return true
    if (!usedOutsideExamples.has(directory) && (path === '.' || findBackendBlock(rootModule.module) !== undefined))
      return true
    // The source of a Terragrunt unit has a backend and a provider block without being deployed independently.
    if (usedByTerragrunt.has(directory)) return false
    return (
      catchUserError(() => hasDeploymentEvidence(rootModule.module, nestedInCaller.has(directory), context)) === true
    )
  })

  // Modules that only call one another would otherwise go unreported.
  const byDirectory = new Map(candidates.map((candidate) => [candidate.directory, candidate]))
  const reachable = new Set<RootCandidate>()
  const markReachable = (start: RootCandidate): void => {
    const pending = [start]
    for (const candidate of pending) {
      if (reachable.has(candidate)) continue
      reachable.add(candidate)
      pending.push(...candidate.usedDirectories.flatMap((directory) => byDirectory.get(directory) ?? []))
    }
  }
  roots.forEach(markReachable)
  for (const candidate of candidates) {
    if (reachable.has(candidate)) continue
    roots.push(candidate)
    markReachable(candidate)
  }
  return roots
}

function resolveNamedRoot(directory: string, name: string, context: WorkspaceContext): RootLocation {
  const { sources } = context
  const path = getRelativePath(directory, resolve(directory, name))
  if (findStackComponent(resolve(directory, name), context)) return { path, directory: resolve(directory, name) }
  const realDirectory = resolveRealPath(resolve(directory, name))
  const nextStep = 'Give --root a directory with Terraform files, relative to the workspace directory.'
  if (!realDirectory) throw new UserError(`The root ${path} does not exist.`, nextStep)
  if (!hasConfigurationFiles(sources.listDirectory(realDirectory)))
    throw new UserError(`The root ${path} has no Terraform files.`, nextStep)
  return { path, directory: realDirectory }
}

async function findRootCandidates(
  directory: string,
  context: WorkspaceContext,
  progress: ProgressOptions,
): Promise<RootCandidate[]> {
  const { options, project } = context
  const resolveNamedRoots = (names: Iterable<string>): RootLocation[] =>
    [...names].map((name) => resolveNamedRoot(directory, name, context))
  const locations = options.roots?.length
    ? resolveNamedRoots(options.roots)
    : [
        ...(await findConfigurationDirectories(directory, context, progress.signal)),
        ...resolveNamedRoots(project.rootPaths),
      ]
  if (locations.length === 0) {
    const nextStep = 'Give the directory that holds your .tf files, or one above it.'
    throw new UserError('There are no Terraform files in this directory or below it.', nextStep, { file: directory })
  }
  const expandedLocations = expandTerragruntStacks(locations, context, Boolean(options.roots?.length))
  const uniqueLocations = [...new Map(expandedLocations.map((location) => [location.directory, location])).values()]
  const candidates = await Array.fromAsync(iterateWithProgress('discovering', uniqueLocations, progress), (location) =>
    readCandidate(location, context),
  )
  return options.roots?.length ? candidates : selectRoots(omitLinkTargets(candidates, context), context)
}

/** Returns the roots under `directory` that may use the provider, and those that cannot be read, each sorted by path. */
export async function discoverRoots(
  directory: string,
  context: WorkspaceContext,
  progress: ProgressOptions,
): Promise<{
  configurations: RootConfiguration[]
  failures: RootLoadFailure[]
  companionRoots: Workspace['companionRoots']
}> {
  const companionRoots: Workspace['companionRoots'] = []
  const configurations: RootConfiguration[] = []
  const failures: RootLoadFailure[] = []
  for (const candidate of sortByPath(await findRootCandidates(directory, context, progress))) {
    await yieldToEventLoop(progress.signal)
    const { path, rootModule } = candidate
    const result =
      rootModule instanceof UserError
        ? rootModule
        : catchUserError(() => readRootConfiguration(candidate, context, rootModule))
    if (result instanceof UserError) failures.push({ path, error: result })
    else if (mayUseProvider(result)) configurations.push(result)
    else {
      const provider = COMPANION_PROVIDERS.find((companion) => declaresProvider(result, companion))
      if (provider) companionRoots.push({ path, provider })
    }
  }
  if (configurations.length + failures.length === 0 && !context.options.allowsBrokenRoot) {
    const { name } = context.sources.provider
    const nextStep = `Give a directory whose configuration has ${name} resources or requires the ${name} provider.`
    throw new UserError(`No Terraform configuration here uses the ${name} provider.`, nextStep, { file: directory })
  }
  return { configurations, failures, companionRoots }
}
