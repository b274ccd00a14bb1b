import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { RuleMatch } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { MigrationPlan } from '../migrations/migration-plan.ts'
import type { EditChoices } from '../options.ts'
import type { Project } from '../project.ts'
import { getDeployedRoot, type RootBaseline } from '../root-assessment.ts'
import { assessRestructuredDrafts, type MatchedRules, matchTargetRules } from './match-rules.ts'
import { createOverlayDrafts, type RestructuredRoots, restructureRoots } from './restructure-roots.ts'
import { applyDraftEdits, applyEnumEdits } from './rule-edits.ts'
import { createStateMigrator, type StateMigrator } from './state-migrator.ts'
import { removeUnusedVariables, UNUSED_VARIABLES_ID } from './unused-variables.ts'

export interface RootRewriteResult extends StateMigrator, Pick<RestructuredRoots, 'overlay' | 'plan' | 'moved'> {
  /** The rule matches on the target release, located in the unedited files. */
  ruleMatches: RuleMatch[]
}

function applyRuleEdits(restructured: RestructuredRoots, baselines: RootBaseline[], matched: MatchedRules): void {
  const { overlay } = restructured
  applyEnumEdits(overlay, matched.ruleMatches)
  const assessments =
    overlay.texts.size > 0
      ? assessRestructuredDrafts(restructured, createOverlayDrafts(overlay, baselines))
      : matched.assessments
  applyDraftEdits(
    overlay,
    assessments.map(({ drafts: [first] }) => first!.draft),
  )
}

function createDeployedStateMigrator(
  { scope: { project, upgrade }, drafts, moved, isInMovedModule }: RestructuredRoots,
  baselines: RootBaseline[],
  ruleMatches: RuleMatch[],
): StateMigrator {
  // The state was written by the old module versions, so their matches determine how it is migrated.
  const deployedDrafts = moved
    ? createResourceDrafts(
        baselines.map((baseline) => ({ root: getDeployedRoot(baseline), current: baseline.current.release })),
      ).filter(isInMovedModule)
    : []
  const deployedMatches = deployedDrafts.flatMap(
    (draft) => assessReleaseRange(project.matrix, draft, upgrade).ruleMatches,
  )
  return createStateMigrator(
    project.matrix,
    [...drafts, ...deployedDrafts],
    [...ruleMatches, ...deployedMatches],
    upgrade,
  )
}

/**
 * Applies the edits that `target` needs, other than pins, to an overlay of `baselines`, which may share modules.
 * `partialPlan` replaces the migrations that `target` needs, for a step on the way to a later release.
 */
export function rewriteRoots(
  project: Project,
  baselines: RootBaseline[],
  target: ReleaseOrdinal,
  choices: EditChoices,
  partialPlan?: MigrationPlan,
): RootRewriteResult {
  const restructured = restructureRoots(project, baselines, target, choices, partialPlan)
  const { overlay, plan, moved } = restructured
  const matched = matchTargetRules(restructured, baselines, choices)
  if (!choices.noEdits) {
    applyRuleEdits(restructured, baselines, matched)
    if (choices.accept?.includes(UNUSED_VARIABLES_ID)) removeUnusedVariables(project.workspace, overlay)
  }
  return {
    overlay,
    plan,
    moved,
    ruleMatches: matched.unmigratedMatches,
    ...createDeployedStateMigrator(restructured, baselines, matched.ruleMatches),
  }
}
