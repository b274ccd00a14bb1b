import { describe, expect, test } from 'vitest'
import { collapseWhitespace } from '../../support/assess-files.ts'
import { migrateFiles, PROVIDERS_ID, renderState } from '../../support/migrations.ts'

const PLAN_ID = `${PROVIDERS_ID}/Microsoft.Web/serverFarms/main`
const renderPlan = (body, type = 'azurerm_service_plan', name = 'main') => `resource "${type}" "${name}" {
  name = "${name}"
  resource_group_name = "shop"
  location = "westeurope"
  ${body}
}
`
const renderServicePlan = (osType, name) => renderPlan(`sku_name = "S1"\nos_type = "${osType}"`, undefined, name)
const renderApp = (body = '', planId = 'azurerm_service_plan.main.id') => `resource "azurerm_app_service" "web" {
  name = "web"
  resource_group_name = "shop"
  location = "westeurope"
  app_service_plan_id = ${planId}
  ${body}
}
`

function renderAppState(siteConfig = {}, attributes = {}) {
  const app = {
    ...{ id: `${PROVIDERS_ID}/Microsoft.Web/sites/web`, name: 'web', app_service_plan_id: PLAN_ID },
    ...{ app_settings: {}, connection_string: [], auth_settings: [{ enabled: false }], ...attributes },
    site_config: [
      { ip_restriction: [], scm_ip_restriction: [], linux_fx_version: '', windows_fx_version: '', ...siteConfig },
    ],
  }
  return renderState([
    ['azurerm_service_plan', 'main', { id: PLAN_ID, os_type: 'Linux' }],
    ['azurerm_app_service', 'web', app],
  ])
}

async function migrateText(text, state) {
  const files = { 'main.tf': text, ...(state && { 'terraform.tfstate': state }) }
  const result = await migrateFiles(files, { from: '4.74.0', to: '5.2.0' })
  return { ...result, text: collapseWhitespace(result.steps[0]?.['main.tf'] ?? text) }
}

const migrateLinuxApp = (body, { rest = '', state } = {}) =>
  migrateText(renderServicePlan('Linux') + renderApp(body) + rest, state)

describe('the successor type', () => {
  test.each([
    ['', 'windows'],
    ['kind = "Linux"\nreserved = true', 'linux'],
    ['kind = "xenon"\nis_xenon = true', undefined],
    ['kind = "App"\nreserved = true', undefined],
  ])('follows an azurerm_app_service_plan with %j', async (body, os) => {
    const plan = renderPlan(`${body}\nsku {\ntier = "Standard"\nsize = "S1"\n}`, 'azurerm_app_service_plan')
    const { text, verdict } = await migrateText(plan + renderApp('', 'azurerm_app_service_plan.main.id'))
    expect(/resource "azurerm_(\w+)_web_app"/.exec(text)?.[1]).toBe(os)
    expect(verdict).toBe(os ? 'safe-with-edits' : 'unsafe')
  })

  test.each(['var.plan', 'var.plan == "" ? azurerm_service_plan.main.id : azurerm_service_plan.other.id'])(
    'is not selected for the plan id %s',
    async (planId) => {
      const plans = renderServicePlan('Linux') + renderServicePlan('Windows', 'other')
      const { verdict, manual } = await migrateText(`variable "plan" {}\n${plans}${renderApp('', planId)}`)
      expect(verdict).toBe('unsafe')
      expect(manual).toContain('the OS of its plan')
    },
  )
})

describe('the deployed behaviour', () => {
  test('a site_config block keeps the old defaults', async () => {
    const { text } = await migrateLinuxApp('site_config {\nlinux_fx_version = "NODE|20-lts"\n}')
    expect(text).toContain('always_on = false use_32_bit_worker = false')
    expect(text).toContain('application_stack { node_version = "20-lts" }')
    expect(text).toContain('site_config[0].ftps_state')
    expect(text).not.toContain('site_config[0].always_on')
  })

  test('without site_config, values come from state, but app settings do not', async () => {
    const cors = [{ allowed_origins: ['https://example.test'], support_credentials: false }]
    const state = renderAppState(
      { always_on: true, use_32_bit_worker_process: false, ftps_state: 'AllAllowed', min_tls_version: '1.0', cors },
      { app_settings: { TOKEN: 'secret-value' }, client_cert_mode: 'Optional' },
    )
    const { text, verdict } = await migrateLinuxApp('', { state })
    expect(verdict).toBe('safe-with-edits')
    for (const expected of [
      'always_on = true',
      'use_32_bit_worker = false',
      'ftps_state = "AllAllowed"',
      'minimum_tls_version = "1.0"',
      'client_certificate_mode = "Optional"',
      'allowed_origins = ["https://example.test"]',
    ])
      expect(text).toContain(expected)
    expect(text).toMatch(/ignore_changes = .*\bapp_settings\b/)
    expect(text).not.toContain('secret-value')
  })

  test('configured app settings and access settings are not ignored', async () => {
    const { text, verdict } = await migrateLinuxApp('app_settings = { MODE = "production" }')
    expect(verdict).toBe('safe-with-edits')
    expect(text).not.toMatch(/ignore_changes = .*(app_settings|ip_restriction|public_network|auth|cors)/)
  })

  test('references keep their values', async () => {
    const rest = 'output "host" { value = azurerm_app_service.web.default_site_hostname }\n'
    expect((await migrateLinuxApp('', { rest })).text).toContain('azurerm_linux_web_app.web.default_hostname')
  })

  test('a private endpoint asks for review', async () => {
    const rest = `resource "azurerm_private_endpoint" "web" {
      name = "web"
      resource_group_name = "shop"
      location = "westeurope"
      subnet_id = "${PROVIDERS_ID}/Microsoft.Network/virtualNetworks/main/subnets/web"
      private_service_connection {
        name = "web"
        is_manual_connection = false
        private_connection_resource_id = azurerm_app_service.web.id
      }
    }\n`
    const { verdict, manual } = await migrateLinuxApp('', { rest })
    expect(verdict).toBe('needs-review')
    expect(manual).toContain('public_network_access_enabled')
  })
})

test.each([
  ['an IP restriction', 'site_config {\nip_restriction { ip_address = "10.0.0.0/8" }\n}'],
  ['a container', 'site_config { linux_fx_version = "DOCKER|nginx" }'],
  ['a reserved app setting', 'app_settings = { WEBSITE_VNET_ROUTE_ALL = "1" }'],
  ['unknown app settings', 'app_settings = var.settings', { rest: 'variable "settings" {}' }],
  ['an IP restriction in state', '', { state: renderAppState({ ip_restriction: [{ ip_address: '10.0.0.0/8' }] }) }],
  ['authentication in state', '', { state: renderAppState({}, { auth_settings: [{ enabled: true }] }) }],
  [
    'a reserved app setting in state',
    '',
    { state: renderAppState({}, { app_settings: { 'spring.datasource.url': 'a' } }) },
  ],
  [
    'a reference to site_credential',
    '',
    { rest: 'locals { user = azurerm_app_service.web.site_credential[0].username }' },
  ],
  [
    'a data source that its update would defer',
    '',
    {
      rest: `data "azurerm_resource_group" "main" { name = azurerm_app_service.web.resource_group_name }
        locals { scope = data.azurerm_resource_group.main.id }`,
    },
  ],
])('an app with %s is not migrated', async (_description, body, options) => {
  const { text, verdict } = await migrateLinuxApp(body, options)
  expect(verdict).toBe('unsafe')
  expect(text).toContain('resource "azurerm_app_service" "web"')
})
