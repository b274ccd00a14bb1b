// Finds the variable files of the repository, and the configurations that each may supply values to. A file is matched
// against successively larger enclosing subtrees, until deployed roots have declared every name that it assigns.
import { basename, dirname, join } from 'node:path'
import { UserError } from '../../../errors.ts'
import type { OptionalVariableFile, VariableFileIndex, WorkspaceContext } from '../../context.ts'
import { hasProviderConfiguration, isInModulesDirectory } from '../../discovery/deployment-evidence.ts'
import { isConfigurationFile, selectAutomaticVariableFileNames, WORKSPACES_DIRECTORY } from '../../files/file-names.ts'
import type { DirectoryListing } from '../../files/source-loader.ts'
import { LIMITS } from '../../limits.ts'
import { findBackendBlock } from '../../modules/module-queries.ts'
import { STACK_FILE, TERRAGRUNT_UNIT_FILES } from '../../terragrunt/files.ts'
import { catchUserError } from '../../user-errors.ts'
import { buildScriptIndex, isScriptFile } from '../scripts/script-index.ts'
import {
  DEPLOYMENT_NAME_PATTERN,
  isBackendConfigFile,
  isVariableFileName,
  mayBeVariableFile,
  readAssignedVariableNames,
  SAMPLE_NAME_PATTERN,
  VARIABLE_DIRECTORY_PATTERN,
} from './conventions.ts'
import { listNormalizedSegments, listRootNameCandidatesInPath } from './path-names.ts'

const SKIPPED_DIRECTORY_PATTERN =
  /^(node_modules|\.(git|hg|svn|terraform.*|terragrunt.*|external_modules|infracost|venv|cache|yarn))$/
const TEST_DIRECTORY_PATTERN = /^[_.]*(tests|testdata|fixtures?|docs?)_*$/i
/** A directory with only these files holds settings for a root in another directory. */
const SETTINGS_FILE_PATTERN = /^(backend|providers?|versions?)\./
/** Matches variable names that unrelated configurations commonly share. */
const GENERIC_NAME_PATTERN =
  /^(name|prefix|suffix|project(_name|_id)?|location|region|env|environment|stage|owner|tags|resource_group(_name)?|(subscription|tenant|client)_id|client_secret)$/

interface PendingFile extends OptionalVariableFile {
  /** The variable names that the file assigns; empty if it is unreadable. */
  names: string[]
  /** The subset of `names` that no root has declared yet. */
  remainingNames: string[]
  /** True if the file's name is unconventional, so it counts only for a root that declares all of `names`. */
  needsEveryName: boolean
}

/** A configuration directory that may use variable files. */
interface VariableConsumer {
  directory: string
  variables: ReadonlyMap<string, unknown>
  isDeployed: boolean
}

interface Subtree {
  directories: string[]
  pendingFiles: PendingFile[]
}

function indexConsumers(
  consumers: VariableConsumer[],
  getKeys: (consumer: VariableConsumer) => Iterable<string>,
): Map<string, VariableConsumer[]> {
  const index = new Map<string, VariableConsumer[]>()
  for (const consumer of consumers) for (const key of getKeys(consumer)) index.getOrInsert(key, []).push(consumer)
  return index
}

class VariableFileSearch {
  readonly scriptPaths: string[] = []
  readonly index: Omit<VariableFileIndex, 'scripts'> = {
    files: new Map(),
    unmatchedDirectories: new Map(),
    isIncomplete: false,
  }
  /** Files that a link or the project file already assigns to a root. */
  readonly assignedPaths = new Set<string>()
  private readonly consumers = new Map<string, VariableConsumer>()
  private readonly context: WorkspaceContext
  private directoryCount = 0

  constructor(context: WorkspaceContext) {
    this.context = context
  }

  private readConsumer(directory: string): VariableConsumer {
    return this.consumers.getOrInsertComputed(directory, () => {
      const module = catchUserError(() => this.context.sources.loadModule(directory))
      if (module instanceof UserError) return { directory, variables: new Map(), isDeployed: false }
      const isDeployed =
        (hasProviderConfiguration(module) || !!findBackendBlock(module)) &&
        !isInModulesDirectory(this.context.repository, directory)
      return { directory, variables: module.variables, isDeployed }
    })
  }

  private addFile(
    { directory }: VariableConsumer,
    { path, unresolvedPath }: PendingFile,
    isSpeculative: boolean,
  ): void {
    this.index.files.getOrInsert(directory, new Map()).getOrInsert(path, { path, unresolvedPath, isSpeculative })
  }

  /**
   * Records `file` as a variable file of each of the `consumers` (roots) that declares its variables. The variables
   * that a deployed root or `owner` declares leave `file.remainingNames`, so the search for other roots skips them.
   */
  private assignFile(file: PendingFile, consumers: VariableConsumer[], owner?: VariableConsumer): void {
    const { names, remainingNames } = file
    const declaredNames = remainingNames.filter((name) => consumers.some(({ variables }) => variables.has(name)))
    const isCovered = remainingNames.length === names.length && declaredNames.length * 2 >= names.length
    const distinctiveNames = isCovered
      ? declaredNames
      : declaredNames.filter((name) => !GENERIC_NAME_PATTERN.test(name))
    const countDeclaredNames = ({ variables }: VariableConsumer): number =>
      names.filter((name) => variables.has(name)).length
    // If one root declares all of the file's names, consumers that declare fewer than half do not receive it.
    const hasFullMatch = consumers.some(
      (consumer) => consumer.isDeployed && countDeclaredNames(consumer) === names.length,
    )
    const minimumCount = file.needsEveryName ? names.length : hasFullMatch ? names.length / 2 : 0
    const receivers = consumers.filter(
      (consumer) =>
        countDeclaredNames(consumer) >= minimumCount && distinctiveNames.some((name) => consumer.variables.has(name)),
    )
    for (const receiver of receivers) this.addFile(receiver, file, !isCovered)
    const claimingConsumers = receivers.filter((receiver) => receiver.isDeployed || receiver === owner)
    file.remainingNames = remainingNames.filter(
      (name) => !claimingConsumers.some(({ variables }) => variables.has(name)),
    )
  }

  /**
   * Assigns each of `files` to the `consumers` whose paths best match its path, as `vars/aks/prod.tfvars` matches
   * `aks`.
   */
  private matchByPath(ancestor: string, files: PendingFile[], consumers: VariableConsumer[]): void {
    const segments = new Map(
      consumers.map((consumer) => [consumer, listNormalizedSegments(ancestor, consumer.directory)]),
    )
    const bySegment = indexConsumers(consumers, (consumer) => segments.get(consumer)!)
    const maxCandidates = Math.max(LIMITS.sharedVariableFiles, LIMITS.variableFilePairs / files.length)
    for (const file of files) {
      const pathNames = listRootNameCandidatesInPath(ancestor, file.unresolvedPath)
      const lists = [...pathNames]
        .map((name) => bySegment.get(name) ?? [])
        .filter(({ length }) => length <= maxCandidates)
      const byScore = Map.groupBy(
        new Set(lists.flat()),
        (consumer) => segments.get(consumer)!.filter((name) => pathNames.has(name)).length,
      )
      if (byScore.size > 0) this.assignFile(file, byScore.get(Math.max(...byScore.keys()))!)
    }
  }

  private matchByVariableNames(ancestor: string, files: PendingFile[], consumers: VariableConsumer[]): void {
    const byName = indexConsumers(consumers, ({ variables }) => variables.keys())
    const listConsumers = (name: string): VariableConsumer[] => byName.get(name) ?? []
    const pairCounts = files
      .map(({ remainingNames }) =>
        remainingNames.reduce((maxCount, name) => Math.max(maxCount, listConsumers(name).length), 0),
      )
      .filter((count) => count > 1)
    const pairCount = pairCounts.reduce((sum, count) => sum + count, 0)
    if (pairCounts.length <= LIMITS.sharedVariableFiles || pairCount <= LIMITS.variableFilePairs) {
      for (const file of files) this.assignFile(file, [...new Set(file.remainingNames.flatMap(listConsumers))])
      return
    }
    for (const name of new Set(files.flatMap(({ remainingNames }) => remainingNames))) {
      for (const { directory } of listConsumers(name)) this.index.unmatchedDirectories.getOrInsert(directory, ancestor)
    }
    for (const file of files) file.remainingNames = []
  }

  /** Returns the files that are still pending above `ancestor`. */
  private matchFiles(ancestor: string, { directories, pendingFiles }: Subtree): PendingFile[] {
    if (directories.length === 0 || pendingFiles.length === 0) return pendingFiles
    const owner = directories.at(-1) === ancestor ? this.readConsumer(ancestor) : undefined
    const listConsumers = (): VariableConsumer[] => directories.map((directory) => this.readConsumer(directory))
    // An encrypted file has no readable names, so it is matched by location only.
    const opaqueFiles = pendingFiles.filter(({ names }) => names.length === 0)
    for (const file of opaqueFiles.slice(0, LIMITS.sharedVariableFiles)) {
      for (const consumer of owner ? [owner] : listConsumers()) this.addFile(consumer, file, true)
    }
    const listPendingFiles = (): PendingFile[] =>
      pendingFiles.filter(({ names, remainingNames }) =>
        remainingNames.some((name) => remainingNames.length === names.length || !GENERIC_NAME_PATTERN.test(name)),
      )
    if (owner) for (const file of listPendingFiles()) this.assignFile(file, [owner], owner)
    if (listPendingFiles().length > 0) this.matchByPath(ancestor, listPendingFiles(), listConsumers())
    if (listPendingFiles().length > 0) this.matchByVariableNames(ancestor, listPendingFiles(), listConsumers())
    return listPendingFiles()
  }

  private readFiles(directory: string, { files, links }: DirectoryListing, isModule: boolean): PendingFile[] {
    const { sources, project, repository } = this.context
    const automaticNames = isModule ? selectAutomaticVariableFileNames(files) : []
    return files.flatMap((name): PendingFile | [] => {
      const needsEveryName = !isVariableFileName(name)
      if (needsEveryName && isScriptFile(repository, directory, name) && !project.isExcluded(join(directory, name)))
        this.scriptPaths.push(join(directory, name))
      if (needsEveryName && !mayBeVariableFile(directory, name, isModule)) return []
      const unresolvedPath = join(directory, name)
      const path = sources.resolvePath(directory, name)
      if (links.has(name)) this.assignedPaths.add(path)
      if (automaticNames.includes(name) || project.isExcluded(unresolvedPath)) return []
      const { names, isParsed } = readAssignedVariableNames(path, sources)
      if (isParsed ? names.length === 0 : needsEveryName) return []
      return isBackendConfigFile(unresolvedPath, names)
        ? []
        : { path, unresolvedPath, names, remainingNames: names, needsEveryName }
    })
  }

  /** Whether the variable files below `directory` apply to no configuration outside it. */
  private isSelfContained(directory: string, { files }: DirectoryListing): boolean {
    const name = basename(directory)
    if (
      SAMPLE_NAME_PATTERN.test(name) ||
      files.some((fileName) => fileName === STACK_FILE || TERRAGRUNT_UNIT_FILES.includes(fileName))
    )
      return true
    if (directory === this.context.repository || VARIABLE_DIRECTORY_PATTERN.test(basename(dirname(directory))))
      return false
    if (!/^(test|e2e)$/i.test(name)) return TEST_DIRECTORY_PATTERN.test(name)
    // `test` or `e2e` is a deployment stage if a sibling directory is also a stage.
    return !this.context.sources
      .listDirectory(dirname(directory))
      .directories.some((siblingName) => siblingName !== name && DEPLOYMENT_NAME_PATTERN.test(siblingName))
  }

  visitDirectory(directory: string): Subtree {
    const { sources, project } = this.context
    if (++this.directoryCount > LIMITS.directories) this.index.isIncomplete = true
    const listing = this.index.isIncomplete ? undefined : catchUserError(() => sources.listDirectory(directory))
    if (!listing || listing instanceof UserError) return { directories: [], pendingFiles: [] }
    const subtrees = listing.directories
      .filter(
        (name) => !SKIPPED_DIRECTORY_PATTERN.test(name) && name !== WORKSPACES_DIRECTORY && !listing.links.has(name),
      )
      .map((name) => join(directory, name))
      .filter((path) => project.hasNegatedExclude || !project.isExcluded(path))
      .map((path) => this.visitDirectory(path))
    const isModule = listing.files.some((name) => isConfigurationFile(name) && !SETTINGS_FILE_PATTERN.test(name))
    const directories = [...subtrees.flatMap((subtree) => subtree.directories), ...(isModule ? [directory] : [])]
    const pendingFiles = this.matchFiles(directory, {
      directories,
      pendingFiles: [
        ...this.readFiles(directory, listing, isModule),
        ...subtrees.flatMap((subtree) => subtree.pendingFiles),
      ],
    })
    return {
      directories,
      pendingFiles: pendingFiles.length > 0 && this.isSelfContained(directory, listing) ? [] : pendingFiles,
    }
  }
}

export function searchVariableFiles(context: WorkspaceContext): VariableFileIndex {
  const search = new VariableFileSearch(context)
  const { directories } = search.visitDirectory(context.repository)
  const configuredEnvironments = [...context.project.roots.values()].flatMap(({ environments }) => environments)
  const assignedPaths = search.assignedPaths.union(new Set(configuredEnvironments.flatMap(({ varFiles }) => varFiles)))
  for (const files of search.index.files.values()) {
    for (const file of files.values())
      if (file.path === file.unresolvedPath && assignedPaths.has(file.path)) files.delete(file.path)
  }
  return { ...search.index, scripts: buildScriptIndex(context.repository, search.scriptPaths, directories) }
}
