import { dirname, join, resolve } from 'node:path'
import { failEvaluation } from '../../hcl/evaluator/failure.ts'
import { Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { TERRAGRUNT_FILE } from '../files/file-names.ts'
import { findRepositoryRoot, getRelativePath } from '../files/paths.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import { readVariableFileLayer } from '../variables/variable-layers.ts'

/** The members of `TerragruntConfig` that Terragrunt's built-in functions use. */
export interface TerragruntFunctionContext {
  path: string
  directory: string
  context: { directory: string; sources: SourceLoader; env: NodeJS.ProcessEnv }
  getParentDirectory(): string
  readConfig(path: string, directory: string): { toExposedValue(): Value }
}

const COMMON_COMMANDS = ['apply', 'destroy', 'import', 'plan', 'refresh']

/** The `commands` variable. Each `get_terraform_commands_that_need_*` function returns one of its lists. */
export const TERRAFORM_COMMAND_GROUPS: Record<string, string[]> = {
  accept_vars: ['apply', 'console', 'destroy', 'import', 'plan', 'push', 'refresh'],
  accept_locking: [...COMMON_COMMANDS, 'taint', 'untaint'],
  accept_input: ['apply', 'import', 'init', 'plan', 'refresh'],
  accept_parallelism: ['apply', 'plan', 'destroy'],
}

const MISSING_FILE = 'a file that does not exist'

function callPathFunction(name: string, config: TerragruntFunctionContext): string | undefined {
  const { directory, context } = config
  switch (name) {
    case 'get_terragrunt_dir':
      return directory
    case 'get_original_terragrunt_dir':
      return context.directory
    case 'get_parent_terragrunt_dir':
      return config.getParentDirectory()
    case 'path_relative_to_include':
      return getRelativePath(config.getParentDirectory(), directory)
    case 'path_relative_from_include':
      return getRelativePath(directory, config.getParentDirectory())
    case 'get_repo_root':
      return findRepositoryRoot(directory)
    case 'get_path_to_repo_root':
      return getRelativePath(directory, findRepositoryRoot(directory))
    case 'get_path_from_repo_root':
      return getRelativePath(findRepositoryRoot(directory), directory)
    default:
      return undefined
  }
}

function callReadingFunction(
  name: string,
  config: TerragruntFunctionContext,
  [firstArgument, fallback]: Value[],
): Value | undefined {
  const { sources, env } = config.context
  const { mounts } = sources
  const getFallback = (): Value => (fallback === undefined ? failEvaluation(MISSING_FILE) : fallback)
  if (name === 'find_in_parent_folders') {
    for (let directory = config.directory; directory !== dirname(directory); directory = dirname(directory)) {
      const path = join(dirname(directory), String(firstArgument ?? TERRAGRUNT_FILE))
      if (mounts.exists(path)) return path
    }
    return getFallback()
  }
  if (typeof firstArgument !== 'string') return undefined
  const fileRelativePath = resolve(dirname(config.path), firstArgument)
  const unitRelativePath = resolve(config.directory, firstArgument)
  switch (name) {
    case 'get_env':
      return env[firstArgument] ?? fallback
    case 'mark_as_read':
      return firstArgument
    case 'fileexists':
      return mounts.exists(fileRelativePath)
    case 'file':
      return mounts.exists(fileRelativePath)
        ? sources.loadText(mounts.resolveOriginalPath(fileRelativePath))
        : failEvaluation(MISSING_FILE)
    case 'read_terragrunt_config':
      return mounts.exists(unitRelativePath)
        ? config.readConfig(unitRelativePath, dirname(unitRelativePath)).toExposedValue()
        : getFallback()
    case 'read_tfvars_file': {
      if (!mounts.exists(unitRelativePath)) return failEvaluation(MISSING_FILE)
      const layer = readVariableFileLayer(sources.loadFile(mounts.resolveOriginalPath(unitRelativePath)))
      return JSON.stringify(Object.fromEntries(layer.map(([key, { value }]) => [key, value])))
    }
    default:
      return undefined
  }
}

/** Calls the Terragrunt built-in `name`. Returns undefined for an unsupported function, such as `run_cmd`. */
export function callTerragruntFunction(
  name: string,
  args: Value[],
  config: TerragruntFunctionContext,
): Value | undefined {
  const [firstArgument] = args
  // An argument's failure arrives as an unknown value, and `try` must still catch it.
  if (
    firstArgument instanceof Unknown &&
    firstArgument.causes.length > 0 &&
    firstArgument.causes.every((cause) => cause.name === MISSING_FILE)
  )
    failEvaluation(MISSING_FILE)
  if (firstArgument !== undefined && typeof firstArgument !== 'string') return undefined
  const commandGroup = /^get_terraform_commands_that_need_(\w+)$/.exec(name)?.[1]
  if (commandGroup) return TERRAFORM_COMMAND_GROUPS[`accept_${commandGroup}`]
  return callPathFunction(name, config) ?? callReadingFunction(name, config, args)
}
