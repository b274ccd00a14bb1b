// Finds the errors that Terraform reports for the values of one environment.
import { evaluateExpression, inferExpressionType } from '../../hcl/evaluator/evaluate.ts'
import { runWithEvaluationBudget } from '../../hcl/evaluator/failure.ts'
import { isConvertible, isTypeConvertible } from '../../hcl/evaluator/types/is-convertible.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { type Scope, Unknown, type Value, type ValueType } from '../../hcl/evaluator/value.ts'
import type { Expression, HclAttribute } from '../../hcl/syntax.ts'
import { findBodyAttribute, walkBody } from '../../hcl/walk.ts'
import { ModuleInstance } from '../../workspace/instances/module-instance.ts'
import { expandNestedBlock } from '../../workspace/instances/resource-value.ts'
import type { AttributeAssignment, Environment, MergedBlock, ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute, getMergedBoolean, getMergedNestedBlocks } from '../../workspace/modules/module-queries.ts'
import { evaluateConstantAssignment, getDeclaredType } from '../../workspace/variables/variable-value.ts'
import type { ConfigurationError } from './configuration-error.ts'
import { listEvaluatedArguments, listNestedBlocks, toMergedBlock } from './evaluated-arguments.ts'

const REPETITION_ARGUMENTS = ['count', 'for_each']

export interface ValueCheck {
  errors: ConfigurationError[]
  /** The arguments that may fail once their unknown values are known. */
  undecidedArguments: Set<HclAttribute>
}

function evaluateCan(expression: Expression, scope: Scope): Value {
  const { start, end } = expression
  return evaluateExpression({ kind: 'call', name: 'can', args: [expression], expandsLast: false, start, end }, scope)
}

/** An unknown `input` has the type of its expression, if `callerScope` declares one. */
function acceptsInput(type: ValueType, input: Value, { attribute }: AttributeAssignment, callerScope?: Scope): boolean {
  if (!isConvertible(input, type)) return false
  if (!callerScope || isWhollyKnown(input)) return true
  const checkType = (): Value => isTypeConvertible(inferExpressionType(attribute.value, callerScope), type)
  return runWithEvaluationBudget(checkType, attribute, undefined) !== false
}

function checkModuleInstance(
  instance: ModuleInstance,
  result: ValueCheck,
  selectedBlocks?: ReadonlySet<MergedBlock>,
): void {
  const { node, expansionContext } = instance
  const addError = (message: string, { file, attribute }: AttributeAssignment, fileNode = node): void => {
    // A block that may have no instance may never be evaluated.
    const conditionalIn = instance.exists === true ? undefined : attribute
    if (conditionalIn) result.undecidedArguments.add(attribute)
    const environment = expansionContext.environment.name
    result.errors.push({ message, file, span: attribute, node: fileNode, environment, conditionalIn })
  }

  function checkArgument(label: string, assignment: AttributeAssignment, scope: Scope): void {
    const { attribute } = assignment
    if (attribute.value.kind === 'literal' || attribute.name === 'depends_on') return
    const canEvaluate = evaluateCan(attribute.value, scope)
    if (canEvaluate === false) addError(`The expression of ${label}.${attribute.name} fails`, assignment)
    else if (canEvaluate !== true) result.undecidedArguments.add(attribute)
  }

  function markUndecided({ declarations }: MergedBlock): void {
    for (const { block } of declarations) walkBody(block.body, (attribute) => result.undecidedArguments.add(attribute))
  }

  function checkConditions(parent: MergedBlock, type: string, label: string, scope: Scope): void {
    for (const { file, block } of getMergedNestedBlocks(parent, type)) {
      const attribute = findBodyAttribute(block.body, 'condition')
      if (attribute && evaluateExpression(attribute.value, scope) === false)
        addError(`A ${type} of ${label} is false`, { file, attribute })
    }
  }

  function checkBody(label: string, mergedBlock: MergedBlock, scope: Scope): void {
    for (const assignment of listEvaluatedArguments(mergedBlock))
      if (!REPETITION_ARGUMENTS.includes(assignment.attribute.name)) checkArgument(label, assignment, scope)
    checkConditions(mergedBlock, 'precondition', label, scope)
    for (const declaration of listNestedBlocks(mergedBlock)) {
      const { type, labels } = declaration.block
      const nestedBlock = toMergedBlock(declaration)
      if (type === 'lifecycle') checkConditions(nestedBlock, 'precondition', label, scope)
      // A plan does not evaluate these, or only the `condition`.
      if (['lifecycle', 'precondition', 'provisioner', 'connection'].includes(type)) continue
      const nestedLabel = `${label}.${labels[0] ?? type}`
      const forEach = type === 'dynamic' ? getMergedAttribute(nestedBlock, 'for_each') : undefined
      if (forEach) checkArgument(nestedLabel, forEach, scope)
      const blocks = expandNestedBlock(declaration, scope)
      if (blocks instanceof Unknown) markUndecided(nestedBlock)
      else for (const block of blocks) checkBody(nestedLabel, toMergedBlock(block.declaration), block.scope)
    }
  }

  function checkRepeatedBlock(label: string, mergedBlock: MergedBlock): void {
    if (selectedBlocks && !selectedBlocks.has(mergedBlock)) return
    for (const assignment of REPETITION_ARGUMENTS.flatMap((name) => getMergedAttribute(mergedBlock, name) ?? []))
      checkArgument(label, assignment, instance)
    const { exists, repetitions } = instance.getExpansion(mergedBlock)
    if (exists === true) for (const { scope } of repetitions) checkBody(label, mergedBlock, scope)
    else if (exists !== false) markUndecided(mergedBlock)
  }

  function checkVariable(variable: MergedBlock): void {
    const { name } = variable
    const label = node.caller ? `the input ${name} of module.${node.caller.call.name}` : `var.${name}`
    const type = getDeclaredType(variable)
    const defaultAssignment = getMergedAttribute(variable, 'default')
    if (type && defaultAssignment && !isConvertible(evaluateConstantAssignment(defaultAssignment), type))
      addError(`The default of var.${name} does not have its type`, defaultAssignment)
    const input = instance.evaluateInput(name)
    const assignment = node.caller
      ? getMergedAttribute(node.caller.call, name)
      : (expansionContext.environment.variables.get(name)?.assignment ?? getMergedAttribute(variable, 'type'))
    if (assignment && type && input !== undefined && !acceptsInput(type, input, assignment, instance.caller?.scope))
      addError(`The value of ${label} does not convert to its type`, assignment, node.caller?.node)
    if (assignment && input === null && !defaultAssignment && getMergedBoolean(variable, 'nullable') === false)
      addError(`The value of ${label} is null, which nullable = false forbids`, assignment, node.caller?.node)
    checkConditions(variable, 'validation', label, instance)
  }

  const { resources, calls, outputs, locals, variables } = node.module
  for (const resource of resources.values()) checkRepeatedBlock(resource.address, resource)
  if (!selectedBlocks) {
    for (const call of calls.values()) checkRepeatedBlock(`module.${call.name}`, call)
    for (const output of outputs.values()) checkBody(`output.${output.name}`, output, instance)
    for (const assignment of locals.values()) checkArgument('local', assignment, instance)
    for (const variable of variables.values()) checkVariable(variable)
  }
  for (const child of node.children.values()) {
    const { exists, repetitions } = instance.getExpansion(child.caller!.call)
    for (const repetition of exists === false ? [] : repetitions)
      checkModuleInstance(instance.getChildInstance(child, repetition), result, selectedBlocks)
  }
}

/**
 * Evaluates `selectedBlocks`, or else everything in `tree`. The attributes of resources are unknown: the provider
 * decides whether a block is a list or an object, adds attributes, and normalizes values such as `location`.
 */
export function checkValues(
  tree: ModuleNode,
  environments: Environment[],
  selectedBlocks?: ReadonlySet<MergedBlock>,
): ValueCheck {
  const result: ValueCheck = { errors: [], undecidedArguments: new Set() }
  // `listResourceInstances` enforces the instance limit.
  const context = { rootDirectory: tree.module.directory, hidesRuntimeValues: true, countInstance() {} }
  for (const environment of environments)
    checkModuleInstance(new ModuleInstance(tree, { ...context, environment }), result, selectedBlocks)
  return result
}
