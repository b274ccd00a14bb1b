import { removeDuplicates } from '../../lists.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { type Evidence, type EvidenceLevel, hasEvidence, isPlanEvidenceLevel } from '../../verdict/evidence.ts'
import { type Gap, isBlockingGap } from '../../verdict/gap.ts'
import { isSameScope } from '../../verdict/scope.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { mayDependOnPlaceholder } from '../findings/placeholder-dependence.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import { decideReleaseVerdict, listRootEvidence } from '../findings/release-verdict.ts'
import { listTrialFindings } from '../findings/trial-findings.ts'
import type { Project } from '../project.ts'
import type { CandidateRelease, ReportedChange } from '../result.ts'
import {
  filterFindingsByRelease,
  findModuleUpgrade,
  getFindingOptions,
  type RootAssessment,
} from '../root-assessment.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import type { TrialSummary } from '../trial-scheduler.ts'

export interface CandidateEvaluation {
  candidate: CandidateRelease
  /** The findings that `candidate` refers to and that the root's assessment does not contain. */
  addedFindings: RangedFinding[]
}

const EVIDENCE_LIMITS: Record<EvidenceLevel, string> = {
  matrix: 'Whatever the matrix does not record: no plan was run.',
  validate: 'Replacements that the matrix does not record: no plan was reached.',
  'offline-plan': 'What Azure holds now, and unrecorded faults at apply time.',
  'live-plan': 'Faults at apply time that the matrix does not record.',
}

/** Lists what evidence of `level` cannot verify about `release`, one sentence each. */
function listEvidenceLimits(
  matrix: Matrix,
  assessment: RootAssessment,
  release: ReleaseOrdinal,
  level: EvidenceLevel,
): string[] {
  const { current } = assessment
  const sentences = [EVIDENCE_LIMITS[level]]
  if (current.release < getProviderReleaseCatalog(matrix).oldestCovered)
    sentences.push(`Changes made before ${matrix.oldestCoveredVersion}, where the matrix starts.`)
  if (isPlanEvidenceLevel(level)) return sentences
  if (release < current.possible[0]!)
    sentences.push('Whether this earlier release can read the state of resources other than AKS.')
  return sentences
}

/** A plan with placeholder values resolves only findings that do not depend on them, such as schema violations. */
function isResolvedByTrial(finding: RangedFinding, trialSummary: TrialSummary, evidence: Evidence[]): boolean {
  const { isSettledByTrial, impact, effect, gap, unknownCauses = [] } = finding
  const { evidence: level, reports, coversAllBlocks } = trialSummary
  const placeholderSymbols = reports.flatMap(({ madeUp }) => madeUp)
  if (!coversAllBlocks || mayDependOnPlaceholder(unknownCauses, placeholderSymbols)) return false
  if (impact === 'not-checked') return level === 'live-plan' && placeholderSymbols.length === 0
  if (finding.isSettledByLivePlan) return trialSummary.calendarFindings !== undefined
  if (!isSettledByTrial || !reports.every(({ outcome }) => outcome === 'passed')) return false
  if (gap?.kind === 'module-changes-deployment') {
    const isChanged = ({ address }: ReportedChange): boolean =>
      isSameScope(gap.scope, { kind: 'resource', name: address })
    return isPlanEvidenceLevel(level) && !reports.some(({ changes }) => changes.some(isChanged))
  }
  if (gap) return isPlanEvidenceLevel(level) && hasEvidence(evidence, gap.scope)
  if (effect === 'invalid') return level !== 'matrix'
  return isPlanEvidenceLevel(level) && placeholderSymbols.length === 0
}

/** Combines what the matrix, the static diff and the trials show about `release` for one root. */
export function evaluateCandidate(
  project: Project,
  rootAssessment: RootAssessment,
  release: ReleaseOrdinal,
  trialSummary: TrialSummary | undefined,
  otherGaps: Gap[] = [],
): CandidateEvaluation {
  const { matrix } = project
  const { root } = rootAssessment
  const moduleUpgrade = findModuleUpgrade(project, root, release)
  const comparison = moduleUpgrade?.comparison ?? rootAssessment.comparison
  const assessment = { ...rootAssessment, comparison }
  const level = trialSummary?.evidence ?? 'matrix'
  const trials = trialSummary?.reports ?? []
  const evidence = listRootEvidence(assessment, level)
  const { reported, harmful } = listTrialFindings(
    assessment,
    release,
    trialSummary,
    otherGaps,
    getFindingOptions(project, root),
  )
  const findings = [
    ...filterFindingsByRelease(assessment.findings, release).filter(
      (finding) => !trialSummary || !isResolvedByTrial(finding, trialSummary, evidence),
    ),
    ...reported,
  ]
  const destroyedAddresses = trials
    .flatMap(({ changes }) => changes)
    .flatMap(({ action, address }) => (action === 'replace' || action === 'delete' ? address : []))
  const nonBlockingGaps = [...root.gaps, ...(trialSummary?.gaps ?? [])].filter((gap) => !isBlockingGap(gap))
  const candidate: CandidateRelease = {
    version: getProviderReleaseCatalog(matrix).getVersion(release),
    verdict: decideReleaseVerdict(assessment, [...findings, ...harmful], evidence),
    evidence: level,
    replaces: removeDuplicates([...destroyedAddresses, ...(comparison?.destroyedAddresses ?? [])]).sort(),
    findings: findings.map(({ key }) => key),
    trials,
    notChecked: removeDuplicates([
      ...listEvidenceLimits(matrix, assessment, release, level),
      ...nonBlockingGaps.map(({ reason, nextStep }) => `${reason} ${nextStep}`),
    ]),
    moduleMoves: comparison?.moduleMoves?.length ? comparison.moduleMoves : undefined,
    providerMoves: comparison?.providerMoves?.length ? comparison.providerMoves : undefined,
  }
  return { candidate, addedFindings: reported }
}
