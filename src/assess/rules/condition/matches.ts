import { combineWithAnd } from '../../../hcl/evaluator/logic.ts'
import { Unknown, type UnknownCause } from '../../../hcl/evaluator/value.ts'
import { appendItem } from '../../../lists.ts'
import type { MatrixRule } from '../../../matrix/entries/model.ts'
import {
  type BlockInstance,
  listBlockInstances,
  selectRelevantInstances,
} from '../../../rewrite/draft/block-instances.ts'
import { CONSTANTS_ONLY_SCOPE } from '../../../rewrite/draft/expression.ts'
import type { DraftBlock } from '../../../rewrite/draft/items.ts'
import { isReplacedByOverride, parseArgumentPath } from '../../../rewrite/draft/tree.ts'
import type { ResourceDraft } from '../../model.ts'
import { evaluateCondition } from './evaluate.ts'
import type { TruthValue } from './scope.ts'

export interface ConditionMatch {
  blockInstance: BlockInstance
  truthValue: true | Unknown
}

/** The result of a rule's condition for all instances of one source block. */
export interface BlockAssessment {
  block: DraftBlock
  blockInstances: BlockInstance[]
  matches: ConditionMatch[]
  /** Matches that only state can resolve, or that no variable value can. */
  uncheckedMatches: ConditionMatch[]
}

export function collectUnknownCauses(truthValues: TruthValue[]): readonly UnknownCause[] {
  if (truthValues.length === 1 && truthValues[0] instanceof Unknown) return truthValues[0].causes
  const causes: UnknownCause[] = []
  for (const truthValue of truthValues) if (truthValue instanceof Unknown) causes.push(...truthValue.causes)
  return causes
}

function isUnchecked(rule: MatrixRule, truthValue: TruthValue): boolean {
  if (rule.entry.class !== 'blocks-with-state' || !(truthValue instanceof Unknown)) return false
  return (
    truthValue.causes.some(({ kind }) => kind === 'state') || !truthValue.causes.some(({ kind }) => kind === 'variable')
  )
}

function assessBlock(rule: MatrixRule, draft: ResourceDraft, allInstances: BlockInstance[]): BlockAssessment {
  const assessment: BlockAssessment = {
    block: allInstances[0]!.block,
    blockInstances: selectRelevantInstances(allInstances),
    matches: [],
    uncheckedMatches: [],
  }
  for (const blockInstance of assessment.blockInstances) {
    // Terraform refuses invalid text whether or not the block has instances.
    const exists = rule.entry.effect === 'invalid' || blockInstance.exists === false || blockInstance.exists
    const truthValue = combineWithAnd(evaluateCondition(rule.when, draft, blockInstance), exists)
    if (truthValue === false) continue
    const match = { blockInstance, truthValue }
    if (isUnchecked(rule, truthValue)) assessment.uncheckedMatches = appendItem(assessment.uncheckedMatches, match)
    else assessment.matches = appendItem(assessment.matches, match)
  }
  return assessment
}

export function assessRuleOnBlocks(rule: MatrixRule, draft: ResourceDraft): BlockAssessment[] {
  const blockInstances = listBlockInstances(draft.body, draft.deployedInstances, parseArgumentPath(rule.each ?? ''))
  if (!rule.each || blockInstances.length === 1) return [assessBlock(rule, draft, blockInstances)]
  const instancesByBlock = new Map<DraftBlock, BlockInstance[]>()
  for (const blockInstance of blockInstances) instancesByBlock.getOrInsert(blockInstance.block, []).push(blockInstance)
  return [...instancesByBlock.values()].map((instancesOfBlock) => assessBlock(rule, draft, instancesOfBlock))
}

function isOverridden({ block, parent }: BlockInstance): boolean {
  return !!parent && (isReplacedByOverride(block, parent.block) || isOverridden(parent))
}

/** A block with no instances is harmless, unless Terraform rejects its source whatever the values are. */
export function canRuleMatchCauseHarm(
  rule: MatrixRule,
  draft: ResourceDraft,
  { blockInstance, truthValue }: ConditionMatch,
): boolean {
  if (blockInstance.exists !== false) return true
  if (rule.entry.effect !== 'invalid' || truthValue !== true || isOverridden(blockInstance)) return false
  return evaluateCondition(rule.when, draft, { ...blockInstance, scope: CONSTANTS_ONLY_SCOPE }) !== false
}

/** Whether the edits of `rule` are correct for every instance of the block. */
export function areRuleEditsSafeForBlock(
  rule: MatrixRule,
  draft: ResourceDraft,
  { blockInstances }: BlockAssessment,
): TruthValue {
  const dropsValues = rule.edits.some((edit) => edit.kind === 'set' || (edit.kind === 'remove' && !edit.ifEmpty))
  const condition = rule.editIf ?? (dropsValues ? rule.when : undefined)
  return blockInstances.reduce<TruthValue>(
    (result, blockInstance) => combineWithAnd(result, evaluateCondition(condition, draft, blockInstance)),
    true,
  )
}
