import path from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { isNestedBlock } from '../../src/matrix/schema/history.ts'
import { openTrialRunner } from '../../src/trial/runner.ts'
import { loadWorkspace } from '../../src/workspace/load-workspace.ts'
import { createTemporaryDirectory } from '../support/directories.ts'
import { stubTerraformEnv } from '../support/toolchain.ts'

const AZURERM_VERSIONS = ['1.44.0', '2.20.0', '3.42.0', '3.51.0', '4.59.0', '4.74.0']
export const RESOURCE_GROUP_ID = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop'
export const CLUSTER_ADDRESS = 'azurerm_kubernetes_cluster.shop'
export const CLUSTER_ID = `${RESOURCE_GROUP_ID}/providers/Microsoft.ContainerService/managedClusters/shop`

export function stubEnvironmentVariables(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

/** A cluster block that every release from 1.44.0 on accepts. Each option is HCL source text. */
export function renderCluster({ name = '"shop"', location = '"westeurope"', pool = '', body = '' } = {}) {
  return `resource "azurerm_kubernetes_cluster" "shop" {
  name                = ${name}
  location            = ${location}
  resource_group_name = "shop"
  dns_prefix          = "shop"
  default_node_pool {
    name       = "main"
    vm_size    = "Standard_D2s_v3"
    node_count = 1
    ${pool}
  }
  service_principal {
    client_id     = "22222222-2222-2222-2222-222222222222"
    client_secret = "hush-in-configuration"
  }
  ${body}
}
`
}

export const KUBENET_PROFILE = 'network_profile {\n network_plugin = "kubenet"\n }'

/** The attributes that 1.44.0 stores for `renderCluster({ body: KUBENET_PROFILE })`. */
export const LEGACY_CLUSTER_ATTRIBUTES = {
  id: CLUSTER_ID,
  name: 'shop',
  location: 'westeurope',
  resource_group_name: 'shop',
  dns_prefix: 'shop',
  kubernetes_version: '1.30.0',
  node_resource_group: 'MC_shop',
  kube_config_raw: 'hush-in-state',
  enable_pod_security_policy: false,
  tags: {},
  default_node_pool: [
    {
      name: 'main',
      vm_size: 'Standard_D2s_v3',
      node_count: 1,
      type: 'VirtualMachineScaleSets',
      max_pods: 110,
      os_disk_size_gb: 128,
    },
  ],
  service_principal: [{ client_id: '22222222-2222-2222-2222-222222222222', client_secret: 'hush-in-configuration' }],
  role_based_access_control: [{ enabled: true, azure_active_directory: [] }],
  network_profile: [
    {
      network_plugin: 'kubenet',
      network_policy: '',
      load_balancer_sku: 'Basic',
      pod_cidr: '10.244.0.0/16',
      service_cidr: '10.0.0.0/16',
      dns_service_ip: '10.0.0.10',
      docker_bridge_cidr: '172.17.0.1/16',
    },
  ],
}

/** The text of a state file. `resources` maps each address to its attributes. */
export function renderStateFile(resources) {
  const entries = Object.entries(resources).map(([address, attributes]) => {
    const [, module, data, type, name] = /^(?:(module\..*?)\.)?(data\.)?(\w+)\.(\w+)$/.exec(address)
    const provider = `provider["registry.terraform.io/hashicorp/${type.split('_')[0]}"]`
    return {
      module,
      mode: data ? 'data' : 'managed',
      type,
      name,
      provider,
      instances: [{ schema_version: 0, attributes }],
    }
  })
  return JSON.stringify({
    version: 4,
    terraform_version: '0.13.7',
    serial: 3,
    lineage: 'test',
    outputs: {},
    resources: entries,
  })
}

/** Creates a workspace and a runner, both removed when the test ends. A `terraform.tfstate` in `files` is the state. */
export async function createTrialFixture(
  files,
  { terraform, azurerm = AZURERM_VERSIONS, root: rootPath = '.', variables, ...options } = {},
) {
  stubEnvironmentVariables({})
  stubTerraformEnv({ terraform, azurerm })
  const directory = createTemporaryDirectory(files)
  const cacheDirectory = options.cacheDirectory ?? createTemporaryDirectory()
  const runner = await openTrialRunner({ mode: 'offline', timeoutSeconds: 150, ...options, cacheDirectory })
  onTestFinished(() => runner.close())
  const loadFixtureWorkspace = () => loadWorkspace(directory, { roots: [rootPath], variables, isNestedBlock })

  /** `edited` maps the name of each file that differs on the target to its text. */
  async function run(from, to, { edited = {}, migrateAttributes = (_, attributes) => attributes } = {}) {
    const workspace = await loadFixtureWorkspace()
    const [root] = workspace.roots
    const texts = new Map(Object.entries(edited).map(([name, text]) => [path.join(directory, name), text]))
    const target = { root: texts.size > 0 ? workspace.reload(root, texts) : root, version: to }
    return runner.run({
      current: { root, version: from },
      target,
      environment: root.environments[0].name,
      migrateAttributes,
    })
  }
  return { directory, cacheDirectory, runner, run, loadRoot: async () => (await loadFixtureWorkspace()).roots[0] }
}

export const formatChanges = (changes) =>
  changes.map(({ action, address, arguments: args }) => [action, address, ...args.map(({ path }) => path)].join(' '))

/** Matches a `missing-plan` gap. */
export const matchMissingPlanGap = (reason) => ({
  kind: 'missing-plan',
  reason: expect.stringMatching(reason),
  nextStep: expect.stringMatching(/\.$/),
})
