import { removeDuplicates } from '../../lists.ts'
import type { FlowBinding, FlowVariant, ReferenceFlow, TraceContext } from './model.ts'

export const EMPTY_FLOW: ReferenceFlow = []

const UNTRACKED_VARIANT: FlowVariant = { kind: 'foreign' }

/** The flow of a value that does not come from an azurerm resource. */
export const UNTRACKED_FLOW: ReferenceFlow = [UNTRACKED_VARIANT]

export const isEmptyOrUntracked = (flow: ReferenceFlow): boolean => flow.length === 0 || flow === UNTRACKED_FLOW

export function mergeFlows(flows: readonly ReferenceFlow[]): ReferenceFlow {
  let singleFlow = EMPTY_FLOW
  for (const flow of flows) {
    if (flow.length === 0 || flow === singleFlow) continue
    if (singleFlow.length > 0) return removeDuplicates(flows.flat())
    singleFlow = flow
  }
  return singleFlow
}

function mapVariants(flow: ReferenceFlow, mapVariant: (variant: FlowVariant) => ReferenceFlow): ReferenceFlow {
  return isEmptyOrUntracked(flow) ? flow : mergeFlows(flow.map(mapVariant))
}

export function createCollectionFlow(members: ReferenceFlow): ReferenceFlow {
  return isEmptyOrUntracked(members) ? members : [{ kind: 'collection', members }]
}

export function createRecordFlow(fields: ReadonlyMap<string, ReferenceFlow>): ReferenceFlow {
  if (fields.size === 0) return EMPTY_FLOW
  if ([...fields.values()].every(isEmptyOrUntracked)) return UNTRACKED_FLOW
  return [{ kind: 'record', names: [...fields.keys()], getField: (name) => fields.get(name) ?? EMPTY_FLOW }]
}

/** Returns the flow of the elements that iterating over `flow` yields. */
export function getMemberFlow(flow: ReferenceFlow): ReferenceFlow {
  return mapVariants(flow, (variant) => {
    if (variant.kind === 'collection') return variant.members
    if (variant.kind === 'record') return mergeFlows(variant.names.map(variant.getField))
    if (variant.kind !== 'resource') return [variant]
    return variant.reference && !variant.isMember ? [{ ...variant, isMember: true }] : markFlowAsUntraced([variant])
  })
}

/** Returns the flow of the elements of `flow` and of every list nested in it. */
export function flattenFlow(flow: ReferenceFlow, visited = new Set<FlowVariant>()): ReferenceFlow {
  return mapVariants(flow, (variant) => {
    if (visited.has(variant)) return EMPTY_FLOW
    visited.add(variant)
    if (variant.kind === 'collection') return flattenFlow(variant.members, visited)
    return variant.kind === 'resource' && variant.reference ? [{ ...variant, isMember: true }] : [variant]
  })
}

/** Marks the references in `flow` as used by an untraced operation, and returns the flow of that operation's result. */
export function markFlowAsUntraced(flow: ReferenceFlow): ReferenceFlow {
  return isEmptyOrUntracked(flow) ? UNTRACKED_FLOW : mergeFlows([UNTRACKED_FLOW, createDerivedFlow(flow)])
}

/** Like `markFlowAsUntraced`, for a value that only selects the result, such as a condition. */
export function createDerivedFlow(flow: ReferenceFlow): ReferenceFlow {
  if (isEmptyOrUntracked(flow)) return EMPTY_FLOW
  const derived: FlowVariant[] = []
  for (const variant of listNestedVariants(flow)) {
    if (variant.kind === 'derived') derived.push(variant)
    else if (variant.kind === 'resource' && variant.reference) {
      variant.reference.isUsedDirectly = true
      derived.push({ kind: 'derived', reference: variant.reference })
    }
  }
  return derived
}

/** Lists the variants of `flow` and of all its members and fields. */
export function listNestedVariants(flow: ReferenceFlow): FlowVariant[] {
  const variants = new Set(flow)
  const enqueueFlow = (nestedFlow: ReferenceFlow): void => nestedFlow.forEach((variant) => variants.add(variant))
  for (const variant of variants) {
    if (variant.kind === 'collection') enqueueFlow(variant.members)
    else if (variant.kind === 'record') variant.names.map(variant.getField).forEach(enqueueFlow)
  }
  return [...variants]
}

export function bindReferenceFlow(context: TraceContext, name: string, flow: ReferenceFlow): TraceContext {
  return { ...context, bindings: { name, flow, outer: context.bindings } }
}

export function findFlowBinding(context: TraceContext, name: string): FlowBinding | undefined {
  let binding = context.bindings
  while (binding && binding.name !== name) binding = binding.outer
  return binding
}

/** Binds `name`, which is `each` or the iterator of a `dynamic` block, to the elements of `collection`. */
export function bindIteratorFlow(context: TraceContext, name: string, collection: ReferenceFlow): TraceContext {
  return bindReferenceFlow(context, name, createRecordFlow(new Map([['value', getMemberFlow(collection)]])))
}
