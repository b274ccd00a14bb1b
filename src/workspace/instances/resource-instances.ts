import { combineWithAnd } from '../../hcl/evaluator/logic.ts'
import type { Scope } from '../../hcl/evaluator/value.ts'
import { LIMITS } from '../limits.ts'
import type {
  BlockDeclaration,
  Environment,
  EnvironmentResourceInstance,
  MergedBlock,
  ModuleNode,
  Resource,
  Root,
} from '../model.ts'
import { isProviderLocalName } from '../modules/pins.ts'
import { getDeployedObjectFinder } from '../state/deployed-objects.ts'
import { createSourceError } from '../user-errors.ts'
import { printResourceAddress } from './address.ts'
import { type InstanceExpansionContext, ModuleInstance } from './module-instance.ts'
import { expandNestedBlock } from './resource-value.ts'

export interface ResourceInstance extends EnvironmentResourceInstance {
  moduleInstance: ModuleInstance
}

/** In a called module, a provider block that sets nothing only declares that the caller passes one in. */
export function isProxyProviderBlock({ mode, declarations }: Resource, node: ModuleNode): boolean {
  return (
    mode === 'provider' &&
    node.caller !== undefined &&
    declarations.every(
      ({ block: { body } }) =>
        body.blocks.length === 0 && body.attributes.every(({ name }) => name === 'alias' || name === 'version'),
    )
  )
}

/**
 * Nested `dynamic` blocks multiply, and each generated block is assessed, so each counts towards the instance limit.
 */
function countDynamicBlocks(
  { file, block: parent }: BlockDeclaration,
  scope: Scope,
  expansionContext: InstanceExpansionContext,
): void {
  for (const block of parent.body.blocks) {
    const declaration = { file, block }
    const generatedBlocks = block.type === 'dynamic' && expandNestedBlock(declaration, scope)
    // If no generated block is known to exist, one synthetic block is still assessed.
    if (!Array.isArray(generatedBlocks) || generatedBlocks.length === 0)
      countDynamicBlocks(declaration, scope, expansionContext)
    else
      for (const generatedBlock of generatedBlocks) {
        expansionContext.countInstance({ name: block.type, declarations: [declaration] })
        countDynamicBlocks(generatedBlock.declaration, generatedBlock.scope, expansionContext)
      }
  }
}

function collectInstances(
  module: ModuleInstance,
  expansionContext: InstanceExpansionContext,
  instances: ResourceInstance[],
): void {
  const { node } = module
  const { environment, findDeployed } = expansionContext
  for (const resource of node.module.resources.values()) {
    if (isProxyProviderBlock(resource, node)) continue
    const expansion = module.getExpansion(resource)
    const exists = combineWithAnd(module.exists, expansion.exists)
    for (const repetition of expansion.repetitions) {
      expansionContext.countInstance(resource)
      if (resource.subject)
        for (const declaration of resource.declarations)
          countDynamicBlocks(declaration, repetition.scope, expansionContext)
      const steps = module.getAddressSteps(resource.address, repetition, expansion)
      const deployed = findDeployed && (exists === false ? [] : findDeployed(steps))
      instances.push({
        address: printResourceAddress(steps),
        resource,
        node,
        moduleInstance: module,
        environment,
        scope: repetition.scope,
        exists,
        deployed,
      })
    }
  }
  for (const child of node.children.values()) {
    for (const repetition of module.getExpansion(child.caller!.call).repetitions) {
      collectInstances(module.getChildInstance(child, repetition), expansionContext, instances)
    }
  }
}

/** True if some resource with a subject has no provider block in its own module or above it, or there is no block at all. */
function needsImplicitProvider(instances: ResourceInstance[]): boolean {
  const configuredNodes = new Set(
    instances.filter(({ resource }) => resource.subject && resource.mode === 'provider').map(({ node }) => node),
  )
  const hasProviderInScope = (node: ModuleNode | undefined): boolean =>
    node !== undefined && (configuredNodes.has(node) || hasProviderInScope(node.caller?.node))
  return (
    configuredNodes.size === 0 || instances.some(({ resource, node }) => resource.subject && !hasProviderInScope(node))
  )
}

const implicitProviders = new WeakMap<ModuleNode, Resource>()

function getImplicitProvider(tree: ModuleNode): Resource {
  return implicitProviders.getOrInsertComputed(tree, (): Resource => {
    const { name: defaultName, blockSubject: subject } = tree.module.provider
    const type =
      [...tree.module.providerSources.keys()].find((name) => isProviderLocalName(tree.module, name)) ?? defaultName
    return { mode: 'provider', type, name: '', subject, address: `provider.${type}`, declarations: [] }
  })
}

/** Lists the instances of `node`, even if it declares no resource. Their values do not use state. */
export function listModuleInstances(environment: Environment, node: ModuleNode): ModuleInstance[] {
  const { caller } = node
  // `expandRoot` has already enforced the instance limit.
  if (!caller)
    return [new ModuleInstance(node, { environment, rootDirectory: node.module.directory, countInstance() {} })]
  return listModuleInstances(environment, caller.node).flatMap((parent) =>
    parent.getExpansion(caller.call).repetitions.map((repetition) => parent.getChildInstance(node, repetition)),
  )
}

function expandRoot({ tree }: Pick<Root, 'tree'>, environment: Environment): ResourceInstance[] {
  let instanceCount = 0
  const expansionContext: InstanceExpansionContext = {
    environment,
    rootDirectory: tree.module.directory,
    findDeployed: environment.state && getDeployedObjectFinder(tree, environment.state),
    countInstance({ declarations }: MergedBlock) {
      if (++instanceCount <= LIMITS.instancesPerEnvironment) return
      const { file, block } = declarations[0]!
      const message = `The root has more instances and dynamic blocks than the limit of ${LIMITS.instancesPerEnvironment}.`
      throw createSourceError(
        file,
        block,
        message,
        'Check the count and for_each of this block and its callers, or split the root.',
      )
    },
  }
  const scope = new ModuleInstance(tree, expansionContext)
  const instances: ResourceInstance[] = []
  collectInstances(scope, expansionContext, instances)
  if (needsImplicitProvider(instances)) {
    const resource = getImplicitProvider(tree)
    const deployed = environment.state && []
    instances.push({
      address: resource.address,
      resource,
      node: tree,
      moduleInstance: scope,
      environment,
      scope,
      exists: true,
      deployed,
    })
  }
  return instances
}

const instanceCache = new WeakMap<ModuleNode, WeakMap<Environment, ResourceInstance[]>>()

/** Lists every instance in `environment` of every resource, data source and provider block, of any provider. */
export function listResourceInstances(root: Pick<Root, 'tree'>, environment: Environment): ResourceInstance[] {
  const byEnvironment = instanceCache.getOrInsertComputed(root.tree, () => new WeakMap())
  return byEnvironment.getOrInsertComputed(environment, () => expandRoot(root, environment))
}
