import { applyOperator, type GoValue, isPrimitive, NON_EMPTY_NAME, OPAQUE, SymbolicValue } from './values.ts'

const ESCAPED_CHARACTERS: Record<string, string> = { n: '\n', t: '\t', r: '\r', f: '\f', v: '\v', a: '\x07', b: '\b' }

export function decodeStringLiteral(text: string): string {
  if (!text.includes('\\')) return text.slice(1, -1)
  return text
    .slice(1, -1)
    .replaceAll(/\\(x\w{2}|u\w{4}|U\w{8}|.)/g, (_, escape: string) =>
      escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : (ESCAPED_CHARACTERS[escape] ?? escape),
    )
}

function compareForEquality(left: GoValue, right: GoValue): GoValue {
  if (left === NON_EMPTY_NAME && right === '') return false
  if (left instanceof SymbolicValue || right instanceof SymbolicValue)
    return right instanceof SymbolicValue ? applyOperator('==', right, left) : applyOperator('==', left, right)
  return [left, right].some((value) => value === null || isPrimitive(value)) ? left === right : OPAQUE
}

/** Applies a binary operator other than `&&` and `||`. */
export function applyBinaryOperator(operator: string, left: GoValue, right: GoValue): GoValue {
  switch (operator) {
    case '==':
      return compareForEquality(left, right)
    case '!=':
      return applyOperator('not', compareForEquality(left, right))
    case '<=':
      return applyOperator('not', applyOperator('>', left, right))
    case '>=':
      return applyOperator('not', applyOperator('<', left, right))
    case '<':
    case '>':
    case '+':
    case '-':
    case '*':
    case '%':
      return applyOperator(operator, left, right)
  }
  if (typeof left !== 'number' || typeof right !== 'number') return OPAQUE
  if (operator === '<<') return left * 2 ** right
  // Integer and float division are not told apart, so only an exact quotient is known.
  return operator === '/' && left % right === 0 ? left / right : OPAQUE
}
