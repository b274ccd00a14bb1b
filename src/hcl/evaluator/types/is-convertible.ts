import { catchEvaluationFailure, EvaluationFailure } from '../failure.ts'
import { getOwnProperty } from '../value-operations.ts'
import { isOpenObject, isValueObject, Unknown, type Value, type ValueType } from '../value.ts'
import { applyPropagatingUnknowns } from './coerce.ts'
import { convertToTypeOrFail } from './convert.ts'
import { listChildTypes } from './value-type.ts'

/** False if Terraform certainly rejects `value` for a variable of `type`. An unknown part may have any type. */
export function isConvertible(value: Value, type: ValueType): boolean {
  if (value === null || value instanceof Unknown) return true
  switch (type.kind) {
    case 'any':
      return true
    case 'list':
    case 'set':
      return Array.isArray(value) && value.every((item) => isConvertible(item, type.element))
    case 'tuple':
      return (
        Array.isArray(value) &&
        value.length === type.elements.length &&
        value.every((item, index) => isConvertible(item, type.elements[index]!))
      )
    case 'map':
      return (
        isValueObject(value) &&
        (isOpenObject(value) || Object.values(value).every((item) => isConvertible(item, type.element)))
      )
    case 'object':
      return (
        isValueObject(value) &&
        type.attributes.entries().every(([name, attribute]) => {
          const item = getOwnProperty(value, name)
          return item === undefined ? attribute.fallback !== undefined : isConvertible(item, attribute.type)
        })
      )
    default: {
      const convertValue = (): Value => applyPropagatingUnknowns([], () => convertToTypeOrFail(value, type))
      return !(catchEvaluationFailure(convertValue) instanceof EvaluationFailure)
    }
  }
}

/** False if Terraform rejects every value of the type `source` for a variable of the type `target`. */
export function isTypeConvertible(source: ValueType, target: ValueType): boolean {
  if (source.kind === 'any' || target.kind === 'any') return true
  if (getTypeCategory(source) !== getTypeCategory(target)) return false
  if ('element' in target) return listChildTypes(source).every((type) => isTypeConvertible(type, target.element))
  if (source.kind !== 'object' || target.kind !== 'object') return true
  return target.attributes.entries().every(([name, { type, fallback }]) => {
    const attribute = source.attributes.get(name)
    return attribute ? isTypeConvertible(attribute.type, type) : fallback !== undefined
  })
}

function getTypeCategory({ kind }: ValueType): 'sequence' | 'mapping' | 'primitive' {
  if (kind === 'list' || kind === 'set' || kind === 'tuple') return 'sequence'
  return kind === 'map' || kind === 'object' ? 'mapping' : 'primitive'
}
