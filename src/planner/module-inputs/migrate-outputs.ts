import type { FileLocation } from '../../errors.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import { createReplacementEdit, escapeForFile, type FileEdit, getSpanText } from '../../rewrite/file-edit.ts'
import { listDependencyOutputAccesses } from '../../rewrite/module-inputs/dependency-outputs.ts'
import { listDependentOutputs, listOutputAccesses } from '../../rewrite/module-inputs/output-accesses.ts'
import type { OutputAccess } from '../../rewrite/module-inputs/value-flow.ts'
import { lacksSensitiveFlag } from '../../rewrite/references/draft.ts'
import { markOutputSensitive } from '../../rewrite/references/rewrite-references.ts'
import type { Root, Workspace } from '../../workspace/model.ts'
import { formatCallLabel } from '../../workspace/modules/remote-nodes.ts'
import type { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import { getCallNode } from './call-inputs.ts'
import { locateInput } from './manual-steps.ts'
import type { OutputMatcher, OutputSuccessor } from './match-outputs.ts'
import type { ModuleCallChange, ModuleCallMigration, ModuleCallUpgrade, ModuleManualStep } from './model.ts'

function createOutputStep(
  upgrade: ModuleCallUpgrade,
  name: string,
  successor: OutputSuccessor | undefined,
  location: FileLocation,
): ModuleManualStep {
  const isUnit = upgrade.address === ''
  const isInvalid = !isUnit && !getCallNode(upgrade.after, upgrade.address).module.outputs.has(name)
  const replacement = successor ? `Read ${successor.text.slice(1)} in its place` : 'Replace the reference by hand'
  return {
    kind: 'removed-output',
    names: [name],
    effect: isInvalid ? 'invalid' : 'silent-change',
    isCertain: isInvalid,
    reason: `The new version of ${formatCallLabel(upgrade)} has no output ${name} with the same value${isUnit ? ', which another unit reads' : ''}.`,
    // A dependency's outputs come from its state, which has the old names until the unit is applied.
    nextStep: `${replacement}${isUnit ? ' once this unit is applied' : ''}.`,
    location,
  }
}

function listDependentUnitSteps(
  workspace: Workspace,
  upgrade: ModuleCallUpgrade,
  matcher: OutputMatcher,
): ModuleManualStep[] {
  const changedNames = [...upgrade.before.tree.module.outputs.keys()].filter(
    (name) => matcher.findSuccessor({ name, steps: [] }) !== 'unchanged',
  )
  return listDependencyOutputAccesses(workspace, upgrade.workingRoot.directory, changedNames).flatMap((access) => {
    const successor = matcher.findSuccessor(access)
    const location = getSpanLocation(access.file, access.expression)
    return successor === 'unchanged' ? [] : [createOutputStep(upgrade, access.name, successor, location)]
  })
}

/** `root` is `upgrade.after` with the edits so far. */
function renameOutputs(root: Root, upgrade: ModuleCallUpgrade, matcher: OutputMatcher): ModuleCallMigration {
  const migration: ModuleCallMigration = { edits: [], changes: [], manualSteps: [] }
  const [originalAccesses = [], accesses = []] = [upgrade.workingRoot, root].map((version) =>
    listOutputAccesses(version.tree, getCallNode(version, upgrade.address)),
  )
  const getAccessText = ({ file, expression }: OutputAccess): string => getSpanText(file, expression)
  const deployedTexts = new Set(
    listOutputAccesses(upgrade.before.tree, getCallNode(upgrade.before, upgrade.address)).map(getAccessText),
  )
  const { outputs } = getCallNode(root, upgrade.address).module
  for (const [index, access] of accesses.entries()) {
    const original = originalAccesses[index] ?? access
    // The author of a branch wrote this reference for the new version.
    if (outputs.has(access.name) && !deployedTexts.has(getAccessText(original))) continue
    const successor = matcher.findSuccessor(access)
    if (successor === 'unchanged') continue
    const { name, file, steps } = access
    const location = getSpanLocation(original.file, original.expression)
    if (!successor || steps.length === 0) {
      migration.manualSteps.push(createOutputStep(upgrade, name, successor, location))
      continue
    }
    const span = { start: steps[0]!.start, end: steps[successor.stepCount - 1]!.end }
    migration.edits.push(createReplacementEdit(file, span, escapeForFile(file, successor.text)))
    const description = `Read the output ${successor.text.slice(1)} in place of ${name}`
    migration.changes.push({ kind: 'rename-output', description, location })
  }
  return migration
}

/** Terraform refuses a root output that passes on a sensitive value without being sensitive itself. */
function markSensitiveOutputs(
  root: Root,
  upgrade: ModuleCallUpgrade,
): { edits: FileEdit[]; changes: ModuleCallChange[] } {
  const listSensitiveNames = (version: Root): Set<string> => {
    const outputs = getCallNode(version, upgrade.address).module.outputs.values()
    return new Set(outputs.filter((output) => !lacksSensitiveFlag(output)).map(({ name }) => name))
  }
  const names = listSensitiveNames(root).difference(listSensitiveNames(upgrade.before))
  const outputs = listDependentOutputs(root.tree, getCallNode(root, upgrade.address), names).filter(lacksSensitiveFlag)
  return {
    edits: outputs.flatMap(markOutputSensitive),
    changes: outputs.map(({ name }) => ({
      kind: 'mark-output',
      description: `Mark the output ${name} as sensitive`,
      location: locateInput(upgrade),
    })),
  }
}

/** Edits the expressions in `overlay` that read an output which the new version renames or makes sensitive. */
export function migrateOutputs(
  workspace: Workspace,
  overlay: WorkspaceOverlay,
  upgrades: ModuleCallUpgrade[],
  matcher: OutputMatcher,
): Omit<ModuleCallMigration, 'edits'> {
  if (upgrades[0]!.address === '')
    return {
      changes: [],
      manualSteps: upgrades.flatMap((upgrade) => listDependentUnitSteps(workspace, upgrade, matcher)),
    }
  const renames = upgrades.map((upgrade, index) => renameOutputs(overlay.getRoot(index), upgrade, matcher))
  overlay.apply(renames.flatMap(({ edits }) => edits))
  const marks = upgrades.map((upgrade, index) => markSensitiveOutputs(overlay.getRoot(index), upgrade))
  overlay.apply(marks.flatMap(({ edits }) => edits))
  return {
    changes: removeDuplicatesByKey(
      [...renames, ...marks].flatMap(({ changes }) => changes),
      (change) => change,
    ),
    manualSteps: removeDuplicatesByKey(
      renames.flatMap(({ manualSteps }) => manualSteps),
      (step) => step,
    ),
  }
}
