import { resolve } from 'node:path'
import { removeDuplicatesByKey } from '../../lists.ts'
import { DESTRUCTIVE_ACTION_IDS, isDestructiveChange } from '../../verdict/finding-ids.ts'
import { type Gap, isBlockingGap } from '../../verdict/gap.ts'
import { createSingleReleaseRange, formatVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import type { ReportedChange } from '../result.ts'
import type { RootAssessment } from '../root-assessment.ts'
import type { TrialSummary } from '../trial-scheduler.ts'
import type { FindingOptions, RangedFinding } from './ranged-findings.ts'
import type { VerdictFinding } from './release-verdict.ts'
import { createGapFinding, createRangedFindings, type RootFinding } from './root-findings.ts'

export interface TrialFindings {
  /** Gaps and waived actions, which the report lists among the findings. */
  reported: RangedFinding[]
  /** Errors and destructive actions, which the report lists under the trial. */
  harmful: VerdictFinding[]
}

function isReportedStatically({ id, title }: RootFinding, staticFindings: RangedFinding[]): boolean {
  return staticFindings.some(
    (other) =>
      other.key.startsWith(id) && !other.isSettledByLivePlan && other.toReportFinding([], false).title === title,
  )
}

/** The findings that the trials of `release`, and `otherGaps`, add to those of the matrix. */
export function listTrialFindings(
  { comparison, findings: staticFindings }: RootAssessment,
  release: ReleaseOrdinal,
  trialSummary: TrialSummary | undefined,
  otherGaps: Gap[],
  options: FindingOptions,
): TrialFindings {
  const reports = trialSummary?.reports ?? []
  const ranges = [createSingleReleaseRange(release)]
  const changes = removeDuplicatesByKey(
    reports.flatMap((report) => report.changes),
    ({ address, action }) => [address, action],
  )
  const getLocation = ({ file, line = 1 }: ReportedChange): Gap['location'] =>
    file === undefined ? undefined : { file: resolve(options.directory, file), line }
  // The static diff has no keys for an unknown `count` or `for_each`.
  const createdBlocks = new Set(comparison?.createdAddresses.map(getBlockAddress))
  const creationGaps = changes
    .filter(({ action, address }) => action === 'create' && !createdBlocks.has(getBlockAddress(address)))
    .map((change): Gap => ({
      kind: 'unexpected-creation',
      scope: { kind: 'resource', name: change.address },
      reason: `The trial would create ${change.address}, which the release in use would not.`,
      nextStep: 'Check that it does not exist already, and import it if it does.',
      location: getLocation(change),
    }))
  const gaps = removeDuplicatesByKey(
    [...(trialSummary?.gaps ?? []), ...creationGaps, ...otherGaps].filter(isBlockingGap),
    (gap) => gap,
  )
  const actions = changes.filter(isDestructiveChange).map((change): RootFinding => ({
    id: DESTRUCTIVE_ACTION_IDS[change.action],
    title: `The trial would ${change.action} ${change.address}`,
    manual: 'Check that this is intended.',
    ranges,
    effect: 'replace',
    addresses: [change.address],
    location: getLocation(change),
  }))
  const rootFindings = [...gaps.map((gap) => createGapFinding(gap, ranges)), ...actions]
  const findings = createRangedFindings(
    rootFindings.map((finding) => ({ ...finding, isFromChange: true })),
    options,
    `${formatVersion(release)} `,
  )
  const failures = reports.filter(({ outcome }) => outcome === 'failed').map(() => ({ impact: 'unsafe' as const }))
  const calendarFindings = (trialSummary?.calendarFindings ?? [])
    .filter((finding) => !isReportedStatically(finding, staticFindings))
    .map((finding) => ({ ...finding, ranges, isSettledByLivePlan: false, isFromChange: true }))
  return {
    reported: [
      ...findings.filter(({ impact }) => impact !== 'unsafe'),
      ...createRangedFindings(calendarFindings, options, `${formatVersion(release)} `),
    ],
    harmful: [...findings.filter(({ impact }) => impact === 'unsafe'), ...failures],
  }
}
