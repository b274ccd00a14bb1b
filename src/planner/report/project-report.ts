import { UserError } from '../../errors.ts'
import { removeDuplicates, sortByPath } from '../../lists.ts'
import { startProgressPhase, yieldToEventLoop } from '../../progress.ts'
import { getCompanionName, PRIMARY_PROVIDER } from '../../providers.ts'
import type { TrialRunner } from '../../trial/model.ts'
import { MODULE_VERSION_ID } from '../../verdict/finding-ids.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import { findMergeBaseBeforeVersionChange } from '../../workspace/git/merge-base.ts'
import type { BrokenRoot, Root } from '../../workspace/model.ts'
import { groupRootsBySharedModules } from '../../workspace/modules/module-queries.ts'
import { listOutermostRemoteNodes } from '../../workspace/modules/remote-nodes.ts'
import { discardReferenceTrace } from '../../workspace/references/find-references.ts'
import { catchStackOverflow } from '../../workspace/user-errors.ts'
import type { BaseAssessor } from '../base/assessor.ts'
import type { DeployedReleaseFinder } from '../base/deployed-release.ts'
import { createRootCalendar, getCalendarDates } from '../calendar/root-calendar.ts'
import { resolveAcceptedAndExcludedEntryIds } from '../edit-choices.ts'
import { loadModuleOperations } from '../modules/load-operations.ts'
import { selectWithModuleFallback } from '../modules/retry-versions.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { applyStateOptions, pullBackendStates } from '../pull-states.ts'
import { fetchProjectModules } from '../remote-modules.ts'
import type { Report, RootReport, UnreadableRoot } from '../result.ts'
import { assessRoot, createRootBaseline, listAssessedReleases, type RootAssessment } from '../root-assessment.ts'
import { discoverNewerReleases } from '../search/newer-releases.ts'
import { getProviderReleaseCatalog, isExactVersion } from '../search/release-index.ts'
import { type ReleaseSelection, selectTargetReleases } from '../search/select-release.ts'
import { resolveTrialMode, withTrialRunner } from '../trial-runner.ts'
import { TrialScheduler } from '../trial-scheduler.ts'
import { withBaseRisks } from './base-risks.ts'
import { listNewerMajorNotices } from './newer-majors.ts'
import { openCompanionProjects } from './companion-roots.ts'
import { redactSecretKeys } from './redact-keys.ts'
import { createRootReport } from './root-report.ts'

const MAX_LISTED_SHARING_ROOTS = 20

interface ReportContext {
  project: Project
  options: PlanOptions
  /** The releases that meet `--to`. */
  requestedReleases?: ReleaseOrdinal[]
  base?: BaseAssessor
  releaseFinder?: DeployedReleaseFinder
  scheduler?: TrialScheduler
  /** Lists and fetches module versions. Undefined if nothing may be contacted. */
  runner?: TrialRunner
  brokenRoots: BrokenRoot[]
}

function assessProjectRoot(
  { project, options, requestedReleases, base, releaseFinder }: ReportContext,
  root: Root,
): { proposed: RootAssessment; inUse?: RootAssessment } {
  if (base) return base.assessRoot(root)
  const baseline = releaseFinder?.createBaseline(root) ?? createRootBaseline(project.matrix, root, options.from)
  project.currentReleases.set(root, baseline.current)
  const release = listAssessedReleases(baseline, [])[0]!
  const { newerReleases = [] } = project
  const releasesInRange = requestedReleases
    ? removeDuplicates([...requestedReleases, ...(isExactVersion(options.to) ? [] : newerReleases)]).sort(
        (a, b) => a - b,
      )
    : [
        release,
        ...[...getProviderReleaseCatalog(project.matrix).all, ...newerReleases].filter((other) => other > release),
      ]
  return { proposed: assessRoot(project, baseline, releasesInRange, options) }
}

/** Records a `UserError` for `roots`, so that other roots are still reported. Rethrows if there is only one root. */
function recordRootError(
  { project: { workspace, options }, brokenRoots }: ReportContext,
  roots: Root[],
  error: unknown,
): [] {
  const isOneOfSeveral = workspace.roots.length + workspace.broken.length > 1 || options.shard
  if (!(error instanceof UserError && isOneOfSeveral)) throw error
  const location = error.location && { line: 1, ...error.location }
  brokenRoots.push(...roots.map(({ path }) => ({ path, reason: error.message, nextStep: error.nextStep, location })))
  return []
}

/** Assesses the root again with the module versions that its releases need, if they need any. */
async function withModuleUpgrades(
  { project, options, runner }: ReportContext,
  assessment: RootAssessment,
  prefersOldest: boolean,
): Promise<RootAssessment> {
  const isLeftOut = options.noEdits || options.leaveOut?.includes(MODULE_VERSION_ID)
  const maySelectVersions = runner && !isLeftOut && listOutermostRemoteNodes(assessment.root.tree).length > 0
  if (!maySelectVersions && !assessment.current.moved?.modules) return assessment
  const { planModuleUpgrades } = await loadModuleOperations()
  const upgrades = await planModuleUpgrades(
    project,
    assessment,
    options,
    maySelectVersions ? runner : undefined,
    prefersOldest,
  )
  project.moduleUpgrades.set(assessment.root, upgrades)
  return upgrades.length > 0 ? assessRoot(project, assessment, assessment.releasesInRange, options) : assessment
}

async function reportGroup(context: ReportContext, roots: Root[], onRootJudged: () => void): Promise<RootReport[]> {
  const { project, options, scheduler } = context
  const assessments: ReturnType<typeof assessProjectRoot>[] = []
  for (const root of roots) {
    await yieldToEventLoop(options.signal)
    try {
      assessments.push(catchStackOverflow(root.directory, () => assessProjectRoot(context, root)))
    } catch (error) {
      recordRootError(context, [root], error)
    }
    onRootJudged()
  }
  if (assessments.length === 0) return []
  const proposals = assessments.map(({ proposed }) => proposed)
  const selectReleases = async (prefersOldest: boolean): Promise<ReleaseSelection[]> => {
    const group = await Promise.all(proposals.map((proposal) => withModuleUpgrades(context, proposal, prefersOldest)))
    return selectTargetReleases(project, group, options, scheduler)
  }
  const selections = await selectWithModuleFallback(project, scheduler, selectReleases).catch((error) =>
    recordRootError(
      context,
      proposals.map(({ root }) => root),
      error,
    ),
  )
  return Promise.all(
    selections.map(async (selection, index) => {
      const { root, current, drafts } = selection.assessment
      const sharingPaths = await project.workspace.listRootsSharingModules(root, options.signal)
      const summaries = (await scheduler?.collectSummaries(root)) ?? new Map()
      await yieldToEventLoop(options.signal)
      const report = {
        ...createRootReport(project, selection, summaries, options),
        calendar: createRootCalendar(root, {
          directory: project.workspace.directory,
          release: current.release,
          today: project.options.today,
          drafts,
        }),
        sharesModulesWith: sharingPaths.slice(0, MAX_LISTED_SHARING_ROOTS),
      }
      const { inUse } = assessments[index]!
      return redactSecretKeys(inUse ? withBaseRisks(inUse, report, project) : report, [root, inUse?.root ?? root])
    }),
  )
}

async function reportGroups(context: ReportContext): Promise<RootReport[]> {
  const { roots } = context.project.workspace
  const groups = groupRootsBySharedModules(roots)
  const addJudgedCount = startProgressPhase('judging', roots.length, context.options)
  const onRootJudged = (): void => addJudgedCount(1)
  if (context.scheduler) {
    const addTriedCount = startProgressPhase('trying', roots.length, context.options)
    const tryGroup = (group: Root[]): Promise<RootReport[]> =>
      reportGroup(context, group, onRootJudged).finally(() => addTriedCount(group.length))
    return (await Promise.all(groups.map(tryGroup))).flat()
  }
  // Run sequentially, so that only the reports stay in memory.
  const reports: RootReport[] = []
  for (const group of groups) {
    reports.push(...(await reportGroup(context, group, onRootJudged)))
    if (context.options.isReportOnly && groups.length > 1) group.forEach(discardReferenceTrace)
  }
  return reports
}

async function reportRoots(context: ReportContext): Promise<RootReport[]> {
  const { project, options } = context
  if (project.matrix.provider !== PRIMARY_PROVIDER) return reportGroups(context)
  const mode = resolveTrialMode(options)
  if (!mode && !project.mayFetchModules) return reportGroups(context)
  return withTrialRunner(mode ?? 'offline', options, async (runner) => {
    const [firstRoot] = project.workspace.roots
    // Terraform starts while the roots are assessed. A failure is thrown again by the first trial.
    if (mode && firstRoot) runner.getToolVersion(firstRoot).catch(() => {})
    if (mode === 'live') await pullBackendStates(project, runner, options.requiresState)
    return reportGroups({ ...context, runner, scheduler: mode && new TrialScheduler(project, runner, mode, options) })
  })
}

async function openReleaseFinder(project: Project, options: PlanOptions): Promise<DeployedReleaseFinder | undefined> {
  if (options.from !== undefined || project.options.base !== undefined) return undefined
  const mergeBase = options.fromRef ? undefined : await findMergeBaseBeforeVersionChange(project.workspace.repository)
  const ref = options.fromRef ?? mergeBase?.commit
  if (ref === undefined) return undefined
  const { openDeployedReleaseFinder } = await import('../base/deployed-release.ts')
  const refLabel = mergeBase ? `the merge base with ${mergeBase.defaultBranch}` : ref
  return openDeployedReleaseFinder(project, ref, refLabel, options)
}

export async function assessProject(project: Project, rawOptions: PlanOptions): Promise<Report> {
  const { matrix } = project
  const { base: ref, shard } = project.options
  const { from, to } = rawOptions
  const companionFlags = { provider: project.flagProvider, from, to }
  const options = {
    ...rawOptions,
    ...(project.flagProvider !== matrix.provider && { from: undefined, to: undefined, companionFlags }),
    ...resolveAcceptedAndExcludedEntryIds(matrix, rawOptions),
    noEdits: ref !== undefined || rawOptions.noEdits,
  }
  const releases = getProviderReleaseCatalog(matrix)
  if (options.from !== undefined) releases.parseRelease(options.from, '--from')
  const requestedReleases = options.to === undefined ? undefined : releases.parseRange(options.to)
  const hasTrials = matrix.provider === PRIMARY_PROVIDER
  if (!hasTrials && options.trial === 'live')
    throw new UserError(
      `A trial cannot run ${matrix.provider.name}.`,
      'Leave --trial live out, and review a terraform plan after the patch.',
    )
  project.moduleUpgrades.clear()
  await fetchProjectModules(project, options)
  await discoverNewerReleases(project, options)
  await applyStateOptions(project, options)
  const { workspace } = project
  using base =
    ref === undefined ? undefined : await (await import('../base/assessor.ts')).openBaseAssessor(project, ref, options)
  project.baseCheckout?.[Symbol.dispose]()
  using cleanup = new DisposableStack()
  const releaseFinder = cleanup.use(await openReleaseFinder(project, options))
  const brokenRoots = [...workspace.broken]
  const roots = [
    ...(await reportRoots({ project, options, requestedReleases, base, releaseFinder, brokenRoots })),
    ...(base?.reportDeletedRoots() ?? []),
  ]
  // Patches compare moved modules with the ref, whose expressions may read its files.
  if (project.currentReleases.values().some(({ moved }) => moved?.modules)) project.baseCheckout = cleanup.move()
  const unreadable = brokenRoots.map(({ path, reason, nextStep, location }): UnreadableRoot => ({
    path,
    message: reason,
    nextStep,
    file: location && getRelativePath(workspace.directory, location.file),
    line: location?.line,
  }))
  if (ref !== undefined && matrix.provider === PRIMARY_PROVIDER) {
    for (const companionProject of await openCompanionProjects(project)) {
      const companionReport = await assessProject(companionProject, { ...rawOptions, trial: 'none' })
      roots.push(...companionReport.roots)
      unreadable.push(...companionReport.unreadable)
    }
  }
  const isTerraformMissing = hasTrials && options.trial === undefined && !resolveTrialMode(options)
  return {
    schemaVersion: 1,
    matrix: {
      date: matrix.date,
      newestRelease: releases.getVersion(releases.newest),
      provider: getCompanionName(matrix.provider),
    },
    calendar: getCalendarDates(project.options.today),
    directory: getRelativePath(workspace.repository, workspace.directory),
    to: options.to ?? null,
    assumesEdits: !options.noEdits,
    base: ref,
    shard,
    roots: sortByPath(roots),
    unreadable: sortByPath(unreadable),
    notes: [
      ...matrix.notes,
      ...(hasTrials && ref === undefined ? listNewerMajorNotices(project) : []),
      ...(isTerraformMissing ? ['No trial was run: neither terraform nor tofu is on PATH.'] : []),
    ],
  }
}
