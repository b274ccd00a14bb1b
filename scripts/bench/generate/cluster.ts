import type { RootTraits } from './traits.ts'

/** The HCL expressions by which the cluster's file refers to declarations in other files. */
export interface ClusterReferences {
  name: string
  tags: string
  group: string
  subnetId: string
  identityId: string
  workspaceId: string
}

/** Joins `lines` with newlines, omitting each `false`. */
export const joinLines = (...lines: (string | false)[]): string => lines.filter((line) => line !== false).join('\n')

function renderScaling({ major }: RootTraits, maxCount: string): string {
  return `${major < 3 ? 'availability_zones' : 'zones'} = ["1", "2", "3"]
${major < 4 ? 'enable_auto_scaling' : 'auto_scaling_enabled'} = true
min_count = 1
max_count = ${maxCount}`
}

function renderAccessControl({ major, adminGroup, hasAllowList, network }: RootTraits): string {
  const ranges = `["203.0.113.${network.split('.')[1]}/32"]`
  const activeDirectory = joinLines(major < 4 && 'managed = true', `admin_group_object_ids = ["${adminGroup}"]`)
  return joinLines(
    major < 3
      ? `role_based_access_control {\nenabled = true\n\nazure_active_directory {\n${activeDirectory}\n}\n}`
      : `azure_active_directory_role_based_access_control {\n${activeDirectory}\n}`,
    hasAllowList && major < 4 && `\napi_server_authorized_ip_ranges = ${ranges}`,
    hasAllowList && major >= 4 && `\napi_server_access_profile {\nauthorized_ip_ranges = ${ranges}\n}`,
  )
}

function renderAddOns({ major, hasMonitoring, stage }: RootTraits, references: ClusterReferences): string {
  const hasPolicy = stage === 'prod'
  const workspace = `log_analytics_workspace_id = ${references.workspaceId}`
  if (major >= 3)
    return joinLines(`azure_policy_enabled = ${hasPolicy}`, hasMonitoring && `\noms_agent {\n${workspace}\n}`)
  const agent = hasMonitoring && `\noms_agent {\nenabled = true\n${workspace}\n}`
  return joinLines('addon_profile {', `azure_policy {\nenabled = ${hasPolicy}\n}`, agent, '}')
}

function renderNetworkProfile({ major, plugin }: RootTraits): string {
  return joinLines(
    'network_profile {',
    `network_plugin = "${plugin}"`,
    `load_balancer_sku = "${major < 3 ? 'Standard' : 'standard'}"`,
    'service_cidr = "172.20.0.0/16"',
    'dns_service_ip = "172.20.0.10"',
    major < 4 && 'docker_bridge_cidr = "172.17.0.1/16"',
    '}',
  )
}

/** Renders the cluster and its node pools with the argument names of azurerm `traits.major`. */
export function renderClusterFile(traits: RootTraits, references: ClusterReferences): string {
  const { name, major, systemPool } = traits
  return `# The ${name} cluster and its pools.

resource "azurerm_kubernetes_cluster" "main" {
name = "aks-\${${references.name}}"
location = ${references.group}.location
resource_group_name = ${references.group}.name
dns_prefix = ${references.name}
kubernetes_version = var.kubernetes_version
tags = ${references.tags}

default_node_pool {
name = "${systemPool.name}"
vm_size = "${systemPool.size}"
vnet_subnet_id = ${references.subnetId}
${renderScaling(traits, String(systemPool.maxCount))}
}

identity {
type = "UserAssigned"
${major < 3 ? `user_assigned_identity_id = ${references.identityId}` : `identity_ids = [${references.identityId}]`}
}

${renderNetworkProfile(traits)}

${renderAccessControl(traits)}

${renderAddOns(traits, references)}

lifecycle {
ignore_changes = [default_node_pool[0].node_count]
}
}

resource "azurerm_kubernetes_cluster_node_pool" "user" {
for_each = var.node_pools

name = each.key
kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
vm_size = each.value.vm_size
vnet_subnet_id = ${references.subnetId}
${renderScaling(traits, 'each.value.max_count')}
node_labels = { workload = each.key }
tags = merge(${references.tags}, { pool = each.key })
}
`
}
