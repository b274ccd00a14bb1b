import { listAllUnknowns } from '../hcl/evaluator/value-operations.ts'
import type { Value } from '../hcl/evaluator/value.ts'
import type { DeployedInstance } from '../rewrite/draft/block-instances.ts'
import { listResourceInstances } from '../workspace/instances/resource-instances.ts'
import type { Environment, EnvironmentResourceInstance } from '../workspace/model.ts'

const instancesByType = new WeakMap<EnvironmentResourceInstance[], Map<string, EnvironmentResourceInstance[]>>()

/** Lists the instances of `type` (`TYPE` or `data.TYPE`, of any provider) in the environment of `deployedInstance`. */
export function listInstancesOfType({ root, instance }: DeployedInstance, type: string): EnvironmentResourceInstance[] {
  const instances: EnvironmentResourceInstance[] = listResourceInstances(root, instance.environment)
  const groups = instancesByType.getOrInsertComputed(instances, () =>
    Map.groupBy(instances, ({ resource }) => (resource.mode === 'data' ? `data.${resource.type}` : resource.type)),
  )
  return groups.get(type)?.filter(({ exists }) => exists !== false) ?? []
}

/**
 * Whether `value` derives from the computed `attribute` of `source`. Values are compared instead of expressions, so
 * locals, module variables and outputs in between make no difference.
 */
export function derivesFromAttribute(value: Value, source: EnvironmentResourceInstance, attribute: string): boolean {
  if (Array.isArray(value)) return value.some((member) => derivesFromAttribute(member, source, attribute))
  if (typeof value === 'string')
    return value !== '' && (source.deployed ?? []).some((state) => state[attribute] === value)
  const causeName = `${source.address}.${attribute}`
  return listAllUnknowns(value).some(({ causes }) => causes.some(({ name }) => name === causeName))
}

const statelessInstancesByEnvironment = new WeakMap<Environment, Map<string, EnvironmentResourceInstance>>()

/**
 * Returns `deployedInstance` with a scope that resolves no reference from state, so that each value keeps the computed
 * attributes that it derives from. Returns it unchanged if its address is known only with state.
 */
export function removeStateFromInstance(deployedInstance: DeployedInstance): DeployedInstance {
  const { root, instance } = deployedInstance
  if (!instance.environment.state) return deployedInstance
  const instancesByAddress = statelessInstancesByEnvironment.getOrInsertComputed(
    instance.environment,
    (environment) => {
      const instances = listResourceInstances(root, { ...environment, state: undefined })
      return new Map(instances.map((statelessInstance) => [statelessInstance.address, statelessInstance]))
    },
  )
  const scope = instancesByAddress.get(instance.address)?.scope
  return scope ? { ...deployedInstance, instance: { ...instance, scope } } : deployedInstance
}
