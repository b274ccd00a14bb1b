import {
  areErrorsObserved,
  catchEvaluationFailure,
  consumeEvaluationBudget,
  createUnsupportedUnknown,
  EvaluationFailure,
  failEvaluation,
} from '../failure.ts'
import type { ValueType } from '../value.ts'
import {
  ANY_TYPE,
  areTypesEqual,
  getChildType,
  hasSameTypeShape,
  listChildTypeKeys,
  listChildTypes,
  STRING_TYPE,
  UNKNOWN_TYPE,
} from './value-type.ts'

const PRIMITIVE_KINDS = new Set(['string', 'number', 'bool'])
const SEQUENCE_KINDS = new Set(['list', 'set', 'tuple'])
const MAPPING_KINDS = new Set(['map', 'object'])

/** Returns the common type to which Terraform converts values of `types`, as for the branches of a conditional. */
export function unifyTypes(types: ValueType[]): ValueType {
  consumeEvaluationBudget(types.length)
  const concreteTypes = types.filter(({ kind }) => kind !== 'any')
  const kinds = new Set<string>(concreteTypes.map(({ kind }) => kind))
  const isPrimitive = kinds.isSubsetOf(PRIMITIVE_KINDS)
  if (isPrimitive && kinds.has('string')) return STRING_TYPE
  if (types.includes(UNKNOWN_TYPE)) return UNKNOWN_TYPE
  if (isPrimitive && kinds.size === 1) return concreteTypes[0]!
  if (kinds.has('tuple') && kinds.has('object')) failEvaluation('values with no common type')
  if (concreteTypes.length < types.length || types.length === 0) return unifyWithDynamic(types, kinds)
  if (!kinds.isSubsetOf(SEQUENCE_KINDS) && !kinds.isSubsetOf(MAPPING_KINDS))
    failEvaluation('values with no common type')
  if (kinds.has('set') && kinds.size > 1) return selectInputType(types, kinds.has('list') ? 'list' : 'set')

  const firstType = types[0]!
  if (!('element' in firstType) && types.every((type) => hasSameTypeShape(type, firstType))) return unifyByKey(types)
  const kind = kinds.has('set') ? 'set' : kinds.isSubsetOf(MAPPING_KINDS) ? 'map' : 'list'
  // Terraform first finds one element type for the tuples or objects alone.
  const collections = types.filter((type) => 'element' in type)
  const elements = collections.map(({ element }) => element)
  const structuralParts = types.filter((type) => !('element' in type)).flatMap(listChildTypes)
  const unifyParts = kind === 'map' ? unifyAttributeTypes : unifyElementTypes
  const element = catchEvaluationFailure(() =>
    unifyTypes(structuralParts.length > 0 ? [...elements, unifyParts(structuralParts)] : elements),
  )
  if (!(element instanceof EvaluationFailure)) return { kind, element }
  // Terraform then tries each collection type in `types`.
  if (
    elements.every((candidate) => candidate.kind === 'string') &&
    types.every((type) => isTypeConvertible(type, { kind, element: STRING_TYPE })) &&
    collections.length > 0
  )
    return { kind, element: STRING_TYPE }
  if (collections.some((candidate) => types.every((type) => isTypeConvertible(type, candidate))))
    throwUnsupportedConversion()
  throw element
}

/** Returns false if no value of type `from` converts to `to`, not even null or an empty collection. */
export function isTypeConvertible(from: ValueType, to: ValueType): boolean {
  consumeEvaluationBudget(1)
  if (from.kind === 'any' || to.kind === 'any') return true
  if (PRIMITIVE_KINDS.has(from.kind) && PRIMITIVE_KINDS.has(to.kind)) {
    return from.kind === to.kind || from.kind === 'string' || to.kind === 'string'
  }
  const kinds = new Set([from.kind, to.kind])
  if (!kinds.isSubsetOf(SEQUENCE_KINDS) && !kinds.isSubsetOf(MAPPING_KINDS)) return false
  if ('element' in to) return listChildTypes(from).every((part) => isTypeConvertible(part, to.element))
  if (to.kind === 'tuple' && !hasSameTypeShape(from, to)) return false
  return listChildTypeKeys(to).every((key) => {
    const isMissing = from.kind === 'object' && !from.attributes.has(String(key))
    return !isMissing && isTypeConvertible(getChildType(from, key), getChildType(to, key))
  })
}

function unifyWithDynamic(types: ValueType[], kinds: Set<string>): ValueType {
  if (kinds.size < 2) return ANY_TYPE
  if (kinds.isSubsetOf(MAPPING_KINDS)) return selectInputType(types, 'map')
  return kinds.isSubsetOf(SEQUENCE_KINDS) ? selectInputType(types, kinds.has('list') ? 'list' : 'set') : ANY_TYPE
}

/** Returns the element type of a collection of `kind` whose elements have `types`. */
export function unifyElementTypes(types: ValueType[], kind: 'list' | 'map' = 'list'): ValueType {
  const element = unifyTypes(types)
  // Terraform rejects some mixtures of sets and tuples.
  const mixesSetsAndTuples = types.some((type) => type.kind === 'set') && types.some((type) => type.kind === 'tuple')
  if (mixesSetsAndTuples && areErrorsObserved()) throwUnsupportedConversion()
  const concreteTypes = types.filter((type) => type !== ANY_TYPE)
  if (element !== ANY_TYPE || concreteTypes.length === 0) return element
  // A map, unlike a list, accepts an untyped null among collections.
  const isUniform = kind === 'map' && concreteTypes.every((type) => areTypesEqual(type, concreteTypes[0]!))
  return isUniform ? concreteTypes[0]! : throwUnsupportedConversion()
}

/**
 * Returns the element type of a map converted from objects. With an untyped null among `types`, it stays `any` until
 * each object is converted.
 */
function unifyAttributeTypes(types: ValueType[]): ValueType {
  const element = unifyTypes(types)
  if (element === ANY_TYPE) unifyElementTypes(types, 'map')
  return element
}

function unifyByKey(types: ValueType[]): ValueType {
  const firstType = types[0]!
  const unifyPart = (key: string | number): ValueType => unifyTypes(types.map((type) => getChildType(type, key)))
  const keys = listChildTypeKeys(firstType)
  if (firstType.kind === 'tuple') return { kind: 'tuple', elements: keys.map(unifyPart) }
  return { kind: 'object', attributes: new Map(keys.map((key) => [String(key), { type: unifyPart(key) }])) }
}

/** For these cases Terraform builds no new type: it converts to one of `types`, even from string to number. */
function selectInputType(types: ValueType[], kind: 'list' | 'set' | 'map'): ValueType {
  const element = unifyTypes(types.filter((type) => type.kind === kind).flatMap(listChildTypes))
  const isLossless = (part: ValueType): boolean => {
    if (part === ANY_TYPE || areTypesEqual(part, element)) return true
    const isPrimitive = PRIMITIVE_KINDS.has(part.kind)
    return element === ANY_TYPE ? isPrimitive : element.kind === 'string' && (isPrimitive || part === UNKNOWN_TYPE)
  }
  return types.flatMap(listChildTypes).every(isLossless) ? { kind, element } : throwUnsupportedConversion()
}

function throwUnsupportedConversion(): never {
  throw createUnsupportedUnknown('a conversion between mixed types')
}
