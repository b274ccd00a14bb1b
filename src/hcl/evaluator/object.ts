import { coerceToString } from './types/coerce.ts'
import { setNullOrUnknownTypes } from './types/value-type.ts'
import {
  getOwnProperty,
  listUnknownsOutsideOpenObjects,
  mergeUnknowns,
  NON_NULL_REFINEMENT,
  setOwnProperty,
} from './value-operations.ts'
import { isValueObject, Unknown, type Value, type ValueObject, type ValueType } from './value.ts'

export function recordObjectAttributeTypes(
  object: Value,
  entries: [Value, Value][],
  inferEntryType: (index: number) => ValueType,
): Value {
  if (!isValueObject(object)) return object
  let indexesByName: Map<string, number> | undefined
  return setNullOrUnknownTypes(object, (name) => {
    indexesByName ??= new Map(entries.map(([key], index) => [coerceToString(key), index]))
    return inferEntryType(indexesByName.get(String(name))!)
  })
}

/**
 * Creates an object from `entries`. `mergeDuplicate` combines the values of a duplicate key; by default the last wins.
 */
export function createObjectValue(
  entries: [Value, Value][],
  mergeDuplicate?: (existingValue: Value, newValue: Value) => Value,
): Value {
  const object: ValueObject = {}
  for (const [key, value] of entries) {
    if (key instanceof Unknown)
      return mergeUnknowns(listUnknownsOutsideOpenObjects(entries.map((entry) => entry[0])), NON_NULL_REFINEMENT)
    const name = coerceToString(key)
    const existingValue = mergeDuplicate && getOwnProperty(object, name)
    setOwnProperty(object, name, existingValue === undefined ? value : mergeDuplicate!(existingValue, value))
  }
  return object
}
