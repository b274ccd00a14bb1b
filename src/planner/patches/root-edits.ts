import type { RuleMatch } from '../../assess/model.ts'
import { removeDuplicates } from '../../lists.ts'
import type { FileChange } from '../../rewrite/file-change.ts'
import { MODULE_VERSION_ID } from '../../verdict/finding-ids.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import type { Project } from '../project.ts'
import { findModuleUpgrade, getReportedBaseline } from '../root-assessment.ts'
import { matchTargetRules } from './match-rules.ts'
import { restructureRoots } from './restructure-roots.ts'
import { rewriteRoots } from './rewrite-roots.ts'
import { diffOverlays, type WorkspaceOverlay } from './workspace-overlay.ts'

/** The edit that one matrix entry, or the move of its modules, makes in a root. */
export interface RootEdit {
  id: string
  title: string
  isOffered: boolean
  /** Returns the changes relative to the preceding edits, which may be none. It rewrites the root up to twice. */
  computeChanges(): FileChange[]
}

function listMatchedEntries(ruleMatches: RuleMatch[], expectedImpact: RuleMatch['impact']): RuleMatch['entry'][] {
  return removeDuplicates(
    ruleMatches
      .filter(({ impact }) => impact === expectedImpact)
      .sort((a, b) => a.rule!.range.from - b.rule!.range.from)
      .map(({ entry }) => entry),
  )
}

function formatMoveTitle(project: Project, root: Root, target: ReleaseOrdinal): string {
  const moves = findModuleUpgrade(project, root, target)?.comparison.moduleMoves ?? []
  return `Move ${moves.map(({ source, from, to }) => `${source} from ${from} to ${to}`).join(', ')}`
}

/** Lists the edits of `root` for `target` in the order of their releases, without making them. */
export function listRootEdits(project: Project, root: Root, target: ReleaseOrdinal): RootEdit[] {
  const baseline = getReportedBaseline(project, root)
  const restructured = restructureRoots(project, [baseline], target, {})
  const { unmigratedMatches: ruleMatches } = matchTargetRules(restructured, [baseline], {})
  const movedOverlay = restructured.moved?.overlay

  const draftedBaselines = [{ ...baseline, drafts: restructured.scope.drafts }]
  const overlays = new Map<string, WorkspaceOverlay>()
  const rewriteRoot = (leftOutEntries: { id: string }[], accept: string[] = []): WorkspaceOverlay => {
    const leaveOut = leftOutEntries.map(({ id }) => id)
    return overlays.getOrInsertComputed(
      JSON.stringify([leaveOut, accept]),
      () => rewriteRoots(project, draftedBaselines, target, { leaveOut, accept }).overlay,
    )
  }

  // An edit in a registry or git module changes only the references to it. One comparison rules out all such entries.
  const editableEntries = new Set(
    ruleMatches.filter(({ draft }) => draft.module.installedFrom === undefined).map(({ entry }) => entry),
  )
  const requiredEntries = listMatchedEntries(ruleMatches, 'edit')
  const installedEntries = requiredEntries.filter((entry) => !editableEntries.has(entry))
  const isIneffective = (entry: RuleMatch['entry']): boolean =>
    !editableEntries.has(entry) && diffOverlays(rewriteRoot(installedEntries), rewriteRoot([])).length === 0

  const moveEdit = movedOverlay && {
    id: MODULE_VERSION_ID,
    title: formatMoveTitle(project, root, target),
    isOffered: false,
    computeChanges: () => diffOverlays(undefined, movedOverlay),
  }
  const requiredEdits = requiredEntries.map((entry, index): RootEdit => ({
    id: entry.id,
    title: entry.title,
    isOffered: false,
    computeChanges: () =>
      isIneffective(entry)
        ? []
        : diffOverlays(
            index === 0 ? movedOverlay : rewriteRoot(requiredEntries.slice(index)),
            rewriteRoot(requiredEntries.slice(index + 1)),
          ),
  }))
  const offeredEdits = listMatchedEntries(ruleMatches, 'offered').map(({ id, title }): RootEdit => ({
    id,
    title,
    isOffered: true,
    computeChanges: () => diffOverlays(rewriteRoot([]), rewriteRoot([], [id])),
  }))
  return [...(moveEdit ? [moveEdit] : []), ...requiredEdits, ...offeredEdits]
}
