import { appendItem, removeDuplicates } from '../../lists.ts'
import { affectsVerdict, isBlockingFinding } from '../../verdict/impact.ts'
import type { Verdict } from '../../verdict/verdict.ts'
import type { ReleaseOrdinal, ReleaseRange } from '../../versions/ordinal.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import { decideStaticVerdict } from '../findings/release-verdict.ts'
import type { Finding } from '../result.ts'
import { filterFindingsByRelease, type RootAssessment } from '../root-assessment.ts'
import type { ProviderReleaseCatalog } from './release-index.ts'

export interface VerdictRange {
  releases: ReleaseOrdinal[]
  verdict: Verdict
  findings: RangedFinding[]
}

/** The index of the first of `sortedReleases` that is greater than or equal to `release`. */
function findLowerBound(sortedReleases: ReleaseOrdinal[], release: ReleaseOrdinal): number {
  let low = 0
  let high = sortedReleases.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (sortedReleases[middle]! < release) low = middle + 1
    else high = middle
  }
  return low
}

const rangesByAssessment = new WeakMap<RootAssessment, VerdictRange[]>()

/** Splits `releasesInRange` wherever a finding that affects the verdict starts or ends. */
export function computeVerdictRanges(assessment: RootAssessment): VerdictRange[] {
  let verdictRanges = rangesByAssessment.get(assessment)
  if (verdictRanges) return verdictRanges
  const { releasesInRange } = assessment
  const verdictFindings = assessment.findings.filter(affectsVerdict)
  const boundaries = verdictFindings.flatMap(({ ranges }) => ranges.flatMap(({ from, until }) => [from, until]))
  const splitIndexes = removeDuplicates([
    0,
    releasesInRange.length,
    ...boundaries.map((boundary) => findLowerBound(releasesInRange, boundary)),
  ]).sort((a, b) => a - b)
  verdictRanges = []
  for (const [index, end] of splitIndexes.slice(1).entries()) {
    const releases = releasesInRange.slice(splitIndexes[index], end)
    const findings = filterFindingsByRelease(verdictFindings, releases[0]!)
    const previousRange = verdictRanges.at(-1)
    if (
      previousRange?.findings.length === findings.length &&
      previousRange.findings.every((finding, findingIndex) => finding === findings[findingIndex])
    )
      previousRange.releases.push(...releases)
    else verdictRanges.push({ releases, findings, verdict: decideStaticVerdict(assessment, findings) })
  }
  rangesByAssessment.set(assessment, verdictRanges)
  return verdictRanges
}

/** The releases with no blocking finding, oldest first. With `canPlan`, a `newer-than-matrix` gap does not block. */
export function listUnblockedReleases(assessment: RootAssessment, canPlan: boolean): ReleaseOrdinal[] {
  const isEligible = (finding: RangedFinding): boolean =>
    !isBlockingFinding(finding) || (canPlan && finding.gap?.kind === 'newer-than-matrix')
  return computeVerdictRanges(assessment).flatMap(({ findings, releases }) =>
    findings.every(isEligible) ? releases : [],
  )
}

/** The contiguous spans of `assessedReleases` within `ranges`. `assessedReleases` is sorted and may skip releases. */
export function computeContiguousVersionSpans(
  assessedReleases: ReleaseOrdinal[],
  ranges: ReleaseRange[],
  releases: ProviderReleaseCatalog,
): Finding['releases'] {
  let spans: Finding['releases'] = []
  const getListedIndex = (index: number): number => findLowerBound(releases.all, assessedReleases[index]!)
  const isContiguous = (first: number, last: number): boolean =>
    getListedIndex(last) - getListedIndex(first) <= last - first
  let nextIndex = 0
  for (const { from, until } of ranges.length > 1 ? ranges.toSorted((a, b) => a.from - b.from) : ranges) {
    const end = findLowerBound(assessedReleases, until)
    for (let start = Math.max(nextIndex, findLowerBound(assessedReleases, from)); start < end; start = nextIndex) {
      const isContinued = spans.length > 0 && start === nextIndex && isContiguous(start - 1, start)
      nextIndex = isContiguous(start, end - 1) ? end : start + 1
      const last = releases.getVersion(assessedReleases[nextIndex - 1]!)
      if (isContinued) spans.at(-1)!.last = last
      else spans = appendItem(spans, { first: releases.getVersion(assessedReleases[start]!), last })
    }
  }
  return spans
}
