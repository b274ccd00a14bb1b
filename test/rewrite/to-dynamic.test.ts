import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../support/directories.ts'
import { upgradeFiles } from '../support/upgrades.ts'
import { runTerraformCommand } from './edited-files.ts'

const GROUP_ID = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop'
const SUBNET_ID = `${GROUP_ID}/providers/Microsoft.Network/virtualNetworks/a/subnets/a`
const renderResource = (type, body) =>
  `resource "azurerm_${type}" "shop" {\n  name = "shopexample"\n  location = "westeurope"\n  resource_group_name = "shop"\n${body}\n}\n`
const renderRegistry = (value) =>
  renderResource('container_registry', `  sku = "Premium"\n  georeplications = ${value}`)
const RULES = `[{
      action = "Deny", headers = [], ip_address = "10.0.0.0/8", name = "office", priority = 7
      service_tag = null, virtual_network_subnet_id = null
    }]`

test.each([
  {
    type: 'container_registry',
    from: '2.99.0',
    main: `${renderRegistry('var.replicas')}variable "replicas" {
  default = [{ location = "northeurope", zone_redundancy_enabled = true, regional_endpoint_enabled = null, tags = { a = "b" } }]
}\n`,
    conditions: ['georeplications[0].zone_redundancy_enabled', 'georeplications[0].tags.a == "b"'],
  },
  {
    type: 'cognitive_account',
    from: '2.99.0',
    main: renderResource(
      'cognitive_account',
      `  kind = "Face"\n  sku_name = "S0"\n  custom_subdomain_name = "shop"\n  network_acls {\n    default_action = "Deny"
    virtual_network_rules = [for id in ["${SUBNET_ID}"] : { subnet_id = id, ignore_missing_vnet_service_endpoint = true }]\n  }`,
    ),
    conditions: [`network_acls[0].virtual_network_rules[*].subnet_id == tolist(["${SUBNET_ID}"])`],
  },
  {
    type: 'linux_web_app',
    from: '3.42.0',
    main: renderResource(
      'linux_web_app',
      `  service_plan_id = "${GROUP_ID}/providers/Microsoft.Web/serverFarms/a"
  site_config {\n    ip_restriction = ${RULES}\n    scm_ip_restriction = ${RULES}\n  }`,
    ),
    conditions: [
      'site_config[0].ip_restriction[0].action == "Deny"',
      'site_config[0].scm_ip_restriction[0].priority == 7',
    ],
  },
])('Terraform plans the members of the list of a $type as blocks', async ({ type, from, main, conditions }) => {
  const { files, verdict } = await upgradeFiles({ 'main.tf': main }, from, '4.74.0')
  expect(verdict).toBe('safe-with-edits')
  const condition = conditions.map((text) => `azurerm_${type}.shop.${text}`).join(' && ')
  const directory = createTemporaryDirectory({
    ...files,
    'a.tftest.hcl': `mock_provider "azurerm" {}\nrun "a" {\n  command = plan\n  assert {\n    condition = ${condition}\n    error_message = "Failed."\n  }\n}\n`,
  })
  runTerraformCommand(directory, ['4.74.0'], 'init')
  expect(runTerraformCommand(directory, ['4.74.0'], 'test').output).toContain('1 passed, 0 failed')
})

test('a null list that left the setting unmanaged is a manual step', async () => {
  const main = `${renderRegistry('var.replicas')}variable "replicas" {\n  default = null\n}\n`
  const { files, verdict } = await upgradeFiles({ 'main.tf': main }, '2.99.0', '4.74.0')
  expect(verdict).toBe('unsafe')
  expect(files['main.tf']).not.toContain('dynamic')
})
