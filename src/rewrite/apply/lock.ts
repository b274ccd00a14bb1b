import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { UserError } from '../../errors.ts'

export const APPLY_LOCK_FILE = '.aks-upgrade-apply.lock'

const TIMEOUT_MS = 10_000
const RETRY_DELAY_MS = 50
const SQLITE_BUSY = 5

/** SQLite is Node's only API for operating-system file locks, which end with their process, unlike a PID file. */
function tryLock(path: string): Disposable | undefined {
  using resources = new DisposableStack()
  const { O_CREAT, O_NOFOLLOW, O_RDWR } = fs.constants
  const descriptor = resources.adopt(fs.openSync(path, O_CREAT | O_NOFOLLOW | O_RDWR), fs.closeSync)
  const database = resources.use(new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path))
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  } catch (error) {
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined
    throw error
  }
  // The previous owner may have unlinked the file since it was opened.
  if (fs.statSync(path, { throwIfNoEntry: false })?.ino !== fs.fstatSync(descriptor).ino) return undefined
  const lock = resources.move()
  const unlinkLockFile = (): void => fs.rmSync(path, { force: true })
  if (process.platform !== 'win32') {
    lock.defer(unlinkLockFile)
    return lock
  }
  return {
    [Symbol.dispose](): void {
      lock.dispose()
      // Windows cannot unlink an open file. If a waiting run has opened it, that run unlinks it.
      fs.rm(path, () => {})
    },
  }
}

/** Waits until no other process applies or recovers changes in `directory`. */
export async function acquireApplyLock(directory: string, signal?: AbortSignal): Promise<Disposable> {
  const path = join(directory, APPLY_LOCK_FILE)
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(RETRY_DELAY_MS)) {
    signal?.throwIfAborted()
    const lock = tryLock(path)
    if (lock) return lock
  }
  const message = `Another patch --apply is still changing files in this directory after ${TIMEOUT_MS / 1000} seconds.`
  throw new UserError(message, 'Wait until it ends, then run the command again.', { file: directory })
}
