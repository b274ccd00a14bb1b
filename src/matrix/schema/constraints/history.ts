import { type CatalogProvider, getSubjectProvider } from '../../../providers.ts'
import { getSchemaHistory, readSchemaFile } from '../history.ts'
import { findSubjectText, getSchemaShardName } from '../tsv-format.ts'
import type { ConstraintHistory, ConstraintKind, ConstraintPeriod } from './model.ts'
import { findSharedConstraint, parseSubjectConstraints, SHARED_CONSTRAINTS_FILE } from './tsv-format.ts'

export const CONSTRAINTS_DIRECTORY = 'constraints'

interface SubjectConstraints {
  byKind: Map<ConstraintKind, ConstraintHistory[]>
  byPathAndKind: Map<string, ConstraintHistory>
}

const textByFileName = new Map<string, string>()
const sharedConstraintsByKey = new Map<string, ConstraintPeriod['constraint']>()
const constraintsBySubject = new Map<string, SubjectConstraints>()

function readConstraintFile(provider: CatalogProvider, name: string): string {
  return textByFileName.getOrInsertComputed(`${provider.name}/${name}`, () =>
    readSchemaFile(provider, `${CONSTRAINTS_DIRECTORY}/${name}`),
  )
}

/** A key is a hash of its constraint, so all providers share one cache. */
function readSharedConstraint(provider: CatalogProvider, key: string): ConstraintPeriod['constraint'] {
  return sharedConstraintsByKey.getOrInsertComputed(key, () =>
    findSharedConstraint(readConstraintFile(provider, SHARED_CONSTRAINTS_FILE), key),
  )
}

function readSubjectConstraints(subject: string): SubjectConstraints {
  const provider = getSubjectProvider(subject)
  const isKnown = getSchemaHistory(subject).steps.length > 0
  const text = isKnown ? findSubjectText(readConstraintFile(provider, getSchemaShardName(subject)), subject) : ''
  const histories = parseSubjectConstraints(subject, text, (key) => readSharedConstraint(provider, key))
  return {
    byKind: Map.groupBy(histories, ({ kind }) => kind),
    byPathAndKind: new Map(histories.map((history) => [`${history.path} ${history.kind}`, history])),
  }
}

/** Returns the constraint histories of `subject` that have one of `kinds`. */
export function listConstraintHistories<Kind extends ConstraintKind>(
  subject: string,
  ...kinds: Kind[]
): ConstraintHistory<Kind>[] {
  const { byKind } = constraintsBySubject.getOrInsertComputed(subject, readSubjectConstraints)
  return kinds.flatMap((kind) => byKind.get(kind) ?? []) as ConstraintHistory<Kind>[]
}

export function findConstraintHistory<Kind extends ConstraintKind>(
  subject: string,
  path: string,
  kind: Kind,
): ConstraintHistory<Kind> | undefined {
  const { byPathAndKind } = constraintsBySubject.getOrInsertComputed(subject, readSubjectConstraints)
  return byPathAndKind.get(`${path} ${kind}`) as ConstraintHistory<Kind> | undefined
}
