import stripAnsi from 'strip-ansi'
import type { TrialConfiguration, TerraformError } from '../configuration/model.ts'

const SOURCE_EXCERPT = /^ {2}(with|on) /
const SOURCE_POSITION = /((?:module\.[\w-]+[\\/])*main\.tf)(?: line |:)(\d+)(?:,[\d,-]*\d)?/
/** Advice that concerns the trial's own configuration, which the user cannot inspect. */
const SANDBOX_ADVICE = /^To see which modules are currently depending on /

function parseProblem(report: string, configuration?: TrialConfiguration): TerraformError {
  const paragraphs = report.replace(/^Error: /, '').split(/\n\s*\n/)
  // The excerpt quotes the source and the values in it, so only its position is kept.
  const excerpt = paragraphs.find((paragraph) => SOURCE_EXCERPT.test(paragraph)) ?? ''
  const [summary, ...details] = paragraphs.filter(
    (paragraph) => !SOURCE_EXCERPT.test(paragraph) && !SANDBOX_ADVICE.test(paragraph) && /\S/.test(paragraph),
  )
  const [, path, lineNumber] = SOURCE_POSITION.exec(excerpt) ?? SOURCE_POSITION.exec(report) ?? []
  const message = [summary, details.join(' ')].filter(Boolean).join(': ')
  return {
    message: message
      .replace(new RegExp(`( at )?${SOURCE_POSITION.source}:?`, 'g'), '')
      .replace(/\s+/g, ' ')
      .trim(),
    address: /^ {2}with (.+),$/m.exec(excerpt)?.[1],
    line: path ? configuration?.findLine(path, Number(lineNumber)) : undefined,
    configuration,
  }
}

/** The text of each error in the `output` of a failed command. */
export function splitErrorReports(output: string): string[] {
  return stripAnsi(output)
    .replaceAll('\r', '')
    .split(/^(?=Error: |Warning: |Stack trace from |panic: )/m)
    .filter((report) => report.startsWith('Error: '))
}

/** Parses the text `output` of a failed command, whose format is stable from 0.13 on. Returns at least one problem. */
export function parseTerraformErrors(output: string, configuration?: TrialConfiguration): TerraformError[] {
  const problems = splitErrorReports(output).map((report) => parseProblem(report, configuration))
  if (problems.length > 0) return problems
  return [{ message: output.trim().split('\n')[0] || 'The command failed without an error message.', configuration }]
}

export function getTerraformErrorSummary({ message }: TerraformError): string {
  return message.split(':')[0]!
}

/** Releases word the same error differently, so errors with the same location count as equal. */
export function getTerraformErrorLocationKey({ line, message }: TerraformError): string {
  return line?.member ?? line?.owner ?? message
}

export function subtractTerraformErrors(problems: TerraformError[], knownProblems: TerraformError[]): TerraformError[] {
  const locationKeys = new Set(knownProblems.map(getTerraformErrorLocationKey))
  return problems.filter((problem) => !locationKeys.has(getTerraformErrorLocationKey(problem)))
}

/**
 * Old Terraform versions accept such an output without `sensitive`. The copy adds the flag and still plans the output.
 */
export function isUnmarkedSensitiveOutput({ message }: TerraformError): boolean {
  return message.startsWith('Output refers to sensitive')
}
