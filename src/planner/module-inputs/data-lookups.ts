import { diffInstances } from '../../diff/instances.ts'
import { Unknown } from '../../hcl/evaluator/value.ts'
import { createDataLookup } from '../../rewrite/module-inputs/data-lookup.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { isAddressInModule } from '../../workspace/modules/remote-nodes.ts'
import type { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import { findInputAssignment, getCallNode } from './call-inputs.ts'
import { locateInput } from './manual-steps.ts'
import type { ModuleCallChange, ModuleCallUpgrade } from './model.ts'
import { listAffectedDifferences, listMissingShapes } from './plan-operations.ts'
import type { ComparisonOutcome, ComparisonSetup, VersionDifference } from './version-comparison.ts'

/** Returns `data.TYPE.NAME.ATTRIBUTE` if the old value of the argument is unknown because of that attribute alone. */
function findDataReference({ values }: VersionDifference): string | undefined {
  const [cause, ...otherCauses] = values?.before instanceof Unknown ? values.before.causes : []
  return otherCauses.length === 0 ? cause?.name.match(/^data(\.[\w-]+){3}$/)?.[0] : undefined
}

/** Whether the argument of `difference` differs from the deployed one in any root and environment of `overlay`. */
function hasDifference(
  overlay: WorkspaceOverlay,
  upgrades: ModuleCallUpgrade[],
  difference: VersionDifference,
  target: ReleaseOrdinal,
): boolean {
  return upgrades.some(({ before, address: callAddress }, rootIndex) => {
    const root = overlay.getRoot(rootIndex)
    return before.environments
      .flatMap((environment, index) =>
        diffInstances({ root: before, environment }, { root, environment: root.environments[index]! }, target),
      )
      .some(
        ({ address, path }) =>
          path === difference.path && isAddressInModule(address, callAddress) && address.endsWith(difference.address),
      )
  })
}

/**
 * Sets each newly required input whose value the old version read from a data source, by declaring that data source
 * beside the call. In the returned outcome, the input is set and the arguments that it feeds no longer differ.
 */
export function writeDataLookups(
  overlay: WorkspaceOverlay,
  upgrades: ModuleCallUpgrade[],
  { newShapes, target }: ComparisonSetup,
  base: ComparisonOutcome,
): { outcome: ComparisonOutcome; changes: ModuleCallChange[] } {
  const changes: ModuleCallChange[] = []
  let outcome = base
  const upgrade = upgrades[0]!
  const { before, address } = upgrade
  const missingShapes =
    address === '' ? [] : listMissingShapes(outcome, newShapes).filter(({ path }) => path.length === 1)
  for (const shape of missingShapes) {
    const name = shape.path[0]!
    if (findInputAssignment(upgrade.workingRoot, address, name)) continue
    const difference = listAffectedDifferences(shape, outcome).find(findDataReference)
    const lookup =
      difference &&
      createDataLookup(
        getCallNode(before, address),
        getCallNode(overlay.getRoot(0), address),
        name,
        findDataReference(difference)!,
      )
    if (!difference || !lookup) continue
    const candidate = overlay.clone()
    candidate.apply(lookup.edits)
    if (hasDifference(candidate, upgrades, difference, target)) continue
    overlay.apply(lookup.edits)
    changes.push({
      kind: 'set-input',
      description: `Set ${name} = ${lookup.reference}`,
      location: locateInput(upgrade),
    })
    outcome = {
      ...outcome,
      inputs: outcome.inputs.map((values) => ({ ...values, [name]: difference.values!.before })),
      differences: outcome.differences.filter((other) => findDataReference(other) !== findDataReference(difference)),
    }
  }
  return { outcome, changes }
}
