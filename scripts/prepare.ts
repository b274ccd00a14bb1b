// Installs the build's dependencies in a checkout that has none. It may import only Node's own modules.
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

const ROOT = path.dirname(import.meta.dirname)
const MANIFEST = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'))
/** The packages that only linting, type checking and tests use. */
const DEVELOPMENT_TOOL =
  /eslint|typescript|prettier|vitest|jest|fast-check|node-pty|^@types\/|^@xterm\/|^ajv\b|^marked$/

function installBuildDependencies(): void {
  // npm cannot omit single packages, so it gets the lock file with a shorter package.json.
  using directory = fs.mkdtempDisposableSync(path.join(ROOT, '.install-'))
  const devDependencies = Object.fromEntries(
    Object.entries(MANIFEST.devDependencies).filter(([name]) => !DEVELOPMENT_TOOL.test(name)),
  )
  fs.writeFileSync(path.join(directory.path, 'package.json'), JSON.stringify({ ...MANIFEST, devDependencies }))
  fs.copyFileSync(path.join(ROOT, 'package-lock.json'), path.join(directory.path, 'package-lock.json'))
  execSync(
    'npm ci --global=false --location=project --include=dev --include=optional --ignore-scripts --no-audit --no-fund',
    { cwd: directory.path, stdio: 'inherit' },
  )
  fs.renameSync(path.join(directory.path, 'node_modules'), path.join(ROOT, 'node_modules'))
}

/**
 * For a git URL, npm runs a nested `npm install` in a temporary clone, and that inherits `--global`. It installs no
 * dependencies, and replaces the package's global directory with a symlink to the clone. Unless the directory is
 * restored, npm extracts the package into the clone and then deletes it.
 */
function restoreGlobalDirectory(): void {
  const { _PACOTE_NO_PREPARE_: gitUrls, npm_config_global_prefix: prefix } = process.env
  // Only the nested install sets the first variable, so the symlink of `npm link` stays.
  if (!gitUrls || !prefix) return
  const directory = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', MANIFEST.name)
  if (!fs.existsSync(directory) || fs.realpathSync(directory) !== ROOT) return
  fs.unlinkSync(directory)
  fs.mkdirSync(directory)
}

restoreGlobalDirectory()
if (!fs.existsSync(path.join(ROOT, 'node_modules'))) installBuildDependencies()
