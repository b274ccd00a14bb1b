// Combines variable files that one deployment passes together, such as a stage's and a region's.
import { basename, dirname } from 'node:path'
import { LIMITS } from '../../limits.ts'
import { REGION_NAME_PATTERN, STAGE_NAME_PATTERN } from './conventions.ts'
import { getFileStem, REGION_CODE_PATTERN, type VariableFile, type VariableFileGroup } from './groups.ts'

const REGION_DIRECTORY_PATTERN = /^(regions?|locations?)$/i

/** Groups with the same dimension are alternatives. A name with both a stage and a region is in none. */
function getDimension({ name, files }: VariableFileGroup): string | undefined {
  const segments = name.split('/')
  const isStage = segments.some((segment) => STAGE_NAME_PATTERN.test(segment))
  const isRegion = segments.some((segment) =>
    [REGION_NAME_PATTERN, REGION_CODE_PATTERN, REGION_DIRECTORY_PATTERN].some((pattern) => pattern.test(segment)),
  )
  if (isStage && isRegion) return undefined
  return isRegion ? 'region' : dirname(files.at(-1)!.unresolvedPath)
}

/** The names that the last file of any of `groups` assigns. Inherited files are the same for all. */
function listAssignedNames(groups: VariableFileGroup[]): Set<string> {
  return new Set(groups.flatMap(({ files }) => [...files.at(-1)!.values.keys()]))
}

/** Files that mostly assign the same variables are separate deployments, not layers of one. */
function areLayers(first: VariableFileGroup[], second: VariableFileGroup[]): boolean {
  const [firstNames, secondNames] = [listAssignedNames(first), listAssignedNames(second)]
  return firstNames.intersection(secondNames).size * 2 <= Math.max(firstNames.size, secondNames.size)
}

/** Lists the sets of alternatives in `groups`, with the stages first and the regions last, which is the usual order. */
function listDimensions(groups: VariableFileGroup[]): VariableFileGroup[][] {
  const byDimension = Map.groupBy(groups, getDimension)
  const regions = byDimension.get('region') ?? []
  const directories = [...byDimension].flatMap(([key, members]) =>
    key === undefined || key === 'region' ? [] : [members],
  )
  const hasStage = (members: VariableFileGroup[]): boolean =>
    members.some(({ name }) => name.split('/').some((segment) => STAGE_NAME_PATTERN.test(segment)))
  // One file in a directory of its own is a deployment, as `env/acme/terraform.tfvars` is.
  const choices = directories.filter((members) => !hasStage(members) && members.length > 1)
  const stages = directories.filter((members) => !choices.includes(members)).flat()
  return [stages, ...choices, regions].filter((members) => members.length > 0)
}

export function createLayeredGroup(name: string, files: VariableFile[], isInsideRoot: boolean): VariableFileGroup {
  return { name, files, statePaths: [], isInsideRoot, isSpeculative: false, isExtended: false, isLayered: true }
}

/** Names a deployment after those of its files that `sharedFiles` lacks. */
export function formatLayeredName(files: VariableFile[], sharedFiles: VariableFile[]): string {
  const ownFiles = files.filter((file) => !sharedFiles.some(({ path }) => path === file.path))
  return (ownFiles.length > 0 ? ownFiles : files)
    .map(({ unresolvedPath }) => {
      const stem = getFileStem(unresolvedPath)
      return stem === 'terraform' ? basename(dirname(unresolvedPath)) : stem
    })
    .join('/')
}

/**
 * Adds a group for each combination of the `groups` that are layers. Those become extended, since they may not be
 * deployed alone. Returns undefined if there are more than `LIMITS.layeredEnvironments` combinations.
 */
export function addLayeredGroups(groups: VariableFileGroup[]): VariableFileGroup[] | undefined {
  if (groups.length < 2) return groups
  const layers: VariableFileGroup[][] = []
  for (const dimension of listDimensions(
    groups.filter(({ isSpeculative, isExtended }) => !isSpeculative && !isExtended),
  ))
    if (layers.every((layer) => areLayers(layer, dimension))) layers.push(dimension)
  if (layers.length < 2) return groups
  if (layers.reduce((count, { length }) => count * length, 1) > LIMITS.layeredEnvironments) return undefined
  const combinations = layers.reduce<VariableFileGroup[][]>(
    (partial, layer) => partial.flatMap((members) => layer.map((group) => [...members, group])),
    [[]],
  )
  const layeredGroups = combinations.map((members) =>
    createLayeredGroup(
      members.map(({ name }, index) => (index === 0 ? name : basename(name))).join('/'),
      [...new Map(members.flatMap(({ files }) => files.map((file) => [file.path, file] as const))).values()],
      members.some(({ isInsideRoot }) => isInsideRoot),
    ),
  )
  const memberGroups = new Set(layers.flat())
  return [
    ...groups.map((group) => (memberGroups.has(group) ? { ...group, isExtended: true } : group)),
    ...layeredGroups,
  ]
}
