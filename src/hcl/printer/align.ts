import { loadLibrary } from '../library.ts'
import { HclSyntaxError } from '../parser/syntax-error.ts'
import type { SourceFile } from '../syntax.ts'
import { type AlignmentColumn, type AlignmentGroup, computeAlignmentGroups } from './alignment-groups.ts'
import { applyTextEdits } from './text-edits.ts'

/** Maximum number of added or removed lines for which old lines are matched to new lines. */
const MAX_CHANGED_LINES = 2000

/**
 * Aligns `=` signs and trailing comments in `afterText` as `terraform fmt` does, except in groups of lines that were
 * unaligned in `beforeFile`. JSON, templates and embedded native syntax are returned unchanged.
 */
export function preserveAlignment(beforeFile: SourceFile, afterText: string): string {
  const isEmbedded = beforeFile.body.start > 0 || beforeFile.body.end < beforeFile.text.length
  if (beforeFile.syntax !== 'native' || isEmbedded || afterText === beforeFile.text) return afterText
  try {
    const text = realignColumn(beforeFile.text, afterText, 'sign')
    return /\S[ \t]*(#|\/\/)/.test(text) ? realignColumn(beforeFile.text, text, 'comment') : text
  } catch (error) {
    // The caller reports the syntax error, with the file name, when it parses the result.
    if (error instanceof HclSyntaxError) return afterText
    throw error
  }
}

function realignColumn(beforeText: string, text: string, column: AlignmentColumn): string {
  const groups = computeAlignmentGroups(text, column)
  if (groups.every(isAligned)) return text
  const skippedGroups = findPreviouslyUnalignedGroups(computeAlignmentGroups(beforeText, column), groups)
  const edits = groups.flatMap((group) => (skippedGroups.has(group) ? [] : group.edits))
  return applyTextEdits(text, edits)
}

function isAligned(group: AlignmentGroup): boolean {
  return group.edits.length === 0
}

/** Returns the `newGroups` that contain a line of an unaligned group in `oldGroups`. */
function findPreviouslyUnalignedGroups(oldGroups: AlignmentGroup[], newGroups: AlignmentGroup[]): Set<AlignmentGroup> {
  const unalignedGroups = new Set<AlignmentGroup>()
  if (oldGroups.every(isAligned)) return unalignedGroups
  const [oldLines, newLines] = [listGroupLines(oldGroups), listGroupLines(newGroups)]
  const changes = loadLibrary<typeof import('diff')>('diff').diffArrays(oldLines, newLines, {
    comparator: (a, b) => a.key === b.key,
    maxEditLength: MAX_CHANGED_LINES,
  })
  if (!changes) return new Set(newGroups)
  let oldIndex = 0
  for (const { added, removed, value } of changes) {
    if (added) continue
    for (const line of value) if (!isAligned(oldLines[oldIndex++]!.group) && !removed) unalignedGroups.add(line.group)
  }
  return unalignedGroups
}

function listGroupLines(groups: AlignmentGroup[]): { key: string; group: AlignmentGroup }[] {
  return groups.flatMap((group) => group.keys.map((key) => ({ key, group })))
}
