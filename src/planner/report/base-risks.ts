import type { GapKind } from '../../verdict/gap.ts'
import { affectsVerdict } from '../../verdict/impact.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import type { Project } from '../project.ts'
import type { Finding, RootReport } from '../result.ts'
import type { RootAssessment } from '../root-assessment.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { createReportFindings, isCurrentRisk } from './root-report.ts'

/** With one of these gaps, a finding may be absent only because its cause was not read. */
const INCOMPLETE_INPUT_IDS: string[] = ['unread-configuration', 'unevaluated-values'] satisfies GapKind[]

function isRiskFixed({ id, fixedIn }: Finding, { findings, candidates: [target] }: RootReport): boolean {
  if (!target || findings.some((finding) => finding.id === id)) return false
  if (fixedIn !== undefined && parseOrdinal(fixedIn) <= parseOrdinal(target.version)) return true
  return !findings.some((finding) => INCOMPLETE_INPUT_IDS.includes(finding.id))
}

/** Adds the risks of `inUse` to `report`: with `--base`, the configuration at the ref is the deployed one. */
export function withBaseRisks(inUse: RootAssessment, report: RootReport, { matrix }: Project): RootReport {
  const { release } = inUse.current
  const risks = createReportFindings(
    inUse.findings.filter(affectsVerdict),
    [release],
    release,
    getProviderReleaseCatalog(matrix),
  )
    .filter(isCurrentRisk)
    .map((risk) => ({ ...risk, key: `base ${risk.key}`, isFixedByChange: isRiskFixed(risk, report) || undefined }))
  if (report.candidates[0]?.version !== report.current.version) {
    const current = { ...report.current, isAtRisk: risks.length > 0 }
    return { ...report, current, findings: [...risks, ...report.findings] }
  }
  // On an unchanged release, `report` already holds the risks that remain.
  const fixedRisks = risks.filter((risk) => risk.isFixedByChange).map((risk) => ({ ...risk, affectsCurrent: false }))
  return { ...report, findings: [...fixedRisks, ...report.findings] }
}
