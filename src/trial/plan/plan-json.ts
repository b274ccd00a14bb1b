import type { Value } from '../../hcl/evaluator/value.ts'
import { removeDuplicates } from '../../lists.ts'
import type { InstanceKey } from '../../workspace/instances/address.ts'
import type { StateValuePath } from './differences.ts'

// The parts of `terraform show -json PLAN` that are read. Older releases and OpenTofu omit some fields.

export interface PlanJsonValuesModule {
  resources?: { address: string; mode: string; schema_version: number }[]
  child_modules?: PlanJsonValuesModule[]
}

export interface PlanJsonResourceChange {
  address: string
  previous_address?: string
  module_address?: string
  mode: string
  type: string
  name: string
  index?: InstanceKey
  /** The key of an object that an interrupted `create_before_destroy` replacement left behind. */
  deposed?: string
  provider_name: string
  action_reason?: string
  change: Partial<Record<'before' | 'after' | 'after_unknown' | 'before_sensitive' | 'after_sensitive', Value>> & {
    actions: string[]
    replace_paths?: StateValuePath[]
    importing?: object
  }
}

export interface PlanJsonConfigurationModule {
  /** In `expressions`, a nested block is a list of objects. `dynamic` blocks are omitted. */
  resources?: { address: string; expressions?: Value }[]
  module_calls?: Record<string, { module?: PlanJsonConfigurationModule }>
  variables?: Record<string, { sensitive?: boolean }>
}

export interface PlanJsonDocument {
  format_version: string
  terraform_version?: string
  /** From Terraform 1.6 and in OpenTofu. */
  errored?: boolean
  /** From Terraform 1.8. False after `-target`, or if changes are deferred. */
  complete?: boolean
  variables?: Record<string, { value?: Value }>
  resource_changes?: PlanJsonResourceChange[]
  resource_drift?: PlanJsonResourceChange[]
  deferred_changes?: { resource_change: PlanJsonResourceChange }[]
  action_invocations?: { address: string }[]
  checks?: { address: { kind: string; to_display: string }; status: string }[]
  planned_values?: { root_module?: PlanJsonValuesModule }
  prior_state?: { values?: { root_module?: PlanJsonValuesModule } }
  configuration?: {
    provider_config?: Record<string, { name: string; full_name?: string; version_constraint?: string }>
    root_module?: PlanJsonConfigurationModule
  }
}

/** Returns each distinct line of `output` that `show -json` printed, since a wrapper script may add other lines. */
export function extractShowJsonLines(output: string): string[] {
  // `.` and `$` are avoided, since they also stop at U+2028, which JSON allows in a string.
  const lines = output.split('\n').map((line) => line.trim())
  return removeDuplicates(lines.filter((line) => line.startsWith('{') && line.includes('"format_version"')))
}

/** Lists the resources of `module` and of its descendants. */
export function listModuleResources(module: PlanJsonValuesModule = {}): NonNullable<PlanJsonValuesModule['resources']> {
  return [...(module.resources ?? []), ...(module.child_modules ?? []).flatMap((child) => listModuleResources(child))]
}
