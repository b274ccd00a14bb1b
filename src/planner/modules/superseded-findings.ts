import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { listInstalledModulePins } from '../../rewrite/pins/update-pins.ts'
import { listAllowedRanges } from '../../versions/allowed-ranges.ts'
import { ALL_RELEASES_RANGE, type ReleaseRange, subtractRanges } from '../../versions/ordinal.ts'
import type { ModuleNode, VersionPin, Root } from '../../workspace/model.ts'
import { findOutermostRemoteNode } from '../../workspace/modules/remote-nodes.ts'
import type { ModuleUpgrade } from './model.ts'

/** An azurerm constraint of a registry or git module, and the releases that it excludes. */
export interface ModuleCap {
  /** The outermost remote module that contains the pin. */
  address: string
  node: ModuleNode
  pin: VersionPin
  ranges: ReleaseRange[]
}

export function listModuleCaps(root: Root): ModuleCap[] {
  return listInstalledModulePins(root).map(({ node, pin }) => ({
    address: findOutermostRemoteNode(node).address,
    node,
    pin,
    ranges: subtractRanges(ALL_RELEASES_RANGE, listAllowedRanges([pin.constraint])),
  }))
}

/** The address of the outermost registry or git module that declares `draft`. Undefined for a block of the user. */
export function findRemoteModuleAddress({ module, deployedInstances }: ResourceDraft): string | undefined {
  if (module.installedFrom === undefined) return undefined
  return findOutermostRemoteNode(deployedInstances[0]!.instance.node).address
}

/** The releases on which `upgrades` replace the findings of the module at `address`. */
export function listSupersededRanges(upgrades: ModuleUpgrade[], address: string): ReleaseRange[] {
  return upgrades.flatMap(({ range, supersededAddresses }) => (supersededAddresses.includes(address) ? range : []))
}

/** Removes the releases from each match in a module on which that module moves, or which one of its `caps` excludes. */
export function omitSupersededMatches(
  ruleMatches: RuleMatch[],
  upgrades: ModuleUpgrade[],
  caps: ModuleCap[],
): RuleMatch[] {
  if (upgrades.length + caps.length === 0) return ruleMatches
  return ruleMatches.flatMap((ruleMatch) => {
    const address = findRemoteModuleAddress(ruleMatch.draft)
    if (address === undefined) return ruleMatch
    const cappedRanges = caps.flatMap((cap) => (cap.address === address ? cap.ranges : []))
    const ranges = subtractRanges(ruleMatch.range, [...listSupersededRanges(upgrades, address), ...cappedRanges])
    return ranges.map((range) => ({ ...ruleMatch, range }))
  })
}
