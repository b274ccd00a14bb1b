import type { RuleEditOfKind } from '../../matrix/entries/model.ts'
import { type BlockInstance, listBlockInstances, listChildInstances } from '../draft/block-instances.ts'
import { addFallbackBlock, getExpressionAtPath, makeBlockConditional } from '../draft/dynamic.ts'
import {
  createLiteralExpression,
  createTextExpression,
  type DraftExpression,
  NULL_EXPRESSION,
} from '../draft/expression.ts'
import { addIgnoredPath, toTraversalSteps } from '../draft/ignore-changes.ts'
import { createDraftArgument, createDraftBlock, type DraftBlock, markItemDeleted } from '../draft/items.ts'
import { composeExpression, type PlaceholderResolver, substitutePlaceholders } from '../draft/placeholders.ts'
import {
  findArgumentByName,
  findItemsAtPath,
  mapItemsByName,
  parseArgumentPath,
  removeItemsByName,
  splitParentAndName,
  updateBlocksAtPath,
} from '../draft/tree.ts'
import { mayBeNull, type StepContext, updateBlocksWithInstances } from './context.ts'
import { listBlockIndexesFromRoot, setDraftArgument } from './write-value.ts'

/** Resolves `config.PATH` for an expression in the last of `blocks`, which run from the body downward. */
function createConfigResolver(blocks: DraftBlock[]): PlaceholderResolver {
  const expressions = new Map<string, DraftExpression>()
  return (root, path) => {
    if (root !== 'config') return undefined
    let depth = 0
    while (depth + 1 < blocks.length && blocks[depth + 1]!.name === path[depth]) depth++
    const key = path.join('.')
    if (!expressions.has(key))
      expressions.set(key, getExpressionAtPath(blocks[depth]!, path.slice(depth)) ?? NULL_EXPRESSION)
    return expressions.get(key)
  }
}

export function applySetEdit(body: DraftBlock, edit: RuleEditOfKind<'set'>, context: StepContext): DraftBlock {
  const [parent, name] = splitParentAndName(edit.path)
  return updateBlocksAtPath(body, parent, context.skippedBlockKeys, (block, ancestors) => {
    const existing = findArgumentByName(block, name)
    if (existing && edit.ifAbsent) return block
    const value = substitutePlaceholders(edit.to, createConfigResolver([...ancestors, block]))
    if (value.constant === null) return removeItemsByName(block, name)
    return existing?.value.text === value.text ? block : setDraftArgument(block, name, value)
  })
}

export function applyRemoveEdit(body: DraftBlock, edit: RuleEditOfKind<'remove'>, context: StepContext): DraftBlock {
  const [parent, name] = splitParentAndName(edit.path)
  return updateBlocksAtPath(body, parent, context.skippedBlockKeys, (block) =>
    mapItemsByName(block, name, (item) => {
      if (item.kind === 'argument') return edit.ifEmpty ? item : markItemDeleted(item)
      const isKept =
        context.skippedBlockKeys.has(item.key) || (edit.ifEmpty && item.items.some(({ kind }) => kind !== 'gone'))
      return isKept ? item : markItemDeleted(item)
    }),
  )
}

export function applyConditionalRemovalEdit(
  body: DraftBlock,
  edit: RuleEditOfKind<'keepIf'>,
  context: StepContext,
): DraftBlock {
  const [parent, name] = splitParentAndName(edit.path)
  return updateBlocksAtPath(body, parent, context.skippedBlockKeys, (parentBlock, ancestors) =>
    mapItemsByName(parentBlock, name, (item) => {
      if (item.kind !== 'block' || context.skippedBlockKeys.has(item.key)) return item
      const condition = substitutePlaceholders(edit.condition, createConfigResolver([...ancestors, parentBlock, item]))
      const { constant } = condition
      if (constant === undefined) return makeBlockConditional(item, condition)
      return constant === true || constant === 'true' ? item : markItemDeleted(item)
    }),
  )
}

export function applyAddBlockEdit(
  body: DraftBlock,
  edit: RuleEditOfKind<'addBlock'>,
  context: StepContext,
): DraftBlock {
  const [parent, name] = splitParentAndName(edit.path)
  return updateBlocksWithInstances(body, parent, context, (block, getBlockInstances) => {
    const hasBlock = (blockInstance: BlockInstance): boolean =>
      listChildInstances(blockInstance, name).some(({ isPresent }) => isPresent === true)
    return getBlockInstances().every(hasBlock) ? block : addFallbackBlock(block, createDraftBlock(name))
  })
}

export function applyIgnoreEdit(body: DraftBlock, edit: RuleEditOfKind<'ignore'>, context: StepContext): DraftBlock {
  const isSkipped = (blockInstance?: BlockInstance): boolean =>
    !!blockInstance && (context.skippedBlockKeys.has(blockInstance.block.key) || isSkipped(blockInstance.parent))
  if (edit.ifAbsent && findItemsAtPath(body, parseArgumentPath(edit.path)).length > 0) return body
  context.followUp ??= edit.followUp
  return listBlockInstances(body, context.deployedInstances, splitParentAndName(edit.path)[0])
    .filter((blockInstance) => !isSkipped(blockInstance))
    .reduce(
      (result, blockInstance) =>
        addIgnoredPath(
          result,
          toTraversalSteps(parseArgumentPath(edit.path), listBlockIndexesFromRoot(blockInstance)),
          context.isJson,
          edit.why,
        ),
      body,
    )
}

/** Returns `list` as the `for_each` of a `dynamic` block, which rejects null. */
export function createForEachExpression(list: DraftExpression, blockInstances: BlockInstance[]): DraftExpression {
  const isNullable =
    list.syntax.kind !== 'tuple' &&
    list.syntax.kind !== 'for' &&
    (blockInstances.some(({ scope }) => mayBeNull(list.evaluateInScope(scope))) || /\bnull\b/.test(list.text))
  return isNullable ? composeExpression('all == null ? [] : all', { all: list }) : list
}

/** Converts a list argument into one block for each member. */
export function applyToBlocksEdit(
  body: DraftBlock,
  edit: RuleEditOfKind<'toBlocks'>,
  context: StepContext,
): DraftBlock {
  const [from, name] = [parseArgumentPath(edit.from), parseArgumentPath(edit.to).at(-1)!]
  return updateBlocksWithInstances(body, from.slice(0, -1), context, (block, getBlockInstances) =>
    mapItemsByName(block, from.at(-1)!, (item) => {
      if (item.kind !== 'argument') return item
      const createMemberBlock = (member: DraftExpression): DraftBlock =>
        createDraftBlock(name, [createDraftArgument(edit.argument, member, item.layer)], item.layer)
      const members = item.value.constant
      if (members !== undefined)
        return [
          markItemDeleted(item),
          ...[members ?? []].flat().map((member) => createMemberBlock(createLiteralExpression(member))),
        ]
      const forEach = createForEachExpression(item.value, getBlockInstances())
      return [
        markItemDeleted(item),
        { ...createMemberBlock(createTextExpression(`${name}.value`)), dynamic: { forEach, iterator: name } },
      ]
    }),
  )
}
