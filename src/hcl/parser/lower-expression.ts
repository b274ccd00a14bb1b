import type { BinaryOperator, Expression, ExpressionOfKind, Span, TraversalStep } from '../syntax.ts'
import { createInvalidSyntaxError, type GrammarNode } from './grammar.ts'
import { createLiteralNode, createTraversalNode, isIdentifier } from './leaves.ts'
import { HclSyntaxError } from './syntax-error.ts'
import { LEAF_SYMBOL, TEMPLATE_TEXT_SYMBOL, type TokenOutline } from './token-outline.ts'

type GrammarNodeList = readonly GrammarNode[]

const BINARY_OPERATORS = new Set(['||', '&&', '==', '!=', '<', '<=', '>', '>=', '+', '-', '*', '/', '%'])

export function getGrammarNodeSpan(node: GrammarNode, { tokens }: TokenOutline): Span {
  return { start: tokens[node.from]!.start, end: tokens[node.to - 1]!.end }
}

/** Returns the identifier at `offset` in `outline`. `true`, `false` and `null` count as identifiers here. */
export function getIdentifierAtOffset(offset: number, outline: TokenOutline): string {
  const token = outline.tokens[offset] as Expression
  const name = token.kind === 'variable' ? token.name : outline.source.slice(token.start, token.end)
  if (token.kind === 'variable' || isIdentifier(name)) return name
  throw new HclSyntaxError('A plain name is needed here', token.start)
}

/** Lowers the value of the attribute or object item `node`. */
export function lowerAssignedValue(node: GrammarNode, outline: TokenOutline): Expression {
  const value = node.children[2]
  return value ? lowerExpression(value, outline) : (outline.tokens[node.to - 1] as Expression)
}

export function lowerExpression(node: GrammarNode, outline: TokenOutline): Expression {
  const { type, children } = node
  if (type === LEAF_SYMBOL || type === TEMPLATE_TEXT_SYMBOL) return outline.tokens[node.from] as Expression
  const { start, end } = getGrammarNodeSpan(node, outline)
  switch (type) {
    case 'string_lit':
    case 'quoted_template': {
      const parts = lowerTemplateParts(children, outline)
      const isPlain = children.every((child) => child.type === '"' || child.type === TEMPLATE_TEXT_SYMBOL)
      if (isPlain)
        return createLiteralNode((parts[0] as ExpressionOfKind<'literal'> | undefined)?.value ?? '', start, end)
      return { kind: 'template', start, end, parts }
    }
    case 'tuple':
      return { kind: 'tuple', start, end, items: lowerOperands(children, outline) }
    case 'object': {
      const items = children
        .filter((child) => child.type === 'object_elem')
        .map((item) => lowerObjectItem(item, outline))
      return { kind: 'object', start, end, items }
    }
    case 'function_call': {
      const argumentsNode = children[2]!
      const args = lowerOperands(
        argumentsNode.type === 'function_arguments' ? argumentsNode.children : [argumentsNode],
        outline,
      )
      const expandsLast = argumentsNode.children.at(-1)?.type === 'ellipsis'
      return { kind: 'call', start, end, name: getIdentifierAtOffset(node.from, outline), args, expandsLast }
    }
    case 'for_tuple_expr':
    case 'for_object_expr': {
      const operands = lowerOperands(children, outline)
      const condition = children.find((child) => child.type === 'for_cond')
      return {
        ...lowerLoop(children[1]!, operands.pop()!, { start, end }, outline),
        key: operands[0],
        filter: condition && lowerOperands(condition.children, outline)[0],
        isGrouped: children.some((child) => child.type === 'ellipsis'),
      }
    }
    case 'conditional': {
      const [condition, whenTrue, whenFalse] = lowerOperands(children, outline)
      return createConditionalNode(condition!, whenTrue!, whenFalse!)
    }
    case 'unary_operation': {
      const operator = children[0]!.type as '!' | '-'
      return { kind: 'unary', start, end, operator, operand: lowerTerm(children.slice(1), outline) }
    }
    case 'binary_operation': {
      const operatorIndex = children.findIndex((child) => BINARY_OPERATORS.has(child.type))
      const left = lowerTerm(children.slice(0, operatorIndex), outline)
      const right = lowerTerm(children.slice(operatorIndex + 1), outline)
      return { kind: 'binary', start, end, operator: children[operatorIndex]!.type as BinaryOperator, left, right }
    }
    default:
      if (children.length === 0) throw createInvalidSyntaxError(outline, node.from)
      return lowerTerm(children, outline)
  }
}

function lowerOperands(nodes: GrammarNodeList, outline: TokenOutline): Expression[] {
  return nodes
    .filter(({ type }) => type === LEAF_SYMBOL || type === 'expression')
    .map((node) => lowerExpression(node, outline))
}

/**
 * Lowers a term, which the grammar leaves as flat `nodes`: an operand or a parenthesized expression, then its steps.
 */
function lowerTerm(nodes: GrammarNodeList, outline: TokenOutline): Expression {
  const isParenthesized = nodes[0]!.type === '('
  let source = lowerExpression(nodes[isParenthesized ? 1 : 0]!, outline)
  if (isParenthesized) {
    const { start } = getGrammarNodeSpan(nodes[0]!, outline)
    source = { kind: 'parentheses', start, end: getGrammarNodeSpan(nodes[2]!, outline).end, inner: source }
  }
  const stepNodes = nodes.slice(isParenthesized ? 3 : 1)
  if (stepNodes.length === 0) return source
  const steps = stepNodes.flatMap((node) => lowerSteps(node, outline))
  return source.kind === 'traversal'
    ? createTraversalNode(source.source, [...source.steps, ...steps])
    : createTraversalNode(source, steps)
}

function lowerSteps(node: GrammarNode, outline: TokenOutline): TraversalStep[] {
  if (node.type === 'new_index') {
    const key = lowerExpression(node.children[1]!, outline)
    return [{ kind: 'index', ...getGrammarNodeSpan(node, outline), key, isLegacy: false }]
  }
  if (node.type === 'get_attr' || node.children.length === 0) return [outline.tokens[node.from] as TraversalStep]
  return node.children.flatMap((child) => lowerSteps(child, outline))
}

function lowerObjectItem(node: GrammarNode, outline: TokenOutline): { key: Expression; value: Expression } {
  const first = node.children[0]
  let key = first ? lowerExpression(first, outline) : (outline.tokens[node.from] as Expression)
  if (key.kind === 'variable') key = createLiteralNode(key.name, key.start, key.end)
  else if (key.kind === 'literal' && typeof key.value !== 'number') key.value = String(key.value)
  return { key, value: lowerAssignedValue(node, outline) }
}

/** The grammar may parse `a ? b : c ? d : e` as left-associative. In Terraform it is right-associative. */
function createConditionalNode(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  if (condition.kind !== 'conditional') {
    return { kind: 'conditional', start: condition.start, end: whenFalse.end, condition, whenTrue, whenFalse }
  }
  return {
    ...condition,
    end: whenFalse.end,
    whenFalse: createConditionalNode(condition.whenFalse, whenTrue, whenFalse),
  }
}

/** `headerNode` contains `for`, one or two identifiers, `in` and the collection. */
function lowerLoop(
  headerNode: GrammarNode,
  value: Expression,
  span: Span,
  outline: TokenOutline,
): ExpressionOfKind<'for'> {
  const inKeywordIndex = headerNode.children.findIndex((child) => child.type === 'in')
  const names = headerNode.children
    .slice(0, inKeywordIndex)
    .filter((child) => child.type === LEAF_SYMBOL)
    .map((child) => getIdentifierAtOffset(child.from, outline))
  const collection = lowerExpression(headerNode.children[inKeywordIndex + 1]!, outline)
  return { kind: 'for', ...span, valueName: names.pop()!, keyName: names[0], collection, value, isGrouped: false }
}

function lowerTemplateParts(nodes: GrammarNodeList, outline: TokenOutline): Expression[] {
  return nodes.flatMap((node) => {
    if (node.type === TEMPLATE_TEXT_SYMBOL) return lowerExpression(node, outline)
    if (node.type === 'template_directive') return lowerDirective(node.children[0]!, outline)
    if (node.type !== 'template_interpolation') return []
    const inner = lowerOperands(node.children, outline)[0]
    if (!inner) throw new HclSyntaxError('An interpolation is empty', getGrammarNodeSpan(node, outline).start)
    return inner
  })
}

function lowerDirective(node: GrammarNode, outline: TokenOutline): Expression {
  const { children } = node
  const span = getGrammarNodeSpan(node, outline)
  const lastIndex = children.length - 1
  const lowerDirectiveBody = (openIndex: number, closeIndex: number): Expression => {
    const start = getGrammarNodeSpan(children[openIndex]!, outline).end
    const end = Math.max(start, getGrammarNodeSpan(children[closeIndex]!, outline).start)
    // The empty literal forces a lone interpolation to be converted to a string.
    const parts = [
      ...lowerTemplateParts(children.slice(openIndex + 1, closeIndex), outline),
      createLiteralNode('', end, end),
    ]
    return { kind: 'template', start, end, parts }
  }
  if (node.type === 'template_for') {
    return {
      kind: 'join',
      ...span,
      fragments: lowerLoop(children[0]!, lowerDirectiveBody(0, lastIndex), span, outline),
    }
  }
  const elseIndex = children.findIndex((child) => child.type === 'template_else_intro')
  const trueBranchEnd = elseIndex < 0 ? lastIndex : elseIndex
  const condition = lowerOperands(children[0]!.children, outline)[0]!
  return {
    kind: 'conditional',
    ...span,
    condition,
    whenTrue: lowerDirectiveBody(0, trueBranchEnd),
    whenFalse: lowerDirectiveBody(trueBranchEnd, lastIndex),
  }
}
