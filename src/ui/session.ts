import { setTimeout } from 'node:timers/promises'
import { UserError } from '../errors.ts'
import type { PlanOptions } from '../planner/options.ts'
import { preparePatches } from '../planner/patches/prepare-patches.ts'
import { completeEditPreview, type EditPreview, previewEdits } from '../planner/patches/preview-edits.ts'
import { assessProject } from '../planner/report/project-report.ts'
import { selectTargetVersion } from '../planner/report/target-version.ts'
import { getProviderReleaseCatalog } from '../planner/search/release-index.ts'
import type { PatchProposal } from '../report/sections/patch-sections.ts'
import { assertNoUnreadableRoots } from '../report/unreadable-roots.ts'
import type { TrialMode } from '../trial/model.ts'
import { parseOrdinal } from '../versions/ordinal.ts'
import { formatEquivalentCommand, type PlannerChoices, withSelectedRoots } from './choices.ts'
import { TaskProgress } from './progress/task-progress.ts'
import { type InputQuestion, withAnswer } from './questions.ts'
import { probeInstallableReleases, suggestRelease } from './recommendation.ts'
import {
  findSurveyedTrial,
  listSurveyedReleases,
  type ReleaseSurvey,
  surveyReleases,
  withSurveyedTrial,
  withTypedVersion,
} from './survey.ts'
import { listTrialVariables, type TrialVariable } from './trial-variables.ts'

export const PLANNER_STEPS = ['Roots', 'Release', 'Values', 'Trial', 'Edits', 'Finish'] as const
export type PlannerStep = (typeof PLANNER_STEPS)[number]

export type PlannerOutcome =
  | { action: 'quit' }
  | { action: 'interrupt' }
  | { action: 'write' | 'apply'; proposal: PatchProposal; commandLines: string[] }

export interface PlannerPlan {
  /** The survey of all roots, with the command line's options. */
  initialSurvey: ReleaseSurvey
  survey: ReleaseSurvey
  version: string
  /** The trial mode with which the patches are verified. */
  trial: TrialMode | 'none'
  /** The unanswered variables of the latest trial. They outlive its result, which the first answer invalidates. */
  trialVariables: TrialVariable[]
  edits: EditPreview[]
  proposal?: PatchProposal
}

export interface PlannerSnapshot {
  step: PlannerStep
  plan?: PlannerPlan
  /** The running task. `progress` changes without a new snapshot. */
  busy?: { label: string; startTime: number; progress: TaskProgress }
  /** The error with which the last task failed. */
  error?: UserError
}

/** Lets ink draw a frame before a synchronous assessment blocks the event loop. */
const FRAME_MILLISECONDS = 40

/** The interactive planner's state and its transitions. Components render the snapshot and call these methods. */
export class PlannerSession {
  readonly outcome: Promise<PlannerOutcome>
  private outcomeResolvers!: { resolve(outcome: PlannerOutcome): void; reject(error: unknown): void }
  private snapshot: PlannerSnapshot = { step: 'Roots' }
  private readonly listeners = new Set<() => void>()
  private runningTask?: { controller: AbortController; done: Promise<void> }
  private readonly initialChoices: PlannerChoices

  constructor(initialChoices: PlannerChoices) {
    this.initialChoices = {
      ...initialChoices,
      projectOptions: { ...initialChoices.projectOptions, fetches: new Map() },
    }
    this.outcome = new Promise((resolve, reject) => (this.outcomeResolvers = { resolve, reject }))
  }

  readonly getSnapshot = (): PlannerSnapshot => this.snapshot

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  start(): void {
    this.runTask('Reading the workspace', 'Roots', async (options) => {
      const initialSurvey = await surveyReleases(this.initialChoices, options)
      if (initialSurvey.report.roots.length === 0) assertNoUnreadableRoots(initialSurvey.report.unreadable)
      return {
        initialSurvey,
        survey: initialSurvey,
        version: suggestRelease(initialSurvey).version,
        trial: 'none',
        trialVariables: [],
        edits: [],
      }
    })
  }

  goToStep(step: PlannerStep): void {
    this.updateSnapshot({ step, error: undefined })
  }

  selectRoots(paths: string[]): void {
    const { initialSurvey, survey: previousSurvey } = this.plan
    const hasSameRoots = (survey: ReleaseSurvey): boolean =>
      survey.report.unreadable.length === 0 && survey.report.roots.map(({ path }) => path).join() === paths.join()
    const isUnchanged = hasSameRoots(previousSurvey)
    this.runTask('Finding the newest safe release that can be installed', 'Release', async (options) => {
      const unprobedSurvey =
        [previousSurvey, initialSurvey].find(hasSameRoots) ??
        (await surveyReleases(withSelectedRoots(this.initialChoices, paths), options))
      const survey = await probeInstallableReleases(unprobedSurvey, options.signal)
      if (isUnchanged && survey === previousSurvey) return this.plan
      return { ...this.plan, survey, version: suggestRelease(survey).version, trial: 'none', trialVariables: [] }
    })
  }

  selectVersion(version: string): void {
    this.updateSnapshot({ plan: { ...this.plan, version }, error: undefined })
  }

  /** Selects the version `text`, or the newest one that starts with it. A release outside the map is added to it. */
  enterVersion(text: string): void {
    const { survey } = this.plan
    const prefix = `${text.trim().replace(/\.$/, '')}.`
    const match = listSurveyedReleases(survey).findLast(({ version }) => `${version}.`.startsWith(prefix))
    if (match) return this.selectVersion(match.version)
    this.runTask('Judging that release', 'Release', async (options) => {
      const releases = getProviderReleaseCatalog(survey.project.matrix)
      const version = releases.getVersion(releases.parseRelease(text.trim(), 'The version'))
      return { ...this.plan, survey: await withTypedVersion(survey, version, options), version }
    })
  }

  answerQuestion(question: InputQuestion, text: string): void {
    const { survey: previousSurvey, version, trialVariables } = this.plan
    this.runTask('Judging again', 'Values', async (options) => {
      const unprobedSurvey = await surveyReleases(
        withAnswer(previousSurvey.choices, question, text),
        options,
        previousSurvey,
      )
      assertNoUnreadableRoots(unprobedSurvey.report.unreadable)
      const survey = await probeInstallableReleases(unprobedSurvey, options.signal)
      const isInRange = listSurveyedReleases(survey).some((release) => release.version === version)
      return {
        ...this.plan,
        survey,
        version: isInRange ? version : suggestRelease(survey).version,
        trialVariables: trialVariables.filter((variable) => variable !== question.trialVariable),
      }
    })
  }

  runTrial(mode: TrialMode): void {
    const { version } = this.plan
    this.runTask(`Trying ${version}`, 'Trial', (options) => this.tryVersion(version, mode, options))
  }

  /** Runs the search of `report`, and selects its result: the oldest one, if the roots get different releases. */
  searchReleases(mode: TrialMode): void {
    const { project, choices } = this.plan.survey
    this.runTask('Searching for the newest release that passes', 'Trial', async (options) => {
      const report = await assessProject(project, { ...options, to: choices.options.to, trial: mode })
      assertNoUnreadableRoots(report.unreadable)
      const [version] = report.roots.map(selectTargetVersion).sort((a, b) => parseOrdinal(a) - parseOrdinal(b))
      const isListed = listSurveyedReleases(this.plan.survey).some((release) => release.version === version)
      return this.tryVersion(isListed ? version! : this.plan.version, mode, options, isListed)
    })
  }

  reviewEdits(): void {
    const { survey, version } = this.plan
    this.runTask('Working out the edits', 'Edits', async (options) => {
      await this.restoreModuleUpgrades({ ...options, leaveOut: undefined })
      const paths = new Set(options.noEdits ? [] : survey.report.roots.map(({ path }) => path))
      const roots = survey.project.workspace.roots.filter(({ path }) => paths.has(path))
      const edits = await previewEdits(survey.project, roots, version, options)
      return { ...this.plan, edits, trial: findSurveyedTrial(survey, version)?.mode ?? 'none' }
    })
  }

  previewAllRoots(edit: EditPreview): void {
    const { survey, version, edits } = this.plan
    this.runTask('Working out the edits', 'Edits', async (options) => {
      await this.restoreModuleUpgrades({ ...options, leaveOut: undefined })
      const completedEdit = await completeEditPreview(survey.project, edit, version, options)
      return { ...this.plan, edits: edits.with(edits.indexOf(edit), completedEdit) }
    })
  }

  toggleEdit({ id, isOffered }: EditPreview): void {
    const { survey } = this.plan
    const { choices } = survey
    const optionName = isOffered ? 'accept' : 'leaveOut'
    const ids = choices.options[optionName] ?? []
    const options = {
      ...choices.options,
      [optionName]: ids.includes(id) ? ids.filter((otherId) => otherId !== id) : [...ids, id],
    }
    this.runTask('Judging again', 'Edits', async (taskOptions) => ({
      ...this.plan,
      survey: await surveyReleases({ ...choices, options }, taskOptions, survey),
    }))
  }

  /** Reruns the trial if the edits have changed since it ran, so that the verdict applies to exactly these patches. */
  prepareProposal(): void {
    const { survey, version, trial: mode } = this.plan
    const { project } = survey
    this.runTask('Preparing the patches', 'Finish', async (options) => {
      const hasTrial = findSurveyedTrial(survey, version) !== undefined
      if (hasTrial) await this.restoreModuleUpgrades(options)
      const plan = hasTrial || mode === 'none' ? this.plan : await this.tryVersion(version, mode, options)
      const patchOptions = { ...options, skipsAdvice: true }
      const report = findSurveyedTrial(plan.survey, version)?.report ?? (await assessProject(project, patchOptions))
      return { ...plan, proposal: { project, report, patchSet: await preparePatches(project, report, patchOptions) } }
    })
  }

  /** Prepares the patches again, with a copy of each module that other roots use. The verdicts stay valid. */
  copySharedModules(): void {
    const { survey, proposal } = this.plan
    const choices = { ...survey.choices, options: { ...survey.choices.options, copySharedModules: true } }
    this.runTask('Preparing the patches', 'Finish', async (options) => {
      const { project, report } = proposal!
      const patchSet = await preparePatches(project, report, { ...options, copySharedModules: true })
      return { ...this.plan, survey: { ...survey, choices }, proposal: { project, report, patchSet } }
    })
  }

  finish(action: 'write' | 'apply'): void {
    const { survey, proposal } = this.plan
    const options = this.getPlanOptions()
    // `--trial none` contacts no registry, so the command would not find the module versions.
    const trial = options.trial === 'none' && survey.project.mayFetchModules ? undefined : options.trial
    const commandLines = formatEquivalentCommand(
      { ...survey.choices, options: { ...options, trial } },
      action === 'apply',
    )
    this.outcomeResolvers.resolve({ action, proposal: proposal!, commandLines })
  }

  cancelTask(): void {
    this.runningTask?.controller.abort()
    if (this.snapshot.busy) this.updateSnapshot({ busy: { ...this.snapshot.busy, label: 'Stopping and cleaning up' } })
  }

  /** Cancels the running task, waits for its cleanup, and resolves `outcome`. */
  async exit(action: 'quit' | 'interrupt'): Promise<void> {
    this.cancelTask()
    await this.runningTask?.done
    this.outcomeResolvers.resolve({ action })
  }

  private async tryVersion(
    version: string,
    mode: TrialMode,
    options: PlanOptions,
    isSearchResult = false,
  ): Promise<PlannerPlan> {
    const { survey } = this.plan
    const report = await assessProject(survey.project, { ...options, to: version, trial: mode })
    assertNoUnreadableRoots(report.unreadable)
    return {
      ...this.plan,
      version,
      survey: withSurveyedTrial(survey, version, { mode, report, isSearchResult }),
      trialVariables: await listTrialVariables(survey.project, report.roots, options),
    }
  }

  /** The project holds the module moves of its latest report, which may have been for another release. */
  private async restoreModuleUpgrades(options: PlanOptions): Promise<void> {
    const { project } = this.plan.survey
    if (project.mayFetchModules) await assessProject(project, { ...options, trial: 'none' })
  }

  private get plan(): PlannerPlan {
    return this.snapshot.plan!
  }

  private getPlanOptions(): PlanOptions {
    const { plan } = this.snapshot
    return plan ? { ...plan.survey.choices.options, to: plan.version, trial: plan.trial } : this.initialChoices.options
  }

  private updateSnapshot(changes: Partial<PlannerSnapshot>): void {
    this.snapshot = { ...this.snapshot, ...changes }
    for (const listener of this.listeners) listener()
  }

  /**
   * Moves to `step` with the plan that `task` returns. If `task` fails or is cancelled, the step and plan are
   * unchanged.
   */
  private runTask(label: string, step: PlannerStep, task: (options: PlanOptions) => Promise<PlannerPlan>): void {
    if (this.snapshot.busy) return
    const controller = new AbortController()
    const { signal } = controller
    const progress = new TaskProgress()
    this.updateSnapshot({ busy: { label, startTime: performance.now(), progress }, error: undefined })
    const done = setTimeout(FRAME_MILLISECONDS)
      .then(() => task({ ...this.getPlanOptions(), signal, ...progress.listeners }))
      .then((plan) => this.updateSnapshot(signal.aborted ? { busy: undefined } : { busy: undefined, plan, step }))
      .catch((error: unknown) => {
        if (signal.aborted) this.updateSnapshot({ busy: undefined })
        else if (error instanceof UserError && this.snapshot.plan) this.updateSnapshot({ busy: undefined, error })
        else this.outcomeResolvers.reject(error)
      })
    this.runningTask = { controller, done }
  }
}
