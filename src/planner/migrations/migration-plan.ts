import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { ResourceDraft, RuleMatch, UpgradeOptions } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import type { InstanceMigration } from '../../trial/model.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { isReleaseInRange, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { listModuleCaps } from '../modules/superseded-findings.ts'
import { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import type { Project } from '../project.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { createImportInsertions, type ImportInsertions } from './block-imports.ts'
import {
  type BlockMigration,
  createBlockMigration,
  type DeclinedMigration,
  getDraftKey,
  listMigrationRules,
} from './block-migration.ts'
import { createInstanceMigration } from './migrate-instances.ts'
import { rewriteTypes } from './rewrite-types.ts'

/** Roots that share modules, with their releases in use and the drafts of their unedited blocks. */
export interface MigrationScope {
  project: Project
  roots: { root: Root; current: ReleaseOrdinal }[]
  drafts: ResourceDraft[]
  upgrade: UpgradeOptions
}

/** The blocks that change type in one patch. */
export interface MigrationStage {
  /** The release on which the stage is applied. Undefined if it has only data sources, which need no apply. */
  release?: ReleaseOrdinal
  migrations: BlockMigration[]
  imports: ImportInsertions
  before: WorkspaceOverlay
  /** The roots with the successor types and without `imports`, which only the stage's own patch has. */
  after: WorkspaceOverlay
  /** The drafts of `after`. */
  drafts: ResourceDraft[]
}

export interface MigrationPlan {
  stages: MigrationStage[]
  declined: DeclinedMigration[]
}

type PreparedMigration = BlockMigration & { imports: ImportInsertions }

function prepareMigration(
  { project, upgrade }: MigrationScope,
  draft: ResourceDraft,
  target: ReleaseOrdinal,
): PreparedMigration | DeclinedMigration | undefined {
  const rules = listMigrationRules(project.matrix, draft.subject).filter(
    ({ range, entry }) => isReleaseInRange(range, target) && !upgrade.leaveOut?.includes(entry.id),
  )
  if (rules.length === 0) return undefined
  const migration = createBlockMigration(draft, rules)
  if ('reason' in migration) return migration
  const imports = draft.resource.mode === 'data' ? [] : createImportInsertions(migration, project.options.executable)
  return typeof imports === 'string' ? { draft, rule: migration.rule, reason: imports } : { ...migration, imports }
}

/** Whether `ruleMatch` blocks its releases. The edit of a block in an installed module is never made. */
export function isBlockingMatch(ruleMatch: RuleMatch): boolean {
  return isBlockingFinding(ruleMatch) || (ruleMatch.impact === 'edit' && !!ruleMatch.draft.module.installedFrom)
}

/** Whether the registry and git modules of `root` allow `release`, as they are or after moves that block nothing. */
function canRunModules({ moduleUpgrades }: Project, root: Root, release: ReleaseOrdinal): boolean {
  const upgrade = moduleUpgrades.get(root)?.find(({ range }) => isReleaseInRange(range, release))
  const isHarmless = !upgrade?.comparison.findings.some(isBlockingFinding)
  if (upgrade?.moves.some(({ isAuthored }) => !isAuthored) && !isHarmless) return false
  return listModuleCaps(root).every(
    ({ address, ranges }) =>
      upgrade?.moves.some((move) => move.address === address) ||
      !ranges.some((range) => isReleaseInRange(range, release)),
  )
}

/**
 * Selects a release that has both types of each of `migrations`: `earliest` if possible, or else the newest one with the
 * fewest blocking findings. Undefined if there is none.
 */
function selectStageRelease(
  { project, roots, upgrade }: MigrationScope,
  drafts: ResourceDraft[],
  migrations: BlockMigration[],
  earliest: ReleaseOrdinal,
): ReleaseOrdinal | undefined {
  const from = Math.max(earliest, ...migrations.map(({ rule }) => rule.successor.since))
  const range = { from, until: migrations[0]!.rule.range.from }
  const { matrix } = project
  const isAllowed = (release: ReleaseOrdinal): boolean =>
    roots.every(({ root }) => canRunModules(project, root, release))
  if (from === earliest && isReleaseInRange(range, earliest) && isAllowed(earliest)) return earliest
  const releases = getProviderReleaseCatalog(matrix).all.filter(
    (release) => isReleaseInRange(range, release) && isAllowed(release),
  )
  if (releases.length === 0) return undefined
  const blockers = drafts
    .flatMap((draft) => assessReleaseRange(matrix, draft, { ...upgrade, range }).ruleMatches)
    .filter(isBlockingMatch)
  const counts = releases.map((release) => blockers.filter((match) => isReleaseInRange(match.range, release)).length)
  return releases[counts.lastIndexOf(Math.min(...counts))]
}

/**
 * Plans the migration of each block whose type `target` lacks. The types that are removed first determine the release of
 * a stage, and every other block whose successor that release has joins it.
 */
export function planMigrations(scope: MigrationScope, target: ReleaseOrdinal): MigrationPlan {
  const { project, roots } = scope
  const stages: MigrationStage[] = []
  const declinedByKey = new Map<string, DeclinedMigration>()
  const originalOverlay = new WorkspaceOverlay(
    project.workspace,
    roots.map(({ root }) => root),
  )
  // A team's entries may form a cycle of successors, so each block leaves a type at most once.
  const migratedKeys = new Set<string>()
  for (;;) {
    const { drafts = scope.drafts, after: before = originalOverlay, release: previousRelease } = stages.at(-1) ?? {}
    const pending: PreparedMigration[] = []
    for (const draft of drafts) {
      const key = getDraftKey(draft)
      const result =
        declinedByKey.has(key) || migratedKeys.has(key) ? undefined : prepareMigration(scope, draft, target)
      if (result && 'reason' in result) declinedByKey.set(key, result)
      else if (result) pending.push(result)
    }
    if (pending.length === 0) return { stages, declined: [...declinedByKey.values()] }

    const resources = pending.filter(({ draft }) => draft.resource.mode === 'managed')
    const firstRemoval = Math.min(...resources.map(({ rule }) => rule.range.from))
    const firstRemoved = resources.filter(({ rule }) => rule.range.from === firstRemoval)
    const earliest = previousRelease ?? Math.max(...roots.map(({ current }) => current))
    const release = resources.length > 0 ? selectStageRelease(scope, drafts, firstRemoved, earliest) : undefined
    if (resources.length > 0 && release === undefined) {
      const reason = 'No release that has both types suits the modules and the roots that share them.'
      for (const { draft, rule } of firstRemoved) declinedByKey.set(getDraftKey(draft), { draft, rule, reason })
      continue
    }
    const migrations = pending.filter(({ rule }) => release === undefined || rule.successor.since <= release)
    for (const { draft } of migrations) migratedKeys.add(getDraftKey(draft))
    const after = rewriteTypes(before, migrations)
    stages.push({
      ...{ release, migrations, before, after },
      imports: migrations.flatMap(({ imports }) => imports),
      drafts: createResourceDrafts(after.roots.map((root, index) => ({ root, current: roots[index]!.current }))),
    })
  }
}

/** Returns the effect of all stages on an instance of the plan's first root; undefined if there is no stage. */
export function composeInstanceMigrations({ stages }: MigrationPlan): InstanceMigration | undefined {
  if (stages.length === 0) return undefined
  const functions = stages.map(({ before, migrations }) => createInstanceMigration(before.getRoot(0), migrations))
  return (instance) => functions.reduce((result, migrateInstance) => migrateInstance(result), instance)
}
