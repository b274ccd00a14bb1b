import path from 'node:path'
import { expect, test } from 'vitest'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import {
  CLUSTER_ADDRESS,
  createRootFiles,
  renderCluster,
  renderClusterState,
  renderPool,
  renderProvider,
} from './support.ts'

const renderVersion = (version, otherArguments = '') =>
  renderCluster(`kubernetes_version = "${version}"\n${otherArguments}`)
const VARIABLE_CLUSTER = `variable "kubernetes" {}\n${renderCluster('kubernetes_version = var.kubernetes')}`
const IGNORE_VERSION = 'lifecycle {\nignore_changes = [kubernetes_version]\n}'

function createStateOptions(state) {
  return { project: { stateFile: state && path.join(createTemporaryDirectory({ 'state.json': state }), 'state.json') } }
}

function assessChange(before, after, state) {
  return assessCommittedChange(createRootFiles(before), { 'main.tf': after }, createStateOptions(state))
}

test('a skipped minor is unsafe, and is located at the argument', async () => {
  const { candidate, blockers } = await assessChange(renderVersion('1.35'), renderVersion('1.37'))
  expect(candidate.verdict).toBe('unsafe')
  expect(blockers).toMatchObject([
    {
      id: 'kubernetes-skipped-minor',
      effect: 'apply-fails',
      addresses: [CLUSTER_ADDRESS],
      file: 'main.tf',
      line: 6,
      affectsCurrent: false,
    },
  ])
})

test('each environment is assessed with its own values, through a module', async () => {
  const files = createRootFiles(
    'variable "kubernetes" {}\nmodule "aks" {\nsource = "./aks"\nkubernetes = var.kubernetes\n}\n',
    {
      'aks/main.tf': VARIABLE_CLUSTER,
      'dev.tfvars': 'kubernetes = "1.36"\n',
      'prod.tfvars': 'kubernetes = "1.35"\n',
    },
  )
  const { blockers } = await assessCommittedChange(files, {
    'dev.tfvars': 'kubernetes = "1.37"\n',
    'prod.tfvars': 'kubernetes = "1.37"\n',
  })
  expect(blockers).toMatchObject([
    { id: 'kubernetes-skipped-minor', environments: ['prod'], addresses: [`module.aks.${CLUSTER_ADDRESS}`] },
  ])
})

test('a violation in an installed module is located at the input of its call', async () => {
  const renderCall = (version) =>
    `module "aks" {\nsource = "acme/aks/azurerm"\nversion = "1.0.0"\nkubernetes = "${version}"\n}\n`
  const manifest = {
    Modules: [
      { Key: 'aks', Source: 'registry.terraform.io/acme/aks/azurerm', Version: '1.0.0', Dir: '.terraform/modules/aks' },
    ],
  }
  const files = createRootFiles(renderCall('1.35'), {
    '.terraform/modules/modules.json': JSON.stringify(manifest),
    '.terraform/modules/aks/main.tf': VARIABLE_CLUSTER,
  })
  const { blockers } = await assessCommittedChange(files, { 'main.tf': renderCall('1.37') })
  expect(blockers).toMatchObject([
    { id: 'kubernetes-skipped-minor', file: 'main.tf', line: 4, moduleInputs: ['kubernetes'] },
  ])
})

const renderVersionsSource = (prefix) => `data "azurerm_kubernetes_service_versions" "aks" {
  location       = "westeurope"
  version_prefix = "${prefix}"
}
${renderCluster('kubernetes_version = data.azurerm_kubernetes_service_versions.aks.latest_version')}`

test.each([
  [
    'an unknown version that moves into a local',
    VARIABLE_CLUSTER,
    `${VARIABLE_CLUSTER.replace('= var.', '= local.')}locals {\nkubernetes = var.kubernetes\n}`,
    'safe',
  ],
  [
    'an unknown version that a pool starts to follow',
    VARIABLE_CLUSTER,
    `variable "kubernetes" {}\n${renderCluster('kubernetes_version = var.kubernetes', 'orchestrator_version = var.kubernetes')}`,
    'safe',
  ],
  [
    'an unknown version that becomes a literal',
    VARIABLE_CLUSTER,
    renderVersion('1.36'),
    'needs-review kubernetes-version-unknown',
  ],
  ['the next version_prefix', renderVersionsSource('1.35'), renderVersionsSource('1.36.'), 'safe'],
  [
    'a version_prefix that skips',
    renderVersionsSource('1.35'),
    renderVersionsSource('1.37'),
    'unsafe kubernetes-skipped-minor',
  ],
  [
    'an unquoted version',
    renderCluster('kubernetes_version = 1.35'),
    renderCluster('kubernetes_version = 1.37'),
    'unsafe kubernetes-skipped-minor',
  ],
  ['an ignored version', renderVersion('1.35', IGNORE_VERSION), renderVersion('1.37', IGNORE_VERSION), 'safe'],
  [
    'a version that is no longer ignored',
    renderVersion('1.35', IGNORE_VERSION),
    renderVersion('1.35'),
    'needs-review kubernetes-version-unknown',
  ],
  ['a version that is no longer set', renderVersion('1.35'), renderCluster(''), 'safe'],
  [
    'a skip in a moved cluster',
    renderVersion('1.35'),
    `${renderVersion('1.37').replace('"main" {', '"aks" {')}moved {\nfrom = ${CLUSTER_ADDRESS}\nto = azurerm_kubernetes_cluster.aks\n}`,
    'unsafe kubernetes-skipped-minor',
  ],
  [
    'a new pool ahead of its cluster',
    renderVersion('1.35'),
    renderVersion('1.35') + renderPool('orchestrator_version = "1.36"'),
    'unsafe pool-version-mismatch',
  ],
  [
    'a new pool of another cluster',
    renderVersion('1.35'),
    renderVersion('1.35') + renderPool('orchestrator_version = "1.36"', 'var.id') + 'variable "id" {}',
    'safe',
  ],
  [
    'a new pool ahead of its new cluster',
    '',
    renderVersion('1.35') + renderPool('orchestrator_version = "1.36"'),
    'unsafe pool-version-mismatch',
  ],
  [
    'an unchanged pool that falls behind',
    renderVersion('1.35') + renderPool('orchestrator_version = "1.32"'),
    renderVersion('1.36') + renderPool('orchestrator_version = "1.32"'),
    'unsafe pool-version-skew',
  ],
  ['a new cluster out of support', '', renderVersion('1.34'), 'unsafe kubernetes-minor-not-offered'],
  [
    'an imported cluster out of support',
    '',
    `${renderVersion('1.34')}import {\nto = ${CLUSTER_ADDRESS}\nid = "/clusters/main"\n}`,
    'safe',
  ],
  [
    'a replaced cluster out of support',
    renderVersion('1.34'),
    renderVersion('1.34').replace('westeurope', 'northeurope'),
    'unsafe kubernetes-minor-not-offered resource-replaced',
  ],
])('%s', async (_, before, after, expected) => {
  const { summary } = await assessChange(before, after)
  expect(summary.split(' ').sort()).toEqual(expected.split(' ').sort())
})

test('a cluster in a new root is a creation', async () => {
  const addRoot = async (version) => {
    const files = { 'aks/versions.tf': renderProvider(), 'aks/main.tf': renderVersion(version) }
    return (await assessCommittedChange({ 'README.md': '' }, files)).summary
  }
  expect(await addRoot('1.35')).toBe('safe')
  expect(await addRoot('1.34')).toBe('unsafe kubernetes-minor-not-offered')
})

test.each([
  ['Azure is ahead of the change', '1.34', '1.35', ['1.36', '1.36'], 'unsafe kubernetes-downgrade'],
  ['the change catches up with Azure', '1.34', '1.36', ['1.36', '1.36'], 'safe'],
  ['the ref was never applied', '1.36', '1.37', ['1.35', '1.35'], 'unsafe kubernetes-skipped-minor'],
  ['a pool without a version is at the skew limit', '1.35', '1.36', ['1.35', '1.33'], 'safe'],
  ['a pool without a version is past the skew limit', '1.35', '1.36', ['1.35', '1.32'], 'unsafe pool-version-skew'],
])('state shows that %s', async (_, from, to, [deployed, poolVersion], expected) => {
  const state = renderClusterState({ kubernetes_version: deployed }, { orchestrator_version: poolVersion })
  expect((await assessChange(renderVersion(from), renderVersion(to), state)).summary).toBe(expected)
})

test('without --base, a configuration behind its state is at risk, unless it ignores the version', async () => {
  const options = { to: '4.74.0', ...createStateOptions(renderClusterState({ kubernetes_version: '1.36' })) }
  const assess = async (main) => (await assessFiles(createRootFiles(main), options)).root
  const behind = await assess(renderVersion('1.35'))
  expect(behind.current.isAtRisk).toBe(true)
  expect(behind.findings).toContainEqual(expect.objectContaining({ id: 'kubernetes-downgrade', impact: 'unsafe' }))
  for (const main of [renderVersion('1.35', IGNORE_VERSION), VARIABLE_CLUSTER])
    expect(await assess(main)).toMatchObject({
      current: { isAtRisk: false },
      calendar: { clusters: [{ minor: '1.36' }] },
    })
})

test('a converted availability set is replaced until its pool is ignored', async () => {
  const state = renderClusterState({ kubernetes_version: '1.36' }, { type: 'VirtualMachines', vm_size: '' })
  const before = renderVersion('1.36')
  const { candidate, blockers } = await assessChange(before, renderVersion('1.36', 'tags = { a = "b" }'), state)
  expect(candidate.replaces).toEqual([CLUSTER_ADDRESS])
  expect(blockers).toMatchObject([{ id: 'retirement/availability-sets', impact: 'unsafe', affectsCurrent: true }])
  const lifecycle = 'lifecycle {\nignore_changes = [default_node_pool[0].type, default_node_pool[0].vm_size]\n}'
  expect((await assessChange(before, renderVersion('1.36', lifecycle), state)).summary).toBe('safe')
})

test('a waiver covers a rule', async () => {
  const matrix = 'formatVersion: 1\nwaivers:\n  - { id: kubernetes-skipped-minor, reason: Upgraded with the CLI. }\n'
  const matrixFiles = [path.join(createTemporaryDirectory({ 'team.yaml': matrix }), 'team.yaml')]
  const { summary } = await assessCommittedChange(
    createRootFiles(renderVersion('1.35')),
    { 'main.tf': renderVersion('1.37') },
    { project: { matrixFiles } },
  )
  expect(summary).toBe('safe')
})

test('a sensitive version is assessed and never shown', async () => {
  const renderSensitive = (version) => VARIABLE_CLUSTER.replace('{}', `{\nsensitive = true\ndefault = "${version}"\n}`)
  const { summary, report } = await assessChange(renderSensitive('1.35'), renderSensitive('1.37'))
  expect(summary).toBe('unsafe kubernetes-skipped-minor')
  expect(JSON.stringify(report)).not.toMatch(/\b1\.3[5-7]\b/)
})

test('a version that an azapi resource writes is followed, if the cluster ignores its own', async () => {
  const renderRoot = (version) => `${renderVersion(version, IGNORE_VERSION)}
resource "azapi_update_resource" "version" {
  resource_id = ${CLUSTER_ADDRESS}.id
  body        = { properties = { kubernetesVersion = "${version}" } }
}
`
  const skip = await assessChange(renderRoot('1.35'), renderRoot('1.37'))
  expect(skip.summary).toMatch(/^unsafe .*kubernetes-skipped-minor/)
  expect(skip.root.calendar.clusters).toMatchObject([{ minor: '1.37' }])
  expect((await assessChange(renderRoot('1.35'), renderRoot('1.36'))).summary).not.toContain('kubernetes')
  const state = renderClusterState({ kubernetes_version: '1.36' })
  expect((await assessChange(renderRoot('1.35'), `${renderRoot('1.35')}# Unchanged.`, state)).summary).toBe('safe')
})
