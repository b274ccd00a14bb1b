import { evaluateExpression, withBindings } from '../../hcl/evaluator/evaluate.ts'
import { createUnsupportedUnknown } from '../../hcl/evaluator/failure.ts'
import { listIterationEntries, mergeUnknowns, toBoolean } from '../../hcl/evaluator/value-operations.ts'
import { type Scope, Unknown, type Value, ValueSet } from '../../hcl/evaluator/value.ts'
import { LIMITS } from '../limits.ts'
import type { AttributeAssignment, MergedBlock } from '../model.ts'
import { getMergedAttribute, getMergedNestedBlocks } from '../modules/module-queries.ts'
import { createSourceError } from '../user-errors.ts'
import type { InstanceKey } from './address.ts'

export interface InstanceRepetition {
  key: InstanceKey
  scope: Scope
}

/** A block expanded by `count` or `for_each`. Unless `exists` is true, `repetitions` has one synthetic element. */
export interface InstanceExpansion {
  shape: 'single' | 'list' | 'map'
  exists: boolean | Unknown
  repetitions: InstanceRepetition[]
}

function checkInstanceCount(instanceCount: number, { file, attribute }: AttributeAssignment): void {
  if (instanceCount <= LIMITS.instancesPerBlock) return
  const message = `This ${attribute.name} creates more instances than the limit of ${LIMITS.instancesPerBlock}.`
  throw createSourceError(file, attribute, message, 'Check its value, or split the block.')
}

export function createSyntheticExpansion(
  shape: InstanceExpansion['shape'],
  exists: false | Unknown,
  scope: Scope,
): InstanceExpansion {
  const { causes } = exists || createUnsupportedUnknown(shape === 'list' ? 'count.index' : 'each')
  const key = new Unknown(causes, { isNotNull: true })
  const names = { count: { index: key }, each: { key, value: new Unknown(causes) } }
  return { shape, exists, repetitions: [{ key: undefined, scope: withBindings(scope, names) }] }
}

/** Drops the `facts` of an unknown count or collection, which do not describe whether an instance exists. */
function withoutFacts({ causes }: Unknown): Unknown {
  return new Unknown(causes)
}

function expandCount(count: AttributeAssignment, scope: Scope): InstanceExpansion {
  const value = evaluateExpression(count.attribute.value, scope)
  if (value instanceof Unknown) return createSyntheticExpansion('list', withoutFacts(value), scope)
  const length = typeof value === 'string' && value !== '' ? Number(value) : value
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 0) {
    return createSyntheticExpansion('list', createUnsupportedUnknown('count'), scope)
  }
  if (length === 0) return createSyntheticExpansion('list', false, scope)
  checkInstanceCount(length, count)
  const repetitions = Array.from({ length }, (_, index) => ({
    key: index,
    scope: withBindings(scope, { count: { index } }),
  }))
  return { shape: 'list', exists: true, repetitions }
}

/** Unlike a `dynamic` block, a resource or module takes only a map or a set of known strings. */
function listForEachEntries(collection: Value): [Value, Value][] | Unknown {
  if (Array.isArray(collection) && !(collection instanceof ValueSet) && collection.length > 0) {
    return createUnsupportedUnknown('for_each')
  }
  const entries = listIterationEntries(collection)
  if (entries instanceof Unknown) return withoutFacts(entries)
  const unknownKeys = entries.map(([key]) => key).filter((key) => key instanceof Unknown)
  return unknownKeys.length > 0 ? withoutFacts(mergeUnknowns(unknownKeys)) : entries
}

function expandForEach(forEach: AttributeAssignment, scope: Scope): InstanceExpansion {
  const entries = listForEachEntries(evaluateExpression(forEach.attribute.value, scope))
  if (entries instanceof Unknown) return createSyntheticExpansion('map', entries, scope)
  if (entries.length === 0) return createSyntheticExpansion('map', false, scope)
  checkInstanceCount(entries.length, forEach)
  const repetitions = entries.map(([key, value]) => ({
    key: String(key),
    scope: withBindings(scope, { each: { key, value } }),
  }))
  return { shape: 'map', exists: true, repetitions }
}

/** Finds OpenTofu's `lifecycle { enabled = … }` argument. OpenTofu ignores it in an override file. */
export function findEnabledArgument({ name, declarations }: MergedBlock): AttributeAssignment | undefined {
  const lifecycles = getMergedNestedBlocks({ name, declarations: declarations.slice(0, 1) }, 'lifecycle')
  return getMergedAttribute({ name: 'lifecycle', declarations: lifecycles }, 'enabled')
}

/** `enabled` creates zero or one instance. */
function expandEnabled(mergedBlock: MergedBlock, scope: Scope): InstanceExpansion {
  const enabled = findEnabledArgument(mergedBlock)
  const exists = enabled
    ? (toBoolean(evaluateExpression(enabled.attribute.value, scope)) ?? createUnsupportedUnknown('enabled'))
    : true
  return { shape: 'single', exists, repetitions: [{ key: undefined, scope }] }
}

export function expandRepetitions(mergedBlock: MergedBlock, scope: Scope): InstanceExpansion {
  const count = getMergedAttribute(mergedBlock, 'count')
  if (count) return expandCount(count, scope)
  const forEach = getMergedAttribute(mergedBlock, 'for_each')
  return forEach ? expandForEach(forEach, scope) : expandEnabled(mergedBlock, scope)
}

/** Builds the value of a reference to the expanded block: an object, or a list or map of objects. */
export function buildExpansionValue(
  { shape, exists, repetitions }: InstanceExpansion,
  getInstanceValue: (repetition: InstanceRepetition) => Value,
): Value {
  if (exists instanceof Unknown) return new Unknown(exists.causes, { isNotNull: shape !== 'single' })
  const existingRepetitions = exists ? repetitions : []
  if (shape === 'map')
    return Object.fromEntries(existingRepetitions.map((repetition) => [repetition.key, getInstanceValue(repetition)]))
  return shape === 'list'
    ? existingRepetitions.map(getInstanceValue)
    : (existingRepetitions.map(getInstanceValue)[0] ?? null)
}
