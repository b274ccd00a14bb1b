import { appendItem } from '../../lists.ts'
import {
  createDraftBlock,
  type DraftArgument,
  type DraftBlock,
  type DraftItem,
  type UndeletedDraftItem,
  markItemDeleted,
  withItemChanges,
} from './items.ts'

export type ArgumentPath = readonly string[]

const pathCache = new Map<string, ArgumentPath>([['', []]])

export function parseArgumentPath(dottedPath: string): ArgumentPath {
  let path = pathCache.get(dottedPath)
  if (!path) pathCache.set(dottedPath, (path = dottedPath.split('.')))
  return path
}

/** Splits `dottedPath` into the path of its parent block and its last name. */
export function splitParentAndName(dottedPath: string): [parent: ArgumentPath, name: string] {
  const path = parseArgumentPath(dottedPath)
  return [path.slice(0, -1), path.at(-1)!]
}

export function findItemsByName(block: DraftBlock, name: string): UndeletedDraftItem[] {
  return block.items.filter((item): item is UndeletedDraftItem => item.name === name)
}

export function findBlocksByName(block: DraftBlock, name: string): DraftBlock[] {
  return block.items.filter((item): item is DraftBlock => item.name === name && item.kind === 'block')
}

// The four lookups below run thousands of times for each root, so they allocate no closure or iterator.

/** Returns the effective argument called `name`: the last one, if an override repeats it. */
export function findArgumentByName({ items }: DraftBlock, name: string): DraftArgument | undefined {
  for (let index = items.length - 1; index >= 0; index--) {
    const item = items[index]!
    if (item.name === name && item.kind === 'argument') return item
  }
  return undefined
}

/** Whether an override file replaces `item`. */
export function isReplacedByOverride({ name, layer }: UndeletedDraftItem, { items }: DraftBlock): boolean {
  for (let index = 0; index < items.length; index++)
    if (items[index]!.layer > layer && items[index]!.name === name) return true
  return false
}

export function findItemsAtPath(body: DraftBlock, path: ArgumentPath, depth = 0): UndeletedDraftItem[] {
  if (depth === path.length) return [body]
  const { items } = body
  const name = path[depth]
  let matches: UndeletedDraftItem[] = []
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as UndeletedDraftItem
    if (item.name !== name) continue
    if (depth === path.length - 1) matches = appendItem(matches, item)
    else if (item.kind === 'block') matches = findItemsAtPath(item, path, depth + 1).reduce(appendItem, matches)
  }
  return matches
}

/** Whether `block` contains `path`, or an argument at a prefix of `path` whose value may contain the rest. */
export function isPathConfigured(block: DraftBlock, path: ArgumentPath, depth = 0): boolean {
  if (depth >= path.length) return true
  const { items } = block
  const name = path[depth]
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!
    if (item.name === name && (item.kind !== 'block' || isPathConfigured(item, path, depth + 1))) return true
  }
  return false
}

/** Replaces each item called `name` with the result of `mapItem`. */
export function mapItemsByName(
  block: DraftBlock,
  name: string,
  mapItem: (item: UndeletedDraftItem) => DraftItem | DraftItem[],
): DraftBlock {
  let items: DraftItem[] | undefined
  for (let index = 0; index < block.items.length; index++) {
    const item = block.items[index]!
    const result = item.name === name ? mapItem(item as UndeletedDraftItem) : item
    if (result !== item) items ??= block.items.slice(0, index)
    if (Array.isArray(result)) items!.push(...result)
    else items?.push(result)
  }
  return items ? withItemChanges(block, { items }) : block
}

export function removeItemsByName(block: DraftBlock, name: string): DraftBlock {
  return mapItemsByName(block, name, markItemDeleted)
}

function insertItems(block: DraftBlock, index: number, items: UndeletedDraftItem[]): DraftBlock {
  return items.length === 0 ? block : withItemChanges(block, { items: block.items.toSpliced(index, 0, ...items) })
}

/** Adds an argument after the leading arguments, or a block at the end but before `lifecycle`. */
export function addDraftItem(block: DraftBlock, item: UndeletedDraftItem): DraftBlock {
  const layer = block.name === '' ? item.layer : block.layer
  const mustFollowItem = (sibling: DraftItem): boolean =>
    sibling.layer > layer ||
    (sibling.layer === layer && sibling.kind === 'block' && (item.kind === 'argument' || sibling.name === 'lifecycle'))
  const index = block.items.findIndex(mustFollowItem)
  return insertItems(block, index < 0 ? block.items.length : index, [withItemChanges(item, { layer })])
}

/** Adds `items` after `source`, the block that they were lifted out of. */
export function insertItemsAfterFormerParent(
  block: DraftBlock,
  source: DraftBlock,
  items: UndeletedDraftItem[],
): DraftBlock {
  const index = block.items.findLastIndex(
    (item) => item.liftedFrom === source.key || (item.kind === 'block' && item.key === source.key),
  )
  return insertItems(
    block,
    index + 1,
    items.map((item) => withItemChanges(item, { layer: source.layer, liftedFrom: source.key })),
  )
}

/** Returns `body` with an empty block added for each missing segment of the path. */
export function ensureBlocksAtPath(body: DraftBlock, [name, ...rest]: ArgumentPath, layer = 0): DraftBlock {
  if (name === undefined) return body
  const bodyWithBlock =
    findBlocksByName(body, name).length > 0 ? body : addDraftItem(body, createDraftBlock(name, [], layer))
  return mapItemsByName(bodyWithBlock, name, (item) =>
    item.kind === 'block' ? ensureBlocksAtPath(item, rest, item.layer) : item,
  )
}

/**
 * Updates every block at `path` that is not in `skippedBlockKeys`. `ancestors` runs from the body to the block's
 * parent.
 */
export function updateBlocksAtPath(
  body: DraftBlock,
  path: ArgumentPath,
  skippedBlockKeys: ReadonlySet<number>,
  updateBlock: (block: DraftBlock, ancestors: DraftBlock[]) => DraftBlock,
  ancestors: DraftBlock[] = [],
): DraftBlock {
  if (skippedBlockKeys.has(body.key)) return body
  const name = path[ancestors.length]
  if (name === undefined) return updateBlock(body, ancestors)
  return mapItemsByName(body, name, (item) =>
    item.kind === 'block' ? updateBlocksAtPath(item, path, skippedBlockKeys, updateBlock, [...ancestors, body]) : item,
  )
}

/** Returns the path of the deepest block that contains both `a` and `b`. */
export function getCommonParentPath(a: ArgumentPath, b: ArgumentPath): ArgumentPath {
  let length = 0
  while (length < Math.min(a.length, b.length) - 1 && a[length] === b[length]) length++
  return a.slice(0, length)
}
