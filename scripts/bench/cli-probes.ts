import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { EXIT_CODES } from '../../src/commands/shared/exit-codes.ts'
import { resolvePackagePath } from '../../src/package-files.ts'
import { PseudoTerminal } from '../terminal.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { assertOutput, type BenchmarkProbe, runTimed, type TimedRunOptions } from './measure.ts'

export const EXECUTABLE = resolvePackagePath('bin/run.js')

/** Some generated roots are at risk, so both exit codes mean a completed run. */
export const VERDICT_EXIT_CODES = [EXIT_CODES.passed, EXIT_CODES.rejected]

export const FIRST_STEP_PATTERN = /see the releases/

/** Newer than every generated constraint allows, so that the patch changes every root. */
export const PATCH_TARGET = '5.0.0'

export interface CliProbeOptions extends TimedRunOptions {
  args: string[]
  /** Whether `stdout` shows that the command processed its whole input. */
  isComplete(stdout: string): boolean
  /** If undefined, each run gets an empty cache directory. */
  cacheDirectory?: string
  measuresMemory?: boolean
}

/**
 * Returns a Node.js command line that writes its peak RSS to `file`. On Linux a child inherits its parent's peak RSS,
 * so a small shell is the parent.
 */
function buildPeakMemoryLauncher(file: string): string[] {
  const hook = `import { writeFileSync } from 'node:fs'
process.on('exit', () => writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS * 1024)))`
  return [
    'sh',
    '-c',
    '"$@"; exit $?',
    'sh',
    process.execPath,
    '--import',
    `data:text/javascript,${encodeURIComponent(hook)}`,
  ]
}

/** Returns a probe that runs the built CLI in a subprocess. */
export function createCliProbe(
  fixtures: BenchmarkFixtures,
  { args, isComplete, cacheDirectory, measuresMemory, env, ...options }: CliProbeOptions,
): BenchmarkProbe {
  return async () => {
    const peakFile = measuresMemory ? join(fixtures.createDirectory(), 'peak') : undefined
    const [launcher, ...launcherArgs] = peakFile ? buildPeakMemoryLauncher(peakFile) : [process.execPath]
    const run = await runTimed(launcher!, [...launcherArgs, EXECUTABLE, ...args], {
      ...options,
      env: { ...env, AKS_UPGRADE_CACHE_DIR: cacheDirectory ?? fixtures.createDirectory() },
    })
    assertOutput(isComplete(run.stdout), `the whole result of ${args.join(' ')}`, run.stdout)
    return { seconds: run.seconds, peakBytes: peakFile ? Number(readFileSync(peakFile, 'utf8')) : undefined }
  }
}

/** Times `patch` with `args`. Its patches must match `pattern` exactly `matchCount` times. */
export function createPatchTextProbe(
  fixtures: BenchmarkFixtures,
  cwd: string,
  args: string[],
  pattern: RegExp,
  matchCount: number,
): BenchmarkProbe {
  const outputDirectory = fixtures.createDirectory()
  const isComplete = (): boolean => {
    const patchTexts = readdirSync(outputDirectory).map((name) => readFileSync(join(outputDirectory, name), 'utf8'))
    // Removed so that the next run cannot pass on this run's patches.
    rmSync(outputDirectory, { recursive: true })
    return patchTexts.join('').match(pattern)?.length === matchCount
  }
  return createCliProbe(fixtures, {
    args: ['patch', '--trial', 'none', ...args, '--out', outputDirectory],
    cwd,
    exitCodes: VERDICT_EXIT_CODES,
    isComplete,
  })
}

/** Times `patch` on a generated repository. It must move the pin of each root. */
export function createPatchProbe(fixtures: BenchmarkFixtures, cwd: string, rootCount: number): BenchmarkProbe {
  return createPatchTextProbe(fixtures, cwd, ['--to', PATCH_TARGET], /^\+\+\+ .*\/versions\.tf$/gm, rootCount)
}

export function startPlanner(fixtures: BenchmarkFixtures, cwd: string): PseudoTerminal {
  const env = { AKS_UPGRADE_CACHE_DIR: fixtures.createDirectory() }
  return new PseudoTerminal(process.execPath, [EXECUTABLE, 'plan', '--trial', 'none'], { cwd, env })
}

/** Sends `keys`, and returns the seconds from `startTime` until the screen first matches `expectedScreen`. */
export async function timeKeys(
  terminal: PseudoTerminal,
  keys: string,
  expectedScreen: RegExp,
  startTime = performance.now(),
): Promise<number> {
  let endTime: number | undefined
  const listener = terminal.emulator.onWriteParsed(() => {
    if (endTime === undefined && expectedScreen.test(terminal.text)) endTime = performance.now()
  })
  await terminal.pressKeys(keys, expectedScreen)
  listener.dispose()
  assertOutput(endTime, `a new screen with ${expectedScreen}`, terminal.text)
  return (endTime! - startTime) / 1000
}

/** Times `plan` in a pseudo-terminal until the screen matches `expectedScreen`. The first step must then appear. */
export function createScreenProbe(fixtures: BenchmarkFixtures, cwd: string, expectedScreen: RegExp): BenchmarkProbe {
  return async () => {
    const startTime = performance.now()
    await using terminal = startPlanner(fixtures, cwd)
    const seconds = await timeKeys(terminal, '', expectedScreen, startTime)
    await terminal.waitForText(FIRST_STEP_PATTERN)
    await terminal.pressKeys('q', 'Nothing was changed.')
    assertOutput((await terminal.waitForExit()) === EXIT_CODES.passed, 'a clean exit', terminal.text)
    return { seconds }
  }
}
