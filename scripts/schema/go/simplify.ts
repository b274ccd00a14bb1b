import type { Term } from '../../../src/matrix/schema/constraints/term.ts'

type OperatorTerm = Extract<Term, unknown[]>

export function hasOperator(term: Term | undefined, ...operators: string[]): term is OperatorTerm {
  return Array.isArray(term) && operators.includes(term[0])
}

function isSameTerm(a: Term | undefined, b: Term | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}

function negateTerm(term: Term): Term {
  return term === null ? null : ['not', term]
}

/** Returns the single term for two neighbouring operands of `operator`, if there is one. */
function mergeOperands(operator: string, a: Term | undefined, b: Term): Term | undefined {
  if (isSameTerm(a, b)) return b
  if (!Array.isArray(a) || !Array.isArray(b) || !isSameTerm(a[1], b[1])) return undefined
  const operands = [a[1]!, ...(a.slice(2) as Term[]), ...(b.slice(2) as Term[])]
  if (operator === 'and') return a[0] === 'hasIdKeys' && b[0] === a[0] ? ['hasIdKeys', ...operands] : undefined
  if (a[0] === 'oneOfAnyCase' && b[0] === a[0]) return ['oneOfAnyCase', ...operands]
  return [a, b].every((term) => hasOperator(term, '==', 'oneOf')) ? ['oneOf', ...operands] : undefined
}

function combineTerms(operator: 'and' | 'or', ...terms: Term[]): Term {
  const operands: Term[] = []
  for (const term of terms.flatMap((term) => (hasOperator(term, operator) ? (term.slice(1) as Term[]) : [term]))) {
    if (term === (operator === 'and')) continue
    const mergedTerm = mergeOperands(operator, operands.at(-1), term)
    if (mergedTerm === undefined) operands.push(term)
    else operands[operands.length - 1] = mergedTerm
  }
  return operands.length === 1 ? operands[0]! : [operator, ...operands]
}

/** Returns the shortest known form of the boolean term `condition ? whenTrue : whenFalse`. */
export function createConditionalTerm(condition: Term, whenTrue: Term, whenFalse: Term): Term {
  if (isSameTerm(whenTrue, whenFalse)) return whenTrue
  if (whenFalse === false) return combineTerms('and', condition, whenTrue)
  if (whenTrue === false) return combineTerms('and', negateTerm(condition), whenFalse)
  if (whenTrue === true) return combineTerms('or', condition, whenFalse)
  if (whenFalse === true) return combineTerms('or', negateTerm(condition), whenTrue)
  if (condition === null && (whenTrue === null || whenFalse === null)) return null
  return ['if', condition, whenTrue, whenFalse]
}
