import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { BlockDeclaration } from '../../workspace/model.ts'
import { createInsertionEdit, type FileEdit } from '../file-edit.ts'

/** A top-level block to insert after `anchor`. `text` is native syntax with LF line endings. */
export interface BlockInsertion {
  anchor: BlockDeclaration
  text: string
}

/** Whether the file of `declaration` is plain native syntax, rather than JSON or a Terragrunt `generate` block. */
export function acceptsBlockInsertion({ file }: BlockDeclaration): boolean {
  return file.syntax === 'native' && /\.(tf|tofu)$/.test(file.path)
}

export function createBlockInsertionEdit({ anchor: { file, block }, text }: BlockInsertion): FileEdit {
  const trailingComment = /^[ \t]*(?:#|\/\/)[^\r\n]*/.exec(file.text.slice(block.end))?.[0] ?? ''
  const insertedText = `\n\n${text}`.replaceAll('\n', detectLineEnding(file.text))
  return createInsertionEdit(file, block.end + trailingComment.length, insertedText)
}
