import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { createTrialFixture, matchMissingPlanGap, renderCluster, stubEnvironmentVariables } from '../support.ts'

const FILES = { 'main.tf': renderCluster() }

test('the newest release that meets the constraints is found, with a cold and with a warm cache', async () => {
  const azurerm = ['5.0.0', '5.9.0', '5.90.0']
  const firstFixture = await createTrialFixture(FILES, { azurerm })
  const root = await firstFixture.loadRoot()
  expect(await firstFixture.runner.findNewestRelease(root, ['> 5.2.0', '< 5.10.0'])).toEqual({
    version: '5.9.0',
    isConfirmed: true,
  })
  expect(await firstFixture.runner.findNewestRelease(root, ['> 5.90.0'])).toEqual({
    version: undefined,
    isConfirmed: true,
  })

  const { runner } = await createTrialFixture(FILES, { azurerm, cacheDirectory: firstFixture.cacheDirectory })
  expect(await runner.findNewestRelease(root, ['> 5.2.0'])).toEqual({ version: '5.90.0', isConfirmed: true })
  expect(await runner.findNewestRelease(root, ['~> 5.9.0'])).toEqual({ version: '5.9.0', isConfirmed: true })
  expect(await runner.findNewestRelease(root, [])).toEqual({ version: '5.90.0', isConfirmed: true })
})

/** Replaces the cached package, which links into the mirror, with one whose binary is truncated. */
function corruptCachedProvider(cacheDirectory, version) {
  const [directory] = fs.globSync(`${cacheDirectory}/providers/*/${version}/.terraform/*/*/*/*/${version}/*_*[0-9]`)
  fs.rmSync(directory, { recursive: true })
  fs.mkdirSync(directory)
  fs.writeFileSync(path.join(directory, `terraform-provider-azurerm_v${version}`), '\x7fELF', { mode: 0o755 })
}

test.each(['0.13.7', '1.15.5', 'tofu'])('corrupt cached providers are reinstalled by %s', async (terraform) => {
  const { runner, loadRoot, cacheDirectory } = await createTrialFixture(FILES, { terraform })
  for (const version of ['1.44.0', '2.20.0']) {
    await runner.findFirstInstallable(await loadRoot(), [version])
    corruptCachedProvider(cacheDirectory, version)
  }
  const { run } = await createTrialFixture(FILES, { terraform, cacheDirectory })
  expect(await run('1.44.0', '2.20.0')).toMatchObject({ outcome: 'passed', evidence: 'offline-plan', gaps: [] })
})

test.each([
  ['1.44.0', '2.20.0', 'passed'],
  ['2.20.0', '1.44.0', 'inconclusive'],
])('a corrupt %s that cannot be reinstalled is a gap', async (corruptVersion, availableVersion, outcome) => {
  const { runner, loadRoot, cacheDirectory } = await createTrialFixture(FILES)
  await runner.findFirstInstallable(await loadRoot(), [corruptVersion])
  corruptCachedProvider(cacheDirectory, corruptVersion)
  const { run } = await createTrialFixture(FILES, { cacheDirectory, azurerm: [availableVersion] })
  expect(await run('1.44.0', '2.20.0')).toMatchObject({
    outcome,
    errors: [],
    gaps: [matchMissingPlanGap(/cache is corrupt/)],
  })
})

test.each(['0.13.7', '1.15.5', 'tofu'])("%s does not write to the user's plugin_cache_dir", async (terraform) => {
  const { run } = await createTrialFixture(FILES, { terraform })
  const pluginCache = createTemporaryDirectory()
  const mirrorSettings = fs.readFileSync(process.env.TF_CLI_CONFIG_FILE, 'utf8')
  const configDirectory = createTemporaryDirectory({
    'config.tfrc': `plugin_cache_dir = "${pluginCache}"\n${mirrorSettings}`,
  })
  stubEnvironmentVariables({
    TF_CLI_CONFIG_FILE: path.join(configDirectory, 'config.tfrc'),
    TF_PLUGIN_CACHE_DIR: pluginCache,
  })
  expect(await run('1.44.0', '2.20.0')).toMatchObject({ evidence: 'offline-plan' })
  expect(fs.readdirSync(pluginCache)).toEqual([])
})
