import { createTflintProbe } from './baselines.ts'
import { prepareCheckCases } from './check.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { prepareGateCases } from './gate.ts'
import { generateFleetTraits, SINGLE_ROOT, UPGRADE } from './generate/repository.ts'
import type { BenchmarkCase } from './measure.ts'
import { prepareReportCase } from './reports.ts'
import { prepareEnvironmentTrialCases, prepareFleetTrialCases, prepareTrialCases } from './trials.ts'

export interface Benchmark {
  name: string
  description: string
  /** Returns two cases: aks-upgrade and then its baseline, or the small input and then the large one. */
  prepare(fixtures: BenchmarkFixtures): Promise<BenchmarkCase[]>
}

export interface GoalBenchmark extends Benchmark {
  goal: { minSpeedup: number } | { maxTimeRatio: number; peakBytes: number }
}

const FLEET_ROOT_COUNT = 200
const LARGE_FLEET_ROOT_COUNT = 2000
const TRIAL_ROOT_COUNT = 40
const TRIAL_ENVIRONMENT_COUNT = 20
/** One release of each major that the generator writes, among those that conda-forge has. */
const VALIDATED_RELEASES = ['2.99.0', UPGRADE.current, UPGRADE.target]

/** Validates one generated root per major, since an invalid configuration would time a different code path. */
async function validateSample(fixtures: BenchmarkFixtures): Promise<void> {
  for (const release of VALIDATED_RELEASES) {
    const pinnedRoots = generateFleetTraits(FLEET_ROOT_COUNT).filter((root) => root.release === release)
    const directory = await fixtures.createTerraformDirectory(
      pinnedRoots.find(({ hasModule }) => hasModule) ?? pinnedRoots[0]!,
    )
    await directory.init()
    await directory.validate()
  }
}

export const GOAL_BENCHMARKS: GoalBenchmark[] = [
  {
    name: 'one-root',
    description: 'Judge every release for one root',
    goal: { minSpeedup: 4 },
    async prepare(fixtures) {
      const directory = await fixtures.createTerraformDirectory(SINGLE_ROOT)
      await directory.init()
      return [
        await prepareReportCase(fixtures, 1),
        { label: '`terraform validate`', probe: () => directory.validate() },
      ]
    },
  },
  {
    name: '200-roots',
    description: 'The same for 200 roots, as JSON',
    goal: { minSpeedup: 15 },
    async prepare(fixtures) {
      await validateSample(fixtures)
      const probe = createTflintProbe(await fixtures.getRepository(FLEET_ROOT_COUNT), FLEET_ROOT_COUNT)
      return [
        await prepareReportCase(fixtures, FLEET_ROOT_COUNT, { format: 'json' }),
        { label: '`tflint --recursive`', probe },
      ]
    },
  },
  {
    name: '2000-roots',
    description: 'The same for 2,000 roots',
    goal: { maxTimeRatio: 6, peakBytes: 6e8 },
    prepare: async (fixtures) => [
      await prepareReportCase(fixtures, LARGE_FLEET_ROOT_COUNT, { format: 'json', measuresMemory: true }),
      { ...(await prepareReportCase(fixtures, FLEET_ROOT_COUNT, { format: 'json' })), label: 'Our own 200 roots' },
    ],
  },
  {
    name: 'gate',
    description: 'Judge a pull request on one root, with no trial',
    goal: { minSpeedup: 10 },
    prepare: prepareGateCases,
  },
  { name: 'check', description: 'Check the JSON of a 50 MB plan', goal: { minSpeedup: 2 }, prepare: prepareCheckCases },
  {
    name: 'trial',
    description: 'Offline trial of current and target with state',
    goal: { minSpeedup: 4 },
    prepare: (fixtures) => prepareTrialCases(fixtures),
  },
  {
    name: 'trial-again',
    description: 'The same, unchanged, again',
    goal: { minSpeedup: 25 },
    prepare: (fixtures) => prepareTrialCases(fixtures, fixtures.createDirectory()),
  },
  {
    name: 'trial-roots',
    description: `Default \`report\` on ${TRIAL_ROOT_COUNT} distinct roots`,
    goal: { minSpeedup: 10 },
    prepare: (fixtures) => prepareFleetTrialCases(fixtures, TRIAL_ROOT_COUNT),
  },
  {
    name: 'trial-environments',
    description: `The same on one root with ${TRIAL_ENVIRONMENT_COUNT} environments`,
    goal: { minSpeedup: 10 },
    prepare: (fixtures) => prepareEnvironmentTrialCases(fixtures, TRIAL_ENVIRONMENT_COUNT),
  },
]
