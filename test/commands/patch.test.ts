import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { runCli } from '../support/cli.ts'
import { renderClusterRoot, STANDARD_BALANCER_ARGUMENTS } from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../support/directories.ts'

const runPatch = (cwd: string, ...args: string[]) => runCli(['patch', '--trial', 'none', ...args], { cwd })
const readMainFile = (cwd: string) => fs.readFileSync(path.join(cwd, 'main.tf'), 'utf8')

test('the printed git command applies the patch from a subdirectory of the repository', async () => {
  const repository = createTemporaryDirectory({ 'my infra/main.tf': renderClusterRoot('1.44.0') })
  await commitAllFiles(repository)
  const cwd = path.join(repository, 'my infra')
  const { stdout, exitCode } = await runPatch(cwd, '--to', '2.20.0')
  expect(exitCode).toBe(0)
  expect(readMainFile(cwd)).toBe(renderClusterRoot('1.44.0'))
  await execa(/^ {2}(git .*)$/m.exec(stdout)![1]!, { cwd, shell: true })
  expect(readMainFile(cwd)).toMatch(/version = "2\.20\.0".*load_balancer_sku = "basic"/is)
})

test('patch replaces the patch files of earlier runs and keeps other patch files', async () => {
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  const listPatchNames = () => fs.readdirSync(path.join(cwd, 'out'))
  await runPatch(cwd, '--to', '3.117.1', '--stepwise', '--out', 'out')
  expect(listPatchNames()).toHaveLength(2)
  writeFiles(cwd, { 'out/0002-mine.patch': 'Subject: mine' })
  await runPatch(cwd, '--to', '2.20.0', '--out', 'out')
  expect(listPatchNames()).toEqual([expect.stringMatching(/^0001-.*2\.20\.0/), '0002-mine.patch'])
})

test.each([
  ['an edited patch', (text) => `${text}# reviewed\n`],
  ['a patch without a checksum', (text) => text.replace(/# sha256.*\n/, '')],
])('patch keeps %s, and prints the command for the new patch', async (_label, editText) => {
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  const keptPath = path.join(cwd, 'out/0001-azurerm-2.20.0.patch')
  await runPatch(cwd, '--to', '2.20.0', '--out', 'out')
  const keptText = editText(fs.readFileSync(keptPath, 'utf8'))
  fs.writeFileSync(keptPath, keptText)
  await runPatch(cwd, '--to', '2.20.0', '--out', 'out')
  const { stdout } = await runPatch(cwd, '--to', '2.20.0', '--out', 'out')
  expect(stdout.match(/git apply .*/g)).toEqual(['git apply out/0001-azurerm-2.20.0_2.patch'])
  expect(stdout).toContain('Kept out/0001-azurerm-2.20.0.patch')
  expect(fs.readFileSync(keptPath, 'utf8')).toBe(keptText)
  expect(fs.readdirSync(path.join(cwd, 'out'))).toHaveLength(2)
})

test('--apply changes the files, and a second run has nothing to do', async () => {
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  expect(await runPatch(cwd, '--to', '2.20.0', '--apply')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Changed 1 file: main.tf'),
  })
  expect(await runPatch(cwd, '--to', '2.20.0')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No file needs to change'),
  })
  expect(fs.readdirSync(cwd)).toEqual(['main.tf'])
})

test('a target that is not safe gets a patch and a list of manual steps, but is not applied', async () => {
  const text = renderClusterRoot('2.5.0', STANDARD_BALANCER_ARGUMENTS)
  const cwd = createTemporaryDirectory({ 'main.tf': text })
  expect(await runPatch(cwd, '--to', '2.6.0', '--apply')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Nothing was changed'),
  })
  expect(readMainFile(cwd)).toBe(text)
  expect(await runPatch(cwd, '--to', '2.6.0')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Left to do'),
  })
  expect(fs.readdirSync(path.join(cwd, 'aks-upgrade-patches'))).toHaveLength(1)
})

test('--apply changes nothing while a root cannot be read', async () => {
  const cwd = createTemporaryDirectory({
    'a/main.tf': renderClusterRoot('1.44.0'),
    'b/main.tf': `${renderClusterRoot('1.44.0')}}`,
  })
  expect((await runPatch(cwd, '--to', '2.20.0', '--apply')).exitCode).toBe(2)
  expect(readMainFile(path.join(cwd, 'a'))).toBe(renderClusterRoot('1.44.0'))
})
