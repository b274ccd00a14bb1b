import type { PlanOptions } from '../../planner/options.ts'
import type { PhaseProgress } from '../../progress.ts'
import { formatPhaseProgress, formatTimeLeft, TRIAL_STAGE_LABELS } from './labels.ts'
import { TrialTracker } from './trial-tracker.ts'

export type ProgressListeners = Required<Pick<PlanOptions, 'onProgress' | 'onPhaseProgress'>>

const MAX_LISTED_TRIALS = 6

/** The latest progress of one task. Displays poll it, so that thousands of events cause no more frames than a few. */
export class TaskProgress {
  readonly trials = new TrialTracker()
  private phase?: PhaseProgress
  /** It overlaps `judging`, and may start without any trial following. */
  private trialPhase: PhaseProgress = { phase: 'trying', doneCount: 0, totalCount: 1 }
  private isTrying = false

  readonly listeners: ProgressListeners = {
    onProgress: (progress) => {
      this.isTrying = true
      this.trials.record(progress)
    },
    onPhaseProgress: (progress) => {
      if (progress.phase === 'trying') this.trialPhase = progress
      else this.phase = progress
      if (progress.doneCount === 0) this.isTrying = false
    },
  }

  get rootCount(): number {
    return this.trialPhase.totalCount
  }

  /** Returns the current phase with its counts, or undefined before the first one. */
  formatSummary(): string | undefined {
    return this.isTrying ? this.formatTrialSummary() : this.phase && formatPhaseProgress(this.phase)
  }

  formatTrialSummary(): string {
    const { trials, trialPhase, rootCount } = this
    const counts =
      rootCount > 1
        ? formatPhaseProgress({ ...trialPhase, doneCount: Math.max(trialPhase.doneCount, trials.countDoneRoots()) })
        : formatPhaseProgress({ ...trialPhase, doneCount: trials.doneCount, totalCount: trials.totalCount }, 'trials')
    const seconds = trialPhase.doneCount < rootCount ? trials.estimateSecondsLeft(rootCount) : undefined
    return seconds === undefined ? counts : `${counts}, ${formatTimeLeft(seconds)}`
  }

  /** Returns a line for each of the first few running trials, and one that counts the rest. */
  formatTrialLines(formatLine: (label: string, stage: string) => string): string[] {
    const { runningStages } = this.trials
    const lines = runningStages
      .entries()
      .take(MAX_LISTED_TRIALS)
      .map(([label, stage]) => formatLine(label, TRIAL_STAGE_LABELS[stage]))
      .toArray()
    const hiddenCount = runningStages.size - lines.length
    return hiddenCount > 0 ? [...lines, `and ${hiddenCount} more running`] : lines
  }
}
