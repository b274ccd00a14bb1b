import type { TrialProgress } from '../../trial/model.ts'
import { formatTrialLabel } from './labels.ts'

/** Counts the trials of one task, and estimates their remaining time. An event takes constant time. */
export class TrialTracker {
  /** The stage of each trial that has started and not finished, by label. */
  readonly runningStages = new Map<string, TrialProgress['stage']>()
  private readonly pendingLabelsByRoot = new Map<string, Set<string>>()
  totalCount = 0
  doneCount = 0
  /** Omits cached results, which say nothing about the time that the rest will take. */
  private executedCount = 0
  private firstStartTime?: number
  private lastFinishTime = 0

  record(progress: TrialProgress): void {
    const label = formatTrialLabel(progress)
    const pendingLabels = this.pendingLabelsByRoot.getOrInsertComputed(progress.root, () => new Set())
    if (progress.stage === 'done') {
      if (pendingLabels.delete(label)) this.doneCount++
      if (!this.runningStages.delete(label)) return
      this.executedCount++
      this.lastFinishTime = performance.now()
      return
    }
    if (!pendingLabels.has(label)) this.totalCount++
    pendingLabels.add(label)
    if (progress.stage === 'waiting') return
    this.runningStages.set(label, progress.stage)
    this.firstStartTime ??= performance.now()
  }

  /** A root stops counting if its search goes on to another release. */
  countDoneRoots(): number {
    return this.pendingLabelsByRoot.values().reduce((count, labels) => count + Number(labels.size === 0), 0)
  }

  /**
   * Extrapolates the throughput up to the last finished trial, so that the estimate counts down between bursts of
   * results. Undefined before the first result, and once the estimate has run out.
   */
  estimateSecondsLeft(rootCount: number): number | undefined {
    if (this.executedCount === 0) return undefined
    const expectedCount = this.totalCount * Math.max(rootCount / this.pendingLabelsByRoot.size, 1)
    const millisecondsPerTrial = (this.lastFinishTime - this.firstStartTime!) / this.executedCount
    const endTime = this.lastFinishTime + (expectedCount - this.doneCount) * millisecondsPerTrial
    const seconds = (endTime - performance.now()) / 1000
    return seconds > 0 ? seconds : undefined
  }
}
