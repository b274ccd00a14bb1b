import { parseConstraint, satisfiesProviderConstraint } from './constraint.ts'
import {
  formatVersion,
  getFirstReleaseOfNextMajor,
  parseOrdinal,
  type ReleaseRange,
  UNBOUNDED_ORDINAL,
} from './ordinal.ts'

/**
 * Returns the ranges of versions, released or not, that satisfy all `constraintTexts`. The ranges are sorted and may be
 * adjacent.
 */
export function listAllowedRanges(constraintTexts: string[]): ReleaseRange[] {
  const constraints = constraintTexts.map(parseConstraint)
  // A term's result changes only at its version, or at the next patch, minor or major.
  const boundaries = constraints
    .flatMap(({ terms }) => terms.map(({ version }) => parseOrdinal(version)))
    .flatMap((ordinal) => [
      ordinal,
      ordinal + 1,
      (Math.floor(ordinal / 1e3) + 1) * 1e3,
      getFirstReleaseOfNextMajor(ordinal),
    ])
  const starts = [...new Set([0, ...boundaries])].sort((first, second) => first - second)
  return starts
    .map((from, index) => ({ from, until: starts[index + 1] ?? UNBOUNDED_ORDINAL }))
    .filter(({ from }) =>
      constraints.every((constraint) => satisfiesProviderConstraint(formatVersion(from), constraint)),
    )
}
