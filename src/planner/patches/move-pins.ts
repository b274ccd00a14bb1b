import { createResourceDrafts } from '../../assess/create-drafts.ts'
import { findInvalidReleaseRanges } from '../../assess/incompatible-releases.ts'
import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { memoizeResult } from '../../memoize.ts'
import { type ProgressOptions, yieldToEventLoop } from '../../progress.ts'
import type { FileEdit } from '../../rewrite/file-edit.ts'
import { coversLockedPlatforms, createLockFileEdits } from '../../rewrite/pins/lock-file.ts'
import { createPinEdits } from '../../rewrite/pins/update-pins.ts'
import {
  formatVersion,
  getFirstReleaseOfNextMajor,
  isReleaseInRange,
  type ReleaseOrdinal,
} from '../../versions/ordinal.ts'
import type { Module, Root } from '../../workspace/model.ts'
import type { Project } from '../project.ts'
import type { RootBaseline } from '../root-assessment.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { listEditableFiles } from './file-users.ts'
import type { WorkspaceOverlay } from './workspace-overlay.ts'

type LockHashLoader = (root: Root, version: string) => Promise<string[] | undefined>

/** Lists the harm that later releases of the major do to `drafts`, and `target` does not. */
function listLaterHarmfulMatches(matrix: Matrix, drafts: ResourceDraft[], target: ReleaseOrdinal): RuleMatch[] {
  const range = { from: target, until: getFirstReleaseOfNextMajor(target) }
  const harmfulMatches = drafts
    .flatMap(
      (draft) =>
        assessReleaseRange(matrix, draft, { current: target, oldest: target, range, skipsAdvice: true }).ruleMatches,
    )
    .filter((ruleMatch) => ruleMatch.isCertain && (ruleMatch.impact === 'unsafe' || ruleMatch.impact === 'edit'))
  const targetEntryIds = new Set(
    harmfulMatches.filter((ruleMatch) => isReleaseInRange(ruleMatch.range, target)).map(({ entry }) => entry.id),
  )
  return harmfulMatches.filter(({ entry }) => !targetEntryIds.has(entry.id))
}

/** The limits on the pins of the edited `root`. They depend only on its text, so patching is idempotent. */
function computePinLimits(
  { matrix }: Project,
  root: Root,
  target: ReleaseOrdinal,
): { isUnsafe(version: string): boolean; getLowestValidVersion(module: Module): string } {
  const releases = getProviderReleaseCatalog(matrix)
  const drafts = createResourceDrafts([{ root, current: target }])
  // An exact pin never asks for these.
  const getLaterMatches = memoizeResult(() => listLaterHarmfulMatches(matrix, drafts, target))
  return {
    isUnsafe: (version) =>
      getLaterMatches().some((ruleMatch) =>
        isReleaseInRange(ruleMatch.range, releases.parseRelease(version, 'The pin')),
      ),
    getLowestValidVersion(module) {
      const invalidRanges = drafts.flatMap((draft) =>
        draft.module === module ? findInvalidReleaseRanges(matrix, draft) : [],
      )
      const lowerBound = Math.max(0, ...invalidRanges.map(({ until }) => until).filter((until) => until <= target))
      return releases.getVersion(releases.all.find((release) => release >= lowerBound) ?? target)
    },
  }
}

export interface PinMoveOptions extends ProgressOptions {
  loadHashes?: LockHashLoader
  onRootPinned?: () => void
}

/** Maps each editable file to the index of the only one of `roots` that uses it, or to undefined if several do. */
function indexSoleUsers(roots: Root[]): Map<string, number | undefined> {
  const indexesByPath = new Map<string, number | undefined>()
  for (const [index, root] of roots.entries())
    for (const path of new Set(listEditableFiles(root)))
      indexesByPath.set(path, indexesByPath.has(path) ? undefined : index)
  return indexesByPath
}

/**
 * Each root must see the earlier edits to the pins of a shared module. Edits to a root's own files are deferred, since
 * the cost of applying any grows with the number of roots.
 */
async function applyPinEdits(
  project: Project,
  overlay: WorkspaceOverlay,
  baselines: RootBaseline[],
  target: ReleaseOrdinal,
  { signal, onRootPinned }: PinMoveOptions,
): Promise<void> {
  const releases = project.matrix.releases.map((release) => release.version)
  const soleUsers = baselines.length > 1 ? indexSoleUsers(overlay.originalRoots) : undefined
  const deferredEdits: FileEdit[] = []
  for (const [index, { current }] of baselines.entries()) {
    await yieldToEventLoop(signal)
    const root = overlay.getRoot(index)
    const edits = createPinEdits(root, formatVersion(target), {
      releases,
      isMoving: !current.possible.includes(target) || overlay.texts.size > 0 || deferredEdits.length > 0,
      isExact: root.lock === undefined,
      current: formatVersion(current.possible[0]!),
      ...computePinLimits(project, root, target),
    })
    deferredEdits.push(...edits)
    if (edits.some(({ file }) => soleUsers?.get(file.path) !== index)) overlay.apply(deferredEdits.splice(0))
    onRootPinned?.()
  }
  overlay.apply(deferredEdits)
}

/** Updates every pin and lock file in `overlay` to `target`. Returns the roots whose lock entry has no checksums. */
export async function movePins(
  project: Project,
  overlay: WorkspaceOverlay,
  baselines: RootBaseline[],
  target: ReleaseOrdinal,
  options: PinMoveOptions,
): Promise<Root[]> {
  await applyPinEdits(project, overlay, baselines, target, options)
  const version = formatVersion(target)
  const roots = await overlay.loadRoots(options)
  const needsLockUpdate = (root: Root): boolean => root.lock !== undefined && root.lock.version !== version
  const hashes = await Promise.all(
    roots.map(async (root) => {
      const rootHashes = needsLockUpdate(root) ? await options.loadHashes?.(root, version) : undefined
      // A lock entry without checksums is valid on every platform. One with only this platform's fails on the others.
      return rootHashes && coversLockedPlatforms(root, rootHashes) ? rootHashes : undefined
    }),
  )
  overlay.apply(roots.flatMap((root, index) => createLockFileEdits(root, version, hashes[index])))
  return roots.filter((root, index) => needsLockUpdate(root) && !hashes[index])
}
