import { consumeEvaluationBudget, consumeStringBudget } from './failure.ts'
import { setElementType } from './types/value-type.ts'
import { compareValueContents, isWhollyKnown, listSortedKeys } from './value-operations.ts'
import { Unknown, type Value, ValueSet, type ValueType } from './value.ts'

/** Removes duplicates from `values`, keeping their order. Throws an `Unknown` if an equality depends on it. */
export function listDistinctValues(values: Value[]): Value[] {
  if (isWhollyKnown(values))
    return [...new Map(values.map((value) => [computeValueFingerprint(value), value])).values()]
  consumeEvaluationBudget(values.length ** 2)
  return values.filter((value, index) =>
    values.slice(0, index).every((earlier) => {
      const isSame = compareValueContents(earlier, value)
      if (isSame instanceof Unknown) throw isSame
      return !isSame
    }),
  )
}

/** Creates a set in Terraform's iteration order. `values` must already be converted to `elementType`. */
export function createValueSet(values: Value[], elementType: ValueType): ValueSet {
  const sortEntries = listDistinctValues(values).map((member) => {
    return { member, sortKey: typeof member === 'object' ? computeValueFingerprint(member) : member }
  })
  sortEntries.sort((a, b) => Number(a.member === null) - Number(b.member === null) || (a.sortKey < b.sortKey ? -1 : 1))
  const set = new ValueSet()
  for (const { member } of sortEntries) set.push(member)
  return setElementType(set, elementType)
}

/** Returns a string that is equal only for equal values. Terraform sorts a set of collections by this string. */
export function computeValueFingerprint(value: Value): string {
  consumeEvaluationBudget(1)
  if (value === null) return '~'
  if (value instanceof Unknown) return '?'
  if (typeof value === 'string') consumeStringBudget(value.length)
  if (typeof value !== 'object') return JSON.stringify(value)
  if (Array.isArray(value)) return `[${value.map((item) => `${computeValueFingerprint(item)};`).join('')}]`
  const entries = listSortedKeys(value).map((key) => `${JSON.stringify(key)}:${computeValueFingerprint(value[key]!)};`)
  return `{${entries.join('')}}`
}
