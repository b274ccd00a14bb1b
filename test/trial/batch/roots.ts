import {
  CLUSTER_ADDRESS,
  KUBENET_PROFILE,
  LEGACY_CLUSTER_ATTRIBUTES,
  renderCluster,
  renderStateFile,
  RESOURCE_GROUP_ID,
} from '../support.ts'

const STANDARD_PROFILE = 'network_profile {\n network_plugin = "kubenet"\n load_balancer_sku = "Basic"\n }'
const GROUP_ATTRIBUTES = { id: RESOURCE_GROUP_ID, name: 'shop', location: 'westeurope', tags: {} }

/** 1.44.0 crashes on an empty `features` block. */
const FEATURES = 'features {\n virtual_machine {\n delete_os_disk_on_deletion = true\n }\n }'

const renderProvider = (body = '') => `provider "azurerm" {\n ${FEATURES}\n ${body}\n}\n`
const renderStableCluster = ({ body = '', ...options } = {}) =>
  renderCluster({ ...options, body: `${STANDARD_PROFILE}\n${body}` })
const renderGroup = (body) => `resource "azurerm_resource_group" "shop" {\n location = "westeurope"\n ${body}\n}\n`

/** Each root has the files of one kind of input, and the resources of its state if they are not only the cluster. */
const ROOTS = {
  replaced: { 'main.tf': renderCluster({ body: KUBENET_PROFILE }) },
  variables: {
    'main.tf': `
      variable "name" {}
      variable "untyped" {}
      variable "tags" {
        type     = map(string)
        default  = { tier = "default" }
        nullable = false
      }
      variable "pool" { type = object({ pods = optional(number, 50) }) }
      ${renderStableCluster({
        name: 'var.name',
        pool: 'max_pods = var.pool.pods',
        body: 'tags = merge(var.tags, { first = var.untyped[0] })',
      })}`,
    'terraform.tfvars': 'tags = null\npool = {}\nuntyped = ["$${literal}", 1]\n',
  },
  nested: {
    'main.tf': 'module "aks" { source = "./aks" }\noutput "id" { value = module.aks.id }',
    'aks/main.tf': `
      data "azurerm_resource_group" "shop" { name = "shop" }
      output "id" { value = ${CLUSTER_ADDRESS}.id }
      ${renderCluster({ location: 'data.azurerm_resource_group.shop.location', body: KUBENET_PROFILE })}`,
    state: {
      [`module.aks.${CLUSTER_ADDRESS}`]: LEGACY_CLUSTER_ATTRIBUTES,
      'module.aks.data.azurerm_resource_group.shop': GROUP_ATTRIBUTES,
    },
  },
  moved: {
    'main.tf': `
      moved {
        from = azurerm_kubernetes_cluster.old
        to   = ${CLUSTER_ADDRESS}
      }
      ${renderCluster({ body: `${KUBENET_PROFILE}\n tags = { note = file("note.txt") }` })}`,
    'note.txt': 'from a file',
    state: {
      'azurerm_kubernetes_cluster.old': LEGACY_CLUSTER_ATTRIBUTES,
      'azurerm_resource_group.gone': GROUP_ATTRIBUTES,
    },
  },
  aliases: {
    'main.tf': `
      ${renderProvider('alias = "hub"\n disable_terraform_partner_id = true')}
      ${renderGroup('provider = azurerm.hub\n name = "shop"')}
      ${renderStableCluster()}`,
  },
  'provider-reference': {
    'main.tf': `
      variable "is_disabled" { default = true }
      ${renderProvider('alias = "hub"\n disable_terraform_partner_id = var.is_disabled')}
      ${renderStableCluster({ body: 'provider = azurerm.hub' })}`,
  },
  'provider-expression': {
    'main.tf': `
      locals { is_disabled = true }
      ${renderProvider('alias = "hub"\n disable_terraform_partner_id = !local.is_disabled')}
      ${renderStableCluster({ body: 'provider = azurerm.hub' })}`,
  },
  'provider-error': {
    'main.tf': `${renderProvider('alias = "hub"\n partner_id = "no uuid"')}${renderStableCluster({ body: 'provider = azurerm.hub' })}`,
  },
  'target-error': {
    'main.tf': `
      resource "azurerm_resource_group" "shop" {
        name     = "shop"
        location = "westeurope"
      }
      ${renderStableCluster({ body: 'agent_pool_profile {\n name = "old"\n vm_size = "Standard_D2s_v3"\n }' }).replace(/default_node_pool \{[^}]*\}/, '')}`,
  },
  'secret-error': {
    'main.tf': `
      variable "password" { sensitive = true }
      ${renderGroup('name = "shop"\n tags = { length = tonumber(nonsensitive(var.password)) }')}
      ${renderStableCluster()}`,
    'terraform.tfvars': 'password = "hush-in-variable"\n',
  },
  'unmarked-outputs': {
    'main.tf': `
      variable "token" {
        default   = "hush-in-default"
        sensitive = true
      }
      output "token" { value = var.token }
      output "config" { value = ${CLUSTER_ADDRESS}.kube_config_raw }
      ${renderStableCluster()}`,
  },
  'unmarked-attribute': {
    'main.tf': `
      output "config" { value = ${CLUSTER_ADDRESS}.kube_config_raw }
      output "failing" { value = file("missing.txt") }
      output "raw" { value = ${CLUSTER_ADDRESS}.kube_admin_config_raw }
      ${renderGroup('name = "shop"\n tags = { size = tonumber(lower(var.size)) }')}
      variable "size" { default = "large" }
      ${renderStableCluster()}`,
  },
  'quoted-sensitive': {
    'main.tf': `output "config" {\n value = ${CLUSTER_ADDRESS}.kube_config_raw\n sensitive = "true"\n}\n${renderStableCluster()}`,
  },
  'invalid-variable': {
    'main.tf': `
      variable "location" {
        validation {
          condition     = var.location == "uksouth"
          error_message = "The location must be uksouth."
        }
      }
      ${renderStableCluster({ location: 'var.location' })}`,
    'terraform.tfvars': 'location = "westeurope"\n',
  },
  undeclared: { 'main.tf': renderStableCluster({ location: 'azurerm_resource_group.missing.location' }) },
  cycle: { 'main.tf': `locals {\n a = local.b\n b = local.a\n}\n${renderStableCluster({ location: 'local.a' })}` },
  'load-error': { 'main.tf': `variable "size" { type = integer }\n${renderStableCluster()}` },
}

export const ROOT_NAMES = Object.keys(ROOTS)

/** The files of a workspace with every root of `ROOTS`. */
export function renderFleet({ hasState }) {
  const files = Object.entries(ROOTS).flatMap(([name, { state, ...rootFiles }]) =>
    Object.entries({
      ...rootFiles,
      'provider.tf': renderProvider(),
      ...(hasState && {
        'terraform.tfstate': renderStateFile(state ?? { [CLUSTER_ADDRESS]: LEGACY_CLUSTER_ATTRIBUTES }),
      }),
    }).map(([path, text]) => [`${name}/${path}`, text]),
  )
  return Object.fromEntries(files)
}
