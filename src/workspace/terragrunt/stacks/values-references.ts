import type { Body, Expression } from '../../../hcl/syntax.ts'
import { findBodyAttribute, walkBody, walkExpression } from '../../../hcl/walk.ts'

/** Every reference to `values` in `body`, and those among them that `try` or `can` guards. */
function findValuesReferences(body: Body): { all: Set<Expression>; guarded: Set<Expression> } {
  const [all, guarded] = [new Set<Expression>(), new Set<Expression>()]
  const collectReferences = (expression: Expression, references: Set<Expression>): void =>
    walkExpression(expression, (node) => {
      if (node.kind === 'variable' && node.name === 'values') references.add(node)
    })
  walkBody(body, ({ value }) => {
    collectReferences(value, all)
    walkExpression(value, (node) => {
      if (node.kind === 'call' && (node.name === 'try' || node.name === 'can')) collectReferences(node, guarded)
    })
  })
  return { all, guarded }
}

export function referencesStackValues(body: Body): boolean {
  return findValuesReferences(body).all.size > 0
}

/** Returns whether Terragrunt fails on the unit or stack `body` unless its `values` are supplied. */
export function requiresStackValues(body: Body): boolean {
  const declarations = body.blocks.filter(({ type }) => type === 'values').flatMap((block) => block.body.blocks)
  if (declarations.length > 0) return declarations.some((block) => !findBodyAttribute(block.body, 'default'))
  const { all, guarded } = findValuesReferences(body)
  return all.size > guarded.size
}
