import { isSpanWithin } from '../../hcl/location.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { MergedBlock, Root } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { findAttributeReferences } from '../../workspace/references/find-references.ts'
import type { AttributeReference } from '../../workspace/references/model.ts'
import { createReplacementEdit, deduplicateEdits, type FileEdit, getSpanText } from '../file-edit.ts'
import { appendToBlock } from '../print/append.ts'
import { type AccessPath, hasAccessPathConversion, reattachAccessPath } from './access-path.ts'
import type { ReferenceChange } from './change.ts'
import { applyReferenceChange, createDraftReference, type DraftReference, lacksSensitiveFlag } from './draft.ts'
import { guardOptionalBlockIndex, listOptionalBlockPaths } from './optional-blocks.ts'
import { printAccessPath, type SpanTextGetter } from './print.ts'

/**
 * Returns edits that make every reference in `root` keep its value after the changes. An unrewritable reference keeps
 * the changes applied before the one that failed.
 */
export function createReferenceEdits(
  root: Root,
  getChanges: (reference: AttributeReference) => ReferenceChange[],
): FileEdit[] {
  const optionalBlockCache = new Map<ReferenceChange[], string[][]>()
  const drafts = new Map<AttributeReference | undefined, DraftReference>()
  const accessPaths: AccessPath[] = []
  const outputs = new Set<MergedBlock>()
  for (const reference of findAttributeReferences(root)) {
    const changes = getChanges(reference)
    const draft = changes.reduce(applyReferenceChange, createDraftReference(reference))
    drafts.set(reference, draft)
    if (draft.isSensitive) for (const output of reference.outputs) outputs.add(output)
    if (!draft.accessPath || reference.syntax.context.node.module.installedFrom !== undefined) continue
    const accessPath = canReattach(draft.accessPath, drafts.get(reference.upstream))
      ? reattachAccessPath(draft.accessPath)
      : draft.accessPath
    accessPaths.push(
      guardOptionalBlockIndex(
        accessPath,
        optionalBlockCache.getOrInsertComputed(changes, () => listOptionalBlockPaths(changes)),
      ),
    )
  }
  const sensitiveEdits =
    root.tree.module.installedFrom === undefined
      ? [...outputs].filter(lacksSensitiveFlag).flatMap(markOutputSensitive)
      : []
  return deduplicateEdits([...createExpressionEdits(accessPaths), ...sensitiveEdits])
}

/** Whether a detached access path can use `upstream` again, because that now holds the resource itself. */
function canReattach({ reference, start, isConstant }: AccessPath, upstream: DraftReference | undefined): boolean {
  if (
    start === reference ||
    isConstant ||
    !upstream?.accessPath ||
    upstream.path.length > 0 ||
    hasAccessPathConversion(upstream.accessPath)
  )
    return false
  return !(upstream.reference.file === reference.file && isSpanWithin(upstream.reference.span, reference.span))
}

/** `accessPaths` is ordered innermost first, so the edits nested in a reference exist by the time it is printed. */
function createExpressionEdits(accessPaths: AccessPath[]): FileEdit[] {
  const editsByPath = new Map<string, { reference: AttributeReference; edit: FileEdit }[]>()
  const getFileEdits = (reference: AttributeReference): { reference: AttributeReference; edit: FileEdit }[] =>
    editsByPath.getOrInsert(reference.file.path, [])
  const getText: SpanTextGetter = (reference, span) => {
    const nestedEntries = getFileEdits(reference).filter(
      (entry) => !isSameOccurrence(entry.reference, reference) && isSpanWithin(entry.reference.span, span),
    )
    const shiftedEdits = selectOutermostEdits(nestedEntries.map((entry) => entry.edit)).map(({ edit }) => ({
      ...edit,
      start: edit.start - span.start,
      end: edit.end - span.start,
    }))
    return applyTextEdits(getSpanText(reference.file, span), shiftedEdits)
  }
  for (const accessPath of accessPaths) {
    const { reference } = accessPath
    if (getFileEdits(reference).some((entry) => isSameOccurrence(entry.reference, reference))) continue
    const text = printAccessPath(accessPath, getText)
    if (text === getText(reference, reference.span)) continue
    getFileEdits(reference).push({ reference, edit: createReplacementEdit(reference.file, reference.span, text) })
  }
  return [...editsByPath.values()].flatMap((entries) => selectOutermostEdits(entries.map((entry) => entry.edit)))
}

function isSameOccurrence(a: AttributeReference, b: AttributeReference): boolean {
  return a.span.start === b.span.start && a.span.end === b.span.end && a.syntax.needsList === b.syntax.needsList
}

/** Drops edits nested in others. Of two edits to one span, the later includes the earlier. */
function selectOutermostEdits(edits: FileEdit[]): FileEdit[] {
  const sortedEdits = edits.toReversed().sort((a, b) => a.edit.start - b.edit.start || b.edit.end - a.edit.end)
  const outermostEdits: FileEdit[] = []
  for (const fileEdit of sortedEdits)
    if (fileEdit.edit.start >= (outermostEdits.at(-1)?.edit.end ?? 0)) outermostEdits.push(fileEdit)
  return outermostEdits
}

export function markOutputSensitive(output: MergedBlock): FileEdit[] {
  const flag = getMergedAttribute(output, 'sensitive')
  if (flag) return [createReplacementEdit(flag.file, flag.attribute.value, 'true')]
  const { file, block } = output.declarations[0]!
  return appendToBlock(file, block, file.syntax === 'json' ? ['"sensitive": true'] : ['sensitive = true'])
}
