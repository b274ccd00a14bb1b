import type { TrialProgress } from '../../trial/model.ts'
import { formatTrialLabel, TRIAL_STAGE_LABELS } from './labels.ts'
import type { TaskProgress } from './task-progress.ts'

const SUMMARY_INTERVAL_MILLISECONDS = 30_000
const MAX_LOGGED_TRIALS = 10

/** Logs the progress of trials as occasional plain lines. A task that runs no trial logs nothing. */
export class ProgressLog implements Disposable {
  private readonly progress: TaskProgress
  private readonly writeLine: (line: string) => void
  private timer?: NodeJS.Timeout

  constructor(progress: TaskProgress, writeLine: (line: string) => void) {
    this.progress = progress
    this.writeLine = writeLine
  }

  /** Call it after `progress` has recorded `event`. */
  logTrialEvent(event: TrialProgress): void {
    const { progress, writeLine } = this
    if (!this.timer) {
      writeLine(progress.formatTrialSummary())
      this.timer = setInterval(() => writeLine(progress.formatSummary()!), SUMMARY_INTERVAL_MILLISECONDS)
    }
    if (event.stage === 'done' && this.logsEachTrial)
      writeLine(`${formatTrialLabel(event)}: ${TRIAL_STAGE_LABELS.done}`)
  }

  [Symbol.dispose](): void {
    clearInterval(this.timer)
    if (this.timer && !this.logsEachTrial) this.writeLine(this.progress.formatTrialSummary())
  }

  private get logsEachTrial(): boolean {
    return this.progress.rootCount === 1 && this.progress.trials.totalCount <= MAX_LOGGED_TRIALS
  }
}
