import type { Finding, ReportedFollowUp } from '../result.ts'
import type { RootBaseline } from '../root-assessment.ts'
import type { UpgradeStep } from './upgrade-steps.ts'

/** Roots that share modules and a target release, with their upgrade steps. */
export interface GroupUpgrade {
  baselines: RootBaseline[]
  steps: UpgradeStep[]
  /** The reason that the patch is skipped or would break another root. */
  conflict?: string
  isSkipped?: boolean
  offersModuleCopies?: boolean
  /** What `--copy-shared-modules` copies, reuses and removes. */
  notes?: string[]
  resolvedFollowUps?: ReportedFollowUp[]
}

export function listEditFindings(step: UpgradeStep | undefined): Finding[] {
  const edits = step?.findings.flat().filter(({ impact }) => impact === 'edit') ?? []
  return edits.map((finding) => finding.toReportFinding([], false))
}
