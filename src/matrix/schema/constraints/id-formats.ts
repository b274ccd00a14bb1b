import { formatVersion, type ReleaseOrdinal, type ReleaseRange, UNBOUNDED_ORDINAL } from '../../../versions/ordinal.ts'
import type { MatrixEntry, MatrixRule } from '../../entries/model.ts'
import { parseFormula } from '../../entries/parse-formula.ts'
import { createMatrixEntryFromSchemaChange } from '../create-entry.ts'
import { getSchemaHistory } from '../history.ts'
import { findConstraintHistory } from './history.ts'
import { findConstraintAtRelease } from './model.ts'
import { convertIdTemplateToPattern, matchesIdTemplate } from './resource-ids.ts'

/** A release that no longer accepts the ids that the release before it gives to `subject`. */
export interface IdFormatChange {
  subject: string
  before: string
  after: string
  /** Whether the release also has a state migration, which rewrites the stored id. */
  isMigrated: boolean
  /** Ends where the old format is accepted again or, unless `isMigrated`, at the next state migration. */
  range: ReleaseRange
}

/** Returns an id that `release` gives to a resource of type `subject`, if its format has only one shape. */
export function createSampleId(subject: string, release: ReleaseOrdinal): string | undefined {
  const template = findConstraintAtRelease(findConstraintHistory(subject, '', 'idFormat'), release)
  return template === undefined || /\*\*|\|/.test(template) ? undefined : template.replaceAll('*', 'example')
}

const changesBySubject = new Map<string, IdFormatChange[]>()

export function listIdFormatChanges(subject: string): IdFormatChange[] {
  return changesBySubject.getOrInsertComputed(subject, () => {
    const periods = findConstraintHistory(subject, '', 'idFormat')?.periods ?? []
    if (periods.length < 2) return []
    const migrations = findConstraintHistory(subject, '', 'stateVersion')?.periods.map(({ range }) => range.from) ?? []
    return periods.flatMap(({ range: { from }, constraint: after }, index) => {
      const oldId = createSampleId(subject, from - 1)
      // A segment that changes from a name to a list of constants says nothing about the names that are stored.
      if (!oldId || matchesIdTemplate(oldId, after.replaceAll(/[^/]*\|[^/]*/g, '*'))) return []
      const isMigrated = migrations.includes(from)
      const revert = periods.slice(index + 1).find(({ constraint }) => matchesIdTemplate(oldId, constraint))
      const laterMigrations = isMigrated ? [] : migrations.filter((release) => release > from)
      const until = Math.min(revert?.range.from ?? UNBOUNDED_ORDINAL, ...laterMigrations)
      return { subject, before: periods[index - 1]!.constraint, after, isMigrated, range: { from, until } }
    })
  })
}

const entriesByChange = new WeakMap<IdFormatChange, MatrixEntry>()

export function getIdFormatEntry(change: IdFormatChange): MatrixEntry {
  return entriesByChange.getOrInsertComputed(change, ({ subject, before, after, isMigrated, range }) => ({
    ...createMatrixEntryFromSchemaChange(
      getSchemaHistory(subject),
      { kind: 'id-format', release: range.from },
      [range],
      [range.from],
      {
        title: isMigrated
          ? `A resource that takes the id of ${subject} may be replaced when that id is rewritten`
          : `A refresh of ${subject} may fail on the format of its stored id`,
        kind: 'change',
        class: 'blocks-with-state',
        effect: isMigrated ? 'replace' : 'plan-fails',
        detail: `${formatVersion(range.from)} changes the id from ${before} to ${after}, ${isMigrated ? 'with a' : 'with no'} state migration.`,
      },
    ),
    isInferred: true,
  }))
}

/** Derives a rule for each change of id format that has no state migration, unless one of `yamlRules` tests the id. */
export function deriveIdFormatRules(subject: string, yamlRules: readonly MatrixRule[]): MatrixRule[] {
  return listIdFormatChanges(subject)
    .filter(({ isMigrated }) => !isMigrated)
    .filter(
      ({ range }) => !yamlRules.some((rule) => rule.range.from === range.from && rule.when?.text.includes('state.id')),
    )
    .map((change) => ({
      entry: getIdFormatEntry(change),
      subject,
      range: change.range,
      when: parseFormula(
        `state.id != null && !matches(state.id, ${JSON.stringify(convertIdTemplateToPattern(change.after))})`,
      ),
      edits: [],
      manual: `Remove {address} from state, and import it with an id of the form ${change.after}.`,
    }))
}
