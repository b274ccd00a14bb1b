import { getSpanLocation } from '../../hcl/location.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { PRIMARY_PROVIDER } from '../../providers.ts'
import { MODULE_CAP_ID } from '../../verdict/finding-ids.ts'
import { type Gap, type GapKind, isBlockingGap } from '../../verdict/gap.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import {
  ALL_RELEASES_RANGE,
  getFirstReleaseOfMajor,
  getMajorVersion,
  isReleaseInRange,
  type ReleaseRange,
  subtractRanges,
  UNBOUNDED_ORDINAL,
} from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import {
  findOutermostRemoteNode,
  getRemoteCall,
  listOutermostRemoteNodes,
  locateRemoteCall,
} from '../../workspace/modules/remote-nodes.ts'
import { formatModuleName, parseExactVersion } from '../../workspace/modules/remote-source.ts'
import type { ModuleUpgrade } from '../modules/model.ts'
import { listModuleCaps, listSupersededRanges } from '../modules/superseded-findings.ts'
import type { CurrentRelease } from '../search/current-release.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import type { FindingOptions, RangedFinding } from './ranged-findings.ts'
import { createGapFinding, createRangedFindings, type RootFinding } from './root-findings.ts'
import { listUnreadableTypeFindings } from './unreadable-types.ts'
import { listUnreadReferenceFindings } from './unread-references.ts'

function listModuleConstraintFindings(root: Root, upgrades: ModuleUpgrade[]): RootFinding[] {
  return listModuleCaps(root).map(({ address, node, pin, ranges }) => {
    const source = node.module.installedFrom!
    const outermostSource = findOutermostRemoteNode(node).module.installedFrom!
    return {
      id: MODULE_CAP_ID,
      title: `The module ${source} allows only ${node.module.provider.name} ${pin.constraint}`,
      manual: `Move to a version of ${formatModuleName(outermostSource)} that allows this release. A run with a trial finds one, if the source has versions.`,
      ranges: ranges.flatMap((range) => subtractRanges(range, listSupersededRanges(upgrades, address))),
      effect: 'plan-fails',
      location: getSpanLocation(pin.file, pin.span),
      addresses: address ? [address] : [],
      module: source,
    }
  })
}

/** A module that `init` has not installed is read in its newest allowed version, which may not be the deployed one. */
function listUnknownVersionGaps(root: Root, { release }: CurrentRelease): Gap[] {
  const cappedAddresses = listModuleCaps(root)
    .filter(({ ranges }) => ranges.some((range) => isReleaseInRange(range, release)))
    .map(({ address }) => address)
  return listOutermostRemoteNodes(root.tree).flatMap((node): Gap | [] => {
    const { address, version, module } = node
    const isRange = version !== undefined && parseExactVersion(getRemoteCall(root, node)?.version) === undefined
    if (!isRange || !module.displayDirectory || !cappedAddresses.includes(address)) return []
    return {
      kind: 'unread-configuration',
      scope: { kind: 'module', name: address },
      reason: `The deployed version of ${address} is not known: its constraint selects ${version}, which does not allow the ${module.provider.name} release in use.`,
      nextStep: 'Set its version to the one that is deployed.',
      location: locateRemoteCall(root, node, ['version']),
    }
  })
}

function listReleaseGaps(matrix: Matrix, current: CurrentRelease): RootFinding[] {
  const releases = getProviderReleaseCatalog(matrix)
  const createFinding = (kind: GapKind, ranges: ReleaseRange[], reason: string, nextStep: string): RootFinding =>
    createGapFinding({ kind, scope: ROOT_SCOPE, reason, nextStep }, ranges)
  const hasTrials = matrix.provider === PRIMARY_PROVIDER
  const newerThanMatrix = createFinding(
    'newer-than-matrix',
    releases.unlistedRanges,
    `This release is newer than the matrix of ${matrix.date}${hasTrials ? ', so only a trial can judge it' : ''}`,
    hasTrials
      ? 'Run a trial, or update aks-upgrade.'
      : 'Update aks-upgrade, or review a terraform plan and waive newer-than-matrix.',
  )
  const oldestMajor = getMajorVersion(releases.oldestCovered)
  const uncataloguedMajor = createFinding(
    'uncatalogued-provider',
    [{ from: oldestMajor * 1e6, until: UNBOUNDED_ORDINAL }],
    `The matrix does not cover the move to ${matrix.provider.name} ${oldestMajor}.0`,
    "Follow the provider's upgrade guide and review a terraform plan, then waive uncatalogued-provider.",
  )
  return [
    { ...newerThanMatrix, isSettledByTrial: hasTrials },
    ...(!hasTrials && getMajorVersion(current.release) < oldestMajor ? [uncataloguedMajor] : []),
    createFinding(
      'older-than-matrix',
      [{ from: 0, until: releases.oldestCovered }],
      `The matrix starts at ${matrix.oldestCoveredVersion}`,
      `Choose ${matrix.oldestCoveredVersion} or later.`,
    ),
    createFinding(
      'earlier-major',
      [{ from: 0, until: getFirstReleaseOfMajor(current.possible[0]!) }],
      'Going back to an earlier major undoes its changes, and state that a later release wrote may not load',
      'Restore the configuration and the state from before that upgrade instead.',
    ),
  ]
}

/** Findings for configuration that cannot be read or edited, and for releases that the matrix does not cover. */
export function listCoverageFindings(
  matrix: Matrix,
  { current, deployed = current.moved?.modules?.deployed }: { current: CurrentRelease; deployed?: Root },
  upgrades: ModuleUpgrade[],
  options: FindingOptions,
): RangedFinding[] {
  const { root } = options
  // `deployed` is in a checkout, so its locations are not those of the working tree.
  const versionGaps = listUnknownVersionGaps(deployed ?? root, current).map((gap) =>
    deployed ? { ...gap, location: undefined } : gap,
  )
  const rootGaps = [...root.gaps.filter(isBlockingGap), ...(current.moved?.gaps ?? []), ...versionGaps].map((gap) =>
    createGapFinding(gap, [ALL_RELEASES_RANGE]),
  )
  return createRangedFindings(
    [
      ...rootGaps,
      ...listUnreadReferenceFindings(root, current.release),
      ...listModuleConstraintFindings(root, upgrades),
      ...listReleaseGaps(matrix, current),
      ...listUnreadableTypeFindings(root, deployed),
    ],
    options,
  )
}
