import fs from 'node:fs'
import path from 'node:path'
import { Script } from 'node:vm'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { resolvePackagePath } from '../../src/package-files.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

const REPORT_ARGUMENTS = ['report', resolvePackagePath('examples/shop'), '--trial', 'none', '--today', '2027-01-05']

function listCodeCaches(packageDirectory) {
  return fs.globSync('dist/*.cache', { cwd: packageDirectory }).map((name) => path.join(packageDirectory, name))
}

function copyBuiltPackage() {
  const directory = createTemporaryDirectory()
  for (const name of ['bin', 'dist', 'package.json', 'oclif.manifest.json'])
    fs.cpSync(resolvePackagePath(name), path.join(directory, name), { recursive: true })
  fs.symlinkSync(resolvePackagePath('matrices'), path.join(directory, 'matrices'), 'junction')
  return directory
}

async function runReport(packageDirectory, nodeFlags = []) {
  const args = [...nodeFlags, path.join(packageDirectory, 'bin/run.js'), ...REPORT_ARGUMENTS]
  const { stdout, stderr, exitCode } = await execa('node', args, { reject: false })
  return { stdout, stderr, exitCode }
}

test('V8 accepts the code cache of every bundle', () => {
  const caches = listCodeCaches(resolvePackagePath('.'))
  const bundles = fs.globSync('dist/*.js', { cwd: resolvePackagePath('.') }).map(resolvePackagePath)
  expect(bundles).not.toEqual([])
  for (const bundle of bundles) {
    const cachedData = fs.readFileSync(caches.find((cache) => cache.startsWith(bundle)))
    expect(new Script(fs.readFileSync(bundle, 'utf8'), { cachedData }).cachedDataRejected).toBe(false)
  }
})

test('a run gives the same report if the code cache is rejected or missing, and writes none', async () => {
  const directory = copyBuiltPackage()
  const expected = await runReport(directory)
  expect(expected).toMatchObject({ stdout: expect.stringContaining('safe with edits'), stderr: '' })
  expect(await runReport(directory, ['--no-flush-bytecode'])).toEqual(expected)

  for (const cache of listCodeCaches(directory)) fs.truncateSync(cache, 1000)
  expect(await runReport(directory)).toEqual(expected)

  for (const cache of listCodeCaches(directory)) fs.rmSync(cache)
  expect(await runReport(directory)).toEqual(expected)
  expect(listCodeCaches(directory)).toEqual([])
})
