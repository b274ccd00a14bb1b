import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { onTestFinished, vi } from 'vitest'

/** Creates a directory that contains `files`, and removes it when the test ends. */
export function createTemporaryDirectory(files = {}, prefix = 'aks-cli-') {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), prefix)))
  onTestFinished(() => fs.rmSync(directory, { recursive: true, force: true }))
  writeFiles(directory, files)
  return directory
}

/** Each value of `files` is a file's content, `{ link }` for a symbolic link, or any other object for JSON. */
export function writeFiles(directory: string, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(directory, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    if (typeof content === 'string' || ArrayBuffer.isView(content)) fs.writeFileSync(file, content)
    else if (content.link) fs.symlinkSync(content.link, file)
    else fs.writeFileSync(file, JSON.stringify(content, null, 2))
  }
}

export async function commitAllFiles(cwd: string) {
  const runGit = (...args: string[]) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.test', ...args], { cwd })
  await runGit('init', '-q')
  await runGit('add', '-A')
  await runGit('commit', '-q', '--no-gpg-sign', '-m', 'Save')
}

/** Points `TMPDIR` at a new directory that contains `files`, until the test ends. */
export function stubTemporaryDirectory(files = {}) {
  const directory = createTemporaryDirectory(files)
  vi.stubEnv('TMPDIR', directory)
  onTestFinished(() => void vi.unstubAllEnvs())
  return directory
}
