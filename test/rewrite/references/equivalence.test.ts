import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createWorkspaceDirectory } from '../../workspace/fixtures.ts'
import { runTerraformCommand } from '../edited-files.ts'
import { applyClusterChanges, CLUSTERS, expandClusterNames } from './cluster-changes.ts'

const createNodePool = (clusterNumber) => ({
  enable_auto_scaling: clusterNumber > 1,
  availability_zones: ['1', `${clusterNumber + 1}`],
  node_taints: [],
})

const createOldCluster = (clusterNumber) => ({
  addon_profile: [
    { azure_policy: [{ enabled: clusterNumber > 1 }], oms_agent: [{ enabled: true, workspace: `w${clusterNumber}` }] },
  ],
  role_based_access_control: [{ enabled: clusterNumber < 2 }],
  identity: [{ user_assigned_identity_id: `i${clusterNumber}` }],
  default_node_pool: [createNodePool(clusterNumber)],
  api_server_authorized_ip_ranges: [`r${clusterNumber}`],
  enable_pod_security_policy: false,
  disabled: clusterNumber === 1,
  prefix: `p${clusterNumber}`,
  endpoints: [`e${clusterNumber}`],
  wrapper: [{ id: `id${clusterNumber}` }],
})

const renderNewCluster = (clusterNumber) => `{
  azure_policy_enabled = ${clusterNumber > 1}, oms_agent = [{ workspace = "w${clusterNumber}" }], role_based_access_control_enabled = ${clusterNumber < 2}
  identity = [{ identity_ids = toset(["i${clusterNumber}"]) }]
  default_node_pool = [{ auto_scaling_enabled = ${clusterNumber > 1}, zones = toset(["1", "${clusterNumber + 1}"]) }]
  api_server_access_profile = [{ authorized_ip_ranges = ["r${clusterNumber}"] }]
  enabled = ${clusterNumber !== 1}, ranges = toset(["p${clusterNumber}"]), endpoint = [{ service = "e${clusterNumber}" }], id = "id${clusterNumber}"
}`

/** Each name with a `[]` is followed by an index or a splat. */
const PATHS = [
  'addon_profile[].azure_policy[].enabled',
  'addon_profile[].oms_agent[].enabled',
  'addon_profile[].oms_agent[].workspace',
  'role_based_access_control[].enabled',
  'identity[].user_assigned_identity_id',
  'default_node_pool[].enable_auto_scaling',
  'default_node_pool[].availability_zones[]',
  'default_node_pool[].node_taints',
  'api_server_authorized_ip_ranges[]',
  'enable_pod_security_policy',
  'disabled',
  'prefix',
  'endpoints[]',
  'wrapper[].id',
]

const access = fc.constantFrom('[0]', '.0', '[*]')
const wrappers = fc.constantFrom(
  (text) => text,
  (text) => `[${text}][0]`,
  (text) => `try(${text}, null)`,
  (text) => `(${text})`,
)

/** A reference split at a random step: a local holds the first part, and an output applies the rest. */
const references = fc
  .tuple(
    fc.constantFrom('ONE', 'ONE[*]', 'MANY[1]', 'MANY[*]', 'MANY.*'),
    fc.constantFrom(...PATHS),
    fc.iterator(access, { minLength: Infinity }),
    fc.nat(8),
    wrappers,
  )
  .map(([instance, path, accesses, splitIndex, wrapText]) => {
    const steps = `.${path}`.match(/\.\w+|\[\]/g).map((step) => (step === '[]' ? accesses.next().value : step))
    if (instance === 'MANY.*')
      return { localValue: 'null', renderOutput: () => `MANY.*${steps.join('').replace(/\[[0*]\]/g, '.0')}[1]` }
    const localValue = instance + steps.slice(0, splitIndex).join('')
    if (localValue.includes('*')) return { localValue: 'null', renderOutput: () => wrapText(instance + steps.join('')) }
    if (splitIndex % 2 === 0 && steps[splitIndex]?.match(/^\.\D/))
      return {
        localValue: 'null',
        renderOutput: () => `[for x in [${localValue}] : x${steps.slice(splitIndex).join('')}]`,
      }
    return { localValue: wrapText(localValue), renderOutput: (name) => name + steps.slice(splitIndex).join('') }
  })

/** Returns the outputs that Terraform plans for `text`, with locals in place of the clusters. */
function planOutputs(text, renderCluster) {
  const directory = createWorkspaceDirectory({
    'clusters.tf': `locals {\n one = ${renderCluster(1)}\n many = [${renderCluster(2)}, ${renderCluster(3)}]\n}\n`,
  })
  writeFileSync(join(directory, 'main.tf'), text.replaceAll('azurerm_kubernetes_cluster.', 'local.'))
  expect(runTerraformCommand(directory, [], 'plan', '-out=plan')).toMatchObject({ status: 0 })
  return JSON.parse(runTerraformCommand(directory, [], 'show', '-json', 'plan').output.trim()).planned_values.outputs
}

test('Terraform gives the same value for every rewritten reference', async () => {
  const samples = await fc.sample(references, { seed: 7, numRuns: 600 })
  const before = expandClusterNames(
    samples
      .map(
        ({ localValue, renderOutput }, index) =>
          `locals { l${index} = ${localValue} }\noutput "o${index}" { value = ${renderOutput(`local.l${index}`)} }\n`,
      )
      .join(''),
  )
  const { 'main.tf': after } = await applyClusterChanges({ 'clusters.tf': CLUSTERS, 'main.tf': before })
  const listOutputValues = (outputs) => Object.entries(outputs).map(([name, { value }]) => [name, value])
  expect(listOutputValues(planOutputs(after, renderNewCluster))).toEqual(
    listOutputValues(planOutputs(before, (clusterNumber) => JSON.stringify(createOldCluster(clusterNumber)))),
  )
})
