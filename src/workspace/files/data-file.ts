import { readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'

const MAX_FILE_BYTES = 10_000_000

/** Matches the Terraform functions that read the file named by their first argument. */
export const FILE_FUNCTION_PATTERN = /^(templatefile|file(|exists|md5|sha\d+|base64(sha\d+)?))$/

export function resolveDataFilePath(rootDirectory: string, path: string): string {
  return resolve(rootDirectory, path.replace(/^~/, homedir))
}

/**
 * Reads `path` as Terraform's `file()` does. Returns null if it is missing, and undefined if it is too large or not a
 * regular file.
 */
export function readDataFile(rootDirectory: string, path: string): Buffer | null | undefined {
  try {
    const absolutePath = resolveDataFilePath(rootDirectory, path)
    const stats = statSync(absolutePath)
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(absolutePath) : undefined
  } catch {
    return null
  }
}
