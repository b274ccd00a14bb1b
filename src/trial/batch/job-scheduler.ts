import { hash } from 'node:crypto'
import { availableParallelism } from 'node:os'
import pLimit from 'p-limit'
import { waitForYieldedWork } from '../../progress.ts'
import type { Sandbox, SandboxJob, SandboxResult } from '../process/sandbox.ts'
import { type BatchableJob, mergeJobs } from './merge-jobs.ts'
import { type RootJob, selectBatch } from './select-batch.ts'
import { splitFailure, splitPlan } from './split-result.ts'

interface QueuedJob extends PromiseWithResolvers<SandboxResult> {
  job: RootJob
  onStart(): void
}

function computeJobKey({ command, build, files, variables, stateResources }: SandboxJob): string {
  return hash('sha256', JSON.stringify([command, build, [...files], variables, stateResources]))
}

/**
 * Runs the jobs that wait at the same time as one batch, since starting Terraform and the provider costs more than
 * planning a root. Each job gets the result of a separate run. Identical jobs run once and share the result.
 */
export class JobScheduler {
  private readonly sandbox: Sandbox
  private readonly limitConcurrency = pLimit(Math.max(2, availableParallelism()))
  private readonly resultsByKey = new Map<string, Promise<SandboxResult>>()
  /** Newest first, so that a trial that has begun finishes before the next one begins. */
  private readonly waitingJobs: QueuedJob[] = []
  /** The parts of failed batches. No new job joins them, since it could fail them again. */
  private readonly retriedBatches: QueuedJob[][] = []
  private runningBatchCount = 0

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox
  }

  runJob(job: RootJob, onStart: () => void): Promise<SandboxResult> {
    return this.resultsByKey.getOrInsertComputed(computeJobKey(job), () => {
      const queuedJob = { ...Promise.withResolvers<SandboxResult>(), job, onStart }
      this.waitingJobs.unshift(queuedJob)
      this.requestWorker()
      return queuedJob.promise
    })
  }

  private requestWorker(): void {
    void this.limitConcurrency(async () => {
      if (this.waitingJobs.length + this.retriedBatches.length === 0) return
      // Every trial that is about to queue a job does so first.
      await waitForYieldedWork()
      const batch = this.retriedBatches.pop() ?? this.takeWaitingJobs()
      if (batch.length === 0) return
      this.runningBatchCount++
      await this.runBatch(batch)
        .catch((error) => batch.forEach(({ reject }) => reject(error)))
        .finally(() => this.runningBatchCount--)
    })
  }

  private takeWaitingJobs(): QueuedJob[] {
    const idleWorkerCount = this.limitConcurrency.concurrency - this.runningBatchCount
    const indexes = selectBatch(
      this.waitingJobs.map(({ job }) => job),
      Math.ceil(this.waitingJobs.length / idleWorkerCount),
    )
    return indexes.toReversed().flatMap((index) => this.waitingJobs.splice(index, 1))
  }

  private retryBatch(batch: QueuedJob[]): void {
    if (batch.length === 0) return
    this.retriedBatches.push(batch)
    this.requestWorker()
  }

  private async runBatch(batch: QueuedJob[]): Promise<void> {
    for (const { onStart } of batch) onStart()
    if (batch.length === 1) return batch[0]!.resolve(await this.sandbox.runJob(batch[0]!.job))
    const mergedJob = mergeJobs(batch.map(({ job }) => job as BatchableJob))
    const result = await this.sandbox.runJob(mergedJob).catch(() => undefined)
    // After a timeout or a fault of the environment, a separate run gives each job its own result or error.
    if (!result) return batch.forEach((queuedJob) => this.retryBatch([queuedJob]))
    if ('changes' in result)
      return splitPlan(result, batch.length).forEach((plan, index) => batch[index]!.resolve(plan))

    const outcomes = splitFailure(result, mergedJob, batch.length)
    if (!outcomes) {
      const middleIndex = Math.ceil(batch.length / 2)
      return [batch.slice(0, middleIndex), batch.slice(middleIndex)].forEach((half) => this.retryBatch(half))
    }
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome === 'suspect') this.retryBatch([batch[index]!])
      else if (outcome !== 'unaffected') batch[index]!.resolve(outcome)
    }
    this.retryBatch(batch.filter((_, index) => outcomes[index] === 'unaffected'))
  }
}
