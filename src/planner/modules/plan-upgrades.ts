import { assessReleaseRange } from '../../assess/release-range.ts'
import { removeDuplicates } from '../../lists.ts'
import type { TrialRunner } from '../../trial/model.ts'
import { MODULE_VERSION_ID } from '../../verdict/finding-ids.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import {
  ALL_RELEASES_RANGE,
  createSingleReleaseRange,
  getFirstReleaseOfMajor,
  getMajorVersion,
  isReleaseInRange,
  type ReleaseOrdinal,
  type ReleaseRange,
  subtractRanges,
} from '../../versions/ordinal.ts'
import type { ModuleNode } from '../../workspace/model.ts'
import { getSelectedVersion, listOutermostRemoteNodes } from '../../workspace/modules/remote-nodes.ts'
import type { BaseComparison } from '../comparison.ts'
import { createFindingsFromRuleMatches } from '../findings/ranged-findings.ts'
import { createRangedFindings, type RootFinding } from '../findings/root-findings.ts'
import { listMigrationRules } from '../migrations/block-migration.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import {
  createUpgradeOptions,
  getFindingOptions,
  listAssessedReleases,
  type RootAssessment,
} from '../root-assessment.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { applyModuleMoves } from './apply-moves.ts'
import { assessModuleMoves } from './assess-moves.ts'
import type { ModuleMove, ModuleUpgrade } from './model.ts'
import { DEFAULT_BRANCH_LABEL } from './moved-calls.ts'
import { findRemoteModuleAddress } from './superseded-findings.ts'
import { listVersionLimits, type VersionLimit } from './version-limits.ts'
import { ModuleVersionSelector } from './version-selector.ts'

/** The releases on which the deployed version of one module is not enough. */
interface ModuleNeed {
  node: ModuleNode
  /** Undefined if no other version may be selected. */
  selector?: ModuleVersionSelector
  /** The move that a branch has already made. */
  authoredMove?: ModuleMove
  limits: VersionLimit[]
  /** The releases on which it runs only with edits, which no patch can make in it. */
  editRanges: ReleaseRange[]
}

interface PlanningContext {
  project: Project
  assessment: RootAssessment
  options: PlanOptions
  needs: ModuleNeed[]
  prefersOldest: boolean
}

const EMPTY_COMPARISON: BaseComparison = {
  changedScopes: [],
  findings: [],
  createdAddresses: [],
  destroyedAddresses: [],
  newEnvironments: [],
  notes: [],
}

function listNeededRanges({ limits, editRanges }: ModuleNeed): ReleaseRange[] {
  return [...limits.map(({ range }) => range), ...editRanges]
}

function findLimit({ limits }: ModuleNeed, release: ReleaseOrdinal): VersionLimit | undefined {
  return limits.find(({ range }) => isReleaseInRange(range, release))
}

/** Whether a later version of the module is searched for `release`. */
function needsVersionSearch(need: ModuleNeed, release: ReleaseOrdinal, current: ReleaseOrdinal): boolean {
  const isAuthoredTooNew = need.authoredMove && findLimit(need, release)?.favorsOlderVersion
  if (!need.selector || release <= current || isAuthoredTooNew) return false
  return listNeededRanges(need).some((range) => isReleaseInRange(range, release))
}

/** The last boundary of the union of `ranges` that is not after `release`. */
function findPrecedingBoundary(ranges: ReleaseRange[], release: ReleaseOrdinal): ReleaseOrdinal {
  const boundaries = subtractRanges(ALL_RELEASES_RANGE, ranges).flatMap(({ from, until }) => [from, until])
  return Math.max(0, ...boundaries.filter((boundary) => boundary <= release))
}

function listModuleNeeds(
  project: Project,
  assessment: RootAssessment,
  range: ReleaseRange,
  options: PlanOptions,
  runner: TrialRunner | undefined,
): ModuleNeed[] {
  const { root, current, drafts } = assessment
  const upgrade = createUpgradeOptions([assessment], range, { ...options, skipsAdvice: true })
  return listOutermostRemoteNodes(root.tree).map((node) => {
    const editMatches = drafts
      .filter((draft) => findRemoteModuleAddress(draft) === node.address)
      .flatMap((draft) => assessReleaseRange(project.matrix, draft, upgrade).ruleMatches)
      .filter((match) => match.impact === 'edit' || (match.entry.kind !== 'fault' && isBlockingFinding(match)))
    const { selector = DEFAULT_BRANCH_LABEL, version = '0.0.0' } = getSelectedVersion(root, node)
    const skipsEdits = options.noEdits || options.leaveOut?.includes(MODULE_VERSION_ID)
    return {
      node,
      selector: runner && new ModuleVersionSelector(project, assessment, node, runner),
      authoredMove: current.moved?.modules?.addresses.includes(node.address)
        ? { address: node.address, selector, version, isAuthored: true, skipsEdits }
        : undefined,
      limits: listVersionLimits(root, node, current.release),
      editRanges: createFindingsFromRuleMatches(editMatches, getFindingOptions(project, root))
        .filter((finding) => isBlockingFinding(finding) && !finding.isSettledByTrial)
        .flatMap(({ ranges }) => ranges),
    }
  })
}

/** Selects the module versions for `release`, and extends them to the earlier releases on which the search is the same. */
async function planUpgrade(
  { project, assessment, options, needs, prefersOldest }: PlanningContext,
  release: ReleaseOrdinal,
): Promise<ModuleUpgrade> {
  const followUps = new Map<string, string | undefined>()
  const assessMoves = (moves: ModuleMove[], range: ReleaseRange, pendingAddresses: string[]): BaseComparison => {
    const [moved] = applyModuleMoves(project, [assessment], [moves], release).movedRoots
    return assessModuleMoves(project, assessment, moved!, range, options, { pendingAddresses, followUps })
  }
  const { release: current } = assessment.current
  const activeNeeds = needs.filter((need) => needsVersionSearch(need, release, current))
  const listUnmovedAddresses = (moves: ModuleMove[]): string[] =>
    needs
      .filter((need) => need.authoredMove || activeNeeds.includes(need))
      .map(({ node }) => node.address)
      .filter((address) => !moves.some((move) => move.address === address))
  const moves: ModuleMove[] = []
  const findings: RootFinding[] = []
  const blockedAddresses: string[] = []
  const rangeLists = needs.flatMap((need) => [listNeededRanges(need), need.limits.map(({ range }) => range)])
  for (const need of activeNeeds) {
    const [selector, limit] = [need.selector!, findLimit(need, release)]
    // Each module is selected alone, so that the findings of one do not affect the selection of another.
    const selection = await selector.selectVersion(
      release,
      limit,
      (move) => assessMoves([move], createSingleReleaseRange(release), listUnmovedAddresses([move])).findings,
      prefersOldest,
    )
    if (!selection) continue
    rangeLists.push(...selection.probedLimits)
    // A version that still runs is replaced only by a harmless one.
    if (selection.move && !limit && !selection.isHarmless) continue
    findings.push(...selection.findings)
    followUps.set(selector.node.address, selection.newestRejection)
    if (selection.move) moves.push(selection.move)
    else if (limit) blockedAddresses.push(selector.node.address)
  }
  for (const need of needs) {
    const isReplaced = moves.some(({ address }) => address === need.node.address)
    if (need.authoredMove && !isReplaced && !findLimit(need, release)) moves.push(need.authoredMove)
  }

  const boundaries = rangeLists.map((ranges) => findPrecedingBoundary(ranges, release))
  const from = Math.max(release > current ? current + 1 : 0, getFirstReleaseOfMajor(release), ...boundaries)
  const range = { from, until: release + 1 }
  const selectionFindings = createRangedFindings(
    findings.map((finding) => ({ ...finding, ranges: [range], isFromChange: true })),
    getFindingOptions(project, assessment.root),
    `versions ${getProviderReleaseCatalog(project.matrix).getVersion(release)} `,
  )
  const isBlocked = blockedAddresses.length > 0
  // No module moves alone: the root could then run on neither release.
  const comparison =
    isBlocked || moves.length === 0 ? EMPTY_COMPARISON : assessMoves(moves, range, listUnmovedAddresses(moves))
  const isWaived = isBlocked && !selectionFindings.some(isBlockingFinding)
  return {
    range,
    moves: isBlocked ? [] : moves,
    supersededAddresses: isWaived ? [] : [...moves.map(({ address }) => address), ...blockedAddresses],
    isBlocked: isBlocked && !isWaived,
    comparison: { ...comparison, findings: [...selectionFindings, ...comparison.findings] },
  }
}

/**
 * Plans the module moves for each release of `assessment` that needs any, newest first. A move that a branch has made
 * is assessed on every release. Without a `runner`, no other version is selected.
 */
export async function planModuleUpgrades(
  project: Project,
  assessment: RootAssessment,
  options: PlanOptions,
  runner: TrialRunner | undefined,
  prefersOldest: boolean,
): Promise<ModuleUpgrade[]> {
  const { current } = assessment
  const hasAuthoredMove = current.moved?.modules !== undefined
  const releasesInRange = hasAuthoredMove
    ? listAssessedReleases(assessment, assessment.releasesInRange)
    : assessment.releasesInRange
  const newest = releasesInRange.at(-1)!
  if (newest <= current.release && !hasAuthoredMove) return []
  const isIntermediate = (release: ReleaseOrdinal): boolean =>
    getMajorVersion(current.release) < getMajorVersion(release) && getMajorVersion(release) < getMajorVersion(newest)
  // A type migration has a step of its own, on a release that the deployed module versions may exclude.
  const hasRemovedType = assessment.drafts.some(({ subject }) =>
    listMigrationRules(project.matrix, subject).some(({ range }) => isReleaseInRange(range, newest)),
  )
  const intermediateReleases =
    options.stepwise || hasRemovedType ? getProviderReleaseCatalog(project.matrix).all.filter(isIntermediate) : []
  const releases = removeDuplicates([...intermediateReleases, ...releasesInRange])
    .filter((release) => hasAuthoredMove || release > current.release)
    .sort((a, b) => b - a)
  const needs = listModuleNeeds(project, assessment, { from: releases.at(-1)!, until: newest + 1 }, options, runner)
  const upgrades: ModuleUpgrade[] = []
  for (const release of releases) {
    const isPlanned = upgrades.some(({ range }) => isReleaseInRange(range, release))
    if (!isPlanned && (hasAuthoredMove || needs.some((need) => needsVersionSearch(need, release, current.release))))
      upgrades.push(await planUpgrade({ project, assessment, options, needs, prefersOldest }, release))
  }
  return upgrades
}
