import { UserError } from '../../errors.ts'
import { parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import type { Body, Expression, SourceFile, TraversalStep } from '../../hcl/syntax.ts'
import { memoizeRecursive } from '../../memoize.ts'
import type { MergedBlock, ModuleCall, ModuleNode, Resource, Root, TestFile } from '../model.ts'
import { getMergedAttribute, isRepeatedBlock } from '../modules/module-queries.ts'
import {
  bindReferenceFlow,
  bindIteratorFlow,
  markFlowAsUntraced,
  createCollectionFlow,
  createRecordFlow,
  EMPTY_FLOW,
  isEmptyOrUntracked,
  UNTRACKED_FLOW,
} from './flow.ts'
import type { FlowConsumer, ReferenceFlow, ReferenceTrace, TraceContext } from './model.ts'
import { traceExpression } from './trace-expression.ts'
import { getStepAttributeName } from './traversal.ts'
import { convertFlowToType } from './type-conversion.ts'

/** Arguments that list addresses and read no value. */
const ADDRESS_ARGUMENTS = new Set(['depends_on', 'ignore_changes'])

const REPETITION_ARGUMENTS = ['count', 'for_each']

/** What the tracers of one root share. */
interface RootTraceContext extends Pick<TraceContext, 'traceTemplateCall'> {
  root: Root
  trace: ReferenceTrace
}

/** Traces attribute references through one call of a module. */
export class ModuleTracer {
  private readonly node: ModuleNode
  private readonly rootContext: RootTraceContext
  private readonly caller?: { tracer: ModuleTracer; call: ModuleCall }
  private readonly flows = new Map<Expression | MergedBlock, ReferenceFlow>()
  private readonly children = new Map<string, ModuleTracer>()

  constructor(node: ModuleNode, rootContext: RootTraceContext, caller?: { tracer: ModuleTracer; call: ModuleCall }) {
    this.node = node
    this.rootContext = rootContext
    this.caller = caller
    for (const [name, child] of node.children)
      this.children.set(
        name,
        new ModuleTracer(child, rootContext, child.caller && { tracer: this, call: child.caller.call }),
      )
  }

  /** Records every attribute reference in this module and its child modules. */
  traceAll(): void {
    const { locals, resources, calls, outputs, variables, files } = this.node.module
    for (const name of locals.keys()) this.traceLocal(name)
    for (const variable of variables.values()) this.traceVariable(variable)
    for (const resource of resources.values()) this.traceDeclaration(resource, false, resource)
    for (const call of calls.values()) this.traceDeclaration(call, this.children.has(call.name))
    for (const output of outputs.values()) this.traceDeclaration(output, this.caller !== undefined)
    for (const file of files)
      for (const block of file.body.blocks) {
        const isStandalone = block.type === 'check' || block.type === 'import'
        if (isStandalone) this.traceBody(block.body, this.createFileContext(file))
        if (block.type === 'variable')
          for (const validation of block.body.blocks) this.traceBody(validation.body, this.createFileContext(file))
      }
    for (const testFile of this.rootContext.root.loadTestFiles(this.node.module)) {
      if (testFile instanceof UserError) {
        const flow = [...resources.values()].flatMap((resource) =>
          resource.subject && resource.mode !== 'provider' ? this.createInstanceFlow(resource) : [],
        )
        this.rootContext.trace.unreadFiles.push({ error: testFile, flow: [...flow, ...this.createOutputsFlow()] })
      } else this.traceTestFile(testFile)
    }
    for (const child of this.children.values()) child.traceAll()
  }

  /** Any block may read `run.NAME.OUTPUT`. Only the assertions of `runs` may read this module's objects. */
  private traceTestFile({ file, runs }: TestFile): void {
    const outputs = this.createOutputsFlow()
    const runFlow = createRecordFlow(new Map(runs.map(({ labels }) => [labels[0] ?? '', outputs])))
    const runContext = bindReferenceFlow(this.createFileContext(file), 'run', runFlow)
    const moduleContext = bindReferenceFlow(runContext, 'output', outputs)
    const outerContext = { ...runContext, isOutsideModule: true, resolve: resolveUntracked }
    for (const parent of file.body.blocks)
      for (const { type, body } of parent.type === 'run' ? parent.body.blocks : [parent])
        this.traceBody(body, type === 'assert' && runs.includes(parent) ? moduleContext : outerContext)
  }

  /** Returns the flow of the argument `name` of the top-level block `declaration`. */
  traceArgument(declaration: MergedBlock, name: string): ReferenceFlow {
    const assignment = getMergedAttribute(declaration, name)
    if (!assignment) return EMPTY_FLOW
    const { file, attribute } = assignment
    return this.memoizeFlow(attribute.value, () =>
      traceExpression(
        attribute.value,
        name === 'for_each' ? this.createFileContext(file) : this.createBlockContext(declaration, file),
      ),
    )
  }

  private traceDeclaration(declaration: MergedBlock, isPassedOn: boolean, resource?: Resource): void {
    for (const { file, block } of declaration.declarations) {
      const context = this.createBlockContext(declaration, file)
      for (const { name, value } of block.body.attributes) {
        if (value.kind === 'literal' || ADDRESS_ARGUMENTS.has(name)) continue
        const flow = this.memoizeFlow(value, () => traceExpression(value, context))
        const consumer = { expression: value, context, flow }
        if (isPassedOn) markFlowAsUntraced(flow)
        else this.consumeFlow(resource?.subject ? { ...consumer, resource, argument: name } : consumer)
      }
      if (block.body.blocks.length > 0)
        this.traceBlocks(
          block.body,
          bindReferenceFlow(context, 'self', resource ? this.createInstanceFlow(resource) : UNTRACKED_FLOW),
        )
    }
  }

  private consumeFlow(consumer: FlowConsumer): void {
    if (isEmptyOrUntracked(consumer.flow)) return
    markFlowAsUntraced(consumer.flow)
    this.rootContext.trace.consumers.push(consumer)
  }

  private traceBody(body: Body, context: TraceContext): void {
    for (const { name, value } of body.attributes) {
      if (ADDRESS_ARGUMENTS.has(name)) continue
      this.consumeFlow({
        expression: value,
        context,
        flow: traceExpression(value, name === 'replace_triggered_by' ? { ...context, isReferenceOnly: true } : context),
      })
    }
    this.traceBlocks(body, context)
  }

  private traceBlocks(parent: Body, context: TraceContext): void {
    for (const block of parent.blocks) {
      const dynamic = parseDynamicBlock(block)
      if (!dynamic) this.traceBody(block.body, context)
      else
        this.traceBody(
          dynamic.content.body,
          bindIteratorFlow(context, dynamic.iteratorName, traceExpression(dynamic.forEach, context)),
        )
    }
  }

  private createFileContext(file: SourceFile): TraceContext {
    return {
      node: this.node,
      file,
      bindings: undefined,
      isGuarded: false,
      resolve: this.resolve,
      traceTemplateCall: this.rootContext.traceTemplateCall,
      references: this.rootContext.trace.references,
      consumers: this.rootContext.trace.consumers,
    }
  }

  private createBlockContext(declaration: MergedBlock, file: SourceFile): TraceContext {
    const context = { ...this.createFileContext(file), declaration }
    if (getMergedAttribute(declaration, 'for_each'))
      return bindIteratorFlow(context, 'each', this.traceArgument(declaration, 'for_each'))
    return getMergedAttribute(declaration, 'count') ? bindReferenceFlow(context, 'count', UNTRACKED_FLOW) : context
  }

  private readonly resolve = (
    root: string,
    steps: readonly TraversalStep[],
  ): { flow: ReferenceFlow; usedStepCount: number } => {
    const { resources, variables } = this.node.module
    const name = (steps[0] && getStepAttributeName(steps[0])) ?? ''
    if (root === 'local') return { flow: this.traceLocal(name), usedStepCount: 1 }
    if (root === 'var') return { flow: this.traceVariable(variables.get(name)), usedStepCount: 1 }
    if (root === 'module') return { flow: this.children.get(name)?.traceOutputs() ?? UNTRACKED_FLOW, usedStepCount: 1 }
    const isData = root === 'data'
    const resource = resources.get(
      isData ? `data.${name}.${steps[1] && getStepAttributeName(steps[1])}` : `${root}.${name}`,
    )
    const flow = resource
      ? this.memoizeFlow(resource, () => applyRepetition(resource, this.createInstanceFlow(resource)))
      : UNTRACKED_FLOW
    return { flow, usedStepCount: isData ? 2 : 1 }
  }

  private createInstanceFlow(resource: Resource): ReferenceFlow {
    if (resource.subject !== undefined) return [{ kind: 'resource', resource, node: this.node }]
    // An argument that is given a sensitive value is sensitive when read back.
    const names = resource.declarations.flatMap(({ block }) => block.body.attributes.map(({ name }) => name))
    const getField = (name: string): ReferenceFlow => markFlowAsUntraced(this.traceArgument(resource, name))
    return [
      ...UNTRACKED_FLOW,
      {
        kind: 'record',
        names: names.filter((name) => !ADDRESS_ARGUMENTS.has(name) && !REPETITION_ARGUMENTS.includes(name)),
        getField,
      },
    ]
  }

  private traceLocal(name: string): ReferenceFlow {
    const local = this.node.module.locals.get(name)
    if (!local) return UNTRACKED_FLOW
    return this.memoizeFlow(local.attribute.value, () =>
      traceExpression(local.attribute.value, this.createFileContext(local.file)),
    )
  }

  private traceVariable(variable: MergedBlock | undefined): ReferenceFlow {
    const { caller } = this
    if (!variable || !caller) return UNTRACKED_FLOW
    return this.memoizeFlow(variable, () => {
      const argumentFlow = caller.tracer.traceArgument(caller.call, variable.name)
      const type = getMergedAttribute(variable, 'type')
      return type
        ? convertFlowToType(argumentFlow, type.attribute.value, this.createFileContext(type.file))
        : argumentFlow
    })
  }

  private traceOutputs(): ReferenceFlow {
    const { caller } = this
    if (!caller) return UNTRACKED_FLOW
    return this.memoizeFlow(caller.call, () => applyRepetition(caller.call, this.createOutputsFlow()))
  }

  private createOutputsFlow(): ReferenceFlow {
    const { outputs } = this.node.module
    const getField = (name: string): ReferenceFlow => {
      const output = outputs.get(name)
      return output ? this.traceArgument(output, 'value') : EMPTY_FLOW
    }
    return [{ kind: 'record', names: [...outputs.keys()], getField }]
  }

  private memoizeFlow(key: Expression | MergedBlock, compute: () => ReferenceFlow): ReferenceFlow {
    return memoizeRecursive(this.flows, key, UNTRACKED_FLOW, compute)
  }
}

const resolveUntracked: TraceContext['resolve'] = () => ({ flow: UNTRACKED_FLOW, usedStepCount: 0 })

function applyRepetition(declaration: MergedBlock, instanceFlow: ReferenceFlow): ReferenceFlow {
  return isRepeatedBlock(declaration) ? createCollectionFlow(instanceFlow) : instanceFlow
}
