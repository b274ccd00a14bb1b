import { findInvalidReleaseRanges, findStateIncompatibleRanges } from '../../assess/incompatible-releases.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { UserError } from '../../errors.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { listInstalledModulePins } from '../../rewrite/pins/update-pins.ts'
import type { Gap } from '../../verdict/gap.ts'
import { isReleaseInRange, parseOrdinal, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { getProviderReleaseCatalog } from './release-index.ts'

export interface CurrentRelease {
  release: ReleaseOrdinal
  source: 'flag' | 'lock' | 'inferred'
  /** Every release that may be the one in use, oldest first. The last is `release`. */
  possible: ReleaseOrdinal[]
  /** Set if `source` was read at a git ref, because the working tree has moved to another release or module version. */
  moved?: {
    ref: string
    workingTreeRelease: ReleaseOrdinal
    /** Whether the working tree has edits that `release` rejects. */
    isMigrated: boolean
    /** Set if the working tree has moved registry or git modules: their addresses, and the root at `ref`. */
    modules?: { addresses: string[]; deployed: Root }
    /** Why the version of a module at `ref` could not be read. */
    gaps: Gap[]
  }
}

/** Returns the releases that `pins` allow. Throws a `UserError` if there is none. */
export function requireAllowedReleases(matrix: Matrix, { pins }: Root): ReleaseOrdinal[] {
  const releases = getProviderReleaseCatalog(matrix)
  const allowed = releases.listMatching(pins.map(({ constraint }) => constraint))
  if (allowed.length > 0) return allowed
  const conflictIndex = pins.findIndex(
    (_pin, index) => releases.listMatching(pins.slice(0, index + 1).map(({ constraint }) => constraint)).length === 0,
  )
  const quotedConstraints = pins.slice(0, conflictIndex + 1).map(({ constraint }) => `"${constraint}"`)
  throw new UserError(
    `No ${matrix.provider.name} release meets ${quotedConstraints.join(' and ')}.`,
    'Correct the constraint, or name the release in use with --from.',
    pins[conflictIndex]!.location,
  )
}

/** If the pins of `root` allow no release, drops those of its modules. They are then reported as findings. */
export function omitConflictingModulePins(matrix: Matrix, root: Root): Root {
  if (getProviderReleaseCatalog(matrix).listMatching(root.pins.map(({ constraint }) => constraint)).length > 0)
    return root
  const modulePins = new Set(listInstalledModulePins(root).map(({ pin }) => pin))
  return { ...root, pins: root.pins.filter((pin) => !modulePins.has(pin)) }
}

function selectLeastRejected(releases: ReleaseOrdinal[], rejectedRanges: ReleaseRange[]): ReleaseOrdinal[] {
  if (rejectedRanges.length === 0) return releases
  const counts = releases.map((release) =>
    rejectedRanges.reduce((count, range) => count + Number(isReleaseInRange(range, release)), 0),
  )
  const minimumCount = Math.min(...counts)
  return releases.filter((_release, index) => counts[index] === minimumCount)
}

export function determineCurrentRelease(
  matrix: Matrix,
  root: Root,
  drafts: ResourceDraft[],
  from: string | undefined,
): CurrentRelease {
  const releases = getProviderReleaseCatalog(matrix)
  const createExactResult = (release: ReleaseOrdinal, source: CurrentRelease['source']): CurrentRelease => ({
    release,
    source,
    possible: [release],
  })
  if (from !== undefined) return createExactResult(releases.parseRelease(from, '--from'), 'flag')
  const allowed = requireAllowedReleases(matrix, omitConflictingModulePins(matrix, root))
  if (root.lock) return createExactResult(parseOrdinal(root.lock.version), 'lock')
  const covered = allowed.filter((release) => release >= releases.oldestCovered)
  if (covered.length <= 1) return createExactResult(allowed.at(-1)!, 'inferred')

  const coveredRange = { from: covered[0]!, until: covered.at(-1)! + 1 }
  const compatibleReleases = selectLeastRejected(
    covered,
    drafts.flatMap((draft) => findInvalidReleaseRanges(matrix, draft, coveredRange)),
  )
  // Keep the releases that can have written the state: the changes of later ones have not been applied yet.
  const possible = selectLeastRejected(compatibleReleases, drafts.flatMap(findStateIncompatibleRanges))
  return { release: possible.at(-1)!, source: 'inferred', possible }
}
