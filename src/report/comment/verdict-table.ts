import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import { groupByKey } from '../../lists.ts'
import type { Report, RootReport } from '../../planner/result.ts'
import { getVerdictSeverity, selectWorstVerdict } from '../../verdict/verdict.ts'
import { failsGate, type FailureGate } from '../gate.ts'
import { formatMarkdownTable, MARKDOWN_STATUS_ICONS } from '../markdown-syntax.ts'
import { MAX_DETAILED_ROOTS } from '../options.ts'
import { getTargetRelease } from '../release-details.ts'
import { EVIDENCE_LABELS, formatVerdictPredicate, getProviderName, VERDICT_LABELS } from '../wording.ts'
import { formatAllRoots } from './root-items.ts'

const UNREADABLE_LABEL = 'could not be judged'

/** With `--base`, a risk at the ref is no part of the verdict on the change. */
function isRiskShown(report: Report, root: RootReport): boolean {
  return report.base === undefined && !report.plan && root.current.isAtRisk
}

/** States the worst outcome of `report` in one line of plain text. */
export function formatCommentHeadline(report: Report): string {
  const { roots, unreadable } = report
  const rootCount = roots.length + unreadable.length
  const formatShare = (count: number): string =>
    rootCount === 1 ? '' : ` in ${count === rootCount ? formatAllRoots(rootCount) : `${count} of ${rootCount} roots`}`
  const verdicts = roots.map((root) => getTargetRelease(root).verdict)
  const verdict = verdicts.length > 0 ? selectWorstVerdict(verdicts) : undefined
  const atRiskCount = roots.filter((root) => isRiskShown(report, root)).length
  const outcomes = [
    verdict &&
      (report.base === undefined
        ? `the ${report.plan ? 'plan' : 'target'} ` + formatVerdictPredicate(verdict)
        : VERDICT_LABELS[verdict]) + formatShare(verdicts.filter((other) => other === verdict).length),
    atRiskCount > 0 && `at risk today${formatShare(atRiskCount)}`,
    unreadable.length > 0 && `${formatCountWithNoun(unreadable.length, 'root')} ${UNREADABLE_LABEL}`,
  ]
  const icon = MARKDOWN_STATUS_ICONS[atRiskCount > 0 || unreadable.length > 0 ? 'unsafe' : (verdict ?? 'note')]
  return `${icon}aks-upgrade: ${outcomes.filter(Boolean).join('; ') || 'no root to judge'}`
}

function listOutcomeCells(report: Report, root: RootReport): string[] {
  const { version, verdict, evidence } = getTargetRelease(root)
  const current = root.current.version + (isRiskShown(report, root) ? ` (${MARKDOWN_STATUS_ICONS.unsafe}at risk)` : '')
  const releases = version === root.current.version ? current : `${current} → ${version}`
  const providerPrefix = root.provider && root.provider !== report.matrix.provider ? `${root.provider} ` : ''
  return [
    report.plan?.usesAzurerm === false ? 'not used' : providerPrefix + releases,
    MARKDOWN_STATUS_ICONS[verdict] + VERDICT_LABELS[verdict],
    EVIDENCE_LABELS[evidence],
  ]
}

/** Formats one row for each root, or for each outcome if there are many roots. Failing roots come first. */
export function formatVerdictTable(report: Report, gate: FailureGate): string {
  const outcomes = [
    ...report.unreadable.map(({ path }) => ({
      path,
      cells: ['', MARKDOWN_STATUS_ICONS.unsafe + UNREADABLE_LABEL, ''],
    })),
    ...report.roots
      .map((root) => ({
        path: root.path,
        cells: listOutcomeCells(report, root),
        isFailing: Number(failsGate(report, root, gate)),
        severity: getVerdictSeverity(getTargetRelease(root).verdict),
      }))
      .sort((a, b) => b.isFailing - a.isFailing || b.severity - a.severity),
  ]
  const groups = groupByKey(outcomes, ({ path, cells }) => (outcomes.length > MAX_DETAILED_ROOTS ? cells.join() : path))
  // The remaining groups are merged by verdict, so that every verdict has a row.
  const mergedGroups = groupByKey(groups.slice(MAX_DETAILED_ROOTS).flat(), ({ cells }) => cells[1])
  const rows = [...groups.slice(0, MAX_DETAILED_ROOTS), ...mergedGroups].map((group) => [
    report.plan?.file ?? formatTruncatedList(group.map(({ path }) => (path === '.' ? report.directory : path))),
    ...group[0].cells.map((cell, index) => (group.every(({ cells }) => cells[index] === cell) ? cell : 'various')),
  ])
  return formatMarkdownTable(
    [report.plan ? 'Plan' : 'Root', getProviderName(report.matrix), 'Verdict', 'Evidence'],
    rows,
  )
}
