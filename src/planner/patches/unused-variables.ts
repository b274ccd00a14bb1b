import { UserError } from '../../errors.ts'
import type { SourceFile, Span } from '../../hcl/syntax.ts'
import { findBodyAttribute, walkBody, walkExpression } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import { createDeletionEdit } from '../../rewrite/print/delete.ts'
import {
  findPossibleDependentDirectories,
  getFileReferenceIndex,
} from '../../workspace/discovery/file-reference-index.ts'
import { isTofuFile } from '../../workspace/files/file-names.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import type { Module, Root, Workspace } from '../../workspace/model.ts'
import { listModuleNodes, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import type { WorkspaceOverlay } from './workspace-overlay.ts'

/** The id that `--accept` takes. */
export const UNUSED_VARIABLES_ID = 'unused-variables'

interface UnusedVariable {
  module: Module
  name: string
}

/** A declaration of a variable, or an assignment to it. */
interface VariableOccurrence {
  file: SourceFile
  span: Span
}

/** A variable's own validation does not count as a use. */
function listUsedVariableNames({ files }: Module): Set<string | undefined> {
  const names = new Set<string | undefined>()
  for (const { type, labels, body } of files.flatMap((file) => file.body.blocks))
    walkBody(body, ({ value }) =>
      walkExpression(value, (expression) => {
        if (expression.kind !== 'traversal') return
        const { source, steps } = expression
        const name = source.kind === 'variable' && source.name === 'var' ? getStepAttributeName(steps[0]!) : undefined
        if (type !== 'variable' || labels[0] !== name) names.add(name)
      }),
    )
  return names
}

function mapModulesByDirectory(roots: Root[]): Map<string, Module> {
  return new Map(roots.flatMap(({ tree }) => listUniqueModules(tree)).map((module) => [module.directory, module]))
}

/** Lists the variables that a module uses before the edits of `overlay`, and not after them. */
function listNewlyUnusedVariables(overlay: WorkspaceOverlay): UnusedVariable[] {
  const originalModules = mapModulesByDirectory(overlay.originalRoots)
  return [...mapModulesByDirectory(overlay.roots).values()].flatMap((module) => {
    const originalModule = originalModules.get(module.directory)
    if (!originalModule || !module.files.some(({ path }) => overlay.texts.has(path))) return []
    const names = listUsedVariableNames(originalModule).difference(listUsedVariableNames(module))
    return [...module.variables.keys()].filter((name) => names.has(name)).map((name) => ({ module, name }))
  })
}

function listCallArguments(roots: Root[], { module, name }: UnusedVariable): VariableOccurrence[] {
  return roots
    .flatMap(({ tree }) => listModuleNodes(tree))
    .flatMap((node) => (node.module.directory === module.directory ? (node.caller?.call.declarations ?? []) : []))
    .flatMap(({ file, block }) => {
      const span = findBodyAttribute(block.body, name)
      return span ? [{ file, span }] : []
    })
}

function listFileAssignments(root: Root, name: string): VariableOccurrence[] {
  return root.listVariableFiles().flatMap((file) => {
    const span = findBodyAttribute(file.body, name)
    return span ? [{ file, span }] : []
  })
}

/** Whether a test, Terragrunt, `--var` or `TF_VAR_*` may set or read the variable, none of which is edited. */
function isUsedOutsideConfiguration(root: Root, { module, name }: UnusedVariable): boolean {
  const isInTest = root.loadTestFiles(module).some((test) => test instanceof UserError || test.file.text.includes(name))
  if (isInTest || root.tree.module.directory !== module.directory) return isInTest
  return (
    root.terragruntFile !== undefined ||
    root.environments.some(({ variables }) => variables.has(name) && !variables.get(name)!.assignment)
  )
}

/** Returns all occurrences of `variable`, or undefined if deleting them could break anything but `roots`. */
function findRemovableOccurrences(
  workspace: Workspace,
  roots: Root[],
  variable: UnusedVariable,
): VariableOccurrence[] | undefined {
  const { module, name } = variable
  // Terraform and OpenTofu read different files of such a module.
  if (module.files.some(({ path }) => isTofuFile(path))) return undefined
  if (roots.some((root) => isUsedOutsideConfiguration(root, variable))) return undefined
  const index = getFileReferenceIndex(workspace)
  const modules = mapModulesByDirectory(roots)
  const isEditedModule = (directory: string): boolean =>
    modules.has(directory) && !modules.get(directory)!.installedFrom
  const ownRoots = roots.filter(({ tree }) => tree.module.directory === module.directory)
  const assignments = ownRoots.flatMap((root) => listFileAssignments(root, name))
  const assignmentPaths = assignments.map(({ file }) => file.path)
  const directories = [
    ...(index.referrers.get(module.directory) ?? []),
    ...(assignments.length > 0 ? findPossibleDependentDirectories(index, assignmentPaths) : []),
  ]
  const sharesVariableFile = (root: Root): boolean =>
    !ownRoots.includes(root) && root.listVariableFiles().some(({ path }) => assignmentPaths.includes(path))
  if (!directories.every(isEditedModule) || roots.some(sharesVariableFile)) return undefined
  const declarations = module.variables.get(name)!.declarations.map(({ file, block }) => ({ file, span: block }))
  const occurrences = [...declarations, ...listCallArguments(roots, variable), ...assignments]
  // A file that has referrers is linked into other directories.
  return occurrences.every(({ file }) => file.syntax === 'native' && !index.referrers.has(file.path))
    ? occurrences
    : undefined
}

function listRemovableVariables(
  workspace: Workspace,
  overlay: WorkspaceOverlay,
): (UnusedVariable & { occurrences: VariableOccurrence[] })[] {
  return listNewlyUnusedVariables(overlay).flatMap((variable) => {
    const occurrences = findRemovableOccurrences(workspace, overlay.roots, variable)
    return occurrences ? [{ ...variable, occurrences }] : []
  })
}

/** Removes one variable at a time, since deleting a module argument may leave a variable of the caller unused. */
export function removeUnusedVariables(workspace: Workspace, overlay: WorkspaceOverlay): void {
  for (;;) {
    const [variable] = listRemovableVariables(workspace, overlay)
    if (!variable) return
    overlay.apply(variable.occurrences.map(({ file, span }) => createDeletionEdit(file, span)))
  }
}

/** Returns the follow-up that offers `removeUnusedVariables`, or undefined if it would remove nothing. */
export function formatUnusedVariablesOffer(workspace: Workspace, overlay: WorkspaceOverlay): string | undefined {
  const labels = listRemovableVariables(workspace, overlay).map(
    ({ name, occurrences }) => `${name} (${getRelativePath(workspace.directory, occurrences[0]!.file.path)})`,
  )
  return labels.length === 0
    ? undefined
    : `The edits leave these variables unused: ${removeDuplicates(labels).join(', ')}. --accept ${UNUSED_VARIABLES_ID} removes them with their assignments, after which a -var flag or a caller in another repository that sets one fails.`
}
