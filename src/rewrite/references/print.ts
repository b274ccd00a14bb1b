import { isIdentifier } from '../../hcl/parser/leaves.ts'
import { parenthesizeOperand } from '../../hcl/printer/print.ts'
import type { Expression, Span, TraversalStep } from '../../hcl/syntax.ts'
import { listChildExpressions } from '../../hcl/walk.ts'
import type { MatrixFormula } from '../../matrix/entries/model.ts'
import type { AttributeReference } from '../../workspace/references/model.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { escapeForFile } from '../file-edit.ts'
import { type AccessOperation, type AccessPath, toAccessOperation } from './access-path.ts'
import { isValuePlaceholder } from './move.ts'

/** Source text, escaped for its file. `isPrimary` if it can take an index or an operator without parentheses. */
interface CodeFragment {
  text: string
  isPrimary: boolean
}

/** Returns the text of `span` in the file of `reference`, with the edits of nested references applied. */
export type SpanTextGetter = (reference: AttributeReference, span: Span) => string

interface PrintContext {
  reference: AttributeReference
  start: AttributeReference
  getText: SpanTextGetter
}

const toPrimaryFragment = (text: string): CodeFragment => ({ text, isPrimary: true })
const formatOperand = ({ text, isPrimary }: CodeFragment): string => (isPrimary ? text : `(${text})`)

/** A traversal with a splat is not primary, since a following step would apply to each member. */
function isPrimaryExpression(expression: Expression): boolean {
  if (expression.kind === 'traversal') return expression.steps.every(({ kind }) => kind !== 'splat')
  return parenthesizeOperand('', expression) === ''
}

/** Returns the rewritten text of the reference. */
export function printAccessPath(accessPath: AccessPath, getText: SpanTextGetter): string {
  const { reference, start } = accessPath
  const { lookup, context: traceContext, isOperand } = reference.syntax
  const context: PrintContext = { reference, start, getText }
  const lead = accessPath.isConstant ? [] : start.syntax.leadingSteps.map(toAccessOperation)
  const allOperations = [...lead, ...accessPath.operations]
  const operations = traceContext.isReferenceOnly ? stripConversions(allOperations) : allOperations
  const [firstOperation, ...otherOperations] = operations
  if (
    lookup &&
    start === reference &&
    firstOperation?.kind === 'name' &&
    firstOperation.sourceStep &&
    otherOperations.length === 0
  ) {
    const before = getText(reference, { start: reference.span.start, end: firstOperation.sourceStep.start })
    const after = getText(reference, { start: firstOperation.sourceStep.end, end: reference.span.end })
    return before + escapeForFile(reference.file, `"${firstOperation.name}"`) + after
  }
  const target = start.syntax.lookup?.target
  const source = { text: getText(start, start.syntax.source), isPrimary: !target || isPrimaryExpression(target) }
  const code = printOperations(context, source, operations)
  if (lookup?.fallback && !accessPath.isConstant) return `try(${code.text}, ${getText(reference, lookup.fallback)})`
  return isOperand ? formatOperand(code) : code.text
}

/**
 * Truncates `operations` for a context that needs a bare reference: the attribute changes whenever its converted value
 * does.
 */
function stripConversions(operations: AccessOperation[]): AccessOperation[] {
  const end = operations.findIndex(({ kind }) => kind === 'convert' || kind === 'tolist')
  return end < 0 ? operations : operations.slice(0, end)
}

function printOperations(
  context: PrintContext,
  source: CodeFragment,
  operations: AccessOperation[],
  isInLegacySplat = false,
): CodeFragment {
  const [operation, ...rest] = operations
  if (!operation) return source
  const appendStep = (text: string, isLegacy = isInLegacySplat): CodeFragment =>
    printOperations(context, toPrimaryFragment(formatOperand(source) + text), rest, isLegacy)
  switch (operation.kind) {
    case 'name':
      return appendStep(printNameStep(context, operation))
    case 'index':
      if (operation.sourceStep) return appendStep(printSourceStep(context, operation.sourceStep))
      return appendStep(isInLegacySplat ? '.0' : '[0]')
    case 'splat': {
      const isLegacy = operation.sourceStep.kind === 'splat' && operation.sourceStep.isLegacy
      if (rest.every(isStep)) return appendStep(isLegacy ? '.*' : '[*]', isLegacy)
      // A splat also accepts a single object, which a `for` expression does not.
      const isOnList = !context.start.syntax.leadingSteps.includes(operation.sourceStep)
      const name = findUnusedName(context.getText(context.reference, context.reference.span) + source.text, rest)
      const members = isOnList ? source.text : `${formatOperand(source)}[*]`
      return toPrimaryFragment(
        `[for ${name} in ${members} : ${printOperations(context, toPrimaryFragment(name), rest).text}]`,
      )
    }
    case 'enlist':
      return toPrimaryFragment(`[${printOperations(context, source, rest).text}]`)
    case 'try':
      return toPrimaryFragment(
        `try(${printOperations(context, source, rest).text}, ${escapeForFile(context.reference.file, operation.fallback)})`,
      )
    case 'tolist':
      return printOperations(context, toPrimaryFragment(`tolist(${source.text})`), rest)
    case 'convert': {
      const { expression, remaining } = selectSubexpression(operation.formula.expression, rest)
      return printOperations(
        context,
        substituteValue(context.reference, operation.formula, expression, source),
        remaining,
      )
    }
  }
}

const isStep = ({ kind }: AccessOperation): boolean => kind === 'name' || kind === 'index' || kind === 'splat'

function findUnusedName(text: string, rest: AccessOperation[]): string {
  let name = rest.some(({ kind }) => kind === 'splat') ? 'outer' : 'item'
  while (new RegExp(`\\b${name}\\b`).test(text)) name += '_'
  return name
}

function printNameStep(
  context: PrintContext,
  { name, sourceStep }: Extract<AccessOperation, { kind: 'name' }>,
): string {
  if (sourceStep?.kind !== 'index' || context.reference.syntax.lookup?.target) {
    return isIdentifier(name) ? `.${name}` : escapeForFile(context.reference.file, `[${JSON.stringify(name)}]`)
  }
  return getStepAttributeName(sourceStep) === name
    ? printSourceStep(context, sourceStep)
    : escapeForFile(context.reference.file, `["${name}"]`)
}

function printSourceStep({ reference, start, getText }: PrintContext, step: TraversalStep): string {
  const isLocalStep = reference.syntax.steps.includes(step)
  if (!isLocalStep && step.kind === 'index' && typeof getLiteralIndex(step) === 'number')
    return step.isLegacy ? `.${getLiteralIndex(step)}` : `[${getLiteralIndex(step)}]`
  return getText(isLocalStep ? reference : start, step)
}

function getLiteralIndex(step: TraversalStep | undefined): unknown {
  return step?.kind === 'index' && step.key.kind === 'literal' ? step.key.value : undefined
}

/**
 * Applies leading `operations` to the list and object literals of `expression`, so that `[{ on = value }][0].on`
 * becomes `value`.
 */
function selectSubexpression(
  expression: Expression,
  operations: AccessOperation[],
): { expression: Expression; remaining: AccessOperation[] } {
  const [next, ...rest] = operations
  let member: Expression | undefined
  if (expression.kind === 'tuple' && next?.kind === 'index')
    member = expression.items[Number(getLiteralIndex(next.sourceStep))]
  if (expression.kind === 'object' && next?.kind === 'name')
    member = expression.items.find(({ key }) => key.kind === 'literal' && key.value === next.name)?.value
  return member ? selectSubexpression(member, rest) : { expression, remaining: operations }
}

function substituteValue(
  { file }: AttributeReference,
  formula: MatrixFormula,
  expression: Expression,
  value: CodeFragment,
): CodeFragment {
  if (isValuePlaceholder(expression)) return value
  let text = ''
  let copiedOffset = expression.start
  const visitChildren = (parent: Expression): void => {
    const isEnclosed = parent.kind === 'call' || parent.kind === 'tuple' || parent.kind === 'parentheses'
    for (const child of listChildExpressions(parent).toSorted((a, b) => a.start - b.start)) {
      if (!isValuePlaceholder(child)) visitChildren(child)
      else {
        text +=
          escapeForFile(file, formula.text.slice(copiedOffset, child.start)) +
          (isEnclosed ? value.text : formatOperand(value))
        copiedOffset = child.end
      }
    }
  }
  visitChildren(expression)
  return {
    text: text + escapeForFile(file, formula.text.slice(copiedOffset, expression.end)),
    isPrimary: isPrimaryExpression(expression),
  }
}
