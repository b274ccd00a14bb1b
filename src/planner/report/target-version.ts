import type { Verdict } from '../../verdict/verdict.ts'
import type { RootReport } from '../result.ts'

type AssessedReleases = Pick<RootReport, 'releases' | 'candidates' | 'recommendation'>

/** A candidate's verdict includes its trials, so it takes precedence over the verdict in `releases`. */
export function getVerdictsByVersion(root: AssessedReleases): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>()
  for (const { versions, verdict } of root.releases) for (const version of versions) verdicts.set(version, verdict)
  for (const { version, verdict } of root.candidates) verdicts.set(version, verdict)
  return verdicts
}

/** Returns the recommended version, or else the version in range that is closest to a `safe` verdict. */
export function selectTargetVersion(root: AssessedReleases): string {
  if (root.recommendation) return root.recommendation.version
  const [selected] = root.candidates
  if (selected?.verdict === 'needs-review') return selected.version
  const verdicts = getVerdictsByVersion(root)
  const versions = root.releases.flatMap((verdictRange) => verdictRange.versions)
  const findNewestVersion = (verdict: Verdict): string | undefined =>
    versions.findLast((version) => verdicts.get(version) === verdict)
  return findNewestVersion('needs-review') ?? findNewestVersion('unsafe') ?? versions.at(-1)!
}
