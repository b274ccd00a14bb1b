import { existsSync, realpathSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'

/** Returns the path from `from` to `to`, both normalised, with forward slashes; `.` if they are equal. */
export function getRelativePath(from: string, to: string): string {
  // `relative` is slow, and a report needs thousands of paths.
  const isInside = to.startsWith(from) && to[from.length] === sep
  const nativePath = isInside ? to.slice(from.length + 1) : relative(from, to)
  return nativePath.replaceAll(sep, '/') || '.'
}

/** Returns undefined if `path` is missing, or is a broken or circular symbolic link. */
export function resolveRealPath(path: string): string | undefined {
  try {
    return realpathSync.native(path)
  } catch {
    return undefined
  }
}

/** Returns the path of the nearest existing `name` in `directory` or its ancestors. */
function findInAncestors(directory: string, name: string): string | undefined {
  const path = join(directory, name)
  if (existsSync(path)) return path
  return dirname(directory) === directory ? undefined : findInAncestors(dirname(directory), name)
}

export function findRepositoryRoot(directory: string): string {
  const gitPath = findInAncestors(directory, '.git')
  return gitPath ? dirname(gitPath) : directory
}

/** Whether the normalised `path` is `directory` or a descendant of it. */
export function isWithinDirectory(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep)
}

/** Lists `directory` and its ancestors, nearest first, up to `topDirectory` or else the file system root. */
export function listAncestorDirectories(directory: string, topDirectory?: string): string[] {
  const parent = dirname(directory)
  return directory === topDirectory || parent === directory
    ? [directory]
    : [directory, ...listAncestorDirectories(parent, topDirectory)]
}
