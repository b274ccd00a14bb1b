import { Args, Flags } from '@oclif/core'
import { UserError } from '../errors.ts'
import { assertOutputsNotProtected } from './output/overwrite-guard.ts'
import { parseReportOutputs, publishReport } from './output/report-outputs.ts'
import { BaseCommand } from './shared/base-command.ts'
import { matrixFlag, outputFlags, planFlags, todayFlag } from './shared/flags.ts'

export default class CheckCommand extends BaseCommand {
  static override summary = 'Say whether a saved plan is safe to apply'
  static override description =
    'It flags replacements, deletions, node pool rebuilds, lost access control, Kubernetes upgrades that AKS refuses ' +
    'and known faults at apply time. Exit code 0 passes the gate, 1 fails it, and 2 means that the plan could not be read.'
  static override examples = [
    {
      description: 'Check a plan before it is applied:',
      command: 'terraform plan -out=plan.bin && <%= config.bin %> check plan.bin',
    },
    {
      description: 'Read its JSON from standard input:',
      command: 'terraform show -json plan.bin | <%= config.bin %> check -',
    },
    {
      description: 'Check the first plan after an upgrade:',
      command: '<%= config.bin %> check envs/prod/plan.json --from 3.117.0',
    },
  ]
  static override args = {
    plan: Args.string({
      description: 'A binary plan, its JSON, or - for JSON on standard input',
      required: true,
      ignoreStdin: true,
    }),
  }
  static override flags = {
    root: Flags.string({
      summary: "The plan's root; by default its directory if that is initialised, or else the current one",
      helpValue: 'DIR',
    }),
    to: Flags.string({
      summary: 'The release that made the plan; by default locked or inferred',
      helpValue: 'RELEASE',
    }),
    from: Flags.string({ summary: 'The release of the last apply', helpValue: 'RELEASE' }),
    ...matrixFlag,
    ...todayFlag,
    terraform: Flags.string({ summary: 'The program that reads a binary plan', helpValue: 'PATH' }),
    timeout: planFlags.timeout,
    ...outputFlags,
    'fail-on': {
      ...outputFlags['fail-on'],
      summary: 'What gives exit code 1; by default any verdict but safe',
      description: undefined,
    },
  }

  async run(): Promise<void> {
    const { args, flags, raw } = await this.parse(CheckCommand)
    const outputs = parseReportOutputs(raw)
    if (args.plan === '-' && process.stdin.isTTY)
      throw new UserError('Standard input is a terminal.', 'Run `terraform show -json PLAN | aks-upgrade check -`.')
    const { checkSavedPlan } = await import('../planner/check/check-plan.ts')
    const { root, from, to, today, matrix: matrixFiles, terraform: executable, timeout: timeoutSeconds } = flags
    const { report, inputFiles } = await this.runInterruptibly((signal) =>
      checkSavedPlan(args.plan, { root, from, to, today, matrixFiles, executable, timeoutSeconds, signal }),
    )
    assertOutputsNotProtected(outputs, () => inputFiles)
    const settings = { gate: flags['fail-on'], showsAdvice: flags.advice, toolVersion: this.config.version }
    process.exitCode = await publishReport(report, { outputs, ...settings })
  }
}
