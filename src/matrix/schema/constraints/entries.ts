import { formatVersion } from '../../../versions/ordinal.ts'
import type { MatrixEntry } from '../../entries/model.ts'
import { createMatrixEntryFromSchemaChange, formatSchemaSubjectName } from '../create-entry.ts'
import { getSchemaAttribute, getSchemaCoverage, getSchemaNode } from '../history.ts'
import { listConstraintHistories } from './history.ts'
import {
  type ConstraintHistory,
  type ConstraintPeriod,
  findConstraintAtRelease,
  listAllowedValues,
  type RelationKind,
} from './model.ts'
import { evaluateTerm, type Term } from './term.ts'

/** The kinds of constraint that make `terraform validate` reject a configuration. */
export type ValidationKind = 'accepts' | 'size' | RelationKind

const ENTRY_KINDS: Record<ValidationKind, { name: string; formatTitle(type: string, path: string): string }> = {
  accepts: { name: 'invalid-value', formatTitle: (type, path) => `${type} restricts the value of ${path}` },
  size: { name: 'list-size', formatTitle: (type, path) => `${type} limits the number of members in ${path}` },
  conflictsWith: {
    name: 'conflict',
    formatTitle: (type, path) => `${path} of ${type} conflicts with another argument`,
  },
  exactlyOneOf: {
    name: 'exactly-one',
    formatTitle: (type, path) => `${type} takes exactly one of ${path} and its alternatives`,
  },
  atLeastOneOf: {
    name: 'at-least-one',
    formatTitle: (type, path) => `${type} requires ${path} or one of its alternatives`,
  },
  requiredWith: { name: 'required-with', formatTitle: (type, path) => `${path} of ${type} requires another argument` },
}

export function listValidationHistories(subject: string): ConstraintHistory<ValidationKind>[] {
  return listConstraintHistories(subject, ...(Object.keys(ENTRY_KINDS) as ValidationKind[]))
}

/** Returns the values that the release before `period` lists and `period` rejects. Undefined if it has no list. */
function listDroppedValues(history: ConstraintHistory, { range, constraint }: ConstraintPeriod): Term[] | undefined {
  if (history.kind !== 'accepts') return undefined
  return listAllowedValues(findConstraintAtRelease(history, range.from - 1) as Term)?.values.filter(
    (value) => evaluateTerm(constraint as Term, { value: value as string }) === false,
  )
}

function becomesCaseSensitive(history: ConstraintHistory, { range, constraint }: ConstraintPeriod): boolean {
  const previous = listAllowedValues(findConstraintAtRelease(history, range.from - 1) as Term)
  return previous?.ignoresCase === true && listAllowedValues(constraint as Term)?.ignoresCase === false
}

/** Returns the periods of `history` that may reject what the release before them accepts. */
export function listStricterPeriods(history: ConstraintHistory): ConstraintPeriod[] {
  return history.periods.filter(
    (period) =>
      period.range.from > getSchemaCoverage(history.subject).oldest &&
      getSchemaAttribute(history.subject, history.path, period.range.from - 1) &&
      (listDroppedValues(history, period)?.length !== 0 || becomesCaseSensitive(history, period)),
  )
}

function describePeriod(history: ConstraintHistory, period: ConstraintPeriod): string {
  const version = formatVersion(period.range.from)
  const droppedValues = listDroppedValues(history, period) ?? []
  if (droppedValues.length > 0)
    return `${version} no longer accepts ${droppedValues.map((value) => JSON.stringify(value)).join(', ')}.`
  return becomesCaseSensitive(history, period) ? `${version} no longer ignores case.` : `${version} changes the rule.`
}

const entriesByHistory = new WeakMap<ConstraintHistory, MatrixEntry>()

export function getConstraintEntry(history: ConstraintHistory<ValidationKind>): MatrixEntry {
  return entriesByHistory.getOrInsertComputed(history, () => {
    const { subject, path, kind, periods } = history
    const stricterPeriods = listStricterPeriods(history)
    const firstRelease = (stricterPeriods[0] ?? periods[0]!).range.from
    return createMatrixEntryFromSchemaChange(
      getSchemaNode(subject, path),
      { kind: ENTRY_KINDS[kind].name },
      [{ from: firstRelease, until: periods.at(-1)!.range.until }],
      stricterPeriods.map(({ range }) => range.from),
      {
        title: ENTRY_KINDS[kind].formatTitle(formatSchemaSubjectName(subject), path),
        kind: 'fault',
        class: 'blocks',
        effect: 'invalid',
        detail: stricterPeriods.map((period) => describePeriod(history, period)).join(' ') || undefined,
      },
    )
  })
}
