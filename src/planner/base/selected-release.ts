import { UserError } from '../../errors.ts'
import { isReleaseAllowed } from '../../versions/constraint.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import type { Project } from '../project.ts'
import { omitConflictingModulePins, requireAllowedReleases } from '../search/current-release.ts'
import { allowsLaterRelease, listInitConstraints } from '../search/newer-releases.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'

/** Returns the locked release if the pins and `to` allow it, and otherwise the newest release that they allow. */
export function predictReleaseSelectedByInit(
  { matrix, newerReleases = [] }: Project,
  workingRoot: Root,
  to?: string,
): ReleaseOrdinal {
  const root = omitConflictingModulePins(matrix, workingRoot)
  requireAllowedReleases(matrix, root)
  const constraints = listInitConstraints(root, to)
  if (!constraints) return parseOrdinal(root.lock!.version)
  const isAllowed = (release: ReleaseOrdinal): boolean => constraints.every((text) => isReleaseAllowed(release, text))
  const matchingReleases = [
    ...getProviderReleaseCatalog(matrix).listMatching(constraints),
    ...newerReleases.filter(isAllowed),
  ]
  if (matchingReleases.length > 0) return Math.max(...matchingReleases)
  const message = `The pins in the working tree allow no release that meets --to ${to}.`
  throw new UserError(message, 'Leave --to out.', root.pins[0]?.location)
}

/** Whether `init` would install a release newer than the matrix as soon as one is published. */
export function allowsReleaseAfterMatrix({ matrix }: Project, root: Root, to?: string): boolean {
  const constraints = listInitConstraints(root, to)
  return constraints !== undefined && allowsLaterRelease(constraints, getProviderReleaseCatalog(matrix).newest)
}
