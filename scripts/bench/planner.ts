import { EXIT_CODES } from '../../src/commands/shared/exit-codes.ts'
import { KEYS, type PseudoTerminal } from '../terminal.ts'
import { createPatchProbe, FIRST_STEP_PATTERN, PATCH_TARGET, startPlanner, timeKeys } from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import type { Benchmark, GoalBenchmark } from './goals.ts'
import { assertOutput, type BenchmarkProbe } from './measure.ts'
import { formatRootCount } from './reports.ts'

/** With fewer roots, a phase may end before a key can interrupt it. */
const MIN_ROOT_COUNT = 200
const PROGRESS_PATTERN = /: \d+ of \d+ roots done/
const EDITS_STEP_PATTERN = /\[5 Edits\].*\[x\].*^[-+] /ms

type KeyStroke = [keys: string, expectedScreen: RegExp]

/** From the first step to the trial step, with a move in each list. */
const NAVIGATION_STROKES: KeyStroke[] = [
  [KEYS.down, /^ {2}2 of \d+$/m],
  [KEYS.enter, /\[2 Release\]/],
  [`${PATCH_TARGET}${KEYS.enter}`, new RegExp(`${RegExp.escape(PATCH_TARGET)} (is|needs) `)],
  [KEYS.enter, /\[3 Values\]/],
  [KEYS.home, /^ {2}1 of \d+$/m],
  [KEYS.end, /❯ Continue/],
  [KEYS.enter, /\[4 Trial\]/],
]

/** Returns the seconds that each of `NAVIGATION_STROKES` took. */
async function navigateToTrialStep(terminal: PseudoTerminal): Promise<number[]> {
  await terminal.waitForText(FIRST_STEP_PATTERN)
  return Array.fromAsync(NAVIGATION_STROKES, async ([keys, expectedScreen]) => {
    // A step that is computed first answers with its progress.
    const seconds = await timeKeys(terminal, keys, new RegExp(`${expectedScreen.source}|Esc cancel`, 'm'))
    await terminal.waitForText(expectedScreen)
    return seconds
  })
}

function createEditsProbe(fixtures: BenchmarkFixtures, cwd: string): BenchmarkProbe {
  return async () => {
    await using terminal = startPlanner(fixtures, cwd)
    await navigateToTrialStep(terminal)
    return { seconds: await timeKeys(terminal, KEYS.enter, EDITS_STEP_PATTERN) }
  }
}

function createKeyLatencyProbe(fixtures: BenchmarkFixtures, cwd: string): BenchmarkProbe {
  const interrupt = async (terminal: PseudoTerminal): Promise<number> => {
    await terminal.waitForText(PROGRESS_PATTERN)
    const seconds = await timeKeys(terminal, KEYS.ctrlC, /Interrupted\./)
    assertOutput((await terminal.waitForExit()) === EXIT_CODES.interrupted, 'an interrupted exit', terminal.text)
    return seconds
  }
  return async () => {
    await using readingTerminal = startPlanner(fixtures, cwd)
    const latencies = [await interrupt(readingTerminal)]
    await using terminal = startPlanner(fixtures, cwd)
    latencies.push(...(await navigateToTrialStep(terminal)))
    await terminal.pressKeys(KEYS.enter, PROGRESS_PATTERN)
    latencies.push(await timeKeys(terminal, KEYS.escape, /\[4 Trial\].*Enter choose/s))
    await terminal.pressKeys(KEYS.enter, EDITS_STEP_PATTERN)
    latencies.push(await timeKeys(terminal, KEYS.down, /^ {2}2 of \d+$/m))
    await terminal.pressKeys(KEYS.enter, /Making edits: [1-9]/)
    latencies.push(await interrupt(terminal))
    return { seconds: Math.max(...latencies) }
  }
}

export function createPlannerEditsBenchmark(largeRootCount: number): GoalBenchmark {
  return {
    name: 'planner-edits',
    description: `\`plan\`, to work out the edits of ${formatRootCount(largeRootCount)}`,
    goal: { minSpeedup: 1 },
    async prepare(fixtures) {
      const cwd = await fixtures.getRepository(largeRootCount)
      return [
        { label: 'plan', probe: createEditsProbe(fixtures, cwd) },
        { label: '`patch`', probe: createPatchProbe(fixtures, cwd, largeRootCount) },
      ]
    },
  }
}

export function createKeyLatencyBenchmark(largeRootCount: number): Benchmark {
  const rootCount = Math.max(largeRootCount, MIN_ROOT_COUNT)
  return {
    name: 'key-latency',
    description: '`plan`, its slowest answer to a key',
    prepare: async (fixtures) => [
      {
        label: formatRootCount(rootCount),
        probe: createKeyLatencyProbe(fixtures, await fixtures.getRepository(rootCount)),
      },
    ],
  }
}
