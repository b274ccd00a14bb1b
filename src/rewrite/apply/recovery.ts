import * as fs from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { UserError } from '../../errors.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { resolveRealPath } from '../../workspace/files/paths.ts'
import type { Workspace } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { readFileEntry } from '../file-change.ts'
import {
  commitJournalFile,
  computeChecksum,
  hasDirectoryEntry,
  type Journal,
  JOURNAL_FILE,
  type JournalFile,
  readJournal,
  removeJournal,
} from './journal.ts'
import { acquireApplyLock, APPLY_LOCK_FILE } from './lock.ts'

/** `pending` and `replaced` files are as the apply left them. The user has changed the others since. */
type FileStatus = 'pending' | 'replaced' | 'reverted' | 'edited-pending' | 'edited-replaced'

function readStatus({ path, stagedPath, backupPath, beforeChecksum, afterChecksum }: JournalFile): FileStatus {
  const entry = readFileEntry(path)
  const checksum = entry && computeChecksum(entry.content)
  const isPending = afterChecksum === undefined ? !hasDirectoryEntry(backupPath) : hasDirectoryEntry(stagedPath)
  if (isPending) return checksum === beforeChecksum ? 'pending' : 'edited-pending'
  if (checksum === afterChecksum) return 'replaced'
  return checksum === beforeChecksum ? 'reverted' : 'edited-replaced'
}

/** Restores the replaced files. Returns the paths that keep the patch because the user edited them or their backup is lost. */
export function rollBackJournal({ phase, files }: Journal): string[] {
  if (phase !== 'replacing') return []
  const patchedPaths: string[] = []
  for (const file of files) {
    const status = readStatus(file)
    if (status === 'replaced' && file.beforeChecksum === undefined) fs.rmSync(file.path)
    else if (status === 'replaced' && hasDirectoryEntry(file.backupPath)) fs.renameSync(file.backupPath, file.path)
    else if (status === 'replaced' || status === 'edited-replaced') patchedPaths.push(file.path)
  }
  return patchedPaths
}

/** A rollback cannot restore a patched file that the user has edited, so the apply is then completed if it can be. */
function tryCompleteApply({ files }: Journal): boolean {
  const filesByStatus = Map.groupBy(files, readStatus)
  if (filesByStatus.has('reverted') || filesByStatus.has('edited-pending')) return false
  if (filesByStatus.has('pending') && !filesByStatus.has('edited-replaced')) return false
  const pendingFiles = filesByStatus.get('pending') ?? []
  pendingFiles.forEach(commitJournalFile)
  return true
}

/** Ends an interrupted apply with all of its files changed, or none. The caller holds the lock of `directory`. */
export function recoverApply(directory: string): void {
  const journal = readJournal(directory)
  if (!journal) return
  const wasReplacing = journal.phase === 'replacing'
  const isCompleted = wasReplacing && tryCompleteApply(journal)
  const patchedPaths = isCompleted ? [] : rollBackJournal(journal)
  removeJournal(journal)
  if (patchedPaths.length > 0) {
    const names = patchedPaths.map((path) => relative('.', path))
    throw new UserError(
      `An interrupted patch --apply was rolled back, except in files that have changed since: ${formatTruncatedList(names, 20)}.`,
      "Undo the patch's edits in these files, then run the command again.",
    )
  }
  if (wasReplacing) process.stderr.write(`${isCompleted ? 'Completed' : 'Rolled back'} an interrupted patch --apply.\n`)
}

/** Recovers or waits for each apply in `directories` or above them. Returns whether there was one. */
export async function recoverAppliesInAncestors(directories: string[]): Promise<boolean> {
  const ancestors = new Set(directories)
  for (const directory of ancestors) ancestors.add(dirname(directory))
  const pendingDirectories = [...ancestors].filter((directory) =>
    [JOURNAL_FILE, APPLY_LOCK_FILE].some((name) => fs.existsSync(join(directory, name))),
  )
  for (const directory of pendingDirectories) {
    using _lock = await acquireApplyLock(directory)
    recoverApply(directory)
  }
  return pendingDirectories.length > 0
}

/** Calls `loadWorkspace` after recovery, so that the result never contains a partly applied patch. */
export async function loadAfterRecovery(
  directory: string,
  loadWorkspace: () => Promise<Workspace>,
): Promise<Workspace> {
  await recoverAppliesInAncestors([resolveRealPath(directory) ?? resolveRealPath('.') ?? '.'])
  const workspace = await loadWorkspace()
  // An apply that was given a subdirectory has its journal there.
  const loadedDirectories = [
    ...workspace.broken.map(({ path }) => join(workspace.directory, path)),
    ...workspace.roots.flatMap((root) =>
      [root, ...listUniqueModules(root.tree)].map((rootOrModule) => rootOrModule.directory),
    ),
  ]
  return (await recoverAppliesInAncestors(loadedDirectories)) ? loadWorkspace() : workspace
}
