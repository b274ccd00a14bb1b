import fs from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { REPORT_FORMATS } from '../../../src/report/formats/render-report.ts'
import { EXECUTABLE, runCli } from '../../support/cli.ts'
import { renderClusterRoot, STANDARD_BALANCER_ARGUMENTS } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { getPatchedText, ROOT_CONFIGURATION, runJsonReport, UPGRADE_ARGS } from './support.ts'

const HOSTILE_NAME = 'a\u001b[31m<img src=x>|`b`\n::error::c\r"\u202e\\'

test('a file with control characters in its name is assessed and patched', async () => {
  expect(await getPatchedText(`${HOSTILE_NAME}/${HOSTILE_NAME}.tf`, ROOT_CONFIGURATION)).toContain(
    'auto_scaling_enabled',
  )
})

test.each([
  ...REPORT_FORMATS.map((format) => ['report', ...UPGRADE_ARGS, '--format', format]),
  ['patch', ...UPGRADE_ARGS],
  ['inventory'],
])('control characters and markup in names are escaped: %s %#', async (...args) => {
  const cwd = createTemporaryDirectory({
    [`${HOSTILE_NAME}/main.tf`]: ROOT_CONFIGURATION,
    [`bad${HOSTILE_NAME}/main.tf`]: 'x {',
  })
  const { stdout, stderr } = await runCli(args, { cwd })
  expect(stdout).toMatch(/img( |%20)src/)
  expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]|^\s*::error::c/mu)
})

test('an unreadable root fails each command, and the other roots are still processed', async () => {
  const cwd = createTemporaryDirectory({ 'good/main.tf': ROOT_CONFIGURATION, 'bad/main.tf': ROOT_CONFIGURATION })
  fs.symlinkSync('loop.tf', join(cwd, 'bad/loop.tf'))
  fs.symlinkSync('.', join(cwd, 'again'))

  const { exitCode, report } = await runJsonReport(cwd, '--fail-on', 'never')
  expect(exitCode).toBe(2)
  expect(report.roots).toMatchObject([{ path: 'good', recommendation: { version: '4.74.0' } }])
  expect(report.unreadable).toMatchObject([{ path: 'bad', message: expect.stringContaining('loop of symbolic links') }])

  const inventory = await runCli(['inventory'], { cwd })
  expect(inventory).toMatchObject({ exitCode: 2, stdout: expect.stringContaining('Root good') })

  expect(await runCli(['patch', ...UPGRADE_ARGS, '--out', 'out', '--apply'], { cwd })).toMatchObject({ exitCode: 2 })
  expect(fs.readFileSync(join(cwd, 'good/main.tf'), 'utf8')).toBe(ROOT_CONFIGURATION)
  const patch = fs.readFileSync(join(cwd, 'out/0001-azurerm-4.74.0.patch'), 'utf8')
  expect(patch.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/good/main.tf'])
})

test.each([
  ['main.tf', '../outside/main.tf'],
  ['linked', '../outside'],
])('a patch does not follow the link %s out of the repository', async (link, target) => {
  const parentDirectory = createTemporaryDirectory({
    'outside/main.tf': ROOT_CONFIGURATION,
    'repository/README.md': '',
  })
  const cwd = join(parentDirectory, 'repository')
  fs.symlinkSync(target, join(cwd, link))
  await commitAllFiles(cwd)
  const { exitCode, stdout, stderr } = await runCli(['patch', ...UPGRADE_ARGS, '--apply'], { cwd })
  expect(exitCode).not.toBe(0)
  expect((stdout + stderr).replace(/\s+/g, ' ')).toContain('outside the repository')
  expect(fs.readFileSync(join(parentDirectory, 'outside/main.tf'), 'utf8')).toBe(ROOT_CONFIGURATION)
})

test.each([
  [{}, ['dev']],
  [{ 'shared/own.tf': '' }, ['dev', 'shared']],
  [{ 'shared/env/prod.tfvars': '' }, ['dev', 'shared']],
  [{ 'shared/.terraform.lock.hcl': '' }, ['dev', 'shared']],
])(
  'a directory of symlink targets is a root only if it has an unlinked file: %j',
  async (extraFiles, expectedPaths) => {
    const cwd = createTemporaryDirectory({ 'shared/cluster.tf': ROOT_CONFIGURATION, 'dev/main.tf': '', ...extraFiles })
    fs.symlinkSync('../shared/cluster.tf', join(cwd, 'dev/cluster.tf'))
    expect((await runJsonReport(cwd)).report.roots.map(({ path }) => path)).toEqual(expectedPaths)
  },
)

test('a pipe is skipped in a directory, and read when passed as --var-file', async () => {
  const cwd = createTemporaryDirectory({
    'main.tf': `${ROOT_CONFIGURATION}variable "sku" {}\n`.replace('"Standard_D4s_v3"', 'var.sku'),
  })
  await execa('mkfifo', ['pipe.tf'], { cwd })
  const script = `"$@" inventory --var-file <(echo 'sku = "Standard_B2s"')`
  const { stdout } = await execa('bash', ['-c', script, 'bash', process.execPath, EXECUTABLE], { cwd })
  expect(stdout).toContain('vm_size = Standard_B2s')
})

test('a piped --var-file applies to both the base and the working tree', async () => {
  const faultyRoot = `${renderClusterRoot('2.7.0', STANDARD_BALANCER_ARGUMENTS.replace('"Standard"', 'var.sku'))}variable "sku" {}\n`
  const cwd = createTemporaryDirectory({ 'main.tf': faultyRoot })
  await commitAllFiles(cwd)
  writeFiles(cwd, { 'main.tf': faultyRoot.replace('2.7.0', '2.10.0') })
  const script = `"$@" report --trial none --base HEAD --format json --var-file <(echo 'sku = "Standard"')`
  const { stdout } = await execa('bash', ['-c', script, 'bash', process.execPath, EXECUTABLE], { cwd, reject: false })
  expect(JSON.parse(stdout).roots[0].current).toMatchObject({ version: '2.7.0', isAtRisk: true })
})

test('a file passed as DIR is named as the cause', async () => {
  const { stderr } = await runJsonReport(createTemporaryDirectory({ 'main.tf': ROOT_CONFIGURATION }), 'main.tf')
  expect(stderr).toContain('Give the directory that holds the file')
})
