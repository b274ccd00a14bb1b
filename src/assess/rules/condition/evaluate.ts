import { evaluateExpression } from '../../../hcl/evaluator/evaluate.ts'
import { applyBinaryOperator } from '../../../hcl/evaluator/operators.ts'
import { compareValueContents, mergeUnknowns } from '../../../hcl/evaluator/value-operations.ts'
import { type Scope, Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import type { Expression, ExpressionOfKind } from '../../../hcl/syntax.ts'
import type { MatrixFormula } from '../../../matrix/entries/model.ts'
import { parsePathReference } from '../../../matrix/entries/rule-paths.ts'
import type { BlockInstance } from '../../../rewrite/draft/block-instances.ts'
import type { ResourceDraft } from '../../model.ts'
import { CONDITION_FUNCTIONS, ConditionScope, toTruthValue, type TruthValue } from './scope.ts'

// In a condition null is false, whereas Terraform rejects it. Conditions also run for every block of every root, so
// logical operators, paths and matrix functions are compiled to closures once. Other nodes go to the HCL evaluator.

type CompiledCondition = (scope: Scope) => Value

function compileLogic({ operator, left, right }: ExpressionOfKind<'binary'>): CompiledCondition {
  const [evaluateLeft, evaluateRight] = [compileNode(left), compileNode(right)]
  const shortCircuitValue = operator === '||'
  return (scope) => {
    const leftValue = toTruthValue(evaluateLeft(scope))
    if (leftValue === shortCircuitValue) return shortCircuitValue
    const rightValue = toTruthValue(evaluateRight(scope))
    if (rightValue === shortCircuitValue || !(leftValue instanceof Unknown)) return rightValue
    return rightValue instanceof Unknown ? mergeUnknowns([leftValue, rightValue]) : leftValue
  }
}

function compilePath(node: ExpressionOfKind<'traversal'>): CompiledCondition | undefined {
  const reference = parsePathReference(node)
  if (!reference?.isPlain) return undefined
  const { root, path } = reference
  return (scope) => {
    const { value, used } = scope.resolve(root, path)
    return used === path.length ? value : evaluateExpression(node, scope)
  }
}

function tryCompileNode(node: Expression): CompiledCondition | undefined {
  if (node.kind === 'parentheses') return compileNode(node.inner)
  if (node.kind === 'traversal') return compilePath(node)
  if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||')) return compileLogic(node)
  if (node.kind === 'binary' && (node.operator === '==' || node.operator === '!=')) {
    const [evaluateLeft, evaluateRight] = [compileNode(node.left), compileNode(node.right)]
    return (scope) =>
      applyBinaryOperator(node.operator, evaluateLeft(scope), evaluateRight(scope), compareValueContents)
  }
  if (node.kind === 'unary' && node.operator === '!') {
    const evaluateOperand = compileNode(node.operand)
    return (scope) => {
      const truthValue = toTruthValue(evaluateOperand(scope))
      return truthValue instanceof Unknown ? truthValue : !truthValue
    }
  }
  if (node.kind === 'conditional') {
    const [evaluateTest, evaluateWhenTrue, evaluateWhenFalse] = [
      compileNode(node.condition),
      compileNode(node.whenTrue),
      compileNode(node.whenFalse),
    ]
    return (scope) => {
      const truthValue = toTruthValue(evaluateTest(scope))
      return truthValue instanceof Unknown
        ? evaluateExpression(node, scope)
        : truthValue
          ? evaluateWhenTrue(scope)
          : evaluateWhenFalse(scope)
    }
  }
  if (node.kind !== 'call' || !Object.hasOwn(CONDITION_FUNCTIONS, node.name)) return undefined
  const args = node.args.map(compileNode)
  return (scope) =>
    scope.call!(
      node.name,
      args.map((evaluateArgument) => evaluateArgument(scope)),
      node,
    )!
}

function compileNode(node: Expression): CompiledCondition {
  return tryCompileNode(node) ?? ((scope) => evaluateExpression(node, scope))
}

const compileFormula = ({ expression }: MatrixFormula): CompiledCondition => compileNode(expression)
const compiledConditions = new WeakMap<MatrixFormula, CompiledCondition>()

/** `scope` must provide every function of `CONDITION_FUNCTIONS`. */
export function evaluateConditionInScope(condition: MatrixFormula, scope: Scope): TruthValue {
  const compiledCondition = compiledConditions.getOrInsertComputed(condition, compileFormula)
  return toTruthValue(compiledCondition(scope))
}

export function evaluateCondition(
  condition: MatrixFormula | undefined,
  draft: ResourceDraft,
  blockInstance: BlockInstance,
): TruthValue {
  return !condition || evaluateConditionInScope(condition, new ConditionScope(draft, blockInstance))
}
