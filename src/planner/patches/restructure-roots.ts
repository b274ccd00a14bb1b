import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { createSingleReleaseRange, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { type MigrationPlan, type MigrationScope, planMigrations } from '../migrations/migration-plan.ts'
import type { MovedRoots } from '../modules/apply-moves.ts'
import { getModuleOperations } from '../modules/load-operations.ts'
import { findRemoteModuleAddress } from '../modules/superseded-findings.ts'
import type { EditChoices } from '../options.ts'
import type { Project } from '../project.ts'
import { createMigrationScope, createUpgradeOptions, findModuleUpgrade, type RootBaseline } from '../root-assessment.ts'
import { WorkspaceOverlay } from './workspace-overlay.ts'

/** Roots after their type migrations and module moves, before the edits of the matrix's rules. */
export interface RestructuredRoots {
  /** The unedited roots and their drafts. */
  scope: MigrationScope
  overlay: WorkspaceOverlay
  /** The drafts of `overlay`, as it is returned. */
  drafts: ResourceDraft[]
  /** The changes of type that `overlay` includes. */
  plan: MigrationPlan
  /** The roots with their module moves and no other edit. Undefined if no module moves. */
  moved?: MovedRoots
  isInMovedModule: (draft: ResourceDraft) => boolean
}

/** `baselines` are those that `overlay` was created from. */
export function createOverlayDrafts({ roots }: WorkspaceOverlay, baselines: RootBaseline[]): ResourceDraft[] {
  return createResourceDrafts(roots.map((root, index) => ({ root, current: baselines[index]!.current.release })))
}

/** Migrates the removed types of `baselines`, or those of `partialPlan`, and moves their modules for `target`. */
export function restructureRoots(
  project: Project,
  baselines: RootBaseline[],
  target: ReleaseOrdinal,
  choices: EditChoices,
  partialPlan?: MigrationPlan,
): RestructuredRoots {
  const upgrade = createUpgradeOptions(baselines, createSingleReleaseRange(target), choices)
  const originalOverlay = new WorkspaceOverlay(
    project.workspace,
    baselines.map(({ root }) => root),
  )
  const originalDrafts =
    (baselines.length === 1 && baselines[0]!.drafts) || createOverlayDrafts(originalOverlay, baselines)
  const scope = createMigrationScope(project, baselines, originalDrafts, upgrade)
  const plan = partialPlan ?? (choices.noEdits ? { stages: [], declined: [] } : planMigrations(scope, target))
  const migratedOverlay = plan.stages.at(-1)?.after

  const movesByRoot = baselines.map(({ root }) => findModuleUpgrade(project, root, target)?.moves ?? [])
  const movesByPath = new Map(baselines.map(({ root }, index) => [root.path, movesByRoot[index]!]))
  const applyMoves = (start?: WorkspaceOverlay): MovedRoots | undefined =>
    movesByRoot.some((moves) => moves.length > 0)
      ? getModuleOperations().applyModuleMoves(project, baselines, movesByRoot, target, start)
      : undefined
  const moved = applyMoves()
  // Types migrate first, since an earlier patch does that on a release that the new module versions may exclude.
  const editedOverlay = migratedOverlay ? (applyMoves(migratedOverlay)?.overlay ?? migratedOverlay) : moved?.overlay
  const overlay = editedOverlay?.clone() ?? originalOverlay
  return {
    scope,
    overlay,
    drafts: editedOverlay ? createOverlayDrafts(overlay, baselines) : originalDrafts,
    plan,
    moved,
    isInMovedModule: (draft) =>
      (movesByPath.get(draft.deployedInstances[0]!.root.path) ?? []).some(
        ({ address }) => address === findRemoteModuleAddress(draft),
      ),
  }
}
