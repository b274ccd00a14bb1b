import { type AbstractDomain, findSplatScopeEnd, interpretExpression } from '../../hcl/abstract-interpreter.ts'
import type { Expression, ExpressionOfKind, SourceFile, TraversalStep } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import type { AttributeAssignment } from '../../workspace/model.ts'
import {
  type AbstractValue,
  createValueUnion,
  getFieldOfAbstractValue,
  getKeysOfAbstractValue,
  getElementsOfAbstractValue,
  isTracedLiteral,
  listNestedVariants,
  markUntracedUse,
  OPAQUE_VALUE,
} from './abstract-value.ts'

export interface LiteralTraceContext {
  file: SourceFile
  isEditable: boolean
  /** The values of `each`, iterators and the variables of `for` expressions. */
  names: ReadonlyMap<string, AbstractValue>
  /** Returns the value of `var.NAME` or `local.NAME`. */
  resolveNamedValue(root: 'var' | 'local', name: string): AbstractValue
  /** Present inside a variable's validation rule. */
  validation?: { message: AttributeAssignment | undefined }
}

export function withTraceVariableBinding(
  context: LiteralTraceContext,
  name: string,
  value: AbstractValue,
): LiteralTraceContext {
  return { ...context, names: new Map(context.names).set(name, value) }
}

function traceLiteral(expression: Expression, { file, isEditable, validation }: LiteralTraceContext): AbstractValue {
  const text = getLiteralString(expression)
  if (text === undefined) return []
  const uses = { arguments: new Set<string>(), comparisons: [], message: validation?.message }
  return [{ kind: 'literal', text, file, expression, isEditable, ...uses }]
}

const LITERAL_DOMAIN: AbstractDomain<AbstractValue, LiteralTraceContext> = {
  interpretLiteral: traceLiteral,
  interpretVariable: (name, context) => context.names.get(name) ?? OPAQUE_VALUE,
  interpretTraversal: traceTraversal,
  interpretCall(call, context) {
    const args = call.args.map((argument) => traceExpressionLiterals(argument, context))
    return traceCall(call, args, context)
  },
  interpretOperation(operation, operands, context) {
    const isComparison = operation.kind === 'binary' && ['==', '!='].includes(operation.operator)
    return isComparison
      ? recordComparison(operands[0]!, operands[1]!, context)
      : markUntracedUse(createValueUnion(operands))
  },
  interpretChoice: (alternatives) => alternatives,
  interpretControl(value) {
    markUntracedUse(value)
    return []
  },
  createUnion: createValueUnion,
  createCollection: (members, kind) => [{ kind, members }],
  createRecord: (fields) => [{ kind: 'record', fields }],
  getMembers: getElementsOfAbstractValue,
  getKeys: getKeysOfAbstractValue,
  bindName: withTraceVariableBinding,
}

/** Returns the abstract value of `expression`, and records on each literal how `expression` uses it. */
export function traceExpressionLiterals(expression: Expression, context: LiteralTraceContext): AbstractValue {
  return interpretExpression(expression, context, LITERAL_DOMAIN)
}

function recordComparison(left: AbstractValue, right: AbstractValue, context: LiteralTraceContext): AbstractValue {
  const sides: [AbstractValue, AbstractValue] = [listNestedVariants(left), listNestedVariants(right)]
  const comparison = { sides, isValidation: context.validation !== undefined }
  for (const literal of sides.flat().filter(isTracedLiteral)) literal.comparisons.push(comparison)
  return []
}

function traceTraversal({ source, steps }: ExpressionOfKind<'traversal'>, context: LiteralTraceContext): AbstractValue {
  for (const step of steps) if (step.kind === 'index') markUntracedUse(traceExpressionLiterals(step.key, context))
  const [first] = steps
  const root = source.kind === 'variable' && !context.names.has(source.name) ? source.name : undefined
  const isNamed = (root === 'var' || root === 'local') && first?.kind === 'attribute'
  let value = isNamed ? context.resolveNamedValue(root, first.name) : traceExpressionLiterals(source, context)
  for (let stepIndex = Number(isNamed); stepIndex < steps.length;) {
    const end = findSplatScopeEnd(steps, stepIndex)
    value = applySteps(value, steps.slice(stepIndex, end))
    stepIndex = end
  }
  return value
}

function applySteps(value: AbstractValue, [step, ...rest]: TraversalStep[]): AbstractValue {
  if (!step) return value
  if (step.kind === 'splat') {
    const members = value.flatMap((variant) => (variant.kind === 'list' ? variant.members : [variant]))
    return [{ kind: 'list', members: applySteps(members, rest) }]
  }
  const name = step.kind === 'attribute' ? step.name : getLiteralString(step.key)
  return applySteps(name === undefined ? getElementsOfAbstractValue(value) : getFieldOfAbstractValue(value, name), rest)
}

function traceCall(
  call: ExpressionOfKind<'call'>,
  argumentValues: AbstractValue[],
  context: LiteralTraceContext,
): AbstractValue {
  const args = call.expandsLast
    ? [...argumentValues.slice(0, -1), getElementsOfAbstractValue(argumentValues.at(-1) ?? [])]
    : argumentValues
  const [first = [], second = [], third = []] = args
  switch (call.name) {
    case 'try':
    case 'coalesce':
    case 'coalescelist':
    case 'concat':
    case 'compact':
    case 'merge':
    case 'tolist':
    case 'tomap':
    case 'toset':
    case 'tostring':
      return createValueUnion(args)
    case 'flatten':
      return [{ kind: 'list', members: flattenValue(first) }]
    case 'values':
      return [{ kind: 'list', members: getElementsOfAbstractValue(first) }]
    case 'one':
    case 'element':
      return getElementsOfAbstractValue(first)
    case 'lookup': {
      markUntracedUse(second)
      const name = getLiteralString(call.args[1])
      return createValueUnion([
        name === undefined ? getElementsOfAbstractValue(first) : getFieldOfAbstractValue(first, name),
        third,
      ])
    }
    case 'contains':
      return recordComparison(getElementsOfAbstractValue(first), second, context)
    case 'lower':
    case 'upper':
      return markUntracedUse(first, 'caseless')
    case 'can':
      return []
    case 'keys':
    case 'length':
      return markUntracedUse(first.filter(isTracedLiteral))
    default:
      return markUntracedUse(createValueUnion(args))
  }
}

function flattenValue(value: AbstractValue): AbstractValue {
  return removeDuplicates(
    value.flatMap((variant) => (variant.kind === 'list' ? flattenValue(variant.members) : [variant])),
  )
}
