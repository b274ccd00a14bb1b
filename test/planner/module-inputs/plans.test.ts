// The real programs plan the edited call against the state of the old version.
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { migrateFiles, printCall } from '../../support/module-upgrade.ts'
import { resolveProgram } from '../../support/toolchain.ts'

const OLD_VERSION = `
variable "pools" { type = map(object({ encrypt = optional(bool, false), subnet_id = optional(string) })) }
variable "public" { type = bool }
provider "azurerm" {}
resource "terraform_data" "pool" {
  for_each         = var.pools
  input            = each.value.encrypt
  triggers_replace = each.value.subnet_id
}
resource "terraform_data" "access" { input = var.public }
resource "terraform_data" "old" { input = "renamed" }
`
const NEW_VERSION = `
variable "pools" { type = map(object({ secure = optional(bool, true), subnet = optional(object({ id = string })) })) }
variable "private" { type = bool }
provider "azurerm" {}
resource "terraform_data" "pool" {
  for_each         = var.pools
  input            = each.value.secure
  triggers_replace = try(each.value.subnet.id, tostring(null))
}
resource "terraform_data" "access" { input = !var.private }
resource "terraform_data" "new" { input = "renamed" }
`
const POOLS = '{ a = { encrypt = true, subnet_id = "/nodes" }, b = {} }'

/** Applies `files` with the old version, and returns the actions that `program` plans once they are migrated. */
async function planMigration(program, files, workingDirectory, address) {
  const { edited, stepNames } = await migrateFiles(files, [OLD_VERSION, NEW_VERSION], { address })
  expect(stepNames).toEqual([])
  const directory = createTemporaryDirectory()
  const env = { CHECKPOINT_DISABLE: '1', TG_TF_PATH: resolveProgram('terraform'), TG_LOG_LEVEL: 'error' }
  const run = (...args) => execa(resolveProgram(program), args, { cwd: path.join(directory, workingDirectory), env })
  const install = async (texts, version) => {
    const toLocalSource = (text) =>
      text
        .replace(/"(tfr:\/\/\/)?acme.*"(\n *version.*)?/, '"../module"')
        .replace('STATE', path.join(directory, 'state'))
    writeFiles(directory, Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, toLocalSource(text)])))
    // The provider block only makes the directory an azurerm root.
    writeFiles(directory, { 'module/main.tf': version.replace('provider "azurerm" {}', '') })
    await run('init')
  }
  await install(files, OLD_VERSION)
  await run('apply', '-auto-approve')
  await install(edited, NEW_VERSION)
  await run('plan', `-out=${path.join(directory, 'plan')}`)
  const { stdout } = await run('show', '-json', path.join(directory, 'plan'))
  return JSON.parse(stdout).resource_changes.flatMap(({ change }) => change.actions)
}

const NO_CHANGES = ['no-op', 'no-op', 'no-op', 'no-op']

test.each([
  ['an untyped variable', 'any'],
  ['a typed variable', 'map(object({ encrypt = optional(bool), subnet_id = optional(string) }))'],
])(
  'Terraform plans no change for %s',
  async (_name, type) => {
    const files = {
      'prod/main.tf': `variable "pools" { type = ${type} }\n${printCall('pools = var.pools', 'public = true')}`,
      'prod/terraform.tfvars': `pools = ${POOLS}\n`,
    }
    expect(await planMigration('terraform', files, 'prod', 'module.aks')).toEqual(NO_CHANGES)
  },
  60_000,
)

test('Terragrunt plans no change for inherited inputs', async () => {
  const backend =
    'remote_state {\n  backend = "local"\n  generate = { path = "backend.tf", if_exists = "overwrite" }\n  config = { path = "STATE" }\n}\n'
  const files = {
    'root.hcl': `${backend}inputs = { pools = ${POOLS}, public = true }\n`,
    'prod/terragrunt.hcl':
      'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\nterraform {\n  source = "tfr:///acme/aks/azurerm?version=1.0.0"\n}\n',
  }
  expect(await planMigration('terragrunt', files, 'prod', '')).toEqual(NO_CHANGES)
}, 60_000)
