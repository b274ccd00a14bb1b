import { expect, test } from 'vitest'
import { renderVersionPin } from '../../support/clusters.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../../support/upgrades.ts'
import { runTerraformCommand } from '../../rewrite/edited-files.ts'

const HEADER = renderVersionPin('3.62.1') + PROVIDER_BLOCK
const CLUSTER = renderClusterBlock(
  '  network_profile {\n    network_plugin     = "azure"\n    docker_bridge_cidr = var.bridge\n  }',
)
const BRIDGE =
  'variable "bridge" {\n  validation {\n    condition     = var.bridge != ""\n    error_message = "Empty."\n  }\n}\n'
const SPARE = 'variable "spare" {\n  default = 1\n}\n'
const ASSIGNMENT = 'bridge = "172.17.0.1/16"\n'
const renderCall = (argument) => `module "aks" {\n  source = "../aks"\n${argument}}\n`
const MODULE_FILES = { 'aks/main.tf': CLUSTER, 'aks/variables.tf': `${BRIDGE}\n${SPARE}` }
const CALLER_FILES = {
  'a/versions.tf': HEADER,
  'a/main.tf': renderCall('  bridge = var.bridge\n'),
  'a/variables.tf': `${SPARE}\n${BRIDGE}`,
  'a/terraform.tfvars': `${ASSIGNMENT}spare  = 2\n`,
}
const OTHER_CALLER_FILES = { 'b/versions.tf': HEADER, 'b/main.tf': renderCall(`  ${ASSIGNMENT}`) }
const ROOT_FILES = { 'main.tf': HEADER + CLUSTER, 'variables.tf': BRIDGE, 'terraform.tfvars': ASSIGNMENT }

const upgradeWithRemoval = async (files, project = {}) =>
  (await assessFiles(files, { to: '4.74.0', accept: ['unused-variables'], project })).edited()

test('the removal is offered and not made by default', async () => {
  const { patches, edited } = await assessFiles(ROOT_FILES, { to: '4.74.0' })
  expect((await patches()).followUps).toContainEqual(
    expect.stringContaining('bridge (variables.tf). --accept unused-variables'),
  )
  expect((await edited())['variables.tf']).toBe(BRIDGE)
})

test('a variable is removed through every caller, and Terraform accepts the result', async () => {
  const files = await upgradeWithRemoval({ ...MODULE_FILES, ...CALLER_FILES, ...OTHER_CALLER_FILES })
  expect(files).toMatchObject({
    'aks/variables.tf': SPARE,
    'a/main.tf': renderCall(''),
    'a/variables.tf': SPARE,
    'a/terraform.tfvars': 'spare = 2\n',
    'b/main.tf': renderCall(''),
  })
  const directory = `${createTemporaryDirectory(files)}/a`
  runTerraformCommand(directory, ['4.74.0'], 'init')
  expect(runTerraformCommand(directory, ['4.74.0'], 'validate')).toMatchObject({ status: 0 })
})

test('a BOM, CRLF and comments are kept', async () => {
  const encode = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
  const files = await upgradeWithRemoval({
    ...ROOT_FILES,
    'variables.tf': encode(`${BRIDGE}\n${SPARE}`),
    'terraform.tfvars': encode('bridge = "172.17.0.1/16" # Docker\n'),
  })
  expect(files).toMatchObject({ 'variables.tf': encode(SPARE), 'terraform.tfvars': encode('# Docker\n') })
})

test('a variable stays if another caller is not patched', async () => {
  const files = await upgradeWithRemoval({ ...MODULE_FILES, ...CALLER_FILES, ...OTHER_CALLER_FILES }, { roots: ['a'] })
  expect(files['aks/main.tf']).not.toContain('var.bridge')
  expect(files).toMatchObject({
    'aks/variables.tf': MODULE_FILES['aks/variables.tf'],
    'a/main.tf': CALLER_FILES['a/main.tf'],
  })
})

test.each([
  ['an output uses it', { 'outputs.tf': 'output "a" {\n  value = var["bridge"]\n}\n' }, {}],
  ['a test sets it', { 'a.tftest.hcl': `variables {\n  ${ASSIGNMENT}}\nrun "a" {}\n` }, {}],
  ['a JSON file sets it', { 'a.auto.tfvars.json': '{ "bridge": "172.17.0.1/16" }' }, {}],
  ['--var sets it', {}, { variables: [{ assignment: 'bridge=172.17.0.1/16' }] }],
])('a variable stays if %s', async (_name, otherFiles, project) => {
  const files = await upgradeWithRemoval({ ...ROOT_FILES, ...otherFiles }, project)
  expect(files['main.tf']).not.toContain('var.bridge')
  expect(files).toMatchObject({ 'variables.tf': BRIDGE, 'terraform.tfvars': ASSIGNMENT })
})

test('a variable stays if another root may read its variable file', async () => {
  const settings = { environments: { dev: { varFiles: ['../common.tfvars'] } } }
  const files = await upgradeWithRemoval({
    'aks-upgrade.yaml': JSON.stringify({ roots: { a: settings, b: settings } }),
    'common.tfvars': ASSIGNMENT,
    'a/main.tf': HEADER + CLUSTER,
    'a/variables.tf': BRIDGE,
    'b/main.tf': `${HEADER}${BRIDGE}output "a" {\n  value = var.bridge\n}\n`,
  })
  expect(files).toMatchObject({ 'common.tfvars': ASSIGNMENT, 'a/variables.tf': BRIDGE })
})
