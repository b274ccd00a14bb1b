import { describe, expect, test } from 'vitest'
import { findSchemaDerivedEntry } from '../../../src/matrix/schema/fault-entries.ts'
import { assessFiles, collapseWhitespace } from '../../support/assess-files.ts'

const GROUP_ID = '/subscriptions/0/resourceGroups/a'

const formatState = (...resources) =>
  JSON.stringify({
    version: 4,
    resources: resources.map(([type, attributes]) => ({
      mode: 'managed',
      type,
      name: 'a',
      instances: [{ attributes }],
    })),
  })

/** Returns the findings on `to` that come from constraints, and the edited configuration. */
async function assessUpgrade(from, to, configuration, files = {}) {
  const { root, edited } = await assessFiles({ 'main.tf': configuration, ...files }, { from, to })
  const findings = root.findings.filter(
    ({ id, key }) =>
      /^schema\/(invalid-value|list-size|conflict|exactly-one|at-least-one|required-with|case|id-format)\//.test(id) &&
      root.candidates[0].findings.includes(key),
  )
  for (const { id } of findings) expect(findSchemaDerivedEntry(id)?.id).toBe(id)
  const labels = findings.map(({ id, impact }) => `${id.split('/')[1]} ${impact}`)
  return { findings, labels, readEditedText: async () => collapseWhitespace((await edited())['main.tf']) }
}

describe('a value that the target no longer allows', () => {
  const renderScope = (scope, rest = '') =>
    `resource "azurerm_maintenance_configuration" "a" {\n scope = ${scope}\n ${rest}\n}\n`
  const listLabels = async (...args) => (await assessUpgrade('2.99.0', '4.74.0', ...args)).labels

  test('is unsafe, and the manual step lists the allowed values', async () => {
    const { findings, labels } = await assessUpgrade('2.99.0', '4.74.0', renderScope('"All"'))
    expect(labels).toEqual(['invalid-value unsafe'])
    expect(findings[0].manual).toContain('must be one of "Extension", "Host"')
  })

  test('is found in a variable file', async () => {
    const configuration = `variable "scope" {}\n${renderScope('var.scope')}`
    expect(await listLabels(configuration, { 'terraform.tfvars': 'scope = "All"' })).toEqual(['invalid-value unsafe'])
  })

  test('needs review if it is one branch of an unknown condition', async () => {
    const configuration = `variable "all" {}\n${renderScope('var.all ? "All" : "Host"')}`
    expect(await listLabels(configuration)).toEqual(['invalid-value needs-review'])
  })

  test('is unsafe as a literal in a block with no instances, which Terraform still validates', async () => {
    expect(await listLabels(renderScope('"All"', 'count = 0'))).toEqual(['invalid-value unsafe'])
  })

  test.each([
    ['an allowed value', renderScope('"Host"')],
    ['an unknown value', `variable "scope" {}\n${renderScope('var.scope')}`],
    ['a value that no release allows', renderScope('"Everything"')],
    [
      'a variable in a block with no instances',
      `variable "s" { default = "All" }\n${renderScope('var.s', 'count = 0')}`,
    ],
  ])('%s gives no finding', async (_, configuration) => {
    expect(await listLabels(configuration)).toEqual([])
  })
})

describe('a value whose case starts to matter', () => {
  const renderSchedule = (day) => `resource "azurerm_automation_schedule" "a" {\n week_days = [${day}]\n}\n`

  test('is respelled', async () => {
    const { labels, readEditedText } = await assessUpgrade('2.99.0', '4.74.0', renderSchedule('"monday"'))
    expect(labels).toEqual(['case edit'])
    expect(await readEditedText()).toContain('["Monday"]')
  })

  test('is left alone if it is unknown', async () => {
    const { labels } = await assessUpgrade('2.99.0', '4.74.0', `variable "day" {}\n${renderSchedule('var.day')}`)
    expect(labels).toEqual([])
  })
})

describe('a new rule between arguments', () => {
  const renderAccount = (body) => `variable "id" {}\nresource "azurerm_batch_account" "a" {\n ${body}\n}\n`

  test.each([
    ['storage_account_id = azurerm_storage_account.a.id', ['required-with unsafe']],
    ['storage_account_id = var.id', ['required-with needs-review']],
    ['storage_account_id = null', []],
    ['storage_account_id = var.id\n storage_account_authentication_mode = "StorageKeys"', []],
  ])('with %s gives %j', async (body, expectedLabels) => {
    const configuration = `resource "azurerm_storage_account" "a" {}\n${renderAccount(body)}`
    expect((await assessUpgrade('2.99.0', '4.74.0', configuration)).labels).toEqual(expectedLabels)
  })

  test('that the release in use already enforces gives no finding', async () => {
    const { labels } = await assessUpgrade('4.0.0', '4.74.0', renderAccount('storage_account_id = var.id'))
    expect(labels).toEqual([])
  })
})

describe('an id whose format changes', () => {
  const PLAN_ID = `${GROUP_ID}/providers/Microsoft.Web/serverfarms/a`
  const renderWebApp = (planId) =>
    `resource "azurerm_service_plan" "a" {}\nresource "azurerm_linux_web_app" "a" { service_plan_id = ${planId} }\n`

  test('is unsafe as a literal in the old case', async () => {
    const { labels } = await assessUpgrade('3.62.1', '4.74.0', renderWebApp(`"${PLAN_ID}"`))
    expect(labels).toEqual(['invalid-value unsafe'])
  })

  test('gives no finding as a reference, since the provider migrates the stored id', async () => {
    const state = formatState(
      ['azurerm_service_plan', { id: PLAN_ID }],
      ['azurerm_linux_web_app', { service_plan_id: PLAN_ID }],
    )
    const { labels } = await assessUpgrade('3.62.1', '4.74.0', renderWebApp('azurerm_service_plan.a.id'), {
      'terraform.tfstate': state,
    })
    expect(labels).toEqual([])
  })

  test.each([
    ['3.42.0', ['id-format needs-review']],
    ['3.43.0', []],
  ])('may replace a lock on it from %s', async (from, expectedLabels) => {
    const configuration = `resource "azurerm_redis_cache" "a" {}
resource "azurerm_management_lock" "a" { scope = azurerm_redis_cache.a.id }\n`
    expect((await assessUpgrade(from, '3.62.1', configuration)).labels).toEqual(expectedLabels)
  })

  test('gives no finding in an argument that is named for its type', async () => {
    const configuration = `resource "azurerm_app_service_plan" "a" {}
resource "azurerm_app_service_slot" "a" { app_service_plan_id = azurerm_app_service_plan.a.id }\n`
    expect((await assessUpgrade('3.62.1', '4.74.0', configuration)).labels).toEqual([])
  })

  test.each([
    ['WebPubSub', ['id-format needs-review']],
    ['webPubSub', []],
  ])('with no migration and the stored segment %s gives %j', async (segment, expectedLabels) => {
    const id = `${GROUP_ID}/providers/Microsoft.SignalRService/${segment}/a`
    const files = { 'terraform.tfstate': formatState(['azurerm_web_pubsub', { id }]) }
    const { labels } = await assessUpgrade('3.14.0', '3.15.0', 'resource "azurerm_web_pubsub" "a" {}\n', files)
    expect(labels).toEqual(expectedLabels)
  })
})

test('a reference to the wrong type of id needs review once the target validates the type', async () => {
  const renderSetting = (id) => `resource "azurerm_subnet" "a" {}
resource "azurerm_virtual_network" "a" {}
resource "azurerm_private_endpoint" "a" { subnet_id = ${id} }\n`
  const listLabels = async (id) => (await assessUpgrade('3.62.1', '4.74.0', renderSetting(id))).labels
  expect(await listLabels('azurerm_virtual_network.a.id')).toEqual(['invalid-value needs-review'])
  expect(await listLabels('azurerm_subnet.a.id')).toEqual([])
  expect(await listLabels('split("|", azurerm_virtual_network.a.id)[0]')).toEqual([])
})

test('the id of the subscription data source is not validated as that of the resource', async () => {
  const configuration = `data "azurerm_subscription" "a" {}
resource "azurerm_role_definition" "a" { scope = data.azurerm_subscription.a.id }\n`
  expect((await assessUpgrade('3.62.1', '4.74.0', configuration)).labels).toEqual([])
})
