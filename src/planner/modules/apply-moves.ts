import { groupByKey } from '../../lists.ts'
import { createModuleVersionEdits } from '../../rewrite/pins/module-version.ts'
import { listOtherProviderMoves, type OtherProviderMove } from '../../rewrite/pins/other-providers.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { findModuleNode, locateRemoteCall } from '../../workspace/modules/remote-nodes.ts'
import { migrateModuleCall } from '../module-inputs/migrate-call.ts'
import type { ModuleCallMigration } from '../module-inputs/model.ts'
import { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import type { Project } from '../project.ts'
import type { RootBaseline } from '../root-assessment.ts'
import type { ModuleMove } from './model.ts'

/** A move that has been applied to one root, with the migration of the call's inputs and outputs. */
export interface AppliedMove extends ModuleMove, Omit<ModuleCallMigration, 'edits'> {}

export interface MovedRoot {
  root: Root
  moves: AppliedMove[]
  providerMoves: OtherProviderMove[]
}

export interface MovedRoots {
  /** Never modified: `clone` it to add edits. */
  overlay: WorkspaceOverlay
  /** Indexed like the baselines. */
  movedRoots: MovedRoot[]
}

interface CallUser {
  index: number
  move: ModuleMove
}

const EMPTY_MIGRATION: ModuleCallMigration = { edits: [], changes: [], manualSteps: [] }

const resultsByStart = new WeakMap<Root | WorkspaceOverlay, Map<string, MovedRoots>>()

/** Groups the moves by the text that selects the version, which a shared local module or include has only once. */
function groupMovesByCallText(baselines: RootBaseline[], movesByRoot: ModuleMove[][]): [CallUser, ...CallUser[]][] {
  const users = movesByRoot.flatMap((moves, index) => moves.map((move) => ({ index, move })))
  return groupByKey(users, ({ index, move }) => {
    const { root } = baselines[index]!
    const node = findModuleNode(root, move.address)!
    if (move.isAuthored) return locateRemoteCall(root, node, [])
    const { file, edit } = createModuleVersionEdits(root, node, move.selector)[0]!
    return `${edit.start} ${file.path}`
  })
}

function computeMovedRoots(
  project: Project,
  baselines: RootBaseline[],
  movesByRoot: ModuleMove[][],
  target: ReleaseOrdinal,
  startOverlay?: WorkspaceOverlay,
): MovedRoots {
  const startRoots = startOverlay?.roots ?? baselines.map(({ root }) => root)
  const overlay = startOverlay?.clone() ?? new WorkspaceOverlay(project.workspace, startRoots)
  const appliedMoves = baselines.map((): AppliedMove[] => [])
  for (const users of groupMovesByCallText(baselines, movesByRoot)) {
    // Each root's newer versions were rejected for a reason, so the oldest choice is the one that may suit all.
    const { index, move } = users.toSorted((a, b) => parseOrdinal(a.move.version) - parseOrdinal(b.move.version))[0]!
    const root = overlay.getRoot(index)
    if (!move.isAuthored)
      overlay.apply(createModuleVersionEdits(root, findModuleNode(root, move.address)!, move.selector))
    // Units may share the text of a version, and each has inputs of its own.
    for (const callUsers of move.address ? [users] : users.map((user) => [user])) {
      const upgrades = callUsers.map((user) => {
        const { current } = baselines[user.index]!
        const workingRoot = startRoots[user.index]!
        const { address } = user.move
        const modules = current.moved?.modules
        const before = modules?.addresses.includes(address) ? modules.deployed : workingRoot
        return { before, workingRoot, after: overlay.getRoot(user.index), address, current: current.release }
      })
      const { edits, ...migration } = move.skipsEdits ? EMPTY_MIGRATION : migrateModuleCall(project, upgrades, target)
      overlay.apply(edits)
      for (const user of callUsers)
        appliedMoves[user.index]!.push({ ...move, address: user.move.address, ...migration })
    }
  }
  const providerMoves = appliedMoves.map((moves, index) =>
    moves.some(({ skipsEdits }) => !skipsEdits) ? listOtherProviderMoves(overlay.getRoot(index)) : [],
  )
  overlay.apply(providerMoves.flat().flatMap(({ edits }) => edits))
  return {
    overlay,
    movedRoots: overlay.roots.map((root, index) => ({
      root,
      moves: appliedMoves[index]!,
      providerMoves: providerMoves[index]!,
    })),
  }
}

/**
 * Edits the module calls of `baselines`, which may share files, for `movesByRoot` and azurerm `target`. The new versions
 * must have been fetched. The search, the trial and the patch share one result. `startOverlay` holds earlier edits.
 */
export function applyModuleMoves(
  project: Project,
  baselines: RootBaseline[],
  movesByRoot: ModuleMove[][],
  target: ReleaseOrdinal,
  startOverlay?: WorkspaceOverlay,
): MovedRoots {
  const moveKeys = movesByRoot.map((moves) => moves.map((move) => ({ ...move, hasOlderAlternative: undefined })))
  const key = JSON.stringify([baselines.map(({ root, current }) => [root.path, current.release]), moveKeys, target])
  return resultsByStart
    .getOrInsert(startOverlay ?? baselines[0]!.root, new Map())
    .getOrInsertComputed(key, () => computeMovedRoots(project, baselines, movesByRoot, target, startOverlay))
}
