import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import type { FileEdit } from '../../rewrite/file-edit.ts'
import { mapEnumValuesAtSource } from '../../rewrite/literals/map-at-source.ts'
import { createResourceEdits } from '../../rewrite/print/resource.ts'
import type { ReferenceChange } from '../../rewrite/references/change.ts'
import { createComparisonEdits } from '../../rewrite/references/comparisons.ts'
import { createReferenceEdits } from '../../rewrite/references/rewrite-references.ts'
import { mapEnumValue } from '../../rewrite/steps/map.ts'
import { getResourceKey } from '../../workspace/modules/resource-key.ts'
import type { AttributeReference } from '../../workspace/references/model.ts'
import type { WorkspaceOverlay } from './workspace-overlay.ts'

/** Maps an enum value at the literal that defines it, but only if that is possible for every instance. */
export function createEnumSourceEdits({ enumMappings = [], draft }: RuleMatch): FileEdit[] {
  const rootsByNode = new Map(draft.deployedInstances.map(({ instance, root }) => [instance.node, root]))
  return enumMappings.flatMap(({ argument: { origin }, mapValue: mapText }) => {
    if (!origin || draft.module.installedFrom !== undefined) return []
    const edits = [...rootsByNode].map(([node, root]) =>
      mapEnumValuesAtSource(root, node, origin.file, origin.node.value, mapText),
    )
    return edits.every((nodeEdits) => nodeEdits !== undefined) ? edits.flat() : []
  })
}

function createEnumComparisonEdits({ rule, impact, draft }: RuleMatch): FileEdit[] {
  const mappings = impact === 'edit' ? (rule?.edits.filter((edit) => edit.kind === 'map') ?? []) : []
  return mappings.flatMap((edit) =>
    draft.references
      .filter(({ path }) => path.join('.') === edit.path)
      .flatMap(({ reference }) => createComparisonEdits(reference, (text) => mapEnumValue(edit, text))),
  )
}

/** Two entries may edit one literal. The second edit is dropped, and its value is mapped where it is used instead. */
function keepFirstEditPerOffset(edits: FileEdit[]): FileEdit[] {
  return [
    ...new Map(
      edits.toReversed().map((fileEdit) => [`${fileEdit.edit.start} ${fileEdit.file.path}`, fileEdit]),
    ).values(),
  ]
}

/** Maps the enum values of `ruleMatches` where they are written and where they are compared. */
export function applyEnumEdits(overlay: WorkspaceOverlay, ruleMatches: RuleMatch[]): void {
  overlay.apply(
    keepFirstEditPerOffset([
      ...ruleMatches.flatMap(createEnumSourceEdits),
      ...ruleMatches.flatMap(createEnumComparisonEdits),
    ]),
  )
}

/** Prints the edited `drafts` into the user's files, then rewrites the references to them. */
export function applyDraftEdits(overlay: WorkspaceOverlay, drafts: ResourceDraft[]): void {
  const patchableDrafts = drafts.filter(({ module }) => module.installedFrom === undefined)
  overlay.apply(patchableDrafts.flatMap(({ module, resource, body }) => createResourceEdits(module, resource, body)))
  const changes = new Map(drafts.map(({ resource, referenceChanges }) => [getResourceKey(resource), referenceChanges]))
  const getReferenceChanges = ({ resource }: AttributeReference): ReferenceChange[] =>
    changes.get(getResourceKey(resource)) ?? []
  overlay.apply(overlay.roots.flatMap((root) => createReferenceEdits(root, getReferenceChanges)))
}
