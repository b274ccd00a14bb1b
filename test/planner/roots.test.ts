import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { openProject, selectShardGroups } from '../../src/planner/project.ts'
import { assessProject } from '../../src/planner/report/project-report.ts'
import { assessFiles } from '../support/assess-files.ts'
import { renderClusterRoot, renderVersionPin } from '../support/clusters.ts'
import { createTemporaryDirectory } from '../support/directories.ts'
import { PROVIDER_BLOCK, RBAC_BLOCK, renderClusterBlock, upgradeFiles } from '../support/upgrades.ts'

const createCallingRoot = (version, extraBlocks = '') =>
  `${renderVersionPin(version)}${PROVIDER_BLOCK}module "aks" {\n  source = "../module"\n}\n${extraBlocks}`
const MODULE_FILES = { 'module/main.tf': renderClusterBlock('', { pool: 'enable_auto_scaling = true' }) }
const RESOURCE_REMOVED_IN_V4 = 'resource "azurerm_logz_monitor" "old" {\n  count = 0\n}\n'

describe('roots that share a module', () => {
  test('get one release that is safe for all of them', async () => {
    const blockedRoot = createCallingRoot('3.110.0', renderClusterBlock('', { pool: 'type = "AvailabilitySet"' }))
    const { report } = await assessFiles({
      ...MODULE_FILES,
      'a/main.tf': createCallingRoot('3.110.0'),
      'b/main.tf': blockedRoot,
    })
    expect(report.roots.map(({ recommendation }) => recommendation.version)).toEqual(['3.117.1', '3.117.1'])
    expect(report.roots[0].notes.join()).toContain('suits this root but not b')
    expect(report.roots[0].sharesModulesWith).toEqual(['b'])
  })

  test('are named if patching one alone would break them', async () => {
    const files = {
      ...MODULE_FILES,
      'a/main.tf': createCallingRoot('3.110.0'),
      'b/main.tf': createCallingRoot('3.110.0'),
    }
    const singleRootPatches = await (await assessFiles(files, { to: '4.74.0', project: { roots: ['a'] } })).patches()
    expect(singleRootPatches.isSafe).toBe(false)
    expect(singleRootPatches.followUps.join()).toContain('would break b')
    expect((await (await assessFiles(files, { to: '4.74.0' })).patches()).isSafe).toBe(true)
  })
})

test('a root that cannot be assessed does not stop the report on the others', async () => {
  const { report } = await assessFiles({
    'a/main.tf': renderClusterRoot('4.59.0'),
    'b/main.tf': renderVersionPin('> 4.0, < 3.0') + RESOURCE_REMOVED_IN_V4,
  })
  expect(report.roots.map((root) => root.path)).toEqual(['a'])
  expect(report.unreadable).toMatchObject([{ path: 'b', file: 'b/main.tf', line: 5 }])
})

test('each group is assigned to exactly one shard', () => {
  const groups = [['a'], ['b', 'c', 'd'], ['e'], ['f']]
  expect([1, 2].map((index) => selectShardGroups(groups, { index, count: 2 }))).toEqual([
    [['b', 'c', 'd']],
    [['a'], ['e'], ['f']],
  ])
})

test('--stepwise writes one patch for each major, with the same final result as the single patch', async () => {
  const inputFiles = {
    'main.tf': renderClusterBlock(RBAC_BLOCK, { pool: 'enable_auto_scaling = true\navailability_zones = ["1"]' }),
  }
  const directUpgrade = await upgradeFiles(inputFiles, '2.98.0', '4.74.0')
  const { directory, patches, root } = await upgradeFiles(inputFiles, '2.98.0', '4.74.0', { stepwise: true })
  const steps = (await patches()).patches
  expect(root.recommendation.path).toEqual(['3.117.1', '4.74.0'])
  expect(steps.map(({ name }) => name)).toEqual(['0001-azurerm-3.117.1.patch', '0002-azurerm-4.74.0.patch'])
  for (const [index, { text }] of steps.entries()) {
    await execa({ cwd: directory, input: text })`git apply`
    const report = await assessProject(await openProject({ directory }), {
      trial: 'none',
      to: root.recommendation.path[index],
      cacheDirectory: '',
    })
    expect(report.roots[0].candidates[0].verdict).toBe('safe')
  }
  expect(
    (
      await execa`git diff --no-index --stat ${path.join(directory, 'main.tf')} ${path.join(createTemporaryDirectory(directUpgrade.files), 'main.tf')}`
    ).stdout,
  ).toBe('')
})
