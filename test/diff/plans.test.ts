import * as fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { assessCommittedChange } from '../support/assess-change.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { stubTerraformEnv } from '../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../support/upgrades.ts'

afterEach(() => vi.unstubAllEnvs())

const ARGUMENT_VALUES = {
  location: ['northeurope', 'North Europe', 'westeurope'],
  prefix: ['shop', 'store'],
  tier: ['Free', 'Standard'],
  tag: ['a', 'b'],
  size: ['Standard_D2s_v3', 'Standard_D4s_v3'],
  nodeCount: [1, 2],
  priority: ['Regular', 'Spot'],
  poolNames: [['a'], ['a', 'b']],
  addressSku: ['Standard', 'StandardV2'],
  idleTimeout: [4, 10],
}

const renderResources = (id, values) => `
resource "azurerm_kubernetes_cluster" "${id}" {
  name                = "${id}"
  location            = "${values.location}"
  resource_group_name = "shop"
  dns_prefix          = "${values.prefix}"
  sku_tier            = "${values.tier}"
  tags                = { team = "${values.tag}" }
  default_node_pool {
    name       = "main"
    vm_size    = "${values.size}"
    node_count = ${values.nodeCount}
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster_node_pool" "${id}" {
  for_each              = toset(${JSON.stringify(values.poolNames)})
  name                  = each.key
  kubernetes_cluster_id = azurerm_kubernetes_cluster.${id}.id
  vm_size               = "Standard_D2s_v3"
  priority              = "${values.priority}"
}
resource "azurerm_public_ip" "${id}" {
  name                    = "${id}"
  location                = "${values.location}"
  resource_group_name     = "shop"
  allocation_method       = "Static"
  sku                     = "${values.addressSku}"
  idle_timeout_in_minutes = ${values.idleTimeout}
}
`

const ACTIONS_BY_ID = { 'resource-replaced': 'replace', 'resource-deleted': 'delete', 'node-pool-rebuilt': 'rotate' }

test('the static diff predicts exactly the destructive actions of a real plan, on seeded random edits', async () => {
  stubTerraformEnv({ azurerm: ['4.74.0'] })
  const values = fc.record(
    Object.fromEntries(
      Object.entries(ARGUMENT_VALUES).map(([name, allowedValues]) => [name, fc.constantFrom(...allowedValues)]),
    ),
  )
  const editedNames = fc.subarray(Object.keys(ARGUMENT_VALUES), { minLength: 1, maxLength: 4 })
  const edits = await fc.sample(fc.tuple(values, values, editedNames), { seed: 20270108, numRuns: 40 })
  const renderFiles = (getValues) => ({
    'main.tf':
      renderVersionPin('4.74.0') +
      PROVIDER_BLOCK +
      edits.map((edit, index) => renderResources(`c${index}`, getValues(edit))).join(''),
  })
  const before = renderFiles(([original]) => original)
  const after = renderFiles(([original, other, names]) => ({
    ...original,
    ...Object.fromEntries(names.map((name) => [name, other[name]])),
  }))

  const { candidate, blockers } = await assessCommittedChange(before, after, { trial: 'offline' })
  const plannedActions = candidate.trials[0].changes
    .filter(({ action }) => Object.values(ACTIONS_BY_ID).includes(action))
    .map(({ address, action }) => `${address} ${action}`)
  const predictedActions = blockers.map(({ id, addresses }) => `${addresses} ${ACTIONS_BY_ID[id] ?? id}`)
  expect(plannedActions.length).toBeGreaterThan(10)
  expect(predictedActions.sort()).toEqual(plannedActions.sort())
})

test('a trial does not compare a new environment with the ref', async () => {
  stubTerraformEnv({ azurerm: ['4.74.0'] })
  const renderRoot = (name) =>
    `variable "name" {}\n${renderVersionPin('4.74.0')}${PROVIDER_BLOCK}${renderClusterBlock('', { name })}`
  const { summary, candidate } = await assessCommittedChange(
    { 'main.tf': renderRoot('var.name'), 'prod.tfvars': 'name = "a"' },
    {
      'main.tf': `variable "suffix" { default = "" }\n${renderRoot('"${var.name}${var.suffix}"')}`,
      'qa.tfvars': 'name = "b"\nsuffix = "2"',
    },
    { trial: 'offline' },
  )
  expect([summary, candidate.evidence]).toEqual(['safe', 'offline-plan'])
})
