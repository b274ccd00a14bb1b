// Runs the built command on the example, and then saves the bytecode that V8 has compiled for it.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolvePackagePath } from '../../src/package-files.ts'

const require = createRequire(resolvePackagePath('dist/'))
const { runCommandLine }: typeof import('../../src/commands/main.ts') = require('./main.cjs')
const { writeCodeCaches }: typeof import('../../src/commands/load-bundle.ts') = require('./load-bundle.cjs')

using directory = fs.mkdtempDisposableSync(join(tmpdir(), 'warm-up-'))
fs.cpSync(resolvePackagePath('examples/shop'), directory.path, { recursive: true })

/** Without git the output is empty, and the cache only lacks the code of `--base`. */
function runGit(...args: string[]): string {
  return spawnSync('git', args, { cwd: directory.path, encoding: 'utf8' }).stdout?.trim() ?? ''
}

runGit('init')
runGit('add', '.')
const baseTree = runGit('write-tree')
const reportArguments = ['report', directory.path, '--trial', 'none']
await runCommandLine(reportArguments)

const pinFile = join(directory.path, 'versions.tf')
fs.writeFileSync(pinFile, fs.readFileSync(pinFile, 'utf8').replace(/"~> [\d.]+"/, '"~> 4.0"'))
if (baseTree) await runCommandLine([...reportArguments, '--base', baseTree, '--format', 'json'])

for (const name of fs.globSync('*.cjs', { cwd: resolvePackagePath('dist') })) await require(`./${name}`)
writeCodeCaches()
// The verdicts have set the exit code.
process.exitCode = 0
