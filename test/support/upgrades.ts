import { assessFiles } from './assess-files.ts'
import { renderVersionPin } from './clusters.ts'

export const PROVIDER_BLOCK = 'provider "azurerm" {\n  features {}\n}\n'

/**
 * Renders a cluster that is valid from 2.20.0 to 4.81.0. `pool` is appended to its default pool, `extraArguments` to
 * its body.
 */
export function renderClusterBlock(extraArguments = '', { pool = '', name = '"shop"' } = {}) {
  return `resource "azurerm_kubernetes_cluster" "shop" {
  name                = ${name}
  location            = "northeurope"
  resource_group_name = "shop"
  dns_prefix          = "shop"

  default_node_pool {
    name    = "main"
    vm_size = "Standard_D4s_v3"
${pool && `\n${pool}\n`}  }

  identity {
    type = "SystemAssigned"
  }
${extraArguments && `\n${extraArguments}\n`}}
`
}

export const RBAC_BLOCK = '  role_based_access_control {\n    enabled = true\n  }'

export function renderStateFile(instances, { type = 'azurerm_kubernetes_cluster', name = 'shop', module } = {}) {
  return JSON.stringify({ version: 4, resources: [{ module, mode: 'managed', type, name, instances }] })
}

/** Pins the root `files` to `from`, and returns its assessment for `to`, with the patched `files` and the `verdict`. */
export async function upgradeFiles(files, from, to, options = {}) {
  const assessment = await assessFiles(
    { 'versions.tf': `${renderVersionPin(from)}\n${PROVIDER_BLOCK}`, ...files },
    { from, to, ...options },
  )
  return { ...assessment, files: await assessment.edited(), verdict: assessment.root.candidates[0].verdict }
}
