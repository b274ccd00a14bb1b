import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createTrialFixture, renderStateFile, RESOURCE_GROUP_ID, stubEnvironmentVariables } from '../support.ts'

const encodeBase64 = (text) => Buffer.from(text).toString('base64')

const renderResourceGroup = (extraLines = '') =>
  `resource "azurerm_resource_group" "shop" {\nname = "shop"\nlocation = "westeurope"\n${extraLines}\n}`

const SECRET_SOURCE_FILES = {
  'sources.tf': `
    variable "connection" { sensitive = true }
    variable "blob" {}
    variable "ordinary" {}
    variable "settings_path" { default = "settings.json" }
    data "terraform_remote_state" "hub" { backend = "local" }
    resource "random_password" "admin" { length = 12 }
    module "inner" {
      source = "./inner"
      text   = var.connection
    }
    locals { parts = split(";", var.connection) }`,
  'inner/main.tf': 'variable "text" {}\noutput "reversed" { value = strrev(var.text) }',
  'terraform.tfvars': 'connection = "server;zq1;zqsecond part;1qz"\nordinary = "first;plainvalue"',
  'settings.json': '{ "tier": "zqfile" }',
  'terraform.tfstate': renderStateFile({
    'azurerm_resource_group.shop': {
      id: RESOURCE_GROUP_ID,
      name: 'shop',
      location: 'westeurope',
      managed_by: 'nobody',
      tags: {},
    },
    'random_password.admin': { result: 'abczqstate' },
    'data.terraform_remote_state.hub': { outputs: { packed: encodeBase64('zqremote') } },
  }),
}

const DERIVED_VALUES = {
  split: 'local.parts[1]',
  format: 'format("x%sx", substr(var.connection, 7, 3))',
  loop: '[for part in local.parts : title(part)][2]',
  module: 'substr(module.inner.reversed, 0, 3)',
  environment: 'jsondecode(base64decode(var.blob)).tier',
  unsupported: 'textdecodebase64(var.blob, "UTF-8")',
  file: 'jsondecode(file(var.settings_path)).tier',
  state: 'substr(random_password.admin.result, 3, 7)',
  remote: 'base64decode(data.terraform_remote_state.hub.outputs.packed)',
  marked: 'sensitive(strrev("${var.ordinary}qz"))',
}

/**
 * Runs a trial with `getEditedFiles` on the target, and asserts that neither the result nor the cache contains a secret.
 */
async function runWithSecrets(editedFiles) {
  stubEnvironmentVariables({ TF_VAR_blob: encodeBase64('{"tier":"zqenvironment"}') })
  const files = { ...SECRET_SOURCE_FILES, 'main.tf': renderResourceGroup(), 'other.tf': '' }
  const { run, cacheDirectory } = await createTrialFixture(files)
  const result = await run('4.59.0', '4.74.0', { edited: editedFiles })
  const directory = path.join(cacheDirectory, 'trials')
  const cacheEntries = fs.readdirSync(directory).map((name) => fs.readFileSync(path.join(directory, name), 'utf8'))
  expect(cacheEntries).toHaveLength(1)
  expect([...result.errors.map(({ message }) => message), ...result.notes].join('\n')).not.toMatch(/zq/i)
  expect(JSON.stringify(JSON.parse(cacheEntries[0]), (key, value) => (key === 'file' ? '' : value))).not.toMatch(/zq/i)
  return result
}

const renderPublicIp = (name, method, extraLines = '') => `resource "azurerm_public_ip" "${name}" {
  name                = "address"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = ${method}
  ${extraLines}
}\n`

const renderCondition = (value, message) =>
  `lifecycle {\nprecondition {\ncondition = ${value} == ""\nerror_message = "${message}"\n}\n}`

test('an error redacts a value that is derived from a secret, and shows a non-secret value', async () => {
  const values = { ...DERIVED_VALUES, ordinary: 'split(";", var.ordinary)[1]' }
  const resources = Object.entries(values).map(([name, value]) => renderPublicIp(name, value))
  const { errors } = await runWithSecrets({ 'other.tf': resources.join('') })
  const messages = Object.fromEntries(errors.map(({ address, message }) => [address.split('.')[1], message]))
  for (const name of Object.keys(DERIVED_VALUES))
    expect(messages[name], name).toMatch(/^expected allocation_method to be one of \[.*Static.*\], got \(hidden\)/)
  expect(messages.ordinary).toMatch(/got plainvalue/)
})

test('a Terraform error redacts an intermediate value, also in a custom message', async () => {
  const condition = renderCondition('var.ordinary', 'Refused ${base64decode(var.blob)}.')
  const { errors } = await runWithSecrets({
    'other.tf': `locals { size = tonumber(base64decode(var.blob)) }\n${renderPublicIp('checked', '"Static"', condition)}`,
  })
  expect(errors.map(({ message }) => message).sort()).toEqual([
    expect.stringMatching(/^Invalid function argument: \(hidden\).* var\.blob/),
    expect.stringMatching(/^Resource precondition failed: \(hidden\).* var\.blob/),
  ])
})

test('a planned change redacts derived values and map keys, and shows non-secret values', async () => {
  const tags = `tags = { team = jsondecode(base64decode(var.blob)).tier, (jsondecode(file("settings.json")).tier) = "a" }`
  const { changes } = await runWithSecrets({
    'main.tf': renderResourceGroup(`${tags}\nmanaged_by = split(";", var.ordinary)[1]`),
  })
  expect(changes[0].arguments).toEqual([
    { path: 'managed_by', before: '"nobody"', after: '"plainvalue"' },
    { path: 'tags.team' },
    { path: 'tags' },
  ])
})

test('an error that several instances repeat is reported once', async () => {
  const resource = renderPublicIp(
    'many',
    '"Static"',
    `for_each = toset(["a", "b", "c"])\n${renderCondition('each.key', 'Refused.')}`,
  )
  const { errors } = await runWithSecrets({ 'other.tf': resource })
  expect(errors).toMatchObject([{ count: 3, location: { line: 9 } }])
})
