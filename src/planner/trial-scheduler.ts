import { resolve } from 'node:path'
import type { FileLocation } from '../errors.ts'
import { type ProgressOptions, yieldToEventLoop } from '../progress.ts'
import type {
  PlannedChange,
  TrialDiagnostic,
  TrialMode,
  TrialRequest,
  TrialResult,
  TrialRunner,
} from '../trial/model.ts'
import { type EvidenceLevel, selectWeakestEvidenceLevel } from '../verdict/evidence.ts'
import { type Gap, isBlockingGap } from '../verdict/gap.ts'
import { ROOT_SCOPE } from '../verdict/scope.ts'
import { formatVersion, parseOrdinal, type ReleaseOrdinal } from '../versions/ordinal.ts'
import { getRelativePath } from '../workspace/files/paths.ts'
import type { Root } from '../workspace/model.ts'
import { listTrialViolationFindings } from './calendar/violation-findings.ts'
import type { RootFinding } from './findings/root-findings.ts'
import { relocateToModuleCall } from './findings/module-location.ts'
import { composeInstanceMigrations } from './migrations/migration-plan.ts'
import type { EditChoices } from './options.ts'
import { rewriteRoots } from './patches/rewrite-roots.ts'
import type { Project } from './project.ts'
import type { TrialReport } from './result.ts'
import { getDeployedRoot, type RootBaseline } from './root-assessment.ts'

/** The trials of one release for one root, in all of its environments. */
export interface TrialSummary {
  reports: TrialReport[]
  gaps: Gap[]
  evidence: EvidenceLevel
  currentEvidence: EvidenceLevel
  /** Whether the trials omitted no block from the configuration. */
  coversAllBlocks: boolean
  /** The calendar's findings in the plans. Undefined unless every environment has a live plan without placeholders. */
  calendarFindings?: RootFinding[]
}

/** If the result has no plan of `mode`, ensures a blocking gap, even if the trial reported no cause. */
function listTrialGaps({ outcome, evidence, gaps = [], notes }: TrialResult, mode: TrialMode): Gap[] {
  if (outcome === 'failed' || evidence === `${mode}-plan` || gaps.some(isBlockingGap)) return gaps
  const reason = notes[0] ?? `The ${mode} trial reached no plan.`
  const nextStep = 'Remove the cause and run again, or judge by the matrix alone with --trial none.'
  return [...gaps, { kind: 'missing-plan', scope: ROOT_SCOPE, reason, nextStep }]
}

/** `root` is in the workspace at `directory`. A location in one of its remote modules becomes that of the call. */
function withRelativeLocations<T extends TrialDiagnostic | PlannedChange>(
  items: T[],
  root: Root,
  directory: string,
): (Omit<T, 'location'> & Partial<FileLocation>)[] {
  return items.map(({ location: trialLocation, ...rest }) => {
    if (!trialLocation) return rest
    const { location, moduleLocation } = relocateToModuleCall(root, trialLocation)
    const file = getRelativePath(directory, location.file)
    return { ...rest, file, line: location.line, ...(moduleLocation && { moduleLocation }) }
  })
}

/** Runs each trial once, with the edits that its release needs. */
export class TrialScheduler {
  private readonly project: Project
  readonly runner: TrialRunner
  private readonly mode: TrialMode
  private readonly choices: EditChoices & ProgressOptions
  private readonly summariesByRoot = new Map<Root, Map<ReleaseOrdinal, Promise<TrialSummary>>>()

  constructor(project: Project, runner: TrialRunner, mode: TrialMode, choices: EditChoices & ProgressOptions) {
    this.project = project
    this.runner = runner
    this.mode = mode
    this.choices = choices
  }

  /** The first of `releases` that can be installed. */
  async findInstallableRelease(root: Root, releases: ReleaseOrdinal[]): Promise<ReleaseOrdinal | undefined> {
    const version =
      releases.length > 0 ? await this.runner.findFirstInstallable(root, releases.map(formatVersion)) : undefined
    return version === undefined ? undefined : parseOrdinal(version)
  }

  /** Installs the baseline of a trial of `target` in advance, so that both releases download at the same time. */
  async installBaseline(baseline: RootBaseline, target: ReleaseOrdinal): Promise<void> {
    if (baseline.current.release < target)
      await this.findInstallableRelease(baseline.root, [await this.selectBaselineRelease(baseline, target)])
  }

  tryRelease(baseline: RootBaseline, target: ReleaseOrdinal): Promise<TrialSummary> {
    return this.summariesByRoot
      .getOrInsert(baseline.root, new Map())
      .getOrInsertComputed(target, () => this.runTrials(baseline, target))
  }

  /** Forgets the trials of `roots`, whose edits are about to change. The returned function restores them. */
  discardTrials(roots: Root[]): () => void {
    const summaries = roots.map((root) => this.summariesByRoot.get(root) ?? new Map())
    for (const root of roots) this.summariesByRoot.delete(root)
    return () => roots.forEach((root, index) => this.summariesByRoot.set(root, summaries[index]!))
  }

  async collectSummaries(root: Root): Promise<Map<ReleaseOrdinal, TrialSummary>> {
    const entries = [...(this.summariesByRoot.get(root) ?? [])]
    return new Map(await Promise.all(entries.map(async ([target, summary]) => [target, await summary] as const)))
  }

  /** For an inferred release, selects the newest installable one of `current.possible`, up to `target` if any is. */
  private async selectBaselineRelease(
    { root, current }: RootBaseline,
    target: ReleaseOrdinal,
  ): Promise<ReleaseOrdinal> {
    if (current.possible.length === 1) return current.release
    const earlierReleases = current.possible.filter((release) => release <= target)
    return (
      (await this.findInstallableRelease(
        root,
        (earlierReleases.length > 0 ? earlierReleases : current.possible).toReversed(),
      )) ?? current.release
    )
  }

  private async runTrials(baseline: RootBaseline, target: ReleaseOrdinal): Promise<TrialSummary> {
    await yieldToEventLoop(this.choices.signal)
    const { overlay, plan, migrateState, getMigrationKey } = rewriteRoots(
      this.project,
      [baseline],
      target,
      this.choices,
    )
    const request: Omit<TrialRequest, 'environment'> = {
      migrateAttributes: migrateState,
      // A live trial runs the `import` blocks of a pull request.
      migrateInstance:
        composeInstanceMigrations(plan) ?? (this.mode === 'offline' ? baseline.comparison?.migrateInstance : undefined),
      migrationKey: getMigrationKey(),
      today: this.project.options.today,
      current: {
        root: getDeployedRoot(baseline),
        version: formatVersion(await this.selectBaselineRelease(baseline, target)),
      },
      target: { root: overlay.roots[0]!, version: formatVersion(target) },
    }
    const environmentNames = baseline.root.environments.map(({ name }) => name)
    const results = await Promise.all(
      environmentNames.map((environment) => {
        const isNew = baseline.comparison?.newEnvironments.includes(environment)
        return this.runner.run({ ...request, ...(isNew && { current: request.target }), environment })
      }),
    )
    this.recordRefreshedStates(baseline.root, target, results)
    return {
      reports: results.map((result, index) => this.createTrialReport(result, environmentNames[index]!, baseline)),
      gaps: results.flatMap((result) => listTrialGaps(result, this.mode)),
      calendarFindings: listTrialViolationFindings(baseline.root, results, this.project.options.base !== undefined),
      coversAllBlocks: results.every(({ leftOut = [] }) => leftOut.length === 0),
      evidence: selectWeakestEvidenceLevel(results.map(({ evidence }) => evidence)),
      currentEvidence: selectWeakestEvidenceLevel(results.map(({ currentEvidence }) => currentEvidence)),
    }
  }

  private recordRefreshedStates({ path, environments }: Root, release: ReleaseOrdinal, results: TrialResult[]): void {
    if (!results.some(({ refreshedAttributes }) => refreshedAttributes)) return
    const states = (this.project.refreshedStates ??= new Map())
    if (release < (states.get(path)?.release ?? 0)) return
    const byEnvironment = new Map(environments.map(({ name }, index) => [name, results[index]!.refreshedAttributes]))
    states.set(path, { release, byEnvironment })
  }

  private createTrialReport(result: TrialResult, environment: string, baseline: RootBaseline): TrialReport {
    const [root, deployed] = [baseline.root, getDeployedRoot(baseline)]
    const { directory } = this.project.workspace
    // With `--base`, the deployed configuration is in a checkout of the workspace.
    const deployedDirectory = resolve(deployed.directory, getRelativePath(root.directory, directory))
    const { outcome, evidence, tool, madeUp, notes } = result
    return {
      environment,
      outcome,
      evidence,
      tool,
      errors: withRelativeLocations(result.errors, root, directory),
      changes: withRelativeLocations(result.changes, root, directory),
      existingErrors: withRelativeLocations(result.existingErrors, deployed, deployedDirectory),
      pendingChanges: withRelativeLocations(result.pendingChanges, deployed, deployedDirectory),
      madeUp,
      notes,
    }
  }
}
