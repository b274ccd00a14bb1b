import { selectTargetVersion } from '../planner/report/target-version.ts'
import { resolveTrialMode, withTrialRunner } from '../planner/trial-runner.ts'
import { PRIMARY_PROVIDER } from '../providers.ts'
import { isSafeVerdict } from '../verdict/verdict.ts'
import { findSurveyedTrial, listSurveyedReleases, type ReleaseSurvey } from './survey.ts'

/** The release that the planner selects by default. */
export interface SuggestedRelease {
  version: string
  /** `newest safe` is not known to be installable, so `report` may recommend another. Absent if `version` is not safe. */
  label?: 'recommended' | 'newest safe'
}

/** The safe versions in range that are not known to be uninstallable, newest first. */
function listCandidateVersions(survey: ReleaseSurvey): string[] {
  const { isInstallableByVersion, reportsByTypedVersion } = survey
  return listSurveyedReleases(survey)
    .filter(({ version, verdict }) => isSafeVerdict(verdict) && !reportsByTypedVersion.has(version))
    .map(({ version }) => version)
    .filter((version) => isInstallableByVersion?.get(version) !== false)
    .toReversed()
}

/** Finds the newest safe release that can be installed, with the probe that `report` runs before its trials. */
export async function probeInstallableReleases(survey: ReleaseSurvey, signal?: AbortSignal): Promise<ReleaseSurvey> {
  const options = { ...survey.choices.options, signal }
  const versions = listCandidateVersions(survey)
  const hasTrials = survey.project.matrix.provider === PRIMARY_PROVIDER && resolveTrialMode(options) !== undefined
  if (!hasTrials || !versions[0] || survey.isInstallableByVersion?.has(versions[0])) return survey
  const installableVersion = await withTrialRunner('offline', options, (runner) =>
    runner.findFirstInstallable(survey.project.workspace.roots[0]!, versions),
  )
  const isInstallableByVersion = new Map(survey.isInstallableByVersion)
  for (const version of versions) {
    isInstallableByVersion.set(version, version === installableVersion)
    if (version === installableVersion) break
  }
  return { ...survey, isInstallableByVersion }
}

/** Suggests the newest version that is safe for all selected roots, or else the first root's best target. */
export function suggestRelease(survey: ReleaseSurvey): SuggestedRelease {
  const { report, isInstallableByVersion } = survey
  const versions = listCandidateVersions(survey)
  const searchResult = versions.find((version) => findSurveyedTrial(survey, version)?.isSearchResult)
  const version = searchResult ?? versions[0]
  if (version) {
    const isInstallable =
      !isInstallableByVersion || isInstallableByVersion.has(version) || findSurveyedTrial(survey, version)
    return { version, label: isInstallable ? 'recommended' : 'newest safe' }
  }
  const releases = listSurveyedReleases(survey)
  const fallbackVersion = selectTargetVersion(report.roots[0]!)
  const release = releases.find((other) => other.version === fallbackVersion) ?? releases.at(-1)
  return { version: release?.version ?? fallbackVersion }
}
