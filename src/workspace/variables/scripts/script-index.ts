// Reads the scripts of a repository, and assigns their Terraform commands to the roots that they may run in.
import { basename, dirname, resolve } from 'node:path'
import { UserError } from '../../../errors.ts'
import { getRelativePath } from '../../files/paths.ts'
import { readDataTextFile } from '../../files/text-file.ts'
import { LIMITS } from '../../limits.ts'
import { catchUserError } from '../../user-errors.ts'
import { hasPlaceholder, type ScriptCommand, type ScriptText, toPathPatternSource } from './model.ts'
import { listPipelineCommands } from './pipeline-commands.ts'
import { listMakeCommands, listShellCommands, REPOSITORY_PREFIX, selectTerraformVariables } from './shell-commands.ts'

const SHELL_FILE_PATTERN = /\.(sh|bash|ps1)$|^(Jenkinsfile|[jJ]ustfile)$/
const MAKE_FILE_PATTERN = /^(GNUm|[mM])akefile$|\.mk$/
const PIPELINE_PATH_PATTERN =
  /(^|[/._-])(github|gitlab|circleci|azuredevops|azdo|ado|devops|pipelines?|workflows?|ci|cd|cicd|taskfile)[/._-]/i
/** Matches the path of a pipeline that does not deploy the environments that users keep. */
const TEST_PATH_PATTERN = /(^|[/._-])(tests?|e2e|examples?|preview|destroy|taskfile)[/._-]/i

export interface RootScriptCommand extends ScriptCommand {
  /** The absolute path of the script. */
  path: string
  /** True if a pipeline runs the command in this very root. Any other command only may run there. */
  isCertain: boolean
}

export interface ScriptIndex {
  /** Lists the commands that may run in the root `directory`, which declares `variables`. */
  listCommands(directory: string, variables: ReadonlyMap<string, unknown>): RootScriptCommand[]
}

/** Whether the file `name` in `directory` may run Terraform. Other YAML files, such as manifests, are not read. */
export function isScriptFile(repository: string, directory: string, name: string): boolean {
  if (name.endsWith('.tf')) return false
  if (!/\.ya?ml$/.test(name)) return SHELL_FILE_PATTERN.test(name) || MAKE_FILE_PATTERN.test(name)
  return PIPELINE_PATH_PATTERN.test(`${directory.slice(repository.length).replaceAll('\\', '/')}/${name}`)
}

function listScriptCommands(path: string, text: string): ScriptCommand[] {
  if (/\.ya?ml$/.test(path)) return listPipelineCommands(text)
  const context = { directory: '', variables: new Map<string, ScriptText>() }
  const commands = MAKE_FILE_PATTERN.test(basename(path))
    ? listMakeCommands(text, context.variables)
    : listShellCommands(text, context)
  const variables = selectTerraformVariables(context.variables)
  return commands.length === 0 && variables.size > 0
    ? [{ directory: '', variables, flags: [], isImplied: true }]
    : commands
}

/** `configurationDirectories` are all the directories of `repository` that have configuration files. */
export function buildScriptIndex(repository: string, paths: string[], configurationDirectories: string[]): ScriptIndex {
  const scripts = paths.flatMap((path) => {
    const text = catchUserError(() => readDataTextFile(path, LIMITS.scriptBytes))
    return text instanceof UserError || !/terraform|tofu|TF_VAR_|-var/i.test(text) ? [] : { path, text }
  })
  if (!scripts.some(({ text }) => /(?<!\w)-var\b|TF_VAR_/.test(text))) return { listCommands: () => [] }

  const directories = new Set(configurationDirectories)
  const commandsByDirectory = new Map<string, RootScriptCommand[]>()
  const unassignedCommands: { command: RootScriptCommand; pattern?: RegExp }[] = []
  for (const { path, text } of scripts) {
    const isPipeline = /\.ya?ml$/.test(path)
    const isCertain = isPipeline && !TEST_PATH_PATTERN.test(getRelativePath(repository, path))
    for (const command of listScriptCommands(path, text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))) {
      const relativePath = command.directory.replace(REPOSITORY_PREFIX, '.')
      const directory = (isPipeline ? [repository, dirname(path)] : [dirname(path), repository])
        .map((parent) => resolve(parent, relativePath))
        .find((candidate) => directories.has(candidate))
      if (directory) {
        commandsByDirectory
          .getOrInsert(directory, [])
          .push({ ...command, path, isCertain: isCertain && !command.isImplied })
        continue
      }
      // The start of the path is often computed, as in `cd "$(dirname "$0")/../infra"`.
      const suffix = relativePath.replace(/^((\.\.?|\uE001[^\uE002]*\uE002)(\/|$))+|\/$/g, '')
      const pattern = suffix ? new RegExp(`(^|/)${toPathPatternSource(suffix)}$`) : undefined
      unassignedCommands.push({ command: { ...command, path, isCertain: false }, pattern })
    }
  }
  return {
    listCommands(directory, variables) {
      const relativePath = getRelativePath(repository, directory)
      // Terraform rejects a `-var` that the root does not declare.
      const declaresFlags = ({ flags }: ScriptCommand): boolean =>
        flags.every(
          (flag) =>
            'file' in flag ||
            hasPlaceholder(flag.assignment.split('=')[0]!) ||
            variables.has(flag.assignment.split('=')[0]!),
        )
      return [
        ...(commandsByDirectory.get(directory) ?? []).filter(declaresFlags),
        ...unassignedCommands
          .filter(({ command, pattern }) => (pattern?.test(relativePath) ?? true) && declaresFlags(command))
          .map(({ command }) => command),
      ]
    },
  }
}
