import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { collapseWhitespace } from '../support/assess-files.ts'
import { createTemporaryDirectory } from '../support/directories.ts'
import { createTerraformEnv } from '../support/toolchain.ts'
import { RBAC_BLOCK, renderClusterBlock, renderStateFile, upgradeFiles } from '../support/upgrades.ts'

const WORKSPACE_ID =
  '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.OperationalInsights/workspaces/logs'

async function expectTerraformToAccept(files) {
  const terraform = execa({ cwd: createTemporaryDirectory(files), env: createTerraformEnv({ azurerm: ['4.74.0'] }) })
  await terraform`terraform fmt -check -diff -recursive`
  await terraform`terraform init -backend=false`
  expect(JSON.parse((await terraform({ reject: false })`terraform validate -json`).stdout).diagnostics).toEqual([])
}

describe('dynamic blocks', () => {
  const variables = `variable "addons" {
  default = [{ monitoring = true, policy = true, workspace = "${WORKSPACE_ID}" }]
}

variable "groups" {
  default = null
}

variable "ranges" {
  default = null
}
`
  const main = renderClusterBlock(`  api_server_authorized_ip_ranges = var.ranges # offices

  # add-ons
  dynamic "addon_profile" {
    for_each = var.addons
    iterator = addon

    content {
      dynamic "oms_agent" { # optional
        for_each = addon.value.monitoring ? [addon.value.workspace] : []

        content {
          enabled                    = true # always
          log_analytics_workspace_id = oms_agent.value
        }
      }

      azure_policy {
        enabled = addon.value.policy
      }
    }
  }

  role_based_access_control {
    enabled = true

    dynamic "azure_active_directory" {
      for_each = var.groups == null ? [] : [var.groups]

      content {
        managed = true
        admin_group_object_ids = concat(
          azure_active_directory.value,
          [],
        )
      }
    }
  }

  lifecycle {
    ignore_changes = [
      tags, # set by policy
      addon_profile[0].kube_dashboard,
      addon_profile[0].oms_agent[0].log_analytics_workspace_id
    ]
  }`)

  test('are flattened with their iterators and comments, into text that Terraform accepts', async () => {
    const { files, verdict } = await upgradeFiles({ 'main.tf': main, 'variables.tf': variables }, '2.98.0', '4.74.0')
    const text = collapseWhitespace(files['main.tf'])
    expect(verdict).toBe('safe-with-edits')
    expect(text).toContain(
      'azure_policy_enabled = length(var.addons) > 0 ? [for item in var.addons : item][0].policy : null',
    )
    expect(text).toContain('for_each = var.groups == null ? [] : [var.groups] iterator = azure_active_directory')
    expect(text).toContain(
      'dynamic "api_server_access_profile" { for_each = length(coalesce(var.ranges, [])) > 0 ? [1] : []',
    )
    expect(text).toContain('tags, # set by policy oms_agent[0].log_analytics_workspace_id, node_os_upgrade_channel, ]')
    for (const comment of main.match(/#.*/g)) expect(text).toContain(comment)
    await expectTerraformToAccept(files)
  })

  test('that exclude each other become one argument', async () => {
    const renderBlock = (condition, enabled) =>
      `  dynamic "role_based_access_control" {\n    for_each = ${condition}\n    content {\n      enabled = ${enabled}\n    }\n  }`
    const main = renderClusterBlock(
      `${renderBlock('var.on ? [1] : []', true)}\n${renderBlock('var.on ? [] : [1]', false)}`,
    )
    const { files } = await upgradeFiles({ 'main.tf': `${main}variable "on" { default = true }` }, '2.98.0', '3.117.1')
    expect(files['main.tf']).toContain('role_based_access_control_enabled = var.on ? true : (!var.on ? false : null)')
  })

  test('are filtered when an element can disable the add-on', async () => {
    const main = renderClusterBlock(`${RBAC_BLOCK}
  addon_profile {
    dynamic "oms_agent" {
      for_each = var.agents
      content {
        enabled                    = oms_agent.value.on
        log_analytics_workspace_id = oms_agent.value.id
      }
    }
  }`)
    const { files } = await upgradeFiles({ 'main.tf': `${main}variable "agents" {}` }, '2.98.0', '3.117.1')
    expect(files['main.tf']).toContain(
      'for_each = [for oms_agent_item in var.agents : oms_agent_item if oms_agent_item.on]',
    )
  })
})

test('JSON syntax is edited as JSON', async () => {
  const shop = {
    '//': 'kept',
    name: 'shop',
    location: 'northeurope',
    resource_group_name: 'shop',
    dns_prefix: 'shop',
    default_node_pool: [{ name: 'main', vm_size: 'Standard_D4s_v3', enable_auto_scaling: '${var.on}' }],
    identity: { type: 'SystemAssigned' },
    role_based_access_control: { enabled: true },
    addon_profile: { oms_agent: { enabled: '${var.on}', log_analytics_workspace_id: WORKSPACE_ID } },
    lifecycle: { ignore_changes: ['default_node_pool[0].availability_zones'] },
  }
  const document = { variable: { on: { default: true } }, resource: { azurerm_kubernetes_cluster: { shop } } }
  const { files } = await upgradeFiles({ 'main.tf.json': JSON.stringify(document, null, 2) }, '2.98.0', '4.74.0')
  const { role_based_access_control: _rbac, addon_profile: _addons, ...unchangedArguments } = shop
  expect(JSON.parse(files['main.tf.json']).resource.azurerm_kubernetes_cluster.shop).toEqual({
    ...unchangedArguments,
    default_node_pool: [{ name: 'main', vm_size: 'Standard_D4s_v3', auto_scaling_enabled: '${var.on}' }],
    role_based_access_control_enabled: true,
    dynamic: { oms_agent: { for_each: '${var.on ? [1] : []}', content: { log_analytics_workspace_id: WORKSPACE_ID } } },
    lifecycle: { ignore_changes: ['default_node_pool[0].zones', 'node_os_upgrade_channel'] },
  })
  await expectTerraformToAccept(files)
})

test('an override file is edited too, and the values that it overrides stay inactive', async () => {
  const renderPolicy = (enabled) => `  addon_profile {\n    azure_policy {\n      enabled = ${enabled}\n    }\n  }`
  const override = `resource "azurerm_kubernetes_cluster" "shop" {
  addon_profile {
    http_application_routing {
      enabled = true
    }
  }

  lifecycle {
    ignore_changes = [tags]
  }
}
`
  const { files } = await upgradeFiles(
    { 'main.tf': renderClusterBlock(`${RBAC_BLOCK}\n\n${renderPolicy(true)}`), 'override.tf': override },
    '2.98.0',
    '4.74.0',
  )
  expect(files['main.tf']).not.toMatch(/azure_policy|addon_profile|ignore_changes/)
  expect(files['override.tf']).toContain('http_application_routing_enabled = true')
  expect(files['override.tf']).toContain('ignore_changes = [tags, node_os_upgrade_channel]')
  await expectTerraformToAccept(files)
})

describe('a value from state', () => {
  const createRbacState = (enabled) =>
    renderStateFile([{ attributes: { role_based_access_control: [{ enabled, azure_active_directory: [] }] } }])
  const createEnvironmentFiles = (devName, prodName) => ({
    'main.tf': `variable "name" {}\n${renderClusterBlock('', { name: 'var.name' })}`,
    'env/dev.tfvars': `name = "${devName}"`,
    'env/dev.tfstate': createRbacState(false),
    'env/prod.tfvars': `name = "${prodName}"`,
    'env/prod.tfstate': createRbacState(true),
  })

  test('is written for just the environment that has it', async () => {
    const { files, verdict } = await upgradeFiles(createEnvironmentFiles('dev', 'prod'), '2.98.0', '3.117.1')
    expect(files['main.tf']).toContain('role_based_access_control_enabled = try({ dev = false }[var.name], null)')
    expect(verdict).toBe('safe-with-edits')
  })

  test('is not written when no expression distinguishes the environments', async () => {
    const { files, verdict } = await upgradeFiles(createEnvironmentFiles('shop', 'shop'), '2.98.0', '3.117.1')
    expect(files['main.tf']).not.toContain('role_based_access_control_enabled')
    expect(verdict).toBe('unsafe')
  })

  test('takes precedence over the old default', async () => {
    const createPublicIpFiles = (sku) => ({
      'main.tf':
        'resource "azurerm_public_ip" "a" {\n  name = "a"\n  location = "l"\n  resource_group_name = "r"\n  allocation_method = "Static"\n}\n',
      'terraform.tfstate': renderStateFile([{ attributes: { sku } }], { type: 'azurerm_public_ip', name: 'a' }),
    })
    expect(
      collapseWhitespace((await upgradeFiles(createPublicIpFiles('Basic'), '3.117.1', '4.74.0')).files['main.tf']),
    ).toContain('sku = "Basic"')
    expect((await upgradeFiles(createPublicIpFiles('Standard'), '3.117.1', '4.74.0')).files['main.tf']).not.toContain(
      'sku',
    )
  })
})

describe('an expression that may be null', () => {
  const renderProfile = (value) =>
    renderClusterBlock(`  auto_scaler_profile {\n    skip_nodes_with_local_storage = ${value}\n  }`)

  test.each([
    ['variable "skip" { default = null }', 'coalesce(var.skip, true)'],
    ['variable "skip" {}', 'coalesce(var.skip, true)'],
    ['variable "skip" { default = false }', '= var.skip\n'],
  ])('keeps the old default: %s', async (variable, expected) => {
    const { files } = await upgradeFiles(
      { 'main.tf': renderProfile('var.skip'), 'variables.tf': variable },
      '3.117.1',
      '4.74.0',
    )
    expect(files['main.tf']).toContain(expected)
  })

  test('stays null when it is inverted', async () => {
    const table =
      'resource "azurerm_route_table" "a" {\n  name = "a"\n  location = "l"\n  resource_group_name = "r"\n  disable_bgp_route_propagation = var.a || var.b\n}\n'
    const variables = 'variable "a" {}\nvariable "b" { default = null }\n'
    const upgradeText = async (text) =>
      collapseWhitespace((await upgradeFiles({ 'main.tf': text + variables }, '3.117.1', '4.74.0')).files['main.tf'])
    expect(await upgradeText(table.replace('var.a || var.b', 'var.b'))).toContain(
      'bgp_route_propagation_enabled = var.b == null ? null : !var.b',
    )
    expect(await upgradeText(table.replace('var.b', 'false'))).toContain(
      'bgp_route_propagation_enabled = !(var.a || false)',
    )
  })
})

test('an enum value with no source literal is converted where it is used', async () => {
  const { files } = await upgradeFiles(
    { 'main.tf': `variable "tier" {}\n${renderClusterBlock('  sku_tier = var.tier')}` },
    '3.42.0',
    '3.117.1',
  )
  expect(files['main.tf']).toContain('sku_tier = var.tier == "Paid" ? "Standard" : var.tier')
})

test('a block is kept while an edit that moves one of its arguments is left out', async () => {
  const main = renderClusterBlock(
    `${RBAC_BLOCK}\n  addon_profile {\n    azure_policy {\n      enabled = true\n    }\n  }`,
  )
  const leaveOut = ['3.0.0/cluster/addon_profile.azure_policy']
  const { files, verdict } = await upgradeFiles({ 'main.tf': main }, '2.98.0', '3.117.1', { leaveOut })
  expect(collapseWhitespace(files['main.tf'])).toContain('addon_profile { azure_policy { enabled = true } }')
  expect(verdict).toBe('unsafe')
})

test.each([
  ['"172.18.0.1/16"', '"172.18.0.1/16"'],
  ['var.bridge', 'var.bridge'],
])('a reference to a removed argument becomes its value: %s', async (configuredValue, expected) => {
  const main = `${renderClusterBlock(`  network_profile {\n    network_plugin     = "azure"\n    docker_bridge_cidr = ${configuredValue}\n  }`)}
variable "bridge" {}

output "bridge" {
  value = azurerm_kubernetes_cluster.shop.network_profile.0.docker_bridge_cidr
}
`
  const { files, verdict } = await upgradeFiles({ 'main.tf': main }, '3.117.1', '4.74.0')
  expect(files['main.tf']).toContain(`value = ${expected}\n`)
  expect(verdict).toBe('safe-with-edits')
})

test('an unknown entry id in leaveOut is rejected', async () => {
  await expect(
    upgradeFiles({ 'main.tf': renderClusterBlock() }, '3.117.1', '4.74.0', { leaveOut: ['typo'] }),
  ).rejects.toThrow('no entry called typo')
})

test.each([
  [undefined, 'mode = "Manual"'],
  [{ node_provisioning_profile: [{ mode: 'Auto', default_node_pools: '' }] }, 'mode = "Auto"'],
])('a block that becomes required is added where a dynamic one yields nothing: %j', async (attributes, setting) => {
  const profile = `  dynamic "node_provisioning_profile" {
    for_each = var.mode == null ? [] : [var.mode]
    content {
      mode = node_provisioning_profile.value
    }
  }`
  const state = attributes && { 'terraform.tfstate': renderStateFile([{ attributes }]) }
  const inputFiles = { 'main.tf': `${renderClusterBlock(profile)}variable "mode" { default = null }\n`, ...state }
  const { files, verdict } = await upgradeFiles(inputFiles, '4.74.0', '5.2.0')
  expect(collapseWhitespace(files['main.tf'])).toContain(
    `for_each = var.mode != null ? [] : [1] content { ${setting} }`,
  )
  expect(verdict).toBe('safe-with-edits')
})
