import { evaluateExpression, withBindings } from '../hcl/evaluator/evaluate.ts'
import { createUnsupportedUnknown } from '../hcl/evaluator/failure.ts'
import { listIterationEntries } from '../hcl/evaluator/value-operations.ts'
import { isOpenObject, isValueObject, type Scope, Unknown } from '../hcl/evaluator/value.ts'
import type { Expression, ExpressionOfKind } from '../hcl/syntax.ts'
import type { ModuleInstance } from '../workspace/instances/module-instance.ts'
import { TerragruntConfig } from '../workspace/terragrunt/config.ts'

export interface ExpressionContext {
  moduleInstance: ModuleInstance
  scope: Scope
  /** The collection that `each`, `count` and the iterator of each enclosing `dynamic` block range over. */
  iterators: ReadonlyMap<string, BoundExpression>
  /** The element that the value variable of each enclosing `for` expression stands for. */
  loopValues?: ReadonlyMap<string, ExpressionPart>
  /** Set in a Terragrunt file, whose names are not those of the module. */
  terragruntConfig?: TerragruntConfig
}

export interface BoundExpression {
  expression: Expression
  context: ExpressionContext
}

/** An attribute name or index. A splat or an unknown index has only a fingerprint. */
export type AccessKey = string | number | { fingerprint: string }

/** The part of the value of `expression` that `keys` select. */
export interface ExpressionPart extends BoundExpression {
  keys: AccessKey[]
}

/** Whether the object `expression` has the attribute `name`. Undefined if that is not known. */
function hasAttribute(expression: Expression, name: AccessKey | undefined, scope: Scope): boolean | undefined {
  const value = evaluateExpression(expression, scope)
  if (value === null) return false
  return isValueObject(value) && !isOpenObject(value) && typeof name === 'string'
    ? Object.hasOwn(value, name)
    : undefined
}

/** Whether the reference `expression` has a value, so that `try` returns it. Undefined if that is not known. */
function isResolvable(expression: Expression, scope: Scope): boolean | undefined {
  const lastStep = expression.kind === 'traversal' ? expression.steps.at(-1) : undefined
  if (expression.kind !== 'traversal' || lastStep?.kind !== 'attribute') return undefined
  const steps = expression.steps.slice(0, -1)
  if (steps.length > 0) return hasAttribute({ ...expression, steps }, lastStep.name, scope)
  const { source } = expression
  return (
    (source.kind === 'variable' && ['var', 'local'].includes(source.name)) || hasAttribute(source, lastStep.name, scope)
  )
}

function narrowCall(
  { name, args }: ExpressionOfKind<'call'>,
  { context, keys }: ExpressionPart,
): ExpressionPart | undefined {
  const { scope } = context
  if (name === 'try') {
    const expression = args.find((argument) => isResolvable(argument, scope) !== false)
    return expression && isResolvable(expression, scope) ? { expression, context, keys } : undefined
  }
  if (name === 'coalesce') {
    const [expression, ...otherArguments] = args.filter(
      (argument) => (evaluateExpression(argument, scope) ?? '') !== '',
    )
    return expression && otherArguments.length === 0 ? { expression, context, keys } : undefined
  }
  if (name === 'merge') {
    const expression = args.findLast((argument) => hasAttribute(argument, keys[0], scope) !== false)
    return expression && hasAttribute(expression, keys[0], scope) ? { expression, context, keys } : undefined
  }
  const key = name === 'lookup' && args[1] && evaluateExpression(args[1], scope)
  return typeof key === 'string' && hasAttribute(args[0]!, key, scope)
    ? { expression: args[0]!, context, keys: [key, ...keys] }
    : undefined
}

const elementsByScope = new WeakMap<Scope, Map<Expression, Map<unknown, BoundExpression>>>()

/** Returns the iteration of `loop` that yields each element, up to the first one whose presence is not known. */
function mapLoopElements(loop: ExpressionOfKind<'for'>, context: ExpressionContext): Map<unknown, BoundExpression> {
  const elements = new Map<unknown, BoundExpression>()
  const entries = listIterationEntries(evaluateExpression(loop.collection, context.scope))
  if (entries instanceof Unknown || loop.isGrouped) return elements
  for (const [key, value] of entries) {
    const scope = withBindings(context.scope, { [loop.keyName ?? '']: key, [loop.valueName]: value })
    const isIncluded = loop.filter ? evaluateExpression(loop.filter, scope) : true
    if (isIncluded === false) continue
    if (isIncluded !== true || (typeof key !== 'string' && typeof key !== 'number')) break
    const loopValues = new Map(context.loopValues).set(loop.valueName, {
      expression: loop.collection,
      context,
      keys: [key],
    })
    const element = { expression: loop.value, context: { ...context, scope, loopValues } }
    elements.set(loop.key ? evaluateExpression(loop.key, scope) : elements.size, element)
  }
  return elements
}

function narrowLoop(loop: ExpressionOfKind<'for'>, { context, keys }: ExpressionPart): ExpressionPart | undefined {
  const element = elementsByScope
    .getOrInsert(context.scope, new Map())
    .getOrInsertComputed(loop, () => mapLoopElements(loop, context))
    .get(keys[0])
  return element && { ...element, keys: keys.slice(1) }
}

/** Returns a subexpression that defines the same value as `part`, if the known values determine one. */
export function narrowExpression(part: ExpressionPart): ExpressionPart | undefined {
  const { expression, context, keys } = part
  const [firstKey, ...otherKeys] = keys
  const selectPart = (inner: Expression | undefined, innerKeys = keys): ExpressionPart | undefined =>
    inner && { expression: inner, context, keys: innerKeys }
  switch (expression.kind) {
    case 'parentheses':
      return selectPart(expression.inner)
    case 'template':
      return expression.parts.length === 1 ? selectPart(expression.parts[0]) : undefined
    case 'conditional': {
      const condition = evaluateExpression(expression.condition, context.scope)
      return typeof condition === 'boolean'
        ? selectPart(condition ? expression.whenTrue : expression.whenFalse)
        : undefined
    }
    case 'object':
      return selectPart(
        expression.items.findLast(({ key }) => evaluateExpression(key, context.scope) === firstKey)?.value,
        otherKeys,
      )
    case 'tuple':
      return typeof firstKey === 'number' ? selectPart(expression.items[firstKey], otherKeys) : undefined
    case 'for':
      return firstKey === undefined ? undefined : narrowLoop(expression, part)
    case 'call':
      return expression.expandsLast ? undefined : narrowCall(expression, part)
    default:
      return undefined
  }
}

/** Returns the context inside `loop`, whose variables hide those of the same name in an enclosing iteration. */
export function withoutLoopNames(context: ExpressionContext, loop: ExpressionOfKind<'for'>): ExpressionContext {
  if (!context.loopValues) return context
  const names = [loop.keyName ?? '', loop.valueName]
  return {
    ...context,
    scope: withBindings(context.scope, Object.fromEntries(names.map((name) => [name, createUnsupportedUnknown(name)]))),
    loopValues: new Map(context.loopValues.entries().filter(([name]) => !names.includes(name))),
  }
}
