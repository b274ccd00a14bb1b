import { Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import type { ReleaseOrdinal } from '../../../versions/ordinal.ts'
import { getSchemaAttribute } from '../history.ts'
import { hasObjectType, type SchemaAttribute } from '../model.ts'
import { findConstraintHistory } from './history.ts'
import { findConstraintAtRelease } from './model.ts'
import { evaluateTerm, type TermValue } from './term.ts'

/** Returns `value` as the plugin SDK passes it. For a block, `value` may be the number of blocks. */
function convertToSdkValue(value: Value, attribute: SchemaAttribute): TermValue {
  if (value instanceof Unknown) return null
  if (attribute.type === 'string') return String(value ?? '')
  if (attribute.type === 'number') return Number(value)
  if (attribute.type === 'bool') return String(value) === 'true'
  if (value === null) return []
  const length = hasObjectType(attribute) && typeof value === 'number' ? value : Array.isArray(value) && value.length
  return length === false ? null : Array<TermValue>(length).fill(null)
}

/**
 * Returns whether the `CustomizeDiff` of `subject` replaces the resource when `path` changes from `before` to `after`.
 * Null if that depends on something else. Like `forceNew`, a condition on a block concerns only the number of blocks.
 */
export function evaluateReplacementCondition(
  subject: string,
  path: readonly string[],
  before: Value,
  after: Value,
  release: ReleaseOrdinal,
): boolean | null {
  const condition = findConstraintAtRelease(findConstraintHistory(subject, path.join('.'), 'replacesIf'), release)
  if (condition === undefined) return false
  const attribute = getSchemaAttribute(subject, path, release)!
  const values = { old: convertToSdkValue(before, attribute), new: convertToSdkValue(after, attribute) }
  return evaluateTerm(condition, values) as boolean | null
}
