import { memoizeResult } from '../memoize.ts'
import type { WorkspaceOptions } from '../workspace/model.ts'
import { readMatrixArchive } from './load.ts'
import { getSchemaNode, isNestedBlock } from './schema/history.ts'
import { getAttributeType } from './schema/value-types.ts'

const getArchive = memoizeResult(readMatrixArchive)
const renamesBySubject = new Map<string, Set<string>>()

function listRenames(subject: string): Set<string> {
  const edits = getArchive()
    .getRules(subject)
    .flatMap((rule) => rule.edits)
  return new Set(
    edits.flatMap((edit) =>
      edit.kind === 'map'
        ? Object.entries(edit.values ?? {}).map(([from, to]) => [edit.path, from, to].join('\0').toLowerCase())
        : [],
    ),
  )
}

/** The provider schema lookups that loading a workspace needs. */
export const PROVIDER_WORKSPACE_OPTIONS = {
  isNestedBlock,
  getAttributeType,
  isProviderValue(subject, path, value): boolean {
    const { steps } = getSchemaNode(subject, path)
    return steps.length === 0 || steps.some(({ attribute }) => attribute?.computed || attribute?.default === value)
  },
  isRenamedValue(subject, path, oldValue, newValue): boolean {
    const key = [path.join('.'), oldValue, newValue].join('\0').toLowerCase()
    return renamesBySubject.getOrInsertComputed(subject, listRenames).has(key)
  },
} satisfies WorkspaceOptions
