import { parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import type { Body, Expression, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import { memoizeRecursive } from '../../memoize.ts'
import type { AttributeAssignment, MergedBlock, Module, Root } from '../../workspace/model.ts'
import {
  getMergedAttribute,
  listModuleNodes,
  listTopLevelBlocks,
  listUniqueModules,
} from '../../workspace/modules/module-queries.ts'
import { getRelativePathSegments } from '../file-change.ts'
import {
  type AbstractValue,
  createValueUnion,
  getKeysOfAbstractValue,
  getElementsOfAbstractValue,
  isTracedLiteral,
  listNestedVariants,
  markUntracedUse,
  OPAQUE_VALUE,
} from './abstract-value.ts'
import { type LiteralTraceContext, traceExpressionLiterals, withTraceVariableBinding } from './trace.ts'

/** The data flow of a root's string literals. All calls of a module are merged, since they share its source. */
export class LiteralFlowGraph {
  private readonly root: Root
  private readonly valueCache = new Map<Expression | MergedBlock, AbstractValue>()
  private readonly resourceArguments = new Map<string, { name: string; value: AbstractValue }>()

  constructor(root: Root) {
    this.root = root
    for (const module of listUniqueModules(root.tree)) this.visitModule(module)
  }

  /** Returns the name and abstract value of the azurerm argument that `expression` is assigned to. */
  findArgument(file: SourceFile, expression: Expression): { name: string; value: AbstractValue } | undefined {
    return this.resourceArguments.get(`${expression.start} ${file.path}`)
  }

  private visitModule(module: Module): void {
    for (const name of module.locals.keys()) this.resolveNamedValue(module, 'local', name)
    for (const resource of module.resources.values())
      for (const { file, block } of resource.declarations)
        this.visitBody(block.body, this.createBlockContext(module, resource, file), resource.subject !== undefined)
    for (const call of module.calls.values()) {
      const isRead = listModuleNodes(this.root.tree).some(({ caller }) => caller?.call === call)
      for (const { file, block } of call.declarations)
        for (const attribute of block.body.attributes) {
          const value = this.traceAssignment({ file, attribute }, () => this.createBlockContext(module, call, file))
          if (!isRead && attribute.name !== 'for_each') markUntracedUse(value)
        }
    }
    for (const { file, block } of ['output', 'check', 'import'].flatMap((type) => listTopLevelBlocks(module, type)))
      this.visitBody(block.body, this.createModuleContext(module, file), false)
    for (const { file, block } of listTopLevelBlocks(module, 'variable'))
      for (const { body } of block.body.blocks) {
        const [condition, message] = ['condition', 'error_message'].map((name) => findBodyAttribute(body, name))
        const validation = { message: message && { file, attribute: message } }
        if (condition)
          markUntracedUse(
            traceExpressionLiterals(condition.value, { ...this.createModuleContext(module, file), validation }),
          )
      }
  }

  private visitBody(body: Body, context: LiteralTraceContext, isAzurerm: boolean): void {
    for (const { name, value: expression } of body.attributes) {
      if (name === 'for_each' && this.valueCache.has(expression)) continue
      const value = traceExpressionLiterals(expression, context)
      const variants = listNestedVariants(value)
      // Maps such as tags contain arbitrary user strings, not enum values.
      if (!isAzurerm || variants.some(({ kind }) => kind === 'record' || kind === 'map')) markUntracedUse(value)
      else {
        for (const literal of variants.filter(isTracedLiteral)) literal.arguments.add(name)
        this.resourceArguments.set(`${expression.start} ${context.file.path}`, { name, value })
      }
    }
    for (const block of body.blocks) {
      const dynamic = parseDynamicBlock(block)
      const blockContext = dynamic
        ? withTraceVariableBinding(
            context,
            dynamic.iteratorName,
            createIteratorValue(traceExpressionLiterals(dynamic.forEach, context)),
          )
        : context
      this.visitBody((dynamic?.content ?? block).body, blockContext, isAzurerm)
    }
  }

  private createModuleContext(module: Module, file: SourceFile): LiteralTraceContext {
    const isEditable = module.installedFrom === undefined
    return {
      file,
      isEditable,
      names: new Map(),
      resolveNamedValue: (root, name) => this.resolveNamedValue(module, root, name),
    }
  }

  private createBlockContext(module: Module, declared: MergedBlock, file: SourceFile): LiteralTraceContext {
    const forEach = getMergedAttribute(declared, 'for_each')
    if (!forEach) return this.createModuleContext(module, file)
    const collection = this.traceAssignment(forEach, () => this.createModuleContext(module, forEach.file))
    // The keys are part of the addresses in state.
    markUntracedUse(getKeysOfAbstractValue(collection))
    return withTraceVariableBinding(this.createModuleContext(module, file), 'each', createIteratorValue(collection))
  }

  private resolveNamedValue(module: Module, root: 'var' | 'local', name: string): AbstractValue {
    const local = root === 'local' && module.locals.get(name)
    if (local) return this.traceAssignment(local, () => this.createModuleContext(module, local.file))
    const variable = root === 'var' && module.variables.get(name)
    return variable ? this.memoizeValue(variable, () => this.traceVariable(module, variable)) : OPAQUE_VALUE
  }

  private traceVariable(module: Module, variable: MergedBlock): AbstractValue {
    const [defaultValue, type] = ['default', 'type'].map((name) => getMergedAttribute(variable, name))
    const passedValues = listModuleNodes(this.root.tree).flatMap(({ module: calledModule, caller }) => {
      if (calledModule !== module) return []
      if (!caller) return this.traceRootVariable(variable.name, defaultValue !== undefined)
      const argument = getMergedAttribute(caller.call, variable.name)
      return argument
        ? this.traceAssignment(argument, () => this.createBlockContext(caller.node.module, caller.call, argument.file))
        : []
    })
    return createValueUnion([
      passedValues,
      defaultValue
        ? traceExpressionLiterals(defaultValue.attribute.value, this.createModuleContext(module, defaultValue.file))
        : [],
      type ? traceOptionalDefaults(type.attribute.value, this.createModuleContext(module, type.file)) : [],
    ])
  }

  /** Returns the values of the root variable `name` in every environment and variable file. */
  private traceRootVariable(name: string, hasDefault: boolean): AbstractValue {
    const { environments, directory } = this.root
    const traceFileAssignment = ({ file, attribute }: AttributeAssignment): AbstractValue =>
      this.traceAssignment({ file, attribute }, () => {
        // A file outside `directory` may be shared with other roots, or be outside the repository.
        const isEditable = getRelativePathSegments(directory, file.path) !== undefined
        return { file, isEditable, names: new Map(), resolveNamedValue: () => OPAQUE_VALUE }
      })
    const environmentValues = environments.flatMap(({ variables }) => {
      const variableInput = variables.get(name)
      if (variableInput) return variableInput.assignment ? traceFileAssignment(variableInput.assignment) : OPAQUE_VALUE
      return hasDefault ? [] : OPAQUE_VALUE
    })
    const fileValues = this.root.listVariableFiles().flatMap((file) => {
      const attribute = findBodyAttribute(file.body, name)
      return attribute ? traceFileAssignment({ file, attribute }) : []
    })
    return createValueUnion([environmentValues, fileValues])
  }

  private traceAssignment(
    { attribute: { value } }: AttributeAssignment,
    createContext: () => LiteralTraceContext,
  ): AbstractValue {
    return this.memoizeValue(value, () => traceExpressionLiterals(value, createContext()))
  }

  private memoizeValue(key: Expression | MergedBlock, computeValue: () => AbstractValue): AbstractValue {
    return memoizeRecursive(this.valueCache, key, OPAQUE_VALUE, computeValue)
  }
}

function createIteratorValue(collection: AbstractValue): AbstractValue {
  return [
    {
      kind: 'record',
      fields: new Map(
        Object.entries({ key: getKeysOfAbstractValue(collection), value: getElementsOfAbstractValue(collection) }),
      ),
    },
  ]
}

/** Returns the defaults that `optional(type, default)` supplies within `type`. */
function traceOptionalDefaults(type: Expression | undefined, context: LiteralTraceContext): AbstractValue {
  if (type?.kind === 'object') {
    const fields = type.items.map(
      ({ key, value }) => [getLiteralString(key) ?? '', traceOptionalDefaults(value, context)] as const,
    )
    return [{ kind: 'record', fields: new Map(fields) }]
  }
  if (type?.kind !== 'call') return []
  const [elementType, defaultValue] = type.args
  const members = traceOptionalDefaults(elementType, context)
  if (type.name === 'optional')
    return createValueUnion([members, defaultValue ? traceExpressionLiterals(defaultValue, context) : []])
  return type.name === 'object' ? members : [{ kind: type.name === 'map' ? 'map' : 'list', members }]
}
