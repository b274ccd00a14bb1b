import type { Rule } from 'eslint'
import { VERDICTS_BEST_FIRST } from '../../src/verdict/verdict.ts'

const PARENTS = "Property[key.name='verdict'], VariableDeclarator[id.name='verdict'], LogicalExpression"

/** Only `decideVerdict` produces a verdict, so no other code may assign one or fall back to one. */
export const noVerdictLiteral: Rule.RuleModule = {
  create: (context) => ({
    [`:matches(${PARENTS}) > Literal[value=/^(${VERDICTS_BEST_FIRST.join('|')})$/]`]: (node: Rule.Node): void =>
      context.report({ node, message: 'Take the verdict from decideVerdict.' }),
  }),
}
