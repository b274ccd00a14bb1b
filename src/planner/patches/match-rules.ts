import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { assessReleaseRange, type ReleaseRangeAssessment } from '../../assess/release-range.ts'
import { listPlanMatches } from '../migrations/migration-matches.ts'
import type { EditChoices } from '../options.ts'
import type { RootBaseline } from '../root-assessment.ts'
import { createOverlayDrafts, type RestructuredRoots } from './restructure-roots.ts'
import { createEnumSourceEdits } from './rule-edits.ts'
import { findUnusedEnumValues } from './unused-enum-values.ts'

export interface MatchedRules {
  /** One for each draft of the restructured roots. */
  assessments: ReleaseRangeAssessment[]
  /** The matches in the restructured roots. */
  ruleMatches: RuleMatch[]
  /** The matches before any type is migrated, with those of the migrations themselves. */
  unmigratedMatches: RuleMatch[]
}

export function assessRestructuredDrafts(
  { scope: { project, upgrade }, isInMovedModule }: RestructuredRoots,
  drafts: ResourceDraft[],
): ReleaseRangeAssessment[] {
  // A new module version is already written for the target.
  return drafts.map((draft) =>
    assessReleaseRange(project.matrix, draft, isInMovedModule(draft) ? { ...upgrade, isMigrated: true } : upgrade),
  )
}

const listRuleMatches = (assessments: ReleaseRangeAssessment[]): RuleMatch[] =>
  assessments.flatMap(({ ruleMatches }) => ruleMatches)

function listUnmigratedMatches(
  restructured: RestructuredRoots,
  baselines: RootBaseline[],
  ruleMatches: RuleMatch[],
): RuleMatch[] {
  const { scope, plan, moved } = restructured
  if (plan.stages.length === 0)
    return plan.declined.length === 0 ? ruleMatches : listPlanMatches(scope, plan, ruleMatches, scope.upgrade.range)
  const drafts = moved ? createOverlayDrafts(moved.overlay, baselines) : scope.drafts
  return listPlanMatches(
    scope,
    plan,
    listRuleMatches(assessRestructuredDrafts(restructured, drafts)),
    scope.upgrade.range,
  )
}

/** Matches the matrix's rules on the target release. No file is edited. */
export function matchTargetRules(
  restructured: RestructuredRoots,
  baselines: RootBaseline[],
  { noEdits }: EditChoices,
): MatchedRules {
  const { scope, drafts } = restructured
  const assessments = assessRestructuredDrafts(restructured, drafts)
  const ruleMatches = listRuleMatches(assessments).concat(
    noEdits
      ? []
      : drafts
          .flatMap((draft, index) =>
            findUnusedEnumValues(scope.project.matrix, draft, scope.upgrade, assessments[index]!.ruleMatches),
          )
          .filter((ruleMatch) => createEnumSourceEdits(ruleMatch).length > 0),
  )
  return { assessments, ruleMatches, unmigratedMatches: listUnmigratedMatches(restructured, baselines, ruleMatches) }
}
