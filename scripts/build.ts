import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { resolvePackagePath } from '../src/package-files.ts'
import { buildBundles } from './bundle/build-bundles.ts'
import { compileMatrix } from './compile-matrix.ts'
import { copyGrammar } from './copy-grammar.ts'
import { renderLicenseNotices } from './notices.ts'

const distDirectory = resolvePackagePath('dist')
mkdirSync(distDirectory, { recursive: true })
copyGrammar(distDirectory)
const [outputs] = await Promise.all([buildBundles(), compileMatrix(distDirectory)])

for (const name of readdirSync(distDirectory)) if (/\.(c?js|cache)$/.test(name)) rmSync(join(distDirectory, name))
for (const [name, contents] of outputs.flatMap(({ contentsByName }) => Object.entries(contentsByName)))
  writeFileSync(join(distDirectory, name), contents)
writeFileSync(join(distDirectory, 'NOTICES.txt'), renderLicenseNotices(outputs.flatMap(({ inputFiles }) => inputFiles)))

// The caller's variables stay out: NODE_OPTIONS would invalidate the caches, and GIT_DIR would name its repository.
execFileSync(process.execPath, [resolvePackagePath('scripts/bundle/warm-up.ts')], {
  env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR },
  stdio: ['ignore', 'ignore', 'inherit'],
})
