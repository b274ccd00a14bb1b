import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createPrivateDirectory, removeAbandonedDirectories } from '../src/private-directory.ts'
import { runCli } from './support/cli.ts'
import { stubTemporaryDirectory } from './support/directories.ts'

async function spawnOwnerProcess() {
  const script = `
    const { createPrivateDirectory } = await import('./src/private-directory.ts')
    const { path } = createPrivateDirectory()
    process.getBuiltinModule('fs').writeFileSync(path + '/secret', 'value')
    console.log(path)
    process.stdin.resume()`
  const child = spawn(process.execPath, ['--input-type=module', '-e', script])
  onTestFinished(() => void child.kill('SIGKILL'))
  const [output] = await once(child.stdout, 'data')
  return { child, secretFile: path.join(String(output).trim(), 'secret') }
}

test('a private directory is readable by its user only, and is removed on disposal', () => {
  const parent = stubTemporaryDirectory()
  {
    using first = createPrivateDirectory()
    using second = createPrivateDirectory()
    expect([first, second].map(({ path }) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o700])
  }
  expect(fs.readdirSync(parent)).toEqual([])
})

test('the directory of a killed process is removed, and that of a running process is kept', async () => {
  stubTemporaryDirectory()
  const [killed, running] = await Promise.all([spawnOwnerProcess(), spawnOwnerProcess()])
  killed.child.kill('SIGKILL')
  await once(killed.child, 'exit')
  expect(fs.existsSync(killed.secretFile)).toBe(true)
  createPrivateDirectory()[Symbol.dispose]()
  expect(fs.existsSync(path.dirname(killed.secretFile))).toBe(false)
  expect(fs.existsSync(running.secretFile)).toBe(true)
})

test('a command that creates no private directory removes that of a killed process', async () => {
  stubTemporaryDirectory()
  const { child, secretFile } = await spawnOwnerProcess()
  child.kill('SIGKILL')
  await once(child, 'exit')
  await runCli(['report', 'examples/shop', '--trial', 'none'])
  expect(fs.existsSync(secretFile)).toBe(false)
})

test('a directory with the same prefix and no acquired lock is kept', () => {
  const parent = stubTemporaryDirectory({ 'aks-upgrade-report/a.json': '{}', 'aks-upgrade-newdir/.owner-lock': '' })
  removeAbandonedDirectories()
  expect(fs.readdirSync(parent)).toEqual(['aks-upgrade-newdir', 'aks-upgrade-report'])
})
