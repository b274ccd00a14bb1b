import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { renderDashboard } from '../../support/migrations.ts'
import { PROVIDER_BLOCK } from '../../support/upgrades.ts'

const PATCH_ARGS = ['patch', '--to', '4.74.0', '--trial', 'none', '--terraform', 'terraform']

function createWorkspace() {
  return createTemporaryDirectory({
    'main.tf': `${renderVersionPin('3.62.1')}\n${PROVIDER_BLOCK}\nvariable "stage" {}\n${renderDashboard('var.stage')}`,
    'dev.tfvars': 'stage = "dev"\n',
    'prod.tfvars': 'stage = "prod"\n',
  })
}

test('the next commands apply the migration in every environment before the pin moves', async () => {
  const { exitCode, stdout } = await runCli([...PATCH_ARGS, '--out', 'out'], { cwd: createWorkspace() })
  expect(exitCode).toBe(0)
  expect(stdout.split('\nNext\n')[1].replaceAll(/^ +/gm, '').split('\n')).toEqual([
    expect.stringMatching(/^terraform state pull > /),
    'git apply out/0001-migrate-types-azurerm-3.62.1.patch',
    ...['terraform init', 'terraform plan', 'terraform apply'],
    '# Plan and apply in every environment (dev, prod) before you go on. No plan may create or delete.',
    'git apply out/0002-azurerm-4.74.0.patch',
    ...['terraform get', 'terraform init -upgrade -get=false', 'terraform plan', 'terraform apply'],
  ])
})

test('--apply makes one step at a time', async () => {
  const cwd = createWorkspace()
  const readConfiguration = () => fs.readFileSync(path.join(cwd, 'main.tf'), 'utf8')
  const { exitCode, stdout } = await runCli([...PATCH_ARGS, '--apply'], { cwd })
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('the first step only')])
  expect(readConfiguration()).toMatch(/"3\.62\.1".*import \{/s)
  await runCli([...PATCH_ARGS, '--apply'], { cwd })
  expect(readConfiguration()).toContain('"4.74.0"')
})

test('the commands of a manual migration are not wrapped', async () => {
  const cwd = createWorkspace()
  fs.writeFileSync(path.join(cwd, 'core.tf'), 'terraform { required_version = "1.5.7" }\n')
  const { exitCode, stdout } = await runCli([...PATCH_ARGS, '--out', 'out'], { cwd })
  expect(exitCode).toBe(1)
  expect(stdout).toMatch(
    /environment prod.*\n.*state rm.*\n +terraform import azurerm_portal_dashboard.main '\S+\/dashboards\/prod'\n/,
  )
})
