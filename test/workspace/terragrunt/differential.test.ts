import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { loadWorkspace } from '../../../src/workspace/load-workspace.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { resolveProgram } from '../../support/toolchain.ts'
import { evaluateInRoot, RESOURCE_GROUP_BLOCK } from '../fixtures.ts'

const NAMES = [...'abcdefghij']
const VALUES = `{ ${[...NAMES, 'list', 'map'].map((name) => `${name} = var.${name}`).join(', ')} }`
const MODULE = `${NAMES.map((name) => `variable "${name}" { default = "default" }`).join('\n')}
variable "list" {
  type    = list(string)
  default = []
}
variable "map" {
  type    = map(string)
  default = {}
}
output "values" { value = jsonencode(${VALUES}) }
`
const SOURCE = 'source = "${get_repo_root()}/module"'

const FILES = {
  'module/main.tf': MODULE,
  'root.hcl': `
    feature "tier" { default = "parent" }
    feature "size" { default = 1 }
    inputs = { a = "root \${feature.tier.value}", b = try(values.name, "no values"), list = ["root"], map = { root = 1 } }`,
  'deep.hcl': 'inputs = { list = ["deep"], map = { deep = 1 } }',
  'arguments.hcl': `terraform {
    extra_arguments "replaced" {
      commands  = ["apply"]
      arguments = ["-var=j=replaced"]
    }
    extra_arguments "second" {
      commands  = get_terraform_commands_that_need_vars()
      arguments = ["-var", "a=second", "--var=b=x=y"]
    }
  }`,

  'arguments/terragrunt.hcl': `
    include { path = "../arguments.hcl" }
    terraform {
      ${SOURCE}
      extra_arguments "replaced" {
        commands           = ["plan", "apply"]
        required_var_files = ["\${get_terragrunt_dir()}/required.tfvars"]
        arguments          = ["-var", "a=first", "-var", "c=flag", "-var-file", "relative.tfvars", "-var=list=[\\"x\\"]"]
        env_vars           = { TF_VAR_e = "env_vars", TF_VAR_f = "env_vars", TF_CLI_ARGS_apply = "-var g=cli -var d=cli" }
      }
      extra_arguments "destroy" {
        commands  = ["destroy"]
        arguments = ["-var", "h=destroy"]
      }
    }
    inputs = { e = "input", i = "input" }`,
  'arguments/required.tfvars': 'c = "required"',
  'arguments/relative.tfvars': 'd = "relative"',
  'arguments/terraform.tfvars': 'f = "file"\ng = "file"',

  'merges/terragrunt.hcl': `
    include "root" { path = find_in_parent_folders("root.hcl") }
    include "deep" {
      path           = "../deep.hcl"
      merge_strategy = "deep"
    }
    terraform { ${SOURCE} }
    feature "tier" { default = "child" }
    generate "values" {
      path      = "generated.auto.tfvars"
      if_exists = "overwrite"
      contents  = "i = \\"\${feature.tier.value}\\""
    }
    inputs = merge(try(read_terragrunt_config(find_in_parent_folders("absent.hcl")).inputs, {}), {
      c = "\${feature.tier.value} \${feature.size.value + 1}", d = null, e = "input", f = { y = true, x = 1 }, g = "own"
      h = false, j = jsondecode(read_tfvars_file("terraform.tfvars")).d, list = ["own"], map = { own = 1 }
    })`,
  'merges/terraform.tfvars': 'd = "file"',
  'merges/terragrunt.autoinclude.hcl': 'inputs = { g = "autoinclude", map = { autoinclude = 1 } }',

  'json/terragrunt.hcl.json': {
    include: { root: { path: '../root.hcl' } },
    locals: { name: 'local' },
    terraform: {
      source: '../module',
      extra_arguments: { values: { commands: ['apply'], arguments: ['-var=d=flag'] } },
    },
    inputs: { c: '${local.name}', list: '["text"]' },
  },

  'catalog/unit/terragrunt.hcl': `
    include "root" { path = find_in_parent_folders("root.hcl") }
    terraform { ${SOURCE} }
    locals { region = try(read_terragrunt_config(find_in_parent_folders("region.hcl")).locals.name, "none") }
    inputs = { c = values.name, d = try(values.absent, "fallback"), f = path_relative_to_include(), g = local.region, h = "own" }`,
  'catalog/unit/terraform.tfvars': 'i = "copied"',
  'catalog/stack/region.hcl': 'locals { name = "west" }',
  'catalog/stack/terragrunt.stack.hcl': `unit "inner" {
    source = "\${get_repo_root()}/catalog/unit"
    path   = "inner"
    values = { name = "\${values.prefix} inner" }
  }`,
  'live/terragrunt.stack.hcl': `
    locals { name = "live" }
    unit "plain" {
      source = "../catalog/unit"
      path   = "units/plain"
      values = { name = local.name }
      autoinclude {
        inputs = { h = "\${local.name} autoinclude" }
      }
    }
    unit "visible" {
      source                  = "../catalog/unit"
      path                    = "visible"
      values                  = { name = "visible" }
      no_dot_terragrunt_stack = true
    }
    stack "nested" {
      source = "../catalog/stack"
      path   = "nested"
      values = { prefix = local.name }
    }`,
}

test('each unit has the values that Terragrunt gives to Terraform', async () => {
  const directory = createTemporaryDirectory(FILES)
  await commitAllFiles(directory)
  const env = { TF_VAR_e: 'process', TG_FEATURE: 'size=4' }
  const runTerragrunt = (unit, ...args) =>
    execa(resolveProgram('terragrunt'), args, {
      cwd: path.join(directory, unit),
      env: {
        ...env,
        TG_TF_PATH: resolveProgram('terraform'),
        TG_EXPERIMENT: 'stack-dependencies',
        CHECKPOINT_DISABLE: '1',
      },
    })
  // Terraform would need the provider for this resource, so the file exists only while the workspace is loaded.
  async function evaluateUnits() {
    writeFiles(directory, { 'module/group.tf': RESOURCE_GROUP_BLOCK })
    const { roots, broken } = await loadWorkspace(directory, { env })
    fs.rmSync(path.join(directory, 'module/group.tf'))
    expect([...broken, ...roots.flatMap(({ gaps }) => gaps)]).toEqual([])
    return Object.fromEntries(
      roots.map((root) => [root.path, JSON.parse(evaluateInRoot(root, `jsonencode(${VALUES})`))]),
    )
  }

  const beforeGeneration = await evaluateUnits()
  await runTerragrunt('live', 'stack', 'generate')
  const afterGeneration = await evaluateUnits()
  const expected = {}
  for (const file of fs.globSync(
    '{arguments,merges,json,live/visible,live/.terragrunt-stack/{units,nested/.terragrunt-stack}/*}/terragrunt.hcl{,.json}',
    { cwd: directory },
  )) {
    const unit = path.dirname(file)
    const { stdout } = await runTerragrunt(unit, 'run', '--tf-forward-stdout', '--', 'apply', '-auto-approve', '-json')
    const { outputs } = JSON.parse(stdout.trim().split('\n').at(-1))
    expected[unit] = JSON.parse(outputs.values.value)
  }
  expect(Object.keys(expected)).toHaveLength(6)
  expect(beforeGeneration).toEqual(expected)
  expect(afterGeneration).toEqual(expected)
})
