import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { assessCommittedChange } from '../support/assess-change.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { createTemporaryDirectory } from '../support/directories.ts'
import { createTerraformEnv } from '../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../support/upgrades.ts'

const CLUSTER_FILES = { 'cluster.tf': renderVersionPin('4.74.0') + PROVIDER_BLOCK + renderClusterBlock() }
const MODULE = `variable "size" {
  type     = number
  nullable = false
  validation {
    condition     = var.size < 10
    error_message = "Too large."
  }
}
variable "pool" {
  type    = object({ name = string, zones = optional(list(string)) })
  default = null
}
output "size" { value = var.size }
`
const renderCall = (body = 'size = 1') => `module "pool" {\nsource = "./modules/pool"\n${body}\n}\n`
const renderLocal = (expression) => `${renderCall()}locals { value = ${expression} }\n`
const renderRoot = (main, module = MODULE) => ({ 'main.tf': main, 'modules/pool/main.tf': module })
const assessRoots = (before, after) => assessCommittedChange({ ...CLUSTER_FILES, ...before }, after)
const COUNTED_RESOURCE = 'resource "terraform_data" "a" { count = 0 }\n'

/** Each has the root module, the expected title if it is invalid, and optionally another called module. */
const CASES = [
  [renderCall('size = 1\ntier = 2'), 'module.pool has no input tier'],
  [renderCall(''), 'module.pool requires the input size'],
  [renderCall(), 'module.pool requires the input tier', `${MODULE}variable "tier" {}\n`],
  [renderCall('size = "large"'), 'The value of the input size of module.pool does not convert to its type'],
  [renderCall('size = 1\npool = {}'), 'The value of the input pool of module.pool does not convert to its type'],
  [renderCall('size = null'), 'The value of the input size of module.pool is null, which nullable = false forbids'],
  [renderCall('size = 10'), 'A validation of the input size of module.pool is false'],
  [renderLocal('module.pool.id'), 'module.pool has no output id'],
  [renderLocal('true ? module.pool.id : 1'), 'The expression of local.value fails'],
  [renderLocal('try(var.tier, 1)'), 'var.tier is not declared'],
  [renderLocal('"${local.other}-a"'), 'local.other is not declared'],
  [renderLocal('data.terraform_remote_state.a.outputs'), 'data.terraform_remote_state.a is not declared'],
  [renderLocal('each.key'), 'each is used in a block without for_each'],
  [renderLocal('{ a = 1 }["b"]'), 'The expression of local.value fails'],
  [
    renderLocal('terraform_data.a.id') + COUNTED_RESOURCE,
    'terraform_data.a has count or for_each, and is read without a key',
  ],
  [renderCall(), 'The type of var.pool has no attribute id', `${MODULE}locals { id = var.pool.id }\n`],
  [
    `${renderLocal('terraform_data.b["id"]')}resource "terraform_data" "b" {}\n`,
    'terraform_data.b has no count or for_each, and is read by key',
  ],
  [renderLocal('terraform_data.a[0].id') + COUNTED_RESOURCE, 'The expression of local.value fails'],
  [renderCall('size = "2"\npool = { name = 1, other = [] }')],
  [renderLocal('[try(module.pool.id, 1), false ? module.pool.id : 1, [for k, v in { a = 1 } : "${k}${v}"]]')],
  [renderLocal('[terraform_data.a[*].id, path.module, terraform.workspace]') + COUNTED_RESOURCE],
  [
    `${renderCall()}resource "terraform_data" "b" {\ndepends_on = [module.pool]\nlifecycle { ignore_changes = [input] }\n}\n`,
  ],
]

test.each(CASES)('judges a change to %j as Terraform does', async (main, expectedTitle, module) => {
  const files = renderRoot(main, module)
  const { blockers, candidate } = await assessRoots(renderRoot(renderCall()), files)
  expect(blockers.map(({ id, title }) => [id, title])).toEqual(
    expectedTitle ? [['invalid-configuration', expectedTitle]] : [],
  )
  expect(candidate.verdict).toBe(expectedTitle ? 'unsafe' : 'safe')

  const options = { cwd: createTemporaryDirectory(files), env: createTerraformEnv({ azurerm: [] }), reject: false }
  await execa('terraform', ['get'], options)
  expect((await execa('terraform', ['plan', '-input=false'], options)).exitCode).toBe(expectedTitle ? 1 : 0)
})

test.each([
  'azurerm_resource_group.a.timeouts.create',
  'merge(azurerm_resource_group.a.timeouts, {})',
  '{ westeurope = 1 }[azurerm_resource_group.a.location]',
  'helm_release.a.postrender.args',
  '{ production = 1 }[basename(path.cwd)]',
])('accepts %s, whose value the configuration does not determine', async (expression) => {
  const resources = `resource "azurerm_resource_group" "a" {
  name     = "a"
  location = "West Europe"
  timeouts { create = "1m" }
}
resource "helm_release" "a" {
  name       = "a"
  chart      = "a"
  postrender = { binary_path = "a" }
}
`
  const { summary } = await assessRoots(
    { 'main.tf': resources },
    { 'main.tf': `${resources}locals { value = ${expression} }\n` },
  )
  expect(summary).toBe('safe')
})

test('accepts a Terragrunt object input for a string variable, which receives its JSON', async () => {
  const main = 'variable "policy" { type = string }\nlocals { size = jsondecode(var.policy).size }\n'
  const before = { 'main.tf': main, 'terragrunt.hcl': 'inputs = { policy = jsonencode({ size = 1 }) }\n' }
  expect((await assessRoots(before, { 'terragrunt.hcl': 'inputs = { policy = { size = 1 } }\n' })).summary).toBe('safe')
})

test('does not blame the change for an error that the ref has', async () => {
  const before = renderRoot(renderLocal('var.tier'))
  expect((await assessRoots(before, { 'main.tf': `${renderLocal('var.tier')}locals { b = 1 }` })).summary).toBe('safe')
})

test('accepts the meta-arguments of Terraform 1.15', async () => {
  const main = `${renderCall('size = 1\nignore_nested_deprecations = true')}output "a" {\ntype = list(string)\nvalue = []\n}\n`
  expect((await assessRoots(renderRoot(renderCall()), { 'main.tf': main })).summary).toBe('safe')
})

test('reports a reference that only a changed resource has, at its line', async () => {
  const cluster = CLUSTER_FILES['cluster.tf'].replace('dns_prefix', 'tags = local.tags\ndns_prefix')
  const { blockers } = await assessRoots({}, { 'cluster.tf': cluster })
  const line = cluster.split('\n').findIndex((text) => text.includes('local.tags')) + 1
  expect(blockers).toMatchObject([{ title: 'local.tags is not declared', file: 'cluster.tf', line }])
})

test('reports the old iterator of a renamed dynamic block', async () => {
  const renderCluster = (name) => ({
    'cluster.tf': CLUSTER_FILES['cluster.tf'].replace(
      'identity {',
      `dynamic "${name}" {\nfor_each = []\ncontent { log_analytics_workspace_id = oms_agent.value }\n}\nidentity {`,
    ),
  })
  const { blockers } = await assessRoots(renderCluster('oms_agent'), renderCluster('microsoft_defender'))
  expect(blockers.map(({ title }) => title)).toEqual(['oms_agent.value is not declared'])
})

test('names the environment whose value fails, and not the value', async () => {
  const before = {
    'main.tf': 'variable "size" { type = number }\n',
    'dev.tfvars': 'size = 1',
    'prod.tfvars': 'size = 2',
  }
  const { blockers, report } = await assessRoots(before, { 'prod.tfvars': 'size = "canary-value"' })
  expect(blockers).toMatchObject([{ id: 'invalid-configuration', file: 'prod.tfvars', environments: ['prod'] }])
  expect(JSON.stringify(report)).not.toContain('canary-value')
})

test('reports a wrong value in a new environment', async () => {
  const before = { 'main.tf': 'variable "size" { type = number }\n', 'dev.tfvars': 'size = 1' }
  const { blockers } = await assessRoots(before, {
    'main.tf': `${before['main.tf']}variable "tier" { default = 1 }\n`,
    'prod.tfvars': 'size = []\ntier = 2',
  })
  expect(blockers).toMatchObject([{ id: 'invalid-configuration', environments: ['prod'] }])
})

test('reports the errors of a new root', async () => {
  const { summary } = await assessCommittedChange(
    { 'README.md': '' },
    { ...CLUSTER_FILES, ...renderRoot(renderCall('')) },
  )
  expect(summary).toBe('unsafe invalid-configuration')
})

describe('with an unknown value', () => {
  const variables = 'variable "flag" { type = bool }\nvariable "names" { type = list(string) }\n'
  const assessMain = (main) => assessRoots(renderRoot(variables + renderCall()), { 'main.tf': variables + main })

  test('rejects a declared type that cannot convert', async () => {
    expect((await assessMain(renderCall('size = var.names'))).summary).toBe('unsafe invalid-configuration')
  })

  test('asks for review of an error under an unknown condition', async () => {
    const { summary } = await assessMain(renderLocal('var.flag ? module.pool.id : 1'))
    expect(summary).toBe('needs-review invalid-configuration')
  })
})
