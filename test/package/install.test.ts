import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import which from 'which'
import { LAZY_LIBRARIES } from '../../src/hcl/library.ts'
import { renderClusterRoot, SKU_DEFAULT_CHANGE_BUILDS } from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory } from '../support/directories.ts'
import { copyProjectSource } from '../support/source-copy.ts'
import { createTerraformEnv } from '../support/toolchain.ts'

const INSTALL_TIMEOUT_MILLISECONDS = 600_000

/** Returns a PATH with only the required programs: no compiler, make or Python. */
function createMinimalPath(terraformPath: string) {
  const binDirectory = createTemporaryDirectory()
  for (const name of ['node', 'npm', 'terraform', 'git', 'sh', 'basename', 'sed', 'uname']) {
    fs.symlinkSync(which.sync(name, { path: terraformPath }), path.join(binDirectory, name))
  }
  return binDirectory
}

/** Installs `specifier` under `prefix`, and checks that the installed executable works. */
async function expectWorkingInstall(specifier: string, { isGlobal = false, prefix = createTemporaryDirectory() } = {}) {
  const toolchainEnv = createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS)
  const env = {
    ...toolchainEnv,
    PATH: createMinimalPath(toolchainEnv.PATH),
    AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory(),
  }
  const flags = isGlobal ? ['--global', '--prefix', prefix] : []
  if (!isGlobal) fs.writeFileSync(path.join(prefix, 'package.json'), '{}')
  await execa('npm', ['install', ...flags, '--prefer-offline', '--no-audit', '--no-fund', specifier], {
    cwd: prefix,
    env,
  })
  const executable = path.join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'aks-upgrade')
  const packageDirectory = path.join(prefix, isGlobal ? 'lib' : '', 'node_modules/aks-upgrade')

  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  const runInstalledCli = (...args: string[]) => execa(executable, args, { cwd, env, reject: false })
  const pinOnlyReport = await runInstalledCli('report', '--to', '2.20.0', '--no-edits')
  expect(pinOnlyReport.stdout).toContain('azurerm_kubernetes_cluster.shop would be replaced')
  const patchResult = await runInstalledCli('patch', '--to', '2.20.0', '--apply')
  expect(patchResult).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('2.20.0 is safe with edits (offline plan)'),
  })
  expect((await runInstalledCli('autocomplete', '--help')).exitCode).toBe(0)
  const notices = fs.readFileSync(path.join(packageDirectory, 'dist/NOTICES.txt'), 'utf8')
  expect(notices).toMatch(/@oclif\/core .*tree-sitter-hcl .*Apache License/s)
  for (const name of LAZY_LIBRARIES) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'))
    await execa('node', [path.join(packageDirectory, `dist/${name}.cjs`)])
  }
}

async function createGitUrl() {
  const repository = copyProjectSource()
  await commitAllFiles(repository)
  return `git+${pathToFileURL(repository)}`
}

test(
  'a tarball, then a git URL, installs globally and runs a trial',
  { timeout: INSTALL_TIMEOUT_MILLISECONDS },
  async () => {
    const cwd = copyProjectSource()
    fs.symlinkSync(path.resolve('node_modules'), path.join(cwd, 'node_modules'), 'junction')
    await execa('npm', ['pack'], { cwd })
    const prefix = createTemporaryDirectory()
    await expectWorkingInstall(path.join(cwd, fs.globSync('*.tgz', { cwd })[0]), { isGlobal: true, prefix })

    const staleFile = path.join(prefix, 'lib/node_modules/aks-upgrade/stale')
    fs.writeFileSync(staleFile, '')
    await expectWorkingInstall(await createGitUrl(), { isGlobal: true, prefix })
    expect(fs.existsSync(staleFile)).toBe(false)
  },
)

test('a git URL installs into a project and runs a trial', { timeout: INSTALL_TIMEOUT_MILLISECONDS }, async () => {
  await expectWorkingInstall(await createGitUrl())
})
