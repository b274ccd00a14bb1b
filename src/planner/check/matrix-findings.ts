import { listSubjectRules } from '../../assess/rules/active-rules.ts'
import { evaluateConditionInScope } from '../../assess/rules/condition/evaluate.ts'
import type { TruthValue } from '../../assess/rules/condition/scope.ts'
import type { Unknown } from '../../hcl/evaluator/value.ts'
import { groupByKey } from '../../lists.ts'
import { findFirstUnaffectedRelease } from '../../matrix/entries/affected-releases.ts'
import type { Matrix, MatrixEntry, MatrixRule } from '../../matrix/entries/model.ts'
import { listPlannedPaths } from '../../matrix/entries/rule-paths.ts'
import { type FaultTrigger, loadPlanRules } from '../../matrix/plan-rules.ts'
import { PRIMARY_PROVIDER } from '../../providers.ts'
import { formatAttributeName, isRelatedToPath } from '../../trial/plan/differences.ts'
import { getUnfixedImpact } from '../../verdict/impact.ts'
import { isReleaseAllowed } from '../../versions/constraint.ts'
import { getMajorVersion, isReleaseInRange, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { listBlockSelections, PlanConditionScope } from './condition-scope.ts'
import type { PlanFinding, PlannedInstance } from './model.ts'
import { filterInstancesByProvider } from './plan-release.ts'

export interface PlanMatrixContext {
  matrix: Matrix
  /** The releases of `matrix.provider` that may have made the plan. */
  releases: ReleaseOrdinal[]
  /** `--from`: the release of the last apply. */
  from?: ReleaseOrdinal
}

interface PlanRuleMatch {
  rule: MatrixRule
  releases: ReleaseOrdinal[]
  truthValue: true | Unknown
}

const DEFAULT_TRIGGER: FaultTrigger = { actions: ['create', 'update'] }

/** Whether `rule` is about a release that starts to reset an argument which the configuration omits. */
function isArgumentReset({ entry, edits }: MatrixRule): boolean {
  if (entry.kind !== 'change' || entry.class === 'advice' || entry.isOffered) return false
  const restoresValue = edits.some(({ kind }) => kind === 'default' || kind === 'fromState')
  return entry.effect === 'silent-change' || (entry.effect === 'apply-fails' && restoresValue)
}

/** The other effects either prevent a plan or show in it as actions. */
function isApplyFault(rule: MatrixRule): boolean {
  const { effect, kind } = rule.entry
  const isAtApply = effect === 'apply-fails' || effect === 'crash' || (effect === 'silent-change' && kind === 'fault')
  return isAtApply && !rule.successor && !isArgumentReset(rule) && (rule.when !== undefined || rule.edits.length === 0)
}

function getFaultTrigger({ id }: MatrixEntry): FaultTrigger | undefined {
  const { faultTriggers } = loadPlanRules()
  return Object.hasOwn(faultTriggers, id) ? faultTriggers[id] : undefined
}

function isTriggered({ actions, paths }: FaultTrigger, { change, effects }: PlannedInstance): boolean {
  if (change.action === 'create' || change.action === 'replace') return actions.includes('create')
  if (change.action !== 'update') return false
  if (actions.includes('rotate')) return effects.some(({ action }) => action === 'rotate')
  const isChanged = (path: string): boolean =>
    effects.some(({ differences }) => differences.some((difference) => isRelatedToPath(difference, path)))
  return actions.includes('update') && (paths?.some(isChanged) ?? true)
}

/** Without `from`, a reset is attributed only to the plan's own major, since an omission is otherwise likely intended. */
function listAffectedReleases(rule: MatrixRule, { releases, from }: PlanMatrixContext): ReleaseOrdinal[] {
  return releases.filter((release) => {
    if (!isReleaseInRange(rule.range, release)) return false
    if (!isArgumentReset(rule)) return isReleaseAllowed(from ?? release, rule.from)
    return from === undefined
      ? getMajorVersion(rule.range.from) === getMajorVersion(release)
      : from < rule.range.from && isReleaseAllowed(from, rule.from)
  })
}

/** Whether an ordinary update of `instance` changes an argument of `rule` that the configuration omits. */
function isResetPlanned(rule: MatrixRule, { effects }: PlannedInstance, scope: PlanConditionScope): boolean {
  const differences = effects.find(({ action }) => action === 'update')?.differences ?? []
  return listPlannedPaths(rule).some((path) => {
    const edit = rule.edits.find((other) => other.kind === 'default' && other.path === path)
    const related = differences.filter((difference) => isRelatedToPath(difference, path))
    // A `default` edit applies only if the deployed value is the old default.
    const isReset =
      edit?.kind === 'default'
        ? related.some(
            (difference) => formatAttributeName(difference.path) === path && difference.before === edit.value,
          )
        : related.length > 0
    return isReset && scope.resolve('config', path.split('.')).value === null
  })
}

function evaluateRule(rule: MatrixRule, instance: PlannedInstance, plannedTypes: ReadonlySet<string>): TruthValue {
  const truthValues = listBlockSelections(instance, rule.each).map((selection) => {
    const scope = new PlanConditionScope(instance, plannedTypes, selection)
    if (isArgumentReset(rule) && !isResetPlanned(rule, instance, scope)) return false
    return !rule.when || evaluateConditionInScope(rule.when, scope)
  })
  return truthValues.includes(true) || (truthValues.find(Boolean) ?? false)
}

/** `matches` are those of one entry on `instance`. Empty if the entry is irrelevant to this plan. */
function createEntryFinding(
  matches: [PlanRuleMatch, ...PlanRuleMatch[]],
  instance: PlannedInstance,
  context: PlanMatrixContext,
): PlanFinding | [] {
  const { rule } = matches[0]
  const { entry } = rule
  const isReset = isArgumentReset(rule)
  const trigger = getFaultTrigger(entry)
  const isHit = isReset || isTriggered(trigger ?? DEFAULT_TRIGGER, instance)
  const certainMatches = matches.filter(({ truthValue }) => truthValue === true)
  const isReleaseCertain = new Set(matches.flatMap(({ releases }) => releases)).size === context.releases.length
  const { provider } = context.matrix
  const releaseInput = provider === PRIMARY_PROVIDER ? '--to' : `the ${provider.name} entry of the root's lock file`
  const needsFrom = isReset && context.from === undefined
  const isCertain = certainMatches.length > 0 && isReleaseCertain && !needsFrom
  if (!isHit && (entry.class === 'advice' || !isCertain)) return []
  // A value that is known after apply has no cause. Any other unknown is outside of every plan.
  const isDecidable = matches.some(({ truthValue }) => truthValue === true || truthValue.causes.length === 0)
  const isBlocking = isHit && (entry.class === 'advice' ? trigger && certainMatches.length > 0 : isDecidable)
  const { id, title, effect, isInferred, detail, workaround, sources } = entry
  return {
    ...{ id, title, effect, isInferred, detail, workaround, sources },
    class: entry.class,
    address: instance.change.address,
    impact: isBlocking ? getUnfixedImpact(isCertain, isInferred) : 'advice',
    certainty: isCertain ? 'certain' : 'possible',
    settledBy: [
      ...(isReleaseCertain ? [] : [{ kind: 'other', name: releaseInput } as const]),
      ...(needsFrom ? [{ kind: 'from', name: '--from' } as const] : []),
    ],
    fixedIn: entry.kind === 'fault' ? findFirstUnaffectedRelease(rule) : undefined,
    manual: isReset ? 'To keep what is deployed, set the argument, as `aks-upgrade patch` does.' : undefined,
  }
}

/** Lists the faults that an apply of `instances` runs into, and the omitted arguments that the release resets. */
export function listMatrixFindings(instances: PlannedInstance[], context: PlanMatrixContext): PlanFinding[] {
  const plannedTypes = new Set(instances.map(({ change }) => change.type))
  const rulesByKey = new Map<string, Omit<PlanRuleMatch, 'truthValue'>[]>()
  const listRelevantRules = ({ change: { type, action } }: PlannedInstance): Omit<PlanRuleMatch, 'truthValue'>[] =>
    rulesByKey.getOrInsertComputed(`${action} ${type}`, () => {
      // Only `--from` confirms a reset, and it names a release of the primary provider.
      const resets =
        action === 'update' && context.matrix.provider === PRIMARY_PROVIDER
          ? listSubjectRules(context.matrix, type).map(({ rule }) => rule)
          : []
      return [...context.matrix.getRules(type).filter(isApplyFault), ...resets.filter(isArgumentReset)]
        .filter(({ entry }) => action !== 'none' || entry.class !== 'advice')
        .map((rule) => ({ rule, releases: listAffectedReleases(rule, context) }))
        .filter(({ releases }) => releases.length > 0)
    })
  return filterInstancesByProvider(instances, context.matrix.provider)
    .filter(({ json }) => json.change.after)
    .flatMap((instance) => {
      const matches = listRelevantRules(instance).flatMap(({ rule, releases }): PlanRuleMatch | [] => {
        const truthValue = evaluateRule(rule, instance, plannedTypes)
        return truthValue === false ? [] : { rule, releases, truthValue }
      })
      return groupByKey(matches, ({ rule }) => rule.entry).flatMap((group) =>
        createEntryFinding(group, instance, context),
      )
    })
}
