/**
 * The outcome of one module version on one azurerm release. `too-old` and `too-new` versions cannot run on it.
 * A `harmful` version runs, and has blocking findings.
 */
export type VersionOutcome = 'too-old' | 'too-new' | 'harmful' | 'harmless' | 'unavailable'

/** How many versions are tried after a bisection that found no harmless one. */
const MAX_EXTRA_PROBES = 4
const MAX_FAILED_FETCHES = 3

/**
 * Probes few of `versions`, which are sorted oldest first: the newest, then by bisection. An older version is closer to
 * the deployed one, so the search continues downwards from a harmful version. Outcomes need not be monotonic, so if it
 * finds no harmless version, the newest of the remaining ones are probed too.
 */
export async function probeModuleVersions<Version>(
  versions: Version[],
  probe: (version: Version) => Promise<VersionOutcome>,
): Promise<void> {
  const outcomes = new Map<number, VersionOutcome>()
  const countOutcomes = (expected: VersionOutcome): number =>
    [...outcomes.values()].filter((outcome) => outcome === expected).length
  const probeIndex = async (index: number): Promise<VersionOutcome> => {
    outcomes.set(index, await probe(versions[index]!))
    return outcomes.get(index)!
  }
  const canFetch = (): boolean => countOutcomes('unavailable') < MAX_FAILED_FETCHES

  let [low, high] = [0, versions.length - 1]
  for (let index = high; low <= high && canFetch(); index = Math.ceil((low + high) / 2)) {
    const outcome = await probeIndex(index)
    if (outcome === 'too-old' || outcome === 'harmless') low = index + 1
    else high = index - 1
  }
  // If some version runs, the versions before the last too-old one are not expected to.
  const firstIndex = countOutcomes('too-new') + countOutcomes('harmful') > 0 ? low : 0
  const remainingIndexes = [...versions.keys()].filter((index) => index >= firstIndex && !outcomes.has(index))
  for (const index of remainingIndexes.toReversed().slice(0, MAX_EXTRA_PROBES))
    if (countOutcomes('harmless') === 0 && canFetch()) await probeIndex(index)
}
