import * as fs from 'node:fs'
import { dirname, relative } from 'node:path'
import { UserError } from '../../errors.ts'
import { iterateWithProgress, mapInterruptibly, type ProgressOptions } from '../../progress.ts'
import { handleStopSignals } from '../../stop-signals.ts'
import {
  FILE_MODES,
  type FileChange,
  type FileContent,
  getRelativePathSegments,
  isSameContent,
  normalizeFileChangesInterruptibly,
  readFileEntry,
} from '../file-change.ts'
import {
  commitJournalFile,
  computeChecksum,
  createJournal,
  type JournalFile,
  removeJournal,
  startJournalPhase,
} from './journal.ts'
import { acquireApplyLock } from './lock.ts'
import { recoverApply, rollBackJournal } from './recovery.ts'

const CAUSE_BY_ERROR_CODE: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  ENOENT: 'its directory does not exist',
}

/** Returns `directory`, or its nearest ancestor that holds all of `changes`. */
async function findJournalDirectory(
  changes: FileChange[],
  directory: string,
  options: ProgressOptions,
): Promise<string> {
  const parents = new Set(changes.map(({ path }) => dirname(path)))
  const isInside = await mapInterruptibly(parents, options, (parent) => !!getRelativePathSegments(directory, parent))
  return isInside.every(Boolean) || dirname(directory) === directory
    ? directory
    : findJournalDirectory(changes, dirname(directory), options)
}

/**
 * Changes all the files or none. A signal cancels it until the first file is replaced, and a journal lets the next run
 * recover from SIGKILL.
 */
export async function applyFileChanges(
  allChanges: readonly FileChange[],
  workspaceDirectory: string,
  onPhaseProgress?: ProgressOptions['onPhaseProgress'],
): Promise<void> {
  const controller = new AbortController()
  using _signals = handleStopSignals(() =>
    controller.abort(new UserError('Interrupted. No file was changed.', 'Run the command again.')),
  )
  const options = { signal: controller.signal, onPhaseProgress }
  const changes = await normalizeFileChangesInterruptibly(allChanges, options)
  const directory = await findJournalDirectory(changes, workspaceDirectory, options)
  try {
    using _lock = await acquireApplyLock(directory, controller.signal)
    recoverApply(directory)
    await replaceFiles(changes, directory, options)
  } catch (error) {
    throw describeWriteError(error, directory)
  }
}

async function replaceFiles(changes: FileChange[], directory: string, options: ProgressOptions): Promise<void> {
  const journal = createJournal(
    directory,
    await mapInterruptibly(changes, options, ({ path, before, after }) => ({
      path: relative(directory, path),
      beforeChecksum: before === undefined ? undefined : computeChecksum(before),
      afterChecksum: after === undefined ? undefined : computeChecksum(after),
    })),
  )
  const writeFile = (index: number, action: (change: FileChange, file: JournalFile) => void): void => {
    const change = changes[index]!
    try {
      assertFileUnchanged(change)
      action(change, journal.files[index]!)
    } catch (error) {
      throw describeWriteError(error, change.path)
    }
  }
  try {
    for await (const index of iterateWithProgress('writing', [...changes.keys()], options)) writeFile(index, stageFile)
    startJournalPhase(journal, 'replacing')
    // Synchronous, so that no signal handler runs while only some files are replaced.
    for (const index of changes.keys()) writeFile(index, (_change, file) => commitJournalFile(file))
  } catch (error) {
    // If the rollback fails too, the journal stays for the next run.
    rollBackJournal(journal)
    removeJournal(journal)
    throw error
  }
  removeJournal(journal)
}

function describeWriteError(error: unknown, path: string): unknown {
  const { code } = error as NodeJS.ErrnoException
  if (code === undefined) return error
  const message = `Cannot write to this path: ${CAUSE_BY_ERROR_CODE[code] ?? `the system reported ${code}`}.`
  return new UserError(message, 'Make it and its directory writable, or write patches with --out.', { file: path })
}

function assertFileUnchanged({ path, before }: FileChange): void {
  if (isSameContent(readFileEntry(path)?.content, before)) return
  const message = 'This file has changed since it was read. No file was changed.'
  throw new UserError(message, 'Run the command again.', { file: path })
}

function stageFile(change: FileChange, { stagedPath, backupPath }: JournalFile): void {
  const { path, before, after, beforeMode, afterMode, copiedFrom } = change
  if (after === undefined) return
  if (beforeMode === FILE_MODES.symlink) fs.symlinkSync(before!, backupPath)
  if (before === undefined || beforeMode === FILE_MODES.symlink) {
    if (copiedFrom || afterMode) fs.mkdirSync(dirname(path), { recursive: true })
    if (afterMode === FILE_MODES.symlink) return fs.symlinkSync(after, stagedPath)
    const mode = copiedFrom && fs.statSync(copiedFrom.path).mode
    return fs.writeFileSync(stagedPath, after, { flag: 'wx', mode, flush: true })
  }
  // A rename would replace a read-only file without complaint.
  fs.accessSync(path, fs.constants.W_OK)
  const { mode, uid, gid } = fs.statSync(path)
  const writeReplacement = (replacementPath: string, text: FileContent): void => {
    fs.writeFileSync(replacementPath, text, { flag: 'wx', mode: 0o600, flush: true })
    if (process.getuid?.() === 0) fs.chownSync(replacementPath, uid, gid)
    fs.chmodSync(replacementPath, mode)
  }
  writeReplacement(stagedPath, after)
  try {
    fs.linkSync(path, backupPath)
  } catch {
    // Some file systems have no hard links.
    writeReplacement(backupPath, before)
  }
}
