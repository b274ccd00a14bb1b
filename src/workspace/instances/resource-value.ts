import { createContentScopes, parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { createUnsupportedUnknown } from '../../hcl/evaluator/failure.ts'
import { eraseCollectionKinds } from '../../hcl/evaluator/types/ambiguity.ts'
import { convertToType } from '../../hcl/evaluator/types/convert.ts'
import { isNullOrUnknown } from '../../hcl/evaluator/types/value-type.ts'
import { listIterationEntries, mergeUnknowns } from '../../hcl/evaluator/value-operations.ts'
import {
  isValueObject,
  type Scope,
  Unknown,
  type Value,
  type ValueObject,
  type ValueType,
} from '../../hcl/evaluator/value.ts'
import { removeDuplicates } from '../../lists.ts'
import type { BlockDeclaration, MergedBlock } from '../model.ts'
import { getGeneratedBlockType, getMergedAttribute, getMergedNestedBlocks } from '../modules/module-queries.ts'
import { LazyValueCache } from './lazy-value-cache.ts'
import { createComputedUnknown } from './unknowns.ts'

export const META_ARGUMENTS = new Set([
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
])

/**
 * Creates an object that has every attribute name, evaluated lazily by `getAttribute`. Only the provider knows the full
 * list, and a missing attribute would be an error that `try` converts to a known but wrong value.
 */
export function createOpenObject(listNames: () => string[], getAttribute: (name: string) => Value): ValueObject {
  const isAttributeName = (key: string | symbol): key is string =>
    typeof key === 'string' && key !== 'toJSON' && !(key in Object.prototype)
  return new Proxy<ValueObject>(
    {},
    {
      has: (_, key) => isAttributeName(key),
      get: (target, key) => (isAttributeName(key) ? getAttribute(key) : Reflect.get(target, key)),
      ownKeys: () => removeDuplicates(listNames()).sort(),
      getOwnPropertyDescriptor: (_, key) =>
        isAttributeName(key) ? { get: () => getAttribute(key), enumerable: true, configurable: true } : undefined,
    },
  )
}

/** Returns the type of the attribute at `path` within a resource or block. */
type GetAttributeType = (path: string[]) => ValueType | undefined

interface ExpandedNestedBlock {
  declaration: BlockDeclaration
  scope: Scope
}

export function expandNestedBlock({ file, block }: BlockDeclaration, scope: Scope): ExpandedNestedBlock[] | Unknown {
  if (block.type !== 'dynamic') return [{ declaration: { file, block }, scope }]
  const dynamic = parseDynamicBlock(block)
  if (!dynamic) return createUnsupportedUnknown('dynamic')
  const entries = listIterationEntries(evaluateExpression(dynamic.forEach, scope))
  if (entries instanceof Unknown) return entries
  const declaration = { file, block: dynamic.content }
  return createContentScopes(scope, dynamic.iteratorName, entries).map((scope) => ({ declaration, scope }))
}

function evaluateNestedBlocks(
  name: string,
  blocks: BlockDeclaration[],
  scope: Scope,
  stateValue: Value | undefined,
  getType: GetAttributeType,
): Value | undefined {
  const expansions = blocks.map((block) => expandNestedBlock(block, scope))
  const unknowns = expansions.filter((expansion) => expansion instanceof Unknown)
  if (unknowns.length > 0) return new Unknown(mergeUnknowns(unknowns).causes, { isNotNull: true })
  const nestedBlocks = (expansions as ExpandedNestedBlock[][]).flat()
  if (nestedBlocks.length === 0) return undefined
  // State may store several blocks in another order, so only a single block can be paired.
  const stateBlock =
    nestedBlocks.length === 1 && Array.isArray(stateValue) && stateValue.length === 1 ? stateValue[0] : undefined
  return nestedBlocks.map((nestedBlock) =>
    createResourceValue(
      name,
      { name, declarations: [nestedBlock.declaration] },
      nestedBlock.scope,
      isValueObject(stateBlock) ? stateBlock : undefined,
      getType,
    ),
  )
}

function listConfiguredNames({ declarations }: MergedBlock): string[] {
  return declarations
    .flatMap(({ block: { body } }) => [
      ...body.attributes.map(({ name }) => name),
      ...body.blocks.map(getGeneratedBlockType),
    ])
    .filter((name) => !META_ARGUMENTS.has(name))
}

/**
 * Creates the value of a reference to a resource. Each attribute comes from the configuration, else from
 * `stateAttributes`, else is unknown.
 */
export function createResourceValue(
  address: string,
  mergedBlock: MergedBlock,
  scope: Scope,
  stateAttributes?: ValueObject,
  getType: GetAttributeType = () => undefined,
): ValueObject {
  const values = new LazyValueCache()
  const getAttribute = (name: string): Value => {
    const path = `${address}.${name}`
    return values.get(path, () => {
      const stateValue = stateAttributes?.[name]
      const assignment = getMergedAttribute(mergedBlock, name)
      const configuredValue = assignment
        ? evaluateExpression(assignment.attribute.value, scope)
        : evaluateNestedBlocks(path, getMergedNestedBlocks(mergedBlock, name), scope, stateValue, (innerPath) =>
            getType([name, ...innerPath]),
          )
      const value = configuredValue ?? (stateValue === undefined ? createComputedUnknown(path) : stateValue)
      const type = isNullOrUnknown(value) ? undefined : getType([name])
      return type ? convertToType(value, type) : eraseCollectionKinds(value)
    })
  }
  return createOpenObject(
    () => [...listConfiguredNames(mergedBlock), ...Object.keys(stateAttributes ?? { id: null })],
    getAttribute,
  )
}
