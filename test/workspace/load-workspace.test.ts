import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadWorkspace } from '../../src/workspace/load-workspace.ts'
import { groupRootsBySharedModules } from '../../src/workspace/modules/module-queries.ts'
import { renderVersionPin } from '../support/clusters.ts'
import {
  captureLoadError,
  createResourceGroupState,
  createWorkspaceDirectory,
  loadFirstRoot,
  loadRootPaths,
  loadTestWorkspace,
  renderModuleCall,
  RESOURCE_GROUP_BLOCK,
} from './fixtures.ts'

describe('discovery', () => {
  test('selects directories that use azurerm and that no module calls', async () => {
    const paths = await loadRootPaths({
      'live/a/main.tf': renderModuleCall('aks', '../../modules/aks'),
      'live/b/main.tofu': RESOURCE_GROUP_BLOCK,
      'modules/aks/main.tf': renderModuleCall('inner', './inner'),
      'modules/aks/inner/main.tf': RESOURCE_GROUP_BLOCK,
      'aws/main.tf': 'provider "aws" {}\n' + renderModuleCall('vpc', 'org/vpc/thing'),
      'remote/main.tf': renderModuleCall('aks', 'git::https://example.com/cluster.git'),
      'live/a/.terraform/modules/x/main.tf': RESOURCE_GROUP_BLOCK,
      'node_modules/x/main.tf': RESOURCE_GROUP_BLOCK,
      '.hidden/main.tf': RESOURCE_GROUP_BLOCK,
    })
    expect(paths).toEqual(['live/a', 'live/b', 'remote'])
  })

  test('keeps the directory itself when only its examples call it', async () => {
    const files = { 'main.tf': RESOURCE_GROUP_BLOCK, 'examples/a/main.tf': renderModuleCall('aks', '../..') }
    expect(await loadRootPaths(files)).toEqual(['.', 'examples/a'])
    expect(await loadRootPaths({ ...files, 'prod/main.tf': renderModuleCall('aks', '../') })).toEqual([
      'examples/a',
      'prod',
    ])
  })

  test('keeps a called directory that has a state file', async () => {
    const files = {
      'a/main.tf': RESOURCE_GROUP_BLOCK,
      'a/terraform.tfstate': createResourceGroupState('a'),
      'b/main.tf': renderModuleCall('a', '../a'),
    }
    expect(await loadRootPaths(files)).toEqual(['a', 'b'])
  })

  test('--root selects a called module, and still lists the roots that share it', async () => {
    const workspace = await loadTestWorkspace(
      { 'main.tf': renderModuleCall('m', './m'), 'm/main.tf': RESOURCE_GROUP_BLOCK },
      { roots: ['./m/', 'm'] },
    )
    expect(workspace.roots.map(({ path }) => path)).toEqual(['m'])
    expect(await workspace.listRootsSharingModules(workspace.roots[0])).toEqual(['.'])
  })

  test('visits a linked directory once and terminates on circular links', async () => {
    const externalDirectory = createWorkspaceDirectory({ 'main.tf': RESOURCE_GROUP_BLOCK })
    const links = {
      alias: { link: 'z' },
      'z/up': { link: '../..' },
      loop: { link: 'loop' },
      out: { link: externalDirectory },
    }
    expect(await loadRootPaths({ 'z/main.tf': RESOURCE_GROUP_BLOCK, ...links })).toEqual(['out', 'z'])
  })

  test('reports modules that only call each other', async () => {
    const { roots } = await loadTestWorkspace({
      'a/main.tf': RESOURCE_GROUP_BLOCK + renderModuleCall('b', '../b'),
      'b/main.tf': renderModuleCall('a', '../a'),
    })
    expect(roots).toMatchObject([{ path: 'a', gaps: [{ reason: expect.stringContaining('cycle') }] }])
  })

  test('an unreadable root does not hide the others', async () => {
    const { roots, broken, directory } = await loadTestWorkspace({
      'a/main.tf': RESOURCE_GROUP_BLOCK,
      'b/main.tf': RESOURCE_GROUP_BLOCK + 'x = = 1\n',
    })
    expect(roots).toHaveLength(1)
    expect(broken).toMatchObject([{ path: 'b', location: { file: join(directory, 'b/main.tf'), line: 2 } }])
  })

  test.each([
    [{ 'README.md': '' }, {}, 'no Terraform files'],
    [{ 'main.tf': 'resource "aws_vpc" "a" {}' }, {}, 'uses the azurerm provider'],
    [{ 'main.tf': RESOURCE_GROUP_BLOCK }, { roots: ['gone'] }, 'gone does not exist'],
    [{ 'main.tf': RESOURCE_GROUP_BLOCK, 'docs/a.md': '' }, { roots: ['docs'] }, 'docs has no Terraform files'],
    [{ 'a.tf': RESOURCE_GROUP_BLOCK, 'b.tf': RESOURCE_GROUP_BLOCK }, {}, 'already declared in a.tf on line 1'],
    [{ 'main.tf': 'resource "azurerm_subnet" {}' }, {}, 'two labels'],
    [{ 'main.tf': Buffer.from(`\uFEFF${RESOURCE_GROUP_BLOCK}`, 'utf16le') }, {}, 'UTF-16'],
    [{ 'main.tf': Buffer.from(`${RESOURCE_GROUP_BLOCK}# café`, 'latin1') }, {}, 'not valid UTF-8'],
    [{ 'main.tf': { link: 'main.tf' } }, {}, 'loop of symbolic links'],
    [{ 'main.tf': Buffer.alloc(11 * 1024 * 1024, 32) }, {}, 'limit of 10 MB'],
  ])('names the cause of bad input %#', async (files, options, expectedMessage) => {
    expect(await captureLoadError(files, options)).toMatchObject({
      message: expect.stringContaining(expectedMessage),
      nextStep: expect.any(String),
    })
  })

  test('names a missing directory', async () => {
    await expect(loadWorkspace(join(createWorkspaceDirectory({}), 'gone'))).rejects.toThrow('does not exist')
  })
})

describe('roots that share files', () => {
  const files = {
    'a/main.tf': renderModuleCall('m', '../m'),
    'b/main.tf': RESOURCE_GROUP_BLOCK,
    'c/main.tf': renderModuleCall('m', '../m'),
    'c/versions.tf': { link: '../.shared/versions.tf' },
    'd/versions.tf': { link: '../.shared/versions.tf' },
    '.shared/versions.tf': renderVersionPin('~> 3.0'),
    'm/main.tf': RESOURCE_GROUP_BLOCK,
  }

  test('are grouped, and share one parsed module', async () => {
    const { roots } = await loadTestWorkspace(files)
    expect(groupRootsBySharedModules(roots).map((group) => group.map(({ path }) => path))).toEqual([
      ['a', 'c', 'd'],
      ['b'],
    ])
    expect(roots[0].tree.children.get('m').module).toBe(roots[2].tree.children.get('m').module)
  })

  test('are selected together', async () => {
    expect(await loadRootPaths(files, { select: (groups) => groups.slice(0, 1) })).toEqual(['a', 'c', 'd'])
  })
})

test('reload accumulates edits and does not modify the original root', async () => {
  const workspace = await loadTestWorkspace({
    'main.tf': renderVersionPin('3.0.0') + renderModuleCall('m', './m'),
    'm/main.tf': RESOURCE_GROUP_BLOCK,
  })
  const [root] = workspace.roots
  const firstReload = workspace.reload(
    root,
    new Map([[join(root.directory, 'main.tf'), renderVersionPin('4.0.0') + renderModuleCall('m', './m')]]),
  )
  expect(firstReload.tree.children.get('m').module).toBe(root.tree.children.get('m').module)
  const secondReload = workspace.reload(
    firstReload,
    new Map([[join(root.directory, 'm/new.tf'), renderVersionPin('>= 4.0')]]),
  )
  expect(secondReload.pins.map(({ constraint }) => constraint)).toEqual(['4.0.0', '>= 4.0'])
  expect(workspace.reload(root, new Map()).pins.map(({ constraint }) => constraint)).toEqual(['3.0.0'])
})

test('the repository is the top of the git work tree', async () => {
  const topDirectory = createWorkspaceDirectory({ '.git': 'gitdir: elsewhere', 'infra/main.tf': RESOURCE_GROUP_BLOCK })
  expect((await loadWorkspace(join(topDirectory, 'infra'))).repository).toBe(topDirectory)
})

test('reads the files that Terraform and OpenTofu would, in merge order', async () => {
  const ignored = { '.x.tf': '=', 'x.tf~': '=', '#x.tf#': '=', 'main.tf': '=' }
  const root = await loadFirstRoot({
    ...ignored,
    '.opentofu-version': '',
    'main.tofu': RESOURCE_GROUP_BLOCK,
    'a_override.tf': RESOURCE_GROUP_BLOCK,
    'z.tf.json': {},
  })
  expect([...root.tree.module.fileNames.values()]).toEqual(['main.tofu', 'z.tf.json', 'a_override.tf'])
})

test('listInputFiles returns every file that was read', async () => {
  const inputs = {
    '.terraform.lock.hcl': '',
    'aks-upgrade.yaml': 'roots: { .: { environments: { prod: {} } } }',
    'm/main.tf': RESOURCE_GROUP_BLOCK,
    'main.tf': RESOURCE_GROUP_BLOCK + renderModuleCall('m', './m'),
    'terraform.tfstate': createResourceGroupState('a'),
    'terraform.tfvars': '',
    'unused.tfvars': '=',
  }
  const workspace = await loadTestWorkspace({ ...inputs, 'report.json': '{}' })
  expect(workspace.listInputFiles()).toEqual(Object.keys(inputs).map((path) => join(workspace.directory, path)))
})

describe('a called directory', () => {
  const PROVIDER = 'provider "azurerm" {\n  features {}\n}\n'
  const EMPTY_BACKEND = 'terraform {\n  backend "azurerm" {}\n}\n'
  const BACKEND = 'terraform {\n  backend "azurerm" { key = "a" }\n}\n'

  test.each([
    ['prod', {}, false],
    ['prod', { 'x.tf': 'provider "azurerm" { alias = "hub" }' }, false],
    ['prod', { 'x.tf': PROVIDER }, true],
    ['prod', { 'x.tf': EMPTY_BACKEND }, true],
    ['prod', { 'terraform.tfvars': '' }, true],
    ['prod', { '.terraform.lock.hcl': '' }, true],
    ['modules/aks', { 'x.tf': PROVIDER + EMPTY_BACKEND, '.terraform.lock.hcl': '' }, false],
    ['modules/aks', { 'terraform.tfvars': '' }, false],
    ['caller/aks', { 'x.tf': PROVIDER }, false],
    ['modules/aks', { 'x.tf': BACKEND }, true],
    ['modules/aks', { 'x.tf': PROVIDER, 'env/prod.tfvars': '' }, true],
    ['modules/aks', { 'terraform.tfstate.d/prod/terraform.tfstate': createResourceGroupState('a') }, true],
    ['modules/aks', { '.terraform/terraform.tfstate': '{}' }, true],
  ])('%s with %j is a root: %s', async (path, evidenceFiles, isRoot) => {
    const files = Object.entries({ 'main.tf': RESOURCE_GROUP_BLOCK, ...evidenceFiles }).map(([name, text]) => [
      `${path}/${name}`,
      text,
    ])
    const paths = await loadRootPaths({
      'caller/main.tf': renderModuleCall('m', `../${path}`),
      ...Object.fromEntries(files),
    })
    expect(paths).toEqual(isRoot ? ['caller', path] : ['caller'])
  })

  test('is not a root for the backend and provider that a Terragrunt unit needs', async () => {
    const unit = 'terraform {\n  source = "../aks"\n}'
    expect(
      await loadRootPaths({
        'live/terragrunt.hcl': unit,
        'aks/main.tf': RESOURCE_GROUP_BLOCK + PROVIDER + EMPTY_BACKEND,
      }),
    ).toEqual(['live'])
  })
})

describe('main.tofu beside main.tf', () => {
  const files = { 'main.tf': RESOURCE_GROUP_BLOCK, 'main.tofu': RESOURCE_GROUP_BLOCK }
  const renderLock = (host) => `provider "${host}/hashicorp/azurerm" {\n  version = "3.62.1"\n}\n`
  const terraformLock = { '.terraform.lock.hcl': renderLock('registry.terraform.io') }

  test.each([
    [terraformLock, undefined, 'main.tf', 0],
    [{ '.terraform-version': '' }, undefined, 'main.tf', 0],
    [{}, '/bin/terraform', 'main.tf', 0],
    [{ '.terraform.lock.hcl': renderLock('registry.opentofu.org') }, undefined, 'main.tofu', 0],
    [{}, 'tofu', 'main.tofu', 0],
    [{}, undefined, 'main.tofu', 1],
    [terraformLock, 'tofu', 'main.tofu', 1],
  ])('%j and --terraform %s select %s with %i gaps', async (evidence, executable, expectedName, gapCount) => {
    const root = await loadFirstRoot({ ...files, ...evidence }, { executable })
    expect([...root.tree.module.fileNames.values()]).toEqual([expectedName])
    expect(root.gaps.map(({ location }) => location.file)).toEqual(
      Array(gapCount).fill(join(root.directory, 'main.tf')),
    )
  })

  test('roots of different programs read a shared module differently', async () => {
    const { roots } = await loadTestWorkspace({
      'a/main.tf': renderModuleCall('m', '../m'),
      'a/.terraform-version': '',
      'b/main.tofu': renderModuleCall('m', '../m'),
      'm/main.tf': RESOURCE_GROUP_BLOCK,
      'm/main.tofu': RESOURCE_GROUP_BLOCK,
    })
    expect(roots.flatMap(({ tree }) => [...tree.children.get('m').module.fileNames.values()])).toEqual([
      'main.tf',
      'main.tofu',
    ])
  })

  test('an override is a gap, and a pair with only core settings is not', async () => {
    const settings = 'terraform {\n  required_version = ">= 1.6"\n}'
    const root = await loadFirstRoot({
      'main.tf': RESOURCE_GROUP_BLOCK,
      'override.tofu': RESOURCE_GROUP_BLOCK,
      'core.tf': settings,
      'core.tofu': settings,
    })
    expect(root.gaps).toMatchObject([{ reason: expect.stringContaining('override.tofu') }])
  })
})

test.each([
  ['platform', ['.', 'platform']],
  ['modules/platform', ['.']],
])('with an empty backend and a provider in the called directory %s, the roots are %j', async (path, expectedPaths) => {
  const { roots } = await loadTestWorkspace({
    'main.tf': renderModuleCall('platform', `./${path}`),
    [`${path}/main.tf`]: `terraform {\nbackend "azurerm" {}\n}\nprovider "azurerm" {\nfeatures {}\n}\n${RESOURCE_GROUP_BLOCK}`,
  })
  expect(roots.map((root) => root.path)).toEqual(expectedPaths)
})
