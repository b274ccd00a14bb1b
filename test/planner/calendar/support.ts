import { renderVersionPin } from '../../support/clusters.ts'

export const CLUSTER_ADDRESS = 'azurerm_kubernetes_cluster.main'

export function renderCluster(
  clusterArguments,
  poolArguments = '',
  { size = 'Standard_D4s_v5', plugin = 'azure' } = {},
) {
  return `resource "azurerm_kubernetes_cluster" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = "main"
  dns_prefix          = "main"
  ${clusterArguments}
  default_node_pool {
    name    = "system"
    vm_size = "${size}"
    ${poolArguments}
  }
  identity {
    type = "SystemAssigned"
  }
  network_profile {
    network_plugin = "${plugin}"
  }
}
`
}

export const renderPool = (poolArguments, clusterId = `${CLUSTER_ADDRESS}.id`) => `
resource "azurerm_kubernetes_cluster_node_pool" "user" {
  name                  = "user"
  kubernetes_cluster_id = ${clusterId}
  vm_size               = "Standard_D4s_v5"
  ${poolArguments}
}
`

export const renderProvider = (version = '4.74.0') => `${renderVersionPin(version)}provider "azurerm" {
  subscription_id = "00000000-0000-0000-0000-000000000000"
  features {}
}
`

export const createRootFiles = (main, otherFiles = {}) => ({
  'versions.tf': renderProvider(),
  'main.tf': main,
  ...otherFiles,
})

export function renderClusterState(attributes, pool = {}) {
  const instance = {
    schema_version: 2,
    attributes: {
      id: '/clusters/main',
      name: 'main',
      default_node_pool: [{ name: 'system', vm_size: 'Standard_D4s_v5', ...pool }],
      ...attributes,
    },
  }
  const resource = {
    mode: 'managed',
    type: 'azurerm_kubernetes_cluster',
    name: 'main',
    provider: 'provider["registry.terraform.io/hashicorp/azurerm"]',
    instances: [instance],
  }
  return JSON.stringify({ version: 4, terraform_version: '1.15.5', serial: 1, lineage: 'test', resources: [resource] })
}
