/** Text in which `createPlaceholder` marks each part that only the running script knows. */
export type ScriptText = string

export type ScriptFlag = { assignment: ScriptText } | { file: ScriptText }

/** A `plan` or `apply` in a CI pipeline, a Makefile or a shell script. Its values may be secrets. */
export interface ScriptCommand {
  /** The working directory, relative to the repository or to the script; empty if the script does not set one. */
  directory: ScriptText
  /** The `TF_VAR_*` variables, by the name of the Terraform variable. */
  variables: Map<string, ScriptText>
  /** `-var` and `-var-file`, lowest precedence first. */
  flags: ScriptFlag[]
  /** True if the script only sets `TF_VAR_*`, and leaves the command to another script or an action. */
  isImplied?: boolean
}

/** Matches a placeholder, with the name of its script variable in group 1. Private-use characters delimit it. */
export const PLACEHOLDER_PATTERN = /\uE001([^\uE002]*)\uE002/g

/** A path with more placeholders matches nothing, since matching backtracks over each. */
const MAX_PATH_PLACEHOLDERS = 4

export function createPlaceholder(name = ''): ScriptText {
  return `\uE001${name.replace(/\W/g, '_')}\uE002`
}

export function hasPlaceholder(text: ScriptText): boolean {
  return text.includes('\uE001')
}

/** Converts `text` to the source of a regular expression, with one group for each placeholder. */
export function toPathPatternSource(text: ScriptText): string {
  const parts = text.split(PLACEHOLDER_PATTERN)
  if (parts.length > 2 * MAX_PATH_PLACEHOLDERS + 1) return '(?!)'
  // A placeholder in front of an extension stands for one word, so that `prod.secrets.tfvars` is no stage.
  const getGroup = (index: number): string => (parts[index + 1]!.startsWith('.') ? '([^./]+)' : '(.+?)')
  return parts.map((part, index) => (index % 2 === 0 ? RegExp.escape(part) : getGroup(index))).join('')
}
