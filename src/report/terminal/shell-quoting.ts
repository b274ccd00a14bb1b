import { disambiguatePath, quoteShellText } from '../../quote-shell-text.ts'
import { escapeSingleLine } from './escape-text.ts'

/** Quotes `text` as one argument of a printed command. */
export function quoteShellArgument(text: string): string {
  return escapeSingleLine(quoteShellText(text))
}

/** Quotes `path`, with `./` prepended if it could be parsed as a flag. */
export function quoteShellPath(path: string): string {
  return quoteShellArgument(disambiguatePath(path))
}

/** Formats the `--var` value `assignment` with a reference to `shellVariable` in place of its value. */
export function formatHiddenAssignment(assignment: string): { argument: string; shellVariable: string } {
  const name = assignment.split('=', 1)[0]!
  const shellVariable = `TF_VAR_${name.replace(/\W/g, '_')}`
  return { argument: `"${name.replace(/[^\p{L}\p{N}_-]/gu, '_')}=$${shellVariable}"`, shellVariable }
}
