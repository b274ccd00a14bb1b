import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { UserError } from '../../errors.ts'

export const JOURNAL_FILE = '.aks-upgrade-apply.journal'

/** Contains only checksums, so that the journal never copies file content. */
export interface JournalEntry {
  /** Relative to the journal's directory. */
  path: string
  /** Absent for a new file. */
  beforeChecksum?: string
  /** Absent for a deleted file. */
  afterChecksum?: string
}

export interface JournalFile extends JournalEntry {
  /** Holds the new text until it is renamed to `path`. */
  stagedPath: string
  /** Holds the old text until every file is replaced. */
  backupPath: string
}

/** Files are replaced only in the `replacing` phase. In the others, only temporary files are created or removed. */
export type JournalPhase = 'staging' | 'replacing' | 'cleaning'

export interface Journal {
  path: string
  phase: JournalPhase
  /** The entries, with absolute paths. */
  files: JournalFile[]
}

interface JournalHeader {
  id: string
  /** The inode of the journal file. It differs in a copy or a checkout, where recovery must not rename files. */
  inode: string
  entries: JournalEntry[]
}

export function computeChecksum(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex')
}

function readInode(path: string): string {
  return String(fs.lstatSync(path, { bigint: true }).ino)
}

function buildJournal(path: string, { id, entries }: JournalHeader, phase: JournalPhase): Journal {
  const files = entries.map((entry, index) => {
    const file = join(dirname(path), entry.path)
    const prefix = join(dirname(file), `.aks-upgrade-${id}-${index}`)
    return { ...entry, path: file, stagedPath: `${prefix}.new`, backupPath: `${prefix}.old` }
  })
  return { path, phase, files }
}

/** The first line is the header as JSON. Each later line starts a phase. */
export function createJournal(directory: string, entries: JournalEntry[]): Journal {
  const path = join(directory, JOURNAL_FILE)
  fs.writeFileSync(path, '', { flag: 'wx' })
  const header = { id: crypto.randomUUID(), inode: readInode(path), entries }
  fs.appendFileSync(path, `${JSON.stringify(header)}\n`, { flush: true })
  return buildJournal(path, header, 'staging')
}

export function startJournalPhase(journal: Journal, phase: JournalPhase): void {
  fs.appendFileSync(journal.path, `${phase}\n`, { flush: true })
  journal.phase = phase
}

export function readJournal(directory: string): Journal | undefined {
  const path = join(directory, JOURNAL_FILE)
  if (!fs.existsSync(path)) return undefined
  const [headerLine, ...phases] = fs.readFileSync(path, 'utf8').split('\n').slice(0, -1)
  // Nothing is staged before the header is complete.
  if (headerLine === undefined) return { path, phase: 'staging', files: [] }
  if (!headerLine.includes(`"inode":"${readInode(path)}"`)) {
    throw new UserError(
      'This journal was copied from a directory where patch --apply was interrupted, so files may be partly patched.',
      'Restore the files from version control, then delete the journal and the other .aks-upgrade-* files.',
      { file: path },
    )
  }
  return buildJournal(path, JSON.parse(headerLine), (phases.at(-1) as JournalPhase | undefined) ?? 'staging')
}

/** Unlike `existsSync`, this is true for a symbolic link whose target is missing. */
export function hasDirectoryEntry(path: string): boolean {
  try {
    return Boolean(fs.lstatSync(path))
  } catch {
    return false
  }
}

/** Replaces or deletes `file` with one atomic rename. */
export function commitJournalFile({ path, stagedPath, backupPath, afterChecksum }: JournalFile): void {
  if (afterChecksum === undefined) fs.renameSync(path, backupPath)
  else fs.renameSync(stagedPath, path)
}

function removeEmptyDirectories(directory: string): void {
  if (!fs.existsSync(directory) || !fs.statSync(directory).isDirectory() || fs.readdirSync(directory).length > 0) return
  fs.rmdirSync(directory)
  removeEmptyDirectories(dirname(directory))
}

/** Removes the temporary files, and the journal last, so that the next run completes an interrupted removal. */
export function removeJournal(journal: Journal): void {
  if (journal.phase === 'replacing') startJournalPhase(journal, 'cleaning')
  for (const { stagedPath, backupPath } of journal.files) {
    for (const path of [stagedPath, backupPath]) if (hasDirectoryEntry(path)) fs.rmSync(path)
  }
  // A deletion, or the rollback of a new file, may leave its directory empty.
  for (const { path } of journal.files) removeEmptyDirectories(dirname(path))
  fs.rmSync(journal.path)
}
