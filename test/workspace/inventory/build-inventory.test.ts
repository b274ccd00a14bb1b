import { expect, test } from 'vitest'
import { buildInventory } from '../../../src/workspace/inventory/build-inventory.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { createStateDocument, loadTestWorkspace, renderModuleCall } from '../fixtures.ts'

const AKS_MODULE_TEXT = `variable "name" {}
variable "size" {}
resource "azurerm_kubernetes_cluster" "main" {
  name               = "aks-\${var.name}"
  kubernetes_version = data.azurerm_x.d.version
  default_node_pool {
    vm_size = var.size
  }
}
resource "azurerm_kubernetes_cluster_node_pool" "extra" {
  for_each = toset(["a", var.size])
  name     = each.key
}
data "azurerm_x" "d" {}
`

test('lists the pins, modules, environments and resources of a root, without secrets', async () => {
  const workspace = await loadTestWorkspace({
    'live/main.tf':
      renderVersionPin('~> 3.0') +
      renderModuleCall('aks', '../aks', 'name = var.secret\nsize = var.size') +
      renderModuleCall('far', 'git::https://me:canary@example.com/far.git') +
      'variable "size" {}\nvariable "secret" { sensitive = true }\n',
    'live/.terraform.lock.hcl': 'provider "registry.terraform.io/hashicorp/azurerm" { version = "3.1.0" }',
    'live/env/dev.tfvars': 'size = "small"\nsecret = "canary"',
    'live/env/dev.tfstate': createStateDocument({
      'module.aks.data.azurerm_x.d': { version: 'canary' },
      'module.aks.azurerm_kubernetes_cluster.main': {},
    }),
    'live/env/prod.tfvars': 'secret = "canary"',
    'aks/main.tf': AKS_MODULE_TEXT,
    'bad/main.tf': '{',
  })
  const inventory = buildInventory(workspace)
  expect(JSON.stringify(inventory)).not.toContain('canary')
  expect(inventory.unreadable).toMatchObject([{ path: 'bad', file: 'bad/main.tf', line: 1 }])
  expect(inventory.roots).toMatchObject([
    {
      pins: [{ file: 'live/main.tf', line: 5, constraint: '~> 3.0' }],
      lock: { file: 'live/.terraform.lock.hcl', version: '3.1.0' },
      modules: [
        { address: 'module.aks', kind: 'local', directory: 'aks' },
        { address: 'module.far', kind: 'unread' },
      ],
      environments: [
        { name: 'dev', stateFile: 'live/env/dev.tfstate' },
        { name: 'prod', variableFiles: ['live/env/prod.tfvars'] },
      ],
      resources: [
        {
          kind: 'cluster',
          file: 'aks/main.tf',
          line: 3,
          settings: [{ name: 'name', unknownBecause: ['var.secret'] }, { values: [] }],
        },
        {
          kind: 'default-pool',
          line: 6,
          settings: [{ name: 'vm_size', values: ['small'], unknownBecause: ['var.size'] }],
        },
        {
          kind: 'pool',
          instances: [
            { environment: 'dev', count: 2 },
            { environment: 'prod', count: null },
          ],
        },
      ],
    },
  ])
})
