// Upgrades a copy of examples/shop with real Terraform and real providers. It needs no Azure account.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs, styleText } from 'node:util'
import { execaSync } from 'execa'
import { resolvePackagePath } from '../src/package-files.ts'
import { createTerraformEnv } from './toolchain.ts'

const [CURRENT_VERSION, BUMPED_VERSION, TARGET_VERSION] = ['1.44.0', '2.20.0', '4.74.0']
const GIT_SETTINGS = ['-c', 'user.name=demo', '-c', 'user.email=demo@example.test', '-c', 'commit.gpgsign=false']

const { values: flags } = parseArgs({ options: { interactive: { type: 'boolean' } } })

function printHeading(heading: string): void {
  console.log(`\n${process.stdout.isTTY ? styleText('bold', heading) : heading}`)
}

function runDemo(cwd: string): void {
  printHeading('Getting Terraform and three azurerm builds. The first time, this downloads a few hundred MB.')
  const env = createTerraformEnv({ azurerm: [CURRENT_VERSION, BUMPED_VERSION, TARGET_VERSION] })
  fs.cpSync(resolvePackagePath('examples/shop'), cwd, { recursive: true })
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Deployed'],
  ])
    execaSync('git', [...GIT_SETTINGS, ...args], { cwd })

  const runCommand = (command: string, args: string[], expectedExitCodes = [0]): void => {
    console.log(`$ ${[command, ...args].map((arg) => (arg.includes(' ') ? `'${arg}'` : arg)).join(' ')}`)
    const [file, ...leadingArgs] =
      command === 'git' ? ['git', '--no-pager'] : [process.execPath, resolvePackagePath('bin/run.js')]
    const { exitCode } = execaSync(file!, [...leadingArgs, ...args], { cwd, env, stdio: 'inherit', reject: false })
    if (!expectedExitCodes.includes(exitCode ?? -1))
      throw new Error(`The demo stopped: ${command} exited with ${exitCode}.`)
  }

  if (flags.interactive) {
    printHeading('This is a copy of examples/shop, removed when you leave.')
    runCommand('aks-upgrade', ['plan', '--to', `<= ${TARGET_VERSION}`], [0, 1, 130])
    return runCommand('git', ['diff'])
  }
  printHeading(
    `1. A dependency bot moves the pin from ${CURRENT_VERSION} to ${BUMPED_VERSION}. A real plan shows the cluster being replaced.`,
  )
  runCommand('aks-upgrade', ['report', '--to', BUMPED_VERSION, '--no-edits'], [1])
  printHeading(`2. aks-upgrade writes the edits that keep the cluster as it is, all the way to ${TARGET_VERSION}.`)
  runCommand('aks-upgrade', ['patch', '--to', TARGET_VERSION, '--out', 'patches'])
  const patches = fs.readdirSync(path.join(cwd, 'patches')).filter((name) => name.endsWith('.patch'))
  runCommand('git', ['apply', ...patches.sort().map((name) => `patches/${name}`)])
  runCommand('git', ['diff', '--unified=1'])
  printHeading('3. The patched files are planned against what the last commit deploys.')
  runCommand('aks-upgrade', ['report', '--base', 'HEAD'])
}

const demoDirectory = fs.mkdtempSync(path.join(os.tmpdir(), 'aks-upgrade-demo-'))
// Ctrl-C stops only the running subprocess, so that `demoDirectory` is still removed.
process.on('SIGINT', () => (process.exitCode = 130))
try {
  runDemo(demoDirectory)
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = 1
} finally {
  fs.rmSync(demoDirectory, { recursive: true, force: true })
}
