import { expect, test } from 'vitest'
import { completeEditPreview, previewEdits } from '../../../src/planner/patches/preview-edits.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { renderClusterBlock } from '../../support/upgrades.ts'

const RENAME_ID = '4.0.0/cluster/default_node_pool.enable_auto_scaling'

const renderRoot = (pool: string) => renderVersionPin('3.62.1') + renderClusterBlock('', { pool })
const listDiffFiles = ({ diffs }) => diffs.map((diff) => /^\+\+\+ b\/(.*)/m.exec(diff)![1])

test('an edit starts with the diffs of three roots, and one that only the last root needs is listed too', async () => {
  const scaling = '    enable_auto_scaling = false'
  const { project } = await assessFiles({
    ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`${name}/main.tf`, renderRoot(scaling)])),
    'e/main.tf': renderRoot(`${scaling}\n    enable_host_encryption = true`),
  })
  const edits = await previewEdits(project, project.workspace.roots, '4.74.0')
  expect(listDiffFiles(edits.find(({ id }) => id.endsWith('enable_host_encryption')))).toEqual(['e/main.tf'])

  const rename = edits.find(({ id }) => id === RENAME_ID)!
  expect(listDiffFiles(rename)).toEqual(['a/main.tf', 'b/main.tf', 'c/main.tf'])
  expect(rename.pendingRoots.map(({ path }) => path)).toEqual(['d', 'e'])

  const completed = await completeEditPreview(project, rename, '4.74.0')
  expect(listDiffFiles(completed)).toEqual(['a', 'b', 'c', 'd', 'e'].map((name) => `${name}/main.tf`))
  expect(completed.pendingRoots).toEqual([])
  expect(completed.diffs[4].match(/^[-+] +\w+/gm)).toEqual(['-    enable_auto_scaling', '+    auto_scaling_enabled'])
})
