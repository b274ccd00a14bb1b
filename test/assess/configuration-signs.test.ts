import { expect, test } from 'vitest'
import { assessFiles } from '../support/assess-files.ts'

async function listFlaggedAddresses(id, text, from, to, otherFiles = {}) {
  const { root } = await assessFiles({ 'main.tf': text, ...otherFiles }, { from, to })
  return root.findings
    .filter((finding) => finding.id === id && ['unsafe', 'needs-review', 'edit'].includes(finding.impact))
    .flatMap(({ addresses }) => addresses)
}

test('a GPU size raises the replacement without state', async () => {
  const text = `
resource "azurerm_kubernetes_cluster_node_pool" "gpu" { vm_size = "Standard_NC4as_T4_v3" }
resource "azurerm_kubernetes_cluster_node_pool" "work" { vm_size = "Standard_D4s_v3" }`
  expect(await listFlaggedAddresses('gpu-driver-replaces-node-pool', text, '4.39.0', '4.40.0')).toEqual([
    'azurerm_kubernetes_cluster_node_pool.gpu',
  ])
})

test('an azapi resource flags only the instance that it updates', async () => {
  const text = `
resource "azurerm_kubernetes_cluster" "main" { count = 2 }
resource "azapi_update_resource" "subnet" {
  resource_id = azurerm_kubernetes_cluster.main[1].id
  body        = { properties = { apiServerAccessProfile = { subnetId = "subnet" } } }
}`
  expect(await listFlaggedAddresses('azapi-setting-replaces-resource', text, '4.45.0', '4.46.0')).toEqual([
    'azurerm_kubernetes_cluster.main[1]',
  ])
})

test('a rewritten id is followed through a local', async () => {
  const text = `
resource "azurerm_dns_zone" "main" {}
locals { scope = azurerm_dns_zone.main.id }
resource "azurerm_role_assignment" "dns" { scope = local.scope }`
  expect(await listFlaggedAddresses('dns-zone-id-replaces-scoped-resource', text, '3.18.0', '3.27.0')).toEqual([
    'azurerm_role_assignment.dns',
  ])
})

test('a date from timestamp() is unknown during the plan, and one from plantimestamp() is not', async () => {
  const text = `
resource "azurerm_key_vault_key" "apply" { expiration_date = timeadd(timestamp(), "1h") }
resource "azurerm_key_vault_key" "plan" { expiration_date = timeadd(plantimestamp(), "1h") }`
  expect(await listFlaggedAddresses('expiration-date-unknown-replaces-key', text, '3.73.0', '3.74.0')).toEqual([
    'azurerm_key_vault_key.apply',
  ])
})

test.each([false, true])('a date from time_rotating is unknown at each rotation (with state: %s)', async (hasState) => {
  const text = `
resource "time_rotating" "main" { rotation_days = 30 }
resource "time_static" "main" {}
resource "azurerm_key_vault_key" "rotating" { expiration_date = timeadd(time_rotating.main.rfc3339, "1h") }
resource "azurerm_key_vault_key" "static" { expiration_date = timeadd(time_static.main.rfc3339, "1h") }`
  const resources = [
    ['time_rotating', 'main'],
    ['time_static', 'main'],
    ['azurerm_key_vault_key', 'rotating'],
    ['azurerm_key_vault_key', 'static'],
  ].map(([type, name]) => ({
    mode: 'managed',
    type,
    name,
    instances: [{ attributes: { id: name, rfc3339: '2030-01-01T00:00:00Z' } }],
  }))
  const files = hasState ? { 'terraform.tfstate': JSON.stringify({ version: 4, resources }) } : {}
  expect(await listFlaggedAddresses('expiration-date-unknown-replaces-key', text, '3.73.0', '3.74.0', files)).toEqual([
    'azurerm_key_vault_key.rotating',
  ])
})
