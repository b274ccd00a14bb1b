import {
  areErrorsObserved,
  catchEvaluationFailure,
  consumeEvaluationBudget,
  createUnsupportedUnknown,
  EvaluationFailure,
  failEvaluation,
} from '../evaluator/failure.ts'
import { computeValueFingerprint, listDistinctValues } from '../evaluator/sets.ts'
import { discardTypeDependentFacts } from '../evaluator/types/ambiguity.ts'
import {
  applyPropagatingUnknowns,
  coerceToBoolean,
  coerceToClosedObject,
  coerceToInteger,
  coerceToKnownList,
  coerceToList,
  coerceToNumber,
  coerceToOrderedList,
  coerceToString,
  coerceToStringList,
  normalizeNumber,
} from '../evaluator/types/coerce.ts'
import {
  convertDuringEvaluation,
  convertToTypeOrFail,
  recordUnknownOperands,
  convertItemsToCommonType,
  convertSequencesToCommonType,
} from '../evaluator/types/convert.ts'
import { unifyTypes } from '../evaluator/types/unify-types.ts'
import {
  getElementType,
  getValueType,
  hasUnknownKind,
  inheritCollectionType,
  listCollectionElementTypes,
  NUMBER_TYPE,
  setCollectionType,
  setElementType,
  setNullOrUnknownTypes,
  STRING_TYPE,
  UNKNOWN_TYPE,
} from '../evaluator/types/value-type.ts'
import {
  listAllUnknowns,
  listPossibleValues,
  mergeUnknowns,
  NON_NULL_REFINEMENT,
} from '../evaluator/value-operations.ts'
import { Unknown, type Value, ValueSet, type ValueType } from '../evaluator/value.ts'
import type { BuiltInFunctionTable, FunctionCallContext } from './built-in.ts'
import { splitGraphemes } from './string.ts'

/** Terraform's limit on the length of the result of `range`. */
const MAX_RANGE_LENGTH = 1024

/** Returns `shortCircuitValue` if `booleans` contains it, else an `Unknown` if any is unknown, else its negation. */
function reduceBooleans(booleans: Value[], shortCircuitValue: boolean): Value {
  if (booleans.includes(shortCircuitValue)) return shortCircuitValue
  const unknowns = listAllUnknowns(booleans)
  return unknowns.length > 0 ? mergeUnknowns(unknowns, NON_NULL_REFINEMENT) : !shortCircuitValue
}

const coerceToBooleanList = (list: Value): Value[] =>
  coerceToList(list).map((item) => applyPropagatingUnknowns([item ?? false], coerceToBoolean))

function callCoalesce(this: FunctionCallContext, ...candidates: Value[]): Value {
  const firstIndex = candidates.findIndex((candidate) => candidate !== null && candidate !== '')
  if (firstIndex < 0) failEvaluation('coalesce() with only empty arguments')
  const type = unifyTypes(candidates.map((_candidate, index) => this.getArgumentType(index)))
  if (areErrorsObserved()) recordUnknownOperands(candidates)
  const first = convertDuringEvaluation(candidates[firstIndex]!, type)
  if (!(candidates[firstIndex] instanceof Unknown)) return first
  if (!(first instanceof Unknown) || (first.facts.isNotNull && first.facts.isNotEmpty)) return first
  throw candidates[firstIndex]
}

function callContains(this: FunctionCallContext, list: Value, searchValue: Value): Value {
  if (searchValue instanceof Unknown && searchValue.facts.oneOf) throw searchValue
  if (searchValue === null && !this.isNullComparable) failEvaluation('contains() with null')
  const booleans = coerceToList(list).map((item) => this.compare(item, searchValue))
  return reduceBooleans(booleans, true)
}

function callCoalesceList(this: FunctionCallContext, ...lists: Value[]): Value {
  const isSequence = (list: Value, index: number): boolean =>
    Array.isArray(list)
      ? !(list instanceof ValueSet)
      : ['any', 'list', 'tuple'].includes(this.getArgumentType(index).kind)
  if (!lists.every(isSequence)) failEvaluation('a value that is not a list')
  return lists.find((list) => coerceToOrderedList(list ?? []).length > 0) ?? failEvaluation('only empty lists')
}

function callElement(list: Value, index: Value): Value {
  const items = coerceToOrderedList(list)
  return items.length > 0
    ? items.at(coerceToInteger(index) % items.length)!
    : failEvaluation('element() of an empty list')
}

function callFlatten(list: Value): Value[] {
  let types: ValueType[] | undefined
  return setNullOrUnknownTypes(
    listLeaves(list),
    (index) => (types ??= listLeafTypes(coerceToList(list)))[Number(index)]!,
  )
}

function listLeafTypes(list: Value[]): ValueType[] {
  const types = listCollectionElementTypes(list)
  return list.flatMap((item, index) => (Array.isArray(item) ? listLeafTypes(item) : types[index]!))
}

function listLeaves(list: Value): Value[] {
  return coerceToList(list).flatMap((item) => {
    if (item instanceof Unknown && !listPossibleValues(item)) throw item
    return Array.isArray(item) ? listLeaves(item) : [item]
  })
}

function callIndex(this: FunctionCallContext, list: Value, searchValue: Value): number {
  if (searchValue === null && !this.isNullComparable) failEvaluation('index() with null')
  for (const [index, item] of coerceToOrderedList(list).entries()) {
    const isSame = this.compare(item, searchValue)
    if (isSame instanceof Unknown) throw isSame
    if (isSame) return index
  }
  return failEvaluation('an item that is not in its list')
}

function callLength(value: Value): number {
  if (typeof value === 'string') return splitGraphemes(value).length
  if (Array.isArray(value)) return value.length
  return Object.keys(coerceToClosedObject(value)).length
}

function callChunkList(list: Value, size: Value): Value[] {
  const [items, element] = convertItemsToCommonType(list)
  if (coerceToInteger(size) < 0) failEvaluation('chunklist() with a negative size')
  const step = coerceToInteger(size) || items.length
  const chunks: Value[] = []
  for (let index = 0; index < items.length; index += step)
    chunks.push(setElementType(items.slice(index, index + step), element))
  return setElementType(chunks, { kind: 'list', element })
}

function callMatchKeys(values: Value, keys: Value, search: Value): Value[] {
  if (coerceToList(values).length !== coerceToList(keys).length)
    failEvaluation('matchkeys() with lists of different lengths')
  const [[itemKeys, searchKeys]] = convertSequencesToCommonType([keys, search])
  const searchFingerprints = new Set(coerceToKnownList(searchKeys!).map(computeValueFingerprint))
  const isMatched = coerceToKnownList(itemKeys!).map((key) => searchFingerprints.has(computeValueFingerprint(key)))
  const [items, element] = convertItemsToCommonType(values)
  return setElementType(
    items.filter((_item, index) => isMatched[index]),
    element,
  )
}

function callRange(...args: Value[]): Value[] {
  const [start = 0, limit, explicitStep] = args.length === 1 ? [0, coerceToNumber(args[0])] : args.map(coerceToNumber)
  const step = explicitStep ?? (coerceToNumber(limit) < start ? -1 : 1)
  const stepCount = coerceToNumber(limit) === start ? 0 : (coerceToNumber(limit) - start) / step
  if (!(stepCount >= 0 && stepCount <= MAX_RANGE_LENGTH)) failEvaluation('a range that is too long or never ends')
  // Terraform adds `step` repeatedly, which accumulates the rounding error of a decimal fraction.
  if (stepCount > 0 && !Number.isInteger(step * 1024)) throw createUnsupportedUnknown('range()', NON_NULL_REFINEMENT)
  consumeEvaluationBudget(stepCount)
  return setElementType(
    Array.from({ length: Math.ceil(normalizeNumber(stepCount)) }, (_item, index) =>
      normalizeNumber(start + index * step),
    ),
    NUMBER_TYPE,
  )
}

function callSlice(list: Value, from: Value, to: Value): Value[] {
  const [items, start, end] = [coerceToOrderedList(list), coerceToInteger(from), coerceToInteger(to)]
  if (start < 0 || start > end || end > items.length) failEvaluation('a slice outside its list')
  return inheritCollectionType(items.slice(start, end), items, (index) => start + Number(index))
}

function callConcat(...lists: Value[]): Value {
  const items = lists.flatMap(coerceToOrderedList)
  let types: ValueType[] | undefined
  const toTuple = (): Value =>
    setNullOrUnknownTypes(
      items,
      (index) => (types ??= lists.map(coerceToList).flatMap(listCollectionElementTypes))[Number(index)]!,
    )
  // The result is a list if every argument is one and their types unify, and otherwise a tuple.
  if (lists.some((list) => !hasUnknownKind(coerceToList(list)) && !getElementType(list))) return toTuple()
  const type = catchEvaluationFailure(() => unifyTypes(lists.map(getValueType)))
  if (type instanceof EvaluationFailure) return toTuple()
  if (type === UNKNOWN_TYPE) return setCollectionType(items.map(discardTypeDependentFacts), UNKNOWN_TYPE)
  return convertToTypeOrFail(items, type)
}

export const LIST_FUNCTIONS: BuiltInFunctionTable = {
  alltrue: (list) => reduceBooleans(coerceToBooleanList(list), false),
  anytrue: (list) => reduceBooleans(coerceToBooleanList(list), true),
  chunklist: callChunkList,
  coalesce: callCoalesce,
  coalescelist: callCoalesceList,
  compact: (list) =>
    setElementType(
      coerceToList(list).flatMap((item) => (item === null || item === '' ? [] : coerceToString(item))),
      STRING_TYPE,
    ),
  concat: callConcat,
  contains: callContains,
  distinct(list) {
    const [items, element] = convertItemsToCommonType(list)
    return setElementType(listDistinctValues(items), element)
  },
  element: callElement,
  flatten: callFlatten,
  index: callIndex,
  length: callLength,
  // Terraform 0.14 and older.
  list: (...items) => setElementType(...convertItemsToCommonType(items)),
  matchkeys: callMatchKeys,
  one: (list) =>
    coerceToList(list).length > 1 ? failEvaluation('one() of several items') : (coerceToList(list)[0] ?? null),
  range: callRange,
  reverse(list) {
    const items = coerceToList(list)
    return inheritCollectionType(items.toReversed(), items, (index) => items.length - 1 - Number(index))
  },
  slice: callSlice,
  sort: (list) => setElementType(coerceToStringList(list).sort(), STRING_TYPE),
}
