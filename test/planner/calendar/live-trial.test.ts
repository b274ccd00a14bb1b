import { expect, test } from 'vitest'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { startResourceManager } from '../../support/resource-manager.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import {
  CLUSTER_ADDRESS,
  CLUSTER_ID,
  createTrialFixture,
  KUBENET_PROFILE,
  LEGACY_CLUSTER_ATTRIBUTES,
  renderCluster,
  renderStateFile,
  stubEnvironmentVariables,
} from '../../trial/support.ts'

const renderRoot = (versionArgument) =>
  renderVersionPin('1.44.0') + renderCluster({ body: `${versionArgument}\n${KUBENET_PROFILE}` })

test.each([
  ['1.35.1', 'safe'],
  ['1.37.1', 'unsafe kubernetes-downgrade'],
])('a live plan settles a first version of 1.36.1 for a cluster that Azure has on %s', async (deployed, expected) => {
  const cacheDirectory = createTemporaryDirectory()
  const { kubernetes_version, ...attributes } = LEGACY_CLUSTER_ATTRIBUTES
  const files = { 'main.tf': renderRoot(''), 'terraform.tfstate': renderStateFile({ [CLUSTER_ADDRESS]: attributes }) }
  // Install first, since the mock Resource Manager's proxy blocks every other request.
  const { runner, loadRoot } = await createTrialFixture(files, { azurerm: ['1.44.0'], cacheDirectory })
  await runner.findFirstInstallable(await loadRoot(), ['1.44.0'])
  const properties = {
    dnsPrefix: 'shop',
    kubernetesVersion: deployed,
    nodeResourceGroup: 'MC_shop',
    servicePrincipalProfile: { clientId: attributes.service_principal[0].client_id },
    agentPoolProfiles: [{ name: 'main', count: 1, vmSize: 'Standard_D2s_v3', type: 'VirtualMachineScaleSets' }],
    networkProfile: { networkPlugin: 'kubenet', loadBalancerSku: 'Basic' },
  }
  const azure = await startResourceManager({
    [CLUSTER_ID]: { location: 'westeurope', properties },
    [`${CLUSTER_ID}/accessProfiles/clusterUser/listCredential`]: { properties: {} },
  })
  stubEnvironmentVariables(azure.env)

  const change = { 'main.tf': renderRoot('kubernetes_version = "1.36.1"') }
  expect((await assessCommittedChange(files, change)).summary).toBe('needs-review kubernetes-version-unknown')
  const { summary, candidate } = await assessCommittedChange(files, change, { trial: 'live', cacheDirectory })
  expect([candidate.evidence, summary]).toEqual(['live-plan', expected])
})
