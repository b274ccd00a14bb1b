import type { ValueObject } from '../hcl/evaluator/value.ts'
import { isDeployedWithOpenTofu } from '../rewrite/state-operations/tool-support.ts'
import { type AddressStep, printResourceAddress } from '../workspace/instances/address.ts'
import { listResourceInstances, type ResourceInstance } from '../workspace/instances/resource-instances.ts'
import type { Environment, ModuleNode, Root, State } from '../workspace/model.ts'
import { createMovedAddressResolver } from '../workspace/state/deployed-objects.ts'
import { previousTreesByEnvironment } from './input-conversion.ts'

/** One environment of one version of a root. */
export interface RootSnapshot {
  root: Root
  environment: Environment
}

export interface InstancePair {
  /** Undefined if the instance is new. */
  before?: ResourceInstance
  /** Undefined if the instance is no longer configured. */
  after?: ResourceInstance
  /** The attributes in state. Null if the state does not hold the instance; undefined if they are not known. */
  state?: ValueObject | null
}

/** The prefix of every symbolic id: a private-use character, which no real id contains. */
export const SYMBOLIC_ID_PREFIX = '\uE000'

function listInstances(root: Root, environment: Environment): ResourceInstance[] {
  return listResourceInstances(root, environment).filter(
    ({ resource, exists }) => resource.mode === 'managed' && exists !== false,
  )
}

function createState(attributesByAddress: Map<string, ValueObject>): State {
  const instances = attributesByAddress
    .entries()
    .map(([address, attributes]) => [address, { address, attributes }] as const)
  return { document: {}, instances: new Map(instances) }
}

/** The instances of a snapshot, evaluated against a state in which each of them has an id. */
interface SymbolicDeployment {
  beforeInstances: ResourceInstance[]
  /** The real attributes of each instance. */
  states: Map<string, InstancePair['state']>
  oldAttributes: Map<string, ValueObject>
}

/** A search compares one snapshot with many candidates. */
const deploymentsByTree = new WeakMap<ModuleNode, WeakMap<Environment, SymbolicDeployment>>()

function createSymbolicDeployment({ root, environment }: RootSnapshot): SymbolicDeployment {
  const states = new Map<string, InstancePair['state']>()
  const oldAttributes = new Map<string, ValueObject>()
  for (const { address, deployed, exists } of listInstances(root, environment)) {
    const state = deployed?.length === 0 ? null : exists === true ? deployed?.[0] : undefined
    states.set(address, state)
    oldAttributes.set(address, { id: SYMBOLIC_ID_PREFIX + address, ...state })
  }
  const beforeInstances = listInstances(root, { ...environment, state: createState(oldAttributes) })
  return { states, oldAttributes, beforeInstances }
}

/** Adding or removing `count` implicitly moves the instance of a module in OpenTofu. Terraform destroys it. */
function createModuleInstancePredicate(root: Root): (before: ResourceInstance, after: ResourceInstance) => boolean {
  let resolveMoves: ((address: string) => AddressStep[]) | undefined
  return (before, after) => {
    if (before.address === after.address || before.exists !== true || after.exists !== true) return true
    const movedSteps = (resolveMoves ??= createMovedAddressResolver(root.tree))(before.address)
    const isSameModule =
      printResourceAddress(movedSteps.slice(0, -1)) === printResourceAddress(after.moduleInstance.steps)
    return isSameModule || isDeployedWithOpenTofu(root)
  }
}

/**
 * Pairs the resource instances of two snapshots as Terraform would, through `moved` blocks. Both are evaluated against
 * a state in which every instance of `before` has an id, so that references compare by the object that they reach.
 * The instances at `replacedAddresses` get another id in `after`, and the data sources at `deferredAddresses` get one.
 */
export function matchInstances(
  before: RootSnapshot,
  after: RootSnapshot,
  replacedAddresses: Set<string>,
  deferredAddresses: string[] = [],
): InstancePair[] {
  const { states, oldAttributes, beforeInstances } = deploymentsByTree
    .getOrInsert(before.root.tree, new WeakMap())
    .getOrInsertComputed(before.environment, () => createSymbolicDeployment(before))
  const newAttributes = new Map(oldAttributes)
  for (const [address, { id }] of oldAttributes)
    if (replacedAddresses.has(address)) newAttributes.set(address, { id: `${id} replaced` })
  for (const address of deferredAddresses) newAttributes.set(address, { id: `${SYMBOLIC_ID_PREFIX}deferred` })
  const afterEnvironment = { ...after.environment, state: createState(newAttributes) }
  previousTreesByEnvironment.set(afterEnvironment, before.root.tree)
  const afterInstances = listInstances(after.root, afterEnvironment)

  const beforeByAttributes = new Map(beforeInstances.map((instance) => [newAttributes.get(instance.address), instance]))
  const keepsModuleInstance = createModuleInstancePredicate(after.root)
  const pairs = afterInstances.flatMap((instance): InstancePair[] => {
    const matches = instance
      .deployed!.flatMap((attributes) => beforeByAttributes.get(attributes) ?? [])
      .filter((match) => keepsModuleInstance(match, instance))
    if (matches.length === 0) return [{ after: instance }]
    return matches.map((match) => ({ before: match, after: instance, state: states.get(match.address) }))
  })
  const unmatched = new Set(beforeInstances).difference(new Set(pairs.map((pair) => pair.before)))
  return [
    ...pairs,
    ...unmatched.values().map((instance) => ({ before: instance, state: states.get(instance.address) })),
  ]
}
