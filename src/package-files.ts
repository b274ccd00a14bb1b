import { fileURLToPath } from 'node:url'

/** Resolves `relativePath` against the package root, which is one directory above this module and above its bundle. */
export function resolvePackagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url))
}
