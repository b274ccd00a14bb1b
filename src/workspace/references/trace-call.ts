import type { Expression, ExpressionOfKind } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import {
  markFlowAsUntraced,
  createCollectionFlow,
  createDerivedFlow,
  EMPTY_FLOW,
  flattenFlow,
  getMemberFlow,
  isEmptyOrUntracked,
  listNestedVariants,
  mergeFlows,
  UNTRACKED_FLOW,
} from './flow.ts'
import { type AttributeReference, type ReferenceFlow, type ReferenceSyntax, type TraceContext } from './model.ts'
import { createReferenceFlow, followTraversalSteps, getStepAttributeName, recordReference } from './traversal.ts'

/** Returns the flow of the result of `call`, given the `argumentFlows`. */
export function traceFunctionCall(
  call: ExpressionOfKind<'call'>,
  argumentFlows: ReferenceFlow[],
  context: TraceContext,
  isOperand: boolean,
): ReferenceFlow {
  if (call.name === 'templatefile' || call.name === 'templatestring')
    return context.traceTemplateCall(call, argumentFlows, context)
  // `tomap({})` has the same empty flow as `{}`.
  if (argumentFlows.every(isEmptyOrUntracked))
    return call.name.startsWith('to') ? mergeFlows(argumentFlows) : UNTRACKED_FLOW
  const args = argumentFlows.map((flow, index) => {
    if (call.expandsLast && index === argumentFlows.length - 1) return getMemberFlow(flow)
    return rejectsSet(call.name, index) ? recordListUse(flow, call.args[index]!, context) : flow
  })
  for (const [index, flow] of argumentFlows.entries())
    for (const reference of listDirectReferences(flow, call.args[index]!, context)) reference.calledFunction = call.name
  const firstArgument = args[0] ?? EMPTY_FLOW
  if (call.name.includes('encode')) recordEncodedResources(call, firstArgument, context)
  switch (call.name) {
    case 'try':
    case 'coalesce':
    case 'sensitive':
    case 'tomap':
      return mergeFlows(args)
    case 'one':
    case 'element':
      return getMemberFlow(firstArgument)
    case 'values':
    case 'tolist':
    case 'toset':
    case 'slice':
    case 'reverse':
    case 'distinct':
      return createCollectionFlow(getMemberFlow(firstArgument))
    case 'concat':
    case 'coalescelist':
    case 'setunion':
      return createCollectionFlow(getMemberFlow(mergeFlows(args)))
    case 'zipmap':
      return mergeFlows([createDerivedFlow(firstArgument), createCollectionFlow(getMemberFlow(args[1] ?? EMPTY_FLOW))])
    case 'flatten':
      return createCollectionFlow(flattenFlow(firstArgument))
    case 'merge':
      return traceMerge(args, call.args)
    case 'lookup':
      return mergeFlows([traceLookup(call, firstArgument, context, isOperand), args[2] ?? EMPTY_FLOW])
    case 'length':
      for (const reference of listDirectReferences(firstArgument, call.args[0]!, context)) reference.isCounted = true
      return markFlowAsUntraced(firstArgument)
    case 'nonsensitive':
    case 'issensitive':
      markFlowAsUntraced(firstArgument)
      return UNTRACKED_FLOW
    default:
      return markFlowAsUntraced(mergeFlows(args))
  }
}

/** A function such as `jsonencode` reads every attribute of the resources in its argument. */
function recordEncodedResources(expression: Expression, argumentFlow: ReferenceFlow, context: TraceContext): void {
  const flow = listNestedVariants(argumentFlow).filter((variant) => variant.kind === 'resource' && !variant.reference)
  if (flow.length > 0) context.consumers.push({ expression, context, flow })
}

/** Lists the references that are the whole of `argument` and end in an attribute name. */
function listDirectReferences(flow: ReferenceFlow, argument: Expression, { file }: TraceContext): AttributeReference[] {
  return flow.flatMap((variant) => {
    const reference = variant.kind === 'resource' && !variant.isMember ? variant.reference : undefined
    return reference?.file === file && reference.span.start === argument.start && reference.span.end === argument.end
      ? reference
      : []
  })
}

function rejectsSet(name: string, argumentIndex: number): boolean {
  if (name === 'concat' || name === 'coalescelist') return true
  if (name === 'zipmap') return argumentIndex === 1
  return argumentIndex === 0 && (name === 'element' || name === 'slice' || name === 'index')
}

function recordListUse(flow: ReferenceFlow, argument: Expression, context: TraceContext): ReferenceFlow {
  const syntax: Omit<ReferenceSyntax, 'sources'> = {
    context,
    source: argument,
    leadingSteps: [],
    steps: [],
    needsList: true,
    isOperand: false,
  }
  return mergeFlows(
    flow.map((variant) =>
      variant.kind === 'resource' && variant.reference && !variant.isMember
        ? createReferenceFlow(
            recordReference(variant, argument, { ...syntax, sources: flow.length > 1 ? 'several' : 'one' }),
          )
        : [variant],
    ),
  )
}

/**
 * Traces `merge(args)`. An object literal overrides the attributes that it names, and leaves a resource's other
 * attributes.
 */
function traceMerge(args: ReferenceFlow[], argumentExpressions: Expression[]): ReferenceFlow {
  const keys = argumentExpressions.map((argument) =>
    argument.kind === 'object' ? argument.items.flatMap(({ key }) => getLiteralString(key) ?? []) : [],
  )
  return mergeFlows(
    args.map((flow, index): ReferenceFlow => {
      const [names = [], ...laterKeys] = keys.slice(index)
      if (flow === UNTRACKED_FLOW && names.length > 0)
        return [{ kind: 'record', names, getField: (name) => (names.includes(name) ? UNTRACKED_FLOW : EMPTY_FLOW) }]
      if (isEmptyOrUntracked(flow)) return flow
      return flow.map((variant) =>
        variant.kind === 'resource'
          ? { ...variant, overriddenNames: [...(variant.overriddenNames ?? []), ...laterKeys.flat()] }
          : variant,
      )
    }),
  )
}

function traceLookup(
  call: ExpressionOfKind<'call'>,
  flow: ReferenceFlow,
  context: TraceContext,
  isOperand: boolean,
): ReferenceFlow {
  const [target, key, fallback] = call.args
  if (!target || !key) return markFlowAsUntraced(flow)
  const step = { kind: 'index', key, isLegacy: false, start: key.start, end: key.end } as const
  if (getStepAttributeName(step) === undefined) return getMemberFlow(flow)
  return followTraversalSteps(flow, call, {
    context,
    source: target,
    steps: [step],
    lookup: { target, fallback },
    isOperand,
  })
}
