import { formatTruncatedList } from '../../format-text.ts'
import { isSafeVerdict, selectWorstVerdict, type Verdict } from '../../verdict/verdict.ts'
import { getMajorVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { evaluateCandidate } from '../report/candidate.ts'
import { assessRoot, filterFindingsByRelease, findModuleUpgrade, type RootAssessment } from '../root-assessment.ts'
import type { TrialScheduler } from '../trial-scheduler.ts'
import { type BisectionResult, bisectReleases } from './bisect-releases.ts'
import { getProviderReleaseCatalog, isExactVersion } from './release-index.ts'
import { listUnblockedReleases } from './verdict-ranges.ts'

/** The target release selected for one root. */
export interface ReleaseSelection extends BisectionResult {
  assessment: RootAssessment
  /** The exact release that `--to` or `--base` determines. It is assessed and tried regardless of the matrix. */
  requestedRelease?: ReleaseOrdinal
  notes: string[]
}

function isCurrentReleaseUnsafe({ findings, current }: RootAssessment): boolean {
  return filterFindingsByRelease(findings, current.release).some(({ impact }) => impact === 'unsafe')
}

/**
 * Extends `releasesInRange` downwards within the major if the current release is unsafe and no later one is eligible.
 */
function addDowngradeCandidates(project: Project, assessment: RootAssessment, options: PlanOptions): RootAssessment {
  const { release } = assessment.current
  if (options.to !== undefined || !isCurrentReleaseUnsafe(assessment)) return assessment
  if (listUnblockedReleases(assessment, false).length > 0) return assessment
  const earlierReleases = getProviderReleaseCatalog(project.matrix).all.filter(
    (other) => other < release && getMajorVersion(other) === getMajorVersion(release),
  )
  const widenedAssessment = assessRoot(
    project,
    assessment,
    [...earlierReleases, ...assessment.releasesInRange],
    options,
  )
  const downgradeTarget = listUnblockedReleases(widenedAssessment, false).at(-1)
  return downgradeTarget === undefined
    ? assessment
    : {
        ...widenedAssessment,
        releasesInRange: widenedAssessment.releasesInRange.filter((other) => other >= downgradeTarget),
      }
}

function listRecommendableReleases(assessment: RootAssessment, canPlan: boolean): ReleaseOrdinal[] {
  const { release: current, possible } = assessment.current
  const eligible = listUnblockedReleases(assessment, canPlan)
  // An inferred `current` may be too new, so no release from `possible[0]` on is a downgrade.
  const nonDowngrades = eligible.filter((release) => release >= possible[0]!)
  if (eligible.some((release) => release >= current)) return nonDowngrades
  return isCurrentReleaseUnsafe(assessment) || nonDowngrades.length > 0 ? eligible : []
}

async function searchCommonRelease(
  project: Project,
  assessments: RootAssessment[],
  releases: ReleaseOrdinal[],
  scheduler: TrialScheduler | undefined,
): Promise<BisectionResult> {
  if (!scheduler || releases.length === 0) return { best: releases.at(-1), untried: [] }
  const tryRelease = async (release: ReleaseOrdinal): Promise<Verdict> => {
    const tryRoot = async (assessment: RootAssessment): Promise<Verdict> =>
      evaluateCandidate(project, assessment, release, await scheduler.tryRelease(assessment, release)).candidate.verdict
    return selectWorstVerdict(await Promise.all(assessments.map(tryRoot)))
  }
  // A release that the matrix does not list is selected only if its trial is safe.
  const [unlisted = [], listed = []] = [false, true].map((isListed) =>
    releases.filter((release) => getProviderReleaseCatalog(project.matrix).isListed(release) === isListed),
  )
  for (const release of unlisted.filter((other) => other > (listed.at(-1) ?? 0)).toReversed())
    if (isSafeVerdict(await tryRelease(release))) return { best: release, untried: [] }
  if (listed.length === 0) return { best: unlisted.at(-1), untried: [] }
  const [searchResult] = await Promise.all([
    bisectReleases(listed, {
      findInstallableRelease: (candidates) => scheduler.findInstallableRelease(assessments[0]!.root, candidates),
      isFailing: async (release) => (await tryRelease(release)) === 'unsafe',
    }),
    scheduler.installBaseline(assessments[0]!, listed.at(-1)!),
  ])
  // If nothing can be installed, this trial records the cause as a gap.
  if (searchResult.best !== undefined) await tryRelease(searchResult.best)
  return searchResult
}

/** Selects a target for each root of `group`, which share modules: the same release for all if one is eligible. */
export async function selectTargetReleases(
  project: Project,
  group: RootAssessment[],
  options: PlanOptions,
  scheduler: TrialScheduler | undefined,
): Promise<ReleaseSelection[]> {
  if (isExactVersion(options.to) || project.options.base !== undefined) {
    return Promise.all(
      group.map(async (assessment): Promise<ReleaseSelection> => {
        const requestedRelease = assessment.releasesInRange[0]!
        if (!findModuleUpgrade(project, assessment.root, requestedRelease)?.isBlocked)
          await scheduler?.tryRelease(assessment, requestedRelease)
        return { assessment, requestedRelease, best: requestedRelease, untried: [], notes: [] }
      }),
    )
  }
  const assessments = group.map((assessment) => addDowngradeCandidates(project, assessment, options))
  const releasesByRoot = assessments.map(
    (assessment) => new Set(listRecommendableReleases(assessment, scheduler !== undefined)),
  )
  const commonReleases = [...releasesByRoot[0]!].filter((release) =>
    releasesByRoot.every((releases) => releases.has(release)),
  )
  const commonResult =
    commonReleases.length > 0 ? await searchCommonRelease(project, assessments, commonReleases, scheduler) : undefined
  const rejectingRootsByRelease = new Map<ReleaseOrdinal, string>()
  const formatRejectingRoots = (release: ReleaseOrdinal): string =>
    rejectingRootsByRelease.getOrInsertComputed(release, () =>
      formatTruncatedList(
        assessments.filter((_assessment, index) => !releasesByRoot[index]!.has(release)).map(({ root }) => root.path),
      ),
    )
  return Promise.all(
    assessments.map(async (assessment, index): Promise<ReleaseSelection> => {
      const releases = [...releasesByRoot[index]!]
      const searchResult = commonResult ?? (await searchCommonRelease(project, [assessment], releases, scheduler))
      const newest = releases.at(-1)
      const notes: string[] = []
      if (newest !== undefined && newest !== commonReleases.at(-1)) {
        const version = getProviderReleaseCatalog(project.matrix).getVersion(newest)
        const consequence = commonResult
          ? 'so all are given one release'
          : 'and no release suits them all; editing the module may break them'
        notes.push(
          `${version} suits this root but not ${formatRejectingRoots(newest)}. They share a module, ${consequence}.`,
        )
      }
      if (scheduler && releases.length === 0) await scheduler.tryRelease(assessment, assessment.current.release)
      return { ...searchResult, assessment, notes }
    }),
  )
}
