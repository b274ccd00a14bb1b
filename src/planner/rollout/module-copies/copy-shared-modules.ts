import { formatTruncatedList } from '../../../format-text.ts'
import { removeDuplicates } from '../../../lists.ts'
import { readDataFiles } from '../../../trial/configuration/data-files.ts'
import { getRelativePath, isWithinDirectory } from '../../../workspace/files/paths.ts'
import type { Root } from '../../../workspace/model.ts'
import type { EditChoices } from '../../options.ts'
import { listEditableFiles } from '../../patches/file-users.ts'
import type { UpgradeStep } from '../../patches/upgrade-steps.ts'
import type { Project } from '../../project.ts'
import type { RootBaseline } from '../../root-assessment.ts'
import { formatCopySuffix, selectOutermostDirectories } from './copy-names.ts'
import { type CreatedCopies, createModuleCopies, listUncopiedFiles } from './create-copies.ts'
import { findOtherUsers, listLocalModuleDirectories } from './module-users.ts'
import { listPathDependentArguments } from './path-dependence.ts'
import { type OriginalRemoval, planOriginalRemovals } from './remove-originals.ts'
import { type CopyReuse, reuseModuleCopies } from './reuse-copies.ts'

export interface StagedUpgrade {
  /** Each step has `files`, and its overlay keeps only the edits that are made in place. */
  steps: UpgradeStep[]
  /** The reason that the copies are not safe. */
  conflict?: string
  notes: string[]
}

type PathFormatter = (...paths: string[]) => string

function describeRemoval({ directory, removedPaths, mentions }: OriginalRemoval, formatPaths: PathFormatter): string {
  const name = formatPaths(directory)
  const listMentions = (...kinds: string[]): string =>
    formatPaths(...mentions.flatMap(({ kind, path }) => (kinds.includes(kind) ? path : [])))
  const [readers, scripts] = [listMentions('module', 'data'), listMentions('automation')]
  if (removedPaths.length === 0) return `No root calls ${name} any more. It is kept${readers && ` for ${readers}`}.`
  return [
    `${name} is removed, since no root calls it any more.`,
    readers && `Its data files are kept for ${readers}.`,
    scripts && `Update its path in ${scripts}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function listCopyNotes(created: CreatedCopies, reuse: CopyReuse, formatPaths: PathFormatter): string[] {
  const isReplaced = (directory: string): boolean => reuse.reusedCopies.some(({ original }) => original === directory)
  return [
    ...created.copies.map(
      ({ original, copy }) =>
        `${formatPaths(copy)} is a new copy of ${formatPaths(original)}. Until every root has moved with --copy-shared-modules, make each change in both.`,
    ),
    ...reuse.reusedCopies.map(
      ({ original, copy }) => `${formatPaths(copy)} is reused in place of ${formatPaths(original)}.`,
    ),
    ...reuse.rejectedCopies
      .filter(({ original }) => !isReplaced(original))
      .map(
        ({ original, copy }) =>
          `${formatPaths(copy)} is not reused: it would not deploy the same as ${formatPaths(original)} with its edits.`,
      ),
    ...created.replacedLinks.map(
      ({ path, target }) =>
        `${formatPaths(path)} becomes a copy of ${formatPaths(target)}, to which it linked. Restore the link once every root has moved.`,
    ),
  ]
}

function listReadFiles(root: Root): string[] {
  return [
    ...listEditableFiles(root),
    ...root.environments.flatMap((environment) => readDataFiles(root, environment).paths),
  ]
}

async function findCopyConflict(
  { overlay, release }: UpgradeStep,
  { copies, sharedCallerPaths }: CreatedCopies,
  formatPaths: PathFormatter,
): Promise<string | undefined> {
  if (sharedCallerPaths.length > 0)
    return `${formatPaths(...sharedCallerPaths)} would call a copy of a module, and other roots use that file too. Upgrade them together.`
  if (copies.length === 0) return undefined
  const ignoredPaths = await listUncopiedFiles(overlay.roots.flatMap(listReadFiles), copies)
  if (ignoredPaths.length > 0)
    return `Git ignores ${formatPaths(...ignoredPaths)}, so the patch does not copy what the module reads. Copy it by hand before you plan.`
  const changedArguments = listPathDependentArguments(overlay, copies, release)
  return changedArguments.length > 0
    ? `path.module differs in a copy, which changes ${formatTruncatedList(changedArguments)}. Review that change in the plan, or upgrade the roots together.`
    : undefined
}

/** Rewrites `steps` so that they edit copies of the modules that other roots use, and remove unused originals. */
export async function copySharedModules(
  project: Project,
  baselines: RootBaseline[],
  steps: UpgradeStep[],
  choices: EditChoices,
): Promise<StagedUpgrade> {
  const { repository, directory: workspaceDirectory } = project.workspace
  const formatPaths: PathFormatter = (...paths) =>
    formatTruncatedList(removeDuplicates(paths).map((path) => getRelativePath(workspaceDirectory, path)))
  const roots = baselines.map(({ root }) => root)
  // An existing copy is written for the target, so only the last step can call it.
  const reuse = await reuseModuleCopies(project, baselines, steps.at(-1)!, choices)
  const lastStep = { ...steps.at(-1)!, overlay: reuse.overlay }
  const users = await findOtherUsers(project, roots, [...steps, lastStep])
  const context = { repository, users, suffix: formatCopySuffix(project.matrix, lastStep.release) }

  const staged: StagedUpgrade = { steps: [], notes: [] }
  for (const step of steps.with(-1, lastStep)) {
    const created = await createModuleCopies(step.overlay, step === lastStep ? reuse.reusedCopies : [], context)
    const overlay = step.overlay.omitPaths((path) => created.divertedPaths.has(path))
    const moduleTexts = step.moduleTexts && new Map([...step.moduleTexts].filter(([path]) => overlay.texts.has(path)))
    staged.steps.push({
      ...step,
      overlay,
      moduleTexts: moduleTexts?.size ? moduleTexts : undefined,
      files: created.files,
    })
    staged.conflict ??= await findCopyConflict(step, created, formatPaths)
    if (step === lastStep) staged.notes = listCopyNotes(created, reuse, formatPaths)
  }

  const files = staged.steps.at(-1)!.files!
  const usedDirectories = listLocalModuleDirectories(lastStep.overlay.roots)
  const unusedDirectories = [
    ...listLocalModuleDirectories(roots),
    ...reuse.reusedCopies.map(({ original }) => original),
  ].filter(
    (directory) =>
      !usedDirectories.some((used) => isWithinDirectory(directory, used)) && !users.isDirectoryShared(directory),
  )
  for (const removal of await planOriginalRemovals(selectOutermostDirectories(unusedDirectories), files, repository)) {
    for (const path of removal.removedPaths) files.set(path, undefined)
    staged.notes.push(describeRemoval(removal, formatPaths))
  }
  return staged
}
