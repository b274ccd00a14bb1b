import type { Resource } from '../model.ts'
import { listNestedVariants } from './flow.ts'
import type { AttributeReference, FlowConsumer } from './model.ts'

const indexesByConsumers = new WeakMap<FlowConsumer[], Map<string, FlowConsumer[]>>()

/** The calls of one module share the text of a reference, so they share its key. */
export function getReferenceTextKey({ file, span }: AttributeReference): string {
  return `${span.start} ${span.end} ${file.path}`
}

/** Lists the expressions that the value of `reference` reaches, through any locals and modules. */
export function listReferenceConsumers(reference: AttributeReference): FlowConsumer[] {
  const index = indexesByConsumers.getOrInsertComputed(reference.syntax.context.consumers, (consumers) => {
    const consumersByKey = new Map<string, FlowConsumer[]>()
    for (const consumer of consumers)
      for (const variant of listNestedVariants(consumer.flow))
        if ('reference' in variant && variant.reference)
          consumersByKey.getOrInsert(getReferenceTextKey(variant.reference), []).push(consumer)
    return consumersByKey
  })
  return index.get(getReferenceTextKey(reference)) ?? []
}

/**
 * If `consumer` takes the unaltered value of one attribute, and the references that supply it supply only arguments of
 * the same name, returns that attribute as `TYPE.attribute`.
 */
function findDedicatedAttribute({ argument, flow }: FlowConsumer): string | undefined {
  const names = new Set(
    flow.map((variant) => {
      const reference = variant.kind === 'resource' ? variant.reference : undefined
      const isDedicated = reference && listReferenceConsumers(reference).every((other) => other.argument === argument)
      return isDedicated ? [reference.resource.type, ...reference.path].join('.') : undefined
    }),
  )
  return argument !== undefined && names.size === 1 ? [...names][0] : undefined
}

/** Returns the name of the only argument that the value of `reference` reaches, through any locals and modules. */
export function findSoleConsumingArgument(reference: AttributeReference): string | undefined {
  const consumers = listReferenceConsumers(reference)
  return consumers.every(findDedicatedAttribute) ? consumers[0]?.argument : undefined
}

/** Returns `TYPE.attribute` if the argument `name` of `resource` is the sole consuming argument of that attribute. */
export function findArgumentOrigin(consumers: FlowConsumer[], resource: Resource, name: string): string | undefined {
  const origins = new Set(
    consumers
      .filter((consumer) => consumer.resource === resource && consumer.argument === name)
      .map(findDedicatedAttribute),
  )
  return origins.size === 1 ? [...origins][0] : undefined
}
