import { rmSync } from 'node:fs'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { LOCK_FILE } from '../../src/workspace/files/file-names.ts'
import { resolveProgram } from '../toolchain.ts'
import { assertOutput, type BenchmarkProbe, runTimed, type TimedRun } from './measure.ts'

const PLAN_FILE = 'bench.plan'
const TFLINT_ISSUES_EXIT_CODE = 2

export interface BenchmarkPlan {
  resource_changes: {
    address: string
    type: string
    name: string
    index?: string
    provider_name: string
    change: { actions: string[]; after: Record<string, unknown> }
  }[]
  planned_values: { root_module: { resources: { address: string; schema_version: number }[] } }
}

/** Runs and times Terraform commands in the directory `path`. */
export class TerraformDirectory {
  readonly path: string
  private readonly env: NodeJS.ProcessEnv

  constructor(path: string, env: NodeJS.ProcessEnv) {
    this.path = path
    this.env = env
  }

  /** Removes `.terraform` and the lock file first, so that every run is a cold `init`. */
  init(): Promise<TimedRun> {
    for (const name of ['.terraform', LOCK_FILE]) rmSync(join(this.path, name), { recursive: true, force: true })
    return this.runCommand('init', '-input=false', '-backend=false')
  }

  async validate(): Promise<TimedRun> {
    const run = await this.runCommand('validate')
    assertOutput(run.stdout.includes('Success!'), 'a valid configuration', run.stdout)
    return run
  }

  savePlan(): Promise<TimedRun> {
    return this.runCommand('plan', '-input=false', '-refresh=false', `-out=${PLAN_FILE}`)
  }

  showPlan(): Promise<TimedRun> {
    return this.runCommand('show', '-json', PLAN_FILE)
  }

  /** Runs `plan` and `show -json`, and returns their total duration and the parsed plan. */
  async plan(): Promise<{ seconds: number; plan: BenchmarkPlan }> {
    const planRun = await this.savePlan()
    const showRun = await this.showPlan()
    return { seconds: planRun.seconds + showRun.seconds, plan: JSON.parse(showRun.stdout) }
  }

  private runCommand(command: string, ...args: string[]): Promise<TimedRun> {
    return runTimed('terraform', [command, '-no-color', ...args], { cwd: this.path, env: this.env, extendEnv: false })
  }
}

export function createManualTrialProbe(directories: TerraformDirectory[]): BenchmarkProbe {
  return async () => {
    let seconds = 0
    for (const directory of directories) {
      const steps = [await directory.init(), await directory.validate(), await directory.plan()] as const
      const actions = steps[2].plan.resource_changes.flatMap(({ change }) => change.actions)
      assertOutput(actions.includes('no-op'), 'a plan against state', actions.join(' '))
      seconds += steps.reduce((sum, step) => sum + step.seconds, 0)
    }
    return { seconds }
  }
}

/** Runs `init`, `plan` and `show` in each of `directories`, in `concurrency` of them at a time. */
export function createManualFleetProbe(directories: TerraformDirectory[], concurrency: number): BenchmarkProbe {
  return async () => {
    const startTime = performance.now()
    await pLimit(concurrency).map(directories, async (directory) => {
      await directory.init()
      const types = (await directory.plan()).plan.resource_changes.map(({ type }) => type)
      assertOutput(types.includes('azurerm_kubernetes_cluster'), 'a plan of the cluster', types.join(' '))
    })
    return { seconds: (performance.now() - startTime) / 1000 }
  }
}

export function createTflintProbe(directory: string, rootCount: number): BenchmarkProbe {
  const tflint = resolveProgram('tflint')
  return async () => {
    const run = await runTimed(tflint, ['--recursive', '--no-color'], {
      cwd: directory,
      exitCodes: [TFLINT_ISSUES_EXIT_CODE],
    })
    const warningCount = run.stdout.split('variable "cost_centre" is declared but not used').length - 1
    assertOutput(warningCount === rootCount, `a warning for each of ${rootCount} roots`, run.stdout)
    return run
  }
}
