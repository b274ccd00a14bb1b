import { describe, expect, test } from 'vitest'
import { previewEdits } from '../../../src/planner/patches/preview-edits.ts'
import { collapseWhitespace } from '../../support/assess-files.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import {
  getDashboardAttributes,
  migrateFiles,
  PROVIDERS_ID,
  renderDashboard,
  renderState,
} from '../../support/migrations.ts'

const DASHBOARD_STATE = renderState([['azurerm_dashboard', 'main', getDashboardAttributes()]])
const REMOVED_BLOCK = 'removed {\n  from = azurerm_dashboard.main\n\n  lifecycle {\n    destroy = false\n  }\n}'
const listPatchNames = ({ patchSet }) => patchSet.patches.map(({ name }) => name)
const renderFirewallRule = (serverName = '"orders"') => `resource "azurerm_sql_firewall_rule" "main" {
  name                = "office"
  resource_group_name = "shop"
  server_name         = ${serverName}
  start_ip_address    = "203.0.113.1"
  end_ip_address      = "203.0.113.1"
}
`
const STATIC_SITE =
  'resource "azurerm_static_site" "main" {\n  name = "web"\n  resource_group_name = "shop"\n  location = "westeurope"\n}\n'
const SQL_SERVER = `resource "azurerm_sql_server" "main" {
  name = "orders"
  resource_group_name = "shop"
  location = "westeurope"
  version = "12.0"
  administrator_login = "admin1"
  administrator_login_password = var.password
}
variable "password" { sensitive = true }
`

describe('the patches', () => {
  test('the first forgets and imports on the release in use, and the second moves the pin', async () => {
    const result = await migrateFiles({ 'main.tf': renderDashboard(), 'terraform.tfstate': DASHBOARD_STATE })
    const [first, second] = result.steps
    const resource = renderDashboard().replace('azurerm_dashboard', 'azurerm_portal_dashboard')
    expect(result.verdict).toBe('safe-with-edits')
    expect(listPatchNames(result)).toEqual(['0001-migrate-types-azurerm-3.62.1.patch', '0002-azurerm-4.74.0.patch'])
    expect(first['versions.tf']).toBe(result.files['versions.tf'])
    expect(first['main.tf']).toBe(
      `${resource}\n${REMOVED_BLOCK}\n\nimport {\n  to = azurerm_portal_dashboard.main\n  id = "${getDashboardAttributes().id}"\n}\n`,
    )
    expect(second['main.tf']).toBe(`${resource}\n${REMOVED_BLOCK}\n`)
    expect(second['versions.tf']).toContain('"4.74.0"')
  })

  test('a target that still has the type gets no migration', async () => {
    const result = await migrateFiles({ 'main.tf': renderDashboard() }, { to: '3.117.1' })
    expect(result.steps.map((files) => files['main.tf'])).toEqual([renderDashboard()])
  })

  test('the first moves the pin if the release in use lacks the successor', async () => {
    const result = await migrateFiles({ 'main.tf': renderDashboard() }, { from: '2.99.0' })
    expect(listPatchNames(result)).toEqual(['0001-migrate-types-azurerm-3.117.1.patch', '0002-azurerm-4.74.0.patch'])
    expect(result.steps[0]['versions.tf']).toContain('"3.117.1"')
    expect(result.root.recommendation.path).toEqual(['3.117.1', '4.74.0'])
  })

  test('types that no single release can migrate get one patch each', async () => {
    const result = await migrateFiles({ 'main.tf': renderDashboard() + STATIC_SITE }, { to: '5.2.0' })
    expect(result.verdict).toBe('safe-with-edits')
    expect(result.steps.map((files) => files['main.tf'].match(/(?<=to = )\w+/g))).toEqual([
      ['azurerm_portal_dashboard'],
      ['azurerm_static_web_app'],
      null,
    ])
  })

  test('types that one release can migrate share a patch', async () => {
    const result = await migrateFiles({ 'main.tf': renderDashboard() + STATIC_SITE }, { from: '3.117.1', to: '5.2.0' })
    expect(listPatchNames(result)).toEqual(['0001-migrate-types-azurerm-3.117.1.patch', '0002-azurerm-5.2.0.patch'])
  })

  test('a successor that is removed in turn is migrated again', async () => {
    const capture = `resource "azurerm_packet_capture" "main" {
      name = "trace"
      resource_group_name = "shop"
      network_watcher_name = "west"
      target_resource_id = "${PROVIDERS_ID}/Microsoft.Compute/virtualMachines/jump"
      storage_location { file_path = "/trace.cap" }
    }\n`
    const { steps, verdict } = await migrateFiles({ 'main.tf': capture }, { from: '2.99.0', to: '5.2.0' })
    expect(verdict).toBe('safe-with-edits')
    expect(steps.map((files) => /resource "(\w+)"/.exec(files['main.tf'])[1])).toEqual([
      'azurerm_network_packet_capture',
      'azurerm_virtual_machine_packet_capture',
      'azurerm_virtual_machine_packet_capture',
    ])
  })

  test('with stepwise, a later step keeps the migration', async () => {
    const result = await migrateFiles({ 'main.tf': renderFirewallRule() }, { from: '2.99.0', stepwise: true })
    expect(listPatchNames(result)).toEqual([
      '0001-migrate-types-azurerm-2.99.0.patch',
      '0002-azurerm-3.117.1.patch',
      '0003-azurerm-4.74.0.patch',
    ])
    expect(result.steps[1]['main.tf']).toBe(result.steps[2]['main.tf'])
  })

  test('a server that may have public access disabled is migrated, and needs review', async () => {
    const endpoint = 'resource "azurerm_private_endpoint" "main" {\n  count = 0\n}\n'
    const { steps, patchSet } = await migrateFiles({ 'main.tf': SQL_SERVER + endpoint })
    expect(steps[0]['main.tf']).toContain('resource "azurerm_mssql_server"')
    expect(patchSet.targets[0].remaining).toContainEqual(
      expect.objectContaining({ id: 'successor-enables-public-access', impact: 'needs-review' }),
    )
  })

  test('a data source changes type in the patch that moves the pin', async () => {
    const { steps } = await migrateFiles({
      'main.tf': `data "azurerm_sql_server" "main" {\n  name = "orders"\n  resource_group_name = "shop"\n}\noutput "host" { value = data.azurerm_sql_server.main.fqdn }\n`,
    })
    expect(steps).toHaveLength(1)
    expect(steps[0]['main.tf']).toContain('data.azurerm_mssql_server.main.fully_qualified_domain_name')
  })

  test('the interactive planner previews the rewritten block', async () => {
    const { project } = await migrateFiles({ 'main.tf': renderDashboard() })
    expect(await previewEdits(project, project.workspace.roots, '4.74.0')).toMatchObject([
      { id: '4.0.0/dashboard', diffs: [expect.stringContaining('+resource "azurerm_portal_dashboard"')] },
    ])
  })

  test('a lock file on the release in use is left to the second patch', async () => {
    const lock =
      'provider "registry.terraform.io/hashicorp/azurerm" {\n  version     = "3.62.1"\n  constraints = "~> 3.0"\n}\n'
    const { patchSet } = await migrateFiles(
      {
        'versions.tf': renderVersionPin('~> 3.0'),
        'main.tf': renderDashboard(),
        '.terraform.lock.hcl': lock,
      },
      { executable: 'terraform' },
    )
    expect(patchSet.patches.map(({ changes }) => changes.length)).toEqual([1, 3])
  })

  test('CRLF line endings and a comment after the block are kept', async () => {
    const text = renderDashboard().replace(/\}\n$/, '} # keep: owned by ops\n').replaceAll('\n', '\r\n')
    const { steps } = await migrateFiles({ 'main.tf': text })
    expect(steps[0]['main.tf']).toContain('} # keep: owned by ops\r\n\r\nremoved {\r\n')
    expect(steps[0]['main.tf']).not.toMatch(/(?<!\r)\n/)
  })
})

describe('references', () => {
  test('expressions and depends_on follow the block, and moved keeps the type that state has', async () => {
    const moved = 'moved {\n  from = azurerm_dashboard.old\n  to   = azurerm_dashboard.main\n}\n'
    const { steps } = await migrateFiles({
      'main.tf': renderDashboard(),
      'other.tf': `${moved}output "id" {\n  value = "\${azurerm_dashboard.main.id}/x"\n  depends_on = [azurerm_dashboard.main]\n}\n`,
      'json.tf.json':
        '{"output": {"name": {"value": "${azurerm_dashboard.main.name}", "depends_on": ["azurerm_dashboard.main"]}}}',
      'main.tftest.hcl':
        'run "a" {\n  assert {\n    condition = azurerm_dashboard.main.name != ""\n    error_message = "x"\n  }\n}\n',
    })
    expect(steps[0]['other.tf']).toContain(moved)
    const texts = [steps[0]['other.tf'].replace(moved, ''), steps[0]['json.tf.json'], steps[0]['main.tftest.hcl']]
    expect(texts.join().match(/azurerm_\w+/g)).toEqual(Array(5).fill('azurerm_portal_dashboard'))
  })

  test('a parent name becomes the id of the resource that it refers to', async () => {
    const server = `${SQL_SERVER}output "server" { value = azurerm_sql_firewall_rule.main.server_name }\n`
    const { steps, verdict } = await migrateFiles({
      'main.tf': renderFirewallRule('azurerm_sql_server.main.name'),
      'server.tf': server,
    })
    expect(verdict).toBe('safe-with-edits')
    expect(collapseWhitespace(steps[0]['main.tf'])).toContain('server_id = azurerm_mssql_server.main.id')
    expect(steps[0]['main.tf']).toContain('servers/${azurerm_mssql_server.main.name}/firewallRules/office"')
    expect(steps[0]['server.tf']).toContain('basename(azurerm_mssql_firewall_rule.main.server_id)')
    expect(
      Object.values(steps[0])
        .join()
        .match(/data "azurerm_client_config"/g),
    ).toHaveLength(1)
  })

  test('a reference that the successor lacks blocks the release', async () => {
    const { verdict, manual } = await migrateFiles({
      'main.tf': `data "azurerm_sql_database" "main" {\n  name = "a"\n  server_name = "b"\n  resource_group_name = "c"\n}\noutput "edition" { value = data.azurerm_sql_database.main.edition }\n`,
    })
    expect(verdict).toBe('unsafe')
    expect(manual).toContain('Check the spelling')
  })

  test('an earlier import block for the old type is replaced', async () => {
    const { steps } = await migrateFiles({
      'main.tf': `import {\n  to = azurerm_dashboard.main\n  id = "earlier"\n}\n\n${renderDashboard()}`,
      'terraform.tfstate': DASHBOARD_STATE,
    })
    expect(steps[0]['main.tf'].match(/^import/gm)).toHaveLength(1)
    expect(steps[0]['main.tf']).not.toContain('earlier')
  })
})

describe('import ids', () => {
  const MODULE_FILES = {
    'main.tf':
      'variable "stage" {}\nvariable "api_key" {}\nmodule "board" {\n  source = "./board"\n  for_each = toset(["a"])\n  name = "${var.stage}-${each.key}"\n}\n',
    'board/main.tf': `variable "name" {}\n${renderDashboard('var.name')}`,
  }

  test.each([
    [
      'count = var.size',
      '"board-${count.index}"',
      '{ for index in range(var.size) : index => index }',
      'board-${each.value}',
    ],
    ['for_each = var.size', 'each.key', 'var.size', '${each.key}'],
  ])('are built from the arguments under an unknown %s', async (repetition, name, forEach, idSuffix) => {
    const { steps } = await migrateFiles({ 'main.tf': `variable "size" {}\n${renderDashboard(name, repetition)}` })
    expect(steps[0]['main.tf']).toContain(`import {\n  for_each = ${forEach}\n`)
    expect(steps[0]['main.tf']).toContain(`/dashboards/${idSuffix}"`)
  })

  test('an instance that state lacks is not imported', async () => {
    const { steps } = await migrateFiles({
      'main.tf': renderDashboard('each.key', 'for_each = toset(["a", "b"])'),
      'terraform.tfstate': renderState([
        ['azurerm_dashboard', 'main', getDashboardAttributes('a'), { index_key: 'a' }],
      ]),
    })
    expect(steps[0]['main.tf'].match(/(?<=to = ).*/g)).toEqual(['azurerm_portal_dashboard.main["a"]'])
  })

  test('each environment of a child module selects its own id', async () => {
    const { steps, verdict } = await migrateFiles({
      ...MODULE_FILES,
      'dev.tfvars': 'stage = "dev"\napi_key = "canary-1"\n',
      'prod.tfvars': 'stage = "prod"\napi_key = "canary-2"\n',
    })
    expect(verdict).toBe('safe-with-edits')
    expect(steps[0]['board/main.tf']).toContain(REMOVED_BLOCK)
    expect(collapseWhitespace(steps[0]['main.tf'])).toMatch(
      /"dev" = \S+dashboards\/dev-a" "prod" = \S+dashboards\/prod-a" \} : key => id if key == tostring\(var.stage\) \} to = module.board\["a"\].azurerm_portal_dashboard.main id = each.value/,
    )
    expect(steps[1]['main.tf']).toBe(MODULE_FILES['main.tf'])
  })

  test('the data source for the subscription uses the provider that the module is given', async () => {
    const { steps } = await migrateFiles({
      'main.tf':
        'provider "azurerm" {\n  alias = "hub"\n  features {}\n}\nmodule "board" {\n  source = "./board"\n  providers = { azurerm = azurerm.hub }\n}\n',
      'board/main.tf': renderDashboard(),
    })
    expect(steps[0]['main.tf']).toContain('data "azurerm_client_config" "azurerm_hub" {\n  provider = azurerm.hub\n}')
  })

  test('a module with depends_on takes the subscription from state, since its data sources may be deferred', async () => {
    const id = `${PROVIDERS_ID}/Microsoft.Sql/servers/orders/firewallRules/office`
    const files = {
      'main.tf': 'module "sql" {\n  source = "./sql"\n  depends_on = []\n}\n',
      'sql/main.tf': renderFirewallRule(),
    }
    const state = renderState([['azurerm_sql_firewall_rule', 'main', { id }, { module: 'module.sql' }]])
    const { steps } = await migrateFiles({ ...files, 'terraform.tfstate': state })
    expect(steps[0]['sql/main.tf']).toContain(`"${PROVIDERS_ID}/Microsoft.Sql/servers/orders"`)
    expect((await migrateFiles(files)).manual).toContain('--state')
  })

  test('Terragrunt units that share a source get one block for all of them', async () => {
    const renderUnit = (stage) => `terraform {\n  source = "../board"\n}\ninputs = { stage = "${stage}" }\n`
    const { steps, patchSet } = await migrateFiles({
      'versions.tf': '',
      'board/main.tf': `${renderVersionPin('3.62.1')}\nprovider "azurerm" {\n  features {}\n}\nvariable "stage" {}\n${renderDashboard('var.stage')}`,
      'dev/terragrunt.hcl': renderUnit('dev'),
      'prod/terragrunt.hcl': renderUnit('prod'),
    })
    expect(patchSet.targets.map(({ verdict }) => verdict)).toEqual(['safe-with-edits', 'safe-with-edits'])
    expect(steps[0]['board/main.tf'].match(/(?<=dashboards\/).*/g)).toEqual(['${var.stage}"'])
  })

  test('an unknown id in a child module is left to a person', async () => {
    const { verdict, manual } = await migrateFiles(MODULE_FILES)
    expect(verdict).toBe('unsafe')
    expect(manual).toContain(`terraform import 'module.board["a"].azurerm_portal_dashboard.main' '<id>'`)
  })

  test('a sensitive name is written nowhere', async () => {
    const { steps, manual } = await migrateFiles({
      'main.tf': `variable "title" { sensitive = true }\n${renderDashboard('var.title')}`,
      'terraform.tfvars': 'title = "canary-title"\n',
    })
    expect(manual).toContain('sensitive')
    expect(manual + steps.at(-1)['main.tf']).not.toContain('canary')
  })

  test('the fixed segments get the case that the importer takes, unless the id is read', async () => {
    const id = `${PROVIDERS_ID}/Microsoft.Web/serverfarms/web`
    const files = {
      'main.tf':
        'resource "azurerm_app_service_plan" "main" {\n  name = "web"\n  resource_group_name = "shop"\n  location = "westeurope"\n  sku {\n    tier = "Basic"\n    size = "B1"\n  }\n}\n',
      'terraform.tfstate': renderState([['azurerm_app_service_plan', 'main', { id }]]),
    }
    expect((await migrateFiles(files, { to: '5.2.0' })).steps[0]['main.tf']).toContain('/serverFarms/web"')
    const output = 'output "id" { value = azurerm_app_service_plan.main.id }\n'
    expect((await migrateFiles({ ...files, 'outputs.tf': output }, { to: '5.2.0' })).verdict).toBe('unsafe')
  })
})

describe('a migration that cannot be generated', () => {
  const dashboardState = (...header) =>
    renderState([['azurerm_dashboard', 'main', getDashboardAttributes()]], ...header)

  test.each([
    ['required_version', { 'core.tf': 'terraform { required_version = "~> 1.5.0" }' }, 'terraform', '"~> 1.5.0"'],
    ['an old state', { 'terraform.tfstate': dashboardState('1.6.6') }, 'terraform', '1.6.6 wrote'],
    [
      'an old OpenTofu',
      { 'terraform.tfstate': dashboardState('1.9.1', 'registry.opentofu.org') },
      'tofu',
      'OpenTofu 1.10.0',
    ],
    ['a pin that has moved', { 'versions.tf': renderVersionPin('4.74.0') }, 'terraform', 'no longer has'],
    [
      'replace_triggered_by',
      {
        'data.tf':
          'resource "terraform_data" "a" {\n  lifecycle {\n    replace_triggered_by = [azurerm_dashboard.main]\n  }\n}\n',
      },
      'terraform',
      'replace_triggered_by',
    ],
  ])('gets the exact commands for %s', async (_, files, program, reason) => {
    const result = await migrateFiles({ 'main.tf': renderDashboard(), 'terraform.tfstate': DASHBOARD_STATE, ...files })
    expect(result.verdict).toBe('unsafe')
    expect(result.manual).toContain(reason)
    expect(result.manual).toContain(
      `${program} state rm azurerm_dashboard.main\n${program} import azurerm_portal_dashboard.main ${getDashboardAttributes().id}`,
    )
    expect(result.steps.at(-1)?.['main.tf'] ?? renderDashboard()).toBe(renderDashboard())
  })

  test.each([
    ['data "azurerm_resource_group" "main" { name = "shop" }', 'unsafe'],
    ['', 'safe-with-edits'],
  ])('a module that depends on a server and has %j gives %s', async (moduleText, expectedVerdict) => {
    const { verdict } = await migrateFiles({
      'main.tf': `${SQL_SERVER}module "aks" {\n  source = "./aks"\n  depends_on = [azurerm_sql_server.main]\n}\n`,
      'aks/main.tf': moduleText,
    })
    expect(verdict).toBe(expectedVerdict)
  })

  test.each([
    ['P1', 'unsafe'],
    ['P1v2', 'safe-with-edits'],
  ])('a service plan of size %s is %s', async (size, expectedVerdict) => {
    const plan = `resource "azurerm_app_service_plan" "main" {
      name = "web"
      resource_group_name = "shop"
      location = "westeurope"
      sku {
        tier = "Premium"
        size = "${size}"
      }
    }\n`
    expect((await migrateFiles({ 'main.tf': plan }, { from: '4.74.0', to: '5.2.0' })).verdict).toBe(expectedVerdict)
  })

  test('a pending replacement must be applied first', async () => {
    const { manual } = await migrateFiles({
      'main.tf': renderDashboard('"renamed"'),
      'terraform.tfstate': DASHBOARD_STATE,
    })
    expect(manual).toContain('name another object')
  })

  test('no release has both types of a policy remediation', async () => {
    const remediation =
      'resource "azurerm_policy_remediation" "main" {\n  name = "fix"\n  scope = "/subscriptions/1"\n  policy_assignment_id = "/a"\n}\n'
    const { manual } = await migrateFiles({ 'main.tf': remediation }, { from: '2.99.0' })
    expect(manual).toContain('No release has both types.')
    expect(manual).toContain(
      'import azurerm_subscription_policy_remediation.main /subscriptions/1/providers/Microsoft.PolicyInsights/remediations/fix',
    )
  })

  test('a database server needs its data moved', async () => {
    const { manual } = await migrateFiles({ 'main.tf': 'resource "azurerm_mysql_server" "main" {}\n' })
    expect(manual).toMatch(/another Azure object.*move the data/s)
  })

  test.each([{ noEdits: true }, { leaveOut: ['4.0.0/dashboard'] }])('%j leaves the type unsafe', async (options) => {
    const { verdict, steps } = await migrateFiles({ 'main.tf': renderDashboard() }, options)
    expect([verdict, steps.length, steps[0]['main.tf']]).toEqual(['unsafe', 1, renderDashboard()])
  })

  test('a root outside the patch that shares the module is a conflict', async () => {
    const root = `${renderVersionPin('3.62.1')}\nprovider "azurerm" {\n  features {}\n}\nmodule "board" {\n  source = "../board"\n}\n`
    const files = { 'dev/main.tf': root, 'prod/main.tf': root, 'board/main.tf': renderDashboard(), 'versions.tf': '' }
    const together = await migrateFiles(files)
    expect(['dev', 'prod'].map((name) => together.steps[0][`${name}/main.tf`].includes('import {'))).toEqual([
      true,
      true,
    ])
    const alone = await migrateFiles(files, { project: { roots: ['dev'] } })
    expect(alone.verdict).toBe('needs-review')
    expect(alone.patchSet.followUps[0]).toContain('would break prod')
  })
})
