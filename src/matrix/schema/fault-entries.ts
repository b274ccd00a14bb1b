import { COMPANION_PROVIDERS } from '../../providers.ts'
import { UNBOUNDED_ORDINAL } from '../../versions/ordinal.ts'
import type { MatrixEntry } from '../entries/model.ts'
import { listCaseEntries } from './constraints/case-rules.ts'
import { getConstraintEntry, listValidationHistories } from './constraints/entries.ts'
import { getIdFormatEntry, listIdFormatChanges } from './constraints/id-formats.ts'
import { createMatrixEntryFromSchemaChange, formatChangeRelease, formatSchemaSubjectName } from './create-entry.ts'
import { findSchemaFaultReleaseRanges, SCHEMA_FAULTS, type SchemaFaultKind } from './faults.ts'
import { getSchemaHistory, getSchemaNode } from './history.ts'
import type { SchemaNode, SchemaHistoryStep } from './model.ts'
import { describeSuccessor } from './successors.ts'
import { createSchemaTransitionEntry, listSchemaTransitions } from './transitions.ts'

const SUBJECT_PATTERN = [
  ...COMPANION_PROVIDERS.map(({ blockSubject }) => RegExp.escape(blockSubject)),
  String.raw`(?:data\.)?[\w-]+`,
].join('|')
const SCHEMA_ENTRY_ID = new RegExp(String.raw`^schema/([a-z-]+)/(${SUBJECT_PATTERN})(?:\.([\w.-]+))?(?:@[\d.]+)?$`)

function describeFaultHistory(kind: SchemaFaultKind, changeSteps: SchemaHistoryStep[]): string | undefined {
  if (changeSteps.length === 0) return undefined
  const { test } = SCHEMA_FAULTS[kind]
  if (kind === 'deprecated')
    return `The first build known to warn of it is that of ${formatChangeRelease(changeSteps[0]!).slice(3)}.`
  const [startVerb, endVerb] = test(undefined) ? ['removed', 'added'] : ['began to say so', 'ceased to say so']
  const events = changeSteps.map((step) => `${test(step.attribute) ? startVerb : endVerb} ${formatChangeRelease(step)}`)
  return `${test(undefined) ? 'It was' : "The provider's schema"} ${events.join(', and ')}.`
}

export function createSchemaFaultEntry(node: SchemaNode, kind: SchemaFaultKind): MatrixEntry {
  const { test, formatTitle } = SCHEMA_FAULTS[kind]
  const changeSteps = node.steps.filter(
    (step, index) => step.from > 0 && test(step.attribute) !== test(node.steps[index - 1]?.attribute),
  )
  const certainRanges = findSchemaFaultReleaseRanges(node, kind).filter(({ isCertain }) => isCertain)
  // A name that no release declares is not fixed by the release after the newest.
  const ranges = certainRanges.map(({ range }) => (kind === 'unknown' ? { ...range, until: UNBOUNDED_ORDINAL } : range))
  const successor = kind === 'removed' || kind === 'deprecated' ? describeSuccessor(node) : undefined
  const changeReleases = changeSteps.map(({ from }) => from)
  return createMatrixEntryFromSchemaChange(node, { kind }, ranges, changeReleases, {
    title: formatTitle(formatSchemaSubjectName(node.subject), node.path),
    kind: 'fault',
    class: kind === 'deprecated' ? 'advice' : 'blocks',
    effect: 'invalid',
    detail: describeFaultHistory(kind, changeSteps),
    workaround: successor && `Move to ${successor}.`,
  })
}

/** Returns the entry for `id`, the `schema/...` id of a schema finding or a derived rule. */
export function findSchemaDerivedEntry(id: string): MatrixEntry | undefined {
  const [, kind, subject, path = ''] = SCHEMA_ENTRY_ID.exec(id) ?? []
  if (!kind || !subject || (path && getSchemaHistory(subject).steps.length === 0)) return undefined
  const node = getSchemaNode(subject, path)
  const entries = Object.hasOwn(SCHEMA_FAULTS, kind)
    ? [createSchemaFaultEntry(node, kind as SchemaFaultKind)]
    : [
        ...listSchemaTransitions(node).map(createSchemaTransitionEntry),
        ...listValidationHistories(subject)
          .filter((history) => history.path === path)
          .map(getConstraintEntry),
        ...listCaseEntries(subject, path),
        ...listIdFormatChanges(subject).map(getIdFormatEntry),
      ]
  return entries.find((entry) => entry.id === id && entry.affects.length > 0)
}
