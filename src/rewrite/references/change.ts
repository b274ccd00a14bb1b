import type { MatrixFormula } from '../../matrix/entries/model.ts'

/** The effect of an edit on expressions that reference the resource. */
export type ReferenceChange =
  /**
   * References to `from`, or below it, are redirected to `to`; an empty `to` is the resource itself. Every path segment
   * but the last is a list of blocks. `as` converts `value`, the value of `to`, back to the value that `from` had.
   */
  | { kind: 'move'; from: string[]; to: string[]; as?: MatrixFormula; except?: string[] }
  /** The single block at `path` is removed, so `length` of it must stay 1. */
  | { kind: 'dissolve'; path: string[] }
  /** The list at `path` becomes its only member. */
  | { kind: 'nowObject'; path: string[] }
  | { kind: 'nowSet'; path: string[] }
  | { kind: 'nowSensitive'; path: string[] }
