import { execa, type Options } from 'execa'

interface TimingSample {
  seconds: number
  peakBytes?: number
}

/** Runs and times a workload once. Throws if its output shows that it did not complete. */
export type BenchmarkProbe = () => Promise<TimingSample>

export interface BenchmarkCase {
  label: string
  probe: BenchmarkProbe
}

export interface TimedRun extends TimingSample {
  stdout: string
}

export interface TimedRunOptions extends Pick<Options, 'cwd' | 'env' | 'extendEnv' | 'inputFile'> {
  exitCodes?: number[]
}

const TIMEOUT_MILLISECONDS = 15 * 60_000

/** Runs `file` and returns its wall-clock time and output. Throws unless its exit code is in `exitCodes`. */
export async function runTimed(
  file: string,
  args: string[],
  { exitCodes = [0], ...options }: TimedRunOptions,
): Promise<TimedRun> {
  const start = performance.now()
  const result = await execa(file, args, {
    ...options,
    reject: false,
    maxBuffer: 2 ** 29,
    timeout: TIMEOUT_MILLISECONDS,
  })
  const seconds = (performance.now() - start) / 1000
  if (result.exitCode !== undefined && exitCodes.includes(result.exitCode)) return { seconds, stdout: result.stdout }
  const exitMessage = result.shortMessage ?? `${result.command} exited with 0`
  throw new Error(`${exitMessage}\n${(result.stderr || result.stdout).slice(-2000)}`)
}

export function assertOutput(isMet: unknown, expectation: string, output: string): void {
  if (!isMet) throw new Error(`Expected ${expectation}, but got:\n${output.slice(0, 2000)}`)
}

export interface TimingSummary extends TimingSample {
  label: string
  minSeconds: number
  maxSeconds: number
}

function summarizeSamples(label: string, samples: TimingSample[]): TimingSummary {
  const times = samples.map(({ seconds }) => seconds).sort((a, b) => a - b)
  const medianIndex = (times.length - 1) / 2
  const peaks = samples.flatMap(({ peakBytes }) => peakBytes ?? [])
  return {
    label,
    seconds: (times[Math.floor(medianIndex)]! + times[Math.ceil(medianIndex)]!) / 2,
    minSeconds: times[0]!,
    maxSeconds: times.at(-1)!,
    peakBytes: peaks.length > 0 ? Math.max(...peaks) : undefined,
  }
}

/** Runs `cases` in rotation, `runCount` times, so that a change in machine load affects them equally. */
export async function measureInterleaved(cases: BenchmarkCase[], runCount: number): Promise<TimingSummary[]> {
  const samples = cases.map((): TimingSample[] => [])
  for (let run = 0; run < runCount; run++) {
    for (const [index, { probe }] of cases.entries()) {
      const { seconds, peakBytes } = await probe()
      samples[index]!.push({ seconds, peakBytes })
    }
  }
  return cases.map(({ label }, index) => summarizeSamples(label, samples[index]!))
}
