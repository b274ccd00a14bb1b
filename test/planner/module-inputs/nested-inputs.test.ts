import { describe, expect, test } from 'vitest'
import { migrateFiles, printCall, printPoolModule } from '../../support/module-upgrade.ts'

const printVersion = (name, attributes, body) =>
  printPoolModule(
    `variable "${name}" {\n  type = ${attributes ? `map(object({ size = optional(string), ${attributes} }))` : 'any'}\n  default = {}\n}`,
    `for_each = var.${name}\nname = each.key\n${body}`,
  )
const OLD_VERSION = printVersion(
  'pools',
  'encrypt = optional(bool, false), subnet_id = optional(string)',
  'host_encryption_enabled = each.value.encrypt\nvnet_subnet_id = each.value.subnet_id',
)
const printNewVersion = ({ name = 'pools', isSecure = false } = {}) =>
  printVersion(
    name,
    `secure = optional(bool, ${isSecure}), subnet = optional(object({ id = string }))`,
    'host_encryption_enabled = each.value.secure\nvnet_subnet_id = try(each.value.subnet.id, null)',
  )
const VERSIONS = [OLD_VERSION, printNewVersion()]
const SUBNET = 'data "azurerm_subnet" "nodes" {\n  name = "nodes"\n}\n'

async function migrateCompletely(files, versions = VERSIONS, options = {}) {
  const result = await migrateFiles(files, versions, options)
  expect([result.stepNames, result.differences]).toEqual([[], []])
  return result
}

describe('attributes in a literal', () => {
  test('renames the map and its attributes, and changes no other byte', async () => {
    const text =
      '\uFEFF' +
      printCall('pools = {', '\t"a b" = { "encrypt": true, size="é" } // kept', '\tc = {}', '}').replaceAll(
        '\n',
        '\r\n',
      )
    const { edited } = await migrateCompletely(text, [OLD_VERSION, printNewVersion({ name: 'agents' })])
    expect(edited['main.tf']).toBe(
      text.replace('1.0.0', '2.0.0').replace('pools', 'agents').replace('encrypt', 'secure'),
    )
  })

  test('writes out a changed default in the elements that rely on it', async () => {
    const { inputs } = await migrateCompletely(printCall('pools = { a = { encrypt = true }, b = { size = "x" } }'), [
      OLD_VERSION,
      printNewVersion({ isSecure: true }),
    ])
    expect(inputs).toEqual(['pools = { a = { secure = true }, b = { size = "x", secure = false } }'])
  })

  test('edits the body of a loop, with an unknown value', async () => {
    const { inputs } = await migrateCompletely(
      SUBNET + printCall('pools = { for name in ["a"] : name => { subnet_id = data.azurerm_subnet.nodes.id } }'),
    )
    expect(inputs).toEqual([
      'pools = { for name in ["a"] : name => { subnet = { id = data.azurerm_subnet.nodes.id } } }',
    ])
  })

  test('edits JSON syntax', async () => {
    const call = {
      source: 'acme/aks/azurerm',
      version: '1.0.0',
      pools: { a: { encrypt: true, subnet_id: '${local.id}' }, b: {} },
    }
    const files = { 'main.tf.json': JSON.stringify({ module: { aks: call }, locals: { id: '/nodes' } }, null, 2) }
    const { edited } = await migrateCompletely(files, [
      OLD_VERSION,
      printNewVersion({ name: 'agents', isSecure: true }),
    ])
    expect(JSON.parse(edited['main.tf.json']).module.aks.agents).toEqual({
      a: { secure: true, subnet: { id: '${local.id}' } },
      b: { secure: false },
    })
  })

  test('reports an attribute that the new version would drop', async () => {
    const result = await migrateFiles(printCall('pools = { a = { encrypt = true } }'), [
      OLD_VERSION,
      printVersion('pools', '', ''),
    ])
    expect(result.inputs).toEqual(['pools = { a = { encrypt = true } }'])
    expect(result.manualSteps).toMatchObject([{ kind: 'removed-input', names: ['pools[*].encrypt'], isCertain: true }])
  })

  test('pairs the attributes of an untyped input by how the module looks them up', async () => {
    const versions = ['encrypt', 'secure'].map((name) =>
      printVersion('pools', '', `host_encryption_enabled = lookup(each.value, "${name}", false)`),
    )
    const { inputs } = await migrateCompletely(printCall('pools = { a = { encrypt = true }, b = {} }'), versions)
    expect(inputs).toEqual(['pools = { a = { secure = true }, b = {} }'])
  })
})

describe('attributes in a local value', () => {
  const locals =
    'locals {\n  base  = { encrypt = true }\n  pools = { a = merge(local.base, { size = "x" }), b = local.base }\n}\n'

  test('edits the local value if only the call reads it', async () => {
    const { edited, inputs } = await migrateCompletely(locals + printCall('pools = local.pools'))
    expect(inputs).toEqual(['pools = local.pools'])
    expect(edited['main.tf']).toContain(locals.replace('encrypt', 'secure'))
  })

  test('converts the value in the call if something else reads it', async () => {
    const { edited, inputs } = await migrateCompletely(
      `${locals}output "pools" {\n  value = local.pools\n}\n${printCall('pools = local.pools')}`,
    )
    expect(inputs).toEqual(['pools = { for key, item in local.pools : key => merge(item, { secure = item.encrypt }) }'])
    expect(edited['main.tf']).toContain(locals)
  })
})

describe('attributes in a variable', () => {
  test('converts a typed variable in the call, for every environment', async () => {
    const type = 'map(object({ encrypt = optional(bool), subnet_id = optional(string) }))'
    const files = {
      'main.tf': `variable "pools" {\n  type = ${type}\n}\n${printCall('pools = var.pools')}`,
      'dev.tfvars': 'pools = { a = {} }\n',
      'prod.tfvars': 'pools = { a = { encrypt = true, subnet_id = "/nodes" } }\n',
    }
    const { inputs, edited } = await migrateCompletely(files)
    expect(inputs).toEqual([
      'pools = { for key, item in var.pools : key => merge(item, { subnet = { id = item.subnet_id }, secure = item.encrypt }) }',
    ])
    expect(edited['prod.tfvars']).toBe(files['prod.tfvars'])
  })

  test.each([false, true])(
    'converts an untyped variable whose elements lack attributes, with the default %s',
    async (isSecure) => {
      const variable =
        'variable "pools" {\n  default = { a = { encrypt = true, subnet_id = "/nodes" }, b = { size = "x" } }\n}\n'
      const { inputs } = await migrateCompletely(variable + printCall('pools = var.pools'), [
        OLD_VERSION,
        printNewVersion({ isSecure }),
      ])
      expect(inputs[0]).toContain('{ for name, value in item : "secure" => value if name == "encrypt" }')
    },
  )

  test('converts a variable that has no value', async () => {
    const variable = 'variable "pools" {\n  type = map(object({ encrypt = bool }))\n}\n'
    const { inputs, stepNames } = await migrateFiles(variable + printCall('pools = var.pools'), VERSIONS)
    expect([inputs, stepNames]).toEqual([
      ['pools = { for key, item in var.pools : key => merge(item, { secure = item.encrypt }) }'],
      [],
    ])
  })

  test('converts the element of a call with for_each', async () => {
    const clusters = 'for_each = { east = { pools = { a = { encrypt = true } } }, west = { pools = null } }'
    const versions = VERSIONS.map((text) => text.replace('default = {}', 'default = {}\n  nullable = false'))
    const { inputs } = await migrateCompletely(printCall(clusters, 'pools = each.value.pools'), versions)
    expect(inputs[1]).toMatch(/^pools = each.value.pools == null \? null : \{ for key, item in each.value.pools/)
  })
})

describe('the layout of the call', () => {
  const printSizeVersion = (declaration, reference) =>
    printPoolModule(declaration, `name = "web"\nvm_size = ${reference}`)
  const versions = [
    printSizeVersion('variable "size" {\n  default = "small"\n}', 'var.size'),
    printSizeVersion('variable "pool" {\n  type = object({ size = string })\n}', 'var.pool.size'),
  ]

  test('wraps a heredoc', async () => {
    const { edited } = await migrateCompletely(printCall('size = <<-EOT', '  large', 'EOT'), versions)
    expect(edited['main.tf']).toContain('pool = { size = (<<-EOT\n    large\n  EOT\n) }')
  })

  test('edits an input that an override file repeats', async () => {
    const files = { 'main.tf': printCall('size = "large"'), 'main_override.tf': 'module "aks" {\n  size = "huge"\n}\n' }
    const { edited, inputs } = await migrateCompletely(files, versions)
    expect([inputs, edited['main_override.tf']]).toEqual([
      ['pool = { size = "large" }'],
      'module "aks" {\n  pool = { size = "huge" }\n}\n',
    ])
  })

  test('edits a call in a local module once, for all the roots that share it', async () => {
    const printRoot = (size) =>
      `provider "azurerm" {}\nmodule "platform" {\n  source = "../shared"\n  size = "${size}"\n}\n`
    const files = {
      'dev/main.tf': printRoot('small'),
      'prod/main.tf': printRoot('large'),
      'shared/main.tf': `variable "size" {}\n${printCall('size = var.size')}`,
    }
    const { edited } = await migrateCompletely(files, versions, { address: 'module.platform.module.aks' })
    expect(edited).toEqual({
      ...files,
      'shared/main.tf': `variable "size" {}\n${printCall('pool = { size = var.size }').replace('1.0.0', '2.0.0')}`,
    })
  })

  test('keeps the call valid while it has no instance', async () => {
    const { inputs } = await migrateCompletely(printCall('for_each = {}', 'size = each.value'), versions)
    expect(inputs).toEqual(['for_each = {}', 'pool = { size = each.value }'])
  })
})

describe('a Terragrunt unit', () => {
  const printUnit = (inputs, include = '') =>
    `${include}terraform {\n  source = "tfr:///acme/aks/azurerm?version=1.0.0"\n}\n\ninputs = ${inputs}\n`
  const options = { address: '' }

  test('renames its inputs, with the outputs of a dependency', async () => {
    const unit = printUnit(
      '{\n  pools = { a = { encrypt = true, subnet_id = dependency.network.outputs.id } } # kept\n}',
    )
    const { edited } = await migrateCompletely(
      { 'terragrunt.hcl': unit },
      [OLD_VERSION, printNewVersion({ name: 'agents' })],
      options,
    )
    expect(edited['terragrunt.hcl']).toContain(
      'agents = { a = { secure = true, subnet = { id = dependency.network.outputs.id } } } # kept',
    )
  })

  test('converts an inherited input in the unit, and leaves the shared file alone', async () => {
    const files = {
      'root.hcl': 'inputs = {\n  pools = { a = { encrypt = true } }\n}\n',
      'prod/terragrunt.hcl': printUnit('{}', 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n'),
    }
    const { edited } = await migrateCompletely(files, VERSIONS, options)
    expect(edited['root.hcl']).toBe(files['root.hcl'])
    expect(edited['prod/terragrunt.hcl']).toContain('  expose = true\n')
    expect(edited['prod/terragrunt.hcl']).toContain(
      'pools = { for key, item in include.root.inputs.pools : key => merge(item, { secure = item.encrypt }) }',
    )
  })

  test('renames an input that comes from a file which it reads', async () => {
    const files = {
      'common.hcl': 'locals {\n  pools = { a = { encrypt = true } }\n}\n',
      'terragrunt.hcl': printUnit('merge(read_terragrunt_config("common.hcl").locals, { other = 1 })'),
    }
    const { edited } = await migrateCompletely(files, [OLD_VERSION, printNewVersion({ name: 'agents' })], options)
    expect(edited['common.hcl']).toBe(files['common.hcl'])
  })

  test('reports an input that a variable file sets', async () => {
    const files = { 'terragrunt.hcl': printUnit('{}'), 'terraform.tfvars': 'pools = { a = { encrypt = true } }\n' }
    const { edited, stepNames } = await migrateFiles(files, VERSIONS, options)
    expect(stepNames).toEqual(['removed-input pools[*].encrypt'])
    expect(edited['terragrunt.hcl']).toBe(files['terragrunt.hcl'].replace('1.0.0', '2.0.0'))
  })

  test('generates its moved blocks', async () => {
    const unit = printUnit('{ pools = { a = {} } }')
    const { edited } = await migrateCompletely(
      { 'terragrunt.hcl': unit },
      [OLD_VERSION, OLD_VERSION.replace('"this"', '"extra"')],
      options,
    )
    expect(edited['terragrunt.hcl']).toContain('generate "module_upgrade_moves" {')
  })
})
