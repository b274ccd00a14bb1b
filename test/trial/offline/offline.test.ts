import { execa } from 'execa'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openOfflineProxy } from '../../../src/trial/offline/proxy.ts'
import { runCli } from '../../support/cli.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { createTerraformEnv } from '../../support/toolchain.ts'
import { createTrialFixture, renderCluster, RESOURCE_GROUP_ID, stubEnvironmentVariables } from '../support.ts'

const PASSING_RESULT = { outcome: 'passed', evidence: 'offline-plan', errors: [], existingErrors: [], gaps: [] }
const RESOURCE_GROUP = 'resource "azurerm_resource_group" "shop" {\n  name = "shop"\n  location = "westeurope"\n}\n'

const createFunctionApp = (body = '') => `resource "azurerm_linux_function_app" "jobs" {
  name                          = "jobs"
  location                      = "westeurope"
  resource_group_name           = "shop"
  service_plan_id               = "${RESOURCE_GROUP_ID}/providers/Microsoft.Web/SERVER_FARMS/jobs"
  storage_account_name          = "jobs"
  storage_uses_managed_identity = true
  site_config {}
  ${body}
}
output "hostname" { value = azurerm_linux_function_app.jobs.default_hostname }
`

test('a 5.x release is tried through the command line', async () => {
  const env = {
    ...createTerraformEnv({ azurerm: ['4.74.0', '5.0.0'] }),
    AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory(),
  }
  const cwd = createTemporaryDirectory({ 'main.tf': `provider "azurerm" {\n  features {}\n}\n${RESOURCE_GROUP}` })
  const { stdout } = await runCli(['report', '--from', '4.74.0', '--to', '5.0.0', '--format', 'json'], { cwd, env })
  expect(JSON.parse(stdout).roots[0].candidates).toContainEqual(
    expect.objectContaining({ version: '5.0.0', evidence: 'offline-plan', verdict: expect.stringMatching(/^safe/) }),
  )
})

test("the 5.0 switch in the user's environment does not fail a trial", async () => {
  const { run } = await createTrialFixture({ 'main.tf': RESOURCE_GROUP })
  stubEnvironmentVariables({ ARM_FIVEPOINTZERO_BETA: 'true' })
  expect(await run('4.59.0', '4.74.0')).toMatchObject(PASSING_RESULT)
})

test('enhanced validation does not wait for Azure', async () => {
  const validation = 'enhanced_validation {\n locations = true\n resource_providers = true\n}'
  const { run } = await createTrialFixture({
    'main.tf': `provider "azurerm" {\n features {}\n ${validation}\n}\n${RESOURCE_GROUP}`,
  })
  expect(await run('4.74.0', '4.74.0')).toMatchObject(PASSING_RESULT)
})

// The two releases use different SDKs, each with its own retry policy.
test.each([
  ['3.42.0', '3.51.0', 'serverfarms'],
  ['4.59.0', '4.74.0', 'serverFarms'],
])(
  'a resource that reads from Azure in a plan on %s is omitted, and its arguments are still checked',
  async (from, to, segment) => {
    const createText = (body) => renderCluster() + createFunctionApp(body).replace('SERVER_FARMS', segment)
    const { run } = await createTrialFixture({ 'main.tf': createText() })
    expect(await run(from, to)).toMatchObject({ ...PASSING_RESULT, leftOut: ['azurerm_linux_function_app.jobs'] })
    const invalidResult = await run(from, to, { edited: { 'main.tf': createText('colour = "red"') } })
    expect(invalidResult).toMatchObject({ outcome: 'failed', errors: [{ message: expect.stringContaining('colour') }] })
  },
)

test('the proxy returns an empty resource provider list and rejects every other request', async () => {
  const proxy = await openOfflineProxy(createTemporaryDirectory())
  onTestFinished(() => proxy.close())
  const script = 'const response = await fetch(process.argv[1]); console.log(response.status, await response.text())'
  const env = { ...proxy.env, NODE_EXTRA_CA_CERTS: proxy.env.SSL_CERT_FILE, NODE_USE_ENV_PROXY: '1' }
  const sendRequest = async (url) =>
    (await execa(process.execPath, ['-e', script, url], { env, extendEnv: false })).stdout
  expect(await sendRequest('https://arm.invalid/subscriptions/0/providers?api-version=2022-09-01')).toBe(
    '200 {"value":[]}',
  )
  expect(await sendRequest('https://vault.invalid/secrets/name')).toMatch(/^403 .*OfflineTrial/)
})

test('an offline trial is rejected on Windows, where the mock az cannot run', async () => {
  const { openTrialRunner } = await import('../../../src/trial/runner.ts')
  const cacheDirectory = createTemporaryDirectory()
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32')
  onTestFinished(() => platform.mockRestore())
  await expect(openTrialRunner({ mode: 'offline', cacheDirectory, timeoutSeconds: 1 })).rejects.toThrow(/Windows/)
})
