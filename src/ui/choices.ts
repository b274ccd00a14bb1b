import type { PlanOptions, ProjectOptions } from '../planner/options.ts'
import { formatHiddenAssignment, quoteShellArgument, quoteShellPath } from '../report/terminal/shell-quoting.ts'

/**
 * The command-line options, updated by the user's input in the planner. They determine the equivalent `patch` command.
 */
export interface PlannerChoices {
  projectOptions: ProjectOptions
  options: PlanOptions
  out?: string
  showsAdvice: boolean
  /** The variables whose values were typed unmasked. No other variable's value is printed. */
  printableVariables?: string[]
}

export function withSelectedRoots(choices: PlannerChoices, paths: string[]): PlannerChoices {
  const { projectOptions } = choices
  const stateFilesByRoot = new Map(
    [...(projectOptions.stateFilesByRoot ?? [])].filter(([path]) => paths.includes(path)),
  )
  return { ...choices, projectOptions: { ...projectOptions, roots: paths, stateFilesByRoot } }
}

function formatVariableArguments({ projectOptions, printableVariables = [] }: PlannerChoices): {
  args: string[]
  hiddenVariables: string[]
} {
  const hiddenVariables = new Set<string>()
  const args = (projectOptions.variables ?? []).flatMap((variable) => {
    if ('file' in variable) return ['--var-file', quoteShellPath(variable.file)]
    const name = variable.assignment.split('=', 1)[0]!
    if (printableVariables.includes(name)) return ['--var', quoteShellArgument(variable.assignment)]
    const { argument, shellVariable } = formatHiddenAssignment(variable.assignment)
    hiddenVariables.add(shellVariable)
    return ['--var', argument]
  })
  return { args, hiddenVariables: [...hiddenVariables] }
}

/** Returns the lines that show the `patch` command equivalent to `choices`. */
export function formatEquivalentCommand(choices: PlannerChoices, apply: boolean): string[] {
  const { projectOptions, options, out } = choices
  const formatFlag = (name: string, values: string | string[] | undefined, quote = quoteShellArgument): string[] =>
    [values ?? []].flat().flatMap((value) => [`--${name}`, quote(value)])
  const booleanFlags = {
    stepwise: options.stepwise && !apply,
    'no-edits': options.noEdits,
    'pull-state': options.pullsState,
    'require-state': options.requiresState,
    'copy-shared-modules': options.copySharedModules,
    apply,
  }
  const { args: words, hiddenVariables: hidden } = formatVariableArguments(choices)
  const command = [
    'aks-upgrade patch',
    ...(projectOptions.directory === '.' ? [] : [quoteShellPath(projectOptions.directory)]),
    ...formatFlag('root', projectOptions.roots, quoteShellPath),
    ...formatFlag('provider', projectOptions.provider?.name),
    ...formatFlag('from', options.from),
    ...formatFlag('to', options.to),
    ...formatFlag('state', projectOptions.stateFile, quoteShellPath),
    ...formatFlag(
      'root-state',
      [...(projectOptions.stateFilesByRoot ?? [])].map((entry) => entry.join('=')),
      quoteShellPath,
    ),
    ...words,
    ...formatFlag('matrix', projectOptions.matrixFiles, quoteShellPath),
    ...(projectOptions.today === projectOptions.env?.AKS_UPGRADE_TODAY
      ? []
      : formatFlag('today', projectOptions.today)),
    ...formatFlag('leave-out', options.leaveOut),
    ...formatFlag('accept', options.accept),
    ...formatFlag('trial', options.trial),
    ...formatFlag('terraform', options.executable),
    ...formatFlag('timeout', options.timeoutSeconds?.toString()),
    ...formatFlag('out', out, quoteShellPath),
    ...Object.entries(booleanFlags).flatMap(([name, isEnabled]) => (isEnabled ? `--${name}` : [])),
  ]
  return [
    `  ${command.join(' ')}`,
    ...(hidden.length > 0 ? [`Values are not shown: set ${hidden.join(', ')} first.`] : []),
  ]
}
