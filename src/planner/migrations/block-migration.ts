import { type DraftEditResult, applyEditsToResourceDraft } from '../../assess/edit-draft.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { evaluateCondition } from '../../assess/rules/condition/evaluate.ts'
import type { Matrix, MatrixRule, RuleEdit, TypeSuccessor } from '../../matrix/entries/model.ts'
import { parseFormula } from '../../matrix/entries/parse-formula.ts'
import { type DeployedInstance, listRelevantTopLevelInstances } from '../../rewrite/draft/block-instances.ts'
import { acceptsBlockInsertion } from '../../rewrite/print/insert-block.ts'
import { printValue } from '../../hcl/printer/print.ts'
import {
  getResourceProvider,
  getSubscriptionSource,
  mayDeferDataSources,
  parseSubscriptionId,
  type SubscriptionSource,
} from '../../rewrite/types/subscription.ts'
import { isReleaseAllowed } from '../../versions/constraint.ts'

export type MigrationRule = MatrixRule & { successor: TypeSuccessor }

/** The rewrite of one resource or data block to the successor of its type. */
export interface BlockMigration {
  draft: ResourceDraft
  rule: MigrationRule
  editedDraft: ResourceDraft
  /** The source of the subscription id, if the edited block uses it. */
  subscription?: SubscriptionSource
}

/** A block of a removed type that is left to a person. `rule` is absent if no variant applies to the block. */
export interface DeclinedMigration {
  draft: ResourceDraft
  rule?: MigrationRule
  reason: string
}

const SUBSCRIPTION_PATTERN = /\$\{subscription_id\}/

const migrationRuleCache = new WeakMap<MatrixRule[], MigrationRule[]>()

export function listMigrationRules(matrix: Matrix, subject: string): MigrationRule[] {
  return migrationRuleCache.getOrInsertComputed(matrix.getRules(subject), (rules) =>
    rules.filter((rule): rule is MigrationRule => rule.successor !== undefined),
  )
}

/** Returns the type name of the successor, without the `data.` prefix of a data source. */
export function getSuccessorType({ successor }: MigrationRule): string {
  return successor.to.replace(/^data\./, '')
}

/** Identifies the block of `draft` across reloads of its root. */
export function getDraftKey({ resource }: Pick<ResourceDraft, 'resource'>, type = resource.type): string {
  return [resource.declarations[0]?.file.path, resource.mode, type, resource.name].join(' ')
}

function isTrueForAllInstances(condition: MatrixRule['when'], draft: ResourceDraft): boolean {
  return listRelevantTopLevelInstances(draft).every(
    (blockInstance) => evaluateCondition(condition, draft, blockInstance) === true,
  )
}

function appliesToDraft({ from, when }: MatrixRule, draft: ResourceDraft): boolean {
  const meetsConstraint = draft.deployedInstances.every(({ current }) => isReleaseAllowed(current, from))
  return meetsConstraint && isTrueForAllInstances(when, draft)
}

/**
 * State must supply the id if a data source may be deferred, which makes a parent id unknown and replaces the resource,
 * or if the file is linked into several modules, which have different data sources.
 */
function selectSubscriptionSource({
  module,
  resource,
  deployedInstances,
}: ResourceDraft): SubscriptionSource | undefined {
  const canUseDataSource = ({ instance: { node } }: DeployedInstance): boolean =>
    node.module.directory === module.directory && !mayDeferDataSources(node)
  if (deployedInstances.every(canUseDataSource))
    return getSubscriptionSource(module, getResourceProvider(resource), resource.declarations[0]!)
  const states = deployedInstances.map(({ state }) => state).filter((state) => state !== null)
  const [subscriptionId, ...otherIds] = new Set(states.map((state) => parseSubscriptionId(state?.id)))
  return subscriptionId && otherIds.length === 0 ? { expression: printValue(subscriptionId) } : undefined
}

function usesSubscription(edit: RuleEdit): edit is Extract<RuleEdit, { kind: 'set' }> {
  return edit.kind === 'set' && SUBSCRIPTION_PATTERN.test(edit.to.text)
}

function describeStructuralLimit(draft: ResourceDraft, rule: MigrationRule): string | undefined {
  const { module, resource } = draft
  const newAddress = `${rule.successor.to}.${resource.name}`
  if (module.installedFrom) return `The block is in ${module.installedFrom}: move to a version of it without this type.`
  if (!resource.declarations.every(acceptsBlockInsertion)) return 'The block is in JSON syntax or is generated.'
  if (module.resources.has(newAddress)) return `The module already declares ${newAddress}.`
  return undefined
}

function describeEditFailure({ draft, context, changedReferences }: DraftEditResult): string | undefined {
  if (context.failureReason) return context.failureReason
  if (context.unresolvedInputs.some(({ kind }) => kind === 'review'))
    return draft.deployedInstances.some(({ state }) => state === undefined)
      ? 'The successor requires a value that only state has: run again with --state.'
      : 'The successor requires a value that neither the configuration nor the state has.'
  const path = changedReferences.find(({ isUnrewritable }) => isUnrewritable)?.path
  return path && `A reference to ${path.join('.')} cannot be rewritten.`
}

/** Applies the first of `rules` whose condition is true for every instance of `draft`. */
export function createBlockMigration(draft: ResourceDraft, rules: MigrationRule[]): BlockMigration | DeclinedMigration {
  const rule = rules.find((candidate) => appliesToDraft(candidate, draft))
  if (!rule) return { draft, reason: rules[0]!.manual ?? 'No mapping applies to every instance of the block.' }
  const decline = (reason: string): DeclinedMigration => ({ draft, rule, reason })
  if (!isTrueForAllInstances(rule.editIf, draft)) return decline(rule.manual ?? 'No edit keeps its behaviour.')
  const structuralLimit = describeStructuralLimit(draft, rule)
  if (structuralLimit) return decline(structuralLimit)
  const needsSubscription = rule.edits.some(usesSubscription)
  const subscription = needsSubscription ? selectSubscriptionSource(draft) : undefined
  if (needsSubscription && !subscription)
    return decline(
      'Its module has depends_on or a linked file, so every instance needs the same subscription id in --state.',
    )
  const edits = rule.edits.map((edit) =>
    usesSubscription(edit)
      ? {
          ...edit,
          to: parseFormula(edit.to.text.replace(SUBSCRIPTION_PATTERN, () => `\${${subscription!.expression}}`)),
        }
      : edit,
  )
  const editResult = applyEditsToResourceDraft(draft, rule, edits, new Set(), true)
  const failure = describeEditFailure(editResult)
  return failure ? decline(failure) : { draft, rule, editedDraft: editResult.draft, subscription }
}
