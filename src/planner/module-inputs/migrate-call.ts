import { loadLibrary } from '../../hcl/library.ts'
import { printExpression, printValue } from '../../hcl/printer/print.ts'
import type { SourceFile } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import { createReplacementEdit, type FileEdit } from '../../rewrite/file-edit.ts'
import { createGeneratedMovesEdit, createMovedBlockEdit } from '../../rewrite/module-inputs/moved-blocks.ts'
import { negateValue } from '../../rewrite/module-inputs/object-changes.ts'
import {
  formatInputPath,
  type InputOperation,
  listOperationInputs,
  parseInputName,
  resolveMovedPath,
} from '../../rewrite/module-inputs/operations.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import {
  type AddressStep,
  parseResourceAddress,
  printResourceAddress,
  withoutResourceKey,
} from '../../workspace/instances/address.ts'
import type { Module } from '../../workspace/model.ts'
import { findUnitFile, listTopLevelBlocks, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import type { Project } from '../project.ts'
import { listAuthoredInputs, selectPendingOperations } from './authored-inputs.ts'
import { getCallNode } from './call-inputs.ts'
import { writeDataLookups } from './data-lookups.ts'
import { listInputManualSteps, locateInput } from './manual-steps.ts'
import { OutputMatcher } from './match-outputs.ts'
import { migrateOutputs } from './migrate-outputs.ts'
import type { ModuleCallChange, ModuleCallMigration, ModuleCallUpgrade } from './model.ts'
import { planInputOperations, removeUnusedInputs } from './plan-operations.ts'
import { type ComparisonOutcome, type ComparisonSetup, createComparisonSetup } from './version-comparison.ts'
import { listMiswrittenInputs, writeOperations } from './write-operations.ts'

function describeOperation(operation: InputOperation, upgrade: ModuleCallUpgrade): ModuleCallChange {
  const location = locateInput(upgrade, listOperationInputs(operation))
  if (operation.kind !== 'move') {
    const name = formatInputPath(operation.path)
    return operation.kind === 'set'
      ? { kind: 'set-input', description: `Set ${name} = ${printValue(operation.value)}`, location }
      : { kind: 'remove-input', description: `Remove ${name}, which no longer has an effect`, location }
  }
  const [from, to] = [formatInputPath(operation.from), formatInputPath(operation.to)]
  if (operation.keepsSource) return { kind: 'set-input', description: `Set ${to} from ${from}`, location }
  const conversion = operation.conversion === negateValue ? ', negated' : operation.conversion ? ', converted' : ''
  const description = from === to ? `Convert the value of ${from}` : `Rename ${from} to ${to}${conversion}`
  return { kind: 'move-input', description, location }
}

/** Plans and writes the operations. An input whose text does not evaluate as planned is left as it is. */
function migrateInputs(
  project: Pick<Project, 'workspace'>,
  upgrades: ModuleCallUpgrade[],
  setup: ComparisonSetup,
  authoredNames: ReadonlySet<string>,
): { overlay: WorkspaceOverlay; outcome: ComparisonOutcome; changes: ModuleCallChange[] } {
  const uneditableNames = new Set<string>()
  const isAllowed = (operation: InputOperation): boolean =>
    !listOperationInputs(operation).some((name) => uneditableNames.has(name))
  for (;;) {
    const context = { ...setup, isAllowed }
    const planned = planInputOperations(context)
    const overlay = new WorkspaceOverlay(
      project.workspace,
      upgrades.map(({ after }) => after),
    )
    const plannedOperations = selectPendingOperations(upgrades, authoredNames, planned.operations)
    const writes = writeOperations(overlay, setup, plannedOperations)
    const lookups = writeDataLookups(overlay, upgrades, setup, planned)
    const outcome = removeUnusedInputs(lookups.outcome, context)
    const operations = selectPendingOperations(upgrades, authoredNames, outcome.operations)
    const removals = writeOperations(overlay, setup, operations.slice(plannedOperations.length))
    const miswrittenNames = listMiswrittenInputs(overlay, upgrades, setup.newShapes, operations)
    const changes = [...writes, ...removals].map((operation) => describeOperation(operation, upgrades[0]!))
    if (miswrittenNames.length === 0) return { overlay, outcome, changes: [...changes, ...lookups.changes] }
    for (const name of miswrittenNames) uneditableNames.add(name)
  }
}

function listMoveSources(module: Module): AddressStep[][] {
  return listTopLevelBlocks(module, 'moved').flatMap(({ block }) => {
    const from = block.body.attributes.find(({ name }) => name === 'from')?.value
    return from ? [parseResourceAddress(getLiteralString(from) ?? printExpression(from))] : []
  })
}

/** Whether both addresses name one instance, or `source` names the whole block of `address`. */
function isSameObject(source: AddressStep[], address: AddressStep[]): boolean {
  return [address, withoutResourceKey(address)].map(printResourceAddress).includes(printResourceAddress(source))
}

function writeMovedBlocks(
  overlay: WorkspaceOverlay,
  { scenarios }: ComparisonSetup,
  outcome: ComparisonOutcome,
): ModuleCallChange[] {
  const { upgrade } = scenarios[0]!
  // An object whose name no edit has restored is another object.
  const moves = outcome.moves.filter(
    ({ to }) =>
      !outcome.differences.some(
        ({ address, path, isCertain }) => address === printResourceAddress(to) && path === 'name' && isCertain,
      ),
  )
  const callSteps = removeDuplicatesByKey(
    scenarios.filter(({ instance }) => instance.exists).map(({ instance }) => instance.steps.slice(-1)),
    (steps) => steps,
  )
  const root = overlay.getRoot(0)
  const { caller } = getCallNode(root, upgrade.address)
  const declaration = caller?.call.declarations[0]
  const writtenSources = listMoveSources(caller?.node.module ?? root.tree.module)
  const callMoves = callSteps
    .flatMap((steps) => moves.map(({ from, to }) => ({ from: [...steps, ...from], to: [...steps, ...to] })))
    .filter(({ from }) => !writtenSources.some((source) => isSameObject(source, from)))
  if (callMoves.length === 0) return []
  overlay.apply([
    declaration
      ? createMovedBlockEdit(declaration, callMoves)
      : createGeneratedMovesEdit(findUnitFile(root)!, callMoves),
  ])
  return callMoves.map(({ from, to }) => ({
    kind: 'move-resource',
    description: `Move ${printResourceAddress(from)} to ${printResourceAddress(to)}`,
    location: locateInput(upgrade),
  }))
}

/** Returns the edits, each of whole lines, that turn `file` into `text`. */
function createLineEdits(file: SourceFile, text: string): FileEdit[] {
  const edits: FileEdit[] = []
  let offset = 0
  for (const { added, removed, value } of loadLibrary<typeof import('diff')>('diff').diffLines(file.text, text)) {
    const end = added ? offset : offset + value.length
    if (added || removed) edits.push(createReplacementEdit(file, { start: offset, end }, added ? value : ''))
    offset = end
  }
  return edits
}

function listOverlayEdits({ originalRoots, texts }: WorkspaceOverlay): FileEdit[] {
  const files = originalRoots.flatMap((root) =>
    [...listUniqueModules(root.tree).flatMap((module) => module.files), findUnitFile(root) ?? []].flat(),
  )
  return removeDuplicatesByKey(files, ({ path }) => path).flatMap((file) =>
    texts.has(file.path) ? createLineEdits(file, texts.get(file.path)!) : [],
  )
}

/**
 * Returns the edits that make the new version of one module call deploy, on azurerm `target`, what the old version did.
 * `upgrades` has an element for each root that shares the text of the call.
 */
export function migrateModuleCall(
  project: Pick<Project, 'matrix' | 'workspace'>,
  upgrades: ModuleCallUpgrade[],
  target: ReleaseOrdinal,
): ModuleCallMigration {
  const setup = createComparisonSetup(project.matrix, upgrades, target)
  const authoredNames = new Set(upgrades.flatMap(listAuthoredInputs))
  const { overlay, outcome, changes } = migrateInputs(project, upgrades, setup, authoredNames)
  const outputMigration = migrateOutputs(project.workspace, overlay, upgrades, new OutputMatcher(setup, outcome))
  const moveChanges = writeMovedBlocks(overlay, setup, outcome)
  // The steps are those of the deployed inputs. The static diff of the edited root covers the authored ones.
  const inputSteps = listInputManualSteps(setup, outcome).filter(
    ({ names }) => !names.some((name) => authoredNames.has(parseInputName(name))),
  )
  return {
    edits: listOverlayEdits(overlay),
    changes: [...changes, ...outputMigration.changes, ...moveChanges],
    manualSteps: [...inputSteps, ...outputMigration.manualSteps],
    authoredInputs: [...authoredNames].flatMap((name) => [name, resolveMovedPath([name], outcome.operations)[0]!]),
  }
}
