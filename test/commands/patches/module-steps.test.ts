import fs from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { afterEach, expect, test, vi } from 'vitest'
import { EXECUTABLE, runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory } from '../../support/directories.ts'
import { renderDashboard } from '../../support/migrations.ts'
import { startModuleRegistry } from '../../support/module-registry.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'
import { PROVIDER_BLOCK } from '../../support/upgrades.ts'

afterEach(() => vi.unstubAllEnvs())

const renderModule = (constraint, input, otherText = '') => `${renderVersionPin(constraint)}${otherText}
variable "${input}" {}
resource "azurerm_resource_group" "this" {
  name     = var.${input}
  location = "westeurope"
}
output "name" {
  value = azurerm_resource_group.this.name
}
`
const RANDOM_ID = 'resource "random_id" "suffix" {\n  byte_length = 1\n}\n'
const LOCK_FILES = {
  '.terraform.lock.hcl': 'provider "registry.terraform.io/hashicorp/azurerm" {\n  version = "2.99.0"\n}\n',
}

const CASES = [
  ['with a lock file and --stepwise', LOCK_FILES, ['--stepwise']],
  ['with no lock file', {}, []],
]
const INSTALLATION_PATTERN = /(?<=Installed hashicorp\/)azurerm \S+|(?<=acme\/group\/azurerm )\S+/g

async function createWorkspace(lockFiles) {
  stubTerraformEnv({ azurerm: ['2.99.0', '3.62.1', '4.74.0'], providers: { random: '3.8.1' } })
  await startModuleRegistry({
    group: {
      '1.0.0': renderModule('~> 2.99', 'name'),
      '2.0.0': renderModule('>= 3.0, <= 3.62.1', 'group', RANDOM_ID),
      '3.0.0': renderModule('>= 4.0', 'group_name', RANDOM_ID),
    },
  })
  return createTemporaryDirectory({
    '.gitignore': lockFiles === LOCK_FILES ? '.terraform\n' : '.terraform*\n',
    ...lockFiles,
    'main.tf': `${renderVersionPin('2.99.0')}${PROVIDER_BLOCK}${renderDashboard()}
module "group" {
  source  = "registry.test/acme/group/azurerm"
  version = "1.0.0"

  name = azurerm_dashboard.main.name
}
`,
  })
}

test.each(CASES)(
  'a type migration and module moves install and validate at each step, %s',
  async (_name, lockFiles, flags) => {
    const cwd = await createWorkspace(lockFiles)
    const { stdout, exitCode } = await runCli(['patch', '--to', '4.74.0', ...flags], { cwd, env: process.env })
    expect(exitCode, stdout).toBe(0)
    const installations = []
    for (const command of stdout.slice(stdout.lastIndexOf('\nNext')).match(/(?<=^ {2}).+/gm)) {
      // The root is not deployed, so it has no state to back up.
      if (/^#| apply$| state pull /.test(command)) continue
      const result = await execa(command.replace(/ plan$/, ' validate'), { cwd, shell: true })
      installations.push(...(result.stdout.match(INSTALLATION_PATTERN) ?? []))
    }
    expect(installations, stdout).toEqual(['2.0.0', 'azurerm v3.62.1', '3.0.0', 'azurerm v4.74.0'])
    expect(fs.readFileSync(join(cwd, 'main.tf'), 'utf8')).toContain('group_name = azurerm_portal_dashboard.main.name')
  },
)

test.each(CASES)('the runbook installs each module move and its rollback, %s', async (_name, lockFiles, flags) => {
  const cwd = await createWorkspace(lockFiles)
  await execa('terraform', ['init'], { cwd })
  await commitAllFiles(cwd)
  const args = ['report', '--to', '4.74.0', '--format', 'runbook', ...flags]
  const { stdout } = await runCli(args, { cwd, env: process.env })
  // The root is not deployed, so each block that reads its state is left out.
  const blocks = Array.from(stdout.matchAll(/^```sh\n(.*?)\n```$/gms), ([, block]) => block)
    .filter((block) => !/state pull|aks-upgrade check/.test(block))
    .map((block) => `{\n${block}${block.includes('terraform init') ? ' && terraform validate' : ''}\n} || exit`)
  const script = blocks.join('\n').replace('aks-upgrade patch', `'${process.execPath}' '${EXECUTABLE}' patch`)
  const HOME = createTemporaryDirectory({ '.gitconfig': '[user]\nname = test\nemail = test@example.test\n' })
  const result = await execa('sh', ['-c', script], { cwd, env: { HOME } })
  expect(result.stdout.match(/(?<=Downloading \S+acme\/group\/azurerm )\S+/g)).toEqual([
    '2.0.0',
    '3.0.0',
    '2.0.0',
    '1.0.0',
  ])
  expect((await execa('git', ['diff', 'HEAD~4'], { cwd })).stdout).toBe('')
})
