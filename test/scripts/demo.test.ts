import { execa } from 'execa'
import { expect, test } from 'vitest'
import { resolvePackagePath } from '../../src/package-files.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

test('the demo detects the replacement, and its patch fixes it', async () => {
  const options = { cwd: resolvePackagePath('.'), env: { AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory() } }
  const { stdout } = await execa(process.execPath, ['scripts/demo.ts'], options)
  const [, upgradeOutput, patchOutput, trialOutput] = stdout.split(/^\d\. /m)
  expect(upgradeOutput).toContain('azurerm_kubernetes_cluster.main would be replaced')
  expect(patchOutput).toContain('load_balancer_sku = "basic"')
  expect(trialOutput).toContain('offline plan shows no change')
})
