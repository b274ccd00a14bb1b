import type { Body, Expression, HclAttribute } from './syntax.ts'

/** Returns the direct children of `expression`, in source order. */
export function listChildExpressions(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'literal':
    case 'variable':
      return []
    case 'template':
      return expression.parts
    case 'join':
      return [expression.fragments]
    case 'traversal': {
      const children = [expression.source]
      for (const step of expression.steps) if (step.kind === 'index') children.push(step.key)
      return children
    }
    case 'call':
      return expression.args
    case 'tuple':
      return expression.items
    case 'object':
      return expression.items.flatMap(({ key, value }) => [key, value])
    case 'for':
      return [expression.collection, expression.key, expression.value, expression.filter].filter((part) => !!part)
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse]
    case 'binary':
      return [expression.left, expression.right]
    case 'unary':
      return [expression.operand]
    case 'parentheses':
      return [expression.inner]
  }
}

/** Traverses `expression` in pre-order. If `visit` returns false, that expression's children are skipped. */
export function walkExpression(
  expression: Expression,
  visit: (expression: Expression, parent?: Expression) => unknown,
  parent?: Expression,
): void {
  if (visit(expression, parent) === false) return
  for (const child of listChildExpressions(expression)) walkExpression(child, visit, expression)
}

/** Visits the attributes of `body` and of all its nested blocks. */
export function walkBody(body: Body, visitAttribute: (attribute: HclAttribute, body: Body) => void): void {
  for (const attribute of body.attributes) visitAttribute(attribute, body)
  for (const block of body.blocks) walkBody(block.body, visitAttribute)
}

export function findBodyAttribute(body: Body, name: string): HclAttribute | undefined {
  return body.attributes.find((attribute) => attribute.name === name)
}

export function getLiteralString(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'literal' && typeof expression.value === 'string' ? expression.value : undefined
}
