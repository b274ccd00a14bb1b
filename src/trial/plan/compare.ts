import { Unknown, type ValueObject } from '../../hcl/evaluator/value.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { rebuildsNodePool } from '../../matrix/update-rules.ts'
import { isEmptyValue } from '../../rewrite/draft/state-values.ts'
import type { AttributeMigrator, PlannedChange } from '../model.ts'
import { isCausedBySkippedRefresh, isMissingFromState } from '../state/migrate-state.ts'
import { findLiftedAccessControls } from './access-control.ts'
import {
  formatAttributeName,
  getValueAtPath,
  isEqualIgnoringEmptyValues,
  isRelatedToPath,
  type ValueDifference,
  withoutUnknowns,
} from './differences.ts'
import type { ResourceInstanceChange } from './parse-plan.ts'

/** A resource change, reduced to its relevant differences. */
export interface EffectiveChange {
  change: ResourceInstanceChange
  action: PlannedChange['action']
  differences: ValueDifference[]
}

export interface PlanComparisonOptions extends AttributeMigrator {
  /** The changes that the current release plans against the same state. */
  pendingChanges: ResourceInstanceChange[]
  /** The attributes that state really contains, by resource address. Undefined after a real refresh. */
  knownAttributesByAddress?: ReadonlyMap<string, ValueObject>
}

const isKnownAfterApply = ({ after }: ValueDifference): boolean => after instanceof Unknown
const isForcingReplacement = ({ replacePaths }: ResourceInstanceChange, { path }: ValueDifference): boolean =>
  replacePaths.some((replacePath) => hasArrayPrefix(path, replacePath) || hasArrayPrefix(replacePath, path))

/** `forcingDifferences` is empty if nothing in `differences` causes a replacement. */
function classifyDifferences(
  change: ResourceInstanceChange,
  forcingDifferences: ValueDifference[],
  differences: ValueDifference[],
): EffectiveChange[] {
  if (forcingDifferences.length > 0) return [{ change, action: 'replace', differences: forcingDifferences }]
  // A value that is known only after apply is a consequence of some change, not one itself.
  const updates = differences.filter(
    (difference) => !isKnownAfterApply(difference) && !isEqualIgnoringEmptyValues(difference.before, difference.after),
  )
  const rotatingDifferences = updates.filter(({ path, before, after }) =>
    rebuildsNodePool(change.type, formatAttributeName(path), before, after),
  )
  if (rotatingDifferences.length > 0) return [{ change, action: 'rotate', differences: rotatingDifferences }]
  return updates.length > 0 ? [{ change, action: 'update', differences: updates }] : []
}

function toEffectiveChange(change: ResourceInstanceChange): EffectiveChange[] {
  return change.action === 'none' ? [] : [{ change, action: change.action, differences: [] }]
}

function hasDifferences(change: ResourceInstanceChange): boolean {
  return change.action === 'update' || change.differences.some((difference) => isForcingReplacement(change, difference))
}

/** Classifies `changes` without a baseline plan, using only the differences that satisfy `isRelevant`. */
export function listEffectiveChanges(
  changes: ResourceInstanceChange[],
  isRelevant: (change: ResourceInstanceChange, difference: ValueDifference) => boolean,
): EffectiveChange[] {
  return changes.flatMap((change) => {
    if (!hasDifferences(change)) return toEffectiveChange(change)
    const differences = change.differences.filter((difference) => isRelevant(change, difference))
    const forcingDifferences = differences.filter((difference) => isForcingReplacement(change, difference))
    // Reported beside a replacement or rotation, so that a waiver of either does not cover it.
    const liftedControls = findLiftedAccessControls(change, differences).filter((lifted) => !isKnownAfterApply(lifted))
    const otherDifferences = differences.filter(
      (difference) => !liftedControls.some(({ path }) => isRelatedToPath(difference, formatAttributeName(path))),
    )
    const effectiveChanges = classifyDifferences(change, forcingDifferences, otherDifferences)
    if (liftedControls.length > 0) effectiveChanges.push({ change, action: 'expose', differences: liftedControls })
    return effectiveChanges
  })
}

/** The target release's `changes` that are not among the current release's `pendingChanges`. */
export function findIntroducedChanges(
  changes: ResourceInstanceChange[],
  { pendingChanges, knownAttributesByAddress, migrateAttributes }: PlanComparisonOptions,
): EffectiveChange[] {
  const pendingByAddress = new Map(
    pendingChanges.filter(({ action }) => action !== 'none').map((change) => [change.stateAddress, change]),
  )
  const getKnownAttributes = (change: ResourceInstanceChange): ValueObject | undefined =>
    knownAttributesByAddress?.get(change.stateAddress)

  const isPending = (change: ResourceInstanceChange, difference: ValueDifference): boolean => {
    const pendingChange = pendingByAddress.get(change.stateAddress)
    // An update that becomes a replacement is caused by the upgrade.
    if (!pendingChange || (isForcingReplacement(change, difference) && pendingChange.action !== 'replace')) return false
    const plannedAttributes = migrateAttributes(change.type, withoutUnknowns(pendingChange.after) as ValueObject)
    if (isKnownAfterApply(difference)) return isMissingFromState(plannedAttributes, difference.path)
    const value = getValueAtPath(plannedAttributes, difference.path)
    const isChanging = !isEqualIgnoringEmptyValues(
      getValueAtPath(migrateAttributes(change.type, pendingChange.before), difference.path),
      value,
    )
    return isChanging && isEqualIgnoringEmptyValues(value, withoutUnknowns(difference.after))
  }
  const isNew = (change: ResourceInstanceChange, difference: ValueDifference): boolean => {
    const knownAttributes = getKnownAttributes(change)
    return !isPending(change, difference) && !(knownAttributes && isCausedBySkippedRefresh(difference, knownAttributes))
  }

  const candidateChanges = changes.filter(
    (change) => hasDifferences(change) || pendingByAddress.get(change.stateAddress)?.action !== change.action,
  )
  const directChanges = listEffectiveChanges(candidateChanges, isNew)
  if (!directChanges.some(({ action }) => action === 'replace')) return directChanges
  // An assumed value, such as the id of a cluster, certainly changes when the resource that supplies it is replaced.
  const isLostValue = (change: ResourceInstanceChange, difference: ValueDifference): boolean =>
    isKnownAfterApply(difference) && !isEmptyValue(difference.before) && !isPending(change, difference)
  return listEffectiveChanges(
    candidateChanges,
    (change, difference) => isNew(change, difference) || isLostValue(change, difference),
  )
}

/** Whether `changes` only create and delete, which means that no configured resource was found in state or in Azure. */
export function isPlanDisjointFromState(changes: ResourceInstanceChange[]): boolean {
  return (
    changes.some(({ action }) => action === 'create') &&
    changes.every(({ action }) => action === 'create' || action === 'delete')
  )
}
