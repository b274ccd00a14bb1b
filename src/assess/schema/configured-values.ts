import { combineWithAnd } from '../../hcl/evaluator/logic.ts'
import { isValueObject, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { appendItem } from '../../lists.ts'
import { type BlockInstance, listChildInstances } from '../../rewrite/draft/block-instances.ts'
import type { UndeletedDraftItem } from '../../rewrite/draft/items.ts'
import { type ArgumentPath, findArgumentByName } from '../../rewrite/draft/tree.ts'

/** One occurrence of a path in a resource instance. The value of a block is true. */
export interface ConfiguredValue {
  value: Value
  item: UndeletedDraftItem
  /** Whether the blocks that enclose the value are generated. */
  isPresent: boolean | Unknown
}

/** Terraform validates a block that has no instances too, but without the values of variables. */
const UNEVALUATED = new Unknown([])

/** Returns the values at `path` in `value`, a list of objects that configures blocks as one argument. */
function listNestedValues(value: Value, path: ArgumentPath): Value[] {
  if (path.length === 0 || value instanceof Unknown) return [value]
  if (Array.isArray(value)) return value.flatMap((member) => listNestedValues(member, path))
  return isValueObject(value) ? listNestedValues(value[path[0]!] ?? null, path.slice(1)) : []
}

/** Returns what `blockInstance`, a top-level block, sets at `path`. */
export function listConfiguredValues(
  blockInstance: BlockInstance,
  path: ArgumentPath,
  isPresent: boolean | Unknown = true,
): ConfiguredValue[] {
  const { block, exists, scope } = blockInstance
  const depth = blockInstance.path.length
  if (depth === path.length) return [{ value: true, item: block, isPresent }]
  const item = findArgumentByName(block, path[depth]!)
  if (item) {
    const isEvaluated = exists !== false || item.value.constant !== undefined
    const value = isEvaluated ? item.value.evaluateInScope(scope) : UNEVALUATED
    if (depth === path.length - 1) return [{ value, item, isPresent }]
    return listNestedValues(value, path.slice(depth + 1)).map((value) => ({ value, item, isPresent }))
  }
  let values: ConfiguredValue[] = []
  for (const child of listChildInstances(blockInstance, path[depth]!)) {
    const isChildPresent = exists === false && child.block.dynamic ? UNEVALUATED : child.isPresent
    values = listConfiguredValues(child, path, combineWithAnd(isPresent, isChildPresent)).reduce(appendItem, values)
  }
  return values
}
