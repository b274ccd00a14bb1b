import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { openProject } from '../../src/planner/project.ts'
import { fetchProjectModules } from '../../src/planner/remote-modules.ts'
import { assessProject } from '../../src/planner/report/project-report.ts'
import { listCodeScanningAlerts } from '../../src/report/formats/alerts.ts'
import { surveyReleases } from '../../src/ui/survey.ts'
import { listModuleNodes } from '../../src/workspace/modules/module-queries.ts'
import { assessFiles } from '../support/assess-files.ts'
import { runCli } from '../support/cli.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { startLoopbackServer } from '../support/module-registry.ts'
import { resolveProgram, stubTerraformEnv } from '../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../support/upgrades.ts'
import { renderModuleCall } from '../workspace/fixtures.ts'

const BUILDS = { azurerm: ['3.62.1', '4.74.0'] }
const UPGRADE = { from: '3.62.1', to: '4.74.0', trial: 'offline' }
const VERSIONS = { 'versions.tf': renderVersionPin('3.62.1') + PROVIDER_BLOCK }
const OLD_POOL = renderClusterBlock('', { pool: 'enable_auto_scaling = false' })
const RENAME_ENTRY_ID = '4.0.0/cluster/default_node_pool.enable_auto_scaling'

beforeEach(() => stubTerraformEnv(BUILDS))
afterEach(() => vi.unstubAllEnvs())

/** Commits `files` to a new git repository and returns its module source address. */
async function createGitModule(files) {
  const directory = createTemporaryDirectory(files)
  await commitAllFiles(directory)
  return `git::${pathToFileURL(directory)}`
}

async function loadFetchedRoots(files, options = {}) {
  const project = await openProject({ directory: createTemporaryDirectory(files), env: {} })
  await fetchProjectModules(project, { cacheDirectory: createTemporaryDirectory(), ...options })
  return project.workspace.roots
}

/** Wraps the real Terraform in a script that logs each subcommand. */
function createLoggingTerraform() {
  const directory = createTemporaryDirectory({ log: '' })
  const [executable, log] = [path.join(directory, 'terraform'), path.join(directory, 'log')]
  fs.writeFileSync(executable, `#!/bin/sh\necho "$1" >> '${log}'\nexec '${resolveProgram('terraform')}' "$@"\n`, {
    mode: 0o755,
  })
  return { executable, readCommands: () => fs.readFileSync(log, 'utf8').split('\n').filter(Boolean) }
}

const listModuleAddresses = ({ tree }) => listModuleNodes(tree).map(({ address }) => address)

test('a fetched module is planned with its files, and its temporary files are removed', async () => {
  const source = await createGitModule({
    'main.tf': renderClusterBlock('', { name: 'file("${path.module}/name.txt")' }),
    'name.txt': 'shop',
  })
  const [cwd, TMPDIR] = [
    createTemporaryDirectory({ ...VERSIONS, 'main.tf': renderModuleCall('aks', source) }),
    createTemporaryDirectory(),
  ]
  const { stdout } = await runCli(['report', '--to', '4.74.0', '--format', 'json'], { cwd, env: { TMPDIR } })
  const [candidate] = JSON.parse(stdout).roots[0].candidates
  expect(candidate).toMatchObject({ evidence: 'offline-plan', trials: [{ outcome: 'passed', madeUp: [] }] })
  expect(fs.readdirSync(cwd).sort()).toEqual(['main.tf', 'versions.tf'])
  expect(fs.readdirSync(TMPDIR).filter((name) => name.startsWith('aks-upgrade-'))).toEqual([])
})

test('fetched nested modules give the same report and patch as installed ones', async () => {
  const inner = await createGitModule({ 'aks/main.tf': OLD_POOL + renderVersionPin('< 4.0') })
  const outer = await createGitModule({
    'main.tf': renderModuleCall('part', './part'),
    'part/main.tf': renderModuleCall('inner', `${inner}//aks`),
  })
  const files = {
    ...VERSIONS,
    'main.tf': renderModuleCall('own', './own'),
    'own/main.tf': `\n${renderModuleCall('outer', outer)}`,
  }
  const { report, root, directory, options, edited } = await assessFiles(files, UPGRADE)
  const callLocation = { file: 'own/main.tf', line: 2 }
  expect(root.findings.map(({ id }) => id)).not.toContain(RENAME_ENTRY_ID)
  expect(root.findings.find(({ id }) => id === 'module-caps-version')).toMatchObject({
    ...callLocation,
    module: `${inner}//aks`,
    moduleLocation: expect.stringMatching(/^aks\/main.tf:/),
    impact: 'unsafe',
  })
  expect(root.candidates[0].trials[0].errors).toMatchObject([callLocation])
  expect(await edited()).toEqual({ ...files, 'versions.tf': expect.stringContaining('4.74.0') })

  const alerts = listCodeScanningAlerts(report, false)
  expect(alerts.find(({ rule }) => rule.id === 'module-caps-version').location).toMatchObject(callLocation)
  expect(alerts.filter(({ location }) => !(location.file in files))).toEqual([])

  await execa('terraform', ['get'], { cwd: directory })
  expect(await assessProject(await openProject({ directory, env: {} }), options)).toEqual(report)
})

test('--base fetches the modules of the ref too', async () => {
  const invalidOutput = 'output "gone" { value = azurerm_kubernetes_cluster.shop.gone }\n'
  const before = await createGitModule({ 'main.tf': OLD_POOL + invalidOutput })
  const after = await createGitModule({ 'main.tf': renderClusterBlock('', { name: '"other"' }) })
  const directory = createTemporaryDirectory({ ...VERSIONS, 'main.tf': renderModuleCall('aks', before) })
  await commitAllFiles(directory)
  writeFiles(directory, {
    'versions.tf': renderVersionPin('4.74.0') + PROVIDER_BLOCK,
    'main.tf': renderModuleCall('aks', after),
  })
  const project = await openProject({ directory, base: 'HEAD', env: {} })
  const report = await assessProject(project, { cacheDirectory: createTemporaryDirectory() })
  const [{ replaces, trials }] = report.roots[0].candidates
  expect(replaces).toEqual(['module.aks.azurerm_kubernetes_cluster.shop'])
  expect(trials[0].existingErrors).toMatchObject([
    { file: 'main.tf', moduleLocation: expect.stringMatching(/^main.tf:/) },
  ])
  expect(JSON.stringify(report)).not.toContain('aks-upgrade-')
})

test('only `get` is run, once for each module, and never with --trial none', async () => {
  const source = await createGitModule({ 'main.tf': renderClusterBlock() })
  const main = `terraform {\n  backend "http" {}\n}\n${renderModuleCall('one', source)}${renderModuleCall('two', source)}`
  const files = { 'a/main.tf': main + PROVIDER_BLOCK, 'b/main.tf': main + PROVIDER_BLOCK }
  const { executable, readCommands } = createLoggingTerraform()
  expect((await loadFetchedRoots(files, { executable, trial: 'none' }))[0].gaps).toHaveLength(2)
  expect(readCommands()).toEqual([])
  expect((await loadFetchedRoots(files, { executable })).flatMap(({ gaps }) => gaps)).toEqual([])
  expect(readCommands()).toEqual(['get'])
})

test('the planner’s survey sees fetched modules, and fetches them once', async () => {
  const directory = createTemporaryDirectory({
    ...VERSIONS,
    'main.tf': renderModuleCall('aks', await createGitModule({ 'main.tf': OLD_POOL })),
  })
  const { executable, readCommands } = createLoggingTerraform()
  const choices = {
    projectOptions: { directory, fetches: new Map() },
    options: { executable, cacheDirectory: createTemporaryDirectory() },
  }
  for (const { report } of [await surveyReleases(choices, {}), await surveyReleases(choices, {})])
    expect(report.roots[0].findings.map(({ id }) => id)).toContain(RENAME_ENTRY_ID)
  expect(readCommands().filter((command) => command === 'get')).toHaveLength(1)
})

test('a module whose source changed since init is fetched again, with its nested modules', async () => {
  const inner = await createGitModule({ 'main.tf': renderClusterBlock() })
  const outer = await createGitModule({ 'main.tf': renderModuleCall('inner', inner) })
  const createManifestEntry = (Key, Source) => ({ Key, Source, Dir: '.terraform/modules/old' })
  const Modules = [createManifestEntry('aks', `${outer}?ref=old`), createManifestEntry('aks.inner', inner)]
  const [root] = await loadFetchedRoots({
    'main.tf': PROVIDER_BLOCK + renderModuleCall('aks', outer),
    '.terraform/modules/modules.json': JSON.stringify({ Modules }),
    '.terraform/modules/old/main.tf': 'locals {}',
  })
  expect(root.gaps).toEqual([])
  expect(listModuleNodes(root.tree).map(({ module }) => module.resources.size)).toEqual([1, 0, 1])
})

test.each(['0.13.7', '1.5.7', '1.15.5', 'tofu'])(
  '%s fetches a module that it cannot load as a root',
  async (terraform) => {
    stubTerraformEnv({ ...BUILDS, terraform })
    const inner = await createGitModule({ 'main.tf': renderClusterBlock() })
    const requirements = `terraform {
    required_version = "> 99"
    required_providers {
      azurerm = { source = "hashicorp/azurerm", configuration_aliases = [azurerm.hub] }
    }
  }\n`
    const outer = await createGitModule({
      'main.tf': requirements + renderModuleCall('inner', inner) + renderModuleCall('lost', `${inner}?ref=lost`),
    })
    const [root] = await loadFetchedRoots({ 'main.tf': renderModuleCall('aks', outer) })
    expect(listModuleAddresses(root)).toEqual(['', 'module.aks', 'module.aks.module.inner'])
    expect(root.gaps).toMatchObject([
      { reason: expect.stringMatching(/^Module "lost" .* could not be fetched: .*lost/) },
    ])
    expect(root.gaps[0].location.file).toBe(path.join(root.directory, '.terraform/modules/aks/main.tf'))
  },
)

test('a registry module is fetched in the requested version, with the user’s token', async () => {
  const source = await createGitModule({ 'main.tf': renderClusterBlock() })
  const downloads = []
  const host = await startLoopbackServer(({ url, headers }, response) => {
    if (url.endsWith('/versions'))
      return response.end(JSON.stringify({ modules: [{ versions: [{ version: '1.2.0' }, { version: '2.0.0' }] }] }))
    downloads.push([url, headers.authorization])
    response.writeHead(204, { 'X-Terraform-Get': source }).end()
  })
  const settings = `host "registry.test" {\n  services = { "modules.v1" = "http://${host}/" }\n}
    credentials "registry.test" {\n  token = "hush"\n}\n`
  vi.stubEnv('TF_CLI_CONFIG_FILE', path.join(createTemporaryDirectory({ 'user.tfrc': settings }), 'user.tfrc'))
  const createRegistryCall = (name, version) =>
    renderModuleCall(name, 'registry.test/acme/aks/azurerm', `version = ${version}`)
  const [root] = await loadFetchedRoots({
    'main.tf': createRegistryCall('written', '"~> 1.0"') + createRegistryCall('computed', 'local.version'),
  })
  expect(listModuleAddresses(root)).toEqual(['', 'module.written'])
  expect(downloads).toEqual([['/acme/aks/azurerm/1.2.0/download', 'Bearer hush']])
})

test.each(['0.13.7', '1.15.5'])('HTTP 403 is a gap on %s, with its reason and no credentials', async (terraform) => {
  stubTerraformEnv({ ...BUILDS, terraform })
  const host = await startLoopbackServer((_request, response) => response.writeHead(403).end())
  const main =
    renderModuleCall('git', `git::http://me:hush1@${host}/aks.git?ref=v1`) +
    renderModuleCall('zip', `http://${host}/a.zip?sig=hush2`) +
    renderModuleCall('slash', `git::http://me:hush/hush@x@${host}/aks.git`) +
    renderModuleCall('key', `git::http://${host}/aks.git?sshkey=hush-3`)
  const { report, root } = await assessFiles({ ...VERSIONS, 'main.tf': main }, UPGRADE)
  const gap = { id: 'unread-configuration', title: expect.stringMatching(/could not be fetched: .*403/) }
  expect(root.findings.filter(({ id }) => id === gap.id)).toMatchObject([gap, gap, { id: gap.id }, { id: gap.id }])
  expect(root.candidates[0].verdict).toBe('needs-review')
  expect(JSON.stringify(report)).not.toMatch(/hush|aks-upgrade-/)
})

test('a fetch from an unresponsive server stops at the timeout', async () => {
  const host = await startLoopbackServer(() => {})
  const [root] = await loadFetchedRoots(
    { 'main.tf': renderModuleCall('aks', `git::http://${host}/aks.git`) },
    { timeoutSeconds: 2 },
  )
  expect(root.gaps[0].reason).toContain('could not be fetched: `terraform get` was stopped after 2 seconds.')
})

test('in a git hook, the clone does not write to GIT_INDEX_FILE', async () => {
  const source = await createGitModule({ 'main.tf': renderClusterBlock() })
  const index = path.join(createTemporaryDirectory(), 'index')
  vi.stubEnv('GIT_INDEX_FILE', index)
  expect((await loadFetchedRoots({ 'main.tf': PROVIDER_BLOCK + renderModuleCall('aks', source) }))[0].gaps).toEqual([])
  expect(fs.existsSync(index)).toBe(false)
})
