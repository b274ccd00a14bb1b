import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { selectUniqueName } from '../../unique-name.ts'
import { isProxyProviderBlock } from '../../workspace/instances/resource-instances.ts'
import type { BlockDeclaration, Module, ModuleNode, Resource } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import type { BlockInsertion } from '../print/insert-block.ts'

const CLIENT_CONFIG_TYPE = 'azurerm_client_config'
const DEFAULT_PROVIDER = 'azurerm'

/** An expression for the subscription id of a provider configuration. */
export interface SubscriptionSource {
  expression: string
  /** The data source that `expression` reads, if the module lacks it. `key` is the same for equal declarations. */
  declaration?: BlockInsertion & { key: string }
}

function printProviderReference(expression: Expression | undefined): string | undefined {
  return expression && parseStaticTraversal(expression)?.join('.')
}

/** Returns the provider configuration of `resource` within its module, such as `azurerm.hub`. */
export function getResourceProvider(resource: Resource): string {
  return printProviderReference(getMergedAttribute(resource, 'provider')?.attribute.value) ?? DEFAULT_PROVIDER
}

/** Returns the root module's name for `provider` of `node`; undefined if a called module configures it. */
export function resolveRootProvider(node: ModuleNode, provider: string): string | undefined {
  if (!node.caller) return provider
  const block = node.module.resources.get(`provider.${provider}`)
  if (block && !isProxyProviderBlock(block, node)) return undefined
  const mapping = getMergedAttribute(node.caller.call, 'providers')?.attribute.value
  const item =
    mapping?.kind === 'object' ? mapping.items.find(({ key }) => printProviderReference(key) === provider) : undefined
  return resolveRootProvider(node.caller.node, printProviderReference(item?.value) ?? provider)
}

/** Whether Terraform may defer the data sources of `node` until apply, which makes their values unknown in a plan. */
export function mayDeferDataSources({ caller }: ModuleNode): boolean {
  return !!caller && (getMergedAttribute(caller.call, 'depends_on') !== undefined || mayDeferDataSources(caller.node))
}

/** Reuses a client configuration data source of `module` for `provider`, or declares one after `anchor`. */
export function getSubscriptionSource(module: Module, provider: string, anchor: BlockDeclaration): SubscriptionSource {
  const existing = module.resources
    .values()
    .find(
      (resource) =>
        resource.subject === `data.${CLIENT_CONFIG_TYPE}` &&
        getResourceProvider(resource) === provider &&
        !['count', 'for_each', 'depends_on'].some((name) => getMergedAttribute(resource, name)),
    )
  if (existing) return { expression: `${existing.address}.subscription_id` }
  const preferredName = provider === DEFAULT_PROVIDER ? 'current' : provider.replace('.', '_')
  const name = selectUniqueName(preferredName, '_', (other) =>
    module.resources.has(`data.${CLIENT_CONFIG_TYPE}.${other}`),
  )
  const body = provider === DEFAULT_PROVIDER ? '' : `\n  provider = ${provider}\n`
  return {
    expression: `data.${CLIENT_CONFIG_TYPE}.${name}.subscription_id`,
    declaration: {
      anchor,
      key: `${module.directory} ${name}`,
      text: `data "${CLIENT_CONFIG_TYPE}" "${name}" {${body}}`,
    },
  }
}

export function parseSubscriptionId(resourceId: unknown): string | undefined {
  return typeof resourceId === 'string' ? /^\/subscriptions\/([^/]+)/i.exec(resourceId)?.[1] : undefined
}
