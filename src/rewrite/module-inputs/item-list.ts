import { isSpanWithin } from '../../hcl/location.ts'
import { printAsJsonSyntax, printKey } from '../../hcl/printer/print.ts'
import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { Block, Expression, ExpressionOfKind, SourceFile, Span } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { CALL_META_ARGUMENTS } from '../../workspace/modules/module-queries.ts'
import { createInsertionEdit, createReplacementEdit, type FileEdit, getSpanText } from '../file-edit.ts'
import { appendToBlock, appendToObject } from '../print/append.ts'
import { createDeletionEdit } from '../print/delete.ts'
import { getLineIndent } from '../print/indent.ts'

export interface ListItem extends Span {
  /** Undefined for a computed key. */
  name: string | undefined
  key: Span
  value: Expression
}

/** The arguments of a block, or the items of an object literal. */
export interface ItemList {
  file: SourceFile
  items: ListItem[]
  /** `valueText` is in native syntax. */
  appendItem(name: string, valueText: string): FileEdit[]
}

/** Stands for the item's text while it is indented, since the lines of a heredoc must not be. */
const ITEM_PLACEHOLDER = '\0'

function printItemKey(file: SourceFile, name: string): string {
  return file.syntax === 'json' ? JSON.stringify(name) : printKey(name)
}

function printItemValue(file: SourceFile, nativeText: string): string {
  return file.syntax === 'json' ? printAsJsonSyntax(nativeText) : nativeText
}

function printItem(file: SourceFile, name: string, valueText: string): string {
  return `${printItemKey(file, name)}${file.syntax === 'json' ? ':' : ' ='} ${printItemValue(file, valueText)}`
}

function fillPlaceholder(edits: FileEdit[], name: string, valueText: string): FileEdit[] {
  return edits.map(({ file, edit }) => ({
    file,
    edit: { ...edit, text: edit.text.replace(ITEM_PLACEHOLDER, () => printItem(file, name, valueText)) },
  }))
}

export function createBlockItemList(file: SourceFile, block: Block): ItemList {
  const items = block.body.attributes.map(({ name, value, start, end }) => {
    const key = { start, end: start + printItemKey(file, name).length }
    return { name, key, value, start, end }
  })
  const appendItem = (name: string, valueText: string): FileEdit[] => {
    const lastInput = items.findLast((item) => !CALL_META_ARGUMENTS.has(item.name))
    const lineRest = lastInput && /^[ \t]*((#|\/\/).*)?\r?\n/.exec(file.text.slice(lastInput.end))?.[0]
    if (file.syntax === 'json' || !lastInput || !lineRest)
      return fillPlaceholder(appendToBlock(file, block, [ITEM_PLACEHOLDER]), name, valueText)
    const line = getLineIndent(file.text, lastInput.start) + printItem(file, name, valueText)
    return [createInsertionEdit(file, lastInput.end + lineRest.length, line + detectLineEnding(file.text))]
  }
  return { file, items, appendItem }
}

export function createObjectItemList(file: SourceFile, object: ExpressionOfKind<'object'>): ItemList {
  const content = { start: object.start + 1, end: object.end - 1 }
  return {
    file,
    items: object.items.map(({ key, value }) => ({
      name: getLiteralString(key),
      key,
      value,
      start: key.start,
      end: value.end,
    })),
    appendItem: (name, valueText) =>
      fillPlaceholder(appendToObject(file, content, [ITEM_PLACEHOLDER]), name, valueText),
  }
}

export function findListItem({ items }: ItemList, name: string | undefined): ListItem | undefined {
  return items.findLast((item) => item.name === name)
}

export function createKeyEdit(file: SourceFile, { key }: ListItem, name: string): FileEdit {
  const isQuoted = file.text[key.start] === '"'
  return createReplacementEdit(file, key, isQuoted ? JSON.stringify(name) : printKey(name))
}

export function createValueEdit(file: SourceFile, value: Span, nativeText: string): FileEdit {
  return createReplacementEdit(file, value, printItemValue(file, nativeText))
}

/** Deletes `item` with its separator. The comments inside it stay, unless `isMoved` says that they go with its value. */
export function createItemDeletionEdit({ file, items }: ItemList, item: ListItem, isMoved = false): FileEdit {
  const { text } = file
  const comma = /^[ \t]*,/.exec(text.slice(item.end))?.[0] ?? ''
  const span = { start: item.start, end: item.end + comma.length }
  const comments = isMoved ? [] : file.comments.filter((comment) => isSpanWithin(comment, item))
  if (comments.length > 0) {
    const separator = detectLineEnding(text) + getLineIndent(text, item.start)
    const isLineEnd = /^[ \t]*\r?\n/.test(text.slice(span.end))
    const commentText = comments.map((comment) => getSpanText(file, comment)).join(separator)
    return createReplacementEdit(file, span, isLineEnd ? commentText : commentText + separator)
  }
  const separatorBefore = (file.syntax === 'json' ? /,\s*$/ : /,[ \t]*$/).exec(text.slice(0, item.start))?.[0]
  if (!comma && separatorBefore && item === items.at(-1))
    return createReplacementEdit(file, { start: item.start - separatorBefore.length, end: item.end }, '')
  return createDeletionEdit(file, span)
}
