import { diffArrays } from 'diff/lib/diff/array.js'
import { analyzeLinePrivacy, type LinePrivacy, splitLines } from './line-privacy.ts'

const CONTEXT_LINE_COUNT = 3
const NO_NEWLINE = '\n\\ No newline at end of file\n'

/** Lines from `start` up to `end` of the old text are replaced by those from `newStart` up to `newEnd` of the new. */
interface LineReplacement {
  start: number
  end: number
  newStart: number
  newEnd: number
}

interface Hunk extends LineReplacement {
  replacements: LineReplacement[]
}

export interface FileHunks {
  /**
   * The hunks for `git apply`. Undefined if a changed line may hold a secret, or if a hunk has no line to locate it by.
   */
  text: string | undefined
  /** Formats the hunks for display, masking each line that may hold a secret. */
  formatPreview(): string
}

function findReplacements(before: string[], after: string[]): LineReplacement[] {
  const replacements: LineReplacement[] = []
  let [end, newEnd] = [0, 0]
  for (const { added, removed, count } of diffArrays(before, after)) {
    const isChange = added || removed
    if (isChange && replacements.at(-1)?.end !== end) replacements.push({ start: end, end, newStart: newEnd, newEnd })
    if (!added) end += count
    if (!removed) newEnd += count
    if (isChange) Object.assign(replacements.at(-1)!, { end, newEnd })
  }
  return replacements
}

function groupIntoHunks(replacements: LineReplacement[], { isPublic }: LinePrivacy): Hunk[] {
  const hunks: Hunk[] = []
  for (const [index, replacement] of replacements.entries()) {
    const lastHunk = hunks.at(-1)
    const minStart = Math.max(replacement.start - CONTEXT_LINE_COUNT, lastHunk?.end ?? 0)
    const maxEnd = Math.min(replacement.end + CONTEXT_LINE_COUNT, replacements[index + 1]?.start ?? Infinity)
    let { start, end, newStart, newEnd } = replacement
    for (; start > minStart && isPublic(start - 1); start--) newStart--
    for (; end < maxEnd && isPublic(end); end++) newEnd++
    if (lastHunk?.end === start) Object.assign(lastHunk, { end, newEnd }).replacements.push(replacement)
    else hunks.push({ start, end, newStart, newEnd, replacements: [replacement] })
  }
  return hunks
}

function formatRange(start: number, length: number): string {
  return `${length === 0 ? start : start + 1},${length}`
}

function formatLines(prefix: string, lines: string[]): string {
  return lines.map((line) => prefix + line + (line.endsWith('\n') ? '' : NO_NEWLINE)).join('')
}

function formatHunk(hunk: Hunk, before: string[], after: string[], hasEmptyContext = false): string {
  const ranges = [
    formatRange(hunk.start, hunk.end - hunk.start + Number(hasEmptyContext)),
    formatRange(hunk.newStart, hunk.newEnd - hunk.newStart + Number(hasEmptyContext)),
  ]
  let text = `@@ -${ranges.join(' +')} @@\n`
  let position = hunk.newStart
  for (const { start, end, newStart, newEnd } of hunk.replacements) {
    text += formatLines(' ', after.slice(position, newStart)) + formatLines('-', before.slice(start, end))
    text += formatLines('+', after.slice(newStart, newEnd))
    position = newEnd
  }
  return text + formatLines(' ', after.slice(position, hunk.newEnd)) + (hasEmptyContext ? NO_NEWLINE : '')
}

function listIndexes(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset)
}

/** Collapses the padding that `terraform fmt` puts before an argument's `=` and before a trailing comment. */
function removeAlignment(line: string): string {
  return line.replace(/^([ \t]*(?:[\w-]+|"[^"]*")) +=/, '$1 =').replace(/(?<=\S) +(?=(?:#|\/\/)[^"]*$)/, ' ')
}

/**
 * Computes the hunks of a unified diff whose context lines are all known to hold no secret. With `ignoresAlignment`, a
 * line that is only realigned counts as context, so the hunks are for display alone.
 */
export function diffFile(path: string, beforeText: string, afterText: string, ignoresAlignment = false): FileHunks {
  const privacy = analyzeLinePrivacy(path, beforeText)
  const [before, after] = [privacy.lines, splitLines(afterText)]
  const replacements = ignoresAlignment
    ? findReplacements(before.map(removeAlignment), after.map(removeAlignment))
    : findReplacements(before, after)
  const hunks = groupIntoHunks(replacements, privacy)
  const removedIndexes = replacements.flatMap(({ start, end }) => listIndexes(start, end))
  const addedIndexes = replacements.flatMap(({ newStart, newEnd }) => listIndexes(newStart, newEnd))
  const addedText = addedIndexes.map((index) => after[index]).join('')
  const secretIndexes = new Set(removedIndexes.filter((index) => privacy.mayRemoveSecret(index, addedText)))

  // `git apply` takes a hunk without trailing context for the end of the file. An empty context line that is marked as
  // having no newline counts as trailing context, and matches anywhere (apply_one_fragment in git's apply.c).
  const needsEmptyContext = ({ end, replacements }: Hunk): boolean =>
    end === replacements.at(-1)!.end && end < before.length
  const isLocatable = before.length === 0 || hunks.every(({ start, end }) => start < end)
  return {
    text:
      secretIndexes.size === 0 && isLocatable
        ? hunks.map((hunk) => formatHunk(hunk, before, after, needsEmptyContext(hunk))).join('')
        : undefined,
    formatPreview() {
      const afterPrivacy = analyzeLinePrivacy(path, afterText)
      const secretText = [...secretIndexes].map((index) => before[index]).join('')
      const hiddenIndexes = new Set(addedIndexes.filter((index) => afterPrivacy.mayAddSecret(index, secretText)))
      const maskLines = ({ lines, maskLine }: LinePrivacy, indexes: Set<number>): string[] =>
        lines.map((line, index) => (indexes.has(index) ? maskLine(index) : line))
      const [maskedBefore, maskedAfter] = [maskLines(privacy, secretIndexes), maskLines(afterPrivacy, hiddenIndexes)]
      return hunks.map((hunk) => formatHunk(hunk, maskedBefore, maskedAfter)).join('')
    },
  }
}
