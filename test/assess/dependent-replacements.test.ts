import { expect, test } from 'vitest'
import { assessFiles } from '../support/assess-files.ts'

const PREFIX = 'resource "azurerm_public_ip_prefix" "nodes" {}\n'
const renderCluster = (prefixId, lifecycle = '') => `
resource "azurerm_kubernetes_cluster" "main" {
  default_node_pool { node_public_ip_prefix_id = ${prefixId} }
  ${lifecycle}
}
resource "azurerm_kubernetes_cluster_node_pool" "work" {
  count                 = 2
  kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
}
`
const PREFIX_ID = 'azurerm_public_ip_prefix.nodes.id'
const DEPENDENT_ADDRESSES = [
  'azurerm_kubernetes_cluster.main',
  'azurerm_kubernetes_cluster_node_pool.work[0]',
  'azurerm_kubernetes_cluster_node_pool.work[1]',
]

async function listDependentAddresses(files, options = { noEdits: true }) {
  const { root } = await assessFiles(files, { from: '2.99.0', to: '4.74.0', ...options })
  return root.findings
    .filter(({ id, key }) => id === 'dependent-replacement' && root.candidates[0].findings.includes(key))
    .flatMap(({ addresses }) => addresses)
    .sort()
}

test('a replacement propagates transitively through ForceNew arguments', async () => {
  expect(await listDependentAddresses({ 'main.tf': PREFIX + renderCluster(PREFIX_ID) })).toEqual(DEPENDENT_ADDRESSES)
})

test('a replacement propagates through a module variable', async () => {
  const addresses = await listDependentAddresses({
    'main.tf': `${PREFIX}module "aks" {\n source = "./aks"\n prefix_id = ${PREFIX_ID}\n}`,
    'aks/main.tf': `variable "prefix_id" {}${renderCluster('var.prefix_id')}`,
  })
  expect(addresses).toEqual(DEPENDENT_ADDRESSES.map((address) => `module.aks.${address}`))
})

test('with state, a replacement propagates only to deployed instances', async () => {
  const resources = [
    ['azurerm_public_ip_prefix', 'nodes'],
    ['azurerm_kubernetes_cluster', 'main'],
  ].map(([type, name]) => ({ mode: 'managed', type, name, instances: [{ attributes: { id: `/${name}` } }] }))
  const addresses = await listDependentAddresses({
    'main.tf': PREFIX + renderCluster(PREFIX_ID),
    'terraform.tfstate': JSON.stringify({ version: 4, resources }),
  })
  expect(addresses).toEqual(['azurerm_kubernetes_cluster.main'])
})

test.each([
  ['an id that is interpolated into a longer string', `"\${${PREFIX_ID}}/child"`, ['azurerm_management_lock.main']],
  ['the id of another resource that starts with it', 'azurerm_resource_group.child.id', []],
])('with state, a replacement is traced correctly through %s', async (_name, scope, expected) => {
  const resources = [
    ['azurerm_public_ip_prefix', 'nodes', '/nodes'],
    ['azurerm_resource_group', 'child', '/nodes/child'],
    ['azurerm_management_lock', 'main', '/lock'],
  ].map(([type, name, id]) => ({ mode: 'managed', type, name, instances: [{ attributes: { id } }] }))
  const addresses = await listDependentAddresses({
    'main.tf': `${PREFIX}resource "azurerm_resource_group" "child" {}\nresource "azurerm_management_lock" "main" { scope = ${scope} }`,
    'terraform.tfstate': JSON.stringify({ version: 4, resources }),
  })
  expect(addresses).toEqual(expected)
})

test.each([
  ['an edit prevents it', renderCluster(PREFIX_ID), {}],
  [
    'the argument is ignored',
    renderCluster(PREFIX_ID, 'lifecycle { ignore_changes = [default_node_pool] }'),
    undefined,
  ],
  [
    'the argument is updated in place',
    `resource "azurerm_resource_group" "main" { tags = { prefix = ${PREFIX_ID} } }`,
    undefined,
  ],
])('a replacement does not propagate if %s', async (_reason, text, options) => {
  expect(await listDependentAddresses({ 'main.tf': PREFIX + text }, options)).toEqual([])
})
