import { removeDuplicates } from '../../lists.ts'
import type { Report } from '../../planner/result.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { mergeRootItems } from '../comment/root-items.ts'
import {
  formatMarkdownCodeBlock,
  formatMarkdownListItem,
  formatMarkdownTable,
  MARKDOWN_STATUS_ICONS,
} from '../markdown-syntax.ts'
import { describeAuthoredModuleMoves, listNotCheckedNotes } from '../release-details.ts'
import { createDetailedFindingItems, createTitleItems } from '../sections/finding-items.ts'
import { createFollowUpSection } from '../sections/follow-up-items.ts'
import { createNoteItems, type OutlineItem } from '../sections/outline.ts'
import { createTrialSection } from '../sections/root-chapter.ts'
import { createUnreadableRootItems } from '../unreadable-roots.ts'
import { EVIDENCE_LABELS, VERDICT_LABELS } from '../wording.ts'
import type { RolloutDeployment, RolloutRoot, RolloutStep } from './rollout-groups.ts'
import { getSelectorVariable, getValueVariable, listSetupCommands } from './step-commands.ts'

/** Each command runs only if the one before it succeeded. */
export function formatCommandBlock(commands: string[]): string {
  return formatMarkdownCodeBlock(commands.join(' &&\n'), 'sh')
}

/** Returns `lead` and the list, or nothing if `items` is empty. */
export function formatItemList(lead: string[], items: OutlineItem[]): string[] {
  return items.length > 0 ? [...lead, items.map(formatMarkdownListItem).join('\n')] : []
}

/** Gives an item that several of `roots` have once. */
export function collectRootItems(
  roots: RolloutRoot[],
  rootCount: number,
  createItems: (root: RolloutRoot) => OutlineItem[],
): OutlineItem[] {
  return mergeRootItems(
    roots.flatMap((root) => createItems(root).map((item) => ({ path: root.report.path, item }))),
    rootCount,
  )
}

function formatSummaryTable(roots: RolloutRoot[], steps: RolloutStep[]): string {
  const stepsByRoot = Map.groupBy(
    steps.flatMap(({ number, group }) => group.roots.map((root) => ({ root, number }))),
    ({ root }) => root,
  )
  const rows = roots.map((root) => {
    const { report, target } = root
    return [
      report.path,
      report.current.version,
      target.version,
      `${MARKDOWN_STATUS_ICONS[target.verdict]}${VERDICT_LABELS[target.verdict]} (${EVIDENCE_LABELS[target.evidence]})`,
      stepsByRoot
        .get(root)
        ?.map(({ number }) => number)
        .join(', ') ?? (target.verdict === 'unsafe' ? 'Do not upgrade' : `${root.provider.name} does not change`),
    ]
  })
  return formatMarkdownTable(['Root', 'From', 'To', 'Verdict', 'Steps'], rows)
}

export function formatOverview(report: Report, roots: RolloutRoot[], steps: RolloutStep[]): string[] {
  const collect = (createItems: (root: RolloutRoot) => OutlineItem[]): OutlineItem[] =>
    collectRootItems(roots, roots.length, createItems)
  const blockers = [
    ...createUnreadableRootItems(report.unreadable),
    ...collect(({ target }) => [
      ...createDetailedFindingItems(target.findings.filter(isBlockingFinding)),
      ...(target.verdict === 'unsafe' ? createTrialSection([target]).items : []),
    ]),
  ]
  const edits = collect(({ target }) => createTitleItems(target.findings.filter(({ impact }) => impact === 'edit')))
  const moduleMoves = collect(({ target }) =>
    createNoteItems(describeAuthoredModuleMoves(report, target).map(({ text }) => text)),
  )
  const notChecked = createNoteItems(listNotCheckedNotes(roots.map(({ target }) => target)))
  return [
    formatSummaryTable(roots, steps),
    ...formatItemList(
      ['## Resolve first', '**Do not start** until each of these is fixed or accepted. An unsafe root has no steps.'],
      blockers,
    ),
    ...formatItemList(['## What the patches change'], edits),
    ...formatItemList(['## Modules that the change moves'], moduleMoves),
    ...formatItemList(['## Not checked'], notChecked),
  ]
}

/** Lists each shell variable that the commands of `deployment` read, with its meaning. */
function listDeploymentVariables(deployment: RolloutDeployment): [shellVariable: string, meaning: string][] {
  const { root, environment, label } = deployment
  const meanings = new Map<string, string>()
  const selector = environment.unknownSelector === 'workspace' ? 'The Terraform workspace' : 'The -backend-config value'
  if (environment.unknownSelector) meanings.set(getSelectorVariable(deployment)!, `${selector} of ${label}`)
  for (const name of environment.variableNames)
    meanings.set(getValueVariable(deployment, name), `The value of the variable ${name}`)
  for (const [, name, shellVariable] of root.rollout.patchArguments.join('\n').matchAll(/^--var "(.*)=\$(\w+)"$/gm))
    meanings.set(shellVariable!, `The value of the variable ${name}`)
  return [...meanings]
}

function listRequiredVariables(steps: RolloutStep[]): OutlineItem[] {
  const meanings = new Map(steps.flatMap(({ group }) => group.deployments.flatMap(listDeploymentVariables)))
  return [...meanings].map(([name, meaning]) => ({ status: 'note', text: `${meaning}:`, tags: [name] }))
}

export function formatSetup(report: Report, steps: RolloutStep[]): string[] {
  const isFromOlderVersion = steps.some(({ group }) => group.roots.some((root) => !root.report.rollout))
  return [
    '## Before you start',
    'Run every block in one POSIX shell, in a clean checkout that has access to the backends. Stop every other apply of these roots until the rollout is complete.',
    ...(isFromOlderVersion
      ? [
          '**This report does not record the program or the variable files of a root.** Add them to the commands, or run `aks-upgrade report --format runbook`.',
        ]
      : []),
    'This creates a private directory for the state backups and the plans, which hold secrets. Record its path: the rollback needs it.',
    formatCommandBlock(listSetupCommands(report.directory)),
    ...formatItemList(
      ['Set these shell variables, whose values are not in the repository:'],
      listRequiredVariables(steps),
    ),
  ]
}

export function formatFollowUps(roots: RolloutRoot[], rootCount: number): string[] {
  const items = collectRootItems(roots, rootCount, ({ report, rollout, target }) => {
    const ignoringIds = new Set(rollout.followUps.map(({ id }) => id))
    const notes = target.findings.flatMap(({ id, impact, followUp = '' }) =>
      impact === 'edit' && followUp && !ignoringIds.has(id) ? followUp.split('\n\n') : [],
    )
    return [
      ...createFollowUpSection([...(report.followUps ?? []), ...rollout.followUps], false).items,
      ...createNoteItems(removeDuplicates(notes)),
    ]
  })
  return formatItemList(['## Follow-ups'], items)
}
