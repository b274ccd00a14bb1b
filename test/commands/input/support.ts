import fs from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderClusterRoot } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'

export const UPGRADE_ARGS = ['--trial', 'none', '--to', '4.74.0']

export const NODE_POOL = `resource "azurerm_kubernetes_cluster_node_pool" "web" {
  name                  = "web"
  kubernetes_cluster_id = azurerm_kubernetes_cluster.shop.id
  vm_size               = "Standard_D4s_v3"
  enable_auto_scaling   = true
}
`

const NETWORK_ARGUMENTS = 'network_plugin    = "azure"\n    load_balancer_sku = "Basic"'
const RBAC_BLOCK = '  role_based_access_control {\n    enabled = true\n  }\n\n'

/** Upgrading this to 4.74.0 needs a rename, an enum value mapping, a flattened block and a new block. */
export const ROOT_CONFIGURATION = renderClusterRoot('2.46.0', NETWORK_ARGUMENTS, `\n${NODE_POOL}`).replace(
  '  network_profile',
  `${RBAC_BLOCK}$&`,
)

export const RENAME_FINDING_ID = '4.0.0/node_pool/enable_auto_scaling'

export const generateLines = (lineCount: number, renderLine: (index: number) => string) =>
  Array.from({ length: lineCount }, (_, index) => renderLine(index)).join('\n')

export async function runJsonReport(cwd: string, ...flags: string[]) {
  const { exitCode, stdout, stderr } = await runCli(['report', ...UPGRADE_ARGS, '--format', 'json', ...flags], { cwd })
  return { exitCode, stderr, report: stdout ? JSON.parse(stdout) : undefined }
}

/** Writes `text` to the file `name`, runs `patch` and `git apply`, and returns the file's new text. */
export async function getPatchedText(name: string, text: string, otherFiles: Record<string, string> = {}) {
  const cwd = createTemporaryDirectory({ ...otherFiles, [name]: text })
  await execa('git', ['init', '-q'], { cwd })
  expect(await runCli(['patch', ...UPGRADE_ARGS, '--out', 'out'], { cwd })).toMatchObject({ exitCode: 0 })
  await execa('git', ['apply', 'out/0001-azurerm-4.74.0.patch'], { cwd })
  return fs.readFileSync(join(cwd, name), 'utf8')
}
