import { type AbstractDomain, findSplatScopeEnd, interpretExpression } from '../../hcl/abstract-interpreter.ts'
import type { Expression, ExpressionOfKind } from '../../hcl/syntax.ts'
import {
  bindReferenceFlow,
  markFlowAsUntraced,
  createCollectionFlow,
  createDerivedFlow,
  createRecordFlow,
  EMPTY_FLOW,
  findFlowBinding,
  getMemberFlow,
  isEmptyOrUntracked,
  mergeFlows,
  UNTRACKED_FLOW,
} from './flow.ts'
import type { ReferenceFlow, TraceContext } from './model.ts'
import { traceFunctionCall } from './trace-call.ts'
import { followTraversalSteps } from './traversal.ts'

const REFERENCE_DOMAIN: AbstractDomain<ReferenceFlow, TraceContext> = {
  interpretLiteral: () => EMPTY_FLOW,
  interpretVariable: (name, context) => findFlowBinding(context, name)?.flow ?? UNTRACKED_FLOW,
  interpretTraversal: traceTraversal,
  interpretCall(call, context, isOperand) {
    const argumentContext = call.name === 'try' || call.name === 'can' ? { ...context, isGuarded: true } : context
    const args = call.args.map((argument) => traceExpression(argument, argumentContext))
    return traceFunctionCall(call, args, context, isOperand)
  },
  interpretOperation: (_operation, operands) => markFlowAsUntraced(mergeFlows(operands)),
  interpretChoice: markOptional,
  interpretControl: createDerivedFlow,
  createUnion: mergeFlows,
  createCollection: createCollectionFlow,
  createRecord: (fields) =>
    createRecordFlow(new Map(fields.entries().map(([name, flow]) => [name, flow.length > 0 ? flow : UNTRACKED_FLOW]))),
  getMembers: getMemberFlow,
  getKeys: () => UNTRACKED_FLOW,
  bindName: bindReferenceFlow,
}

/** Records the attribute references in `expression` and returns its flow. Call once per expression and module call. */
export function traceExpression(expression: Expression, context: TraceContext, isOperand = false): ReferenceFlow {
  return interpretExpression(expression, context, REFERENCE_DOMAIN, isOperand)
}

function traceTraversal(
  expression: ExpressionOfKind<'traversal'>,
  context: TraceContext,
  isOperand: boolean,
): ReferenceFlow {
  const { source, steps, start } = expression
  const isModuleScoped = source.kind === 'variable' && !findFlowBinding(context, source.name)
  let { flow, usedStepCount } = isModuleScoped
    ? context.resolve(source.name, steps)
    : { flow: traceExpression(source, context, true), usedStepCount: 0 }
  for (const step of steps) if (step.kind === 'index') markFlowAsUntraced(traceExpression(step.key, context))
  while (usedStepCount < steps.length && !isEmptyOrUntracked(flow)) {
    const end = findSplatScopeEnd(steps, usedStepCount)
    flow = followTraversalSteps(
      flow,
      { start, end: steps[end - 1]!.end },
      {
        context,
        source: { start, end: (steps[usedStepCount - 1] ?? source).end },
        steps: steps.slice(usedStepCount, end),
        isOperand: isOperand || end < steps.length,
      },
    )
    usedStepCount = end
  }
  return flow
}

function markOptional(flow: ReferenceFlow): ReferenceFlow {
  if (isEmptyOrUntracked(flow)) return flow
  return flow.map((variant) =>
    variant.kind === 'resource' && variant.reference && !variant.isOptional
      ? { ...variant, isOptional: true }
      : variant,
  )
}
