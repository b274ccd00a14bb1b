import { relative } from 'node:path'
import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import { createPatchSections, type PatchProposal } from '../../report/sections/patch-sections.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import {
  formatGitApplyCommand,
  formatMigrationReminder,
  listInstallCommands,
} from '../../report/terminal/next-commands.ts'
import { selectPalette } from '../../report/terminal/palette.ts'
import { formatSectionLines, joinParagraphs } from '../../report/terminal/text-layout.ts'
import { getOutputWidth } from '../../report/terminal/output-width.ts'
import { wrapText } from '../../report/terminal/wrap-text.ts'
import { assertNoUnreadableRoots } from '../../report/unreadable-roots.ts'
import { applyFileChanges } from '../../rewrite/apply/apply-changes.ts'
import { withProgressDisplay } from '../../ui/progress/with-progress.ts'
import { EXIT_CODES } from '../shared/exit-codes.ts'
import { DEFAULT_PATCH_DIRECTORY } from '../shared/flags.ts'
import { listBackupCommands } from './backup-commands.ts'
import { writePatchFiles } from './write-patches.ts'

const ROLLBACK_NOTICE =
  'Back up the state first: after an apply, git revert alone can plan a replacement. report --format runbook gives the rollback.'

interface DeliveryResult {
  summary: string
  /** The shell commands that the user runs next, already quoted. */
  commands: string[]
}

function describePatches({ project, patchSet }: PatchProposal, patchPaths: string[]): DeliveryResult {
  return {
    summary: `Wrote ${patchPaths.join(', ')}.`,
    commands: patchSet.patches.flatMap(({ installations, isMigration }, index) => [
      ...(index === 0
        ? listBackupCommands(
            patchSet.patches.flatMap((patch) => patch.installations),
            false,
          )
        : []),
      formatGitApplyCommand(patchPaths[index]!, project.workspace.repository),
      ...listInstallCommands(installations, patchPaths.length > 1),
      ...(isMigration ? [formatMigrationReminder(installations)] : []),
    ]),
  }
}

async function applyOrDescribePatches(
  proposal: PatchProposal,
  patchPaths: string[],
  apply: boolean,
): Promise<DeliveryResult> {
  const { project, report, patchSet } = proposal
  if (patchSet.changes.length === 0) return { summary: 'No file needs to change.', commands: [] }
  if (!apply) return describePatches(proposal, patchPaths)
  if (!patchSet.isSafe || report.unreadable.length > 0) {
    return {
      summary: 'Nothing was changed: --apply takes only a safe target. Without it, the patches are written.',
      commands: [],
    }
  }
  // The pin may move only once every environment has applied the migration.
  const migration = patchSet.patches.find(({ isMigration }) => isMigration)
  const { changes } = migration ?? patchSet
  await withProgressDisplay(({ onPhaseProgress }) =>
    applyFileChanges(changes, project.workspace.directory, onPhaseProgress),
  )
  const changedPaths = changes.map(({ path }) => relative('.', path))
  const summary = `Changed ${formatCountWithNoun(changedPaths.length, 'file')}: ${formatTruncatedList(changedPaths, 8)}.`
  if (!migration) {
    const installations = patchSet.patches.flatMap((patch) => patch.installations)
    return {
      summary,
      commands: [...listBackupCommands(installations, true), ...listInstallCommands(installations, false)],
    }
  }
  const installations = migration.installations.map((installation) => ({ ...installation, hasLaterStep: false }))
  return {
    summary: `${summary} This is the first step only: it migrates the removed resource types.`,
    commands: [
      ...listBackupCommands(installations, true),
      ...listInstallCommands(installations, true),
      formatMigrationReminder(installations),
      '# Then delete the import blocks, and run this aks-upgrade command again for the next step.',
    ],
  }
}

/** Writes the patches of `proposal` to `out` or applies them, prints the next commands, and returns the exit code. */
export async function writeOrApplyPatches(
  proposal: PatchProposal,
  { out, apply }: { out?: string; apply: boolean },
): Promise<number> {
  const { patchSet, report } = proposal
  const { paths, keptPaths } =
    apply && out === undefined
      ? { paths: [], keptPaths: [] }
      : writePatchFiles(patchSet.patches, out ?? DEFAULT_PATCH_DIRECTORY)
  const { summary, commands } = await applyOrDescribePatches(proposal, paths, apply)
  const keptNotice = `Kept ${formatTruncatedList(keptPaths, 8)}, which may hold your edits. Apply only the patches of this run.`
  const style = { palette: selectPalette(process.stdout), width: getOutputWidth(process.stdout) }
  const heading = style.palette.bold(patchSet.isSafe ? 'Next' : 'Next, once nothing is left to do')
  const lines = joinParagraphs([
    formatSectionLines(createPatchSections(proposal), style),
    [summary, ...(keptPaths.length > 0 ? [keptNotice] : [])].map((line) => escapeSingleLine(line)),
    commands.length > 0 ? wrapText(ROLLBACK_NOTICE, style.width) : [],
    commands.length > 0 ? [heading, ...commands.map((command) => `  ${command}`)] : [],
  ])
  process.stdout.write(`${lines.join('\n')}\n`)
  assertNoUnreadableRoots(report.unreadable)
  return patchSet.isSafe ? EXIT_CODES.passed : EXIT_CODES.rejected
}
