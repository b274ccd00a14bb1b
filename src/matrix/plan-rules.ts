import { readFileSync } from 'node:fs'
import { memoizeResult } from '../memoize.ts'
import { resolvePackagePath } from '../package-files.ts'

/** A setting that restricts access to a resource. */
export interface AccessControlSetting {
  /** The dotted path of the setting in each release that spells it differently. */
  paths: string[]
  /** The value that restricts access. By default, any non-empty value does. */
  restrictedValue?: string | boolean
}

/** The planned changes whose apply runs into a matrix entry. A replacement counts as `create`. */
export interface FaultTrigger {
  actions: ('create' | 'update' | 'rotate')[]
  /** For `update`: the change must affect one of these dotted paths. By default, any update counts. */
  paths?: string[]
}

/** The content of `matrices/plans.json`: what planned changes mean, beyond their actions. */
export interface PlanRules {
  /** By resource type. */
  accessControl: Record<string, AccessControlSetting[]>
  /** An allow-list that contains one of these restricts nothing. */
  unrestrictedRanges: string[]
  /** Resource types whose deletion removes nothing that is deployed. */
  disposableTypes: string[]
  /** By entry id. An entry without one is triggered by any creation or update, unless its class is `advice`. */
  faultTriggers: Record<string, FaultTrigger>
}

export const loadPlanRules = memoizeResult((): PlanRules =>
  JSON.parse(readFileSync(resolvePackagePath('matrices/plans.json'), 'utf8')),
)
