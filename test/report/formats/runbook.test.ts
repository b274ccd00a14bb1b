import path from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../../support/upgrades.ts'

const VERSIONS = renderVersionPin('3.62.1') + PROVIDER_BLOCK
const ROOT = VERSIONS + renderClusterBlock()
const CALLER = `${VERSIONS}module "aks" {\n  source = "../modules/aks"\n}\n`
const FLEET = {
  'prod/main.tf': CALLER,
  'staging/main.tf': CALLER,
  'dev/main.tf': CALLER,
  'modules/aks/main.tf': renderClusterBlock(),
  'tools/main.tf': ROOT,
}
const REPORT_ARGS = ['report', '--trial', 'none', '--to', '4.74.0']

const renderRunbook = async (cwd, ...flags) =>
  (await runCli([...REPORT_ARGS, '--format', 'runbook', ...flags], { cwd })).stdout
const listHeadings = (runbook) => runbook.match(/(?<=^#+ )(Step|\d|Roll back).*/gm)

test('roots that share a module move in one step, production last, and shards merge into the same runbook', async () => {
  const cwd = createTemporaryDirectory(FLEET)
  const runbook = await renderRunbook(cwd)
  expect(listHeadings(runbook)).toEqual([
    'Step 1: upgrade azurerm to 4.74.0 in tools',
    '1.1 tools',
    'Step 2: upgrade azurerm to 4.74.0 in dev, prod, staging',
    '2.1 dev',
    '2.2 staging',
    '2.3 prod',
    'Roll back step 2: upgrade azurerm to 4.74.0 in dev, prod, staging',
    'Roll back step 1: upgrade azurerm to 4.74.0 in tools',
  ])
  expect(runbook).toContain('az aks show --resource-group shop --name shop --query autoUpgradeProfile')
  const shards = [1, 2].map((index) => path.join(createTemporaryDirectory(), `${index}.json`))
  for (const [index, file] of shards.entries())
    await runCli([...REPORT_ARGS, '--shard', `${index + 1}/2`, '--format', 'json', '--output', file], { cwd })
  expect((await runCli(['merge', ...shards, '--format', 'runbook'])).stdout).toBe(runbook)
})

test('a root that leaves others behind gets a copy of the module', async () => {
  expect(await renderRunbook(createTemporaryDirectory(FLEET), '--root', 'dev')).toContain(
    'aks-upgrade patch --root dev --to 4.74.0 --trial none --copy-shared-modules --out',
  )
})

test('an environment with an unknown backend configuration needs a variable, and no value is printed', async () => {
  const cwd = createTemporaryDirectory({
    'main.tf': `${ROOT}terraform {\n  backend "azurerm" {}\n}\nvariable "tier" {}\nvariable "password" {}\n`,
    'env/dev.tfvars': 'tier = "Free"\n',
    'env/prod.tfvars': 'tier = "Standard"\n',
  })
  const runbook = await renderRunbook(cwd, '--var', 'password=canary-1')
  expect(runbook).toContain('terraform init -reconfigure -backend-config="${BACKEND_CONFIG_PROD:?}" &&')
  expect(runbook).toContain('terraform plan -var-file=env/prod.tfvars -var password="${VAR_PROD_password:?}" -out=')
  for (const name of ['BACKEND_CONFIG_DEV', 'VAR_DEV_password', 'TF_VAR_password'])
    expect(runbook).toContain(`\`${name}\``)
  expect(runbook).not.toContain('canary-')
})

test('each stop of --stepwise is a step with its own patch file and backup', async () => {
  const runbook = await renderRunbook(
    createTemporaryDirectory({ 'main.tf': ROOT.replace('3.62.1', '2.99.0') }),
    '--stepwise',
  )
  expect(runbook.match(/(?<=^## )Step.*/gm)).toEqual([
    'Step 1: upgrade azurerm to 3.117.1',
    'Step 2: upgrade azurerm to 4.74.0',
  ])
  expect(runbook.match(/\d{4}-\*\.patch/g)).toEqual(['0001-*.patch', '0002-*.patch'])
  expect(runbook.match(/(?<=push -force "\S+\/)[^"]+/g)).toEqual(['2-root.tfstate', '1-root.tfstate'])
})

test('an unsafe root has no steps', async () => {
  const cwd = createTemporaryDirectory({
    'main.tf': VERSIONS + renderClusterBlock('', { pool: '    enable_auto_scaling = false' }),
  })
  const runbook = await renderRunbook(cwd, '--no-edits')
  expect(runbook).toMatch(/Do not upgrade.*## Resolve first.*enable\\_auto\\_scaling/s)
  expect(runbook).not.toContain('```sh')
})

test('with --base, the step deploys the commit and makes no patch', async () => {
  const cwd = createTemporaryDirectory({ 'main.tf': ROOT.replace('3.62.1', '4.59.0') })
  await commitAllFiles(cwd)
  writeFiles(cwd, { 'main.tf': ROOT.replace('3.62.1', '4.74.0') })
  const { stdout } = await runCli(['report', '--trial', 'none', '--base', 'HEAD', '--format', 'runbook'], { cwd })
  expect(stdout).toContain('--from 4.59.0 --to 4.74.0')
  expect(stdout).toContain('git revert --no-edit "${UPGRADE_COMMIT:?}"')
  expect(stdout).not.toContain('aks-upgrade patch')
})

test('with --base, a bump of only a companion provider has a step that unlocks it', async () => {
  const renderHelmPin = (version) => ({
    'main.tf': ROOT.replace('3.62.1', '4.74.0'),
    'helm/main.tf': `terraform {\n  required_providers {\n    helm = { source = "hashicorp/helm", version = "${version}" }\n  }\n}\n`,
    'calls.tf': 'module "helm" {\n  source = "./helm"\n}\n',
  })
  const cwd = createTemporaryDirectory(renderHelmPin('2.17.0'))
  await commitAllFiles(cwd)
  writeFiles(cwd, renderHelmPin('3.1.2'))
  const { stdout } = await runCli(['report', '--trial', 'none', '--base', 'HEAD', '--format', 'runbook'], { cwd })
  expect(listHeadings(stdout)).toEqual([
    'Step 1: upgrade helm to 3.1.2',
    '1.1 this root',
    'Roll back step 1: upgrade helm to 3.1.2',
  ])
  expect(stdout).toMatch(/fs\.rmSync.* \.terraform\.lock\.hcl &&\nterraform init\n/)
  expect(stdout).toContain('At most updates in place.')
})
