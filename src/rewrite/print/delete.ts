import type { SourceFile, Span } from '../../hcl/syntax.ts'
import { createReplacementEdit, type FileEdit } from '../file-edit.ts'

/**
 * Deletes the argument or block at `span` in native syntax, with its lines if nothing else is on them, and with a blank
 * line that would be left doubled or at either end of the file. Comments are kept.
 */
export function createDeletionEdit(file: SourceFile, span: Span): FileEdit {
  const [before, after] = [file.text.slice(0, span.start), file.text.slice(span.end)]
  const indent = /(?<=^\uFEFF?|\n)[ \t]*$/.exec(before)?.[0]
  const lineEnd = /^[ \t]*(\r?\n|$)/.exec(after)?.[0]
  if (indent === undefined || lineEnd === undefined)
    return createReplacementEdit(file, { start: span.start, end: span.end + /^[ \t]*/.exec(after)![0].length }, '')
  let [start, end] = [span.start - indent.length, span.end + lineEnd.length]
  const blankLineBefore = /(?<=\n)\r?\n$|^(?=\uFEFF?$)/.exec(file.text.slice(0, start))?.[0]
  const blankLineAfter = /^\r?\n/.exec(file.text.slice(end))?.[0]
  if (blankLineBefore !== undefined && blankLineAfter) end += blankLineAfter.length
  else if (blankLineBefore && /^(\s*$|[ \t]*\})/.test(file.text.slice(end))) start -= blankLineBefore.length
  return createReplacementEdit(file, { start, end }, '')
}
