import { describe, expect, test } from 'vitest'
import { collapseWhitespace } from '../support/assess-files.ts'
import { renderClusterBlock, upgradeFiles } from '../support/upgrades.ts'

const upgradeFromVersion3 = (files) => upgradeFiles(files, '3.117.1', '4.74.0')
const listBlockerIds = ({ root }) =>
  root.findings.filter(({ impact }) => impact === 'unsafe' || impact === 'needs-review').map(({ id }) => id)

describe('ignore_changes', () => {
  test('does not exempt an argument that the release requires', async () => {
    const { files } = await upgradeFromVersion3({
      'main.tf': renderClusterBlock(`  azure_active_directory_role_based_access_control {
    managed = true
  }

  lifecycle {
    ignore_changes = [azure_active_directory_role_based_access_control]
  }`),
    })
    expect(files['main.tf']).toContain('admin_group_object_ids = []')
  })

  test('is not given a channel that an input of unknown value sets', async () => {
    const result = await upgradeFromVersion3({
      'main.tf': `${renderClusterBlock('  node_os_channel_upgrade = var.channel')}variable "channel" {}`,
    })
    expect(result.files['main.tf']).not.toContain('ignore_changes')
    expect(listBlockerIds(result)).toEqual(['4.0.0/cluster/node_os_upgrade_channel'])
    expect(result.verdict).toBe('needs-review')
  })
})

describe('a block with no instances', () => {
  const createDisabledBlockFiles = (name, content) => ({
    'main.tf': renderClusterBlock(
      `  dynamic "${name}" {\n    for_each = var.isOn ? [1] : []\n    content {\n${content}\n    }\n  }`,
    ),
    'variables.tf': 'variable "isOn" { default = false }\nvariable "unset" { default = null }\n',
  })

  test('has no blocker for a value that is unset only because the block is disabled', async () => {
    const result = await upgradeFromVersion3(
      createDisabledBlockFiles('windows_profile', 'admin_username = "a"\nadmin_password = var.unset'),
    )
    expect(listBlockerIds(result)).toEqual([])
  })

  test('loses the managed flag, unless it can describe the legacy integration', async () => {
    const createEntraFiles = (extraArguments) =>
      createDisabledBlockFiles(
        'azure_active_directory_role_based_access_control',
        `managed = var.unset${extraArguments}`,
      )
    const managed = await upgradeFromVersion3(createEntraFiles(''))
    expect(managed.verdict).toBe('safe-with-edits')
    expect(managed.files['main.tf']).not.toContain('managed')
    expect((await upgradeFromVersion3(createEntraFiles('\nclient_app_id = var.unset'))).verdict).toBe('unsafe')
  })

  test('loses a removed pool argument with no review', async () => {
    const { files, verdict } = await upgradeFromVersion3({
      'main.tf': `resource "azurerm_kubernetes_cluster_node_pool" "extra" {
  for_each              = {}
  name                  = each.key
  kubernetes_cluster_id = each.value.cluster
  vm_size               = each.value.size
  message_of_the_day    = each.value.message
}
`,
    })
    expect(verdict).toBe('safe-with-edits')
    expect(files['main.tf']).not.toContain('message_of_the_day')
  })
})

describe('a value that an override file replaces', () => {
  const renderOverride = (body) => `resource "azurerm_kubernetes_cluster" "shop" {\n${body}\n}\n`

  test('is not rejected', async () => {
    const renderMeshProfile = (extraArguments) => `  service_mesh_profile {\n    mode = "Istio"${extraArguments}\n  }`
    const files = {
      'main.tf': renderClusterBlock(renderMeshProfile('')),
      'override.tf': renderOverride(renderMeshProfile('\nrevisions = ["asm-1-22"]')),
    }
    expect(listBlockerIds(await upgradeFiles(files, '4.59.0', '4.74.0'))).toEqual([])
  })

  const upgradeAllowLists = (overrideValue) =>
    upgradeFromVersion3({
      'main.tf': renderClusterBlock('  api_server_authorized_ip_ranges = ["192.0.2.0/24"]'),
      'override.tf': renderOverride(`  api_server_authorized_ip_ranges = ${overrideValue}`),
    })

  test('keeps its allow-list, for users without the override file', async () => {
    const { files } = await upgradeAllowLists('["198.51.100.7/32"]')
    expect(collapseWhitespace(files['main.tf'])).toContain(
      'api_server_access_profile { authorized_ip_ranges = ["192.0.2.0/24"] }',
    )
    expect(collapseWhitespace(files['override.tf'])).toContain('{ authorized_ip_ranges = ["198.51.100.7/32"] }')
  })

  test('does not take effect when the override was empty', async () => {
    expect((await upgradeAllowLists('[]')).files['main.tf']).not.toContain('192.0.2.0')
  })
})

test('a rejected enum value in blocks that are written as a list is a blocker', async () => {
  const createRouteTableFiles = (nextHopType) => ({
    'main.tf': `resource "azurerm_route_table" "out" {
  name                = "out"
  location            = "northeurope"
  resource_group_name = "shop"
  route               = [{ name = "all", address_prefix = "0.0.0.0/0", next_hop_type = "${nextHopType}", next_hop_in_ip_address = null }]
}
`,
  })
  expect(listBlockerIds(await upgradeFiles(createRouteTableFiles('internet'), '2.99.0', '4.74.0'))).toEqual([
    '3.0.0/route_table/route.next_hop_type',
  ])
  expect(listBlockerIds(await upgradeFiles(createRouteTableFiles('Internet'), '2.99.0', '4.74.0'))).toEqual([])
})
