import { openProject, type Project } from '../planner/project.ts'
import { fetchProjectModules } from '../planner/remote-modules.ts'
import { assessProject } from '../planner/report/project-report.ts'
import { getVerdictsByVersion } from '../planner/report/target-version.ts'
import type { Report, RootReport } from '../planner/result.ts'
import { discoverNewerReleases } from '../planner/search/newer-releases.ts'
import { mapInterruptibly, type ProgressOptions, yieldToEventLoop } from '../progress.ts'
import { getReleaseDetails, type ReleaseDetails } from '../report/release-details.ts'
import type { TrialMode } from '../trial/model.ts'
import { selectWorstVerdict, type Verdict } from '../verdict/verdict.ts'
import { parseOrdinal } from '../versions/ordinal.ts'
import type { PlannerChoices } from './choices.ts'

export interface SurveyedTrial {
  mode: TrialMode
  /** The report with the tried release as its target. */
  report: Report
  /** Whether the search that `report` runs selected this release. */
  isSearchResult?: boolean
}

/** The static assessment of every release for the selected roots, and the trials run on `project`. */
export interface ReleaseSurvey {
  choices: PlannerChoices
  project: Project
  report: Report
  /** The worst verdict in `report` of each version that all of its roots can move to. */
  commonVerdicts: ReadonlyMap<string, Verdict>
  /** The static report of each typed version that is outside the range of `report`. */
  reportsByTypedVersion: ReadonlyMap<string, Report>
  /** Keyed by `getTrialKey`, so that a trial applies again once the same edits are selected. */
  trials: ReadonlyMap<string, SurveyedTrial>
  /** Whether each probed version can be installed. Undefined if no trial can run, so that nothing is probed. */
  isInstallableByVersion?: ReadonlyMap<string, boolean>
}

/** A release with its worst verdict across the selected roots. */
export interface SurveyedRelease {
  version: string
  verdict: Verdict
}

export type ReleaseVerdict = Pick<ReleaseDetails, 'version' | 'verdict' | 'evidence'>

export type RootRelease = ReleaseDetails & { root: string }

const latestReleaseByRoot = new WeakMap<RootReport, RootRelease>()
const latestReleasesByReport = new WeakMap<Report, RootRelease[]>()

function getTrialKey({ choices }: ReleaseSurvey, version: string): string {
  const { from, leaveOut = [], accept = [] } = choices.options
  return JSON.stringify([version, from, leaveOut.toSorted(), accept.toSorted()])
}

/** Returns the trial of `version` with the edits that are now selected. */
export function findSurveyedTrial(survey: ReleaseSurvey, version: string): SurveyedTrial | undefined {
  return survey.trials.get(getTrialKey(survey, version))
}

export function withSurveyedTrial(survey: ReleaseSurvey, version: string, trial: SurveyedTrial): ReleaseSurvey {
  return { ...survey, trials: new Map(survey.trials).set(getTrialKey(survey, version), trial) }
}

/** Adds the static assessment of `version`, which the range of `survey` does not include. */
export async function withTypedVersion(
  survey: ReleaseSurvey,
  version: string,
  { signal, onPhaseProgress }: ProgressOptions,
): Promise<ReleaseSurvey> {
  const report = await assessProject(survey.project, {
    ...survey.choices.options,
    signal,
    onPhaseProgress,
    to: version,
    trial: 'none',
  })
  return { ...survey, reportsByTypedVersion: new Map(survey.reportsByTypedVersion).set(version, report) }
}

async function computeCommonVerdicts({ roots }: Report, signal?: AbortSignal): Promise<Map<string, Verdict>> {
  const commonVerdicts = roots[0] ? getVerdictsByVersion(roots[0]) : new Map<string, Verdict>()
  for (const root of roots) {
    await yieldToEventLoop(signal)
    const verdicts = getVerdictsByVersion(root)
    for (const [version, worstVerdict] of commonVerdicts) {
      const verdict = verdicts.get(version)
      if (verdict) commonVerdicts.set(version, selectWorstVerdict([worstVerdict, verdict]))
      else commonVerdicts.delete(version)
    }
  }
  return commonVerdicts
}

/** Assesses every release without a trial. The results of `previous` that `choices` does not affect are kept. */
export async function surveyReleases(
  choices: PlannerChoices,
  { signal, onPhaseProgress }: ProgressOptions,
  previous?: ReleaseSurvey,
): Promise<ReleaseSurvey> {
  const options = { ...choices.options, signal, onPhaseProgress }
  const hasSameInputs = previous?.choices.projectOptions === choices.projectOptions
  const project = hasSameInputs ? previous.project : await openProject(choices.projectOptions, options)
  // The survey runs no trial, but must use the same modules and releases as a trial would.
  await fetchProjectModules(project, options)
  if (!project.newerReleases) await discoverNewerReleases(project, options)
  const report = await assessProject(project, { ...options, trial: 'none' })
  let survey: ReleaseSurvey = {
    choices,
    project,
    report,
    commonVerdicts: await computeCommonVerdicts(report, signal),
    reportsByTypedVersion: new Map(),
    trials: hasSameInputs ? previous.trials : new Map(),
    isInstallableByVersion: previous?.isInstallableByVersion,
  }
  for (const version of previous?.reportsByTypedVersion.keys() ?? [])
    survey = await withTypedVersion(survey, version, options)
  return survey
}

function findReleaseReport(survey: ReleaseSurvey, version: string): Report | undefined {
  return findSurveyedTrial(survey, version)?.report ?? survey.reportsByTypedVersion.get(version)
}

function getRootRelease(root: RootReport, version: string): RootRelease {
  if (latestReleaseByRoot.get(root)?.version !== version)
    latestReleaseByRoot.set(root, { ...getReleaseDetails(root, version), root: root.path })
  return latestReleaseByRoot.get(root)!
}

/** Does the work of `listReleaseByRoot` in advance, yielding to the event loop between roots. */
export async function preloadReleaseByRoot(survey: ReleaseSurvey, version: string, signal: AbortSignal): Promise<void> {
  const { roots } = findReleaseReport(survey, version) ?? survey.report
  await mapInterruptibly(roots, { signal }, (root) => getRootRelease(root, version))
}

/** Returns the same array for consecutive calls with the same arguments, so that steps can memoize on it. */
export function listReleaseByRoot(survey: ReleaseSurvey, version: string): RootRelease[] {
  const report = findReleaseReport(survey, version) ?? survey.report
  const cached = latestReleasesByReport.get(report)
  if (cached?.[0]?.version === version) return cached
  const releases = report.roots.map((root) => getRootRelease(root, version))
  latestReleasesByReport.set(report, releases)
  return releases
}

/** Returns the verdict of the first root whose verdict on `version` is the worst. */
export function findWorstRelease(survey: ReleaseSurvey, version: string): ReleaseVerdict {
  const commonVerdict = findReleaseReport(survey, version) ? undefined : survey.commonVerdicts.get(version)
  if (commonVerdict) return { version, verdict: commonVerdict, evidence: 'matrix' }
  const releases = listReleaseByRoot(survey, version)
  const worstVerdict = selectWorstVerdict(releases.map(({ verdict }) => verdict))
  return releases.find(({ verdict }) => verdict === worstVerdict)!
}

/** Returns the releases that every selected root can move to, and those that were typed, oldest first. */
export function listSurveyedReleases(survey: ReleaseSurvey): SurveyedRelease[] {
  return [...new Set([...survey.commonVerdicts.keys(), ...survey.reportsByTypedVersion.keys()])]
    .sort((a, b) => parseOrdinal(a) - parseOrdinal(b))
    .map((version) => findWorstRelease(survey, version))
}
