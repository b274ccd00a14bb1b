import { evaluateNamedValue, inferExpressionType } from '../../hcl/evaluator/evaluate.ts'
import type { ValueObject, ValueType } from '../../hcl/evaluator/value.ts'
import type { ModuleInstance } from '../../workspace/instances/module-instance.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { AttributeAssignment, Environment, ModuleNode, Root } from '../../workspace/model.ts'
import { CALL_META_ARGUMENTS } from '../../workspace/modules/module-queries.ts'
import { findCallAssignment, findModuleNode } from '../../workspace/modules/remote-nodes.ts'
import type { InstanceAddressStep } from '../../workspace/state/deployed-objects.ts'

/** One instance of a module call in one environment. */
export interface CallInstance {
  /** Empty for a Terragrunt unit. */
  steps: InstanceAddressStep[]
  /** False for the stand-in of a call that has no instance. */
  exists: boolean
  /** The values as the caller passes them, before their conversion to the types of the variables. */
  inputs: ValueObject
  getInputType(name: string): ValueType | undefined
}

export function getCallNode(root: Root, address: string): ModuleNode {
  return findModuleNode(root, address)!
}

export function findInputAssignment(root: Root, address: string, name: string): AttributeAssignment | undefined {
  return findCallAssignment(root, getCallNode(root, address), name)
}

export function getTopModuleInstance(instance: ModuleInstance): ModuleInstance {
  return instance.caller ? getTopModuleInstance(instance.caller.moduleInstance) : instance
}

/** Lists the instances of `node`. Unlike those of `listModuleInstances`, their values use the state of `environment`. */
export function listDeployedModuleInstances(root: Root, environment: Environment, node: ModuleNode): ModuleInstance[] {
  const { caller } = node
  // The list always has an element: a root without a provider block gets an implicit one.
  if (!caller) return [getTopModuleInstance(listResourceInstances(root, environment)[0]!.moduleInstance)]
  return listDeployedModuleInstances(root, environment, caller.node).flatMap((parent) =>
    parent.getExpansion(caller.call).repetitions.map((repetition) => parent.getChildInstance(node, repetition)),
  )
}

export function listCallInstances(root: Root, environment: Environment, address: string): CallInstance[] {
  const node = getCallNode(root, address)
  if (!node.caller) {
    const inputs = Object.fromEntries(environment.variables.entries().map(([name, { value }]) => [name, value]))
    return [{ steps: [], exists: true, inputs, getInputType: () => undefined }]
  }
  const expressions = new Map(
    node.caller.call.declarations
      .flatMap(({ block }) => block.body.attributes)
      .filter(({ name }) => !CALL_META_ARGUMENTS.has(name))
      .map(({ name, value }) => [name, value]),
  )
  return listDeployedModuleInstances(root, environment, node).map(({ steps, exists, caller }) => ({
    steps,
    exists: exists !== false,
    inputs: Object.fromEntries(
      expressions.entries().map(([name, expression]) => [name, evaluateNamedValue(expression, caller!.scope)]),
    ),
    getInputType: (name) => inferExpressionType(expressions.get(name)!, caller!.scope),
  }))
}
