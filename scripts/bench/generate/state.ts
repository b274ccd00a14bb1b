import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { STATE_FILE } from '../../../src/workspace/files/file-names.ts'
import type { BenchmarkPlan, TerraformDirectory } from '../baselines.ts'
import { deriveUuid } from './traits.ts'

type GeneratedAttributes = Record<string, unknown>

interface GeneratedResource {
  module?: string
  mode: 'managed'
  type: string
  name: string
  provider: string
  instances: { index_key?: string | number; schema_version?: number; attributes: GeneratedAttributes }[]
}

export const SUBSCRIPTION_ID = `/subscriptions/${deriveUuid('subscription')}`
const MAX_PLAN_COUNT = 6

const formatResourceId = (
  resourceType: string,
  { resource_group_name: group }: GeneratedAttributes,
  name: unknown,
): string => `${SUBSCRIPTION_ID}/resourceGroups/${group}/providers/Microsoft.${resourceType}/${name}`

/** By resource type, generates the attributes that Azure computes and the configuration references. */
const COMPUTED_ATTRIBUTES_BY_TYPE: Record<string, (values: GeneratedAttributes) => GeneratedAttributes> = {
  azurerm_resource_group: ({ name }) => ({ id: `${SUBSCRIPTION_ID}/resourceGroups/${name}` }),
  azurerm_virtual_network: (values) => ({ id: formatResourceId('Network/virtualNetworks', values, values.name) }),
  azurerm_subnet: (values) => ({
    id: `${formatResourceId('Network/virtualNetworks', values, values.virtual_network_name)}/subnets/${values.name}`,
  }),
  azurerm_user_assigned_identity: (values) => ({
    id: formatResourceId('ManagedIdentity/userAssignedIdentities', values, values.name),
    principal_id: deriveUuid('principal'),
  }),
  azurerm_role_assignment: ({ scope }) => ({
    id: `${scope}/providers/Microsoft.Authorization/roleAssignments/${deriveUuid('role')}`,
  }),
  azurerm_log_analytics_workspace: (values) => ({
    id: formatResourceId('OperationalInsights/workspaces', values, values.name),
  }),
  azurerm_kubernetes_cluster: (values) => ({
    id: formatResourceId('ContainerService/managedClusters', values, values.name),
  }),
  azurerm_kubernetes_cluster_node_pool: (values) => ({
    id: `${values.kubernetes_cluster_id}/agentPools/${values.name}`,
  }),
}

function toStateResources({ resource_changes: changes, planned_values: planned }: BenchmarkPlan): GeneratedResource[] {
  const resources = new Map<string, GeneratedResource>()
  for (const { address, type, name, index, provider_name: provider, change } of changes) {
    const key = `${type}.${name}`
    const resource = resources.get(key) ?? {
      mode: 'managed',
      type,
      name,
      provider: `provider["${provider}"]`,
      instances: [],
    }
    resource.instances.push({
      index_key: index,
      schema_version: planned.root_module.resources.find((resource) => resource.address === address)?.schema_version,
      attributes: { ...change.after, ...COMPUTED_ATTRIBUTES_BY_TYPE[type]!(change.after) },
    })
    resources.set(key, resource)
  }
  return [...resources.values()]
}

const renderState = (resources: GeneratedResource[]): string =>
  JSON.stringify(
    { version: 4, terraform_version: '1.5.7', serial: 1, lineage: deriveUuid('lineage'), resources },
    null,
    2,
  )

/** Plans and saves the planned values as state repeatedly, until the ids have propagated and nothing is created. */
export async function generateConvergedState(directory: TerraformDirectory): Promise<string> {
  await directory.init()
  for (let planCount = 0; planCount < MAX_PLAN_COUNT; planCount++) {
    const { plan } = await directory.plan()
    const text = renderState(toStateResources(plan))
    writeFileSync(join(directory.path, STATE_FILE), text)
    if (plan.resource_changes.every(({ change }) => !change.actions.includes('create'))) return text
  }
  throw new Error(`${MAX_PLAN_COUNT} plans in ${directory.path} did not give a state in which nothing is replaced.`)
}

/** Returns the state `text` with its resources duplicated into extra modules, to about `minBytes`. */
export function enlargeState(text: string, minBytes: number): string {
  const { resources } = JSON.parse(text) as { resources: GeneratedResource[] }
  const copies = Array.from({ length: Math.ceil(minBytes / text.length) }, (_, index): GeneratedResource[] => {
    const renamed: GeneratedResource[] = JSON.parse(JSON.stringify(resources).replaceAll('rg-', `rg-tenant${index}-`))
    return renamed.map((resource) => ({ module: `module.tenant[${index}]`, ...resource }))
  })
  return renderState([...resources, ...copies.flat()])
}

/** Returns the state `text` with `count` copies of each first instance, in which `formatName(0)` is renamed by index. */
export function repeatStateInstances(text: string, count: number, formatName: (index: number) => string): string {
  const { resources } = JSON.parse(text) as { resources: GeneratedResource[] }
  return renderState(
    resources.map((resource) => ({
      ...resource,
      instances: Array.from({ length: count }, (_, index) => ({
        ...JSON.parse(JSON.stringify(resource.instances[0]).replaceAll(formatName(0), formatName(index))),
        index_key: index,
      })),
    })),
  )
}
