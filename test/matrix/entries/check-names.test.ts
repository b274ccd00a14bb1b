import { expect, test } from 'vitest'
import { checkMatrixFiles } from '../../../src/matrix/entries/check-files.ts'
import { loadMatrix } from '../../../src/matrix/load.ts'
import { runCli } from '../../support/cli.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { TEAM_MATRIX, writeTeamMatrixFile } from '../team-file.ts'

const MISSPELLED_CONDITION = '    when: config.default_node_pool.vm_sise == "a"\n'

async function listProblems(text) {
  const { problems } = await checkMatrixFiles([writeTeamMatrixFile(text)])
  return problems.map(({ line, message }) => `${line} ${message}`)
}

test.each([
  ['when: config.default_node_pool.vm_sise == "a"', 12, 'nearest real name is "default_node_pool.vm_size"'],
  ['when: config.node_resource_group.x', 12, 'has "node_resource_group.x"'],
  ['when: written.network_plugin', 12, 'nearest real name is "network_profile.network_plugin"'],
  ['editIf: state.sku_teir', 12, 'nearest real name is "sku_tier"'],
  ['when: declares("azurerm_subnett")', 12, 'nearest real name is "azurerm_subnet"'],
  ['when: source.location == "azurerm_resource_group.locaton"', 12, 'nearest real name is "location"'],
  ['each: default_nodepool', 12, 'nearest real name is "default_node_pool"'],
  ['each: sku_tier', 12, '"sku_tier" is not a block'],
  ['edit:\n      - remove: { path: sku_tier }\n      - remove: { path: tagz }', 14, 'nearest real name is "tags"'],
  ['edit: [{ move: { from: sku_tier, to: sku_teir } }]', 12, 'nearest real name is "sku_tier"'],
  ['edit: [{ set: { path: sku_tier, to: config.nme } }]', 12, 'nearest real name is "name"'],
  ['variants:\n      - when: config.name\n      - when: config.nme', 14, 'nearest real name is "name"'],
  ['variants:\n      - resource: azurerm_kubernetes_clustr', 13, 'nearest real name is "azurerm_kubernetes_cluster"'],
  ['when: config.default_node_pool.enable_auto_scaling', 12, 'is named "default_node_pool.auto_scaling_enabled"'],
  [
    'variants:\n      - { introduced: 3.1.0, fixed: 3.9.0, when: config.default_node_pool.auto_scaling_enabled }',
    13,
    'before that it is "default_node_pool.enable_auto_scaling"',
  ],
])('rejects %j', async (field, line, message) => {
  const problems = await listProblems(`${TEAM_MATRIX}    ${field}\n`)
  expect(problems).toEqual([expect.stringContaining(message)])
  expect(problems[0]).toMatch(new RegExp(`^${line} team-fault: `))
})

test.each([
  'when: config.tags.owner == "a" && state.id != null && written.count && config.timeouts.create',
  'when: config.default_node_pool.enable_auto_scaling || config.default_node_pool.auto_scaling_enabled',
  'variants: [{ resource: [azurerm_kubernetes_cluster, azurerm_subnet], when: config.sku_tier }]',
])('accepts %j', async (field) => {
  expect(await listProblems(`${TEAM_MATRIX}    ${field}\n`)).toEqual([])
})

test('accepts every name in the built-in matrix', async () => {
  expect(await checkMatrixFiles([])).toMatchObject({ problems: [], warnings: [] })
})

test('notes a new name in an entry about a newer release, and rejects a misspelling', async () => {
  const futureMatrix = TEAM_MATRIX.replace('4.10.0', '99.0.0')
  const { notes } = await loadMatrix([writeTeamMatrixFile(`${futureMatrix}    when: config.orbit_profile\n`)], {
    checksNames: true,
  })
  expect(notes).toEqual([expect.stringMatching(/^team.yaml:12: team-fault: .* "orbit_profile"/)])
  expect(await listProblems(futureMatrix + MISSPELLED_CONDITION)).toHaveLength(1)
})

test('report rejects a file with a misspelling, and matrix list still loads it', async () => {
  const file = writeTeamMatrixFile(TEAM_MATRIX + MISSPELLED_CONDITION)
  const directory = createTemporaryDirectory({ 'main.tf': 'resource "azurerm_kubernetes_cluster" "main" {}\n' })
  const report = await runCli(['report', directory, '--from', '4.0.0', '--trial', 'none', '--matrix', file])
  expect([report.exitCode, report.stderr]).toEqual([2, expect.stringContaining('team.yaml:12')])
  expect((await runCli(['matrix', 'list', '--matrix', file])).exitCode).toBe(0)
})
