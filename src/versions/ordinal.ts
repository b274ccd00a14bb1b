/** A release version encoded as one number, so that hot loops compare releases without parsing them. */
export type ReleaseOrdinal = number

/** An ordinal greater than that of every release. */
export const UNBOUNDED_ORDINAL: ReleaseOrdinal = 1e12

/** The half-open range of releases from `from` (inclusive) to `until` (exclusive). */
export interface ReleaseRange {
  from: ReleaseOrdinal
  until: ReleaseOrdinal
}

export const ALL_RELEASES_RANGE: ReleaseRange = { from: 0, until: UNBOUNDED_ORDINAL }

const ordinalsByVersion = new Map<string, ReleaseOrdinal>()

function computeOrdinal(version: string): ReleaseOrdinal {
  const [major = 0, minor = 0, patch = 0] = version.split('.').map((part) => parseInt(part, 10))
  return major * 1e6 + minor * 1e3 + patch
}

export function parseOrdinal(version: string): ReleaseOrdinal {
  return ordinalsByVersion.getOrInsertComputed(version, computeOrdinal)
}

export function getMajorVersion(ordinal: ReleaseOrdinal): number {
  return Math.floor(ordinal / 1e6)
}

export function getFirstReleaseOfMajor(release: ReleaseOrdinal): ReleaseOrdinal {
  return getMajorVersion(release) * 1e6
}

export function getFirstReleaseOfNextMajor(release: ReleaseOrdinal): ReleaseOrdinal {
  return getFirstReleaseOfMajor(release) + 1e6
}

export function formatVersion(ordinal: ReleaseOrdinal): string {
  return `${getMajorVersion(ordinal)}.${Math.floor(ordinal / 1e3) % 1e3}.${ordinal % 1e3}`
}

export function isReleaseInRange(range: ReleaseRange, release: ReleaseOrdinal): boolean {
  return range.from <= release && release < range.until
}

export function intersectRanges(a: ReleaseRange, b: ReleaseRange): ReleaseRange | undefined {
  const from = Math.max(a.from, b.from)
  const until = Math.min(a.until, b.until)
  return from < until ? { from, until } : undefined
}

/** Returns the parts of `range` that are outside all `excludedRanges`, in ascending order. */
export function subtractRanges(range: ReleaseRange, excludedRanges: readonly ReleaseRange[]): ReleaseRange[] {
  return excludedRanges.reduce(
    (remainingRanges, { from, until }) =>
      remainingRanges.flatMap((part) =>
        [
          intersectRanges(part, { from: 0, until: from }) ?? [],
          intersectRanges(part, { from: until, until: UNBOUNDED_ORDINAL }) ?? [],
        ].flat(),
      ),
    [range],
  )
}

export function createSingleReleaseRange(release: ReleaseOrdinal): ReleaseRange {
  return { from: release, until: release + 1 }
}
