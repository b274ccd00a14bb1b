import { isDeepStrictEqual } from 'node:util'
import { findInvalidReleaseRanges } from '../../assess/incompatible-releases.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { createSingleReleaseRange, isReleaseInRange, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { createBaseCheckout } from '../../workspace/git/base-checkout.ts'
import type { Root } from '../../workspace/model.ts'
import { findModuleNode, listOutermostRemoteNodes } from '../../workspace/modules/remote-nodes.ts'
import { listModuleMoves } from '../modules/moved-calls.ts'
import { findRemoteModuleAddress } from '../modules/superseded-findings.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { createRootBaseline, type RootBaseline, withCurrentRelease } from '../root-assessment.ts'
import { copyEnvironmentsToBaseRoot, withWorkingTreeStates } from './environments.ts'
import { type BaseWorkspace, findBaseRoot, listBaseGaps, readBaseWorkspace } from './workspace.ts'

/** Finds the release in use at a git ref, for roots whose pin, lock file or modules have moved since. */
export interface DeployedReleaseFinder extends Disposable {
  createBaseline(root: Root): RootBaseline
}

function hasMovedRelease(baseRoot: Root, root: Root): boolean {
  const listConstraints = ({ pins }: Root): Set<string> => new Set(pins.map(({ constraint }) => constraint))
  const hasMovedLock = baseRoot.lock !== undefined && baseRoot.lock.version !== root.lock?.version
  return hasMovedLock || !isDeepStrictEqual(listConstraints(baseRoot), listConstraints(root))
}

function countRejections({ matrix }: Project, drafts: ResourceDraft[], release: ReleaseOrdinal): number {
  return drafts
    .flatMap((draft) => findInvalidReleaseRanges(matrix, draft, createSingleReleaseRange(release)))
    .filter((range) => isReleaseInRange(range, release)).length
}

/** Whether `root` has read a registry or git module whose call `baseRoot` has too, and could not read. */
function hasUnreadBaseModule(baseRoot: Root, root: Root): boolean {
  return listOutermostRemoteNodes(root.tree).some(({ address, caller }) =>
    caller
      ? !findModuleNode(baseRoot, address) &&
        findModuleNode(baseRoot, caller.node.address)?.module.calls.has(caller.call.name)
      : baseRoot.terragruntSource?.call !== undefined && baseRoot.tree.module.installedFrom === undefined,
  )
}

function createBaselineFromRef(project: Project, base: BaseWorkspace, root: Root): RootBaseline {
  const baseline = createRootBaseline(project.matrix, root, undefined)
  const baseRoot = findBaseRoot(base, root)
  if (!baseRoot || !('tree' in baseRoot)) return baseline
  const addresses = listModuleMoves(baseRoot, root, root, project.workspace.directory).map(({ address }) => address)
  const gaps = hasUnreadBaseModule(baseRoot, root) ? listBaseGaps(base, baseRoot, root) : []
  const hasMovedModule = addresses.length + gaps.length > 0
  if (!hasMovedModule && !hasMovedRelease(baseRoot, root)) return baseline
  const deployed = copyEnvironmentsToBaseRoot(withWorkingTreeStates(baseRoot, root), root, base.checkout)
  const { current, drafts } = createRootBaseline(project.matrix, deployed, undefined)
  // A lock file that git ignores may predate the moved pin, and is then more exact than the pins at the ref.
  const isLockCurrent = !baseRoot.lock && root.lock && current.possible.includes(baseline.current.release)
  const keepsRelease = isLockCurrent || isDeepStrictEqual(current.possible, baseline.current.possible)
  if (keepsRelease && !hasMovedModule) return baseline
  const countOwnRejections = (rootDrafts: ResourceDraft[]): number =>
    countRejections(
      project,
      rootDrafts.filter((draft) => !addresses.some((address) => address === findRemoteModuleAddress(draft))),
      current.release,
    )
  const isMigrated = !keepsRelease && countOwnRejections(baseline.drafts) > countOwnRejections(drafts)
  const modules = addresses.length > 0 ? { addresses, deployed } : undefined
  const moved = { ref: base.ref, workingTreeRelease: baseline.current.release, isMigrated, modules, gaps }
  return {
    ...withCurrentRelease(baseline, { ...(keepsRelease ? baseline.current : current), moved }),
    // The release in use cannot plan a working tree that already has edits for a later release.
    deployed: isMigrated ? deployed : undefined,
  }
}

/** `refLabel` names `ref` in reports. */
export async function openDeployedReleaseFinder(
  project: Project,
  ref: string,
  refLabel: string,
  options: PlanOptions,
): Promise<DeployedReleaseFinder> {
  using cleanup = new DisposableStack()
  const checkout = cleanup.use(await createBaseCheckout(project.workspace.repository, ref))
  const base = await readBaseWorkspace(project, refLabel, checkout, options)
  const resources = cleanup.move()
  return {
    createBaseline: (root) => createBaselineFromRef(project, base, root),
    [Symbol.dispose]: () => resources.dispose(),
  }
}
