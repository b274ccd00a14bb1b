import { parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import type { Body, Expression, SourceFile } from '../../hcl/syntax.ts'
import { memoizeRecursive } from '../../memoize.ts'
import type { AttributeAssignment, MergedBlock, ModuleNode, Resource } from '../../workspace/model.ts'
import { getGeneratedBlockType, getMergedAttribute, isRepeatedBlock } from '../../workspace/modules/module-queries.ts'
import {
  createCollectionFlow,
  createIteratorFlow,
  type FlowContext,
  getKeysFlow,
  traceValueFlow,
  type ValueFlow,
  weakenFlow,
  withBoundFlow,
} from './value-flow.ts'

interface TracerOptions extends Pick<FlowContext, 'recordComparison' | 'recordOutputAccess'> {
  /** Whether the outputs of `node` are origins, instead of being traced into its module. */
  isOriginCall?(node: ModuleNode): boolean
}

/** Receives the flow of the argument at `path`, or of the number of blocks at `path`. */
type FlowVisitor = (path: string[], flow: ValueFlow) => void

export function getResourceAddress({ address }: ModuleNode, resource: Resource): string {
  return address ? `${address}.${resource.address}` : resource.address
}

/** Traces the expressions of a module tree to the variables of its top module and to its resources. */
export class ValueFlowTracer {
  private readonly options: TracerOptions
  private readonly flowsByNode = new Map<ModuleNode, Map<Expression | Resource, ValueFlow>>()

  constructor(options: TracerOptions = {}) {
    this.options = options
  }

  /** `block` is the resource or module call whose `each` is in scope. */
  traceAssignment(node: ModuleNode, assignment: AttributeAssignment | undefined, block?: MergedBlock): ValueFlow {
    if (!assignment) return []
    const { value } = assignment.attribute
    return this.memoizeFlow(node, value, () => traceValueFlow(value, this.createContext(node, assignment.file, block)))
  }

  traceOutput(node: ModuleNode, name: string): ValueFlow {
    const output = node.module.outputs.get(name)
    return this.traceAssignment(node, output && getMergedAttribute(output, 'value'))
  }

  /** Returns what determines the instances of `block`, including the calls that lead to `node`. */
  traceRepetition(node: ModuleNode, block: MergedBlock): ValueFlow {
    return [
      ...weakenFlow(this.traceAssignment(node, getMergedAttribute(block, 'count')), 'control'),
      ...getKeysFlow(this.traceAssignment(node, getMergedAttribute(block, 'for_each'))),
      ...(node.caller ? this.traceRepetition(node.caller.node, node.caller.call) : []),
    ]
  }

  visitBlock(node: ModuleNode, block: MergedBlock, visit: FlowVisitor): void {
    const visitBody = ({ attributes, blocks }: Body, path: string[], context: FlowContext): void => {
      for (const { name, value } of attributes) visit([...path, name], traceValueFlow(value, context))
      for (const nestedBlock of blocks) {
        const blockPath = [...path, getGeneratedBlockType(nestedBlock)]
        const dynamic = parseDynamicBlock(nestedBlock)
        if (!dynamic) {
          visitBody(nestedBlock.body, blockPath, context)
          continue
        }
        const collection = traceValueFlow(dynamic.forEach, context)
        visit(blockPath, getKeysFlow(collection))
        const contentContext = withBoundFlow(context, dynamic.iteratorName, createIteratorFlow(collection))
        visitBody(dynamic.content.body, blockPath, contentContext)
      }
    }
    for (const declaration of block.declarations)
      visitBody(declaration.block.body, [], this.createContext(node, declaration.file, block))
  }

  private memoizeFlow(node: ModuleNode, key: Expression | Resource, computeFlow: () => ValueFlow): ValueFlow {
    return memoizeRecursive(this.flowsByNode.getOrInsert(node, new Map()), key, [], computeFlow)
  }

  private createContext(node: ModuleNode, file: SourceFile, block?: MergedBlock): FlowContext {
    const names = new Map<string, ValueFlow>()
    const forEach = block && getMergedAttribute(block, 'for_each')
    if (forEach) names.set('each', createIteratorFlow(this.traceAssignment(node, forEach)))
    return { ...this.options, file, names, resolveReference: (reference) => this.resolveReference(node, reference) }
  }

  private resolveReference(node: ModuleNode, reference: string[]): ValueFlow | undefined {
    const { module, caller, children } = node
    const [root, name = ''] = reference
    if (root === 'local') return this.traceAssignment(node, module.locals.get(name))
    if (root === 'var')
      return caller
        ? this.traceAssignment(caller.node, getMergedAttribute(caller.call, name), caller.call)
        : [{ kind: 'input', path: [name], dependency: 'value' }]
    const child = root === 'module' ? children.get(name) : undefined
    if (child) return wrapInstances(child.caller!.call, this.traceCall(child))
    const resource = module.resources.get(reference.join('.'))
    return resource && wrapInstances(resource, this.traceResource(node, resource))
  }

  private traceCall(node: ModuleNode): ValueFlow {
    if (this.options.isOriginCall?.(node)) return [{ kind: 'call', path: [], dependency: 'value' }]
    const names = [...node.module.outputs.keys()]
    return [{ kind: 'record', names, getField: (name) => this.traceOutput(node, name) }]
  }

  /** The arguments of a data source select its result. Those of a managed resource are compared where they are set. */
  private traceResource(node: ModuleNode, resource: Resource): ValueFlow {
    return this.memoizeFlow(node, resource, () => {
      const argumentFlows: ValueFlow[] = []
      if (resource.mode !== 'managed') this.visitBlock(node, resource, (_path, flow) => argumentFlows.push(flow))
      const origin = { kind: 'resource', path: [getResourceAddress(node, resource)], dependency: 'value' } as const
      return [origin, ...weakenFlow(argumentFlows.flat(), 'control')]
    })
  }
}

function wrapInstances(block: MergedBlock, instanceFlow: ValueFlow): ValueFlow {
  return isRepeatedBlock(block) ? createCollectionFlow(instanceFlow) : instanceFlow
}
