import { sep } from 'node:path'
import { Errors } from '@oclif/core'
import { UserError } from '../../errors.ts'
import { escapeMultiline, escapeSingleLine } from '../../report/terminal/escape-text.ts'
import { selectPalette } from '../../report/terminal/palette.ts'
import { formatFileLocation } from '../../report/wording.ts'
import { EXIT_CODES } from './exit-codes.ts'

/** The user pressed Ctrl-C, or the job was cancelled. */
export class InterruptedError extends Error {}

/** oclif quotes the arguments that it rejects, and a mistyped `-var=password=…` contains a secret. */
function redactArgumentValues(message: string): string {
  return message.replace(/^((?:Nonexistent flags?|Unexpected arguments?): [^=]*=).*/s, '$1…')
}

/** Removes oclif's boilerplate from `message`, and the `=true` that it appends to boolean flags. */
function simplifyParserMessage(message: string): string {
  return message
    .replace(/^The following errors? occurred:\s+/, '')
    .replace(/^Parsing (--[\w-]+)\s+/, '$1: ')
    .replace('\nSee more help with --help', '')
    .replace(/(--[\w-]+)=true(?= cannot)/g, '$1')
}

/** Makes `file` relative if it is inside the working directory. */
function shortenPath(file: string): string {
  const prefix = process.cwd() + sep
  return file.startsWith(prefix) ? file.slice(prefix.length) : file
}

function describeError(error: unknown): { cause: string; nextStep: string } {
  if (error instanceof UserError) {
    const { location } = error
    const locationPrefix = location
      ? `${escapeSingleLine(formatFileLocation({ ...location, file: shortenPath(location.file) }))}: `
      : ''
    return { cause: locationPrefix + simplifyParserMessage(error.message), nextStep: error.nextStep }
  }
  if (error instanceof Errors.CLIError || (error instanceof Error && 'oclif' in error)) {
    const cause = redactArgumentValues(simplifyParserMessage(error.message))
    return { cause, nextStep: 'Run the command with --help to see what it takes.' }
  }
  if (error instanceof Error && 'syscall' in error) {
    return { cause: error.message, nextStep: 'Check the path, its permissions and the free space, then try again.' }
  }
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error)
  return { cause, nextStep: 'This is a bug in aks-upgrade. Please report it with the text above.' }
}

/** Prints the cause of `error` and the next step to standard error, and sets the exit code. */
export function reportFailure(error: unknown): void {
  if (error instanceof Errors.ExitError) {
    process.exitCode = error.oclif.exit
  } else if (error instanceof InterruptedError) {
    process.stderr.write('Interrupted.\n')
    process.exitCode = EXIT_CODES.interrupted
  } else {
    const { cause, nextStep } = describeError(error)
    const palette = selectPalette(process.stderr)
    process.stderr.write(
      `${palette.red('Error:')} ${escapeMultiline(cause)}\n${palette.bold('Next:')} ${escapeMultiline(nextStep)}\n`,
    )
    process.exitCode = EXIT_CODES.failed
  }
}
