import { posix } from 'node:path'
import { formatTruncatedList } from '../../format-text.ts'
import { removeDuplicates } from '../../lists.ts'
import type { Finding, Report, RootReport, UnreadableRoot } from '../../planner/result.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { isSafeVerdict } from '../../verdict/verdict.ts'
import {
  describeAuthoredModuleMoves,
  getFindingsByKeys,
  getTargetRelease,
  hasRequestedTarget,
  listCurrentRisks,
  type ReleaseDetails,
} from '../release-details.ts'
import { explainFindings, formatFindingTitle, getRiskStatus } from '../sections/finding-items.ts'
import { formatRootHeadline } from '../sections/root-chapter.ts'
import { listTrialFailures } from '../sections/trial-items.ts'
import { formatAffectedReleases, getProviderName } from '../wording.ts'
import type { CodeScanningAlert, CodeScanningRule } from './alert-model.ts'
import { listCalendarAlerts } from './calendar-alerts.ts'

const TARGET_RULE: CodeScanningRule = {
  id: 'target-not-safe',
  title: 'The provider release is not safe for this configuration',
  help: 'Run aks-upgrade report without --to or --base to find a release that is.',
}
const TRIAL_RULE: CodeScanningRule = {
  id: 'trial-failed',
  title: 'A trial of the azurerm release fails or would destroy something',
  help: 'Terraform showed this on the new release and not on the one in use.',
}
const MODULE_MOVE_RULE: CodeScanningRule = {
  id: 'module-moved',
  title: 'The change moves a registry or git module to another version',
  help: 'Both versions were read, and the verdict covers their differences.',
}
const UNREADABLE_RULE: CodeScanningRule = {
  id: 'unreadable-root',
  title: 'The root could not be judged',
  help: 'Nothing was checked for this root.',
}

function createFindingAlert(finding: Finding, level: CodeScanningAlert['level'], prefix: string): CodeScanningAlert {
  const { id, title, detail, workaround, sources, file, line, column, endLine, endColumn } = finding
  const sentences = [`${prefix}: ${formatFindingTitle(finding)}.`, ...explainFindings([finding]), finding.manual ?? '']
  return {
    rule: {
      id,
      title,
      help: [detail ?? title, workaround].filter(Boolean).join(' '),
      url: sources.find((source) => source.startsWith('https://')),
    },
    level,
    message: sentences.join('\n').trim(),
    location: { file, line, column, endLine, endColumn },
    identity: [id, file, finding.addresses[0]].join(),
  }
}

function listFindingAlerts(
  report: Report,
  root: RootReport,
  target: ReleaseDetails,
  showsAdvice: boolean,
): CodeScanningAlert[] {
  const alerts = new Map<Finding, CodeScanningAlert>()
  const addAlert = (finding: Finding, level: CodeScanningAlert['level'], prefix: string): void => {
    if (!alerts.has(finding)) alerts.set(finding, createFindingAlert(finding, level, prefix))
  }
  const targetPrefix = `On ${getProviderName(root)} ${target.version}`
  for (const finding of target.findings.filter(isBlockingFinding))
    addAlert(finding, finding.impact === 'unsafe' ? 'error' : 'warning', targetPrefix)
  const { version, workingTreeVersion } = root.current
  // With `--base`, the risks are located in the ref, whose line numbers differ from the working tree's.
  for (const finding of report.base === undefined ? listCurrentRisks(root) : []) {
    addAlert(
      finding,
      getRiskStatus(finding) === 'unsafe' ? 'error' : 'warning',
      workingTreeVersion
        ? `On ${getProviderName(root)} ${workingTreeVersion}, as it stands`
        : `On ${getProviderName(root)} ${version}, in use`,
    )
  }
  for (const finding of target.findings) {
    if (finding.impact === 'edit')
      addAlert(
        finding,
        hasRequestedTarget(report) ? 'warning' : 'note',
        `Edit for ${getProviderName(root)} ${target.version}`,
      )
    else if (showsAdvice && finding.impact !== 'waived') addAlert(finding, 'note', targetPrefix)
  }
  for (const finding of getFindingsByKeys(root, root.recommendation?.heldBackBy ?? [])) {
    addAlert(finding, 'note', `Rules out ${getProviderName(root)} ${formatAffectedReleases(finding)}`)
  }
  return [...alerts.values()]
}

function listRootAlerts(report: Report, root: RootReport, showsAdvice: boolean): CodeScanningAlert[] {
  const target = getTargetRelease(root)
  const defaultLocation = root.pins[0] ?? root.findings[0] ?? { file: root.path, line: 1 }
  const failures = listTrialFailures(target.trials)
  const alerts = listFindingAlerts(report, root, target, showsAdvice)
  for (const { text, file, line = 1 } of failures) {
    const location = file ? { file, line } : { file: defaultLocation.file, line: defaultLocation.line }
    const message = `On ${getProviderName(root)} ${target.version}: ${text}`
    alerts.push({ rule: TRIAL_RULE, level: 'error', message, location, identity: root.path + text })
  }
  for (const { text, ...location } of describeAuthoredModuleMoves(report, target))
    alerts.push({ rule: MODULE_MOVE_RULE, level: 'note', message: text, location, identity: root.path + text })
  if (isSafeVerdict(target.verdict) || report.plan) return alerts
  // A pull request shows an alert only on lines that it changes, and a dependency bot changes only the pin.
  const reasons = removeDuplicates([
    ...target.findings.filter(isBlockingFinding).map(formatFindingTitle),
    ...failures.map(({ text }) => text),
  ])
  const verdictAlert: CodeScanningAlert = {
    rule: TARGET_RULE,
    level: target.verdict === 'unsafe' ? 'error' : 'warning',
    message: `${formatRootHeadline(report, root, target)}.\n${formatTruncatedList(reasons, 5)}`.trim(),
    location: { file: defaultLocation.file, line: defaultLocation.line },
    identity: root.path,
  }
  return [verdictAlert, ...alerts]
}

function createUnreadableAlert({ path, message, nextStep, file = path, line = 1 }: UnreadableRoot): CodeScanningAlert {
  return {
    rule: UNREADABLE_RULE,
    level: 'error',
    message: `${message}\n${nextStep}`,
    location: { file, line },
    identity: path,
  }
}

/** Moves an alert from a stored report, which locates pins and findings in modules, to the module call. */
function relocateToModuleCall(alert: CodeScanningAlert, { remoteModules = [] }: RootReport): CodeScanningAlert {
  const { file, line } = alert.location
  const call = remoteModules.find(({ directory }) => file.startsWith(`${directory}/`))
  if (!call) return alert
  return { ...alert, message: `${alert.message}\nAt ${file}:${line}.`, location: { file: call.file, line: call.line } }
}

const LEVELS_BY_SEVERITY = ['error', 'warning', 'note']

/**
 * Sorted by severity, since code hosts limit the alert count. Duplicates from roots that share a module are removed.
 */
export function listCodeScanningAlerts(report: Report, showsAdvice: boolean): CodeScanningAlert[] {
  const allAlerts = [
    ...report.unreadable.map(createUnreadableAlert),
    ...report.roots.flatMap((root) =>
      listRootAlerts(report, root, showsAdvice).map((alert) => relocateToModuleCall(alert, root)),
    ),
    ...report.roots.flatMap(listCalendarAlerts),
  ]
  const uniqueAlerts = new Map(
    allAlerts.map((alert) => [[alert.message, alert.location.file, alert.location.line].join(), alert]),
  )
  return [...uniqueAlerts.values()]
    .map((alert) => ({
      ...alert,
      location: { ...alert.location, file: posix.join(report.directory, alert.location.file) },
    }))
    .sort((a, b) => LEVELS_BY_SEVERITY.indexOf(a.level) - LEVELS_BY_SEVERITY.indexOf(b.level))
}
