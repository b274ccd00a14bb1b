// Applies to the environments of a root the files and values that the repository's scripts pass to Terraform.
import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { UserError } from '../../errors.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import { STRICT_SECRET_NAME_PATTERN } from '../../secret-names.ts'
import type { RootConfiguration, ScriptValues, WorkspaceContext } from '../context.ts'
import { isWithinDirectory } from '../files/paths.ts'
import { createUnsetVariableUnknown } from '../instances/unknowns.ts'
import type { Module } from '../model.ts'
import { getMergedBoolean } from '../modules/module-queries.ts'
import { catchUserError } from '../user-errors.ts'
import type { VariableFile, VariableFileGroup } from '../variables/files/groups.ts'
import { createLayeredGroup, formatLayeredName } from '../variables/files/layers.ts'
import { hasPlaceholder, type ScriptText } from '../variables/scripts/model.ts'
import { fillPlaceholders, listScriptFileSelections } from '../variables/scripts/script-files.ts'
import { readVariableFlagLayer, type VariableLayer } from '../variables/variable-layers.ts'
import { resolveVariableValue } from '../variables/variable-value.ts'
import type { CandidateEnvironment } from './candidate-environment.ts'
import { readEnvironment } from './read-environment.ts'

/** Matches the name of a variable whose value names a deployment. */
const LABEL_VARIABLE_PATTERN = /^(env|environment|stage|region|location)(_name)?$/

/** Matches the credentials that test and helper scripts set. They are no reason to judge a further environment. */
const CREDENTIAL_PATTERN = /^(\w+_)?(subscription_id|tenant_id|client_id|client_secret)$/

/** One way in which a script runs Terraform in a root. */
export interface ScriptRun extends ScriptValues {
  scriptPath: string
  isCertain: boolean
  /** True if the script does not show the command, which may pass any variable files. */
  isImplied: boolean
  /** The variable files, lowest precedence first. */
  paths: string[]
}

/** A value is unknown if the script computes it. So is a secret, which then reaches no report. */
function readScriptAssignment(module: Module, assignment: ScriptText): VariableLayer {
  const name = assignment.split('=')[0]!
  const variable = module.variables.get(name)
  if (!variable) return []
  const isSecret = STRICT_SECRET_NAME_PATTERN.test(name) || getMergedBoolean(variable, 'sensitive')
  const layer =
    isSecret || hasPlaceholder(assignment) ? undefined : catchUserError(() => readVariableFlagLayer(module, assignment))
  return layer && !(layer instanceof UserError) ? layer : [[name, { value: createUnsetVariableUnknown(name) }]]
}

/** `knownPaths` are the variable files that the search has assigned to the root. */
export function listScriptRuns(
  { directory, tree: { module }, unit }: RootConfiguration,
  context: WorkspaceContext,
  knownPaths: string[],
): ScriptRun[] {
  if (unit || module.variables.size === 0) return []
  return context
    .getVariableFileIndex()
    .scripts.listCommands(directory, module.variables)
    .flatMap((command) =>
      listScriptFileSelections(command, directory, context.repository, knownPaths).flatMap(
        ({ paths, placeholderValues }) => {
          const readAssignment = (text: ScriptText): VariableLayer =>
            readScriptAssignment(module, fillPlaceholders(text, placeholderValues)).filter(
              ([name]) => command.isCertain || !CREDENTIAL_PATTERN.test(name),
            )
          const lacksFile = paths.length < command.flags.filter((flag) => 'file' in flag).length
          return {
            scriptPath: command.path,
            isCertain: command.isCertain,
            isImplied: command.isImplied === true || (lacksFile && paths.length === 0),
            paths,
            envLayer: [...command.variables].flatMap(([name, text]) => readAssignment(`${name}=${text}`)),
            flagLayer: command.flags.flatMap((flag) => ('assignment' in flag ? readAssignment(flag.assignment) : [])),
          }
        },
      ),
    )
}

/**
 * Returns a group for each list of variable files in `runs` that no group has, and the `groups` that remain: a group
 * whose file a pipeline passes only with others is omitted. `files` has every file of `runs` that sets a variable.
 */
export function applyScriptFiles(
  { groups, sharedFiles }: { groups: VariableFileGroup[]; sharedFiles: VariableFile[] },
  runs: ScriptRun[],
  files: VariableFile[],
  rootDirectory: string,
): VariableFileGroup[] {
  if (runs.every(({ paths }) => paths.length === 0)) return groups
  const getKey = (groupFiles: VariableFile[]): string => groupFiles.map(({ path }) => path).join('\n')
  const existingKeys = new Set([sharedFiles, ...groups.map((group) => group.files)].map(getKey))
  const fileLists = runs.map(({ paths }) => paths.flatMap((path) => files.find((file) => file.path === path) ?? []))
  const runKeys = new Set(fileLists.map(getKey))
  const certainPaths = new Set(runs.flatMap(({ paths, isCertain }) => (isCertain ? paths : [])))
  const keptGroups = groups.filter(
    (group) => runKeys.has(getKey(group.files)) || !certainPaths.has(group.files.at(-1)!.path),
  )
  const newLists = removeDuplicatesByKey(fileLists, getKey).filter(
    (list) => list.length > 0 && !existingKeys.has(getKey(list)),
  )
  const newGroups = newLists.map((list): VariableFileGroup => {
    const ownFiles = list.filter(({ path }) => !sharedFiles.some((file) => file.path === path))
    // The group of the same environment, with other shared files, knows its name and its state.
    const namesake =
      ownFiles.length === 1
        ? groups.find((group) => !group.isLayered && group.files.at(-1)!.path === ownFiles[0]!.path)
        : undefined
    if (namesake && !namesake.isSpeculative) return { ...namesake, files: list, isExtended: false, isLayered: true }
    const isInsideRoot = list.some(({ path }) => isWithinDirectory(rootDirectory, path))
    return createLayeredGroup(formatLayeredName(list, sharedFiles), list, isInsideRoot)
  })
  return [...keptGroups, ...newGroups]
}

function formatVariantLabel({ envLayer, flagLayer, scriptPath }: ScriptRun): string {
  const labels = [...new Map([...envLayer, ...flagLayer])].flatMap(([name, { value }]) =>
    LABEL_VARIABLE_PATTERN.test(name) && typeof value === 'string' && /^[\w -]{1,40}$/.test(value) ? value : [],
  )
  return labels.join('/') || basename(scriptPath)
}

/**
 * Returns one environment for each distinct set of values with which `runs` deploy `environment`. `environment` itself
 * is omitted if a pipeline certainly deploys it with other values, and no command without them.
 */
export function listScriptVariants(
  environment: CandidateEnvironment,
  runs: ScriptRun[],
  configuration: RootConfiguration,
  context: WorkspaceContext,
): CandidateEnvironment[] {
  if (runs.every(({ envLayer, flagLayer }) => envLayer.length + flagLayer.length === 0)) return [environment]
  const { variables } = configuration.tree.module
  const names = [
    ...new Set(runs.flatMap(({ envLayer, flagLayer }) => [...envLayer, ...flagLayer].map(([name]) => name))),
  ]
  const listValues = (scriptValues?: ScriptValues): unknown[] => {
    const inputs = readEnvironment({ ...environment, state: undefined, scriptValues }, configuration, context).variables
    return names.map((name) => resolveVariableValue(variables.get(name)!, inputs.get(name)?.value))
  }
  const plainValues = listValues()
  const variants: { run: ScriptRun; values: unknown[] }[] = []
  const plainRuns: ScriptRun[] = []
  for (const run of runs.toSorted((first, second) => Number(second.isCertain) - Number(first.isCertain))) {
    const values = listValues(run)
    if (isDeepStrictEqual(values, plainValues)) plainRuns.push(run)
    else if (!variants.some((variant) => isDeepStrictEqual(variant.values, values))) variants.push({ run, values })
  }
  const isPlainDeployed =
    !runs.some(({ isCertain }) => isCertain) || plainRuns.some((run) => !run.isImplied || run.isCertain)
  const certainCount = variants.filter(({ run }) => run.isCertain).length
  return [
    ...(isPlainDeployed ? [environment] : []),
    ...variants.map(({ run }) => ({
      ...environment,
      name:
        !isPlainDeployed && certainCount === 1 && run.isCertain
          ? environment.name
          : `${environment.name} (${formatVariantLabel(run)})`,
      scriptValues: run,
      script: {
        path: run.scriptPath,
        overriddenName: plainRuns.some(({ scriptPath }) => scriptPath === run.scriptPath)
          ? undefined
          : environment.name,
      },
      isVariant: !run.isCertain,
    })),
  ]
}

/** Selects the `runs` that may deploy `environment`, one of `environments`. */
export function selectEnvironmentRuns(
  environment: CandidateEnvironment,
  environments: CandidateEnvironment[],
  runs: ScriptRun[],
): ScriptRun[] {
  const knownPaths = new Set(environments.flatMap(({ varFiles }) => varFiles))
  return runs.flatMap((run) => {
    const paths = run.paths.filter((path) => knownPaths.has(path))
    if (paths.length > 0) return paths.join() === environment.varFiles.join() ? run : []
    if (run.isImplied) return { ...run, isCertain: run.isCertain && environments.length === 1 }
    if (!environment.group) return { ...run, isCertain: run.isCertain && environment.varFiles.length === 0 }
    return environments.every(({ group }) => group) ? { ...run, isCertain: false } : []
  })
}
