// Associates Terraform types with plain values. A collection with no recorded type is a tuple or an object.
import { consumeEvaluationBudget } from '../failure.ts'
import { isOpenObject, Unknown, type Value, type ValueObject, ValueSet, type ValueType } from '../value.ts'

export type CollectionValue = Value[] | ValueObject

export const ANY_TYPE: ValueType = { kind: 'any' }
export const UNKNOWN_TYPE: ValueType = { kind: 'any', isUnknown: true }
export const STRING_TYPE: ValueType = { kind: 'string' }
export const NUMBER_TYPE: ValueType = { kind: 'number' }
export const BOOL_TYPE: ValueType = { kind: 'bool' }

/** Few types are ever read, so an expensive type is recorded as a function and computed lazily. */
const recordedTypes = new WeakMap<CollectionValue, ValueType | (() => ValueType)>()

/** Tuples and objects with a recorded type. Lets `getElementType` avoid computing that type. */
const structuralCollections = new WeakSet<CollectionValue>()

export function setCollectionType<Result extends CollectionValue>(
  collection: Result,
  type: ValueType | (() => ValueType),
): Result {
  recordedTypes.set(collection, type)
  return collection
}

/** Records `collection` as a list, set or map. If `element` is omitted, it is inferred from the members. */
export function setElementType<Result extends CollectionValue>(collection: Result, element = UNKNOWN_TYPE): Result {
  const kind = collection instanceof ValueSet ? 'set' : Array.isArray(collection) ? 'list' : 'map'
  if (element !== UNKNOWN_TYPE) return setCollectionType(collection, { kind, element })
  return setCollectionType(collection, () => {
    const member = Object.values(collection).find((value) => !isNullOrUnknown(value))
    return { kind, element: member === undefined ? UNKNOWN_TYPE : getValueType(member) }
  })
}

/**
 * Records `collection` as a tuple or an object. `getNullOrUnknownType` supplies the types of null or unknown elements.
 */
export function setNullOrUnknownTypes<Result extends CollectionValue>(
  collection: Result,
  getNullOrUnknownType: (key: string | number) => ValueType,
): Result {
  const parts = Array.isArray(collection) ? collection : Object.values(collection)
  if (!parts.some(isNullOrUnknown)) return collection
  structuralCollections.add(collection)
  return setCollectionType(collection, () => buildStructuralType(collection, getNullOrUnknownType))
}

/** Null and unknown values have a type in Terraform, but their representation here does not store it. */
export function isNullOrUnknown(value: Value): value is null | Unknown {
  return value === null || value instanceof Unknown
}

export function isCollection(value: Value | undefined): value is CollectionValue {
  return typeof value === 'object' && !isNullOrUnknown(value)
}

export function getValueType(value: Value): ValueType {
  consumeEvaluationBudget(1)
  if (typeof value !== 'object')
    return typeof value === 'string' ? STRING_TYPE : typeof value === 'number' ? NUMBER_TYPE : BOOL_TYPE
  if (isNullOrUnknown(value) || isOpenObject(value)) return UNKNOWN_TYPE
  const recordedType = recordedTypes.get(value)
  if (typeof recordedType === 'object') return recordedType
  const type = recordedType ? recordedType() : buildStructuralType(value, () => UNKNOWN_TYPE)
  recordedTypes.set(value, type)
  return type
}

function buildStructuralType(
  collection: CollectionValue,
  getNullOrUnknownType: (key: string | number) => ValueType,
): ValueType {
  const getPartType = (part: Value, key: string | number): ValueType =>
    isNullOrUnknown(part) ? getNullOrUnknownType(key) : getValueType(part)
  if (Array.isArray(collection)) return { kind: 'tuple', elements: collection.map(getPartType) }
  const attributes = Object.entries(collection).map(
    ([name, part]) => [name, { type: getPartType(part, name) }] as const,
  )
  return { kind: 'object', attributes: new Map(attributes) }
}

/** Whether it is unknown if `collection` is a list, set or tuple (for an object: a map or an object). */
export function hasUnknownKind(collection: CollectionValue): boolean {
  return recordedTypes.get(collection) === UNKNOWN_TYPE
}

/** Returns the element type if `value` is a list, set or map, and undefined otherwise. */
export function getElementType(value: Value): ValueType | undefined {
  if (!isCollection(value) || !recordedTypes.has(value) || structuralCollections.has(value)) return undefined
  const type = getValueType(value)
  return 'element' in type ? type.element : undefined
}

/**
 * Records `result` as a list or map if `source` is a list, set or map, and otherwise as a tuple or an object.
 * `getSourceKey` maps each key of `result` to its key in `source`.
 */
export function inheritCollectionType<Result extends CollectionValue>(
  result: Result,
  source: CollectionValue,
  getSourceKey: (key: string | number) => string | number,
): Result {
  if (!hasUnknownKind(source) && !getElementType(source)) {
    return setNullOrUnknownTypes(result, (key) => getChildType(getValueType(source), getSourceKey(key)))
  }
  return inheritCollectionKind(result, source, getElementType(source))
}

/** Like `inheritCollectionType`, for a `result` whose elements are new values of type `element`. */
export function inheritCollectionKind<Result extends CollectionValue>(
  result: Result,
  source: CollectionValue,
  element?: ValueType,
): Result {
  if (hasUnknownKind(source)) return setCollectionType(result, UNKNOWN_TYPE)
  return getElementType(source) ? setElementType(result, element) : result
}

/** Returns the type of each element of `collection`, in order. */
export function listCollectionElementTypes(collection: CollectionValue): ValueType[] {
  const type = getValueType(collection)
  return Object.keys(collection).map((key) => getChildType(type, key))
}

export function getChildType(type: ValueType, key: string | number): ValueType {
  if ('element' in type) return type.element
  if (type.kind === 'tuple') return type.elements[Number(key)] ?? UNKNOWN_TYPE
  return (type.kind === 'object' && type.attributes.get(String(key))?.type) || UNKNOWN_TYPE
}

export function listChildTypes(type: ValueType): ValueType[] {
  if (type.kind === 'object') return Array.from(type.attributes.values(), (attribute) => attribute.type)
  return type.kind === 'tuple' ? type.elements : 'element' in type ? [type.element] : []
}

export function containsUnknownType(type: ValueType): boolean {
  consumeEvaluationBudget(1)
  return type === UNKNOWN_TYPE || listChildTypes(type).some(containsUnknownType)
}

export function listChildTypeKeys(type: ValueType): (string | number)[] {
  return type.kind === 'object' ? [...type.attributes.keys()] : [...listChildTypes(type).keys()]
}

/** Whether `a` and `b` have the same kind, and the same attribute names or length. */
export function hasSameTypeShape(a: ValueType, b: ValueType): boolean {
  if (a.kind === 'tuple' && b.kind === 'tuple') return a.elements.length === b.elements.length
  if (a.kind !== 'object' || b.kind !== 'object') return a.kind === b.kind
  return a.attributes.size === b.attributes.size && a.attributes.keys().every((name) => b.attributes.has(name))
}

/** Returns undefined if the result depends on an unknown type. */
export function areTypesEqual(a: ValueType, b: ValueType): boolean | undefined {
  consumeEvaluationBudget(1)
  if (a === UNKNOWN_TYPE || b === UNKNOWN_TYPE) return undefined
  if (!hasSameTypeShape(a, b)) return false
  const partResults = listChildTypeKeys(a).map((key) => areTypesEqual(getChildType(a, key), getChildType(b, key)))
  return partResults.includes(false) ? false : partResults.includes(undefined) ? undefined : true
}
