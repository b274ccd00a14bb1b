import { Unknown, type ValueObject } from '../../hcl/evaluator/value.ts'
import { printExpression } from '../../hcl/printer/print.ts'
import { hasArrayPrefix } from '../../lists.ts'
import {
  applyOperationToValues,
  type InputOperation,
  type InputPath,
  listOperationInputs,
} from '../../rewrite/module-inputs/operations.ts'
import type { Root } from '../../workspace/model.ts'
import { findInputAssignment, listCallInstances } from './call-inputs.ts'
import type { ModuleCallUpgrade } from './model.ts'
import { isInputPresent } from './outcome-queries.ts'

/** The inputs of each instance of the call in the working tree, for the environment at `environmentIndex`. */
export function listWorkingInputs(
  { before, workingRoot, address }: ModuleCallUpgrade,
  environmentIndex: number,
): ValueObject[] {
  const listInputs = (root: Root): ValueObject[] =>
    listCallInstances(root, root.environments[environmentIndex]!, address).map(({ inputs }) => inputs)
  if (address !== '' || before === workingRoot) return listInputs(workingRoot)
  // A unit has no value for an input that its module does not declare, so the deployed value stands in.
  const undeclaredEntries = Object.entries(listInputs(before)[0]!).filter(
    ([name]) => !workingRoot.tree.module.variables.has(name) && workingRoot.terragruntSource!.inputNames.includes(name),
  )
  return [{ ...Object.fromEntries(undeclaredEntries), ...listInputs(workingRoot)[0]! }]
}

function listAllWorkingInputs(upgrade: ModuleCallUpgrade): ValueObject[] {
  return upgrade.workingRoot.environments.flatMap((_environment, index) => listWorkingInputs(upgrade, index))
}

/** Lists the inputs whose expression or value differs between the deployed root and the working tree. */
export function listAuthoredInputs(upgrade: ModuleCallUpgrade): string[] {
  const { before, workingRoot, address } = upgrade
  if (before === workingRoot) return []
  const [oldInputs, newInputs] = [{ ...upgrade, workingRoot: before }, upgrade].map(listAllWorkingInputs) as [
    ValueObject[],
    ValueObject[],
  ]
  const serializeInput = (root: Root, inputs: ValueObject[], name: string): string => {
    const expression = address ? findInputAssignment(root, address, name)?.attribute.value : undefined
    const values = inputs.map((values) =>
      JSON.stringify(values[name], (_key, value: unknown) => (value instanceof Unknown ? { unknown: true } : value)),
    )
    return JSON.stringify([expression && printExpression(expression), [...new Set(values)]])
  }
  return [...new Set([...oldInputs, ...newInputs].flatMap(Object.keys))].filter(
    (name) => serializeInput(before, oldInputs, name) !== serializeInput(workingRoot, newInputs, name),
  )
}

/**
 * `operations` are planned for the deployed inputs. Returns those that the working tree still lacks, and that would
 * overwrite nothing in `authoredNames`.
 */
export function selectPendingOperations(
  upgrades: ModuleCallUpgrade[],
  authoredNames: ReadonlySet<string>,
  operations: InputOperation[],
): InputOperation[] {
  if (authoredNames.size === 0) return operations
  let inputs = upgrades.flatMap(listAllWorkingInputs)
  const isPresent = (path: InputPath): boolean => isInputPresent({ inputs }, path)
  const isPending = (operation: InputOperation): boolean => {
    if (!listOperationInputs(operation).some((name) => authoredNames.has(name))) return true
    if (operation.kind === 'move')
      return isPresent(operation.from) && !isPresent(operation.to) && !hasArrayPrefix(operation.to, operation.from)
    const { kind, path } = operation
    return kind === 'remove' ? isPresent(path) : path.length > 1 && isPresent(path.slice(0, -1)) && !isPresent(path)
  }
  return operations.filter((operation) => {
    if (!isPending(operation)) return false
    inputs = inputs.map((values) => applyOperationToValues(values, operation))
    return true
  })
}
