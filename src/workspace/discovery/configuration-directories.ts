import { join, sep } from 'node:path'
import { UserError } from '../../errors.ts'
import { compareText } from '../../lists.ts'
import { yieldToEventLoop } from '../../progress.ts'
import type { RootLocation, WorkspaceContext } from '../context.ts'
import { isConfigurationFile } from '../files/file-names.ts'
import { getRelativePath, listAncestorDirectories } from '../files/paths.ts'
import type { DirectoryListing } from '../files/source-loader.ts'
import { LIMITS } from '../limits.ts'
import { getDataDirectory } from '../modules/installed-modules.ts'
import { STACK_FILE, TERRAGRUNT_UNIT_FILES } from '../terragrunt/files.ts'
import { catchUserError } from '../user-errors.ts'

export function hasConfigurationFiles({ files }: DirectoryListing): boolean {
  return files.some((name) => isConfigurationFile(name) || name === STACK_FILE || TERRAGRUNT_UNIT_FILES.includes(name))
}

/** Returns the directories under `topDirectory` that have configuration files or cannot be listed, sorted by path. */
export async function findConfigurationDirectories(
  topDirectory: string,
  { sources, project, env, options }: WorkspaceContext,
  signal?: AbortSignal,
): Promise<RootLocation[]> {
  if (options.searchedDirectories) {
    const isExcluded = (path: string): boolean =>
      (project.hasNegatedExclude
        ? [path]
        : listAncestorDirectories(path).filter((ancestor) => ancestor !== topDirectory)
      ).some((ancestor) => project.isExcluded(ancestor))
    const directories = options.searchedDirectories.filter((directory) => !isExcluded(directory))
    return directories.map((directory) => ({ path: getRelativePath(topDirectory, directory), directory }))
  }
  const locations: RootLocation[] = []
  const visitedDirectories = new Set<string>()
  const linkedLocations: RootLocation[] = []

  async function visitDirectory(location: RootLocation): Promise<void> {
    await yieldToEventLoop(signal)
    const { path, directory } = location
    if (visitedDirectories.has(directory)) return
    if (visitedDirectories.add(directory).size > LIMITS.directories) {
      const message = `There are more directories than the limit of ${LIMITS.directories}.`
      throw new UserError(message, 'Give a smaller directory, or name the roots with --root.', { file: topDirectory })
    }
    const listing = catchUserError(() => sources.listDirectory(directory))
    const isExcluded = project.isExcluded(join(topDirectory, path))
    if (isExcluded && path !== '.' && !project.hasNegatedExclude) return
    if (!isExcluded && (listing instanceof UserError || hasConfigurationFiles(listing))) locations.push(location)
    if (listing instanceof UserError) return
    const dataDirectory = getDataDirectory(directory, env)
    for (const name of listing.directories) {
      if (name.startsWith('.') || name === 'node_modules' || join(directory, name) === dataDirectory) continue
      const child = { path: path === '.' ? name : `${path}/${name}`, directory: sources.resolvePath(directory, name) }
      if (listing.links.has(name)) linkedLocations.push(child)
      else await visitDirectory(child)
    }
  }

  await visitDirectory({ path: '.', directory: topDirectory })
  // Symbolic links are visited last, so that a directory is reported by its real name. A link to an ancestor of
  // `topDirectory` is not followed.
  for (const location of linkedLocations)
    if (!topDirectory.startsWith(join(location.directory, sep))) await visitDirectory(location)
  return locations.sort((a, b) => compareText(a.path, b.path))
}
