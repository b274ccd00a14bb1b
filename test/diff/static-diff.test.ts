import { describe, expect, test } from 'vitest'
import { assessCommittedChange } from '../support/assess-change.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { PROVIDER_BLOCK, renderClusterBlock, renderStateFile } from '../support/upgrades.ts'

const assessEdit = async (before, after, { version = '4.74.0', files = {}, changedFiles = {} } = {}) =>
  assessCommittedChange(
    { 'versions.tf': renderVersionPin(version) + PROVIDER_BLOCK, 'main.tf': before, ...files },
    { 'main.tf': after, ...changedFiles },
  )

const createSubnet = (label, name = label) =>
  `resource "azurerm_subnet" "${label}" {\nname = "${name}"\nresource_group_name = "r"\nvirtual_network_name = "v"\naddress_prefixes = ["10.0.0.0/24"]\n}\n`
const createPool = (header, body = '') =>
  `resource "azurerm_kubernetes_cluster_node_pool" "user" {\n${header}\nname = "user"\nkubernetes_cluster_id = azurerm_kubernetes_cluster.shop.id\nvm_size = "Standard_D2s_v3"\n${body}\n}\n`
const createNetwork = (body) => renderClusterBlock(`network_profile {\nnetwork_plugin = "kubenet"\n${body}\n}`)
const createClusterWithSubnet = (expression) => renderClusterBlock('', { pool: `vnet_subnet_id = ${expression}` })
const createClusterWithName = (expression, declarations) => declarations + renderClusterBlock('', { name: expression })
const createSubnetDataSource = (name) =>
  `data "azurerm_subnet" "a" {\nname = "${name}"\nresource_group_name = "r"\nvirtual_network_name = "v"\n}\n`
const createAllowList = (ranges) =>
  renderClusterBlock(`api_server_access_profile {\nauthorized_ip_ranges = ${ranges}\n}`)
const RENAMED_CLUSTER = renderClusterBlock().replace('"shop" {', '"main" {')
const MOVED_BLOCK = 'moved {\nfrom = azurerm_kubernetes_cluster.shop\nto = azurerm_kubernetes_cluster.main\n}\n'
const REMOVED_WITHOUT_DESTROY = 'removed {\nfrom = azurerm_subnet.a\nlifecycle {\ndestroy = false\n}\n}\n'
const SUBNETS = createSubnet('a') + createSubnet('b')
const TRIGGER = 'lifecycle {\nreplace_triggered_by = [azurerm_subnet.a.address_prefixes]\n}'

test.each([
  ['a new tag', renderClusterBlock(), renderClusterBlock('tags = { a = "b" }'), 'safe'],
  ['a changed allow-list', createAllowList('["10.0.0.0/8"]'), createAllowList('["10.1.0.0/16"]'), 'safe'],
  [
    'an allow-list that admits every address',
    createAllowList('["10.0.0.0/8"]'),
    createAllowList('["0.0.0.0/0"]'),
    'unsafe access-control-lost',
  ],
  ['a removed allow-list', createAllowList('["10.0.0.0/8"]'), renderClusterBlock(), 'unsafe access-control-lost'],
  ['an added allow-list', renderClusterBlock(), createAllowList('["10.0.0.0/8"]'), 'safe'],
  [
    'a restriction that falls back to its default',
    renderClusterBlock('run_command_enabled = false'),
    renderClusterBlock(),
    'unsafe access-control-lost',
  ],
  ['a new resource', renderClusterBlock(), renderClusterBlock() + createSubnet('a'), 'safe'],
  [
    'another spelling of the location',
    renderClusterBlock(),
    renderClusterBlock().replace('northeurope', 'North Europe'),
    'safe',
  ],
  ['a default set explicitly', createNetwork(''), createNetwork('load_balancer_sku = "standard"'), 'safe'],
  ['a computed argument removed', createNetwork('service_cidr = "10.0.0.0/16"'), createNetwork(''), 'safe'],
  [
    'a set in another order',
    renderClusterBlock('', { pool: 'zones = [1, 2]' }),
    renderClusterBlock('', { pool: 'zones = ["2", "1"]' }),
    'safe',
  ],
  [
    'an ignored argument',
    renderClusterBlock(),
    renderClusterBlock('lifecycle {\nignore_changes = [name]\n}', { name: '"b"' }),
    'safe',
  ],
  ['a rename with a moved block', renderClusterBlock(), RENAMED_CLUSTER + MOVED_BLOCK, 'safe'],
  [
    'a resource removed with destroy = false',
    renderClusterBlock() + createSubnet('a'),
    renderClusterBlock() + REMOVED_WITHOUT_DESTROY,
    'safe',
  ],
  [
    'count added to a single instance',
    renderClusterBlock() + createPool(''),
    renderClusterBlock() + createPool('count = 2'),
    'safe',
  ],
  [
    'an unknown value moved into a local value',
    createClusterWithName('"${var.a}-aks"', 'variable "a" {}\n'),
    createClusterWithName(
      'local.names.aks',
      'variable "a" {}\nlocals {\nnames = { aks = "${var.a}-aks", other = var.a }\n}\n',
    ),
    'safe',
  ],
  [
    'an argument that forces replacement',
    renderClusterBlock(),
    renderClusterBlock('', { name: '"b"' }),
    'unsafe resource-replaced',
  ],
  ['a rename without a moved block', renderClusterBlock(), RENAMED_CLUSTER, 'unsafe resource-deleted'],
  [
    'a lower count',
    renderClusterBlock() + createPool('count = 2'),
    renderClusterBlock() + createPool('count = 1'),
    'unsafe resource-deleted',
  ],
  [
    'another machine size',
    renderClusterBlock(),
    renderClusterBlock().replace('D4s', 'D8s'),
    'unsafe node-pool-rebuilt',
  ],
  [
    'a reference to another resource',
    SUBNETS + createClusterWithSubnet('azurerm_subnet.a.id'),
    SUBNETS + createClusterWithSubnet('azurerm_subnet.b.id'),
    'unsafe node-pool-rebuilt',
  ],
  [
    'a replacement that reaches a pool through the id',
    renderClusterBlock() + createPool(''),
    renderClusterBlock('', { name: '"b"' }) + createPool(''),
    'unsafe resource-replaced resource-replaced',
  ],
  [
    'replace_triggered_by',
    createSubnet('a') + renderClusterBlock(TRIGGER),
    createSubnet('a').replace('/24', '/23') + renderClusterBlock(TRIGGER),
    'unsafe resource-replaced',
  ],
  [
    'an edit to an unknown value',
    createClusterWithName('"${var.a}-aks"', 'variable "a" {}\n'),
    createClusterWithName('"${var.a}-k8s"', 'variable "a" {}\n'),
    'needs-review unjudged-change',
  ],
  [
    'a data source that reads another object',
    createSubnetDataSource('a') + createClusterWithSubnet('data.azurerm_subnet.a.id'),
    createSubnetDataSource('b') + createClusterWithSubnet('data.azurerm_subnet.a.id'),
    'needs-review unjudged-change',
  ],
  [
    'a computed argument set',
    createNetwork(''),
    createNetwork('service_cidr = "10.0.0.0/16"'),
    'needs-review unjudged-change',
  ],
  [
    'a conditional replacement',
    createNetwork(''),
    createNetwork('').replace('kubenet', 'azure'),
    'needs-review unjudged-change',
  ],
  [
    'an edit to an unknown for_each',
    `variable "a" {}\nvariable "b" {}\n${renderClusterBlock()}${createPool('for_each = var.a')}`,
    `variable "a" {}\nvariable "b" {}\n${renderClusterBlock()}${createPool('for_each = var.b')}`,
    'needs-review unjudged-change',
  ],
  [
    'an edit to a resource of a provider with no catalog',
    `${renderClusterBlock()}resource "grafana_folder" "a" {\nname = "a"\n}\n`,
    `${renderClusterBlock()}resource "grafana_folder" "a" {\nname = "b"\n}\n`,
    'needs-review unjudged-change',
  ],
])('%s', async (_title, before, after, expectedSummary) => {
  expect((await assessEdit(before, after)).summary).toBe(expectedSummary)
})

test('a finding names the argument, at its line, and the candidate names the address', async () => {
  const { blockers, candidate, root } = await assessEdit(
    renderClusterBlock(),
    renderClusterBlock().replace('= "shop"\n\n', '= "store"\n\n'),
  )
  expect(blockers).toMatchObject([
    {
      title: 'azurerm_kubernetes_cluster.shop would be replaced by the change to dns_prefix',
      file: 'main.tf',
      line: 5,
    },
  ])
  expect([candidate.replaces, root.current.isAtRisk]).toEqual([['azurerm_kubernetes_cluster.shop'], false])
})

test('state resolves the old value of a computed argument', async () => {
  const attributes = { name: 'shop', network_profile: [{ service_cidr: '10.0.0.0/16' }] }
  const assessServiceCidr = async (range) => {
    const files = { 'terraform.tfstate': renderStateFile([{ attributes }]) }
    return (await assessEdit(createNetwork(''), createNetwork(`service_cidr = "${range}"`), { files })).summary
  }
  expect(await assessServiceCidr('10.0.0.0/16')).toBe('safe')
  expect(await assessServiceCidr('10.1.0.0/16')).toBe('unsafe resource-replaced')
})

test('a resource may move into a module that gets its unknown values as inputs', async () => {
  const call = 'module "aks" {\nsource = "./aks"\nname = "${var.a}-aks"\n}\n'
  const moved = 'moved {\nfrom = azurerm_kubernetes_cluster.shop\nto = module.aks.azurerm_kubernetes_cluster.shop\n}\n'
  const changedFiles = { 'aks/main.tf': createClusterWithName('var.name', 'variable "name" {}\n') }
  const before = createClusterWithName('"${var.a}-aks"', 'variable "a" {}\n')
  expect((await assessEdit(before, `variable "a" {}\n${call}${moved}`, { changedFiles })).summary).toBe('safe')
})

test.each([
  ['a direct reference', 'azurerm_resource_group.main.name', '', 'needs-review unjudged-change'],
  ['depends_on', '"shop"\ndepends_on = [azurerm_resource_group.main]', '', 'needs-review unjudged-change'],
  ['depends_on on its module', '"shop"', 'depends_on = [azurerm_resource_group.main]', 'needs-review unjudged-change'],
  ['a module input', 'var.group', 'group = azurerm_resource_group.main.name', 'safe'],
])('a location from a data source that reads an updated resource by %s', async (_title, name, callText, expected) => {
  const reader =
    `variable "group" { default = "" }\ndata "azurerm_resource_group" "main" {\nname = ${name}\n}\n` +
    renderClusterBlock().replace('"northeurope"', 'data.azurerm_resource_group.main.location')
  const renderRoot = (tag) =>
    `resource "azurerm_resource_group" "main" {\nname = "shop"\nlocation = "northeurope"\ntags = { a = "${tag}" }\n}\n` +
    (callText ? `module "aks" {\nsource = "./aks"\n${callText}\n}\n` : reader)
  const files = callText ? { 'aks/main.tf': reader } : {}
  expect((await assessEdit(renderRoot('a'), renderRoot('b'), { files })).summary).toBe(expected)
})

describe('count added to a module call', () => {
  const renderCall = (text) => `module "aks" {\nsource = "./aks"\n${text}\n}\n`
  const assessCount = (otherText, files) =>
    assessEdit(renderCall(''), renderCall('count = 1') + otherText, {
      files: { 'aks/main.tf': renderClusterBlock(), ...files },
    })

  test('deletes its resources in Terraform, at a path of the working tree', async () => {
    expect((await assessCount('')).blockers).toMatchObject([{ id: 'resource-deleted', file: 'aks/main.tf' }])
  })

  test('keeps them with a moved block, or in OpenTofu', async () => {
    expect((await assessCount('moved {\nfrom = module.aks\nto = module.aks[0]\n}\n')).summary).toBe('safe')
    expect((await assessCount('', { 'other.tofu': '' })).summary).toBe('safe')
  })
})

test.each([
  ['name', 'var.given', 'needs-review unjudged-change'],
  ['name', '{ name = "${var.given}-aks" }', 'safe'],
  ['team', 'var.given', 'safe'],
])('a changed default of the attribute %s, for the input %s, is %s', async (name, expression, expectedSummary) => {
  const renderModule = (changedName) => {
    const attributes = ['name', 'team'].map(
      (other) => `${other} = optional(string, "${other === changedName ? 'b' : 'a'}")`,
    )
    const cluster = renderClusterBlock('tags = { team = var.options.team }', { name: 'var.options.name' })
    return { 'aks/main.tf': `variable "options" {\ntype = object({ ${attributes} })\n}\n${cluster}` }
  }
  const text = `variable "given" {}\nmodule "aks" {\nsource = "./aks"\noptions = ${expression}\n}\n`
  const { summary } = await assessEdit(text, text, { files: renderModule(), changedFiles: renderModule(name) })
  expect(summary).toBe(expectedSummary)
})

test.each([
  ['', 'safe'],
  ['provisioner "local-exec" {\nwhen = destroy\ncommand = "true"\n}', 'needs-review unjudged-change'],
])('a deleted null_resource with the body %j is %s', async (body, expectedSummary) => {
  const before = `${renderClusterBlock()}resource "null_resource" "a" {\n${body}\n}\n`
  expect((await assessEdit(before, renderClusterBlock())).summary).toBe(expectedSummary)
})

test.each([
  ['sku = "Standard"', 'safe'],
  ['sku = "Basic"', 'unsafe 4.0.0/public_ip/sku resource-replaced'],
  ['', 'unsafe 4.0.0/public_ip/sku'],
])('an address that had %j and now takes the new default is %s', async (argument, expectedSummary) => {
  const renderAddress = (text) =>
    `resource "azurerm_public_ip" "a" {\nname = "a"\nlocation = "westeurope"\nresource_group_name = "r"\nallocation_method = "Static"\n${text}\n}\n`
  const changedFiles = { 'versions.tf': renderVersionPin('4.74.0') + PROVIDER_BLOCK }
  const { summary } = await assessEdit(renderAddress(argument), renderAddress(''), { version: '3.117.1', changedFiles })
  expect(summary).toBe(expectedSummary)
})

test('a change to the telemetry of a module is no difference', async () => {
  const renderRoot = (version) =>
    `${renderClusterBlock()}resource "modtm_telemetry" "a" {\ntags = { v = ${version} }\n}\n`
  expect((await assessEdit(renderRoot(1), renderRoot(2))).summary).toBe('safe')
})

test('a change to a file that an argument reads is detected', async () => {
  const main = renderClusterBlock('linux_profile {\nadmin_username = "a"\nssh_key {\nkey_data = file("key.pub")\n}\n}')
  const assessKeyFile = async (key) =>
    (await assessEdit(main, main, { files: { 'key.pub': 'old' }, changedFiles: { 'key.pub': key } })).candidate.verdict
  expect([await assessKeyFile('old'), await assessKeyFile('new')]).toEqual(['safe', 'needs-review'])
})

test('a renamed argument is compared with its old name across an upgrade', async () => {
  const assessUpgrade = async (pool) => {
    const after = renderClusterBlock('node_os_upgrade_channel = "None"\nimage_cleaner_interval_hours = 48', { pool })
    const options = { version: '3.117.1', changedFiles: { 'versions.tf': renderVersionPin('4.74.0') + PROVIDER_BLOCK } }
    return (await assessEdit(renderClusterBlock('', { pool: 'enable_host_encryption = true' }), after, options)).summary
  }
  expect(await assessUpgrade('host_encryption_enabled = true')).toBe('safe')
  expect(await assessUpgrade('')).toBe('unsafe node-pool-rebuilt')
})

test('a release that has no schema file is assessed like any other', async () => {
  const options = { version: '2.20.0' }
  expect((await assessEdit(renderClusterBlock(), renderClusterBlock('tags = { a = "b" }'), options)).summary).toBe(
    'safe',
  )
  expect((await assessEdit(renderClusterBlock(), renderClusterBlock('', { name: '"b"' }), options)).summary).toBe(
    'unsafe resource-replaced',
  )
})

test('another subscription or state needs review', async () => {
  const createSettings = (subscription, key) =>
    `${renderClusterBlock()}provider "azurerm" {\nalias = "hub"\nsubscription_id = "${subscription}"\nfeatures {}\n}\nterraform {\nbackend "azurerm" {\nkey = "${key}"\n}\n}\n`
  for (const after of [createSettings('2', 'a'), createSettings('1', 'b')])
    expect((await assessEdit(createSettings('1', 'a'), after)).summary).toBe('needs-review unjudged-change')
})

describe('a waiver of an intended deletion', () => {
  const assessWithWaiver = (fields) =>
    assessEdit(renderClusterBlock() + SUBNETS, renderClusterBlock(), {
      files: {
        'aks-upgrade.yaml': 'matrices: [team.yaml]',
        'team.yaml': `formatVersion: 1\nwaivers:\n  - { id: resource-deleted, reason: Unused, ${fields} }\n`,
      },
    })

  test('covers only its address', async () => {
    const { blockers } = await assessWithWaiver('address: azurerm_subnet.a')
    expect(blockers.flatMap(({ addresses }) => addresses)).toEqual(['azurerm_subnet.b'])
  })

  test('needs an address', async () => {
    await expect(assessWithWaiver('root: .')).rejects.toThrow('needs an address')
  })
})

test.each([
  ['2.17.0', '3.0.2', 'needs-review uncatalogued-provider'],
  ['~> 2.0', '>= 2.0', 'needs-review uncatalogued-provider'],
  ['>= 2.0', '>= 3.0', 'needs-review uncatalogued-provider'],
  ['2.16.0', '~> 2.17', 'safe'],
  ['>= 2.0', '>= 2.0', 'safe'],
])('another provider moving from %s to %s is %s', async (before, after, expectedSummary) => {
  const createVersions = (version) =>
    renderVersionPin('4.74.0').replace(
      'required_providers {',
      `required_providers {\ngrafana = { source = "hashicorp/grafana", version = "${version}" }`,
    ) + PROVIDER_BLOCK
  const options = {
    files: { 'versions.tf': createVersions(before) },
    changedFiles: { 'versions.tf': createVersions(after) },
  }
  const { summary, root } = await assessEdit(renderClusterBlock(), renderClusterBlock(), options)
  expect(summary).toBe(expectedSummary)
  expect(JSON.stringify(root).includes('hashicorp/grafana')).toBe(before !== after)
})

test.each([
  ['"aks-${var.a}-1"', 'format("aks-%s-1", var.a)', 'safe'],
  ['"aks-${var.a}-1"', 'join("-", ["aks", var.a, "1"])', 'safe'],
  ['"aks-${var.a}-1"', '"${local.prefix}-1"', 'safe'],
  ['lookup({ x = "1", y = "2" }, var.a)', 'lookup({ y = "2", x = "1" }, var.a)', 'safe'],
  ['lookup({ x = "1", y = "2" }, var.a)', 'lookup({ y = "1", x = "2" }, var.a)', 'needs-review unjudged-change'],
  ['"aks-${var.a}-1"', '"1-${local.prefix}"', 'needs-review unjudged-change'],
  ['"aks-${var.a}"', 'format("aks-%.3s", var.a)', 'needs-review unjudged-change'],
  ['var.a', 'try({ id = var.a }.id, null)', 'safe'],
  ['var.a', 'try(var.a.id, null)', 'needs-review unjudged-change'],
  ['var.a', 'try({ id = var.a }.name, var.b)', 'needs-review unjudged-change'],
  ['var.a', 'merge({ id = var.b }, { id = var.a }).id', 'safe'],
  ['var.a', 'merge({ id = var.a }, { id = var.b }).id', 'needs-review unjudged-change'],
  ['var.a', 'merge({ id = var.a }, var.b).id', 'needs-review unjudged-change'],
  ['var.a', 'lookup({ id = var.a }, "id", var.b)', 'safe'],
  ['var.a', 'coalesce(null, "", var.a)', 'safe'],
  ['var.a', 'coalesce(var.b, var.a)', 'needs-review unjudged-change'],
  ['var.a', '{ for key, item in { x = var.a, y = var.b } : key => item }.x', 'safe'],
  ['var.a', '[for item in [var.a, var.b] : item][1]', 'needs-review unjudged-change'],
  ['var.a', '[for item in [var.a] : item if var.b][0]', 'needs-review unjudged-change'],
])('the unknown name %s, rewritten as %s, is %s', async (before, after, expectedSummary) => {
  const declarations = 'variable "a" {}\nvariable "b" {}\nlocals {\nprefix = "aks-${var.a}"\n}\n'
  const result = await assessEdit(
    createClusterWithName(before, declarations),
    createClusterWithName(after, declarations),
  )
  expect(result.summary).toBe(expectedSummary)
})

test.each([
  ['yamldecode(file("${path.module}/config/${var.a}.yaml")).name'],
  ['[for path in fileset(path.module, "config/*.yaml") : yamldecode(file(path)).name][0]'],
])('the name %s needs review only if a file that it may read changes', async (expression) => {
  const text = createClusterWithName(expression, 'variable "a" {}\n')
  const assessFileChange = async (changedFiles) =>
    (await assessEdit(text, text, { files: { 'config/prod.yaml': 'name: a' }, changedFiles })).summary
  expect(await assessFileChange({ 'config/prod.yaml': 'name: b' })).toBe('needs-review unjudged-change')
  expect(await assessFileChange({ 'config/README.md': '' })).toBe('safe')
})

test('a Terragrunt input that reads another output of a dependency needs review', async () => {
  const printUnit = (output) => `inputs = { subnet = dependency.network.outputs.${output} }\n`
  const text = `variable "subnet" {}\n${createClusterWithSubnet('var.subnet')}`
  const options = {
    files: { 'terragrunt.hcl': printUnit('nodes') },
    changedFiles: { 'terragrunt.hcl': printUnit('pods') },
  }
  expect((await assessEdit(text, text, options)).summary).toBe('needs-review unjudged-change')
})

test('a removed backend, or another key in its configuration file, needs review', async () => {
  const text = `${renderClusterBlock()}terraform {\nbackend "azurerm" {}\n}\n`
  const assessBackendChange = async (after, settings) => {
    const [files, changedFiles] = ['key = "a"', settings].map((content) => ({ 'env/prod.tfbackend': content }))
    return (await assessEdit(text, after, { files, changedFiles })).summary
  }
  expect(await assessBackendChange(renderClusterBlock(), 'key = "a"')).toBe('needs-review unjudged-change')
  expect(await assessBackendChange(text, 'key = "b"')).toBe('needs-review unjudged-change')
  expect(await assessBackendChange(text, 'key = "a"\r\nuse_oidc = true')).toBe('safe')
  expect(await assessBackendChange(text, '')).toBe('needs-review unjudged-change')
  expect(await assessBackendChange(text.replace('"azurerm" {}', '"azurerm" { key = "a" }'), '')).toBe('safe')
  expect(await assessBackendChange(text.replace('"azurerm" {}', '"azurerm" { key = "b" }'), '')).toBe(
    'needs-review unjudged-change',
  )
})

test.each([
  ['tags = ["aks", "prod"]', 'tags = ["aks", "dev"]', 'needs-review unjudged-change'],
  ['tags = ["aks", "prod"]', 'tags = ["prod", "aks"]', 'safe'],
  ['tags = { a = "1", b = "2" }', 'tags = { b = "2", a = "1" }', 'safe'],
  ['tags = { a = "1" }', 'tags = { a = "2" }', 'needs-review unjudged-change'],
  ['tags = ["aks"]', 'name = "aks"', 'needs-review unjudged-change'],
])('the cloud workspace selection %s, changed to %s, is %s', async (before, after, expectedSummary) => {
  const renderRoot = (selection) =>
    `${renderClusterBlock()}terraform {\ncloud {\norganization = "a"\nworkspaces { ${selection} }\n}\n}\n`
  expect((await assessEdit(renderRoot(before), renderRoot(after))).summary).toBe(expectedSummary)
})

describe('an added subscription_id', () => {
  const [DEPLOYED_ID, OTHER_ID] = ['a', 'b'].map((digit) => `${digit.repeat(8)}-0000-0000-0000-000000000000`)
  const GROUP = 'resource "azurerm_resource_group" "a" {\nname = "a"\nlocation = "westeurope"\n}\n'
  const attributes = { id: `/subscriptions/${DEPLOYED_ID}/resourceGroups/a`, name: 'a', location: 'westeurope' }
  const STATE = JSON.stringify({
    version: 4,
    resources: [{ mode: 'managed', type: 'azurerm_resource_group', name: 'a', instances: [{ attributes }] }],
  })
  const renderProviders = (main = '', hub = '') =>
    `provider "azurerm" {\nfeatures {}\n${main}\n}\nprovider "azurerm" {\nalias = "hub"\nfeatures {}\n${hub}\n}\n`

  test.each([
    ['differs from state', STATE, [`subscription_id = "${OTHER_ID}"`], 'needs-review unjudged-change'],
    ['equals state', STATE, [`subscription_id = "${DEPLOYED_ID.toUpperCase()}"`], 'safe'],
    ['is unknown', STATE, ['subscription_id = var.subscription'], 'safe'],
    ['is for another alias', STATE, ['', `subscription_id = "${OTHER_ID}"`], 'safe'],
    ['has no state to compare with', '', [`subscription_id = "${OTHER_ID}"`], 'safe'],
  ])('that %s', async (_, state, settings, expectedSummary) => {
    const files = {
      'main.tf': `${renderVersionPin('4.74.0')}${GROUP}${renderClusterBlock()}variable "subscription" {}\n`,
      'providers.tf': renderProviders(),
      'terraform.tfstate': state,
    }
    const { summary } = await assessCommittedChange(files, { 'providers.tf': renderProviders(...settings) })
    expect(summary).toBe(expectedSummary)
  })
})
