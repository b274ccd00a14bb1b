import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join, parse, posix, resolve } from 'node:path'
import { createPrivateDirectory } from '../../private-directory.ts'
import { getRelativePath, isWithinDirectory, listAncestorDirectories } from '../files/paths.ts'
import { checkOutRef, linkIgnoredFiles } from './checkout.ts'
import { findRenamedDirectories } from './renames.ts'

/** The repository at a git ref, in a private directory. All paths are absolute. */
export interface BaseCheckout extends Disposable {
  directory: string
  /** Returns the path of `workingPath` at the ref, following renamed directories. The path may not exist. */
  getCheckoutPath(workingPath: string): string
  /** The inverse of `getCheckoutPath`. A path outside the checkout is returned as it is. */
  getWorkingPath(checkoutPath: string): string
  /** Whether git neither tracks nor ignores a file of the working tree. */
  isUntracked(workingPath: string): boolean
  /** If `workingPath` is outside the repository, makes the same relative path reach it from the checkout. */
  linkExternalDirectory(workingPath: string): void
}

/** Replaces the longest prefix of `path` that is a key of `renames`. */
function applyRenames(path: string, renames: ReadonlyMap<string, string>): string {
  const parent = posix.dirname(path)
  return renames.get(path) ?? (parent === path ? path : posix.join(applyRenames(parent, renames), posix.basename(path)))
}

export async function createBaseCheckout(repository: string, ref: string): Promise<BaseCheckout> {
  using cleanup = new DisposableStack()
  const privateDirectory = cleanup.use(createPrivateDirectory())
  // The checkout has the repository's ancestors, so that `basename(path.cwd)` and `../` paths work as they do there.
  const directory = join(privateDirectory.path, 'tree', repository.slice(parse(repository).root.length))
  const { paths, workingFiles } = await checkOutRef(repository, ref, directory, join(privateDirectory.path, 'index'))
  // Marks the top of the checkout, up to which project files and variable files are searched.
  mkdirSync(join(directory, '.git'), { recursive: true })
  const { trackedPaths, untrackedPaths } = workingFiles
  const workingTree = { directory: repository, paths: [...trackedPaths, ...untrackedPaths] }
  const oldPaths = findRenamedDirectories({ directory, paths }, workingTree)
  const newPaths = new Map(oldPaths.entries().map(([newPath, oldPath]) => [oldPath, newPath]))
  const untrackedFiles = new Set(untrackedPaths.map((path) => join(repository, path)))
  const pathsAtRef = new Set(paths.flatMap((path) => [path, posix.dirname(path)]))
  const getCheckoutPath = (workingPath: string): string => {
    const path = getRelativePath(repository, resolve(repository, workingPath))
    return join(directory, pathsAtRef.has(path) && !oldPaths.has(path) ? path : applyRenames(path, oldPaths))
  }
  await linkIgnoredFiles(repository, getCheckoutPath)
  const resources = cleanup.move()
  return {
    directory,
    getCheckoutPath,
    getWorkingPath(checkoutPath) {
      const path = getRelativePath(directory, checkoutPath)
      return path.startsWith('../') ? checkoutPath : join(repository, applyRenames(path, newPaths))
    },
    isUntracked: (workingPath) => untrackedFiles.has(workingPath),
    linkExternalDirectory(workingPath) {
      // The link is the topmost directory that the checkout lacks, so that the module's own `../` paths work too.
      const target = listAncestorDirectories(workingPath).findLast((path) => !isWithinDirectory(path, repository))
      if (!target || !isWithinDirectory(dirname(target), dirname(repository)) || target === dirname(target)) return
      const link = resolve(directory, getRelativePath(repository, target))
      if (!existsSync(link)) symlinkSync(target, link, 'junction')
    },
    [Symbol.dispose]: () => resources.dispose(),
  }
}
