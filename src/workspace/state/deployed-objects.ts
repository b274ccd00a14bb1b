import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { parseQuotedExpression, parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Block } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import {
  type AddressStep,
  appendInstanceKey,
  parseResourceAddress,
  printResourceAddress,
  printAddressWithoutKeys,
} from '../instances/address.ts'
import type { ModuleNode, State } from '../model.ts'
import { listModuleNodes, listTopLevelBlocks } from '../modules/module-queries.ts'

/** A step of an instance address. `isAnyKey` marks an unknown `count` or `for_each`, and matches every key. */
export type InstanceAddressStep = AddressStep & { isAnyKey?: boolean }

interface MovedStatement {
  /** The module calls that lead to the `moved` block. The move applies in each of their instances. */
  modulePath: AddressStep[]
  from: AddressStep[]
  to: AddressStep[]
}

export function parseBlockEndpoint(block: Block, argument: string): AddressStep[] {
  const attribute = findBodyAttribute(block.body, argument)
  const traversal = attribute && parseQuotedExpression(attribute.value)
  if (traversal?.kind !== 'traversal') return []
  const [first, ...rest] = parseStaticTraversal(traversal) ?? []
  const steps = rest.map((part, index) =>
    traversal.steps[index]!.kind === 'index' ? appendInstanceKey('', part) : `.${part}`,
  )
  return parseResourceAddress([first, ...steps].join(''))
}

/** Returns the address in `argument` of `block` without its instance keys, which in `import` may be expressions. */
export function parseBlockResourceAddress(block: Block, argument: string): string | undefined {
  const attribute = findBodyAttribute(block.body, argument)
  const traversal = attribute && parseQuotedExpression(attribute.value)
  if (traversal?.kind !== 'traversal') return undefined
  const steps = traversal.steps.filter(({ kind }) => kind === 'attribute')
  return parseStaticTraversal({ ...traversal, steps })?.join('.')
}

function listMovedStatements(tree: ModuleNode): MovedStatement[] {
  return listModuleNodes(tree)
    .flatMap(({ module, address }) =>
      listTopLevelBlocks(module, 'moved').map(({ block }) => ({
        modulePath: parseResourceAddress(address),
        from: parseBlockEndpoint(block, 'from'),
        to: parseBlockEndpoint(block, 'to'),
      })),
    )
    .filter(({ from, to }) => from.length > 0 && to.length > 0)
}

function applyMove(steps: AddressStep[], { modulePath, from, to }: MovedStatement): AddressStep[] | undefined {
  // If neither `from` nor `to` has a key, the block moves all instances and preserves their keys.
  const movesAllInstances = from.at(-1)!.key === undefined && to.at(-1)!.key === undefined
  const end = modulePath.length + from.length
  const isMatch =
    modulePath.every(({ name }, index) => steps[index]?.name === name) &&
    from.every(({ name, key }, index) => {
      const step = steps[modulePath.length + index]
      return step?.name === name && (step.key === key || (movesAllInstances && index === from.length - 1))
    })
  if (!isMatch) return undefined
  const movedSteps = movesAllInstances ? to.with(-1, { name: to.at(-1)!.name, key: steps[end - 1]!.key }) : to
  return [...steps.slice(0, modulePath.length), ...movedSteps, ...steps.slice(end)]
}

/** Applies chained `moves`, keyed by the first name in `from`, to `steps`. Each applies once, so cycles terminate. */
function applyMoveChain(
  steps: AddressStep[],
  moves: Map<string, MovedStatement[]>,
  appliedMoves: MovedStatement[] = [],
): AddressStep[] {
  for (const move of steps.flatMap(({ name }) => moves.get(name) ?? [])) {
    const movedSteps = appliedMoves.includes(move) ? undefined : applyMove(steps, move)
    if (movedSteps) return applyMoveChain(movedSteps, moves, [...appliedMoves, move])
  }
  return steps
}

/** Returns a function that applies the `moved` blocks of `tree` to an address in state. */
export function createMovedAddressResolver(tree: ModuleNode): (address: string) => AddressStep[] {
  const moves = Map.groupBy(listMovedStatements(tree), ({ from }) => from[0]!.name)
  return (address) => applyMoveChain(parseResourceAddress(address), moves)
}

/** Returns the objects in state that Terraform would match with the instance address `steps`. */
export type DeployedObjectFinder = (steps: InstanceAddressStep[]) => ValueObject[]

/** Prints the address `steps`, treating index 0 as no key. */
function printImpliedAddress(steps: AddressStep[]): string {
  return printResourceAddress(steps.map(({ name, key }) => ({ name, key: key === 0 ? undefined : key })))
}

function createDeployedObjectFinder(state: State, allMoves: MovedStatement[]): DeployedObjectFinder {
  const moves = Map.groupBy(allMoves, ({ from }) => from[0]!.name)
  const objects = [...state.instances.values()].map(({ address, attributes }) => {
    const stateSteps = parseResourceAddress(address)
    const steps = applyMoveChain(stateSteps, moves)
    return { steps, attributes, hasMoved: steps !== stateSteps }
  })
  // Terraform does not move an object to an occupied address, so unmoved objects sort last and take precedence.
  objects.sort((a, b) => Number(b.hasMoved) - Number(a.hasMoved))
  const byAddress = new Map(objects.map(({ steps, attributes }) => [printResourceAddress(steps), attributes]))
  const byImpliedAddress = new Map(objects.map(({ steps, attributes }) => [printImpliedAddress(steps), attributes]))
  const byNames = Map.groupBy(objects, ({ steps }) => printAddressWithoutKeys(steps))

  return (instanceSteps) => {
    if (instanceSteps.some(({ isAnyKey }) => isAnyKey)) {
      return (byNames.get(printAddressWithoutKeys(instanceSteps)) ?? [])
        .filter(({ steps }) =>
          instanceSteps.every(({ key, isAnyKey }, index) => isAnyKey || (key ?? 0) === (steps[index]!.key ?? 0)),
        )
        .map(({ attributes }) => attributes)
    }
    // Adding or removing `count` on a resource implicitly moves its only instance. OpenTofu does the same for a module,
    // such as between `count` and `lifecycle { enabled }`.
    const matchedAttributes =
      byAddress.get(printResourceAddress(instanceSteps)) ?? byImpliedAddress.get(printImpliedAddress(instanceSteps))
    return matchedAttributes ? [matchedAttributes] : []
  }
}

const finderCache = new WeakMap<State, Map<string, DeployedObjectFinder>>()

/** Cached by `state` and `moved` blocks, so that reloading a root with edits does not index a large state again. */
export function getDeployedObjectFinder(tree: ModuleNode, state: State): DeployedObjectFinder {
  const moves = listMovedStatements(tree)
  const byMoves = finderCache.getOrInsertComputed(state, () => new Map())
  return byMoves.getOrInsertComputed(JSON.stringify(moves), () => createDeployedObjectFinder(state, moves))
}
