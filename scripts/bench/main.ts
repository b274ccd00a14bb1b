// npm run bench -- [ROW...] [--runs N] [--large ROOTS] [--keep DIR]. docs/performance.md gives the method.
import { existsSync, readdirSync } from 'node:fs'
import { availableParallelism, cpus, loadavg } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { onExit } from 'signal-exit'
import { resolveProgram } from '../toolchain.ts'
import { BenchmarkFixtures } from './fixtures.ts'
import { type Benchmark, GOAL_BENCHMARKS } from './goals.ts'
import { measureInterleaved } from './measure.ts'
import { createPlannerEditsBenchmark } from './planner.ts'
import { type BenchmarkResult, formatTimingRange, listMissedGoals, renderBenchmarkResults } from './tables.ts'
import { listTimingBenchmarks } from './timings.ts'

function exitWithUsageError(message: string): never {
  console.error(message)
  process.exit(2)
}

function parseIntegerFlag(flag: string, text: string, minimum: number): number {
  return /^\d+$/.test(text) && Number(text) >= minimum
    ? Number(text)
    : exitWithUsageError(`${flag} takes a number from ${minimum} up.`)
}

async function readProgramVersion(name: 'terraform' | 'tflint'): Promise<string> {
  const env = { CHECKPOINT_DISABLE: '1', TFLINT_DISABLE_VERSION_CHECK: '1' }
  return (await execa(resolveProgram(name), ['--version'], { env })).stdout
    .split('\n')[0]!
    .replace(/ (version |v)/, ' ')
}

const { values, positionals: selectedNames } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    large: { type: 'string', default: '200' },
    keep: { type: 'string' },
  },
})
const runCount = parseIntegerFlag('--runs', values.runs, 1)
const largeRootCount = parseIntegerFlag('--large', values.large, 20)
const goalBenchmarks = [...GOAL_BENCHMARKS, createPlannerEditsBenchmark(largeRootCount)]
const timingBenchmarks = listTimingBenchmarks(largeRootCount)
const knownNames = [...goalBenchmarks, ...timingBenchmarks].map(({ name }) => name)
const unknownName = selectedNames.find((name) => !knownNames.includes(name))
if (unknownName) exitWithUsageError(`There is no row ${unknownName}. The rows are ${knownNames.join(', ')}.`)
// npm runs scripts in the package's directory; `INIT_CWD` is where the user started it.
const keptDirectory = values.keep && resolve(process.env.INIT_CWD ?? '.', values.keep)
if (keptDirectory && existsSync(keptDirectory) && readdirSync(keptDirectory).length > 0)
  exitWithUsageError(`--keep needs a new or empty directory, not ${keptDirectory}.`)

const machineDescription = [
  `Medians of ${runCount} on ${availableParallelism()} cores (${cpus()[0]?.model.trim()}, ${process.platform}),`,
  `with a load of ${loadavg()[0]!.toFixed(1)} at the start.`,
  `Node ${process.versions.node}, ${await readProgramVersion('terraform')}, ${await readProgramVersion('tflint')}.`,
].join(' ')

const fixtures = new BenchmarkFixtures(keptDirectory || undefined)
onExit(() => fixtures.close())

/** A benchmark that throws gets a result without `summaries`, and the remaining ones still run. */
async function runBenchmarks<Kind extends Benchmark>(benchmarks: Kind[]): Promise<BenchmarkResult<Kind>[]> {
  const results: BenchmarkResult<Kind>[] = []
  for (const row of benchmarks.filter(({ name }) => selectedNames.length === 0 || selectedNames.includes(name))) {
    console.error(row.name)
    try {
      const summaries = await measureInterleaved(await row.prepare(fixtures), runCount)
      for (const summary of summaries) console.error(`  ${formatTimingRange(summary)}`)
      results.push({ row, summaries })
    } catch (error) {
      console.error(error instanceof Error ? error.message : error)
      results.push({ row })
      process.exitCode = 1
    }
  }
  return results
}

const goalResults = await runBenchmarks(goalBenchmarks)
process.stdout.write(renderBenchmarkResults(machineDescription, goalResults, await runBenchmarks(timingBenchmarks)))
for (const line of listMissedGoals(goalResults)) console.error(line)
