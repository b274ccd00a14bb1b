import { isSpanWithin } from '../../hcl/location.ts'
import { parenthesizeOperand } from '../../hcl/printer/print.ts'
import type { RuleEditOfKind } from '../../matrix/entries/model.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { removeDuplicates } from '../../lists.ts'
import { parseOptionalElement, substituteInItems } from '../draft/dynamic.ts'
import { createLiteralExpression, createTextExpression } from '../draft/expression.ts'
import { createDraftArgument, type DraftBlock, type DraftItem, markItemDeleted } from '../draft/items.ts'
import { findBlocksByName, findItemsByName, splitParentAndName, updateBlocksAtPath } from '../draft/tree.ts'
import { reindentText } from '../print/indent.ts'
import { detectIndentUnit } from '../print/indent.ts'
import { getSpanWithComments, NativePrinter } from '../print/native.ts'
import { findContentSource } from '../print/printable-block.ts'
import type { StepContext } from './context.ts'

/** Prints `items`, the content of `block`, as an object expression with the block's comments and layout. */
function printObject(block: DraftBlock, items: DraftItem[], path: string, context: StepContext): string {
  const names = removeDuplicates(items.flatMap((item) => (item.kind === 'block' ? item.name : [])))
  const { items: converted } = names.reduce((parent, name) => convertBlocks(parent, name, `${path}.${name}`, context), {
    ...block,
    items,
  } as DraftBlock)
  const source = findContentSource(block)
  if (source?.file.syntax !== 'native') {
    const lines = converted.flatMap((item) => (item.kind === 'argument' ? `${item.name} = ${item.value.text}` : []))
    return printIndented('{', lines, '}', '  ')
  }
  return `{${new NativePrinter(source.file, converted).printBody(converted, source, '')}}`.replaceAll('\r\n', '\n')
}

function printIndented(opening: string, lines: string[], closing: string, indent: string): string {
  return `${reindentText([opening, ...lines].join('\n'), '', indent)}\n${closing}`
}

/** Lists the comments of `block` that `printObject` omits: those around it, and those of a `dynamic` wrapper. */
function listOuterComments(block: DraftBlock): string[] {
  const { origin } = block
  if (origin?.file.syntax !== 'native') return []
  const [outerSpan, content] = [getSpanWithComments(origin), findContentSource(block)!.body]
  const innerSpans = block.dynamic ? [content, ...origin.node.body.attributes.map(({ value }) => value)] : [content]
  return origin.file.comments
    .filter((comment) => isSpanWithin(comment, outerSpan) && !innerSpans.some((span) => isSpanWithin(comment, span)))
    .map(({ start, end }) => origin.file.text.slice(start, end).replaceAll('\r\n', '\n').trimEnd())
}

/** Prints the `for` expression that yields one object for each block that the `dynamic` block `block` generates. */
function printForExpression(block: DraftBlock, path: string, context: StepContext, indent: string): string {
  const { forEach, iterator } = block.dynamic!
  const originalText = printObject(block, block.items, path, context)
  const [key, item] = ['key', 'item'].map((name) => {
    while (new RegExp(String.raw`(?<![\w.])${name}\b(?!\s*=[^=>])`).test(originalText)) name = `${iterator}_${name}`
    return name
  }) as [string, string]
  const printContent = (keyText: string): string => {
    const element = { key: createTextExpression(keyText), value: createTextExpression(item) }
    return printObject(block, substituteInItems(block.items, iterator, element), path, context)
  }
  const content = printContent(key)
  const variables = content === printContent('null') ? item : `${key}, ${item}`
  const collection = forEach.syntax.kind === 'conditional' ? `(${forEach.text})` : forEach.text
  return printIndented(
    '[',
    [...listOuterComments(block), `for ${variables} in ${collection} : ${content}`],
    ']',
    indent,
  )
}

function printList(blocks: DraftBlock[], path: string, context: StepContext, indent: string): string {
  const runs: DraftBlock[][] = []
  for (const block of blocks) {
    const lastRun = runs.at(-1)
    if (lastRun && !block.dynamic && !lastRun[0]!.dynamic) lastRun.push(block)
    else runs.push([block])
  }
  const lists = runs.map((run) => {
    if (run[0]!.dynamic) return printForExpression(run[0]!, path, context, indent)
    const lines = run.flatMap((block) => [
      ...listOuterComments(block),
      `${printObject(block, block.items, path, context)},`,
    ])
    return printIndented('[', lines, ']', indent)
  })
  const callArguments = lists.map((list) => `${list},`)
  return lists.length === 1 ? lists[0]! : printIndented('concat(', callArguments, ')', indent)
}

/** Prints the value of a single `block`. Undefined if its presence cannot be written as a condition. */
function printOptionalObject(block: DraftBlock, path: string, context: StepContext): string | undefined {
  if (!block.dynamic) return printObject(block, block.items, path, context)
  const optionalElement = parseOptionalElement(block.dynamic.forEach)
  if (!optionalElement) return undefined
  const { isPresent, value } = optionalElement
  const items = substituteInItems(block.items, block.dynamic.iterator, { key: createLiteralExpression(0), value })
  const object = printObject(block, items, path, context)
  if (isPresent.constant === true) return object
  const { text, syntax } = isPresent
  return `${syntax.kind === 'conditional' ? parenthesizeOperand(text, syntax) : text} ? ${object} : null`
}

/** Replaces the blocks `name` of `parent` with the argument at `path`, separately in each override file. */
function convertBlocks(parent: DraftBlock, name: string, path: string, context: StepContext): DraftBlock {
  const argumentName = splitParentAndName(path)[1]
  const isSingle = getSchemaAttribute(context.subject, path, context.release)?.type === 'object'
  const blocksByLayer = Map.groupBy(findBlocksByName(parent, name), ({ layer }) => layer)
  if (blocksByLayer.size === 0) return parent
  if (findItemsByName(parent, argumentName).some(({ kind, layer }) => kind === 'argument' && blocksByLayer.has(layer)))
    context.failureReason = `${name} blocks and the argument ${argumentName} are both written.`
  const items = parent.items.flatMap((item): DraftItem[] => {
    if (item.kind !== 'block' || item.name !== name) return [item]
    const blocks = blocksByLayer.get(item.layer)!
    const object = isSingle && blocks.length === 1 ? printOptionalObject(item, path, context) : undefined
    const deletedItem = markItemDeleted(item)
    // An object has no place for the comments around its block, so the printer keeps those.
    deletedItem.movedSpan = item.origin && (object ? findContentSource(item)!.body : { start: 0, end: Infinity })
    if (item !== blocks[0]) return [deletedItem]
    const indent = item.origin?.file.syntax === 'native' ? detectIndentUnit(item.origin.file) : '  '
    const list = object ? '' : printList(blocks, path, context, indent)
    const value = createTextExpression(object ?? (isSingle ? `one(${list})` : list))
    return [deletedItem, createDraftArgument(argumentName, value, item.layer)]
  })
  return { ...parent, items, isEdited: true }
}

/** Converts blocks, with the blocks in them, into one argument: an object or a list of objects, as the schema has it. */
export function applyToArgumentEdit(
  body: DraftBlock,
  edit: RuleEditOfKind<'toArgument'>,
  context: StepContext,
): DraftBlock {
  const [parent, name] = splitParentAndName(edit.path)
  return updateBlocksAtPath(body, parent, context.skippedBlockKeys, (block) =>
    convertBlocks(block, name, edit.to ?? edit.path, context),
  )
}
