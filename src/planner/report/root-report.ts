import { compareText, removeDuplicates } from '../../lists.ts'
import { getCompanionName } from '../../providers.ts'
import type { Gap } from '../../verdict/gap.ts'
import { getUnfixedImpact, isBlockingFinding } from '../../verdict/impact.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import { isSafeVerdict } from '../../verdict/verdict.ts'
import { isReleaseInRange, parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import { relocateToModuleCall } from '../findings/module-location.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { listRemoteModules } from '../remote-modules.ts'
import type { CandidateRelease, Finding, Recommendation, RootReport } from '../result.ts'
import { listReportedFollowUps } from '../rollout/follow-ups/report-follow-ups.ts'
import { listAssessedReleases } from '../root-assessment.ts'
import { getProviderReleaseCatalog, type ProviderReleaseCatalog } from '../search/release-index.ts'
import type { ReleaseSelection } from '../search/select-release.ts'
import { listUpgradeReleases } from '../search/upgrade-path.ts'
import { computeContiguousVersionSpans, computeVerdictRanges } from '../search/verdict-ranges.ts'
import type { TrialSummary } from '../trial-scheduler.ts'
import { type CandidateEvaluation, evaluateCandidate } from './candidate.ts'
import { selectTargetVersion } from './target-version.ts'

const DOWNGRADE_GAP: Gap = {
  kind: 'unnecessary-downgrade',
  scope: ROOT_SCOPE,
  reason: 'Every safe release in range is earlier than the release in use, and nothing blocks that one.',
  nextStep: 'Widen --to, or give it one exact release.',
}

export function isCurrentRisk({ impact, certainty, isInferred, affectsCurrent }: Finding): boolean {
  const isHarmful = impact === 'unsafe' || impact === 'edit'
  return affectsCurrent && isHarmful && getUnfixedImpact(certainty === 'certain', isInferred) === 'unsafe'
}

/** Converts the `findings` that affect any of the sorted `assessedReleases`, ordered by file and line. */
export function createReportFindings(
  findings: RangedFinding[],
  assessedReleases: ReleaseOrdinal[],
  current: ReleaseOrdinal,
  releases: ProviderReleaseCatalog,
): Finding[] {
  const reported: Finding[] = []
  const isCurrentAssessed = assessedReleases.includes(current)
  for (const finding of findings) {
    const spans = computeContiguousVersionSpans(assessedReleases, finding.ranges, releases)
    const affectsCurrent = isCurrentAssessed && finding.ranges.some((range) => isReleaseInRange(range, current))
    if (spans.length > 0) reported.push(finding.toReportFinding(spans, affectsCurrent))
  }
  return reported.sort((a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.key, b.key))
}

function describeRecommendationReason(
  { assessment, requestedRelease, best, firstFailing, untried, notes }: ReleaseSelection,
  releases: ProviderReleaseCatalog,
): string {
  if (requestedRelease !== undefined) return 'It is the release that was asked about.'
  if (best! < assessment.current.possible[0]!)
    return 'The release in use is blocked, and no later one in range is safe.'
  if (firstFailing !== undefined)
    return `It is the newest that passed a trial; ${releases.getVersion(firstFailing)} fails one.`
  if (untried.length > 0 && !untried.includes(best!))
    return 'It is the newest safe release that could be installed and tried.'
  if (best === assessment.releasesInRange.at(-1)) return 'It is the newest release in range.'
  return notes.length > 0
    ? 'It is the newest release that is safe for the roots that share its modules.'
    : 'It is the newest safe release in range.'
}

function createRecommendation(
  project: Project,
  selection: ReleaseSelection,
  candidate: CandidateRelease,
  options: PlanOptions,
): Recommendation {
  const { assessment } = selection
  const best = selection.best!
  const releases = getProviderReleaseCatalog(project.matrix)
  const laterRanges = computeVerdictRanges(assessment).filter((verdictRange) => verdictRange.releases.at(-1)! > best)
  const blockers = laterRanges.flatMap(({ findings }) => findings.filter(isBlockingFinding))
  const { version, verdict, evidence } = candidate
  return {
    version,
    verdict,
    evidence,
    path: listUpgradeReleases(project, assessment, best, options).map((release) => releases.getVersion(release)),
    reason: describeRecommendationReason(selection, releases),
    heldBackBy: removeDuplicates(blockers.map(({ key }) => key)),
  }
}

function describeUntriedReleases({ untried, best }: ReleaseSelection, releases: ProviderReleaseCatalog): string[] {
  if (untried.length === 0) return []
  const [first, last] = [untried[0]!, untried.at(-1)!].map((release) => releases.getVersion(release))
  const releaseText = untried.length === 1 ? first : `${untried.length} releases from ${first} to ${last}`
  return [
    `Safe by the matrix, but could not be installed${best !== undefined && untried.includes(best) ? ', so nothing was tried' : ' or tried'}: ${releaseText}.`,
  ]
}

/** The candidates always include the report's target release, so that its gaps are reported. */
function evaluateCandidates(
  project: Project,
  { assessment, best }: ReleaseSelection,
  trialSummaries: Map<ReleaseOrdinal, TrialSummary>,
  verdictRanges: RootReport['releases'],
): CandidateEvaluation[] {
  const releases = removeDuplicates([best ?? [], ...trialSummaries.keys()].flat()).filter((release) =>
    assessment.releasesInRange.includes(release),
  )
  const evaluations = releases.map((release) =>
    evaluateCandidate(project, assessment, release, trialSummaries.get(release)),
  )
  const candidates = evaluations.map(({ candidate }) => candidate)
  if (best !== undefined && isSafeVerdict(candidates[0]?.verdict)) return evaluations
  const target = parseOrdinal(selectTargetVersion({ releases: verdictRanges, candidates, recommendation: null }))
  if (releases.includes(target)) return evaluations
  const isSafeByMatrix = isSafeVerdict(
    computeVerdictRanges(assessment).find((verdictRange) => verdictRange.releases.includes(target))?.verdict,
  )
  return [
    ...evaluations,
    evaluateCandidate(project, assessment, target, undefined, isSafeByMatrix ? [DOWNGRADE_GAP] : []),
  ]
}

export function createRootReport(
  project: Project,
  selection: ReleaseSelection,
  trialSummaries: Map<ReleaseOrdinal, TrialSummary>,
  options: PlanOptions,
): Omit<RootReport, 'sharesModulesWith'> {
  const { matrix, workspace } = project
  const { assessment, best, firstFailing } = selection
  const { root, current, releasesInRange } = assessment
  const releases = getProviderReleaseCatalog(matrix)
  const assessedReleases = listAssessedReleases(assessment, releasesInRange)
  // A moved pin that lacks its edits is a risk: the next apply from this working tree would do the harm.
  const { moved } = current
  const riskRelease = moved?.workingTreeRelease ?? current.release
  const verdictRanges = computeVerdictRanges(assessment).map((verdictRange) => ({
    versions: verdictRange.releases.map((release) => releases.getVersion(release)),
    verdict: verdictRange.verdict,
    findings: verdictRange.findings.map(({ key }) => key),
  }))
  const evaluations = evaluateCandidates(project, selection, trialSummaries, verdictRanges)
  const candidates = evaluations.map(({ candidate }) => candidate)
  const allFindings = [...assessment.findings, ...evaluations.flatMap(({ addedFindings }) => addedFindings)]
  const findings = createReportFindings(allFindings, assessedReleases, riskRelease, releases)
  const isRecommended = best !== undefined && isSafeVerdict(candidates[0]?.verdict)
  return {
    path: root.path,
    provider: getCompanionName(matrix.provider),
    current: {
      version: releases.getVersion(current.release),
      source: current.source,
      ref: moved?.ref,
      workingTreeVersion: moved && releases.getVersion(moved.workingTreeRelease),
      evidence:
        [...trialSummaries.values()]
          .map(({ currentEvidence }) => currentEvidence)
          .find((level) => level !== 'matrix') ?? 'matrix',
      isAtRisk: findings.some(isCurrentRisk),
      oldestPossible: current.possible.length > 1 ? releases.getVersion(current.possible[0]!) : undefined,
    },
    pins: root.pins.map((pin) => {
      const { location, moduleLocation } = relocateToModuleCall(root, pin.location, ['version', 'source'])
      const file = getRelativePath(workspace.directory, location.file)
      return { file, line: location.line, constraint: pin.constraint, ...(moduleLocation && { moduleLocation }) }
    }),
    remoteModules: listRemoteModules(root, workspace),
    environments: root.environments.map(({ name, state }) => ({ name, hasState: state !== undefined })),
    findings,
    releases: verdictRanges,
    candidates,
    recommendation: isRecommended ? createRecommendation(project, selection, candidates[0]!, options) : null,
    firstFailing: firstFailing === undefined ? undefined : releases.getVersion(firstFailing),
    followUps: listReportedFollowUps(project, assessment),
    notes: [
      ...(assessment.comparison?.notes ?? []),
      ...selection.notes,
      ...describeUntriedReleases(selection, releases),
    ],
  }
}
