import { parseQuotedExpression } from '../../static-traversal.ts'
import type { Expression } from '../../syntax.ts'
import { getLiteralString } from '../../walk.ts'
import { EMPTY_SCOPE, evaluateExpression } from '../evaluate.ts'
import type { AttributeType, Scope, ValueType } from '../value.ts'
import { convertToType } from './convert.ts'
import { ANY_TYPE } from './value-type.ts'

/** Parses a bare or quoted type constraint. An invalid `expression` is treated as `any`. */
export function parseTypeConstraint(expression: Expression, scope: Scope = EMPTY_SCOPE): ValueType {
  const unquotedExpression = parseQuotedExpression(expression)
  if (unquotedExpression?.kind === 'parentheses') return parseTypeConstraint(unquotedExpression.inner, scope)
  if (unquotedExpression?.kind !== 'variable' && unquotedExpression?.kind !== 'call') return ANY_TYPE
  const { name } = unquotedExpression
  const argument = unquotedExpression.kind === 'call' ? unquotedExpression.args[0] : undefined
  if (name === 'string' || name === 'number' || name === 'bool') return { kind: name }
  if (name === 'list' || name === 'set' || name === 'map') {
    return { kind: name, element: argument ? parseTypeConstraint(argument, scope) : ANY_TYPE }
  }
  if (name === 'tuple' && argument?.kind === 'tuple') {
    return { kind: name, elements: argument.items.map((item) => parseTypeConstraint(item, scope)) }
  }
  if (name !== 'object' || argument?.kind !== 'object') return ANY_TYPE
  const attributes = argument.items.map(
    ({ key, value }) => [getLiteralString(key) ?? '', parseAttributeType(value, scope)] as const,
  )
  return { kind: name, attributes: new Map(attributes) }
}

function parseAttributeType(expression: Expression, scope: Scope): AttributeType {
  const [typeExpression, fallback] = expression.kind === 'call' && expression.name === 'optional' ? expression.args : []
  if (!typeExpression) return { type: parseTypeConstraint(expression, scope) }
  const type = parseTypeConstraint(typeExpression, scope)
  return { type, fallback: fallback ? convertToType(evaluateExpression(fallback, scope), type) : null }
}
