import type { FileLocation } from '../../errors.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import { findInputShape, hasCompatibleKind, type InputShape } from '../../rewrite/module-inputs/input-shapes.ts'
import { formatInputPath, resolveMovedPath } from '../../rewrite/module-inputs/operations.ts'
import {
  parseResourceAddress,
  printResourceAddress,
  printAddressWithoutKeys,
} from '../../workspace/instances/address.ts'
import { formatCallLabel, locateRemoteCall } from '../../workspace/modules/remote-nodes.ts'
import { getCallNode } from './call-inputs.ts'
import type { ModuleCallUpgrade, ModuleManualStep } from './model.ts'
import { getDifferenceGroupKey, listInputValues } from './outcome-queries.ts'
import { listAffectedDifferences, listMissingShapes } from './plan-operations.ts'
import { listOrphanedShapes } from './relocate-inputs.ts'
import { containsSample } from './scenarios.ts'
import type { ComparisonOutcome, ComparisonSetup, VersionDifference } from './version-comparison.ts'

/** Returns the location of the first of the inputs `names` in the user's files, or else that of the call. */
export function locateInput({ workingRoot, address }: ModuleCallUpgrade, names: string[] = []): FileLocation {
  return locateRemoteCall(workingRoot, getCallNode(workingRoot, address), names)
}

function formatInstanceAddress({ scenarioIndex, address }: VersionDifference, { scenarios }: ComparisonSetup): string {
  const steps = [...scenarios[scenarioIndex]!.instance.steps, ...parseResourceAddress(address)]
  return containsSample(address) ? printAddressWithoutKeys(steps) : printResourceAddress(steps)
}

/** Describes `differences` without their values, which may be secrets. */
function describeDifferences(differences: VersionDifference[], setup: ComparisonSetup): string {
  const effects = groupByKey(differences, getDifferenceGroupKey).map((group) => {
    const { action, path, previousType } = group[0]
    const addresses = formatTruncatedList(
      removeDuplicates(group.map((difference) => formatInstanceAddress(difference, setup))),
    )
    if (previousType) return `change ${addresses}, which was of the type ${previousType}`
    return path ? `change ${path} of ${addresses}` : `${action} ${addresses}`
  })
  return formatTruncatedList(removeDuplicates(effects))
}

function createOrphanStep(
  shape: InputShape,
  setup: ComparisonSetup,
  outcome: ComparisonOutcome,
): ModuleManualStep | [] {
  const { upgrade } = setup.scenarios[0]!
  const path = resolveMovedPath(shape.path, outcome.operations)
  const newShape = findInputShape(setup.newShapes, path)
  const name = formatInputPath(shape.path)
  const subject = `The new version of ${formatCallLabel(upgrade)}`
  const commonFields = { names: [name], location: locateInput(upgrade, [shape.path[0]!]) }
  const hasValue = listInputValues(outcome, path).some((value) => value !== undefined && value !== null)
  if (newShape && hasValue && !hasCompatibleKind(shape, newShape)) {
    const [reason, nextStep] = [`${subject} takes another type for the input ${name}.`, `Convert ${name} to that type.`]
    return { ...commonFields, kind: 'rejected-input', effect: 'invalid', isCertain: true, reason, nextStep }
  }

  const differences = listAffectedDifferences(shape, outcome).filter(
    ({ scenarioIndex }) => setup.scenarios[scenarioIndex]!.instance.exists,
  )
  // Terraform refuses an unknown argument. It drops an unknown attribute, and Terragrunt an unknown input.
  const isInvalid = !newShape && path.length === 1 && upgrade.address !== ''
  if (!isInvalid && differences.length === 0) return []
  const isDifferenceCertain = differences.some(
    ({ isCertain, requiredEvidence, scenarioIndex, previousType }) =>
      !previousType &&
      (isCertain ?? requiredEvidence === 'static-diff') &&
      !setup.scenarios[scenarioIndex]!.sampledNames.has(shape.path[0]!),
  )
  const isDestructive = differences.some(({ action }) => action !== 'create' && action !== 'update')
  const consequence =
    differences.length > 0
      ? `, and without it ${isDifferenceCertain ? 'would' : 'may'} ${describeDifferences(differences, setup)}`
      : ''
  return {
    ...commonFields,
    kind: 'removed-input',
    effect: isInvalid ? 'invalid' : isDestructive ? 'replace' : 'silent-change',
    isCertain: isInvalid || isDifferenceCertain,
    reason: `${subject} ${newShape ? 'does not pass on the' : 'has no'} input ${name}${consequence}.`,
    nextStep: `No edit was found that keeps its effect. Replace ${name} by hand, or remove it if the change is intended.`,
  }
}

/** Lists the inputs that are left to a person once the operations of `outcome` are applied. */
export function listInputManualSteps(setup: ComparisonSetup, outcome: ComparisonOutcome): ModuleManualStep[] {
  const { oldShapes, newShapes, scenarios } = setup
  const { upgrade } = scenarios[0]!
  const subject = `The new version of ${formatCallLabel(upgrade)}`
  const invalidFields = { effect: 'invalid', isCertain: true } as const
  // A unit may get an input that the old version required too from a source that is not read, such as a pipeline.
  const missingPaths = listMissingShapes(outcome, newShapes)
    .map(({ path }) => path)
    .filter((path) => upgrade.address !== '' || !findInputShape(oldShapes, path)?.isRequired)
  return [
    ...listOrphanedShapes(oldShapes, outcome, newShapes).flatMap((shape) => createOrphanStep(shape, setup, outcome)),
    ...missingPaths.map((path): ModuleManualStep => ({
      ...invalidFields,
      kind: 'required-input',
      names: [formatInputPath(path)],
      reason: `${subject} requires the input ${formatInputPath(path)}.`,
      nextStep: `Set ${formatInputPath(path)} to the value that is deployed.`,
      location: locateInput(upgrade, [path[0]!]),
    })),
    ...outcome.failedChecks.map(({ condition, inputNames: names }): ModuleManualStep => ({
      ...invalidFields,
      kind: 'rejected-input',
      names,
      reason: `${subject} refuses ${names.length > 0 ? `the value of ${formatTruncatedList(names)}` : 'these inputs'}.`,
      nextStep: `Meet its condition: ${condition}`,
      location: locateInput(upgrade, names),
    })),
  ]
}
