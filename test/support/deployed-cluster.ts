import { PROVIDERS_ID } from './migrations.ts'

export const CLUSTER_ID = `${PROVIDERS_ID}/Microsoft.ContainerService/managedClusters/shop`
const POOL = {
  name: 'main',
  vmSize: 'Standard_D4s_v3',
  count: 1,
  mode: 'System',
  type: 'VirtualMachineScaleSets',
  osDiskType: 'Managed',
  scaleDownMode: 'Delete',
}

/** What Resource Manager returns for the cluster of `renderClusterBlock`. */
export const CLUSTER_RESOURCES = {
  [CLUSTER_ID]: {
    location: 'northeurope',
    identity: { type: 'SystemAssigned' },
    sku: { tier: 'Free' },
    properties: {
      ...{ dnsPrefix: 'shop', enableRBAC: true, agentPoolProfiles: [POOL], supportPlan: 'KubernetesOfficial' },
      autoUpgradeProfile: { nodeOSUpgradeChannel: 'SecurityPatch' },
      networkProfile: { networkPlugin: 'azure', loadBalancerSku: 'standard', outboundType: 'loadBalancer' },
    },
  },
  [`${CLUSTER_ID}/listClusterUserCredential`]: { kubeconfigs: [] },
  [`${CLUSTER_ID}/accessProfiles/clusterUser/listCredential`]: { properties: {} },
}
