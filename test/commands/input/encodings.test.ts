import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { TEAM_MATRIX, writeTeamMatrixFile } from '../../matrix/team-file.ts'
import { runCli } from '../../support/cli.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { getPatchedText, RENAME_FINDING_ID, ROOT_CONFIGURATION, runJsonReport } from './support.ts'

const toWindowsFormat = (text) =>
  `\uFEFF${text.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2)).trimEnd()}`.replaceAll('\n', '\r\n')

const encodeUtf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')

describe('a patch preserves the formatting of', () => {
  const pool = { name: 'é😀', kubernetes_cluster_id: 'id', vm_size: 'Standard_D4s_v3', enable_auto_scaling: true }
  const json = JSON.stringify({ resource: { azurerm_kubernetes_cluster_node_pool: { api: pool } } }, null, 2)
  const variableRootFiles = { 'main.tf': `${ROOT_CONFIGURATION.replace('"Basic"', 'var.sku')}variable "sku" {}\n` }

  test.each([
    ['my cluster/café.tf', ROOT_CONFIGURATION, {}, 'auto_scaling_enabled  = true'],
    ['main.tofu', ROOT_CONFIGURATION, {}, 'auto_scaling_enabled  = true'],
    ['pool.tf.json', json, { 'main.tf': ROOT_CONFIGURATION }, '"auto_scaling_enabled": true'],
    ['terraform.tfvars', '# é😀\nsku = "Basic"\n', variableRootFiles, 'sku = "basic"'],
    ['terraform.tfvars.json', '{\n  "sku": "Basic"\n}\n', variableRootFiles, '"sku": "basic"'],
  ])('%s with a BOM, CRLF, tabs and no final newline', async (name, text, otherFiles, expectedEdit) => {
    const [unixText, windowsText] = await Promise.all(
      [text, toWindowsFormat(text)].map((content) => getPatchedText(name, content, otherFiles)),
    )
    expect(unixText).toContain(expectedEdit)
    expect(windowsText).toBe(toWindowsFormat(unixText))
  })
})

test('accents and emoji before an edit count as UTF-16 units in its column', async () => {
  const text = ROOT_CONFIGURATION.replace('enable_auto_scaling  ', '/* é😀 */ enable_auto_scaling')
  const { report } = await runJsonReport(createTemporaryDirectory({ 'main.tf': text }))
  expect(report.roots[0].findings.find(({ id }) => id === RENAME_FINDING_ID)).toMatchObject({
    column: 13,
    endColumn: 39,
  })
  expect(await getPatchedText('main.tf', text)).toMatch(/\n {2}\/\* é😀 \*\/ auto_scaling_enabled += true\n/)
})

test('a carriage return does not end a comment', async () => {
  const text = ROOT_CONFIGURATION.replace('enable_auto_scaling', '# old\renable_auto_scaling')
  const { report } = await runJsonReport(createTemporaryDirectory({ 'main.tf': text }))
  expect(report.roots[0].findings.map(({ id }) => id)).not.toContain(RENAME_FINDING_ID)
})

test.each([
  ['UTF-16', encodeUtf16('# a\n'), 'other.tf: The file is saved as UTF-16.'],
  ['Latin-1', Buffer.from('#\n# café\n', 'latin1'), 'other.tf:2: The file is not valid UTF-8.'],
  ['git-crypt', Buffer.from('\0GITCRYPT\0\xe9\x80', 'latin1'), 'other.tf:1: The file is not valid UTF-8.'],
  ['CR line ends', '# a\rlocals {}\r', 'other.tf:1: Syntax error: lines end in CR alone'],
  ['a pasted indent', 'locals {\n\u00a0 a = 1\n}\n', 'other.tf:2: Syntax error: the invisible character U+00A0'],
  ['a pasted value', 'locals {\n  a = \u200b1\n}\n', 'other.tf:2: Syntax error: the invisible character U+200B'],
])('a file with %s is rejected with the cause', async (_name, content, message) => {
  const { exitCode, stderr } = await runJsonReport(
    createTemporaryDirectory({ 'main.tf': ROOT_CONFIGURATION, 'other.tf': content }),
  )
  expect(stderr).toContain(message)
  expect(exitCode).toBe(2)
})

test('empty files do not change the report', async () => {
  const names = ['a.tf', 'terraform.tfvars', 'terraform.tfstate', '.terraform.lock.hcl', 'aks-upgrade.yaml']
  const emptyFiles = Object.fromEntries(names.map((name) => [name, '']))
  const expected = await runJsonReport(createTemporaryDirectory({ 'main.tf': ROOT_CONFIGURATION }))
  expect(expected.exitCode).toBe(0)
  expect(await runJsonReport(createTemporaryDirectory({ 'main.tf': ROOT_CONFIGURATION, ...emptyFiles }))).toEqual(
    expected,
  )
})

test('state that PowerShell saved gives the same report', async () => {
  const instances = [{ attributes: { name: 'shop', tags: { owner: 'Zoë' } } }]
  const resources = [{ mode: 'managed', type: 'azurerm_kubernetes_cluster', name: 'shop', instances }]
  const state = JSON.stringify({ version: 4, resources }, null, 2)
  const cwd = createTemporaryDirectory({ 'main.tf': ROOT_CONFIGURATION, 'state.json': state })
  const expected = await runJsonReport(cwd, '--state', 'state.json')
  fs.writeFileSync(join(cwd, 'state.json'), encodeUtf16(state.replaceAll('\n', '\r\n')))
  expect(expected.report.roots[0].environments).toEqual([{ name: 'default', hasState: true }])
  expect(await runJsonReport(cwd, '--state', 'state.json')).toEqual(expected)
})

test('an instance key with a combining accent matches its precomposed form in state', async () => {
  const instances = [{ index_key: 'caf\u00e9', attributes: { name: 'web' } }]
  const resources = [{ mode: 'managed', type: 'azurerm_kubernetes_cluster_node_pool', name: 'web', instances }]
  const cwd = createTemporaryDirectory({
    'main.tf': ROOT_CONFIGURATION.replace('"web" {', '"web" {\n  for_each = toset(["cafe\u0301"])'),
    'terraform.tfstate': JSON.stringify({ version: 4, resources }),
  })
  const { findings } = (await runJsonReport(cwd)).report.roots[0]
  expect(findings.map(({ id }) => id)).not.toContain('unread-configuration')
  expect(findings.find(({ id }) => id === RENAME_FINDING_ID).addresses).toEqual([
    'azurerm_kubernetes_cluster_node_pool.web["caf\u00e9"]',
  ])
})

test('a matrix file is accepted as UTF-16, and rejected as Latin-1, which would corrupt its conditions', async () => {
  const runExplain = (bytes) => runCli(['explain', 'team-fault', '--matrix', writeTeamMatrixFile(bytes)])
  expect((await runExplain(encodeUtf16(TEAM_MATRIX))).stdout).toContain("Our policy refuses the café's clusters")
  expect((await runExplain(Buffer.from(TEAM_MATRIX, 'latin1'))).stderr).toContain(':4: The file is not valid UTF-8.')
})

test('an undeclared variable in the project file is rejected', async () => {
  const project = 'roots: { .: { environments: { prod: { vars: { skuu: Basic } } } } }'
  const { stderr } = await runJsonReport(
    createTemporaryDirectory({ 'main.tf': ROOT_CONFIGURATION, 'aks-upgrade.yaml': project }),
  )
  expect(stderr).toContain('The environment prod sets "skuu", which this root does not declare.')
})

test.each([0, 1_049_990, 1_100_000, 2_999_950, 4_000_000])(
  'an error %i characters into a long log is found, with the release from its start',
  async (offset) => {
    const progress = 'module.net.null_resource.a: Still creating... [10s elapsed]\n'.repeat(70_000)
    const error = '\nError: updating the cluster: Code="InvalidLoadBalancerProfile"\n'
    const input = `- Installed hashicorp/azurerm v2.7.0\n${progress.slice(0, offset)}${error}${progress.slice(offset)}`
    const runExplain = (text) => runCli(['explain', '-', '--format', 'json'], { input: text })
    const shortLogResult = await runExplain(`- Installed hashicorp/azurerm v2.7.0${error}`)
    expect(JSON.parse(shortLogResult.stdout).matches[0].id).toBe('invalid-load-balancer-profile-on-update')
    expect(await runExplain(input)).toEqual(shortLogResult)
  },
)
