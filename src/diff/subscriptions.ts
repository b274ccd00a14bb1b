import type { Value } from '../hcl/evaluator/value.ts'
import { getResourceProvider, parseSubscriptionId, resolveRootProvider } from '../rewrite/types/subscription.ts'
import { CLUSTER_TYPE } from '../workspace/aks-types.ts'
import { listResourceInstances, type ResourceInstance } from '../workspace/instances/resource-instances.ts'
import type { RootSnapshot } from './match-instances.ts'

/** These are always in the subscription of their provider, unlike a role assignment, whose scope may be in any. */
const SUBSCRIPTION_BOUND_TYPES = [CLUSTER_TYPE, 'azurerm_resource_group', 'azurerm_virtual_network']

function usesProviderBlock({ node, resource }: ResourceInstance, providerBlock: ResourceInstance): boolean {
  const provider = getResourceProvider(resource)
  if (providerBlock.resource.address === `provider.${provider}` && node === providerBlock.node) return true
  return providerBlock.address === `provider.${resolveRootProvider(node, provider)}`
}

/** Whether state has the resources of `providerBlock` only in subscriptions other than a known `subscriptionId`. */
export function isSubscriptionContradictedByState(
  { root, environment }: RootSnapshot,
  providerBlock: ResourceInstance,
  subscriptionId: Value,
): boolean {
  // An empty `subscription_id` is the same as none.
  if (typeof subscriptionId !== 'string' || subscriptionId === '') return false
  const instances = listResourceInstances(root, environment).filter(
    (instance) => instance.resource.subject && instance.deployed?.length && usesProviderBlock(instance, providerBlock),
  )
  const boundInstances = instances.filter(({ resource }) => SUBSCRIPTION_BOUND_TYPES.includes(resource.subject!))
  const deployedIds = (boundInstances.length > 0 ? boundInstances : instances)
    .flatMap(({ deployed }) => deployed!)
    .flatMap(({ id }) => parseSubscriptionId(id)?.toLowerCase() ?? [])
  return deployedIds.length > 0 && !deployedIds.includes(subscriptionId.toLowerCase())
}
