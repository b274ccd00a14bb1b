import { removeDuplicates } from '../../lists.ts'
import { PRIMARY_PROVIDER } from '../../providers.ts'
import type { TrialRunner } from '../../trial/model.ts'
import { listAllowedRanges } from '../../versions/allowed-ranges.ts'
import { parseConstraint, satisfiesProviderConstraint } from '../../versions/constraint.ts'
import { getMajorVersion, parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { resolveTrialMode, withTrialRunner } from '../trial-runner.ts'
import { getProviderReleaseCatalog, isExactVersion } from './release-index.ts'

/** Whether `constraints` allow any version after `release`. */
export function allowsLaterRelease(constraints: string[], release: ReleaseOrdinal): boolean {
  return listAllowedRanges(constraints).some(({ until }) => until > release + 1)
}

/** The constraints by which `init` selects a release for `root`, `to` included. Undefined if the lock file decides. */
export function listInitConstraints({ pins, lock }: Root, to: string | undefined): string[] | undefined {
  const constraints = [...pins.map(({ constraint }) => constraint), ...(to === undefined ? [] : [to])]
  return lock && constraints.every((text) => satisfiesProviderConstraint(lock.version, parseConstraint(text)))
    ? undefined
    : constraints
}

/** The newest unlisted release that meets `constraints` and, if its major is new, the newest of the listed major. */
async function findUnlistedReleases(
  runner: TrialRunner,
  project: Project,
  root: Root,
  constraints: string[],
): Promise<ReleaseOrdinal[]> {
  const releases = getProviderReleaseCatalog(project.matrix)
  const newestListed =
    releases.listMatching(constraints).findLast((release) => releases.isListed(release)) ?? releases.newest
  if (!allowsLaterRelease(constraints, newestListed)) return []
  const findNewestRelease = async (...extraConstraints: string[]): Promise<ReleaseOrdinal[]> => {
    const { version, isConfirmed } = await runner.findNewestRelease(root, [
      ...constraints,
      `> ${releases.getVersion(newestListed)}`,
      ...extraConstraints,
    ])
    if (!isConfirmed) project.hasFailedReleaseQuery = true
    return version === undefined ? [] : [parseOrdinal(version)]
  }
  const newest = await findNewestRelease()
  const isNewMajor = newest.some((release) => getMajorVersion(release) > getMajorVersion(newestListed))
  return [...(isNewMajor ? await findNewestRelease(`< ${getMajorVersion(newestListed) + 1}.0.0`) : []), ...newest]
}

/**
 * If a trial is going to run, asks the user's registry or mirror for releases that the matrix lacks, and keeps them in
 * `project.newerReleases`. They meet `--to`, and with `--base` also the pins of a root.
 */
export async function discoverNewerReleases(project: Project, options: PlanOptions): Promise<void> {
  const { to } = options
  if (project.matrix.provider !== PRIMARY_PROVIDER || isExactVersion(to) || !resolveTrialMode(options)) return
  const { roots } = project.workspace
  const queries =
    project.options.base === undefined
      ? roots.slice(0, 1).map((root) => ({ root, constraints: to === undefined ? [] : [to] }))
      : roots.map((root) => ({ root, constraints: listInitConstraints(root, to) }))
  const unlistedReleases = await withTrialRunner('offline', options, (runner) =>
    Promise.all(
      queries.map(({ root, constraints }) =>
        constraints ? findUnlistedReleases(runner, project, root, constraints) : [],
      ),
    ),
  )
  project.newerReleases = removeDuplicates(unlistedReleases.flat()).sort((first, second) => first - second)
}
