import { ProgressLog } from './progress-log.ts'
import { type ProgressListeners, TaskProgress } from './task-progress.ts'

type ReportingTask<Result> = (listeners: ProgressListeners) => Promise<Result>

/** A task without trials that is shorter than this shows nothing, and so does not load listr2. */
const DISPLAY_DELAY_MILLISECONDS = 1000

async function withProgressList<Result>(progress: TaskProgress, task: ReportingTask<Result>): Promise<Result> {
  const completion = Promise.withResolvers<void>()
  const displayTime = performance.now() + DISPLAY_DELAY_MILLISECONDS
  let display: Promise<void> | undefined
  const startDisplay = (): void => {
    display ??= import('./task-list.ts').then(({ showProgressList }) => showProgressList(progress, completion.promise))
  }
  try {
    return await task({
      onProgress(event) {
        progress.listeners.onProgress(event)
        startDisplay()
      },
      onPhaseProgress(event) {
        progress.listeners.onPhaseProgress(event)
        if (event.doneCount < event.totalCount && performance.now() > displayTime) startDisplay()
      },
    })
  } finally {
    completion.resolve()
    await display
  }
}

async function withProgressLog<Result>(progress: TaskProgress, task: ReportingTask<Result>): Promise<Result> {
  using log = new ProgressLog(progress, (line) => process.stderr.write(`${line}\n`))
  return await task({
    ...progress.listeners,
    onProgress(event) {
      progress.listeners.onProgress(event)
      log.logTrialEvent(event)
    },
  })
}

/** Runs `task`, and shows its progress on standard error: animated on a terminal, and otherwise as a log. */
export function withProgressDisplay<Result>(task: ReportingTask<Result>): Promise<Result> {
  const isAnimated = process.stderr.isTTY && process.env.TERM !== 'dumb'
  return (isAnimated ? withProgressList : withProgressLog)(new TaskProgress(), task)
}
