import { statSync } from 'node:fs'
import type { Report } from '../../src/planner/result.ts'
import { REPORT_FORMATS } from '../../src/report/formats/render-report.ts'
import {
  createCliProbe,
  createPatchProbe,
  createScreenProbe,
  FIRST_STEP_PATTERN,
  VERDICT_EXIT_CODES,
} from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { KNOWN_FAULT_ID } from './generate/log.ts'
import type { Benchmark } from './goals.ts'
import type { BenchmarkCase, BenchmarkProbe } from './measure.ts'
import { createKeyLatencyBenchmark } from './planner.ts'
import { formatRootCount, prepareReportCase } from './reports.ts'
import { formatByteSize } from './tables.ts'
import { listWorkloadBenchmarks } from './workload-timings.ts'

const LARGE_FILE_BYTES = 50e6
const SMALL_LOG_BYTES = 2000

function createInventoryProbe(fixtures: BenchmarkFixtures, cwd: string, rootCount: number): BenchmarkProbe {
  const hasEveryCluster = (stdout: string): boolean =>
    stdout.match(/azurerm_kubernetes_cluster\.main\.default_node_pool/g)?.length === rootCount
  return createCliProbe(fixtures, { args: ['inventory'], cwd, isComplete: hasEveryCluster })
}

const createFileCase = (file: string, kind: string, probe: BenchmarkProbe): BenchmarkCase => ({
  label: `${formatByteSize(statSync(file).size)} ${kind}`,
  probe,
})

async function prepareExplainCases(fixtures: BenchmarkFixtures): Promise<BenchmarkCase[]> {
  const logs = [await fixtures.getLogFile(SMALL_LOG_BYTES), await fixtures.getLogFile(LARGE_FILE_BYTES)]
  const isComplete = (stdout: string): boolean => stdout.includes(KNOWN_FAULT_ID)
  return logs.map((log) =>
    createFileCase(log, 'log', createCliProbe(fixtures, { args: ['explain', '-'], inputFile: log, isComplete })),
  )
}

async function prepareStateCases(fixtures: BenchmarkFixtures): Promise<BenchmarkCase[]> {
  const [cwd, states] = [
    await fixtures.getRepository(1),
    [await fixtures.getStateFile(), await fixtures.getLargeStateFile(LARGE_FILE_BYTES)],
  ]
  const isComplete = (stdout: string): boolean =>
    (JSON.parse(stdout) as Report).roots[0]?.environments[0]?.hasState === true
  return states.map((state) => {
    const args = ['report', '--trial', 'none', '--format', 'json', '--state', state]
    return createFileCase(
      state,
      'state',
      createCliProbe(fixtures, { args, cwd, exitCodes: VERDICT_EXIT_CODES, isComplete }),
    )
  })
}

async function prepareHelpCases(fixtures: BenchmarkFixtures): Promise<BenchmarkCase[]> {
  return [
    {
      label: 'None',
      probe: createCliProbe(fixtures, { args: ['--help'], isComplete: (text) => text.includes('COMMANDS') }),
    },
  ]
}

/** Returns the benchmarks that have no baseline. Each times a small input and a large one. */
export function listTimingBenchmarks(largeRootCount: number): Benchmark[] {
  const rootCounts = [1, largeRootCount]
  const createRepositoryPreparer =
    (
      createProbe: (fixtures: BenchmarkFixtures, cwd: string, rootCount: number) => BenchmarkProbe,
    ): Benchmark['prepare'] =>
    (fixtures) =>
      Promise.all(
        rootCounts.map(async (rootCount) => ({
          label: formatRootCount(rootCount),
          probe: createProbe(fixtures, await fixtures.getRepository(rootCount), rootCount),
        })),
      )
  const createScreenPreparer = (expectedScreen: RegExp): Benchmark['prepare'] =>
    createRepositoryPreparer((fixtures, cwd) => createScreenProbe(fixtures, cwd, expectedScreen))
  return [
    { name: 'help', description: '`--help`', prepare: prepareHelpCases },
    { name: 'inventory', description: '`inventory`', prepare: createRepositoryPreparer(createInventoryProbe) },
    { name: 'patch', description: '`patch`', prepare: createRepositoryPreparer(createPatchProbe) },
    ...REPORT_FORMATS.map((format): Benchmark => ({
      name: format,
      description: `\`report --format ${format}\``,
      prepare: (fixtures) =>
        Promise.all(rootCounts.map((rootCount) => prepareReportCase(fixtures, rootCount, { format }))),
    })),
    { name: 'state', description: '`report --state`', prepare: prepareStateCases },
    { name: 'explain', description: '`explain -`', prepare: prepareExplainCases },
    { name: 'first-frame', description: '`plan`, until its first frame', prepare: createScreenPreparer(/\S/) },
    {
      name: 'first-step',
      description: '`plan`, until the roots can be picked',
      prepare: createScreenPreparer(FIRST_STEP_PATTERN),
    },
    createKeyLatencyBenchmark(largeRootCount),
    ...listWorkloadBenchmarks(largeRootCount),
  ]
}
