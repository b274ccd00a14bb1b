import { join } from 'node:path'
import { execa } from 'execa'
import { formatCountWithNoun } from '../../src/format-text.ts'
import type { Report } from '../../src/planner/result.ts'
import { createCliProbe, createPatchTextProbe, EXECUTABLE, VERDICT_EXIT_CODES } from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { generateFleetTraits, UPGRADE } from './generate/repository.ts'
import type { Benchmark } from './goals.ts'
import type { BenchmarkCase } from './measure.ts'
import {
  commitRepository,
  HELM_FILES,
  REMOVED_TYPE_FILES,
  renderEnvironmentRoot,
  renderManyPoolRoot,
  renderSharedModuleFleet,
  renderTerragruntTree,
  renderUniformFleet,
  type WorkloadFiles,
  writeWorkload,
} from './workloads.ts'

const SMALL_COUNT = 2
const SHARD_COUNT = 2
const POOLS_PER_ROOT = 20

interface Workload extends Omit<Benchmark, 'prepare'> {
  /** What the size of the input counts. */
  noun: string
  scale?: number
  renderFiles(count: number): WorkloadFiles
}

interface PatchWorkload extends Workload {
  args: string[]
  /** Matches the patch once for each counted item, or `matchCount` times. */
  pattern: RegExp
  matchCount?: number
}

interface ReportWorkload extends Workload {
  countItems(report: Report): number
}

const TARGET_ARGS = ['--to', UPGRADE.target]

const PATCH_WORKLOADS: PatchWorkload[] = [
  {
    name: 'shared-module',
    description: '`patch`, one module for all roots',
    noun: 'root',
    renderFiles: renderSharedModuleFleet,
    args: TARGET_ARGS,
    pattern: /^\+\+\+ b\/envs\/.*\/versions\.tf$/gm,
  },
  {
    name: 'copy-module',
    description: '`patch --root R --copy-shared-modules`',
    noun: 'root',
    renderFiles: renderSharedModuleFleet,
    args: [...TARGET_ARGS, '--root', `envs/${generateFleetTraits(1)[0]!.name}`, '--copy-shared-modules'],
    pattern: /^copy from modules\/aks\/main\.tf$/gm,
    matchCount: 1,
  },
  {
    name: 'migration',
    description: '`patch` with a removed type',
    noun: 'root',
    renderFiles: (count) => renderUniformFleet(count, UPGRADE.current, REMOVED_TYPE_FILES),
    args: TARGET_ARGS,
    pattern: /\+resource "azurerm_portal_dashboard"/g,
  },
  {
    name: 'provider',
    description: '`patch --provider helm`',
    noun: 'root',
    renderFiles: (count) => renderUniformFleet(count, UPGRADE.current, HELM_FILES),
    args: ['--provider', 'helm', '--to', '3.1.2'],
    pattern: /\+ +kubernetes = \{/g,
  },
]

const REPORT_WORKLOADS: ReportWorkload[] = [
  {
    name: 'terragrunt',
    description: '`report` on a Terragrunt tree',
    noun: 'unit',
    renderFiles: renderTerragruntTree,
    countItems: ({ roots }) => roots.length,
  },
  {
    name: 'environments',
    description: '`report` on one root',
    noun: 'environment',
    renderFiles: renderEnvironmentRoot,
    countItems: ({ roots }) => roots[0]!.environments.length,
  },
  {
    name: 'instances',
    description: '`report` on one root',
    noun: 'node pool',
    scale: POOLS_PER_ROOT,
    renderFiles: renderManyPoolRoot,
    countItems: ({ roots }) => Math.max(...roots[0]!.findings.map(({ addresses }) => addresses.length)),
  },
]

function createWorkloadBenchmark(
  { name, description, noun, scale = 1, renderFiles }: Workload,
  largeCount: number,
  createProbe: (fixtures: BenchmarkFixtures, cwd: string, count: number) => BenchmarkCase['probe'],
): Benchmark {
  return {
    name,
    description,
    prepare: (fixtures) =>
      Array.fromAsync([SMALL_COUNT, largeCount * scale], async (count) => ({
        label: formatCountWithNoun(count, noun),
        probe: createProbe(fixtures, await writeWorkload(fixtures.createDirectory(), renderFiles(count)), count),
      })),
  }
}

/** Times the gate on `rootCount` roots, of which the working tree upgrades one, and then all. */
function prepareFleetGateCases(fixtures: BenchmarkFixtures, rootCount: number): Promise<BenchmarkCase[]> {
  return Array.fromAsync([1, rootCount], async (changedCount) => {
    const cwd = await writeWorkload(fixtures.createDirectory(), renderUniformFleet(rootCount))
    await commitRepository(cwd)
    await writeWorkload(cwd, renderUniformFleet(changedCount, UPGRADE.target))
    const isUpgraded = ({ candidates }: Report['roots'][number]): boolean => candidates[0]?.version === UPGRADE.target
    const commentFile = join(fixtures.createDirectory(), 'comment.md')
    const outputArgs = ['--format', 'markdown', '--output', commentFile, '--format', 'json']
    const probe = createCliProbe(fixtures, {
      args: ['report', '--base', 'HEAD', '--trial', 'none', ...outputArgs],
      cwd,
      exitCodes: VERDICT_EXIT_CODES,
      isComplete: (stdout) => (JSON.parse(stdout) as Report).roots.filter(isUpgraded).length === changedCount,
    })
    return { label: `${changedCount} of ${rootCount} roots changed`, probe }
  })
}

function prepareMergeCases(fixtures: BenchmarkFixtures, largeRootCount: number): Promise<BenchmarkCase[]> {
  return Array.fromAsync([SMALL_COUNT, largeRootCount], async (rootCount) => {
    const [cwd, outputDirectory] = [await fixtures.getRepository(rootCount), fixtures.createDirectory()]
    const files = await Array.fromAsync({ length: SHARD_COUNT }, async (_, index) => {
      const file = join(outputDirectory, `${index}.json`)
      const args = ['report', '--trial', 'none', '--fail-on', 'never', '--shard', `${index + 1}/${SHARD_COUNT}`]
      await execa(process.execPath, [EXECUTABLE, ...args, '--format', 'json', '--output', file], { cwd })
      return file
    })
    const probe = createCliProbe(fixtures, {
      args: ['merge', ...files, '--format', 'markdown'],
      exitCodes: VERDICT_EXIT_CODES,
      isComplete: (stdout) => stdout.includes(` ${rootCount} roots`),
    })
    return { label: formatCountWithNoun(rootCount, 'root'), probe }
  })
}

/** Returns the benchmarks of other layouts and commands. Most take half of `largeRootCount`, to stay quick. */
export function listWorkloadBenchmarks(largeRootCount: number): Benchmark[] {
  const largeCount = Math.ceil(largeRootCount / 2)
  return [
    ...PATCH_WORKLOADS.map((workload) =>
      createWorkloadBenchmark(workload, largeCount, (fixtures, cwd, count) =>
        createPatchTextProbe(fixtures, cwd, workload.args, workload.pattern, workload.matchCount ?? count),
      ),
    ),
    ...REPORT_WORKLOADS.map((workload) =>
      createWorkloadBenchmark(workload, largeCount, (fixtures, cwd, count) =>
        createCliProbe(fixtures, {
          args: ['report', '--trial', 'none', '--format', 'json'],
          cwd,
          exitCodes: VERDICT_EXIT_CODES,
          isComplete: (stdout) => workload.countItems(JSON.parse(stdout)) === count,
        }),
      ),
    ),
    {
      name: 'fleet-gate',
      description: '`report --base`, with the comment',
      prepare: (fixtures) => prepareFleetGateCases(fixtures, largeCount),
    },
    {
      name: 'merge',
      description: '`merge` of two shards',
      prepare: (fixtures) => prepareMergeCases(fixtures, largeRootCount),
    },
  ]
}
