import type { Matrix, MatrixRule } from '../matrix/entries/model.ts'
import { isSameOrDescendantPath } from '../matrix/entries/rule-paths.ts'
import { getSchemaCoverage } from '../matrix/schema/history.ts'
import { listRelevantTopLevelInstances } from '../rewrite/draft/block-instances.ts'
import { getUnfixedImpact, isBlockingFinding } from '../verdict/impact.ts'
import { intersectRanges, isReleaseInRange, type ReleaseRange, subtractRanges } from '../versions/ordinal.ts'
import { migrateDraftState } from './edit-draft.ts'
import type { ResourceDraft, RuleMatch, UpgradeOptions } from './model.ts'
import { type ActiveRule, type ActiveRules, selectActiveRules } from './rules/active-rules.ts'
import { assessRuleWithEdits, assessRuleWithoutEdits, type RuleOutcome } from './rules/assess-rule.ts'
import { findChangedTopLevelNames, mayRuleAffectDraft } from './rules/dependencies.ts'
import { type ConstraintCandidates, selectConstraintCandidates } from './schema/constraint-candidates.ts'
import { findConstraintProblems } from './schema/constraint-problems.ts'
import { type DraftProblem, findDraftSchemaProblems } from './schema/problems.ts'

export interface ReleaseRangeAssessment {
  ruleMatches: RuleMatch[]
  /** The edited draft for each range of releases. */
  drafts: { range: ReleaseRange; draft: ResourceDraft }[]
}

function doPathsOverlap(a: string, b: string): boolean {
  return isSameOrDescendantPath(a, b) || isSameOrDescendantPath(b, a)
}

/** Whether the rule's edits change nothing when they are applied a second time. */
export function hasIdempotentEdits({ edits }: MatrixRule): boolean {
  return edits.every(({ kind }) => kind === 'map' || kind === 'nowSet' || kind === 'nowSensitive')
}

/**
 * Assesses one resource block on every release in `upgrade.range`. Releases between two edits share a draft, so the
 * cost grows with the number of edits, not the number of releases.
 */
class ReleaseRangeAssessor {
  private readonly originalDraft: ResourceDraft
  private readonly upgrade: UpgradeOptions
  readonly result: ReleaseRangeAssessment = { ruleMatches: [], drafts: [] }
  private readonly rules: ActiveRules
  /** The matches in the latest draft, indexed like `rules.withoutEdits`. */
  private readonly latestRuleMatches: (RuleMatch[] | undefined)[] = []
  private latestConstraints: ConstraintCandidates = new Map()

  constructor(matrix: Matrix, originalDraft: ResourceDraft, upgrade: UpgradeOptions) {
    this.originalDraft = originalDraft
    this.upgrade = upgrade
    this.rules = selectActiveRules(matrix, originalDraft.subject, upgrade)
  }

  applyRules(draft: ResourceDraft, firstRuleIndex: number, range: ReleaseRange): void {
    const { withEdits } = this.rules
    for (let index = firstRuleIndex; index < withEdits.length; index++) {
      const activeRule = withEdits[index]!
      if (activeRule.rule.range.from >= range.until) break
      const overlappingRange = intersectRanges(activeRule.rule.range, range)
      if (!overlappingRange || !mayRuleAffectDraft(activeRule.dependencies, draft)) continue
      const outcome = this.assessRule(activeRule, draft, overlappingRange)
      this.recordMatches(outcome.ruleMatches, overlappingRange)
      if (outcome.draft === draft) continue
      for (const remainingRange of subtractRanges(range, [overlappingRange]))
        this.applyRules(draft, index + 1, remainingRange)
      draft = outcome.draft
      range = overlappingRange
    }
    this.finishDraft(draft, range)
  }

  /** Whether `edits` remove a block that still contains a setting whose move was not made. */
  private wouldLoseSettings({ edits }: MatrixRule, range: ReleaseRange): boolean {
    const hasUnmovedSetting = (block: string): boolean =>
      this.result.ruleMatches.some(
        (ruleMatch) =>
          isBlockingFinding(ruleMatch) &&
          intersectRanges(ruleMatch.range, range) &&
          ruleMatch.rule?.edits.some((edit) => edit.kind === 'move' && edit.from.startsWith(`${block}.`)),
      )
    return edits.some((edit) => edit.kind === 'remove' && hasUnmovedSetting(edit.path))
  }

  private assessRule(activeRule: ActiveRule, draft: ResourceDraft, range: ReleaseRange): RuleOutcome {
    const { rule, applicability } = activeRule
    if (this.wouldLoseSettings(rule, range))
      return assessRuleWithEdits(activeRule, draft, { ...this.upgrade, leaveOut: [rule.entry.id] })
    if (applicability !== 'past' || hasIdempotentEdits(rule) || this.isRejectedBySchema(activeRule, draft))
      return assessRuleWithEdits(activeRule, draft, this.upgrade)
    const mayLagInState = this.upgrade.oldest < rule.range.from
    return { ruleMatches: [], draft: mayLagInState ? migrateDraftState(draft, rule, false) : draft }
  }

  private isRejectedBySchema({ rule, dependencies: { paths } }: ActiveRule, draft: ResourceDraft): boolean {
    const release = Math.max(rule.range.from, this.upgrade.current)
    return findDraftSchemaProblems(draft).some(
      ({ entry, range, isCertain, path }) =>
        isCertain &&
        entry.class === 'blocks' &&
        isReleaseInRange(range, release) &&
        paths.some((rulePath) => doPathsOverlap(rulePath, path)),
    )
  }

  private recordMatches(ruleMatches: RuleMatch[], range: ReleaseRange): RuleMatch[] {
    for (const ruleMatch of ruleMatches) {
      ruleMatch.range = range
      this.result.ruleMatches.push(ruleMatch)
    }
    return ruleMatches
  }

  /**
   * Records `draft` and assesses the rules without edits. A rule keeps its matches from the preceding range unless its
   * dependencies changed.
   */
  private finishDraft(draft: ResourceDraft, range: ReleaseRange): void {
    const previous = this.result.drafts.at(-1)
    const changedNames =
      previous?.range.until === range.from ? findChangedTopLevelNames(previous.draft, draft) : undefined
    this.result.drafts.push({ range, draft })
    const { withoutEdits } = this.rules
    for (let index = 0; index < withoutEdits.length; index++) {
      const activeRule = withoutEdits[index]!
      const overlappingRange = intersectRanges(activeRule.rule.range, range)
      const previousMatches = this.latestRuleMatches[index]
      if (!overlappingRange) this.latestRuleMatches[index] = undefined
      else if (previousMatches && changedNames?.isDisjointFrom(activeRule.dependencies.topLevelNames))
        for (const ruleMatch of previousMatches)
          ruleMatch.range = { from: ruleMatch.range.from, until: overlappingRange.until }
      else
        this.latestRuleMatches[index] = mayRuleAffectDraft(activeRule.dependencies, draft)
          ? this.recordMatches(assessRuleWithoutEdits(activeRule, draft), overlappingRange)
          : []
    }
    if (changedNames) for (const name of changedNames) this.latestConstraints.delete(name)
    else this.latestConstraints.clear()
    this.latestConstraints = selectConstraintCandidates(draft, this.upgrade, this.latestConstraints)
    this.addSchemaProblems(draft, range)
  }

  /** Adds the schema problems that remain after the edits, unless a matrix entry already reports them. */
  private addSchemaProblems(draft: ResourceDraft, range: ReleaseRange): void {
    const problems: DraftProblem[] = [
      ...findDraftSchemaProblems(draft),
      ...findConstraintProblems(draft, this.latestConstraints, this.originalDraft, range, this.upgrade),
    ]
    for (const problem of problems) {
      const { entry, path, location, isCertain, manual } = problem
      if (!intersectRanges(problem.range, range) || (this.upgrade.skipsAdvice && entry.class === 'advice')) continue
      // A release newer than the known schemas may define additional names.
      const overlappingRange = intersectRanges(
        problem.range,
        entry.id.startsWith('schema/unknown/')
          ? { from: range.from, until: Math.min(range.until, getSchemaCoverage(draft.subject).newest + 1) }
          : range,
      )
      if (!overlappingRange || (!isCertain && isReleaseInRange(problem.range, this.upgrade.current))) continue
      const blockingMatches = this.result.ruleMatches.filter(
        (ruleMatch) => ruleMatch.rule && ruleMatch.entry.effect === 'invalid' && isBlockingFinding(ruleMatch),
      )
      const reportedRanges = blockingMatches
        .filter(({ paths }) => paths.some((rulePath) => doPathsOverlap(rulePath, path)))
        .map((ruleMatch) => ruleMatch.range)
      const impact = entry.class === 'advice' ? 'advice' : getUnfixedImpact(isCertain)
      const blockInstances = problem.blockInstances ?? listRelevantTopLevelInstances(draft)
      const causes = problem.causes ?? (isCertain ? [] : [{ kind: 'outside', name: 'a trial' } as const])
      for (const remainingRange of subtractRanges(overlappingRange, reportedRanges)) {
        const ruleMatch: RuleMatch = {
          entry,
          rule: undefined,
          draft: this.originalDraft,
          range: remainingRange,
          impact,
          isCertain,
          causes,
          blockInstances,
          paths: [path],
          location,
          manual,
          followUp: undefined,
          enumMappings: undefined,
        }
        this.result.ruleMatches.push(ruleMatch)
      }
    }
  }
}

export function assessReleaseRange(
  matrix: Matrix,
  draft: ResourceDraft,
  upgrade: UpgradeOptions,
): ReleaseRangeAssessment {
  const assessor = new ReleaseRangeAssessor(matrix, draft, upgrade)
  assessor.applyRules(draft, 0, upgrade.range)
  return assessor.result
}
