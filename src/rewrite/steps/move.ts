import { Unknown } from '../../hcl/evaluator/value.ts'
import type { RuleEditOfKind } from '../../matrix/entries/model.ts'
import { type BlockInstance, evaluateConfigPath } from '../draft/block-instances.ts'
import { getExpressionAtPath, moveBlockOutOfParent } from '../draft/dynamic.ts'
import type { DraftExpression } from '../draft/expression.ts'
import {
  createDraftBlock,
  type DraftArgument,
  type DraftBlock,
  type UndeletedDraftItem,
  markItemDeleted,
  withItemChanges,
} from '../draft/items.ts'
import { composeExpression, substitutePlaceholders } from '../draft/placeholders.ts'
import { getReferencedResource } from '../draft/reference.ts'
import { isEmptyValue } from '../draft/state-values.ts'
import {
  addDraftItem,
  insertItemsAfterFormerParent,
  type ArgumentPath,
  ensureBlocksAtPath,
  findArgumentByName,
  findBlocksByName,
  findItemsAtPath,
  findItemsByName,
  getCommonParentPath,
  isReplacedByOverride,
  mapItemsByName,
  parseArgumentPath,
  removeItemsByName,
  updateBlocksAtPath,
} from '../draft/tree.ts'
import { mayBeNull, type StepContext, updateBlocksWithInstances } from './context.ts'
import { coalesceExpressions, setDraftArgument } from './write-value.ts'

type MoveEdit = RuleEditOfKind<'move'>

export function applyMoveEdit(body: DraftBlock, edit: MoveEdit, context: StepContext): DraftBlock {
  const [from, to] = [parseArgumentPath(edit.from), parseArgumentPath(edit.to)]
  if (findItemsAtPath(body, from).length === 0) return body
  const parent = getCommonParentPath(from, to)
  const [source, target] = [from.slice(parent.length), to.slice(parent.length)]
  return updateBlocksWithInstances(body, parent, context, (block, getBlockInstances) => {
    const convertExpression = (expression: DraftExpression): DraftExpression =>
      convertMovedValue(expression, edit, getBlockInstances, context)
    if (source.length === 1 && target.length === 1)
      return renameItems(block, source[0]!, target[0]!, convertExpression, context)
    const items = liftItems(block, source, convertExpression).map((item) =>
      withItemChanges(item, { name: target.at(-1)! }),
    )
    if (items.length === 0 && findItemsAtPath(block, source).length === 0) return block
    if (
      findBlocksByName(block, target[0]!).some(({ dynamic }) => dynamic) &&
      target.length > 1 &&
      wouldLoseValue(getBlockInstances(), from, to)
    )
      context.failureReason = `${edit.from} has a value where the dynamic ${target[0]} block yields nothing.`
    const blockWithItems = moveOverriddenArguments(block, source, target, convertExpression).reduce(
      addDraftItem,
      insertAtTarget(block, source, target, items, context),
    )
    return updateBlocksAtPath(blockWithItems, source.slice(0, -1), context.skippedBlockKeys, (parentBlock) =>
      removeItemsByName(parentBlock, source.at(-1)!),
    )
  })
}

/**
 * Moves each overridden argument into a separate block, since some users may lack the override file. Skipped if the
 * overriding value is empty: its block may be dropped, and the overridden block would then take effect.
 */
function moveOverriddenArguments(
  block: DraftBlock,
  source: ArgumentPath,
  target: ArgumentPath,
  convertExpression: (expression: DraftExpression) => DraftExpression,
): DraftBlock[] {
  const effectiveArgument =
    source.length === 1 && target.length === 2 ? findArgumentByName(block, source[0]!) : undefined
  if (!effectiveArgument || findBlocksByName(block, target[0]!).length > 0) return []
  const { constant } = effectiveArgument.value
  if (constant !== undefined && isEmptyValue(constant)) return []
  return findItemsByName(block, effectiveArgument.name).flatMap((item) =>
    item.kind === 'argument' && item !== effectiveArgument
      ? createDraftBlock(
          target[0]!,
          [withItemChanges(item, { name: target[1]!, value: convertExpression(item.value) })],
          item.layer,
        )
      : [],
  )
}

function wouldLoseValue(blockInstances: BlockInstance[], from: ArgumentPath, to: ArgumentPath): boolean {
  return blockInstances.some((blockInstance) => {
    const { value } = evaluateConfigPath(blockInstance, from)
    return (
      (value instanceof Unknown || !isEmptyValue(value)) &&
      evaluateConfigPath(blockInstance, to.slice(0, -1)).value !== true
    )
  })
}

function convertMovedValue(
  value: DraftExpression,
  { as, asNullable }: MoveEdit,
  getBlockInstances: () => BlockInstance[],
  context: StepContext,
): DraftExpression {
  if (!as || value.constant === null) return value
  const values = getBlockInstances().map(({ scope }) => value.evaluateInScope(scope))
  const isNullable = values.some(mayBeNull) || (asNullable !== undefined && values.includes(''))
  // A conditional or a lookup may give null for inputs other than the current ones.
  const mayBeUnset = isNullable || /\bnull\b|""/.test(value.text)
  const template = (mayBeUnset && asNullable) || as
  const owner = /\bowner\b/.test(template.text) ? getReferencedResource(value) : value
  if (!owner) context.failureReason = 'Its value is not a plain reference to another resource.'
  const result = substitutePlaceholders(template, (root, names) =>
    names.length > 0 ? undefined : { value, owner }[root],
  )
  return mayBeUnset && !asNullable ? composeExpression('value == null ? null : result', { value, result }) : result
}

function renameItems(
  block: DraftBlock,
  from: string,
  to: string,
  convertExpression: (expression: DraftExpression) => DraftExpression,
  context: StepContext,
): DraftBlock {
  const targetArgument = from === to ? undefined : findArgumentByName(block, to)
  const sourceArgument = findArgumentByName(block, from)
  if (targetArgument && sourceArgument && targetArgument.layer === sourceArgument.layer)
    return removeItemsByName(
      setDraftArgument(block, to, coalesceExpressions(convertExpression(sourceArgument.value), targetArgument.value)),
      from,
    )
  return mapItemsByName(block, from, (item) => {
    if (item.kind === 'block')
      return context.skippedBlockKeys.has(item.key) ? item : withItemChanges(item, { name: to })
    const value = convertExpression(item.value)
    // In an override, null is kept because it cancels the overridden value.
    const isNowUnset = value.constant === null && item.value.constant !== null && item.layer === 0
    return isNowUnset ? markItemDeleted(item) : withItemChanges(item, { name: to, value })
  })
}

/** Returns the argument or blocks at `path`, rewritten to be valid directly in `block`. */
function liftItems(
  block: DraftBlock,
  path: ArgumentPath,
  convertExpression: (expression: DraftExpression) => DraftExpression,
): UndeletedDraftItem[] {
  const sourceArguments = findItemsAtPath(block, path).filter((item): item is DraftArgument => item.kind === 'argument')
  if (sourceArguments.length === 0) return liftBlocks(block, path)
  const expression = getExpressionAtPath(block, path)
  return expression ? [withItemChanges(sourceArguments.at(-1)!, { value: convertExpression(expression) })] : []
}

function liftBlocks(block: DraftBlock, [name, ...rest]: ArgumentPath): DraftBlock[] {
  const blocks = findBlocksByName(block, name!).filter((child) => !isReplacedByOverride(child, block))
  if (rest.length === 0) return blocks
  return blocks.flatMap((parentBlock) =>
    liftBlocks(parentBlock, rest).map((nestedBlock) => moveBlockOutOfParent(nestedBlock, parentBlock)),
  )
}

function insertAtTarget(
  block: DraftBlock,
  source: ArgumentPath,
  target: ArgumentPath,
  items: UndeletedDraftItem[],
  context: StepContext,
): DraftBlock {
  const anchor = findItemsByName(block, source[0]!).at(-1)!
  const isNullArgument = (item: UndeletedDraftItem): boolean => item.kind === 'argument' && item.value.constant === null
  if (items.every(isNullArgument)) return block
  const parent = target.slice(0, -1)
  return updateBlocksAtPath(
    ensureBlocksAtPath(block, parent, anchor.layer),
    parent,
    context.skippedBlockKeys,
    (parentBlock) => {
      const [firstItem] = items
      const targetArgument = findArgumentByName(parentBlock, target.at(-1)!)
      if (firstItem?.kind === 'argument' && targetArgument)
        return setDraftArgument(
          parentBlock,
          targetArgument.name,
          coalesceExpressions(firstItem.value, targetArgument.value),
        )
      if (parentBlock === block && anchor.kind === 'block')
        return insertItemsAfterFormerParent(parentBlock, anchor, items)
      return items.reduce<DraftBlock>(
        (result, item) => addDraftItem(result, withItemChanges(item, { layer: anchor.layer })),
        parentBlock,
      )
    },
  )
}
