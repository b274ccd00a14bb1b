import { assessReleaseRange } from '../../assess/release-range.ts'
import { listNewConfigurationErrors } from '../../diff/errors/new-errors.ts'
import type { Gap } from '../../verdict/gap.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import { ALL_RELEASES_RANGE, createSingleReleaseRange } from '../../versions/ordinal.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import type { Root } from '../../workspace/model.ts'
import { listChangeViolationFindings } from '../calendar/violation-findings.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import { createGapFinding, createRangedFindings } from '../findings/root-findings.ts'
import { findAuthoredMigrations } from '../migrations/authored-migrations.ts'
import { withMigratedInstances } from '../migrations/migrate-instances.ts'
import { translateInstalledModules } from '../module-inputs/translate-modules.ts'
import { listModuleMoves } from '../modules/moved-calls.ts'
import type { PlanOptions } from '../options.ts'
import { rewriteRoots } from '../patches/rewrite-roots.ts'
import type { Project } from '../project.ts'
import {
  assessRoot,
  createRootBaseline,
  createUpgradeOptions,
  getFindingOptions,
  type RootAssessment,
} from '../root-assessment.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { applyCompanionEdits, assessCompanionProviders } from './companion-providers.ts'
import { compareRootWithBase, diffEnvironments, type RootChange } from './compare-root.ts'
import {
  copyEnvironmentsToBaseRoot,
  listNewEnvironments,
  listRemovedEnvironmentGaps,
  omitExpectedStateMismatches,
  withWorkingTreeStates,
} from './environments.ts'
import { createErrorFindings } from './error-findings.ts'
import { listKeptDefaultIds } from './kept-defaults.ts'
import { allowsReleaseAfterMatrix, predictReleaseSelectedByInit } from './selected-release.ts'
import { type BaseWorkspace, findBaseRoot, listBaseGaps, relocateBaseGap } from './workspace.ts'

export interface ChangeAssessment {
  /** The assessment of the working tree on the release that `init` would now select. */
  proposed: RootAssessment
  /** The assessment of the ref on its current release. Undefined if the root is new. */
  inUse?: RootAssessment
}

/** A gap if the pins allow releases after the matrix and the query for them failed, or newly allow them and none ran. */
function listOpenPinGaps(project: Project, baseRoot: Root, root: Root, to: string | undefined): Gap[] {
  const { newerReleases, hasFailedReleaseQuery } = project
  if (!allowsReleaseAfterMatrix(project, root, to)) return []
  if (!hasFailedReleaseQuery && (newerReleases || allowsReleaseAfterMatrix(project, baseRoot))) return []
  const { date } = project.matrix
  const releases = getProviderReleaseCatalog(project.matrix)
  const laterReleases = `releases after ${releases.getVersion(releases.newest)}, which the matrix of ${date} has not seen`
  const reason = hasFailedReleaseQuery
    ? `The pins admit ${laterReleases}, and the registry or mirror did not list its releases.`
    : `The pins now admit ${laterReleases}.`
  const nextStep = `Commit a lock file, cap the pin, or run a trial${hasFailedReleaseQuery ? ' where `terraform init` works' : ''}.`
  return [{ kind: 'newer-than-matrix', scope: ROOT_SCOPE, reason, nextStep, location: root.pins[0]?.location }]
}

/** Terragrunt usually derives the key of a unit's state from the unit's path. */
function createRenamedUnitGap(ref: string, oldPath: string): Gap {
  return {
    kind: 'unjudged-change',
    scope: ROOT_SCOPE,
    reason: `This Terragrunt unit is ${oldPath} at ${ref}, so it may no longer find its state.`,
    nextStep: 'Move the state if its key depends on the path, then waive unjudged-change for the root.',
  }
}

function assessNewRoot(project: Project, root: Root, options: PlanOptions): RootAssessment {
  const release = predictReleaseSelectedByInit(project, root, options.to)
  const current = { ...createRootBaseline(project.matrix, root, options.from).current, release, possible: [release] }
  const assessment = assessRoot(project, { root, current, deployed: root }, [release], options)
  const companionFindings = assessCompanionProviders({ project, root }, undefined, options).flatMap(
    ({ findings }) => findings,
  )
  return { ...assessment, findings: [...assessment.findings, ...companionFindings] }
}

/** Adds the errors of a new root, and the calendar's findings for the clusters and pools that it creates. */
function withCreationFindings(project: Project, assessment: RootAssessment): RootAssessment {
  const { root, current } = assessment
  const violations = listChangeViolationFindings({ root, release: current.release, today: project.options.today })
  const errors = createErrorFindings(listNewConfigurationErrors(undefined, root))
  const findings = createRangedFindings([...violations, ...errors], getFindingOptions(project, root), 'calendar ')
  return { ...assessment, findings: [...assessment.findings, ...findings] }
}

/** The findings of `assessment`, without those of a new provider default that equals what the ref sets. */
function omitKeptDefaults(
  { matrix }: Project,
  assessment: RootAssessment,
  { before, edited, after, release }: RootChange,
  options: PlanOptions,
): RangedFinding[] {
  const { drafts, findings } = assessment
  if (!findings.some(isBlockingFinding)) return findings
  const upgrade = createUpgradeOptions([assessment], createSingleReleaseRange(release), options)
  const matches = drafts.flatMap((draft) => assessReleaseRange(matrix, draft, upgrade).ruleMatches)
  const keptIds = listKeptDefaultIds(matrix, matches, before, upgrade, () => diffEnvironments(edited, after, release))
  return findings.filter((finding) => !keptIds.has(finding.toReportFinding([], false).id))
}

/** Assesses the change from `--base` to `workingRoot`: the azurerm release and every other difference. */
export function assessRootChange(
  project: Project,
  base: BaseWorkspace,
  workingRoot: Root,
  options: PlanOptions,
): ChangeAssessment {
  const foundRoot = findBaseRoot(base, workingRoot)
  if (!foundRoot) return { proposed: withCreationFindings(project, assessNewRoot(project, workingRoot, options)) }
  if (!('tree' in foundRoot)) {
    const nextStep = 'Review a terraform plan, or name the release in use with --from instead of --base.'
    const gap = relocateBaseGap(base, { ...foundRoot, kind: 'unread-configuration', scope: ROOT_SCOPE, nextStep })
    return { proposed: assessNewRoot(project, { ...workingRoot, gaps: [...workingRoot.gaps, gap] }, options) }
  }
  const root = omitExpectedStateMismatches(workingRoot, foundRoot)
  const baseProject = { ...project, workspace: base.workspace! }
  const baseRoot = withWorkingTreeStates(foundRoot, root)
  const deployed = copyEnvironmentsToBaseRoot(baseRoot, root, base.checkout)
  const baseline = createRootBaseline(project.matrix, deployed, options.from)
  const { current } = baseline
  const release = predictReleaseSelectedByInit(project, root, options.to)
  const assessment = assessRoot(project, { root, current, deployed }, [release], options)

  const authored = findAuthoredMigrations(baseProject, baseRoot, root, current.release)
  const comparedRoot = authored ? withMigratedInstances(root, authored.migrateInstance) : root
  const editBaseline = { current, root: authored?.migratedRoot ?? baseRoot }
  const editedRoot =
    release === current.release
      ? authored?.migratedRoot
      : rewriteRoots(baseProject, [editBaseline], release, {}).overlay.roots[0]
  const blockers = assessment.findings.filter((finding) => isBlockingFinding(finding) || finding.impact === 'waived')
  const edited = editedRoot ? copyEnvironmentsToBaseRoot(editedRoot, comparedRoot, base.checkout) : deployed
  const hasModuleMove = listModuleMoves(deployed, root, root, project.workspace.directory).length > 0
  const translateModules = (editedBase: Root): Root =>
    hasModuleMove ? translateInstalledModules(project.matrix, editedBase, current.release, release) : editedBase
  const companions = assessCompanionProviders({ project, root }, { project: baseProject, root: deployed }, options)
  const change: RootChange = {
    before: deployed,
    edited: translateModules(edited),
    companions,
    applyCompanionEdits() {
      const companionEdited = applyCompanionEdits({ project: baseProject, root: edited }, companions)
      return companionEdited && translateModules({ ...companionEdited, environments: edited.environments })
    },
    after: comparedRoot,
    release,
    today: project.options.today,
    reportedAddresses: new Set(blockers.flatMap((finding) => finding.toReportFinding([], false).addresses)),
    listNewEnvironments: (countChanges) => listNewEnvironments(baseRoot, root, base.checkout, countChanges),
  }
  const oldPath = getRelativePath(base.checkout.directory, baseRoot.directory)
  const isRenamed = oldPath !== getRelativePath(project.workspace.repository, root.directory)
  const gaps = [
    ...(isRenamed && root.terragruntFile ? [createRenamedUnitGap(base.ref, oldPath)] : []),
    ...(authored?.gaps ?? []),
    ...listBaseGaps(base, baseRoot, root),
    ...listRemovedEnvironmentGaps(baseRoot, root, base.checkout, base.ref),
    ...listOpenPinGaps(project, baseRoot, root, options.to),
  ]
  const notes = isRenamed ? [`Whether this root keeps its state: at ${base.ref} it is ${oldPath}.`] : []
  const comparison = {
    ...compareRootWithBase(change, gaps, notes, getFindingOptions(project, root)),
    migrateInstance: authored?.migrateInstance,
  }
  return {
    proposed: {
      ...assessment,
      comparison,
      findings: [...omitKeptDefaults(project, assessment, change, options), ...comparison.findings],
    },
    inUse: assessRoot(baseProject, baseline, [], options),
  }
}

/** `root` and `project` are read from `ref`. The working tree no longer has `root`. */
export function assessDeletedRoot(project: Project, root: Root, ref: string): RootAssessment {
  const gap: Gap = {
    kind: 'unjudged-change',
    scope: ROOT_SCOPE,
    reason: `This root is at ${ref} and not in the working tree, so nothing manages what it deployed.`,
    nextStep:
      'Check that its resources were destroyed or moved to another state, then waive unjudged-change for the root.',
  }
  const { current } = createRootBaseline(project.matrix, root, undefined)
  const options = getFindingOptions(project, root)
  const findings = createRangedFindings(
    [{ ...createGapFinding(gap, [ALL_RELEASES_RANGE]), isFromChange: true }],
    options,
  )
  return { root, current, drafts: [], deployed: root, releasesInRange: [current.release], findings }
}
