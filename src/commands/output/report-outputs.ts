import { statSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { UserError } from '../../errors.ts'
import type { Report } from '../../planner/result.ts'
import { renderReport, REPORT_FORMATS, type ReportFormat } from '../../report/formats/render-report.ts'
import { failsGate, type FailureGate, getDefaultGate } from '../../report/gate.ts'
import type { RenderOptions } from '../../report/options.ts'
import { NO_COLOUR_PALETTE, selectPalette } from '../../report/terminal/palette.ts'
import { getOutputWidth } from '../../report/terminal/output-width.ts'
import { assertNoUnreadableRoots } from '../../report/unreadable-roots.ts'
import { resolveSymlinks } from '../../rewrite/file-change.ts'
import { EXIT_CODES } from '../shared/exit-codes.ts'
import type { ArgumentTokens } from '../shared/options.ts'
import { getPrintedBaseRef } from './printed-arguments.ts'

export interface ReportOutput {
  format: ReportFormat
  /** Standard output if absent. */
  file?: string
}

const OUTPUT_USAGE_HINT =
  'Follow each --format with its own --output, as in --format sarif --output out.sarif --format text.'

function validateOutputs(outputs: ReportOutput[]): void {
  const stdoutFormats = outputs.filter(({ file }) => file === undefined).map(({ format }) => format)
  // GitHub annotations are log lines, so they can share standard output with the text report.
  if (stdoutFormats.length > 1 && stdoutFormats.join() !== 'text,github') {
    throw new UserError(`${stdoutFormats.join(' and ')} would be mixed on standard output`, OUTPUT_USAGE_HINT)
  }
  const files = outputs.flatMap(({ file }) => (file === undefined ? [] : resolveSymlinks(file)))
  if (new Set(files).size < files.length)
    throw new UserError('Two formats would be written to the same file.', OUTPUT_USAGE_HINT)
}

/** Pairs each `--output` with the preceding `--format`, or with the first format if none precedes it. */
export function parseReportOutputs(tokens: ArgumentTokens): ReportOutput[] {
  const flags = tokens.filter((token) => token.type === 'flag')
  const formats = flags.filter(({ flag }) => flag === 'format').map(({ input }) => input as ReportFormat)
  const outputs: ReportOutput[] = formats.length > 0 ? formats.map((format) => ({ format })) : [{ format: 'text' }]
  let formatCount = 0
  for (const { flag, input } of flags) {
    if (flag === 'format') formatCount++
    if (flag !== 'output') continue
    const output = outputs[Math.max(formatCount - 1, 0)]!
    if (output.file !== undefined)
      throw new UserError(`--format ${output.format} has two --output flags.`, OUTPUT_USAGE_HINT)
    output.file = input
  }
  outputs.sort((a, b) => REPORT_FORMATS.indexOf(a.format) - REPORT_FORMATS.indexOf(b.format))
  validateOutputs(outputs)
  return outputs
}

export interface PublishOptions {
  outputs: ReportOutput[]
  gate?: FailureGate
  showsAdvice: boolean
  toolVersion: string
  inputFlags?: RenderOptions['inputFlags']
}

async function writeOutput(file: string, chunks: Iterable<string>): Promise<void> {
  await mkdir(dirname(file), { recursive: true })
  const stats = statSync(file, { throwIfNoEntry: false })
  // Writing in place would also change the file's other hard links, which may be Terraform files.
  const path = stats?.isFile() && stats.nlink > 1 ? resolveSymlinks(file) : undefined
  if (path) await rm(path)
  await writeFile(file, chunks)
}

/** Writes `report` to each of `outputs`, and returns the exit code for `gate`. */
export async function publishReport(report: Report, { outputs, gate, ...settings }: PublishOptions): Promise<number> {
  const options = {
    ...settings,
    gate: gate ?? getDefaultGate(report),
    printedBaseRef: getPrintedBaseRef(report, process.env),
  }
  for (const { format, file } of outputs) {
    if (file === undefined) {
      const style = { palette: selectPalette(process.stdout), width: getOutputWidth(process.stdout) }
      // Each write is awaited, since a pipe would otherwise queue the whole report in memory.
      for (const chunk of await renderReport(format, report, { ...options, ...style }))
        await new Promise((resolve) => process.stdout.write(chunk, resolve))
    } else {
      await writeOutput(file, await renderReport(format, report, { ...options, palette: NO_COLOUR_PALETTE, width: 80 }))
    }
  }
  assertNoUnreadableRoots(report.unreadable)
  return report.roots.some((root) => failsGate(report, root, options.gate)) ? EXIT_CODES.rejected : EXIT_CODES.passed
}
