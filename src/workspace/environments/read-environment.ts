import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import type { EnvironmentInputs, RootConfiguration, WorkspaceContext } from '../context.ts'
import { PROJECT_FILE } from '../files/file-names.ts'
import { resolveRealPath } from '../files/paths.ts'
import type { Environment, VariableFlag } from '../model.ts'
import { listAutomaticVariableFiles } from '../variables/files/conventions.ts'
import {
  readVariableFileLayer,
  readVariableFlagLayer,
  readProcessEnvLayer,
  type VariableLayer,
} from '../variables/variable-layers.ts'
import { findCloudWorkspace } from './cloud-workspace.ts'

export function readEnvironment(
  inputs: EnvironmentInputs,
  configuration: RootConfiguration,
  context: WorkspaceContext,
): Environment {
  const { sources, env, options } = context
  const { directory, tree, unit } = configuration
  const { module } = tree
  const undeclaredName = Object.keys(inputs.vars ?? {}).find((name) => !module.variables.has(name))
  if (undeclaredName !== undefined) {
    const message = `The environment ${inputs.name} sets "${undeclaredName}", which this root does not declare.`
    throw new UserError(message, `Correct the name in ${PROJECT_FILE}.`)
  }
  const variableFiles: string[] = []
  const readFile = (path: string): VariableLayer => {
    const file = sources.loadFile(path)
    variableFiles.push(file.path)
    return readVariableFileLayer(file)
  }
  const readNamedFile = (path: string): VariableLayer =>
    readFile(resolveRealPath(sources.mounts.resolveOriginalPath(path)) ?? resolve(path))
  const readSource = (source: string | VariableLayer): VariableLayer =>
    typeof source === 'string' ? readNamedFile(source) : source
  const readFlag = (flag: VariableFlag): VariableLayer =>
    'file' in flag ? readNamedFile(flag.file) : readVariableFlagLayer(module, flag.assignment)
  const createLayer = (values: Iterable<[string, Value]>): VariableLayer =>
    [...values].map(([name, value]) => [name, { value }])
  const inputValues: VariableLayer = [
    ...(unit?.inputs ?? []),
    ...(inputs.scriptValues?.envLayer ?? []),
    ...readProcessEnvLayer(module, env),
    ...(unit?.automaticSources.flatMap(readSource) ?? listAutomaticVariableFiles(directory, sources).flatMap(readFile)),
    ...(inputs.cliFlags ?? []).flatMap(readFlag),
    ...[...(unit?.argumentSources ?? []), ...inputs.varFiles].flatMap(readSource),
    ...(inputs.scriptValues?.flagLayer ?? []),
    ...createLayer(Object.entries(inputs.vars ?? {})),
    ...(options.variables ?? []).flatMap(readFlag),
    ...createLayer(inputs.inferredValues ?? []),
  ]
  return {
    name: inputs.name,
    variables: new Map(inputValues.filter(([name]) => module.variables.has(name))),
    state: inputs.state === undefined ? undefined : sources.loadState(inputs.state),
    workspace: findCloudWorkspace(module) ?? inputs.workspace,
    isSelected: inputs.isSelected,
    isInferredFromState: inputs.inferredValues !== undefined,
    isVariant: inputs.isVariant || inputs.inferredValues !== undefined,
    script: inputs.script,
    variableFiles,
    stateFile: inputs.state,
  }
}
