import { existsSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'

/**
 * Directories that `terragrunt stack generate` fills by copying another directory. Reading the originals gives the
 * same result whether the copy is current, stale or absent, and makes edits reach the files that the user owns.
 */
export class TerragruntStackDirectoryMap {
  /** The source directory by generated directory; undefined for a source that is not on disk. */
  private readonly sourceDirectories = new Map<string, string | undefined>()

  add(directory: string, sourceDirectory: string | undefined): void {
    this.sourceDirectories.set(directory, sourceDirectory)
  }

  has(directory: string): boolean {
    return this.sourceDirectories.has(directory)
  }

  getSourceDirectory(directory: string): string | undefined {
    return this.sourceDirectories.get(directory)
  }

  /** Returns the original of `path` if a stack copies it, otherwise `path` itself. */
  resolveOriginalPath(path: string): string {
    if (this.sourceDirectories.size === 0) return path
    for (let directory = path; directory !== dirname(directory); directory = dirname(directory)) {
      const source = this.getSourceDirectory(directory)
      const original = source && join(source, relative(directory, path))
      if (original && existsSync(original)) return original
    }
    return path
  }

  exists(path: string): boolean {
    return existsSync(this.resolveOriginalPath(path))
  }
}
