import { describe, expect, test } from 'vitest'
import { migrateFiles, printCall, printGroupModule, printPoolModule } from '../../support/module-upgrade.ts'

const printVariable = (name, type, defaultText?) =>
  `variable "${name}" {\n  type = ${type}\n${defaultText === undefined ? '' : `  default = ${defaultText}\n`}}\n`
const printPool = (variables, body) => printPoolModule(variables.join(''), `name = "web"\n${body}`)
const POOL = 'module.aks.azurerm_kubernetes_cluster_node_pool.this'
const SUBNET = 'data "azurerm_subnet" "nodes" {\n  name = "nodes"\n}\n'

/** Expects that the edits give `inputs`, and that nothing is left to a person or differs afterwards. */
function expectComplete(result, inputs) {
  expect(result.inputs).toEqual(inputs)
  expect([result.stepNames, result.differences]).toEqual([[], []])
}

describe('renamed inputs', () => {
  test('pairs by the argument, across a rename by the provider, and not by a similar name', async () => {
    const result = await migrateFiles(
      printCall('# sized for ingress', 'size = "Standard_D4s_v3" # keep', 'encrypt = true'),
      [
        printPool(
          [printVariable('size', 'string'), printVariable('encrypt', 'bool')],
          'vm_size = var.size\nenable_host_encryption = var.encrypt',
        ),
        printPool(
          [
            printVariable('sku', 'string'),
            printVariable('disk_size', 'number', null),
            printVariable('secure', 'bool', false),
            printVariable('encrypted', 'bool', false),
          ],
          'vm_size = var.sku\nos_disk_size_gb = var.disk_size\nhost_encryption_enabled = var.secure\nfips_enabled = var.encrypted',
        ),
      ],
      { from: '3.62.1' },
    )
    expectComplete(result, ['# sized for ingress', 'sku = "Standard_D4s_v3" # keep', 'secure = true'])
    expect(result.changes.map(({ description }) => description)).toEqual([
      'Rename size to sku',
      'Rename encrypt to secure',
    ])
  })

  test.each([
    ['true', 'false'],
    ['var.locked', '!var.locked'],
    ['!var.locked', 'var.locked'],
    ['var.locked && true', '!(var.locked && true)'],
  ])('inverts %s', async (expression, expected) => {
    const result = await migrateFiles(printVariable('locked', 'bool') + printCall(`public = ${expression}`), [
      printPool([printVariable('public', 'bool', false)], 'node_public_ip_enabled = var.public'),
      printPool([printVariable('private', 'bool', true)], 'node_public_ip_enabled = !var.private'),
    ])
    expectComplete(result, [`private = ${expected}`])
  })

  test('keeps the expression of a switch whose value equals the default', async () => {
    const result = await migrateFiles(printVariable('on', 'bool', true) + printCall('enable_group = var.on'), [
      printGroupModule(printVariable('enable_group', 'bool', true), 'count = var.enable_group ? 1 : 0'),
      printGroupModule(printVariable('skip', 'bool', false), 'count = var.skip ? 0 : 1'),
    ])
    expectComplete(result, ['skip = !var.on'])
  })

  test('follows inputs through locals and nested modules', async () => {
    const result = await migrateFiles(printCall('size = "large"'), [
      printPool([printVariable('size', 'string', '"small"')], 'vm_size = var.size'),
      {
        'main.tf': `${printVariable('sku', 'string', '"small"')}locals {\n  settings = { size = var.sku }\n}\nmodule "pool" {\n  source = "./pool"\n  settings = local.settings\n}\n`,
        'pool/main.tf': printPool([printVariable('settings', 'any')], 'vm_size = var.settings.size'),
      },
    ])
    expectComplete(result, ['sku = "large"'])
    expect(result.edited['main.tf']).toContain(
      `to   = module.aks.module.pool.azurerm_kubernetes_cluster_node_pool.this`,
    )
  })

  test('copies an input that is split in two', async () => {
    const result = await migrateFiles(printVariable('name', 'string') + printCall('name = var.name'), [
      printGroupModule(printVariable('name', 'string'), 'name = var.name\nmanaged_by = "${var.name}-owner"'),
      printGroupModule(
        printVariable('name', 'string') + printVariable('owner', 'string'),
        'name = var.name\nmanaged_by = var.owner',
      ),
    ])
    expectComplete(result, ['name = var.name', 'owner = "${var.name}-owner"'])
  })
})

describe('wrapped inputs', () => {
  const oldSubnet = printPool([printVariable('subnet_id', 'string', null)], 'vnet_subnet_id = var.subnet_id')

  test('wraps an unknown value in an object', async () => {
    const result = await migrateFiles(SUBNET + printCall('subnet_id = data.azurerm_subnet.nodes.id'), [
      oldSubnet,
      printPool(
        [printVariable('subnet', 'object({ id = string })', null)],
        'vnet_subnet_id = try(var.subnet.id, null)',
      ),
    ])
    expectComplete(result, ['subnet = { id = data.azurerm_subnet.nodes.id }'])
  })

  test('unwraps an object', async () => {
    const result = await migrateFiles(printCall('subnet = { id = "/nodes" }'), [
      printPool([printVariable('subnet', 'object({ id = string })')], 'vnet_subnet_id = var.subnet.id'),
      oldSubnet,
    ])
    expectComplete(result, ['subnet_id = "/nodes"'])
  })

  test('wraps in a list, and guards a value that is null in one environment', async () => {
    const files = {
      'main.tf': printVariable('zone', 'string', null) + printCall('zone = var.zone'),
      'prod.tfvars': 'zone = "1"\n',
      'dev.tfvars': 'zone = null\n',
    }
    const result = await migrateFiles(files, [
      printPool([printVariable('zone', 'string', null)], 'zones = var.zone == null ? null : [var.zone]'),
      printPool([printVariable('zones', 'list(string)', null)], 'zones = var.zones'),
    ])
    expect(result.inputs[0]).toMatch(/^zones = (var.zone == null \? null : \[var.zone\]|compact\(\[var.zone\]\))$/)
    expect(result.differences).toEqual([])
  })

  test('gathers several inputs in one object, and drops the switch that it replaces', async () => {
    const result = await migrateFiles(printCall('tuned = true', 'surge = "33%"', 'drain = 5'), [
      printPool(
        [
          printVariable('tuned', 'bool', false),
          printVariable('surge', 'string', null),
          printVariable('drain', 'number', null),
        ],
        'dynamic "upgrade_settings" {\nfor_each = var.tuned ? [1] : []\ncontent {\nmax_surge = var.surge\ndrain_timeout_in_minutes = var.drain\n}\n}',
      ),
      printPool(
        [printVariable('upgrade', 'object({ max = string, minutes = number })', null)],
        'dynamic "upgrade_settings" {\nfor_each = var.upgrade[*]\ncontent {\nmax_surge = upgrade_settings.value.max\ndrain_timeout_in_minutes = upgrade_settings.value.minutes\n}\n}',
      ),
    ])
    expectComplete(result, ['upgrade = { max = "33%", minutes = 5 }'])
  })

  test('converts a list to a map, and moves the instances', async () => {
    const type = 'object({ name = string })'
    const result = await migrateFiles(printCall('pools = [{ name = "web" }, { name = "api" }]'), [
      printPoolModule(
        printVariable('pools', `list(${type})`),
        'count = length(var.pools)\nname = var.pools[count.index].name',
      ),
      printPoolModule(printVariable('pools', `map(${type})`), 'for_each = var.pools\nname = each.value.name'),
    ])
    expectComplete(result, ['pools = { for item in [{ name = "web" }, { name = "api" }] : item.name => item }'])
    expect(result.edited['main.tf']).toContain(`from = ${POOL}[1]\n  to   = ${POOL}["api"]`)
  })
})

describe('defaults', () => {
  test('writes out the changed defaults that the caller relies on', async () => {
    const printVersion = (size, pods, unused) =>
      printPool(
        [
          printVariable('size', 'string', size),
          printVariable('pods', 'number', pods),
          printVariable('unused', 'number', unused),
        ],
        'vm_size = var.size\nmax_pods = var.pods',
      )
    const result = await migrateFiles(printCall('pods = 60'), [
      printVersion('"small"', 30, 1),
      printVersion('"large"', 250, 2),
    ])
    expectComplete(result, ['pods = 60', 'size = "small"'])
  })

  test('sets a renamed input whose default changed, and a new one that replaces a constant', async () => {
    const result = await migrateFiles(printCall(), [
      printPool([printVariable('size', 'string', '"small"')], 'vm_size = var.size\nos_sku = "Ubuntu"'),
      printPool(
        [printVariable('sku', 'string', '"large"'), printVariable('os', 'string')],
        'vm_size = var.sku\nos_sku = var.os',
      ),
    ])
    expectComplete(result, ['os = "Ubuntu"', 'sku = "small"'])
  })

  test('turns off a resource that a new default creates', async () => {
    const pool = printPool([], '')
    const result = await migrateFiles(printCall(), [
      pool,
      pool + printGroupModule(printVariable('monitoring', 'bool', true), 'count = var.monitoring ? 1 : 0'),
    ])
    expectComplete(result, ['monitoring = false'])
  })

  test('turns a switch into the constant that the new version compares with', async () => {
    const result = await migrateFiles(printCall('spot = true'), [
      printPool([printVariable('spot', 'bool', false)], 'priority = var.spot ? "Spot" : "Regular"'),
      printPool([printVariable('tier', 'string', '"normal"')], 'priority = var.tier == "cheap" ? "Spot" : "Regular"'),
    ])
    expectComplete(result, ['tier = "cheap"'])
  })

  test('turns a switch that differs between environments into a conditional', async () => {
    const files = {
      'main.tf': printVariable('spot', 'bool') + printCall('spot = var.spot'),
      'dev.tfvars': 'spot = true\n',
      'prod.tfvars': 'spot = false\n',
    }
    const result = await migrateFiles(files, [
      printPool([printVariable('spot', 'bool', false)], 'priority = var.spot ? "Spot" : "Regular"'),
      printPool([printVariable('priority', 'string', '"Regular"')], 'priority = var.priority'),
    ])
    expectComplete(result, ['priority = var.spot ? "Spot" : "Regular"'])
  })

  test('restores what the old version did with null, and a unit that it appended', async () => {
    const result = await migrateFiles(
      printVariable('percent', 'number', 33) + printCall('disk = null', 'percent = var.percent'),
      [
        printPool(
          [printVariable('disk', 'string'), printVariable('percent', 'number')],
          'os_disk_type = coalesce(var.disk, "Ephemeral")\nupgrade_settings {\nmax_surge = "${var.percent}%"\n}',
        ),
        printPool(
          [printVariable('disk', 'string'), printVariable('surge', 'string')],
          'os_disk_type = var.disk\nupgrade_settings {\nmax_surge = var.surge\n}',
        ),
      ],
    )
    expectComplete(result, ['disk = "Ephemeral"', 'surge = "${var.percent}%"'])
  })

  test('takes a newly required input from state, where the old version looked it up', async () => {
    const attributes = { id: '/group', name: 'platform', location: 'northeurope' }
    const resource = {
      module: 'module.aks',
      mode: 'managed',
      type: 'azurerm_resource_group',
      name: 'this',
      instances: [{ attributes }],
    }
    const versions = [
      printGroupModule(
        'data "azurerm_resource_group" "hub" {\n  name = "hub"\n}',
        'location = data.azurerm_resource_group.hub.location',
      ),
      printGroupModule(printVariable('location', 'string'), 'location = var.location'),
    ]
    const state = { version: 4, resources: [resource] }
    expectComplete(await migrateFiles({ 'main.tf': printCall(), 'state.json': state }, versions), [
      'location = "northeurope"',
    ])
  })

  test('moves the data source of a newly required input to the caller', async () => {
    const group = printVariable('group', 'string')
    const lookup = 'data "azurerm_resource_group" "hub" {\n  name = var.group\n}\n'
    const result = await migrateFiles(group + printCall('group = var.group'), [
      printGroupModule(
        group + lookup + printVariable('location', 'string', null),
        'location = coalesce(var.location, data.azurerm_resource_group.hub.location)',
      ),
      printGroupModule(printVariable('location', 'string'), 'location = var.location'),
    ])
    expectComplete(result, ['location = data.azurerm_resource_group.aks_location.location'])
    expect(result.edited['main.tf']).toContain(
      'data "azurerm_resource_group" "aks_location" {\n  name = var.group\n}\n',
    )
  })

  test('reports a newly required input whose value nothing shows', async () => {
    const result = await migrateFiles(printCall(), [
      printGroupModule('', 'managed_by = timestamp()'),
      printGroupModule(printVariable('owner', 'string'), 'managed_by = var.owner'),
    ])
    expect([result.inputs, result.stepNames]).toEqual([[], ['required-input owner']])
  })

  test('does not turn off a resource to hide a change to it', async () => {
    const printVersion = (text) =>
      `${printVariable('on', 'bool', true)}resource "terraform_data" "this" {\ncount = var.on ? 1 : 0\ninput = "${text}"\n}\n${printPool([], '')}`
    expect((await migrateFiles(printCall(), [printVersion('old'), printVersion('new')])).inputs).toEqual([])
  })

  test('does not write out the empty string that state holds for an unset argument', async () => {
    const attributes = { id: '/cluster', node_os_channel_upgrade: '' }
    const resource = {
      module: 'module.aks',
      mode: 'managed',
      type: 'azurerm_kubernetes_cluster',
      name: 'this',
      instances: [{ attributes }],
    }
    const printCluster = (body) => `resource "azurerm_kubernetes_cluster" "this" {\n  ${body}\n}\n`
    const result = await migrateFiles(
      { 'main.tf': printCall(), 'state.json': { version: 4, resources: [resource] } },
      [
        printCluster(''),
        printVariable('channel', 'string', null) + printCluster('node_os_upgrade_channel = var.channel'),
      ],
      { from: '3.62.1' },
    )
    expect(result.inputs).toEqual([])
    expect(result.differences).toContain('update module.aks.azurerm_kubernetes_cluster.this node_os_upgrade_channel')
  })

  test("never writes out a value that comes from the caller's variable", async () => {
    const files = {
      'main.tf': printVariable('owner', 'string') + printCall('owner = var.owner'),
      'terraform.tfvars': 'owner = "canary"\n',
    }
    const result = await migrateFiles(files, [
      printGroupModule(printVariable('owner', 'string'), 'managed_by = base64encode(var.owner)'),
      printGroupModule(printVariable('encoded', 'string', null), 'managed_by = var.encoded'),
    ])
    expect(JSON.stringify([result.edited['main.tf'], result.changes, result.manualSteps])).not.toMatch(
      /canary|Y2FuYXJ5/,
    )
    expect([result.inputs, result.stepNames]).toEqual([['owner = var.owner'], ['removed-input owner']])
  })

  test('maps a value that the provider has renamed', async () => {
    const printVersion = () =>
      `${printVariable('tier', 'string')}resource "azurerm_kubernetes_cluster" "this" {\n  sku_tier = var.tier\n}\n`
    const files = { 'main.tf': printVariable('tier', 'string', '"Paid"') + printCall('tier = var.tier') }
    const result = await migrateFiles(files, [printVersion(), printVersion()], { from: '3.40.0' })
    expect(result.inputs).toEqual(['tier = var.tier == "Paid" ? "Standard" : var.tier'])
  })
})

describe('inputs that are not carried over', () => {
  const versions = [
    printPool([printVariable('fips', 'bool', false), printVariable('note', 'any', null)], 'fips_enabled = var.fips'),
    printPool([], ''),
  ]

  test('removes those without an effect, and keeps their comments', async () => {
    const result = await migrateFiles(printCall('fips = false # audited', 'note = [', '  "a", # first', ']'), versions)
    expectComplete(result, ['# audited', '# first'])
  })

  test('leaves one that has an effect, and names it and the call', async () => {
    const { inputs, manualSteps } = await migrateFiles(printCall('fips = true'), versions)
    expect(inputs).toEqual(['fips = true'])
    expect(manualSteps).toMatchObject([
      { kind: 'removed-input', names: ['fips'], effect: 'invalid', location: { line: 5 } },
    ])
    expect(manualSteps[0].reason).toBe(
      `The new version of module.aks has no input fips, and without it would change fips_enabled of ${POOL}.`,
    )
  })

  test('leaves one whose value is unknown', async () => {
    const result = await migrateFiles(printVariable('fips', 'bool') + printCall('fips = var.fips'), versions)
    expect([result.inputs, result.stepNames]).toEqual([['fips = var.fips'], ['removed-input fips']])
  })

  test('makes no edit where the new version ties two settings together', async () => {
    const secure = printVariable('secure', 'bool', false)
    const result = await migrateFiles(printCall('secure = true', 'fips = false'), [
      printPool(
        [secure, printVariable('fips', 'bool', true)],
        'host_encryption_enabled = var.secure\nfips_enabled = var.secure && var.fips',
      ),
      printPool([secure], 'host_encryption_enabled = var.secure\nfips_enabled = var.secure'),
    ])
    expect([result.inputs, result.stepNames]).toEqual([['secure = true', 'fips = false'], ['removed-input fips']])
  })

  test('makes no edit where a resource moves to another type', async () => {
    const moved = 'moved {\n  from = azurerm_kubernetes_cluster_node_pool.this\n  to = azapi_resource.this\n}\n'
    const result = await migrateFiles(printCall('fips = true'), [
      versions[0],
      `${moved}resource "azapi_resource" "this" {\n  name = "web"\n}\n`,
    ])
    expect([result.inputs, result.stepNames]).toEqual([['fips = true'], ['removed-input fips']])
  })

  test('reports a value that a new validation refuses', async () => {
    const validation = 'validation {\ncondition = var.pods >= 50\nerror_message = "Too few."\n}'
    const result = await migrateFiles(printCall('pods = 30'), [
      printPool([printVariable('pods', 'number')], 'max_pods = var.pods'),
      printPool([printVariable('pods', `number\n${validation}`)], 'max_pods = var.pods'),
    ])
    expect([result.inputs, result.stepNames]).toEqual([['pods = 30'], ['rejected-input pods']])
  })
})
