// Compares the values that an environment evaluates to with those that its state holds.
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown, listAllUnknowns } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Scope, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { SECRET_NAME_PATTERN } from '../../secret-names.ts'
import { CLUSTER_TYPE, NODE_POOL_TYPE } from '../aks-types.ts'
import { getBlockAddress, parseResourceAddress } from '../instances/address.ts'
import { listResourceInstances } from '../instances/resource-instances.ts'
import { createResourceValue, expandNestedBlock } from '../instances/resource-value.ts'
import { createUnsetVariableUnknown } from '../instances/unknowns.ts'
import type { Environment, EnvironmentResourceInstance, MergedBlock, ModuleNode, WorkspaceOptions } from '../model.ts'
import { getMergedAttribute, getMergedNestedBlocks } from '../modules/module-queries.ts'
import { getDeployedObjectFinder } from './deployed-objects.ts'

const AKS_TYPES = [CLUSTER_TYPE, NODE_POOL_TYPE]
/** Matches attributes that Azure, an autoscaler or routine operations change, and no provider upgrade depends on. */
const VOLATILE_NAME_PATTERN =
  /^(tags|count|(node|min|max)_count|(kubernetes|orchestrator)_version|description|timeouts)$/
/** Matches short plain strings. Providers reformat longer text, such as JSON and scripts. */
const SIMPLE_TEXT_PATTERN = /^[\w .-]{1,90}$/

export interface StateDifference {
  instance: EnvironmentResourceInstance
  /** Empty if state holds instances of the block that the configuration does not expand to. */
  path: string[]
  evaluatedValue: Value
  stateValue: Value
  /** False if the provider may have caused the difference. */
  isCertain: boolean
}

export interface StateComparison {
  matchCount: number
  differences: StateDifference[]
}

/** Removes differences that providers introduce: case, whitespace in locations, set order and `/32` suffixes. */
function normalizeValue(value: Value): string {
  if (Array.isArray(value)) return [...new Set(value.map(normalizeValue))].sort().join()
  return String(value)
    .toLowerCase()
    .replace(/\s|\/32$/g, '')
}

function isBlank(value: Value): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.length === 0)
}

function isFlat(value: Value): boolean {
  return [value].flat().every((item) => item === null || typeof item !== 'object')
}

/** Lists the paths in the `ignore_changes` of `resource`. An empty path represents `all`. */
function listIgnoredPaths(resource: MergedBlock): string[][] {
  const lifecycle = { name: 'lifecycle', declarations: getMergedNestedBlocks(resource, 'lifecycle') }
  const list = getMergedAttribute(lifecycle, 'ignore_changes')?.attribute.value
  if (!list) return []
  if (list.kind !== 'tuple') return [[]]
  return list.items.map((item) => (parseStaticTraversal(item) ?? []).filter((step) => typeof step === 'string'))
}

function compareInstance(
  instance: EnvironmentResourceInstance,
  attributes: ValueObject,
  comparison: StateComparison,
  options: WorkspaceOptions,
): void {
  const { resource } = instance
  const isAks = AKS_TYPES.includes(resource.type)
  const ignoredPaths = listIgnoredPaths(resource)

  function compareValue(path: string[], evaluatedValue: Value, stateValue: Value): void {
    if (isBlank(evaluatedValue)) {
      const isExplained = !isAks || !stateValue || (options.isProviderValue?.(resource.type, path, stateValue) ?? true)
      if (!isExplained) comparison.differences.push({ instance, path, evaluatedValue, stateValue, isCertain: false })
    } else if (normalizeValue(evaluatedValue) === normalizeValue(stateValue)) comparison.matchCount++
    else if (options.isRenamedValue?.(resource.type, path, stateValue, evaluatedValue)) comparison.matchCount++
    else if (
      isAks ||
      typeof stateValue === 'boolean' ||
      (typeof stateValue === 'string' && SIMPLE_TEXT_PATTERN.test(stateValue))
    ) {
      // A provider stores false or 0 for an attribute that Azure does not return.
      comparison.differences.push({
        instance,
        path,
        evaluatedValue,
        stateValue,
        isCertain: Boolean(stateValue),
      })
    }
  }

  function compareBlock(mergedBlock: MergedBlock, scope: Scope, stateBlock: ValueObject, parentPath: string[]): void {
    for (const [name, stateValue] of Object.entries(stateBlock)) {
      const path = [...parentPath, name]
      if (
        isBlank(stateValue) ||
        VOLATILE_NAME_PATTERN.test(name) ||
        ignoredPaths.some((ignoredPath) => hasArrayPrefix(path, ignoredPath))
      )
        continue
      if (isFlat(stateValue)) {
        const assignment =
          typeof stateValue === 'boolean' || !SECRET_NAME_PATTERN.test(name)
            ? getMergedAttribute(mergedBlock, name)
            : undefined
        const evaluatedValue = assignment && evaluateExpression(assignment.attribute.value, scope)
        if (evaluatedValue !== undefined && isFlat(evaluatedValue) && isWhollyKnown(evaluatedValue))
          compareValue(path, evaluatedValue, stateValue)
        continue
      }
      // State may store several blocks in another order, so only a single block can be paired.
      const blocks = getMergedNestedBlocks(mergedBlock, name)
      if (blocks.length === 0 || !Array.isArray(stateValue) || stateValue.length !== 1 || !isValueObject(stateValue[0]))
        continue
      const [first, second] = blocks.flatMap<Unknown | Exclude<ReturnType<typeof expandNestedBlock>, Unknown>[number]>(
        (block) => expandNestedBlock(block, scope),
      )
      if (!first) compareValue(path, null, stateValue)
      else if (!second && !(first instanceof Unknown)) {
        compareBlock({ name, declarations: [first.declaration] }, first.scope, stateValue[0], path)
      }
    }
  }

  compareBlock(resource, instance.scope, attributes, [])
}

/** Returns the objects in state for the instance's resource block, with any instance keys. */
function findAllDeployedObjects(
  tree: ModuleNode,
  { environment, address }: EnvironmentResourceInstance,
): ValueObject[] {
  return getDeployedObjectFinder(
    tree,
    environment.state!,
  )(parseResourceAddress(address).map((step) => ({ ...step, isAnyKey: true })))
}

/** `environment` must have a state. */
export function compareWithState(
  tree: ModuleNode,
  environment: Environment,
  options: WorkspaceOptions,
): StateComparison {
  const comparison: StateComparison = { matchCount: 0, differences: [] }
  const managedInstances = listResourceInstances({ tree }, environment).filter(
    ({ resource }) => resource.subject && resource.mode === 'managed',
  )
  for (const instances of Map.groupBy(managedInstances, ({ address }) => getBlockAddress(address)).values()) {
    for (const instance of instances) {
      const attributes = instance.exists === true && instance.deployed?.[0]
      if (!attributes) continue
      comparison.matchCount++
      compareInstance(instance, attributes, comparison, options)
    }
    const matchedObjects = new Set(instances.flatMap(({ deployed }) => deployed ?? []))
    const instance = instances[0]!
    const deployed = findAllDeployedObjects(tree, instance)
    if (deployed.some((attributes) => !matchedObjects.has(attributes))) {
      comparison.differences.push({
        instance,
        path: [],
        evaluatedValue: matchedObjects.size,
        stateValue: deployed.length,
        isCertain: true,
      })
    }
  }
  return comparison
}

/** Returns a function that names the root variables, or `terraform.workspace`, on which a difference depends. */
export function createInputTracer(tree: ModuleNode): (difference: StateDifference) => string[] {
  const variables = new Map(
    [...tree.module.variables.keys()].map((name) => [name, { value: createUnsetVariableUnknown(name) }]),
  )
  const byBlock = Map.groupBy(listResourceInstances({ tree }, { name: '', variables }), ({ address }) =>
    getBlockAddress(address),
  )
  const findUnknowns = (
    { address, resource, scope, exists }: EnvironmentResourceInstance,
    path: string[],
  ): Unknown[] => {
    if (path.length === 0) return exists instanceof Unknown ? [exists] : []
    let value: Value = createResourceValue(address, resource, scope)
    for (const name of path) {
      const block: Value | undefined = Array.isArray(value) ? value[0] : value
      if (isValueObject(block)) value = block[name]!
    }
    return listAllUnknowns(value)
  }
  return ({ instance, path }) => {
    const instances = byBlock.get(getBlockAddress(instance.address)) ?? []
    const exactMatch = instances.find(({ address }) => address === instance.address)
    const causes = (exactMatch && path.length > 0 ? [exactMatch] : instances)
      .flatMap((candidate) => findUnknowns(candidate, path))
      .flatMap((unknown) => unknown.causes)
    return [
      ...new Set(
        causes
          .filter(({ kind, name }) => kind === 'variable' || /^(terraform|tofu)\.workspace$/.test(name))
          .map(({ name }) => name),
      ),
    ]
  }
}
