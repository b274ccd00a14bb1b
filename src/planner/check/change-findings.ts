import { STATE_ONLY_TYPE_PATTERN } from '../../diff/state-only-types.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { Unknown } from '../../hcl/evaluator/value.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { removeDuplicates, removeDuplicatesByKey } from '../../lists.ts'
import { loadPlanRules } from '../../matrix/plan-rules.ts'
import { getSchemaNode } from '../../matrix/schema/history.ts'
import { flattenSchemaTree } from '../../matrix/schema/model.ts'
import { rebuildsNodePool } from '../../matrix/update-rules.ts'
import { findLiftedAccessControls } from '../../trial/plan/access-control.ts'
import { createChangedArgument, isSensitiveInSchema } from '../../trial/plan/changed-arguments.ts'
import type { EffectiveChange } from '../../trial/plan/compare.ts'
import { describePlannedChange } from '../../trial/plan/describe-change.ts'
import { formatAttributeName, type StateValuePath, type ValueDifference } from '../../trial/plan/differences.ts'
import type { SecretRedactor } from '../../trial/secrets/redactor.ts'
import {
  ACTION_PARTICIPLES,
  DESTRUCTIVE_ACTION_IDS,
  type DestructiveAction,
  isDestructiveChange,
} from '../../verdict/finding-ids.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { ReportedChange } from '../result.ts'
import type { PlanFinding, PlannedInstance } from './model.ts'

export interface PlanValueContext {
  redactor: SecretRedactor
  release: ReleaseOrdinal
}

/** The values of `actions`, joined by commas, that Terraform and OpenTofu plan for a managed resource. */
const KNOWN_ACTIONS = /^(no-op|create|update|delete|forget|(delete|forget),create|create,(delete|forget))$/

const REASON_DETAILS: Record<string, string> = {
  replace_because_tainted: 'It is tainted. If it is healthy, run `terraform untaint` and plan again.',
  replace_by_request: 'The plan was made with -replace.',
  replace_by_triggers: 'Its replace_triggered_by refers to something that changes.',
  delete_because_no_resource_config: 'It is no longer configured. If it was renamed, add a moved block.',
  delete_because_no_module: 'Its module instance is no longer configured. If that was renamed, add a moved block.',
  delete_because_wrong_repetition: 'Its count or for_each was added or removed. A moved block keeps it.',
  delete_because_count_index: 'Its index is beyond the count.',
  delete_because_each_key: 'Its key is no longer in for_each. If the key was renamed, add a moved block.',
}

/** Cuts `path` after the last name that the schema of `type` declares, since the keys of a map may be secret. */
function truncateToSchemaPath(type: string, path: StateValuePath): StateValuePath {
  const keyIndex = path.findIndex(
    (_, index) => index > 0 && getSchemaNode(type, formatAttributeName(path.slice(0, index + 1))).steps.length === 0,
  )
  return keyIndex < 0 ? path : path.slice(0, keyIndex)
}

/** Shows values only for the causes of a destructive change to an azurerm resource, whose schema marks secrets. */
export function reportEffectiveChange(
  effect: EffectiveChange,
  { redactor, release }: PlanValueContext,
): ReportedChange {
  const { address, type } = effect.change
  const showsValues = isDestructiveChange(effect) && type.startsWith('azurerm_')
  const changedArguments = effect.differences.map((difference) => {
    const path = truncateToSchemaPath(type, difference.path)
    const isSensitive =
      !showsValues || difference.isSensitive || path !== difference.path || isSensitiveInSchema(type, path, release)
    return createChangedArgument({ ...difference, path, isSensitive }, redactor)
  })
  return { address, action: effect.action, arguments: removeDuplicatesByKey(changedArguments, ({ path }) => path) }
}

export function isHarmfulEffect(effect: EffectiveChange): effect is EffectiveChange & { action: DestructiveAction } {
  const { type } = effect.change
  return (
    isDestructiveChange(effect) &&
    !STATE_ONLY_TYPE_PATTERN.test(type) &&
    !loadPlanRules().disposableTypes.includes(type)
  )
}

function describeActionReason({ json: { deposed, action_reason: reason = '' } }: PlannedInstance): string | undefined {
  if (deposed) return 'This is a deposed object, which an earlier replacement left behind. The current object stays.'
  return Object.hasOwn(REASON_DETAILS, reason) ? REASON_DETAILS[reason] : undefined
}

function listDestructiveFindings(instance: PlannedInstance, context: PlanValueContext): PlanFinding[] {
  return instance.effects.filter(isHarmfulEffect).map((effect): PlanFinding => {
    const id = DESTRUCTIVE_ACTION_IDS[effect.action]
    const isExposure = effect.action === 'expose'
    return {
      id,
      title: describePlannedChange(reportEffectiveChange(effect, context)),
      address: instance.change.address,
      impact: 'unsafe',
      effect: isExposure ? 'silent-change' : 'replace',
      detail: isExposure ? undefined : describeActionReason(instance),
      manual: `If this is intended, waive ${id} for the address.`,
    }
  })
}

function createUnjudgedFinding(address: string, title: string, manual: string): PlanFinding {
  return { id: 'unjudged-change', title, manual, address, impact: 'needs-review', effect: 'silent-change' }
}

/** Lists the harm that an update may do, depending on values that are known only after apply. */
function listUnknownValueFindings({ change, effects }: PlannedInstance): PlanFinding[] {
  if (change.action !== 'update') return []
  const { address, type, differences } = change
  const mayRotate = ({ path, before, after }: ValueDifference): boolean =>
    !isWhollyKnown(after) &&
    flattenSchemaTree(getSchemaNode(type, formatAttributeName(path))).some((node) =>
      rebuildsNodePool(type, node.path, before, after),
    )
  const causesByAction = [
    ['rotate', effects.some(({ action }) => action === 'rotate') ? [] : differences.filter(mayRotate)],
    ['expose', findLiftedAccessControls(change, differences).filter(({ after }) => after instanceof Unknown)],
  ] as const
  return causesByAction.flatMap(([action, causes]) => {
    if (causes.length === 0) return []
    const paths = removeDuplicates(causes.map(({ path }) => formatAttributeName(truncateToSchemaPath(type, path))))
    return createUnjudgedFinding(
      address,
      `${address} may be ${ACTION_PARTICIPLES[action]}: ${formatTruncatedList(paths)} is known only after apply`,
      'Apply what the value depends on first, or review it and waive unjudged-change for the address.',
    )
  })
}

/** Lists the destructive changes of `instance`, and those that cannot be judged. */
export function listChangeFindings(instance: PlannedInstance, context: PlanValueContext): PlanFinding[] {
  const { address, change } = instance.json
  if (KNOWN_ACTIONS.test(change.actions.join()))
    return [...listDestructiveFindings(instance, context), ...listUnknownValueFindings(instance)]
  const title = `${address} has a planned action that this version of aks-upgrade does not know`
  return [
    createUnjudgedFinding(
      address,
      title,
      'Update aks-upgrade, or review it and waive unjudged-change for the address.',
    ),
  ]
}
