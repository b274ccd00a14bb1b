// Predicts, without Terraform, the `before` and `after` values that a plan gives for the attributes of the calendar.
import { bindResourceBlock, type BoundBlock, fingerprintArgument, listChildBlocks } from '../../diff/arguments.ts'
import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { evaluateBlockArgument } from '../../rewrite/draft/block-instances.ts'
import { isPathIgnored } from '../../rewrite/draft/ignore-changes.ts'
import type { DraftBlock } from '../../rewrite/draft/items.ts'
import { NO_STATE } from '../../rewrite/draft/state-values.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { CLUSTER_TYPE } from '../../workspace/aks-types.ts'
import type { ResourceInstance } from '../../workspace/instances/resource-instances.ts'
import type { Resource, Root } from '../../workspace/model.ts'
import type { TypedAttributeChange } from './assess-cluster-change.ts'
import { type AttributeTree, getCalendarAttributeTree } from './attribute-tree.ts'
import { findAzapiVersion, findMinorOfLatestVersion } from './indirect-versions.ts'

const VERSION_ARGUMENTS = new Set(['kubernetes_version', 'orchestrator_version'])

export interface InstanceValueContext {
  root: Root
  /** The root of each `before` instance, if that is not `root`. */
  deployedRoot?: Root
  release: ReleaseOrdinal
  /** The first `Unknown` with each fingerprint, so that those of two configurations are comparable. */
  unknowns?: Map<string, Unknown>
  /** Unedited drafts of the resources of `root`, whose arguments may have been evaluated already. */
  bodies?: ReadonlyMap<Resource, DraftBlock>
}

export interface InstanceTransition {
  /** Undefined if the instance is new. */
  before?: ResourceInstance
  after: ResourceInstance
  state?: ValueObject | null
  isReplaced?: boolean
}

function evaluateArgument(block: BoundBlock, name: string, context: InstanceValueContext): Value {
  const value = evaluateBlockArgument(block.site, name)
  if (!(value instanceof Unknown))
    return VERSION_ARGUMENTS.has(name) && typeof value === 'number' ? String(value) : value
  return (
    findMinorOfLatestVersion(value, block.site.deployedInstance) ??
    context.unknowns?.getOrInsert(fingerprintArgument(block, name)!, value) ??
    value
  )
}

/** An unset argument or an absent block is null. */
function evaluateAttributes(block: BoundBlock, tree: AttributeTree, context: InstanceValueContext): ValueObject {
  const attributes: ValueObject = {}
  for (const [name, subtree] of tree) {
    const children = subtree.size > 0 && listChildBlocks(block, name)
    attributes[name] =
      !children || children.length === 0
        ? evaluateArgument(block, name, context)
        : (children.map(({ site }) => site.isPresent).find((isPresent) => isPresent instanceof Unknown) ??
          children.map((child) => evaluateAttributes(child, subtree, context)))
  }
  return attributes
}

function isBlockList(value: Value | undefined): value is ValueObject[] {
  return Array.isArray(value) && value.length > 0 && value.every(isValueObject)
}

function getBlock(blocks: Value | undefined, index: number): ValueObject | undefined {
  return isBlockList(blocks) ? blocks[index] : undefined
}

/** Returns `configured` with each value that `state` holds. Azure moves a version that `isIgnored`, so only state knows it. */
function resolveDeployedValues(
  configured: ValueObject | undefined,
  state: ValueObject | undefined,
  tree: AttributeTree,
  isIgnored: (path: string[]) => boolean,
  parentPath: string[] = [],
): ValueObject {
  const attributes: ValueObject = {}
  for (const [name, subtree] of tree) {
    const configuredValue = configured?.[name] ?? null
    const storedValue = state?.[name]
    const isUnmanaged = VERSION_ARGUMENTS.has(name) && configuredValue !== null && isIgnored([...parentPath, name])
    const value = storedValue === undefined ? (isUnmanaged ? NO_STATE : configuredValue) : storedValue
    attributes[name] = isBlockList(value)
      ? value.map((_, index) =>
          resolveDeployedValues(getBlock(configuredValue, index), getBlock(storedValue, index), subtree, isIgnored, [
            ...parentPath,
            name,
          ]),
        )
      : value
  }
  return attributes
}

interface PlanInputs {
  configured: ValueObject
  previouslyConfigured?: ValueObject
  deployed?: ValueObject
}

/** A value stays as deployed if it is ignored, unset and computed, or unknown and unchanged. */
function resolvePlannedValues(
  { configured, previouslyConfigured, deployed }: PlanInputs,
  isRetained: (path: string[], isUnset: boolean) => boolean,
  parentPath: string[] = [],
): ValueObject {
  if (!deployed) return configured
  const attributes: ValueObject = {}
  for (const [name, value] of Object.entries(configured)) {
    const path = [...parentPath, name]
    const [previousValue, deployedValue = null] = [previouslyConfigured?.[name], deployed[name]]
    if (value === deployedValue) attributes[name] = value
    else if ((value instanceof Unknown && value === previousValue) || isRetained(path, value === null))
      attributes[name] = deployedValue
    else if (!isBlockList(value)) attributes[name] = value
    else
      attributes[name] = value.map((block, index) => {
        const inputs = {
          previouslyConfigured: getBlock(previousValue, index),
          deployed: getBlock(deployedValue, index),
        }
        return resolvePlannedValues({ configured: block, ...inputs }, isRetained, path)
      })
  }
  return attributes
}

export function evaluateAttributeChange(
  { before, after, state, isReplaced }: InstanceTransition,
  context: InstanceValueContext,
): TypedAttributeChange {
  const { root, deployedRoot = root, release } = context
  const { address, resource } = after
  const { type } = resource
  const tree = getCalendarAttributeTree(type)
  const newBlock = bindResourceBlock(after, root, release, undefined, context.bodies?.get(resource))
  const configured = evaluateAttributes(newBlock, tree, context)
  // Pools reference their cluster by the id in state, which is symbolic in a static diff.
  const id = after.deployed?.[0]?.id ?? null
  if (!before) return { address, type, after: { ...configured, id } }

  const oldBlock = before === after ? newBlock : bindResourceBlock(before, deployedRoot, release)
  const previouslyConfigured = before === after ? configured : evaluateAttributes(oldBlock, tree, context)
  const wasIgnored = (path: string[]): boolean => isPathIgnored(oldBlock.site.block, path)
  const deployed = resolveDeployedValues(previouslyConfigured, state ?? undefined, tree, wasIgnored)
  const findIndirectVersion = ({ site }: BoundBlock): string | undefined =>
    type === CLUSTER_TYPE && isPathIgnored(site.block, ['kubernetes_version'])
      ? findAzapiVersion(site.deployedInstance)
      : undefined
  const [oldVersion, newVersion] = [oldBlock, newBlock].map(findIndirectVersion)
  if (oldVersion && !state) deployed.kubernetes_version = oldVersion
  if (before === after && !state) return { address, type, before: deployed, after: { ...deployed, id } }
  const isRetained = (path: string[], isUnset: boolean): boolean =>
    isPathIgnored(newBlock.site.block, path) ||
    (isUnset && getSchemaAttribute(resource.subject ?? type, path, release)?.computed === true)
  const planned = isReplaced
    ? configured
    : resolvePlannedValues({ configured, previouslyConfigured, deployed }, isRetained)
  if (newVersion && newVersion !== oldVersion) planned.kubernetes_version = newVersion
  return { address, type, before: deployed, after: { ...planned, id }, isReplaced }
}
