import { hasArrayPrefix } from '../lists.ts'
import type { MatrixRule, RuleEdit } from '../matrix/entries/model.ts'
import type { DeployedInstance } from '../rewrite/draft/block-instances.ts'
import { getExpressionAtPath } from '../rewrite/draft/dynamic.ts'
import { createLiteralExpression, type DraftExpression } from '../rewrite/draft/expression.ts'
import { getStateValueAtPath } from '../rewrite/draft/state-values.ts'
import type { ArgumentPath } from '../rewrite/draft/tree.ts'
import { applyEditToState } from '../rewrite/migrate-state.ts'
import { hasExactlyOneBlock } from '../rewrite/references/block-count.ts'
import { applyReferenceChange, type DraftReference } from '../rewrite/references/draft.ts'
import { listReferenceChanges, propagateToIgnoreChanges } from '../rewrite/references/propagate-edits.ts'
import { applyEditToBody } from '../rewrite/steps/apply-edit.ts'
import type { StepContext } from '../rewrite/steps/context.ts'
import type { ResourceDraft } from './model.ts'

/**
 * Returns the edits of `rule` that apply to state. Moves always apply; value changes need `isMatched` or a rule without
 * `when`.
 */
export function selectEditsThatMigrateState(rule: MatrixRule, isMatched: boolean): RuleEdit[] {
  return isMatched || !rule.when ? rule.edits : rule.edits.filter(({ kind }) => kind === 'move' || kind === 'toBlocks')
}

function mapPreservingIdentity<T>(items: T[], mapItem: (item: T) => T): T[] {
  const mappedItems = items.map(mapItem)
  return mappedItems.some((item, index) => item !== items[index]) ? mappedItems : items
}

function migrateDeployedInstances(deployedInstances: DeployedInstance[], edits: RuleEdit[]): DeployedInstance[] {
  if (!deployedInstances.some(({ state }) => state)) return deployedInstances
  return mapPreservingIdentity(deployedInstances, (deployedInstance) => {
    const state = deployedInstance.state && edits.reduce(applyEditToState, deployedInstance.state)
    return state === deployedInstance.state ? deployedInstance : { ...deployedInstance, state }
  })
}

/**
 * Returns `draft` with only its state migrated, since a refresh changes state even if the edits of `rule` are not made.
 */
export function migrateDraftState(draft: ResourceDraft, rule: MatrixRule, isMatched: boolean): ResourceDraft {
  const deployedInstances = migrateDeployedInstances(
    draft.deployedInstances,
    selectEditsThatMigrateState(rule, isMatched),
  )
  return deployedInstances === draft.deployedInstances ? draft : { ...draft, deployedInstances }
}

/**
 * Returns a replacement for references to the argument at `path`: its expression if that is valid at each reference, or
 * else its single value in state.
 */
function findInlineReplacement(
  { body, deployedInstances, references }: ResourceDraft,
  path: ArgumentPath,
): DraftExpression | undefined {
  const expression = getExpressionAtPath(body, path)
  if (expression && expression.constant !== undefined && expression.constant !== null) return expression
  const isSet = deployedInstances.every(
    ({ instance }) => expression && expression.evaluateInScope(instance.scope) !== null,
  )
  if (expression && isSet) {
    const modules = new Set(deployedInstances.map(({ instance }) => instance.node.module))
    const isLocal = references.every(
      ({ path: referencePath, reference: { syntax } }) =>
        !hasArrayPrefix(referencePath, path) ||
        (modules.has(syntax.context.node.module) && !syntax.context.isOutsideModule),
    )
    return isLocal && /^(var|local)\.[\w.-]+$/.test(expression.text) ? expression : undefined
  }
  const [value, ...otherValues] = new Set(
    deployedInstances.map(({ state }) => state && getStateValueAtPath(state, path)),
  )
  return typeof value === 'string' && otherValues.length === 0 ? createLiteralExpression(value) : undefined
}

export interface DraftEditResult {
  draft: ResourceDraft
  context: StepContext
  /** Whether the steps changed the block itself, and not only references to it. */
  isBodyEdited: boolean
  changedReferences: DraftReference[]
}

/**
 * Applies `edits` to the blocks not in `skippedBlockKeys`, and updates the state, references and `ignore_changes`
 * members that name the edited paths.
 */
export function applyEditsToResourceDraft(
  draft: ResourceDraft,
  rule: MatrixRule,
  edits: RuleEdit[],
  skippedBlockKeys: Set<number> | 'all',
  isMatched: boolean,
): DraftEditResult {
  const context: StepContext = {
    subject: draft.subject,
    release: rule.range.from,
    deployedInstances: draft.deployedInstances,
    skippedBlockKeys: skippedBlockKeys === 'all' ? new Set() : skippedBlockKeys,
    isJson: draft.resource.declarations[0]?.file.syntax === 'json',
    isRejected: rule.entry.effect === 'invalid',
    unresolvedInputs: [],
    enumMappings: [],
  }
  const stateEdits = selectEditsThatMigrateState(rule, isMatched)
  let { body } = draft
  let isBodyEdited = false
  for (const edit of edits) {
    const editedBody = skippedBlockKeys === 'all' ? body : applyEditToBody(body, edit, context)
    isBodyEdited ||= editedBody !== body
    body = propagateToIgnoreChanges(editedBody, edit, rule, context.isJson)
    if (stateEdits.includes(edit))
      context.deployedInstances = migrateDeployedInstances(context.deployedInstances, [edit])
  }
  const isSingleBlock = (path: ArgumentPath): boolean =>
    draft.deployedInstances.every((deployedInstance) => hasExactlyOneBlock(deployedInstance, path))
  const propagatedEdits = isBodyEdited ? rule.edits : rule.edits.filter((edit) => !requiresBodyEdit(edit))
  const changes =
    draft.references.length > 0
      ? listReferenceChanges(
          { ...rule, edits: propagatedEdits },
          (path) => findInlineReplacement(draft, path),
          isSingleBlock,
        )
      : []
  const references =
    changes.length > 0
      ? mapPreservingIdentity(draft.references, (reference) => changes.reduce(applyReferenceChange, reference))
      : draft.references
  const { deployedInstances } = context
  const isUnchanged =
    body === draft.body && references === draft.references && deployedInstances === draft.deployedInstances
  const changedReferences =
    references === draft.references
      ? []
      : references.filter((reference, index) => isRewritten(draft.references[index]!, reference))
  // An `ifEdited` step changes the value of a path that stays valid, and other blocks' edits may add references to it.
  const referenceChanges =
    references !== draft.references || propagatedEdits.some(requiresBodyEdit)
      ? [...draft.referenceChanges, ...changes]
      : draft.referenceChanges
  return {
    draft: isUnchanged ? draft : { ...draft, body, references, referenceChanges, deployedInstances },
    context,
    isBodyEdited,
    changedReferences,
  }
}

function requiresBodyEdit(edit: RuleEdit): boolean {
  return edit.kind === 'reads' && edit.ifEdited === true
}

function isRewritten(before: DraftReference, after: DraftReference): boolean {
  return (
    before.accessPath !== after.accessPath ||
    before.isUnrewritable !== after.isUnrewritable ||
    before.isSensitive !== after.isSensitive
  )
}
