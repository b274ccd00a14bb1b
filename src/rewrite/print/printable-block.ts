import { findContentBlock } from '../../hcl/dynamic-block.ts'
import type { Body, SourceFile } from '../../hcl/syntax.ts'
import { usesIterator } from '../draft/dynamic.ts'
import { createTextExpression } from '../draft/expression.ts'
import {
  createDraftArgument,
  createDraftBlock,
  createDraftItems,
  type DraftBlock,
  type DraftItem,
  withItemChanges,
} from '../draft/items.ts'
import { addDraftItem, findArgumentByName, mapItemsByName } from '../draft/tree.ts'

export interface SourceBody {
  file: SourceFile
  body: Body
}

/** A block in its source form: a dynamic block is a labelled `dynamic` block around a `content` block. */
export interface PrintableBlock {
  type: string
  label?: string
  items: DraftItem[]
  /** The source body whose layout and comments are kept. */
  source?: SourceBody
}

const contentSources = new WeakMap<DraftBlock, SourceBody | undefined>()

/** Returns the source body that holds the items of `block`: for a `dynamic` block, that of `content`. */
export function findContentSource({ origin }: DraftBlock): SourceBody | undefined {
  const content = origin?.node.type === 'dynamic' ? findContentBlock(origin.node) : undefined
  return origin && { file: origin.file, body: (content ?? origin.node).body }
}

export function toPrintableBlock(block: DraftBlock): PrintableBlock {
  const { origin, dynamic, items, name } = block
  const source = contentSources.get(block) ?? (origin && { file: origin.file, body: origin.node.body })
  if (!dynamic) return { type: name, items, source }

  const oldContent = origin?.node.type === 'dynamic' ? findContentBlock(origin.node) : undefined
  let wrapper = createDraftBlock('dynamic', oldContent ? createDraftItems(origin!.file, origin!.node.body, 0) : [])
  const setWrapperArgument = (argument: string, value: typeof dynamic.forEach): void => {
    if (!findArgumentByName(wrapper, argument)) wrapper = addDraftItem(wrapper, createDraftArgument(argument, value))
    else if (findArgumentByName(wrapper, argument)!.value.text !== value.text)
      wrapper = mapItemsByName(wrapper, argument, (item) =>
        item.kind === 'argument' ? withItemChanges(item, { value }) : item,
      )
  }
  setWrapperArgument('for_each', dynamic.forEach)
  if (dynamic.iterator !== name && usesIterator(block) && !findArgumentByName(wrapper, 'iterator'))
    setWrapperArgument(
      'iterator',
      createTextExpression(origin?.file.syntax === 'json' ? `"${dynamic.iterator}"` : dynamic.iterator),
    )

  if (oldContent) {
    wrapper = mapItemsByName(wrapper, 'content', (item) =>
      item.kind === 'block' ? withItemChanges(item, { items }) : item,
    )
    return { type: 'dynamic', label: name, items: wrapper.items, source }
  }
  const content = createDraftBlock('content', items)
  contentSources.set(content, source)
  return { type: 'dynamic', label: name, items: [...wrapper.items, content] }
}
