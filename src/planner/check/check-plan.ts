import { resolve } from 'node:path'
import { formatTruncatedList } from '../../format-text.ts'
import { getCurrentDate, type IsoDate } from '../../iso-date.ts'
import { removeDuplicates } from '../../lists.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { loadMatrix } from '../../matrix/load.ts'
import { COMPANION_PROVIDERS, PRIMARY_PROVIDER } from '../../providers.ts'
import type { PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { decideVerdict } from '../../verdict/decide-verdict.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import { findRepositoryRoot, getRelativePath } from '../../workspace/files/paths.ts'
import { readProjectSettings } from '../../workspace/project-file/read-settings.ts'
import { catchStackOverflow } from '../../workspace/user-errors.ts'
import { redactInstanceKeys } from '../report/redact-keys.ts'
import type { CheckedPlan, Report, RootReport } from '../result.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { listPlanCalendarFindings } from './calendar-findings.ts'
import { isHarmfulEffect, listChangeFindings, type PlanValueContext, reportEffectiveChange } from './change-findings.ts'
import { listMatrixFindings } from './matrix-findings.ts'
import type { PlanFinding, PlannedInstance } from './model.ts'
import { listPlanCoverageFindings, listUnplannedAddresses } from './plan-coverage.ts'
import { determinePlanRelease, filterInstancesByProvider, type PlanRelease } from './plan-release.ts'
import { openPlanRoot, type PlanRoot } from './plan-root.ts'
import { createPlanRedactor, listSecretAddressKeys } from './plan-secrets.ts'
import { listDriftedAddresses, listPlannedInstances } from './planned-instances.ts'
import { readSavedPlan, STANDARD_INPUT_NAME } from './read-saved-plan.ts'
import { createPlanReportFindings } from './report-findings.ts'
import type { ShowPlanOptions } from './show-plan.ts'

export interface CheckPlanOptions extends ShowPlanOptions {
  /** The directory in which the plan was made. */
  root?: string
  /** The azurerm release of the last apply. */
  from?: string
  /** The azurerm release that made the plan. */
  to?: string
  matrixFiles?: string[]
  today?: IsoDate
}

interface PlanCheckInput extends CheckPlanOptions {
  plan: PlanJsonDocument
  /** As the report names the plan. */
  file: string
  planRoot: PlanRoot
  matrix: Matrix
}

function summarizePlan(
  { plan, file }: PlanCheckInput,
  instances: PlannedInstance[],
  context: PlanValueContext,
): CheckedPlan {
  const listAddresses = (isSelected: (json: PlannedInstance['json']) => unknown): string[] =>
    instances.flatMap(({ json }) => (isSelected(json) ? json.address : []))
  const harmlessEffects = instances.flatMap(({ effects }) => effects.filter((effect) => !isHarmfulEffect(effect)))
  return {
    file,
    usesAzurerm: filterInstancesByProvider(instances, PRIMARY_PROVIDER).length > 0,
    instanceCount: instances.length,
    otherChanges: harmlessEffects.map((effect) => reportEffectiveChange(effect, context)),
    moved: listAddresses(({ previous_address: previousAddress }) => previousAddress),
    imported: listAddresses(({ change }) => change.importing),
    forgotten: listAddresses(({ change }) => change.actions.includes('forget')),
    drifted: listDriftedAddresses(plan),
  }
}

function listCheckLimits({ plan, matrix }: PlanCheckInput, { possible }: PlanRelease): string[] {
  const actions = (plan.action_invocations ?? []).map(({ address }) => address)
  return [
    getProviderReleaseCatalog(matrix).isListed(possible.at(-1)!)
      ? 'Faults at apply time that the matrix does not record.'
      : 'Faults at apply time that are new in this release, which is newer than the matrix.',
    ...(actions.length > 0 ? [`What these actions do: ${formatTruncatedList(removeDuplicates(actions))}.`] : []),
  ]
}

function listCompanionFindings(
  { plan, planRoot: root, matrix: primaryMatrix }: PlanCheckInput,
  instances: PlannedInstance[],
): PlanFinding[] {
  return COMPANION_PROVIDERS.filter((provider) => filterInstancesByProvider(instances, provider).length > 0).flatMap(
    (provider) => {
      const matrix = primaryMatrix.getProviderMatrix(provider)
      return listMatrixFindings(instances, {
        matrix,
        releases: determinePlanRelease(plan, instances, { root, matrix }).possible,
      })
    },
  )
}

function createPlanReport(input: PlanCheckInput): Report {
  const { plan, file, planRoot: root, matrix, today = getCurrentDate() } = input
  const catalog = getProviderReleaseCatalog(matrix)
  const instances = listPlannedInstances(plan)
  const release = determinePlanRelease(plan, instances, { root, matrix, to: input.to })
  const [oldest, newest] = [release.possible[0]!, release.possible.at(-1)!]
  const [first, version] = [catalog.getVersion(oldest), catalog.getVersion(newest)]
  const from = input.from === undefined ? undefined : catalog.parseRelease(input.from, '--from')
  const context = { redactor: createPlanRedactor(plan, instances), release: newest }
  const unplannedAddresses = listUnplannedAddresses(plan)
  const findings = createPlanReportFindings(
    [
      ...listPlanCoverageFindings(plan, unplannedAddresses),
      ...instances.flatMap((instance) => listChangeFindings(instance, context)),
      ...listPlanCalendarFindings(instances, today),
      ...listMatrixFindings(instances, { matrix, releases: release.possible, from }),
      ...listCompanionFindings(input, instances),
    ],
    {
      root,
      waivers: matrix.waivers,
      releases: [{ first, last: version }],
      fallbackFile: file,
    },
  )
  const evidence = 'live-plan'
  // Every gap is among `findings`, so that a waiver can name it.
  const verdict = decideVerdict({
    changedScopes: [],
    evidence: [{ scope: ROOT_SCOPE, source: evidence }],
    findings,
    gaps: [],
  })
  const keys = findings.map(({ key }) => key)
  const destroyedAddresses = instances
    .flatMap(({ effects }) => effects.filter(isHarmfulEffect))
    .flatMap(({ action, change }) => (action === 'replace' || action === 'delete' ? change.address : []))
  const replaces = removeDuplicates(destroyedAddresses).sort()
  const rootReport: RootReport = {
    path: root.path,
    current: {
      version,
      source: release.source,
      evidence,
      isAtRisk: false,
      oldestPossible: oldest < newest ? first : undefined,
    },
    ...{ pins: [], environments: [], findings, sharesModulesWith: [], notes: [], recommendation: null },
    releases: [{ versions: [version], verdict, findings: keys }],
    candidates: [
      { version, verdict, evidence, replaces, findings: keys, trials: [], notChecked: listCheckLimits(input, release) },
    ],
  }
  const report: Report = {
    schemaVersion: 1,
    matrix: { date: matrix.date, newestRelease: catalog.getVersion(catalog.newest) },
    directory: getRelativePath(findRepositoryRoot(process.cwd()), process.cwd()),
    to: version,
    assumesEdits: false,
    plan: summarizePlan(input, instances, context),
    roots: [rootReport],
    unreadable: [],
    notes: matrix.notes,
  }
  const addresses = [...instances.map(({ json }) => json.address), ...unplannedAddresses, ...report.plan!.drifted]
  return redactInstanceKeys(report, listSecretAddressKeys(plan, addresses))
}

/** Judges the saved plan at `path`, or on standard input if `path` is `-`. `inputFiles` are the files that were read. */
export async function checkSavedPlan(
  path: string,
  options: CheckPlanOptions,
): Promise<{ report: Report; inputFiles: string[] }> {
  const planRoot = await openPlanRoot(path, options.root)
  const settings = await readProjectSettings(planRoot.directory, planRoot.sources)
  const matrixFiles = removeDuplicates([...settings.matrixFiles, ...(options.matrixFiles ?? [])])
  const matrix = await loadMatrix(matrixFiles, { checksNames: true })
  const plan = await readSavedPlan(path, planRoot, options)
  const file = path === '-' ? STANDARD_INPUT_NAME : getRelativePath(process.cwd(), resolve(path))
  const report = catchStackOverflow(file, () => createPlanReport({ ...options, plan, file, planRoot, matrix }))
  return { report, inputFiles: [path, ...matrixFiles, ...planRoot.sources.listInputFiles()] }
}
