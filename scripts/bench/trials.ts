import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Report, RootReport } from '../../src/planner/result.ts'
import { isSafeVerdict } from '../../src/verdict/verdict.ts'
import { createTerraformEnv } from '../toolchain.ts'
import { createManualFleetProbe, createManualTrialProbe, type TerraformDirectory } from './baselines.ts'
import { type CliProbeOptions, createCliProbe, VERDICT_EXIT_CODES } from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { renderTfvarsFile } from './generate/files.ts'
import {
  createEnvironmentTraits,
  createPlannableRootTraits,
  SINGLE_ROOT,
  UPGRADE,
  writeRepository,
} from './generate/repository.ts'
import type { RootTraits } from './generate/traits.ts'
import type { BenchmarkCase } from './measure.ts'

const RELEASES = Object.values(UPGRADE)
const BASELINE_CONCURRENCY = 2

function isSafeByOfflinePlan({ current, candidates }: RootReport): boolean {
  const target = candidates.find(({ version }) => version === UPGRADE.target)
  return [current, target].every((release) => release?.evidence === 'offline-plan') && isSafeVerdict(target?.verdict)
}

/** Runs `report`, which must find the target safe by a plan in each of `environmentCount` environments of all roots. */
function createTrialCase(
  fixtures: BenchmarkFixtures,
  environmentCount: number,
  { args = [], ...options }: Partial<Pick<CliProbeOptions, 'args' | 'cwd' | 'cacheDirectory'>>,
): BenchmarkCase {
  const isComplete = (stdout: string): boolean => {
    const { roots }: Report = JSON.parse(stdout)
    const environments = roots.flatMap((root) => root.environments)
    return (
      roots.every(isSafeByOfflinePlan) &&
      environments.length === environmentCount &&
      environments.every(({ hasState }) => hasState === args.includes('--state'))
    )
  }
  const probe = createCliProbe(fixtures, {
    ...options,
    args: ['report', '--format', 'json', ...args],
    env: createTerraformEnv({ azurerm: RELEASES }),
    exitCodes: VERDICT_EXIT_CODES,
    isComplete,
  })
  return { label: 'trial', probe }
}

/** Plans each of the `count` roots of `createTraits` on both releases, in a directory of its own. */
async function prepareManualFleetCase(
  fixtures: BenchmarkFixtures,
  count: number,
  createTraits: (index: number, release: string) => RootTraits,
): Promise<BenchmarkCase> {
  const directories: TerraformDirectory[] = []
  for (let index = 1; index <= count; index++)
    for (const release of RELEASES)
      directories.push(await fixtures.createTerraformDirectory(createTraits(index, release), RELEASES))
  return {
    label: '`init`, `plan`, `show` on both, two at a time',
    probe: createManualFleetProbe(directories, BASELINE_CONCURRENCY),
  }
}

export async function prepareTrialCases(
  fixtures: BenchmarkFixtures,
  cacheDirectory?: string,
): Promise<BenchmarkCase[]> {
  const args = ['--trial', 'offline', '--to', UPGRADE.target, '--state', await fixtures.getStateFile()]
  const trialCase = createTrialCase(fixtures, 1, { args, cwd: await fixtures.getRepository(1), cacheDirectory })
  if (cacheDirectory) await trialCase.probe()
  return [
    trialCase,
    {
      label: '`init`, `validate`, `plan`, `show` on both in turn',
      probe: createManualTrialProbe(await fixtures.createUpgradeDirectories()),
    },
  ]
}

export async function prepareFleetTrialCases(fixtures: BenchmarkFixtures, rootCount: number): Promise<BenchmarkCase[]> {
  const roots = Array.from({ length: rootCount }, (_, index) => createPlannableRootTraits(index + 1, UPGRADE.current))
  const cwd = await writeRepository(fixtures.createDirectory(), roots)
  return [
    createTrialCase(fixtures, rootCount, { cwd }),
    await prepareManualFleetCase(fixtures, rootCount, createPlannableRootTraits),
  ]
}

export async function prepareEnvironmentTrialCases(
  fixtures: BenchmarkFixtures,
  environmentCount: number,
): Promise<BenchmarkCase[]> {
  const cwd = await writeRepository(fixtures.createDirectory(), [SINGLE_ROOT])
  rmSync(join(cwd, 'terraform.tfvars'))
  mkdirSync(join(cwd, 'environments'))
  for (let index = 1; index <= environmentCount; index++) {
    const traits = createEnvironmentTraits(index, UPGRADE.current)
    writeFileSync(join(cwd, 'environments', `${traits.name}.tfvars`), renderTfvarsFile(traits))
  }
  return [
    createTrialCase(fixtures, environmentCount, { cwd }),
    await prepareManualFleetCase(fixtures, environmentCount, createEnvironmentTraits),
  ]
}
