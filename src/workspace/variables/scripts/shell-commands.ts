// Finds the Terraform commands in shell, PowerShell and Make text. Nothing is run, and other commands are skipped.
import { posix } from 'node:path'
import { createPlaceholder, type ScriptCommand, type ScriptFlag, type ScriptText } from './model.ts'

export interface ShellContext {
  directory: ScriptText
  /** Environment variables, and the values of a pipeline's expressions, such as `matrix.stage`. */
  variables: Map<string, ScriptText>
}

/** Matches `${{ a.b }}`, `$(NAME)`, `${NAME}`, `$env:NAME`, `$NAME`, and then any other expansion. */
const EXPANSION_PATTERN =
  /\$\{\{\s*(.{0,200}?)\s*\}\}|\$\(([\w.-]+)\)|\$\{(\w+)\}|\$(?:env:)?(\w+)|\$\((?:[^()\n]|\([^()\n]*\)){0,500}\)|\$\{[^}\n]{0,200}\}|`[^`\n]{1,500}`|\$[@*]/g
const TOKEN_PATTERN = /(?<=^|\s)#.*|([;&|()]+)|((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\;&|()])+)/g
const QUOTED_PATTERN = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/g
const PROGRAM_PATTERN = /(^|[/\\@])(terraform|tofu)(\.exe|:\S+)?$|^@?\uE001\w*(tf|terraform|tofu)\w*\uE002$/i
const REPOSITORY_VARIABLE_PATTERN =
  /^(github[._]workspace|CI_PROJECT_DIR|(System[._]DefaultWorking|Build[._]Sources)Directory|BITBUCKET_CLONE_DIR)$/i
/** The options of `plan` and `apply` that may be followed by their value as another word. */
const VALUE_OPTION_PATTERN = /^--?(var|var-file|out|target|replace|state|parallelism|lock-timeout)$/
/** Stops the exponential growth of variables that are defined by doubling each other. */
const MAX_EXPANDED_LENGTH = 10_000

/** The prefix of a path that is relative to the repository, whatever the working directory. */
export const REPOSITORY_PREFIX = '\uE003'

export function expandScriptText(text: string, variables: ReadonlyMap<string, ScriptText>): ScriptText {
  return text.replace(EXPANSION_PATTERN, (_match, expression?: string, ...names: (string | undefined)[]) => {
    const name = expression?.replace(/^(env|variables)\./, '') ?? names.slice(0, 3).find(Boolean) ?? ''
    if (REPOSITORY_VARIABLE_PATTERN.test(name)) return REPOSITORY_PREFIX
    const value = variables.get(name)
    return value !== undefined && value.length <= MAX_EXPANDED_LENGTH ? value : createPlaceholder(name)
  })
}

/** Splits `line` into commands, each a list of unquoted words. */
function splitCommands(line: ScriptText): ScriptText[][] {
  const commands: ScriptText[][] = [[]]
  for (const [, operator, word] of line.matchAll(TOKEN_PATTERN)) {
    if (operator) commands.push([])
    else if (word)
      commands
        .at(-1)!
        .push(
          word.replace(
            QUOTED_PATTERN,
            (_match, single, double, escaped) => single ?? double?.replace(/\\(["\\$])/g, '$1') ?? escaped,
          ),
        )
  }
  return commands
}

export function joinScriptPaths(directory: ScriptText, path: ScriptText): ScriptText {
  const normalizedPath = path.replaceAll('\\', '/')
  return path.startsWith(REPOSITORY_PREFIX) ? normalizedPath : posix.join(directory, normalizedPath)
}

export function selectTerraformVariables(variables: ReadonlyMap<string, ScriptText>): Map<string, ScriptText> {
  return new Map(
    variables.entries().flatMap(([name, text]) => (name.startsWith('TF_VAR_') ? [[name.slice(7), text] as const] : [])),
  )
}

/** Returns undefined for another subcommand, and for the apply of a saved plan, which takes no values. */
function parseTerraformArguments(
  words: ScriptText[],
  { directory, variables }: ShellContext,
): ScriptCommand | undefined {
  const subcommandIndex = words.findIndex((word) => !word.startsWith('-'))
  const subcommand = words[subcommandIndex] ?? ''
  const chdir = words.slice(0, subcommandIndex).find((word) => word.startsWith('-chdir='))
  const implicitWords = [`TF_CLI_ARGS_${subcommand}`, 'TF_CLI_ARGS'].flatMap(
    (name) => splitCommands(variables.get(name) ?? '')[0]!,
  )
  const remainingWords = [...implicitWords, ...words.slice(subcommandIndex + 1)].values()
  const flags: ScriptFlag[] = []
  let hasPlanFile = false
  for (const word of remainingWords) {
    if (/^\d?[<>]/.test(word)) break
    const text = VALUE_OPTION_PATTERN.test(word) ? `${word}=${remainingWords.next().value ?? ''}` : word
    const [, option, value] = /^--?(var|var-file)=(.+)$/s.exec(text) ?? []
    if (value) flags.push(option === 'var' ? { assignment: value } : { file: value })
    hasPlanFile ||= !word.startsWith('-')
  }
  const isDeployment =
    subcommand === 'plan' ||
    (subcommand === 'apply' ? !hasPlanFile || flags.length > 0 : subcommand.startsWith('\uE001') && flags.length > 0)
  if (!isDeployment || words.includes('-destroy')) return undefined
  return {
    directory: chdir ? joinScriptPaths(directory, chdir.slice('-chdir='.length)) : directory,
    variables: selectTerraformVariables(variables),
    flags,
  }
}

/** Lists the commands of `script`, and updates `context` with its assignments and directory changes. */
export function listShellCommands(script: string, context: ShellContext): ScriptCommand[] {
  const commands: ScriptCommand[] = []
  let branchDepth = 0

  function readCommand(words: ScriptText[], isConditional: boolean): void {
    const programIndex = words.findIndex((word) => PROGRAM_PATTERN.test(word) && !word.includes('='))
    const isAssignmentOnly = words.every((word) =>
      /^(\w+=|(export|local|readonly|declare|then|else|do|-\w)$)/.test(word),
    )
    // An assignment in front of a program applies to that program only.
    const variables = isAssignmentOnly ? context.variables : new Map(context.variables)
    for (const word of isAssignmentOnly ? words : words.slice(0, Math.max(programIndex, 0))) {
      const [, name, value] = /^(\w+)=(.*)$/s.exec(word) ?? []
      if (name) variables.set(name, isAssignmentOnly && isConditional ? createPlaceholder(name) : value!)
    }
    const [first = '', second] = words
    if (/^@?(cd|pushd|Set-Location)$/.test(first) && second)
      context.directory = joinScriptPaths(context.directory, second)
    if (first === 'for' && second) context.variables.delete(second)
    if (programIndex < 0 || /^@?(echo|printf|Write-\w+)$/.test(first)) return
    const command = parseTerraformArguments(words.slice(programIndex + 1), { directory: context.directory, variables })
    if (command) commands.push(command)
  }

  for (const line of script.replace(/[\\`]\n/g, ' ').split('\n')) {
    const posixLine = line.replace(/^\s*\$(?:env:)?(\w+)\s*=\s*/, '$1=')
    const commandList = splitCommands(expandScriptText(posixLine, context.variables))
    for (const [index, words] of commandList.entries()) {
      if (words[0] === 'if' || words[0] === 'case') branchDepth++
      if (words[0] === 'fi' || words[0] === 'esac') branchDepth--
      readCommand(words, branchDepth > 0 || index > 0)
    }
  }
  return commands
}

/** Each recipe line runs in its own shell. A variable that `?=` or a conditional sets is unknown. */
export function listMakeCommands(text: string, variables: Map<string, ScriptText>): ScriptCommand[] {
  const lines = text.replace(/\\\n/g, ' ').split('\n')
  const assignments = lines.flatMap((line) => {
    const match = /^(?:[\w-]+ *: +)?(?:export +)?(\w+) *([:?+!]*)= *([^#]*)/.exec(line)
    return match ? [match] : []
  })
  for (const [, name, operator, value] of assignments) {
    const expanded = expandScriptText(value!.trim(), variables)
    // A default that holds options or names the program is rarely overridden.
    const isOverridable = operator === '?' && !/^(-|terraform$|tofu$)/.test(expanded)
    if (operator === '+') variables.set(name!, `${variables.get(name!) ?? ''} ${expanded}`)
    else
      variables.set(
        name!,
        isOverridable || variables.has(name!) || operator === '!' ? createPlaceholder(name) : expanded,
      )
  }
  return lines
    .filter((line) => line.startsWith('\t'))
    .flatMap((line) => listShellCommands(line.replaceAll('$$', '$'), { directory: '', variables: new Map(variables) }))
}
