import type { MatrixRule, RuleEdit } from '../../matrix/entries/model.ts'
import { listEditedPaths } from '../../matrix/entries/rule-paths.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { isPathIgnored } from '../../rewrite/draft/ignore-changes.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'
import type { UnresolvedInput } from '../../rewrite/steps/context.ts'
import { type DraftEditResult, applyEditsToResourceDraft, migrateDraftState } from '../edit-draft.ts'
import type { ResourceDraft, RuleMatch, UpgradeOptions } from '../model.ts'
import type { ActiveRule } from './active-rules.ts'
import {
  assessRuleOnBlocks,
  type BlockAssessment,
  collectUnknownCauses,
  type ConditionMatch,
  areRuleEditsSafeForBlock,
} from './condition/matches.ts'
import { mayRuleEditsNeedPropagation } from './dependencies.ts'
import { FROM_FLAG_CAUSE, RuleMatchCollector } from './match-collector.ts'

export interface RuleOutcome {
  ruleMatches: RuleMatch[]
  draft: ResourceDraft
}
const MIXED_INSTANCES_MESSAGE =
  'The edit is not right for every instance of this block, so split the block or make the value conditional.'
const UNREWRITABLE_REFERENCE_MESSAGE =
  'Rewrite this reference: it spans several expressions, or also reads other values.'

export function assessRuleWithoutEdits(activeRule: ActiveRule, draft: ResourceDraft): RuleMatch[] {
  const assessments = assessRuleOnBlocks(activeRule.rule, draft)
  const collector = new RuleMatchCollector(activeRule, draft)
  for (const { matches } of assessments) if (matches.length > 0) collector.addUnfixedFinding(matches)
  collector.addUncheckedFinding(assessments)
  return collector.ruleMatches
}

/**
 * Converts `edit` to take its value from state alone: if the current release is unknown, so is the deployed default.
 */
function toStateOnlyEdit(edit: RuleEdit, rule: MatrixRule): RuleEdit {
  if (edit.kind === 'fromState' && edit.otherwise) return { ...edit, otherwise: 'review' }
  if (edit.kind !== 'default') return edit
  const newDefault = edit.newDefault ?? getSchemaAttribute(rule.subject, edit.path, rule.range.from)?.default
  return {
    kind: 'fromState',
    path: edit.path,
    unless: ['', ...(newDefault === undefined ? [] : [newDefault])],
    otherwise: 'review',
  }
}

/** A root with no provider block gets one only if `rule` adds a required block to it. */
function isEditable({ resource, body }: ResourceDraft, rule: MatrixRule): boolean {
  return resource.declarations.length > 0 || body.items.length > 0 || rule.edits[0]?.kind === 'addBlock'
}

/** Separates the blocks that may be edited from the others, and adds findings for the matches in the others. */
function selectEditableBlocks(
  collector: RuleMatchCollector,
  assessments: BlockAssessment[],
  rule: MatrixRule,
  draft: ResourceDraft,
): { matches: ConditionMatch[]; skippedBlockKeys: Set<number> | 'all' } {
  const skippedBlockKeys = new Set<number>()
  const matches: ConditionMatch[] = []
  for (const assessment of assessments) {
    const isPermitted = assessment.matches.length > 0 && areRuleEditsSafeForBlock(rule, draft, assessment)
    if (isPermitted === true) matches.push(...assessment.matches)
    else skippedBlockKeys.add(assessment.block.key)
    if (isPermitted === true || assessment.matches.length === 0) continue
    if (isPermitted === false)
      collector.addUnfixedFinding(assessment.matches, { manual: rule.manual ?? MIXED_INSTANCES_MESSAGE })
    else collector.addUnfixedFinding(assessment.matches, { isCertain: false, causes: isPermitted.causes })
  }
  return { matches, skippedBlockKeys: matches.length > 0 ? skippedBlockKeys : 'all' }
}

/** A rule's edits, applied to a copy of `draft` and not yet accepted. */
interface ProposedEdit {
  activeRule: ActiveRule
  draft: ResourceDraft
  matches: ConditionMatch[]
  edits: RuleEdit[]
  editResult: DraftEditResult
}

/** Assesses a rule that has edits. The returned draft includes them unless they are withheld. */
export function assessRuleWithEdits(
  activeRule: ActiveRule,
  draft: ResourceDraft,
  upgrade: UpgradeOptions,
): RuleOutcome {
  const { rule, applicability } = activeRule
  const collector = new RuleMatchCollector(activeRule, draft)
  const assessments = isEditable(draft, rule) ? assessRuleOnBlocks(rule, draft) : []
  const { matches, skippedBlockKeys } = selectEditableBlocks(collector, assessments, rule, draft)
  collector.addUncheckedFinding(assessments)

  const isMatched = assessments.some((assessment) => assessment.matches.length > 0)
  if (!isMatched && !mayRuleEditsNeedPropagation(activeRule.dependencies, draft))
    return { ruleMatches: collector.ruleMatches, draft }
  const edits = applicability === 'maybe' ? rule.edits.map((edit) => toStateOnlyEdit(edit, rule)) : rule.edits
  const editResult = applyEditsToResourceDraft(draft, rule, edits, skippedBlockKeys, isMatched)
  const decision = assessProposedEdit(collector, { activeRule, draft, matches, edits, editResult }, upgrade)
  return {
    ruleMatches: collector.ruleMatches,
    draft: decision === 'apply' ? editResult.draft : migrateDraftState(draft, rule, isMatched),
  }
}

/** Adds the findings for `proposal`, and decides whether its edited draft is used. */
function assessProposedEdit(
  collector: RuleMatchCollector,
  proposal: ProposedEdit,
  upgrade: UpgradeOptions,
): 'apply' | 'withhold' {
  const { activeRule, draft, matches, editResult } = proposal
  const { rule } = activeRule
  const { entry } = rule
  if (editResult.context.failureReason) {
    collector.addUnfixedFinding(matches, { manual: [editResult.context.failureReason, rule.manual].join(' ').trim() })
    return 'withhold'
  }
  const fix = describeFix(editResult, draft, matches)
  if ((entry.isOffered || entry.class === 'advice') && !upgrade.accept?.includes(entry.id)) {
    if (fix) collector.addFinding('offered', matches, fix)
    return 'withhold'
  }
  addUnresolvedInputFindings(collector, editResult.context.unresolvedInputs, matches, activeRule)
  if (fix) return assessFix(collector, proposal, fix, upgrade)
  if (isHarmUnfixable(rule, draft, editResult)) collector.addUnfixedFinding(matches)
  return 'apply'
}

/** Withholds a `fix` that is speculative, needs the exact current release, or is in `upgrade.leaveOut`. */
function assessFix(
  collector: RuleMatchCollector,
  proposal: ProposedEdit,
  fix: Partial<RuleMatch>,
  upgrade: UpgradeOptions,
): 'apply' | 'withhold' {
  const { activeRule, matches, edits } = proposal
  const { rule, applicability } = activeRule
  // An uncertain match on the current release is not caused by the upgrade, and its edit would repeat on every run.
  if (!fix.isCertain && (applicability === 'standing' || applicability === 'past')) {
    if (applicability === 'standing') collector.addFinding('advice', matches, fix)
    return 'withhold'
  }
  const needsCurrentRelease = applicability === 'maybe' && edits.some(({ kind }) => kind !== 'fromState')
  if (needsCurrentRelease || upgrade.leaveOut?.includes(rule.entry.id)) {
    collector.addUnfixedFinding(matches, fix)
    return 'withhold'
  }
  addAppliedEditFindings(collector, proposal, fix)
  return 'apply'
}

function addAppliedEditFindings(
  collector: RuleMatchCollector,
  { draft, matches, editResult }: ProposedEdit,
  fix: Partial<RuleMatch>,
): void {
  const { changedReferences, context } = editResult
  for (const { reference, isUnrewritable } of changedReferences)
    if (isUnrewritable) collector.addUnfixedFinding([], { location: reference, manual: UNREWRITABLE_REFERENCE_MESSAGE })
  if (editResult.draft.body !== draft.body || changedReferences.some(({ isUnrewritable }) => !isUnrewritable))
    collector.addFinding('edit', matches, { ...fix, followUp: context.followUp, enumMappings: context.enumMappings })
}

/** Returns the certainty and location of the finding that `editResult` fixes, or undefined if nothing was edited. */
function describeFix(
  editResult: DraftEditResult,
  before: ResourceDraft,
  matches: ConditionMatch[],
): Partial<RuleMatch> | undefined {
  if (!editResult.isBodyEdited) {
    const location = editResult.changedReferences[0]?.reference
    return location || editResult.draft.body !== before.body ? { isCertain: true, causes: [], location } : undefined
  }
  const coveredUnknowns = editResult.context.unresolvedInputs
    .filter(({ kind }) => kind === 'covered')
    .map(({ unknown }) => unknown)
  const isCertain = coveredUnknowns.length === 0 && matches.some(({ truthValue }) => truthValue === true)
  return {
    isCertain,
    causes: isCertain ? [] : collectUnknownCauses([...coveredUnknowns, ...matches.map(({ truthValue }) => truthValue)]),
  }
}

function addUnresolvedInputFindings(
  collector: RuleMatchCollector,
  unresolvedInputs: UnresolvedInput[],
  matches: ConditionMatch[],
  { rule, applicability }: ActiveRule,
): void {
  if (unresolvedInputs.length === 0) return
  const collectCauses = (expectedKind: UnresolvedInput['kind']): RuleMatch['causes'] =>
    collectUnknownCauses(unresolvedInputs.filter(({ kind }) => kind === expectedKind).map(({ unknown }) => unknown))
  const [reviewCauses, uncheckedCauses] = [collectCauses('review'), collectCauses('unchecked')]
  if (reviewCauses.length > 0) {
    const causes = applicability === 'maybe' ? [FROM_FLAG_CAUSE, ...reviewCauses] : reviewCauses
    collector.addFinding('needs-review', matches, { isCertain: false, causes, manual: rule.manual })
  } else if (uncheckedCauses.length > 0)
    collector.addFinding('not-checked', matches, { isCertain: false, causes: uncheckedCauses })
}

/** Whether `rule.when` establishes harm that must be reported although the edits changed nothing. */
function isHarmUnfixable(rule: MatrixRule, draft: ResourceDraft, { context }: DraftEditResult): boolean {
  if (!rule.when || context.unresolvedInputs.length > 0 || rule.edits.some(({ kind }) => kind === 'default'))
    return false
  const claimsHarm =
    rule.entry.kind === 'fault' || rule.edits.some((edit) => edit.kind === 'fromState' && edit.overwrite)
  return claimsHarm && !listEditedPaths(rule).some((path) => isPathIgnored(draft.body, parseArgumentPath(path)))
}
