// Runs the blocks of a runbook as they are printed, with real programs and providers.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test, vi } from 'vitest'
import { EXECUTABLE, runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { CLUSTER_ID, CLUSTER_RESOURCES } from '../../support/deployed-cluster.ts'
import { commitAllFiles, createTemporaryDirectory } from '../../support/directories.ts'
import { getDashboardAttributes, PROVIDERS_ID, renderDashboard, renderState } from '../../support/migrations.ts'
import { startResourceManager } from '../../support/resource-manager.ts'
import { createTerraformEnv, resolveProgram } from '../../support/toolchain.ts'
import { renderClusterBlock } from '../../support/upgrades.ts'

vi.setConfig({ testTimeout: 600_000 })

const VERSIONS = `${renderVersionPin('3.62.1')}provider "azurerm" {\n  features {}\n  skip_provider_registration = true\n}\n`
const GIT_IGNORE = '.terraform\n.terragrunt-cache\n*.tfstate*\n'
const NETWORK_PROFILE = `  network_profile {
    network_plugin     = "azure"
    docker_bridge_cidr = "172.17.0.1/16"
  }`

const listShellBlocks = (markdown) => Array.from(markdown.matchAll(/^```sh\n(.*?)\n```$/gms), ([, block]) => block)

async function createCheckout(files, resources, terraform?) {
  const cwd = createTemporaryDirectory({ '.gitignore': GIT_IGNORE, ...files })
  const HOME = createTemporaryDirectory({
    '.gitconfig': '[user]\nname = test\nemail = test@example.test\n',
    'bin/aks-upgrade': `#!/bin/sh\nexec '${process.execPath}' '${EXECUTABLE}' "$@"\n`,
    'bin/terragrunt': { link: resolveProgram('terragrunt') },
  })
  fs.chmodSync(path.join(HOME, 'bin/aks-upgrade'), 0o755)
  const tools = createTerraformEnv({ terraform, azurerm: ['3.62.1', '4.74.0'] })
  const account = (await startResourceManager(resources)).env
  const PATH = [path.join(HOME, 'bin'), tools.PATH, account.PATH].join(path.delimiter)
  const env = { ...account, ...tools, PATH, HOME, TF_CLI_ARGS_plan: '-no-color' }
  const runShell = async (script) => (await execa('sh', ['-c', script], { cwd, env, input: '' })).stdout
  /** Returns functions that run the two parts of the runbook, and the blocks of the rollback. */
  const openRunbook = async (...flags) => {
    const args = ['report', '--to', '4.74.0', '--trial', 'none', '--format', 'runbook', ...flags]
    const [rollout, rollback] = (await runCli(args, { cwd, env })).stdout.split('\n## Rollback\n').map(listShellBlocks)
    const runBlocks = (blocks) => runShell(blocks.map((block) => `{\n${block}\n} || exit`).join('\n'))
    const runAfterRollout = (blocks) => runBlocks(['ROLLOUT="$(echo ~/aks-upgrade-rollout.*)"', ...blocks])
    return { rollOut: () => runBlocks(rollout), rollback, runAfterRollout }
  }
  const readState = (name) => JSON.parse(fs.readFileSync(path.join(cwd, name), 'utf8'))
  return { cwd, runShell, openRunbook, readState }
}

test('a revert alone replaces the cluster, and the rollback of the runbook does not', async () => {
  const { cwd, runShell, openRunbook, readState } = await createCheckout(
    { 'versions.tf': VERSIONS, 'main.tf': renderClusterBlock(NETWORK_PROFILE) },
    CLUSTER_RESOURCES,
  )
  await runShell(`terraform init && terraform import azurerm_kubernetes_cluster.shop ${CLUSTER_ID}`)
  // Azure does not return the value, so only the apply that creates a cluster stores it.
  const state = readState('terraform.tfstate')
  state.resources[0].instances[0].attributes.network_profile[0].docker_bridge_cidr = '172.17.0.1/16'
  fs.writeFileSync(path.join(cwd, 'terraform.tfstate'), JSON.stringify(state))
  await commitAllFiles(cwd)
  const originalPlan = await runShell('terraform plan')
  expect(originalPlan).not.toContain('forces replacement')

  const { rollOut, rollback, runAfterRollout } = await openRunbook()
  expect(await rollOut()).toMatch(/Apply complete! Resources: 0 added, \d changed, 0 destroyed/)
  expect(await runShell('aks-upgrade patch --to 4.74.0 --trial none --out ~/patches && cat ~/patches/*')).toMatch(
    /\+ +node_os_upgrade_channel += "SecurityPatch"/,
  )

  await runAfterRollout(rollback.slice(0, 1))
  expect(await runShell('terraform plan')).toMatch(/docker_bridge_cidr .* # forces replacement/)
  const getSummary = (plan) => /^(Plan:|No changes).*/m.exec(plan)[0]
  expect(getSummary(await runAfterRollout(rollback.slice(1)))).toBe(getSummary(originalPlan))
  expect(await runShell('git diff HEAD~2 && git status --porcelain')).toBe('')
})

test('OpenTofu migrates a type in two workspaces of a root with an awkward name, and both steps roll back', async () => {
  const root = "it's $(prod)"
  const names = ['dev', 'prod']
  const stateFile = (name) => `${root}/terraform.tfstate.d/${name}/terraform.tfstate`
  const renderDashboardState = (name) =>
    renderState([['azurerm_dashboard', 'main', getDashboardAttributes(name)]], '1.11.0', 'registry.opentofu.org')
  const { cwd, openRunbook, readState } = await createCheckout(
    {
      [`${root}/main.tf`]: `${VERSIONS}variable "name" {}\n${renderDashboard('var.name')}`,
      ...Object.fromEntries(names.map((name) => [`${root}/${name}.tfvars`, `name = "${name}"\n`])),
      ...Object.fromEntries(names.map((name) => [stateFile(name), renderDashboardState(name)])),
    },
    Object.fromEntries(
      names.map((name) => [getDashboardAttributes(name).id, { location: 'westeurope', properties: { lenses: {} } }]),
    ),
    'tofu',
  )
  await commitAllFiles(cwd)
  const listTypes = () =>
    names.flatMap((name) =>
      readState(stateFile(name)).resources.flatMap(({ mode, type }) => (mode === 'managed' ? type : [])),
    )
  const { rollOut, rollback, runAfterRollout } = await openRunbook('--terraform', 'tofu')
  await rollOut()
  expect(listTypes()).toEqual(['azurerm_portal_dashboard', 'azurerm_portal_dashboard'])
  expect((await runAfterRollout(rollback)).match(/^No changes/gm)).toHaveLength(4)
  expect(listTypes()).toEqual(['azurerm_dashboard', 'azurerm_dashboard'])
})

test('Terragrunt units move one at a time with a copy of their module, and roll back', async () => {
  const groupId = PROVIDERS_ID.replace('/providers', '')
  const unit = `terraform {\n  source = "../modules//shop"\n}
remote_state {
  backend = "local"
  config  = { path = "\${get_terragrunt_dir()}/unit.tfstate" }
}\n`
  const state = renderState([['azurerm_resource_group', 'shop', { id: groupId, name: 'shop', location: 'westeurope' }]])
  const { cwd, runShell, openRunbook } = await createCheckout(
    {
      'modules/shop/main.tf': `${VERSIONS}terraform {\n  backend "local" {}\n}
resource "azurerm_resource_group" "shop" {\n  name     = "shop"\n  location = "westeurope"\n}\n`,
      ...{
        'dev/terragrunt.hcl': unit,
        'dev/unit.tfstate': state,
        'prod/terragrunt.hcl': unit,
        'prod/unit.tfstate': state,
      },
    },
    { [groupId]: { location: 'westeurope' } },
  )
  await commitAllFiles(cwd)
  const { rollOut, rollback, runAfterRollout } = await openRunbook('--copy-shared-modules')
  await rollOut()
  expect(await runShell('git ls-files modules')).toBe('modules/shop-azurerm-4.74.0/main.tf')
  expect((await runAfterRollout(rollback)).match(/No changes/g)).toHaveLength(2)
  expect(await runShell('git diff HEAD~4')).toBe('')
})
