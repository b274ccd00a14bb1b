import { isBuiltInFunction } from '../../hcl/functions/registry.ts'
import type { Expression, ExpressionOfKind } from '../../hcl/syntax.ts'
import { getLiteralString, listChildExpressions } from '../../hcl/walk.ts'
import { PATH_ROOTS } from './rule-paths.ts'

/** The variable `names` and `functions` that a formula may use besides Terraform's functions. */
export interface FormulaVocabulary {
  names: readonly string[]
  /** The argument count of each function, by name. */
  functions: Readonly<Record<string, number>>
}

export const CONDITION_VOCABULARY: FormulaVocabulary = {
  names: [...PATH_ROOTS, 'position', 'unused'],
  functions: {
    known: 1,
    declares: 1,
    filled: 1,
    same: 2,
    matches: 2,
    outside: 1,
    refersTo: 2,
    argumentOf: 2,
    unknownFrom: 2,
    azapi: 1,
  },
}

// Conversions and emitted expressions are written to the user's files, where only Terraform's functions exist.
export const CONVERSION_VOCABULARY: FormulaVocabulary = { names: ['value', 'owner'], functions: {} }
export const EMITTED_EXPRESSION_VOCABULARY: FormulaVocabulary = { names: ['config', 'subscription_id'], functions: {} }

/**
 * Lists the unknown names and invalid calls in `expression`. A misspelled name would evaluate to unknown, so its
 * finding would never be certain.
 */
export function listFormulaProblems(expression: Expression, vocabulary: FormulaVocabulary): string[] {
  if (expression.kind === 'variable' && !vocabulary.names.includes(expression.name)) {
    return [`unknown name "${expression.name}"; the names here are ${vocabulary.names.join(', ')}`]
  }
  const childProblems = listChildExpressions(expression).flatMap((child) =>
    listFormulaProblems(child, getChildVocabulary(child, expression, vocabulary)),
  )
  return expression.kind === 'call' ? [...listCallProblems(expression, vocabulary), ...childProblems] : childProblems
}

function getChildVocabulary(
  child: Expression,
  parent: Expression,
  parentVocabulary: FormulaVocabulary,
): FormulaVocabulary {
  if (parent.kind !== 'for' || child === parent.collection) return parentVocabulary
  return {
    ...parentVocabulary,
    names: [...parentVocabulary.names, parent.valueName, ...(parent.keyName ? [parent.keyName] : [])],
  }
}

function listCallProblems({ name, args }: ExpressionOfKind<'call'>, { functions }: FormulaVocabulary): string[] {
  if (!Object.hasOwn(functions, name)) return isBuiltInFunction(name) ? [] : [`unknown function "${name}"`]
  if (args.length !== functions[name]) return [`${name}() takes ${functions[name]} argument(s), not ${args.length}`]
  const pattern = (name === 'matches' || name === 'unknownFrom') && args[1] ? getLiteralString(args[1]) : undefined
  try {
    if (pattern !== undefined) new RegExp(pattern)
    return []
  } catch (error) {
    return [(error as SyntaxError).message]
  }
}
