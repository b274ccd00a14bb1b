import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { startHttpBackend, startResourceManager } from '../support/resource-manager.ts'
import {
  CLUSTER_ADDRESS,
  CLUSTER_ID,
  createTrialFixture,
  formatChanges,
  KUBENET_PROFILE,
  LEGACY_CLUSTER_ATTRIBUTES,
  renderCluster,
  renderStateFile,
  RESOURCE_GROUP_ID,
  stubEnvironmentVariables,
} from './support.ts'

const RESOURCE_GROUP_BLOCK = 'resource "azurerm_resource_group" "shop" {\n name = "shop"\n location = "westeurope"\n}\n'
const GROUP_STATE = renderStateFile({
  'azurerm_resource_group.shop': { id: RESOURCE_GROUP_ID, name: 'shop', location: 'westeurope' },
})
const AZURE_RESOURCES = { [RESOURCE_GROUP_ID]: { location: 'westeurope', tags: { added: 'portal' } } }

async function createLiveFixture(files, resources, versions = ['3.51.0', '4.74.0']) {
  const fixture = await createTrialFixture(files, { mode: 'live' })
  // Install first, since the mock Resource Manager's proxy blocks every other request.
  for (const version of versions) await fixture.runner.findFirstInstallable(await fixture.loadRoot(), [version])
  const azure = await startResourceManager(resources)
  stubEnvironmentVariables(azure.env)
  return { ...fixture, azure }
}

/** Initializes only the backend in `directory`, as the user's `init` would. */
async function initializeBackend(directory, block) {
  const cwd = createTemporaryDirectory({ 'backend.tf': block })
  await execa('terraform', ['init', '-input=false'], { cwd })
  fs.cpSync(cwd, directory, { recursive: true })
}

test('a live trial refreshes, and registers no resource provider even where the configuration asks to', async () => {
  const provider = 'provider "azurerm" {\n features {}\n skip_provider_registration = false\n}\n'
  const { run, azure } = await createLiveFixture(
    { 'main.tf': provider + RESOURCE_GROUP_BLOCK, 'terraform.tfstate': GROUP_STATE },
    AZURE_RESOURCES,
  )
  const result = await run('3.51.0', '4.74.0')
  expect(result).toMatchObject({ outcome: 'passed', evidence: 'live-plan', changes: [] })
  expect(formatChanges(result.pendingChanges)).toEqual(['update azurerm_resource_group.shop tags.added'])
  expect(azure.calls).toContain(`GET ${RESOURCE_GROUP_ID.toLowerCase()}`)
  expect(azure.calls.filter((call) => !call.startsWith('GET'))).toEqual([])
  expect((await run('3.51.0', '4.74.0')).isCached).toBe(false)
})

test('a live trial detects a replacement from the refreshed Azure resource', async () => {
  const properties = {
    dnsPrefix: 'shop',
    kubernetesVersion: '1.30.0',
    nodeResourceGroup: 'MC_shop',
    servicePrincipalProfile: { clientId: LEGACY_CLUSTER_ATTRIBUTES.service_principal[0].client_id },
    agentPoolProfiles: [
      { name: 'main', mode: 'System', count: 1, vmSize: 'Standard_D2s_v3', type: 'VirtualMachineScaleSets' },
    ],
    networkProfile: { networkPlugin: 'kubenet', loadBalancerSku: 'Basic', outboundType: 'loadBalancer' },
  }
  const resources = {
    [CLUSTER_ID]: { location: 'westeurope', properties },
    [`${CLUSTER_ID}/accessProfiles/clusterUser/listCredential`]: { properties: {} },
  }
  const files = {
    'main.tf': renderCluster({ body: KUBENET_PROFILE }),
    'terraform.tfstate': renderStateFile({ [CLUSTER_ADDRESS]: LEGACY_CLUSTER_ATTRIBUTES }),
  }
  const { run } = await createLiveFixture(files, resources, ['1.44.0', '2.20.0'])
  expect(formatChanges((await run('1.44.0', '2.20.0')).changes)).toEqual([
    `replace ${CLUSTER_ADDRESS} network_profile.load_balancer_sku`,
  ])
})

test('state is pulled from an initialised backend with one read and no lock', async () => {
  const backend = await startHttpBackend(GROUP_STATE)
  const { run, directory } = await createLiveFixture({ 'main.tf': RESOURCE_GROUP_BLOCK }, AZURE_RESOURCES)
  await initializeBackend(directory, backend.block)
  backend.calls.length = 0
  const filesBefore = fs.readdirSync(directory, { recursive: true })
  expect(await run('3.51.0', '4.74.0')).toMatchObject({ outcome: 'passed', evidence: 'live-plan' })
  expect(new Set(backend.calls)).toEqual(new Set(['GET']))
  expect(fs.readdirSync(directory, { recursive: true })).toEqual(filesBefore)
})

test('an empty backend, or an account that lacks the resources, is not a pass', async () => {
  const backend = await startHttpBackend()
  const emptyBackendFixture = await createLiveFixture({ 'main.tf': RESOURCE_GROUP_BLOCK }, {})
  await initializeBackend(emptyBackendFixture.directory, backend.block)
  expect(await emptyBackendFixture.run('3.51.0', '4.74.0')).toMatchObject({
    outcome: 'inconclusive',
    gaps: [{ nextStep: expect.stringContaining('--state') }],
  })
  expect(new Set(backend.calls)).toEqual(new Set(['GET']))

  const emptyAccountFixture = await createLiveFixture(
    { 'main.tf': RESOURCE_GROUP_BLOCK, 'terraform.tfstate': GROUP_STATE },
    {},
  )
  expect(await emptyAccountFixture.run('3.51.0', '4.74.0')).toMatchObject({
    outcome: 'inconclusive',
    evidence: 'matrix',
  })
})

test('the selected workspace is pulled, and one that does not exist is not created', async () => {
  const stateDirectory = createTemporaryDirectory({ 'prod/terraform.tfstate': GROUP_STATE })
  const { runner, loadRoot, directory } = await createTrialFixture(
    { 'main.tf': RESOURCE_GROUP_BLOCK },
    { mode: 'live' },
  )
  await initializeBackend(directory, `terraform {\n backend "local" {\n workspace_dir = "${stateDirectory}"\n }\n}`)
  const pullWorkspaceState = async (workspace) =>
    runner.pullState(await loadRoot(), { name: workspace, workspace, variables: new Map() })
  expect([...(await pullWorkspaceState('prod')).instances.keys()]).toEqual(['azurerm_resource_group.shop'])
  expect(await pullWorkspaceState('staging')).toMatchObject({ reason: 'the backend has no workspace named staging' })
  expect(fs.readdirSync(stateDirectory)).toEqual(['prod'])
})

test.each([
  ['azurerm', 'default'],
  ['azurerm', 'prod'],
  ['kubernetes', 'prod'],
  ['consul', 'prod'],
])('the %s backend is not opened for workspace %s if that may write to it', async (type, workspace) => {
  const logFile = path.join(createTemporaryDirectory({ log: '' }), 'log')
  const binDirectory = createTemporaryDirectory({
    az: `#!/bin/sh\necho "az $*" >> ${logFile}\nexit 3\n`,
    terraform: `#!/bin/sh\necho "terraform $*" >> ${logFile}\n`,
  })
  for (const name of ['az', 'terraform']) fs.chmodSync(path.join(binDirectory, name), 0o755)
  const { runner, loadRoot, directory } = await createTrialFixture(
    { 'main.tf': RESOURCE_GROUP_BLOCK },
    { mode: 'live', executable: `${binDirectory}/terraform` },
  )
  stubEnvironmentVariables({ PATH: binDirectory, TF_WORKSPACE: workspace })
  // With a custom cloud the tool sends no HTTP request, and runs the Azure CLI instead.
  const config = {
    metadata_host: '127.0.0.1',
    storage_account_name: 'states',
    container_name: 'all',
    key: 'shop',
    access_key: 'hush',
  }
  writeFiles(directory, { '.terraform/terraform.tfstate': JSON.stringify({ backend: { type, config } }) })
  const loadedRoot = await loadRoot()
  expect(await runner.pullState(loadedRoot, loadedRoot.environments[0])).toMatchObject({
    reason: expect.stringContaining('may write'),
  })
  expect(fs.readFileSync(logFile, 'utf8')).toMatch(
    type === 'azurerm' ? /^az storage blob show --account-name=states (?!.*hush).*\n$/ : /^$/,
  )
})
