import { removeDuplicates } from '../../lists.ts'
import { isClusterOrNodePool } from '../../matrix/update-rules.ts'
import { listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { convertAddressToSymbol } from '../configuration/stubs.ts'
import type { StateResource } from '../state/state-resources.ts'
import type { PlanAttempt, PlanExecutor } from './plan-executor.ts'

/** The clusters and node pools whose own or enclosing `count`, `for_each` or `enabled` depends on a placeholder. */
function findPlaceholderRepetitions({ root, context }: PlanExecutor, { configuration }: PlanAttempt): string[] {
  const hasPlaceholderRepetition = (owner: string): boolean => {
    const lines = ['count', 'for_each', 'lifecycle.enabled'].flatMap((name) =>
      configuration.getSymbolLines(`${owner}.${name}`),
    )
    return (
      lines.some(({ omittable }) => context.adjustments.isOmitted(omittable)) ||
      !configuration.collectUpstreamSymbols(lines).isDisjointFrom(configuration.placeholderSymbols)
    )
  }
  const nodes = listModuleNodes(root.tree)
  const placeholderCalls = nodes.filter(({ address }) => address && hasPlaceholderRepetition(`${address}.call`))
  return nodes
    .flatMap(({ address, module }) =>
      [...module.resources.values()]
        .filter(({ mode, type }) => mode === 'managed' && isClusterOrNodePool(type))
        .map((resource) => (address ? `${address}.${resource.address}` : resource.address)),
    )
    .filter(
      (symbol) =>
        hasPlaceholderRepetition(symbol) || placeholderCalls.some(({ address }) => symbol.startsWith(`${address}.`)),
    )
}

/** The clusters and node pools that may be deployed and that a successful plan did not cover. */
export function findUnplannedResources(
  executor: PlanExecutor,
  attempt: PlanAttempt,
  stateResources: StateResource[] | undefined,
): string[] {
  const { changes, configuration } = attempt
  const placeholderRepetitions = findPlaceholderRepetitions(executor, attempt)
  if (!stateResources)
    return placeholderRepetitions.filter(
      (symbol) => !changes.some(({ address }) => convertAddressToSymbol(address) === symbol),
    )
  const deletedAddresses = new Set(
    changes.filter(({ action }) => action === 'delete').map(({ stateAddress }) => stateAddress),
  )
  const unplannedResources = stateResources.filter(({ type, address }) => {
    const symbol = convertAddressToSymbol(address)
    return (
      isClusterOrNodePool(type) &&
      (configuration.isSymbolOmitted(symbol) ||
        (deletedAddresses.has(address) && placeholderRepetitions.includes(symbol)))
    )
  })
  return removeDuplicates(unplannedResources.map(({ address }) => convertAddressToSymbol(address)))
}
