import { hash } from 'node:crypto'
import { basename, dirname, posix } from 'node:path'
import { UserError } from '../../errors.ts'
import { iterateWithProgress, type ProgressOptions } from '../../progress.ts'
import {
  FILE_MODES,
  type FileChange,
  getRelativePathSegments,
  normalizeFileChanges,
  normalizeFileChangesInterruptibly,
} from '../file-change.ts'
import { formatGitBinaryDeletion, formatGitBinaryDelta } from './binary-delta.ts'
import { diffFile, type FileHunks } from './hunks.ts'

export interface PatchHeader {
  subject: string
  reasons: string[]
}

const HEADER_PREFIX = '# aks-upgrade: '
const CHECKSUM_PREFIX = '# sha256: '

/** Formats a patch that `git apply` accepts at the root of `repository`. */
export async function formatPatch(
  changes: readonly FileChange[],
  repository: string,
  { subject, reasons }: PatchHeader,
  options: ProgressOptions = {},
): Promise<string> {
  const reasonLines = reasons.map((reason) => `# - ${toSingleLine(reason)}`)
  const header = [HEADER_PREFIX + toSingleLine(subject), ...(reasonLines.length > 0 ? ['#', ...reasonLines] : [])]
  const gitChanges = listGitChanges(await normalizeFileChangesInterruptibly(changes, options))
  const diffs = await Array.fromAsync(iterateWithProgress('formatting', gitChanges, options), (change) =>
    formatFileDiff(change, repository),
  )
  return `${header.join('\n')}\n\n${diffs.join('')}`
}

/** Inserts a checksum of `name` and `text` as the second line of `text`. */
export function addPatchChecksum(name: string, text: string): string {
  return text.replace('\n', `\n${CHECKSUM_PREFIX}${hash('sha256', `${name}\n${text}`)}\n`)
}

/** Whether `name` and `text` still match the checksum that `addPatchChecksum` inserted. */
export function isUneditedPatch(name: string, text: string): boolean {
  return (
    text.startsWith(HEADER_PREFIX) &&
    text === addPatchChecksum(name, text.replace(/\n.*\n/, '\n')) &&
    text.includes('\n')
  )
}

/** Formats a unified diff for display, masking each line that may hold a secret. A realigned line is context. */
export function formatDiffPreview(changes: readonly FileChange[], repository: string): string {
  return listGitChanges(normalizeFileChanges(changes))
    .map((change) => {
      const { header, sides } = formatFileHeader(change, repository)
      return header + sides + (diffChange(change, true)?.formatPreview() ?? '')
    })
    .join('')
}

/** A line break would let a name from the workspace start a line of its own, which git could read as a diff. */
function toSingleLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ').trim()
}

/** Git expresses a change between a symbolic link and a file as a deletion and a creation. */
function listGitChanges(changes: readonly FileChange[]): FileChange[] {
  return changes.flatMap((change): FileChange | FileChange[] =>
    change.beforeMode === FILE_MODES.symlink && change.after !== undefined
      ? [
          { path: change.path, before: change.before, beforeMode: change.beforeMode, after: undefined },
          { ...change, before: undefined, beforeMode: undefined },
        ]
      : change,
  )
}

/** Undefined for a deletion or an unedited copy, whose diff has no hunks. */
function diffChange({ path, before, after, copiedFrom }: FileChange, ignoresAlignment = false): FileHunks | undefined {
  if (typeof after !== 'string' || after === copiedFrom?.content) return undefined
  return diffFile(path, String(before ?? copiedFrom?.content ?? ''), after, ignoresAlignment)
}

function formatFileDiff(change: FileChange, repository: string): string {
  const { before, after, beforeMode, afterMode, copiedFrom } = change
  const { name, header, sides } = formatFileHeader(change, repository)
  if ((beforeMode ?? afterMode) === FILE_MODES.symlink && !copiedFrom) {
    const hunk = after === undefined ? `@@ -1 +0,0 @@\n-${String(before)}` : `@@ -0,0 +1 @@\n+${String(after)}`
    return `${header}${sides}${hunk}\n\\ No newline at end of file\n`
  }
  if (after === undefined) return header + formatGitBinaryDeletion(before!, name, repository)
  const hunks = diffChange(change)
  if (!hunks) return header
  if (hunks.text !== undefined) return header + (hunks.text && sides) + hunks.text
  const comment = `${toSingleLine(name)} is a binary delta, to keep its values out of this patch. It changes:\n${hunks.formatPreview()}`
  const commentLines = comment
    .trimEnd()
    .split('\n')
    .map((line) => `# ${line}\n`)
  const delta = formatGitBinaryDelta(String(before ?? copiedFrom?.content ?? ''), String(after), name, repository)
  return commentLines.join('') + header + delta
}

/** Returns `path` relative to `repository`. A symbolic link at `path` itself is not followed. */
function getPatchPath(path: string, repository: string): string {
  const segments = getRelativePathSegments(repository, dirname(path))
  if (!segments || segments.includes('.git')) {
    const nextStep =
      `Patches stay within ${repository}. Give a directory that holds this file too, ` +
      'leave out the root that uses it with --root, or make its edits yourself.'
    throw new UserError('This file needs an edit, but a patch cannot reach outside the repository.', nextStep, {
      file: path,
    })
  }
  return posix.join(...segments, basename(path))
}

function formatFileHeader(
  { path, before, after, beforeMode = FILE_MODES.regular, afterMode = FILE_MODES.regular, copiedFrom }: FileChange,
  repository: string,
): { name: string; header: string; sides: string } {
  const name = getPatchPath(path, repository)
  const oldName = copiedFrom ? getPatchPath(copiedFrom.path, repository) : name
  const isNew = before === undefined && !copiedFrom
  const [oldPath, newPath] = [quotePath(`a/${oldName}`), quotePath(`b/${name}`)]
  // A tab tells `patch` and git where a name with spaces ends.
  const formatSide = (side: string, exists: boolean): string =>
    exists ? side + (side.includes(' ') ? '\t' : '') : '/dev/null'
  const header = [
    `diff --git ${oldPath} ${newPath}\n`,
    isNew ? `new file mode ${afterMode}\n` : '',
    after === undefined ? `deleted file mode ${beforeMode}\n` : '',
    copiedFrom ? `copy from ${quotePath(oldName)}\ncopy to ${quotePath(name)}\n` : '',
  ].join('')
  return {
    name,
    header,
    sides: `--- ${formatSide(oldPath, !isNew)}\n+++ ${formatSide(newPath, after !== undefined)}\n`,
  }
}

/** Quotes `path` as git does when `core.quotePath` is off. */
function quotePath(path: string): string {
  const escapeAsOctal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')
  const escaped = path.replace(/["\\\p{Cc}]/gu, escapeAsOctal)
  return escaped === path ? path : `"${escaped}"`
}
