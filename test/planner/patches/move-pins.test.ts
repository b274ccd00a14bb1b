import { expect, test } from 'vitest'
import { assessFiles } from '../../support/assess-files.ts'
import { renderVersionPin } from '../../support/clusters.ts'

test('an edited module that a root calls twice gets one new pin', async () => {
  const { edited } = await assessFiles(
    {
      'main.tf': 'module "a" {\n  source = "./pool"\n}\n\nmodule "b" {\n  source = "./pool"\n}\n',
      'pool/versions.tf': renderVersionPin('~> 3.3'),
      'pool/main.tf': `resource "azurerm_kubernetes_cluster_node_pool" "a" {
  name                  = "a"
  kubernetes_cluster_id = var.cluster_id
  vm_size               = "Standard_D2s_v3"
  enable_auto_scaling   = true
}
`,
      'pool/variables.tf': 'variable "cluster_id" {\n  default = null\n}\n',
    },
    { from: '3.117.0', to: '4.74.0' },
  )
  const files = await edited()
  expect(files['pool/main.tf']).toContain('auto_scaling_enabled')
  expect(files['pool/versions.tf']).toBe(renderVersionPin('~> 4.0'))
})
