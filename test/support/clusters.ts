export const renderVersionPin = (constraint) => `terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "${constraint}"
    }
  }
}
`

/** Renders a root with one cluster, pinned to `version`. `networkArguments` is the body of its `network_profile`. */
export function renderClusterRoot(version: string, networkArguments = 'network_plugin = "kubenet"', extraBlocks = '') {
  return `${renderVersionPin(version)}
provider "azurerm" {
  features {
    virtual_machine {
      delete_os_disk_on_deletion = true
    }
  }
}

resource "azurerm_kubernetes_cluster" "shop" {
  name                = "shop"
  location            = "northeurope"
  resource_group_name = "shop"
  dns_prefix          = "shop"

  default_node_pool {
    name       = "main"
    vm_size    = "Standard_D4s_v3"
    node_count = 3
  }

  service_principal {
    client_id     = "22222222-2222-2222-2222-222222222222"
    client_secret = "hush-in-configuration"
  }

  network_profile {
    ${networkArguments}
  }
}
${extraBlocks}`
}

/** With this `network_profile`, every cluster update fails on 2.6.0 to 2.9.0. */
export const STANDARD_BALANCER_ARGUMENTS = 'network_plugin    = "azure"\n    load_balancer_sku = "Standard"'
export const renderStandardBalancerRoot = (version: string) => renderClusterRoot(version, STANDARD_BALANCER_ARGUMENTS)
export const BALANCER_FAULT_ID = 'invalid-load-balancer-profile-on-update'

/** The default `load_balancer_sku` changes between these builds, which replaces a cluster that omits it. */
export const SKU_DEFAULT_CHANGE_BUILDS = { azurerm: ['1.44.0', '2.20.0'] }
