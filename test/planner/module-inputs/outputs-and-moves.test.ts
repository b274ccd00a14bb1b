import { describe, expect, test } from 'vitest'
import { migrateFiles, printCall, printGroupModule, printPoolModule } from '../../support/module-upgrade.ts'

const GROUP = 'azurerm_resource_group.this'
const printOutputs = (outputs) =>
  Object.entries(outputs)
    .map(([name, value]) => `output "${name}" {\n  value = ${value}\n}\n`)
    .join('')
const printVersion = (outputs) => printGroupModule(printOutputs(outputs), 'managed_by = "platform"')

describe('outputs', () => {
  test.each([
    ['module.aks.group_id', '', 'module.aks.resource_id'],
    ['"${module.aks["group_id"]}/x"', '', '"${module.aks.resource_id}/x"'],
    ['module.aks[0].group_id', 'count = 1', 'module.aks[0].resource_id'],
    ['module.aks[*].group_id', 'count = 2', 'module.aks[*].resource_id'],
    [
      '{ for key, cluster in module.aks : key => cluster.group_id }',
      'for_each = toset(["a"])',
      '{ for key, cluster in module.aks : key => cluster.resource_id }',
    ],
    ['local.cluster.group_id', '', 'local.cluster.resource_id'],
  ])('renames %s', async (reference, repetition, expected) => {
    const text = `${printCall(repetition)}locals {\n  cluster = module.aks\n}\n${printOutputs({ id: reference })}`
    const { edited, stepNames } = await migrateFiles(text, [
      printVersion({ group_id: `${GROUP}.id` }),
      printVersion({ group_name: `${GROUP}.name`, resource_id: `${GROUP}.id` }),
    ])
    expect(edited['main.tf']).toContain(printOutputs({ id: expected }))
    expect(stepNames).toEqual([])
  })

  test.each([
    [{ owner: `${GROUP}.managed_by` }, 'owner', { name: `${GROUP}.name`, manager: `${GROUP}.managed_by` }, 'manager'],
    [{ id: `${GROUP}.id` }, 'id', { group: `{ key = ${GROUP}.id }` }, 'group.key'],
    [{ id: `${GROUP}.id` }, 'id', { resource: GROUP }, 'resource.id'],
    [{ ids: `[${GROUP}.id]` }, 'ids[0]', { id: `${GROUP}.id` }, 'id'],
    [{ group: `${GROUP}.id` }, 'group', { group: `{ id = ${GROUP}.id }` }, 'group.id'],
  ])('finds the successor of %j', async (oldOutputs, reference, newOutputs, expected) => {
    const text = printCall() + printOutputs({ value: `module.aks.${reference}` })
    const { edited } = await migrateFiles(text, [printVersion(oldOutputs), printVersion(newOutputs)])
    expect(edited['main.tf']).toContain(`value = module.aks.${expected}\n`)
  })

  test('marks a root output as sensitive if the output that it reads now is', async () => {
    const version = printVersion({ id: `${GROUP}.id`, name: `${GROUP}.name` })
    const text = printCall() + printOutputs({ id: '"${module.aks.id}/x"', name: 'module.aks.name' })
    const { edited } = await migrateFiles(text, [version, version.replace('.id\n', '.id\n  sensitive = true\n')])
    expect(edited['main.tf']).toContain('/x"\n  sensitive = true\n}\n' + printOutputs({ name: 'module.aks.name' }))
  })

  test.each([
    [
      'terragrunt.hcl',
      (path) => `dependency "aks" {\n  config_path = "${path}"\n}\ninputs = { id = dependency.aks.outputs.group_id }\n`,
    ],
    [
      'terragrunt.hcl.json',
      (path) =>
        `{\n"dependency": { "aks": { "config_path": "${path}" } },\n"inputs": {\n"id": "\${dependency.aks.outputs.group_id}" } }`,
    ],
  ])('reports a renamed output that the %s of another unit reads', async (fileName, printReader) => {
    const files = {
      'aks/terragrunt.hcl': 'terraform {\n  source = "tfr:///acme/aks/azurerm?version=1.0.0"\n}\n',
      [`apps/${fileName}`]: printReader('../aks'),
      [`other/${fileName}`]: printReader('../elsewhere'),
    }
    const versions = [printVersion({ group_id: `${GROUP}.id` }), printVersion({ resource_id: `${GROUP}.id` })]
    const { manualSteps } = await migrateFiles(files, versions, { address: '', roots: ['aks'] })
    expect(manualSteps).toMatchObject([
      {
        nextStep: 'Read resource_id in its place once this unit is applied.',
        location: { file: expect.stringContaining('apps'), line: 4 },
      },
    ])
  })

  test('reports an output without a successor, although another has an equal value', async () => {
    const text = printCall() + printOutputs({ value: 'module.aks.owner' })
    const { manualSteps } = await migrateFiles(text, [
      printVersion({ owner: `${GROUP}.managed_by` }),
      printVersion({ name: `${GROUP}.name` }),
    ])
    expect(manualSteps).toMatchObject([
      { kind: 'removed-output', names: ['owner'], effect: 'invalid', location: { line: 7 } },
    ])
  })
})

describe('moved blocks', () => {
  const POOL = 'azurerm_kubernetes_cluster_node_pool'
  const listMoves = ({ edited }) =>
    [...edited['main.tf'].matchAll(/from = (.*)\n +to += (.*)/g)].map(([, from, to]) => `${from} ${to}`)
  const printPools = (name) => printPoolModule('', 'for_each = toset(["a", "b"])\nname = each.key', name)

  test('moves a renamed block in each instance of the call', async () => {
    const result = await migrateFiles(printCall('count = 2'), [printPools('old'), printPools('new')])
    expect(listMoves(result)).toEqual(
      [0, 1].map((index) => `module.aks[${index}].${POOL}.old module.aks[${index}].${POOL}.new`),
    )
    expect(result.differences).toEqual([])
  })

  test('adds none where the module has its own', async () => {
    const moved = `moved {\n  from = ${POOL}.old\n  to = ${POOL}.new\n}\n`
    const result = await migrateFiles(printCall(), [printPools('old'), printPools('new') + moved])
    expect([listMoves(result), result.differences]).toEqual([[], []])
  })

  test('pairs renamed blocks by the names of their objects', async () => {
    const printPair = (...labels) =>
      labels.map((label, index) => printPoolModule('', `name = "pool${index}"`, label)).join('')
    const result = await migrateFiles(printCall(), [printPair('a', 'b'), printPair('d', 'c')])
    expect(listMoves(result)).toEqual([
      `module.aks.${POOL}.a module.aks.${POOL}.d`,
      `module.aks.${POOL}.b module.aks.${POOL}.c`,
    ])
  })

  test('adds none for an object that is replaced by another', async () => {
    const result = await migrateFiles(printCall(), [
      printPoolModule('', 'name = "web"', 'old'),
      printPoolModule('', 'name = "api"', 'new'),
    ])
    expect(listMoves(result)).toEqual([])
  })

  test('adds none for an instance key that is unknown', async () => {
    const variable = 'variable "subnet" {\n  type = string\n}\n'
    const result = await migrateFiles(variable + printCall('subnet = var.subnet'), [
      printPoolModule(variable, 'for_each = toset([var.subnet])\nname = "web"\nvnet_subnet_id = each.value'),
      printPoolModule(variable, 'for_each = { nodes = var.subnet }\nname = "web"\nvnet_subnet_id = each.value'),
    ])
    expect(listMoves(result)).toEqual([])
    expect(result.differences).not.toEqual([])
  })
})
