import type { CatalogProvider } from '../../providers.ts'
import { isReleaseInRange, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import type { MatrixEntry } from '../entries/model.ts'
import { getConstraintEntry, listStricterPeriods, listValidationHistories } from './constraints/entries.ts'
import { createSchemaFaultEntry } from './fault-entries.ts'
import { getMaxBlockCount, SCHEMA_FAULTS, type SchemaFaultKind } from './faults.ts'
import { getSchemaHistory, listSchemaHistories } from './history.ts'
import {
  flattenSchemaTree,
  hasObjectType,
  type SchemaAttribute,
  type SchemaNode,
  type SchemaHistoryStep,
} from './model.ts'
import { createSchemaTransitionEntry, listSchemaTransitions } from './transitions.ts'

export interface SchemaChange {
  subject: string
  path: string
  /** The first release that may have made the change; less than `release` if the exact release is unknown. */
  earliest: ReleaseOrdinal
  release: ReleaseOrdinal
  entry: MatrixEntry
}

const RESTRICTION_KINDS: SchemaFaultKind[] = ['required', 'read-only', 'not-an-argument', 'too-few', 'deprecated']

function listIntroducedFaults(
  { attribute: after }: SchemaHistoryStep,
  before: SchemaAttribute | undefined,
): SchemaFaultKind[] {
  if (!after) return ['removed']
  if (!before) return after.required ? ['not-yet-added', 'required'] : ['not-yet-added']
  const kinds = RESTRICTION_KINDS.filter((kind) => SCHEMA_FAULTS[kind].test(after) && !SCHEMA_FAULTS[kind].test(before))
  return hasObjectType(after) && getMaxBlockCount(after) < getMaxBlockCount(before) ? [...kinds, 'too-many'] : kinds
}

function listNodeChanges(node: SchemaNode, range: ReleaseRange): SchemaChange[] {
  const { subject, path, steps } = node
  return steps.flatMap((step, index) => {
    if (step.from === 0 || !isReleaseInRange(range, step.from)) return []
    const faults = listIntroducedFaults(step, steps[index - 1]?.attribute).map((kind) =>
      createSchemaFaultEntry(node, kind),
    )
    const transitions = listSchemaTransitions(node).filter((transition) => transition.step === step)
    const entries = [...faults, ...transitions.map(createSchemaTransitionEntry)].filter(
      ({ affects }) => affects.length > 0,
    )
    return entries.map((entry) => ({ subject, path, earliest: step.earliest, release: step.from, entry }))
  })
}

function listConstraintChanges(subject: string, range: ReleaseRange): SchemaChange[] {
  return listValidationHistories(subject).flatMap((history) =>
    listStricterPeriods(history)
      .map((period) => period.range.from)
      .filter((release) => isReleaseInRange(range, release))
      .map((release) => ({
        subject,
        path: history.path,
        earliest: release,
        release,
        entry: getConstraintEntry(history),
      })),
  )
}

/**
 * Lists the schema changes of `subject` (of all subjects of `provider` if undefined) made by the releases in `range`, oldest first.
 */
export function listSchemaChanges(
  subject: string | undefined,
  range: ReleaseRange,
  provider?: CatalogProvider,
): SchemaChange[] {
  const roots = subject === undefined ? listSchemaHistories(provider) : [getSchemaHistory(subject)]
  return [
    ...roots.flatMap(flattenSchemaTree).flatMap((node) => listNodeChanges(node, range)),
    ...roots.flatMap((root) => listConstraintChanges(root.subject, range)),
  ].sort((a, b) => a.release - b.release)
}
