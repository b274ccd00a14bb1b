import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import type { ArgumentPath } from './tree.ts'

/** A block's attributes in state. Null if the block is known to be absent. */
export type BlockAttributesInState = ValueObject | null | Unknown

export const NO_STATE = new Unknown([{ kind: 'state', name: 'state' }])

/** The release that wrote the state did not read this attribute from Azure. */
const NOT_IN_STATE = new Unknown([{ kind: 'state', name: 'a live trial' }])

/** Returns the value at `path`, taking the first element of each list of blocks. */
export function getStateValueAtPath(block: BlockAttributesInState, path: ArgumentPath): Value {
  let value: Value = block
  for (const name of path) {
    const container: Value = Array.isArray(value) ? (value[0] ?? null) : value
    if (!isValueObject(container)) return container instanceof Unknown ? container : null
    if (!Object.hasOwn(container, name)) return NOT_IN_STATE
    value = container[name]!
  }
  return value
}

/** Whether `value` is undefined, null, false, zero or empty, which is how providers store an unset attribute. */
export function isEmptyValue(value: Value | undefined): boolean {
  if (value === undefined) return true
  if (Array.isArray(value)) return value.length === 0
  return isValueObject(value) ? Object.keys(value).length === 0 : !value
}

function toCanonicalString(value: Value): string {
  if (isEmptyValue(value)) return ''
  if (Array.isArray(value)) return JSON.stringify(value.map(toCanonicalString).sort())
  if (isValueObject(value))
    return JSON.stringify(
      Object.entries(value)
        .map(([key, fieldValue]) => [key, toCanonicalString(fieldValue)])
        .sort(),
    )
  return String(value).toLowerCase()
}

/** Compares two known values as Azure does: ignoring case and list order, with all empty values equal. */
export function isEqualIgnoringCaseAndOrder(a: Value, b: Value): boolean {
  return toCanonicalString(a) === toCanonicalString(b)
}
