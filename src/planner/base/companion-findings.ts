import { removeDuplicatesByKey } from '../../lists.ts'
import { type CatalogProvider, findSubjectProvider } from '../../providers.ts'
import { TYPE_MOVE_ID } from '../../verdict/finding-ids.ts'
import { ALL_RELEASES_RANGE, formatVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import type { RootFinding } from '../findings/root-findings.ts'
import type { CurrentRelease } from '../search/current-release.ts'
import type { EnvironmentInstanceChange } from './change-findings.ts'

/** What the catalog of one companion provider shows of a change. */
export interface CompanionAssessment {
  provider: CatalogProvider
  current: CurrentRelease
  /** The release that `init` selects for the working tree. */
  release: ReleaseOrdinal
  isListed: boolean
  /** Whether the pins newly allow a major that the catalog lacks. */
  allowsUncataloguedMajor: boolean
  /** They hold on every release of the primary provider. */
  findings: RangedFinding[]
}

/** Returns the limit of the evidence for a companion provider whose release moves. */
export function describeCompanionMove({ provider, current, release }: CompanionAssessment): string[] {
  if (current.release === release) return []
  const [from, to] = [current.release, release].map(formatVersion)
  return [`A plan with ${provider.name} ${to}: its move from ${from} is judged by the matrix alone.`]
}

/** No listed release of a companion provider accepts a `moved` block between two types. A newer one may. */
export function listTypeMoveFindings(
  changes: EnvironmentInstanceChange[],
  companions: CompanionAssessment[],
): RootFinding[] {
  const typeMoves = removeDuplicatesByKey(
    changes.filter(({ previousType }) => previousType),
    ({ address }) => address,
  )
  return typeMoves.flatMap(({ address, previousType, location }): RootFinding | [] => {
    const companion = companions.find(({ provider }) => provider === findSubjectProvider(previousType!))
    if (!companion) return []
    const verb = companion.isListed ? 'refuses' : 'may refuse'
    return {
      id: TYPE_MOVE_ID,
      title: `${companion.provider.name} ${formatVersion(companion.release)} ${verb} to move ${previousType} to ${address}`,
      manual: 'Replace the moved block with a removed block that sets destroy = false, and an import block.',
      ranges: [ALL_RELEASES_RANGE],
      effect: companion.isListed ? 'plan-fails' : undefined,
      addresses: [address],
      location,
    }
  })
}
