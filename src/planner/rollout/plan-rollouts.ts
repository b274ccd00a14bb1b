import { posix } from 'node:path'
import { groupByKey } from '../../lists.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { quoteShellText } from '../../quote-shell-text.ts'
import { formatVersion, parseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { groupRootsBySharedModules } from '../../workspace/modules/module-queries.ts'
import { resolveAcceptedAndExcludedEntryIds } from '../edit-choices.ts'
import type { CommandFlag, PlanOptions } from '../options.ts'
import { getTerraformProgramOptions, listInstallationStepsAfterPatch } from '../patches/installation.ts'
import { createUpgradeSteps, diffUpgradeSteps } from '../patches/upgrade-steps.ts'
import type { Project } from '../project.ts'
import { redactSecretKeys } from '../report/redact-keys.ts'
import { selectTargetVersion } from '../report/target-version.ts'
import type { CandidateRelease, Finding, Report, RootReport, RootRollout } from '../result.ts'
import { getReportedBaseline } from '../root-assessment.ts'
import { listPlannedFollowUps } from './follow-ups/report-follow-ups.ts'
import { listRolloutEnvironments } from './rollout-environments.ts'

interface RootTarget {
  root: Root
  report: RootReport
  target: CandidateRelease
  edits: Finding[]
}

function createRootTarget(root: Root, report: RootReport): RootTarget {
  const version = selectTargetVersion(report)
  const target = report.candidates.find((candidate) => candidate.version === version)!
  const keys = new Set(target.findings)
  return {
    root,
    report,
    target,
    edits: report.findings.filter(({ key, impact }) => impact === 'edit' && keys.has(key)),
  }
}

/** Returns the roots of each `patch` run. An unsafe root is never patched with another. */
function groupRootTargets({ workspace, options }: Project, report: Report, isStaged: boolean): RootTarget[][] {
  const reports = new Map(report.roots.map((root) => [root.path, root]))
  return groupRootsBySharedModules(workspace.roots.filter(({ path }) => reports.has(path))).flatMap((roots) =>
    groupByKey(
      roots.map((root) => createRootTarget(root, reports.get(root.path)!)),
      ({ root, target }) =>
        isStaged || options.base !== undefined || target.verdict === 'unsafe' ? root : target.version,
    ),
  )
}

const migrationIdsByMatrix = new WeakMap<Matrix, Set<string>>()

function mayMigrateTypes({ matrix }: Project, edits: Finding[]): boolean {
  const migrationIds = migrationIdsByMatrix.getOrInsertComputed(
    matrix,
    () => new Set(matrix.listEntries().flatMap(({ id, successorType }) => (successorType ? id : []))),
  )
  return edits.some(({ id, effect }) => effect === 'invalid' && migrationIds.has(id))
}

async function listRolloutSteps(
  project: Project,
  group: RootTarget[],
  options: PlanOptions,
): Promise<RootRollout['steps']> {
  const { version } = group[0]!.target
  const isUpgraded = group.some(
    ({ report, target }) => report.current.version !== version || target.moduleMoves || target.providerMoves,
  )
  const needsPatch = group.some(
    ({ report: { current }, edits }) => edits.length > 0 || (current.workingTreeVersion ?? current.version) !== version,
  )
  if (project.options.base !== undefined || !needsPatch) return isUpgraded ? [{ version, kind: 'committed' }] : []
  if (!options.stepwise && !group.some(({ edits }) => mayMigrateTypes(project, edits)))
    return [{ version, kind: 'upgrade' }]
  const baselines = group.map(({ root }) => getReportedBaseline(project, root))
  const steps = await createUpgradeSteps(project, baselines, parseOrdinal(version), options)
  return steps
    .filter((step, index) => diffUpgradeSteps(steps[index - 1], step).length > 0)
    .map(({ release, isMigration }) => ({
      version: formatVersion(release),
      kind: isMigration ? 'migration' : 'upgrade',
    }))
}

/** The runbook names the roots itself, and `patch` refuses the state of a root that it does not read. */
function listPatchArguments(
  inputFlags: CommandFlag[],
  root: Root,
  { noEdits, trial, pullsState, executable }: PlanOptions,
): string[] {
  const isForRoot = ([name, value = '']: CommandFlag): boolean =>
    name === 'root-state'
      ? posix.resolve('/', value.replace(/^'|=.*/gs, '')) === posix.resolve('/', root.path)
      : name !== 'root'
  const flags = inputFlags.filter(isForRoot)
  if (noEdits) flags.push(['no-edits'])
  if (pullsState) flags.push(['pull-state'])
  if (executable) flags.push(['terraform', quoteShellText(executable)])
  if (trial) flags.push(['trial', trial])
  return flags.map(([name, value]) => (value === undefined ? `--${name}` : `--${name} ${value}`))
}

/** Sets `rollout` on each root of `report`. `inputFlags` are the flags of this run that `patch` must repeat. */
export async function addRollouts(
  project: Project,
  report: Report,
  rawOptions: PlanOptions,
  inputFlags: CommandFlag[],
): Promise<void> {
  const options = { ...rawOptions, ...resolveAcceptedAndExcludedEntryIds(project.matrix, rawOptions) }
  const programs = getTerraformProgramOptions(options.executable)
  for (const group of groupRootTargets(project, report, options.copySharedModules ?? false)) {
    const steps = await listRolloutSteps(project, group, options)
    const paths = new Set(group.map(({ root }) => root.path))
    const copiesModules = group.some((member) => member.report.sharesModulesWith.some((path) => !paths.has(path)))
    for (const { root, report: rootReport, target, edits } of group) {
      const [installation] = listInstallationStepsAfterPatch(
        [root],
        [{ release: parseOrdinal(target.version) }],
        0,
        programs,
      )
      const { program, isTerragrunt, lockedAddress, needsPlatformChecksums, hasOtherProviders } = installation!
      const followUps = listPlannedFollowUps(project, root, edits)
      rootReport.rollout = {
        // With `--base`, one commit upgrades every root.
        group: report.base === undefined ? group[0]!.root.path : '',
        steps,
        patchArguments: listPatchArguments(inputFlags, root, options),
        copiesModules: report.base === undefined && (copiesModules || options.copySharedModules === true),
        program,
        isTerragrunt,
        lockedAddress,
        needsPlatformChecksums,
        hasOtherProviders,
        environments: listRolloutEnvironments(root, project.options.variables ?? []),
        followUps: followUps.length > 0 ? redactSecretKeys(followUps, [root]) : [],
      }
    }
  }
}
