import { formatCountWithNoun, formatTruncatedList } from '../format-text.ts'
import { groupByKey, removeDuplicates } from '../lists.ts'
import { selectTargetVersion } from '../planner/report/target-version.ts'
import type { CandidateRelease, Finding, Report, RootReport } from '../planner/result.ts'
import { decideVerdict, EMPTY_VERDICT_INPUT } from '../verdict/decide-verdict.ts'
import { affectsVerdict, type Impact } from '../verdict/impact.ts'
import { parseOrdinal } from '../versions/ordinal.ts'

/** A candidate release of one root, with its finding keys resolved to findings. */
export interface ReleaseDetails extends Omit<CandidateRelease, 'findings'> {
  findings: Finding[]
}

/** Whether `--to` or `--base` requested a release or range. */
export function hasRequestedTarget(report: Report): boolean {
  return report.to !== null || report.base !== undefined
}

export function getFindingsByKeys(root: RootReport, keys: string[]): Finding[] {
  const keySet = new Set(keys)
  return root.findings.filter(({ key }) => keySet.has(key))
}

export function listFindingsByImpact({ findings }: { findings: Finding[] }, ...impacts: Impact[]): Finding[] {
  return findings.filter(({ impact }) => impacts.includes(impact))
}

/** The findings that affect the verdict of the current release. */
export function listCurrentRisks(root: RootReport): Finding[] {
  return root.findings.filter((finding) => finding.affectsCurrent && affectsVerdict(finding))
}

const CLUSTER_OR_POOL_ADDRESS = /(^|\.)azurerm_kubernetes_cluster(_node_pool)?\./

function isClusterReplacement({ effect, addresses }: Finding): boolean {
  return effect === 'replace' && addresses.some((address) => CLUSTER_OR_POOL_ADDRESS.test(address))
}

/** False if there is state and it does not settle the finding, as when its release did not read the attribute. */
function needsState({ settledBy }: Finding): boolean {
  return settledBy.some(({ kind }) => kind === 'state')
}

function listStateHazards(release: ReleaseDetails): Finding[] {
  return listFindingsByImpact(release, 'not-checked')
}

/** Counts the `not-checked` findings of `releases`, in one sentence for each input that would settle some. */
export function describeStateHazards(releases: ReleaseDetails[]): string[] {
  return groupByKey(releases.flatMap(listStateHazards), needsState).map((hazards) => {
    const count = formatCountWithNoun(new Set(hazards.map(({ id }) => id)).size, 'hazard')
    return needsState(hazards[0])
      ? `${count} that only state can show: give --state or --pull-state.`
      : `${count} that the state does not show: run --trial live, or see report --advice.`
  })
}

/** Names each `not-checked` entry that would replace a cluster or node pool. */
function describeReplacementHazards(release: ReleaseDetails): string[] {
  return groupByKey(listStateHazards(release).filter(isClusterReplacement), ({ id }) => id).map((hazards) => {
    const addresses = formatTruncatedList(removeDuplicates(hazards.flatMap((hazard) => hazard.addresses)))
    return `May replace ${addresses}: ${hazards[0].title} (${hazards[0].id}).`
  })
}

/** Lists what a release's verdict does not cover, other than the count of state hazards, one sentence each. */
export function listCoverageGaps(release: ReleaseDetails): string[] {
  const { notChecked, trials } = release
  const placeholders = removeDuplicates(trials.flatMap((trial) => trial.madeUp))
  return [
    ...describeReplacementHazards(release),
    ...notChecked,
    ...(placeholders.length > 0
      ? [`The real values of what the trial made up: ${formatTruncatedList(placeholders, 5)}.`]
      : []),
    ...trials.flatMap((trial) => trial.notes),
  ]
}

/** Lists everything that the verdicts of `releases` do not cover. */
export function listNotCheckedNotes(releases: ReleaseDetails[]): string[] {
  return removeDuplicates([...describeStateHazards(releases), ...releases.flatMap(listCoverageGaps)])
}

export function getReleaseDetails(root: RootReport, version: string): ReleaseDetails {
  const candidate = root.candidates.find((other) => other.version === version)
  if (candidate) return { ...candidate, findings: getFindingsByKeys(root, candidate.findings) }
  const ordinal = parseOrdinal(version)
  const findings = root.findings.filter(({ releases }) =>
    releases.some(({ first, last }) => parseOrdinal(first) <= ordinal && ordinal <= parseOrdinal(last)),
  )
  const verdict =
    root.releases.find(({ versions }) => versions.includes(version))?.verdict ?? decideVerdict(EMPTY_VERDICT_INPUT)
  return { version, verdict, evidence: 'matrix', replaces: [], findings, trials: [], notChecked: [] }
}

/** One sentence for each module that the change from `--base` moves. Without `--base`, moves are among the edits. */
export function describeAuthoredModuleMoves(
  report: Report,
  { moduleMoves = [] }: Pick<ReleaseDetails, 'moduleMoves'>,
): { text: string; file: string; line: number }[] {
  return (report.base === undefined ? [] : moduleMoves).map(({ address, source, from, to, file, line }) => ({
    text: `${address ? `${address} (${source})` : source} moves from ${from} to ${to}.`,
    file,
    line,
  }))
}

/** The release whose verdict the report gives for `root`. */
export function getTargetRelease(root: RootReport): ReleaseDetails {
  return getReleaseDetails(root, selectTargetVersion(root))
}
