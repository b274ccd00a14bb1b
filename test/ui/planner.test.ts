import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { KEYS, type PseudoTerminal } from '../../scripts/terminal.ts'
import { EXECUTABLE } from '../support/cli.ts'
import {
  renderClusterRoot,
  renderVersionPin,
  SKU_DEFAULT_CHANGE_BUILDS,
  STANDARD_BALANCER_ARGUMENTS,
} from '../support/clusters.ts'
import { createTemporaryDirectory } from '../support/directories.ts'
import { createTerraformEnv } from '../support/toolchain.ts'
import { advanceToTrialStep, startPlanner } from './support.ts'
import { renderClusterBlock } from '../support/upgrades.ts'

const { enter, escape, up, down, left, right } = KEYS
const OLD_CLUSTER_FILES = { 'main.tf': renderClusterRoot('1.44.0') }

function expectTerminalRestored({ emulator, output }: PseudoTerminal) {
  expect(emulator.buffer.active.type).toBe('normal')
  expect(output.lastIndexOf('\u001b[?25h')).toBeGreaterThan(output.lastIndexOf('\u001b[?25l'))
}

test('the planner goes from the inventory through a real trial to an applied patch', async () => {
  const { terminal, read } = startPlanner(
    OLD_CLUSTER_FILES,
    ['--to', '<= 2.20.0'],
    createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS),
  )
  expect(await terminal.waitForText('see the releases')).toMatch(/azurerm 1\.44\.0.*azurerm_kubernetes_cluster\.shop/s)
  await advanceToTrialStep(terminal)
  await terminal.pressKeys(enter, '2.20.0 is safe with edits (offline plan)')
  expect(await terminal.pressKeys(enter, '[5 Edits]')).toMatch(/\[x\].*\+ +load_balancer_sku = "basic"/is)
  await terminal.pressKeys(enter, '[6 Finish]')
  await terminal.pressKeys(down + enter, 'aks-upgrade patch --to 2.20.0 --trial offline --apply')
  expect(await terminal.waitForExit()).toBe(0)
  expect(read('main.tf')).toMatch(/version = "2\.20\.0".*load_balancer_sku = "basic"/is)
  expect(terminal.text).toContain('terraform init')
  expect(terminal.output).not.toContain('hush')
  expectTerminalRestored(terminal)
})

test('the release map explains each verdict, without colour and after a resize', async () => {
  const { terminal } = startPlanner(
    { 'main.tf': renderClusterRoot('2.5.0', STANDARD_BALANCER_ARGUMENTS) },
    ['--trial', 'none'],
    {
      NO_COLOR: '1',
    },
  )
  await terminal.waitForText('see the releases')
  const initialScreen = await terminal.pressKeys(enter, 'recommended, released')
  expect(initialScreen.split('\n').length).toBeLessThanOrEqual(24)
  await terminal.pressKeys(KEYS.home, '2.5.0 is safe')
  expect(await terminal.pressKeys(right + right, '2.7.0 is unsafe')).toMatch(/■×\[×\]××■.*Fixed in 2\.10\.0/s)
  await terminal.pressKeys(KEYS.tab, '2.10.0 is safe')
  await terminal.pressKeys(left, '2.9.0 is unsafe')

  terminal.resize(50, 18)
  await terminal.waitForText(/^\[2 Release\] of 6\n.*\[×\].*\n─+( PgDn.*)?\n.*q quit$/s)
  await terminal.pressKeys(KEYS.pageDown, 'PgUp')
  terminal.resize(80, 24)
  expect(await terminal.pressKeys('r', 'recommended, released')).toBe(initialScreen)
  expect(terminal.output.split('\u001b[').filter((part) => /^[\d;]+m/.test(part))).toEqual([])
  await terminal.pressKeys('q', 'Nothing was changed.')
  expect(await terminal.waitForExit()).toBe(0)
})

test('disabling an edit changes the verdict, and the printed command writes the same patch', async () => {
  const { terminal, cwd, read } = startPlanner(OLD_CLUSTER_FILES, ['--to', '2.20.0', '--trial', 'none'])
  await advanceToTrialStep(terminal)
  await terminal.pressKeys(enter, /\[5 Edits\].*safe with edits/s)
  await terminal.pressKeys(' ', /2\.20\.0 is unsafe.*\[ \]/s)
  expect(await terminal.pressKeys(enter, 'cannot be applied')).not.toContain('Apply:')
  await terminal.pressKeys(enter, 'The same without questions')
  expect(await terminal.waitForExit()).toBe(1)

  const args = /aks-upgrade (patch .*--leave-out .*)/.exec(terminal.output)![1]!.trim().split(' ')
  await execa(process.execPath, [EXECUTABLE, ...args, '--out', 'again'], { cwd, reject: false })
  const [name] = fs.readdirSync(path.join(cwd, 'aks-upgrade-patches'))
  expect(read(`again/${name}`)).toBe(read(`aks-upgrade-patches/${name}`))
})

test.each([
  ['variable "sku" {}', 'var.sku: Basic', '--var sku=Basic'],
  ['variable "sku" {\n  sensitive = true\n}', 'var.sku: •••••', '--var "sku=$TF_VAR_sku"'],
])('a typed value resolves a finding: %s', async (declaration, expectedInput, expectedFlag) => {
  const text = renderClusterRoot(
    '2.5.0',
    'network_plugin = "azure"\n    load_balancer_sku = var.sku',
    `${declaration}\nvariable "note" {}`,
  )
  const { terminal } = startPlanner({ 'main.tf': text }, ['--to', '2.6.0', '--trial', 'none', '--var', 'note=hush'])
  await terminal.waitForText('see the releases')
  await terminal.pressKeys(enter, '2.6.0 needs review')
  await terminal.pressKeys(enter, '❯ var.sku')
  await terminal.pressKeys(enter, 'use it')
  await terminal.pressKeys('Basicq', /(q|•{6})▏/)
  await terminal.pressKeys(KEYS.backspace, `${expectedInput}▏`)
  await terminal.pressKeys(enter, '2.6.0 is safe')
  for (const step of ['[4 Trial]', '[5 Edits]', '[6 Finish]', 'The same without questions'])
    await terminal.pressKeys(enter, step)
  expect(terminal.output).toContain(expectedFlag)
  expect(terminal.output).not.toContain('hush')
})

test('an unreadable state file shows an error, and the planner continues', async () => {
  const { terminal } = startPlanner({ 'main.tf': renderClusterRoot('2.10.0') }, ['--trial', 'none'])
  await terminal.waitForText('see the releases')
  await terminal.pressKeys(enter, '[2 Release]')
  await terminal.pressKeys(enter, 'State file')
  await terminal.pressKeys(up, '❯ State file')
  await terminal.pressKeys(enter, 'use it')
  await terminal.pressKeys('missing.tfstate\r', 'it does not exist')
  expect(await terminal.pressKeys(escape, '[2 Release]')).not.toContain('does not exist')
})

test('only the selected roots are patched', async () => {
  const files = {
    'a/main.tf': renderClusterRoot('2.8.0', STANDARD_BALANCER_ARGUMENTS),
    'b/main.tf': renderClusterRoot('2.5.0'),
  }
  const { terminal, read } = startPlanner(files, ['--to', '2.10.0', '--trial', 'none'])
  await terminal.waitForText(/\[x\] a +2\.8\.0 +✗ at risk today.*\[x\] b +2\.5\.0/s)
  await terminal.pressKeys(down, '❯ [x] b')
  await terminal.pressKeys(' ', '1 of 2 roots picked')
  await advanceToTrialStep(terminal)
  for (const step of ['[5 Edits]', '[6 Finish]']) await terminal.pressKeys(enter, step)
  await terminal.pressKeys(down + enter, 'aks-upgrade patch --root a --to 2.10.0')
  expect(read('a/main.tf')).toContain('"2.10.0"')
  expect(read('b/main.tf')).toBe(files['b/main.tf'])
})

test('the planner offers to copy a module that an unselected root uses', async () => {
  const root = `${renderVersionPin('3.62.1')}module "aks" {\n  source = "../modules/aks"\n}\n`
  const cluster = renderClusterBlock('', { pool: '    enable_auto_scaling = false' })
  const files = { 'a/main.tf': root, 'b/main.tf': root, 'modules/aks/main.tf': cluster, 'modules/aks/README.md': '' }
  const { terminal, read } = startPlanner(files, ['--root', 'a', '--to', '4.74.0', '--trial', 'none'])
  await advanceToTrialStep(terminal)
  for (const text of ['[5 Edits]', 'Copy the shared modules', 'Apply: change']) await terminal.pressKeys(enter, text)
  await terminal.pressKeys(down + enter, '--trial none --copy-shared-modules')
  expect(read('modules/aks-azurerm-4.74.0/main.tf')).toContain('auto_scaling_enabled')
  expect(read('modules/aks/main.tf')).toBe(cluster)
})

test('Esc cancels a trial, and Ctrl-C during a trial cleans up and restores the terminal', async () => {
  const temporaryDirectory = createTemporaryDirectory()
  const { terminal, read } = startPlanner(OLD_CLUSTER_FILES, ['--to', '2.20.0'], {
    ...createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS),
    TMPDIR: temporaryDirectory,
  })
  await advanceToTrialStep(terminal)
  await terminal.pressKeys(enter, /azurerm \S+ {2}terraform/)
  expect(await terminal.pressKeys(escape, 'Enter choose')).toContain('(matrix only)')
  await terminal.pressKeys(enter, /azurerm \S+ {2}terraform/)
  await terminal.pressKeys(KEYS.ctrlC, 'Interrupted.')
  expect(await terminal.waitForExit()).toBe(130)
  expectTerminalRestored(terminal)
  expect(fs.readdirSync(temporaryDirectory)).toEqual([])
  expect(read('main.tf')).toBe(OLD_CLUSTER_FILES['main.tf'])
})

test('an unreadable workspace is reported on the normal screen', async () => {
  const { terminal } = startPlanner({ 'main.tf': `${renderClusterRoot('2.5.0')}}` })
  expect(await terminal.waitForExit()).toBe(2)
  expect(terminal.text).toMatch(/^Error: .*main\.tf:39: /)
  expectTerminalRestored(terminal)
})
