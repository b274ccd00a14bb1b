import { EMPTY_SCOPE, evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { printAsNativeSyntax, printValue } from '../../hcl/printer/print.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { getCommonParentPath } from '../draft/tree.ts'
import type { FileEdit } from '../file-edit.ts'
import {
  createItemDeletionEdit,
  createKeyEdit,
  createObjectItemList,
  createValueEdit,
  findListItem,
  type ItemList,
  type ListItem,
} from './item-list.ts'
import {
  type EditContext,
  LiteralEditor,
  type ObjectChange,
  printAttributeAccess,
  printNestedObject,
  printOperandText,
  printOptionalOverlay,
} from './literal-editor.ts'
import type { SourceExpression } from './local-resolver.ts'
import {
  ANY_ELEMENT,
  applyConversion,
  type InputOperation,
  type InputPath,
  type MoveOperation,
  type ValueConversion,
} from './operations.ts'

export const negateValue: ValueConversion = (_text, operand) => `!${operand}`

function printConvertedSource(source: SourceExpression, conversion: ValueConversion | undefined): string {
  const { file, expression } = source
  const operand = printOperandText(source)
  const sourceText = printAsNativeSyntax(file, expression)
  // A heredoc ends with a line break, which the operand has.
  const text = sourceText.startsWith('<<') ? operand : sourceText
  if (!conversion) return text
  if (conversion === negateValue && expression.kind === 'unary') return printAsNativeSyntax(file, expression.operand)
  const constant = expression.kind === 'literal' ? applyConversion(conversion, expression.value) : undefined
  return constant !== undefined && isWhollyKnown(constant) ? printValue(constant) : conversion(text, operand)
}

/** Writes `valueText` at `path`, where that is absent or null. */
function createWriteChange(path: InputPath, valueText: string, { getFacts }: EditContext): ObjectChange {
  const name = path.at(-1)!
  const printObject = (text: string): string => printNestedObject([name], text)
  const replacesNull = valueText !== 'null' && getFacts(path).mayBeNull
  return {
    path: path.slice(0, -1),
    editLiteral(list) {
      const { value } = findListItem(list, name) ?? {}
      if (!value) return list.appendItem(name, valueText)
      const constant = evaluateExpression(value, EMPTY_SCOPE)
      if (!replacesNull || (constant !== null && isWhollyKnown(constant))) return []
      const operand = printOperandText({ file: list.file, expression: value })
      return [createValueEdit(list.file, value, constant === null ? valueText : `coalesce(${operand}, ${valueText})`)]
    },
    printOverlay: (operand) =>
      printObject(`coalesce(try(${printAttributeAccess(operand, [name])}, null), ${valueText})`),
    printUnderlay: replacesNull ? undefined : () => printObject(valueText),
    printNewObject: () => printObject(valueText),
  }
}

function createRemovalChange(path: InputPath): ObjectChange {
  return {
    path: path.slice(0, -1),
    readName: path.at(-1),
    editLiteral(list) {
      const item = findListItem(list, path.at(-1))
      return item ? [createItemDeletionEdit(list, item)] : []
    },
  }
}

/** Follows `path` through object literals. `rest` is the part of `path` inside the value of `item`. */
function findNestedItem(
  list: ItemList,
  [name, ...rest]: InputPath,
): { list: ItemList; item: ListItem; rest: InputPath } | undefined {
  const item = findListItem(list, name)
  if (item?.value.kind === 'object' && rest.length > 0)
    return findNestedItem(createObjectItemList(list.file, item.value), rest)
  return item && { list, item, rest }
}

function createMoveChange({ from, to, conversion, keepsSource }: MoveOperation, context: EditContext): ObjectChange {
  const path = getCommonParentPath(from, to)
  const [source, target] = [from.slice(path.length), to.slice(path.length)]
  const printConvertedText = (text: string): string => conversion?.(text, text) ?? text

  function editLiteral(list: ItemList): FileEdit[] {
    const found = findNestedItem(list, source)
    if (!found || (found.rest.length > 0 && found.item.value.kind === 'literal')) return []
    const { file } = list
    const { item, rest } = found
    const origin = { file, expression: item.value }
    const access = printAttributeAccess(printOperandText(origin), rest)
    const valueText =
      rest.length === 0
        ? printConvertedSource(origin, conversion)
        : printConvertedText(context.getFacts(from).mayBeAbsent ? `try(${access}, null)` : access)
    const targetItem = findListItem(list, target[0])
    if (targetItem && hasArrayPrefix(source, target)) return [createValueEdit(file, targetItem.value, valueText)]
    const isInPlace = source.length === 1 && (!targetItem || targetItem === item) && !target.includes(ANY_ELEMENT)
    if (isInPlace && !keepsSource) {
      const isConverted = conversion !== undefined || target.length > 1
      const valueEdit = createValueEdit(file, item.value, printNestedObject(target.slice(1), valueText))
      return [createKeyEdit(file, item, target[0]!), ...(isConverted ? [valueEdit] : [])]
    }
    // `valueText` may use `each` or an iterator, which a local value cannot.
    const writeContext = { getFacts: context.getFacts }
    const writer = new LiteralEditor(createWriteChange(to, valueText, writeContext), writeContext)
    const isDeleted = !keepsSource && rest.length === 0
    return [
      ...(isDeleted ? [createItemDeletionEdit(found.list, item, true)] : []),
      ...writer.editList(list, path.length),
    ]
  }

  function printOverlay(operand: string, isPartial: boolean): string {
    const [name, ...rest] = target as [string, ...string[]]
    const hasSiblings = rest.length > 0 && name !== source[0] && context.getFacts([...path, name]).mayBePresent
    const printValueText = (access: string): string => {
      const nestedText = printNestedObject(rest, printConvertedText(access))
      return hasSiblings ? `merge(try(${printAttributeAccess(operand, [name])}, {}), ${nestedText})` : nestedText
    }
    return isPartial || context.getFacts(from).mayBeAbsent
      ? printOptionalOverlay(operand, source, name, printValueText)
      : printNestedObject([name], printValueText(printAttributeAccess(operand, source)))
  }

  // Attributes that gather in one object must see those that an earlier overlay has put there.
  const isSeparable = target.length === 1 || !context.getFacts([...path, target[0]!]).mayBePresent
  return { path, editLiteral, printOverlay, readName: isSeparable ? source[0] : undefined }
}

export function createObjectChange(operation: InputOperation, context: EditContext): ObjectChange {
  if (operation.kind === 'move') return createMoveChange(operation, context)
  return operation.kind === 'set'
    ? createWriteChange(operation.path, printValue(operation.value), context)
    : createRemovalChange(operation.path)
}
