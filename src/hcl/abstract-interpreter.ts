import type { Expression, ExpressionOfKind, TraversalStep } from './syntax.ts'
import { listChildExpressions } from './walk.ts'

/**
 * The abstract values that a data-flow analysis tracks, and how each construct combines them. `WorkspaceContext` holds the names
 * in scope. `isOperand` is true if an operator or a traversal step binds to the expression.
 */
export interface AbstractDomain<Value, Context> {
  interpretLiteral(literal: ExpressionOfKind<'literal'>, context: Context): Value
  interpretVariable(name: string, context: Context): Value
  interpretTraversal(traversal: ExpressionOfKind<'traversal'>, context: Context, isOperand: boolean): Value
  interpretCall(call: ExpressionOfKind<'call'>, context: Context, isOperand: boolean): Value
  /** Interprets an operator, or a template that builds a string. */
  interpretOperation(operation: Expression, operands: Value[], context: Context): Value
  /** Returns the result of a conditional, given the union of its condition and branches. */
  interpretChoice(alternatives: Value): Value
  /** Returns the contribution of a condition or a computed key to the result that it controls. */
  interpretControl(value: Value): Value
  createUnion(values: Value[]): Value
  createCollection(members: Value, kind: 'list' | 'map'): Value
  createRecord(fields: Map<string, Value>): Value
  getMembers(collection: Value): Value
  getKeys(collection: Value): Value
  bindName(context: Context, name: string, value: Value): Context
}

function interpretObject<Value, Context>(
  { items }: ExpressionOfKind<'object'>,
  context: Context,
  domain: AbstractDomain<Value, Context>,
): Value {
  const fields = new Map<string, Value>()
  const computedParts: Value[] = []
  for (const { key, value } of items) {
    const field = interpretExpression(value, context, domain)
    if (key.kind === 'literal') fields.set(String(key.value), field)
    else
      computedParts.push(
        domain.interpretControl(interpretExpression(key, context, domain)),
        domain.createCollection(field, 'map'),
      )
  }
  return domain.createUnion([domain.createRecord(fields), ...computedParts])
}

function interpretLoop<Value, Context>(
  loop: ExpressionOfKind<'for'>,
  outerContext: Context,
  domain: AbstractDomain<Value, Context>,
): Value {
  const collection = interpretExpression(loop.collection, outerContext, domain)
  const valueContext = domain.bindName(outerContext, loop.valueName, domain.getMembers(collection))
  const context =
    loop.keyName === undefined ? valueContext : domain.bindName(valueContext, loop.keyName, domain.getKeys(collection))
  const controls = [loop.key, loop.filter]
    .filter((part) => part !== undefined)
    .map((part) => domain.interpretControl(interpretExpression(part, context, domain)))
  const values = interpretExpression(loop.value, context, domain)
  const members = loop.isGrouped ? domain.createCollection(values, 'list') : values
  return domain.createUnion([domain.createCollection(members, loop.key ? 'map' : 'list'), ...controls])
}

/** Returns the abstract value of `expression` in `domain`. Conditions are not evaluated, so all branches count. */
export function interpretExpression<Value, Context>(
  expression: Expression,
  context: Context,
  domain: AbstractDomain<Value, Context>,
  isOperand = false,
): Value {
  switch (expression.kind) {
    case 'literal':
      return domain.interpretLiteral(expression, context)
    case 'variable':
      return domain.interpretVariable(expression.name, context)
    case 'traversal':
      return domain.interpretTraversal(expression, context, isOperand)
    case 'call':
      return domain.interpretCall(expression, context, isOperand)
    case 'parentheses':
      return interpretExpression(expression.inner, context, domain)
    case 'object':
      return interpretObject(expression, context, domain)
    case 'for':
      return interpretLoop(expression, context, domain)
    case 'tuple': {
      const items = expression.items.map((item) => interpretExpression(item, context, domain))
      return domain.createCollection(domain.createUnion(items), 'list')
    }
    case 'conditional': {
      const control = domain.interpretControl(interpretExpression(expression.condition, context, domain, true))
      const branches = [expression.whenTrue, expression.whenFalse].map((branch) =>
        interpretExpression(branch, context, domain),
      )
      return domain.interpretChoice(domain.createUnion([control, ...branches]))
    }
    default: {
      const isOperator = expression.kind === 'binary' || expression.kind === 'unary'
      const operands = listChildExpressions(expression).map((child) =>
        interpretExpression(child, context, domain, isOperator),
      )
      // The template "${x}" evaluates to x, whatever its type.
      const isWrapper = expression.kind === 'template' && operands.length === 1
      return isWrapper ? operands[0]! : domain.interpretOperation(expression, operands, context)
    }
  }
}

/**
 * Returns the index of the first step from `startIndex` that does not apply to each element of a splat, or
 * `steps.length`. A legacy splat (`.*`) ends at the next bracket.
 */
export function findSplatScopeEnd(steps: readonly TraversalStep[], startIndex: number): number {
  let isInLegacySplat = false
  for (let index = startIndex; index < steps.length; index++) {
    const step = steps[index]!
    if (step.kind === 'attribute') continue
    if (isInLegacySplat && !step.isLegacy) return index
    if (step.kind !== 'splat') continue
    if (!step.isLegacy) break
    isInLegacySplat = true
  }
  return steps.length
}
