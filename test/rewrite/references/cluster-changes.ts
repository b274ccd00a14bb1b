import { parseFormula } from '../../../src/matrix/entries/parse-formula.ts'
import { createReferenceEdits } from '../../../src/rewrite/references/rewrite-references.ts'
import { loadTestWorkspace } from '../../workspace/fixtures.ts'
import { getEditedFiles } from '../edited-files.ts'

const splitPath = (path) => (path ? path.split('.') : [])

export const createMoveChange = (from, to, as?) => ({
  kind: 'move',
  from: splitPath(from),
  to: splitPath(to),
  as: as && parseFormula(as),
})

/** Modelled on the cluster's real changes. A function, because formulas need the parser. */
export const listClusterChanges = () => [
  createMoveChange('private_link_enabled', 'private_cluster_enabled'),
  createMoveChange('addon_profile.azure_policy.enabled', 'azure_policy_enabled'),
  createMoveChange('addon_profile.oms_agent.enabled', 'addon_profile.oms_agent', 'length(value) > 0'),
  createMoveChange('addon_profile.oms_agent', 'oms_agent'),
  createMoveChange('role_based_access_control.enabled', 'role_based_access_control_enabled'),
  createMoveChange('identity.user_assigned_identity_id', 'identity.identity_ids', 'one(value)'),
  createMoveChange('default_node_pool.availability_zones', 'default_node_pool.zones'),
  { kind: 'nowSet', path: splitPath('default_node_pool.zones') },
  { kind: 'nowSensitive', path: ['kube_config'] },
  createMoveChange('api_server_authorized_ip_ranges', 'api_server_access_profile.authorized_ip_ranges'),
  createMoveChange('default_node_pool.enable_auto_scaling', 'default_node_pool.auto_scaling_enabled'),
  createMoveChange('default_node_pool.node_taints', 'default_node_pool', '[]'),
  createMoveChange('enable_pod_security_policy', '', 'false'),
  createMoveChange('wrapper', ''),
  createMoveChange('disabled', 'enabled', '!value'),
  createMoveChange('prefix', 'prefixes', 'value[0]'),
  createMoveChange('prefixes', 'ranges'),
  { kind: 'nowSet', path: ['ranges'] },
  createMoveChange('endpoints', 'endpoint', 'value[*].service'),
  createMoveChange('url', 'fqdn', '"https://${value}"'),
  createMoveChange('mode', '', '[{ name = "v1" }]'),
]

export const CLUSTERS = `resource "azurerm_kubernetes_cluster" "one" {}
resource "azurerm_kubernetes_cluster" "many" { count = 2 }
`

/** Replaces `ONE` and `MANY` in `text` with the addresses of the two clusters. */
export const expandClusterNames = (text) =>
  text.replace(/\b(ONE|MANY)\b/g, (name) => `azurerm_kubernetes_cluster.${name.toLowerCase()}`)

export async function applyClusterChanges(files) {
  const workspace = await loadTestWorkspace(files)
  return getEditedFiles(
    workspace,
    createReferenceEdits(workspace.roots[0], ({ resource }) => listClusterChanges(resource.subject)),
  )
}
