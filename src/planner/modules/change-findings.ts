import { STATE_ONLY_TYPE_PATTERN } from '../../diff/state-only-types.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { Unknown } from '../../hcl/evaluator/value.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import { removeDuplicates } from '../../lists.ts'
import { ALL_RELEASES_RANGE } from '../../versions/ordinal.ts'
import { listResourceInstances, type ResourceInstance } from '../../workspace/instances/resource-instances.ts'
import type { Root } from '../../workspace/model.ts'
import {
  findOutermostRemoteNode,
  formatCallLabel,
  listOutermostRemoteNodes,
} from '../../workspace/modules/remote-nodes.ts'
import { listFeedingInputs } from '../../workspace/references/feeding-inputs.ts'
import type { EnvironmentInstanceChange } from '../base/change-findings.ts'
import { listChangeUnknownCauses } from '../findings/placeholder-dependence.ts'
import { createGapFinding, type RootFinding } from '../findings/root-findings.ts'

/** The instance of `root` that `change` affects. Undefined for a deletion. */
export function findChangedInstance(
  root: Root,
  { address, environment }: EnvironmentInstanceChange,
): ResourceInstance | undefined {
  const instances = listResourceInstances(
    root,
    root.environments.find(({ name }) => name === environment)!,
  )
  return instances.find((instance) => instance.address === address && instance.exists !== false)
}

/** Sets the `inputs` of each change in a registry or git module of `after`. */
export function withFeedingInputs(changes: EnvironmentInstanceChange[], after: Root): EnvironmentInstanceChange[] {
  if (listOutermostRemoteNodes(after.tree).length === 0) return changes
  return changes.map((change) => {
    const instance = findChangedInstance(after, change)
    if (instance?.node.module.installedFrom === undefined) return change
    const path = change.path.split('.').filter(Boolean)
    return { ...change, inputs: listFeedingInputs(instance.node, instance.resource, path) }
  })
}

/**
 * Returns a finding for each instance that a new module version updates in place or creates. `changes` are those that
 * nobody asked for, so they differ from the deployed behaviour although they destroy nothing.
 */
export function listBehaviourChangeFindings(changes: EnvironmentInstanceChange[], after: Root): RootFinding[] {
  const groups = Map.groupBy(
    changes.filter(({ action }) => action === 'update' || action === 'create'),
    ({ address }) => address,
  )
  return [...groups].flatMap(([address, group]): RootFinding | [] => {
    const [first] = group as [EnvironmentInstanceChange]
    const instance = findChangedInstance(after, first)
    if (!instance || STATE_ONLY_TYPE_PATTERN.test(instance.resource.type)) return []
    const paths = removeDuplicates(group.flatMap(({ path }) => path || []))
    const inputs = removeDuplicates(group.flatMap((change) => change.inputs ?? []))
    const isCertain = group.some(({ action, isCertain }) =>
      action === 'create' ? instance.exists === true : isCertain,
    )
    const effect = paths.length > 0 ? `change ${formatTruncatedList(paths)} of ${address}` : `create ${address}`
    const isInModule = instance.node.module.installedFrom !== undefined
    const label = isInModule ? formatCallLabel(findOutermostRemoteNode(instance.node)) : 'a module'
    const declaration = instance.resource.declarations[0]!
    const finding = createGapFinding(
      {
        kind: 'module-changes-deployment',
        scope: { kind: 'resource', name: address },
        reason: `The new version of ${label} ${isCertain ? 'would' : 'may'} ${effect}`,
        nextStep: `${inputs.length > 0 ? `Set ${formatTruncatedList(inputs)} to keep what is deployed. ` : ''}If the change is intended, waive module-changes-deployment for the address.`,
        location: first.location ?? getSpanLocation(declaration.file, declaration.block),
      },
      [ALL_RELEASES_RANGE],
    )
    const environments = removeDuplicates(group.map(({ environment }) => environment))
    const unknownCauses = group.flatMap((change) =>
      change.action === 'create' && instance.exists instanceof Unknown
        ? instance.exists.causes
        : listChangeUnknownCauses(change),
    )
    return {
      ...finding,
      environments,
      inputs,
      isCertain,
      unknownCauses,
      isSettledByTrial: !isCertain && !!instance.resource.subject,
    }
  })
}
