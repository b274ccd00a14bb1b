import type { Matrix, MatrixRule } from '../../matrix/entries/model.ts'
import { compareRules } from '../../matrix/load.ts'
import { parseConstraint, satisfiesProviderConstraint, type VersionConstraint } from '../../versions/constraint.ts'
import { formatVersion, isReleaseInRange } from '../../versions/ordinal.ts'
import type { UpgradeOptions } from '../model.ts'
import { computeRuleDependencies, type RuleDependencies } from './dependencies.ts'

/**
 * How a rule relates to the current release. `new`: the upgrade introduces it. `standing`: a fault that the current
 * release has. `past`: an earlier change, relevant only if the configuration is rejected because of it. `maybe`: a
 * harmful change that an inferred current release may predate.
 */
type RuleApplicability = 'new' | 'standing' | 'past' | 'maybe'

interface RuleWithDependencies {
  rule: MatrixRule
  dependencies: RuleDependencies
}

export interface ActiveRule extends RuleWithDependencies {
  applicability: RuleApplicability
}

export interface ActiveRules {
  withEdits: ActiveRule[]
  withoutEdits: ActiveRule[]
}

const constraintCache = new Map<string, VersionConstraint>()
const parseCachedConstraint = (text: string): VersionConstraint =>
  constraintCache.getOrInsertComputed(text, () => parseConstraint(text))

function getApplicability(
  rule: MatrixRule,
  { current, oldest, isMigrated }: UpgradeOptions,
): RuleApplicability | undefined {
  const { entry, range, from } = rule
  // The current release may be inferred, so an apparent downgrade is evaluated from `oldest`.
  const startRelease = entry.kind === 'fault' && range.until <= current ? oldest : current
  if (from && !satisfiesProviderConstraint(formatVersion(startRelease), parseCachedConstraint(from))) return undefined
  if (entry.kind === 'fault') return isReleaseInRange(range, current) ? 'standing' : 'new'
  if (entry.effect === 'invalid' && (isMigrated || range.from <= current)) return 'past'
  if (current < range.from) return 'new'
  const isHarmful = entry.class !== 'advice' && (entry.effect === 'replace' || entry.effect === 'silent-change')
  return isHarmful && !entry.isOffered && oldest < range.from ? 'maybe' : undefined
}

interface RuleCache {
  allBySubject: Map<string, RuleWithDependencies[]>
  activeByKey: Map<string, ActiveRules>
}

const caches = new WeakMap<Matrix, RuleCache>()

function getRuleCache(matrix: Matrix): RuleCache {
  return caches.getOrInsertComputed(matrix, () => ({ allBySubject: new Map(), activeByKey: new Map() }))
}

/** Returns the declared and schema-derived rules for `subject`, in evaluation order, without migrations. */
export function listSubjectRules(matrix: Matrix, subject: string): RuleWithDependencies[] {
  return getRuleCache(matrix).allBySubject.getOrInsertComputed(subject, () => {
    const declaredRules = matrix.getRules(subject).filter(({ successor }) => !successor)
    const rules = [...declaredRules, ...matrix.listDerivedRules(subject)].sort(compareRules)
    return rules.map((rule): RuleWithDependencies => ({ rule, dependencies: computeRuleDependencies(rule) }))
  })
}

export function selectActiveRules(matrix: Matrix, subject: string, upgrade: UpgradeOptions): ActiveRules {
  const skipsAdvice = upgrade.skipsAdvice && !upgrade.accept?.length
  const key = `${subject} ${upgrade.current} ${upgrade.oldest} ${upgrade.isMigrated} ${skipsAdvice}`
  return getRuleCache(matrix).activeByKey.getOrInsertComputed(key, () => {
    const applicableRules: ActiveRule[] = []
    for (const { rule, dependencies } of listSubjectRules(matrix, subject)) {
      // State is migrated even for an edit that is only offered.
      const isOptional =
        rule.entry.class === 'advice' || (rule.entry.class === 'blocks' && rule.entry.isOffered && !rule.editIf)
      const isOnlyAdvice = isOptional && dependencies.movedOrChangedPaths.length === 0
      const applicability = skipsAdvice && isOnlyAdvice ? undefined : getApplicability(rule, upgrade)
      if (applicability) applicableRules.push({ rule, dependencies, applicability })
    }
    return {
      withEdits: applicableRules.filter(({ rule }) => rule.edits.length > 0),
      withoutEdits: applicableRules.filter(({ rule }) => rule.edits.length === 0),
    }
  })
}
