import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { hasDirectoryEntry } from '../../../rewrite/apply/journal.ts'
import { findRepositoryRoot, resolveRealPath } from '../../../workspace/files/paths.ts'
import { listWorkingFiles } from '../../../workspace/git/checkout.ts'

/** State, caches and git's own data, which belong to one working directory. */
const LOCAL_DATA_PATTERN = /(^|[/\\])(\.git|\.terraform|\.terragrunt-cache|[^/\\]*\.tfstate(\.[^/\\]*)?)([/\\]|$)/

function listFilesOnDisk(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => !LOCAL_DATA_PATTERN.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? listFilesOnDisk(join(directory, entry.name)) : join(directory, entry.name),
    )
}

/** Lists the absolute paths of the files and symbolic links below `directory` that git does not ignore. */
export async function listSourceFiles(directory: string): Promise<string[]> {
  if (!existsSync(join(findRepositoryRoot(directory), '.git'))) return listFilesOnDisk(directory)
  const names = await listWorkingFiles(directory, ['--cached', '--others', '--deduplicate']).catch(() => undefined)
  if (!names) return listFilesOnDisk(directory)
  return names
    .filter((name) => !LOCAL_DATA_PATTERN.test(name))
    .map((name) => resolve(directory, name))
    .filter(hasDirectoryEntry)
    .flatMap((path) => (isDirectoryEntry(path) ? listFilesOnDisk(path) : path))
}

/** Git lists a submodule as one entry. */
function isDirectoryEntry(path: string): boolean {
  return lstatSync(path).isDirectory()
}

/** Lists the symbolic links in `directory` itself, with the real paths of their targets. */
export function listSymlinks(directory: string): { path: string; target: string }[] {
  if (!existsSync(directory)) return []
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => join(directory, name))
    .flatMap((path) => {
      const target = resolveRealPath(path)
      return target === undefined ? [] : { path, target }
    })
}
