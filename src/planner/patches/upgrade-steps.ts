import type { RuleMatch } from '../../assess/model.ts'
import { mapInterruptibly } from '../../progress.ts'
import type { FileChange } from '../../rewrite/file-change.ts'
import { createLockRegistryEdits } from '../../rewrite/pins/lock-registry.ts'
import { createSingleReleaseRange, formatVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import type { MigrationPlan } from '../migrations/migration-plan.ts'
import { rewriteTypes } from '../migrations/rewrite-types.ts'
import { getModuleOperations } from '../modules/load-operations.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import {
  createBaselineFindings,
  filterFindingsByRelease,
  findModuleUpgrade,
  type RootBaseline,
} from '../root-assessment.ts'
import { computeUpgradePath, omitSupersededReleases } from '../search/upgrade-path.ts'
import { diffFileTrees, type FileTree } from './file-tree.ts'
import { getTerraformProgramOptions, selectDefaultRegistryHost } from './installation.ts'
import { movePins, type PinMoveOptions } from './move-pins.ts'
import { rewriteRoots } from './rewrite-roots.ts'
import { diffOverlays, type WorkspaceOverlay } from './workspace-overlay.ts'

/** The edits and pins that `release` needs in a group of roots, computed from the unedited files. */
export interface UpgradeStep {
  release: ReleaseOrdinal
  overlay: WorkspaceOverlay
  /** With `--copy-shared-modules`, all changed files. `overlay` then has only the edits that are made in place. */
  files?: FileTree
  ruleMatches: RuleMatch[]
  /** The files that the module moves edit, with no other edit. */
  moduleTexts?: ReadonlyMap<string, string>
  /** For each root, the findings on `release` when the edits are computed for the whole group. */
  findings: RangedFinding[][]
  rootsWithoutHashes: Root[]
  plan: MigrationPlan
  /** Whether the step imports resources, so that every environment must apply it before the next step. */
  isMigration: boolean
}

function groupMatchesByRootPath(ruleMatches: RuleMatch[]): Map<string, RuleMatch[]> {
  const matchesByPath = new Map<string, RuleMatch[]>()
  const pathsByInstances = new Map<RuleMatch['draft']['deployedInstances'], Set<string>>()
  for (const ruleMatch of ruleMatches) {
    const paths = pathsByInstances.getOrInsertComputed(
      ruleMatch.draft.deployedInstances,
      (instances) => new Set(instances.map(({ root }) => root.path)),
    )
    for (const path of paths) matchesByPath.getOrInsert(path, []).push(ruleMatch)
  }
  return matchesByPath
}

async function createUpgradeStep(
  project: Project,
  baselines: RootBaseline[],
  release: ReleaseOrdinal,
  options: PlanOptions & PinMoveOptions,
  { partialPlan, isMigration = false }: { partialPlan?: MigrationPlan; isMigration?: boolean } = {},
): Promise<UpgradeStep> {
  const { overlay, ruleMatches, plan, moved } = rewriteRoots(project, baselines, release, options, partialPlan)
  const keepsPins = isMigration && baselines.every(({ root }) => root.lock?.version === formatVersion(release))
  const matchesByRootPath = groupMatchesByRootPath(ruleMatches)
  const findings = await mapInterruptibly(baselines, options, (baseline, index) => {
    const rootMatches = matchesByRootPath.get(baseline.root.path) ?? []
    const upgrade = findModuleUpgrade(project, baseline.root, release)
    // The edits differ from those that the report assessed if the roots share files, or if they are for another release.
    const isAssessed = !moved || upgrade?.isBlocked || (baselines.length === 1 && upgrade?.range.until === release + 1)
    const comparison = isAssessed
      ? upgrade?.comparison
      : getModuleOperations().assessModuleMoves(
          project,
          baseline,
          moved.movedRoots[index]!,
          createSingleReleaseRange(release),
          options,
        )
    return filterFindingsByRelease(
      [...createBaselineFindings(project, baseline, rootMatches, options), ...(comparison?.findings ?? [])],
      release,
    )
  })
  return {
    release,
    overlay,
    ruleMatches,
    moduleTexts: moved?.overlay.texts,
    findings,
    plan,
    isMigration,
    rootsWithoutHashes: keepsPins ? [] : await movePins(project, overlay, baselines, release, options),
  }
}

/** The last step is the same with and without `--stepwise`, except for lock entries that `init` would replace. */
export async function createUpgradeSteps(
  project: Project,
  baselines: RootBaseline[],
  target: ReleaseOrdinal,
  options: PlanOptions & PinMoveOptions,
): Promise<UpgradeStep[]> {
  const lastStep = await createUpgradeStep(project, baselines, target, options)
  const earlierOptions = { ...options, onRootPinned: undefined }
  const stages = lastStep.plan.stages.filter((stage) => stage.release !== undefined)
  const migrationSteps = stages.map(({ release, before, migrations, imports }, index) => {
    const stageWithImports = { ...stages[index]!, after: rewriteTypes(before, migrations, imports) }
    const partialPlan = { stages: [...stages.slice(0, index), stageWithImports], declined: [] }
    return createUpgradeStep(project, baselines, release!, earlierOptions, { partialPlan, isMigration: true })
  })
  const path = options.stepwise ? computeUpgradePath(project, baselines, target, options) : []
  const intermediateSteps = omitSupersededReleases(path.slice(0, -1), lastStep.plan).map((release) => {
    const earlierStages = stages.filter((stage) => stage.release! < release)
    const partialPlan = earlierStages.length > 0 ? { stages: earlierStages, declined: [] } : undefined
    return createUpgradeStep(project, baselines, release, earlierOptions, { partialPlan })
  })
  const earlierSteps = await Promise.all([...migrationSteps, ...intermediateSteps])
  const steps = [...earlierSteps.sort((a, b) => a.release - b.release), lastStep]
  if (steps.length === 1) return steps
  const programs = getTerraformProgramOptions(options.executable)
  const registries = baselines.map(({ root }) => selectDefaultRegistryHost(root, programs))
  for (const { overlay } of steps)
    overlay.apply(overlay.roots.flatMap((root, index) => createLockRegistryEdits(root, registries[index]!)))
  return steps
}

/** Lists the changes from `earlier`, or else from the working tree, to `later`. */
export function diffUpgradeSteps(earlier: UpgradeStep | undefined, later: UpgradeStep): FileChange[] {
  return later.files
    ? diffFileTrees(earlier?.files ?? new Map(), later.files)
    : diffOverlays(earlier?.overlay, later.overlay)
}
