import { join, normalize, resolve } from 'node:path'
import { UserError } from '../../../errors.ts'
import { Unknown } from '../../../hcl/evaluator/value.ts'
import { parseHclFile } from '../../../hcl/parser/parse.ts'
import type { SourceFile } from '../../../hcl/syntax.ts'
import type { Gap } from '../../../verdict/gap.ts'
import { selectAutomaticVariableFileNames } from '../../files/file-names.ts'
import type {
  Module,
  RemoteModuleCall,
  TerragruntDefinition,
  TerragruntLocalSource,
  TerragruntSource,
  TerragruntTarget,
} from '../../model.ts'
import { catchUserError } from '../../user-errors.ts'
import { readVariableFileLayer, readVariableFlagLayer, type VariableLayer } from '../../variables/variable-layers.ts'
import { TerragruntConfig } from '../config.ts'
import { listGenerateBlocks } from '../generate-blocks.ts'
import { mergeTerraformBlocks, type TerragruntBlock } from '../merge-blocks.ts'
import { listExtraArgumentDefinitions, readExtraArguments, type VariableOption } from './extra-arguments.ts'
import { createUnevaluatedValuesGap } from './gaps.ts'
import { readUnitInputs } from './inputs.ts'

/** The path of a variable file, or values that are in no file on disk. */
export type VariableValueSource = string | VariableLayer

/** The sources of a unit's variable values, lowest precedence first. */
export interface TerragruntUnitValues {
  inputs: VariableLayer
  /** The environment that Terraform runs in, with the `env_vars` of `extra_arguments`. */
  env: NodeJS.ProcessEnv
  /** The variable files that Terraform loads automatically from its working directory. */
  automaticSources: VariableValueSource[]
  /** The `-var` and `-var-file` options of `extra_arguments`. */
  argumentSources: VariableValueSource[]
  /** The variable files on disk among `argumentSources`. */
  variableFiles: string[]
}

export interface UnitConfigFiles {
  unitConfig: TerragruntConfig
  autoinclude: TerragruntConfig | undefined
  /** All merged files, lowest precedence first. */
  configs: TerragruntConfig[]
}

/** Returns a gap for each hook that names an automatically loaded variable file, since it probably writes that file. */
function findHookGaps(configs: TerragruntConfig[]): Gap[] {
  return ['before_hook', 'after_hook']
    .flatMap((type) => mergeTerraformBlocks(configs, type))
    .filter(({ config, block }) => {
      const text = config.file.text.slice(block.start, block.end)
      return /(\.auto|terraform)\.tfvars/.test(text) && !/"(rm|tflint)\b/.test(text)
    })
    .map(({ config, block }) =>
      createUnevaluatedValuesGap(
        config,
        block,
        `The variable file of the hook "${block.labels[0]}"`,
        'Give its values as inputs.',
      ),
    )
}

export function readUnitValues(
  { unitConfig, autoinclude, configs }: UnitConfigFiles,
  module: Module,
): TerragruntUnitValues & { gaps: Gap[]; inputNames: string[] } {
  const { sources, directory } = unitConfig.context
  const inputs = readUnitInputs(unitConfig, autoinclude, module)
  const extraArguments = readExtraArguments(configs)
  const gaps = [...inputs.gaps, ...extraArguments.gaps, ...findHookGaps(configs)]
  const listDefinitions = (): TerragruntDefinition[] => listExtraArgumentDefinitions(configs)
  const generateBlocksByPath = new Map<string, TerragruntBlock>()
  for (const generateBlock of listGenerateBlocks(configs)) {
    const path = generateBlock.config.evaluateArgument(generateBlock.block.body, 'path')
    if (typeof path === 'string') generateBlocksByPath.set(normalize(path), generateBlock)
  }

  function readGeneratedFile(name: string, { config, block }: TerragruntBlock): VariableLayer {
    const text = config.evaluateArgument(block.body, 'contents')
    const layer = typeof text === 'string' && catchUserError(() => readVariableFileLayer(parseHclFile(name, text)))
    if (layer && !(layer instanceof UserError)) return layer.map(([key, { value }]) => [key, { value }])
    gaps.push(createUnevaluatedValuesGap(config, block, `The generated file ${name}`, 'Give these values as inputs.'))
    return []
  }

  /** The working directory holds the source's files, overwritten by the unit's and then by generated ones. */
  function findWorkingFile(name: string): VariableValueSource | undefined {
    const path = [directory, module.directory]
      .map((searchDirectory) => resolve(searchDirectory, name))
      .find((candidatePath) => sources.mounts.exists(candidatePath))
    const source = generateBlocksByPath.get(normalize(name))
    const isSkipped = path !== undefined && source?.config.evaluateArgument(source.block.body, 'if_exists') === 'skip'
    if (source && !isSkipped) return readGeneratedFile(name, source)
    return inputs.files.get(name) ?? (path && sources.mounts.resolveOriginalPath(path))
  }

  function resolveOption(option: VariableOption): VariableValueSource {
    if ('path' in option)
      return findWorkingFile(option.path) ?? (option.isOptional ? [] : resolve(directory, option.path))
    const { name, text } = option
    return text instanceof Unknown
      ? [[name, { value: text, listDefinitions }]]
      : readVariableFlagLayer(module, `${name}=${text}`)
  }

  const env = { ...unitConfig.context.env }
  for (const [name, value] of Object.entries(extraArguments.env)) {
    env[name] = value instanceof Unknown ? undefined : value
    if (value instanceof Unknown) inputs.layer.push([name.slice('TF_VAR_'.length), { value, listDefinitions }])
  }
  const names = new Set([
    ...[directory, module.directory].flatMap((searchDirectory) => sources.listDirectory(searchDirectory).files),
    ...generateBlocksByPath.keys(),
    ...inputs.files.keys(),
  ])
  const automaticSources = selectAutomaticVariableFileNames([...names]).map(
    (name) => findWorkingFile(name) ?? join(directory, name),
  )
  const argumentSources = extraArguments.options.map(resolveOption)
  const variableFiles = argumentSources.filter((source) => typeof source === 'string')
  return { inputs: inputs.layer, inputNames: inputs.names, env, automaticSources, argumentSources, variableFiles, gaps }
}

/** A directory that Terragrunt runs Terraform for. */
export interface TerragruntUnit extends TerragruntUnitValues {
  path: string
  /** The source's files, then the unit's own, then the generated ones. */
  module: Module
  /** Set if the source is not a local directory and was not read. */
  remoteSource?: string
  /** Set if the source is a registry or git module, whether or not it was read. */
  source?: TerragruntSource
  localSource?: TerragruntLocalSource
  configFiles?: SourceFile[]
  unfetched?: RemoteModuleCall[]
  /** The directories whose `terragrunt.hcl` this unit includes, which are not units themselves. */
  parentDirectories: string[]
  hasRemoteState: boolean
  readTarget?(): TerragruntTarget
  terraformBinary?: string
  gaps: Gap[]
}
