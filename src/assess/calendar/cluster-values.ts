// Normalizes the attributes of clusters and pools, so that rules treat default pools and pool resources alike.
import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'
import { type KubernetesVersion, parseKubernetesVersion } from '../../versions/kubernetes-version.ts'
import type { AttributeChange, ClusterChange } from './model.ts'

export const INLINE_POOL_BLOCKS = ['default_node_pool', 'agent_pool_profile']

/** The version of a control plane or a pool before and after a change. Each is undefined if it is not known. */
export interface VersionChange {
  before?: KubernetesVersion
  after?: KubernetesVersion
  /** Whether the change requests another version for an existing control plane or pool. */
  isChanged: boolean
}

/** `before` is undefined if the change creates or replaces the pool. */
export interface PoolChange extends AttributeChange {
  /** The block of the cluster at `address` that declares the pool. Undefined for a pool resource. */
  blockName?: string
  /** The attributes of the pool that this one replaces. */
  replaced?: ValueObject
}

/** Returns the value at the dotted `path`, taking the first of each list of blocks. Null if it is missing. */
export function getAttributeValue(attributes: ValueObject | undefined, path: string): Value {
  return parseArgumentPath(path).reduce(getMemberValue, attributes ?? null)
}

function getMemberValue(value: Value, name: string): Value {
  const container = Array.isArray(value) ? value[0] : value
  return isValueObject(container) ? (container[name] ?? null) : container instanceof Unknown ? container : null
}

export function hasLongTermSupport(cluster: ValueObject | undefined): boolean | Unknown {
  const plan = getAttributeValue(cluster, 'support_plan')
  return plan instanceof Unknown ? plan : plan === 'AKSLongTermSupport'
}

/** `argument` is optional and computed, and state holds its resolved patch version in `current_${argument}`. */
function getVersionChange(before: ValueObject | undefined, after: ValueObject, argument: string): VersionChange {
  const [oldValue, newValue] = [getAttributeValue(before, argument), getAttributeValue(after, argument)]
  const deployed = parseKubernetesVersion(before?.[`current_${argument}`]) ?? parseKubernetesVersion(oldValue)
  if (!before) return { after: parseKubernetesVersion(newValue), isChanged: false }
  const isChanged = Boolean(newValue) && newValue !== oldValue
  return { before: deployed, after: isChanged ? parseKubernetesVersion(newValue) : deployed, isChanged }
}

export function getControlPlaneVersions(cluster: AttributeChange | undefined): VersionChange {
  if (!cluster) return { isChanged: false }
  return getVersionChange(cluster.isReplaced ? undefined : cluster.before, cluster.after, 'kubernetes_version')
}

/** Returns the versions that the pool's own attributes give. */
export function getPoolVersions({ before, after }: PoolChange): VersionChange {
  return getVersionChange(before, after, 'orchestrator_version')
}

/** Returns the minor of a pool with `attributes`: its own, or else `controlPlane`'s if it has none. */
export function getEffectiveMinor(
  attributes: ValueObject,
  own: KubernetesVersion | undefined,
  controlPlane: KubernetesVersion | undefined,
): number | undefined {
  const version = attributes.orchestrator_version
  // A plan leaves the version of a new pool unknown, with no cause, if the configuration omits it.
  const isUnset = !version || (version instanceof Unknown && version.causes.length === 0)
  return (own ?? (isUnset ? controlPlane : undefined))?.minor
}

function listBlocks(attributes: ValueObject | undefined, name: string): ValueObject[] {
  const blocks = attributes?.[name]
  return Array.isArray(blocks) ? blocks.filter(isValueObject) : []
}

/** Lists the pools that the cluster declares inline, followed by its pool resources. */
export function listPoolChanges({ cluster, pools }: ClusterChange): PoolChange[] {
  const inlinePools = INLINE_POOL_BLOCKS.flatMap((blockName) => {
    const oldBlocks = listBlocks(cluster?.before, blockName)
    return listBlocks(cluster?.after, blockName).map((after, index): PoolChange => {
      // The default pool of an existing cluster is never new, even if its old block had another name or is not known.
      const before = oldBlocks[index] ?? (cluster!.before && index === 0 ? after : undefined)
      return { address: cluster!.address, blockName, before, after }
    })
  })
  return [...inlinePools, ...pools].map((pool) =>
    pool.isReplaced || cluster?.isReplaced ? { ...pool, before: undefined, replaced: pool.before } : pool,
  )
}

/** Returns the dotted path of the argument `name` of `pool`, relative to its resource. */
export function getPoolArgumentPath({ blockName }: PoolChange, name: string): string {
  return blockName ? `${blockName}.${name}` : name
}

export function describePool({ address, blockName }: PoolChange): string {
  return blockName ? `The default pool of ${address}` : address
}
