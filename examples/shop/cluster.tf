resource "azurerm_kubernetes_cluster" "main" {
  name                = var.name
  location            = azurerm_resource_group.main.location
  resource_group_name = azurerm_resource_group.main.name
  dns_prefix          = var.name

  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D2s_v3"
    node_count     = 3
    vnet_subnet_id = azurerm_subnet.nodes.id
  }

  service_principal {
    client_id     = var.client_id
    client_secret = var.client_secret
  }

  role_based_access_control {
    enabled = true
  }

  network_profile {
    network_plugin = "azure"
  }
}

module "pools" {
  source = "./modules/pools"

  cluster_id = azurerm_kubernetes_cluster.main.id
  subnet_id  = azurerm_subnet.nodes.id
  pools      = var.pools
}
