import { createHash, hash, randomUUID } from 'node:crypto'
import { cpSync, mkdirSync, readdirSync, readFileSync, readlinkSync, renameSync, writeFileSync } from 'node:fs'
import { basename, join, relative, resolve } from 'node:path'
import { removeRecursively } from '../../private-directory.ts'
import type { FetchedModule } from '../../workspace/model.ts'

interface CacheEntry extends Pick<FetchedModule, 'subdirectory' | 'version'> {
  contentHash: string
}

/** Hashes the paths, file contents and link targets under `directory`. */
function computeContentHash(directory: string): string {
  const contentHash = createHash('sha256')
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const path = join(entry.parentPath, entry.name)
    if (entry.isDirectory()) return []
    const content = entry.isSymbolicLink() ? readlinkSync(path) : hash('sha256', readFileSync(path))
    return `${relative(directory, path)}\0${content}\0`
  })
  for (const entry of entries.sort()) contentHash.update(entry)
  return contentHash.digest('hex')
}

/** Stores each module package once, under the hash of its content. An index maps immutable addresses to hashes. */
export class ModuleCache {
  private readonly directory: string

  constructor(directory: string) {
    this.directory = resolve(directory)
  }

  private getIndexPath(address: string): string {
    return join(this.directory, `${hash('sha256', address)}.json`)
  }

  private isIntact(contentHash: string): boolean {
    try {
      return computeContentHash(join(this.directory, contentHash)) === contentHash
    } catch {
      return false
    }
  }

  /** A corrupt entry or a modified package is a cache miss. */
  read(address: string): FetchedModule | undefined {
    try {
      const { contentHash, subdirectory, version }: CacheEntry = JSON.parse(
        readFileSync(this.getIndexPath(address), 'utf8'),
      )
      const directory = join(this.directory, contentHash, subdirectory)
      return this.isIntact(contentHash) ? { key: '', directory, subdirectory, version } : undefined
    } catch {
      return undefined
    }
  }

  /** Returns the cached copy of `fetchedModule`, or `fetchedModule` itself if the cache cannot be written. */
  write(address: string, fetchedModule: FetchedModule): FetchedModule {
    const { directory, subdirectory, version } = fetchedModule
    const packageDirectory = resolve(directory, relative(join('/', subdirectory), '/'))
    const temporaryPath = join(this.directory, `${randomUUID()}.draft`)
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      // `.git` may hold the credentials of the source URL.
      const filter = (path: string): boolean => basename(path) !== '.git'
      cpSync(packageDirectory, temporaryPath, { recursive: true, verbatimSymlinks: true, filter })
      const contentHash = computeContentHash(temporaryPath)
      const cachedDirectory = join(this.directory, contentHash)
      if (!this.isIntact(contentHash)) {
        removeRecursively(cachedDirectory)
        renameSync(temporaryPath, cachedDirectory)
      }
      removeRecursively(temporaryPath)
      writeFileSync(temporaryPath, JSON.stringify({ contentHash, subdirectory, version } satisfies CacheEntry))
      renameSync(temporaryPath, this.getIndexPath(address))
      return { ...fetchedModule, directory: join(cachedDirectory, subdirectory) }
    } catch {
      return fetchedModule
    }
  }
}
