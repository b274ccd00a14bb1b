import { createResourceDrafts } from '../assess/create-drafts.ts'
import { findDependentReplacements } from '../assess/dependent-replacements.ts'
import type { ResourceDraft, RuleMatch, UpgradeOptions } from '../assess/model.ts'
import { assessReleaseRange } from '../assess/release-range.ts'
import { removeDuplicates } from '../lists.ts'
import type { Matrix } from '../matrix/entries/model.ts'
import { MODULE_CAP_ID } from '../verdict/finding-ids.ts'
import { isReleaseInRange, type ReleaseOrdinal, type ReleaseRange } from '../versions/ordinal.ts'
import type { Root } from '../workspace/model.ts'
import { listStateViolationFindings } from './calendar/violation-findings.ts'
import type { BaseComparison } from './comparison.ts'
import { listCoverageFindings } from './findings/coverage-gaps.ts'
import {
  createFindingsFromRuleMatches,
  findWaiver,
  type FindingOptions,
  type RangedFinding,
} from './findings/ranged-findings.ts'
import { createRangedFindings } from './findings/root-findings.ts'
import { withMigrationMatches } from './migrations/migration-matches.ts'
import type { MigrationScope } from './migrations/migration-plan.ts'
import type { ModuleUpgrade } from './modules/model.ts'
import { listModuleCaps, omitSupersededMatches } from './modules/superseded-findings.ts'
import type { EditChoices } from './options.ts'
import type { Project } from './project.ts'
import { type CurrentRelease, determineCurrentRelease } from './search/current-release.ts'

/** A root and its current release. */
export interface RootBaseline {
  root: Root
  current: CurrentRelease
  /** The root's resource drafts, if they have already been built. */
  drafts?: ResourceDraft[]
  /** The configuration at a git ref. `root` is then the working tree, written for the target. */
  deployed?: Root
  comparison?: BaseComparison
}

/** The findings of the matrix for one root on each of `releasesInRange`. */
export interface RootAssessment extends RootBaseline {
  drafts: ResourceDraft[]
  /** Oldest first. */
  releasesInRange: ReleaseOrdinal[]
  findings: RangedFinding[]
}

type DraftedBaseline = RootBaseline & { drafts: ResourceDraft[] }

/** Updates `drafts` in place, to keep the results that were cached on them while the release was inferred. */
export function withCurrentRelease(
  { root, drafts }: Pick<DraftedBaseline, 'root' | 'drafts'>,
  current: CurrentRelease,
): DraftedBaseline {
  for (const { deployedInstances } of drafts)
    for (const deployment of deployedInstances) deployment.current = current.release
  return { root, current, drafts }
}

export function createRootBaseline(matrix: Matrix, root: Root, from: string | undefined): DraftedBaseline {
  const drafts = createResourceDrafts([{ root, current: 0 }])
  return withCurrentRelease({ root, drafts }, determineCurrentRelease(matrix, root, drafts, from))
}

/** Returns the baseline of `root` that the latest report on `project` determined. */
export function getReportedBaseline(project: Project, root: Root): RootBaseline {
  return { root, current: project.currentReleases.get(root)! }
}

/** The configuration that the state of `baseline` was written by. */
export function getDeployedRoot({ root, current, deployed }: RootBaseline): Root {
  return deployed ?? current.moved?.modules?.deployed ?? root
}

export function createUpgradeOptions(
  baselines: Pick<RootBaseline, 'current' | 'deployed'>[],
  range: ReleaseRange,
  { leaveOut, accept, skipsAdvice }: EditChoices,
): UpgradeOptions {
  return {
    current: Math.min(...baselines.map(({ current }) => current.release)),
    oldest: Math.min(...baselines.map(({ current }) => current.possible[0]!)),
    isMigrated: baselines.some(({ current, deployed }) => current.moved?.isMigrated || deployed),
    range,
    leaveOut,
    accept,
    skipsAdvice,
  }
}

export function createMigrationScope(
  project: Project,
  baselines: RootBaseline[],
  drafts: ResourceDraft[],
  upgrade: UpgradeOptions,
): MigrationScope {
  return { project, drafts, upgrade, roots: baselines.map(({ root, current }) => ({ root, current: current.release })) }
}

export function getFindingOptions({ matrix, workspace }: Project, root: Root, noEdits?: boolean): FindingOptions {
  return { directory: workspace.directory, root, waivers: matrix.waivers, noEdits }
}

export function createBaselineFindings(
  project: Project,
  baseline: RootBaseline,
  ruleMatches: RuleMatch[],
  { noEdits }: EditChoices,
): RangedFinding[] {
  const options = getFindingOptions(project, baseline.root, noEdits)
  const upgrades = project.moduleUpgrades.get(baseline.root) ?? []
  const caps = listModuleCaps(baseline.root).filter(
    ({ address }) => !findWaiver(MODULE_CAP_ID, address ? [address] : [], options),
  )
  return [
    ...createFindingsFromRuleMatches(omitSupersededMatches(ruleMatches, upgrades, caps), options),
    ...listCoverageFindings(project.matrix, baseline, upgrades, options),
  ]
}

/** Returns what the registry and git modules of `root` need on `release`, as the latest report determined it. */
export function findModuleUpgrade(project: Project, root: Root, release: ReleaseOrdinal): ModuleUpgrade | undefined {
  return project.moduleUpgrades.get(root)?.find(({ range }) => isReleaseInRange(range, release))
}

/** Adds the releases that the files of `baseline.root` run on to `releasesInRange`. The result is sorted. */
export function listAssessedReleases(
  { current, deployed }: RootBaseline,
  releasesInRange: ReleaseOrdinal[],
): ReleaseOrdinal[] {
  const releases = [deployed ? [] : current.release, current.moved?.workingTreeRelease ?? [], releasesInRange].flat()
  return removeDuplicates(releases).sort((a, b) => a - b)
}

/** With `--base`, the comparison with the ref covers the state. */
function createCalendarFindings(project: Project, { root, current, deployed }: RootBaseline): RangedFinding[] {
  const { base, today } = project.options
  if (base !== undefined && deployed) return []
  const findings = listStateViolationFindings({ root, release: current.release, today })
  return createRangedFindings(findings, getFindingOptions(project, root), 'calendar ')
}

export function assessRoot(
  project: Project,
  baseline: RootBaseline,
  releasesInRange: ReleaseOrdinal[],
  choices: EditChoices,
): RootAssessment {
  const assessedReleases = listAssessedReleases(baseline, releasesInRange)
  const upgrade = createUpgradeOptions(
    [baseline],
    { from: Math.min(...assessedReleases), until: Math.max(...assessedReleases) + 1 },
    choices,
  )
  const drafts = baseline.drafts ?? createResourceDrafts([{ root: baseline.root, current: baseline.current.release }])
  const originalMatches = drafts.flatMap((draft) => assessReleaseRange(project.matrix, draft, upgrade).ruleMatches)
  originalMatches.push(...findDependentReplacements(drafts, originalMatches, choices.noEdits ?? false))
  const ruleMatches = choices.noEdits
    ? originalMatches
    : withMigrationMatches(createMigrationScope(project, [baseline], drafts, upgrade), originalMatches)
  return {
    ...baseline,
    drafts,
    releasesInRange,
    findings: [
      ...createBaselineFindings(project, baseline, ruleMatches, choices),
      ...createCalendarFindings(project, baseline),
      ...(project.moduleUpgrades.get(baseline.root) ?? []).flatMap(({ comparison }) => comparison.findings),
    ],
  }
}

export function filterFindingsByRelease(findings: RangedFinding[], release: ReleaseOrdinal): RangedFinding[] {
  return findings.filter(({ ranges }) => ranges.some((range) => isReleaseInRange(range, release)))
}
