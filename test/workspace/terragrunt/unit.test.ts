import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { groupRootsBySharedModules } from '../../../src/workspace/modules/module-queries.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import {
  createResourceGroupState,
  evaluateInRoot,
  loadFirstRoot,
  loadTestWorkspace,
  RESOURCE_GROUP_BLOCK,
} from '../fixtures.ts'

const formatGenerateBlock = (name, contents, extraBody = '') =>
  `generate "${name}" {\n  path = "${name}.tf"\n  ${extraBody}\n  contents = <<-EOT\n${contents}  EOT\n}\n`
const formatSourceBlock = (path) => `terraform {\n  source = "${path}"\n}\n`
const formatIncludeBlock = (name = '', extraBody = '') =>
  `include "root" {\n  path = find_in_parent_folders(${name})\n${extraBody}\n}\n`
const MODULE = {
  'modules/aks/main.tf':
    RESOURCE_GROUP_BLOCK + ['a', 'b', 'c'].map((name) => `variable "${name}" { default = "default" }\n`).join(''),
}
const createUnitFiles = (text) => ({ ...MODULE, 'live/terragrunt.hcl': formatSourceBlock('../modules//aks') + text })

test('a unit combines its source, its included files and its inputs', async () => {
  const { roots, broken } = await loadTestWorkspace({
    ...MODULE,
    'live/terragrunt.hcl':
      formatGenerateBlock('versions', renderVersionPin('~> 3.0')) +
      'remote_state { backend = "azurerm" }\nlocals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }\n' +
      'inputs = { a = "parent", b = "${local.env.locals.name}:${path_relative_to_include()}" }\n',
    'live/provider.tf': 'provider "azurerm" {}',
    'live/dev/env.hcl': 'locals { name = file("name.txt") }',
    'live/dev/name.txt': 'dev',
    'live/dev/aks/terragrunt.hcl':
      formatIncludeBlock() +
      formatSourceBlock('${get_parent_terragrunt_dir()}/../modules/aks') +
      'inputs = {\n a = "own"\n c = dependency.net.outputs.id\n}\n',
    'live/dev/aks/terraform.tfstate': createResourceGroupState('stray'),
    'live/prod/env.hcl': 'locals { name = get_env("STAGE", "prod") }',
    'live/prod/net/main.tf': RESOURCE_GROUP_BLOCK + 'variable "b" {}',
    'live/prod/net/terragrunt.hcl': formatIncludeBlock(),
  })
  expect([roots.map(({ path }) => path), broken]).toEqual([['live/dev/aks', 'live/prod/net'], []])
  const [aks, net] = roots
  expect(aks.pins).toMatchObject([{ constraint: '~> 3.0', location: { line: 9 } }])
  expect(evaluateInRoot(aks, '[var.a, var.b, var.c]')).toEqual(['own', 'dev:dev/aks', expect.any(Unknown)])
  expect(evaluateInRoot(net, 'var.b')).toBe('prod:prod/net')
  expect(aks.environments[0].variables.get('a').assignment.attribute.name).toBe('a')
  expect(aks.environments[0].state).toBeUndefined()
  expect(groupRootsBySharedModules(roots)).toHaveLength(1)
})

test('TF_VAR_* and variable files override inputs', async () => {
  const root = await loadFirstRoot(
    {
      ...MODULE,
      'live/terragrunt.hcl':
        'terraform {\n source = "../modules/aks"\n extra_arguments "x" {\n optional_var_files = ["${get_terragrunt_dir()}/x.tfvars", "gone.tfvars"]\n}\n}\ninputs = { a = 1, b = 1, c = 1 }',
      'live/x.tfvars': 'b = "file"',
    },
    { env: { TF_VAR_a: 'process' } },
  )
  expect(evaluateInRoot(root, '[var.a, var.b, var.c]')).toEqual(['process', 'file', '1'])
})

test('a deep include merges inputs and exposes locals', async () => {
  const root = await loadFirstRoot({
    ...createUnitFiles(
      formatIncludeBlock('"root.hcl"', 'merge_strategy = "deep"\nexpose = true') +
        'inputs = { a = { y = include.root.locals.y } }',
    ),
    'root.hcl': 'locals { y = 2 }\ninputs = { a = { x = 1 } }',
  })
  expect(evaluateInRoot(root, 'jsondecode(var.a)')).toEqual({ x: 1, y: 2 })
})

test('inputs that cannot be evaluated make variables with defaults unknown', async () => {
  expect(
    evaluateInRoot(await loadFirstRoot(createUnitFiles('inputs = merge(run_cmd("x"), {})')), 'var.a'),
  ).toBeInstanceOf(Unknown)
})

test('a file that reads itself evaluates to unknown', async () => {
  const text = 'locals { a = read_terragrunt_config("terragrunt.hcl").locals.a }\ninputs = { a = local.a }'
  expect(evaluateInRoot(await loadFirstRoot(createUnitFiles(text)), 'var.a')).toBeInstanceOf(Unknown)
})

test.each([
  [formatGenerateBlock('versions', renderVersionPin('4.0.0')), '4.0.0 in terragrunt.hcl'],
  [formatGenerateBlock('versions', renderVersionPin('4.0.0'), 'if_exists = "skip"'), '3.0.0 in versions.tf'],
  [formatGenerateBlock('versions', renderVersionPin('4.0.0'), 'disable = true'), '3.0.0 in versions.tf'],
  [
    formatGenerateBlock('versions', renderVersionPin('${local.v}')) + 'locals { v = "4.1.0" }',
    '4.1.0 in terragrunt.hcl',
  ],
  ['generate "v" {\n path = "versions.tf"\n contents = file("v.txt")\n}', '4.2.0 in v.txt'],
])('generate block %# results in the expected pin', async (text, expected) => {
  const { pins } = await loadFirstRoot({
    ...createUnitFiles(text),
    'modules/aks/versions.tf': renderVersionPin('3.0.0'),
    'live/v.txt': renderVersionPin('4.2.0'),
  })
  expect(pins.map(({ file, span }) => `${file.text.slice(span.start, span.end)} in ${basename(file.path)}`)).toEqual([
    expected,
  ])
})

test.each([
  [createUnitFiles(formatGenerateBlock('p', '%{ if true }\nprovider "azurerm" {}\n%{ endif }\n')), 1],
  [createUnitFiles(formatGenerateBlock('p', 'locals { a = "$${var.a}" }\n')), 1],
  [createUnitFiles(formatGenerateBlock('p', '%{ if true }\nprovider "helm" {}\n%{ endif }\n')), 0],
  [createUnitFiles('generate = local.common.generate'), 1],
  [{ 'terragrunt.hcl': formatSourceBlock('git::https://example.com/modules.git//aks?ref=v1') }, 1],
])('an unreadable source or generated file is a gap if it may affect azurerm %#', async (files, expectedGapCount) => {
  expect((await loadFirstRoot(files)).gaps).toHaveLength(expectedGapCount)
})

const createExtraArgumentsFiles = (...bodies) => ({
  ...MODULE,
  'live/terragrunt.hcl': `terraform {\n source = "../modules/aks"\n${bodies.map((body, index) => `extra_arguments "e${index}" {\n${body}\n}\n`).join('')}}`,
})
const FOR_PLAN = 'commands = ["plan"]\n'

test.each([
  [createExtraArgumentsFiles(FOR_PLAN + 'arguments = ["-var", "a=${run_cmd("x")}", "-lock-timeout=${run_cmd("x")}"]')],
  [createExtraArgumentsFiles(FOR_PLAN + 'env_vars = { TF_VAR_a = run_cmd("x"), ARM_CLIENT_SECRET = run_cmd("x") }')],
  [createUnitFiles('inputs = { a = {}.absent }')],
])('an unknown value makes only its variable unknown %#', async (files) => {
  const root = await loadFirstRoot(files)
  expect([evaluateInRoot(root, '[var.a, var.b]'), root.gaps]).toEqual([[expect.any(Unknown), 'default'], []])
})

test.each([
  [createExtraArgumentsFiles(FOR_PLAN + 'arguments = split(" ", run_cmd("x"))')],
  [createExtraArgumentsFiles(FOR_PLAN + 'arguments = ["-var-file=${run_cmd("x")}"]')],
  [createExtraArgumentsFiles(FOR_PLAN + 'optional_var_files = [run_cmd("x")]')],
  [createExtraArgumentsFiles(FOR_PLAN + 'env_vars = { TF_WORKSPACE = run_cmd("x") }')],
  [createExtraArgumentsFiles('commands = run_cmd("x")\narguments = ["-var=a=1"]')],
  [createExtraArgumentsFiles(FOR_PLAN + 'arguments = ["-var=a=1"]', 'commands = ["apply"]\narguments = ["-var=a=2"]')],
  [createUnitFiles('inputs = merge(yamldecode(sops_decrypt_file("x")), { a = 1 })')],
  [createUnitFiles('generate "v" {\n path = "v.auto.tfvars"\n contents = run_cmd("x")\n}')],
  [createUnitFiles('terraform {\n before_hook "copy" { execute = ["cp", "x", "x.auto.tfvars"] }\n}')],
  [{ ...createUnitFiles(''), 'live/terragrunt.hcl.json': {} }],
])('values that cannot be evaluated are a gap that names the file %#', async (files) => {
  expect((await loadFirstRoot(files)).gaps).toMatchObject([
    { kind: 'unevaluated-values', reason: expect.stringContaining('terragrunt.hcl') },
  ])
})

test('env_vars select the workspace, and terraform_binary is exposed', async () => {
  const root = await loadFirstRoot({
    ...createExtraArgumentsFiles(FOR_PLAN + 'env_vars = { TF_WORKSPACE = "prod" }'),
    'live/terragrunt.autoinclude.hcl': 'terraform_binary = "tofu"',
  })
  expect([evaluateInRoot(root, 'terraform.workspace'), root.terraformBinary]).toEqual(['prod', 'tofu'])
})

test('a variables block has the precedence of its kind', async () => {
  const root = await loadFirstRoot({
    ...createUnitFiles(
      'variables {\n kind = "tfvar"\n inputs = { a = 1, c = null }\n}\nvariables { inputs = { b = 1 } }',
    ),
    'live/terraform.tfvars': 'a = "file"\nb = "file"',
  })
  expect(evaluateInRoot(root, '[var.a, var.b, var.c]')).toEqual([1, 'file', 'default'])
})

test('a variable file of the unit replaces the one of that name in its source', async () => {
  const files = { 'modules/aks/terraform.tfvars': 'a = "source"', 'live/terraform.tfvars': 'b = "unit"' }
  expect(evaluateInRoot(await loadFirstRoot({ ...createUnitFiles(''), ...files }), '[var.a, var.b]')).toEqual([
    'default',
    'unit',
  ])
})
