import isInCi from 'is-in-ci'
import type { PlanOptions, ProjectOptions } from '../planner/options.ts'
import type { PlannerChoices } from '../ui/choices.ts'
import { publishReport } from './output/report-outputs.ts'
import { InterruptedError } from './shared/failure.ts'
import { adviceFlag, directoryArg, outFlag, planFlags } from './shared/flags.ts'
import { toPlanOptions, toProjectOptions } from './shared/options.ts'
import { TrialCommand } from './shared/trial-command.ts'

export default class PlanCommand extends TrialCommand {
  static override summary = 'Choose a release, try it, review its edits and apply them, step by step'
  static override description = 'Without a terminal, or in CI, it prints the text report.'
  static override examples = [
    { description: 'Plan the upgrade of the current directory:', command: '<%= config.bin %> plan' },
    { description: 'Start from what is deployed:', command: '<%= config.bin %> plan infra --state prod.tfstate' },
  ]
  static override args = directoryArg
  static override flags = { ...planFlags, ...adviceFlag, ...outFlag }

  async run(): Promise<void> {
    const parsed = await this.parse(PlanCommand)
    const { flags } = parsed
    const [projectOptions, options] = [toProjectOptions(parsed), toPlanOptions(flags, this.config.cacheDir)]
    const isInteractive = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb' && !isInCi
    if (isInteractive) await this.runInteractively(projectOptions, options, flags)
    else await this.printReport(projectOptions, options, flags.advice)
  }

  private async runInteractively(
    projectOptions: ProjectOptions,
    options: PlanOptions,
    flags: { out?: string; advice: boolean },
  ): Promise<void> {
    const { runPlanner } = await import('../ui/run-planner.tsx')
    const choices: PlannerChoices = { projectOptions, options, out: flags.out, showsAdvice: flags.advice }
    const outcome = await this.runInterruptibly((signal) => runPlanner(choices, signal))
    if (outcome.action === 'interrupt') throw new InterruptedError()
    if (outcome.action === 'quit') return this.print('Nothing was changed.')
    const { writeOrApplyPatches } = await import('./patches/deliver-patches.ts')
    process.exitCode = await writeOrApplyPatches(outcome.proposal, {
      out: flags.out,
      apply: outcome.action === 'apply',
    })
    this.print(['', this.palette.bold('The same without questions'), ...outcome.commandLines].join('\n'))
  }

  private async printReport(projectOptions: ProjectOptions, options: PlanOptions, showsAdvice: boolean): Promise<void> {
    const { openProject } = await import('../planner/project.ts')
    const { assessProject } = await import('../planner/report/project-report.ts')
    const project = await openProject(projectOptions)
    const report = await this.runWithProgress(options, (options) => assessProject(project, options))
    const toolVersion = this.config.version
    process.exitCode = await publishReport(report, {
      outputs: [{ format: 'text' }],
      gate: 'risk',
      showsAdvice,
      toolVersion,
    })
  }
}
