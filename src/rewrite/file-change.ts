import { isUtf8 } from 'node:buffer'
import { lstatSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { UserError } from '../errors.ts'
import { sortByPath } from '../lists.ts'
import { mapInterruptibly, type ProgressOptions } from '../progress.ts'
import { resolveRealPath } from '../workspace/files/paths.ts'

/** Git's modes for a regular file, an executable file and a symbolic link. */
export const FILE_MODES = { regular: '100644', executable: '100755', symlink: '120000' } as const
export type FileMode = (typeof FILE_MODES)[keyof typeof FILE_MODES]

/** A `Buffer` if the file is not UTF-8. The content of a symbolic link is its target. */
export type FileContent = string | Buffer

export interface FileChange {
  /** An absolute path. */
  path: string
  /** Undefined for a new file. */
  before: FileContent | undefined
  /** Undefined for a deleted file. */
  after: FileContent | undefined
  /** If either mode is set, the change applies to `path` itself, and a symbolic link there is not followed. */
  beforeMode?: FileMode
  afterMode?: FileMode
  /** The file that `after` is derived from. A patch then holds only the differences from it. */
  copiedFrom?: { path: string; content: FileContent }
}

/** Reads the file or symbolic link at `path` without following it. Undefined if there is none. */
export function readFileEntry(path: string): { content: FileContent; mode: FileMode } | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (!stats) return undefined
  if (stats.isSymbolicLink()) return { content: readlinkSync(path), mode: FILE_MODES.symlink }
  const bytes = readFileSync(path)
  const mode = stats.mode & 0o100 ? FILE_MODES.executable : FILE_MODES.regular
  return { content: isUtf8(bytes) ? bytes.toString() : bytes, mode }
}

export function isSameContent(a: FileContent | undefined, b: FileContent | undefined): boolean {
  return a === b || (Buffer.isBuffer(a) && Buffer.isBuffer(b) && a.equals(b))
}

/** Resolves the symbolic links in `path`, which need not exist yet. */
export function resolveSymlinks(path: string): string {
  // `statSync` throws for a loop of links.
  const stats = statSync(path, { throwIfNoEntry: false })
  // A pipe behind /dev/stdout has no real path.
  if (stats) return resolveRealPath(path) ?? path
  if (dirname(path) === path) return path
  const directory = resolveSymlinks(dirname(path))
  const isDanglingLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return isDanglingLink ? resolveSymlinks(resolve(directory, readlinkSync(path))) : join(directory, basename(path))
}

/** Returns the segments of `path` relative to `directory`, or undefined if `path` is outside `directory`. */
export function getRelativePathSegments(directory: string, path: string): string[] | undefined {
  const relativePath = relative(resolveSymlinks(directory), resolveSymlinks(path))
  const segments = relativePath.split(sep)
  return segments[0] === '..' || isAbsolute(relativePath) ? undefined : segments
}

function resolveChangePath(change: FileChange): FileChange {
  const keepsPath = change.before === change.after || (change.beforeMode ?? change.afterMode)
  return keepsPath ? change : { ...change, path: resolveSymlinks(change.path) }
}

/** Resolves symbolic links, drops no-op and duplicate `changes`, and sorts the rest by path. */
export function normalizeFileChanges(changes: readonly FileChange[]): FileChange[] {
  return deduplicateChanges(changes.map(resolveChangePath))
}

/** `normalizeFileChanges` for the thousands of `changes` of a large repository. */
export async function normalizeFileChangesInterruptibly(
  changes: readonly FileChange[],
  options: ProgressOptions,
): Promise<FileChange[]> {
  return deduplicateChanges(await mapInterruptibly(changes, options, resolveChangePath))
}

function deduplicateChanges(changes: FileChange[]): FileChange[] {
  const changesByPath = new Map<string, FileChange>()
  for (const change of changes) {
    if (change.before === change.after) continue
    const { path } = change
    if (!isSameContent((changesByPath.get(path) ?? change).after, change.after)) {
      const message = 'This file is linked from several paths, which need different edits.'
      throw new UserError(message, 'Replace the links with copies, or patch one root at a time.', { file: path })
    }
    changesByPath.set(path, change)
  }
  return sortByPath([...changesByPath.values()])
}
