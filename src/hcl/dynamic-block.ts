import { withBindings } from './evaluator/evaluate.ts'
import type { Scope, Value } from './evaluator/value.ts'
import { parseStaticTraversal } from './static-traversal.ts'
import type { Block, Expression } from './syntax.ts'
import { findBodyAttribute } from './walk.ts'

export interface DynamicBlock {
  forEach: Expression
  iteratorName: string
  content: Block
}

export function findContentBlock({ body }: Block): Block | undefined {
  return body.blocks.find(({ type }) => type === 'content')
}

/** Returns undefined if `block` is not a `dynamic` block, or lacks `for_each` or `content`. */
export function parseDynamicBlock(block: Block): DynamicBlock | undefined {
  const forEach = block.type === 'dynamic' ? findBodyAttribute(block.body, 'for_each')?.value : undefined
  const content = forEach && findContentBlock(block)
  if (!content) return undefined
  const iterator = findBodyAttribute(block.body, 'iterator')
  const iteratorName = String((iterator && parseStaticTraversal(iterator.value)?.[0]) ?? block.labels[0] ?? '')
  return { forEach, iteratorName, content }
}

/** Creates the scope of a `dynamic` block's content for each of its `for_each` `entries`. */
export function createContentScopes(outerScope: Scope, iteratorName: string, entries: [Value, Value][]): Scope[] {
  return entries.map(([key, value]) => withBindings(outerScope, { [iteratorName]: { key, value } }))
}
