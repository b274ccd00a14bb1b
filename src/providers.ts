import providerRecords from '../matrices/providers.json' with { type: 'json' }
import { UserError } from './errors.ts'

/** A provider for which `matrices/` has releases, entries and a schema history. */
export interface CatalogProvider {
  /** `namespace/name`. */
  address: string
  /** Also the prefix of its resource types. */
  name: string
  /** The matrix subject of its provider block. */
  blockSubject: string
  /** The directory of its catalog, relative to `matrices/`. */
  directory: string
  /** The oldest release that entries and schemas cover. */
  oldestCoveredVersion: string
  /** This release and all later ones have arm64 builds for Linux and macOS. */
  firstArm64Version: string
  /** The documentation directory in its repository. */
  docsPath: string
  /** Relative to `docsPath`, with the placeholder `{major}`. */
  upgradeGuidePath: string
}

export const CATALOG_PROVIDERS = providerRecords.map((record, index): CatalogProvider => {
  const name = record.address.split('/')[1]!
  return { ...record, name, blockSubject: index === 0 ? 'provider' : `provider.${name}` }
})

/** The provider that commands address by default, and the only one that a trial runs. */
export const PRIMARY_PROVIDER = CATALOG_PROVIDERS[0]!
export const COMPANION_PROVIDERS = CATALOG_PROVIDERS.slice(1)

/** Returns undefined for the primary provider, which reports do not name. */
export function getCompanionName(provider: CatalogProvider): string | undefined {
  return provider === PRIMARY_PROVIDER ? undefined : provider.name
}

/** Whether the source address or local name `source` ends in the name of `provider`. Any host and namespace match. */
export function isSourceOfProvider({ name }: CatalogProvider, source: string): boolean {
  return source.slice(source.lastIndexOf('/') + 1).toLowerCase() === name
}

/** Whether `source` names the official builds of `provider`. A fork has independent version numbers. */
export function isOfficialSource(provider: CatalogProvider, source: string): boolean {
  const namespace = source.toLowerCase().split('/').at(-2) ?? '-'
  const namespaces = [provider.address.split('/')[0], 'opentofu', 'terraform-providers', '-']
  return isSourceOfProvider(provider, source) && namespaces.includes(namespace)
}

/** Parses the value of `--provider`, a name or a source address. */
export function parseCatalogProvider(text: string): CatalogProvider {
  const provider = CATALOG_PROVIDERS.find((candidate) => isOfficialSource(candidate, text))
  if (provider) return provider
  const names = CATALOG_PROVIDERS.map(({ name }) => name).join(', ')
  throw new UserError(`The matrix has no provider ${JSON.stringify(text)}.`, `Give one of ${names}.`)
}

export function isProviderBlockSubject(subject: string): boolean {
  return subject === 'provider' || subject.startsWith('provider.')
}

/** Returns the provider of `subject`: `TYPE`, `data.TYPE` or a `blockSubject`. */
export function findSubjectProvider(subject: string): CatalogProvider | undefined {
  const typeStart = subject.indexOf('.') + 1
  return CATALOG_PROVIDERS.find(
    ({ name, blockSubject }) =>
      subject === blockSubject || (subject.startsWith(name, typeStart) && subject[typeStart + name.length] === '_'),
  )
}

/** Like `findSubjectProvider`, for a lookup in which a type of no catalog only has to find nothing. */
export function getSubjectProvider(subject: string): CatalogProvider {
  return findSubjectProvider(subject) ?? PRIMARY_PROVIDER
}
