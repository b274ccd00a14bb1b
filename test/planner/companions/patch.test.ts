import { expect, test } from 'vitest'
import { parseCatalogProvider } from '../../../src/providers.ts'
import { assessFiles, collapseWhitespace } from '../../support/assess-files.ts'
import { runCli } from '../../support/cli.ts'
import { createProviderPins } from '../../support/companions.ts'

/** Returns the patched files, after checking that a second patch changes nothing and finds nothing. */
async function patchFiles(name, [from, to], files) {
  const options = { to, project: { provider: parseCatalogProvider(name) } }
  const { root, edited } = await assessFiles({ 'versions.tf': createProviderPins({ [name]: from }), ...files }, options)
  expect(root.candidates[0].verdict).toBe('safe-with-edits')
  const patchedFiles = await edited()
  const second = await assessFiles(patchedFiles, options)
  expect(second.root.candidates[0].verdict).toBe('safe')
  expect(await second.edited()).toEqual(patchedFiles)
  return patchedFiles
}

const patchHelm = (files) => patchFiles('helm', ['2.17.0', '3.1.2'], files)

test.each(['\n', '\r\n'])('blocks become one list in their order, with every comment (%j)', async (lineEnding) => {
  const before = `variable "key" {}
variable "settings" {}
resource "helm_release" "app" {
  name  = "app"
  chart = "app"

  # Above a block.
  set {
    name  = "a" # Beside an argument.
    value = 1
  }

  dynamic "set" {
    # In the wrapper.
    for_each = var.settings
    iterator = setting
    content {
      name  = "\${var.key}.\${setting.key}"
      value = join(",", [for item in [1] : item + setting.value])
    }
  }
}
`
  const after = `variable "key" {}
variable "settings" {}
resource "helm_release" "app" {
  name  = "app"
  chart = "app"

  set = concat(
    [
      # Above a block.
      {
        name  = "a" # Beside an argument.
        value = 1
      },
    ],
    [
      # In the wrapper.
      for key, setting_item in var.settings : {
        name  = "\${var.key}.\${key}"
        value = join(",", [for item in [1] : item + setting_item])
      }
    ],
  )
}
`
  const files = await patchHelm({ 'main.tf': before.replaceAll('\n', lineEnding) })
  expect(files['main.tf']).toBe(after.replaceAll('\n', lineEnding))
})

test('an override file keeps its own list', async () => {
  const createRelease = (body) => `resource "helm_release" "app" {\n${body}\n}\n`
  const files = await patchHelm({
    'main.tf': createRelease('name = "app"\nchart = "app"\nset {\nname = "a"\nvalue = 1\n}'),
    'override.tf': createRelease('set {\nname = "b"\nvalue = 2\n}'),
  })
  expect(collapseWhitespace(files['main.tf'])).toContain('set = [ { name = "a" value = 1 }, ]')
  expect(collapseWhitespace(files['override.tf'])).toContain('set = [ { name = "b" value = 2 }, ]')
})

test('JSON syntax gets the shape of each nested attribute', async () => {
  const createConfiguration = (kubernetes, set) => ({
    provider: { helm: { kubernetes } },
    resource: { helm_release: { app: { name: 'app', chart: 'app', set } } },
  })
  const [cluster, item] = [{ host: 'https://cluster.example' }, { name: 'a', value: '${path.module}' }]
  const files = await patchHelm({ 'main.tf.json': JSON.stringify(createConfiguration([cluster], item), null, 2) })
  expect(JSON.parse(files['main.tf.json'])).toEqual(createConfiguration(cluster, [item]))
})

test("the pins of modules and the lock entry move, and azurerm's stay", async () => {
  const createEntry = (name, version) =>
    `provider "registry.terraform.io/hashicorp/${name}" {\n  version = "${version}"\n}\n`
  const files = await patchHelm({
    'versions.tf': createProviderPins({ azurerm: '~> 4.0', helm: '~> 2.12' }),
    '.terraform.lock.hcl': createEntry('azurerm', '4.74.0') + createEntry('helm', '2.17.0'),
    'main.tf': 'module "app" { source = "./app" }',
    'app/versions.tf': createProviderPins({ helm: '>= 2.0' }),
    'app/main.tf': 'resource "helm_release" "app" {\nname = "app"\nchart = "app"\nset {\nname = "a"\nvalue = 1\n}\n}',
  })
  expect(files['versions.tf']).toBe(createProviderPins({ azurerm: '~> 4.0', helm: '~> 3.1, >= 3.1.2' }))
  expect(files['app/versions.tf']).toBe(createProviderPins({ helm: '>= 3.0' }))
  expect(files['.terraform.lock.hcl']).toContain(createEntry('azurerm', '4.74.0'))
  expect(files['.terraform.lock.hcl']).toContain('version     = "3.1.2"')
})

test('a principal id stays a path only where nothing but service_principal_id takes it', async () => {
  const files = await patchFiles('azuread', ['2.53.1', '3.8.0'], {
    'main.tf': `
variable "principal_id" {}
resource "azuread_service_principal" "app" { client_id = "00000000-0000-0000-0000-000000000000" }
locals {
  dedicated = azuread_service_principal.app.id
  shared    = azuread_service_principal.app.id
}
resource "azuread_service_principal_password" "dedicated" { service_principal_id = local.dedicated }
resource "azuread_service_principal_password" "shared" { service_principal_id = local.shared }
resource "azuread_service_principal_password" "given" { service_principal_id = var.principal_id }
output "id" { value = local.shared }
`,
  })
  for (const text of [
    'dedicated = azuread_service_principal.app.id',
    'shared = azuread_service_principal.app.object_id',
    'service_principal_id = local.dedicated',
    'service_principal_id = "/servicePrincipals/${local.shared}"',
    'service_principal_id = "/servicePrincipals/${var.principal_id}"',
  ])
    expect(collapseWhitespace(files['main.tf'])).toContain(text)
})

test.each([
  ['2.17.0', [expect.stringMatching(/^A newer major of helm is available, 3\.\d+\.\d+: .* --provider helm\.$/)]],
  ['~> 3.0', []],
  ['>= 2.0', []],
])('a default report on the helm pin %s has the notices %j', async (constraint, expected) => {
  const { report } = await assessFiles({ 'main.tf': createProviderPins({ azurerm: '4.74.0', helm: constraint }) })
  expect(report.notes).toEqual(expected)
})

test('a live trial of a companion provider is refused', async () => {
  const options = { trial: 'live', project: { provider: parseCatalogProvider('helm') } }
  await expect(assessFiles({ 'main.tf': createProviderPins({ helm: '2.17.0' }) }, options)).rejects.toThrow(
    'A trial cannot run helm.',
  )
})

test('an unknown --provider lists the accepted names', async () => {
  const { exitCode, stderr } = await runCli(['report', '--provider', 'aws'])
  expect(exitCode).toBe(2)
  expect(stderr).toContain('azurerm, azuread, helm, kubernetes')
})
