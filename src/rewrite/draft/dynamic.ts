import { parenthesizeOperand } from '../../hcl/printer/print.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { Expression, TextEdit } from '../../hcl/syntax.ts'
import { getLiteralString, walkExpression } from '../../hcl/walk.ts'
import { createLiteralExpression, createTextExpression, type DraftExpression, NULL_EXPRESSION } from './expression.ts'
import { type DraftBlock, type DraftItem, type DynamicIteration, withItemChanges } from './items.ts'
import { composeExpression } from './placeholders.ts'
import { addDraftItem, type ArgumentPath, findArgumentByName, findBlocksByName, isReplacedByOverride } from './tree.ts'

// A flattened block has at most one element, so outside the block its iterator is replaced by the first element.

interface IteratorElement {
  key: DraftExpression
  value: DraftExpression
}

function substituteIterator(expression: DraftExpression, iterator: string, element: IteratorElement): DraftExpression {
  if (!expression.text.includes(iterator)) return expression
  const edits = new Map<number, TextEdit>()
  walkExpression(expression.syntax, (node) => {
    const source = node.kind === 'traversal' ? node.source : node
    if (source.kind !== 'variable' || source.name !== iterator || edits.has(source.start)) return
    const step = node.kind === 'traversal' ? node.steps[0] : undefined
    const field =
      step?.kind === 'attribute' ? step.name : step?.kind === 'index' ? getLiteralString(step.key) : undefined
    const isField = field === 'key' || field === 'value'
    const { text, syntax } = isField
      ? element[field]
      : composeExpression('{ key = k, value = v }', { k: element.key, v: element.value })
    edits.set(source.start, {
      start: source.start,
      end: (isField ? step! : source).end,
      text: parenthesizeOperand(text, syntax),
    })
  })
  return edits.size === 0 ? expression : createTextExpression(applyTextEdits(expression.text, [...edits.values()]))
}

export function substituteInItems(items: DraftItem[], iterator: string, element: IteratorElement): DraftItem[] {
  const substitutedItems = items.map((item) => {
    if (item.kind === 'gone') return item
    if (item.kind === 'block') return substituteInBlock(item, iterator, element)
    const value = substituteIterator(item.value, iterator, element)
    return value === item.value ? item : withItemChanges(item, { value })
  })
  return substitutedItems.some((item, index) => item !== items[index]) ? substitutedItems : items
}

function substituteInBlock(block: DraftBlock, iterator: string, element: IteratorElement): DraftBlock {
  const { dynamic } = block
  const forEach = dynamic && substituteIterator(dynamic.forEach, iterator, element)
  const items = dynamic?.iterator === iterator ? block.items : substituteInItems(block.items, iterator, element)
  if (items === block.items && forEach === dynamic?.forEach) return block
  return withItemChanges(block, { items, dynamic: dynamic && { ...dynamic, forEach: forEach! } })
}

export function usesIterator({ items, dynamic }: DraftBlock): boolean {
  return (
    !!dynamic && substituteInItems(items, dynamic.iterator, { key: NULL_EXPRESSION, value: NULL_EXPRESSION }) !== items
  )
}

function unwrapParentheses(node: Expression): Expression {
  return node.kind === 'parentheses' ? unwrapParentheses(node.inner) : node
}

/** Parses `condition ? [element] : []`, its inverse, or a bare `[element]`. */
export function parseOptionalElement({
  text,
  syntax,
}: DraftExpression): { isPresent: DraftExpression; value: DraftExpression } | undefined {
  const extractExpression = ({ start, end }: Expression): DraftExpression =>
    createTextExpression(text.slice(start, end))
  const getTupleItems = (node: Expression): Expression[] | undefined => (node.kind === 'tuple' ? node.items : undefined)
  const node = unwrapParentheses(syntax)
  if (node.kind === 'tuple' && node.items.length === 1)
    return { isPresent: createLiteralExpression(true), value: extractExpression(node.items[0]!) }
  // A condition cannot span lines once its parentheses are removed.
  if (node.kind !== 'conditional' || text.slice(node.condition.start, node.condition.end).includes('\n'))
    return undefined
  const [whenTrue, whenFalse] = [getTupleItems(node.whenTrue), getTupleItems(node.whenFalse)]
  if (!whenTrue || !whenFalse || whenTrue.length + whenFalse.length !== 1) return undefined
  const isPresent = composeExpression(whenTrue[0] ? 'c' : '!c', { c: extractExpression(node.condition) })
  return { isPresent, value: extractExpression(whenTrue[0] ?? whenFalse[0]!) }
}

function getFirstElement({ forEach }: DynamicIteration): IteratorElement & { isPresent: DraftExpression } {
  const optionalElement = parseOptionalElement(forEach)
  if (optionalElement) return { ...optionalElement, key: createLiteralExpression(0) }
  return {
    isPresent: composeExpression('length(all) > 0', { all: forEach }),
    key: composeExpression('[for key, item in all : key][0]', { all: forEach }),
    value: composeExpression('[for item in all : item][0]', { all: forEach }),
  }
}

/**
 * Rewrites `expression` to be valid outside `parentBlock`. The result evaluates to `fallback` if `parentBlock` is
 * absent.
 */
function liftExpression(
  expression: DraftExpression,
  parentBlock: DraftBlock,
  fallback: DraftExpression,
): DraftExpression {
  if (!parentBlock.dynamic) return expression
  const element = getFirstElement(parentBlock.dynamic)
  const value = substituteIterator(expression, parentBlock.dynamic.iterator, element)
  return composeExpression('isPresent ? value : otherwise', {
    isPresent: element.isPresent,
    value,
    otherwise: fallback,
  })
}

/**
 * Returns the expression of the argument at a path below `block`, rewritten to be valid in `block`. A block path gives
 * `true`.
 */
export function getExpressionAtPath(block: DraftBlock, [name, ...rest]: ArgumentPath): DraftExpression | undefined {
  if (name === undefined) return createLiteralExpression(true)
  const argument = findArgumentByName(block, name)
  if (argument) return rest.length === 0 ? argument.value : undefined
  return findBlocksByName(block, name).reduceRight<DraftExpression | undefined>((fallback, parentBlock) => {
    const expression = isReplacedByOverride(parentBlock, block) ? undefined : getExpressionAtPath(parentBlock, rest)
    return expression ? liftExpression(expression, parentBlock, fallback ?? NULL_EXPRESSION) : fallback
  }, undefined)
}

/** Rewrites `block` to be valid outside `parentBlock`. */
export function moveBlockOutOfParent(block: DraftBlock, parentBlock: DraftBlock): DraftBlock {
  if (!parentBlock.dynamic) return block
  if (!block.dynamic) return withItemChanges(block, { dynamic: parentBlock.dynamic })
  const element = getFirstElement(parentBlock.dynamic)
  const liftedBlock = substituteInBlock(block, parentBlock.dynamic.iterator, element)
  const { forEach } = liftedBlock.dynamic!
  // Both results of a conditional must have one type, and a for_each may be a list, a set or a map.
  const template = parseOptionalElement(forEach) ? 'c ? all : []' : 'c ? { for key, item in all : key => item } : {}'
  return withForEach(liftedBlock, composeExpression(template, { c: element.isPresent, all: forEach }))
}

function withForEach(block: DraftBlock, forEach: DraftExpression): DraftBlock {
  return withItemChanges(block, { dynamic: { forEach, iterator: block.dynamic?.iterator ?? block.name } })
}

/** Adds `block` to `parentBlock`, present only if the `dynamic` blocks of the same name generate nothing. */
export function addFallbackBlock(parentBlock: DraftBlock, block: DraftBlock): DraftBlock {
  const dynamicBlocks = findBlocksByName(parentBlock, block.name).flatMap(({ dynamic }) => dynamic ?? [])
  if (dynamicBlocks.length === 0) return addDraftItem(parentBlock, block)
  const forEach = dynamicBlocks.reduce(
    (fallback, dynamicBlock) =>
      composeExpression('isPresent ? [] : otherwise', {
        isPresent: getFirstElement(dynamicBlock).isPresent,
        otherwise: fallback,
      }),
    block.dynamic?.forEach ?? createLiteralExpression([1]),
  )
  return addDraftItem(parentBlock, withForEach(block, forEach))
}

/** Makes `block` present only if `condition`, an expression in the scope of its content, is true. */
export function makeBlockConditional(block: DraftBlock, condition: DraftExpression): DraftBlock {
  if (!block.dynamic) return withForEach(block, composeExpression('c ? [1] : []', { c: condition }))
  const { forEach, iterator } = block.dynamic
  const optionalElement = parseOptionalElement(forEach)
  if (optionalElement) {
    const liftedCondition = substituteIterator(condition, iterator, getFirstElement(block.dynamic))
    if (liftedCondition.text === optionalElement.isPresent.text) return block
    // Nested, because before Terraform 1.12 `&&` evaluates its right side even when the left is false.
    return withForEach(
      block,
      composeExpression('isPresent ? (c ? [value] : []) : []', { ...optionalElement, c: liftedCondition }),
    )
  }
  const [key, item] = [`${iterator}_key`, `${iterator}_item`]
  const filter = substituteIterator(condition, iterator, {
    key: createTextExpression(key),
    value: createTextExpression(item),
  }).text
  const substitutedItems = substituteInItems(block.items, iterator, {
    key: createTextExpression(key),
    value: createTextExpression(item),
  })
  const text =
    filter.includes(key) || containsName(substitutedItems, key)
      ? `{ for ${key}, ${item} in ${forEach.text} : ${key} => ${item} if ${filter} }`
      : `[for ${item} in ${forEach.text} : ${item} if ${filter}]`
  return withForEach(block, createTextExpression(text))
}

function containsName(items: DraftItem[], name: string): boolean {
  return items.some((item) =>
    item.kind === 'block'
      ? item.dynamic?.forEach.text.includes(name) || containsName(item.items, name)
      : item.kind === 'argument' && item.value.text.includes(name),
  )
}
