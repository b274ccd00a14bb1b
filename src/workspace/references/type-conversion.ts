import type { Expression } from '../../hcl/syntax.ts'
import {
  createCollectionFlow,
  EMPTY_FLOW,
  getMemberFlow,
  isEmptyOrUntracked,
  mergeFlows,
  UNTRACKED_FLOW,
} from './flow.ts'
import type { FlowVariant, ReferenceFlow, TraceContext } from './model.ts'
import { followTraversalSteps } from './traversal.ts'

/**
 * Returns `flow` as converted to the variable type `type`. Converting a resource to an object type references each
 * required attribute, and the type then determines the attribute names.
 */
export function convertFlowToType(
  flow: ReferenceFlow,
  type: Expression | undefined,
  context: TraceContext,
): ReferenceFlow {
  if (isEmptyOrUntracked(flow) || type?.kind !== 'call') return flow
  const [typeArgument] = type.args
  if (type.name === 'optional') return convertFlowToType(flow, typeArgument, context)
  if (type.name !== 'object') return createCollectionFlow(convertFlowToType(getMemberFlow(flow), typeArgument, context))
  if (typeArgument?.kind !== 'object') return flow

  const convertVariant = (variant: FlowVariant): ReferenceFlow => {
    if (variant.kind === 'record') {
      const fields = new Map<string, ReferenceFlow>()
      for (const { key, value } of typeArgument.items)
        if (key.kind === 'literal')
          fields.set(String(key.value), convertFlowToType(variant.getField(String(key.value)), value, context))
      return [{ kind: 'record', names: [...fields.keys()], getField: (name) => fields.get(name) ?? EMPTY_FLOW }]
    }
    if (variant.kind !== 'resource') return [variant]
    const typedFlow = mergeFlows([[variant], UNTRACKED_FLOW])
    for (const { key, value } of typeArgument.items) {
      if (value.kind === 'call' && value.name === 'optional') continue
      const step = { kind: 'index', key, isLegacy: false, start: key.start, end: key.end } as const
      convertFlowToType(
        followTraversalSteps(typedFlow, key, { context, source: key, steps: [step], isOperand: false }),
        value,
        context,
      )
    }
    return typedFlow
  }
  return mergeFlows(flow.map(convertVariant))
}
