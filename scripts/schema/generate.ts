import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseDocument, type Document, type Pair, type YAMLMap } from 'yaml'
import { UserError } from '../../src/errors.ts'
import { isIsoDate } from '../../src/iso-date.ts'
import { type CatalogProvider, PRIMARY_PROVIDER } from '../../src/providers.ts'
import { formatVersion, parseOrdinal, type ReleaseOrdinal } from '../../src/versions/ordinal.ts'
import { readProviderSchemaFile } from './clone.ts'
import type { BySchemaSource } from './combine.ts'
import { createEmptyHistory, readHistoryFiles, writeHistoryFiles } from './history.ts'
import { getNewestRecordedRelease, recordReleaseSchema } from './record.ts'
import { parseBuildSchema, parseProviderSchemaFile, type SchemaSnapshot } from './snapshot.ts'
import { applyProviderSource } from './source/generate.ts'
import { createSourceReader } from './source/reader.ts'

export interface NewRelease {
  version: string
  /** The date of the release's tag, as YYYY-MM-DD. */
  date: string
  /** Paths of a build's schema, of the provider's schema file, or of both. */
  schemas: string[]
  today: string
}

const getHistoryDirectory = (matrixDirectory: string): string => join(matrixDirectory, 'schema')
const getReleasesFile = (matrixDirectory: string): string => join(matrixDirectory, 'releases.yaml')
const readReleasesDocument = (matrixDirectory: string): Document =>
  parseDocument(readFileSync(getReleasesFile(matrixDirectory), 'utf8'))
const listOrdinals = (releases: Document): ReleaseOrdinal[] => Object.keys(releases.toJS().releases).map(parseOrdinal)

function readSchema(path: string, provider: CatalogProvider): BySchemaSource<SchemaSnapshot> {
  const nextStep =
    "Give the output of `terraform providers schema -json`, or the provider's .release/provider-schema.json."
  let schemas: BySchemaSource<SchemaSnapshot>
  try {
    const text = readFileSync(path, 'utf8')
    const build = parseBuildSchema(text, provider)
    schemas = build ? { build } : { file: parseProviderSchemaFile(text) }
  } catch (error) {
    throw new UserError(`The schema cannot be read: ${(error as Error).message}`, nextStep, { file: path })
  }
  if (!schemas.build && !schemas.file)
    throw new UserError(`The file contains no ${provider.name} schema.`, nextStep, { file: path })
  return schemas
}

function readReleaseSchemas(
  paths: string[],
  release: ReleaseOrdinal,
  provider: CatalogProvider,
  clone?: string,
): BySchemaSource<SchemaSnapshot> {
  const file = clone && readProviderSchemaFile(clone, release)
  return Object.assign(
    file ? { file: parseProviderSchemaFile(file) } : {},
    ...paths.map((path) => readSchema(path, provider)),
  )
}

/** Regenerates the schema history from `clone` and the VERSION.json files in `buildsDirectory`. */
export function rebuildSchemaHistory(
  matrixDirectory: string,
  buildsDirectory: string,
  clone: string,
  provider = PRIMARY_PROVIDER,
): string {
  const releases = listOrdinals(readReleasesDocument(matrixDirectory))
  const history = createEmptyHistory()
  for (const release of releases) {
    const paths = [join(buildsDirectory, `${formatVersion(release)}.json`)].filter(existsSync)
    recordReleaseSchema(history, formatVersion(release), readReleaseSchemas(paths, release, provider, clone), releases)
  }
  const { builds: usedBuilds, files, distrusted } = history.sources
  if (usedBuilds.length === 0)
    throw new UserError(`${buildsDirectory} contains no build schema.`, 'Name each schema file VERSION.json.')
  writeHistoryFiles(getHistoryDirectory(matrixDirectory), history)
  return `Read ${usedBuilds.length} builds and ${files.length} schema files. Left out: ${Object.keys(distrusted).join(', ') || 'none'}.`
}

function insertRelease(releases: Document, { version, date, today }: NewRelease): void {
  if (!/^\d+\.\d+\.\d+$/.test(version)) throw new UserError(`"${version}" is not a release.`, 'Write it as 5.3.0.')
  if (!isIsoDate(date)) throw new UserError(`"${date}" is not a date.`, 'Write it as 2026-08-27.')
  const datesByVersion = releases.get('releases') as YAMLMap
  const parsePairOrdinal = ({ key }: Pair): ReleaseOrdinal => parseOrdinal(String(key))
  datesByVersion.set(version, date)
  datesByVersion.items.sort((a, b) => parsePairOrdinal(a) - parsePairOrdinal(b))
  releases.set('date', today)
}

/** Adds `newRelease` to the schema history and to releases.yaml. Writes nothing if it has no trusted schema. */
export function addSchemaRelease(
  matrixDirectory: string,
  newRelease: NewRelease,
  clone?: string,
  provider = PRIMARY_PROVIDER,
): string {
  const { version, schemas } = newRelease
  const releasesDocument = readReleasesDocument(matrixDirectory)
  insertRelease(releasesDocument, newRelease)
  const history = readHistoryFiles(getHistoryDirectory(matrixDirectory))
  const [release, releases, newest] = [
    parseOrdinal(version),
    listOrdinals(releasesDocument),
    getNewestRecordedRelease(history.sources),
  ]
  if (release <= newest) {
    writeFileSync(getReleasesFile(matrixDirectory), String(releasesDocument))
    return `Listed ${version}. The history already reaches ${formatVersion(newest)}, so only a rebuild reads its schema.`
  }
  recordReleaseSchema(history, version, readReleaseSchemas(schemas, release, provider, clone), releases)
  if (getNewestRecordedRelease(history.sources) < release) {
    const reason = history.sources.distrusted[version] ?? 'No schema file was passed.'
    throw new UserError(
      `${version} has no reliable schema. ${reason}`,
      'Give the output of `terraform providers schema -json` for a real build.',
    )
  }
  writeHistoryFiles(getHistoryDirectory(matrixDirectory), history)
  writeFileSync(getReleasesFile(matrixDirectory), String(releasesDocument))
  return `Added ${version}.`
}

/** Updates the schema history and the constraints from the Go source at each tag of `clone`. */
export async function readProviderSource(
  matrixDirectory: string,
  clone: string,
  cacheFile?: string,
  provider = PRIMARY_PROVIDER,
): Promise<string> {
  const releases = listOrdinals(readReleasesDocument(matrixDirectory))
  return applyProviderSource(
    getHistoryDirectory(matrixDirectory),
    releases,
    await createSourceReader(clone, cacheFile, provider),
  )
}
