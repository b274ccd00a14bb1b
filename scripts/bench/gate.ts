import type { Report } from '../../src/planner/result.ts'
import { createCliProbe, VERDICT_EXIT_CODES } from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { createSingleRootTraits, SINGLE_ROOT, UPGRADE, writeRepository } from './generate/repository.ts'
import { assertOutput, type BenchmarkCase } from './measure.ts'
import { commitRepository } from './workloads.ts'

/** Commits the single root for `UPGRADE.current`, and writes it for `UPGRADE.target` in the working tree. */
async function createPullRequest(fixtures: BenchmarkFixtures): Promise<string> {
  const cwd = await writeRepository(fixtures.createDirectory(), [SINGLE_ROOT])
  await commitRepository(cwd)
  return writeRepository(cwd, [createSingleRootTraits(UPGRADE.target)])
}

function comparesBothReleases(stdout: string): boolean {
  const [root] = (JSON.parse(stdout) as Report).roots
  return root?.current.version === UPGRADE.current && root.candidates[0]?.version === UPGRADE.target
}

export async function prepareGateCases(fixtures: BenchmarkFixtures): Promise<BenchmarkCase[]> {
  const probe = createCliProbe(fixtures, {
    args: ['report', '--base', 'HEAD', '--trial', 'none', '--format', 'json'],
    cwd: await createPullRequest(fixtures),
    exitCodes: VERDICT_EXIT_CODES,
    isComplete: comparesBothReleases,
  })
  const directories = await fixtures.createUpgradeDirectories()
  const planBothTrees = async (): Promise<{ seconds: number }> => {
    let seconds = 0
    for (const directory of directories) {
      const [initRun, planRun] = [await directory.init(), await directory.savePlan()]
      assertOutput(/No changes|Plan:|Changes to Outputs/.test(planRun.stdout), 'a plan', planRun.stdout)
      seconds += initRun.seconds + planRun.seconds
    }
    return { seconds }
  }
  return [
    { label: 'gate', probe },
    { label: '`init` and `plan` on both trees', probe: planBothTrees },
  ]
}
