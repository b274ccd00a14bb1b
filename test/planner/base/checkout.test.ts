import { basename } from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { failsGate, getDefaultGate } from '../../../src/report/gate.ts'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { renderClusterRoot, renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory } from '../../support/directories.ts'
import { PROVIDER_BLOCK, renderClusterBlock, renderStateFile } from '../../support/upgrades.ts'

const createRoot = (version, name = '"shop"') =>
  renderVersionPin(version) + PROVIDER_BLOCK + renderClusterBlock('', { name })
const BASIC_BALANCER = 'network_plugin = "kubenet"\nload_balancer_sku = "basic"'

describe('a provider upgrade', () => {
  const before = { 'infra/main.tf': renderClusterRoot('1.44.0') }

  test('is unsafe without its edit, and the edit is reported once', async () => {
    const { root, summary } = await assessCommittedChange(before, { 'infra/main.tf': renderClusterRoot('2.4.0') })
    expect(root.current.version).toBe('1.44.0')
    expect(summary).toBe('unsafe load-balancer-sku-default-becomes-standard')
  })

  test('is safe with its edit', async () => {
    expect(
      (await assessCommittedChange(before, { 'infra/main.tf': renderClusterRoot('2.4.0', BASIC_BALANCER) })).summary,
    ).toBe('safe')
  })

  test('names a ref that does not exist', async () => {
    const assessmentPromise = assessCommittedChange(before, {}, { project: { base: 'origin/main' } })
    await expect(assessmentPromise).rejects.toThrow('git cannot read --base origin/main')
  })

  test('is still assessed when the root is renamed too', async () => {
    const { root, candidate } = await assessCommittedChange(before, {
      infra: null,
      'aks/prod/main.tf': renderClusterRoot('2.20.0'),
    })
    expect([root.path, root.current.version, candidate.verdict]).toEqual(['aks/prod', '1.44.0', 'unsafe'])
    expect(root.notes.join()).toContain('at HEAD it is infra')
  })
})

describe('a deleted root', () => {
  const before = { 'a/main.tf': createRoot('4.74.0'), 'b/main.tf': createRoot('4.74.0', '"other"') }
  const listVerdicts = ({ report }) => report.roots.map(({ path, candidates }) => `${path} ${candidates[0].verdict}`)

  test('needs review, and fails the default gate', async () => {
    const result = await assessCommittedChange(before, { b: null })
    expect(listVerdicts(result)).toEqual(['a safe', 'b needs-review'])
    expect(failsGate(result.report, result.report.roots[1], getDefaultGate(result.report))).toBe(true)
  })

  test('is reported by the first shard alone', async () => {
    const files = { ...before, 'c/main.tf': createRoot('4.74.0', '"third"') }
    const assessShard = (index) =>
      assessCommittedChange(files, { b: null }, { project: { shard: { index, count: 2 } } })
    expect(listVerdicts(await assessShard(1))).toEqual(['a safe', 'b needs-review'])
    expect(listVerdicts(await assessShard(2))).toEqual(['c safe'])
  })

  test('is not confused with one that a sparse checkout omits', async () => {
    const prepare = (cwd) => execa({ cwd })`git sparse-checkout set a`
    expect(listVerdicts(await assessCommittedChange(before, {}, { prepare }))).toEqual(['a safe'])
  })

  test('is not confused with a new one', async () => {
    const result = await assessCommittedChange(before, { 'c/main.tf': createRoot('4.74.0', '"third"') })
    expect(listVerdicts(result)).toEqual(['a safe', 'b safe', 'c safe'])
  })
})

describe('inputs that are not in the ref', () => {
  const createVariableRoot = (version, body) => `variable "name" {${body}}\n${createRoot(version, 'var.name')}`
  const values = { 'terraform.tfvars': 'name = "production"\n' }

  test('an ignored variable file applies to both sides', async () => {
    const before = { ...values, '.gitignore': '*.tfvars\n', 'main.tf': createVariableRoot('4.59.0', 'default = "dev"') }
    const { summary } = await assessCommittedChange(before, {
      'main.tf': createVariableRoot('4.74.0', 'default = "dev"'),
    })
    expect(summary).toBe('safe')
  })

  test('an untracked file gives both sides a required variable', async () => {
    expect((await assessCommittedChange({ 'main.tf': createVariableRoot('4.74.0', '') }, values)).summary).toBe('safe')
  })

  test('--var may set a variable that the change adds', async () => {
    const project = { variables: [{ assignment: 'name=shop' }] }
    const after = { 'main.tf': createVariableRoot('4.74.0', '') }
    expect((await assessCommittedChange({ 'main.tf': createRoot('4.74.0') }, after, { project })).summary).toBe('safe')
  })

  test('a submodule is read at the commit that the ref records', async () => {
    const moduleRepository = createTemporaryDirectory({ 'main.tf': renderClusterBlock() })
    await commitAllFiles(moduleRepository)
    const prepare = async (cwd) => {
      await execa({ cwd })`git -c protocol.file.allow=always submodule add -q ${moduleRepository} aks`
      await commitAllFiles(cwd)
    }
    const before = {
      'main.tf': `${renderVersionPin('4.74.0')}${PROVIDER_BLOCK}module "aks" {\n  source = "./aks"\n}\n`,
    }
    expect((await assessCommittedChange(before, {}, { prepare })).summary).toBe('safe')
    const after = { 'aks/main.tf': renderClusterBlock('', { name: '"other"' }) }
    expect((await assessCommittedChange(before, after, { prepare })).summary).toBe('unsafe resource-replaced')
  })

  test('a module that only the ref calls, and that is not installed, is a gap', async () => {
    const call = 'module "old" {\n  source  = "example/aks/azurerm"\n  version = "1.0.0"\n}\n'
    const { summary } = await assessCommittedChange(
      { 'main.tf': createRoot('4.74.0'), 'old.tf': call },
      { 'old.tf': null },
    )
    expect(summary).toBe('needs-review unread-configuration')
  })
})

test('a changed value is not mistaken for a contradiction of the state', async () => {
  const createFiles = (tier) => ({
    'main.tf': `variable "tier" {\ndefault = "${tier}"\n}\n${renderVersionPin('4.74.0')}${PROVIDER_BLOCK}${renderClusterBlock('sku_tier = var.tier')}`,
    'terraform.tfstate': renderStateFile([{ attributes: { name: 'shop', sku_tier: 'Free' } }]),
  })
  const { root, summary } = await assessCommittedChange(createFiles('Free'), createFiles('Standard'))
  expect([summary, root.environments.map(({ name }) => name)]).toEqual(['safe', ['default']])
})

test('a renamed environment with other values needs review', async () => {
  const before = { 'main.tf': `variable "name" {}\n${createRoot('4.74.0', 'var.name')}`, 'prod.tfvars': 'name = "a"\n' }
  const assessRenamedEnvironment = (name) =>
    assessCommittedChange(before, { 'prod.tfvars': null, 'live.tfvars': `name = "${name}"\n` })
  expect((await assessRenamedEnvironment('a')).summary).toBe('safe')
  expect((await assessRenamedEnvironment('b')).summary).toBe('needs-review unjudged-change')
})

test('a pin that starts to allow releases newer than the matrix needs a trial', async () => {
  const assessPinChange = async (before, after) =>
    (
      await assessCommittedChange(
        { 'main.tf': createRoot(before) },
        { 'main.tf': createRoot(after) },
        { from: '5.2.0' },
      )
    ).summary
  expect(await assessPinChange('5.2.0', '~> 5.2')).toContain('newer-than-matrix')
  expect(await assessPinChange('~> 5.2', '~> 5.2')).not.toContain('newer-than-matrix')
})

describe('an added environment', () => {
  const root = `variable "name" {}\n${createRoot('4.74.0', 'var.name')}`

  test('is not compared with the ref', async () => {
    const before = { 'main.tf': root, 'prod.tfvars': 'name = "a"' }
    const after = {
      'main.tf': `variable "name" {}\nvariable "suffix" { default = "" }\n${createRoot('4.74.0', '"${var.name}${var.suffix}"')}`,
      'qa.tfvars': 'name = "b"\nsuffix = "2"',
    }
    expect((await assessCommittedChange(before, after)).summary).toBe('safe')
  })

  test('is compared if CI may have written its file', async () => {
    const before = { 'main.tf': root, 'qa.tfvars': 'name = "b"' }
    const after = {
      'main.tf': `variable "name" {}\n${createRoot('4.74.0', 'replace(var.name, "_", "-")')}`,
      'prod.tfvars': 'name = "a_1"',
    }
    expect((await assessCommittedChange(before, after)).summary).toBe('unsafe resource-replaced')
  })

  test.each([
    ['a', 'safe'],
    ['b', 'unsafe resource-replaced'],
  ])('that replaces terraform.tfvars with the name %s is %s', async (name, expectedSummary) => {
    const before = { 'main.tf': root, 'terraform.tfvars': 'name = "a"' }
    const after = { 'terraform.tfvars': null, 'dev.tfvars': 'name = "d"', 'prod.tfvars': `name = "${name}"` }
    expect((await assessCommittedChange(before, after)).summary).toBe(expectedSummary)
  })
})

describe('a renamed root', () => {
  test('is compared although a variable file stays behind', async () => {
    const before = { 'a/main.tf': createRoot('4.74.0'), 'a/prod.tfvars': 'x = 1' }
    const after = { 'a/main.tf': null, 'b/main.tf': createRoot('4.74.0', '"other"') }
    expect((await assessCommittedChange(before, after)).summary).toBe('unsafe resource-replaced')
  })

  test.each([
    ['is a Terragrunt unit', { 'main.tf': createRoot('4.74.0'), 'terragrunt.hcl': 'inputs = {}' }],
    ['takes a name from its directory', { 'main.tf': createRoot('4.74.0', 'basename(abspath(path.root))') }],
  ])('needs review if it %s', async (_, files) => {
    const moveFiles = (directory) =>
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`${directory}/${name}`, text]))
    const { summary } = await assessCommittedChange(moveFiles('a'), { a: null, ...moveFiles('b') })
    expect(summary).toBe('needs-review unjudged-change')
  })
})

test('a root that cannot be read at the ref needs review', async () => {
  const root = createRoot('4.74.0')
  const { summary, blockers } = await assessCommittedChange({ 'main.tf': `${root}}` }, { 'main.tf': root })
  expect(summary).toBe('needs-review unread-configuration')
  expect(blockers[0].title).toMatch(/^At HEAD: Syntax error/)
})

test('a module outside the repository applies to both sides', async () => {
  const source = `../${basename(createTemporaryDirectory({ 'main.tf': renderClusterBlock() }))}`
  const root = `${renderVersionPin('4.74.0')}${PROVIDER_BLOCK}module "aks" {\n  source = "${source}"\n}\n`
  expect((await assessCommittedChange({ 'main.tf': root }, {})).summary).toBe('safe')
})
