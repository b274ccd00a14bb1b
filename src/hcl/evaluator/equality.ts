import { consumeEvaluationBudget } from './failure.ts'
import { createTypeDependentUnknown } from './types/ambiguity.ts'
import { areTypesEqual, getValueType, hasUnknownKind, isCollection } from './types/value-type.ts'
import { compareValueContents, hasSameKeys, NON_NULL_REFINEMENT } from './value-operations.ts'
import { isOpenObject, type Scope, Unknown, type Value, type ValueObject } from './value.ts'

export type ValueComparator = (a: Value, b: Value) => boolean | Unknown

/** Implements Terraform's `==`, under which collections must also have equal types: a list never equals a tuple. */
export const compareWithTypes: ValueComparator = (a, b) => {
  const hasSameContents = compareValueContents(a, b)
  if (!isCollection(a) || !isCollection(b)) return hasSameContents
  if (hasSameContents === false && !mayBeEqualAsSets(a, b)) return false
  const hasSameType = areTypesEqual(getValueType(a), getValueType(b))
  if (hasSameType === false) return false
  return hasSameType || hasSameContents instanceof Unknown
    ? hasSameContents
    : createTypeDependentUnknown(NON_NULL_REFINEMENT)
}

/** Whether the contents may be equal, given that a sequence of unknown kind may be a set, which has no order. */
function mayBeEqualAsSets(a: Value, b: Value): boolean {
  consumeEvaluationBudget(1)
  if (!isCollection(a) || !isCollection(b) || isOpenObject(a) || isOpenObject(b))
    return compareValueContents(a, b) !== false
  if (Array.isArray(a) && Array.isArray(b) && (hasUnknownKind(a) || hasUnknownKind(b))) {
    const isSubset = (left: Value[], right: Value[]): boolean =>
      left.every((item) => right.some((other) => mayBeEqualAsSets(item, other)))
    return isSubset(a, b) && isSubset(b, a)
  }
  if (Array.isArray(a) !== Array.isArray(b) || !hasSameKeys(a as ValueObject, b as ValueObject)) return false
  return Object.entries(a).every(([key, part]) => mayBeEqualAsSets(part, (b as ValueObject)[key]!))
}

export function getValueComparator(scope: Scope): ValueComparator {
  return scope.comparesByContent ? compareValueContents : compareWithTypes
}
