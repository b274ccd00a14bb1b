import type { InstanceChange } from '../../diff/instance-change.ts'
import { diffInstances } from '../../diff/instances.ts'
import type { RootSnapshot } from '../../diff/match-instances.ts'
import { STATE_ONLY_TYPE_PATTERN } from '../../diff/state-only-types.ts'
import { isValueObject, type ValueObject } from '../../hcl/evaluator/value.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { type InputShape, listDescendantShapes, traceInputShapes } from '../../rewrite/module-inputs/input-shapes.ts'
import type { ResourceMove } from '../../rewrite/module-inputs/moved-blocks.ts'
import {
  applyOperationToValues,
  type InputOperation,
  listValuesAtPath,
  type MoveOperation,
  updateAtPath,
} from '../../rewrite/module-inputs/operations.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { parseResourceAddress, printResourceAddress } from '../../workspace/instances/address.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Environment, Root, StateInstance } from '../../workspace/model.ts'
import { mapModuleTree } from '../../workspace/modules/map-module-tree.ts'
import { getCallNode } from './call-inputs.ts'
import type { ModuleCallUpgrade } from './model.ts'
import { type FailedCheck, listFailedChecks } from './module-checks.ts'
import { findResourceMoves, mergeInstanceMoves, selectWritableMoves, withMovedBlocks } from './resource-moves.ts'
import { listScenarios, type Scenario } from './scenarios.ts'
import { translateInstalledModules } from './translate-modules.ts'

/** A change that the new version makes in one scenario. `address` is relative to the module. */
export interface VersionDifference extends InstanceChange {
  scenarioIndex: number
  type: string
}

/** The result of applying `operations` to the inputs. */
export interface ComparisonOutcome {
  operations: InputOperation[]
  /** The inputs of each scenario. */
  inputs: ValueObject[]
  /** The new version in each scenario, with `moves`. */
  snapshots: RootSnapshot[]
  moves: ResourceMove[]
  differences: VersionDifference[]
  failedChecks: FailedCheck[]
  /** Zero if nothing differs. */
  cost: number
}

/** One deletion outweighs any number of changed arguments, which become visible only once the instance is kept. */
const COST_BY_ACTION = { delete: 1e6, replace: 100, rotate: 100, expose: 100, update: 100, create: 1 }

/** Returns the module at `address` as a root of its own, whose variables are the inputs of the call. */
function isolateModule(root: Root, address: string): Root {
  const tree = mapModuleTree(getCallNode(root, address), (module) => ({
    ...module,
    installedFrom: module.installedFrom ?? module.directory,
    unitFiles: undefined,
  }))
  return { ...root, tree, environments: [], gaps: [] }
}

function withInputs(environment: Omit<Environment, 'variables'>, inputs: ValueObject): Environment {
  return { ...environment, variables: new Map(Object.entries(inputs).map(([name, value]) => [name, { value }])) }
}

/** An instance that the state lacks gets an empty object, so that its configuration is still compared. */
function createScenarioEnvironment(
  oldRoot: Root,
  { upgrade, environment, instance, oldInputs }: Scenario,
): Environment {
  const statelessEnvironment = withInputs({ name: environment.name, workspace: environment.workspace }, oldInputs)
  if (!environment.state) return statelessEnvironment
  const deployedByAddress = new Map(
    listResourceInstances(upgrade.before, environment).map(({ address, deployed }) => [address, deployed?.[0]]),
  )
  const instances = listResourceInstances(oldRoot, statelessEnvironment).map(({ address }): [string, StateInstance] => {
    const attributes =
      deployedByAddress.get(printResourceAddress([...instance.steps, ...parseResourceAddress(address)])) ?? {}
    return [address, { address, attributes }]
  })
  return { ...statelessEnvironment, state: { document: {}, instances: new Map(instances) } }
}

/** A required attribute is null until an operation sets it, so that an object can be built one attribute at a time. */
function fillRequiredAttributes(inputs: ValueObject, shapes: InputShape): ValueObject {
  const attributes = listDescendantShapes(shapes).filter(({ isRequired, path }) => isRequired && path.length > 1)
  return attributes.reduce(
    (filledInputs, { path }) =>
      updateAtPath(filledInputs, path.slice(0, -1), (parent) =>
        isValueObject(parent) ? { [path.at(-1)!]: null, ...parent } : parent,
      ) as ValueObject,
    inputs,
  )
}

export interface ComparisonSetup {
  scenarios: Scenario[]
  /** The old version, written for `target`, with an environment for each scenario. */
  oldRoot: Root
  newRoot: Root
  oldShapes: InputShape
  newShapes: InputShape
  target: ReleaseOrdinal
}

export function createComparisonSetup(
  matrix: Matrix,
  upgrades: ModuleCallUpgrade[],
  target: ReleaseOrdinal,
): ComparisonSetup {
  const { before, after, address } = upgrades[0]!
  const [deployedRoot, newRoot] = [isolateModule(before, address), isolateModule(after, address)]
  const newShapes = traceInputShapes(newRoot.tree)
  const shapes: [InputShape, InputShape] = [traceInputShapes(deployedRoot.tree), newShapes]
  const scenarios = upgrades.flatMap((upgrade) => listScenarios(upgrade, shapes))
  const environments = scenarios.map((scenario) => createScenarioEnvironment(deployedRoot, scenario))
  const current = Math.min(...upgrades.map((upgrade) => upgrade.current))
  const oldRoot = translateInstalledModules(matrix, { ...deployedRoot, environments }, current, target)
  return { scenarios, oldRoot, newRoot, oldShapes: traceInputShapes(oldRoot.tree), newShapes, target }
}

/** Returns `setup` for a caller whose inputs `operation` has changed, in the first scenario that it affects. */
export function createProbeSetup(setup: ComparisonSetup, operation: MoveOperation): ComparisonSetup {
  const index = setup.scenarios.findIndex(({ oldInputs }) =>
    listValuesAtPath(oldInputs, operation.from).some((value) => value !== undefined),
  )
  const scenario = setup.scenarios.at(index)!
  const oldInputs = applyOperationToValues(scenario.oldInputs, operation)
  const newInputs = applyOperationToValues(scenario.newInputs, operation)
  const environment = { ...withInputs(setup.oldRoot.environments.at(index)!, oldInputs), state: undefined }
  return {
    ...setup,
    scenarios: [{ ...scenario, oldInputs, newInputs }],
    oldRoot: { ...setup.oldRoot, environments: [environment] },
  }
}

function listDifferences({ oldRoot, target }: ComparisonSetup, snapshots: RootSnapshot[]): VersionDifference[] {
  return snapshots.flatMap((snapshot, scenarioIndex) =>
    diffInstances({ root: oldRoot, environment: oldRoot.environments[scenarioIndex]! }, snapshot, target).map(
      (change) => ({
        ...change,
        scenarioIndex,
        type: parseResourceAddress(change.address).at(-1)!.name.split('.')[0]!,
      }),
    ),
  )
}

/** A check that fails for a sample, or in the old version too, says nothing about the real values. */
function listNewFailedChecks(
  { oldRoot, scenarios }: ComparisonSetup,
  snapshots: RootSnapshot[],
  operations: InputOperation[],
): FailedCheck[] {
  const failedChecks = snapshots.flatMap(({ root, environment }, index) => {
    const sampledNames = new Set(scenarios[index]!.sampledNames)
    for (const operation of operations)
      if (operation.kind === 'move' && sampledNames.has(operation.from[0]!)) sampledNames.add(operation.to[0]!)
    const checks = scenarios[index]!.instance.exists ? listFailedChecks(root, environment) : []
    const oldChecks = checks.length > 0 ? listFailedChecks(oldRoot, oldRoot.environments[index]!) : []
    return checks.filter(
      ({ condition, inputNames }) =>
        !inputNames.some((name) => sampledNames.has(name)) && !oldChecks.some((check) => check.condition === condition),
    )
  })
  return removeDuplicatesByKey(failedChecks, ({ condition }) => condition)
}

/** Compares what the two versions deploy once `operations` are applied to the inputs of the new one. */
export function compareVersions(setup: ComparisonSetup, operations: InputOperation[]): ComparisonOutcome {
  const { scenarios, oldRoot, newRoot, newShapes, target } = setup
  const inputs = scenarios.map(({ newInputs }) => operations.reduce(applyOperationToValues, newInputs))
  let snapshots = inputs.map((values, index) => ({
    root: newRoot,
    environment: withInputs(oldRoot.environments[index]!, fillRequiredAttributes(values, newShapes)),
  }))
  let differences = listDifferences(setup, snapshots)
  const listTypes = (action: InstanceChange['action']): Set<string> =>
    new Set(differences.filter((difference) => difference.action === action).map(({ type }) => type))
  const hasUnknownCallKey = scenarios.some(({ instance }) => instance.steps.at(-1)?.isAnyKey)
  const instanceMoves =
    hasUnknownCallKey || listTypes('delete').isDisjointFrom(listTypes('create'))
      ? []
      : snapshots.flatMap((snapshot, index) =>
          findResourceMoves({ root: oldRoot, environment: oldRoot.environments[index]! }, snapshot, target),
        )
  const moves = selectWritableMoves(mergeInstanceMoves(instanceMoves, newRoot), snapshots)
  if (moves.length > 0) {
    const root = withMovedBlocks(newRoot, moves)
    snapshots = snapshots.map(({ environment }) => ({ root, environment }))
    differences = listDifferences(setup, snapshots)
  }
  differences = differences.filter(({ action, type }) => action !== 'create' || !STATE_ONLY_TYPE_PATTERN.test(type))
  const failedChecks = listNewFailedChecks(setup, snapshots, operations)
  const cost = differences.reduce((sum, { action }) => sum + COST_BY_ACTION[action], failedChecks.length)
  return { operations, inputs, snapshots, moves, differences, failedChecks, cost }
}
