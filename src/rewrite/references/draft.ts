import { hasArrayPrefix } from '../../lists.ts'
import { parseFormula } from '../../matrix/entries/parse-formula.ts'
import type { MergedBlock } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { findSoleConsumingArgument } from '../../workspace/references/consumers.ts'
import type { AttributeReference } from '../../workspace/references/model.ts'
import { type AccessPath, createAccessPath, detachAccessPath, getAttributePath } from './access-path.ts'
import type { ReferenceChange } from './change.ts'
import { isAccessPathEditable, moveAccessPath } from './move.ts'
import { listNumericallyIndexedPathPositions, withToListCall } from './set-indexing.ts'

/** A reference with the changes so far applied to it. */
export interface DraftReference {
  reference: AttributeReference
  /** Empty once the reference no longer names an attribute. */
  path: string[]
  indexed: number[]
  /** Whether a change could not be applied. `path` then has its value from before that change. */
  isUnrewritable: boolean
  /** Whether the outputs that the reference reaches must now be marked sensitive. */
  isSensitive: boolean
  /** Absent until a change affects the reference. */
  accessPath?: AccessPath
  /** The drafts of the reference's users. Set once one of them no longer goes through this reference. */
  users?: DraftReference[]
}

export function createDraftReference(reference: AttributeReference): DraftReference {
  return {
    reference,
    path: reference.path,
    indexed: reference.indexedSegments,
    isUnrewritable: false,
    isSensitive: false,
  }
}

/** Returns `draft` itself if `change` does not affect it. */
export function applyReferenceChange(draft: DraftReference, change: ReferenceChange): DraftReference {
  if (draft.isUnrewritable) return draft
  const { path, indexed, reference } = draft
  if (change.kind === 'nowSensitive') {
    const isOverlapping = path.length > 0 && (hasArrayPrefix(path, change.path) || hasArrayPrefix(change.path, path))
    return isOverlapping && !draft.isSensitive && reference.outputs.some(lacksSensitiveFlag)
      ? { ...draft, isSensitive: true }
      : draft
  }
  if (change.kind === 'dissolve') {
    if (!reference.isCounted || path.join('.') !== change.path.join('.')) return draft
    // `length([resource])` keeps the dependency on the resource, and fails for a missing instance as before.
    return applyReferenceChange(draft, { kind: 'move', from: path, to: [] })
  }
  if (change.kind === 'nowObject') {
    const position = change.path.length - 1
    // An attribute name or a splat after the object gives the same value as before.
    const needsList = indexed.includes(position) || path.length === position + 1
    if (!needsList) return draft
    return applyReferenceChange(draft, {
      kind: 'move',
      from: change.path,
      to: change.path,
      as: parseFormula('[value]'),
    })
  }
  if (change.kind === 'nowSet') {
    const position = change.path.length - 1
    if (!hasArrayPrefix(path, change.path) || !indexed.includes(position)) return draft
    return withAccessPath(draft, withToListCall(draft.accessPath ?? createAccessPath(reference), position))
  }
  if (!hasArrayPrefix(path, change.from))
    return hasArrayPrefix(change.from, path) ? propagateToUsers(draft, change) : draft
  if (change.except && isExcepted(reference, change.except)) return draft
  const users = draft.users?.map((user) => applyReferenceChange(user, change))
  return withAccessPath({ ...draft, users }, moveAccessPath(draft.accessPath ?? createAccessPath(reference), change))
}

function isExcepted(reference: AttributeReference, names: string[]): boolean {
  return names.includes(`${reference.calledFunction}()`) || names.includes(findSoleConsumingArgument(reference) ?? '')
}

export function lacksSensitiveFlag(output: MergedBlock): boolean {
  const flag = getMergedAttribute(output, 'sensitive')?.attribute.value
  return flag === undefined || (flag.kind === 'literal' && String(flag.value) !== 'true')
}

function withAccessPath(draft: DraftReference, accessPath: AccessPath | undefined): DraftReference {
  return accessPath
    ? {
        ...draft,
        accessPath,
        path: getAttributePath(accessPath),
        indexed: listNumericallyIndexedPathPositions(accessPath),
      }
    : { ...draft, isUnrewritable: true }
}

/**
 * Applies `change` to the users of a local or loop variable that holds a block. Once they have all moved out of the
 * block, the variable would name a removed attribute, so it is redirected to the resource itself.
 */
function propagateToUsers(draft: DraftReference, change: ReferenceChange): DraftReference {
  const { reference, path } = draft
  if (reference.isUsedDirectly || reference.downstream.length === 0 || path.length === 0) return draft
  const previousUsers = draft.users ?? reference.downstream.map(createDraftReference)
  const users = previousUsers.map((user) => applyReferenceChange(user, change))
  const isDetached = (user: DraftReference): boolean => user.accessPath !== undefined && !user.accessPath.upstream
  const hasMovedOut = (user: DraftReference): boolean => isDetached(user) && !hasArrayPrefix(user.path, path)
  const isAffected = (user: DraftReference): boolean => isDetached(user) || user.users !== undefined
  if (!users.some((user, index) => user !== previousUsers[index] && isAffected(user))) return draft
  const isEmptied = users.every(hasMovedOut) && users.some((user) => !user.accessPath?.isConstant)
  const accessPath = draft.accessPath ?? createAccessPath(reference)
  const detachedPath = isEmptied && isAccessPathEditable(accessPath) ? detachAccessPath(accessPath) : undefined
  const resourceAccessPath = detachedPath && moveAccessPath(detachedPath, { kind: 'move', from: path, to: [] })
  return resourceAccessPath ? withAccessPath({ ...draft, users }, resourceAccessPath) : { ...draft, users }
}
