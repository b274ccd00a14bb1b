import { render } from 'ink'
import { Planner } from './Planner.tsx'
import type { PlannerChoices } from './choices.ts'
import { Keyboard } from './keyboard.tsx'
import { type PlannerOutcome, PlannerSession } from './session.ts'

const ENTER_ALTERNATE_SCREEN = '\u001b[?1049h\u001b[H'
const LEAVE_ALTERNATE_SCREEN = '\u001b[?1049l'
/** At ink's default of 30, the answer to a key may wait 33 ms for its frame. */
const MAX_FRAMES_PER_SECOND = 120

/** Runs the interactive planner on the alternate screen, and restores the terminal however it ends. */
export async function runPlanner(choices: PlannerChoices, signal: AbortSignal): Promise<PlannerOutcome> {
  const session = new PlannerSession(choices)
  signal.addEventListener('abort', () => void session.exit('interrupt'))
  session.start()

  process.stdout.write(ENTER_ALTERNATE_SCREEN)
  const app = render(
    <Keyboard>
      <Planner session={session} />
    </Keyboard>,
    { exitOnCtrlC: false, maxFps: MAX_FRAMES_PER_SECOND },
  )
  const restoreTerminal = (): void => {
    process.off('uncaughtException', restoreTerminal)
    app.unmount()
    process.stdout.write(LEAVE_ALTERNATE_SCREEN)
  }
  // Must precede the crash handler, whose output would be lost with the alternate screen.
  process.prependListener('uncaughtException', restoreTerminal)
  try {
    return await Promise.race([session.outcome, app.waitUntilExit().then(() => session.outcome)])
  } finally {
    restoreTerminal()
  }
}
