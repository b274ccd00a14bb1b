import { consumeEvaluationBudget, createUnsupportedUnknown, failEvaluation } from '../evaluator/failure.ts'
import {
  coerceToClosedObject,
  coerceToList,
  coerceToObject,
  coerceToOrderedList,
  coerceToString,
  coerceToStringList,
} from '../evaluator/types/coerce.ts'
import { convertToKindOrFail, convertToTypeOrFail } from '../evaluator/types/convert.ts'
import { isTypeConvertible, unifyTypes } from '../evaluator/types/unify-types.ts'
import {
  ANY_TYPE,
  areTypesEqual,
  getElementType,
  getChildType,
  getValueType,
  hasUnknownKind,
  inheritCollectionKind,
  inheritCollectionType,
  setCollectionType,
  setElementType,
  setNullOrUnknownTypes,
  STRING_TYPE,
  UNKNOWN_TYPE,
} from '../evaluator/types/value-type.ts'
import { getOwnProperty, listSortedKeys, setOwnProperty } from '../evaluator/value-operations.ts'
import { isValueObject, type Value, type ValueObject } from '../evaluator/value.ts'
import type { BuiltInFunctionTable, FunctionCallContext } from './built-in.ts'

function listMapKeys(map: Value): string[] {
  return coerceToList(listSortedKeys(coerceToClosedObject(map))) as string[]
}

function callLookup(this: FunctionCallContext, map: Value, key: Value, fallback?: Value): Value {
  const object = coerceToObject(map)
  const value = getOwnProperty(object, coerceToString(key))
  if (fallback === undefined) return value === undefined ? failEvaluation('a key that is not in its map') : value
  // In a map, unlike an object, the default takes the type of the elements.
  const element = hasUnknownKind(object) ? UNKNOWN_TYPE : getElementType(object)
  if (element && !isTypeConvertible(this.getArgumentType(2), element))
    failEvaluation('lookup() with a default of the wrong type')
  // Unification drops the defaults of optional attributes, which apply to the variable alone.
  const converted = element ? convertToTypeOrFail(fallback, unifyTypes([element])) : fallback
  return value === undefined ? converted : value
}

function callMerge(this: FunctionCallContext, ...maps: Value[]): Value {
  const merged: ValueObject = {}
  for (const map of maps) {
    if (map === null) continue
    const entries = Object.entries(coerceToClosedObject(map))
    consumeEvaluationBudget(entries.length)
    for (const [key, value] of entries) setOwnProperty(merged, key, value)
  }
  const toObjectResult = (): Value =>
    setNullOrUnknownTypes(merged, (key) =>
      getChildType(getValueType(maps.findLast((map) => isValueObject(map) && Object.hasOwn(map, key))!), key),
    )
  // The result is a map only if every argument has the same map type.
  if (maps.some((map) => isValueObject(map) && !hasUnknownKind(map) && !getElementType(map))) return toObjectResult()
  const types = maps.map((_map, index) => this.getArgumentType(index))
  if (!types.every((type) => isTypeConvertible(type, { kind: 'map', element: ANY_TYPE })))
    failEvaluation('a value that is not a map')
  const typeMatches = types.map((type) => type !== ANY_TYPE && areTypesEqual(type, types[0]!))
  if (maps.length === 0 || typeMatches.includes(false)) return toObjectResult()
  // Terraform fails on nulls of one object type.
  if (types[0]!.kind === 'object') throw createUnsupportedUnknown('merge()')
  return setCollectionType(merged, typeMatches.includes(undefined) ? UNKNOWN_TYPE : types[0]!)
}

function callTranspose(map: Value): Value {
  const groups = new Map<string, string[]>()
  for (const key of listMapKeys(map)) {
    for (const item of coerceToStringList(coerceToObject(map)[key]))
      groups.set(item, setElementType([...coerceToStringList(groups.get(item) ?? []), key], STRING_TYPE))
  }
  return setElementType(Object.fromEntries(groups), { kind: 'list', element: STRING_TYPE })
}

function callZipMap(keys: Value, values: Value): ValueObject {
  const items = coerceToOrderedList(values)
  if (coerceToList(keys).length !== items.length) failEvaluation('zipmap() with lists of different lengths')
  const names = coerceToStringList(keys)
  const zipped = Object.fromEntries(names.map((name, index) => [name, items[index]!]))
  return inheritCollectionType(zipped, items, (name) => names.lastIndexOf(String(name)))
}

export const MAP_FUNCTIONS: BuiltInFunctionTable = {
  keys: (map) => inheritCollectionKind(listMapKeys(map), coerceToObject(map), STRING_TYPE),
  lookup: callLookup,
  // Terraform 0.14 and older.
  map(...args) {
    const listAlternateArguments = (parity: number): Value[] => args.filter((_argument, index) => index % 2 === parity)
    return callZipMap(listAlternateArguments(0), convertToKindOrFail(listAlternateArguments(1), 'list'))
  },
  merge: callMerge,
  transpose: callTranspose,
  values(map) {
    const [keys, object] = [listMapKeys(map), coerceToObject(map)]
    return inheritCollectionType(
      keys.map((key) => object[key]!),
      object,
      (index) => keys[Number(index)]!,
    )
  },
  zipmap: callZipMap,
}
