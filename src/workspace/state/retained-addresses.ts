import { parseResourceAddress, printAddressWithoutKeys } from '../instances/address.ts'
import type { Root } from '../model.ts'
import { getMergedBoolean, listModuleNodes, listTopLevelBlocks } from '../modules/module-queries.ts'
import { parseBlockEndpoint } from './deployed-objects.ts'

/** The addresses, without instance keys, that Terraform does not destroy although the root has no instance at them. */
function listRetainedAddresses({ tree }: Root): string[] {
  return listModuleNodes(tree).flatMap(({ address, module, children }) => {
    const nonDestroyingRemovals = listTopLevelBlocks(module, 'removed').filter(({ file, block }) => {
      const lifecycles = block.body.blocks.filter(({ type }) => type === 'lifecycle')
      const declarations = lifecycles.map((lifecycle) => ({ file, block: lifecycle }))
      return getMergedBoolean({ name: 'lifecycle', declarations }, 'destroy') === false
    })
    const unreadCalls = module.calls.keys().filter((name) => !children.has(name))
    const names = [
      ...nonDestroyingRemovals.map(({ block }) => printAddressWithoutKeys(parseBlockEndpoint(block, 'from'))),
      ...unreadCalls.map((name) => `module.${name}`),
    ]
    return names.map((name) => (address ? `${address}.${name}` : name))
  })
}

/** The predicate is true for an instance that `root` removes with `destroy = false`, or that is in an unread module. */
export function createIsRemovedWithoutDestroy(root: Root): (instance: { address: string }) => boolean {
  const retainedAddresses = listRetainedAddresses(root)
  return ({ address }) =>
    retainedAddresses.some((retainedAddress) =>
      `${printAddressWithoutKeys(parseResourceAddress(address))}.`.startsWith(`${retainedAddress}.`),
    )
}
