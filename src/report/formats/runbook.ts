import { UserError } from '../../errors.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { removeDuplicates } from '../../lists.ts'
import { isCurrentRisk } from '../../planner/report/root-report.ts'
import type { Report } from '../../planner/result.ts'
import { escapeMarkdown } from '../markdown-syntax.ts'
import { describeExpectedPlan } from '../runbook/expected-plan.ts'
import {
  collectRootItems,
  formatCommandBlock,
  formatFollowUps,
  formatItemList,
  formatOverview,
  formatSetup,
} from '../runbook/overview-sections.ts'
import {
  getStepVersion,
  listRolloutRoots,
  listRolloutSteps,
  type RolloutRoot,
  type RolloutStep,
} from '../runbook/rollout-groups.ts'
import {
  COMMIT_VARIABLE,
  formatPatchCommand,
  hasOutsideCommit,
  listBackupAndPlanCommands,
  listCheckAndApplyCommands,
  listPreparationCommands,
  listRestoreCommands,
  listRevertCommands,
} from '../runbook/step-commands.ts'
import { createRiskItems } from '../sections/finding-items.ts'
import { createNoteItems } from '../sections/outline.ts'
import { createReportFooter } from '../sections/report-outline.ts'

const POINT_OF_NO_RETURN = [
  '## Point of no return',
  [
    '- **Until an environment is applied,** its state is unchanged, and reverting the commit is enough.',
    '- **The apply rewrites the state,** even if its plan is empty. From then on, never revert the commit alone: the new release drops attributes that the old one needs, such as `docker_bridge_cidr`, and the old one then plans to replace the resource. The rollback restores the backup as well.',
    '- **The point of no return is the first apply that creates, replaces or deletes a resource, and any apply outside this runbook.** The backup then no longer describes what is deployed, and restoring it would lose those changes. Fix forward instead.',
  ].join('\n'),
]

function describeStep({ group, index, kind }: RolloutStep): string {
  const paths = group.roots.map(({ report }) => report.path)
  const versions = removeDuplicates(group.roots.map((root) => getStepVersion(root, index))).join(', ')
  const otherMoves = group.roots
    .flatMap(({ target }) => target.providerMoves ?? [])
    .map(({ name, to }) => `${name} to ${to}`)
  const keepsRelease = group.roots.every((root) => getStepVersion(root, index) === root.report.current.version)
  const moves =
    keepsRelease && otherMoves.length > 0
      ? otherMoves
      : [`${group.roots[0].provider.name} to ${versions}`, ...otherMoves]
  const action =
    kind === 'migration'
      ? `migrate removed types on ${versions}`
      : `upgrade ${formatTruncatedList(removeDuplicates(moves))}`
  return escapeMarkdown(paths.join() === '.' ? action : `${action} in ${formatTruncatedList(paths)}`)
}

function formatStep(step: RolloutStep): string[] {
  const { number, group, index, kind, isLast } = step
  return [
    `## Step ${number}: ${describeStep(step)}`,
    ...(index === 0 && kind !== 'committed'
      ? [
          'Write the patches. Continue only if the verdict is the one above.',
          formatCommandBlock([formatPatchCommand(step)]),
        ]
      : []),
    kind === 'committed'
      ? 'Check out the commit that holds the upgrade, and install its release.'
      : 'Apply the patch, install its release and commit. Push the commit only if that starts no apply.',
    formatCommandBlock(listPreparationCommands(step)),
    ...group.deployments.flatMap((deployment, deploymentIndex) => {
      const { summary, changes } = describeExpectedPlan(step, deployment)
      return [
        `### ${number}.${deploymentIndex + 1} ${escapeMarkdown(deployment.label)}`,
        'Back up the state, and plan.',
        formatCommandBlock(listBackupAndPlanCommands(step, deployment)),
        `**Expected plan:** ${summary}`,
        ...formatItemList([], createNoteItems(changes)),
        'Stop if the plan shows anything else. Otherwise check it, and apply it if the check passes.',
        formatCommandBlock(listCheckAndApplyCommands(step, deployment)),
      ]
    }),
    ...(isLast
      ? []
      : [
          `**Apply step ${number} in every environment before step ${number + 1}.**${kind === 'migration' ? ' Create no environment in between.' : ''}`,
        ]),
  ]
}

function formatStepRollback(step: RolloutStep): string[] {
  const commitNote = hasOutsideCommit(step) ? ` Set \`${COMMIT_VARIABLE}\` to the commit that moved the pin.` : ''
  return [
    `### Roll back step ${step.number}: ${describeStep(step)}`,
    `Revert the files, and install the previous release.${commitNote}`,
    formatCommandBlock(listRevertCommands(step)),
    ...step.group.deployments
      .toReversed()
      .flatMap((deployment) => [
        `Restore the state of ${escapeMarkdown(deployment.label)}, if this step was applied there.`,
        formatCommandBlock(listRestoreCommands(step, deployment)),
      ]),
  ]
}

function formatRollback(roots: RolloutRoot[], rootCount: number, steps: RolloutStep[]): string[] {
  const risks = collectRootItems(roots, rootCount, ({ report }) =>
    report.current.ref === undefined ? createRiskItems(report.findings.filter(isCurrentRisk)) : [],
  )
  return [
    '## Rollback',
    'Roll back the latest step first, and skip those that were not started. Push a revert only once its states are restored. The rollback applies nothing: its plan should show no changes, or only undo the updates of the step. Never apply one that replaces or deletes a resource.',
    ...formatItemList(
      [
        '**The release in use has these faults, and a rollback returns to them.** Where one makes a plan fail, fix forward instead.',
      ],
      risks,
    ),
    ...steps.toReversed().flatMap(formatStepRollback),
  ]
}

/** Renders the commands of a rollout and of its rollback as Markdown, for a change board and an operator. */
export function renderRunbook(report: Report): string {
  if (report.plan) throw new UserError('A saved plan has no runbook.', 'Run aks-upgrade report --format runbook.')
  const roots = listRolloutRoots(report)
  const steps = listRolloutSteps(roots)
  const movingRoots = removeDuplicates(steps.flatMap(({ group }) => group.roots))
  const procedure =
    steps.length > 0
      ? [
          ...formatSetup(report, steps),
          ...POINT_OF_NO_RETURN,
          ...steps.flatMap(formatStep),
          ...formatRollback(movingRoots, roots.length, steps),
        ]
      : []
  return [
    '# Upgrade runbook',
    ...formatOverview(report, roots, steps),
    ...procedure,
    ...formatFollowUps(
      roots.filter(({ target }) => target.verdict !== 'unsafe'),
      roots.length,
    ),
    `${createReportFooter(report).map(escapeMarkdown).join(' ')}\n`,
  ].join('\n\n')
}
