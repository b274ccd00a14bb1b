import { Args } from '@oclif/core'
import type { MatrixProblem } from '../../matrix/entries/yaml-file.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import { formatFileLocation } from '../../report/wording.ts'
import { BaseCommand } from '../shared/base-command.ts'
import { EXIT_CODES } from '../shared/exit-codes.ts'

export default class MatrixCheckCommand extends BaseCommand {
  static override summary = 'Check matrix files, and list every problem with its line'
  static override description =
    'The exit code is 1 if --matrix would refuse a file. That includes a type or argument that no release has.'
  static override examples = ['<%= config.bin %> matrix check team.yaml waivers.yaml', '<%= config.bin %> matrix check']
  static override strict = false
  static override args = {
    file: Args.string({ description: 'One or more files; by default the built-in matrix', ignoreStdin: true }),
  }

  async run(): Promise<void> {
    const { argv } = await this.parse(MatrixCheckCommand)
    const { checkMatrixFiles } = await import('../../matrix/entries/check-files.ts')
    const { entries, waivers, problems, warnings } = await checkMatrixFiles(argv.map(String))
    const printProblem = (label: string, problem: MatrixProblem): void =>
      this.print(`${escapeSingleLine(formatFileLocation(problem))}: ${label} ${escapeSingleLine(problem.message)}`)
    for (const problem of problems) printProblem(this.palette.red('error:'), problem)
    for (const warning of warnings) printProblem(this.palette.yellow('warning:'), warning)
    if (problems.length > 0) process.exitCode = EXIT_CODES.rejected
    else this.print(`Valid. Entries: ${entries}, waivers: ${waivers}, warnings: ${warnings.length}.`)
  }
}
