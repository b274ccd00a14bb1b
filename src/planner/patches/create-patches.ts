import { groupByKey, removeDuplicates } from '../../lists.ts'
import { flatMapInterruptibly } from '../../progress.ts'
import type { FileChange } from '../../rewrite/file-change.ts'
import { formatPatch } from '../../rewrite/patch/format-patch.ts'
import { formatVersion, getMajorVersion } from '../../versions/ordinal.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { type GroupUpgrade, listEditFindings } from './group-upgrade.ts'
import {
  getTerraformProgramOptions,
  listInstallationStepsAfterPatch,
  type ProviderInstallationStep,
} from './installation.ts'
import { diffUpgradeSteps } from './upgrade-steps.ts'

export interface Patch {
  name: string
  text: string
  changes: FileChange[]
  installations: ProviderInstallationStep[]
  /** Whether the patch imports resources, so that every environment must apply it before the next patch. */
  isMigration: boolean
}

const ORDER_RANGE = 1000

export async function createPatches(
  { workspace, matrix: { provider } }: Project,
  upgrades: GroupUpgrade[],
  options: PlanOptions,
): Promise<Patch[]> {
  const { stepwise: isStepwise, executable } = options
  const programs = getTerraformProgramOptions(executable)
  const stepPatches = await flatMapInterruptibly(upgrades, options, ({ baselines, steps, resolvedFollowUps = [] }) =>
    steps.map((step, index) => {
      const previousKeys = new Set(listEditFindings(steps[index - 1]).map(({ key }) => key))
      const reasons = listEditFindings(step).flatMap(({ key, file, line, title, id }) =>
        previousKeys.has(key) ? [] : `${file}:${line}: ${title} [${id}]`,
      )
      for (const { file, line, argument, id } of step === steps.at(-1) ? resolvedFollowUps : [])
        reasons.push(`${file}:${line}: Set ${argument} from state, and stop ignoring it [${id}]`)
      const changes = diffUpgradeSteps(steps[index - 1], step)
      const roots = baselines.map(({ root }) => root)
      return {
        release: step.release,
        isMigration: step.isMigration,
        // Within a stage of `--stepwise`, or else overall, each migration of a group precedes its other steps.
        order:
          (isStepwise ? getMajorVersion(step.release) : 0) * ORDER_RANGE + (step.isMigration ? index : ORDER_RANGE - 1),
        changes,
        reasons,
        installations: listInstallationStepsAfterPatch(roots, steps, index, programs),
      }
    }),
  )
  const nonEmptyPatches = stepPatches
    .filter(({ changes }) => changes.length > 0)
    .sort((a, b) => a.order - b.order || a.release - b.release)
  return Array.fromAsync(
    groupByKey(nonEmptyPatches, ({ order }) => order),
    async (stagePatches, index) => {
      const [{ isMigration }] = stagePatches
      const versions = removeDuplicates(stagePatches.map(({ release }) => formatVersion(release)))
      const changes = stagePatches.flatMap((stepPatch) => stepPatch.changes)
      const header = {
        subject: `${isMigration ? `Migrate removed resource types on ${provider.name}` : `Upgrade ${provider.name} to`} ${versions.join(', ')}`,
        reasons: removeDuplicates(stagePatches.flatMap(({ reasons }) => reasons)),
      }
      return {
        name: `${String(index + 1).padStart(4, '0')}-${isMigration ? 'migrate-types-' : ''}${provider.name}${versions.length === 1 ? `-${versions[0]}` : ''}.patch`,
        text: await formatPatch(changes, workspace.repository, header, options),
        changes,
        isMigration,
        installations: stagePatches.flatMap(({ installations }) => installations),
      }
    },
  )
}
