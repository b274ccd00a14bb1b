import { UserError } from '../../errors.ts'
import { removeDuplicates } from '../../lists.ts'
import { isProviderBlockSubject } from '../../providers.ts'
import { parseConstraint, satisfiesProviderConstraint } from '../../versions/constraint.ts'
import { ALL_RELEASES_RANGE, parseOrdinal } from '../../versions/ordinal.ts'
import { listSchemaChanges } from '../schema/changes.ts'
import { getSchemaHistory } from '../schema/history.ts'
import { affectsRelease } from './affected-releases.ts'
import type { MatrixEntry, Matrix } from './model.ts'

export interface EntryFilter {
  /** A release or a constraint. A fault matches if it affects a matching release, and a change if one introduces it. */
  version?: string
  /** A subject; the provider's prefix is optional. */
  resource?: string
  kind?: MatrixEntry['kind']
  /** Includes the entries derived from the schema history. */
  withSchema?: boolean
}

/** Returns the entries of `matrix` that match `filter`, oldest first. */
export function listMatrixEntriesMatchingFilter(matrix: Matrix, filter: EntryFilter): MatrixEntry[] {
  const subject = filter.resource === undefined ? undefined : resolveSubject(filter.resource, matrix)
  const versions = filter.version === undefined ? undefined : listMatchingReleases(filter.version, matrix)
  const schemaEntries = filter.withSchema
    ? listSchemaChanges(subject, ALL_RELEASES_RANGE, matrix.provider).map(({ entry }) => entry)
    : []

  const matchesFilter = (entry: MatrixEntry): boolean => {
    const affects = entry.affects.filter((affected) => !subject || affected.subject === subject)
    if (affects.length === 0 || (filter.kind && entry.kind !== filter.kind)) return false
    if (!versions) return true
    return entry.kind === 'change'
      ? affects.some(({ introduced }) => versions.includes(introduced))
      : versions.some((version) => affectsRelease({ affects }, version))
  }
  const getFirstRelease = ({ affects }: MatrixEntry): number =>
    Math.min(...affects.map(({ introduced }) => parseOrdinal(introduced)))
  return removeDuplicates([...matrix.listEntries(), ...schemaEntries])
    .filter(matchesFilter)
    .sort((a, b) => getFirstRelease(a) - getFirstRelease(b))
}

function resolveSubject(name: string, matrix: Matrix): string {
  const { name: providerName, blockSubject } = matrix.provider
  const prefixPattern = new RegExp(`^(data\\.)?(${providerName}_)?`)
  const subject = isProviderBlockSubject(name) ? blockSubject : name.replace(prefixPattern, `$1${providerName}_`)
  if (matrix.getRules(subject).length > 0 || getSchemaHistory(subject).steps.length > 0) return subject
  throw new UserError(
    `No known ${providerName} release has ${subject}`,
    'Give --resource a type such as azurerm_kubernetes_cluster, data.azurerm_subnet or provider.',
  )
}

function listMatchingReleases(constraintText: string, { releases }: Matrix): string[] {
  const constraint = parseConstraint(constraintText)
  const versions = releases
    .map(({ version }) => version)
    .filter((version) => satisfiesProviderConstraint(version, constraint))
  if (versions.length > 0) return versions
  throw new UserError(
    `No release in the matrix meets ${constraintText}`,
    `Give --version a release up to ${releases.at(-1)!.version}, or a constraint such as '~> 4.0'.`,
  )
}
