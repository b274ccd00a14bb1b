import type { ReleaseOrdinal } from '../../versions/ordinal.ts'

export interface ReleaseProber {
  /** Returns the first of `releases` that can be installed. */
  findInstallableRelease(releases: ReleaseOrdinal[]): Promise<ReleaseOrdinal | undefined>
  isFailing(release: ReleaseOrdinal): Promise<boolean>
}

export interface BisectionResult {
  /** Absent if every release that could be tried fails. */
  best?: ReleaseOrdinal
  firstFailing?: ReleaseOrdinal
  /** Releases after `best` that may pass, but cannot be installed. */
  untried: ReleaseOrdinal[]
}

function sortByDistanceFromMiddle(releases: ReleaseOrdinal[]): ReleaseOrdinal[] {
  const getDistance = (index: number): number => Math.abs(index - (releases.length - 1) / 2)
  return [...releases.keys()].sort((a, b) => getDistance(a) - getDistance(b)).map((index) => releases[index]!)
}

/**
 * Tries the newest of `releases`, which are sorted and safe by the matrix, and bisects if it fails. A release that
 * cannot be installed is skipped and does not count as failing.
 */
export async function bisectReleases(releases: ReleaseOrdinal[], prober: ReleaseProber): Promise<BisectionResult> {
  const newest = await prober.findInstallableRelease(releases.toReversed())
  if (newest === undefined) return { best: releases.at(-1), untried: releases }
  if (!(await prober.isFailing(newest)))
    return { best: newest, untried: releases.filter((release) => release > newest) }

  let best: ReleaseOrdinal | undefined
  let firstFailing = newest
  let remainingReleases = releases.filter((release) => release < newest)
  for (
    let probe;
    (probe = await prober.findInstallableRelease(sortByDistanceFromMiddle(remainingReleases))) !== undefined;
  ) {
    if (await prober.isFailing(probe)) firstFailing = probe
    else best = probe
    remainingReleases = remainingReleases.filter((release) => release > (best ?? 0) && release < firstFailing)
  }
  return { best, firstFailing, untried: remainingReleases }
}
