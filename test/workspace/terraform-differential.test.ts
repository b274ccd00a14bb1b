import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listResourceInstances } from '../../src/workspace/instances/resource-instances.ts'
import { loadWorkspace } from '../../src/workspace/load-workspace.ts'
import { parseState } from '../../src/workspace/state/parse-state.ts'
import { resolveProgram } from '../support/toolchain.ts'
import { createWorkspaceDirectory, evaluateInRoot, renderModuleCall } from './fixtures.ts'

// `terraform_data` is built in, so no provider is needed. Terraform ignores this file, which makes the directory an
// azurerm root.
const ROOT_MARKER_FILES = { 'azure.tofu': 'provider "azurerm" {}' }

function createTerraformRunner(cwd, env = {}) {
  const options = { cwd, env: { PATH: process.env.PATH, CHECKPOINT_DISABLE: '1', ...env } }
  return (...args) => execFileSync(resolveProgram('terraform'), args, options).toString()
}

const CONFIGURATION_FILES = {
  'main.tf': `
variable "process" {}
variable "plain" {}
variable "json" {}
variable "auto" {}
variable "flag" {}
variable "untyped" {}
variable "count_of" { type = number }
variable "anything" { type = any }
variable "zones" { type = set(string) }
variable "overridden" { default = "base" }
variable "required" {
  default  = "fallback"
  nullable = false
}
variable "pools" {
  type = map(object({ size = optional(string, "small"), spot = optional(bool), labels = optional(map(string), {}) }))
}
locals { side = "base" }
${renderModuleCall('pool', './pool', 'for_each = var.pools\nname = each.key\nsettings = each.value\nfallback = null')}
${renderModuleCall('left', './pool', 'name = "left"\nsettings = { size = module.right.name }')}
${renderModuleCall('right', './pool', 'name = "right"\nsettings = { size = module.left.name }')}
${renderModuleCall('many', './pool', 'count = var.count_of\nname = count.index\nsettings = { size = local.side }')}
resource "terraform_data" "all" {
  triggers_replace = {
    given   = [var.process, var.plain, var.json, var.auto, var.flag, var.untyped, var.anything, var.zones]
    other   = [var.overridden, var.required, var.literal, var.pools, terraform.workspace, path.root]
    modules = [module.pool, module.left, module.right, module.many[*].size]
  }
}
resource "terraform_data" "chained" {
  for_each         = module.pool
  triggers_replace = [each.value.name, terraform_data.all.triggers_replace.given[0]]
}
`,
  'more.tf.json': { variable: { literal: { type: 'list(string)', default: ['${text}', 1] } } },
  'override.tf': 'variable "overridden" { default = "override" }\nlocals { side = "override" }',
  'pool/main.tf': `
variable "name" { type = string }
variable "settings" {}
variable "fallback" {
  default  = 7
  nullable = false
}
resource "terraform_data" "node" {
  count            = 2
  triggers_replace = [var.name, count.index, var.fallback, path.module]
}
output "name" { value = var.name }
output "size" { value = [var.settings.size, terraform_data.node[*].triggers_replace] }
`,
  'terraform.tfvars': 'plain = "plain"\njson = "plain"\nrequired = null\npools = { a = {}, "b.c" = { spot = "true" } }',
  'terraform.tfvars.json': { json: '${json}', auto: 'json' },
  'b.auto.tfvars': 'auto = "b"\nflag = "b"',
  'a.auto.tfvars.json': { auto: 'a' },
}

test('instances and values agree with a real plan', { timeout: 120_000 }, async () => {
  const directory = createWorkspaceDirectory({ ...CONFIGURATION_FILES, ...ROOT_MARKER_FILES })
  const env = { TF_VAR_process: 'process', TF_VAR_plain: 'process', TF_VAR_zones: '[3, 1, 3]' }
  const flags = ['flag=flag', 'untyped=[1]', 'count_of=2', 'anything={ a = [1] }']
  const runTerraform = createTerraformRunner(directory, env)
  runTerraform('get')
  runTerraform('plan', '-out=plan', ...flags.map((flag) => `-var=${flag}`))
  const changes = JSON.parse(runTerraform('show', '-json', 'plan')).resource_changes
  const plannedValues = Object.fromEntries(
    changes.map(({ address, change }) => [address, change.after.triggers_replace]),
  )

  const variables = flags.map((assignment) => ({ assignment }))
  const [root] = (await loadWorkspace(directory, { env, variables })).roots
  const evaluatedEntries = listResourceInstances(root, root.environments[0])
    .filter(({ resource }) => resource.mode === 'managed')
    .map(({ address }) => [
      address,
      evaluateInRoot(root, `${address.replace(/.*(?=terraform_data)/, '')}.triggers_replace`, { address }),
    ])
  expect(JSON.parse(JSON.stringify(Object.fromEntries(evaluatedEntries)))).toEqual(plannedValues)
})

test('show -json output converts to an equivalent state', { timeout: 120_000 }, () => {
  const directory = createWorkspaceDirectory({
    'main.tf': `${renderModuleCall('m', './m', 'for_each = toset(["a.b"])')}output "o" { value = [1] }`,
    'm/main.tf': 'resource "terraform_data" "x" {\n count = 2\n lifecycle { ignore_changes = all }\n}',
  })
  const instances = [0, 1].map((key) => ({
    index_key: key,
    schema_version: 0,
    attributes: { id: `id${key}`, input: null, output: null, triggers_replace: null },
    sensitive_attributes: key ? [[{ type: 'get_attr', value: 'id' }]] : [],
  }))
  const provider = 'provider["terraform.io/builtin/terraform"]'
  const resources = [
    { module: 'module.m["a.b"]', mode: 'managed', type: 'terraform_data', name: 'x', provider, instances },
  ]
  const outputs = { o: { value: [1], type: ['tuple', ['number']] } }
  const statePath = join(directory, 'terraform.tfstate')
  writeFileSync(
    statePath,
    JSON.stringify({ version: 4, terraform_version: '1.5.7', serial: 1, lineage: 'l', outputs, resources }),
  )
  const original = parseState(readFileSync(statePath, 'utf8'), 'state')
  const runTerraform = createTerraformRunner(directory)
  runTerraform('get')
  const showOutput = runTerraform('show', '-json')

  const converted = parseState(showOutput, 'shown')
  expect(converted.instances).toEqual(original.instances)
  expect(converted.document.resources[0].instances[1].sensitive_attributes).toEqual(instances[1].sensitive_attributes)
  writeFileSync(statePath, JSON.stringify(converted.document))
  expect(runTerraform('show', '-json')).toBe(showOutput)
})
