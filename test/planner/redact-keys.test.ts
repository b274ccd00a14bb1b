import { expect, test } from 'vitest'
import { assessFiles } from '../support/assess-files.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { PROVIDER_BLOCK } from '../support/upgrades.ts'

/** azurerm 4.x rejects this pool type, so each instance is in a finding. */
const renderCluster = (forEach) => `resource "azurerm_kubernetes_cluster" "main" {
  for_each            = ${forEach}
  name                = "aks"
  location            = "westeurope"
  resource_group_name = "aks"
  dns_prefix          = "aks"
  default_node_pool {
    name    = "system"
    vm_size = "Standard_D2s_v3"
    type    = "AvailabilitySet"
  }
  identity {
    type = "SystemAssigned"
  }
}
`

const HIDDEN_KEYS = ['(hidden 1)', '(hidden 2)']

test.each([
  ['tenants', 'sensitive = true', '"hush-a,hush-b"', 'nonsensitive(toset(split(",", var.tenants)))', HIDDEN_KEYS],
  ['api_tokens', '', '["hush-a", "hush-b"]', '{ for token in var.api_tokens : upper(token) => 1 }', HIDDEN_KEYS],
  ['apps', '', '[{ password = "hush-a" }, { password = "hush-b" }]', 'toset(var.apps[*].password)', HIDDEN_KEYS],
  ['token', '', `"${btoa('hush-a,hush-b')}"`, 'toset(split(",", base64decode(var.token)))', HIDDEN_KEYS],
  ['secrets', 'sensitive = true', '{ a = "hush", b = "hush" }', 'nonsensitive(toset(keys(var.secrets)))', ['a', 'b']],
  ['token', '', '"hush"', 'var.token == "" ? {} : { a = 1, b = 2 }', ['a', 'b']],
  ['key_vault_names', '', '["a", "b"]', 'toset(var.key_vault_names)', ['a', 'b']],
])('only keys that depend on a secret are hidden (%#)', async (name, flags, value, forEach, expectedKeys) => {
  const { report, root, patches } = await assessFiles(
    {
      'main.tf': renderVersionPin('3.117.1') + PROVIDER_BLOCK + renderCluster(forEach),
      'variables.tf': `variable "${name}" {\n${flags}\n}\n`,
      'terraform.tfvars': `${name} = ${value}\n`,
    },
    { to: '4.74.0' },
  )
  expect(root.findings.find(({ impact }) => impact === 'unsafe').addresses).toEqual(
    expectedKeys.map((key) => `azurerm_kubernetes_cluster.main["${key}"]`),
  )
  expect(JSON.stringify([report, await patches()])).not.toMatch(/hush/i)
})
