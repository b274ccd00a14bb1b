import { evaluateTerm, type Term, type TermValue } from './term.ts'

const MAX_LISTED_VALUES = 30

function formatValues(values: Term[]): string {
  const listedValues = values.slice(0, MAX_LISTED_VALUES).map((value) => JSON.stringify(value))
  const omittedCount = values.length - listedValues.length
  return listedValues.join(', ') + (omittedCount > 0 ? ` and ${omittedCount} more` : '')
}

/** By operator, how a value satisfies it, and how a value satisfies its negation. */
const DESCRIPTIONS: Record<string, (operands: Term[]) => [whenTrue: string, whenFalse?: string]> = {
  '==': (values) => [`be ${formatValues(values)}`, `not be ${formatValues(values)}`],
  oneOf: (values) => [`be one of ${formatValues(values)}`, `be none of ${formatValues(values)}`],
  oneOfAnyCase: (values) => DESCRIPTIONS.oneOf!(values),
  '<': ([limit]) => [`be less than ${limit}`, `be at least ${limit}`],
  '>': ([limit]) => [`be more than ${limit}`, `be at most ${limit}`],
  matches: ([pattern]) => [`match ${pattern}`, `not match ${pattern}`],
  startsWith: (values) => [`start with ${formatValues(values)}`, `not start with ${formatValues(values)}`],
  endsWith: (values) => [`end with ${formatValues(values)}`, `not end with ${formatValues(values)}`],
  contains: (values) => [`contain ${formatValues(values)}`, `not contain ${formatValues(values)}`],
  isUuid: () => ['be a UUID'],
  isCidr: () => ['be a CIDR range'],
  isTimestamp: () => ['be an RFC 3339 timestamp'],
  isBase64: () => ['be encoded in Base64'],
  isId: ([template]) => [`be an id of the form ${template}, in that case`],
  isIdAnyCase: ([template]) => [`be an id of the form ${template}`],
  isAnyId: () => ['be a resource id'],
  hasIdKeys: (keys) => [`be an id with the segments ${formatValues(keys)}`],
  hasOnlyIdKeys: (keys) => [`be an id with no segments other than ${formatValues(keys)}`],
}

function describeCondition(term: Term, value: TermValue, isNegated: boolean): string | undefined {
  if (!Array.isArray(term)) return undefined
  const [operator, ...operands] = term
  const describeOperand = (operand: Term): string | undefined => describeCondition(operand, value, isNegated)
  if (operator === 'not') return describeCondition(operands[0]!, value, !isNegated)
  if (operator === 'and')
    return describeOperand(operands.find((operand) => evaluateTerm(operand, { value }) === false) ?? null)
  if (operator === 'or') {
    const alternatives = operands.map(describeOperand)
    return alternatives.includes(undefined) ? undefined : alternatives.join(', or ')
  }
  const description = DESCRIPTIONS[operator]?.(operands.slice(1))[Number(isNegated)]
  const operand = JSON.stringify(operands[0])
  if (operand === '["value"]') return description
  return operand === '["length",["value"]]' ? description?.replace(/\bbe /, 'have a length of ') : undefined
}

/** Completes "It must …" with the part of `term` that `value` fails. Never quotes `value`, which may be a secret. */
export function describeFailedCondition(term: Term, value: TermValue): string | undefined {
  return describeCondition(term, value, false)
}
