import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { type Scope, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { parseExpression } from '../../hcl/parser/parse.ts'
import { printAsNativeSyntax, printValue } from '../../hcl/printer/print.ts'
import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { getLineIndent, reindentText } from '../print/indent.ts'

export const NOT_CONSTANT = new Unknown([])
export const CONSTANTS_ONLY_SCOPE: Scope = { resolve: (_root, names) => ({ value: NOT_CONSTANT, used: names.length }) }

/**
 * An expression in a draft. Assessing a release needs only its value, so `text` and `syntax` are computed lazily.
 * `text` is native syntax with LF line endings, indented as if it started on an unindented line.
 */
export class DraftExpression {
  private readonly printText: () => string
  private readonly computeValue: (scope: Scope) => Value
  #text?: string
  #syntax?: Expression
  // Most expressions are evaluated in one scope, and a map for each would dominate a draft's memory use.
  #firstScope?: Scope
  #firstValue: Value = null
  #values?: Map<Scope, Value>

  constructor(printText: () => string, computeValue: (scope: Scope) => Value) {
    this.printText = printText
    this.computeValue = computeValue
  }

  get text(): string {
    return (this.#text ??= this.printText())
  }

  /** The syntax tree, whose spans are offsets into `text`. */
  get syntax(): Expression {
    return (this.#syntax ??= parseExpression(this.text))
  }

  /** The value if it is independent of any scope; otherwise undefined. */
  get constant(): Value | undefined {
    const value = this.evaluateInScope(CONSTANTS_ONLY_SCOPE)
    return isWhollyKnown(value) ? value : undefined
  }

  evaluateInScope(scope: Scope): Value {
    if (scope === this.#firstScope) return this.#firstValue
    if (this.#firstScope) return (this.#values ??= new Map()).getOrInsertComputed(scope, () => this.computeValue(scope))
    this.#firstValue = this.computeValue(scope)
    this.#firstScope = scope
    return this.#firstValue
  }
}

export function createSourceExpression(file: SourceFile, expression: Expression): DraftExpression {
  return new DraftExpression(
    () =>
      reindentText(
        printAsNativeSyntax(file, expression).replaceAll('\r\n', '\n'),
        getLineIndent(file.text, expression.start),
        '',
      ),
    (scope) => evaluateExpression(expression, scope),
  )
}

export function createLiteralExpression(value: Value): DraftExpression {
  return new DraftExpression(
    () => printValue(value),
    () => value,
  )
}

export function createTextExpression(text: string): DraftExpression {
  const expression: DraftExpression = new DraftExpression(
    () => text,
    (scope) => evaluateExpression(expression.syntax, scope),
  )
  return expression
}

export const NULL_EXPRESSION = createLiteralExpression(null)
