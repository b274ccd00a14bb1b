import { Args } from '@oclif/core'
import { UserError } from '../errors.ts'
import { assertOutputsNotProtected } from './output/overwrite-guard.ts'
import { parseReportOutputs, publishReport } from './output/report-outputs.ts'
import { BaseCommand } from './shared/base-command.ts'
import { outputFlags } from './shared/flags.ts'

export default class MergeCommand extends BaseCommand {
  static override summary = 'Join the JSON reports of shards into the report that one run would give'
  static override description =
    'It refuses a set with a missing or repeated shard. Given one whole report, it converts it.'
  static override examples = [
    { description: 'Join shards and apply the gate:', command: '<%= config.bin %> merge shard-1.json shard-2.json' },
    {
      description: 'Turn a saved report into Markdown:',
      command: '<%= config.bin %> merge report.json --format markdown',
    },
  ]
  static override strict = false
  static override args = {
    files: Args.string({ description: 'Reports written with --format json', ignoreStdin: true }),
  }
  static override flags = outputFlags

  async run(): Promise<void> {
    const { argv, flags, raw } = await this.parse(MergeCommand)
    if (argv.length === 0) throw new UserError('There is nothing to merge.', 'Give the JSON report of each shard.')
    const outputs = parseReportOutputs(raw)
    assertOutputsNotProtected(outputs, () => argv as string[])
    const { mergeReportFiles } = await import('../report/merge.ts')
    const settings = { gate: flags['fail-on'], showsAdvice: flags.advice, toolVersion: this.config.version }
    process.exitCode = await publishReport(mergeReportFiles(argv as string[]), { outputs, ...settings })
  }
}
