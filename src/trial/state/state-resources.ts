import { isValueObject, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { appendInstanceKey, type InstanceKey } from '../../workspace/instances/address.ts'
import type { State } from '../../workspace/model.ts'
import { withoutUnknowns } from '../plan/differences.ts'
import type { ResourceInstanceChange } from '../plan/parse-plan.ts'

/** One azurerm resource instance in the state that a trial plans against. */
export interface StateResource {
  address: string
  module?: string
  type: string
  name: string
  key: InstanceKey
  /** In the state file's format: `module.a.provider["…"].alias`. */
  provider: string
  attributes: ValueObject
  /** The instance's other fields in the state file, such as `schema_version`. */
  fields: ValueObject
}

const RETAINED_FIELDS = ['schema_version', 'status', 'private', 'sensitive_attributes', 'attributes_flat']

export function listStateResources({ document }: State): StateResource[] {
  const resources = (document.resources ?? []) as ValueObject[]
  return resources
    .filter(({ mode, type }) => mode !== 'data' && String(type).startsWith('azurerm_'))
    .flatMap(({ module, type, name, provider, instances }) =>
      ((instances ?? []) as ValueObject[])
        .filter(({ deposed }) => !deposed)
        .map((instance) => {
          const key = (instance.index_key ?? undefined) as InstanceKey
          return {
            address: appendInstanceKey([module, type, name].filter(Boolean).join('.'), key),
            ...({ module, type, name, provider: provider ?? '' } as Pick<
              StateResource,
              'module' | 'type' | 'name' | 'provider'
            >),
            key,
            attributes: isValueObject(instance.attributes) ? instance.attributes : {},
            fields: Object.fromEntries(Object.entries(instance).filter(([field]) => RETAINED_FIELDS.includes(field))),
          }
        }),
    )
}

/** Builds a state from the `changes` that the current release plans, for a trial that has no real state. */
export function createSyntheticState(changes: ResourceInstanceChange[]): StateResource[] {
  return changes.map(({ address, module, type, name, key, after, schemaVersion }) => ({
    ...{ address, module, type, name, key, provider: '' },
    attributes: withoutUnknowns(after) as ValueObject,
    fields: { schema_version: schemaVersion },
  }))
}

/** Returns the text around the source in `module.a.provider["…"].alias`, or in Terraform 0.12's `provider.azurerm.alias`. */
export function parseProviderField(provider: string): { modulePrefix: string; aliasSuffix: string } {
  const [, modulePrefix = '', aliasSuffix = ''] =
    /^(.*?)provider(?:\["[^"]*"\]|\.[\w-]+)(\.[\w-]+)?$/.exec(provider) ?? []
  return { modulePrefix, aliasSuffix }
}

function replaceProviderSource(provider: string, address: string): string {
  const { modulePrefix, aliasSuffix } = parseProviderField(provider)
  return `${modulePrefix}provider["${address}"]${aliasSuffix}`
}

export function serializeTerraformStateFile(stateResources: StateResource[], providerAddress: string): string {
  const resources = new Map<string, { instances: object[] }>()
  for (const { module, type, name, key, provider, attributes, fields } of stateResources) {
    const id = [module, type, name].join('.')
    const each = key === undefined ? undefined : typeof key === 'number' ? 'list' : 'map'
    const newResource = {
      module,
      mode: 'managed',
      type,
      name,
      each,
      provider: replaceProviderSource(provider, providerAddress),
      instances: [],
    }
    if (!resources.has(id)) resources.set(id, newResource)
    resources
      .get(id)!
      .instances.push({ ...fields, index_key: key, attributes: fields.attributes_flat ? undefined : attributes })
  }
  // The oldest version that trials support, since Terraform rejects a state from a newer version.
  const header = { version: 4, terraform_version: '0.13.0', serial: 1, lineage: 'trial', outputs: {} }
  return JSON.stringify({ ...header, resources: [...resources.values()] })
}

/** State stores a dynamically typed value, such as the outputs of `terraform_remote_state`, as `{ type, value }`. */
export function unwrapDynamicValues(attributes: ValueObject): ValueObject {
  const unwrapValue = (value: Value): Value =>
    isValueObject(value) && Object.keys(value).sort().join() === 'type,value' ? value.value! : value
  return Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, unwrapValue(value)]))
}
