import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { RBAC_BLOCK, renderClusterBlock, renderStateFile, upgradeFiles } from '../../support/upgrades.ts'
import { runTerraformCommand } from '../edited-files.ts'

const CLUSTER = 'azurerm_kubernetes_cluster.shop'
const ADD_ONS = '  addon_profile {\n    azure_policy {\n      enabled = true\n    }\n  }'
const renderOutput = (expression) => `output "a" {\n  value = ${expression.replaceAll('CLUSTER', CLUSTER)}\n}\n`
const upgradeOutput = (expression, blocks = ADD_ONS, files = {}) =>
  upgradeFiles(
    { 'main.tf': renderClusterBlock(`${RBAC_BLOCK}\n${blocks}`), 'output.tf': renderOutput(expression), ...files },
    '2.99.0',
    '4.74.0',
  )

test.each([
  ['length(CLUSTER.addon_profile)', 'length([CLUSTER])'],
  ['length(CLUSTER.role_based_access_control)', 'length([CLUSTER])'],
  ['length(CLUSTER.addon_profile[0].azure_policy)', 'length([CLUSTER])'],
  ['[for c in [CLUSTER] : length(c.addon_profile)]', '[for c in [CLUSTER] : length([c])]'],
])('%s becomes %s', async (before, after) => {
  expect((await upgradeOutput(before)).files['output.tf']).toBe(renderOutput(after))
})

test('state supplies the count of a block that is not configured', async () => {
  const state = renderStateFile([{ attributes: { name: 'shop', addon_profile: [{ azure_policy: [] }] } }])
  const { files } = await upgradeOutput('length(CLUSTER.addon_profile)', '', { 'terraform.tfstate': state })
  expect(files['output.tf']).toBe(renderOutput('length([CLUSTER])'))
})

test.each([
  ['length(CLUSTER.addon_profile)', ''],
  ['length(CLUSTER.addon_profile)', '  dynamic "addon_profile" {\n    for_each = []\n    content {}\n  }'],
  ['length(CLUSTER.addon_profile[0])', ADD_ONS],
  ['jsonencode(CLUSTER.addon_profile)', ADD_ONS],
])('%s stays a finding with the blocks %j', async (expression, blocks) => {
  const { files, verdict } = await upgradeOutput(expression, blocks)
  expect([files['output.tf'], verdict]).toEqual([renderOutput(expression), 'unsafe'])
})

test('Terraform evaluates a rewritten guard to the value that it guards', async () => {
  const { files } = await upgradeOutput(
    'length(CLUSTER.addon_profile) > 0 ? CLUSTER.addon_profile[0].azure_policy[0].enabled : false',
  )
  const directory = createTemporaryDirectory({
    ...files,
    'a.tftest.hcl':
      'mock_provider "azurerm" {}\nrun "a" {\n  command = plan\n  assert {\n    condition = output.a\n    error_message = "Failed."\n  }\n}\n',
  })
  runTerraformCommand(directory, ['4.74.0'], 'init')
  expect(runTerraformCommand(directory, ['4.74.0'], 'test').output).toContain('1 passed, 0 failed')
})
