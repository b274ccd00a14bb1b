// `true ? 1 : x` is "1" if x is a string. If the type of x is unknown, the result is ambiguous: it is unknown to an
// expression that distinguishes 1 from "1", but known to an argument, which converts both to the same value.
import { consumeEvaluationBudget } from '../failure.ts'
import { UNKNOWN_TYPE_CAUSE } from '../value-operations.ts'
import { isOpenObject, Unknown, type Value, ValueSet } from '../value.ts'
import {
  type CollectionValue,
  getValueType,
  isCollection,
  setCollectionType,
  STRING_TYPE,
  UNKNOWN_TYPE,
} from './value-type.ts'

/** Lets `resolveTypeDependentUnknowns` skip its search in the common case that no ambiguous value was created. */
let hasAmbiguousValues = false

// Cached, because a value may reference the same collection many times.
const erasedCopies = new WeakMap<CollectionValue, Value>()
const resolvedCopies = new WeakMap<CollectionValue, Value>()

export function createTypeDependentUnknown(facts: Unknown['facts']): Unknown {
  return new Unknown([UNKNOWN_TYPE_CAUSE], facts)
}

/** Returns the facts that still hold of `value` after its conversion to an unknown type. */
export function discardTypeDependentFacts(value: Value): Value {
  consumeEvaluationBudget(1)
  if (value === null || typeof value === 'string' || isOpenObject(value)) return value
  hasAmbiguousValues = true
  if (value instanceof Unknown) {
    const oneOf = value.facts.oneOf?.flatMap((option) => (option === null ? [null] : [option, String(option)]))
    return oneOf ? new Unknown(value.causes, { ...value.facts, oneOf: [...new Set(oneOf)] }) : value
  }
  if (!isCollection(value)) return createTypeDependentUnknown({ isNotNull: true, oneOf: [value, String(value)] })
  const type = getValueType(value)
  if ((type.kind === 'list' || type.kind === 'map') && type.element.kind === STRING_TYPE.kind) return value
  if (Array.isArray(value) && type.kind !== 'list' && !isInSetOrder(value)) {
    return createTypeDependentUnknown({ isNotNull: true, unconverted: value })
  }
  return setCollectionType(mapParts(value, discardTypeDependentFacts), UNKNOWN_TYPE)
}

/** Whether conversion to a set would keep every item at its index. */
function isInSetOrder(items: Value[]): boolean {
  const isAscending = (item: Value, index: number): boolean =>
    typeof item === 'string' && (index === 0 || (items[index - 1] as string) < item)
  return items.length < 2 || items.every(isAscending)
}

/**
 * Returns a copy of `value` whose collections have unknown kinds, because a provider converts a configured tuple to a
 * list or a set.
 */
export function eraseCollectionKinds(value: Value): Value {
  if (!isCollection(value) || isOpenObject(value)) return value
  return erasedCopies.getOrInsertComputed(value, () =>
    setCollectionType(mapParts(value, eraseCollectionKinds), UNKNOWN_TYPE),
  )
}

function mapParts(collection: CollectionValue, transform: (part: Value) => Value): CollectionValue {
  consumeEvaluationBudget(1)
  if (collection instanceof ValueSet) return ValueSet.from(collection, transform)
  if (Array.isArray(collection)) return collection.map(transform)
  return Object.fromEntries(Object.entries(collection).map(([key, part]) => [key, transform(part)]))
}

/** Replaces each part of `value` that is unknown only in its type with the unconverted value. */
export function resolveTypeDependentUnknowns(value: Value): Value {
  if (!hasAmbiguousValues || typeof value !== 'object' || value === null) return value
  if (value instanceof Unknown) {
    const { oneOf, unconverted } = value.facts
    if (unconverted) return resolveTypeDependentUnknowns(unconverted)
    const differsOnlyInType = oneOf?.length === 2 && !oneOf.includes(null) && String(oneOf[0]) === String(oneOf[1])
    return differsOnlyInType ? oneOf[0]! : value
  }
  return resolvedCopies.getOrInsertComputed(value, resolveParts)
}

function resolveParts(value: CollectionValue): Value {
  // The outputs of a module are getters, which must not run before they are read.
  const parts = isOpenObject(value) ? [] : Object.values(Object.getOwnPropertyDescriptors(value))
  if (parts.some((part) => part.get) || parts.length === 0) return value
  let isChanged = false
  const resolved = mapParts(value, (part) => {
    const result = resolveTypeDependentUnknowns(part)
    isChanged ||= result !== part
    return result
  })
  return isChanged ? setCollectionType(resolved, UNKNOWN_TYPE) : value
}
