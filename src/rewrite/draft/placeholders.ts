import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import type { Scope, Value } from '../../hcl/evaluator/value.ts'
import { parenthesizeOperand, printValue } from '../../hcl/printer/print.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { Expression, TextEdit } from '../../hcl/syntax.ts'
import { listChildExpressions } from '../../hcl/walk.ts'
import type { MatrixFormula } from '../../matrix/entries/model.ts'
import { parseFormula } from '../../matrix/entries/parse-formula.ts'
import { createTextExpression, DraftExpression, NOT_CONSTANT } from './expression.ts'

/** Returns the expression for the placeholder `root` followed by the attribute `names`, if there is one. */
export type PlaceholderResolver = (root: string, names: readonly string[]) => DraftExpression | undefined

/** Replaces the placeholders of `template` and folds constants, so that `!value` with `true` prints as `false`. */
export function substitutePlaceholders(
  template: MatrixFormula,
  resolvePlaceholder: PlaceholderResolver,
): DraftExpression {
  return new DraftExpression(
    () => printNode(template, template.expression, resolvePlaceholder),
    (scope) =>
      evaluateExpression(
        template.expression,
        createPlaceholderScope(resolvePlaceholder, (expression) => expression.evaluateInScope(scope)),
      ),
  )
}

const templateCache = new Map<string, MatrixFormula>()

/** `substitutePlaceholders` for a fixed `template` whose placeholders are the keys of `expressions`. */
export function composeExpression(template: string, expressions: Record<string, DraftExpression>): DraftExpression {
  if (!templateCache.has(template)) templateCache.set(template, parseFormula(template))
  return substitutePlaceholders(templateCache.get(template)!, (root, names) =>
    names.length === 0 ? expressions[root] : undefined,
  )
}

function createPlaceholderScope(
  resolvePlaceholder: PlaceholderResolver,
  getValue: (expression: DraftExpression) => Value,
): Scope {
  return {
    resolve(root, names) {
      const exactMatch = resolvePlaceholder(root, names)
      const expression = exactMatch ?? resolvePlaceholder(root, [])
      return {
        value: expression ? getValue(expression) : NOT_CONSTANT,
        used: expression && !exactMatch ? 0 : names.length,
      }
    },
  }
}

function findPlaceholder(
  node: Expression,
  resolvePlaceholder: PlaceholderResolver,
): { expression: DraftExpression; end: number } | undefined {
  const source = node.kind === 'traversal' ? node.source : node
  if (source.kind !== 'variable') return undefined
  const names: string[] = []
  let end = source.end
  for (const step of node.kind === 'traversal' ? node.steps : []) {
    if (step.kind !== 'attribute') break
    names.push(step.name)
    end = step.end
  }
  const expression = resolvePlaceholder(source.name, names)
  return expression && { expression, end }
}

function evaluateConstant(node: Expression, resolvePlaceholder: PlaceholderResolver): Value | undefined {
  const value = evaluateExpression(
    node,
    createPlaceholderScope(resolvePlaceholder, ({ constant }) => (constant === undefined ? NOT_CONSTANT : constant)),
  )
  return isWhollyKnown(value) ? value : undefined
}

/** Returns the subexpression that `node` reduces to once its constant operands are evaluated. */
function simplifyNode(node: Expression, resolvePlaceholder: PlaceholderResolver): Expression | undefined {
  if (node.kind === 'parentheses') return node.inner
  if (node.kind === 'conditional') {
    const condition = evaluateConstant(node.condition, resolvePlaceholder)
    if (typeof condition === 'boolean') return condition ? node.whenTrue : node.whenFalse
    const [whenTrue, whenFalse] = [node.whenTrue, node.whenFalse].map((branch) =>
      evaluateConstant(branch, resolvePlaceholder),
    )
    if (whenTrue === true && whenFalse === false) return node.condition
  }
  if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||')) {
    if (evaluateConstant(node.left, resolvePlaceholder) !== undefined) return node.right
    if (evaluateConstant(node.right, resolvePlaceholder) !== undefined) return node.left
  }
  if (node.kind === 'call' && node.name === 'coalesce') {
    const [firstArgument, secondArgument] = node.args.filter(
      (argument) => evaluateConstant(argument, resolvePlaceholder) !== null,
    )
    if (!secondArgument) return firstArgument
  }
  return undefined
}

function printNode(template: MatrixFormula, node: Expression, resolvePlaceholder: PlaceholderResolver): string {
  const placeholder = findPlaceholder(node, resolvePlaceholder)
  if (placeholder?.end === node.end) return placeholder.expression.text
  const constant = evaluateConstant(node, resolvePlaceholder)
  if (constant !== undefined) return printValue(constant)
  const simplifiedNode = simplifyNode(node, resolvePlaceholder)
  if (simplifiedNode) return printNode(template, simplifiedNode, resolvePlaceholder)
  const negation =
    node.kind === 'unary' &&
    node.operator === '!' &&
    negateExpression(printNode(template, node.operand, resolvePlaceholder))
  if (negation) return negation
  const edits = listChildExpressions(node).flatMap((child): TextEdit[] => {
    // The fixed parts of a string and bare keys are literals whose text is not an expression.
    if (child.kind === 'literal') return []
    const leadingPlaceholder = child.start === node.start ? placeholder : undefined
    const text = parenthesizeIfNeeded(
      leadingPlaceholder?.expression.text ?? printNode(template, child, resolvePlaceholder),
      child,
      node,
    )
    // A string inside an interpolation is merged into the enclosing string.
    const isInterpolated = template.text.startsWith('${', child.start - 2) && template.text[child.end] === '}'
    const stringContent = isInterpolated && node.kind === 'template' ? getStringContent(text) : undefined
    if (stringContent !== undefined)
      return [{ start: child.start - node.start - 2, end: child.end - node.start + 1, text: stringContent }]
    return [{ start: child.start - node.start, end: (leadingPlaceholder ?? child).end - node.start, text }]
  })
  return applyTextEdits(template.text.slice(node.start, node.end), edits)
}

/** Returns the text between the quotes of the string `text`, unless it could form a marker with adjacent text. */
function getStringContent(text: string): string | undefined {
  const { kind } = createTextExpression(text).syntax
  return kind === 'literal' || kind === 'template' ? /^"([^{].*(?<![$%]))"$/.exec(text)?.[1] : undefined
}

/** Returns `a != b` for `a == b`, and `a` for `!a`. */
function negateExpression(text: string): string | undefined {
  const { syntax } = createTextExpression(text)
  if (syntax.kind === 'unary' && syntax.operator === '!') return text.slice(syntax.operand.start)
  if (syntax.kind !== 'binary' || (syntax.operator !== '==' && syntax.operator !== '!=')) return undefined
  return `${text.slice(0, syntax.left.end)} ${syntax.operator === '==' ? '!=' : '=='} ${text.slice(syntax.right.start)}`
}

const PRECEDENCE = ['||', '&&', '== !=', '< <= > >=', '+ -', '* / %'].map((level) => level.split(' '))

function getPrecedence(node: Expression): number {
  if (node.kind === 'conditional') return -1
  if (node.kind === 'binary') return PRECEDENCE.findIndex((level) => level.includes(node.operator))
  return node.kind === 'unary' ? PRECEDENCE.length : Infinity
}

/** Parenthesizes `text` if, as `child` of `parent`, it would have the wrong precedence or be hard to read. */
function parenthesizeIfNeeded(text: string, child: Expression, parent: Expression): string {
  // A heredoc's closing marker must end its line.
  if (text.startsWith('<<')) return `(${text}\n)`
  const { syntax } = createTextExpression(text)
  if (parent.kind === 'traversal') return child === parent.source ? parenthesizeOperand(text, syntax) : text
  const isOperand = parent.kind === 'binary' || parent.kind === 'unary' || parent.kind === 'conditional'
  return isOperand && getPrecedence(syntax) <= getPrecedence(parent) ? `(${text})` : text
}
