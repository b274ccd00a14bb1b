import { isDestructiveChange } from '../../verdict/finding-ids.ts'
import type { Root } from '../../workspace/model.ts'
import type { Project } from '../project.ts'
import type { TrialReport } from '../result.ts'
import { findModuleUpgrade } from '../root-assessment.ts'
import type { ReleaseSelection } from '../search/select-release.ts'
import type { TrialScheduler } from '../trial-scheduler.ts'

function hasModuleFailure({ errors, changes }: TrialReport): boolean {
  return [...errors, ...changes.filter(isDestructiveChange)].some(({ moduleLocation }) => moduleLocation)
}

/** Whether a trial of `root` fails in a module, on a release for which a move has an older alternative. */
async function hasRetriableTrial(project: Project, scheduler: TrialScheduler, root: Root): Promise<boolean> {
  return (await scheduler.collectSummaries(root))
    .entries()
    .some(
      ([release, { reports }]) =>
        findModuleUpgrade(project, root, release)?.moves.some(({ hasOlderAlternative }) => hasOlderAlternative) &&
        reports.some(hasModuleFailure),
    )
}

/**
 * Calls `selectReleases`, and if a trial then fails in a module, once more with the oldest harmless module versions,
 * which are closest to the deployed ones. The second result is kept only if its trials pass.
 */
export async function selectWithModuleFallback(
  project: Project,
  scheduler: TrialScheduler | undefined,
  selectReleases: (prefersOldest: boolean) => Promise<ReleaseSelection[]>,
): Promise<ReleaseSelection[]> {
  const selections = await selectReleases(false)
  if (!scheduler) return selections
  const roots = selections.map(({ assessment }) => assessment.root)
  const retriableFlags = await Promise.all(roots.map((root) => hasRetriableTrial(project, scheduler, root)))
  if (!retriableFlags.includes(true)) return selections

  const upgrades = roots.map((root) => project.moduleUpgrades.get(root) ?? [])
  const restoreTrials = scheduler.discardTrials(roots)
  for (const root of roots) project.moduleUpgrades.delete(root)
  const retriedSelections = await selectReleases(true)
  const passFlags = await Promise.all(
    retriedSelections.map(async ({ assessment, best }, index) => {
      const summary = best === undefined ? undefined : (await scheduler.collectSummaries(assessment.root)).get(best)
      const isPassing = summary?.reports.every((report) => report.outcome === 'passed' && !hasModuleFailure(report))
      return isPassing && best! >= (selections[index]!.best ?? 0)
    }),
  )
  if (passFlags.every(Boolean)) return retriedSelections
  restoreTrials()
  roots.forEach((root, index) => project.moduleUpgrades.set(root, upgrades[index]!))
  return selections
}
