import { describe, expect, test } from 'vitest'
import {
  getMergedAttribute,
  getMergedNestedBlocks,
  listModuleNodes,
} from '../../../src/workspace/modules/module-queries.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { captureLoadError, loadFirstRoot, renderModuleCall, RESOURCE_GROUP_BLOCK } from '../fixtures.ts'

const formatPins = ({ pins }) =>
  pins.map(({ file, span, location }) => `${location.line}:${file.text.slice(span.start, span.end)}`)
const renderRequiredProviders = (entry) =>
  `terraform {\n  required_providers {\n    ${entry}\n  }\n}\n${RESOURCE_GROUP_BLOCK}`

describe('pins', () => {
  test.each([
    [{ 'a.tf': `\uFEFF# 🚀\r\n${renderVersionPin('~> 3.0').replaceAll('\n', '\r\n')}` }, ['6:~> 3.0']],
    [{ 'a.tf': renderRequiredProviders('azurerm = ">= 2.0"') }, ['3:>= 2.0']],
    [
      {
        'a.tf':
          renderRequiredProviders('az = { source = "registry.opentofu.org/Hashicorp/azurerm", version = "3.1" }') +
          'provider "az" { version = "< 4" }',
      },
      ['3:3.1', '7:< 4'],
    ],
    [{ 'a.tf': renderRequiredProviders('azuread = { version = "2.0" }') }, []],
    [{ 'a.tf': renderVersionPin('3.0'), 'override.tf': renderVersionPin('4.0') }, ['5:4.0']],
    [
      { 'a.tf': 'provider "azurerm" { version = "2.0" }', 'override.tf': 'provider "azurerm" { version = "2.1" }' },
      ['1:2.1'],
    ],
    [{ 'a.tf.json': { terraform: [{ required_providers: { azurerm: { version: '3.0' } } }] } }, ['6:3.0']],
    [
      { 'a.tf': renderModuleCall('a', './m') + renderModuleCall('b', './m'), 'm/a.tf': renderVersionPin('>= 3') },
      ['5:>= 3'],
    ],
  ])('are found in form %#', async (files, expected) => {
    expect(formatPins(await loadFirstRoot(files))).toEqual(expected)
  })

  test.each(['^3.0', '${var.version}'])('%s is rejected with its line number', async (constraint) => {
    expect((await captureLoadError({ 'a.tf': renderVersionPin(constraint) })).location).toMatchObject({ line: 5 })
  })

  test('an override replaces required_version', async () => {
    const renderRequiredVersion = (text) => `terraform { required_version = "${text}" }\n`
    const { tree } = await loadFirstRoot({
      'a.tf': RESOURCE_GROUP_BLOCK + renderRequiredVersion('< 1'),
      'override.tf': renderRequiredVersion('>= 1'),
    })
    expect(tree.module.requiredVersions).toMatchObject([{ constraint: '>= 1' }])
  })

  test('a fork of the provider is a gap', async () => {
    const { gaps } = await loadFirstRoot({ 'a.tf': renderRequiredProviders('azurerm = { source = "acme/azurerm" }') })
    expect(gaps).toMatchObject([{ reason: expect.stringContaining('acme/azurerm') }])
  })
})

describe('lock file', () => {
  const renderLockEntry = (host, version) => `provider "${host}/hashicorp/azurerm" {\n  version = "${version}"\n}\n`
  const lockText = renderLockEntry('registry.opentofu.org', '3.1.0') + renderLockEntry('registry.terraform.io', '3.2.0')

  test('gives the version for the tool in use', async () => {
    expect((await loadFirstRoot({ 'a.tf': RESOURCE_GROUP_BLOCK, '.terraform.lock.hcl': lockText })).lock.version).toBe(
      '3.2.0',
    )
    expect(
      (await loadFirstRoot({ 'a.tofu': RESOURCE_GROUP_BLOCK, '.terraform.lock.hcl': lockText })).lock.version,
    ).toBe('3.1.0')
  })

  test('is rejected without a valid version', async () => {
    const error = await captureLoadError({
      'a.tf': RESOURCE_GROUP_BLOCK,
      '.terraform.lock.hcl': renderLockEntry('registry.terraform.io', 'x'),
    })
    expect(error.location).toMatchObject({ line: 2 })
  })
})

describe('installed modules', () => {
  const createInstalledFiles = (Source, Version, dataDirectory = '.terraform') => ({
    [`${dataDirectory}/modules/modules.json`]: {
      Modules: [{ Key: 'aks', Source, Version, Dir: `${dataDirectory}/modules/aks` }],
    },
    [`${dataDirectory}/modules/aks/main.tf`]: renderVersionPin('< 4.0') + renderModuleCall('pool', './pool'),
    [`${dataDirectory}/modules/aks/pool/main.tf`]: RESOURCE_GROUP_BLOCK,
  })

  test.each([
    ['Azure/aks/azurerm', 'registry.terraform.io/Azure/aks/azurerm'],
    ['github.com/org/aks//cluster?ref=release/1', 'git::https://github.com/org/aks.git//cluster?ref=release%2F1'],
    ['git@github.com:org/aks.git?ref=v1', 'git::ssh://git@github.com/org/aks.git?ref=v1'],
  ])('%s is read with its nested modules', async (source, recordedSource) => {
    const root = await loadFirstRoot({
      'main.tf': renderModuleCall('aks', source),
      ...createInstalledFiles(recordedSource, undefined),
    })
    expect(listModuleNodes(root.tree).map(({ module }) => module.installedFrom)).toEqual([undefined, source, source])
    expect(root).toMatchObject({ gaps: [], pins: [{ constraint: '< 4.0' }] })
  })

  test('are found through TF_DATA_DIR', async () => {
    const files = { 'main.tf': renderModuleCall('aks', 'a/b/c'), ...createInstalledFiles('a/b/c', '1.0.0', 'data') }
    expect((await loadFirstRoot(files, { env: { TF_DATA_DIR: 'data' } })).tree.children.size).toBe(1)
  })

  test.each([
    [renderModuleCall('aks', 'git::https://me:canary@example.com/aks.git?sshkey=canary'), {}, 'not installed'],
    [renderModuleCall('aks', 'a/b/c', 'version = "~> 2.0"'), createInstalledFiles('a/b/c', '1.0.0'), 'has changed'],
    [
      renderModuleCall('aks', 'git::https://example.com/a?ref=v2'),
      createInstalledFiles('git::https://example.com/a?ref=v1', ''),
      'has changed',
    ],
    [renderModuleCall('aks', 'a/b/c'), { '.terraform/modules/modules.json': '{' }, 'damaged'],
    [renderModuleCall('aks', './gone'), {}, 'not found'],
    [renderModuleCall('aks', './m'), { 'm/README.md': '' }, 'no Terraform files'],
    [renderModuleCall('aks', './m'), { 'm/main.tf': '{' }, 'Syntax error'],
    [renderModuleCall('aks', './'), {}, 'cycle'],
    [renderModuleCall('aks', '${var.source}'), {}, 'plain string'],
  ])('a call that cannot be resolved is a gap %#', async (mainText, files, reason) => {
    const { gaps } = await loadFirstRoot({ 'main.tf': RESOURCE_GROUP_BLOCK + mainText, ...files })
    expect(gaps).toMatchObject([{ reason: expect.stringContaining(reason), location: { line: expect.any(Number) } }])
    expect(JSON.stringify(gaps)).not.toContain('canary')
  })
})

test.each([
  [40, 1, 'deeper than the limit'],
  [20, 2, 'limit of 5000 module calls'],
])('%i levels of %i calls are rejected', async (levels, width, expectedMessage) => {
  const renderCalls = (level) =>
    Array.from({ length: width }, (_, index) => renderModuleCall(`c${index}`, `../m${level + 1}`)).join('')
  const files = Object.fromEntries(
    Array.from({ length: levels }, (_, level) => [`m${level}/main.tf`, renderCalls(level)]),
  )
  expect((await captureLoadError({ ...files, [`m${levels}/main.tf`]: RESOURCE_GROUP_BLOCK })).message).toContain(
    expectedMessage,
  )
})

test('an override replaces arguments one by one and nested blocks by type', async () => {
  const { tree } = await loadFirstRoot({
    'main.tf': 'resource "azurerm_x" "a" {\n a = 1\n b = 1\n rule {}\n rule {}\n}',
    'override.tf': 'resource "azurerm_x" "a" {\n b = 2\n dynamic "rule" {}\n}',
  })
  const resource = tree.module.resources.get('azurerm_x.a')
  expect(['a', 'b'].map((name) => getMergedAttribute(resource, name).attribute.value.value)).toEqual([1, 2])
  expect(getMergedNestedBlocks(resource, 'rule').map(({ block }) => block.type)).toEqual(['dynamic'])
})

test('JSON syntax is split into blocks and arguments by the schema', async () => {
  const pool = { for_each: [1], content: { upgrade: { max: 1 }, labels: { a: 1 } } }
  const body = { tags: { a: 1 }, dynamic: { pool }, lifecycle: { ignore_changes: ['tags'] } }
  const isNestedBlock = (subject, path) => subject === 'azurerm_x' && ['pool', 'pool.upgrade'].includes(path)
  const { tree } = await loadFirstRoot({ 'main.tf.json': { resource: { azurerm_x: { a: body } } } }, { isNestedBlock })
  const summarizeBlock = ({ type, body }) => [
    type,
    ...body.attributes.map(({ name }) => name),
    ...body.blocks.map(summarizeBlock),
  ]
  expect(summarizeBlock(tree.module.resources.get('azurerm_x.a').declarations[0].block)).toEqual([
    'resource',
    'tags',
    ['dynamic', 'for_each', ['content', 'labels', ['upgrade', 'max']]],
    ['lifecycle', 'ignore_changes'],
  ])
})
