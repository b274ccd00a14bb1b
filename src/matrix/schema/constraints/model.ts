import type { ReleaseOrdinal, ReleaseRange } from '../../../versions/ordinal.ts'
import type { Term } from './term.ts'

export const RELATION_KINDS = ['conflictsWith', 'exactlyOneOf', 'atLeastOneOf', 'requiredWith'] as const
export type RelationKind = (typeof RELATION_KINDS)[number]

/** What the provider enforces for a path and its schema does not show. A relation is a list of dotted paths. */
export interface ConstraintsByKind extends Record<RelationKind, string[]> {
  /** Whether the validator accepts `value`, which for a list or set is one member. */
  accepts: Term
  /** Whether a list or set of primitives may have `value` members. */
  size: Term
  /** Whether a change from `old` to `new` replaces the resource. */
  replacesIf: Term
  /** For the subject itself, the template of its id. */
  idFormat: string
  /** For the subject itself, the number of its state migrations. */
  stateVersion: number
  /** For an id that forces a replacement, whether the provider hides some differences in it, such as of case. */
  suppressesDiff: boolean
}

export type ConstraintKind = keyof ConstraintsByKind

export interface ConstraintPeriod<Kind extends ConstraintKind = ConstraintKind> {
  range: ReleaseRange
  constraint: ConstraintsByKind[Kind]
}

export interface ConstraintHistory<Kind extends ConstraintKind = ConstraintKind> {
  subject: string
  /** Dotted; empty for the subject itself. */
  path: string
  kind: Kind
  /** Oldest first. Releases outside these have no such constraint, or one that is unknown. */
  periods: ConstraintPeriod<Kind>[]
}

export function findConstraintAtRelease<Kind extends ConstraintKind>(
  history: ConstraintHistory<Kind> | undefined,
  release: ReleaseOrdinal,
): ConstraintsByKind[Kind] | undefined {
  return history?.periods.find(({ range }) => range.from <= release && release < range.until)?.constraint
}

/** Returns the values that `term` allows, if it is a plain list of them. */
export function listAllowedValues(term: Term | undefined): { values: Term[]; ignoresCase: boolean } | undefined {
  if (!Array.isArray(term) || !['==', 'oneOf', 'oneOfAnyCase'].includes(term[0])) return undefined
  const [operator, operand, ...values] = term
  return Array.isArray(operand) && operand[0] === 'value'
    ? { values, ignoresCase: operator === 'oneOfAnyCase' }
    : undefined
}
