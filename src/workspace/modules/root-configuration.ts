import { removeDuplicatesByKey } from '../../lists.ts'
import { type CatalogProvider, findSubjectProvider, isOfficialSource, isSourceOfProvider } from '../../providers.ts'
import type { Gap } from '../../verdict/gap.ts'
import type { RootConfiguration, RootLocation, WorkspaceContext } from '../context.ts'
import type { Module } from '../model.ts'
import { isTerragruntUnitDirectory } from '../terragrunt/files.ts'
import { readTerragruntUnit } from '../terragrunt/unit.ts'
import type { TerragruntUnit } from '../terragrunt/values/unit-values.ts'
import { convertErrorToGap, createSourceError } from '../user-errors.ts'
import { buildModuleTree, isLocalModuleSource } from './build-module-tree.ts'
import { readProviderLock } from './lock-file.ts'
import { listModuleNodes, listUniqueModules } from './module-queries.ts'
import { getProviderSource, getRequiredProviders } from './pins.ts'
import { withoutCredentials } from './source-credentials.ts'
import { detectDeploymentProgram, findTofuGaps, hasTofuFiles } from './tofu-files.ts'

/** Reads the module that Terraform would run in `directory`, with its Terragrunt unit if it has one. */
export function readRootModule(
  directory: string,
  { sources, env, options }: WorkspaceContext,
): { module: Module; unit?: TerragruntUnit } {
  if (!isTerragruntUnitDirectory(directory, sources)) return { module: sources.loadModule(directory) }
  const unit = readTerragruntUnit(directory, sources, env, options.fetches)
  return { module: unit.module, unit }
}

/** A fork of the provider has independent version numbers, so the matrix may not apply to it. */
function findProviderForkGaps(module: Module): Gap[] {
  const { provider } = module
  return [...getRequiredProviders(module).values()].flatMap((entry) => {
    const source = withoutCredentials(getProviderSource(entry))
    if (!isSourceOfProvider(provider, source) || isOfficialSource(provider, source)) return []
    const message = `The provider ${source} is not ${provider.address}, and its releases may differ.`
    return [
      convertErrorToGap(
        createSourceError(
          entry.file,
          entry.attribute,
          message,
          `Check which ${provider.address} release it is built from.`,
        ),
      ),
    ]
  })
}

function buildConfiguration(
  location: RootLocation,
  context: WorkspaceContext,
  rootModule: ReturnType<typeof readRootModule>,
): RootConfiguration {
  const { path, directory } = location
  const { tree, gaps, unfetched } = buildModuleTree(rootModule.module, directory, context)
  const modules = listUniqueModules(tree)
  return {
    path,
    directory,
    tree,
    pins: removeDuplicatesByKey(
      modules.flatMap(({ pins }) => pins),
      ({ file, span }) => [file.path, span.start],
    ),
    lock: readProviderLock(directory, context.sources),
    gaps: removeDuplicatesByKey(
      [...(rootModule.unit?.gaps ?? []), ...gaps, ...modules.flatMap(findProviderForkGaps)],
      (gap) => gap,
    ),
    unfetched: [...(rootModule.unit?.unfetched ?? []), ...unfetched],
    unit: rootModule.unit,
  }
}

/** Reads the root at `location` as the program that deploys it would: Terraform ignores `.tofu` files. */
export function readRootConfiguration(
  location: RootLocation,
  context: WorkspaceContext,
  rootModule = readRootModule(location.directory, context),
): RootConfiguration {
  const configuration = buildConfiguration(location, context, rootModule)
  const program = hasTofuFiles(configuration) ? detectDeploymentProgram(configuration, context) : 'opentofu'
  if (program === 'opentofu') return configuration
  if (program === undefined) {
    return { ...configuration, gaps: [...configuration.gaps, ...findTofuGaps(configuration, context.sources)] }
  }
  const terraformContext = { ...context, sources: context.sources.omitTofuFiles() }
  return buildConfiguration(location, terraformContext, readRootModule(location.directory, terraformContext))
}

/** Whether a module of the root requires `provider`, or has one of its resources. */
export function declaresProvider({ tree }: RootConfiguration, provider: CatalogProvider): boolean {
  return listUniqueModules(tree).some(
    ({ providerSources, resources }) =>
      providerSources.values().some((source) => isSourceOfProvider(provider, source)) ||
      resources.values().some(({ type, subject }) => findSubjectProvider(subject ?? type) === provider),
  )
}

/** An unread module is assumed to use the provider, unless the rest of the configuration targets another cloud. */
export function mayUseProvider(configuration: RootConfiguration): boolean {
  const { tree, lock, gaps, unit } = configuration
  if (lock || declaresProvider(configuration, tree.module.provider)) return true
  if (gaps.length === 0) return false
  const modules = listUniqueModules(tree)
  const resources = modules.flatMap((module) => [...module.resources.values()])
  const providers = modules.flatMap(({ providerSources }) => [...providerSources.values()])
  const unreadSources = listModuleNodes(tree)
    .flatMap(({ module, children }) => [...module.calls.values()].filter(({ name }) => !children.has(name)))
    .map(({ source }) => source)
    .concat(unit?.remoteSource ?? [])
  if (unreadSources.some((source) => isLocalModuleSource(source) || /azure|aks/i.test(source))) return true
  const names = [...providers, ...resources.map(({ type }) => type), ...unreadSources]
  return !names.some((name) => /(^|[/_-])(aws|google|alicloud|oci|digitalocean|vsphere)([/_.-]|$)/.test(name))
}
