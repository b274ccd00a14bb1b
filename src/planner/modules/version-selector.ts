import { UserError } from '../../errors.ts'
import { createModuleVersionEdits } from '../../rewrite/pins/module-version.ts'
import type { TrialRunner } from '../../trial/model.ts'
import { MODULE_CAP_ID } from '../../verdict/finding-ids.ts'
import type { Gap } from '../../verdict/gap.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import { satisfiesRequiredVersion } from '../../versions/constraint.ts'
import { isReleaseInRange, parseOrdinal, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import type { ModuleNode, Root } from '../../workspace/model.ts'
import {
  findModuleNode,
  formatCallLabel,
  getRemoteCall,
  getSelectedVersion,
  locateModuleVersion,
} from '../../workspace/modules/remote-nodes.ts'
import { formatModuleName, type ModuleVersion } from '../../workspace/modules/remote-source.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import { createGapFinding, type RootFinding } from '../findings/root-findings.ts'
import { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import type { Project } from '../project.ts'
import { fetchRootModules } from '../remote-modules.ts'
import type { RootBaseline } from '../root-assessment.ts'
import type { ModuleMove } from './model.ts'
import { probeModuleVersions, type VersionOutcome } from './search-versions.ts'
import { listRequiredVersionConstraints, listVersionLimits, type VersionLimit } from './version-limits.ts'

const UNEDITABLE_VERSION_REASON = 'The text that selects its version cannot be edited.'

/** A fetched version of the module, or the reason why it could not be fetched. */
type LoadedVersion = { limits: VersionLimit[]; toolGaps: Gap[] } | { failure: string }

/** The version that suits one azurerm release best. Without a `move`, `findings` say why there is none. */
export interface VersionSelection {
  move?: ModuleMove
  isHarmless?: boolean
  /** One sentence on why `move` is not the newest version. */
  newestRejection?: string
  findings: RootFinding[]
  /** For each version that was probed, the releases on which it cannot run. */
  probedLimits: ReleaseRange[][]
}

interface RunnableVersion {
  move: ModuleMove
  toolGaps: Gap[]
  blockers: RangedFinding[]
}

/** What the probed versions showed on one azurerm release. */
interface ProbeResults extends Pick<VersionSelection, 'probedLimits'> {
  runnableVersions: RunnableVersion[]
  /** A message for each version that could not be loaded, starting with its selector. */
  failures: string[]
  /** Why the newest version cannot run, if it was loaded and cannot. */
  newestLimit?: VersionLimit
}

/** Orders by the number of unsafe findings, then by the number of all blocking ones, then by age. */
function compareRunnableVersions(a: RunnableVersion, b: RunnableVersion, prefersOldest: boolean): number {
  const countUnsafe = ({ blockers }: RunnableVersion): number =>
    blockers.filter(({ impact }) => impact === 'unsafe').length
  return (
    countUnsafe(a) - countUnsafe(b) ||
    a.blockers.length + a.toolGaps.length - (b.blockers.length + b.toolGaps.length) ||
    (parseOrdinal(b.move.version) - parseOrdinal(a.move.version)) * (prefersOldest ? -1 : 1)
  )
}

/** Selects versions for one registry or git module of a root. Each version is fetched and analysed once. */
export class ModuleVersionSelector {
  private readonly project: Project
  private readonly baseline: RootBaseline
  readonly node: ModuleNode
  private readonly runner: TrialRunner
  private readonly loadedVersions = new Map<string, Promise<LoadedVersion>>()

  constructor(project: Project, baseline: RootBaseline, node: ModuleNode, runner: TrialRunner) {
    this.project = project
    this.baseline = baseline
    this.node = node
    this.runner = runner
  }

  private get moduleName(): string {
    return formatModuleName(this.node.module.installedFrom!)
  }

  private createGap(kind: Gap['kind'], reason: string, nextStep: string): Gap {
    const { address } = this.node
    const location = locateModuleVersion(this.baseline.root, this.node)
    return { kind, scope: address ? { kind: 'module', name: address } : ROOT_SCOPE, reason, nextStep, location }
  }

  /** The `required_version` constraints of `newNode` that the program in use fails, although it meets the root's. */
  private async listToolGaps(newNode: ModuleNode, { selector }: ModuleVersion): Promise<Gap[]> {
    const { root } = this.baseline
    const { name, version } = await this.runner.getToolVersion(root)
    const findUnmetConstraint = (node: ModuleNode): string | undefined =>
      listRequiredVersionConstraints(node).find(
        (constraint) => catchUserError(() => satisfiesRequiredVersion(version, constraint)) === false,
      )
    const constraint = findUnmetConstraint(root.tree) === undefined ? findUnmetConstraint(newNode) : undefined
    if (constraint === undefined) return []
    const reason = `${this.moduleName} ${selector} needs ${name} ${constraint}, and ${version} is in use.`
    return [this.createGap('unavailable-module-version', reason, `Upgrade ${name}, or name another with --terraform.`)]
  }

  private async loadVersion(version: ModuleVersion): Promise<LoadedVersion> {
    const { root, current } = this.baseline
    const { workspace, options } = this.project
    const edits = createModuleVersionEdits(root, this.node, version.selector)
    if (edits.length === 0) return { failure: UNEDITABLE_VERSION_REASON }
    const loadRoot = (): Root | UserError => {
      const overlay = new WorkspaceOverlay(workspace, [root])
      overlay.apply(edits)
      return catchUserError(() => overlay.getRoot(0))
    }
    const movedRoot = await fetchRootModules(loadRoot, options.fetches, this.runner)
    if (movedRoot instanceof UserError) return { failure: movedRoot.message }
    const unreadGap = movedRoot.gaps.find(
      ({ kind, scope, reason }) =>
        kind === 'unread-configuration' && scope.kind === 'root' && !root.gaps.some((gap) => gap.reason === reason),
    )
    const newNode = findModuleNode(movedRoot, this.node.address)
    if (unreadGap || !newNode || getSelectedVersion(movedRoot, newNode).version !== version.version)
      return { failure: unreadGap?.reason ?? UNEDITABLE_VERSION_REASON }
    const limits = listVersionLimits(movedRoot, newNode, current.release)
    return { limits, toolGaps: await this.listToolGaps(newNode, version) }
  }

  private createUnavailableFinding(problem: string, currentLimit: VersionLimit | undefined): RootFinding {
    const { selector } = getSelectedVersion(this.baseline.root, this.node)
    const need = currentLimit?.reason ?? 'needs edits on this release'
    const reason = `${this.moduleName} ${selector} ${need}. ${problem}`
    const nextStep = `Remove the cause and run again, or move ${formatCallLabel(this.node)} by hand and judge it with --base.`
    return createGapFinding(this.createGap('unavailable-module-version', reason, nextStep), [])
  }

  private createCapFinding(selector: string, { reason }: VersionLimit): RootFinding {
    const { address } = this.node
    return {
      id: MODULE_CAP_ID,
      title: `No version of ${this.moduleName} works on this release: the newest, ${selector}, ${reason}`,
      manual: `Choose a release that the module supports, or fork or replace ${formatCallLabel(this.node)}.`,
      ranges: [],
      effect: 'plan-fails',
      location: locateModuleVersion(this.baseline.root, this.node),
      addresses: address ? [address] : [],
      module: this.moduleName,
    }
  }

  private describeRejection(newest: ModuleVersion, { runnableVersions, failures, newestLimit }: ProbeResults): string {
    const runnable = runnableVersions.find(({ move }) => move.version === newest.version)
    const cause = runnable
      ? (runnable.blockers[0]?.toReportFinding([], false).title ??
        runnable.toolGaps[0]?.reason ??
        'A trial with the newest module versions failed')
      : (failures.find((failure) => failure.startsWith(`${newest.selector} `)) ?? `It ${newestLimit?.reason}`)
    return `${this.moduleName} ${newest.selector} is newer, and was not chosen. ${cause.replace(/\.?$/, '.')}`
  }

  private async probeVersions(
    versions: ModuleVersion[],
    release: ReleaseOrdinal,
    assessMove: (move: ModuleMove) => RangedFinding[],
    prefersOldest: boolean,
  ): Promise<ProbeResults> {
    const results: ProbeResults = { runnableVersions: [], failures: [], probedLimits: [] }
    await probeModuleVersions(versions, async (version): Promise<VersionOutcome> => {
      const loaded = await this.loadedVersions.getOrInsertComputed(version.version, () => this.loadVersion(version))
      if ('failure' in loaded) {
        results.failures.push(`${version.selector} could not be assessed. ${loaded.failure}`)
        return 'unavailable'
      }
      results.probedLimits.push(loaded.limits.map(({ range }) => range))
      const limit = loaded.limits.find(({ range }) => isReleaseInRange(range, release))
      if (version === versions.at(-1)) results.newestLimit = limit
      if (limit) return limit.favorsOlderVersion ? 'too-new' : 'too-old'
      const move = { ...version, address: this.node.address }
      const blockers = assessMove(move).filter((finding) => isBlockingFinding(finding) && !finding.isSettledByTrial)
      results.runnableVersions.push({ move, blockers, toolGaps: loaded.toolGaps })
      // The search continues downwards from a version that is reported as harmful.
      return prefersOldest || blockers.length + loaded.toolGaps.length > 0 ? 'harmful' : 'harmless'
    })
    return results
  }

  /**
   * Searches the versions after the one in use. `currentLimit` is the reason why that one cannot run on `release`, if
   * it cannot. Returns undefined if the source has no versions, as with a branch, a commit or an archive.
   */
  async selectVersion(
    release: ReleaseOrdinal,
    currentLimit: VersionLimit | undefined,
    assessMove: (move: ModuleMove) => RangedFinding[],
    prefersOldest: boolean,
  ): Promise<VersionSelection | undefined> {
    const { root } = this.baseline
    const call = getRemoteCall(root, this.node)
    const { selector, version: currentVersion } = getSelectedVersion(root, this.node)
    if (!call || !currentVersion) return undefined
    const listing = await this.runner.listModuleVersions(call)
    if ('failure' in listing) {
      const problem = `Its versions could not be listed: ${listing.failure.replace(/\.$/, '')}.`
      return { findings: [this.createUnavailableFinding(problem, currentLimit)], probedLimits: [] }
    }
    if (listing.versions.length === 0) return undefined

    const newerVersions = listing.versions.filter(({ version }) => parseOrdinal(version) > parseOrdinal(currentVersion))
    const probes = await this.probeVersions(newerVersions, release, assessMove, prefersOldest)
    const { runnableVersions, failures, probedLimits, newestLimit = currentLimit } = probes
    const newest = newerVersions.at(-1)
    const [best] = runnableVersions.toSorted((a, b) => compareRunnableVersions(a, b, prefersOldest))
    if (best) {
      const findings = best.toolGaps.map((gap) => createGapFinding(gap, []))
      const isHarmless = best.blockers.length + findings.length === 0
      const move = { ...best.move, hasOlderAlternative: isHarmless && best.move.version !== newerVersions[0]!.version }
      const newestRejection = move.version === newest!.version ? undefined : this.describeRejection(newest!, probes)
      return { move, isHarmless, newestRejection, findings, probedLimits }
    }
    if (failures[0]) return { findings: [this.createUnavailableFinding(failures[0], currentLimit)], probedLimits }
    const findings = currentLimit ? [this.createCapFinding(newest?.selector ?? selector!, newestLimit!)] : []
    return { findings, probedLimits }
  }
}
