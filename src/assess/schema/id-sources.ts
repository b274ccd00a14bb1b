import { Unknown, type Value } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { hasOwnDataSourceId } from '../../matrix/update-rules.ts'
import type { DeployedInstance } from '../../rewrite/draft/block-instances.ts'
import type { UndeletedDraftItem } from '../../rewrite/draft/items.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { EnvironmentResourceInstance } from '../../workspace/model.ts'

/** The resource or data source whose `id` a value takes. The provider decides that id's format, so it can change. */
export interface IdSource {
  type: string
  id: Unknown
  /** False if the value may have been computed from the id, in a function, a local value or a calling module. */
  isUnaltered: boolean
}

const ID_REFERENCE = /(?:^|\.)(data\.)?(azurerm_\w+)\.[\w-]+(?:\[.*\])?\.id$/
const instancesByStoredId = new WeakMap<
  EnvironmentResourceInstance[],
  Map<Value | undefined, EnvironmentResourceInstance>
>()

function isResourceReference(node: Expression): boolean {
  if (node.kind === 'tuple') return node.items.every(isResourceReference)
  if (node.kind === 'template') return node.parts.length === 1 && isResourceReference(node.parts[0]!)
  return node.kind === 'traversal' && node.source.kind === 'variable' && /^(azurerm_|data$)/.test(node.source.name)
}

function findInstanceByStoredId(
  { root, instance }: DeployedInstance,
  id: string,
): EnvironmentResourceInstance | undefined {
  const instances: EnvironmentResourceInstance[] = listResourceInstances(root, instance.environment)
  const indexById = (): Map<Value | undefined, EnvironmentResourceInstance> =>
    new Map(instances.flatMap((source) => (source.deployed ?? []).map((state) => [state.id, source] as const)))
  return instancesByStoredId.getOrInsertComputed(instances, indexById).get(id)
}

/** Returns the type of the resource from whose `id` alone `value` derives. */
export function findIdType({ causes, facts }: Unknown): string | undefined {
  // A template that adds text to an id is known not to be empty.
  if (causes.length !== 1 || facts.isNotEmpty || !causes[0]!.name.endsWith('.id')) return undefined
  const [, dataPrefix, type] = ID_REFERENCE.exec(causes[0]!.name) ?? []
  return dataPrefix && hasOwnDataSourceId(type!) ? undefined : type
}

/** Returns the source of `value`, which `item` sets, if it comes from the id of an azurerm resource. */
export function findIdSource(
  value: Value,
  item: UndeletedDraftItem,
  deployedInstance: DeployedInstance,
): IdSource | undefined {
  if (item.kind !== 'argument' || item.value.constant !== undefined) return undefined
  if (typeof value === 'string') {
    const source = deployedInstance.state !== undefined && findInstanceByStoredId(deployedInstance, value)
    if (!source || (source.resource.mode === 'data' && hasOwnDataSourceId(source.resource.type))) return undefined
    return {
      type: source.resource.type,
      id: new Unknown([{ kind: 'computed', name: `${source.address}.id` }]),
      isUnaltered: true,
    }
  }
  const type = value instanceof Unknown && findIdType(value)
  return type ? { type, id: value, isUnaltered: isResourceReference(item.value.syntax) } : undefined
}
