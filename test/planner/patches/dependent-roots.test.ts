import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderClusterRoot, renderVersionPin } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { renderModuleCall } from '../../workspace/fixtures.ts'

/** No version of this block is valid on both 3.x and 4.x. */
const POOL = `resource "azurerm_kubernetes_cluster_node_pool" "user" {
  name                  = "user"
  kubernetes_cluster_id = "id"
  vm_size               = "Standard_D2s_v3"
  enable_auto_scaling   = false
}
`
const RESOURCE_GROUP = 'resource "azurerm_resource_group" "a" {\n  name = "a"\n  location = "westeurope"\n}\n'
const V3_PIN = renderVersionPin('3.62.1')
const SHARED_MODULE_FILES = {
  'selected/main.tf': V3_PIN + renderModuleCall('pool', '../modules/pool'),
  'modules/pool/main.tf': POOL,
}
const renderUnit = (source, rest = '') => `terraform {\n  source = "${source}"\n}\n${rest}`
const CLUSTER = renderClusterRoot('').replace(renderVersionPin(''), '')
const renderTierCluster = (variableBody = '') =>
  `${CLUSTER.replace('dns_prefix ', 'sku_tier = var.tier\n  dns_prefix ')}variable "tier" {\n${variableBody}}\n`
const VALIDATION =
  'validation {\ncondition = contains(["Free", "Paid"], var.tier)\nerror_message = "Invalid tier."\n}\n'

async function applyPatchToSelectedRoot(files, version = '4.74.0') {
  const cwd = createTemporaryDirectory({ '.git/HEAD': '', ...files })
  const { exitCode, stdout, stderr } = await runCli(
    ['patch', 'selected', '--trial', 'none', '--to', version, '--apply'],
    { cwd },
  )
  return { exitCode, output: (stdout + stderr).replace(/\s+/g, ' ') }
}

test.each([
  [
    'calls the module',
    { ...SHARED_MODULE_FILES, 'other/main.tf': V3_PIN + renderModuleCall('pool', '../modules/pool') },
  ],
  [
    'calls it through another module',
    {
      ...SHARED_MODULE_FILES,
      'modules/outer/main.tf': renderModuleCall('pool', '../pool'),
      'other/main.tf': V3_PIN + renderModuleCall('a', '../modules/outer'),
    },
  ],
  [
    'calls it through a link',
    {
      ...SHARED_MODULE_FILES,
      alias: { link: 'modules' },
      'other/main.tf': V3_PIN + renderModuleCall('a', '../alias/pool'),
    },
  ],
  ['cannot be parsed', { ...SHARED_MODULE_FILES, 'other/main.tf': `${renderModuleCall('pool', '../modules/pool')}}` }],
  [
    "links a root's own file",
    {
      'selected/main.tf': V3_PIN,
      'selected/pool.tf': POOL,
      'other/main.tf': V3_PIN,
      'other/a.tf': { link: '../selected/pool.tf' },
    },
  ],
  [
    'gets its Terragrunt source from an include',
    {
      ...SHARED_MODULE_FILES,
      'common.hcl': renderUnit('${get_terragrunt_dir()}/../modules//pool'),
      'other/terragrunt.hcl': 'include "common" {\n  path = find_in_parent_folders("common.hcl")\n}\n',
      'other/versions.tf': V3_PIN,
    },
  ],
  [
    'shares a variable file through its project file',
    {
      'selected/main.tf': V3_PIN + renderTierCluster(),
      'selected/terraform.tfvars': 'tier = "Paid"\n',
      'other/main.tf': renderVersionPin('3.10.0') + renderTierCluster(),
      'other/aks-upgrade.yaml':
        'roots:\n  .:\n    environments:\n      prod:\n        varFiles: [../selected/terraform.tfvars]\n',
    },
  ],
  [
    'passes a value that an edited validation rule rejects',
    {
      'modules/aks/main.tf': renderTierCluster(VALIDATION),
      'selected/main.tf': V3_PIN + renderModuleCall('aks', '../modules/aks', 'tier = "Paid"'),
      'other/main.tf': renderVersionPin('3.10.0') + renderModuleCall('aks', '../modules/aks', 'tier = "Paid"'),
    },
  ],
])('--apply is rejected if a root outside DIR %s', async (_label, files) => {
  expect(await applyPatchToSelectedRoot(files)).toEqual({
    exitCode: 1,
    output: expect.stringMatching(/would break \.\.\/other\. .*Nothing was changed/),
  })
})

test.each([
  ['1.44.0', 0],
  ['2.4.0', 1],
])('an old default written into a module that a root on %s shares gives exit code %i', async (version, exitCode) => {
  const files = {
    'modules/aks/main.tf': CLUSTER,
    'selected/main.tf': renderVersionPin('1.44.0') + renderModuleCall('aks', '../modules/aks'),
    'other/main.tf': renderVersionPin(version) + renderModuleCall('aks', '../modules/aks'),
  }
  expect(await applyPatchToSelectedRoot(files, '2.4.0')).toMatchObject({ exitCode })
})

test.each([
  ['nothing else calls the module', { ...SHARED_MODULE_FILES, 'other/main.tf': V3_PIN + POOL, 'broken/main.tf': '}' }],
  [
    'only its own modules call the module',
    {
      ...SHARED_MODULE_FILES,
      'selected/main.tf': V3_PIN + renderModuleCall('a', '../modules/outer'),
      'modules/outer/main.tf': renderModuleCall('pool', '../pool'),
    },
  ],
  [
    'the widened pin still allows the release of the other root',
    {
      ...SHARED_MODULE_FILES,
      'modules/pool/main.tf': renderVersionPin('~> 3.0') + RESOURCE_GROUP,
      'other/main.tf': V3_PIN + renderModuleCall('a', '../modules/pool'),
    },
  ],
  [
    'the project file excludes the other root',
    {
      ...SHARED_MODULE_FILES,
      'aks-upgrade.yaml': 'exclude: [old]\n',
      'old/a/main.tf': V3_PIN + renderModuleCall('a', '../../modules/pool'),
    },
  ],
])('--apply succeeds if %s', async (_label, files) => {
  expect(await applyPatchToSelectedRoot(files)).toEqual({ exitCode: 0, output: expect.stringContaining('Changed') })
})
