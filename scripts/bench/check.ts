import { statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Report } from '../../src/planner/result.ts'
import { STATE_FILE } from '../../src/workspace/files/file-names.ts'
import { EXIT_CODES } from '../../src/commands/shared/exit-codes.ts'
import { createCliProbe } from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { UPGRADE } from './generate/repository.ts'
import { generateConvergedState, repeatStateInstances, SUBSCRIPTION_ID } from './generate/state.ts'
import { assertOutput, type BenchmarkCase } from './measure.ts'

const MIN_PLAN_BYTES = 50e6
const JSON_FILE = 'plan.json'

/** With `isChanged`, every cluster and pool gets a new tag, and the first pool a new VM size. */
function renderFleet(clusterCount: number, isChanged: boolean): string {
  const tags = `{ revision = "${Number(isChanged)}" }`
  return `terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "${UPGRADE.target}" }
  }
}

provider "azurerm" {
  features {}
}

resource "azurerm_kubernetes_cluster" "fleet" {
  count               = ${clusterCount}
  name                = "cluster-\${count.index}"
  location            = "westeurope"
  resource_group_name = "fleet"
  dns_prefix          = "fleet"
  tags                = ${tags}

  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D4s_v5"
    node_count = 3
  }

  identity {
    type = "SystemAssigned"
  }

  api_server_access_profile {
    authorized_ip_ranges = ["203.0.113.0/24"]
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "fleet" {
  count                       = ${clusterCount}
  name                        = "apps"
  kubernetes_cluster_id       = "\${local.id_prefix}/cluster-\${count.index}"
  vm_size                     = count.index == 0 && ${isChanged} ? "Standard_D8s_v5" : "Standard_D4s_v5"
  node_count                  = 3
  temporary_name_for_rotation = "rotation"
  tags                        = ${tags}
}

# A reference to the clusters would make planning quadratic in their number.
locals {
  id_prefix = "${SUBSCRIPTION_ID}/resourceGroups/fleet/providers/Microsoft.ContainerService/managedClusters"
}
`
}

export async function prepareCheckCases(fixtures: BenchmarkFixtures): Promise<BenchmarkCase[]> {
  const directory = await fixtures.createEmptyTerraformDirectory([UPGRADE.target])
  const writeFile = (name: string, text: string): void => writeFileSync(join(directory.path, name), text)
  writeFile('main.tf', renderFleet(1, false))
  const state = await generateConvergedState(directory)
  /** Saves the plan and its JSON, and returns the size of the latter in bytes. */
  const savePlan = async (clusterCount: number): Promise<number> => {
    writeFile('main.tf', renderFleet(clusterCount, true))
    writeFile(
      STATE_FILE,
      repeatStateInstances(state, clusterCount, (index) => `cluster-${index}`),
    )
    await directory.savePlan()
    writeFile(JSON_FILE, (await directory.showPlan()).stdout)
    return statSync(join(directory.path, JSON_FILE)).size
  }
  const bytesPerCluster = (await savePlan(2)) - (await savePlan(1))
  const clusterCount = Math.ceil(MIN_PLAN_BYTES / bytesPerCluster)
  const byteCount = await savePlan(clusterCount)
  assertOutput(byteCount >= MIN_PLAN_BYTES, `a plan of ${MIN_PLAN_BYTES} bytes`, String(byteCount))
  const isComplete = (stdout: string): boolean => {
    const { plan, roots } = JSON.parse(stdout) as Report
    const blockingIds = roots[0]!.findings.flatMap(({ id, impact }) => (impact === 'unsafe' ? id : []))
    return plan?.otherChanges.length === 2 * clusterCount - 1 && blockingIds.join() === 'node-pool-rebuilt'
  }
  const probe = createCliProbe(fixtures, {
    args: ['check', JSON_FILE, '--format', 'json'],
    cwd: directory.path,
    exitCodes: [EXIT_CODES.rejected],
    isComplete,
  })
  return [
    { label: 'check', probe },
    { label: '`terraform show -json` producing it', probe: () => directory.showPlan() },
  ]
}
