import { appendItem } from '../../lists.ts'
import { listRelevantTopLevelInstances } from '../../rewrite/draft/block-instances.ts'
import { getUnfixedImpact, type Impact } from '../../verdict/impact.ts'
import type { ResourceDraft, RuleMatch } from '../model.ts'
import type { ActiveRule } from './active-rules.ts'
import {
  type BlockAssessment,
  canRuleMatchCauseHarm,
  collectUnknownCauses,
  type ConditionMatch,
} from './condition/matches.ts'

export const FROM_FLAG_CAUSE = { kind: 'from', name: '--from' } as const

const isCertainMatch = ({ truthValue }: ConditionMatch): boolean => truthValue === true

/** Collects the matches of one rule in one draft. */
export class RuleMatchCollector {
  private readonly activeRule: ActiveRule
  private readonly draft: ResourceDraft
  ruleMatches: RuleMatch[] = []

  constructor(activeRule: ActiveRule, draft: ResourceDraft) {
    this.activeRule = activeRule
    this.draft = draft
  }

  addFinding(impact: Impact, matches: ConditionMatch[], details: Partial<RuleMatch> = {}): void {
    const { rule, dependencies } = this.activeRule
    const certainMatches = matches.every(isCertainMatch) ? matches : matches.filter(isCertainMatch)
    const isCertain = matches.length === 0 || certainMatches.length > 0
    const blockInstances =
      matches.length > 0
        ? (isCertain ? certainMatches : matches).map(({ blockInstance }) => blockInstance)
        : listRelevantTopLevelInstances(this.draft)
    const causes = isCertain ? [] : collectUnknownCauses(matches.map(({ truthValue }) => truthValue))
    this.ruleMatches = appendItem(this.ruleMatches, {
      entry: rule.entry,
      rule,
      draft: this.draft,
      range: rule.range,
      impact,
      isCertain: details.isCertain ?? isCertain,
      causes: details.causes ?? causes,
      blockInstances,
      paths: dependencies.paths,
      location: details.location,
      manual: details.manual,
      followUp: details.followUp,
      enumMappings: details.enumMappings,
    })
  }

  /** Adds a finding that no edit fixes. */
  addUnfixedFinding(allMatches: ConditionMatch[], details: Partial<RuleMatch> = {}): void {
    const { rule, applicability } = this.activeRule
    const { entry } = rule
    const matches = allMatches.filter((match) => canRuleMatchCauseHarm(rule, this.draft, match))
    if (matches.length === 0 && !details.location) return
    const isCertain = details.isCertain ?? (matches.length === 0 || matches.some(isCertainMatch))
    if (applicability === 'past' && !isCertain && rule.edits.length === 0) return
    // A workspace in use plans successfully, which disproves an uncertain plan failure on the current release.
    const isDisproved =
      applicability === 'standing' && !isCertain && (entry.effect === 'invalid' || entry.effect === 'plan-fails')
    const impact = entry.class === 'advice' || isDisproved ? 'advice' : getUnfixedImpact(isCertain, entry.isInferred)
    if (applicability === 'maybe' && entry.class === 'blocks')
      this.addFinding('needs-review', matches, { ...details, isCertain: false, causes: [FROM_FLAG_CAUSE] })
    else
      this.addFinding(impact, matches, {
        location: details.location,
        isCertain: details.isCertain,
        causes: details.causes,
        manual: details.manual ?? rule.manual,
      })
  }

  addUncheckedFinding(assessments: BlockAssessment[]): void {
    let uncheckedMatches: ConditionMatch[] = []
    for (const assessment of assessments)
      for (const match of assessment.uncheckedMatches)
        if (match.blockInstance.exists !== false) uncheckedMatches = appendItem(uncheckedMatches, match)
    if (uncheckedMatches.length > 0) this.addFinding('not-checked', uncheckedMatches)
  }
}
