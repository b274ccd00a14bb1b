import { dirname, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { type ProgressOptions, yieldToEventLoop } from '../../progress.ts'
import {
  buildFileReferenceIndex,
  findPossibleDependentDirectories,
  findReferringDirectories,
} from '../../workspace/discovery/file-reference-index.ts'
import { getRelativePath, isWithinDirectory, listAncestorDirectories } from '../../workspace/files/paths.ts'
import type { Root, Workspace } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { listReferencingPaths, listUntrackedTemplatePaths } from '../../workspace/references/find-references.ts'
import { type Project, readWorkspace } from '../project.ts'

/** A root that uses a file. `loaded` is undefined if the root could not be read. */
export interface DependentRoot {
  /** Relative to the project's directory. */
  path: string
  loaded?: { root: Root; workspace: Workspace }
}

/** The files of `root` that a patch may edit. */
export function listEditableFiles(root: Root): string[] {
  const { tree, pins, lock, environments, terragruntFile, terragruntConfigFiles = [] } = root
  return [
    ...listReferencingPaths(root),
    ...listUntrackedTemplatePaths(root),
    ...listUniqueModules(tree).flatMap(({ files }) => files.map(({ path }) => path)),
    ...terragruntConfigFiles.map(({ path }) => path),
    ...pins.map(({ file }) => file.path),
    ...environments.flatMap(({ variables, variableFiles = [] }) => [
      ...variableFiles,
      ...variables.values().flatMap(({ assignment }) => (assignment ? [assignment.file.path] : [])),
    ]),
    ...[lock?.file.path, terragruntFile].filter((path) => path !== undefined),
  ]
}

/** Loads the roots in the repository that may use `files` and are not in `workspace`. */
async function loadOtherRoots(
  { workspace, options }: Project,
  files: string[],
  progress: ProgressOptions,
): Promise<{ workspaces: Workspace[]; findUnreadableRoots(file: string): string[] }> {
  const { directory, repository } = workspace
  const isInProjectScope = (path: string): boolean => !options.roots?.length && isWithinDirectory(directory, path)
  if (isInProjectScope(repository)) return { workspaces: [], findUnreadableRoots: () => [] }

  const index = buildFileReferenceIndex([repository, directory])
  const rootDirectories = new Set(workspace.roots.map((root) => root.directory))
  const candidates = findPossibleDependentDirectories(index, files)
  // Each root is read with the project file that is nearest to it.
  const projectDirectories = new Set([repository, ...index.projectFiles.map((path) => dirname(path))])
  const findProjectDirectory = (path: string): string =>
    listAncestorDirectories(path).find((ancestor) => projectDirectories.has(ancestor)) ?? repository
  const isOtherRoot = (path: string): boolean => !rootDirectories.has(path) && !isInProjectScope(path)

  const workspaces: Workspace[] = []
  const unreadable = new Set<string>()
  for (const [projectDirectory, directories] of Map.groupBy(
    candidates.values().filter(isOtherRoot),
    findProjectDirectory,
  )) {
    const isSelected = (path: string): boolean => isOtherRoot(path) && findProjectDirectory(path) === projectDirectory
    try {
      const loaded = await readWorkspace(
        projectDirectory,
        {
          ...options,
          roots: undefined,
          variables: undefined,
          stateFile: undefined,
          stateFilesByRoot: undefined,
          // Include the callers of each module, so that discovery does not classify the module as a root.
          searchedDirectories: [...candidates.union(rootDirectories)],
          select: (groups) =>
            groups.map((group) => group.filter((path) => isSelected(resolve(projectDirectory, path)))),
        },
        progress,
      )
      workspaces.push(loaded)
      for (const { path } of loaded.broken) unreadable.add(resolve(projectDirectory, path))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      for (const path of directories) unreadable.add(path)
    }
  }
  return {
    workspaces,
    findUnreadableRoots: (file) =>
      unreadable.size > 0 ? [...findReferringDirectories(index, [file]).intersection(unreadable)] : [],
  }
}

/** Maps each of `files` to the roots in the whole repository that use it, regardless of DIR and `--root`. */
export async function findDependentRootsByFile(
  project: Project,
  files: string[],
  progress: ProgressOptions = {},
): Promise<Map<string, DependentRoot[]>> {
  if (files.length === 0) return new Map()
  const { workspaces, findUnreadableRoots } = await loadOtherRoots(project, files, progress)
  const getPath = (directory: string): string => getRelativePath(project.workspace.directory, directory)
  const dependentsByFile = new Map<string, DependentRoot[]>(
    files.map((file) => [file, findUnreadableRoots(file).map((directory) => ({ path: getPath(directory) }))]),
  )
  for (const workspace of [project.workspace, ...workspaces]) {
    for (const root of workspace.roots) {
      await yieldToEventLoop(progress.signal)
      const path = workspace === project.workspace ? root.path : getPath(root.directory)
      const dependent = { path, loaded: { root, workspace } }
      for (const file of new Set(listEditableFiles(root))) dependentsByFile.get(file)?.push(dependent)
    }
  }
  return dependentsByFile
}
