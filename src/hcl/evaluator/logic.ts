import { mergeUnknowns } from './value-operations.ts'
import type { Unknown } from './value.ts'

/** Three-valued conjunction: false if either is false, and otherwise unknown if either is. */
export function combineWithAnd(first: boolean | Unknown, second: boolean | Unknown): boolean | Unknown {
  if (first === false || second === false) return false
  return first === true ? second : second === true ? first : mergeUnknowns([first, second])
}
