import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { Unknown } from '../../hcl/evaluator/value.ts'
import type { RuleEdit } from '../../matrix/entries/model.ts'
import { evaluateBlockArgument, listBlockInstances } from '../../rewrite/draft/block-instances.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'

/** Whether `edit` writes an old default for an argument that every existing block sets. */
function isUnusedDefault(edit: RuleEdit, { body, deployedInstances }: ResourceDraft): boolean {
  if (edit.kind !== 'default') return false
  const path = parseArgumentPath(edit.path)
  const blockInstances = listBlockInstances(body, deployedInstances, path.slice(0, -1))
  if (edit.createBlocks && !(blockInstances.length > 0 && blockInstances.every(({ exists }) => exists === true)))
    return false
  return blockInstances
    .filter(({ exists }) => exists !== false)
    .map((blockInstance) => evaluateBlockArgument(blockInstance, path.at(-1)!))
    .every((value) => value !== null && !(value instanceof Unknown))
}

/**
 * A patch also edits blocks that have no instances, for later use. In a registry or git module it cannot, and such an
 * edit is then missing only if the code is invalid without it.
 */
export function isUnneededModuleEdit({ draft, impact, entry, rule, blockInstances }: RuleMatch): boolean {
  if (draft.module.installedFrom === undefined || impact !== 'edit' || entry.effect === 'invalid') return false
  return (
    blockInstances.every(({ exists }) => exists === false) ||
    (rule?.edits.every((edit) => isUnusedDefault(edit, draft)) ?? false)
  )
}
