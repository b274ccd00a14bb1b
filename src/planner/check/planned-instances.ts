import type { Value } from '../../hcl/evaluator/value.ts'
import { removeDuplicates } from '../../lists.ts'
import { listEffectiveChanges } from '../../trial/plan/compare.ts'
import { parseResourceChange } from '../../trial/plan/parse-plan.ts'
import type { PlanJsonConfigurationModule, PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import type { PlannedInstance } from './model.ts'

function listBlockExpressions(module: PlanJsonConfigurationModule = {}, prefix = ''): [string, Value][] {
  return [
    ...(module.resources ?? []).map(({ address, expressions = {} }): [string, Value] => [
      prefix + address,
      expressions,
    ]),
    ...Object.entries(module.module_calls ?? {}).flatMap(([name, call]) =>
      listBlockExpressions(call.module, `${prefix}module.${name}.`),
    ),
  ]
}

/** Lists the managed resource instances of `plan`, unchanged ones included. */
export function listPlannedInstances(plan: PlanJsonDocument): PlannedInstance[] {
  const expressionsByBlock = new Map(listBlockExpressions(plan.configuration?.root_module))
  return (plan.resource_changes ?? [])
    .filter(({ mode }) => mode === 'managed')
    .map((json) => {
      const change = parseResourceChange(json)
      const effects = listEffectiveChanges([change], () => true)
      return { json, change, effects, expressions: expressionsByBlock.get(getBlockAddress(json.address)) }
    })
}

/** Lists the objects that changed outside Terraform, ignoring a refresh that only replaces null by an empty value. */
export function listDriftedAddresses(plan: PlanJsonDocument): string[] {
  const changes = (plan.resource_drift ?? []).map((json) => parseResourceChange(json))
  return removeDuplicates(listEffectiveChanges(changes, () => true).map(({ change }) => change.address))
}
