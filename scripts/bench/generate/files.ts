import { LOCK_FILE } from '../../../src/workspace/files/file-names.ts'
import { type ClusterReferences, joinLines, renderClusterFile } from './cluster.ts'
import { computeSha256, type RootTraits } from './traits.ts'

const ROOT_REFERENCES: ClusterReferences = {
  name: 'local.name',
  tags: 'local.tags',
  group: 'azurerm_resource_group.main',
  subnetId: 'azurerm_subnet.nodes.id',
  identityId: 'azurerm_user_assigned_identity.cluster.id',
  workspaceId: 'azurerm_log_analytics_workspace.main.id',
}

const MODULE_REFERENCES: ClusterReferences = {
  name: 'var.name',
  tags: 'var.tags',
  group: 'var.resource_group',
  subnetId: 'var.subnet_id',
  identityId: 'var.identity_id',
  workspaceId: 'var.workspace_id',
}

const RESOURCE_GROUP_ARGUMENTS = `location = ${ROOT_REFERENCES.group}.location\nresource_group_name = ${ROOT_REFERENCES.group}.name`
const POOLS_TYPE = 'map(object({ vm_size = string, max_count = number }))'

const renderTerraformBlock = (constraint: string, backendBlock: string | false): string =>
  joinLines(
    'terraform {\nrequired_version = ">= 1.0"\n',
    `required_providers {\nazurerm = {\nsource = "hashicorp/azurerm"\nversion = "${constraint}"\n}\n}`,
    backendBlock,
    '}',
  )

function renderVersionsFile({ name, constraint, hasBackend }: RootTraits): string {
  const backend = hasBackend && `\nbackend "azurerm" {\ncontainer_name = "tfstate"\nkey = "${name}.tfstate"\n}`
  return `# Providers for ${name}.\n\n${renderTerraformBlock(constraint, backend)}\n\nprovider "azurerm" {\nfeatures {}\n}\n`
}

// `cost_centre` is unused on purpose: tflint's warning about it proves that tflint has read the root.
const renderVariablesFile = ({ name, team }: RootTraits): string => `variable "name" {
type = string
default = "${name}"
}

variable "location" {
description = "The Azure region of everything here"
type = string
}

variable "stage" {
type = string

validation {
condition = contains(["dev", "test", "staging", "prod"], var.stage)
error_message = "The stage must be dev, test, staging or prod."
}
}

variable "kubernetes_version" {
type = string
default = "1.30"
}

variable "address_space" {
type = string
}

variable "node_pools" {
description = "User pools by name"
type = ${POOLS_TYPE}
}

variable "cost_centre" {
type = string
default = "${team}"
}
`

export const renderTfvarsFile = ({ name, location, stage, network, pools }: RootTraits): string => `name = "${name}"
location = "${location}"
stage = "${stage}"
address_space = "${network}.0.0/16"

node_pools = {
${pools.map((pool) => `${pool.name} = { vm_size = "${pool.size}", max_count = ${pool.maxCount} }`).join('\n')}
}
`

const LOG_WORKSPACE_BLOCK = `
resource "azurerm_log_analytics_workspace" "main" {
name = "log-\${local.name}"
${RESOURCE_GROUP_ARGUMENTS}
sku = "PerGB2018"
retention_in_days = var.stage == "prod" ? 90 : 30
}
`

const renderMainFile = ({ name, team, hasMonitoring }: RootTraits): string => `locals {
name = lower(var.name)
tags = { team = "${team}", stage = var.stage, stack = "${name}" }
}

resource "azurerm_resource_group" "main" {
name = "rg-\${local.name}"
location = var.location
tags = local.tags
}

resource "azurerm_user_assigned_identity" "cluster" {
name = "id-\${local.name}"
${RESOURCE_GROUP_ARGUMENTS}
}

resource "azurerm_role_assignment" "network" {
scope = ${ROOT_REFERENCES.subnetId}
role_definition_name = "Network Contributor"
principal_id = azurerm_user_assigned_identity.cluster.principal_id
}
${hasMonitoring ? LOG_WORKSPACE_BLOCK : ''}`

const renderNetworkFile = ({ name }: RootTraits): string => `resource "azurerm_virtual_network" "main" {
name = "vnet-${name}"
${RESOURCE_GROUP_ARGUMENTS}
address_space = [var.address_space]
tags = local.tags
}

resource "azurerm_subnet" "nodes" {
name = "nodes"
resource_group_name = ${ROOT_REFERENCES.group}.name
virtual_network_name = azurerm_virtual_network.main.name
address_prefixes = [cidrsubnet(var.address_space, 4, 0)]
}
`

const renderOutputsFile = (description: string, id: string, kubeConfig: string): string => `output "cluster_id" {
description = "${description}"
value = ${id}
}

output "kube_config" {
value = ${kubeConfig}
sensitive = true
}
`

const renderClusterOutputs = ({ name }: RootTraits): string =>
  renderOutputsFile(
    `The ${name} cluster`,
    'azurerm_kubernetes_cluster.main.id',
    'azurerm_kubernetes_cluster.main.kube_config_raw',
  )

function renderModuleFiles(traits: RootTraits): Record<string, string> {
  const { name, major, hasMonitoring } = traits
  const inputs = [
    ['name', 'string', ROOT_REFERENCES.name],
    ['resource_group', 'object({ name = string, location = string })', ROOT_REFERENCES.group],
    ['subnet_id', 'string', ROOT_REFERENCES.subnetId],
    ['identity_id', 'string', ROOT_REFERENCES.identityId],
    ...(hasMonitoring ? [['workspace_id', 'string', ROOT_REFERENCES.workspaceId]] : []),
    ['kubernetes_version', 'string', 'var.kubernetes_version'],
    ['node_pools', POOLS_TYPE, 'var.node_pools'],
    ['tags', 'map(string)', ROOT_REFERENCES.tags],
  ]
  const values = inputs.map(([input, , value]) => `${input} = ${value}`).join('\n')
  const variables = inputs.map(([input, type]) => `variable "${input}" {\ntype = ${type}\n}\n`).join('\n')
  return {
    'cluster.tf': `# The ${name} cluster.\n\nmodule "aks" {\nsource = "./aks"\n\n${values}\n}\n`,
    'outputs.tf': renderOutputsFile(`The cluster of ${name}`, 'module.aks.cluster_id', 'module.aks.kube_config'),
    'aks/main.tf': `${renderTerraformBlock(`>= ${major}.0`, false)}\n\n${renderClusterFile(traits, MODULE_REFERENCES)}`,
    'aks/variables.tf': `# What ${name} passes in.\n\n${variables}`,
    'aks/outputs.tf': renderClusterOutputs(traits),
  }
}

/** The checksums are synthetic, so `terraform init` rejects this lock file. */
function renderLockFile({ name, release, constraint }: RootTraits): string {
  const archiveHashes = Array.from(
    { length: 12 },
    (_, index) => `zh:${computeSha256(`${name}/${index}`).toString('hex')}`,
  )
  const hashes = [`h1:${computeSha256(name).toString('base64')}`, ...archiveHashes.sort()]
  return `provider "registry.terraform.io/hashicorp/azurerm" {
  version     = "${release}"
  constraints = "${constraint}"
  hashes = [
${hashes.map((hash) => `    "${hash}",`).join('\n')}
  ]
}
`
}

/** Returns the contents of the root's files by relative path, before `terraform fmt`. */
export function renderRootFiles(traits: RootTraits): Record<string, string> {
  return {
    'versions.tf': renderVersionsFile(traits),
    'variables.tf': renderVariablesFile(traits),
    'terraform.tfvars': renderTfvarsFile(traits),
    'main.tf': renderMainFile(traits),
    'network.tf': renderNetworkFile(traits),
    ...(traits.hasModule
      ? renderModuleFiles(traits)
      : { 'cluster.tf': renderClusterFile(traits, ROOT_REFERENCES), 'outputs.tf': renderClusterOutputs(traits) }),
    ...(traits.hasLock && { [LOCK_FILE]: renderLockFile(traits) }),
  }
}
