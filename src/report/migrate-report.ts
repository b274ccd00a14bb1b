import type { RootReport } from '../planner/result.ts'
import { decideVerdict, EMPTY_VERDICT_INPUT } from '../verdict/decide-verdict.ts'
import { isSafeVerdict } from '../verdict/verdict.ts'
import { getTargetRelease } from './release-details.ts'

/** A report of version 0.1.0 may have a safe target with no recommendation. This gives it the no-evidence verdict. */
export function migrateRootReport(root: RootReport): RootReport {
  const target = getTargetRelease(root)
  if (root.recommendation || !isSafeVerdict(target.verdict)) return root
  const candidate = {
    ...target,
    verdict: decideVerdict(EMPTY_VERDICT_INPUT),
    findings: target.findings.map(({ key }) => key),
  }
  return { ...root, candidates: [candidate, ...root.candidates.filter(({ version }) => version !== target.version)] }
}
