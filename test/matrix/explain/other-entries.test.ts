import { expect, test } from 'vitest'
import { explainText } from '../../../src/matrix/explain/match-entries.ts'
import { loadMatrix } from '../../../src/matrix/load.ts'
import { createEntryExplanation, formatEntryExplanations } from '../../../src/report/explain.ts'

const matrix = await loadMatrix()
const formatProviderLine = (name, version) => `\n+ provider registry.terraform.io/hashicorp/${name} v${version}\n`
const formatError = (block, text) => `Error: Invalid\n\n  on main.tf line 9, in ${block}:\n\n${text}`
const SET_ERROR = formatError('resource "helm_release" "a"', 'Blocks of type "set" are not expected here.')
const GROUP_PANIC =
  'panic: nil\ngoroutine 1 [running]:\n\tgithub.com/hashicorp/terraform-provider-azuread/internal/services/groups/group_resource.go:12'

test.each([
  ['pool-version-skew', 'exact pool-version-skew'],
  ['retirement/availability-sets', 'exact retirement/availability-sets'],
  [SET_ERROR, 'likely helm/value-blocks'],
  [
    SET_ERROR + formatProviderLine('helm', '3.0.2') + formatProviderLine('azurerm', '2.99.0'),
    'likely helm/value-blocks',
  ],
  [SET_ERROR + formatProviderLine('helm', '2.17.0'), 'possible helm/value-blocks'],
  [`${SET_ERROR}\nhelm v2.16.1`, 'likely helm/value-blocks'],
  [formatError('provider "helm"', 'Blocks of type "kubernetes" are not expected here.'), 'likely helm/provider-blocks'],
  [
    formatError('resource "azuread_service_principal" "a"', 'An argument named "application_id" is not expected here.'),
    'likely azuread/client-id',
  ],
  [GROUP_PANIC, 'possible azuread/group-crash'],
])('explains %j as %s', (text, expectedMatch) => {
  const [{ confidence, entry }] = explainText(text, matrix)
  expect(`${confidence} ${entry.id}`).toBe(expectedMatch)
})

test('gives the dates and the remediation of a retirement, and no azurerm release', () => {
  const explanations = explainText('retirement/availability-sets', matrix).map((match) =>
    createEntryExplanation(match, matrix),
  )
  const text = formatEntryExplanations(explanations, { width: 500, palette: { bold: String, cyan: String } })
  expect(text).toContain('end of support 2025-09-30')
  expect(text).toContain('az aks update --migrate-vmas-to-vms')
  expect(text).not.toContain('First good')
})
