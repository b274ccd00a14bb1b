import { listChangedBlockArguments } from '../../diff/arguments.ts'
import { classifyAttributeChange } from '../../diff/classify-difference.ts'
import { matchInstances, type RootSnapshot } from '../../diff/match-instances.ts'
import { parseHclFile } from '../../hcl/parser/parse.ts'
import { groupByKey, removeDuplicatesByKey } from '../../lists.ts'
import { printMovedBlocks, type ResourceMove } from '../../rewrite/module-inputs/moved-blocks.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import {
  type AddressStep,
  parseResourceAddress,
  printAddressWithoutKeys,
  printResourceAddress,
  withoutResourceKey,
} from '../../workspace/instances/address.ts'
import { listResourceInstances, type ResourceInstance } from '../../workspace/instances/resource-instances.ts'
import type { Root } from '../../workspace/model.ts'
import { mapModuleTree } from '../../workspace/modules/map-module-tree.ts'
import { getMergedAttribute, listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { containsSample } from './scenarios.ts'

function isResourceDeclared({ tree }: Root, steps: AddressStep[]): boolean {
  const moduleAddress = printAddressWithoutKeys(steps.slice(0, -1))
  return listModuleNodes(tree).some(
    ({ address, module }) => address === moduleAddress && module.resources.has(steps.at(-1)!.name),
  )
}

/** The lower, the more `after` resembles `before`. Undefined if they are different objects in Azure. */
function measureDistance(
  pair: { before: ResourceInstance; after: ResourceInstance },
  root: Root,
  release: ReleaseOrdinal,
  isOnlyCandidate: boolean,
): number | undefined {
  const { before, after } = pair
  const differences = listChangedBlockArguments(pair, root, release).filter(
    ({ similarity }) => similarity === 'different',
  )
  // Without a schema, any difference may replace the object or trigger the replacement of another.
  if (!before.resource.subject && listChangedBlockArguments(pair, root, release).length > 0) return undefined
  const isOtherObject = getMergedAttribute(before.resource, 'name')
    ? differences.some(({ path }) => path.join() === 'name')
    : differences.some(
        (difference) => classifyAttributeChange(before.resource.type, difference, release).action === 'replace',
      )
  const [oldSteps, newSteps] = [parseResourceAddress(before.address), parseResourceAddress(after.address)]
  // The only successor of a removed block may differ by a default, which a later edit restores.
  if (isOtherObject && (!isOnlyCandidate || isResourceDeclared(root, oldSteps))) return undefined
  return differences.length + (oldSteps.at(-1)!.key === newSteps.at(-1)!.key ? 0 : 0.5)
}

/** Pairs each instance that `after` would delete with the instance of the same type that it would create in its place. */
export function findResourceMoves(before: RootSnapshot, after: RootSnapshot, release: ReleaseOrdinal): ResourceMove[] {
  const unmatchedPairs = matchInstances(before, after, new Set()).filter((pair) => !pair.before || !pair.after)
  const moves: ResourceMove[] = []
  for (const pairs of Map.groupBy(unmatchedPairs, (pair) => (pair.before ?? pair.after)!.resource.type).values()) {
    const [deleted, created] = [pairs.flatMap((pair) => pair.before ?? []), pairs.flatMap((pair) => pair.after ?? [])]
    const candidates = deleted
      .flatMap((oldInstance) => created.map((newInstance) => ({ before: oldInstance, after: newInstance })))
      .map((pair) => ({ ...pair, distance: measureDistance(pair, after.root, release, pairs.length === 2) }))
      .filter(({ distance }) => distance !== undefined)
      .sort((a, b) => a.distance! - b.distance!)
    const usedInstances = new Set<ResourceInstance>()
    for (const candidate of candidates) {
      if (usedInstances.has(candidate.before) || usedInstances.has(candidate.after)) continue
      usedInstances.add(candidate.before).add(candidate.after)
      moves.push({
        from: parseResourceAddress(candidate.before.address),
        to: parseResourceAddress(candidate.after.address),
      })
    }
  }
  return moves
}

/** Replaces the moves of all instances of a block that `root` lacks with one move of the block, if they keep their keys. */
export function mergeInstanceMoves(moves: ResourceMove[], root: Root): ResourceMove[] {
  const groups = Map.groupBy(
    removeDuplicatesByKey(moves, ({ from }) => from),
    ({ from }) => JSON.stringify(withoutResourceKey(from)),
  )
  return [...groups.values()].flatMap((group) => {
    const blockMoves = removeDuplicatesByKey(
      group.map(({ from, to }) => ({ from: withoutResourceKey(from), to: withoutResourceKey(to) })),
      ({ to }) => to,
    )
    const keepsKeys = group.every(({ from, to }) => from.at(-1)!.key === to.at(-1)!.key)
    const isOnlySource = moves.every(
      ({ from, to }) =>
        from.at(-1)!.name === group[0]!.from.at(-1)!.name || to.at(-1)!.name !== group[0]!.to.at(-1)!.name,
    )
    return keepsKeys && isOnlySource && blockMoves.length === 1 && !isResourceDeclared(root, group[0]!.from)
      ? blockMoves
      : group
  })
}

/**
 * One `moved` block applies to every environment. Terraform refuses two moves to one address, and a move from an address
 * that is still configured.
 */
export function selectWritableMoves(moves: ResourceMove[], snapshots: RootSnapshot[]): ResourceMove[] {
  const isConfigured = (address: string): boolean =>
    snapshots.some(({ root, environment }) =>
      listResourceInstances(root, environment).some(
        (instance) => instance.exists !== false && instance.address === address,
      ),
    )
  return groupByKey(moves, ({ to }) => printResourceAddress(to)).flatMap(([move, ...otherMoves]) =>
    otherMoves.length > 0 || containsSample(move) || isConfigured(printResourceAddress(move.from)) ? [] : [move],
  )
}

export function withMovedBlocks(root: Root, moves: ResourceMove[]): Root {
  const file = parseHclFile('moved.tf', printMovedBlocks(moves).join('\n'))
  const tree = mapModuleTree(root.tree, (module) =>
    module === root.tree.module ? { ...module, files: [...module.files, file] } : module,
  )
  return { ...root, tree }
}
