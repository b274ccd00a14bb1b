import { UserError } from '../errors.ts'
import { parseExpression } from './parser/parse.ts'
import type { Expression } from './syntax.ts'
import { getLiteralString } from './walk.ts'

/**
 * Parses the content of a string literal, because JSON syntax and Terraform 0.11 quote code. Returns any other
 * `expression` unchanged, or undefined on a syntax error. Spans are offsets into the string.
 */
export function parseQuotedExpression(expression: Expression): Expression | undefined {
  const text = getLiteralString(expression)
  if (text === undefined) return expression
  try {
    return parseExpression(text)
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}

/** Returns the names and keys of `a.b[0]` or `"a.b[0]"`, as written in `ignore_changes` and `moved`. */
export function parseStaticTraversal(expression: Expression): (string | number)[] | undefined {
  const unquotedExpression = parseQuotedExpression(expression)
  if (unquotedExpression?.kind === 'template' && unquotedExpression.parts.length === 1)
    return parseStaticTraversal(unquotedExpression.parts[0]!)
  if (unquotedExpression?.kind === 'variable') return [unquotedExpression.name]
  if (unquotedExpression?.kind !== 'traversal' || unquotedExpression.source.kind !== 'variable') return undefined
  const path: (string | number)[] = [unquotedExpression.source.name]
  for (const step of unquotedExpression.steps) {
    if (step.kind === 'splat') return undefined
    const key = step.kind === 'attribute' ? step.name : step.key.kind === 'literal' ? step.key.value : null
    if (key === null || typeof key === 'boolean') return undefined
    path.push(key)
  }
  return path
}
