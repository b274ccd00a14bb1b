import { type AbstractDomain, findSplatScopeEnd, interpretExpression } from '../../hcl/abstract-interpreter.ts'
import type { PrimitiveValue } from '../../hcl/evaluator/value.ts'
import type { Expression, ExpressionOfKind, SourceFile, TraversalStep } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { ANY_ELEMENT, type InputPath } from './operations.ts'

/** How a value depends on an origin: it equals it, negates it, is computed from it, or is only selected by it. */
export type DependencyKind = 'value' | 'negated' | 'derived' | 'control'

/** A part of an input, of a resource, or of the outputs of a module call. */
export interface ValueOrigin {
  kind: 'input' | 'resource' | 'call'
  /** For a resource, its address without instance keys, then the attribute path. */
  path: InputPath
  dependency: DependencyKind
}

type FlowVariant =
  | ValueOrigin
  | { kind: 'literal'; value: PrimitiveValue }
  | { kind: 'record'; names: string[]; getField(name: string): ValueFlow }
  | { kind: 'collection'; members: ValueFlow }

/** Everything that a value may come from, in any environment. */
export type ValueFlow = readonly FlowVariant[]

/** An expression that reads `name` from the outputs of the traced call. */
export interface OutputAccess {
  name: string
  file: SourceFile
  /** The step that selects the output, then the later steps. Empty if the access cannot be rewritten. */
  steps: TraversalStep[]
  expression: Expression
}

export interface FlowContext {
  file: SourceFile
  /** The flows of `each`, iterators and the variables of `for` expressions. */
  names: ReadonlyMap<string, ValueFlow>
  /** Returns the flow of a module-level name, such as `var.size`. Undefined if `names` is incomplete or undeclared. */
  resolveReference(names: string[]): ValueFlow | undefined
  recordComparison?(origin: ValueOrigin, value: PrimitiveValue): void
  recordOutputAccess?(access: OutputAccess): void
}

export function isValueOrigin(variant: FlowVariant): variant is ValueOrigin {
  return 'dependency' in variant
}

function createFlowUnion(flows: ValueFlow[]): ValueFlow {
  const getKey = (variant: FlowVariant): unknown =>
    isValueOrigin(variant) || variant.kind === 'literal' ? JSON.stringify(Object.values(variant)) : variant
  return [...new Map(flows.flat().map((variant) => [getKey(variant), variant])).values()]
}

export function createRecordFlow(fields: Map<string, ValueFlow>): ValueFlow {
  return [{ kind: 'record', names: [...fields.keys()], getField: (name) => fields.get(name) ?? [] }]
}

export function createCollectionFlow(members: ValueFlow): ValueFlow {
  return [{ kind: 'collection', members }]
}

/** Returns the flow of the attribute `name`, or of any element for `ANY_ELEMENT`. */
export function selectFlowPart(flow: ValueFlow, name: string): ValueFlow {
  return createFlowUnion(
    flow.map((variant): ValueFlow => {
      if (variant.kind === 'literal') return []
      if (variant.kind === 'collection') return variant.members
      if (variant.kind === 'record')
        return (name === ANY_ELEMENT ? variant.names : [name]).flatMap((field) => variant.getField(field))
      return [variant.dependency === 'value' ? { ...variant, path: [...variant.path, name] } : variant]
    }),
  )
}

/** Lists the origins in `flow`. Those inside a record or collection are parts of the value, and so `derived`. */
export function listFlowOrigins(flow: ValueFlow, visited = new Set<FlowVariant>()): ValueOrigin[] {
  return flow.flatMap((variant) => {
    if (isValueOrigin(variant)) return [variant]
    if (visited.has(variant)) return []
    const parts = listFlowOrigins(selectFlowPart([variant], ANY_ELEMENT), visited.add(variant))
    return parts.map((origin) => weakenOrigin(origin, 'derived'))
  })
}

function weakenOrigin(origin: ValueOrigin, dependency: 'derived' | 'control'): ValueOrigin {
  return origin.dependency === 'control' ? origin : { ...origin, dependency }
}

export function weakenFlow(flow: ValueFlow, dependency: 'derived' | 'control'): ValueFlow {
  return createFlowUnion([listFlowOrigins(flow).map((origin) => weakenOrigin(origin, dependency))])
}

export function createIteratorFlow(collection: ValueFlow): ValueFlow {
  const fields = { key: getKeysFlow(collection), value: selectFlowPart(collection, ANY_ELEMENT) }
  return createRecordFlow(new Map(Object.entries(fields)))
}

/** Returns what determines the keys and the length of `collection`. */
export function getKeysFlow(collection: ValueFlow): ValueFlow {
  return weakenFlow(collection.filter(isValueOrigin), 'control')
}

export function withBoundFlow(context: FlowContext, name: string, flow: ValueFlow): FlowContext {
  return { ...context, names: new Map(context.names).set(name, flow) }
}

function traceComparison(left: ValueFlow, right: ValueFlow, context: FlowContext): ValueFlow {
  const variants = [...left, ...right]
  for (const origin of variants.filter(isValueOrigin))
    for (const variant of variants) if (variant.kind === 'literal') context.recordComparison?.(origin, variant.value)
  return weakenFlow(variants, 'control')
}

function traceOperation(operation: Expression, operands: ValueFlow[], context: FlowContext): ValueFlow {
  const flow = createFlowUnion(operands)
  if (operation.kind === 'binary' && ['==', '!='].includes(operation.operator))
    return traceComparison(operands[0]!, operands[1]!, context)
  if (operation.kind !== 'unary' || operation.operator !== '!') return weakenFlow(flow, 'derived')
  const negations = { value: 'negated', negated: 'value', derived: 'derived', control: 'control' } as const
  return listFlowOrigins(flow).map((origin) => ({ ...origin, dependency: negations[origin.dependency] }))
}

function recordOutputAccess(flow: ValueFlow, access: Omit<OutputAccess, 'file'>, context: FlowContext): void {
  const sources = flow.filter((variant) => (isValueOrigin(variant) ? variant.dependency === 'value' : true))
  const { true: calls, false: others = [] } = Object.groupBy(sources, (variant) =>
    String(variant.kind === 'call' && variant.path.length === 0),
  )
  const isMixed = others.some(({ kind }) => kind !== 'literal')
  if (calls) context.recordOutputAccess?.({ ...access, file: context.file, steps: isMixed ? [] : access.steps })
}

function applySteps(flow: ValueFlow, steps: TraversalStep[], expression: Expression, context: FlowContext): ValueFlow {
  const [step, ...rest] = steps
  if (!step) return flow
  if (step.kind === 'splat') {
    const end = findSplatScopeEnd(steps, 0)
    // A splat wraps a value that is not a list.
    const members = flow.flatMap((variant) =>
      variant.kind === 'record' || variant.kind === 'call' ? variant : selectFlowPart([variant], ANY_ELEMENT),
    )
    const list = createCollectionFlow(applySteps(members, steps.slice(1, end), expression, context))
    return applySteps(list, steps.slice(end), expression, context)
  }
  const name = getStepAttributeName(step)
  if (name !== undefined) recordOutputAccess(flow, { name, steps, expression }, context)
  const control = step.kind === 'index' ? weakenFlow(traceValueFlow(step.key, context), 'control') : []
  return applySteps([...selectFlowPart(flow, name ?? ANY_ELEMENT), ...control], rest, expression, context)
}

function traceTraversal(traversal: ExpressionOfKind<'traversal'>, context: FlowContext): ValueFlow {
  const { source, steps } = traversal
  if (source.kind !== 'variable' || context.names.has(source.name))
    return applySteps(traceValueFlow(source, context), steps, traversal, context)
  const stepCount = source.name === 'data' || source.name === 'ephemeral' ? 2 : 1
  const names = steps.slice(0, stepCount).map((step) => getStepAttributeName(step) ?? '')
  return applySteps(context.resolveReference([source.name, ...names]) ?? [], steps.slice(stepCount), traversal, context)
}

/** The functions whose result is one of their arguments, or has the members of their arguments. */
const PASS_THROUGH_FUNCTIONS = new Set([
  ...'try coalesce coalescelist concat compact distinct merge setunion sort sensitive nonsensitive'.split(' '),
  ...'tobool tolist tomap tonumber toset tostring'.split(' '),
])

function flattenMembers(flow: ValueFlow): ValueFlow {
  return flow.flatMap((variant) => {
    if (variant.kind === 'collection') return flattenMembers(variant.members)
    // The depth of an input is not known here, so it is taken as both a member and a list of members.
    return variant.kind === 'input' ? [variant, ...selectFlowPart([variant], ANY_ELEMENT)] : [variant]
  })
}

function traceCall(call: ExpressionOfKind<'call'>, context: FlowContext): ValueFlow {
  const args = call.args.map((argument, index) => {
    const flow = traceValueFlow(argument, context)
    return call.expandsLast && index === call.args.length - 1 ? selectFlowPart(flow, ANY_ELEMENT) : flow
  })
  const [first = [], second = [], third = []] = args
  if (PASS_THROUGH_FUNCTIONS.has(call.name)) return createFlowUnion(args)
  switch (call.name) {
    case 'lookup': {
      const name = getLiteralString(call.args[1])
      if (name !== undefined) recordOutputAccess(first, { name, steps: [], expression: call }, context)
      return createFlowUnion([selectFlowPart(first, name ?? ANY_ELEMENT), weakenFlow(second, 'control'), third])
    }
    case 'one':
    case 'element':
      return selectFlowPart(first, ANY_ELEMENT)
    case 'values':
      return [...createCollectionFlow(selectFlowPart(first, ANY_ELEMENT)), ...getKeysFlow(first)]
    case 'flatten':
      return [...createCollectionFlow(flattenMembers(first)), ...getKeysFlow(first)]
    case 'contains':
      return traceComparison([...selectFlowPart(first, ANY_ELEMENT), ...getKeysFlow(first)], second, context)
    case 'can':
    case 'keys':
    case 'length':
      return getKeysFlow(first)
    default:
      return weakenFlow(args.flat(), 'derived')
  }
}

const VALUE_FLOW_DOMAIN: AbstractDomain<ValueFlow, FlowContext> = {
  interpretLiteral: ({ value }) => [{ kind: 'literal', value }],
  interpretVariable: (name, context) => context.names.get(name) ?? [],
  interpretTraversal: traceTraversal,
  interpretCall: traceCall,
  interpretOperation: traceOperation,
  interpretChoice: (alternatives) => alternatives,
  interpretControl: (flow) => weakenFlow(flow, 'control'),
  createUnion: createFlowUnion,
  createCollection: createCollectionFlow,
  createRecord: createRecordFlow,
  getMembers: (flow) => selectFlowPart(flow, ANY_ELEMENT),
  getKeys: getKeysFlow,
  bindName: withBoundFlow,
}

export function traceValueFlow(expression: Expression, context: FlowContext): ValueFlow {
  return interpretExpression(expression, context, VALUE_FLOW_DOMAIN)
}
