import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { assessCommittedChange } from '../../support/assess-change.ts'
import {
  getDashboardAttributes,
  migrateFiles,
  PROVIDERS_ID,
  renderDashboard,
  renderState,
} from '../../support/migrations.ts'
import { startResourceManager } from '../../support/resource-manager.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'

const RULE_ATTRIBUTES = {
  id: `${PROVIDERS_ID}/Microsoft.Sql/servers/orders/firewallRules/office`,
  ...{ name: 'office', resource_group_name: 'shop', server_name: 'orders' },
  ...{ start_ip_address: '203.0.113.1', end_ip_address: '203.0.113.1' },
}
const FILES = {
  'main.tf': `${renderDashboard()}
module "sql" {
  source = "./sql"
}

moved {
  from = azurerm_dashboard.old
  to   = azurerm_dashboard.main
}
`,
  'sql/main.tf': `resource "azurerm_sql_firewall_rule" "main" {
  for_each            = toset(["office"])
  name                = each.key
  resource_group_name = "shop"
  server_name         = "orders"
  start_ip_address    = "203.0.113.1"
  end_ip_address      = "203.0.113.1"
}
`,
}
const STATE = renderState([
  ['azurerm_dashboard', 'old', getDashboardAttributes()],
  ['azurerm_sql_firewall_rule', 'main', RULE_ATTRIBUTES, { module: 'module.sql', index_key: 'office' }],
])

beforeEach(() => stubTerraformEnv({ azurerm: ['3.62.1', '4.74.0'] }))
afterEach(() => void vi.unstubAllEnvs())

describe.each([
  ['without state', FILES],
  ['with state', { ...FILES, 'terraform.tfstate': STATE }],
])('an offline trial %s', (_, inputFiles) => {
  const passedTrial = { outcome: 'passed', evidence: 'offline-plan', changes: [], errors: [] }

  test('neither creates nor deletes a migrated resource', async () => {
    const { root } = await migrateFiles(inputFiles, { trial: 'offline' })
    expect(root.candidates[0]).toMatchObject({ verdict: 'safe-with-edits', trials: [passedTrial] })
  })

  test('passes the first patch as a pull request', async () => {
    const { files, steps } = await migrateFiles(inputFiles)
    const { candidate } = await assessCommittedChange(files, steps[0], { trial: 'offline' })
    expect(candidate).toMatchObject({ verdict: 'safe', trials: [passedTrial] })
  })
})

test('a live trial refreshes the object as its successor', async () => {
  const attributes = getDashboardAttributes()
  const { env } = await startResourceManager({
    [attributes.id]: { location: 'westeurope', properties: { lenses: {} } },
  })
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const state = renderState([['azurerm_dashboard', 'main', attributes]])
  const { root } = await migrateFiles({ 'main.tf': renderDashboard(), 'terraform.tfstate': state }, { trial: 'live' })
  expect(root.candidates[0]).toMatchObject({
    verdict: 'safe-with-edits',
    trials: [{ evidence: 'live-plan', changes: [] }],
  })
})
