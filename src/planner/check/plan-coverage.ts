import { formatTruncatedList } from '../../format-text.ts'
import { listModuleResources, type PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { FAILED_PLAN_ID } from '../../verdict/finding-ids.ts'
import type { PlanFinding } from './model.ts'

/** Terraform 1.5 saves a failed plan without `errored`. A failed `check` block is only a warning. */
function hasFailed({ errored, checks }: PlanJsonDocument): boolean {
  return (
    errored ??
    checks?.some(({ address, status }) => address.kind !== 'check' && (status === 'fail' || status === 'error')) ??
    false
  )
}

/** Lists the addresses that `plan` defers, and those in its state for which it plans nothing. */
export function listUnplannedAddresses(plan: PlanJsonDocument): string[] {
  const plannedAddresses = new Set(plan.resource_changes?.map(({ address }) => address))
  const knownAddresses = new Set(
    [plan.prior_state?.values?.root_module, plan.planned_values?.root_module]
      .flatMap((module) => listModuleResources(module))
      .flatMap(({ mode, address }) => (mode === 'managed' ? address : [])),
  )
  const deferredAddresses = new Set(plan.deferred_changes?.map(({ resource_change: change }) => change.address))
  return [...deferredAddresses.union(knownAddresses.difference(plannedAddresses))]
}

/** Returns a finding if `plan` failed or is incomplete. OpenTofu has no `complete` field, so coverage is checked too. */
export function listPlanCoverageFindings(plan: PlanJsonDocument, unplannedAddresses: string[]): PlanFinding[] {
  if (hasFailed(plan)) {
    const title = 'The plan ended with an error, so it is partial and cannot be applied'
    const manual = 'Fix the error that `terraform plan` printed, and plan again. `aks-upgrade explain -` reads its log.'
    return [{ id: FAILED_PLAN_ID, title, manual, impact: 'unsafe', effect: 'plan-fails' }]
  }
  if (plan.complete !== false && unplannedAddresses.length === 0) return []
  const omission = unplannedAddresses.length > 0 ? `: it does not cover ${formatTruncatedList(unplannedAddresses)}` : ''
  const manual = plan.deferred_changes?.length
    ? 'Review the deferred changes and waive incomplete-plan, then check the plan of the next round.'
    : 'Plan without -target, -exclude and -refresh-only, or waive incomplete-plan.'
  return [
    {
      id: 'incomplete-plan',
      title: `The plan is incomplete${omission}`,
      manual,
      impact: 'needs-review',
      effect: 'silent-change',
    },
  ]
}
