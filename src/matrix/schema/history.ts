import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { resolvePackagePath } from '../../package-files.ts'
import { type CatalogProvider, getSubjectProvider, PRIMARY_PROVIDER } from '../../providers.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import {
  createChildNode,
  createSubjectNode,
  findSchemaStepAtRelease,
  hasObjectType,
  isReadOnlyAttribute,
  type SchemaAttribute,
  type SchemaNode,
  type SchemaSourceReleases,
} from './model.ts'
import { findSubjectHistory, getSchemaShardName, parseSubjectHistories } from './tsv-format.ts'

/** The releases that the schema history covers. */
export interface SchemaCoverage {
  oldest: ReleaseOrdinal
  newest: ReleaseOrdinal
  unread: NonNullable<SchemaSourceReleases['unread']>
}

const shardTextsByProvider = new Map<CatalogProvider, Map<string, string>>()
const coverageByProvider = new Map<CatalogProvider, SchemaCoverage>()
const nodesBySubject = new Map<string, SchemaNode>()
const unknownChildren = new Map<string, SchemaNode>()

function getSchemaDirectory({ directory }: CatalogProvider): string {
  return resolvePackagePath(`matrices/${directory}/schema`)
}

export function readSchemaFile(provider: CatalogProvider, name: string): string {
  return readFileSync(join(getSchemaDirectory(provider), name), 'utf8')
}

function readSchemaCoverage(provider: CatalogProvider): SchemaCoverage {
  const { builds, files, unread = {} }: SchemaSourceReleases = JSON.parse(readSchemaFile(provider, 'sources.json'))
  const releases = [...builds, ...files].map(parseOrdinal)
  return { oldest: Math.min(...releases), newest: Math.max(...releases), unread }
}

/** Returns the coverage of the provider of `subject`. */
export function getSchemaCoverage(subject: string): SchemaCoverage {
  return coverageByProvider.getOrInsertComputed(getSubjectProvider(subject), readSchemaCoverage)
}

/** A shard that has not been read yet has an empty text. */
function getShardTexts(provider: CatalogProvider): Map<string, string> {
  return shardTextsByProvider.getOrInsertComputed(provider, () => {
    const names = readdirSync(getSchemaDirectory(provider)).filter((name) => name.endsWith('.tsv'))
    return new Map(names.map((name) => [name, '']))
  })
}

function readShard(provider: CatalogProvider, name: string): string {
  const texts = getShardTexts(provider)
  if (texts.get(name) === '') texts.set(name, readSchemaFile(provider, name))
  return texts.get(name) ?? ''
}

function readSchemaHistory(subject: string): SchemaNode {
  const shardText = readShard(getSubjectProvider(subject), getSchemaShardName(subject))
  return findSubjectHistory(shardText, subject) ?? createSubjectNode(subject)
}

/** Returns the root schema node of `subject`. If no release declares `subject`, the node has no steps. */
export function getSchemaHistory(subject: string): SchemaNode {
  return nodesBySubject.getOrInsertComputed(subject, readSchemaHistory)
}

export function listSchemaHistories(provider = PRIMARY_PROVIDER): SchemaNode[] {
  return [...getShardTexts(provider).keys()].flatMap((name) => parseSubjectHistories(readShard(provider, name)))
}

/** Returns the child `name` of `parent`. If no release declares `name`, returns a cached node with no steps. */
export function getSchemaChild(parent: SchemaNode, name: string): SchemaNode {
  const child = parent.children.get(name)
  if (child) return child
  const key = `${parent.subject} ${parent.path} ${name}`
  if (!unknownChildren.has(key)) unknownChildren.set(key, createChildNode(parent, name))
  return unknownChildren.get(key)!
}

export function getSchemaNode(subject: string, path: string | readonly string[]): SchemaNode {
  const names = typeof path === 'string' ? path.split('.').filter(Boolean) : path
  return names.reduce(getSchemaChild, getSchemaHistory(subject))
}

/** Returns whether any release accepts `path` of `subject` as a nested block. */
export function isNestedBlock(subject: string, path: string | readonly string[]): boolean {
  return getSchemaNode(subject, path).steps.some(
    ({ attribute }) => hasObjectType(attribute) && !isReadOnlyAttribute(attribute!),
  )
}

export function getNodeAttribute(node: SchemaNode, release: ReleaseOrdinal): SchemaAttribute | undefined {
  if (node.parent && !getNodeAttribute(node.parent, release)) return undefined
  return findSchemaStepAtRelease(node, release)?.attribute
}

/**
 * Returns the declaration of `path` in `release`; an empty `path` gives the type itself. The implicit `id` of each type
 * is not listed.
 */
export function getSchemaAttribute(
  subject: string,
  path: string | readonly string[],
  release: ReleaseOrdinal,
): SchemaAttribute | undefined {
  return getNodeAttribute(getSchemaNode(subject, path), release)
}
