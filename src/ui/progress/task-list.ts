import { DefaultRenderer, Listr, ListrLogger, ProcessOutput } from 'listr2'
import type { TaskProgress } from './task-progress.ts'

const REFRESH_MILLISECONDS = 100

/** listr2 checks whether standard output is a terminal, but this list is drawn on standard error. */
class StandardErrorRenderer extends DefaultRenderer {
  static override nonTTY = true
}

/** Shows `progress` under a spinner on the terminal until `completion` resolves, and then erases it. */
export async function showProgressList(progress: TaskProgress, completion: Promise<void>): Promise<void> {
  const logger = new ListrLogger({ useIcons: true, processOutput: new ProcessOutput(process.stderr, process.stderr) })
  const list = new Listr<unknown, typeof StandardErrorRenderer>([], {
    renderer: StandardErrorRenderer,
    rendererOptions: { logger, clearOutput: true },
    // listr2's signal handler would exit before the trials have cleaned up.
    registerSignalListeners: false,
  })
  list.add({
    title: progress.formatSummary(),
    async task(_, task) {
      using _timer = setInterval(() => {
        task.title = progress.formatSummary()!
        task.output = progress.formatTrialLines((label, stage) => `${label}: ${stage}`).join('\n')
      }, REFRESH_MILLISECONDS)
      await completion
    },
  })
  await list.run()
}
