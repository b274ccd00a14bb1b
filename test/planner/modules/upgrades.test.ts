import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { REPORT_FORMATS, renderReport } from '../../../src/report/formats/render-report.ts'
import { reportSchema } from '../../../src/report/schema.ts'
import { NO_COLOUR_PALETTE } from '../../../src/report/terminal/palette.ts'
import { PlannerSession } from '../../../src/ui/session.ts'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { createTaggedRepository, startModuleRegistry } from '../../support/module-registry.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'
import { PROVIDER_BLOCK } from '../../support/upgrades.ts'
import { assessWithModules, renderCall, renderNewModule, renderOldModule, ROOT_FILES, SOURCE } from './fixtures.ts'

const FILES = { ...ROOT_FILES, 'main.tf': renderCall('1.0.0') }
const RENAMED_MODULE = renderNewModule({ input: 'host_encrypted' })

beforeEach(() => stubTerraformEnv({ azurerm: ['3.62.1', '4.74.0'] }))
afterEach(() => vi.unstubAllEnvs())

const serveVersions = (versions, otherModules = {}) =>
  startModuleRegistry({ aks: { '1.0.0': renderOldModule(), ...versions }, ...otherModules })

async function renderAllFormats(report) {
  const options = { palette: NO_COLOUR_PALETTE, width: Infinity, gate: 'never', toolVersion: '0.0.0' }
  const renderText = async (format) => [...(await renderReport(format, report, options))].join('').replaceAll('\\', '')
  return Promise.all(REPORT_FORMATS.map(renderText))
}

describe('selection', () => {
  test('the newest version is pinned exactly, tried with its edits, and shown in every format', async () => {
    const registry = await serveVersions({ '2.9.0': RENAMED_MODULE, '2.10.0': RENAMED_MODULE, '3.0.0-rc1': '' })
    const files = { ...FILES, 'main.tf': renderCall('~> 1.0') }
    const { report, root, candidate, changes } = await assessWithModules(files, { from: '3.62.1', trial: 'offline' })
    expect(candidate).toMatchObject({ verdict: 'safe-with-edits', evidence: 'offline-plan', trials: [{ changes: [] }] })
    expect(candidate.moduleMoves).toEqual([
      { address: 'module.aks', source: SOURCE, from: '1.0.0', to: '2.10.0', file: 'main.tf', line: 3 },
    ])
    expect(changes['main.tf']).toBe(renderCall('2.10.0').replace('encrypted', 'host_encrypted'))
    expect(registry.downloads).toEqual(['aks 1.0.0', 'aks 2.10.0'])
    expect(root.pins[1]).toEqual({ file: 'main.tf', line: 3, constraint: '< 4.0', moduleLocation: 'main.tf:5' })
    expect(reportSchema.parse(report)).toEqual(report)
    for (const text of await renderAllFormats(report)) expect(text).toContain(`${SOURCE} 1.0.0 to 2.10.0`)
  })

  test.each([
    ['needs a later release', renderNewModule({ constraint: '>= 4.80' }), 'allows only azurerm >= 4.80'],
    ['has no cap and invalid code', renderOldModule('>= 3.0'), 'is not valid on this release at azurerm_kubernetes'],
    ['calls a capped module', renderNewModule() + renderCall('1.0.0', SOURCE, 'inner'), 'allows only azurerm < 4.0'],
    [
      'needs another Terraform',
      `${renderNewModule()}terraform {\n  required_version = ">= 2.0"\n}\n`,
      'needs Terraform >= 2.0',
    ],
    ['replaces the cluster', renderNewModule({ name: '"other"' }), 'would be replaced by the change to name'],
    [
      'updates the cluster',
      renderNewModule({ extraArguments: 'azure_policy_enabled = true' }),
      'would change azure_policy_enabled',
    ],
  ])('a newer version that %s is skipped, with the reason', async (_name, newestText, reason) => {
    await serveVersions({ '2.0.0': renderNewModule(), '3.0.0': newestText })
    const { candidate, patchSet } = await assessWithModules({
      ...FILES,
      'tool.tf': 'terraform {\n  required_version = "~> 1.5"\n}\n',
    })
    expect(candidate).toMatchObject({ verdict: 'safe-with-edits', moduleMoves: [{ to: '2.0.0' }] })
    expect(patchSet.followUps.join()).toMatch(new RegExp(`3.0.0 is newer.*${reason}`))
  })

  test('if the trial fails in the newest version, the oldest harmless one is tried', async () => {
    const precondition = 'precondition {\ncondition = plantimestamp() == ""\nerror_message = "Refused."\n}'
    const failingText = renderNewModule({ extraArguments: `lifecycle {\n${precondition}\n}` })
    await serveVersions({ '2.0.0': renderNewModule(), '2.1.0': failingText, '2.2.0': failingText })
    const { candidate, patchSet } = await assessWithModules(FILES, { from: '3.62.1', trial: 'offline' })
    expect(candidate).toMatchObject({ verdict: 'safe-with-edits', moduleMoves: [{ to: '2.0.0' }] })
    expect(patchSet.followUps.join()).toMatch(/2.2.0 is newer.*A trial with the newest module versions failed/)
  })

  test('each range of releases gets its own version, and the module stays where it works', async () => {
    await serveVersions({
      '2.0.0': renderNewModule({ constraint: '>= 4.16, < 5' }),
      '3.0.0': renderNewModule({ constraint: '>= 4.48, < 5' }),
    })
    const { root } = await assessWithModules(FILES, { to: undefined })
    const summaries = root.findings
      .filter(({ id }) => id.startsWith('module-'))
      .flatMap(({ releases, title }) => releases.map(({ first }) => `${first} ${/to \S+$|No version/.exec(title)}`))
    expect(summaries.sort()).toEqual(['4.0.0 No version', '4.16.0 to 2.0.0', '4.48.0 to 3.0.0', '5.0.0 No version'])
    expect(root.recommendation.version).toMatch(/^4\./)
  })

  test('bisection continues below versions that use an argument of a later release', async () => {
    const laterText = renderNewModule({ extraArguments: 'ai_toolchain_operator_enabled = false' })
    const laterVersions = Array.from({ length: 8 }, (_, index) => [`3.${index}.0`, laterText])
    await serveVersions({ '2.0.0': renderNewModule(), ...Object.fromEntries(laterVersions) })
    expect((await assessWithModules(FILES, { to: '4.16.0' })).candidate.moduleMoves).toMatchObject([{ to: '2.0.0' }])
  })

  test.each([
    ['[]', []],
    ['[true]', []],
    ['[null]', ['4.0.0/cluster/default_node_pool.kubelet_config.cpu_cfs_quota_enabled']],
  ])('a changed provider default in a dynamic block over %s gives %j', async (values, expectedIds) => {
    const block = `dynamic "kubelet_config" {\nfor_each = ${values}\ncontent {\ncpu_cfs_quota_enabled = kubelet_config.value\n}\n}`
    const addBlock = (text) => text.replace('default_node_pool {', `default_node_pool {\n${block}`)
    await serveVersions({ '1.0.0': addBlock(renderOldModule()), '2.0.0': addBlock(renderNewModule()) })
    const { blockers } = await assessWithModules(FILES)
    expect(blockers.map(({ id }) => id).filter((id) => id.startsWith('4.0.0'))).toEqual(expectedIds)
  })

  test('a new version may rely on a provider default that equals the value that the old one set', async () => {
    const renderAddress = (text) =>
      `resource "azurerm_public_ip" "a" {\nname = "a"\nlocation = "westeurope"\nresource_group_name = "r"\nallocation_method = "Static"\n${text}\n}\n`
    await serveVersions({
      '1.0.0': renderOldModule() + renderAddress('sku = "Standard"'),
      '2.0.0': renderNewModule() + renderAddress(''),
    })
    const { patchSet } = await assessWithModules(FILES)
    expect(patchSet.targets).toMatchObject([{ verdict: 'safe-with-edits', remaining: [] }])
  })

  test('if every version is harmful, the verdict says so at the call', async () => {
    await serveVersions({ '2.0.0': renderNewModule({ name: '"other"' }) })
    const { candidate, blockers } = await assessWithModules(FILES)
    expect(candidate).toMatchObject({ verdict: 'unsafe', replaces: ['module.aks.azurerm_kubernetes_cluster.shop'] })
    expect(blockers).toMatchObject([
      { id: 'resource-replaced', file: 'main.tf', line: 1, moduleLocation: 'main.tf:13' },
    ])
  })

  test('if no version works, one finding names the cap, and no other module or pin moves', async () => {
    const groupVersions = { '1.0.0': renderOldModule(), '2.0.0': renderNewModule() }
    await serveVersions({ '1.1.0': renderOldModule() }, { group: groupVersions })
    const files = { ...FILES, 'group.tf': renderCall('1.0.0', 'registry.test/acme/group/azurerm', 'group') }
    const { candidate, blockers, changes } = await assessWithModules(files, { trial: 'offline' })
    expect(blockers.map(({ title }) => title)).toEqual([
      `No version of ${SOURCE} works on this release: the newest, 1.1.0, allows only azurerm < 4.0`,
    ])
    expect(candidate).toMatchObject({ verdict: 'unsafe', trials: [] })
    expect(changes).toEqual({})
  })

  test.each([
    ['its versions', /versions$/, /could not be listed: registry.test answered with status 503/],
    ['a download', /2\.0\.0\/download$/, /2.0.0 could not be assessed.*503/],
  ])('a registry that fails on %s gives a gap, and no patch', async (_name, urlPattern, titlePattern) => {
    const registry = await serveVersions({ '2.0.0': renderNewModule() })
    registry.interceptRequest = ({ url }, response) =>
      registry.downloads.length > 0 && urlPattern.test(url) && response.writeHead(503).end()
    const { candidate, blockers, changes } = await assessWithModules(FILES)
    expect(blockers).toMatchObject([{ id: 'unavailable-module-version', title: expect.stringMatching(titlePattern) }])
    expect(candidate.verdict).toBe('needs-review')
    expect(changes).toEqual({})
  })

  test('a range whose newest version cannot be the deployed one is a gap', async () => {
    await serveVersions({ '2.0.0': renderNewModule() })
    const { blockers } = await assessWithModules({ ...FILES, 'main.tf': renderCall('>= 1.0') })
    expect(blockers).toMatchObject([{ title: expect.stringContaining('deployed version of module.aks is not known') }])
  })

  test('--trial none contacts nothing, and --leave-out keeps the version', async () => {
    const registry = await serveVersions({ '2.0.0': renderNewModule() })
    await (await assessFiles(FILES, { to: '4.74.0' })).patches()
    expect(registry.requests).toEqual([])
    const { blockers, changes } = await assessWithModules(FILES, { leaveOut: ['module-version'] })
    expect(blockers).toMatchObject([{ id: 'module-caps-version', file: 'main.tf' }])
    expect(Object.keys(changes)).toEqual(['versions.tf'])
  })
})

describe('the patch', () => {
  test('moves a git ref, and keeps the rest of the source', async () => {
    const source = await createTaggedRepository({ 'aks-v1.0.0': renderOldModule(), 'aks-v2.0.0': renderNewModule() })
    const renderGitCall = (tag) => renderCall('', `${source}?ref=${tag}&depth=1`).replaceAll('\n', '\r\n')
    const { changes } = await assessWithModules({ ...ROOT_FILES, 'main.tf': renderGitCall('aks-v1.0.0') })
    expect(changes['main.tf']).toBe(renderGitCall('aks-v2.0.0'))
  })

  test('adds a version to an installed call that has none', async () => {
    await serveVersions({ '2.0.0': renderNewModule() })
    const Modules = [{ Key: 'aks', Source: SOURCE, Version: '1.0.0', Dir: '.terraform/modules/aks' }]
    const { changes } = await assessWithModules({
      ...ROOT_FILES,
      'main.tf': renderCall(''),
      '.terraform/modules/modules.json': { Modules },
      '.terraform/modules/aks/main.tf': renderOldModule(),
    })
    expect(changes['main.tf'].replace(/ +/g, ' ')).toBe(renderCall('2.0.0').replace(/ +/g, ' '))
  })

  test('moves the pin and the lock entry of another provider that the new version needs', async () => {
    const renderRequirement = (constraint) => renderVersionPin(constraint).replaceAll('azurerm', 'random')
    await serveVersions({ '2.0.0': renderNewModule() + renderRequirement('>= 3.5') })
    const renderLockEntry = (name, version) =>
      `provider "registry.terraform.io/hashicorp/${name}" {\n  version = "${version}"\n}\n`
    const { changes } = await assessWithModules({
      ...FILES,
      'random.tf': renderRequirement('~> 2.3'),
      '.terraform.lock.hcl': ['azurerm 3.117.1', 'random 2.3.1', 'tls 4.0.0']
        .map((text) => renderLockEntry(...text.split(' ')))
        .join('\n'),
    })
    expect(changes['random.tf']).toBe(renderRequirement('>= 3.5.0, < 4.0.0'))
    expect(changes['.terraform.lock.hcl'].match(/hashicorp\/\w+/g)).toEqual(['hashicorp/azurerm', 'hashicorp/tls'])
  })

  const renderRoot = () => `${ROOT_FILES['versions.tf']}module "cluster" {\n  source = "../shared"\n}\n`
  const SHARED_FILES = {
    'dev/main.tf': renderRoot(),
    'prod/main.tf': renderRoot(),
    'shared/main.tf': renderCall('1.0.0'),
  }

  test('edits a call in a shared module once, and reports a root that it would break', async () => {
    await serveVersions({ '2.0.0': RENAMED_MODULE })
    const { patchSet, changes } = await assessWithModules(SHARED_FILES)
    expect(changes['shared/main.tf']).toBe(renderCall('2.0.0').replace('encrypted', 'host_encrypted'))
    expect(patchSet.isSafe).toBe(true)
    const partial = await assessWithModules(SHARED_FILES, { project: { roots: ['dev'] } })
    expect(partial.patchSet).toMatchObject({ isSafe: false, followUps: [expect.stringContaining('would break prod')] })
  })

  test('with --stepwise, moves the module in the step that needs it', async () => {
    const renderEmptyModule = (major) => `${renderVersionPin(`~> ${major}.0`)}variable "encrypted" {}\n`
    await serveVersions({ '1.0.0': renderEmptyModule(3), '2.0.0': renderEmptyModule(4), '3.0.0': renderEmptyModule(5) })
    const { patchSet } = await assessWithModules(FILES, { to: '5.2.0', stepwise: true })
    const listCallTexts = ({ changes }) => changes.flatMap(({ path, after }) => (path.endsWith('main.tf') ? after : []))
    expect(patchSet.patches.flatMap(listCallTexts)).toEqual([renderCall('2.0.0'), renderCall('3.0.0')])
  })
})

describe('Terragrunt', () => {
  const renderUnit = (version, input = 'encrypted') =>
    `locals {\n  version = "${version}"\n}\nterraform {\n  source = "tfr://${SOURCE}?version=\${local.version}"\n}\n` +
    `inputs = {\n  ${input} = true\n}\n`

  test('the version moves in its local, the unit’s own blocks are edited, and azurerm gets a pin', async () => {
    await serveVersions({ '2.0.0': RENAMED_MODULE })
    const storageBlock = `resource "azurerm_storage_account" "logs" {
  name                      = "logs"
  location                  = "northeurope"
  resource_group_name       = "shop"
  account_tier              = "Standard"
  account_replication_type  = "LRS"
  enable_https_traffic_only = true
}\n`
    const { patchSet, changes } = await assessWithModules({
      'terragrunt.hcl': renderUnit('1.0.0'),
      'logs.tf': storageBlock,
    })
    expect(patchSet.targets).toMatchObject([{ verdict: 'safe-with-edits', remaining: [] }])
    expect(changes['terragrunt.hcl']).toContain(renderUnit('2.0.0', 'host_encrypted'))
    expect(changes['terragrunt.hcl']).toMatch(/_override\.tf[^]*version = "4.74.0"/)
    expect(changes['logs.tf']).toContain('https_traffic_only_enabled')
    expect((await assessWithModules(changes)).changes).toEqual({})
  })
})

describe('--base', () => {
  const PINNED_FILES = { 'versions.tf': renderVersionPin('4.74.0') + PROVIDER_BLOCK }
  const assessBump = (callText) =>
    assessCommittedChange(
      { ...PINNED_FILES, 'main.tf': renderCall('2.0.0') },
      { 'main.tf': callText },
      { trial: 'offline' },
    )
  const renderPolicyModule = (value) =>
    `${renderNewModule({ extraArguments: 'azure_policy_enabled = var.policy' })}variable "policy" {\n  default = ${value}\n}\n`

  test('a changed default needs review and names its input, unless the author sets that input', async () => {
    await serveVersions({ '2.0.0': renderPolicyModule(false), '3.0.0': renderPolicyModule(true) })
    const { report, blockers } = await assessBump(renderCall('3.0.0'))
    expect(blockers).toMatchObject([{ id: 'module-changes-deployment', file: 'main.tf', moduleInputs: ['policy'] }])
    for (const text of await renderAllFormats(report)) expect(text).toMatch(/from\W+2\.0\.0\W+to\W+3\.0\.0/)
    expect((await assessBump(renderCall('3.0.0').replace('}', 'policy = true\n}'))).summary).toBe('safe')
  })

  test.each([
    ['var.tier', 'needs-review module-changes-deployment'],
    ['data.azurerm_resource_group.a.location', 'needs-review module-changes-deployment'],
    ['azurerm_resource_group.a.id', 'safe'],
  ])('a trial with made-up values judges a tag computed from %s as %s', async (reference, expectedSummary) => {
    const renderTaggedModule = (expression) =>
      `${renderNewModule({ extraArguments: `tags = { tier = ${expression} }` })}variable "tier" {}\n`
    await serveVersions({
      '2.0.0': renderTaggedModule('var.tier'),
      '3.0.0': renderTaggedModule('replace(var.tier, "gold", "silver")'),
    })
    const renderRoot = (version) => `${renderCall(version).replace('}', `tier = ${reference}\n}`)}
variable "tier" { type = string }
data "azurerm_resource_group" "a" { name = "a" }
resource "azurerm_resource_group" "a" {
  name     = var.tier
  location = "westeurope"
}
`
    const { summary } = await assessCommittedChange(
      { ...PINNED_FILES, 'main.tf': renderRoot('2.0.0') },
      { 'main.tf': renderRoot('3.0.0') },
      { trial: 'offline' },
    )
    expect(summary).toBe(expectedSummary)
  })

  test('an input that the new version lacks is unsafe, at its line', async () => {
    await serveVersions({ '2.0.0': renderNewModule(), '3.0.0': RENAMED_MODULE })
    const { blockers } = await assessBump(renderCall('3.0.0'))
    expect(blockers).toContainEqual(expect.objectContaining({ id: 'module-interface', impact: 'unsafe', line: 5 }))
  })

  test('a pin that a module excludes is a finding', async () => {
    await serveVersions({})
    const { summary } = await assessCommittedChange(
      { ...FILES, 'versions.tf': renderVersionPin('3.62.1') + PROVIDER_BLOCK },
      PINNED_FILES,
      { trial: 'offline' },
    )
    expect(summary).toBe('unsafe module-caps-version')
  })
})

test('the interactive planner previews the move, and its command can find the version', async () => {
  await serveVersions({ '2.0.0': RENAMED_MODULE })
  const session = new PlannerSession({
    projectOptions: { directory: createTemporaryDirectory(FILES), env: {} },
    options: { to: '4.74.0', cacheDirectory: createTemporaryDirectory() },
  })
  const runTask = async (startTask) => {
    startTask()
    await vi.waitUntil(() => !session.getSnapshot().busy, { timeout: 60_000 })
    return session.getSnapshot().plan
  }
  await runTask(() => session.start())
  const { edits } = await runTask(() => session.reviewEdits())
  expect(edits).toMatchObject([
    { title: `Move ${SOURCE} from 1.0.0 to 2.0.0`, diffs: [expect.stringContaining('host_encrypted')] },
  ])
  await runTask(() => session.prepareProposal())
  session.finish('write')
  const { proposal, commandLines } = await session.outcome
  expect(proposal.patchSet.changes.map(({ after }) => after).join()).toContain('"2.0.0"')
  expect(commandLines[0]).not.toContain('--trial')
})
