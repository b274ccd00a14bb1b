import { basename, dirname, join, resolve } from 'node:path'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import type { Gap } from '../../verdict/gap.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import type {
  FetchedModule,
  Module,
  RemoteModuleCall,
  TerragruntLocalSource,
  TerragruntSource,
  WorkspaceOptions,
} from '../model.ts'
import { isLocalModuleSource } from '../modules/build-module-tree.ts'
import { buildModule } from '../modules/build-module.ts'
import { getModuleFetchKey } from '../modules/installed-modules.ts'
import { convertTerragruntSource } from '../modules/remote-source.ts'
import { withoutCredentials } from '../modules/source-credentials.ts'
import { convertErrorToGap, createSourceError } from '../user-errors.ts'
import { TerragruntConfig, type TerragruntUnitContext } from './config.ts'
import { AUTOINCLUDE_FILE, TERRAGRUNT_UNIT_FILES } from './files.ts'
import { addGeneratedFiles, createConstraintFinder, listGenerateBlocks } from './generate-blocks.ts'
import { findSourceDirectory, findStackComponent, type StackComponent } from './stacks/components.ts'
import { readTerragruntTarget } from './target.ts'
import { readUnitValues, type TerragruntUnit, type UnitConfigFiles } from './values/unit-values.ts'

/** Terragrunt's own working directory has a hash in its name. This one appears only in messages. */
const DISPLAY_DIRECTORY = join('.terragrunt-cache', 'source')

interface ResolvedSource {
  /** The directory of a local source. */
  directory?: string
  localSource?: TerragruntLocalSource
  assignment?: Omit<TerragruntSource, 'inputNames'>
  fetchedModule?: FetchedModule
  /** The remote source, if it was not read. `gap` gives the cause. */
  remote?: string
  gap?: Gap
  unfetched?: RemoteModuleCall[]
}

function resolveModuleSource(
  configs: TerragruntConfig[],
  { directory, env }: TerragruntUnitContext,
  fetches: WorkspaceOptions['fetches'],
): ResolvedSource {
  const sourceBlock = configs
    .flatMap((config) =>
      config
        .listBlocks('terraform')
        .map((block) => ({ config, block, attribute: findBodyAttribute(block.body, 'source') })),
    )
    .findLast(({ attribute }) => attribute)
  if (!sourceBlock?.attribute) return {}
  const { config, block, attribute } = sourceBlock
  const source = config.evaluateArgument(block.body, 'source')
  if (typeof source !== 'string') {
    throw createSourceError(
      config.file,
      attribute,
      'The terraform.source of this Terragrunt unit cannot be evaluated.',
      'Write it out.',
    )
  }
  const localDirectory = findSourceDirectory(config, block, source, directory)
  if (localDirectory) return { directory: localDirectory, localSource: { file: config.file, attribute, source } }
  const remote = withoutCredentials(source)
  if (isLocalModuleSource(source))
    throw createSourceError(config.file, attribute, `The source ${remote} is not found.`, 'Correct it.')
  const call = convertTerragruntSource(source, env)
  const assignment = { file: config.file, attribute, call }
  const fetchResult = fetches?.get(getModuleFetchKey(call))
  if (fetchResult && 'modules' in fetchResult)
    return { assignment, fetchedModule: fetchResult.modules.find(({ key }) => key === '') }
  const [problem, nextStep] = fetchResult
    ? [`could not be fetched: ${fetchResult.failure.replace(/\.$/, '')}`, 'Remove the cause and run again.']
    : ['was not read', 'Run with a trial, which fetches it.']
  const error = createSourceError(config.file, attribute, `The remote source ${remote} ${problem}.`, nextStep)
  return { assignment, remote, gap: convertErrorToGap(error), unfetched: fetchResult ? [] : [call] }
}

/** Builds the module that Terragrunt runs: the files of `source`, then the unit's own, then the generated ones. */
function buildUnitModule(
  { directory: localDirectory, fetchedModule, assignment }: ResolvedSource,
  configs: TerragruntConfig[],
  context: TerragruntUnitContext,
): { module: Module; generateGaps: Gap[] } {
  const { directory, sources } = context
  const moduleDirectory = fetchedModule?.directory ?? localDirectory ?? sources.mounts.resolveOriginalPath(directory)
  const origin = fetchedModule && {
    installedFrom: withoutCredentials(assignment!.call.source),
    displayDirectory: resolve(join(directory, DISPLAY_DIRECTORY, fetchedModule.subdirectory)),
  }
  const sourceFiles = origin
    ? sources.loadFetchedFiles(moduleDirectory, origin.displayDirectory)
    : sources.loadConfigurationFiles(moduleDirectory)
  const files = new Map([...sourceFiles, ...sources.loadConfigurationFiles(directory)])
  const generateGaps = addGeneratedFiles(configs, files, sources)
  const module: Module = {
    ...buildModule(moduleDirectory, files, {
      provider: sources.provider,
      findConstraint: createConstraintFinder(context.configs),
    }),
    listGeneratorScopes: () => removeDuplicates(listGenerateBlocks(configs).map(({ config }) => config)),
  }
  if (!origin) return { module, generateGaps }
  const unitFiles = new Set(module.files).difference(new Set(sourceFiles.values()))
  return { module: { ...module, ...origin, unitFiles }, generateGaps }
}

/** Creates a unit with an empty module for a stack component that cannot be evaluated. `gap` gives the cause. */
function createUnevaluatedUnit(
  { directory, remoteSource }: StackComponent,
  gap: Gap,
  env: NodeJS.ProcessEnv,
  { provider }: SourceLoader,
): TerragruntUnit {
  return {
    path: gap.location?.file ?? directory,
    module: buildModule(directory, new Map(), { provider }),
    remoteSource,
    parentDirectories: [],
    hasRemoteState: true,
    gaps: [gap],
    ...{ inputs: [], env, automaticSources: [], argumentSources: [], variableFiles: [] },
  }
}

function readUnitFiles(
  context: TerragruntUnitContext,
  component: StackComponent | undefined,
): UnitConfigFiles & { gaps: Gap[] } {
  const { directory, sources } = context
  const { files } = sources.listDirectory(directory)
  const names = TERRAGRUNT_UNIT_FILES.filter((name) => files.includes(name))
  const unitConfig = TerragruntConfig.read(join(directory, names[0] ?? TERRAGRUNT_UNIT_FILES[0]!), directory, context)
  const autoinclude =
    component?.autoinclude ??
    (files.includes(AUTOINCLUDE_FILE) ? unitConfig.readConfig(join(directory, AUTOINCLUDE_FILE)) : undefined)
  const configs = [unitConfig, autoinclude ?? []]
    .flat()
    .flatMap((rootConfig) => [...rootConfig.listMergedIncludes().map(({ config }) => config), rootConfig])
  const message = `The unit has both ${names.join(' and ')}, and Terragrunt releases differ in which one they read.`
  const gaps =
    names.length > 1
      ? [
          convertErrorToGap(
            createSourceError(unitConfig.file, unitConfig.body, message, 'Remove one.'),
            'unevaluated-values',
          ),
        ]
      : []
  return { unitConfig, autoinclude, configs, gaps }
}

export function readTerragruntUnit(
  directory: string,
  sources: SourceLoader,
  env: NodeJS.ProcessEnv,
  fetches?: WorkspaceOptions['fetches'],
): TerragruntUnit {
  const component = findStackComponent(directory, { sources, env })
  if (component?.gap) return createUnevaluatedUnit(component, component.gap, env, sources)
  const { values: stackValues, valuesDefinition } = component ?? {}
  const context: TerragruntUnitContext = {
    directory,
    sources,
    env,
    values: stackValues,
    valuesDefinition,
    configs: new Map(),
  }
  const unitFiles = readUnitFiles(context, component)
  const { unitConfig, configs } = unitFiles

  const source = resolveModuleSource(configs, context, fetches)
  const { module, generateGaps } = buildUnitModule(source, configs, context)
  const { inputNames, ...values } = readUnitValues(unitFiles, module)
  return {
    ...values,
    path: unitConfig.file.path,
    module,
    remoteSource: source.remote,
    localSource: source.localSource,
    source: source.assignment && { ...source.assignment, inputNames },
    configFiles: [...context.configs.values()].map(({ file }) => file),
    unfetched: source.unfetched,
    parentDirectories: unitConfig
      .listIncludes()
      .map(({ config }) => config.file.path)
      .filter((path) => TERRAGRUNT_UNIT_FILES.includes(basename(path)))
      .map((path) => dirname(path)),
    hasRemoteState: configs.some(
      (config) => findBodyAttribute(config.body, 'remote_state') ?? config.listBlocks('remote_state').length > 0,
    ),
    readTarget: () => readTerragruntTarget(configs),
    terraformBinary: configs
      .map((config) => config.evaluateArgument(config.body, 'terraform_binary'))
      .findLast((value) => typeof value === 'string'),
    gaps: [source.gap ?? [], unitFiles.gaps, generateGaps, values.gaps].flat(),
  }
}
