import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { getSchemaHistory } from '../../matrix/schema/history.ts'
import { applyEditToState } from '../../rewrite/migrate-state.ts'
import { normalizeIdCase } from '../../rewrite/state-operations/import-ids.ts'
import type { InstanceMigration } from '../../trial/model.ts'
import {
  getBlockAddress,
  printResourceAddress,
  printAddressWithoutKeys,
  withResourceType,
} from '../../workspace/instances/address.ts'
import type { Root } from '../../workspace/model.ts'
import { createMovedAddressResolver } from '../../workspace/state/deployed-objects.ts'
import { type BlockMigration, getSuccessorType, type MigrationRule } from './block-migration.ts'

function convertAttributes(attributes: ValueObject, { edits, successor }: MigrationRule): ValueObject {
  const { children } = getSchemaHistory(successor.to)
  const entries = Object.entries(edits.reduce(applyEditToState, attributes)).filter(([name]) => children.has(name))
  const { id } = attributes
  return { ...Object.fromEntries(entries), ...(typeof id === 'string' && { id: normalizeIdCase(id, successor.id) }) }
}

/** Returns a function that gives an instance of `root` the address and attributes that it has after `migrations`. */
export function createInstanceMigration(root: Root, migrations: BlockMigration[]): InstanceMigration {
  const rulesByAddress = new Map(
    migrations.flatMap(({ draft, rule }) =>
      draft.deployedInstances
        .filter((deployedInstance) => deployedInstance.root.directory === root.directory)
        .map(({ instance }) => [getBlockAddress(instance.address), rule] as const),
    ),
  )
  const resolveMovedAddress = createMovedAddressResolver(root.tree)
  return (instance) => {
    const steps = resolveMovedAddress(instance.address)
    const rule = rulesByAddress.get(printAddressWithoutKeys(steps))
    if (!rule) return instance
    const address = printResourceAddress(withResourceType(steps, getSuccessorType(rule)))
    return { address, attributes: convertAttributes(instance.attributes, rule) }
  }
}

/** Applies `migrateInstance` to the `instances` of each state of `root`. The stored `document` is left as it is. */
export function withMigratedInstances(root: Root, migrateInstance: InstanceMigration): Root {
  const environments = root.environments.map((environment) => {
    const { state } = environment
    if (!state) return environment
    const instances = state.instances.values().map((instance) => migrateInstance(instance))
    return { ...environment, state: { ...state, instances: new Map(instances.map((item) => [item.address, item])) } }
  })
  return { ...root, environments }
}
