import fs from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory } from '../../support/directories.ts'
import { renderState } from '../../support/migrations.ts'
import { createTerraformEnv } from '../../support/toolchain.ts'

const RESOURCE_GROUP = 'resource "azurerm_resource_group" "main" {\n  name = "a"\n  location = "westeurope"\n}\n'
const BUILDS = ['2.99.0', '3.62.1', '4.59.0', '4.74.0']
const RANDOM_BUILDS = ['3.8.0', '3.8.1']
const LOCK_FILE = '.terraform.lock.hcl'
const HASHES = [1, 2].map((byte) => `h1:${Buffer.alloc(32, byte).toString('base64')}`)
const renderLock = (registry, version, hashes = HASHES) =>
  `provider "${registry}/hashicorp/azurerm" {\n  version = "${version}"\n  hashes = ${JSON.stringify(hashes)}\n}\n`
const listCommands = (stdout) => stdout.slice(stdout.lastIndexOf('\nNext')).match(/(?<=^ {2}).+/gm)

test.each([
  [undefined, 'registry.terraform.io'],
  ['tofu', 'registry.opentofu.org'],
])('the printed commands install the assessed release (%s)', async (terraform, registry) => {
  const env = createTerraformEnv({ terraform, azurerm: BUILDS })
  const cwd = createTemporaryDirectory({
    'with lock/main.tf': renderVersionPin('~> 3.0') + RESOURCE_GROUP,
    [`with lock/${LOCK_FILE}`]: renderLock(registry, '3.62.1'),
    "it's unlocked/main.tf": renderVersionPin('~> 3.0') + RESOURCE_GROUP,
  })
  await commitAllFiles(cwd)
  const args = ['patch', '--trial', 'none', '--to', '4.59.0', ...(terraform ? ['--terraform', terraform] : [])]
  const commands = listCommands((await runCli(args, { cwd, env })).stdout)
  expect(commands.filter((command) => command.includes('providers lock'))).toEqual([
    expect.stringMatching(`-chdir='with lock' providers lock -platform=.* ${registry}/hashicorp/azurerm$`),
  ])
  for (const command of commands.filter((line) => /^git | init/.test(line)))
    await execa(command, { cwd, env, shell: true })
  for (const root of ['with lock', "it's unlocked"]) {
    expect(fs.readFileSync(join(cwd, root, LOCK_FILE), 'utf8')).toMatch(/version += "4\.59\.0"/)
  }
  expect((await runCli(args, { cwd, env })).stdout).toContain('No file needs to change')
})

test.each([
  ['terraform', 'registry.opentofu.org'],
  ['tofu', 'registry.terraform.io'],
])(
  'each step of %s installs its own release and no other provider, and the next patch applies',
  async (program, otherRegistry) => {
    const terraform = program === 'tofu' ? program : undefined
    const env = createTerraformEnv({ terraform, azurerm: BUILDS, providers: { random: RANDOM_BUILDS } })
    const mainText = renderVersionPin('~> 2.0') + RESOURCE_GROUP
    const terraformLock = renderLock('registry.terraform.io', '2.99.0')
    const cwd = createTemporaryDirectory({
      'locked/main.tf': mainText,
      [`locked/${LOCK_FILE}`]: terraformLock,
      'both/main.tf': mainText,
      [`both/${LOCK_FILE}`]: renderLock('registry.opentofu.org', '2.99.0') + terraformLock,
      'unlocked/main.tf': mainText,
      'with random/main.tf': `${mainText}resource "random_id" "a" {\n  byte_length = 1\n}\n`,
    })
    const args = ['patch', '--trial', 'none', '--to', '4.59.0', '--stepwise', '--terraform', program]
    const { stdout } = await runCli(args, { cwd, env })
    // The mirror has no build of the intermediate release, so both patches are rewritten to another 3.x release.
    for (const name of fs.globSync('aks-upgrade-patches/*', { cwd })) {
      const text = fs.readFileSync(join(cwd, name), 'utf8')
      fs.writeFileSync(join(cwd, name), text.replaceAll('3.117.1', '3.62.1').replaceAll('3.117', '3.62'))
    }
    // The newer release of random is published between the steps.
    const firstStepEnv = createTerraformEnv({ terraform, azurerm: BUILDS, providers: { random: RANDOM_BUILDS[0] } })
    const installations = []
    let appliedPatchCount = 0
    for (const command of listCommands(stdout).filter((line) => /^(git|node) | init/.test(line))) {
      if (command.startsWith('git ')) appliedPatchCount++
      const result = await execa(command, { cwd, env: appliedPatchCount === 1 ? firstStepEnv : env, shell: true })
      installations.push(...(result.stdout.match(/(?<=Installed hashicorp\/)\w+ v[\d.]+/g) ?? []))
    }
    expect(installations.sort()).toEqual([
      ...Array(4).fill('azurerm v3.62.1'),
      ...Array(4).fill('azurerm v4.59.0'),
      `random v${RANDOM_BUILDS[0]}`,
    ])
    expect(stdout).not.toContain(otherRegistry)
  },
)

test("a trial's checksums are written only to a lock entry of the same registry whose platforms they cover", async () => {
  const env = createTerraformEnv({ azurerm: BUILDS })
  const locks = {
    one: renderLock('registry.terraform.io', '4.59.0', HASHES.slice(1)),
    several: renderLock('registry.terraform.io', '4.59.0'),
    tofu: renderLock('registry.opentofu.org', '4.59.0', HASHES.slice(1)),
  }
  const mainText = `${renderVersionPin('~> 4.0')}provider "azurerm" {\n  features {}\n}\n`
  const files = Object.entries(locks).flatMap(([root, lock]) => [
    [`${root}/main.tf`, mainText],
    [`${root}/${LOCK_FILE}`, lock],
  ])
  const cwd = createTemporaryDirectory(Object.fromEntries(files))
  const { stdout } = await runCli(['patch', '--to', '4.74.0'], { cwd, env })
  await execa(
    listCommands(stdout).find((command) => command.startsWith('git ')),
    { cwd, shell: true },
  )
  const hasChecksum = (root) => fs.readFileSync(join(cwd, root, LOCK_FILE), 'utf8').includes('h1:')
  expect(Object.keys(locks).filter(hasChecksum)).toEqual(['one'])
  expect(listCommands(stdout)).toContain('tofu -chdir=tofu init')
})

test('a Terragrunt unit gets Terragrunt commands', async () => {
  const cwd = createTemporaryDirectory({
    'module/main.tf': renderVersionPin('~> 3.0') + RESOURCE_GROUP,
    'my unit/terragrunt.hcl': 'terraform {\n  source = "../module"\n}\n',
  })
  const { stdout } = await runCli(['patch', '--trial', 'none', '--to', '4.59.0', '--apply'], { cwd })
  expect(listCommands(stdout)).toEqual([
    expect.stringMatching(
      /^terragrunt --working-dir 'my unit' init && terragrunt --working-dir 'my unit' state pull > /,
    ),
    "terragrunt --working-dir 'my unit' init",
    "terragrunt --working-dir 'my unit' plan",
  ])
  expect(fs.readFileSync(join(cwd, 'module/main.tf'), 'utf8')).toBe(renderVersionPin('4.59.0') + RESOURCE_GROUP)
})

test.each([[[]], [['--apply']]])(
  'the first command backs up the state, and overwrites no earlier backup %j',
  async (flags) => {
    const HOME = createTemporaryDirectory()
    const env = { ...createTerraformEnv({ azurerm: BUILDS }), HOME }
    const state = renderState([['azurerm_resource_group', 'main', { name: 'a', location: 'westeurope' }]])
    const cwd = createTemporaryDirectory({
      'main.tf': renderVersionPin('3.62.1') + RESOURCE_GROUP,
      'terraform.tfstate': state,
    })
    await execa('terraform', ['init'], { cwd, env })
    const { stdout } = await runCli(['patch', '--trial', 'none', '--to', '4.59.0', ...flags], { cwd, env })
    for (let run = 0; run < 2; run++) await execa(listCommands(stdout)[0], { cwd, env, shell: true })
    const backups = fs.globSync('*.tfstate.*', { cwd: HOME }).map((name) => join(HOME, name))
    expect(backups).toHaveLength(2)
    expect(JSON.parse(fs.readFileSync(backups[0], 'utf8')).resources).toMatchObject([
      { type: 'azurerm_resource_group' },
    ])
    expect(fs.statSync(backups[0]).mode & 0o077).toBe(0)
  },
)
