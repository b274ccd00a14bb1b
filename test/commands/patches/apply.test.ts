import fs from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, onTestFinished, test } from 'vitest'
import { applyFileChanges } from '../../../src/rewrite/apply/apply-changes.ts'
import { EXECUTABLE, runCli } from '../../support/cli.ts'
import { renderClusterRoot } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'

const readTree = (directory) =>
  Object.fromEntries(
    fs
      .readdirSync(directory, { recursive: true, encoding: 'utf8' })
      .filter((name) => fs.statSync(join(directory, name)).isFile())
      .map((name) => [name, fs.readFileSync(join(directory, name), 'utf8')]),
  )

describe('applyChanges', () => {
  const FILES = { 'a.tf': '\uFEFFa\r\n', 'b.tf': 'b' }
  function createFixture() {
    const directory = createTemporaryDirectory({ ...FILES, 'link.tf': { link: 'b.tf' } })
    const buildChange = (name, before) => ({ path: join(directory, name), before, after: 'new' })
    return { directory, buildChange, first: buildChange('a.tf', FILES['a.tf']) }
  }

  test('preserves file modes and symbolic links', async () => {
    const { directory, buildChange, first: firstChange } = createFixture()
    fs.chmodSync(firstChange.path, 0o750)
    await applyFileChanges([firstChange, buildChange('link.tf', 'b'), buildChange('c.tf', undefined)], directory)
    expect(Object.values(readTree(directory))).toEqual(['new', 'new', 'new', 'new'])
    expect(fs.statSync(firstChange.path).mode & 0o777).toBe(0o750)
    expect(fs.lstatSync(join(directory, 'link.tf')).isSymbolicLink()).toBe(true)
  })

  test.each([
    ['b.tf', 'older', /has changed/],
    ['b.tf', undefined, /has changed/],
    ['gone.tf', 'b', /has changed/],
    ['missing/c.tf', undefined, /directory does not exist/],
  ])('changes nothing if %s, read as %s, cannot be written', async (name, before, message) => {
    const { directory, buildChange, first: firstChange } = createFixture()
    await expect(applyFileChanges([firstChange, buildChange(name, before)], directory)).rejects.toThrow(message)
    expect(readTree(directory)).toEqual({ ...FILES, 'link.tf': 'b' })
  })
})

test('a signal while files are staged changes none and leaves no temporary file', async () => {
  const files = { 'a.tf': 'a', 'b.tf': 'b' }
  const directory = createTemporaryDirectory(files)
  const changes = Object.entries(files).map(([name, before]) => ({ path: join(directory, name), before, after: 'new' }))
  // Calls only the listener of `applyFileChanges`, since the test runner has its own.
  const interrupt = ({ doneCount }) => doneCount === 1 && process.listeners('SIGINT').at(-1)('SIGINT')
  await expect(applyFileChanges(changes, directory, interrupt)).rejects.toThrow('Interrupted. No file was changed.')
  expect(readTree(directory)).toEqual(files)
})

describe('an interrupted patch --apply', () => {
  const ORIGINAL = renderClusterRoot('1.44.0')
  const FILES = { 'infra/a/main.tf': ORIGINAL, 'infra/b/main.tf': ORIGINAL, 'infra/c/main.tf': ORIGINAL }
  const PATCHED = expect.stringContaining('"2.20.0"')
  const ALL_PATCHED = Object.fromEntries(Object.keys(FILES).map((name) => [name, PATCHED]))

  /** The process sends itself `signal` before its second call of `fs[method]` on one of its temporary files. */
  function startApply(signal, method = 'renameSync') {
    const cwd = createTemporaryDirectory(FILES)
    const hook = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module'
      const original = fs.${method}; let callCount = 0
      fs.${method} = (...args) => {
        if (/\\.aks-upgrade-.*(new|old)/.test(args.join()) && ++callCount === 2) {
          fs.writeSync(2, 'signal'); process.kill(process.pid, '${signal}')
        }
        return original(...args)
      }; syncBuiltinESMExports()`
    const args = ['patch', 'infra', '--trial', 'none', '--to', '2.20.0', '--apply']
    const hookUrl = `data:text/javascript,${encodeURIComponent(hook)}`
    const subprocess = execa(process.execPath, ['--import', hookUrl, EXECUTABLE, ...args], { cwd, reject: false })
    onTestFinished(() => void subprocess.kill('SIGKILL'))
    return { cwd, subprocess }
  }

  async function killApply(method?) {
    const { cwd, subprocess } = startApply('SIGKILL', method)
    expect((await subprocess).signal).toBe('SIGKILL')
    return cwd
  }

  const appendComment = (cwd, root) => fs.appendFileSync(join(cwd, 'infra', root, 'main.tf'), '# mine\n')

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])('completes after %s', async (signal) => {
    const { cwd, subprocess } = startApply(signal)
    expect((await subprocess).stderr).toContain('signal')
    expect(readTree(cwd)).toEqual(ALL_PATCHED)
  })

  test.each([
    ['linkSync', 'infra', FILES],
    ['renameSync', 'infra/a', FILES],
    ['renameSync', '.', FILES],
    ['rmSync', 'infra', ALL_PATCHED],
  ])('is recovered after SIGKILL in %s, by a run on %s', async (method, directory, expectedFiles) => {
    const cwd = await killApply(method)
    const { stdout } = await runCli(['inventory', directory], { cwd })
    expect(readTree(cwd)).toEqual(expectedFiles)
    expect(stdout.includes('2.20.0')).toBe(expectedFiles === ALL_PATCHED)
  })

  test('is completed if the user has edited a patched file', async () => {
    const cwd = await killApply()
    appendComment(cwd, 'a')
    expect((await runCli(['report', '--trial', 'none'], { cwd })).stderr).toContain('Completed')
    expect(readTree(cwd)).toEqual({ ...ALL_PATCHED, 'infra/a/main.tf': expect.stringMatching(/2\.20\.0.*# mine/s) })
  })

  test('is rolled back if the user has edited an unpatched file', async () => {
    const cwd = await killApply()
    appendComment(cwd, 'c')
    expect((await runCli(['inventory'], { cwd })).stderr).toContain('Rolled back')
    expect(readTree(cwd)).toEqual({ ...FILES, 'infra/c/main.tf': `${ORIGINAL}# mine\n` })
  })

  test('names the patched file that it cannot restore, if the user has edited both kinds', async () => {
    const cwd = await killApply()
    for (const root of ['a', 'c']) appendComment(cwd, root)
    expect(await runCli(['inventory'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/infra\/a\/main\.tf/),
    })
    expect(readTree(cwd)).toEqual({
      ...FILES,
      'infra/a/main.tf': expect.stringContaining('# mine'),
      'infra/c/main.tf': `${ORIGINAL}# mine\n`,
    })
  })

  test('is refused, and not recovered, in a copy of the directory', async () => {
    const files = readTree(await killApply())
    const cwd = createTemporaryDirectory(files)
    expect(await runCli(['inventory'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/journal was copied/),
    })
    expect(readTree(cwd)).toMatchObject({ 'infra/a/main.tf': PATCHED, 'infra/b/main.tf': ORIGINAL })
  })

  test('is waited for while its process is alive', async () => {
    const { cwd, subprocess } = startApply('SIGSTOP')
    await new Promise((resolve) => subprocess.stderr.once('data', resolve))
    const inventory = runCli(['inventory'], { cwd })
    await new Promise((resolve) => setTimeout(resolve, 1500))
    subprocess.kill('SIGCONT')
    expect((await subprocess).exitCode).toBe(0)
    expect((await inventory).stdout).not.toContain('1.44.0')
    expect(readTree(cwd)).toEqual(ALL_PATCHED)
  })
})
