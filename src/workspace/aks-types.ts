export const CLUSTER_TYPE = 'azurerm_kubernetes_cluster'
export const NODE_POOL_TYPE = 'azurerm_kubernetes_cluster_node_pool'
