import { lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'
import { onExit } from 'signal-exit'
import { UserError } from './errors.ts'

const DIRECTORY_PREFIX = 'aks-upgrade-'

/**
 * The owner holds an operating-system lock on this file, through SQLite, which is Node's only API for file locks.
 * Unlike a PID, the lock ends with its process and is valid across containers. Opening the file with `fs` in the
 * owner's process would release it.
 */
const LOCK_FILE = '.owner-lock'

export interface PrivateDirectory extends Disposable {
  /** The directory's real path. It contains a lock file, so put a tree that is read recursively in a subdirectory. */
  path: string
}

function openLockFile(directory: string, { readOnly }: { readOnly: boolean }): DatabaseSync {
  const sqlite = process.getBuiltinModule('node:sqlite')
  return new sqlite.DatabaseSync(join(directory, LOCK_FILE), { readOnly })
}

/** The file stays empty until the lock is held, so a directory that is being created never looks abandoned. */
function acquireLock(directory: string): DatabaseSync {
  const lock = openLockFile(directory, { readOnly: false })
  try {
    lock.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF')
    lock.exec('PRAGMA user_version = 1')
  } catch {
    // On a file system without locks the directory is still usable, and no other run removes it.
  }
  return lock
}

/** Throws if the lock is held, or if `directory` has no lock file. */
function isAbandoned(directory: string): boolean {
  const stats = lstatSync(directory)
  const isOwnedByUser = stats.uid === (process.getuid?.() ?? stats.uid)
  if (!stats.isDirectory() || !isOwnedByUser || lstatSync(join(directory, LOCK_FILE)).size === 0) return false
  using lock = openLockFile(directory, { readOnly: true })
  return lock.prepare('PRAGMA user_version').get()?.user_version === 1
}

export function removeRecursively(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 5, retryDelay: 20 })
}

function listEntries(directory: string): string[] {
  try {
    return readdirSync(directory)
  } catch {
    return []
  }
}

/** Removes the lock file last, so that the next run completes an interrupted removal. */
function removeDirectory(directory: string): void {
  for (const name of listEntries(directory)) if (name !== LOCK_FILE) removeRecursively(join(directory, name))
  removeRecursively(directory)
}

/** Removes this user's private directories whose process has ended without removing them, as after SIGKILL. */
export function removeAbandonedDirectories(): void {
  for (const name of listEntries(tmpdir()).filter((entry) => entry.startsWith(DIRECTORY_PREFIX))) {
    const directory = join(tmpdir(), name)
    try {
      if (isAbandoned(directory)) removeDirectory(directory)
    } catch {
      // `directory` is in use, is not a private directory, or is being removed by another run.
    }
  }
}

/** Creates a directory in `parent` that only this user can read. The caller must remove it. */
export function createUniqueDirectory(parent: string): string {
  try {
    mkdirSync(parent, { recursive: true })
    return mkdtempSync(join(parent, DIRECTORY_PREFIX))
  } catch (error) {
    const message = `A temporary directory cannot be created here (${(error as NodeJS.ErrnoException).code}).`
    throw new UserError(message, 'Point TMPDIR and XDG_CACHE_HOME at directories you can write to.', { file: parent })
  }
}

/** Creates a temporary directory for secrets. It is removed on disposal or exit, or by the next run after SIGKILL. */
export function createPrivateDirectory(): PrivateDirectory {
  removeAbandonedDirectories()
  const path = realpathSync(createUniqueDirectory(tmpdir()))
  const lock = acquireLock(path)
  const releaseDirectory = (): void => {
    if (lock.isOpen) lock.close()
    removeDirectory(path)
  }
  const removeExitHandler = onExit(releaseDirectory)
  return {
    path,
    [Symbol.dispose]: (): void => {
      releaseDirectory()
      removeExitHandler()
    },
  }
}
