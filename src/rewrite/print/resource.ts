import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { Module, Resource } from '../../workspace/model.ts'
import type { DraftBlock } from '../draft/items.ts'
import type { FileEdit } from '../file-edit.ts'
import { getLineIndent } from './indent.ts'
import { JsonPrinter } from './json.ts'
import { NativePrinter } from './native.ts'

/** Returns the text edits that turn the declarations of `resource` into `draft`. */
export function createResourceEdits(module: Module, resource: Resource, draft: DraftBlock): FileEdit[] {
  if (!draft.isEdited) return []
  if (resource.declarations.length === 0) return insertProviderBlock(module, resource, draft)
  return resource.declarations.flatMap(({ file, block: { body, start } }, layer) => {
    const items = draft.items.filter((item) => item.layer === layer)
    if (!items.some(({ isEdited }) => isEdited)) return []
    const printer = file.syntax === 'json' ? new JsonPrinter(file) : new NativePrinter(file, items)
    const text = printer.printBody(items, { file, body }, getLineIndent(file.text, start))
    return [{ file, edit: { start: body.start, end: body.end, text } }]
  })
}

/** Adds the block to the file that contains the pin, or else to the first file of `module`. */
function insertProviderBlock(module: Module, { type }: Resource, { items }: DraftBlock): FileEdit[] {
  const file = [...module.pins.map((pin) => pin.file), ...module.files][0]
  if (!file) return []
  const lineEnd = detectLineEnding(file.text)
  if (file.syntax === 'json') {
    const offset = file.text.indexOf('{') + 1
    const text = `${lineEnd}  "provider": { "${type}": {${new JsonPrinter(file).printBody(items, undefined, '  ')}} },`
    return [{ file, edit: { start: offset, end: offset, text } }]
  }
  const offset = Math.max(0, ...file.body.blocks.map(({ end }) => end))
  const lineEndOffset = offset + /^[^\r\n]*/.exec(file.text.slice(offset))![0].length
  const text = `${lineEnd}${lineEnd}provider "${type}" {${new NativePrinter(file, items).printBody(items, undefined, '')}}`
  return [{ file, edit: { start: lineEndOffset, end: lineEndOffset, text } }]
}
