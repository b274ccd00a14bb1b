import { expect, test } from 'vitest'
import { listPlannedPaths } from '../../../src/matrix/entries/rule-paths.ts'
import { explainText } from '../../../src/matrix/explain/match-entries.ts'
import { loadMatrix } from '../../../src/matrix/load.ts'
import { formatVersion } from '../../../src/versions/ordinal.ts'

const matrix = await loadMatrix()
const subjects = new Set(matrix.listEntries().flatMap(({ affects }) => affects.map(({ subject }) => subject)))
const formatAddress = (type) => `\n\n  with azurerm_${type}.a,\n  on main.tf line 1`
const formatTrace = (file, version) =>
  `Stack trace from the terraform-provider-azurerm_v${version}_x5 plugin:\npanic: nil map\ngoroutine 7 [running]:\n\tservices/containers/${file}.go:20 +0x1`
const formatScopePlan = (scope) =>
  `-/+ resource "azurerm_role_assignment" "a" {\n ~ scope = "${scope}" -> "b" # forces replacement`

test.each([
  ['dependent-replacement', 'dependent-replacement'],
  [formatScopePlan('/dnszones/a'), 'dns-zone-id-replaces-scoped-resource'],
  [formatScopePlan('/fileshares/a'), 'share-id-replaces-role-assignment'],
  [formatTrace('kubernetes_cluster_resource', '3.35.0'), 'upgrade-channel-nil-crash'],
  [formatTrace('kubernetes_cluster_data_source', '3.35.0'), 'data-source-storage-profile-crash'],
  [
    `Error: parsing segment "staticProviders": mismatch${formatAddress('log_analytics_workspace')}`,
    'workspace-id-casing-breaks-refresh',
  ],
  [
    `Error: parsing the StorageContainer ID: mismatch${formatAddress('storage_container')}`,
    '5.0.0/storage_container/storage_account_name',
  ],
  [
    `Error: Missing${formatAddress('monitor_diagnostic_setting')}\n"enabled_log": one of \`enabled_log,metric\` must be specified`,
    'diagnostic-log-only-refused',
  ],
  [
    'Error decoding "azurerm_container_registry.a" from previous state: unsupported attribute "virtual_network"',
    'registry-virtual-network-rules-dropped',
  ],
  [
    `Error: expected access_policy.0.key_permissions.0 to be one of [Get], got get${formatAddress('key_vault')}`,
    '3.0.0/key_vault/access_policy.key_permissions',
  ],
  [
    `Error: expected daily_quota_gb to be at least (0.000000), got -1${formatAddress('log_analytics_workspace')}`,
    'schema/invalid-value/azurerm_log_analytics_workspace.daily_quota_gb',
  ],
  [`Error: parsing segment "staticProviders": mismatch${formatAddress('resource_group')}`, undefined],
  [
    '-/+ azurerm_role_definition.a (new resource required)\n  id: "a" => <computed> (forces new resource)\n  scope: "" => "/b" (forces new resource)',
    'role-definition-scope-replaces-role',
  ],
  ['+ resource "azurerm_monitor_diagnostic_setting" "a" {\n + log_analytics_destination_type = "a"', undefined],
])('%#: the best match is $1', (text, expected) => {
  expect(explainText(text, matrix)[0]?.entry.id).toBe(expected)
})

test.each([
  ['replace', '-/+', '# forces replacement'],
  ['perpetual-diff', '~', ''],
  ['silent-change', '~', ''],
])('every %s rule matches the plan line of the path that it predicts', (effect, action, comment) => {
  const rules = [...subjects]
    .filter((subject) => subject.startsWith('azurerm_'))
    .flatMap((subject) => matrix.getRules(subject))
    .filter((rule) => rule.entry.effect === effect && listPlannedPaths(rule).length > 0)
  const unmatchedRules = rules.filter((rule) => {
    const name = listPlannedPaths(rule)[0].split('.').at(-1)
    const log = `azurerm v${formatVersion(rule.range.from)}\n${action} resource "${rule.subject}" "a" {\n ~ ${name} = 1 -> 2 ${comment}`
    return !explainText(log, matrix).some(({ entry }) => entry.id === rule.entry.id)
  })
  expect(rules).not.toEqual([])
  expect(unmatchedRules.map(({ entry }) => entry.id)).toEqual([])
})
