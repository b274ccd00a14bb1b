import { createResourceDrafts } from '../../../assess/create-drafts.ts'
import type { ResourceDraft } from '../../../assess/model.ts'
import { isSpanWithin } from '../../../hcl/location.ts'
import { type FileEdit, getSpanText } from '../../../rewrite/file-edit.ts'
import { createDeletionEdit } from '../../../rewrite/print/delete.ts'
import { createResourceEdits } from '../../../rewrite/print/resource.ts'
import { formatIgnoreNote } from '../../../rewrite/steps/write-value.ts'
import { getRelativePath } from '../../../workspace/files/paths.ts'
import { getResourceKey } from '../../../workspace/modules/resource-key.ts'
import type { EditChoices } from '../../options.ts'
import { findDependentRootsByFile } from '../../patches/file-users.ts'
import type { UpgradeStep } from '../../patches/upgrade-steps.ts'
import type { Project } from '../../project.ts'
import type { ReportedFollowUp } from '../../result.ts'
import type { RootBaseline } from '../../root-assessment.ts'
import { findIgnoredArguments, type IgnoredArgument } from './ignored-arguments.ts'
import { withRefreshedState } from './refreshed-state.ts'
import { resolveIgnoredArgument } from './write-state-values.ts'

function createStepDrafts({ overlay, release }: UpgradeStep): ResourceDraft[] {
  return createResourceDrafts(overlay.roots.map((root) => ({ root, current: release })))
}

/** Returns the edits that delete the first comment in each declaration of `draft` that is one of `notes`. */
function createCommentDeletions({ resource }: ResourceDraft, notes: string[]): FileEdit[] {
  return resource.declarations.flatMap(({ file, block }) => {
    const span = file.comments.find(
      (comment) =>
        isSpanWithin(comment, block) && notes.includes(getSpanText(file, comment).replace(/^(#|\/\/)\s*/, '')),
    )
    return span ? createDeletionEdit(file, span) : []
  })
}

/** Deletes the comments that the patch wrote above `resolved`. The printer keeps every comment of what it deletes. */
function deleteComments(step: UpgradeStep, resolved: IgnoredArgument[]): void {
  const resolvedByKey = Map.groupBy(resolved, ({ draft }) => getResourceKey(draft.resource))
  const listNotes = ({ resource }: ResourceDraft): string[] =>
    resolvedByKey.get(getResourceKey(resource))?.map(({ edit }) => formatIgnoreNote(edit)) ?? []
  // Each pass deletes one comment of a block, since adjacent deletions may claim the same blank line.
  const passCount = Math.max(0, ...resolvedByKey.values().map(({ length }) => length))
  for (let pass = 0; pass < passCount; pass++) {
    const edits = createStepDrafts(step).flatMap((draft) => createCommentDeletions(draft, listNotes(draft)))
    if (edits.length > 0) step.overlay.apply(edits)
  }
}

/**
 * Adds to `step` the edits that replace an `ignore_changes` member of an earlier patch with the value in state. Returns
 * those of `followUps` that it resolves.
 */
export async function resolveFollowUps(
  project: Project,
  baselines: RootBaseline[],
  step: UpgradeStep,
  followUps: ReportedFollowUp[],
  { noEdits, leaveOut = [] }: EditChoices,
): Promise<ReportedFollowUp[]> {
  const candidates = followUps.filter(({ id, isResolvable }) => isResolvable && !noEdits && !leaveOut.includes(id))
  if (candidates.length === 0) return []
  const { overlay, release } = step
  const listFollowUps = ({ entry, edit, draft, location }: IgnoredArgument): ReportedFollowUp[] =>
    candidates.filter(
      ({ id, argument, file, address }) =>
        id === entry.id &&
        argument === edit.path &&
        file === getRelativePath(project.workspace.directory, location.file.path) &&
        // The key of an address may be redacted.
        address.replace(/\[("(\\.|[^"])*"|[^\]]*)\]$/, '').endsWith(draft.resource.address),
    )
  const ignoredArguments = createStepDrafts(step)
    .flatMap((draft) => findIgnoredArguments(project.matrix, withRefreshedState(project, draft)))
    .filter((ignored) => listFollowUps(ignored).length > 0)
  // The state of a root outside `baselines` was not read, and its value may differ.
  const dependentsByFile = await findDependentRootsByFile(
    project,
    ignoredArguments.map(({ location }) => location.file.path),
  )
  const isPatched = ({ path }: { path: string }): boolean => baselines.some(({ root }) => root.path === path)

  const resolved: IgnoredArgument[] = []
  const editedDrafts = new Map<ResourceDraft, ResourceDraft>()
  for (const ignored of ignoredArguments) {
    if (!dependentsByFile.get(ignored.location.file.path)!.every(isPatched)) continue
    const draft = resolveIgnoredArgument(
      project.matrix,
      editedDrafts.get(ignored.draft) ?? ignored.draft,
      ignored,
      release,
    )
    if (!draft) continue
    editedDrafts.set(ignored.draft, draft)
    resolved.push(ignored)
  }
  overlay.apply(
    [...editedDrafts.values()].flatMap(({ module, resource, body }) => createResourceEdits(module, resource, body)),
  )
  deleteComments(step, resolved)
  return resolved.flatMap(listFollowUps)
}
