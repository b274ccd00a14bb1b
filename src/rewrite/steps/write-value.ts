import { compareValueContents, isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { removeDuplicates } from '../../lists.ts'
import type { JsonLiteral, RuleEditOfKind } from '../../matrix/entries/model.ts'
import {
  type BlockInstance,
  evaluateBlockArgument,
  findBlockAttributesInState,
  listChildInstances,
} from '../draft/block-instances.ts'
import { addFallbackBlock } from '../draft/dynamic.ts'
import { createLiteralExpression, createTextExpression, type DraftExpression } from '../draft/expression.ts'
import { addIgnoredPath, isPathIgnored, toTraversalSteps } from '../draft/ignore-changes.ts'
import {
  createDraftArgument,
  createDraftBlock,
  type DraftBlock,
  type DraftItem,
  withItemChanges,
} from '../draft/items.ts'
import { composeExpression } from '../draft/placeholders.ts'
import { getStateValueAtPath, isEmptyValue, isEqualIgnoringCaseAndOrder } from '../draft/state-values.ts'
import {
  addDraftItem,
  ensureBlocksAtPath,
  findArgumentByName,
  findBlocksByName,
  mapItemsByName,
  parseArgumentPath,
  splitParentAndName,
} from '../draft/tree.ts'
import { mayBeNull, type StepContext, updateBlocksWithInstances } from './context.ts'
import { buildPerInstanceExpression } from './per-instance.ts'

const DIFFERENT_VALUES_MESSAGE = 'Its instances need different values, and nothing in the block tells them apart.'

export function setDraftArgument(block: DraftBlock, name: string, value: DraftExpression, layer = 0): DraftBlock {
  const existing = findArgumentByName(block, name)
  if (!existing) return addDraftItem(block, createDraftArgument(name, value, layer))
  return mapItemsByName(block, name, (item) => (item === existing ? withItemChanges(existing, { value }) : item))
}

/**
 * Evaluates to `first`, or to `second` if that is null. `coalesce` is the most readable, but it also skips empty
 * strings and fails if all arguments are null.
 */
export function coalesceExpressions(first: DraftExpression, second: DraftExpression): DraftExpression {
  const canUseCoalesce = second.constant !== undefined && second.constant !== null && second.constant !== ''
  return composeExpression(canUseCoalesce ? 'coalesce(first, second)' : 'first != null ? first : second', {
    first,
    second,
  })
}

/** Sets the argument `name` to each instance's value in `valuesByInstance`. Null leaves the argument unset. */
function writeInstanceValues(
  block: DraftBlock,
  name: string,
  valuesByInstance: Map<BlockInstance, Value>,
  context: StepContext,
  overwrite = false,
): DraftBlock {
  if (![...valuesByInstance.values()].some((value) => value !== null)) return block
  const expression = buildPerInstanceExpression(valuesByInstance)
  if (!expression) {
    context.failureReason = DIFFERENT_VALUES_MESSAGE
    return block
  }
  const existing = findArgumentByName(block, name)?.value
  if (!existing) return setDraftArgument(block, name, expression)
  return setDraftArgument(
    block,
    name,
    overwrite ? coalesceExpressions(expression, existing) : coalesceExpressions(existing, expression),
  )
}

function getDeployedValue(blockInstance: BlockInstance, name: string): Value {
  return getStateValueAtPath(findBlockAttributesInState(blockInstance), [name])
}

export function applyDefaultEdit(body: DraftBlock, edit: RuleEditOfKind<'default'>, context: StepContext): DraftBlock {
  if (!context.isRejected && isPathIgnored(body, parseArgumentPath(edit.path))) return body
  const [parent, name] = splitParentAndName(edit.path)
  const bodyWithParents = edit.createBlocks ? ensureBlocksAtPath(body, parent) : body
  const result = updateBlocksWithInstances(bodyWithParents, parent, context, (block, getBlockInstances) => {
    const valuesByInstance = new Map<BlockInstance, Value>()
    const unknowns: Unknown[] = []
    for (const blockInstance of getBlockInstances()) {
      const value = evaluateBlockArgument(blockInstance, name)
      if (!mayBeNull(value)) continue
      if (value instanceof Unknown) unknowns.push(value)
      valuesByInstance.set(blockInstance, selectDefaultValue(blockInstance, name, edit, context))
    }
    const updatedBlock = writeInstanceValues(block, name, valuesByInstance, context)
    if (updatedBlock !== block && unknowns.length === valuesByInstance.size)
      context.unresolvedInputs.push({ unknown: unknowns[0]!, kind: 'covered' })
    return updatedBlock
  })
  return result === bodyWithParents ? body : result
}

function selectDefaultValue(
  blockInstance: BlockInstance,
  name: string,
  { value, newDefault }: RuleEditOfKind<'default'>,
  context: StepContext,
): Value {
  const deployed = getDeployedValue(blockInstance, name)
  if (deployed instanceof Unknown || deployed === null || deployed === '') {
    const isPastChange = blockInstance.deployedInstance.current >= context.release && newDefault !== undefined
    return isPastChange ? null : value
  }
  if (isEqualIgnoringCaseAndOrder(deployed, value)) return value
  return newDefault !== undefined && isEqualIgnoringCaseAndOrder(deployed, newDefault) ? null : deployed
}

function isWorthWriting(value: Value, unless: JsonLiteral[] | undefined): boolean {
  if (value === null || value instanceof Unknown) return false
  return unless
    ? !unless.some(
        (excludedValue) => typeof excludedValue === typeof value && isEqualIgnoringCaseAndOrder(excludedValue, value),
      )
    : !isEmptyValue(value)
}

/** Whether the argument `name` is unset. An unknown value counts as set, unless its expression contains `null`. */
function isUnset(blockInstance: BlockInstance, name: string): boolean {
  const value = evaluateBlockArgument(blockInstance, name)
  if (!(value instanceof Unknown)) return value === null
  return mayBeNull(value) && /\bnull\b/.test(findArgumentByName(blockInstance.block, name)!.value.text)
}

/** The comment above an `ignore_changes` member. Later runs recognise the member by it, so its text must not change. */
export function formatIgnoreNote(edit: RuleEditOfKind<'ignore' | 'fromState'>): string {
  if (edit.kind === 'ignore') return edit.why
  return `${splitParentAndName(edit.path)[1]} is left as Azure has it. Set it to that value, then stop ignoring it.`
}

export function applyFromStateEdit(
  body: DraftBlock,
  edit: RuleEditOfKind<'fromState'>,
  context: StepContext,
): DraftBlock {
  const path = parseArgumentPath(edit.path)
  if (isPathIgnored(body, path) && !(context.isRejected && edit.otherwise === 'review')) return body
  const [parent, name] = splitParentAndName(edit.path)
  const unknownStateValues: { blockInstance: BlockInstance; unknown: Unknown }[] = []
  let result = updateBlocksWithInstances(body, parent, context, (block, getBlockInstances) => {
    if (edit.arguments && findBlocksByName(block, name).some(({ dynamic }) => !dynamic)) return block
    const valuesByInstance = new Map<BlockInstance, Value>()
    for (const blockInstance of getBlockInstances()) {
      if (blockInstance.exists === false || findBlockAttributesInState(blockInstance) === null) continue
      const deployed = getDeployedValue(blockInstance, name)
      const configured = evaluateBlockArgument(blockInstance, name)
      if (edit.arguments && listChildInstances(blockInstance, name).some(({ isPresent }) => isPresent !== false))
        continue
      const differs = edit.overwrite && isWhollyKnown(configured) && compareValueContents(configured, deployed) !== true
      if (!edit.arguments && !isUnset(blockInstance, name) && !differs) {
        if (edit.overwrite) valuesByInstance.set(blockInstance, null)
        continue
      }
      if (deployed instanceof Unknown) unknownStateValues.push({ blockInstance, unknown: deployed })
      valuesByInstance.set(blockInstance, isWorthWriting(deployed, edit.unless) ? deployed : null)
    }
    return edit.arguments
      ? copyBlocksFromState(block, name, valuesByInstance, edit, context)
      : writeInstanceValues(block, name, valuesByInstance, context, edit.overwrite)
  })
  for (const { blockInstance, unknown } of unknownStateValues) {
    context.unresolvedInputs.push({
      unknown,
      kind: edit.otherwise === 'ignore' ? 'covered' : (edit.otherwise ?? 'unchecked'),
    })
    if (edit.otherwise !== 'ignore') continue
    context.followUp = edit.followUp
    result = addIgnoredPath(
      result,
      toTraversalSteps(path, listBlockIndexesFromRoot(blockInstance)),
      context.isJson,
      formatIgnoreNote(edit),
    )
  }
  return result
}

export function listBlockIndexesFromRoot(blockInstance: BlockInstance): number[] {
  return blockInstance.parent ? [...listBlockIndexesFromRoot(blockInstance.parent), blockInstance.position] : []
}

/** Writes the blocks in state as static blocks if all instances agree, and otherwise as a `dynamic` block. */
function copyBlocksFromState(
  parentBlock: DraftBlock,
  name: string,
  deployed: Map<BlockInstance, Value>,
  edit: RuleEditOfKind<'fromState'>,
  context: StepContext,
): DraftBlock {
  const pickArguments = (block: ValueObject): ValueObject =>
    Object.fromEntries(
      edit.arguments!.flatMap((key) => (isWorthWriting(block[key] ?? null, edit.unless) ? [[key, block[key]!]] : [])),
    )
  const extractBlocks = (value: Value): ValueObject[] =>
    Array.isArray(value) ? value.filter(isValueObject).map(pickArguments) : []
  const lists = [...deployed.values()].map(extractBlocks)
  if (lists.every((list) => list.length === 0)) return parentBlock
  const hasNoSiblings = findBlocksByName(parentBlock, name).length === 0
  if (
    (hasNoSiblings || lists[0]!.length === 1) &&
    lists.every((list) => isEqualIgnoringCaseAndOrder(list, lists[0]!))
  ) {
    const createArguments = (block: ValueObject): DraftItem[] =>
      Object.entries(block).map(([key, value]) => createDraftArgument(key, createLiteralExpression(value)))
    return lists[0]!.reduce(
      (result, block) => addFallbackBlock(result, createDraftBlock(name, createArguments(block))),
      parentBlock,
    )
  }
  const forEach = buildPerInstanceExpression(
    new Map(
      [...deployed.keys()].map((blockInstance, index) => [
        blockInstance,
        lists[index]!.length > 0 ? lists[index]! : null,
      ]),
    ),
    [],
  )
  if (!forEach) {
    context.failureReason = DIFFERENT_VALUES_MESSAGE
    return parentBlock
  }
  const blocks = lists.flat()
  const items = removeDuplicates(blocks.flatMap((block) => Object.keys(block))).map((key) => {
    const reference = `${name}.value.${key}`
    return createDraftArgument(
      key,
      createTextExpression(blocks.every((block) => key in block) ? reference : `try(${reference}, null)`),
    )
  })
  return addFallbackBlock(parentBlock, { ...createDraftBlock(name, items), dynamic: { forEach, iterator: name } })
}
