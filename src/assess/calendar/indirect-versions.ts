// Kubernetes versions that a configuration determines without giving a known value to the version argument.
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import type { Unknown } from '../../hcl/evaluator/value.ts'
import type { DeployedInstance } from '../../rewrite/draft/block-instances.ts'
import { formatKubernetesVersion, parseKubernetesVersion } from '../../versions/kubernetes-version.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { listInstancesOfType } from '../instance-references.ts'
import { findAzapiValue } from '../rules/condition/azapi.ts'

const VERSIONS_DATA_SOURCE = 'data.azurerm_kubernetes_service_versions'

/** If `value` is the `latest_version` of a data source, returns the minor that its `version_prefix` names. */
export function findMinorOfLatestVersion({ causes }: Unknown, reader: DeployedInstance): string | undefined {
  if (causes.length !== 1 || !causes[0]!.name.endsWith('.latest_version')) return undefined
  const source = listInstancesOfType(reader, VERSIONS_DATA_SOURCE).find(
    ({ address }) => causes[0]!.name === `${address}.latest_version`,
  )
  const expression = source && getMergedAttribute(source.resource, 'version_prefix')?.attribute.value
  const prefix = expression && evaluateExpression(expression, source.scope)
  const version = parseKubernetesVersion(typeof prefix === 'string' ? prefix.replace(/\.$/, '') : prefix)
  return version && `1.${version.minor}`
}

/** Returns the version that an azapi resource writes to `cluster`. Modules do so while they ignore `kubernetes_version`. */
export function findAzapiVersion(cluster: DeployedInstance): string | undefined {
  const version = parseKubernetesVersion(findAzapiValue(cluster, 'properties.kubernetesVersion'))
  return version && formatKubernetesVersion(version)
}
