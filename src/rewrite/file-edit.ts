import type { SourceFile, Span, TextEdit } from '../hcl/syntax.ts'
import { removeDuplicatesByKey } from '../lists.ts'

export interface FileEdit {
  file: SourceFile
  edit: TextEdit
}

export function createReplacementEdit(file: SourceFile, { start, end }: Span, text: string): FileEdit {
  return { file, edit: { start, end, text } }
}

export function createInsertionEdit(file: SourceFile, offset: number, text: string): FileEdit {
  return createReplacementEdit(file, { start: offset, end: offset }, text)
}

export function getSpanText(file: SourceFile, { start, end }: Span): string {
  return file.text.slice(start, end)
}

/** Escapes `nativeText` for `file`, where it may be inside a JSON string or a Terragrunt heredoc. */
export function escapeForFile(file: SourceFile, nativeText: string): string {
  if (file.syntax === 'json') return JSON.stringify(nativeText).slice(1, -1)
  return file.body.start > 0 ? nativeText.replace(/([$%])\{/g, '$1$1{') : nativeText
}

/** Removes repeats from `edits`: a module that is called twice produces each edit twice. */
export function deduplicateEdits(edits: readonly FileEdit[]): FileEdit[] {
  return removeDuplicatesByKey(edits, ({ file, edit }) => [file.path, edit.start, edit.end, edit.text])
}
