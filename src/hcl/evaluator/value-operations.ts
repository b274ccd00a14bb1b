import { consumeEvaluationBudget, createUnsupportedUnknown } from './failure.ts'
import { areTypesEqual, getValueType, hasUnknownKind, setCollectionType, UNKNOWN_TYPE } from './types/value-type.ts'
import {
  isOpenObject,
  isValueObject,
  type PrimitiveValue,
  Unknown,
  type UnknownCause,
  type Value,
  type ValueObject,
  ValueSet,
  type ValueType,
} from './value.ts'

export const NON_NULL_REFINEMENT: Unknown['facts'] = { isNotNull: true }

export const NON_EMPTY_REFINEMENT: Unknown['facts'] = { isNotNull: true, isNotEmpty: true }

export const UNKNOWN_TYPE_CAUSE: UnknownCause = { kind: 'unsupported', name: 'a value whose type is unknown' }

const MAX_ALTERNATIVES = 16

/** Returns the keys and values over which `for` and `for_each` iterate, in order. */
export function listIterationEntries(value: Value): [key: Value, value: Value][] | Unknown {
  if (value instanceof Unknown) return value
  if (Array.isArray(value) && hasUnknownKind(value)) {
    // The key is an index in a list, and the member itself in a set.
    return value.map((item) => [createUnsupportedUnknown('a key in a list or set', NON_NULL_REFINEMENT), item])
  }
  if (value instanceof ValueSet) return value.map((member) => [member, member])
  if (Array.isArray(value)) return value.map((item, index) => [index, item])
  if (isValueObject(value)) return listSortedKeys(value).map((key) => [key, value[key]!])
  return createUnsupportedUnknown('a value that is not a collection')
}

export function listSortedKeys(object: ValueObject): string[] {
  return Object.keys(object).sort()
}

/** Returns `object[key]`, ignoring inherited properties such as `constructor`. */
export function getOwnProperty(object: ValueObject, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined
}

/** Sets `object[key]`, even if `key` is `__proto__`, for which an assignment would change the prototype. */
export function setOwnProperty(object: ValueObject, key: string, value: Value): void {
  if (key !== '__proto__') object[key] = value
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true })
}

export function isWhollyKnown(value: Value): boolean {
  return typeof value !== 'object' || listAllUnknowns(value).length === 0
}

export function listAllUnknowns(value: Value): Unknown[] {
  return findUnknowns(value, true)
}

/** Like `listAllUnknowns`, but skips the attributes of open objects, which are computed lazily. */
export function listUnknownsOutsideOpenObjects(value: Value): Unknown[] {
  return findUnknowns(value, false)
}

function findUnknowns(value: Value, includesOpenObjects: boolean): Unknown[] {
  if (typeof value !== 'object' || value === null) return []
  if (value instanceof Unknown) return [value]
  const unknowns: Unknown[] = []
  // Iterating a `Set` visits the items added during the loop, and visits a shared part only once.
  const parts = new Set<Unknown | Value[] | ValueObject>([value])
  for (const part of parts) {
    if (part instanceof Unknown) unknowns.push(part)
    else if (includesOpenObjects || !isOpenObject(part)) {
      for (const child of Object.values(part)) if (typeof child === 'object' && child !== null) parts.add(child)
    }
  }
  return unknowns
}

/** Returns an `Unknown` with `facts` and the deduplicated causes of `unknowns`. Their own facts are dropped. */
export function mergeUnknowns(unknowns: readonly Unknown[], facts?: Unknown['facts']): Unknown {
  if (unknowns.length === 1) return new Unknown(unknowns[0]!.causes, facts)
  const causes = new Map<string, UnknownCause>()
  for (const unknown of unknowns) for (const cause of unknown.causes) causes.set(cause.kind + cause.name, cause)
  // Any other cause is more informative than `UNKNOWN_TYPE_CAUSE`.
  if (causes.size > 1) causes.delete(UNKNOWN_TYPE_CAUSE.kind + UNKNOWN_TYPE_CAUSE.name)
  return new Unknown([...causes.values()], facts)
}

export function isNotNull(value: Value): boolean {
  if (!(value instanceof Unknown)) return value !== null
  return value.facts.isNotNull === true || value.facts.oneOf?.includes(null) === false
}

/** Returns every value that `value` may have, or undefined unless these are a known list of primitives. */
export function listPossibleValues(value: Value): readonly PrimitiveValue[] | undefined {
  if (value instanceof Unknown) return value.facts.oneOf
  return typeof value === 'object' && value !== null ? undefined : [value]
}

/** Returns the most precise value that covers all `candidates`, among which the unknown `selector` chooses. */
export function mergeCandidateValues(candidates: Value[], selector: Unknown): Value {
  consumeEvaluationBudget(candidates.length)
  const first = candidates[0]!
  if (candidates.every((candidate) => candidate === first)) return first
  if (
    Array.isArray(first) &&
    candidates.every((candidate) => isPlainList(candidate) && candidate.length === first.length)
  ) {
    const items = first.map((_item, index) => mergeCandidateValues(listElementsAtKey(candidates, index), selector))
    return setCollectionType(items, getSharedType(candidates))
  }
  if (
    isValueObject(first) &&
    candidates.every(
      (candidate) => isValueObject(candidate) && !isOpenObject(candidate) && hasSameKeys(candidate, first),
    )
  ) {
    const entries = Object.keys(first).map(
      (key) => [key, mergeCandidateValues(listElementsAtKey(candidates, key), selector)] as const,
    )
    return setCollectionType(Object.fromEntries(entries), getSharedType(candidates))
  }
  const alternatives = candidates.map(listPossibleValues)
  const oneOf = alternatives.every((possibleValues) => !!possibleValues) ? [...new Set(alternatives.flat())] : undefined
  return mergeUnknowns([selector, ...listUnknownsOutsideOpenObjects(candidates)], {
    isNotNull: candidates.every(isNotNull),
    oneOf: oneOf && oneOf.length <= MAX_ALTERNATIVES ? oneOf : undefined,
  })
}

function getSharedType(values: Value[]): ValueType {
  const [first, ...others] = values.map(getValueType)
  return others.every((type) => type === first || areTypesEqual(type, first!)) ? first! : UNKNOWN_TYPE
}

function isPlainList(value: Value): value is Value[] {
  return Array.isArray(value) && !(value instanceof ValueSet)
}

export function listElementsAtKey(collections: Value[], key: string | number): Value[] {
  return collections.map((collection) => (collection as ValueObject)[key]!)
}

export function hasSameKeys(a: ValueObject, b: ValueObject): boolean {
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key))
}

/** Compares `a` and `b` structurally and without conversion: `1` does not equal `"1"`. */
export function compareValueContents(a: Value, b: Value): boolean | Unknown {
  if (a instanceof Unknown || b instanceof Unknown) {
    return canBeEqual(a, b) && mergeUnknowns(listUnknownsOutsideOpenObjects([a, b]), NON_NULL_REFINEMENT)
  }
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b
  if (Array.isArray(a) !== Array.isArray(b) || !hasSameKeys(a as ValueObject, b as ValueObject)) return false
  // An unknown member has no fixed index in a set.
  if (a instanceof ValueSet && !isWhollyKnown([a, b]))
    return mergeUnknowns(listAllUnknowns([a, b]), NON_NULL_REFINEMENT)
  const unknowns: Unknown[] = []
  for (const [key, part] of Object.entries(a)) {
    consumeEvaluationBudget(1)
    const isSame = compareValueContents(part, (b as ValueObject)[key]!)
    if (isSame === false) return false
    if (isSame !== true) unknowns.push(isSame)
  }
  return unknowns.length === 0 || mergeUnknowns(unknowns, NON_NULL_REFINEMENT)
}

function canBeEqual(a: Value, b: Value): boolean {
  if (a === null || b === null) return !isNotNull(a) && !isNotNull(b)
  if ((a === '' || b === '') && ((a || b) as Unknown).facts.isNotEmpty) return false
  const left = listPossibleValues(a)
  const right = listPossibleValues(b)
  if (left && right) return left.some((candidate) => right.includes(candidate))
  const [candidates, other] = left ? [left, b] : [right, a]
  return !candidates || other instanceof Unknown
}

/** Converts `value` as Terraform does. Returns an `Unknown` if it is not convertible. */
export function toBoolean(value: Value): boolean | null | Unknown {
  if (typeof value === 'boolean' || value === null || value instanceof Unknown) return value
  if (value === 'true' || value === '1') return true
  if (value === 'false' || value === '0') return false
  return createUnsupportedUnknown('a value that is not a boolean')
}
