import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { renderClusterBlock, upgradeFiles } from '../../support/upgrades.ts'
import { runTerraformCommand } from '../edited-files.ts'

const CLUSTER = 'azurerm_kubernetes_cluster.shop'
const MAIN = `${renderClusterBlock('  automatic_channel_upgrade = "patch"')}
output "cluster" {
  value     = ${CLUSTER}
  sensitive = true
}
`

const renderRun = (condition, extraLines = '') =>
  `run "first" {\n  command = plan\n${extraLines}\n  assert {\n    condition     = ${condition}\n    error_message = "Failed."\n  }\n}\n`
const renameChannel = (text) => text.replaceAll('automatic_channel_upgrade', 'automatic_upgrade_channel')
const upgradeToMajor4 = (files) => upgradeFiles({ 'main.tf': MAIN, ...files }, '3.62.1', '4.74.0')
const RUN = renderRun(`${CLUSTER}.automatic_channel_upgrade == "patch"`)

test.each([
  ['a.tftest.hcl', RUN],
  ['tests/a.tofutest.hcl', `\uFEFF${RUN.replaceAll('\n', '\r\n')}`],
  ['tests/output.tftest.hcl', renderRun('output.cluster.automatic_channel_upgrade == "patch"')],
  [
    'tests/run.tftest.hcl',
    `${renderRun('true')}run "second" {\n  variables {\n    a = run.first.cluster.automatic_channel_upgrade\n  }\n}\n`,
  ],
  [
    'a.tftest.json',
    JSON.stringify({ run: { a: { assert: [{ condition: `\${${CLUSTER}.automatic_channel_upgrade == "a"}` }] } } }),
  ],
])('references in %s are rewritten', async (path, text) => {
  const { files, verdict } = await upgradeToMajor4({ [path]: text })
  expect([files[path], verdict]).toEqual([renameChannel(text), 'safe-with-edits'])
})

test('a run with a module block references that module', async () => {
  const renderModuleRun = (source) => RUN.replace('plan\n', `plan\n  module {\n    source = "${source}"\n  }\n`)
  const { files } = await upgradeToMajor4({
    'main.tf': `${MAIN}module "aks" {\n  source = "./aks"\n}\n`,
    'aks/main.tf': MAIN,
    'tests/local.tftest.hcl': renderModuleRun('./aks'),
    'tests/registry.tftest.hcl': renderModuleRun('example/aks/azurerm'),
  })
  expect(files['tests/local.tftest.hcl']).toBe(renameChannel(renderModuleRun('./aks')))
  expect(files['tests/registry.tftest.hcl']).toBe(renderModuleRun('example/aks/azurerm'))
})

test('a test file with a syntax error needs review', async () => {
  const { root, verdict } = await upgradeToMajor4({ 'tests/a.tftest.hcl': 'run "a" {\n' })
  expect(verdict).toBe('needs-review')
  expect(root.findings).toContainEqual(
    expect.objectContaining({ id: 'unread-configuration', file: 'tests/a.tftest.hcl' }),
  )
})

test('terraform test passes with the rewritten assertion and template', async () => {
  const { files } = await upgradeToMajor4({
    'text.tf': `locals {\n  text = templatefile("a.tftpl", { cluster = ${CLUSTER} })\n}\n`,
    'a.tftpl': '\uFEFFon ${cluster.automatic_channel_upgrade}\r\n',
    'tests/a.tftest.hcl': `mock_provider "azurerm" {}\n${renderRun(`local.text == "on \${${CLUSTER}.automatic_channel_upgrade}\\r\\n"`)}`,
  })
  const directory = createTemporaryDirectory(files)
  expect(runTerraformCommand(directory, ['4.74.0'], 'init')).toMatchObject({ status: 0 })
  expect(runTerraformCommand(directory, ['4.74.0'], 'test').output).toContain('1 passed, 0 failed')
})
