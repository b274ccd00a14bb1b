import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../errors.ts'
import { removeDuplicates } from '../../lists.ts'
import { PROJECT_FILE } from '../files/file-names.ts'
import { findRepositoryRoot, getRelativePath, isWithinDirectory, listAncestorDirectories } from '../files/paths.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import { readTextFile } from '../files/text-file.ts'
import type { ProjectFile, ProjectSettings } from './model.ts'

const PROJECT_KEY_PATTERN = /^\W?(roots|matrices|exclude):/m

/** Throws for the extension `.yml`, since ignoring that file would omit its environments from the verdict. */
function hasProjectFile(directory: string): boolean {
  const path = join(directory, PROJECT_FILE)
  if (existsSync(path)) return true
  const file = path.replace(/yaml$/, 'yml')
  // A CI workflow is often named after the tool.
  if (!existsSync(file) || !PROJECT_KEY_PATTERN.test(readTextFile(file))) return false
  throw new UserError('A project file with the extension .yml is not read.', `Rename it to ${PROJECT_FILE}.`, { file })
}

async function readProjectFile(directory: string, sources: SourceLoader): Promise<ProjectFile> {
  // Imported lazily: its libraries take longer to load than a small workspace takes to assess.
  const { parseProjectFile } = await import('./parse-project-file.ts')
  const path = join(directory, PROJECT_FILE)
  return parseProjectFile(path, sources.loadText(path))
}

/**
 * Reads the project files in `directory` and its ancestors, nearest first. Outside git there is no upper boundary, so
 * an ancestor's file applies only if it names a root within `directory`.
 */
async function readApplicableFiles(directory: string, sources: SourceLoader): Promise<ProjectFile[]> {
  const repository = findRepositoryRoot(directory)
  const isInGit = existsSync(join(repository, '.git'))
  const files: ProjectFile[] = []
  for (const ancestor of listAncestorDirectories(directory, isInGit ? repository : undefined)) {
    if (!hasProjectFile(ancestor)) continue
    const file = await readProjectFile(ancestor, sources)
    if (isInGit || ancestor === directory || file.roots.keys().some((root) => isWithinDirectory(directory, root))) {
      files.push(file)
    }
  }
  return files
}

/** Adds the roots of `file` to `roots`, except those that already have environments from an earlier file. */
function addRoots(roots: ProjectSettings['roots'], file: ProjectFile): void {
  for (const [directory, root] of file.roots) {
    if (!roots.get(directory)?.environments.length) roots.set(directory, root)
  }
}

export async function readProjectSettings(directory: string, sources: SourceLoader): Promise<ProjectSettings> {
  const files = await readApplicableFiles(directory, sources)
  const roots: ProjectSettings['roots'] = new Map()
  for (const file of files) addRoots(roots, file)
  // The user requested `directory` explicitly, so an ancestor's file that excludes it does not apply.
  const excludingFiles = files.filter(
    (file) => file.directory === directory || !file.isExcluded(getRelativePath(file.directory, directory)),
  )
  return {
    matrixFiles: removeDuplicates(files.toReversed().flatMap(({ matrixFiles }) => matrixFiles)),
    roots,
    rootPaths: files.flatMap((file) =>
      [...file.roots].flatMap(([realDirectory, { unresolvedDirectory }]) => {
        if (file.directory === directory) return getRelativePath(directory, unresolvedDirectory)
        return isWithinDirectory(directory, realDirectory) ? getRelativePath(directory, realDirectory) : []
      }),
    ),
    isExcluded: (path) =>
      excludingFiles.some(
        (file) => isWithinDirectory(file.directory, path) && file.isExcluded(getRelativePath(file.directory, path)),
      ),
    hasNegatedExclude: excludingFiles.some(({ hasNegatedExclude }) => hasNegatedExclude),
  }
}

/** Adds to `project` the environments from project files below `directory`, in or above one of `rootDirectories`. */
export async function addNestedEnvironments(
  project: ProjectSettings,
  directory: string,
  rootDirectories: string[],
  sources: SourceLoader,
): Promise<void> {
  const innerRoots = rootDirectories.filter((root) => isWithinDirectory(directory, root))
  const ancestors = new Set(innerRoots.flatMap((root) => listAncestorDirectories(root, directory).slice(0, -1)))
  for (const ancestor of ancestors) {
    if (hasProjectFile(ancestor)) {
      addRoots(project.roots, await readProjectFile(ancestor, sources))
    }
  }
}
