import { GAP_KINDS } from './gap.ts'

/** The finding id of each destructive action. One waiver of the id covers both the static diff and trials. */
export const DESTRUCTIVE_ACTION_IDS = {
  replace: 'resource-replaced',
  delete: 'resource-deleted',
  rotate: 'node-pool-rebuilt',
  expose: 'access-control-lost',
} as const

/** Completes `ADDRESS would be …`. */
export const ACTION_PARTICIPLES = {
  replace: 'replaced',
  delete: 'deleted',
  create: 'created',
  rotate: 'rebuilt node by node',
  expose: 'left with less access control',
  update: 'updated in place',
} as const

/** The finding for a type that is in state, but neither in the configuration nor in the release. */
export const UNREADABLE_TYPE_ID = 'removed-type-in-state'

/** The finding for a saved plan that ended with an error. It cannot be waived. */
export const FAILED_PLAN_ID = 'plan-failed'

/** The id of the edit that moves a registry or git module. `--leave-out` takes it too. */
export const MODULE_VERSION_ID = 'module-version'

/** The finding for a module that does not run on a release. */
export const MODULE_CAP_ID = 'module-caps-version'

/** The finding for an input or output that a new module version changes. */
export const MODULE_INTERFACE_ID = 'module-interface'

/** The finding for a `moved` block between two types whose provider cannot convert the state. */
export const TYPE_MOVE_ID = 'moved-to-other-type'

/** The finding for an error that a change adds to the configuration, such as an undeclared reference. */
export const INVALID_CONFIGURATION_ID = 'invalid-configuration'

const OTHER_FINDING_IDS = [
  TYPE_MOVE_ID,
  UNREADABLE_TYPE_ID,
  MODULE_CAP_ID,
  MODULE_VERSION_ID,
  MODULE_INTERFACE_ID,
  INVALID_CONFIGURATION_ID,
]

/** The finding id of each rule that Azure enforces on Kubernetes versions and support plans. */
export const CALENDAR_RULE_IDS = [
  'kubernetes-skipped-minor',
  'kubernetes-downgrade',
  'kubernetes-minor-not-offered',
  'kubernetes-version-unknown',
  'pool-version-mismatch',
  'pool-version-skew',
  'pool-os-limit',
  'lts-needs-premium',
  'lts-disabled-out-of-support',
] as const

export type CalendarRuleId = (typeof CALENDAR_RULE_IDS)[number]

/** Precedes the id of a retirement in a finding id. */
export const RETIREMENT_ID_PREFIX = 'retirement/'

export type DestructiveAction = keyof typeof DESTRUCTIVE_ACTION_IDS

export function isDestructiveChange<Change extends { action: string }>(
  change: Change,
): change is Change & { action: DestructiveAction } {
  return Object.hasOwn(DESTRUCTIVE_ACTION_IDS, change.action)
}

export function isDestructiveActionId(id: string): boolean {
  return Object.values<string>(DESTRUCTIVE_ACTION_IDS).includes(id)
}

/** Whether `id` is a finding id that the tool defines, rather than a matrix entry. */
export function isBuiltInFindingId(id: string): boolean {
  if (id.startsWith(RETIREMENT_ID_PREFIX) || CALENDAR_RULE_IDS.some((ruleId) => ruleId === id)) return true
  return OTHER_FINDING_IDS.includes(id) || isDestructiveActionId(id) || GAP_KINDS.some((kind) => kind === id)
}
