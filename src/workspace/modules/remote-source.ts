import type { RemoteModuleCall } from '../model.ts'
import { withoutCredentials } from './source-credentials.ts'

/** The address of a module package in a registry. */
export interface RegistrySource {
  /** Undefined for the default registry of the program in use. */
  host?: string
  /** `NAMESPACE/NAME/SYSTEM`. */
  path: string
}

export interface GitSource {
  /** The URL of the repository, as git accepts it. May contain credentials. */
  url: string
  ref?: string
}

/** A release version, and the text that selects it: the `version` of a registry module, or a git tag. */
export interface ModuleVersion {
  version: string
  selector: string
}

const REGISTRY_PATTERN = /^(?:([^/@?]+\.[^/@?]+)\/)?(\w[\w-]*\/\w[\w-]*\/[0-9a-z]+)(?:\/\/[^?]*)?$/i
/** go-getter reads `HOST/OWNER/REPOSITORY` on these hosts as a git source. */
const GIT_SHORTHAND_PATTERN = /^(?:github\.com|bitbucket\.org|gitlab\.com)\/[^/]+\/[^/]+/i
const TERRAGRUNT_REGISTRY_PATTERN = /^tfr:\/\/([^/]*)\/([^?]*)(?:\?(.*))?$/
const TAG_PATTERN = /^(|.*[^\d.v]|.*[^\d]\.)v?(\d+(?:\.\d+){1,2})(-[\w.-]+)?(\+[\w.-]+)?$/

export function parseRegistrySource(source: string): RegistrySource | undefined {
  const [, host, path] = REGISTRY_PATTERN.exec(source) ?? []
  if (path === undefined || /^(\.|(github\.com|bitbucket\.org)$)/i.test(host ?? '')) return undefined
  return { host: host?.toLowerCase(), path }
}

export function parseGitSource(source: string): GitSource | undefined {
  if (parseRegistrySource(source)) return undefined
  const [location = '', query] = source.replace(/^git::/, '').split('?')
  const ref = /(?:^|&)ref=([^&]+)/.exec(query ?? '')?.[1]
  const repository = location.replace(/(?<!:|^file:\/)\/\/.*/, '')
  const shorthand = GIT_SHORTHAND_PATTERN.exec(repository)?.[0]
  if (!shorthand && !/^git(::|@)/.test(source)) return undefined
  return {
    url: shorthand ? `https://${shorthand.replace(/(\.git)?$/, '.git')}` : repository,
    ref: ref && process.getBuiltinModule('node:querystring').unescape(ref),
  }
}

/**
 * Splits a tag such as `aks/v1.2.0` into its prefix and version. A repository with several modules gives each its own
 * prefix. Undefined for a branch or a commit.
 */
export function parseVersionTag(tag: string): { prefix: string; version: string; isPrerelease: boolean } | undefined {
  const [, prefix, numbers, prerelease] = TAG_PATTERN.exec(tag) ?? []
  if (prefix === undefined) return undefined
  const version = [...numbers!.split('.').map(Number), 0].slice(0, 3).join('.')
  return { prefix, version, isPrerelease: prerelease !== undefined }
}

/** Returns the version that the constraint of a module call names, if it allows only one. */
export function parseExactVersion(constraint = ''): string | undefined {
  return /^\s*=?\s*v?(\d+\.\d+\.\d+(?:-[\w.-]+)?)\s*$/.exec(constraint)?.[1]
}

/** Converts the `terraform.source` of a Terragrunt unit to the equivalent module call. */
export function convertTerragruntSource(source: string, env: NodeJS.ProcessEnv): RemoteModuleCall {
  const [, host, path, query] = TERRAGRUNT_REGISTRY_PATTERN.exec(source) ?? []
  // Terragrunt's convention for the top of a package is a trailing `//` or `//.`.
  const withoutEmptySubdirectory = (text: string): string => text.replace(/(?<!:)\/\/\.?\/?(?=\?|$)/, '')
  if (path === undefined) return { source: withoutEmptySubdirectory(source) }
  const registryHost = host || env.TG_TF_DEFAULT_REGISTRY_HOST
  return {
    source: (registryHost ? `${registryHost}/` : '') + withoutEmptySubdirectory(path),
    version: new URLSearchParams(query).get('version') ?? undefined,
    isTerragrunt: true,
  }
}

/** Returns `source` without credentials and `ref`: the name of the module in every version. */
export function formatModuleName(source: string): string {
  return withoutCredentials(source).replace(/\?ref=.*/, '')
}
