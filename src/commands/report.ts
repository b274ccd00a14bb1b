import { Flags } from '@oclif/core'
import { includesAdviceByDefault } from '../report/formats/render-report.ts'
import { assertOutputsNotProtected } from './output/overwrite-guard.ts'
import { listInputFlags } from './output/printed-arguments.ts'
import { parseReportOutputs, publishReport } from './output/report-outputs.ts'
import { directoryArg, outputFlags, planFlags, shardFlag } from './shared/flags.ts'
import { toPlanOptions, toProjectOptions } from './shared/options.ts'
import { TrialCommand } from './shared/trial-command.ts'

export default class ReportCommand extends TrialCommand {
  static override summary = 'Say which azurerm release is safe for a workspace, and why'
  static override description =
    'Exit code 0 passes the gate, 1 fails it, and 2 means that the tool could not do its job.'
  static override examples = [
    { description: 'Find the newest safe release:', command: '<%= config.bin %> report infra' },
    {
      description: 'Judge one release against what is deployed:',
      command: '<%= config.bin %> report --to 4.74.0 --state prod.tfstate --var-file prod.tfvars',
    },
    {
      description: "Fail a dependency bot's pull request if its bump would do harm:",
      command: '<%= config.bin %> report --base origin/main',
    },
    {
      description: 'Write the commands of the rollout and its rollback:',
      command: '<%= config.bin %> report --to 4.74.0 --format runbook --output runbook.md',
    },
    {
      description: 'Write several formats in one run:',
      command: '<%= config.bin %> report --format text --format sarif --output aks.sarif',
    },
  ]
  static override args = directoryArg
  static override flags = {
    ...planFlags,
    ...outputFlags,
    base: Flags.string({
      summary: 'Take what is in use from this git ref, and judge the working tree as it stands',
      helpValue: 'REF',
      // Equivalent to `exclusive`, which garbles the usage line when a flag is in two groups.
      relationships: [{ type: 'none', flags: ['accept', 'leave-out', 'stepwise'] }],
    }),
    shard: shardFlag,
  }

  async run(): Promise<void> {
    const parsed = await this.parse(ReportCommand)
    const { flags } = parsed
    const outputs = parseReportOutputs(parsed.raw)
    const { openProject } = await import('../planner/project.ts')
    const { assessProject } = await import('../planner/report/project-report.ts')
    const { readDataFiles } = await import('../trial/configuration/data-files.ts')
    const project = await openProject({ ...toProjectOptions(parsed), base: flags.base, shard: flags.shard })
    const { workspace } = project
    assertOutputsNotProtected(outputs, () => [
      ...workspace.listInputFiles(),
      ...workspace.roots.flatMap((root) =>
        root.environments.flatMap((environment) => readDataFiles(root, environment).paths),
      ),
      ...workspace.matrixFiles,
      ...(flags.matrix ?? []),
    ])
    const formats = outputs.map(({ format }) => format)
    const skipsAdvice = !flags.advice && !includesAdviceByDefault(formats, project.workspace.roots.length)
    const options = { ...toPlanOptions(flags, this.config.cacheDir), skipsAdvice, isReportOnly: true }
    const report = await this.runWithProgress(options, (options) => assessProject(project, options))
    if (formats.includes('json') || formats.includes('runbook')) {
      const { addRollouts } = await import('../planner/rollout/plan-rollouts.ts')
      await addRollouts(project, report, options, listInputFlags(parsed.raw, workspace.directory))
    }
    const settings = { gate: flags['fail-on'], showsAdvice: flags.advice, toolVersion: this.config.version }
    const inputFlags = listInputFlags(parsed.raw, workspace.repository)
    process.exitCode = await publishReport(report, { outputs, inputFlags, ...settings })
  }
}
