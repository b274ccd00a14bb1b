import type { PlanOptions } from '../../planner/options.ts'
import { withProgressDisplay } from '../../ui/progress/with-progress.ts'
import { BaseCommand } from './base-command.ts'

/** The base class of the commands that may run trials. */
export abstract class TrialCommand extends BaseCommand {
  /** Runs `task` interruptibly, and shows its progress on standard error. */
  protected runWithProgress<Result>(
    options: PlanOptions,
    task: (options: PlanOptions) => Promise<Result>,
  ): Promise<Result> {
    return this.runInterruptibly((signal) =>
      withProgressDisplay((listeners) => task({ ...options, signal, ...listeners })),
    )
  }
}
