// Prints a hash of the build's inputs, for the action's cache key. It may import only Node's own modules.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'

const ROOT = path.dirname(import.meta.dirname)
const BUILD_INPUTS = ['{src,scripts,matrices}/**', '{package,package-lock,tsconfig}.json']

// The build's code cache is valid for one V8 build.
const hash = createHash('sha256').update(`${process.versions.v8}-${process.arch}\0`)
for (const name of fs.globSync(BUILD_INPUTS, { cwd: ROOT }).sort()) {
  const file = path.join(ROOT, name)
  if (fs.statSync(file).isFile()) hash.update(`${name}\0`).update(fs.readFileSync(file)).update('\0')
}
console.log(hash.digest('hex'))
