import type { Value } from '../../hcl/evaluator/value.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { type BlockInstance, findEnclosingInstance } from '../draft/block-instances.ts'
import { createLiteralExpression, createTextExpression, type DraftExpression } from '../draft/expression.ts'
import { composeExpression } from '../draft/placeholders.ts'
import { findArgumentByName } from '../draft/tree.ts'

/** Yields expressions that may distinguish the instances of a block, the most idiomatic first. */
function* generateDiscriminators(blockInstance: BlockInstance): Generator<DraftExpression> {
  const resourceBody = findEnclosingInstance(blockInstance, []).block
  const blockName = findArgumentByName(blockInstance.block, 'name')?.value
  const [name, resourceGroup] = ['name', 'resource_group_name'].map(
    (argument) => findArgumentByName(resourceBody, argument)?.value,
  )
  if (blockInstance.block.dynamic) yield createTextExpression(`${blockInstance.block.dynamic.iterator}.key`)
  if (findArgumentByName(resourceBody, 'for_each')) yield createTextExpression('each.key')
  if (findArgumentByName(resourceBody, 'count')) yield createTextExpression('count.index')
  for (const expression of [blockName, name, resourceGroup]) if (expression) yield expression
  for (const owner of [resourceGroup, findArgumentByName(resourceBody, 'kubernetes_cluster_id')?.value])
    if (name && owner) yield composeExpression('join("/", [owner, name])', { owner, name })
  yield createTextExpression('terraform.workspace')
}

function buildLookupTable(
  key: DraftExpression,
  valuesByInstance: Map<BlockInstance, Value>,
): Record<string, Value> | undefined {
  const table = new Map<string, Value>()
  for (const [blockInstance, value] of valuesByInstance) {
    const name = key.evaluateInScope(blockInstance.scope)
    if (typeof name !== 'string' && typeof name !== 'number') return undefined
    const previousValue = table.get(String(name))
    if (previousValue !== undefined && printValue(previousValue) !== printValue(value)) return undefined
    table.set(String(name), value)
  }
  return Object.fromEntries([...table].filter(([, value]) => value !== null))
}

/**
 * Returns one expression that evaluates to each instance's value in `valuesByInstance`, with `fallback` in place of
 * null. Undefined if no expression distinguishes the instances.
 */
export function buildPerInstanceExpression(
  valuesByInstance: Map<BlockInstance, Value>,
  fallback: Value = null,
): DraftExpression | undefined {
  const values = [...valuesByInstance.values()]
  if (values.length === 1 || new Set(values.map(printValue)).size === 1) return createLiteralExpression(values[0]!)
  for (const key of generateDiscriminators([...valuesByInstance.keys()][0]!)) {
    const table = buildLookupTable(key, valuesByInstance)
    if (table)
      return composeExpression('try(table[key], otherwise)', {
        table: createLiteralExpression(table),
        key,
        otherwise: createLiteralExpression(fallback),
      })
  }
  return undefined
}
