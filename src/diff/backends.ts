import { globSync } from 'node:fs'
import { printExpression, printValue } from '../hcl/printer/print.ts'
import type { Body, Expression } from '../hcl/syntax.ts'
import { readDataFile } from '../workspace/files/data-file.ts'
import { isConfigurationFile, STATE_FILE } from '../workspace/files/file-names.ts'
import type { Root } from '../workspace/model.ts'
import { findBackendBlock } from '../workspace/modules/module-queries.ts'
import { relativizeRepositoryPaths } from '../workspace/terragrunt/definitions.ts'

type Setting = [name: string, text: string]

interface Backend {
  type: string
  /** The arguments that select the state. */
  location: Setting[]
}

/** The backend arguments that select a state, as opposed to those that authenticate. */
const STATE_LOCATION_ARGUMENT =
  /^(key|path|(workspace_key_)?prefix|workspace_dir|address|bucket|organization|hostname|project|tags|(container_|storage_account_)?name)$/
/** The same for text that may hold other settings too, so that `name` and `path` prove nothing. */
const UNAMBIGUOUS_LOCATION_ARGUMENT = /^(key|bucket|container_name|storage_account_name)$/
const BACKEND_PATH_PATTERN = /backend/i
/** Matches the assignment of a string in native or JSON syntax. */
const ASSIGNMENT_PATTERN = /(?:^|\{|(?<=["\w]),)[ \t\uFEFF]*"?(\w+)"?[ \t]*[=:][ \t]*"([^"\n]*)"/gm

/** Sorts the items of `tags`, whose order selects nothing. */
function printSetting(value: Expression): string {
  if (value.kind === 'tuple') return String(value.items.map((item) => printExpression(item)).sort())
  if (value.kind !== 'object') return printExpression(value)
  return String(value.items.map((item) => `${printExpression(item.key)}=${printExpression(item.value)}`).sort())
}

function listLocationArguments({ attributes, blocks }: Body): Setting[] {
  const locationAttributes = attributes.filter(({ name }) => STATE_LOCATION_ARGUMENT.test(name))
  return [
    ...locationAttributes.map(({ name, value }): Setting => [name, printSetting(value)]),
    ...blocks.flatMap(({ type, body }): Setting[] => {
      const settings = listLocationArguments(body)
      // `name`, `prefix` and `tags` are alternative ways to select workspaces.
      const selector = settings.find(([name]) => name !== 'project')?.[0]
      return selector ? [...settings, [type, selector]] : settings
    }),
  ]
}

/** The backend block of `root`, completed by the `remote_state` of a Terragrunt unit. */
function readBackend({ tree, directory, readTerragruntTarget }: Root): Backend | undefined {
  const block = findBackendBlock(tree.module)
  const { backendType, backendConfig = {} } = readTerragruntTarget?.() ?? {}
  const type = block ? (block.labels[0] ?? block.type) : backendType
  const terragruntLocation = Object.entries(backendConfig).flatMap(([name, value]): Setting[] =>
    STATE_LOCATION_ARGUMENT.test(name) && typeof value === 'string'
      ? [[name, printValue(relativizeRepositoryPaths(value, directory))]]
      : [],
  )
  const defaults: Setting[] = type === 'local' ? [['path', printValue(STATE_FILE)]] : []
  const location = [
    ...new Map([...defaults, ...(block ? listLocationArguments(block.body) : []), ...terragruntLocation]),
  ]
  return type === undefined ? undefined : { type, location }
}

/** Lists the location arguments that `text` assigns, as `NAME in PATH`. */
function listTextSettings(path: string, text: string): Setting[] {
  const assignments = [...text.replace(/^[ \t]*(#|\/\/).*/gm, '').matchAll(ASSIGNMENT_PATTERN)]
  return [...Map.groupBy(assignments, ([, name]) => name!)]
    .filter(([name]) => UNAMBIGUOUS_LOCATION_ARGUMENT.test(name))
    .map(([name, matches]) => [`${name} in ${path}`, String(matches.map(([, , value]) => value).sort())])
}

/** The location arguments in the `-backend-config` files and generated backends of `root`. */
function listBackendFileSettings(root: Root): Setting[] {
  const { directory } = root
  const files = globSync('{,*/,*/*/}*.{tfbackend,hcl,conf,config,tfvars,json}', { cwd: directory })
    .filter((path) => BACKEND_PATH_PATTERN.test(path) && !isConfigurationFile(path))
    .map((path): [string, string] => [path, String(readDataFile(directory, path) ?? '')])
  const generatedFiles = [...(root.readTerragruntTarget?.().generatedTexts ?? [])].filter(([, text]) =>
    text.includes('backend "'),
  )
  return [...files, ...generatedFiles].flatMap(([path, text]) => listTextSettings(path, text))
}

function listChangedNames(before: Setting[], after: Setting[]): string[] {
  const oldTexts = new Map(before)
  return after.flatMap(([name, text]) => ((oldTexts.get(name) ?? text) === text ? [] : name))
}

/** Lists the settings of `before` whose argument has that value nowhere in `after`, so that they did not just move. */
function listRemovedNames(before: Setting[], after: Setting[]): string[] {
  const getKey = ([name, text]: Setting): string => `${name.split(' ')[0]}=${text.replaceAll('"', '')}`
  const keys = new Set(after.map(getKey))
  return before.filter((setting) => !keys.has(getKey(setting))).map(([name]) => name)
}

/** The backend arguments that make `after` read another state than `before`. */
export function listBackendChanges(before: Root, after: Root): string[] {
  const [oldBackend, newBackend] = [before, after].map(readBackend)
  if (!oldBackend) return []
  // Terragrunt may generate a backend from text that cannot be read.
  if (!newBackend) return after.terragruntFile || oldBackend.type === 'local' ? [] : ['type']
  if (oldBackend.type !== newBackend.type) return ['type']
  const names = listChangedNames(oldBackend.location, newBackend.location)
  if (names.length > 0) return names
  const [oldSettings = [], newSettings = []] = [before, after].map(listBackendFileSettings)
  const changedNames = listChangedNames(oldSettings, newSettings)
  if (changedNames.length > 0) return changedNames
  // A generated backend may take the same value from an expression.
  const oldFileSettings = before.terragruntFile
    ? oldSettings.filter(([name]) => !isConfigurationFile(name))
    : oldSettings
  return listRemovedNames(oldFileSettings, [...newSettings, ...newBackend.location])
}
