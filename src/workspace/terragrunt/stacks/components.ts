import { existsSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { UserError } from '../../../errors.ts'
import { Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import type { Block } from '../../../hcl/syntax.ts'
import type { Gap } from '../../../verdict/gap.ts'
import { resolveRealPath } from '../../files/paths.ts'
import type { SourceLoader } from '../../files/source-loader.ts'
import { expandRepetitions } from '../../instances/expansion.ts'
import { LIMITS } from '../../limits.ts'
import type { TerragruntDefinition } from '../../model.ts'
import { isLocalModuleSource } from '../../modules/build-module-tree.ts'
import { withoutCredentials } from '../../modules/source-credentials.ts'
import { catchUserError, convertErrorToGap, createSourceError } from '../../user-errors.ts'
import { TerragruntConfig } from '../config.ts'
import { listArgumentDefinitions } from '../definitions.ts'
import { STACK_AUTOINCLUDE_FILE, STACK_DIRECTORY, STACK_FILE, TERRAGRUNT_UNIT_FILES } from '../files.ts'
import type { TerragruntBlock } from '../merge-blocks.ts'

export interface StackContext {
  sources: SourceLoader
  env: NodeJS.ProcessEnv
}

/** The unit or nested stack that one `unit` or `stack` block generates. */
export interface StackComponent {
  kind: 'unit' | 'stack'
  /** The generated directory, which need not exist. */
  directory: string
  values?: Value
  valuesDefinition?: TerragruntDefinition
  autoinclude?: TerragruntConfig
  remoteSource?: string
  /** Why the component cannot be evaluated. */
  gap?: Gap
}

/** Returns the directory that the Terragrunt `source` names, if it is on disk. A relative path needs no leading dot. */
export function findSourceDirectory(
  config: TerragruntConfig,
  block: Block,
  source: string,
  baseDirectory: string,
): string | undefined {
  const { mounts } = config.context.sources
  // With this flag, Terragrunt resolves the path in the catalog, before the file is copied.
  const isFromCatalog = config.evaluateArgument(block.body, 'update_source_with_cas') === true
  const base = isFromCatalog ? dirname(config.file.path) : baseDirectory
  const path = source.replace(/^file:\/\/|\?.*/g, '').replaceAll('\\', '/')
  const directory = resolveRealPath(mounts.resolveOriginalPath(resolve(base, path)))
  return directory && statSync(directory).isDirectory() ? directory : undefined
}

/** Evaluates one instance of a block, and mounts its source. `config` holds the body of `block`. */
function readComponent(config: TerragruntConfig, block: Block, stackDirectory: string): StackComponent {
  const { mounts } = config.context.sources
  const { body, file } = config
  const kind = block.type as StackComponent['kind']
  const label = block.labels[0] ?? kind
  const [path, source, isInPlace] = ['path', 'source', 'no_dot_terragrunt_stack'].map((name) =>
    config.evaluateArgument(body, name),
  )
  const parentDirectory = isInPlace === true ? stackDirectory : join(stackDirectory, STACK_DIRECTORY)
  const hasPath = typeof path === 'string' && !isAbsolute(path) && !(isInPlace instanceof Unknown)
  const directory = resolve(parentDirectory, hasPath ? path : label)
  const remoteSource = typeof source === 'string' ? withoutCredentials(source) : undefined
  const createUnevaluatedComponent = (problem: string, nextStep: string): StackComponent => {
    mounts.add(directory, undefined)
    const error = createSourceError(
      file,
      block,
      `The ${kind} "${label}" in ${STACK_FILE} was not evaluated: ${problem}.`,
      nextStep,
    )
    return { kind, directory, remoteSource, gap: convertErrorToGap(error, 'unevaluated-values') }
  }
  if (!hasPath) return createUnevaluatedComponent('its path is not a known relative path', 'Write its path out.')

  const sourceDirectory =
    typeof source === 'string' ? findSourceDirectory(config, block, source, stackDirectory) : undefined
  if (!sourceDirectory && typeof source === 'string' && isLocalModuleSource(source))
    return createUnevaluatedComponent(`its source ${remoteSource} is not found`, 'Correct its source.')
  const fileNames = kind === 'unit' ? TERRAGRUNT_UNIT_FILES : [STACK_FILE]
  if (!fileNames.some((name) => existsSync(join(sourceDirectory ?? directory, name)))) {
    return sourceDirectory
      ? createUnevaluatedComponent(`its source has no ${fileNames[0]}`, 'Correct its source.')
      : createUnevaluatedComponent(
          'its source is not a local directory',
          'Run `terragrunt stack generate`, then run aks-upgrade again.',
        )
  }
  mounts.add(directory, sourceDirectory === directory ? undefined : sourceDirectory)
  const autoinclude = config
    .listBlocks('autoinclude')
    .map((autoincludeBlock) => config.createSection(autoincludeBlock.body))[0]
  const [valuesDefinition] = listArgumentDefinitions(config, body, 'values')
  return {
    kind,
    directory,
    autoinclude,
    values: config.evaluateArgument(body, 'values') ?? undefined,
    valuesDefinition,
  }
}

/** The enabled instances of a block, after its `expansion`. */
function expandBlock({ config, block }: TerragruntBlock): TerragruntConfig[] {
  const { file } = config
  const declarations = block.body.blocks.filter(({ type }) => type === 'expansion').map((block) => ({ file, block }))
  const { exists, repetitions } = expandRepetitions({ name: block.type, declarations }, config)
  return (exists === false ? [] : repetitions)
    .map(({ scope }) => config.createSection(block.body, scope))
    .filter((instance) => instance.evaluateArgument(block.body, 'enabled') !== false)
}

/** The `unit` and `stack` blocks of a stack, its includes and its autoinclude, which replaces blocks by label. */
function listComponentBlocks(stack: StackComponent, { sources, env }: StackContext): TerragruntBlock[] {
  const { directory, values, valuesDefinition } = stack
  const context = { directory, sources, env, values, valuesDefinition, configs: new Map() }
  const stackConfig = TerragruntConfig.read(join(directory, STACK_FILE), directory, context)
  const withStackScope = ({ body, file }: TerragruntConfig): TerragruntConfig =>
    stackConfig.createSection(body, stackConfig, file)
  const autoincludePath = join(directory, STACK_AUTOINCLUDE_FILE)
  const autoinclude =
    stack.autoinclude ??
    (sources.mounts.exists(autoincludePath) ? withStackScope(stackConfig.readConfig(autoincludePath)) : [])
  const blocks = new Map<string, TerragruntBlock>()
  for (const config of [
    stackConfig,
    ...stackConfig.listIncludes().map((include) => withStackScope(include.config)),
    autoinclude,
  ].flat()) {
    for (const block of [...config.listBlocks('unit'), ...config.listBlocks('stack')])
      blocks.set(`${block.type}.${block.labels[0]}`, { config, block })
  }
  return [...blocks.values()]
}

function readStack(directory: string, context: StackContext): StackComponent[] {
  const components: StackComponent[] = []
  const visit = (stack: StackComponent, depth: number): void => {
    for (const { config, block } of listComponentBlocks(stack, context)) {
      for (const instance of expandBlock({ config, block })) {
        if (depth >= LIMITS.moduleDepth || components.length >= LIMITS.modulesPerRoot) {
          const message = `The stack passes the limit of ${LIMITS.moduleDepth} levels or ${LIMITS.modulesPerRoot} units.`
          throw createSourceError(
            config.file,
            block,
            message,
            'Check that no stack is its own source, or split the stack.',
          )
        }
        const component = readComponent(instance, block, stack.directory)
        components.push(component)
        if (component.kind === 'stack' && !component.gap) visit(component, depth + 1)
      }
    }
  }
  const error = catchUserError(() => visit({ kind: 'stack', directory }, 0))
  if (!(error instanceof UserError)) return components
  const generatedDirectory = join(directory, STACK_DIRECTORY)
  context.sources.mounts.add(generatedDirectory, undefined)
  const gap = {
    ...convertErrorToGap(error, 'unevaluated-values'),
    reason: `${STACK_FILE} was not evaluated: ${error.message}`,
  }
  return [{ kind: 'stack', directory: generatedDirectory, gap }]
}

/** Keyed by `SourceLoader`, so that edited sources are evaluated again: an `autoinclude` block may contain a pin. */
const stacksBySources = new WeakMap<SourceLoader, Map<string, Map<string, StackComponent>>>()

/** The components of the stack in `directory` and of those nested in it, by generated directory. Empty for no stack. */
function getComponents(directory: string, context: StackContext): Map<string, StackComponent> {
  return stacksBySources
    .getOrInsertComputed(context.sources, () => new Map())
    .getOrInsertComputed(directory, () => {
      const components = existsSync(join(directory, STACK_FILE)) ? readStack(directory, context) : []
      return new Map(components.map((component) => [component.directory, component]))
    })
}

/** The components of the stacks in and above `directory`, outermost first. A generated stack on disk may be stale. */
export function listEnclosingStacks(directory: string, context: StackContext): Map<string, StackComponent>[] {
  const outerStacks = dirname(directory) === directory ? [] : listEnclosingStacks(dirname(directory), context)
  if (outerStacks.some((components) => components.has(directory))) return outerStacks
  const localComponents = getComponents(directory, context)
  return localComponents.size > 0 ? [...outerStacks, localComponents] : outerStacks
}

/** The component that generates `directory`, if any stack does. */
export function findStackComponent(directory: string, context: StackContext): StackComponent | undefined {
  return listEnclosingStacks(directory, context)
    .find((components) => components.has(directory))
    ?.get(directory)
}
