import { expect, test } from 'vitest'
import { migrateFiles, renderDashboard } from '../../support/migrations.ts'

const PLAN = `resource "azurerm_app_service_plan" "main" {
  name                = "main"
  resource_group_name = "shop"
  location            = "westeurope"
  kind                = "Linux"
  reserved            = true
  sku {
    tier = "Standard"
    size = "S1"
  }
}
`
const renderOutput = (expression) => `output "plan" {\n  value = ${expression}\n}\n`
const CALL = 'module "app" {\n  source = "./modules/app"\n  plan = azurerm_app_service_plan.main\n}\n'
const renderModule = (expression) => ({ 'modules/app/main.tf': `variable "plan" {}\n${renderOutput(expression)}` })

test.each([
  ['a root output', renderOutput('azurerm_app_service_plan.main'), {}],
  ['a map in a root output', renderOutput('{ a = [azurerm_app_service_plan.main] }'), {}],
  ['an argument', 'resource "terraform_data" "a" {\n  triggers_replace = azurerm_app_service_plan.main\n}\n', {}],
  ['a module that encodes it', CALL, renderModule('jsonencode(var.plan)')],
  ['a module that returns it', CALL + renderOutput('module.app.plan'), renderModule('var.plan')],
])('asks for review of a whole object in %s', async (_name, text, files) => {
  const { verdict, manual } = await migrateFiles({ 'main.tf': PLAN + text, ...files }, { from: '4.74.0', to: '5.2.0' })
  expect(verdict).toBe('needs-review')
  expect(manual).toContain('This passes on all of azurerm_app_service_plan.main, and azurerm_service_plan differs in')
})

test.each([
  ['a module that reads one attribute', CALL + renderOutput('module.app.plan'), renderModule('var.plan.id')],
  ['depends_on', 'resource "terraform_data" "a" {\n  depends_on = [azurerm_app_service_plan.main]\n}\n', {}],
  [
    'for_each',
    'resource "terraform_data" "a" {\n  for_each = { a = azurerm_app_service_plan.main }\n  input = each.value.name\n}\n',
    {},
  ],
])('accepts a whole object in %s', async (_name, text, files) => {
  const { verdict } = await migrateFiles({ 'main.tf': PLAN + text, ...files }, { from: '4.74.0', to: '5.2.0' })
  expect(verdict).toBe('safe-with-edits')
})

test('accepts a root output of a type whose successor has the same attributes', async () => {
  const { verdict } = await migrateFiles({ 'main.tf': renderDashboard() + renderOutput('azurerm_dashboard.main') })
  expect(verdict).toBe('safe-with-edits')
})
