import { removeDuplicates } from '../../lists.ts'
import { startProgressPhase, yieldToEventLoop } from '../../progress.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import {
  wouldBreakDependentRoot,
  wouldBreakTemplateCall,
  wouldMissImport,
  wouldModuleMoveChangeRoot,
} from './dependent-roots.ts'
import { findDependentRootsByFile } from './file-users.ts'
import type { GroupUpgrade } from './group-upgrade.ts'

/** Sets `conflict` on each of `upgrades` whose edits would break a root that has another target release. */
export async function markConflicts(project: Project, upgrades: GroupUpgrade[], options: PlanOptions): Promise<void> {
  const listFiles = ({ steps }: GroupUpgrade): string[] => [...steps.at(-1)!.overlay.texts.keys()]
  const dependentsByFile = await findDependentRootsByFile(
    project,
    removeDuplicates(upgrades.flatMap(listFiles)),
    options,
  )
  const releaseByPath = new Map(
    upgrades.flatMap(({ baselines, steps }) => baselines.map(({ root }) => [root.path, steps.at(-1)!.release])),
  )
  const dependentsByUpgrade = upgrades.map((upgrade) =>
    removeDuplicates(listFiles(upgrade).flatMap((file) => dependentsByFile.get(file) ?? [])),
  )
  const addDoneCount = startProgressPhase('checking', dependentsByUpgrade.flat().length, options)
  for (const [index, upgrade] of upgrades.entries()) {
    const step = upgrade.steps.at(-1)!
    const upgradedPaths = new Set(upgrade.baselines.map(({ root }) => root.path))
    const brokenPaths: string[] = []
    for (const dependent of dependentsByUpgrade[index]!) {
      await yieldToEventLoop(options.signal)
      const isBroken =
        wouldBreakTemplateCall(dependent, step) ||
        wouldMissImport(dependent, step, upgrade.baselines) ||
        (!upgradedPaths.has(dependent.path) && wouldModuleMoveChangeRoot(project, dependent, step)) ||
        (releaseByPath.get(dependent.path) !== step.release &&
          wouldBreakDependentRoot(project, dependent, step, options))
      if (isBroken) brokenPaths.push(dependent.path)
      addDoneCount(1)
    }
    if (brokenPaths.length === 0) continue
    const rootPaths = upgrade.baselines.map(({ root }) => root.path).join(', ')
    upgrade.offersModuleCopies = !options.copySharedModules
    const alternative = upgrade.offersModuleCopies
      ? `add --copy-shared-modules to give ${rootPaths} a copy`
      : 'copy the shared files that are outside modules by hand'
    upgrade.conflict = `The edits to shared files of ${rootPaths} would break ${removeDuplicates(brokenPaths).sort().join(', ')}. Upgrade them together, or ${alternative}.`
  }
}
