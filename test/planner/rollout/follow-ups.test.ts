import { expect, onTestFinished, test, vi } from 'vitest'
import { assessFiles, collapseWhitespace } from '../../support/assess-files.ts'
import { runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { CLUSTER_ID, CLUSTER_RESOURCES } from '../../support/deployed-cluster.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { renderState as renderFullState } from '../../support/migrations.ts'
import { startResourceManager } from '../../support/resource-manager.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock, renderStateFile, upgradeFiles } from '../../support/upgrades.ts'

const VERSIONS = `${renderVersionPin('4.74.0')}\n${PROVIDER_BLOCK}`
/** As version 0.1.0 wrote it. */
const CHANNEL_LIFECYCLE = `  lifecycle {
    # azurerm 4.0 would set this to NodeImage; Azure keeps the channel it has
    ignore_changes = [node_os_upgrade_channel]
  }`
const CLUSTER = renderClusterBlock(CHANNEL_LIFECYCLE)
const CHANNEL_COMMAND = 'az aks show --resource-group shop --name shop --query autoUpgradeProfile.nodeOsUpgradeChannel'
const renderState = (attributes, options) => renderStateFile([{ attributes: { name: 'shop', ...attributes } }], options)

async function patchCluster(text, attributes, options = {}) {
  const files = { 'versions.tf': VERSIONS, 'main.tf': text, 'terraform.tfstate': renderState(attributes) }
  const { root, edited } = await assessFiles(files, { to: '4.74.0', ...options })
  return { followUps: root.followUps, text: (await edited())['main.tf'] }
}

test('a report lists the item that a patch added, with a command, and patch leaves it without state', async () => {
  const { files } = await upgradeFiles({ 'main.tf': renderClusterBlock() }, '3.62.1', '4.74.0')
  expect(files['main.tf']).toContain(CHANNEL_LIFECYCLE)
  const cwd = createTemporaryDirectory(files)
  for (const command of ['report', 'patch']) {
    const { exitCode, stdout } = await runCli([command, '--to', '4.74.0', '--trial', 'none'], { cwd })
    expect(exitCode).toBe(0)
    expect(collapseWhitespace(stdout)).toContain(
      'node_os_upgrade_channel is in ignore_changes of azurerm_kubernetes_cluster.shop',
    )
    expect(stdout).toContain(`\n    ${CHANNEL_COMMAND}\n`)
    expect(stdout.includes('No file needs to change')).toBe(command === 'patch')
  }
})

test.each(['\n', '\r\n'])('patch writes the value in state and removes the item (line ending %j)', async (lineEnd) => {
  const { followUps, text } = await patchCluster(CLUSTER.replaceAll('\n', lineEnd), { node_os_upgrade_channel: 'None' })
  expect(followUps).toMatchObject([
    { argument: 'node_os_upgrade_channel', isResolvable: true, command: CHANNEL_COMMAND },
  ])
  expect(text).toBe(
    renderClusterBlock()
      .replace('\n\n  default_node', '\n\n  node_os_upgrade_channel = "None"$&')
      .replaceAll('\n', lineEnd),
  )
})

test("the user's own items, comments and lifecycle arguments stay", async () => {
  const own = CLUSTER.replace('[node_os', '[tags, node_os').replace(
    'lifecycle {\n',
    '$&    # keep: policy\n    prevent_destroy = true\n',
  )
  const { text } = await patchCluster(own, { node_os_upgrade_channel: 'None' })
  expect(collapseWhitespace(text)).toContain(
    'lifecycle { # keep: policy prevent_destroy = true ignore_changes = [tags] }',
  )
})

test('an item without the comment is not a follow-up', async () => {
  const own = CLUSTER.replace(/#.*/, '# The platform team sets this.')
  expect(await patchCluster(own, { node_os_upgrade_channel: 'None' })).toEqual({ followUps: undefined, text: own })
})

test.each([
  ['state of the old release', CLUSTER, { node_os_upgrade_channel: '' }, {}],
  [
    'state that the upgrade has not been applied to',
    CLUSTER,
    { node_os_upgrade_channel: 'None', default_node_pool: [{ enable_auto_scaling: false }] },
    {},
  ],
  ['a value that the release rejects', CLUSTER, { node_os_upgrade_channel: 'Weekly' }, {}],
  [
    '--leave-out',
    CLUSTER,
    { node_os_upgrade_channel: 'None' },
    { leaveOut: ['4.0.0/cluster/node_os_upgrade_channel'] },
  ],
  [
    'a written value that differs from state',
    renderClusterBlock(`  node_os_upgrade_channel = "NodeImage"\n${CHANNEL_LIFECYCLE}`),
    { node_os_upgrade_channel: 'None' },
    {},
  ],
])('the item stays with %s', async (_name, original, attributes, options) => {
  const { followUps, text } = await patchCluster(original, attributes, options)
  expect(followUps).toHaveLength(1)
  expect(text).toBe(original)
})

test('state replaces the guess in an ignored block, and two items of one block are resolved together', async () => {
  const { files } = await upgradeFiles({ 'main.tf': renderClusterBlock() }, '4.74.0', '5.0.0')
  const state = renderState({
    oidc_issuer_enabled: false,
    node_provisioning_profile: [{ mode: 'Auto', default_node_pools: 'None' }],
  })
  const { edited } = await assessFiles({ ...files, 'terraform.tfstate': state }, { to: '5.0.0' })
  const text = (await edited())['main.tf']
  expect(collapseWhitespace(text)).toContain('node_provisioning_profile { mode = "Auto" default_node_pools = "None" }')
  expect(text).toContain('oidc_issuer_enabled = false')
  expect(text).not.toMatch(/lifecycle|#|\n\n}/)
})

test('a shared module is resolved only with the state of every root, each with its own value', async () => {
  const renderRoot = (name) => `${VERSIONS}module "aks" {\n  source = "../modules/aks"\n  name = "${name}"\n}\n`
  const renderRootState = (name, channel) =>
    renderState({ name, node_os_upgrade_channel: channel }, { module: 'module.aks' })
  const module = `variable "name" {}\n${renderClusterBlock(CHANNEL_LIFECYCLE, { name: 'var.name' })}`
  const files = {
    'modules/aks/main.tf': module,
    'dev/main.tf': renderRoot('dev'),
    'dev/terraform.tfstate': renderRootState('dev', 'None'),
    'prod/main.tf': renderRoot('prod'),
  }
  const patchModule = async (allFiles, project = {}) =>
    (await (await assessFiles(allFiles, { to: '4.74.0', project })).edited())['modules/aks/main.tf']
  const withStates = { ...files, 'prod/terraform.tfstate': renderRootState('prod', 'SecurityPatch') }
  expect(await patchModule(files)).toBe(module)
  expect(await patchModule(withStates, { roots: ['dev'] })).toBe(module)
  expect(collapseWhitespace(await patchModule(withStates))).toMatch(
    /dev = "None".*prod = "SecurityPatch".*\[var\.name\]/,
  )
})

test.each([
  ['a name with a quote', `"it's"`, String.raw`--name 'it'\''s' --query`],
  ['an unknown name', 'var.unset', 'terraform state show azurerm_kubernetes_cluster.shop'],
  ['a sensitive name', 'var.secret', 'terraform state show azurerm_kubernetes_cluster.shop'],
])('the command for %s', async (_name, name, expected) => {
  const variables = 'variable "unset" {}\nvariable "secret" {\n  default = "canary-1"\n  sensitive = true\n}\n'
  const files = { 'versions.tf': VERSIONS, 'main.tf': variables + renderClusterBlock(CHANNEL_LIFECYCLE, { name }) }
  const { root } = await assessFiles(files, { to: '4.74.0', project: { executable: 'terraform' } })
  expect(root.followUps[0].command).toContain(expected)
})

test('an item of a type migration is found under the successor type', async () => {
  const server = `resource "azurerm_mssql_server" "shop" {
  name                         = "shop"
  resource_group_name          = "shop"
  location                     = "northeurope"
  version                      = "12.0"
  administrator_login          = "shop"
  administrator_login_password = "unused"

  lifecycle {
    # The minimum TLS version is left as Azure has it. Set it, then stop ignoring it.
    ignore_changes = [minimum_tls_version]
  }
}
`
  const state = renderState({ minimum_tls_version: '1.2' }, { type: 'azurerm_mssql_server' })
  const { edited } = await assessFiles(
    { 'versions.tf': VERSIONS, 'main.tf': server, 'terraform.tfstate': state },
    { to: '4.74.0' },
  )
  expect((await edited())['main.tf']).toMatch(/minimum_tls_version += "1\.2"\n}\n$/)
})

test('a live trial shows the value that the state of the old release lacks', async () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  stubTerraformEnv({ azurerm: ['3.62.1', '4.74.0'] })
  for (const [name, value] of Object.entries((await startResourceManager(CLUSTER_RESOURCES)).env))
    vi.stubEnv(name, value)
  const attributes = { id: CLUSTER_ID, name: 'shop', node_os_upgrade_channel: '' }
  const state = renderFullState([['azurerm_kubernetes_cluster', 'shop', attributes]]).replace(
    '"schema_version":0',
    '"schema_version":2',
  )
  const files = { 'versions.tf': VERSIONS, 'main.tf': CLUSTER, 'terraform.tfstate': state }
  const { root, edited } = await assessFiles(files, { to: '4.74.0', trial: 'live' })
  expect(root.candidates[0].trials[0]).toMatchObject({ evidence: 'live-plan', changes: [] })
  expect((await edited())['main.tf']).toContain('node_os_upgrade_channel = "SecurityPatch"')
})
