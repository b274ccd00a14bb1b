import { createContentScopes } from '../../hcl/dynamic-block.ts'
import { combineWithAnd } from '../../hcl/evaluator/logic.ts'
import { listIterationEntries, mergeUnknowns } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Scope, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { appendItem, hasArrayPrefix } from '../../lists.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { EnvironmentResourceInstance, Root } from '../../workspace/model.ts'
import type { DraftBlock, DynamicIteration } from './items.ts'
import { getStateValueAtPath, NO_STATE, type BlockAttributesInState } from './state-values.ts'
import { type ArgumentPath, findArgumentByName, isReplacedByOverride } from './tree.ts'

/** One Azure resource that a resource block manages. */
export interface DeployedInstance {
  root: Root
  instance: EnvironmentResourceInstance
  /** The release that the instance is deployed with. */
  current: ReleaseOrdinal
  /** Null if the state does not contain the instance; undefined if there is no state. */
  state: ValueObject | null | undefined
}

type Presence = boolean | Unknown

/**
 * A draft block, evaluated for one deployed instance. A block that generates nothing has one instance, with `isPresent`
 * false.
 */
export interface BlockInstance {
  deployedInstance: DeployedInstance
  block: DraftBlock
  path: ArgumentPath
  parent?: BlockInstance
  scope: Scope
  /** Whether the block is present within `parent`. */
  isPresent: Presence
  /** Whether the block, all its ancestors and the resource instance are present. */
  exists: Presence
  position: number
}

const TOP_LEVEL_PATH: ArgumentPath = []

export function createTopLevelInstance(body: DraftBlock, deployedInstance: DeployedInstance): BlockInstance {
  const { scope, exists } = deployedInstance.instance
  // `parent` is set so that nested and top-level instances have one shape.
  return {
    deployedInstance,
    block: body,
    path: TOP_LEVEL_PATH,
    parent: undefined,
    scope,
    isPresent: true,
    exists,
    position: 0,
  }
}

type DynamicExpansion = { scope: Scope; isPresent: Presence }[]
const expansionCache = new WeakMap<DynamicIteration, Map<Scope, DynamicExpansion>>()

/** An empty or unknown `for_each` gives one element, so that the content is still assessed. */
function expandDynamicBlock({ forEach, iterator }: DynamicIteration, outerScope: Scope): DynamicExpansion {
  const entries = listIterationEntries(forEach.evaluateInScope(outerScope))
  if (!(entries instanceof Unknown) && entries.length > 0)
    return createContentScopes(outerScope, iterator, entries).map((scope) => ({ scope, isPresent: true }))
  const isUnknown = entries instanceof Unknown
  const element = new Unknown(isUnknown ? entries.causes : [{ kind: 'unsupported', name: `${iterator}.value` }])
  return createContentScopes(outerScope, iterator, [[element, element]]).map((scope) => ({
    scope,
    isPresent: isUnknown && element,
  }))
}

function getExpansion(dynamic: DynamicIteration, outerScope: Scope): DynamicExpansion {
  return expansionCache
    .getOrInsertComputed(dynamic, () => new Map())
    .getOrInsertComputed(outerScope, () => expandDynamicBlock(dynamic, outerScope))
}

export function listChildInstances(parent: BlockInstance, name: string): BlockInstance[] {
  const { deployedInstance, block: parentBlock } = parent
  let blockInstances: BlockInstance[] = []
  let position = 0
  for (let index = 0; index < parentBlock.items.length; index++) {
    const block = parentBlock.items[index]!
    if (block.name !== name || block.kind !== 'block') continue
    const isEffective = !isReplacedByOverride(block, parentBlock)
    const path = parent.path.length === 0 ? [name] : [...parent.path, name]
    const elements = block.dynamic && getExpansion(block.dynamic, parent.scope)
    for (let elementIndex = 0; elementIndex < (elements?.length ?? 1); elementIndex++) {
      const element = elements?.[elementIndex]
      const isPresent = isEffective && (element?.isPresent ?? true)
      const exists = combineWithAnd(parent.exists, isPresent)
      const scope = element?.scope ?? parent.scope
      const child = { deployedInstance, block, path, parent, scope, isPresent, exists, position }
      blockInstances = appendItem(blockInstances, child)
      if (isPresent !== false) position++
    }
  }
  return blockInstances
}

export function listBlockInstances(
  body: DraftBlock,
  deployedInstances: DeployedInstance[],
  path: ArgumentPath,
): BlockInstance[] {
  const topLevelInstances = deployedInstances.map((deployedInstance) => createTopLevelInstance(body, deployedInstance))
  return path.reduce(listChildInstancesOfAll, topLevelInstances)
}

function listChildInstancesOfAll(parents: BlockInstance[], name: string): BlockInstance[] {
  return parents.length === 1
    ? listChildInstances(parents[0]!, name)
    : parents.flatMap((parent) => listChildInstances(parent, name))
}

const mayExist = ({ exists }: BlockInstance): boolean => exists !== false

/**
 * Returns `blockInstances` whose `exists` is not false, or all of them if none match: a block with `count = 0` must
 * remain valid.
 */
export function selectRelevantInstances(blockInstances: BlockInstance[]): BlockInstance[] {
  if (blockInstances.every(mayExist)) return blockInstances
  const existingInstances = blockInstances.filter(mayExist)
  return existingInstances.length > 0 ? existingInstances : blockInstances
}

export function listRelevantTopLevelInstances(draft: {
  body: DraftBlock
  deployedInstances: DeployedInstance[]
}): BlockInstance[] {
  return selectRelevantInstances(listBlockInstances(draft.body, draft.deployedInstances, TOP_LEVEL_PATH))
}

/** Returns `blockInstance` or its nearest ancestor whose path is a prefix of `path`. */
export function findEnclosingInstance(blockInstance: BlockInstance, path: ArgumentPath): BlockInstance {
  return hasArrayPrefix(path, blockInstance.path) ? blockInstance : findEnclosingInstance(blockInstance.parent!, path)
}

export function evaluateBlockArgument(blockInstance: BlockInstance, name: string): Value {
  return findArgumentByName(blockInstance.block, name)?.value.evaluateInScope(blockInstance.scope) ?? null
}

/** Returns the configured value at `path`, relative to the resource, and the number of path segments consumed. */
export function evaluateConfigPath(blockInstance: BlockInstance, path: ArgumentPath): { value: Value; used: number } {
  const depth = blockInstance.path.length
  if (depth === path.length) return { value: true, used: depth }
  const argument = findArgumentByName(blockInstance.block, path[depth]!)
  if (argument) {
    const value = argument.value.evaluateInScope(blockInstance.scope)
    return { value, used: value === null ? path.length : depth + 1 }
  }
  const children = listChildInstances(blockInstance, path[depth]!)
  if (children.length === 0) return { value: null, used: path.length }
  const firstPresentChild = children.find(({ isPresent }) => isPresent === true)
  if (firstPresentChild) return evaluateConfigPath(firstPresentChild, path)
  const unknownPresences = children.flatMap((child) =>
    child.isPresent instanceof Unknown && evaluateConfigPath(child, path).value !== null ? [child.isPresent] : [],
  )
  return {
    value: unknownPresences.length > 0 ? new Unknown(mergeUnknowns(unknownPresences).causes) : null,
    used: path.length,
  }
}

/** Returns the state block for `blockInstance`. Sets are stored unordered, so `name` is matched before position. */
export function findBlockAttributesInState(blockInstance: BlockInstance): BlockAttributesInState {
  if (!blockInstance.parent)
    return blockInstance.deployedInstance.state === undefined ? NO_STATE : blockInstance.deployedInstance.state
  const blocks = getStateValueAtPath(findBlockAttributesInState(blockInstance.parent), blockInstance.path.slice(-1))
  if (!Array.isArray(blocks)) return blocks instanceof Unknown ? blocks : null
  const name = evaluateBlockArgument(blockInstance, 'name')
  const blockWithSameName = blocks.find((block) => isValueObject(block) && block.name === name)
  const block =
    blockWithSameName ?? (typeof name === 'string' && blocks.length > 1 ? undefined : blocks[blockInstance.position])
  return isValueObject(block) ? block : null
}
