import { evaluateNamedValue, inferExpressionType } from '../../hcl/evaluator/evaluate.ts'
import { createUnsupportedUnknown } from '../../hcl/evaluator/failure.ts'
import { combineWithAnd } from '../../hcl/evaluator/logic.ts'
import { containsAnyType } from '../../hcl/evaluator/types/convert.ts'
import { ANY_TYPE, UNKNOWN_TYPE } from '../../hcl/evaluator/types/value-type.ts'
import { type Scope, Unknown, type Value, type ValueObject, type ValueType } from '../../hcl/evaluator/value.ts'
import { getRelativePath } from '../files/paths.ts'
import type { Environment, MergedBlock, ModuleCall, ModuleNode, Resource } from '../model.ts'
import { getMergedAttribute, getMergedBoolean } from '../modules/module-queries.ts'
import type { DeployedObjectFinder, InstanceAddressStep } from '../state/deployed-objects.ts'
import { getDeclaredType, resolveVariableValue } from '../variables/variable-value.ts'
import { printResourceAddress } from './address.ts'
import {
  buildExpansionValue,
  createSyntheticExpansion,
  expandRepetitions,
  type InstanceExpansion,
  type InstanceRepetition,
} from './expansion.ts'
import { LazyValueCache } from './lazy-value-cache.ts'
import { createResourceValue } from './resource-value.ts'
import { createComputedUnknown } from './unknowns.ts'

/** The context shared by all module instances of one root in one environment. */
export interface InstanceExpansionContext {
  environment: Environment
  rootDirectory: string
  /** Undefined if there is no state. */
  findDeployed?: DeployedObjectFinder
  /** If true, `path.cwd` and every attribute of a resource or data source evaluate to `Unknown`. */
  hidesRuntimeValues?: boolean
  /** Called for each created instance, so that expansion can be stopped at the instance limit. */
  countInstance(mergedBlock: MergedBlock): void
}

/** One instance of a module, and the scope of its expressions. Values are evaluated lazily. */
export class ModuleInstance implements Scope {
  readonly node: ModuleNode
  readonly expansionContext: InstanceExpansionContext
  readonly steps: InstanceAddressStep[]
  readonly exists: boolean | Unknown
  /** The calling module instance, and the scope in which the call's arguments are evaluated. */
  readonly caller?: { moduleInstance: ModuleInstance; scope: Scope }
  private readonly values = new LazyValueCache()
  private readonly expansions = new Map<MergedBlock, InstanceExpansion>()
  private readonly children = new Map<InstanceRepetition, ModuleInstance>()

  constructor(
    node: ModuleNode,
    expansionContext: InstanceExpansionContext,
    steps: InstanceAddressStep[] = [],
    exists: boolean | Unknown = true,
    caller?: { moduleInstance: ModuleInstance; scope: Scope },
  ) {
    this.node = node
    this.expansionContext = expansionContext
    this.steps = steps
    this.exists = exists
    this.caller = caller
  }

  resolve(root: string, names: readonly string[]): { value: Value; used: number } {
    const used = root === 'data' || root === 'ephemeral' ? 2 : 1
    const reference = [root, ...names.slice(0, used)].join('.')
    if (names.length < used) return { value: createUnsupportedUnknown(reference), used: names.length }
    return { value: this.values.get(reference, () => this.evaluateReference(root, names[0]!, reference)), used }
  }

  resolveType(root: string, name = ''): ValueType {
    const { variables, locals } = this.node.module
    const local = root === 'local' ? locals.get(name) : undefined
    if (local) return inferExpressionType(local.attribute.value, this)
    const variable = root === 'var' ? variables.get(name) : undefined
    if (!variable) return UNKNOWN_TYPE
    const type = getDeclaredType(variable) ?? ANY_TYPE
    if (type !== ANY_TYPE) return containsAnyType(type) ? UNKNOWN_TYPE : type
    const argument = this.caller && getMergedAttribute(this.node.caller!.call, name)
    if (argument) return inferExpressionType(argument.attribute.value, this.caller!.scope)
    return this.resolve(root, [name]).value === null ? ANY_TYPE : UNKNOWN_TYPE
  }

  getExpansion(mergedBlock: MergedBlock): InstanceExpansion {
    let expansion = this.expansions.get(mergedBlock)
    if (!expansion) {
      // This temporary entry is read only by a `count` or `for_each` that depends on its own block.
      this.expansions.set(
        mergedBlock,
        createSyntheticExpansion('map', createUnsupportedUnknown(mergedBlock.name), this),
      )
      try {
        expansion = expandRepetitions(mergedBlock, this)
      } finally {
        this.expansions.delete(mergedBlock)
      }
      this.expansions.set(mergedBlock, expansion)
    }
    return expansion
  }

  getAddressSteps(
    name: string,
    { key }: InstanceRepetition,
    { exists, shape }: InstanceExpansion,
  ): InstanceAddressStep[] {
    return [...this.steps, { name, key, isAnyKey: exists instanceof Unknown && shape !== 'single' }]
  }

  getChildInstance(node: ModuleNode, repetition: InstanceRepetition): ModuleInstance {
    return this.children.getOrInsertComputed(repetition, () => {
      const { call } = node.caller!
      const expansion = this.getExpansion(call)
      this.expansionContext.countInstance(call)
      const steps = this.getAddressSteps(`module.${call.name}`, repetition, expansion)
      const caller = { moduleInstance: this, scope: repetition.scope }
      return new ModuleInstance(
        node,
        this.expansionContext,
        steps,
        combineWithAnd(this.exists, expansion.exists),
        caller,
      )
    })
  }

  /** The value that the caller or the environment gives the variable `name`, before defaults and type conversion. */
  evaluateInput(name: string): Value | undefined {
    const { caller } = this
    if (!caller) return this.expansionContext.environment.variables.get(name)?.value
    const argument = getMergedAttribute(this.node.caller!.call, name)
    return argument && evaluateNamedValue(argument.attribute.value, caller.scope)
  }

  private evaluateReference(root: string, name: string, reference: string): Value {
    const { variables, locals, calls, resources } = this.node.module
    const evaluateIfDeclared = <Item>(item: Item | undefined, evaluateItem: (item: Item) => Value): Value =>
      item === undefined ? createUnsupportedUnknown(reference) : evaluateItem(item)
    switch (root) {
      case 'var':
        return evaluateIfDeclared(variables.get(name), (variable) => this.evaluateVariable(variable))
      case 'local':
        return evaluateIfDeclared(locals.get(name), ({ attribute }) => evaluateNamedValue(attribute.value, this))
      case 'module':
        return evaluateIfDeclared(calls.get(name), (call) => this.evaluateModuleCall(call))
      case 'path':
      case 'terraform':
      case 'tofu':
        return this.evaluateBuiltIn(reference)
      default:
        return evaluateIfDeclared(resources.get(reference), (resource) => this.evaluateResource(resource))
    }
  }

  private evaluateBuiltIn(reference: string): Value {
    const { rootDirectory, environment, hidesRuntimeValues } = this.expansionContext
    if (reference === 'path.root') return '.'
    if (reference === 'path.cwd' && !hidesRuntimeValues) return rootDirectory
    if (reference === 'path.module') return getRelativePath(rootDirectory, this.node.module.directory)
    if (!reference.endsWith('.workspace')) return createUnsupportedUnknown(reference)
    return environment.workspace ?? new Unknown(createUnsupportedUnknown(reference).causes, { isNotNull: true })
  }

  private evaluateVariable(variable: MergedBlock): Value {
    const { environment } = this.expansionContext
    if (
      environment.hidesSensitive &&
      (getMergedBoolean(variable, 'sensitive') || getMergedBoolean(variable, 'ephemeral'))
    ) {
      return createUnsupportedUnknown(`var.${variable.name}`)
    }
    return resolveVariableValue(variable, this.evaluateInput(variable.name))
  }

  private evaluateModuleCall(call: ModuleCall): Value {
    const node = this.node.children.get(call.name)
    if (!node) return createComputedUnknown(`module.${call.name}`)
    return buildExpansionValue(this.getExpansion(call), (repetition) =>
      this.getChildInstance(node, repetition).createOutputsObject(),
    )
  }

  /** Each output is a lazy getter, so that two modules may reference each other's outputs without a cycle. */
  private createOutputsObject(): ValueObject {
    const outputs: ValueObject = {}
    for (const output of this.node.module.outputs.values()) {
      const getValue = (): Value => this.values.get(`output ${output.name}`, () => this.evaluateOutput(output))
      Object.defineProperty(outputs, output.name, { get: getValue, enumerable: true })
    }
    return outputs
  }

  private evaluateOutput(output: MergedBlock): Value {
    const value = getMergedAttribute(output, 'value')
    const isHidden = this.expansionContext.environment.hidesSensitive && getMergedBoolean(output, 'sensitive')
    return value && !isHidden
      ? evaluateNamedValue(value.attribute.value, this)
      : createUnsupportedUnknown(`${this.node.address}.${output.name}`)
  }

  private evaluateResource(resource: Resource): Value {
    const expansion = this.getExpansion(resource)
    return buildExpansionValue(expansion, (repetition) => {
      const steps = this.getAddressSteps(resource.address, repetition, expansion)
      const address = printResourceAddress(steps)
      if (this.expansionContext.hidesRuntimeValues)
        return createResourceValue(address, { name: resource.name, declarations: [] }, repetition.scope)
      const isOneInstance = !steps.some(({ isAnyKey }) => isAnyKey)
      const stateAttributes = isOneInstance ? this.expansionContext.findDeployed?.(steps)[0] : undefined
      const { subject } = resource
      const getType = (path: string[]): ValueType | undefined =>
        subject ? this.node.getAttributeType?.(subject, path) : undefined
      return createResourceValue(address, resource, repetition.scope, stateAttributes, getType)
    })
  }
}
