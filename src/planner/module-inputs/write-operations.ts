import { UserError } from '../../errors.ts'
import { getOwnProperty, isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isOpenObject, isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import type { FileEdit } from '../../rewrite/file-edit.ts'
import { createCallEdits, createInheritedInputEdits, createUnitEdits } from '../../rewrite/module-inputs/call-editor.ts'
import type { InputShape } from '../../rewrite/module-inputs/input-shapes.ts'
import type { PathFacts } from '../../rewrite/module-inputs/literal-editor.ts'
import {
  ANY_ELEMENT,
  applyOperationToValues,
  type InputOperation,
  type InputPath,
  listOperationInputs,
} from '../../rewrite/module-inputs/operations.ts'
import type { Root } from '../../workspace/model.ts'
import { findUnitFile } from '../../workspace/modules/module-queries.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import type { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import { listWorkingInputs } from './authored-inputs.ts'
import { getCallNode, listCallInstances } from './call-inputs.ts'
import type { ModuleCallUpgrade } from './model.ts'
import { listInputValues } from './outcome-queries.ts'
import type { ComparisonSetup } from './version-comparison.ts'

function getPathFacts(inputs: ValueObject[], path: InputPath, hasGuessedAttributes: boolean): PathFacts {
  const values = listInputValues({ inputs }, path)
  return {
    mayBePresent: values.some((value) => value !== undefined),
    mayBeAbsent: hasGuessedAttributes || values.includes(undefined),
    mayBeNull: values.includes(null),
    isList: values.some(Array.isArray),
  }
}

function loadEditedRoot(overlay: WorkspaceOverlay, edits: FileEdit[]): Root {
  const candidate = overlay.clone()
  candidate.apply(edits)
  return candidate.getRoot(0)
}

/**
 * Applies `operations` to the files of `overlay`, whose roots are the `after` roots of the scenarios' upgrades. Returns
 * those that changed a file. One whose edit would break the syntax is skipped.
 */
export function writeOperations(
  overlay: WorkspaceOverlay,
  { scenarios }: ComparisonSetup,
  operations: InputOperation[],
): InputOperation[] {
  const { upgrade, environment } = scenarios[0]!
  let inputs = scenarios.map(({ newInputs }) => newInputs)
  const hasGuessedAttributes = scenarios.some((scenario) => scenario.hasGuessedAttributes)
  const localizedNames = new Set<string>()
  const createEdits = (operation: InputOperation): FileEdit[] => {
    const getFacts = (path: InputPath): PathFacts => getPathFacts(inputs, path, hasGuessedAttributes)
    if (upgrade.address) return createCallEdits(getCallNode(overlay.getRoot(0), upgrade.address), operation, getFacts)
    for (const name of operation.kind === 'remove' ? [] : listOperationInputs(operation)) {
      const includeLabel = environment.variables.get(name)?.includeLabel
      const file = findUnitFile(overlay.getRoot(0))
      if (!file || includeLabel === undefined || localizedNames.has(name)) continue
      localizedNames.add(name)
      overlay.apply(createInheritedInputEdits(file, name, includeLabel))
    }
    const file = findUnitFile(overlay.getRoot(0))
    return file ? createUnitEdits(file, operation, getFacts) : []
  }
  return operations.filter((operation) => {
    const edits = createEdits(operation)
    inputs = inputs.map((values) => applyOperationToValues(values, operation))
    const isWritable = edits.length > 0 && !(catchUserError(() => loadEditedRoot(overlay, edits)) instanceof UserError)
    if (isWritable) overlay.apply(edits)
    return isWritable
  })
}

/** Whether the module reads the same from both values. An unknown value may be any value. */
function isEquivalentInput(
  expected: Value | undefined,
  actual: Value | undefined,
  shape: InputShape | undefined,
): boolean {
  // An expression that is an error is unknown too.
  if (actual instanceof Unknown) return expected === undefined || !isWhollyKnown(expected)
  if (expected instanceof Unknown) return actual !== undefined
  if (expected === undefined || actual === undefined || expected === null || actual === null)
    return (
      expected === actual ||
      (shape?.parent?.type.kind === 'object' && shape.path.length > 1 && (expected ?? null) === (actual ?? null))
    )
  if (typeof expected !== 'object' || typeof actual !== 'object') return String(expected) === String(actual)
  if (isOpenObject(expected) || isOpenObject(actual)) return true
  const [expectedParts, actualParts] = [expected, actual].map((value) =>
    isValueObject(value) ? value : { ...value },
  ) as [ValueObject, ValueObject]
  const hasNamedParts = shape !== undefined && shape.children.size > 0 && !shape.children.has(ANY_ELEMENT)
  const names = hasNamedParts ? [...shape.children.keys()] : Object.keys({ ...expectedParts, ...actualParts })
  return names.every((name) =>
    isEquivalentInput(
      getOwnProperty(expectedParts, name),
      getOwnProperty(actualParts, name),
      shape?.children.get(hasNamedParts ? name : ANY_ELEMENT),
    ),
  )
}

/** Evaluates the edited files, and lists the inputs that do not have the values which `operations` should give them. */
export function listMiswrittenInputs(
  overlay: WorkspaceOverlay,
  upgrades: ModuleCallUpgrade[],
  newShapes: InputShape,
  operations: InputOperation[],
): string[] {
  const names = [...new Set(operations.flatMap(listOperationInputs))]
  return upgrades.flatMap((upgrade, rootIndex) => {
    const { workingRoot, address } = upgrade
    const editedRoot = overlay.getRoot(rootIndex)
    return workingRoot.environments.flatMap((_environment, environmentIndex) => {
      const editedInstances = listCallInstances(editedRoot, editedRoot.environments[environmentIndex]!, address)
      return listWorkingInputs(upgrade, environmentIndex).flatMap((inputs, index) => {
        const expected = operations.reduce(applyOperationToValues, inputs)
        const actual = editedInstances[index]?.inputs ?? {}
        return names.filter((name) => {
          const shape = newShapes.children.get(name)
          // Terraform refuses an undeclared argument, and Terragrunt passes none.
          if (!shape) return address !== '' && Object.hasOwn(expected, name) !== Object.hasOwn(actual, name)
          return !isEquivalentInput(getOwnProperty(expected, name), getOwnProperty(actual, name), shape)
        })
      })
    })
  })
}
