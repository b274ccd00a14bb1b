import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import { getBlockHeaderSpan } from '../../hcl/location.ts'
import { removeDuplicates } from '../../lists.ts'
import type { Matrix, MatrixRule } from '../../matrix/entries/model.ts'
import { listRelevantTopLevelInstances } from '../../rewrite/draft/block-instances.ts'
import type { Impact } from '../../verdict/impact.ts'
import {
  createSingleReleaseRange,
  formatVersion,
  intersectRanges,
  isReleaseInRange,
  type ReleaseOrdinal,
  type ReleaseRange,
} from '../../versions/ordinal.ts'
import { getDraftKey, getSuccessorType, listMigrationRules } from './block-migration.ts'
import { describeDeclinedMigration } from './manual-commands.ts'
import { isBlockingMatch, type MigrationPlan, type MigrationScope, planMigrations } from './migration-plan.ts'
import { listChangedObjectUses } from './object-uses.ts'

/** Lists the releases that remove the type of one of `drafts`, or a successor of it, oldest first. */
export function listRemovalReleases(matrix: Matrix, drafts: ResourceDraft[]): ReleaseOrdinal[] {
  const subjects = new Set(drafts.map(({ subject }) => subject))
  const releases: ReleaseOrdinal[] = []
  for (const subject of subjects) {
    for (const { range, successor } of listMigrationRules(matrix, subject)) {
      releases.push(range.from)
      subjects.add(successor.to)
    }
  }
  return removeDuplicates(releases).sort((a, b) => a - b)
}

/** Reports `ruleMatch`, which is about generated text, at the header of the unedited block `draft`. */
function relocateMatch(ruleMatch: RuleMatch, draft: ResourceDraft): RuleMatch {
  const declaration = draft.resource.declarations[0]
  const location = declaration && {
    file: declaration.file,
    span: getBlockHeaderSpan(declaration.block),
  }
  return {
    ...ruleMatch,
    draft,
    location,
    blockInstances: listRelevantTopLevelInstances(draft),
    enumMappings: undefined,
  }
}

function createEntryMatch(rule: MatrixRule, draft: ResourceDraft, range: ReleaseRange, impact: Impact): RuleMatch {
  const fields = { isCertain: true, causes: [], paths: [], blockInstances: [] }
  return relocateMatch({ ...fields, entry: rule.entry, rule, draft, range, impact }, draft)
}

function describeFollowUp(release: ReleaseOrdinal | undefined): string | undefined {
  if (release === undefined) return undefined
  return (
    `Resources change type on azurerm ${formatVersion(release)}. Apply that patch in every environment before the next. ` +
    'Its plan must import and forget each one, and create and delete nothing. Check each update that it shows. ' +
    'Create no environment while the import blocks are there, since they fail for an object that does not exist.'
  )
}

/**
 * Returns the matches on `range` once `plan` is carried out. The generated blocks are assessed on `range` and on the
 * release of each stage, and so is every other block if a stage moves the pin. `originalMatches` are those of the
 * unedited blocks.
 */
export function listPlanMatches(
  { project: { matrix, options }, drafts, roots, upgrade }: MigrationScope,
  { stages, declined }: MigrationPlan,
  originalMatches: RuleMatch[],
  range: ReleaseRange,
): RuleMatch[] {
  const originalByKey = new Map(drafts.map((draft) => [getDraftKey(draft), draft]))
  const migratedDrafts = new Set<ResourceDraft>()
  const getOriginal = (draft: ResourceDraft): ResourceDraft | undefined => originalByKey.get(getDraftKey(draft))
  const isMigrated = (draft: ResourceDraft): boolean => migratedDrafts.has(getOriginal(draft)!)
  const assessGenerated = (draft: ResourceDraft, assessedRange: ReleaseRange): RuleMatch[] =>
    assessReleaseRange(matrix, draft, { ...upgrade, range: assessedRange }).ruleMatches.map((ruleMatch) =>
      relocateMatch(ruleMatch, getOriginal(draft) ?? draft),
    )

  const stageMatches: RuleMatch[] = []
  for (const { release, migrations, drafts: stageDrafts } of stages) {
    for (const { draft, rule } of migrations) {
      const original = getOriginal(draft)!
      originalByKey.set(getDraftKey(draft, getSuccessorType(rule)), original)
      migratedDrafts.add(original)
      const followUp = [describeFollowUp(release), rule.entry.followUp].filter(Boolean).join('\n\n') || undefined
      stageMatches.push({ ...createEntryMatch(rule, original, range, 'edit'), followUp })
      for (const use of listChangedObjectUses(original, rule.successor.to, range.from))
        stageMatches.push({ ...createEntryMatch(rule, original, range, 'needs-review'), ...use, isCertain: false })
    }
    if (release === undefined) continue
    const movesPin = roots.some(({ current }) => current !== release)
    const blockers = stageDrafts
      .filter((draft) => movesPin || isMigrated(draft))
      .flatMap((draft) => assessGenerated(draft, createSingleReleaseRange(release)))
      .filter(isBlockingMatch)
    stageMatches.push(...blockers.map((ruleMatch) => ({ ...ruleMatch, range })))
  }

  // An entry that starts with the removal of its type describes a hazard of the migration itself.
  const isMigrationHazard = ({ rule, draft }: RuleMatch): boolean =>
    listMigrationRules(matrix, draft.subject).some(({ range: { from } }) => from === rule?.range.from)
  const keptMatches = originalMatches.flatMap((ruleMatch) => {
    const overlappingRange = intersectRanges(ruleMatch.range, range)
    return overlappingRange && (!isMigrated(ruleMatch.draft) || isMigrationHazard(ruleMatch))
      ? [{ ...ruleMatch, range: overlappingRange }]
      : []
  })
  const successorMatches = (stages.at(-1)?.drafts ?? [])
    .filter(isMigrated)
    .flatMap((draft) => assessGenerated(draft, range))
  // The schema finding blocks the release. An entry that can never be carried out only names the successor.
  const adviceMatches = declined.flatMap(({ draft, rule }) =>
    rule && rule.successor.since >= rule.range.from ? createEntryMatch(rule, getOriginal(draft)!, range, 'advice') : [],
  )
  return [...keptMatches, ...stageMatches, ...successorMatches, ...adviceMatches].map((ruleMatch) => {
    const declinedMigration = declined.find(
      ({ draft }) =>
        ruleMatch.entry.id === `schema/removed/${draft.subject}` && getOriginal(draft) === getOriginal(ruleMatch.draft),
    )
    return declinedMigration
      ? { ...ruleMatch, manual: describeDeclinedMigration(declinedMigration, options.executable, ruleMatch.manual) }
      : ruleMatch
  })
}

/** Replaces those of `originalMatches` that report a removed type with the matches of its migration. */
export function withMigrationMatches(scope: MigrationScope, originalMatches: RuleMatch[]): RuleMatch[] {
  const { range } = scope.upgrade
  const removals = listRemovalReleases(scope.project.matrix, scope.drafts).filter((release) => release < range.until)
  if (removals.length === 0) return originalMatches
  // All releases between two removals share one plan.
  const starts = removeDuplicates([range.from, ...removals.filter((release) => isReleaseInRange(range, release))])
  return starts.flatMap((from, index) =>
    listPlanMatches(scope, planMigrations(scope, from), originalMatches, {
      from,
      until: starts[index + 1] ?? range.until,
    }),
  )
}
