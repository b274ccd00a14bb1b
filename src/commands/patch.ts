import { Flags } from '@oclif/core'
import { directoryArg, outFlag, planFlags } from './shared/flags.ts'
import { toPlanOptions, toProjectOptions } from './shared/options.ts'
import { TrialCommand } from './shared/trial-command.ts'

export default class PatchCommand extends TrialCommand {
  static override summary = 'Write the edits for an upgrade as patches, or apply them'
  static override description =
    'The patches are for git apply at the repository root. If the target is not safe, the automatic edits are still ' +
    'written, what is left is listed, and the exit code is 1.'
  static override examples = [
    { description: 'Write a patch to the newest safe release:', command: '<%= config.bin %> patch infra' },
    {
      description: 'Write one patch for each major:',
      command: '<%= config.bin %> patch --to 4.74.0 --stepwise --out upgrade',
    },
    {
      description: 'Upgrade one environment of a shared module:',
      command: '<%= config.bin %> patch --root envs/dev --copy-shared-modules',
    },
    { description: 'Change the files in place:', command: "<%= config.bin %> patch --to '~> 4.0' --apply" },
  ]
  static override args = directoryArg
  static override flags = {
    ...planFlags,
    ...outFlag,
    base: Flags.string({
      summary: 'Take the release in use from this git ref, and write the edits that the working tree still lacks',
      helpValue: 'REF',
      exclusive: ['from'],
    }),
    apply: Flags.boolean({
      summary: 'Change all the files or none; refused unless the target is safe',
      exclusive: ['stepwise'],
    }),
  }

  async run(): Promise<void> {
    const parsed = await this.parse(PatchCommand)
    const { flags } = parsed
    const { openProject } = await import('../planner/project.ts')
    const { assessProject } = await import('../planner/report/project-report.ts')
    const { preparePatches } = await import('../planner/patches/prepare-patches.ts')
    const { writeOrApplyPatches } = await import('./patches/deliver-patches.ts')
    const project = await openProject(toProjectOptions(parsed))
    const proposal = await this.runWithProgress(
      { ...toPlanOptions(flags, this.config.cacheDir), fromRef: flags.base, skipsAdvice: true },
      async (options) => {
        const report = await assessProject(project, options)
        return { project, report, patchSet: await preparePatches(project, report, options) }
      },
    )
    process.exitCode = await writeOrApplyPatches(proposal, flags)
  }
}
