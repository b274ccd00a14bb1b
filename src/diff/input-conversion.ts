// Describes what the declaration of a variable does to an input that is unknown, for the input's fingerprint.
import { ANY_TYPE } from '../hcl/evaluator/types/value-type.ts'
import { getOwnProperty, isNotNull } from '../hcl/evaluator/value-operations.ts'
import { isValueObject, Unknown, type Value, type ValueType } from '../hcl/evaluator/value.ts'
import type { ModuleInstance } from '../workspace/instances/module-instance.ts'
import type { Environment, MergedBlock, ModuleNode } from '../workspace/model.ts'
import { getMergedBoolean, listModuleNodes, listUniqueModules } from '../workspace/modules/module-queries.ts'
import { getDeclaredType, resolveVariableValue } from '../workspace/variables/variable-value.ts'
import type { AccessKey } from './expression-parts.ts'

/** Selects the keys of a collection, which do not depend on the conversion of a map's elements. */
export const COLLECTION_KEYS: AccessKey = { fingerprint: 'keys' }

export const UNKNOWN_INPUT = new Unknown([])

/** For the environment in which a changed root is evaluated: the root's module tree before the change. */
export const previousTreesByEnvironment = new WeakMap<Environment, ModuleNode>()

function selectInputPart(input: Value, key: AccessKey): Value {
  if (typeof key === 'object' || input instanceof Unknown) return UNKNOWN_INPUT
  if (Array.isArray(input)) return input[Number(key)] ?? null
  return isValueObject(input) ? (getOwnProperty(input, String(key)) ?? null) : null
}

/** An unknown key may select any part, so the whole value counts from there. */
function selectDefaultPart(value: Value, keys: AccessKey[]): Value {
  const unknownIndex = keys.findIndex((key) => typeof key === 'object')
  return keys.slice(0, unknownIndex < 0 ? undefined : unknownIndex).reduce(selectInputPart, value)
}

function selectPartType(type: ValueType, key: AccessKey): ValueType | undefined {
  if (key === COLLECTION_KEYS) return type.kind === 'set' ? type.element : undefined
  if ('element' in type) return type.element
  if (type.kind === 'object') return typeof key === 'object' ? undefined : type.attributes.get(String(key))?.type
  return type.kind === 'tuple' && typeof key === 'number' ? type.elements[key] : ANY_TYPE
}

function readsAttribute(tree: ModuleNode, name: string): boolean {
  const pattern = new RegExp(String.raw`[."]${RegExp.escape(name)}(?![\w-])`)
  return listUniqueModules(tree).some(({ files }) => files.some(({ text }) => pattern.test(text)))
}

/**
 * Lists the differences between `oldType` and `type` that may convert `input` to another value. An added or removed
 * attribute is omitted if `isReadOnOneSide`, because the expressions that read it differ by themselves.
 */
function listTypeChanges(
  oldType: ValueType,
  type: ValueType,
  input: Value,
  isReadOnOneSide: (name: string) => boolean,
): unknown[] {
  const listPartChanges = (key: AccessKey): unknown[] =>
    listTypeChanges(
      selectPartType(oldType, key) ?? ANY_TYPE,
      selectPartType(type, key) ?? ANY_TYPE,
      selectInputPart(input, key),
      isReadOnOneSide,
    )
  if (input === null) return []
  // A set loses order and duplicates, and a number its formatting, as "1.30" becomes 1.3.
  const isKindChanged =
    (oldType.kind === 'set') !== (type.kind === 'set') ||
    (oldType.kind === 'string' && type.kind === 'number') ||
    (oldType.kind === 'number' && type.kind === 'string')
  const kindChanges = isKindChanged ? [type.kind] : []
  if (type.kind === 'tuple') return [...kindChanges, ...type.elements.flatMap((_, index) => listPartChanges(index))]
  if (type.kind !== 'object' && oldType.kind !== 'object') {
    const hasElements = 'element' in type || 'element' in oldType
    return [...kindChanges, ...(hasElements ? listPartChanges({ fingerprint: '*' }) : [])]
  }
  const [oldAttributes, attributes] = [oldType, type].map((side) =>
    side.kind === 'object' ? side.attributes : undefined,
  )
  return [...new Set([...(oldAttributes?.keys() ?? []), ...(attributes?.keys() ?? [])])].flatMap((name) => {
    const [oldAttribute, attribute] = [oldAttributes?.get(name), attributes?.get(name)]
    const part = selectInputPart(input, name)
    const fallback = attribute?.fallback ?? null
    if (oldAttributes && attributes && !(oldAttribute && attribute))
      return isReadOnOneSide(name) || (!attribute && part === null) ? [] : [name]
    const isSameFallback = JSON.stringify(oldAttribute?.fallback ?? null) === JSON.stringify(fallback)
    return isSameFallback || isNotNull(part) ? listPartChanges(name) : [[name, fallback]]
  })
}

function findPreviousVariable(previousTree: ModuleNode, node: ModuleNode, name: string): MergedBlock | undefined {
  const nodes = listModuleNodes(previousTree)
  const previousNode =
    nodes.find(({ address }) => address === node.address) ??
    nodes.find(({ caller }) => caller?.call.source === node.caller?.call.source)
  return previousNode?.module.variables.get(name)
}

/** Lists the defaults that may replace the part of `input` that `keys` select, or a part that contains it. */
function listSelectedDefaults(type: ValueType, input: Value, [key, ...otherKeys]: AccessKey[]): unknown[] {
  if (key === undefined) return []
  const partType = selectPartType(type, key)
  if (type.kind !== 'object')
    return partType ? listSelectedDefaults(partType, selectInputPart(input, key), otherKeys) : []
  if (!partType) return typeof key === 'object' ? [] : ['undeclared attribute']
  const part = selectInputPart(input, key)
  const fallback = isNotNull(part) ? null : (type.attributes.get(String(key))!.fallback ?? null)
  return [...(fallback === null ? [] : [fallback]), ...listSelectedDefaults(partType, part, otherKeys)]
}

/**
 * Lists the ways in which the declaration of `variable` may change the part of `input` that `keys` select. Inside that
 * part only changes to the type count, so that a new attribute does not affect every reader of the whole value.
 */
export function listInputConversions(
  { node, expansionContext }: ModuleInstance,
  variable: MergedBlock,
  input: Value,
  keys: AccessKey[],
): unknown[] {
  let type = getDeclaredType(variable) ?? ANY_TYPE
  const mayUseDefault = getMergedBoolean(variable, 'nullable') === false && !isNotNull(input)
  const nullReplacement = mayUseDefault ? resolveVariableValue(variable, null) : UNKNOWN_INPUT
  const defaults = [
    ...(nullReplacement instanceof Unknown ? [] : [selectDefaultPart(nullReplacement, keys)]),
    ...listSelectedDefaults(type, input, keys),
  ]
  const previousTree = previousTreesByEnvironment.get(expansionContext.environment)
  const previousVariable = previousTree && findPreviousVariable(previousTree, node, variable.name)
  if (!previousVariable) return defaults
  let oldType = getDeclaredType(previousVariable) ?? ANY_TYPE
  let part = input
  for (const key of keys) {
    const isObject = type.kind === 'object' || oldType.kind === 'object'
    if ((typeof key === 'object' && isObject) || (type.kind === 'set') !== (oldType.kind === 'set')) break
    oldType = selectPartType(oldType, key) ?? ANY_TYPE
    type = selectPartType(type, key) ?? ANY_TYPE
    part = selectInputPart(part, key)
  }
  let tree = node
  while (tree.caller) tree = tree.caller.node
  const isReadOnOneSide = (name: string): boolean => readsAttribute(tree, name) !== readsAttribute(previousTree, name)
  return [...defaults, ...listTypeChanges(oldType, type, part, isReadOnOneSide)]
}
