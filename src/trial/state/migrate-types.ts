// A trial cannot import, so it renames each instance in its copy of the state, as the first patch's apply would.
import { parseResourceAddress, printResourceAddress } from '../../workspace/instances/address.ts'
import type { InstanceMigration } from '../model.ts'
import type { ResourceInstanceChange } from '../plan/parse-plan.ts'
import type { StateResource } from './state-resources.ts'

function splitAddress(address: string): Pick<StateResource, 'address' | 'module' | 'type' | 'name' | 'key'> {
  const steps = parseResourceAddress(address)
  const { name: typeAndName, key } = steps.at(-1)!
  const [type = '', name = ''] = typeAndName.split('.')
  return { address, module: printResourceAddress(steps.slice(0, -1)) || undefined, type, name, key }
}

export function migrateResourceTypes(resources: StateResource[], migrateInstance?: InstanceMigration): StateResource[] {
  return resources.map((resource) => {
    const { address, attributes } = migrateInstance?.(resource) ?? resource
    if (address === resource.address) return resource
    return { ...resource, ...splitAddress(address), attributes, fields: { schema_version: 0 } }
  })
}

/** Restates the current release's `changes` for the successor types, so that they are recognised as pending. */
export function migrateChangeTypes(
  changes: ResourceInstanceChange[],
  migrateInstance?: InstanceMigration,
): ResourceInstanceChange[] {
  return changes.map((change) => {
    const [before, after] = [change.before, change.after].map((attributes) =>
      migrateInstance?.({ address: change.stateAddress, attributes }),
    )
    if (!before || !after || before.address === change.stateAddress) return change
    const { address } = before
    return {
      ...change,
      ...splitAddress(address),
      stateAddress: address,
      before: before.attributes,
      after: after.attributes,
    }
  })
}
