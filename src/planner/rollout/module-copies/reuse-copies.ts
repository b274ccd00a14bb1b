import { UserError } from '../../../errors.ts'
import { getSpanText } from '../../../rewrite/file-edit.ts'
import type { ReleaseOrdinal } from '../../../versions/ordinal.ts'
import { isWithinDirectory, listAncestorDirectories } from '../../../workspace/files/paths.ts'
import type { ModuleNode, Root } from '../../../workspace/model.ts'
import { getMergedAttribute, listTopLevelBlocks } from '../../../workspace/modules/module-queries.ts'
import { catchUserError } from '../../../workspace/user-errors.ts'
import { diffEnvironments } from '../../base/compare-root.ts'
import { listModuleMoves } from '../../modules/moved-calls.ts'
import type { EditChoices } from '../../options.ts'
import { countReleaseProblems, wouldBreakDependentRoot } from '../../patches/dependent-roots.ts'
import { findDependentRootsByFile, listEditableFiles } from '../../patches/file-users.ts'
import { rewriteRoots } from '../../patches/rewrite-roots.ts'
import type { UpgradeStep } from '../../patches/upgrade-steps.ts'
import type { WorkspaceOverlay } from '../../patches/workspace-overlay.ts'
import type { Project } from '../../project.ts'
import { createRootBaseline, type RootBaseline } from '../../root-assessment.ts'
import { formatCopySuffix, listExistingCopies, type ModuleCopy } from './copy-names.ts'
import { createRetargetEdits, listLocalNodes } from './retarget-sources.ts'

export interface CopyReuse {
  /** The edits of the step, with the calls of `reusedCopies` retargeted and their originals unedited. */
  overlay: WorkspaceOverlay
  reusedCopies: ModuleCopy[]
  /** The copies that would change what a root deploys. */
  rejectedCopies: ModuleCopy[]
}

/** Lists the variables, outputs and state operations of a module, which the static diff does not compare. */
function listInterfaceItems({ address, module }: ModuleNode): string[] {
  const operations = ['moved', 'removed'].flatMap((type) => listTopLevelBlocks(module, type))
  return [
    ...module.variables.keys().map((name) => `var.${name}`),
    ...module.outputs.keys().map((name) => `output.${name}`),
    ...operations.map(({ file, block }) => getSpanText(file, block).replace(/\s/g, '')),
  ].map((item) => `${address} ${item}`)
}

function countRequiredVariables(root: Root): number {
  return listLocalNodes(root)
    .flatMap(({ module }) => [...module.variables.values()])
    .filter((variable) => !getMergedAttribute(variable, 'default')).length
}

function isSameDeployment(project: Project, expected: Root, actual: Root, release: ReleaseOrdinal): boolean {
  const collectItems = (root: Root): Set<string> => new Set(listLocalNodes(root).flatMap(listInterfaceItems))
  return (
    actual.gaps.length <= expected.gaps.length &&
    collectItems(expected).isSubsetOf(collectItems(actual)) &&
    countRequiredVariables(actual) <= countRequiredVariables(expected) &&
    countReleaseProblems(project, actual, release) <= countReleaseProblems(project, expected, release) &&
    listModuleMoves(expected, actual, expected, project.workspace.directory).length === 0 &&
    diffEnvironments(expected, actual, release).length === 0
  )
}

/** Lists the existing copies of each directory that a call of `roots` enters, outermost callers first. */
function listCandidateCopies({ workspace }: Project, roots: Root[], suffix: string): ModuleCopy[] {
  return roots.flatMap((root) =>
    listLocalNodes(root).flatMap(({ module, caller }) =>
      listAncestorDirectories(module.directory)
        .filter((path) => isWithinDirectory(workspace.repository, path))
        .filter((path) => !isWithinDirectory(path, caller?.node.module.directory ?? root.directory))
        .flatMap((original) => listExistingCopies(original, suffix).map((copy) => ({ original, copy }))),
    ),
  )
}

/** Whether the edits of `overlay` to `paths` leave every other user of these files as it is. */
async function keepsOtherUsers(
  project: Project,
  step: UpgradeStep,
  paths: string[],
  choices: EditChoices,
): Promise<boolean> {
  const overlay = step.overlay.omitPaths((path) => !paths.includes(path))
  const dependents = new Set((await findDependentRootsByFile(project, paths)).values().flatMap((roots) => roots))
  return dependents.values().every((dependent) => {
    if (wouldBreakDependentRoot(project, dependent, { ...step, overlay }, choices)) return false
    const { root, workspace } = dependent.loaded!
    const { release } = createRootBaseline(project.matrix, root, undefined).current
    return isSameDeployment(project, root, workspace.reload(root, overlay.texts), release)
  })
}

/** Returns the overlay in which the roots call `candidate`, if they then deploy what they would without it. */
async function tryReuseCopy(
  project: Project,
  baselines: RootBaseline[],
  step: UpgradeStep,
  candidate: ModuleCopy,
  choices: EditChoices,
): Promise<WorkspaceOverlay | undefined> {
  const overlay = step.overlay.clone()
  const result = catchUserError(() => {
    overlay.apply(createRetargetEdits(overlay.roots, [candidate]))
    // The copy holds the edits that its first users needed. Other variable values may need more.
    const retargetedBaselines = overlay.roots.map((root, index) => ({ root, current: baselines[index]!.current }))
    const noMigrations = { stages: [], declined: [] }
    const completed = rewriteRoots(project, retargetedBaselines, step.release, choices, noMigrations).overlay
    const editedPaths = [...completed.texts.keys()].filter((path) => isWithinDirectory(candidate.copy, path))
    overlay.adoptEdits(completed, editedPaths)
    const isSame = overlay.roots.every((root, index) =>
      isSameDeployment(project, step.overlay.getRoot(index), root, step.release),
    )
    return isSame ? editedPaths : undefined
  })
  if (!result || result instanceof UserError) return undefined
  if (!(await keepsOtherUsers(project, { ...step, overlay }, result, choices))) return undefined
  const collectFiles = ({ roots }: WorkspaceOverlay): Set<string> => new Set(roots.flatMap(listEditableFiles))
  const unusedPaths = collectFiles(step.overlay).difference(collectFiles(overlay))
  return overlay.omitPaths((path) => unusedPaths.has(path))
}

/** Makes the roots of `step` call the copies that an earlier run made for the same release, where that is harmless. */
export async function reuseModuleCopies(
  project: Project,
  baselines: RootBaseline[],
  step: UpgradeStep,
  choices: EditChoices,
): Promise<CopyReuse> {
  const reuse: CopyReuse = { overlay: step.overlay, reusedCopies: [], rejectedCopies: [] }
  const isUntried = ({ original, copy }: ModuleCopy): boolean =>
    ![...reuse.reusedCopies, ...reuse.rejectedCopies].some(
      (other) => other.original === original && other.copy === copy,
    )
  for (;;) {
    const candidate = listCandidateCopies(
      project,
      reuse.overlay.roots,
      formatCopySuffix(project.matrix, step.release),
    ).find(isUntried)
    if (!candidate) return reuse
    const overlay = await tryReuseCopy(project, baselines, { ...step, overlay: reuse.overlay }, candidate, choices)
    reuse[overlay ? 'reusedCopies' : 'rejectedCopies'].push(candidate)
    reuse.overlay = overlay ?? reuse.overlay
  }
}
