import { parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import type { Block, Body, HclAttribute, SourceFile, Span } from '../../hcl/syntax.ts'
import type { MergedBlock } from '../../workspace/model.ts'
import { createSourceExpression, type DraftExpression } from './expression.ts'

// A draft is a block's configuration after edits. Drafts are immutable, so releases with the same edits share them, and
// an edit that changes nothing returns its input.

export interface ItemOrigin<Node = HclAttribute | Block> {
  file: SourceFile
  parent: Body
  node: Node
}

interface DraftItemBase<Node> {
  name: string
  /** The index of the declaration that contains the item: 0 for the primary one, then each override. */
  layer: number
  origin?: ItemOrigin<Node>
  isEdited: boolean
  /** The `key` of the block that the item was lifted out of, so that lifted items keep their order. */
  liftedFrom?: number
}

export interface DraftArgument extends DraftItemBase<HclAttribute> {
  kind: 'argument'
  value: DraftExpression
  /** The value in `origin`, before any edit. */
  originalValue?: DraftExpression
  /** Comments to print above the argument. */
  notes?: string[]
}

export interface DynamicIteration {
  forEach: DraftExpression
  iterator: string
}

export interface DraftBlock extends DraftItemBase<Block> {
  kind: 'block'
  /** Identifies the block across edits. */
  key: number
  items: DraftItem[]
  dynamic?: DynamicIteration
}

/** Marks the position of a deleted or moved item, so that its comments are kept. */
export interface DeletedItem extends DraftItemBase<HclAttribute | Block> {
  kind: 'gone'
  /** The part of the item whose comments an edit has copied elsewhere. */
  movedSpan?: Span
}

export type UndeletedDraftItem = DraftArgument | DraftBlock
export type DraftItem = UndeletedDraftItem | DeletedItem

let lastKey = 0
const IS_EDITED = { isEdited: true }

// Each kind has one constructor that sets every field, since V8 reads objects of many shapes several times more slowly.

export function createDraftBlock(
  name: string,
  items: DraftItem[] = [],
  layer = 0,
  origin?: ItemOrigin<Block>,
): DraftBlock {
  return {
    kind: 'block',
    name,
    layer,
    origin,
    isEdited: !origin,
    liftedFrom: undefined,
    key: ++lastKey,
    items,
    dynamic: undefined,
  }
}

export function createDraftArgument(
  name: string,
  value: DraftExpression,
  layer = 0,
  origin?: ItemOrigin<HclAttribute>,
): DraftArgument {
  return {
    kind: 'argument',
    name,
    layer,
    origin,
    isEdited: !origin,
    liftedFrom: undefined,
    value,
    originalValue: origin && value,
    notes: undefined,
  }
}

export function withItemChanges<T extends UndeletedDraftItem>(item: T, changes: Partial<T>): T {
  const copy = item.kind === 'block' ? createDraftBlock(item.name) : createDraftArgument(item.name, item.value)
  return Object.assign(copy, item, changes, IS_EDITED)
}

export function markItemDeleted({ layer, origin }: UndeletedDraftItem): DeletedItem {
  return { kind: 'gone', name: '', layer, origin, isEdited: true }
}

function convertBlock(origin: ItemOrigin<Block>, layer: number): DraftBlock {
  const { file, node } = origin
  const block = createDraftBlock(node.type, [], layer, origin)
  const dynamic = parseDynamicBlock(node)
  block.items = createDraftItems(file, (dynamic?.content ?? node).body, layer)
  if (dynamic) {
    block.name = node.labels[0] ?? ''
    block.dynamic = { forEach: createSourceExpression(file, dynamic.forEach), iterator: dynamic.iteratorName }
  }
  return block
}

export function createDraftItems(file: SourceFile, parent: Body, layer: number): UndeletedDraftItem[] {
  const items: UndeletedDraftItem[] = parent.attributes.map((node) =>
    createDraftArgument(node.name, createSourceExpression(file, node.value), layer, { file, parent, node }),
  )
  for (const node of parent.blocks) items.push(convertBlock({ file, parent, node }, layer))
  return items.sort((a, b) => a.origin!.node.start - b.origin!.node.start)
}

/** Creates the draft of a top-level block, including its overrides. */
export function createDraftBody({ declarations }: MergedBlock): DraftBlock {
  const body = createDraftBlock('')
  body.isEdited = false
  declarations.forEach(({ file, block }, layer) => body.items.push(...createDraftItems(file, block.body, layer)))
  return body
}
