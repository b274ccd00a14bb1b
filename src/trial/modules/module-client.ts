import pLimit from 'p-limit'
import { UserError } from '../../errors.ts'
import { memoizeResult } from '../../memoize.ts'
import { satisfiesRequiredVersion } from '../../versions/constraint.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import type { ModuleFetchResult, RemoteModuleCall } from '../../workspace/model.ts'
import { getModuleFetchKey } from '../../workspace/modules/installed-modules.ts'
import {
  type GitSource,
  type ModuleVersion,
  parseExactVersion,
  parseGitSource,
  parseRegistrySource,
  parseVersionTag,
  type RegistrySource,
} from '../../workspace/modules/remote-source.ts'
import { withoutCredentials } from '../../workspace/modules/source-credentials.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import type { ModuleVersionListing } from '../model.ts'
import type { TerraformCli } from '../process/terraform.ts'
import { type CliConfig, normalizeHost, readCliConfig } from './cli-config.ts'
import { fetchModule } from './fetch-module.ts'
import { listGitTags } from './git-tags.ts'
import { ModuleListingError } from './listing-error.ts'
import { ModuleCache } from './module-cache.ts'
import { findRegistryToken, formatTokenVariableName } from './registry-token.ts'
import { listRegistryVersions } from './registry-versions.ts'

const MAX_CONCURRENT_FETCHES = 8
const MAX_LISTING_SECONDS = 30

/** A call that selects one immutable package, and the cache address of that package. */
interface ResolvedCall {
  call: RemoteModuleCall
  cacheAddress?: string
}

/** Returns the release versions among `selectors` that have the tag prefix `prefix`, oldest first. */
function sortReleaseVersions(selectors: Iterable<string>, prefix: string): ModuleVersion[] {
  const selectorsByVersion = new Map<string, string>()
  for (const selector of selectors) {
    const tag = parseVersionTag(selector)
    if (tag?.prefix !== prefix || tag.isPrerelease) continue
    // A tag such as `v1.2` usually follows the newest patch, so `v1.2.0` is preferred.
    if (selector.length > (selectorsByVersion.get(tag.version)?.length ?? 0))
      selectorsByVersion.set(tag.version, selector)
  }
  return [...selectorsByVersion]
    .map(([version, selector]) => ({ version, selector }))
    .sort((a, b) => parseOrdinal(a.version) - parseOrdinal(b.version))
}

function catchListingError(error: unknown): ModuleListingError {
  if (error instanceof ModuleListingError) return error
  if (error instanceof UserError) return new ModuleListingError(error.message)
  throw error
}

/** Lists and fetches registry and git modules with the user's credentials. Each listing is requested once. */
export class ModuleClient {
  private readonly terraform: TerraformCli
  private readonly cache: ModuleCache
  private readonly timeoutSeconds: number
  private readonly limitFetches = pLimit(MAX_CONCURRENT_FETCHES)
  private readonly tokensByHost = new Map<string, Promise<string | undefined>>()
  private readonly registryListings = new Map<string, Promise<string[]>>()
  private readonly fetches = new Map<string, Promise<ModuleFetchResult>>()
  private readonly gitListings = new Map<string, Promise<Map<string, string>>>()

  constructor(terraform: TerraformCli, cacheDirectory: string, timeoutSeconds: number) {
    this.terraform = terraform
    this.cache = new ModuleCache(cacheDirectory)
    this.timeoutSeconds = Math.min(timeoutSeconds, MAX_LISTING_SECONDS)
  }

  private readonly loadConfig = memoizeResult(async (): Promise<CliConfig & { defaultHost: string }> => {
    const isOpenTofu = (await this.terraform.getVersionInfo()).name === 'OpenTofu'
    const defaultHost = isOpenTofu ? 'registry.opentofu.org' : 'registry.terraform.io'
    return { ...readCliConfig(isOpenTofu, process.env), defaultHost }
  })

  private async resolveHost({ host }: RegistrySource): Promise<string> {
    return normalizeHost(host ?? (await this.loadConfig()).defaultHost)
  }

  private async findToken(host: string, { isTerragrunt }: RemoteModuleCall): Promise<string | undefined> {
    const token = await this.tokensByHost.getOrInsertComputed(host, async () =>
      findRegistryToken(host, await this.loadConfig(), this.terraform.session, this.timeoutSeconds),
    )
    return token ?? (isTerragrunt ? process.env.TG_TF_REGISTRY_TOKEN : undefined)
  }

  private async requestRegistryVersions(call: RemoteModuleCall, source: RegistrySource): Promise<ModuleVersion[]> {
    const host = await this.resolveHost(source)
    const versions = await this.registryListings.getOrInsertComputed(`${host}/${source.path}`, async () =>
      listRegistryVersions(source.path, {
        host,
        token: await this.findToken(host, call),
        services: (await this.loadConfig()).servicesByHost.get(host),
        timeoutSeconds: this.timeoutSeconds,
        signal: this.terraform.session.signal,
      }),
    )
    return sortReleaseVersions(versions, '').map(({ version }) => ({ version, selector: version }))
  }

  private requestGitTags({ url }: GitSource): Promise<Map<string, string>> {
    return this.gitListings.getOrInsertComputed(url, () =>
      listGitTags(url, this.terraform.session, this.timeoutSeconds),
    )
  }

  private async requestVersions(call: RemoteModuleCall): Promise<ModuleVersion[]> {
    const registrySource = parseRegistrySource(call.source)
    if (registrySource) return this.requestRegistryVersions(call, registrySource)
    const gitSource = parseGitSource(call.source)
    const tag = gitSource?.ref === undefined ? undefined : parseVersionTag(gitSource.ref)
    return tag ? sortReleaseVersions((await this.requestGitTags(gitSource!)).keys(), tag.prefix) : []
  }

  async listVersions(call: RemoteModuleCall): Promise<ModuleVersionListing> {
    const versions = await this.requestVersions(call).catch(catchListingError)
    return versions instanceof ModuleListingError ? { failure: versions.message } : { versions }
  }

  private async resolveRegistryCall(call: RemoteModuleCall, source: RegistrySource): Promise<ResolvedCall> {
    const isMatch = ({ version }: ModuleVersion): boolean =>
      catchUserError(() => satisfiesRequiredVersion(version, call.version ?? '')) === true
    const version =
      parseExactVersion(call.version) ?? (await this.requestRegistryVersions(call, source)).findLast(isMatch)?.version
    if (version === undefined) return { call }
    const host = await this.resolveHost(source)
    const services = [...((await this.loadConfig()).servicesByHost.get(host) ?? [])]
    return { call: { ...call, version }, cacheAddress: JSON.stringify([host, services, call.source, version]) }
  }

  /** A tag can be moved, so its cache address contains the object that it names now. A branch is not cached. */
  private async resolveCall(call: RemoteModuleCall): Promise<ResolvedCall> {
    const registrySource = parseRegistrySource(call.source)
    if (registrySource) return this.resolveRegistryCall(call, registrySource)
    const gitSource = parseGitSource(call.source)
    if (gitSource?.ref === undefined) return { call }
    const { ref } = gitSource
    const objectId = /^[0-9a-f]{40,}$/.test(ref) ? ref : (await this.requestGitTags(gitSource)).get(ref)
    return { call, cacheAddress: objectId && JSON.stringify([withoutCredentials(call.source), objectId]) }
  }

  /** Terraform does not read `TG_TF_REGISTRY_TOKEN`, so the token of a Terragrunt source is passed as `TF_TOKEN_*`. */
  private async getTokenVariables(call: RemoteModuleCall): Promise<NodeJS.ProcessEnv> {
    const source = call.isTerragrunt && parseRegistrySource(call.source)
    if (!source) return {}
    const host = await this.resolveHost(source)
    return { [formatTokenVariableName(host)]: await this.findToken(host, call) }
  }

  private async downloadModule({ call, cacheAddress }: ResolvedCall): Promise<ModuleFetchResult> {
    // The listing has a shorter timeout than `terraform get`, and its failure names the host and the cause.
    const source = parseRegistrySource(call.source)
    const listing = source && (await this.requestRegistryVersions(call, source).catch(catchListingError))
    const listingError = listing instanceof ModuleListingError ? listing : undefined
    if (listingError?.isTimeout) throw listingError
    const env = await this.getTokenVariables(call)
    const result = await this.limitFetches(() => fetchModule(this.terraform, call, env))
    if ('failure' in result) return { failure: listingError?.message ?? result.failure }
    return {
      modules: result.modules.map((fetchedModule) =>
        fetchedModule.key === '' && cacheAddress ? this.cache.write(cacheAddress, fetchedModule) : fetchedModule,
      ),
    }
  }

  /** A cached module comes without the modules that it calls, since their constraints may now select other versions. */
  private async loadModule(call: RemoteModuleCall): Promise<ModuleFetchResult> {
    const resolution = await this.resolveCall(call).catch(catchListingError)
    if (resolution instanceof ModuleListingError && resolution.isTimeout) return { failure: resolution.message }
    // Terraform may reach a source that could not be listed, such as one with an `sshkey` parameter.
    const resolvedCall: ResolvedCall = resolution instanceof ModuleListingError ? { call } : resolution
    const cachedModule = resolvedCall.cacheAddress && this.cache.read(resolvedCall.cacheAddress)
    if (cachedModule) return { modules: [cachedModule] }
    return this.downloadModule(resolvedCall).catch((error: unknown) => ({ failure: catchListingError(error).message }))
  }

  fetchModule(call: RemoteModuleCall): Promise<ModuleFetchResult> {
    return this.fetches.getOrInsertComputed(getModuleFetchKey(call), () => this.loadModule(call))
  }
}
