import fs from 'node:fs'
import path from 'node:path'
import { createTemporaryDirectory } from './directories.ts'

/**
 * Copies the project without build output to a temporary directory, so that building it does not affect other tests.
 */
export function copyProjectSource() {
  const directory = createTemporaryDirectory()
  const excludedNames = ['.git', '.toolchain', 'dist', 'node_modules']
  for (const name of fs.readdirSync('.').filter((entryName) => !excludedNames.includes(entryName))) {
    fs.cpSync(name, path.join(directory, name), { recursive: true })
  }
  return directory
}
