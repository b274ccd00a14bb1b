import { createSingleReleaseRange, getMajorVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { type MigrationPlan, planMigrations } from '../migrations/migration-plan.ts'
import type { EditChoices, PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import {
  assessRoot,
  createMigrationScope,
  createUpgradeOptions,
  type RootAssessment,
  type RootBaseline,
} from '../root-assessment.ts'
import { getProviderReleaseCatalog } from './release-index.ts'
import { computeVerdictRanges } from './verdict-ranges.ts'

/** For each intermediate major, the newest release that is unsafe for none of `baselines`; then `target`. */
export function computeUpgradePath(
  project: Project,
  baselines: RootBaseline[],
  target: ReleaseOrdinal,
  choices: EditChoices,
): ReleaseOrdinal[] {
  const currentMajor = Math.max(...baselines.map(({ current }) => getMajorVersion(current.release)))
  const intermediateReleases = getProviderReleaseCatalog(project.matrix).all.filter(
    (release) => getMajorVersion(release) > currentMajor && getMajorVersion(release) < getMajorVersion(target),
  )
  if (intermediateReleases.length === 0) return [target]
  const verdictRanges = baselines.flatMap((baseline) =>
    computeVerdictRanges(assessRoot(project, baseline, intermediateReleases, choices)),
  )
  const unsafeReleases = new Set(
    verdictRanges.flatMap(({ verdict, releases }) => (verdict === 'unsafe' ? releases : [])),
  )
  const newestByMajor = new Map(
    intermediateReleases
      .filter((release) => !unsafeReleases.has(release))
      .map((release) => [getMajorVersion(release), release]),
  )
  return [...newestByMajor.values(), target]
}

/** Omits each of `releases` that is made redundant by a migration on the same or a later release of its major. */
export function omitSupersededReleases(releases: ReleaseOrdinal[], { stages }: MigrationPlan): ReleaseOrdinal[] {
  return releases.filter(
    (release) =>
      !stages.some(({ release: other = 0 }) => other >= release && getMajorVersion(other) === getMajorVersion(release)),
  )
}

/** The releases that the pin of one root takes in turn, ending with `target`. */
export function listUpgradeReleases(
  project: Project,
  assessment: RootAssessment,
  target: ReleaseOrdinal,
  options: PlanOptions,
): ReleaseOrdinal[] {
  const releases = options.stepwise ? computeUpgradePath(project, [assessment], target, options) : [target]
  if (options.noEdits) return releases
  const upgrade = createUpgradeOptions([assessment], createSingleReleaseRange(target), options)
  const plan = planMigrations(createMigrationScope(project, [assessment], assessment.drafts, upgrade), target)
  const stageReleases = plan.stages.flatMap(({ release }) =>
    release === assessment.current.release ? [] : (release ?? []),
  )
  return [...stageReleases, ...omitSupersededReleases(releases, plan)].sort((a, b) => a - b)
}
