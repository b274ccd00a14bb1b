import type { FileLocation } from '../errors.ts'
import { isWhollyKnown } from '../hcl/evaluator/value-operations.ts'
import { Unknown, type Value } from '../hcl/evaluator/value.ts'
import { getSpanLocation } from '../hcl/location.ts'
import { findBodyAttribute } from '../hcl/walk.ts'
import { removeDuplicates } from '../lists.ts'
import { getSchemaAttribute } from '../matrix/schema/history.ts'
import {
  type BlockInstance,
  createTopLevelInstance,
  evaluateBlockArgument,
  findBlockAttributesInState,
  listChildInstances,
} from '../rewrite/draft/block-instances.ts'
import { isPathIgnored } from '../rewrite/draft/ignore-changes.ts'
import { createDraftBody, type DraftBlock, type UndeletedDraftItem } from '../rewrite/draft/items.ts'
import { getStateValueAtPath, NO_STATE } from '../rewrite/draft/state-values.ts'
import { type ArgumentPath, findArgumentByName } from '../rewrite/draft/tree.ts'
import type { ReleaseOrdinal } from '../versions/ordinal.ts'
import type { ResourceInstance } from '../workspace/instances/resource-instances.ts'
import { META_ARGUMENTS } from '../workspace/instances/resource-value.ts'
import type { Resource, Root } from '../workspace/model.ts'
import { compareValues, type ValueSimilarity } from './compare-values.ts'
import type { ExpressionContext } from './expression-parts.ts'
import { computeExpressionFingerprint, createBlockContext, fingerprintCollectionKeys } from './fingerprint.ts'
import type { InstancePair } from './match-instances.ts'

/** An argument, or a number of nested blocks, that differs or may differ. */
export interface ArgumentDifference {
  path: ArgumentPath
  before: Value
  after: Value
  /** True if the old configuration does not determine `before`. */
  isFromState?: boolean
  similarity: Exclude<ValueSimilarity, 'equal'>
  /** The location in the new configuration. Undefined if that does not set the argument. */
  location?: FileLocation
}

export interface BoundBlock {
  site: BlockInstance
  context: ExpressionContext
}

interface DiffContext {
  subject: string
  release: ReleaseOrdinal
  beforeBody: DraftBlock
  afterBody: DraftBlock
}

type BlockPair = [before: BoundBlock | undefined, after: BoundBlock | undefined]

const draftsByResource = new WeakMap<Resource, DraftBlock>()

export function listChildBlocks(parent: BoundBlock | undefined, name: string): BoundBlock[] {
  const blockInstances = parent
    ? listChildInstances(parent.site, name).filter(({ isPresent }) => isPresent !== false)
    : []
  return blockInstances.map((blockInstance) => {
    const { dynamic, origin } = blockInstance.block
    const iterators = new Map(parent!.context.iterators)
    const expression = dynamic && findBodyAttribute(origin!.node.body, 'for_each')!.value
    if (expression) iterators.set(dynamic.iterator, { expression, context: parent!.context })
    return { site: blockInstance, context: { ...parent!.context, scope: blockInstance.scope, iterators } }
  })
}

function getLocation(item: UndeletedDraftItem | undefined): FileLocation | undefined {
  return item?.origin && getSpanLocation(item.origin.file, item.origin.node)
}

export function fingerprintArgument(block: BoundBlock | undefined, name: string): string | undefined {
  const expression = block && findArgumentByName(block.site.block, name)?.origin!.node.value
  return expression && computeExpressionFingerprint({ expression, context: block.context })
}

function getStateValue(block: BoundBlock | undefined, name: string): Value {
  return block ? getStateValueAtPath(findBlockAttributesInState(block.site), [name]) : NO_STATE
}

function diffArgument([before, after]: BlockPair, path: ArgumentPath, diffContext: DiffContext): ArgumentDifference[] {
  const name = path.at(-1)!
  const attribute = getSchemaAttribute(diffContext.subject, path, diffContext.release)
  const [oldValue = null, newValue = null] = [before, after].map(
    (block) => block && evaluateBlockArgument(block.site, name),
  )
  if (newValue === null && attribute?.computed) return []
  const wasIgnored = isPathIgnored(diffContext.beforeBody, path)
  const isKnown = isWhollyKnown([oldValue, newValue])
  if (!wasIgnored && !isKnown && fingerprintArgument(before, name) === fingerprintArgument(after, name)) return []

  const storedValue = getStateValue(after, name)
  const isUnconfigured = wasIgnored || (oldValue === null && (attribute?.computed || !before))
  // The arguments of an added block were unset, unless the block is computed.
  const isParentComputed = getSchemaAttribute(diffContext.subject, path.slice(0, -1), diffContext.release)?.computed
  const isUnset = !before && !wasIgnored && !isParentComputed
  const needsState = (isUnconfigured && !isUnset) || (!isWhollyKnown(oldValue) && isWhollyKnown(storedValue))
  const deployedValue = needsState ? storedValue : (oldValue ?? attribute?.default ?? null)
  const plannedValue = newValue ?? attribute?.default ?? null
  const similarity = compareValues(deployedValue, plannedValue, name, attribute)
  if (similarity === 'equal' || compareValues(storedValue, plannedValue, name, attribute) === 'equal') return []
  const location = getLocation(after && findArgumentByName(after.site.block, name))
  return [{ path, before: deployedValue, after: plannedValue, isFromState: needsState, similarity, location }]
}

/** Pairs equal blocks first, then blocks with the same `name`, then the rest in order. */
function pairBlocks(
  before: BoundBlock[],
  after: BoundBlock[],
  path: ArgumentPath,
  diffContext: DiffContext,
): BlockPair[] {
  const isEqual = (pair: BlockPair): boolean => diffBlocks(pair, path, diffContext).length === 0
  const hasSameName = (pair: BlockPair): boolean => {
    const [first, second] = pair.map((block) => fingerprintArgument(block, 'name'))
    return first !== undefined && first === second
  }
  const isSingle = before.length <= 1 && after.length <= 1
  const isOrdered = getSchemaAttribute(diffContext.subject, path, diffContext.release)?.type.startsWith('list')
  const [unpairedBefore, unpairedAfter] = [new Set(before), new Set(after)]
  const pairs: BlockPair[] = []
  for (const isMatch of [...(isSingle || isOrdered ? [] : [isEqual, hasSameName]), () => true]) {
    for (const oldBlock of unpairedBefore) {
      const newBlock = unpairedAfter.values().find((block) => isMatch([oldBlock, block]))
      if (!newBlock) continue
      pairs.push([oldBlock, newBlock])
      unpairedBefore.delete(oldBlock)
      unpairedAfter.delete(newBlock)
    }
  }
  return [
    ...pairs,
    ...unpairedBefore.values().map((block): BlockPair => [block, undefined]),
    ...unpairedAfter.values().map((block): BlockPair => [undefined, block]),
  ]
}

/** The number of blocks, or a fingerprint of it if a `dynamic` block has an unknown `for_each`. */
function countBlocks(blocks: BoundBlock[]): number | string {
  const fingerprints = blocks.flatMap(({ site, context }) =>
    site.isPresent === true ? [] : fingerprintCollectionKeys(context.iterators.get(site.block.dynamic!.iterator)!),
  )
  return fingerprints.length === 0 ? blocks.length : `${blocks.length} ${fingerprints.join()}`
}

function diffNestedBlocks(
  [before, after]: BlockPair,
  path: ArgumentPath,
  diffContext: DiffContext,
): ArgumentDifference[] {
  const name = path.at(-1)!
  const [oldBlocks, newBlocks] = [listChildBlocks(before, name), listChildBlocks(after, name)]
  const isComputed = getSchemaAttribute(diffContext.subject, path, diffContext.release)?.computed
  if (newBlocks.length === 0 && isComputed) return []
  const [oldCount, newCount] = [countBlocks(oldBlocks), countBlocks(newBlocks)]
  const isCountKnown = typeof oldCount === 'number' && typeof newCount === 'number'
  const pairs = pairBlocks(oldBlocks, newBlocks, path, diffContext)
  const differences = pairs.flatMap((pair) => {
    const mayBeAbsent = pair.some((block) => block?.site.isPresent instanceof Unknown)
    const pairDifferences = diffBlocks(pair, path, diffContext)
    return mayBeAbsent
      ? pairDifferences.map((difference) => ({ ...difference, similarity: 'unknown' as const }))
      : pairDifferences
  })
  // A computed block exists before the configuration first declares it.
  if (oldCount === newCount || (oldCount === 0 && isComputed)) return differences
  const similarity = isCountKnown ? 'different' : 'unknown'
  const location = getLocation(newBlocks[0]?.site.block)
  // Any block may appear or disappear when an unknown `for_each` changes.
  const unpaired = isCountKnown ? [] : newBlocks.flatMap((block) => diffBlocks([undefined, block], path, diffContext))
  return [
    { path, before: oldBlocks.length, after: newBlocks.length, similarity, location },
    ...differences,
    ...unpaired.map((difference) => ({ ...difference, similarity }) as const),
  ]
}

function diffBlocks(pair: BlockPair, parentPath: ArgumentPath, diffContext: DiffContext): ArgumentDifference[] {
  const items = pair.flatMap((block) => block?.site.block.items ?? [])
  return removeDuplicates(items.map(({ name }) => name)).flatMap((name) => {
    const path = [...parentPath, name]
    if ((parentPath.length === 0 && META_ARGUMENTS.has(name)) || isPathIgnored(diffContext.afterBody, path)) return []
    const hasKind = (kind: UndeletedDraftItem['kind']): boolean =>
      items.some((item) => item.name === name && item.kind === kind)
    return [
      ...(hasKind('argument') ? diffArgument(pair, path, diffContext) : []),
      ...(hasKind('block') ? diffNestedBlocks(pair, path, diffContext) : []),
    ]
  })
}

function getDraft(resource: Resource): DraftBlock {
  return draftsByResource.getOrInsertComputed(resource, createDraftBody)
}

export function bindResourceBlock(
  instance: ResourceInstance,
  root: Root,
  release: ReleaseOrdinal,
  state?: InstancePair['state'],
  body = getDraft(instance.resource),
): BoundBlock {
  return {
    site: createTopLevelInstance(body, { root, instance, current: release, state }),
    context: createBlockContext(instance.moduleInstance, instance.resource, instance.scope),
  }
}

/** The arguments of a resource or provider block that differ, other than those that `after` ignores. */
export function listChangedBlockArguments(
  { before, after, state }: InstancePair & { before: ResourceInstance; after: ResourceInstance },
  root: Root,
  release: ReleaseOrdinal,
): ArgumentDifference[] {
  const oldBlock = bindResourceBlock(before, root, release, state)
  const newBlock = bindResourceBlock(after, root, release, state)
  const subject = after.resource.subject ?? after.resource.type
  const diffContext = { subject, release, beforeBody: oldBlock.site.block, afterBody: newBlock.site.block }
  return diffBlocks([oldBlock, newBlock], [], diffContext)
}
