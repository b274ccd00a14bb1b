import fs from 'node:fs'
import path from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { openTrialRunner } from '../../../src/trial/runner.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { startHttpsServices } from '../../support/https-services.ts'
import {
  createTaggedRepository,
  renderHostBlock,
  startLoopbackServer,
  startModuleRegistry,
  stubCliConfig,
} from '../../support/module-registry.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'

const CALL = { source: 'registry.test/acme/aks/azurerm', version: '1.0.0' }
const MODULES = { aks: { '1.0.0': 'locals {}' } }
const LISTING = { versions: [{ version: '1.0.0', selector: '1.0.0' }] }

beforeEach(() => {
  stubTerraformEnv({ azurerm: [] })
  vi.stubEnv('TF_CLI_CONFIG_FILE', undefined)
  vi.stubEnv('HOME', createTemporaryDirectory())
})
afterEach(() => vi.unstubAllEnvs())

async function openRunner(options = {}) {
  const cacheDirectory = createTemporaryDirectory()
  const runner = await openTrialRunner({ mode: 'offline', cacheDirectory, timeoutSeconds: 60, ...options })
  onTestFinished(() => runner.close())
  return runner
}

const listVersions = async (call = CALL, options = {}) => (await openRunner(options)).listModuleVersions(call)

async function fetchMainText(call, cacheDirectory) {
  const { modules } = await (await openRunner({ cacheDirectory })).fetchModule(call)
  return fs.readFileSync(path.join(modules[0].directory, 'main.tf'), 'utf8')
}

async function startDiscoverableRegistry(hosts, handleRequest) {
  const { calls, env } = await startHttpsServices(hosts, handleRequest)
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  return calls
}

test('versions are sorted numerically, without prereleases and invalid entries', async () => {
  await startModuleRegistry({ aks: { '2.10.0': '', 'v2.9.0': '', '3.0.0-rc1': '', latest: '', '1.0': '' } })
  expect((await listVersions()).versions.map(({ selector }) => selector)).toEqual(['1.0.0', '2.9.0', '2.10.0'])
})

test('discovery gives a relative base URL, and a redirect to another host gets no token', async () => {
  vi.stubEnv('TF_TOKEN_my__registry_test', 'hush')
  const authorizations = []
  const calls = await startDiscoverableRegistry(['my-registry.test', 'cdn.test'], ({ url, headers }) => {
    authorizations.push(headers.authorization)
    if (url.pathname === '/.well-known/terraform.json') return { body: { 'modules.v1': '/api/modules' } }
    if (url.host !== 'cdn.test') return { status: 302, headers: { location: 'https://cdn.test/list' } }
    return { body: { modules: [{ versions: [{ version: '1.0.0' }] }] } }
  })
  expect(await listVersions({ source: 'my-registry.test/acme/aks/azurerm//pool' })).toEqual(LISTING)
  expect(calls).toEqual([
    'GET my-registry.test/.well-known/terraform.json',
    'GET my-registry.test/api/modules/acme/aks/azurerm/versions',
    'GET cdn.test/list',
  ])
  expect(authorizations).toEqual(['Bearer hush', 'Bearer hush', undefined])
})

test.each([
  ['1.15.5', 'registry.terraform.io'],
  ['tofu', 'registry.opentofu.org'],
])('the default host of %s is %s', async (terraform, host) => {
  stubTerraformEnv({ azurerm: [], terraform })
  const calls = await startDiscoverableRegistry([host], () => ({ body: {} }))
  const executable = terraform === 'tofu' ? 'tofu' : undefined
  expect(await listVersions({ source: 'acme/aks/azurerm' }, { executable })).toEqual({
    failure: `${host} does not provide a module registry`,
  })
  expect(calls).toEqual([`GET ${host}/.well-known/terraform.json`])
})

test.each([
  ['a credentials block', { '.terraformrc': '\uFEFF# "a\r\ncredentials "Registry.Test" { token = "hush" } // b\r\n' }],
  [
    'the file of terraform login',
    { '.terraform.d/credentials.tfrc.json': { credentials: { 'registry.test': { token: 'hush' } } } },
  ],
  [
    'a credentials helper',
    {
      '.terraformrc': 'credentials_helper "vault" {\n  args = ["hu", "sh"]\n}\n',
      '.terraform.d/plugins/terraform-credentials-vault':
        '#!/bin/sh\n[ "$3 $4" = "get registry.test" ] && echo "{\\"token\\": \\"$1$2\\"}"\n',
    },
  ],
])('the token comes from %s', async (_name, files) => {
  await startModuleRegistry(MODULES, { token: 'hush' })
  const hostBlock = fs.readFileSync(process.env.TF_CLI_CONFIG_FILE, 'utf8')
  const home = createTemporaryDirectory({ ...files, '.terraform.d/hosts.tfrc': hostBlock })
  for (const name of Object.keys(files)) fs.chmodSync(path.join(home, name), 0o755)
  vi.stubEnv('TF_CLI_CONFIG_FILE', undefined)
  vi.stubEnv('HOME', home)
  expect(await listVersions()).toEqual(LISTING)
})

test('TF_TOKEN_* takes precedence over a credentials block, and a refused token is not printed', async () => {
  await startModuleRegistry(MODULES, { token: 'hush' })
  expect((await listVersions()).failure).toMatch(/^registry.test requires a token .* TF_TOKEN_registry_test/)
  stubCliConfig('credentials "registry.test" {\n  token = "hush"\n}')
  vi.stubEnv('TF_TOKEN_registry_test', 'expired')
  const expected = { failure: 'registry.test refused the token (status 401)' }
  expect(await listVersions()).toEqual(expected)
  expect(await (await openRunner()).fetchModule(CALL)).toEqual(expected)
})

test('TG_TF_REGISTRY_TOKEN applies only to a Terragrunt source', async () => {
  await startModuleRegistry(MODULES, { token: 'hush' })
  vi.stubEnv('TG_TF_REGISTRY_TOKEN', 'hush')
  expect(await fetchMainText({ ...CALL, isTerragrunt: true }, createTemporaryDirectory())).toBe('locals {}')
  expect((await listVersions()).failure).toContain('requires a token')
})

test.each([
  ['answered with status 503', (response) => response.writeHead(503).end()],
  ['has no module acme/aks/azurerm (status 404)', (response) => response.writeHead(404).end()],
  ['answered with no list of versions', (response) => response.end('<html>')],
  ['failed with ECONNRESET', (response) => response.destroy()],
  ['did not answer within 2 seconds', () => {}],
  ['did not answer within 2 seconds', (response) => response.write('{')],
])('the failure names the host: %s', async (cause, respond) => {
  const address = await startLoopbackServer((_request, response) => respond(response))
  stubCliConfig(renderHostBlock('registry.test', `http://${address}/`))
  expect((await listVersions(CALL, { timeoutSeconds: 2 })).failure).toContain(`registry.test ${cause}`)
})

test('git tags are those with the prefix of the ref', async () => {
  const tags = ['aks/v1.0.0', 'aks/v1.1', 'aks/v1.1.0', 'aks/v2.0.0-rc1', 'network/v3.0.0', 'v4.0.0']
  const source = await createTaggedRepository(Object.fromEntries(tags.map((tag) => [tag, ''])))
  const { versions } = await listVersions({ source: `${source}?ref=aks/v1.0.0` })
  expect(versions.map(({ selector }) => selector)).toEqual(['aks/v1.0.0', 'aks/v1.1.0'])
  expect(await listVersions({ source: `${source}?ref=main` })).toEqual({ versions: [] })
})

test('a git host that refuses the credentials is named without them', async () => {
  const address = await startLoopbackServer((_request, response) => response.writeHead(403).end())
  const { failure } = await listVersions({ source: `git::http://me:hush@${address}/aks.git?ref=v1.0.0` })
  expect(failure).toMatch(new RegExp(`${address}.*403`))
  expect(failure).not.toContain('hush')
})

test('a version is downloaded once, equal contents are stored once, and a modified copy is replaced', async () => {
  const registry = await startModuleRegistry({ aks: { '1.0.0': 'locals {}', '1.0.1': 'locals {}' } })
  const cacheDirectory = createTemporaryDirectory()
  for (const version of ['1.0.0', '1.0.0', '1.0.1', '~> 1.0']) await fetchMainText({ ...CALL, version }, cacheDirectory)
  expect(registry.downloads).toEqual(['aks 1.0.0', 'aks 1.0.1'])
  const cachedFiles = fs.globSync('modules/*/main.tf', { cwd: cacheDirectory })
  expect(cachedFiles).toHaveLength(1)
  fs.writeFileSync(path.join(cacheDirectory, cachedFiles[0]), 'modified')
  expect(await fetchMainText(CALL, cacheDirectory)).toBe('locals {}')
})

test('a moved tag is fetched again, and the cache has no git metadata', async () => {
  const [repository, cacheDirectory] = [createTemporaryDirectory(), createTemporaryDirectory()]
  for (const text of ['# first', '# second']) {
    const source = await createTaggedRepository({ 'v1.0.0': text }, repository)
    expect(await fetchMainText({ source: `${source}?ref=v1.0.0` }, cacheDirectory)).toBe(text)
  }
  expect(fs.globSync('modules/*/{main.tf,.git}', { cwd: cacheDirectory })).toHaveLength(2)
})
