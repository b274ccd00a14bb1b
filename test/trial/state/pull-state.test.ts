import { createHmac } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { startHttpsServices } from '../../support/https-services.ts'
import { createTrialFixture, renderStateFile, RESOURCE_GROUP_ID, stubEnvironmentVariables } from '../support.ts'

const ADDRESS = 'azurerm_resource_group.shop'
const RESOURCE_GROUP_BLOCK = 'resource "azurerm_resource_group" "shop" {\n name = "shop"\n location = "westeurope"\n}\n'
const STATE = renderStateFile({ [ADDRESS]: { id: RESOURCE_GROUP_ID, name: 'shop', location: 'westeurope' } })

/** Initializes a root with the real executable. `pullAddresses` returns the addresses in its state, or undefined. */
async function initializeRoot(terraform, settings, { files = {}, env = {}, variables = undefined } = {}) {
  const { runner, loadRoot, directory } = await createTrialFixture(
    { 'backend.tf': `terraform {\n${settings}\n}\n`, ...files },
    { mode: 'live', terraform, azurerm: ['4.74.0'], variables },
  )
  stubEnvironmentVariables(env)
  await execa('terraform', ['init', '-input=false'], { cwd: directory })
  writeFiles(directory, { 'main.tf': RESOURCE_GROUP_BLOCK })
  const pullAddresses = async () => {
    const loadedRoot = await loadRoot()
    return (await runner.pullState(loadedRoot, loadedRoot.environments[0])).instances?.keys().toArray()
  }
  return { pullAddresses, loadRoot, directory }
}

describe.each([undefined, 'tofu'])('the azurerm backend (%s)', (terraform) => {
  const ACCESS_KEY = Buffer.from('storage key').toString('base64')
  const TENANT_ID = '11111111-1111-1111-1111-111111111111'
  const PRINCIPAL_ENV = { ARM_TENANT_ID: TENANT_ID, ARM_CLIENT_ID: TENANT_ID, ARM_SUBSCRIPTION_ID: TENANT_ID }
  const HOSTS = ['states.blob.core.windows.net', 'login.microsoftonline.com', 'management.azure.com', 'ci.example.test']
  const BACKEND = `backend "azurerm" {
    resource_group_name = "shop"
    storage_account_name = "states"
    container_name = "all"
    key = "team a/shop"
  }`
  const createToken = (scope) => `e30.${Buffer.from(JSON.stringify({ aud: scope })).toString('base64url')}.signature`

  /** Terraform's requests pass this check too, which verifies the signature algorithm. */
  function isAuthorized({ method, url, headers }) {
    const storageHeaderNames = Object.keys(headers)
      .filter((name) => name.startsWith('x-ms-'))
      .sort()
    const standardHeaders = ['', '', '', '', headers['content-type'] ?? '', '', '', '', '', '', '']
    const query = [...url.searchParams].sort().map(([name, value]) => `${name}:${value}`)
    const text = [
      method,
      ...standardHeaders,
      ...storageHeaderNames.map((name) => `${name}:${headers[name]}`),
      `/states${url.pathname}`,
      ...query,
    ]
    const signature = createHmac('sha256', Buffer.from(ACCESS_KEY, 'base64')).update(text.join('\n')).digest('base64')
    const acceptedAuthorizations = [`SharedKey states:${signature}`, `Bearer ${createToken('storage.azure.com')}`]
    return acceptedAuthorizations.includes(headers.authorization) || url.searchParams.get('sig') === 'a+b'
  }

  function handleLogin({ url, body }) {
    const baseUrl = `https://login.microsoftonline.com/${TENANT_ID}`
    if (url.pathname.endsWith('/instance'))
      return { body: { tenant_discovery_endpoint: `${baseUrl}/v2.0/.well-known/openid-configuration`, metadata: [] } }
    if (url.pathname.endsWith('/openid-configuration')) {
      const endpoints = {
        token_endpoint: `${baseUrl}/oauth2/v2.0/token`,
        authorization_endpoint: `${baseUrl}/authorize`,
      }
      return { body: { ...endpoints, issuer: `${baseUrl}/v2.0` } }
    }
    const form = new URLSearchParams(body)
    if (form.get('client_secret') !== 'a&b' && form.get('client_assertion') !== 'id-token') return { status: 401 }
    const scope = new URL(form.get('scope').split(' ')[0]).host
    return { body: { access_token: createToken(scope), token_type: 'Bearer', expires_in: 3600 } }
  }

  async function startAzure() {
    const blobs = new Map([['/all/team a/shop', STATE]])
    const services = await startHttpsServices(HOSTS, (request) => {
      const { url, headers } = request
      if (url.host === 'ci.example.test')
        return headers.authorization === 'Bearer job' ? { body: { value: 'id-token' } } : { status: 401 }
      if (url.host.startsWith('login')) return handleLogin(request)
      if (url.host.startsWith('management')) {
        if (url.pathname.endsWith('/listKeys')) return { body: { keys: [{ value: ACCESS_KEY, permissions: 'Full' }] } }
        return { body: { properties: { primaryEndpoints: { blob: `https://${HOSTS[0]}/` } } } }
      }
      if (!isAuthorized(request)) return { status: 403 }
      if (url.searchParams.get('comp') === 'list')
        return {
          headers: { 'content-type': 'application/xml' },
          body: '<EnumerationResults><Blobs/></EnumerationResults>',
        }
      const body = blobs.get(decodeURIComponent(url.pathname))
      return body === undefined ? undefined : { body }
    })
    const listWrites = () => services.calls.filter((call) => call.includes(HOSTS[0]) && !/^(GET|HEAD)/.test(call))
    return { ...services, blobs, listWrites }
  }

  test.each([
    ['an access key', { ARM_ACCESS_KEY: ACCESS_KEY }],
    ['a SAS token', { ARM_SAS_TOKEN: 'sv=2021-08-06&sp=rl&se=2099-01-01&sig=a%2Bb' }],
    ['a client secret', { ...PRINCIPAL_ENV, ARM_CLIENT_SECRET: 'a&b' }],
    [
      'OIDC',
      {
        ...{ ...PRINCIPAL_ENV, ARM_USE_OIDC: 'true', ARM_USE_AZUREAD: 'true' },
        ...{ ACTIONS_ID_TOKEN_REQUEST_URL: 'https://ci.example.test/?v=2', ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'job' },
      },
    ],
  ])('is read with %s and no Azure CLI', async (_, credentials) => {
    const azure = await startAzure()
    const { pullAddresses } = await initializeRoot(terraform, BACKEND, { env: { ...azure.env, ...credentials } })
    expect(await pullAddresses()).toEqual([ADDRESS])
    expect(azure.listWrites()).toEqual([])
  })

  test.each([
    ['a missing blob', (blobs) => blobs.clear()],
    ['an empty blob', (blobs) => blobs.set('/all/team a/shop', '')],
    ['a missing workspace', () => stubEnvironmentVariables({ TF_WORKSPACE: 'prod' })],
  ])('is not opened for %s', async (_, breakState) => {
    const azure = await startAzure()
    const { pullAddresses } = await initializeRoot(terraform, BACKEND, {
      env: { ...azure.env, ARM_ACCESS_KEY: ACCESS_KEY },
    })
    breakState(azure.blobs)
    azure.calls.length = 0
    expect(await pullAddresses()).toBeUndefined()
    expect(azure.calls).toEqual([expect.stringMatching(/^HEAD /)])
  })
})

describe.each([undefined, 'tofu'])('a cloud block (%s)', (terraform) => {
  const HOST = 'cloud.example.test'

  async function initializeCloud(workspaces, env) {
    const names = new Set(['prod'])
    const describeWorkspace = (name) => ({
      id: `ws-${name}`,
      type: 'workspaces',
      attributes: { name, 'tag-names': ['aks'], 'terraform-version': 'latest', 'execution-mode': 'local' },
    })
    const cloud = await startHttpsServices([HOST], ({ url: { pathname } }) => {
      const name = /organizations\/shop\/workspaces\/(.+)/.exec(pathname)?.[1]
      const createResponse = (data) => ({ headers: { 'content-type': 'application/vnd.api+json' }, body: { data } })
      if (pathname === '/.well-known/terraform.json') return { body: { 'tfe.v2': '/api/v2/' } }
      if (pathname.endsWith('/ping')) return { headers: { 'TFP-API-Version': '2.6' } }
      if (pathname.endsWith('/entitlement-set'))
        return createResponse({ id: 'org', type: 'entitlement-sets', attributes: { operations: true } })
      if (pathname.endsWith('/workspaces')) return createResponse([...names].map(describeWorkspace))
      if (names.has(name)) return createResponse(describeWorkspace(name))
      if (pathname.endsWith('/ws-prod/current-state-version'))
        return createResponse({
          id: 'sv',
          type: 'state-versions',
          attributes: { 'hosted-state-download-url': `https://${HOST}/state` },
        })
      return pathname === '/state' ? { body: STATE } : undefined
    })
    const settings = `cloud {\n hostname = "${HOST}"\n organization = "shop"\n ${workspaces}\n}`
    const fixture = await initializeRoot(terraform, settings, {
      env: { ...cloud.env, TF_TOKEN_cloud_example_test: 'token', ...env },
    })
    cloud.calls.length = 0
    return { ...fixture, names, listWrites: () => cloud.calls.filter((call) => !call.startsWith('GET')) }
  }

  const CASES = [
    ['workspaces { name = "prod" }', {}],
    ['workspaces { tags = ["aks"] }', { TF_WORKSPACE: 'prod' }],
    ['', { TF_WORKSPACE: 'prod' }],
  ]

  test.each(CASES)('with "%s" is pulled, and sets terraform.workspace', async (workspaces, env) => {
    const { pullAddresses, loadRoot, directory, listWrites } = await initializeCloud(workspaces, env)
    fs.rmSync(path.join(directory, '.terraform/environment'), { force: true })
    expect((await loadRoot()).environments[0].workspace).toBe('prod')
    expect(await pullAddresses()).toEqual([ADDRESS])
    expect(listWrites()).toEqual([])
  })

  test.each(CASES)('with "%s" does not create a deleted workspace', async (workspaces, env) => {
    const { pullAddresses, names, listWrites } = await initializeCloud(workspaces, env)
    names.clear()
    expect(await pullAddresses()).toBeUndefined()
    expect(listWrites()).toEqual([])
  })
})

describe('OpenTofu state encryption', () => {
  const PASSPHRASE = `it's a "long" $ecret \\ \`passphrase\``
  const ENCRYPTION = `encryption {
    key_provider "pbkdf2" "main" {
      passphrase = local.passphrase
      iterations = 200000
    }
    method "aes_gcm" "main" { keys = key_provider.pbkdf2.main }
    state { method = method.aes_gcm.main }
  }`
  const FILES = {
    'variables.tf': 'variable "passphrase" { sensitive = true }\nlocals { passphrase = var.passphrase }\n',
    'terraform.tfvars': 'passphrase = "the passphrase of another deployment"\n',
  }

  test.each([
    ['a backend', (statePath) => `backend "local" { path = "${statePath}" }`],
    ['no backend', () => ''],
  ])('takes its key from a variable, with %s', async (_, createBackend) => {
    const backend = createBackend(path.join(createTemporaryDirectory(), 'state'))
    const { runner, loadRoot, directory } = await createTrialFixture(
      {
        ...FILES,
        'backend.tf': `terraform {\n${ENCRYPTION}\n${backend}\n}\n`,
        'data.tf': 'resource "terraform_data" "a" {}',
      },
      { mode: 'live', terraform: 'tofu', azurerm: ['4.74.0'], variables: [{ assignment: `passphrase=${PASSPHRASE}` }] },
    )
    for (const args of [['init'], ['apply', '-auto-approve']])
      await execa('tofu', [...args, `-var=passphrase=${PASSPHRASE}`], { cwd: directory })
    writeFiles(directory, { 'main.tf': RESOURCE_GROUP_BLOCK })
    const loadedRoot = await loadRoot()
    const state = await runner.pullState(loadedRoot, loadedRoot.environments[0])
    expect([...state.instances.keys()]).toEqual(['terraform_data.a'])
  })
})
