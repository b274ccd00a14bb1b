import { expect, test } from 'vitest'
import { KEYS } from '../../scripts/terminal.ts'
import { runCli } from '../support/cli.ts'
import { renderClusterRoot, SKU_DEFAULT_CHANGE_BUILDS } from '../support/clusters.ts'
import { createTerraformEnv } from '../support/toolchain.ts'
import { renderStateFile } from '../support/upgrades.ts'
import { advanceToTrialStep, startPlanner } from './support.ts'

const { enter, escape, up, down, home, end } = KEYS
const OLD_CLUSTER = renderClusterRoot('1.44.0')

test('the planner recommends the installable release that report does, and its search agrees', async () => {
  const env = createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS)
  const { terminal, cwd } = startPlanner({ 'main.tf': OLD_CLUSTER }, [], env)
  const { stdout } = await runCli(['report', '--format', 'json'], { cwd, env })
  expect(JSON.parse(stdout).roots[0].recommendation.version).toBe('2.20.0')

  await terminal.waitForText('see the releases')
  expect(await terminal.pressKeys(enter, '[2 Release]')).toMatch(/2\.20\.0 is safe with edits .* recommended/)
  await terminal.pressKeys('2.30.0\r', /2\.30\.0 is safe with edits \(matrix only\) +could not be installed/)
  for (const step of ['[3 Values]', '[4 Trial]']) await terminal.pressKeys(enter, step)
  await terminal.pressKeys(down, '❯ Run a live trial')
  await terminal.pressKeys(down, '❯ Find the newest release')
  await terminal.pressKeys(enter, '2.20.0 is safe with edits (offline plan)')
})

test('the map labels its rows, and takes a typed version, prefix or release outside it', async () => {
  const { terminal } = startPlanner({ 'main.tf': OLD_CLUSTER }, ['--to', '< 3.0', '--trial', 'none'])
  await terminal.waitForText('see the releases')
  expect(await terminal.pressKeys(enter, '[2 Release]')).toMatch(/^2\.0–2\.\d+ .*^2\.\d+–2\.99 .*^releases → /ms)
  await terminal.pressKeys('2.1', 'Version: 2.1▏')
  await terminal.pressKeys(enter, '2.1.0 is')
  await terminal.pressKeys('2.46\r', '2.46.1 is')
  expect(await terminal.pressKeys('2.999.0\r', 'The version 2.999.0 is not an azurerm release')).toContain('2.46.1 is')
  await terminal.pressKeys('3', 'Version: 3▏')
  expect(await terminal.pressKeys(escape, '2.46.1 is')).toContain('[2 Release]')
  expect(await terminal.pressKeys('3.42.0\r', '3.42.0 is')).toMatch(/^3\.42\.0 +\[.\]$/m)
  await terminal.pressKeys(enter, '[3 Values]')
  await terminal.pressKeys(end, '❯ Continue')
  for (const step of ['[4 Trial]', '[5 Edits]', '[6 Finish]', 'aks-upgrade patch --to 3.42.0'])
    await terminal.pressKeys(enter, step)
})

test('each root takes its own state, and the printed command repeats them', async () => {
  const renderState = (name: string) => renderStateFile([{ attributes: { id: name, name: 'shop' } }])
  const files = {
    'a/main.tf': OLD_CLUSTER,
    'b/main.tf': OLD_CLUSTER,
    'a.json': renderState('a'),
    'b.json': renderState('b'),
  }
  const { terminal } = startPlanner(files, ['--to', '2.20.0', '--trial', 'none'])
  await terminal.waitForText('see the releases')
  await terminal.pressKeys(enter, '[2 Release]')
  await terminal.pressKeys(enter, /State file of a.*State file of b/s)
  await terminal.pressKeys(up, '❯ State file of b')
  await terminal.pressKeys('\rb.json\r', /^(?!.*State file of b).*State file of a.*q quit/s)
  await terminal.pressKeys(home, '❯ State file of a')
  await terminal.pressKeys('\ra.json\r', 'No finding is waiting')
  for (const step of ['[4 Trial]', '[5 Edits]', '[6 Finish]', 'The same without questions'])
    await terminal.pressKeys(enter, step)
  expect(terminal.output).toContain('--root-state b=b.json --root-state a=a.json')
})

test('the diffs of an edit in further roots are shown on request', async () => {
  const files = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`${name}/main.tf`, OLD_CLUSTER]))
  const { terminal } = startPlanner(files, ['--to', '2.20.0', '--trial', 'none'])
  terminal.resize(80, 80)
  await advanceToTrialStep(terminal)
  expect(await terminal.pressKeys(enter, /Not shown: 1 more root.*c\/main\.tf.*a all roots/s)).not.toContain(
    'd/main.tf',
  )
  expect(await terminal.pressKeys('a', 'd/main.tf')).not.toMatch(/Not shown|all roots/)
})

test('a long phase shows how many roots are done, and Ctrl-C ends it', async () => {
  const files = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`${index}/main.tf`, OLD_CLUSTER]))
  const { terminal } = startPlanner(files, ['--trial', 'none'])
  await terminal.waitForText(/: \d+ of 1000 (roots|directories) done/)
  await terminal.pressKeys(KEYS.ctrlC, 'Interrupted.')
  expect(await terminal.waitForExit()).toBe(130)
})

test('trial lines name their root, and the result survives an edit that is toggled back', async () => {
  const files = { 'a/main.tf': OLD_CLUSTER, 'b/main.tf': OLD_CLUSTER }
  const { terminal } = startPlanner(files, ['--to', '2.20.0'], createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS))
  await advanceToTrialStep(terminal)
  await terminal.pressKeys(enter, /✓ a on 2\.20\.0: offline plan.*\n✓ b on 2\.20\.0: offline plan/)
  await terminal.pressKeys(enter, '[5 Edits]')
  await terminal.pressKeys(' ', '(matrix only)  the trial will run again')
  expect(await terminal.pressKeys(' ', '2.20.0 is safe with edits (offline plan)')).not.toContain('run again')
})

test.each([
  {
    cause: 'a value that the provider rejects, through a local and a module',
    files: {
      'main.tf': `${OLD_CLUSTER.slice(0, OLD_CLUSTER.indexOf('resource "'))}
variable "plugin" {\n  default = "calico"\n}
variable "unrelated" {\n  default = "x"\n}
locals {\n  plugin = var.plugin\n}
module "aks" {\n  source  = "./aks"\n  network = local.plugin\n}\n`,
      'aks/main.tf': renderClusterRoot('1.44.0', 'network_plugin = var.network', 'variable "network" {}\n').replace(
        /^.*?(?=resource ")/s,
        '',
      ),
    },
    expectedRow: 'var.plugin  failed in the trial',
    answer: 'kubenet',
  },
  {
    cause: 'a missing value in for_each',
    files: {
      'main.tf': `${OLD_CLUSTER}variable "clusters" {\n  type = any\n}\n`.replace(
        /name +=/,
        'for_each = var.clusters\n  name =',
      ),
    },
    expectedRow: 'var.clusters',
    answer: '{ a = "b" }',
  },
])('a variable that failed a trial can be answered: $cause', async ({ files, expectedRow, answer }) => {
  const { terminal } = startPlanner(files, ['--to', '2.20.0'], createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS))
  await advanceToTrialStep(terminal)
  await terminal.pressKeys(enter, /needs review.*❯ Give a value for var\.\w+\n/s)
  await terminal.pressKeys(enter, `❯ ${expectedRow}`)
  await terminal.pressKeys(`\r${answer}\r`, /\(matrix only\).*q quit/s)
  await terminal.pressKeys(end, '❯ Continue')
  await terminal.pressKeys(enter, '❯ Run an offline trial')
  await terminal.pressKeys(enter, '2.20.0 is safe with edits (offline plan)')
})
