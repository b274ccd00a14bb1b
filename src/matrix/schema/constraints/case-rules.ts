import { formatVersion, getMajorVersion, type ReleaseOrdinal, type ReleaseRange } from '../../../versions/ordinal.ts'
import type { MatrixEntry, MatrixRule } from '../../entries/model.ts'
import { parseFormula } from '../../entries/parse-formula.ts'
import { isSameOrDescendantPath } from '../../entries/rule-paths.ts'
import { createMatrixEntryFromSchemaChange, formatSchemaSubjectName } from '../create-entry.ts'
import { getSchemaAttribute, getSchemaCoverage, getSchemaNode } from '../history.ts'
import { findConstraintHistory, listConstraintHistories } from './history.ts'
import { type ConstraintHistory, listAllowedValues } from './model.ts'

/** Consecutive releases that require `spellings` in exactly that case. */
interface SpellingPeriod {
  range: ReleaseRange
  spellings: string[]
}

function listSpellingPeriods({ periods }: ConstraintHistory<'accepts'>): SpellingPeriod[] {
  const spellingPeriods: SpellingPeriod[] = []
  for (const { range, constraint } of periods) {
    const allowed = listAllowedValues(constraint)
    if (!allowed || allowed.ignoresCase) continue
    const values = allowed.values.filter((value) => typeof value === 'string' && /[a-z]/i.test(value)) as string[]
    const valuesByLowerCase = Map.groupBy(values, (value) => value.toLowerCase())
    // A value that is allowed in two cases has no single spelling.
    const spellings = values.filter((value) => valuesByLowerCase.get(value.toLowerCase())!.length === 1)
    const last = spellingPeriods.at(-1)
    const isRespelled = (old: string): boolean =>
      valuesByLowerCase.get(old.toLowerCase())?.some((value) => value !== old) ?? false
    if (last?.range.until === range.from && !last.spellings.some(isRespelled)) {
      last.range.until = range.until
      last.spellings = [...new Set([...last.spellings, ...spellings])]
    } else if (spellings.length > 0) spellingPeriods.push({ range: { ...range }, spellings })
  }
  return spellingPeriods
}

function createCaseEntry({ subject, path }: ConstraintHistory, range: ReleaseRange): MatrixEntry {
  return createMatrixEntryFromSchemaChange(
    getSchemaNode(subject, path),
    { kind: 'case', release: range.from },
    [range],
    [range.from],
    {
      title: `${path} of ${formatSchemaSubjectName(subject)} must be written in the provider's case`,
      kind: 'change',
      class: 'blocks',
      effect: 'invalid',
      detail: `From ${formatVersion(range.from)}, the provider accepts each value in one case only.`,
    },
  )
}

export function listCaseEntries(subject: string, path: string): MatrixEntry[] {
  const history = findConstraintHistory(subject, path, 'accepts')
  return history ? listSpellingPeriods(history).map(({ range }) => createCaseEntry(history, range)) : []
}

function createCaseRule(
  history: ConstraintHistory,
  { range, spellings }: SpellingPeriod,
  from: ReleaseOrdinal,
): MatrixRule {
  const { subject, path } = history
  return {
    entry: createCaseEntry(history, range),
    subject,
    range: { from, until: range.until },
    each: getSchemaNode(subject, path).parent?.path || undefined,
    // Most unknown values already have the right case, so converting them would only clutter the patch.
    when: parseFormula(`filled(config.${path}) && known(jsonencode(config.${path}))`),
    edits: [{ kind: 'map', path, spellings }],
  }
}

/** Returns the first release in which one of `yamlRules` moves a value to `path`, or Infinity. */
function findMoveRelease(subject: string, path: string, yamlRules: readonly MatrixRule[]): ReleaseOrdinal {
  const isMoveToPath = ({ edits, range }: MatrixRule): boolean =>
    edits.some(
      (edit) =>
        edit.kind === 'move' &&
        isSameOrDescendantPath(path, edit.to) &&
        getSchemaAttribute(subject, edit.from + path.slice(edit.to.length), range.from - 1),
    )
  return yamlRules.find(isMoveToPath)?.range.from ?? Infinity
}

/** Derives a rule that respells a value for each release that starts to require one case, unless a YAML rule does. */
export function deriveCaseRules(subject: string, yamlRules: readonly MatrixRule[]): MatrixRule[] {
  const moveRules = yamlRules.filter(({ edits }) => edits.some(({ kind }) => kind === 'move'))
  return listConstraintHistories(subject, 'accepts').flatMap((history) => {
    const { path } = history
    return listSpellingPeriods(history).flatMap(({ range, spellings }) => {
      const existedBefore =
        range.from > getSchemaCoverage(subject).oldest && getSchemaAttribute(subject, path, range.from - 1)
      // A new path receives a value in another case only from a move.
      const from = existedBefore ? range.from : Math.max(range.from, findMoveRelease(subject, path, moveRules))
      const coversPath = (rule: MatrixRule): boolean =>
        getMajorVersion(rule.range.from) === getMajorVersion(from) &&
        rule.range.from <= from &&
        rule.edits.some((edit) => edit.kind === 'map' && edit.path === path && edit.spellings)
      return from < range.until && !yamlRules.some(coversPath)
        ? createCaseRule(history, { range, spellings }, from)
        : []
    })
  })
}
