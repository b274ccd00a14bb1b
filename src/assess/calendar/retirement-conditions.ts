import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import type { Retirement, RetirementCondition } from '../../matrix/calendar/model.ts'
import { isMinorInRange } from '../../versions/kubernetes-version.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { getAttributeValue } from './cluster-values.ts'

/** The values that a retirement's condition tests. A condition on a missing value does not match. */
export interface RetirementSubject {
  cluster?: ValueObject
  pool?: ValueObject
  resource?: ValueObject
  /** The Kubernetes minor of `pool`, or else of `cluster`. */
  minor?: number
  release?: ReleaseOrdinal
}

const SUBJECT_KINDS = ['cluster', 'pool', 'resource'] as const

const expressionsByPattern = new Map<string, RegExp>()

/** An unset value is tested as `""`, a nested block as `"true"`, and a list by each of its elements. */
function matchesPattern(value: Value, pattern: string): boolean {
  if (value instanceof Unknown) return false
  if (Array.isArray(value) && value.length > 0) return value.some((element) => matchesPattern(element, pattern))
  return expressionsByPattern
    .getOrInsertComputed(pattern, () => new RegExp(`^(?:${pattern})$`, 'i'))
    .test(isValueObject(value) ? 'true' : String(value ?? ''))
}

export function matchesRetirementCondition(condition: RetirementCondition, subject: RetirementSubject): boolean {
  const { minors, beforeRelease } = condition
  if (minors && (subject.minor === undefined || !isMinorInRange(subject.minor, minors))) return false
  if (beforeRelease && (subject.release ?? Infinity) >= parseOrdinal(beforeRelease)) return false
  for (const kind of SUBJECT_KINDS) {
    const patterns = condition[kind]
    for (const path in patterns)
      if (!subject[kind] || !matchesPattern(getAttributeValue(subject[kind], path), patterns[path]!)) return false
  }
  return true
}

/** Whether `condition` tests a value of `subject` that is not known. */
export function testsUnknownValue(condition: RetirementCondition, subject: RetirementSubject): boolean {
  return SUBJECT_KINDS.some((kind) =>
    Object.keys(condition[kind] ?? {}).some((path) => getAttributeValue(subject[kind], path) instanceof Unknown),
  )
}

/** Returns the condition of `retirement` that `subject` matches, preferring a certain one. */
export function findMatchingCondition(
  { when }: Retirement,
  subject: RetirementSubject,
): RetirementCondition | undefined {
  let possibleMatch: RetirementCondition | undefined
  for (const condition of when) {
    if (!matchesRetirementCondition(condition, subject)) continue
    if (!condition.isPossible) return condition
    possibleMatch ??= condition
  }
  return possibleMatch
}

export function isPoolRetirement({ when }: Retirement): boolean {
  return when.some(({ pool }) => pool)
}

/** Returns the last path that `condition` tests on its most specific subject, which locates a match. */
export function getConditionPath({ cluster, pool, resource }: RetirementCondition): string {
  return Object.keys(resource ?? pool ?? cluster!).at(-1)!
}
