import { type CatalogProvider, getSubjectProvider } from '../../providers.ts'
import { isReleaseInRange, parseOrdinal, type ReleaseRange, UNBOUNDED_ORDINAL } from '../../versions/ordinal.ts'
import type { MatrixEntry, Matrix, MatrixRule } from './model.ts'

/** A contiguous range of releases in which an entry affects `subjects`. */
export interface AffectedReleaseRange {
  subjects: string[]
  first: string
  /** Absent, like `firstGood`, if the newest release is still affected. */
  last?: string
  firstGood?: string
}

export function toReleaseRange({ introduced, fixed }: { introduced: string; fixed?: string }): ReleaseRange {
  return { from: parseOrdinal(introduced), until: fixed ? parseOrdinal(fixed) : UNBOUNDED_ORDINAL }
}

/** Returns the provider to whose releases `affects` refers. */
export function getEntryProvider({ affects }: Pick<MatrixEntry, 'affects'>): CatalogProvider {
  return getSubjectProvider(affects[0]?.subject ?? '')
}

export function affectsRelease({ affects }: Pick<MatrixEntry, 'affects'>, version: string): boolean {
  return affects.some((affected) => isReleaseInRange(toReleaseRange(affected), parseOrdinal(version)))
}

/** Merges the adjacent or overlapping ranges in `affects`, per subject. */
function mergeAffectedRanges({ affects }: MatrixEntry): MatrixEntry['affects'] {
  const mergedRanges: MatrixEntry['affects'] = []
  for (const affected of affects.toSorted((a, b) => toReleaseRange(a).from - toReleaseRange(b).from)) {
    const previous = mergedRanges.findLast(({ subject }) => subject === affected.subject)
    if (!previous || toReleaseRange(previous).until < toReleaseRange(affected).from) mergedRanges.push({ ...affected })
    else if (toReleaseRange(previous).until < toReleaseRange(affected).until) previous.fixed = affected.fixed
  }
  return mergedRanges
}

/** Lists the merged ranges that `entry` affects. Subjects with the same range share one element. */
export function listAffectedRanges(entry: MatrixEntry, releases: Matrix['releases']): AffectedReleaseRange[] {
  const ranges: AffectedReleaseRange[] = []
  for (const { subject, introduced, fixed } of mergeAffectedRanges(entry)) {
    const existingRange = ranges.find(({ first, firstGood }) => first === introduced && firstGood === fixed)
    if (existingRange) existingRange.subjects.push(subject)
    else {
      const last = fixed && releases.findLast(({ version }) => parseOrdinal(version) < parseOrdinal(fixed))?.version
      ranges.push({ subjects: [subject], first: introduced, last, firstGood: fixed })
    }
  }
  return ranges
}

const firstGoodByRule = new WeakMap<MatrixRule, string | undefined>()

/** Returns the first release after `rule.range` and any adjacent ranges of other variants of `rule.entry`. */
export function findFirstUnaffectedRelease(rule: MatrixRule): string | undefined {
  const containsRule = (affected: MatrixEntry['affects'][number]): boolean =>
    affected.subject === rule.subject && isReleaseInRange(toReleaseRange(affected), rule.range.from)
  return firstGoodByRule.getOrInsertComputed(rule, () => mergeAffectedRanges(rule.entry).find(containsRule)?.fixed)
}
