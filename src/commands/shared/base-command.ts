import { Command } from '@oclif/core'
import { removeAbandonedDirectories } from '../../private-directory.ts'
import { selectPalette, type TerminalPalette } from '../../report/terminal/palette.ts'
import { handleStopSignals } from '../../stop-signals.ts'
import { InterruptedError, reportFailure } from './failure.ts'

export abstract class BaseCommand extends Command {
  /** Colours for standard output; they do nothing in a pipe or with NO_COLOR. */
  protected readonly palette: TerminalPalette = selectPalette(process.stdout)

  /** A killed run may have left secrets in its temporary directories, whether or not this run creates any. */
  protected override async init(): Promise<void> {
    removeAbandonedDirectories()
    await super.init()
  }

  /** Writes `text` to standard output with a final newline. oclif ignores a closed pipe (EPIPE). */
  protected print(text: string): void {
    if (text) process.stdout.write(text.endsWith('\n') ? text : `${text}\n`)
  }

  /** Runs `task`. A stop signal aborts it and waits for it, so that it can end its subprocesses and clean up. */
  protected async runInterruptibly<Result>(task: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController()
    using _signals = handleStopSignals(() => controller.abort(new InterruptedError()))
    return await task(controller.signal).finally(() => controller.signal.throwIfAborted())
  }

  protected override async catch(error: unknown): Promise<void> {
    reportFailure(error)
  }
}
