import { consumeEvaluationBudget, failEvaluation } from '../evaluator/failure.ts'
import { computeValueFingerprint, createValueSet } from '../evaluator/sets.ts'
import { coerceToKnownList, coerceToList } from '../evaluator/types/coerce.ts'
import { convertItemsToCommonType, convertSequencesToCommonType } from '../evaluator/types/convert.ts'
import { hasUnknownKind, setCollectionType, setElementType, UNKNOWN_TYPE } from '../evaluator/types/value-type.ts'
import { type Value, ValueSet, type ValueType } from '../evaluator/value.ts'
import type { BuiltInFunction, BuiltInFunctionTable } from './built-in.ts'

function callSetProduct(...collections: Value[]): Value[] {
  if (collections.length < 2) failEvaluation('setproduct() with fewer than two arguments')
  const unified = collections.map(convertItemsToCommonType)
  const factors = unified.map(([items]) => items)
  consumeEvaluationBudget(factors.reduce((count, factor) => count * Math.max(1, factor.length), factors.length))
  let rows: Value[][] = [[]]
  for (const factor of factors) rows = rows.flatMap((row) => factor.map((item) => [...row, item]))
  const rowType: ValueType = { kind: 'tuple', elements: unified.map(([, element]) => element) }
  for (const row of rows) setCollectionType(row, rowType)
  if (collections.some((collection) => collection instanceof ValueSet)) return createValueSet(rows, rowType)
  const mayBeSet = collections.some((collection) => hasUnknownKind(coerceToList(collection)))
  return mayBeSet ? setCollectionType(rows, UNKNOWN_TYPE) : setElementType(rows, rowType)
}

/**
 * Creates a function that keeps the members of its first set whose membership in every other set equals
 * `expectedMembership`.
 */
const createSetFilter =
  (expectedMembership: boolean): BuiltInFunction =>
  (...sets) => {
    const [unified, element] = convertSequencesToCommonType(sets)
    const [first, ...others] = unified.map(coerceToKnownList)
    const fingerprintSets = others.map((other) => new Set(other.map(computeValueFingerprint)))
    const isIncluded = (member: Value): boolean =>
      fingerprintSets.every((fingerprints) => fingerprints.has(computeValueFingerprint(member)) === expectedMembership)
    return createValueSet(coerceToList(first).filter(isIncluded), element)
  }

export const SET_FUNCTIONS: BuiltInFunctionTable = {
  setintersection: createSetFilter(true),
  setproduct: callSetProduct,
  setsubtract: createSetFilter(false),
  setunion(...sets) {
    const [unified, element] = convertSequencesToCommonType(sets)
    return createValueSet(unified.flat(), element)
  },
}
