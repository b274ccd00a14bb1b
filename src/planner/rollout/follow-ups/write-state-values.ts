import type { ResourceDraft } from '../../../assess/model.ts'
import { assessReleaseRange } from '../../../assess/release-range.ts'
import { compareValueContents, isWhollyKnown } from '../../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Value } from '../../../hcl/evaluator/value.ts'
import type { Matrix } from '../../../matrix/entries/model.ts'
import { getNodeAttribute, getSchemaHistory } from '../../../matrix/schema/history.ts'
import type { SchemaNode } from '../../../matrix/schema/model.ts'
import {
  type BlockInstance,
  evaluateBlockArgument,
  findBlockAttributesInState,
  listBlockInstances,
} from '../../../rewrite/draft/block-instances.ts'
import {
  findIgnoreChangesArgument,
  parseIgnoreChanges,
  redirectIgnoredPaths,
} from '../../../rewrite/draft/ignore-changes.ts'
import { type DraftBlock, markItemDeleted } from '../../../rewrite/draft/items.ts'
import { getStateValueAtPath, isEmptyValue } from '../../../rewrite/draft/state-values.ts'
import {
  findArgumentByName,
  mapItemsByName,
  parseArgumentPath,
  splitParentAndName,
  updateBlocksAtPath,
} from '../../../rewrite/draft/tree.ts'
import { buildPerInstanceExpression } from '../../../rewrite/steps/per-instance.ts'
import { coalesceExpressions, setDraftArgument } from '../../../rewrite/steps/write-value.ts'
import { affectsVerdict } from '../../../verdict/impact.ts'
import { createSingleReleaseRange, type ReleaseOrdinal } from '../../../versions/ordinal.ts'
import type { IgnoringEdit } from './ignored-arguments.ts'

/** A release that did not read the attribute stores an empty string or list, or nothing. */
function isShownByState(value: Value): boolean {
  return isWhollyKnown(value) && (typeof value === 'boolean' || !isEmptyValue(value))
}

/** Makes `name` evaluate to its value in state. A value that is written is replaced only if `isGuess`. */
function writeBlockArgument(
  block: DraftBlock,
  name: string,
  blockInstances: BlockInstance[],
  isGuess: boolean,
): DraftBlock | undefined {
  const values = new Map(
    blockInstances.map((instance) => [instance, getStateValueAtPath(findBlockAttributesInState(instance), [name])]),
  )
  if (values.size === 0 || !values.values().every(isShownByState)) return undefined
  const differingValues = new Map(
    values
      .entries()
      .filter(([instance, value]) => compareValueContents(evaluateBlockArgument(instance, name), value) !== true),
  )
  if (differingValues.size === 0) return block
  const existing = findArgumentByName(block, name)?.value
  if (!existing || existing.constant === null || (isGuess && existing.constant !== undefined)) {
    const expression = buildPerInstanceExpression(values)
    return expression && setDraftArgument(block, name, expression)
  }
  const isUnset = differingValues.keys().every((instance) => evaluateBlockArgument(instance, name) === null)
  const fallback = isUnset ? buildPerInstanceExpression(differingValues) : undefined
  return fallback && setDraftArgument(block, name, coalesceExpressions(existing, fallback))
}

function writeArgument(draft: ResourceDraft, path: string, isGuess: boolean): ResourceDraft | undefined {
  const [parent, name] = splitParentAndName(path)
  const blockInstances = listBlockInstances(draft.body, draft.deployedInstances, parent).filter(
    ({ exists, deployedInstance }) => exists !== false && deployedInstance.state !== null,
  )
  let isComplete = blockInstances.length > 0
  const body = updateBlocksAtPath(draft.body, parent, new Set(), (block) => {
    const ownInstances = blockInstances.filter((instance) => instance.block === block)
    const edited = ownInstances.length > 0 ? writeBlockArgument(block, name, ownInstances, isGuess) : block
    isComplete &&= edited !== undefined
    return edited ?? block
  })
  return isComplete ? { ...draft, body } : undefined
}

/** Also deletes `ignore_changes` and `lifecycle` if they become empty. */
function removeIgnoredPath(body: DraftBlock, path: string): DraftBlock {
  const edited = redirectIgnoredPaths(body, parseArgumentPath(path), undefined)
  const argument = findIgnoreChangesArgument(edited)!
  // An override without the argument would restore the list of the block that it overrides.
  if (parseIgnoreChanges(argument.value).length > 0 || argument.layer > 0) return edited
  return mapItemsByName(edited, 'lifecycle', (lifecycle) => {
    if (lifecycle.kind !== 'block') return lifecycle
    const remainder = mapItemsByName(lifecycle, 'ignore_changes', markItemDeleted)
    return remainder.items.every(({ kind }) => kind === 'gone') ? markItemDeleted(lifecycle) : remainder
  })
}

/** Counts the findings on `release` as if every value were new, so that a value that `release` rejects is counted. */
function countFindings(matrix: Matrix, draft: ResourceDraft, release: ReleaseOrdinal): number {
  const upgrade = { current: release, oldest: 0, range: createSingleReleaseRange(release), skipsAdvice: true }
  return assessReleaseRange(matrix, draft, upgrade).ruleMatches.filter(affectsVerdict).length
}

/** Whether `value`, the state at `node`, has an attribute that only other releases than `release` store. */
function hasRemovedAttribute(value: Value, node: SchemaNode, release: ReleaseOrdinal): boolean {
  if (Array.isArray(value)) return value.some((member) => hasRemovedAttribute(member, node, release))
  if (!isValueObject(value)) return false
  return Object.entries(value).some(([name, member]) => {
    const child = node.children.get(name)
    if (!child?.steps.length) return false
    return !getNodeAttribute(child, release) || hasRemovedAttribute(member, child, release)
  })
}

/**
 * Returns `draft` with the argument of `edit` set to its deployed value and no longer ignored. Undefined unless state
 * shows a value for every instance and `release` accepts it.
 */
export function resolveIgnoredArgument(
  matrix: Matrix,
  draft: ResourceDraft,
  { edit }: IgnoringEdit,
  release: ReleaseOrdinal,
): ResourceDraft | undefined {
  if (
    !edit.lookup ||
    draft.deployedInstances.some(({ state, instance }) => state === undefined && instance.exists !== false)
  )
    return undefined
  // Until the upgrade is applied, state is that of an earlier release, which may store a value without reading it.
  const schema = getSchemaHistory(draft.subject)
  if (draft.deployedInstances.some(({ state }) => hasRemovedAttribute(state ?? null, schema, release))) return undefined
  // For a block, the patch wrote a guess for each required argument.
  const paths = edit.kind === 'fromState' ? edit.arguments?.map((name) => `${edit.path}.${name}`) : undefined
  const written = (paths ?? [edit.path]).reduce<ResourceDraft | undefined>(
    (result, path) => result && writeArgument(result, path, paths !== undefined),
    draft,
  )
  const resolved = written && { ...written, body: removeIgnoredPath(written.body, edit.path) }
  return resolved && countFindings(matrix, resolved, release) <= countFindings(matrix, draft, release)
    ? resolved
    : undefined
}
