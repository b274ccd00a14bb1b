import type { CandidateRelease, Finding, Report, RootReport, TrialReport } from '../../src/planner/result.ts'
import { renderReport, type ReportFormat } from '../../src/report/formats/render-report.ts'
import type { RenderOptions } from '../../src/report/options.ts'
import { NO_COLOUR_PALETTE } from '../../src/report/terminal/palette.ts'

export const createFindingFixture = (overrides: Partial<Finding> = {}): Finding => ({
  key: overrides.id ?? 'bad-update',
  id: 'bad-update',
  title: 'Every update fails',
  certainty: 'certain',
  class: 'blocks',
  effect: 'apply-fails',
  impact: 'unsafe',
  file: 'main.tf',
  line: 12,
  column: 3,
  endLine: 12,
  endColumn: 20,
  addresses: ['azurerm_kubernetes_cluster.main'],
  environments: ['default'],
  releases: [{ first: '2.6.0', last: '2.6.0' }],
  affectsCurrent: false,
  settledBy: [],
  isInferred: false,
  sources: ['https://example.test/issues/1'],
  ...overrides,
})

export const createTrialReportFixture = (overrides: Partial<TrialReport> = {}): TrialReport => ({
  environment: 'default',
  outcome: 'passed',
  evidence: 'offline-plan',
  tool: 'Terraform 1.5.7',
  ...{ errors: [], changes: [], existingErrors: [], pendingChanges: [], madeUp: [], notes: [] },
  ...overrides,
})

/** Creates the report of a root with current release 2.5.0 and target 2.6.0. */
export function createRootFixture(
  verdict: CandidateRelease['verdict'],
  findings: Finding[] = [],
  overrides: Partial<RootReport> = {},
  trials: TrialReport[] = [],
): RootReport {
  const keys = findings.map(({ key }) => key)
  const release = { version: '2.6.0', verdict, evidence: 'matrix' as const }
  return {
    path: '.',
    current: { version: '2.5.0', source: 'lock', evidence: 'matrix', isAtRisk: false },
    pins: [{ file: 'versions.tf', line: 5, constraint: '2.5.0' }],
    environments: [{ name: 'default', hasState: false }],
    findings,
    releases: [{ versions: ['2.6.0'], verdict, findings: keys }],
    candidates: [{ ...release, replaces: [], findings: keys, trials, notChecked: [] }],
    recommendation: verdict.startsWith('safe')
      ? { ...release, path: ['2.6.0'], reason: 'It is the newest.', heldBackBy: [] }
      : null,
    sharesModulesWith: [],
    notes: [],
    ...overrides,
  }
}

export const createReportFixture = (roots: RootReport[], overrides: Partial<Report> = {}): Report => ({
  schemaVersion: 1,
  matrix: { date: '2026-01-01', newestRelease: '5.2.0' },
  directory: '.',
  to: '2.6.0',
  assumesEdits: true,
  roots,
  unreadable: [],
  notes: [],
  ...overrides,
})

export async function renderToString(format: ReportFormat, value: Report, options: Partial<RenderOptions> = {}) {
  const defaults: RenderOptions = {
    palette: NO_COLOUR_PALETTE,
    width: 80,
    showsAdvice: false,
    gate: 'risk',
    toolVersion: '1.0.0',
  }
  return [...(await renderReport(format, value, { ...defaults, ...options }))].join('')
}
