import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createLockFileEdits } from '../../../src/rewrite/pins/lock-file.ts'
import { createPinEdits, listInstalledModulePins, type PinOptions } from '../../../src/rewrite/pins/update-pins.ts'
import { parseConstraint, satisfiesProviderConstraint } from '../../../src/versions/constraint.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { loadTestWorkspace, renderModuleCall, RESOURCE_GROUP_BLOCK } from '../../workspace/fixtures.ts'
import { applyEditsByPath, getEditedFiles, runTerraformCommand } from '../edited-files.ts'

const RELEASES =
  '2.99.0 3.0.0 3.1.0 3.62.1 3.117.0 3.117.1 4.0.0 4.1.0 4.74.0 4.74.1 4.75.0 4.76.0 4.77.0 4.78.0 4.79.0 5.0.0 5.1.0'.split(
    ' ',
  )

const createPinOptions = ({ unsafe = [], lowest = '2.99.0', ...rest } = {}): PinOptions => ({
  releases: RELEASES,
  isUnsafe: (version) => unsafe.includes(version),
  getLowestValidVersion: () => lowest,
  isMoving: true,
  ...rest,
})

async function updatePins(files, target, options = {}) {
  const workspace = await loadTestWorkspace(files)
  return getEditedFiles(workspace, createPinEdits(workspace.roots[0], target, createPinOptions(options)))
}

test.each([
  ['3.1.0', '4.74.0', {}, '4.74.0'],
  ['=3.0', '4.74.0', {}, '=4.74.0'],
  ['~> 3.0', '4.74.0', {}, '~> 4.74'],
  ['~> 3', '4.0.0', {}, '~> 4'],
  ['~>3.1.0', '4.74.0', {}, '~>4.74.0'],
  ['~> 2.99', '3.117.1', {}, '~> 3.117, >= 3.117.1'],
  ['>= 3.0', '4.74.0', {}, '>= 4.74, < 5.0'],
  ['>3.0.0,<4.0.0', '4.74.0', {}, '>=4.74.0,<5.0.0'],
  ['>= 3.1, <= 3.113, != 3.113.0', '4.74.0', {}, '>= 4.74, <= 4.74'],
  ['< 4', '4.74.0', {}, '>= 4.74.0, < 5'],
  ['~> 3.0', '4.74.0', { unsafe: ['4.1.0', '4.76.0'] }, '~> 4.74, != 4.76.0'],
  ['~> 3.0', '4.74.0', { unsafe: ['4.78.0', '4.79.0'] }, '~> 4.74, < 4.78.0'],
  ['~> 4.0', '4.74.0', { lowest: '4.1.0' }, '~> 4.74'],
  ['~> 4.0', '4.74.0', { unsafe: ['4.0.0'] }, '~> 4.74'],
  ['~> 4.0', '4.74.0', { current: '4.75.0' }, '~> 4.74, != 4.75.0'],
  ['~> 4.0', '4.74.0', { unsafe: ['3.0.0', '4.74.0', '5.0.0'] }, undefined],
])('a root pinned %s moves to %s', async (before, target, options, after) => {
  expect(
    (await updatePins({ 'main.tf': renderVersionPin(before) + RESOURCE_GROUP_BLOCK }, target, options))['main.tf'],
  ).toBe(after && renderVersionPin(after) + RESOURCE_GROUP_BLOCK)
})

test.each([
  ['>= 3.0', '3.0.0', undefined],
  ['>= 3.0', '4.0.0', '>= 4.0'],
  ['~> 3.0', '4.0.0', '~> 4.0'],
  ['~> 3.0', '2.99.0', '>= 3.0, < 5.0'],
  ['~> 3.1.0', '4.1.0', '>= 4.1.0, < 5.0.0'],
  ['3.1.0', '4.0.0', '>= 4.0.0, < 5.0.0'],
  ['< 4.0', '4.0.0', '>= 4.0.0, < 5.0'],
  ['>= 3.1, <= 3.113, != 3.113.0', '4.0.0', '>= 4.0, < 5.0'],
  ['>= 4.75', '4.0.0', '>= 4.74'],
])('a module pinned %s and valid from %s gets %s', async (before, lowest, after) => {
  const files = {
    'main.tf': renderVersionPin('4.74.0') + renderModuleCall('a', './m') + renderModuleCall('b', './m'),
    'm/main.tf': renderVersionPin(before) + RESOURCE_GROUP_BLOCK,
  }
  expect(await updatePins(files, '4.74.0', { lowest })).toEqual(
    after ? { 'm/main.tf': renderVersionPin(after) + RESOURCE_GROUP_BLOCK } : {},
  )
})

test('any edited pins allow the target and no unsafe release, and a second run changes nothing', async () => {
  const workspace = await loadTestWorkspace({
    'main.tf': RESOURCE_GROUP_BLOCK + renderModuleCall('m', './m'),
    'm/main.tf': RESOURCE_GROUP_BLOCK,
  })
  const release = fc.constantFrom(...RELEASES)
  const term = fc
    .tuple(fc.constantFrom('', '=', '~> ', '>= ', '>', '< ', '<=', '!= '), release, fc.integer({ min: 1, max: 3 }))
    .map(([operator, version, parts]) => operator + version.split('.', parts).join('.'))
  const constraint = fc.array(term, { minLength: 1, maxLength: 3 }).map((terms) => terms.join(', '))
  const property = fc.property(
    constraint,
    constraint,
    release,
    release,
    fc.subarray(RELEASES),
    (rootConstraint, moduleConstraint, target, lowest, unsafe) => {
      const texts = new Map([
        [join(workspace.directory, 'main.tf'), renderVersionPin(rootConstraint) + renderModuleCall('m', './m')],
        [join(workspace.directory, 'm/main.tf'), renderVersionPin(moduleConstraint) + RESOURCE_GROUP_BLOCK],
      ])
      const options = createPinOptions({ unsafe, lowest })
      const edits = createPinEdits(workspace.reload(workspace.roots[0], texts), target, options)
      const after = workspace.reload(workspace.roots[0], new Map([...texts, ...applyEditsByPath(edits)]))
      const listAllowedVersions = (pin) =>
        [...RELEASES, '6.0.0'].filter((version) =>
          satisfiesProviderConstraint(version, parseConstraint(pin.constraint)),
        )
      for (const pin of after.pins) expect(listAllowedVersions(pin)).toContain(target)
      const otherVersions = listAllowedVersions(after.tree.module.pins[0]).filter((version) => version !== target)
      expect(otherVersions.filter((version) => version[0] > target[0] || unsafe.includes(version))).toEqual([])
      expect(createPinEdits(after, target, options)).toEqual([])
    },
  )
  return fc.assert(property, { seed: 3, numRuns: 500 })
})

describe('a root with no pin', () => {
  const PIN = renderVersionPin('~> 4.74')
  const toCrlf = (text) => text.replaceAll('\n', '\r\n')
  const renderRequiredProviders = (entries) => `terraform {\n  required_providers {\n${entries}  }\n}\n`
  const entry = PIN.split('\n').slice(2, 6).join('\n') + '\n'

  test.each([
    ['', `${PIN}\n`],
    ['# Licence\n\n# About the group\n', `# Licence\n\n${PIN}\n# About the group\n`],
    ['terraform {}\n', PIN],
    ['terraform { required_version = ">= 1" }\n', PIN.replace('{\n', '{\n  required_version = ">= 1"\n')],
    [renderRequiredProviders('    random = "3.0"\n'), renderRequiredProviders(`    random = "3.0"\n${entry}`)],
    [
      renderRequiredProviders('    az = { source = "hashicorp/azurerm" }\n'),
      renderRequiredProviders('    az = { source = "hashicorp/azurerm", version = "~> 4.74" }\n'),
    ],
    [PIN.replace(/ *version.*\n/, ''), PIN],
    [renderVersionPin(''), PIN],
  ])('gets one in %j', async (before, after) => {
    expect(await updatePins({ 'main.tf': before + RESOURCE_GROUP_BLOCK }, '4.74.0')).toEqual({
      'main.tf': after + RESOURCE_GROUP_BLOCK,
    })
    expect(await updatePins({ 'main.tf': `\uFEFF${toCrlf(before + RESOURCE_GROUP_BLOCK)}` }, '4.74.0')).toEqual({
      'main.tf': `\uFEFF${toCrlf(after + RESOURCE_GROUP_BLOCK)}`,
    })
  })

  test('gets one in JSON', async () => {
    const resource = { azurerm_resource_group: { main: {} } }
    const terraform = { required_providers: { azurerm: { source: 'hashicorp/azurerm', version: '~> 4.74' } } }
    expect(await updatePins({ 'main.tf.json': { resource } }, '4.74.0')).toEqual({
      'main.tf.json': JSON.stringify({ resource, terraform }, null, 2),
    })
  })

  test('gets none unless the release changes', async () => {
    expect(await updatePins({ 'main.tf': RESOURCE_GROUP_BLOCK }, '4.74.0', { isMoving: false })).toEqual({})
  })
})

test("a Terragrunt unit's generated pin is a root pin, and its source is a shared module", async () => {
  const renderUnit = (version) =>
    `terraform {\n source = "../m"\n}\ngenerate "p" {\n path = "p.tf"\n contents = <<EOT\nprovider "azurerm" {\n version = "${version}"\n}\nEOT\n}\n`
  expect(
    await updatePins(
      { 'live/terragrunt.hcl': renderUnit('=3.1.0'), 'm/main.tf': renderVersionPin('3.1.0') + RESOURCE_GROUP_BLOCK },
      '4.74.0',
    ),
  ).toEqual({
    'live/terragrunt.hcl': renderUnit('=4.74.0'),
    'm/main.tf': renderVersionPin('>= 3.1.0, < 5.0.0') + RESOURCE_GROUP_BLOCK,
  })
})

test("an installed module's pin is listed and not edited", async () => {
  const workspace = await loadTestWorkspace({
    'main.tf': renderVersionPin('4.74.0') + renderModuleCall('a', 'x/y/azurerm'),
    '.terraform/modules/modules.json': {
      Modules: [{ Key: 'a', Source: 'registry.terraform.io/x/y/azurerm', Dir: '.terraform/modules/a' }],
    },
    '.terraform/modules/a/main.tf': renderVersionPin('< 4.0') + RESOURCE_GROUP_BLOCK,
  })
  const [root] = workspace.roots
  expect(createPinEdits(root, '4.74.0', createPinOptions())).toEqual([])
  expect(listInstalledModulePins(root).map(({ pin }) => pin.constraint)).toEqual(['< 4.0'])
})

test('the edited lock file equals the one that terraform init writes', async () => {
  const files = {
    'main.tf': renderVersionPin('~> 3.0') + renderModuleCall('m', './m'),
    'm/main.tf': renderVersionPin('>= 3.1, <= 3.113') + RESOURCE_GROUP_BLOCK,
  }
  const runInit = (directory) => {
    expect(runTerraformCommand(directory, ['3.62.1', '4.74.0'], 'init')).toMatchObject({ status: 0 })
    return readFileSync(join(directory, '.terraform.lock.hcl'), 'utf8')
  }
  const workspace = await loadTestWorkspace({
    ...files,
    '.terraform.lock.hcl': runInit((await loadTestWorkspace(files)).directory),
  })
  const pins = applyEditsByPath(createPinEdits(workspace.roots[0], '4.74.0', createPinOptions({ unsafe: ['4.76.0'] })))
  const root = workspace.reload(workspace.roots[0], pins)
  const withoutHashes = applyEditsByPath(createLockFileEdits(root, '4.74.0', undefined))
  for (const [path, text] of [...pins, ...withoutHashes]) writeFileSync(path, text)
  expect([...withoutHashes.values()].join()).not.toContain('h1:')

  const lockFileText = runInit(workspace.directory)
  expect(lockFileText).toContain('version     = "4.74.0"')
  const withHashes = applyEditsByPath(createLockFileEdits(root, '4.74.0', lockFileText.match(/(h1|zh):[^"]+/g)))
  expect([...withHashes.values()]).toEqual([lockFileText])
  expect(createLockFileEdits(workspace.reload(root, new Map([...pins, ...withHashes])), '4.74.0', undefined)).toEqual(
    [],
  )
})
