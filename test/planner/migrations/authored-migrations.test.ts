import { describe, expect, test } from 'vitest'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { getDashboardAttributes, migrateFiles, renderDashboard, renderState } from '../../support/migrations.ts'

const LOCK_BLOCK =
  'resource "azurerm_management_lock" "main" {\n  name = "keep"\n  scope = azurerm_dashboard.main.id\n  lock_level = "CanNotDelete"\n}\n'
const renderDashboardState = (type) => ({
  'terraform.tfstate': renderState([[type, 'main', getDashboardAttributes()]]),
})

describe.each([
  ['without state', {}, {}],
  ['with state', renderDashboardState('azurerm_dashboard'), renderDashboardState('azurerm_portal_dashboard')],
])('--base %s', (_, stateBefore, stateAfter) => {
  const migrate = () => migrateFiles({ 'main.tf': renderDashboard(), 'lock.tf': LOCK_BLOCK, ...stateBefore })

  test('passes each patch', async () => {
    const { files, steps } = await migrate()
    expect((await assessCommittedChange(files, steps[0])).summary).toBe('safe')
    const [before, after] = steps.map((stepFiles) => ({ ...stepFiles, ...stateAfter }))
    expect((await assessCommittedChange(before, after)).summary).toBe('safe')
  })

  test('rejects both patches in one change, with or without the import block', async () => {
    const { files, steps } = await migrate()
    for (const after of [steps[1], { ...steps[1], 'main.tf': steps[0]['main.tf'] }])
      expect((await assessCommittedChange(files, after)).summary).toMatch(/^unsafe .*removed-type-in-state/)
  })

  test('finds a replacement that comes with the migration', async () => {
    const { files, steps } = await migrate()
    const after = { ...steps[0], 'main.tf': steps[0]['main.tf'].replace('westeurope', 'northeurope') }
    expect((await assessCommittedChange(files, after)).candidate.replaces).toContain('azurerm_portal_dashboard.main')
  })

  test('rejects a migration that lacks its import block', async () => {
    const { files, steps } = await migrate()
    const after = { ...steps[0], 'main.tf': steps[1]['main.tf'] }
    expect((await assessCommittedChange(files, after)).summary).toBe('needs-review unexpected-creation')
  })
})

test('the pin cannot move while state holds the old type', async () => {
  const { steps } = await migrateFiles({ 'main.tf': renderDashboard(), ...renderDashboardState('azurerm_dashboard') })
  const { verdict, manual } = await migrateFiles(steps[0])
  expect(verdict).toBe('unsafe')
  expect(manual).toContain('in every environment')
})

test('--base rejects the import of another object', async () => {
  const { files, steps } = await migrateFiles({
    'main.tf': renderDashboard(),
    ...renderDashboardState('azurerm_dashboard'),
  })
  const after = { ...steps[0], 'main.tf': steps[0]['main.tf'].replace('dashboards/main', 'dashboards/other') }
  expect((await assessCommittedChange(files, after)).summary).toBe('needs-review unexpected-creation')
})

test('--base passes a first patch that also moves the pin', async () => {
  const { files, steps } = await migrateFiles(
    { 'main.tf': renderDashboard(), 'lock.tf': LOCK_BLOCK },
    { from: '2.99.0' },
  )
  expect((await assessCommittedChange(files, steps[0])).summary).toBe('safe')
})
