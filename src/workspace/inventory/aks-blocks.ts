import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { type Scope, Unknown } from '../../hcl/evaluator/value.ts'
import { removeDuplicates } from '../../lists.ts'
import { CLUSTER_TYPE, NODE_POOL_TYPE } from '../aks-types.ts'
import { listResourceInstances } from '../instances/resource-instances.ts'
import { expandNestedBlock } from '../instances/resource-value.ts'
import type { BlockDeclaration, EnvironmentResourceInstance, MergedBlock, Root } from '../model.ts'
import { getMergedAttribute, getMergedNestedBlocks } from '../modules/module-queries.ts'

/** An argument that the block sets, aggregated over all its instances and environments. */
export interface InventorySetting {
  name: string
  /** The distinct known values. */
  values: (string | number | boolean)[]
  /**
   * The references that make the value unknown in some instance, such as `var.size`. Sensitive variables are unknown.
   */
  unknownBecause: string[]
}

export interface AksBlock {
  declaration: BlockDeclaration
  kind: 'cluster' | 'default-pool' | 'pool'
  /** The address without instance keys. For a default pool, the cluster's address followed by the block type. */
  address: string
  /** The instance count in each environment; null if unknown. */
  instances: { environment: string; count: number | null }[]
  settings: InventorySetting[]
}

const DEFAULT_POOL_BLOCKS = ['default_node_pool', 'agent_pool_profile']
const CLUSTER_SETTINGS = ['name', 'location', 'kubernetes_version', 'sku_tier']
const POOL_SETTINGS = ['name', 'vm_size', 'node_count', 'min_count', 'max_count', 'orchestrator_version']

function evaluateSettings(mergedBlock: MergedBlock, names: string[], scopes: Scope[]): InventorySetting[] {
  return names
    .flatMap((name) => getMergedAttribute(mergedBlock, name)?.attribute ?? [])
    .map(({ name, value: expression }) => {
      const results = scopes.map((scope) => evaluateExpression(expression, scope))
      const causes = results.flatMap((value) => (value instanceof Unknown ? value.causes : []))
      const values = results.filter((value) => typeof value !== 'object')
      return {
        name,
        values: removeDuplicates(values),
        unknownBecause: removeDuplicates(causes.map((cause) => cause.name)),
      }
    })
    .filter(({ values, unknownBecause }) => values.length + unknownBecause.length > 0)
}

function countInstancesByEnvironment(root: Root, instances: EnvironmentResourceInstance[]): AksBlock['instances'] {
  return root.environments.map(({ name }) => {
    const environmentInstances = instances.filter(
      ({ environment, exists }) => environment.name === name && exists !== false,
    )
    return {
      environment: name,
      count: environmentInstances.every(({ exists }) => exists === true) ? environmentInstances.length : null,
    }
  })
}

function evaluateDefaultPoolSettings(declaration: BlockDeclaration, scopes: Scope[]): InventorySetting[] {
  const nestedBlocks = scopes
    .map((scope) => expandNestedBlock(declaration, scope))
    .flatMap((expansion) => (expansion instanceof Unknown ? [] : expansion))
  const declarations = nestedBlocks.slice(0, 1).map((nestedBlock) => nestedBlock.declaration)
  return evaluateSettings(
    { name: '', declarations },
    POOL_SETTINGS,
    nestedBlocks.map(({ scope }) => scope),
  )
}

/** Describes the resource block at `address` from all its `resourceInstances`. */
function describeResource(root: Root, address: string, resourceInstances: EnvironmentResourceInstance[]): AksBlock[] {
  const { resource } = resourceInstances[0]!
  const instances = countInstancesByEnvironment(root, resourceInstances)
  const scopes = resourceInstances.filter(({ exists }) => exists !== false).map(({ scope }) => scope)
  const commonFields = { address, declaration: resource.declarations[0]!, instances }
  if (resource.subject === NODE_POOL_TYPE)
    return [{ kind: 'pool', ...commonFields, settings: evaluateSettings(resource, POOL_SETTINGS, scopes) }]
  const defaultPools = DEFAULT_POOL_BLOCKS.flatMap((type) =>
    getMergedNestedBlocks(resource, type).map((declaration): AksBlock => {
      const settings = evaluateDefaultPoolSettings(declaration, scopes)
      return { kind: 'default-pool', address: `${address}.${type}`, declaration, instances, settings }
    }),
  )
  return [
    { kind: 'cluster', ...commonFields, settings: evaluateSettings(resource, CLUSTER_SETTINGS, scopes) },
    ...defaultPools,
  ]
}

/** Evaluates `root` without state or sensitive variables, so that every known value is safe to display. */
export function listClustersAndNodePools(root: Root): AksBlock[] {
  const byAddress = new Map<string, EnvironmentResourceInstance[]>()
  for (const environment of root.environments) {
    for (const instance of listResourceInstances(root, { ...environment, state: undefined, hidesSensitive: true })) {
      const { resource, node } = instance
      if (resource.subject !== CLUSTER_TYPE && resource.subject !== NODE_POOL_TYPE) continue
      byAddress.getOrInsert([node.address, resource.address].filter(Boolean).join('.'), []).push(instance)
    }
  }
  return [...byAddress].flatMap(([address, instances]) => describeResource(root, address, instances))
}
