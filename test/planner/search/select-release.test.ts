import { afterEach, expect, test, vi } from 'vitest'
import { openProject } from '../../../src/planner/project.ts'
import { assessProject } from '../../../src/planner/report/project-report.ts'
import { bisectReleases } from '../../../src/planner/search/bisect-releases.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { renderClusterRoot, renderVersionPin, SKU_DEFAULT_CHANGE_BUILDS } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../../support/upgrades.ts'

afterEach(() => vi.unstubAllEnvs())

test('bisection finds the first failing release with few trials, and skips those that cannot be installed', async () => {
  const releases = Array.from({ length: 100 }, (_item, index) => index + 1)
  const triedReleases = []
  const result = await bisectReleases(releases, {
    findInstallableRelease: async (candidates) => candidates.find((release) => ![100, 40, 41].includes(release)),
    isFailing: async (release) => triedReleases.push(release) > 0 && release >= 41,
  })
  expect(result).toEqual({ best: 39, firstFailing: 42, untried: [40, 41] })
  expect(triedReleases.length).toBeLessThanOrEqual(9)
})

test('real trials find a fault that is not in the matrix', async () => {
  stubTerraformEnv({ azurerm: ['3.42.0', '3.51.0', '3.54.0', '3.62.1'] })
  // The evaluator lacks this function, so only a trial sees "Paid", which 3.51.0 rejects.
  const cluster = renderClusterBlock('  sku_tier = textdecodebase64("UGFpZA==", "UTF-8")')
  const project = await openProject({
    directory: createTemporaryDirectory({
      'main.tf': renderVersionPin('3.42.0') + PROVIDER_BLOCK + cluster,
    }),
  })
  const matrix = { ...project.matrix, listEntries: () => [], getRules: () => [] }
  const [root] = (
    await assessProject({ ...project, matrix }, { to: '~> 3.42', cacheDirectory: createTemporaryDirectory() })
  ).roots
  expect(root.firstFailing).toBe('3.51.0')
  expect(root.recommendation).toMatchObject({ version: '3.42.0', evidence: 'offline-plan' })
  expect(root.candidates.find(({ version }) => version === '3.51.0').trials[0].errors[0].message).toContain('sku_tier')
})

test('a real plan shows the replacement that the edit prevents', async () => {
  stubTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS)
  const assessCandidate = async (noEdits) =>
    (await assessFiles({ 'main.tf': renderClusterRoot('1.44.0') }, { to: '2.20.0', trial: 'offline', noEdits })).root
      .candidates[0]
  expect(await assessCandidate(true)).toMatchObject({
    verdict: 'unsafe',
    replaces: ['azurerm_kubernetes_cluster.shop'],
  })
  expect(await assessCandidate(false)).toMatchObject({
    verdict: 'safe-with-edits',
    evidence: 'offline-plan',
    replaces: [],
  })
})

test('without Terraform the default is no trial, and --trial offline is an error', async () => {
  vi.stubEnv('PATH', '')
  const files = { 'main.tf': renderClusterRoot('4.59.0') }
  expect((await assessFiles(files, { trial: undefined })).report.notes.join()).toContain('No trial was run')
  await expect(assessFiles(files, { trial: 'offline' })).rejects.toThrow('neither is on PATH')
})
