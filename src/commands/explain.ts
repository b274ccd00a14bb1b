import { Args, Flags } from '@oclif/core'
import { UserError } from '../errors.ts'
import { getOutputWidth } from '../report/terminal/output-width.ts'
import { BaseCommand } from './shared/base-command.ts'
import { EXIT_CODES } from './shared/exit-codes.ts'
import { matrixFlag } from './shared/flags.ts'

export default class ExplainCommand extends BaseCommand {
  static override summary = 'Explain a finding, or find the known fault behind an error'
  static override description =
    'Gives the cause, the affected releases, the first good one and the workaround. A log may have colours, ' +
    'timestamps and wrapped lines, and none of it is printed back. The exit code is 1 if nothing matches.'
  static override examples = [
    '<%= config.bin %> explain retired-preview-api',
    '<%= config.bin %> explain \'Code="InvalidLoadBalancerProfile"\'',
    '(terraform version; terraform plan) 2>&1 | <%= config.bin %> explain -',
    '<%= config.bin %> explain - --format json < pipeline.log',
  ]
  // Accepts the text of an error as several unquoted arguments.
  static override strict = false
  static override args = {
    text: Args.string({ description: 'An id, the text of an error, or - for standard input', ignoreStdin: true }),
  }
  static override flags = {
    format: Flags.option({ summary: 'What to write', options: ['text', 'json'] as const, default: 'text' as const })(),
    ...matrixFlag,
  }

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(ExplainCommand)
    const [
      { explainLog },
      { LogReader },
      { loadMatrix },
      { decodeLog },
      { createEntryExplanation: explanationOf, formatEntryExplanations: explanationText },
      json,
    ] = await Promise.all([
      import('../matrix/explain/match-entries.ts'),
      import('../matrix/explain/log-reader.ts'),
      import('../matrix/load.ts'),
      import('../matrix/explain/decode-log.ts'),
      import('../report/explain.ts'),
      import('../report/formats/json.ts'),
    ])
    const argumentText = argv.join(' ')
    const isPiped = argumentText === '-' || (argv.length === 0 && !process.stdin.isTTY)
    if (isPiped && process.stdin.isTTY) process.stderr.write('Paste the log, then press Ctrl-D (Ctrl-Z on Windows).\n')
    const reader = new LogReader()
    for await (const text of isPiped ? decodeLog(process.stdin) : [argumentText]) reader.write(text)
    const log = reader.end()
    if (log.shortText === '')
      throw new UserError('There is nothing to explain.', 'Give an id or an error, or pipe a log in.')

    const matrix = await loadMatrix(flags.matrix)
    const matches = explainLog(log, matrix).map((match) => explanationOf(match, matrix))
    const style = { palette: this.palette, width: getOutputWidth(process.stdout) }
    this.print(flags.format === 'json' ? json.renderJson({ matches }) : explanationText(matches, style))
    if (matches.length === 0) process.exitCode = EXIT_CODES.rejected
  }
}
