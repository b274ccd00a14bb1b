// Finds the Terraform commands in the YAML of GitHub Actions, Azure Pipelines, GitLab CI and similar systems.
import { loadLibrary } from '../../../hcl/library.ts'
import { createPlaceholder, type ScriptCommand } from './model.ts'
import {
  expandScriptText,
  joinScriptPaths,
  listShellCommands,
  selectTerraformVariables,
  type ShellContext,
} from './shell-commands.ts'

type YamlMapping = Record<string, unknown>
type MatrixRow = [name: string, value: unknown][]

const SCRIPT_KEYS = ['before_script', 'run', 'script', 'bash', 'pwsh', 'powershell', 'inlineScript', 'cmds', 'commands']
/** The values of a larger matrix are unknown. */
const MAX_MATRIX_ROWS = 64

function toMapping(node: unknown): YamlMapping {
  return typeof node === 'object' && node !== null && !Array.isArray(node) ? (node as YamlMapping) : {}
}

function toList(node: unknown): unknown[] {
  return [node ?? []].flat(Infinity)
}

function listEntries(node: unknown): MatrixRow {
  return Object.entries(toMapping(node))
}

/** Returns one row for each combination of the values of `axes`. */
function combineAxes(axes: MatrixRow): MatrixRow[] {
  const rowCount = axes.reduce((count, [, values]) => count * toList(values).length, 1)
  if (rowCount === 0 || rowCount > MAX_MATRIX_ROWS) return [[]]
  return axes.reduce<MatrixRow[]>(
    (rows, [name, values]) => rows.flatMap((row) => toList(values).map((value): MatrixRow => [...row, [name, value]])),
    [[]],
  )
}

/** GitHub's matrix has a list for each name, Azure's a mapping for each row, and GitLab's is a list of the first kind. */
function listMatrixRows(job: YamlMapping): MatrixRow[] {
  const matrix = toMapping(job.strategy).matrix ?? toMapping(job.parallel).matrix
  if (Array.isArray(matrix)) return matrix.flatMap((axes) => combineAxes(listEntries(axes)))
  const axes = listEntries(matrix).filter(([name]) => name !== 'include' && name !== 'exclude')
  if (axes.some(([, row]) => listEntries(row).length > 0)) return axes.map(([, row]) => listEntries(row))
  const matches = (row: MatrixRow, [name, value]: MatrixRow[number]): boolean =>
    row.some(([otherName, otherValue]) => otherName === name && otherValue === value)
  const isAxis = ([name]: MatrixRow[number]): boolean => axes.some(([axisName]) => axisName === name)
  const [included = [], excluded = []] = ['include', 'exclude'].map((key) =>
    toList(toMapping(matrix)[key]).map(listEntries),
  )
  const rows = (axes.length > 0 ? combineAxes(axes) : []).filter(
    (row) => !excluded.some((entries) => entries.every((entry) => matches(row, entry))),
  )
  const extendsRow = (entries: MatrixRow, row: MatrixRow): boolean =>
    entries.filter(isAxis).every((entry) => matches(row, entry))
  return [
    ...rows.map((row) => [...row, ...included.filter((entries) => extendsRow(entries, row)).flat()]),
    ...included.filter((entries) => !rows.some((row) => extendsRow(entries, row))),
  ].map((row) =>
    row.flatMap(([name, value]): MatrixRow => [
      [`matrix.${name}`, value],
      ...listEntries(value).map(([key, item]): MatrixRow[number] => [`matrix.${name}.${key}`, item]),
    ]),
  )
}

/** Azure Pipelines also takes a list of `name` and `value`, and GitLab a mapping with `value`. */
function listDeclaredVariables(node: YamlMapping): MatrixRow {
  return [node.variables, node.env].flatMap((declared) =>
    Array.isArray(declared)
      ? declared
          .map(toMapping)
          .flatMap(({ name, value }): MatrixRow => (typeof name === 'string' ? [[name, value]] : []))
      : listEntries(declared).map(([name, value]): MatrixRow[number] => [name, toMapping(value).value ?? value]),
  )
}

function createChildContext(parent: ShellContext, node: YamlMapping, row: MatrixRow): ShellContext {
  const variables = new Map(parent.variables)
  // A row is read by `env`, and overrides `variables`.
  for (const [name, value] of [...row, ...listDeclaredVariables(node), ...row])
    variables.set(name, typeof value === 'string' ? expandScriptText(value, variables) : createPlaceholder(name))
  const directory =
    node['working-directory'] ??
    node.workingDirectory ??
    node.dir ??
    toMapping(toMapping(node.defaults).run)['working-directory']
  return {
    variables,
    directory:
      typeof directory === 'string' ? joinScriptPaths('', expandScriptText(directory, variables)) : parent.directory,
  }
}

/** The Terraform tasks of Azure Pipelines take the subcommand and its options as inputs. */
function getScriptText(node: YamlMapping): string {
  const taskCommand =
    /^(plan|apply)$/.test(String(node.command)) &&
    `terraform ${node.command} ${node.commandOptions ?? node.args ?? ''}`.replaceAll('\n', ' ')
  return [taskCommand, ...SCRIPT_KEYS.flatMap((key) => toList(node[key]))]
    .filter((line) => typeof line === 'string')
    .join('\n')
}

/** Merges into a GitLab `job` the jobs that it `extends`. */
function resolveExtends(job: YamlMapping, pipeline: YamlMapping, depth = 0): YamlMapping {
  if (job.extends === undefined || depth > 3) return job
  const parents = toList(job.extends)
    .slice(0, 8)
    .map((name) => resolveExtends(toMapping(pipeline[String(name)]), pipeline, depth + 1))
  const variables = Object.assign({}, ...[...parents, job].map((part) => toMapping(part.variables))) as YamlMapping
  return Object.assign({}, ...parents, job, { variables }) as YamlMapping
}

/** Returns no command if `text` is not YAML. */
export function listPipelineCommands(text: string): ScriptCommand[] {
  let pipeline: YamlMapping
  try {
    // The failsafe schema keeps `1.30` and `no` as they are written.
    const options = { schema: 'failsafe', merge: true, logLevel: 'silent', uniqueKeys: false } as const
    pipeline = toMapping(loadLibrary<typeof import('yaml')>('yaml').parse(text, options))
  } catch {
    return []
  }

  function visitNode(node: unknown, parent: ShellContext): ScriptCommand[] {
    if (Array.isArray(node)) return node.flatMap((item) => visitNode(item, parent))
    if (typeof node !== 'object' || node === null) return []
    const mapping = resolveExtends(toMapping(node), pipeline)
    const rows = listMatrixRows(mapping)
    return (rows.length > 0 && rows.length <= MAX_MATRIX_ROWS ? rows : [[]]).flatMap((row) => {
      const context = createChildContext(parent, mapping, row)
      const commands = [
        ...listShellCommands(getScriptText(mapping), context),
        // A GitLab job whose name starts with a dot is only a template.
        ...listEntries(mapping).flatMap(([key, child]) => (key.startsWith('.') ? [] : visitNode(child, context))),
      ]
      const variables = selectTerraformVariables(context.variables)
      const setsVariable = variables.entries().some(([name, value]) => parent.variables.get(`TF_VAR_${name}`) !== value)
      return commands.length === 0 && setsVariable
        ? [{ directory: context.directory, variables, flags: [], isImplied: true }]
        : commands
    })
  }
  return visitNode(pipeline, { directory: '', variables: new Map() })
}
