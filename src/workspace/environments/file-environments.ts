// Derives candidate environments from a root's variable files.
import { basename } from 'node:path'
import { UserError } from '../../errors.ts'
import type { Gap } from '../../verdict/gap.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import type { EnvironmentInputs, OptionalVariableFile, RootConfiguration, WorkspaceContext } from '../context.ts'
import { PROJECT_FILE } from '../files/file-names.ts'
import { getRelativePath, isWithinDirectory, resolveRealPath } from '../files/paths.ts'
import { LIMITS } from '../limits.ts'
import type { VariableFlag } from '../model.ts'
import { getMergedAttribute } from '../modules/module-queries.ts'
import { catchUserError, convertErrorToGap } from '../user-errors.ts'
import {
  isBackendConfigFile,
  listAutomaticVariableFiles,
  listOptionalVariableFiles,
  readAssignedVariableNames,
} from '../variables/files/conventions.ts'
import { groupVariableFiles, type VariableFile } from '../variables/files/groups.ts'
import { addLayeredGroups } from '../variables/files/layers.ts'
import { readVariableFileLayer } from '../variables/variable-layers.ts'
import type { CandidateEnvironment } from './candidate-environment.ts'
import { readEnvironment } from './read-environment.ts'
import { applyScriptFiles, listScriptRuns, type ScriptRun } from './script-environments.ts'

const SPECIFY_FILES_NEXT_STEP = `name the files to use with --var-file or in ${PROJECT_FILE}`

export interface VariableFileEnvironments {
  environments: CandidateEnvironment[]
  /** The inputs when no environment-specific file is passed. Included in `environments` if it may be deployed. */
  base: CandidateEnvironment
  scriptRuns: ScriptRun[]
  gaps: Gap[]
}

/**
 * Lists the optional variable files that may apply to the root. A Terragrunt unit must name external files explicitly.
 */
function listOptionalFiles(
  { directory, tree, unit }: RootConfiguration,
  context: WorkspaceContext,
): { files: OptionalVariableFile[]; gaps: Gap[] } {
  const localFiles = listOptionalVariableFiles(directory, context.sources)
  if (unit || tree.module.variables.size === 0) return { files: localFiles, gaps: [] }
  const { files, unmatchedDirectories, isIncomplete } = context.getVariableFileIndex()
  const localPaths = new Set([
    ...localFiles.map(({ path }) => path),
    ...listAutomaticVariableFiles(directory, context.sources),
  ])
  const otherFiles = [...(files.get(directory)?.values() ?? [])].filter(({ path }) => !localPaths.has(path))
  const unmatchedDirectory = unmatchedDirectories.get(directory)
  const reason = isIncomplete
    ? `The search for variable files stopped at the limit of ${LIMITS.directories} directories.`
    : unmatchedDirectory &&
      `Too many variable files under ${getRelativePath(directory, unmatchedDirectory)} fit too many roots to evaluate every pair.`
  const nextStep = `Exclude the unrelated directories, or ${SPECIFY_FILES_NEXT_STEP}.`
  return {
    files: [...localFiles, ...otherFiles],
    gaps: reason ? [{ kind: 'unevaluated-values', scope: ROOT_SCOPE, reason, nextStep }] : [],
  }
}

/** An unreadable variable file may define an environment, so it is reported in `gaps`. */
function readVariableFiles(
  optionalFiles: OptionalVariableFile[],
  configuration: RootConfiguration,
  { sources }: WorkspaceContext,
  gaps: Gap[],
): VariableFile[] {
  const { variables } = configuration.tree.module
  return optionalFiles.flatMap((file): VariableFile | [] => {
    if (isBackendConfigFile(file.unresolvedPath, readAssignedVariableNames(file.path, sources).names)) return []
    const layer = catchUserError(() => readVariableFileLayer(sources.loadFile(file.path)))
    if (layer instanceof UserError) {
      gaps.push({
        ...convertErrorToGap(layer, 'unevaluated-values'),
        nextStep: `Correct this variable file, or ${SPECIFY_FILES_NEXT_STEP}.`,
      })
      return []
    }
    const values = new Map(layer.filter(([name]) => variables.has(name)).map(([name, { value }]) => [name, value]))
    return layer.length === 0 || values.size > 0 ? { ...file, values } : []
  })
}

/** Groups the variable files of a root by deployment: by their names, and as the repository's scripts pass them. */
function listVariableFileGroups(
  configuration: RootConfiguration,
  context: WorkspaceContext,
): ReturnType<typeof groupVariableFiles> & { files: VariableFile[]; scriptRuns: ScriptRun[]; gaps: Gap[] } {
  const { directory } = configuration
  const { files: optionalFiles, gaps } = listOptionalFiles(configuration, context)
  const foundFiles = readVariableFiles(optionalFiles, configuration, context, gaps)
  const { sharedFiles, groups } = groupVariableFiles(directory, foundFiles)
  const scriptRuns = listScriptRuns(
    configuration,
    context,
    foundFiles.flatMap(({ path, isSpeculative }) => (isSpeculative ? [] : path)),
  )
  const passedPaths = new Set(scriptRuns.flatMap(({ paths }) => paths))
  const otherPaths =
    passedPaths.size === 0
      ? []
      : [
          ...passedPaths.difference(
            new Set([
              ...optionalFiles.map(({ path }) => path),
              ...listAutomaticVariableFiles(directory, context.sources),
            ]),
          ),
        ]
  const otherFiles = otherPaths.map((path) => ({ path, unresolvedPath: path }))
  const files = [...foundFiles, ...readVariableFiles(otherFiles, configuration, context, gaps)]
  // A script that passes several files shows which of them are layers.
  const layeredGroups = scriptRuns.some(({ paths, isCertain }) => isCertain && paths.length > 1)
    ? groups
    : addLayeredGroups(groups)
  const allGroups = applyScriptFiles({ groups: layeredGroups ?? groups, sharedFiles }, scriptRuns, files, directory)
  if (!layeredGroups || allGroups.filter(({ isLayered }) => isLayered).length > LIMITS.layeredEnvironments) {
    const reason = `The layered variable files have more combinations than the limit of ${LIMITS.layeredEnvironments}.`
    gaps.push({
      kind: 'unevaluated-values',
      scope: ROOT_SCOPE,
      reason,
      nextStep: `List the deployed combinations in ${PROJECT_FILE}, or name one with --var-file.`,
    })
  }
  return { files, sharedFiles, groups: allGroups, scriptRuns, gaps }
}

export function findVariableFileEnvironments(
  configuration: RootConfiguration,
  context: WorkspaceContext,
  cliFlags: VariableFlag[],
): VariableFileEnvironments {
  const { directory, tree } = configuration
  const { files, sharedFiles, groups, scriptRuns, gaps } = listVariableFileGroups(configuration, context)
  const listPaths = (variableFiles: VariableFile[]): string[] => variableFiles.map(({ path }) => path)
  const base: CandidateEnvironment = { name: 'default', varFiles: listPaths(sharedFiles), cliFlags }
  if (files.length === 0) return { environments: [base], base, scriptRuns, gaps }

  // A TF_CLI_ARGS file that belongs to one of the `groups` selects that environment, and does not apply to the others.
  const groupPaths = new Set(groups.flatMap((group) => listPaths(group.files))).difference(new Set(base.varFiles))
  const getFlagPath = (flag: VariableFlag): string => ('file' in flag && resolveRealPath(flag.file)) || ''
  const otherFlags = cliFlags.filter((flag) => !groupPaths.has(getFlagPath(flag)))
  const groupEnvironments = groups.map((group): CandidateEnvironment => ({
    name: group.name,
    varFiles: listPaths(group.files),
    cliFlags: otherFlags,
    group,
  }))
  base.cliFlags = otherFlags

  const withoutSharedFiles: CandidateEnvironment = { ...base, varFiles: [] }
  const listSetVariableNames = (inputs: EnvironmentInputs): string[] => [
    ...readEnvironment(inputs, configuration, context).variables.keys(),
  ]
  const requiredNames = new Set(
    files
      .flatMap(({ values, isSpeculative }) => (isSpeculative ? [] : [...values.keys()]))
      .filter((name) => !getMergedAttribute(tree.module.variables.get(name)!, 'default')),
  )
  // Terraform would prompt for a missing required variable. A variable that no file sets is assumed to come from
  // another source in every environment.
  const isDeployable = (inputs: EnvironmentInputs): boolean =>
    requiredNames.isSubsetOf(new Set(listSetVariableNames(inputs)))
  const namesWithoutSharedFiles = new Set(listSetVariableNames(withoutSharedFiles))
  const hasImplicitValues = otherFlags.length > 0 || listAutomaticVariableFiles(directory, context.sources).length > 0
  const isRunByPipeline = scriptRuns.some(
    ({ paths, isCertain, isImplied }) => isCertain && !isImplied && paths.join() === base.varFiles.join(),
  )
  const isBaseDeployed =
    groups.every(({ isSpeculative }) => isSpeculative) ||
    ((hasImplicitValues || isRunByPipeline || !groups.some(({ isInsideRoot }) => isInsideRoot)) && isDeployable(base))
  // A shared file may not be passed if it is outside the root, or overrides a value that Terraform loads automatically.
  const isDeployedWithoutSharedFiles =
    isBaseDeployed &&
    sharedFiles.some(
      ({ unresolvedPath, values }) =>
        !isWithinDirectory(directory, unresolvedPath) || !namesWithoutSharedFiles.isDisjointFrom(values),
    ) &&
    isDeployable(withoutSharedFiles)
  if (isDeployedWithoutSharedFiles) base.name = basename(sharedFiles[0]!.unresolvedPath)
  const duplicatesBase = ({ varFiles }: EnvironmentInputs): boolean =>
    isBaseDeployed && varFiles.join() === base.varFiles.join()
  const environments = [
    ...(isDeployedWithoutSharedFiles ? [withoutSharedFiles] : []),
    ...(isBaseDeployed ? [base] : []),
    ...groupEnvironments.filter(
      (environment) => !environment.group!.isExtended || (isDeployable(environment) && !duplicatesBase(environment)),
    ),
  ]
  return { environments, base, scriptRuns, gaps }
}
