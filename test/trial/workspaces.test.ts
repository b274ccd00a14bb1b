import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { startHttpBackend, startResourceManager } from '../support/resource-manager.ts'
import {
  CLUSTER_ADDRESS,
  createTrialFixture,
  formatChanges,
  KUBENET_PROFILE,
  LEGACY_CLUSTER_ATTRIBUTES,
  renderCluster,
  renderStateFile,
  stubEnvironmentVariables,
} from './support.ts'

const PASSING_RESULT = { outcome: 'passed', evidence: 'offline-plan', changes: [], existingErrors: [] }
const formatSkuReplacement = (address = CLUSTER_ADDRESS) => [`replace ${address} network_profile.load_balancer_sku`]

test('nothing that the workspace names is contacted or run', async () => {
  const [backend, azure] = [await startHttpBackend(), await startResourceManager()]
  const marker = path.join(createTemporaryDirectory(), 'marker')
  const { run, runner, loadRoot, directory } = await createTrialFixture({
    'zz_override.tf': backend.block,
    'main.tf': `
      provider "azurerm" {
        features {}
        client_secret = "hush-in-provider"
      }
      provider "helm" {
        kubernetes { host = "${backend.url}" }
      }
      resource "helm_release" "app" { name = "app" }
      data "external" "build" { program = ["touch", "${marker}"] }
      data "http" "office" { url = "${backend.url}" }
      data "terraform_remote_state" "hub" {
        backend = "http"
        config  = { address = "${backend.url}" }
      }
      data "azurerm_resource_group" "shop" { name = "shop" }
      check "health" {
        data "http" "probe" { url = "${backend.url}" }
      }
      import {
        to = ${CLUSTER_ADDRESS}
        id = "any"
      }
      ${renderCluster({
        location: 'data.azurerm_resource_group.shop.location',
        pool: 'vnet_subnet_id = data.terraform_remote_state.hub.outputs.subnet_id',
        body: `tags = { build = data.external.build.result.id, office = data.http.office.body }
               depends_on = [helm_release.app]`,
      })}`,
  })
  await Promise.all(
    ['4.59.0', '4.74.0'].map(async (version) => runner.findFirstInstallable(await loadRoot(), [version])),
  )
  stubEnvironmentVariables({ ...azure.env, TF_CLI_ARGS_plan: '-destroy', TF_WORKSPACE: 'prod' })
  const result = await run('4.59.0', '4.74.0')
  expect(result).toMatchObject(PASSING_RESULT)
  expect(result.madeUp).toEqual([
    'data.azurerm_resource_group.shop.location',
    'data.external.build.result',
    'data.http.office.body',
    'data.terraform_remote_state.hub.outputs',
  ])
  expect([...backend.calls, ...azure.calls]).toEqual([])
  expect(fs.existsSync(marker)).toBe(false)
  expect(fs.readdirSync(directory)).toEqual(['main.tf', 'zz_override.tf'])
})

test('a data source that is never read is still validated by the target', async () => {
  const data = `data "azurerm_kubernetes_cluster" "other" {
    name                = "other"
    resource_group_name = "shop"
  }
  output "addons" { value = data.azurerm_kubernetes_cluster.other.addon_profile }`
  const result = await (
    await createTrialFixture({ 'main.tf': renderCluster(), 'data.tf': data })
  ).run('2.20.0', '3.42.0')
  expect(result.errors).toMatchObject([{ message: expect.stringContaining('addon_profile'), location: { line: 5 } }])
})

test('variable placeholders satisfy their types and validation rules, and mask no replacement', async () => {
  const { run } = await createTrialFixture({
    'main.tf': `
      variable "unused" {}
      variable "stage" {
        validation {
          condition     = contains(["dev", "prod"], var.stage)
          error_message = "Choose dev or prod."
        }
      }
      variable "pools" { type = map(object({ size = string, nodes = number })) }
      locals { names = { dev = "shopdev", prod = "shop" } }
      ${renderCluster({ name: 'local.names[var.stage]', body: `${KUBENET_PROFILE}\ntags = { for name, pool in var.pools : name => pool.nodes }` })}`,
  })
  const result = await run('1.44.0', '2.20.0')
  expect(result.madeUp).toEqual(['var.pools', 'var.stage'])
  expect(formatChanges(result.changes)).toEqual(formatSkuReplacement())
  expect(result.notes.join()).not.toContain('Left unknown')
})

test('a null default gets a placeholder where the cluster requires a value', async () => {
  const body = 'oms_agent { log_analytics_workspace_id = var.workspace_id }'
  const { run } = await createTrialFixture({
    'main.tf': `variable "workspace_id" { default = null }\n${renderCluster({ body })}`,
  })
  expect(await run('4.59.0', '4.74.0')).toMatchObject({ ...PASSING_RESULT, madeUp: ['var.workspace_id'] })
})

const renderSshProfile = (keyData) =>
  `linux_profile {\n admin_username = "admin1"\n ssh_key { key_data = ${keyData} }\n }`

test('descriptive, malformed and blank values get placeholders, and the rest of an object is still validated', async () => {
  stubEnvironmentVariables({ TF_VAR_name: '' })
  const variables = `
    variable "name" {}
    variable "workspace_id" { default = "The ID of the workspace (required)" }
    variable "settings" { default = { tenant = "xxxx-xxxx", tier = "Paid" } }
    variable "ssh_key" {}\n`
  const body = `sku_tier = var.settings.tier
    oms_agent { log_analytics_workspace_id = var.workspace_id }
    azure_active_directory_role_based_access_control {
      managed   = true
      tenant_id = var.settings.tenant
    }
    ${renderSshProfile('var.ssh_key')}`
  const files = { 'main.tf': variables + renderCluster({ name: 'var.name', body }), 'terraform.tfvars': 'ssh_key = ""' }
  const result = await (await createTrialFixture(files)).run('3.42.0', '3.51.0')
  expect(result).toMatchObject({
    currentEvidence: 'offline-plan',
    errors: [{ message: expect.stringContaining('sku_tier') }],
    madeUp: ['var.name', 'var.settings', 'var.ssh_key', 'var.workspace_id'],
  })
})

test('a literal SSH key that both releases reject becomes unknown and is reported', async () => {
  const { run } = await createTrialFixture({ 'main.tf': renderCluster({ body: renderSshProfile('""') }) })
  expect(await run('4.59.0', '4.74.0')).toMatchObject({
    ...PASSING_RESULT,
    existingErrors: [{ message: expect.stringContaining('key_data') }],
    madeUp: [`${CLUSTER_ADDRESS}.linux_profile.key_data`],
  })
})

test('a rejected value gets no placeholder if the target sets another value', async () => {
  const renderMain = (name) => `variable "name" { default = "${name}" }\n${renderCluster({ name: 'var.name' })}`
  const { run } = await createTrialFixture({ 'main.tf': renderMain('') })
  const result = await run('4.59.0', '4.74.0', { edited: { 'main.tf': renderMain('shop') } })
  expect(result).toMatchObject({ madeUp: [], gaps: [{ kind: 'missing-plan' }] })
})

test('a rejected object placeholder that determines a count is not null', async () => {
  const variable = 'variable "aks" { type = object({ tier = string, monitored = bool }) }\n'
  const group =
    'resource "azurerm_resource_group" "logs" {\n count = var.aks.monitored ? 1 : 0\n name = "a"\n location = "westeurope"\n}'
  const { run } = await createTrialFixture({
    'main.tf': variable + renderCluster({ body: 'sku_tier = var.aks.tier' }) + group,
  })
  expect(await run('4.59.0', '4.74.0')).toMatchObject({ ...PASSING_RESULT, madeUp: ['var.aks'], leftOut: [] })
})

test('OpenTofu plans what lifecycle.enabled selects, and needs no key of an encrypted state', async () => {
  const disabledLifecycle = 'lifecycle { enabled = !var.is_used }'
  const { run } = await createTrialFixture(
    {
      'main.tf': `
        variable "passphrase" { sensitive = true }
        variable "is_used" { default = true }
        terraform {
          encryption {
            key_provider "pbkdf2" "main" { passphrase = var.passphrase }
            method "aes_gcm" "main" { keys = key_provider.pbkdf2.main }
            plan {
              method   = method.aes_gcm.main
              enforced = true
            }
          }
        }
        resource "random_pet" "name" {\n${disabledLifecycle}\n}
        data "azurerm_resource_group" "other" {\n name = "other"\n${disabledLifecycle}\n}
        module "unused" {\n source = "./aks"\n${disabledLifecycle}\n}
        ${renderCluster({ body: `${KUBENET_PROFILE}\n${disabledLifecycle}` }).replace('"shop" {', '"unused" {')}
        module "used" {
          source = "./aks"
          lifecycle { enabled = random_pet.name == null && data.azurerm_resource_group.other == null }
        }`,
      'aks/main.tf': renderCluster({ body: KUBENET_PROFILE }),
    },
    { terraform: 'tofu' },
  )
  const result = await run('1.44.0', '2.20.0')
  expect(result.existingErrors).toEqual([])
  expect(formatChanges(result.changes)).toEqual(formatSkuReplacement(`module.used.${CLUSTER_ADDRESS}`))
})

test('a placeholder that only the target rejects causes no failure', async () => {
  const variable = `variable "tier" {
    validation {
      condition     = var.tier == "Paid"
      error_message = "We pay."
    }
  }\n`
  const result = await (
    await createTrialFixture({ 'main.tf': variable + renderCluster({ body: 'sku_tier = var.tier' }) })
  ).run('3.42.0', '3.51.0')
  expect(result).toMatchObject({ ...PASSING_RESULT, madeUp: ['var.tier'] })
  expect(result.notes.join()).toMatch(/Left unknown.*var\.tier/)
})

test('variables, data sources and other providers get their values from state', async () => {
  const { run } = await createTrialFixture({
    'main.tf': 'variable "stem" {}\nmodule "aks" {\n source = "./aks"\n for_each = toset(["a"])\n stem = var.stem\n}',
    'aks/main.tf': `variable "stem" {}
      resource "random_string" "end" { length = 1 }
      data "azurerm_resource_group" "shop" { name = "shop" }
      ${renderCluster({ location: 'data.azurerm_resource_group.shop.location', name: '"s${var.stem}"', body: `${KUBENET_PROFILE}\nnode_resource_group = "MC_sho\${random_string.end.result}"` })}`,
    'terraform.tfstate': renderStateFile({
      [`module.aks["a"].${CLUSTER_ADDRESS}`]: { ...LEGACY_CLUSTER_ATTRIBUTES, location: 'japaneast' },
      'module.aks["a"].random_string.end': { result: 'p' },
      'module.aks["a"].data.azurerm_resource_group.shop': { location: 'japaneast' },
    }),
  })
  const result = await run('1.44.0', '2.20.0')
  expect(result).toMatchObject({ madeUp: [], pendingChanges: [] })
  expect(formatChanges(result.changes)).toEqual(formatSkuReplacement(`module.aks["a"].${CLUSTER_ADDRESS}`))
})

test('modules outside the root, JSON, overrides, CRLF and data files are all planned', async () => {
  const call = {
    module: { aks: { source: '../../shared é/aks', providers: { azurerm: 'azurerm.hub' }, plugin: '${local.plugin}' } },
  }
  const { run, directory } = await createTrialFixture(
    {
      'live/prod/main.tf.json': JSON.stringify({ ...call, locals: { plugin: '${trimspace(file("plugin.txt"))}' } }),
      'live/prod/provider.tf':
        '\uFEFFprovider "azurerm" {\r\n alias = "hub"\r\n version = "1.0.0"\r\n features {\r\n virtual_machine {\r\n delete_os_disk_on_deletion = true\r\n }\r\n }\r\n}\r\n',
      'live/prod/plugin.txt': 'kubenet\n',
      'shared é/aks/main.tf': `variable "plugin" {}\n${renderCluster({ name: 'templatefile("${path.module}/name.tpl", { n = 1 })' })}`,
      'shared é/aks/name.tpl': 'shop${n}',
      'shared é/aks/override.tf':
        'resource "azurerm_kubernetes_cluster" "shop" {\n network_profile {\n network_plugin = var.plugin\n }\n}',
    },
    { root: 'live/prod' },
  )
  const result = await run('1.44.0', '2.20.0')
  expect(result.madeUp).toEqual([])
  expect(formatChanges(result.changes)).toEqual(formatSkuReplacement(`module.aks.${CLUSTER_ADDRESS}`))
  expect((await run('1.44.0', '2.20.0')).isCached).toBe(true)
  writeFiles(directory, { 'live/prod/plugin.txt': 'azure\n' })
  expect((await run('1.44.0', '2.20.0')).isCached).toBe(false)
})

test('a missing key file gets a placeholder, and an unmet required_version is explained', async () => {
  const profile =
    'linux_profile {\n admin_username = "admin1"\n ssh_key { key_data = file("~/.ssh/no-such-key.pub") }\n }'
  const files = { 'main.tf': `terraform { required_version = "~> 0.12.0" }\n${renderCluster({ body: profile })}` }
  const result = await (await createTrialFixture(files)).run('4.59.0', '4.74.0')
  expect(result).toMatchObject({ ...PASSING_RESULT, madeUp: ['file(no-such-key.pub)'] })
  expect(result.notes.at(-1)).toMatch(/does not meet required_version "~> 0.12.0"/)
})

test('a non-cluster resource that fails on the current release is omitted and reported', async () => {
  const invalidBlock = 'resource "azurerm_route_table" "old" { name = "old" }'
  const result = await (
    await createTrialFixture({ 'main.tf': renderCluster({ body: KUBENET_PROFILE }) + invalidBlock })
  ).run('1.44.0', '2.20.0')
  expect(formatChanges(result.changes)).toEqual(formatSkuReplacement())
  expect(result.existingErrors[0].message).toContain('is required')
  expect(result.notes.join()).toMatch(/Left out.*azurerm_route_table\.old/)
})

test('an installed module is planned, with state followed through a moved block', async () => {
  const manifestEntry = { Key: 'aks', Source: 'example/aks/azurerm', Version: '1.0.0', Dir: '.terraform/modules/aks' }
  const { run } = await createTrialFixture({
    'main.tofu': 'module "aks" { source = "example/aks/azurerm" }\nmoved {\n from = module.old\n to = module.aks\n}',
    '.terraform/modules/modules.json': JSON.stringify({ Modules: [manifestEntry] }),
    '.terraform/modules/aks/main.tf': renderCluster({ body: KUBENET_PROFILE }),
    'terraform.tfstate': renderStateFile({ [`module.old.${CLUSTER_ADDRESS}`]: LEGACY_CLUSTER_ATTRIBUTES }),
  })
  const result = await run('1.44.0', '2.20.0')
  expect(result.pendingChanges).toEqual([])
  expect(formatChanges(result.changes)).toEqual(formatSkuReplacement(`module.aks.${CLUSTER_ADDRESS}`))
})

test('a root whose only module is not installed gives no evidence', async () => {
  const call = 'module "aks" { source = "example/aks/azurerm" }\noutput "id" { value = module.aks.id }'
  const result = await (await createTrialFixture({ 'main.tf': call })).run('1.44.0', '2.20.0')
  expect(result).toMatchObject({ outcome: 'inconclusive', evidence: 'matrix', leftOut: ['module.aks'] })
})

test('a Terragrunt unit is planned from its source, inputs and generated provider', async () => {
  const unit = `terraform { source = "../module" }
    locals { subscription = "44444444-4444-4444-4444-444444444444" }
    inputs = { name = "shop" }
    generate "provider" {
      path     = "provider.tf"
      contents = <<-TEXT
        provider "azurerm" {
          subscription_id = "\${local.subscription}"
          features {}
        }
      TEXT
    }`
  const files = {
    'prod/terragrunt.hcl': unit,
    'module/main.tf': `variable "name" {}\n${renderCluster({ name: 'var.name' })}`,
  }
  expect(await (await createTrialFixture(files, { root: 'prod' })).run('4.59.0', '4.74.0')).toMatchObject({
    ...PASSING_RESULT,
    madeUp: [],
  })
})

test('no secret reaches a result or the cache', async () => {
  stubEnvironmentVariables({ TF_VAR_tier: 'hush-in-environment' })
  const { run, cacheDirectory } = await createTrialFixture(
    {
      'main.tf': `variable "tier" {}\nvariable "owner" {}\n${renderCluster({ body: KUBENET_PROFILE })}`,
      'terraform.tfstate': renderStateFile({ [CLUSTER_ADDRESS]: LEGACY_CLUSTER_ATTRIBUTES }),
    },
    { variables: [{ assignment: 'owner=hush-in-variable' }] },
  )
  const createEditOptions = (body) => ({
    edited: {
      'main.tf': `variable "tier" {}\nvariable "owner" {}\n${renderCluster({ body })}`.replace(
        'hush-in-configuration',
        'hush-changed',
      ),
    },
  })
  const rejectedResult = await run('1.44.0', '2.20.0', createEditOptions('sku_tier = upper(var.tier)'))
  expect(rejectedResult.errors[0].message).toContain('got (hidden)')
  const tags = `tags = { owner = var.owner, copy = "hush-in-state" }`
  const changedResult = await run('1.44.0', '2.20.0', createEditOptions(tags))
  expect(formatChanges(changedResult.changes)).toEqual([
    `update ${CLUSTER_ADDRESS} service_principal.client_secret tags.copy tags.owner`,
  ])
  const resultsDirectory = path.join(cacheDirectory, 'trials')
  const cacheEntries = fs
    .readdirSync(resultsDirectory)
    .map((name) => fs.readFileSync(path.join(resultsDirectory, name), 'utf8'))
  expect(cacheEntries).toHaveLength(2)
  expect(JSON.stringify([rejectedResult, changedResult, cacheEntries])).not.toMatch(/hush/i)
})
