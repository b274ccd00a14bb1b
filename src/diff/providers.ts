import type { FileLocation } from '../errors.ts'
import { getSpanLocation } from '../hcl/location.ts'
import { findBodyAttribute, getLiteralString } from '../hcl/walk.ts'
import { isSourceOfProvider } from '../providers.ts'
import { listAllowedRanges } from '../versions/allowed-ranges.ts'
import {
  createSingleReleaseRange,
  getMajorVersion,
  isReleaseInRange,
  parseOrdinal,
  type ReleaseRange,
} from '../versions/ordinal.ts'
import type { Root } from '../workspace/model.ts'
import { listUniqueModules } from '../workspace/modules/module-queries.ts'
import { listProviderConstraints, normalizeProviderSource } from '../workspace/modules/provider-constraints.ts'

/** A provider other than azurerm whose version or constraints change. */
export interface ProviderChange {
  /** Such as `hashicorp/helm`. */
  source: string
  /** The locked version, or the constraints. */
  before: string
  after: string
  /** Whether `init` may now install another major. */
  changesMajor: boolean
  location?: FileLocation
}

interface ProviderVersionRequirement {
  constraints: string[]
  lockedVersion?: string
  location?: FileLocation
}

function listRequirements({ tree, lock }: Root): Map<string, ProviderVersionRequirement> {
  const requirements = new Map<string, ProviderVersionRequirement>()
  const getRequirement = (source: string): ProviderVersionRequirement =>
    requirements.getOrInsertComputed(normalizeProviderSource(source), () => ({ constraints: [] }))
  for (const { source, file, expression, constraint } of listUniqueModules(tree).flatMap(listProviderConstraints)) {
    const requirement = getRequirement(source)
    if (!constraint) continue
    requirement.constraints.push(constraint)
    requirement.location ??= getSpanLocation(file, expression!)
  }
  for (const block of lock?.file.body.blocks ?? []) {
    const requirement = getRequirement(block.labels[0] ?? '')
    requirement.lockedVersion = getLiteralString(findBodyAttribute(block.body, 'version')?.value)
    requirement.location ??= getSpanLocation(lock!.file, block)
  }
  return requirements
}

function resolveRequirement({ constraints, lockedVersion }: ProviderVersionRequirement): {
  ranges: ReleaseRange[]
  text: string
} {
  const ranges = listAllowedRanges(constraints)
  const isLocked =
    lockedVersion !== undefined && ranges.some((range) => isReleaseInRange(range, parseOrdinal(lockedVersion)))
  if (isLocked) return { ranges: [createSingleReleaseRange(parseOrdinal(lockedVersion))], text: lockedVersion }
  return { ranges, text: constraints.join(', ') || 'any version' }
}

function getHighestMajor(ranges: ReleaseRange[]): number {
  return getMajorVersion((ranges.at(-1)?.until ?? 1) - 1)
}

/** Returns, by source address, the highest major that `init` may install for each provider but `Module.provider`. */
export function findHighestSelectableMajors(root: Root): Map<string, number> {
  return new Map(
    listRequirements(root)
      .entries()
      .filter(([source]) => !isSourceOfProvider(root.tree.module.provider, source))
      .map(([source, requirement]) => [source, getHighestMajor(resolveRequirement(requirement).ranges)]),
  )
}

function selectsOtherMajor(before: ReleaseRange[], after: ReleaseRange[]): boolean {
  const getLowestMajor = (ranges: ReleaseRange[]): number => getMajorVersion(ranges[0]?.from ?? 0)
  if (getHighestMajor(after) > getHighestMajor(before) || getHighestMajor(after) < getLowestMajor(before)) return true
  // With no lower bound and no lock file, `init` has always taken the newest version.
  return (before[0]?.from ?? 0) > 0 && getLowestMajor(after) > getLowestMajor(before)
}

export function listProviderChanges(before: Root, after: Root): ProviderChange[] {
  const oldRequirements = listRequirements(before)
  return [...listRequirements(after)].flatMap(([source, requirement]) => {
    const oldRequirement = oldRequirements.get(source)
    if (!oldRequirement || isSourceOfProvider(after.tree.module.provider, source)) return []
    const [oldVersions, newVersions] = [resolveRequirement(oldRequirement), resolveRequirement(requirement)]
    if (oldVersions.text === newVersions.text) return []
    const changesMajor = selectsOtherMajor(oldVersions.ranges, newVersions.ranges)
    return { source, before: oldVersions.text, after: newVersions.text, changesMajor, location: requirement.location }
  })
}
