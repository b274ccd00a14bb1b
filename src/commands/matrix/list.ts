import { Flags } from '@oclif/core'
import { getOutputWidth } from '../../report/terminal/output-width.ts'
import { BaseCommand } from '../shared/base-command.ts'
import { matrixFlag, providerFlag } from '../shared/flags.ts'

export default class MatrixListCommand extends BaseCommand {
  static override summary = 'List the known faults and breaking changes'
  static override examples = [
    '<%= config.bin %> matrix list --version 4.0.1',
    "<%= config.bin %> matrix list --version '~> 4.0' --resource kubernetes_cluster_node_pool --kind fault",
    '<%= config.bin %> matrix list --resource azurerm_subnet --schema --format json',
  ]
  static override flags = {
    version: Flags.string({
      summary: 'Only faults that hold on, and changes made in, this release or constraint',
      helpValue: 'RELEASE',
    }),
    resource: Flags.string({ summary: 'Only this type, data.TYPE or provider', helpValue: 'TYPE' }),
    kind: Flags.option({ summary: 'Only faults, or only changes', options: ['fault', 'change'] as const })(),
    schema: Flags.boolean({ summary: 'Add every change found by comparing provider schemas' }),
    format: Flags.option({ summary: 'What to write', options: ['text', 'json'] as const, default: 'text' as const })(),
    ...matrixFlag,
    ...providerFlag,
  }

  async run(): Promise<void> {
    const { flags } = await this.parse(MatrixListCommand)
    const [
      { listMatrixEntriesMatchingFilter: listEntries },
      { loadMatrix },
      { formatEntryList: listText, summarizeEntry: summaryOf },
      json,
    ] = await Promise.all([
      import('../../matrix/entries/filter.ts'),
      import('../../matrix/load.ts'),
      import('../../report/explain.ts'),
      import('../../report/formats/json.ts'),
    ])
    const matrix = await loadMatrix(flags.matrix, { provider: flags.provider })
    const { version, resource, kind, schema: withSchema } = flags
    const entries = listEntries(matrix, { version, resource, kind, withSchema }).map((entry) =>
      summaryOf(entry, matrix),
    )
    const style = { palette: this.palette, width: getOutputWidth(process.stdout) }
    const { date } = matrix
    this.print(flags.format === 'json' ? json.renderJson({ date, entries }) : listText(entries, date, style))
  }
}
