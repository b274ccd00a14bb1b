import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderClusterRoot } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { createTerraformEnv } from '../../support/toolchain.ts'

const [OLD_VERSION, NEW_VERSION] = ['3.62.1', '4.74.0']

const renderRoot = (version, subnetArguments = '') =>
  renderClusterRoot(
    version,
    undefined,
    `resource "azurerm_subnet" "nodes" {
  name                 = "nodes"
  resource_group_name  = "shop"
  virtual_network_name = "shop"
  address_prefixes     = ["10.0.0.0/24"]
  ${subnetArguments}
}

resource "azurerm_public_ip" "ingress" {
  name                = "ingress"
  location            = "northeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
}
`,
  )

async function createBranch(text, defaultBranch = 'main') {
  const cwd = createTemporaryDirectory({ 'main.tf': renderRoot(OLD_VERSION) })
  await commitAllFiles(cwd)
  await execa('git', ['branch', '-M', defaultBranch], { cwd })
  await execa('git', ['switch', '-qc', 'bump'], { cwd })
  writeFiles(cwd, { 'main.tf': text })
  await commitAllFiles(cwd)
  return cwd
}

async function reportRoot(cwd, args = ['--trial', 'none'], env = {}) {
  const { stdout, exitCode } = await runCli(['report', '--format', 'json', '--to', NEW_VERSION, ...args], { cwd, env })
  return { ...JSON.parse(stdout).roots[0], exitCode }
}

const applyEdits = (cwd, ...args) =>
  runCli(['patch', '--to', NEW_VERSION, '--trial', 'none', '--apply', ...args], { cwd })
const readRoot = (cwd) => fs.readFileSync(path.join(cwd, 'main.tf'), 'utf8')

test('a moved pin is assessed from the merge base, and is at risk without its edits', async () => {
  const cwd = await createBranch(renderRoot(NEW_VERSION))
  const { current, candidates, exitCode } = await reportRoot(cwd)
  expect(current).toMatchObject({ version: OLD_VERSION, workingTreeVersion: NEW_VERSION, isAtRisk: true })
  expect([candidates[0].verdict, exitCode]).toEqual(['safe-with-edits', 1])
  const { stdout } = await runCli(['report', '--trial', 'none'], { cwd })
  expect(stdout).toContain(`azurerm ${OLD_VERSION} (inferred at the merge base with main)`)
  expect(stdout).toContain(`At risk as it stands, on ${NEW_VERSION}`)
})

test('patch makes the same edits on the branch as on the default branch', async () => {
  const [branch, defaultBranch] = [await createBranch(renderRoot(NEW_VERSION)), await createBranch('')]
  await execa('git', ['switch', '-q', 'main'], { cwd: defaultBranch })
  await Promise.all([applyEdits(branch), applyEdits(defaultBranch)])
  expect(readRoot(branch)).toMatch(/sku += "Basic"/)
  expect(readRoot(branch)).toBe(readRoot(defaultBranch))
})

test('a partly migrated branch gets the remaining edits, and then passes a trial', async () => {
  const cwd = await createBranch(renderRoot(NEW_VERSION, 'private_endpoint_network_policies = "Enabled"'))
  expect((await applyEdits(cwd)).exitCode).toBe(0)
  expect(readRoot(cwd)).toMatch(/sku += "Basic"/)
  expect(readRoot(cwd).match(/private_endpoint_network_policies/g)).toHaveLength(1)
  const env = createTerraformEnv({ azurerm: [OLD_VERSION, NEW_VERSION] })
  const { candidates, exitCode } = await reportRoot(cwd, ['--trial', 'offline'], env)
  expect([candidates[0].verdict, candidates[0].evidence, exitCode]).toEqual(['safe', 'offline-plan', 0])
}, 180_000)

test('origin/HEAD names the default branch', async () => {
  const cwd = await createBranch(renderRoot(NEW_VERSION), 'trunk')
  expect((await reportRoot(cwd)).current.version).toBe(NEW_VERSION)
  await execa('git', ['update-ref', 'refs/remotes/origin/trunk', 'trunk'], { cwd })
  await execa('git', ['symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk'], { cwd })
  expect((await reportRoot(cwd)).current).toMatchObject({ version: OLD_VERSION, ref: 'the merge base with trunk' })
})

test('patch --base names the ref, and --from overrides the merge base', async () => {
  const cwd = await createBranch(renderRoot(NEW_VERSION), 'trunk')
  await applyEdits(cwd, '--base', 'trunk')
  expect(readRoot(cwd)).toMatch(/sku += "Basic"/)
  const otherBranch = await createBranch(renderRoot(NEW_VERSION))
  const { current } = await reportRoot(otherBranch, ['--trial', 'none', '--from', NEW_VERSION])
  expect([current.version, current.ref]).toEqual([NEW_VERSION, undefined])
})
