import { type CatalogProvider, getSubjectProvider } from '../../providers.ts'
import {
  formatVersion,
  getFirstReleaseOfMajor,
  getMajorVersion,
  type ReleaseOrdinal,
  type ReleaseRange,
  UNBOUNDED_ORDINAL,
} from '../../versions/ordinal.ts'
import type { MatrixEntry } from '../entries/model.ts'
import { type SchemaNode } from './model.ts'

function getRepositoryUrl({ address }: CatalogProvider): string {
  return `https://github.com/${address.replace('/', '/terraform-provider-')}`
}

export function formatSchemaSubjectName(subject: string): string {
  return subject === 'provider' ? 'the provider block' : subject.replace(/^provider\.(\w+)/, 'the $1 provider block')
}

export function formatChangeRelease({ earliest, from }: { earliest: ReleaseOrdinal; from: ReleaseOrdinal }): string {
  return earliest < from ? `between ${formatVersion(earliest)} and ${formatVersion(from)}` : `in ${formatVersion(from)}`
}

function getReleaseNotesUrl(provider: CatalogProvider, release: ReleaseOrdinal): string {
  const [tag, major] = [`v${formatVersion(release)}`, getMajorVersion(release)]
  const guidePath = `${provider.docsPath}/${provider.upgradeGuidePath.replace('{major}', String(major))}`
  return release === getFirstReleaseOfMajor(release)
    ? `${getRepositoryUrl(provider)}/blob/${tag}/${guidePath}`
    : `${getRepositoryUrl(provider)}/releases/tag/${tag}`
}

type EntryDescription = Pick<MatrixEntry, 'title' | 'kind' | 'class' | 'effect' | 'detail' | 'workaround'>

/** Creates an entry with the id `schema/KIND/SUBJECT.PATH`, plus `@RELEASE` if `idParts.release` is set. */
export function createMatrixEntryFromSchemaChange(
  { subject, path }: SchemaNode,
  idParts: { kind: string; release?: ReleaseOrdinal },
  ranges: ReleaseRange[],
  changeReleases: ReleaseOrdinal[],
  description: EntryDescription,
): MatrixEntry {
  const provider = getSubjectProvider(subject)
  const suffix = idParts.release === undefined ? '' : `@${formatVersion(idParts.release)}`
  return {
    ...description,
    id: `schema/${idParts.kind}/${subject}${path && '.'}${path}${suffix}`,
    title: description.title.replace(/^the /, 'The '),
    aliases: [],
    isInferred: false,
    isOffered: false,
    errors: [],
    sources:
      changeReleases.length > 0
        ? changeReleases.map((release) => getReleaseNotesUrl(provider, release))
        : [`${getRepositoryUrl(provider)}/tree/main/${provider.docsPath}`],
    affects: ranges.map(({ from, until }) => ({
      subject,
      introduced: formatVersion(from),
      ...(until < UNBOUNDED_ORDINAL && { fixed: formatVersion(until) }),
    })),
  }
}
