import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { collapseWhitespace } from '../../support/assess-files.ts'
import { runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { renderClusterBlock } from '../../support/upgrades.ts'

const COPY = 'aks-azurerm-4.74.0'
const V3_PIN = renderVersionPin('3.62.1')
/** No version of this block is valid on both 3.x and 4.x. */
const CLUSTER = renderClusterBlock('', { pool: '    enable_auto_scaling = false' })
const renderCall = (source, inputs = '') => `module "aks" {\n  source = "${source}"\n${inputs}}\n`
const renderRoots = (names, source = '../../modules/aks') =>
  Object.fromEntries(names.map((name) => [`envs/${name}/main.tf`, V3_PIN + renderCall(source)]))

async function createRepository(files, mode = 'git apply') {
  const cwd = createTemporaryDirectory(files)
  await commitAllFiles(cwd)
  const upgradeRoot = async (name, ...flags) => {
    const out = createTemporaryDirectory()
    const args = ['patch', '--root', `envs/${name}`, '--to', '4.74.0', '--trial', 'none', '--copy-shared-modules']
    const result = await runCli([...args, ...flags, ...(mode === '--apply' ? [mode] : ['--out', out])], { cwd })
    const patches = fs.readdirSync(out).map((patchName) => path.join(out, patchName))
    for (const patch of patches) await execa('git', ['apply', patch], { cwd })
    const patchText = patches.map((patch) => fs.readFileSync(patch, 'utf8')).join('')
    return { exitCode: result.exitCode, output: collapseWhitespace(result.stdout + result.stderr), patchText }
  }
  return {
    cwd,
    upgradeRoot,
    readFile: (name) => fs.readFileSync(path.join(cwd, name), 'utf8'),
    listDirectory: (name) => fs.readdirSync(path.join(cwd, name)),
  }
}

test('the refusal without the flag names it', async () => {
  const cwd = createTemporaryDirectory({ ...renderRoots(['dev', 'prod']), 'modules/aks/main.tf': CLUSTER })
  const { exitCode, stdout } = await runCli(['patch', '--root', 'envs/dev', '--to', '4.74.0', '--trial', 'none'], {
    cwd,
  })
  expect(exitCode).toBe(1)
  expect(collapseWhitespace(stdout)).toContain(
    'would break envs/prod. Upgrade them together, or add --copy-shared-modules',
  )
})

describe.each(['git apply', '--apply'])('with %s', (mode) => {
  test('three roots move in turn through nested modules, and one copy of each remains', async () => {
    const archive = Buffer.from([0xff, 0, 0xfe, 13, 10])
    const { cwd, upgradeRoot, readFile, listDirectory } = await createRepository(
      {
        ...renderRoots(['dev', 'stage', 'prod'], '../../modules/platform'),
        'modules/platform/main.tf': renderCall('../aks') + renderCall('../naming').replace('"aks"', '"naming"'),
        'modules/naming/main.tf': 'output "prefix" {\n  value = "shop"\n}\n',
        'modules/aks/main.tf': `${renderCall('./cluster')}locals {\n  password = "canary-1"\n}\n`,
        'modules/aks/cluster/main.tf': CLUSTER.replaceAll('\n', '\r\n'),
        'modules/aks/files/büro chart.tgz': archive,
        'modules/aks/files/empty': '',
        'modules/aks/install.sh': '#!/bin/sh\n',
        'modules/aks/LICENSE': { link: '../../LICENSE' },
        'modules/aks/setup.sh': { link: 'install.sh' },
        LICENSE: 'MIT\n',
      },
      mode,
    )
    fs.chmodSync(path.join(cwd, 'modules/aks/install.sh'), 0o755)

    const dev = await upgradeRoot('dev')
    expect(dev.exitCode, dev.output).toBe(0)
    expect(listDirectory('modules')).toEqual(['aks', COPY, 'naming', 'platform', 'platform-azurerm-4.74.0'])
    expect(readFile('modules/aks/cluster/main.tf')).toContain('enable_auto_scaling')
    expect(readFile('modules/platform-azurerm-4.74.0/main.tf')).toContain(`"../${COPY}"`)

    const stage = await upgradeRoot('stage')
    expect(stage.output).toContain('modules/platform-azurerm-4.74.0 is reused')
    expect(listDirectory('modules')).toHaveLength(5)

    const prod = await upgradeRoot('prod')
    expect(prod.exitCode, prod.output).toBe(0)
    expect(listDirectory('modules')).toEqual([COPY, 'naming', 'platform-azurerm-4.74.0'])
    for (const name of ['dev', 'stage', 'prod'])
      expect(readFile(`envs/${name}/main.tf`)).toContain(renderCall('../../modules/platform-azurerm-4.74.0'))
    expect(readFile(`modules/${COPY}/cluster/main.tf`)).toContain('auto_scaling_enabled = false\r\n')
    expect(fs.readFileSync(path.join(cwd, `modules/${COPY}/files/büro chart.tgz`))).toEqual(archive)
    expect(fs.statSync(path.join(cwd, `modules/${COPY}/install.sh`)).mode & 0o100).toBeTruthy()
    expect(fs.readlinkSync(path.join(cwd, `modules/${COPY}/LICENSE`))).toBe('../../LICENSE')
    expect(fs.readlinkSync(path.join(cwd, `modules/${COPY}/setup.sh`))).toBe('install.sh')
    expect(dev.patchText + prod.patchText).not.toContain('canary-')
  })

  test('links to a shared file and to the module leave the other root unchanged', async () => {
    const links = (name) => ({
      [`envs/${name}/main.tf`]: { link: '../../common/main.tf' },
      [`envs/${name}/aks`]: { link: '../../modules/aks' },
    })
    const original = V3_PIN + renderCall('./aks')
    const { upgradeRoot, readFile, listDirectory } = await createRepository(
      { ...links('dev'), ...links('prod'), 'common/main.tf': original, 'modules/aks/main.tf': CLUSTER },
      mode,
    )
    const dev = await upgradeRoot('dev')
    expect(dev.exitCode, dev.output).toBe(0)
    expect(readFile('envs/prod/main.tf')).toBe(original)
    expect(readFile('envs/prod/aks/main.tf')).toBe(CLUSTER)
    expect(readFile('envs/dev/main.tf')).toContain('4.74.0')
    expect(readFile('envs/dev/aks/main.tf')).toContain('auto_scaling_enabled')

    const prod = await upgradeRoot('prod')
    expect(prod.exitCode, prod.output).toBe(0)
    expect(readFile('envs/prod/main.tf')).toBe(readFile('envs/dev/main.tf'))
    expect(listDirectory('modules')).toEqual([COPY])
  })
})

test('a later root adds the edits that only its values need to the copy', async () => {
  const module = `variable "tier" {}\n${renderClusterBlock('  sku_tier = var.tier == "" ? "Free" : "${var.tier}id"', { pool: '    enable_auto_scaling = false' })}`
  const renderRoot = (tier) => renderVersionPin('3.40.0') + renderCall('../../modules/aks', `  tier   = "${tier}"\n`)
  const { upgradeRoot, readFile, listDirectory } = await createRepository({
    'envs/dev/main.tf': renderRoot(''),
    'envs/prod/main.tf': renderRoot('Pa'),
    'modules/aks/main.tf': module,
  })
  await upgradeRoot('dev')
  expect(readFile(`modules/${COPY}/main.tf`)).not.toContain('Standard"')
  const { exitCode, output } = await upgradeRoot('prod')
  expect(exitCode, output).toBe(0)
  expect(listDirectory('modules')).toEqual([COPY])
  expect(readFile(`modules/${COPY}/main.tf`)).toContain('Standard"')
})

test.each([
  ['the copy', `modules/${COPY}/main.tf`],
  ['the original', 'modules/aks/main.tf'],
])('a copy is not reused after a change to %s', async (_name, file) => {
  const { cwd, upgradeRoot, readFile, listDirectory } = await createRepository({
    ...renderRoots(['dev', 'prod']),
    'modules/aks/main.tf': CLUSTER,
  })
  await upgradeRoot('dev')
  writeFiles(cwd, { [file]: readFile(file).replace('northeurope', 'westeurope') })
  const { exitCode, output } = await upgradeRoot('prod')
  expect(exitCode).toBe(0)
  expect(output).toContain(`modules/${COPY} is not reused`)
  expect(listDirectory('modules')).toEqual(['aks', COPY])
  expect(readFile('envs/prod/main.tf')).toContain('"../../modules/aks"')
  expect(readFile('modules/aks/main.tf')).toContain('auto_scaling_enabled')
})

test.each([
  ['reads a file', 'file("${path.module}/owner.txt")', 0],
  ['reads a file through a local', 'file("${local.directory}/owner.txt")', 0],
  ['stores its own name', 'basename(path.module)', 1],
  ['stores a path', '"${local.directory}/owner.txt"', 1],
])('a module that %s', async (_name, expression, expectedExitCode) => {
  const cluster = renderClusterBlock(`  tags = { owner = ${expression} }`, { pool: '    enable_auto_scaling = false' })
  const { upgradeRoot, readFile } = await createRepository({
    ...renderRoots(['dev', 'prod']),
    'modules/aks/main.tf': `locals {\n  directory = path.module\n}\n${cluster}`,
    'modules/aks/owner.txt': 'shop',
  })
  for (const name of ['dev', 'prod'].slice(0, 2 - expectedExitCode)) {
    const { exitCode, output } = await upgradeRoot(name)
    expect(exitCode, output).toBe(expectedExitCode)
    expect(output.includes('path.module differs in a copy')).toBe(expectedExitCode === 1)
  }
  expect(readFile(`modules/${COPY}/owner.txt`)).toBe('shop')
})

test('a file that a root reads from the original is kept, and state is not copied', async () => {
  const { upgradeRoot, listDirectory } = await createRepository({
    ...renderRoots(['dev', 'prod']),
    'envs/dev/outputs.tf': 'output "owner" {\n  value = file("../../modules/aks/owner.txt")\n}\n',
    'modules/aks/main.tf': CLUSTER,
    'modules/aks/owner.txt': 'shop',
    'modules/aks/old.tfstate.backup': '{}',
  })
  await upgradeRoot('dev')
  expect((await upgradeRoot('prod')).output).toContain('Its data files are kept for envs/dev/outputs.tf')
  expect(listDirectory('modules/aks')).toEqual(['old.tfstate.backup', 'owner.txt'])
  expect(listDirectory(`modules/${COPY}`)).toEqual(['main.tf', 'owner.txt'])
})

test('an ignored file that the module reads needs review', async () => {
  const { upgradeRoot, listDirectory } = await createRepository({
    ...renderRoots(['dev', 'prod']),
    '.gitignore': 'modules/aks/owner.txt\n',
    'modules/aks/main.tf': CLUSTER.replace('"northeurope"', 'file("${path.module}/owner.txt")'),
    'modules/aks/owner.txt': 'canary-1',
  })
  const { exitCode, output } = await upgradeRoot('dev')
  expect(exitCode).toBe(1)
  expect(output).toContain('Git ignores modules/aks/owner.txt')
  expect(listDirectory(`modules/${COPY}`)).toEqual(['main.tf'])
})

test.each([
  [
    'its own file',
    'terraform {\n  source = "${get_repo_root()}/modules//aks"\n}\n',
    `"\${get_repo_root()}/modules//${COPY}"`,
  ],
  ['an included file', 'include {\n  path = "../aks.hcl"\n}\n', `"../../modules//${COPY}"`],
])('a Terragrunt unit with its source in %s gets a copy', async (_name, unit, expectedSource) => {
  const { upgradeRoot, readFile } = await createRepository({
    'envs/dev/terragrunt.hcl': unit,
    'envs/prod/terragrunt.hcl': unit,
    'envs/aks.hcl': 'terraform {\n  source = "../../modules//aks"\n}\n',
    'modules/aks/main.tf': V3_PIN + CLUSTER,
  })
  for (const name of ['dev', 'prod']) {
    expect(readFile('envs/prod/terragrunt.hcl')).toBe(unit)
    const { exitCode, output } = await upgradeRoot(name)
    expect(exitCode, output).toBe(0)
    expect(readFile(`envs/${name}/terragrunt.hcl`)).toContain(`source = ${expectedSource}`)
  }
  expect(readFile(`modules/${COPY}/main.tf`)).toContain('4.74.0')
})

test('each patch of a type migration applies, and the roots end on one copy', async () => {
  const rule = `resource "azurerm_sql_firewall_rule" "office" {
  name                = "office"
  resource_group_name = "shop"
  server_name         = "shop"
  start_ip_address    = "10.0.0.1"
  end_ip_address      = "10.0.0.1"
}
`
  const { upgradeRoot, readFile, listDirectory } = await createRepository({
    ...renderRoots(['dev', 'stage', 'prod']),
    'modules/aks/main.tf': CLUSTER + rule,
  })
  for (const name of ['dev', 'stage', 'prod']) {
    const { exitCode, output, patchText } = await upgradeRoot(name)
    expect(exitCode, output).toBe(0)
    expect(patchText).toContain('+import {')
    expect(readFile(`envs/${name}/main.tf`)).toContain(`"../../modules/${COPY}"`)
  }
  expect(listDirectory('modules')).toEqual([COPY])
})
