import {
  areErrorsObserved,
  catchEvaluationFailure,
  createUnsupportedUnknown,
  EvaluationFailure,
  failEvaluation,
  recordUncheckedOperand,
  runWithEvaluationBudget,
} from '../failure.ts'
import { createValueSet } from '../sets.ts'
import {
  getOwnProperty,
  isNotNull,
  listUnknownsOutsideOpenObjects,
  mergeCandidateValues,
  mergeUnknowns,
  NON_NULL_REFINEMENT,
  setOwnProperty,
} from '../value-operations.ts'
import { type AttributeType, Unknown, type Value, type ValueObject, type ValueType } from '../value.ts'
import { discardTypeDependentFacts, createTypeDependentUnknown } from './ambiguity.ts'
import {
  applyPropagatingUnknowns,
  coerceToBoolean,
  coerceToClosedObject,
  coerceToList,
  coerceToNumber,
  coerceToObject,
  coerceToString,
} from './coerce.ts'
import { unifyElementTypes } from './unify-types.ts'
import {
  ANY_TYPE,
  areTypesEqual,
  type CollectionValue,
  getElementType,
  getChildType,
  getValueType,
  hasUnknownKind,
  isNullOrUnknown,
  listChildTypes,
  setElementType,
  setNullOrUnknownTypes,
  UNKNOWN_TYPE,
} from './value-type.ts'

const PRIMITIVE_COERCIONS = { string: coerceToString, number: coerceToNumber, bool: coerceToBoolean }

/** Converts `value` to `type` as for an input variable. A part that does not match its type becomes unknown. */
export function convertToType(value: Value, type: ValueType): Value {
  return runWithEvaluationBudget(convertDuringEvaluation, value, type)
}

/** Like `convertToType`, but uses the budget of the current evaluation. */
export function convertDuringEvaluation(value: Value, type: ValueType): Value {
  if (type === UNKNOWN_TYPE) return discardTypeDependentFacts(value)
  if (value === null || type.kind === 'any' || (type.kind === 'string' && typeof value === 'string')) return value
  if (value instanceof Unknown) {
    const alternatives = value.facts.oneOf?.map((alternative) => convertDuringEvaluation(alternative, type))
    return alternatives ? mergeCandidateValues(alternatives, value) : value
  }
  const converted = catchEvaluationFailure(() =>
    applyPropagatingUnknowns([value], () => convertKnownValue(value, type)),
  )
  return converted instanceof EvaluationFailure ? createUnsupportedUnknown(converted.reason) : converted
}

function convertKnownValue(value: Value, type: ValueType): Value {
  switch (type.kind) {
    case 'any':
      return value
    case 'list':
      return setElementType(...convertElements(coerceToList(value), type.element))
    case 'set':
      return createValueSet(...convertElements(coerceToList(value), type.element))
    case 'map': {
      const object = coerceToClosedObject(value)
      const [elements, element] = convertElements(object, type.element)
      const entries = Object.keys(object).map((key, index) => [key, elements[index]!] as const)
      return setElementType(Object.fromEntries(entries), element)
    }
    case 'tuple': {
      if (coerceToList(value).length !== type.elements.length) failEvaluation('a tuple of the wrong length')
      const items = coerceToList(value).map((item, index) => convertDuringEvaluation(item, type.elements[index]!))
      return recordConvertedType(items, coerceToList(value), type)
    }
    case 'object':
      return recordConvertedType(convertObject(coerceToObject(value), type.attributes), coerceToObject(value), type)
    default:
      return PRIMITIVE_COERCIONS[type.kind](value)
  }
}

function recordConvertedType(converted: CollectionValue, source: CollectionValue, type: ValueType): CollectionValue {
  return setNullOrUnknownTypes(converted, (key) => getConvertedPartType(source, key, getChildType(type, key)))
}

/** Returns the type of the null or unknown element `key` of `source` after its conversion to `target`. */
function getConvertedPartType(source: CollectionValue, key: string | number, target: ValueType): ValueType {
  if (target === ANY_TYPE) return getChildType(getValueType(source), key)
  return containsAnyType(target) ? UNKNOWN_TYPE : target
}

/** Returns the converted elements of `source` and their type, in which each `any` of `target` is resolved. */
function convertElements(source: CollectionValue, target: ValueType): [Value[], ValueType] {
  const converted = Object.values(source).map((element) => convertDuringEvaluation(element, target))
  if (!containsAnyType(target)) return [converted, target]
  const sourceElement = getElementType(source)
  if (sourceElement && target === ANY_TYPE) return [converted, sourceElement]
  if (converted.length === 0) return [converted, sourceElement || hasUnknownKind(source) ? UNKNOWN_TYPE : target]
  const keys = Object.keys(source)
  const element = unifyElementTypes(
    converted.map((part, index) =>
      isNullOrUnknown(part) ? getConvertedPartType(source, keys[index]!, target) : getValueType(part),
    ),
    Array.isArray(source) ? 'list' : 'map',
  )
  if (areErrorsObserved()) recordUnknownOperands(converted)
  if (element === UNKNOWN_TYPE && !hasUnknownKind(source) && converted.includes(null))
    recordUncheckedOperand(createTypeDependentUnknown({}))
  const unified = converted.map((part) => convertDuringEvaluation(part, element))
  // An unresolved `any` may represent different types, which Terraform rejects.
  if (
    areErrorsObserved() &&
    containsAnyType(element) &&
    unified.some((part) => areTypesEqual(getValueType(part), element) !== true && !isNullOrUnknown(part))
  ) {
    throw createUnsupportedUnknown('a conversion between mixed types')
  }
  return [unified, element]
}

/** Records the unknown values in `operands`, because type unification may fail once they are known. */
export function recordUnknownOperands(operands: Value[]): void {
  for (const operand of listUnknownsOutsideOpenObjects(operands)) recordUncheckedOperand(operand)
}

export function containsAnyType(type: ValueType): boolean {
  return type === ANY_TYPE || listChildTypes(type).some(containsAnyType)
}

function convertObject(object: ValueObject, attributes: Map<string, AttributeType>): ValueObject {
  const converted: ValueObject = {}
  for (const [name, { type, fallback }] of attributes) {
    const attributeValue = getOwnProperty(object, name)
    const isMissing = attributeValue === undefined && fallback === undefined
    const value = isMissing
      ? createUnsupportedUnknown(`the missing attribute ${name}`)
      : convertDuringEvaluation(attributeValue ?? null, type)
    setOwnProperty(converted, name, withFallback(value, fallback ?? null))
  }
  return converted
}

function withFallback(value: Value, fallback: Value): Value {
  if (fallback === null || isNotNull(value)) return value
  if (!(value instanceof Unknown)) return fallback
  const alternatives = value.facts.oneOf?.map((alternative) => alternative ?? fallback)
  return alternatives ? mergeCandidateValues(alternatives, value) : mergeUnknowns([value], NON_NULL_REFINEMENT)
}

/** Implements `tostring`, `tolist` and similar functions, which fail where `convertToType` returns an unknown. */
export function convertToKindOrFail(value: Value, kind: 'string' | 'number' | 'bool' | 'list' | 'set' | 'map'): Value {
  return convertToTypeOrFail(value, { kind, element: ANY_TYPE })
}

/** Returns the items of `sequence` converted to their common type, and that type. */
export function convertItemsToCommonType(sequence: Value | undefined): [items: Value[], element: ValueType] {
  return convertElements(coerceToList(sequence), ANY_TYPE)
}

/** Like `convertDuringEvaluation`, but a `value` that does not match `type` is an error that `try` catches. */
export function convertToTypeOrFail(value: Value, type: ValueType): Value {
  return isNullOrUnknown(value) || type.kind === 'any'
    ? convertDuringEvaluation(value, type)
    : convertKnownValue(value, type)
}

/** Returns the items of all `sequences` converted to their common type, and that type. */
export function convertSequencesToCommonType(sequences: Value[]): [items: Value[][], element: ValueType] {
  const unified = sequences.map(convertItemsToCommonType)
  // An empty tuple does not affect the element type.
  const element = unifyElementTypes(
    unified.filter(([items, type]) => items.length > 0 || type !== ANY_TYPE).map(([, type]) => type),
  )
  return [unified.map(([items]) => items.map((item) => convertDuringEvaluation(item, element))), element]
}
