import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import type { Expression, ExpressionOfKind, SourceFile } from '../../hcl/syntax.ts'
import { walkExpression } from '../../hcl/walk.ts'
import { groupByKey } from '../../lists.ts'
import { memoizeResult } from '../../memoize.ts'
import type { Root } from '../model.ts'
import { catchUserError, createSourceError } from '../user-errors.ts'
import { getReferenceTextKey } from './consumers.ts'
import { markFlowAsUntraced, createDerivedFlow, isEmptyOrUntracked, mergeFlows, UNTRACKED_FLOW } from './flow.ts'
import type { FlowBinding, ReferenceFlow, ReferenceTrace, TraceContext } from './model.ts'
import { listTemplatePaths } from './template-paths.ts'
import { traceExpression } from './trace-expression.ts'
import { followTraversalSteps, haveSameSubjectAndPath } from './traversal.ts'

type CallExpression = ExpressionOfKind<'call'>

/** Returns the flow of the template variable `variable`, which is an attribute of the object `variables`. */
function traceTemplateVariable(
  variable: ExpressionOfKind<'variable'>,
  variables: ReferenceFlow,
  isMerged: boolean,
  context: TraceContext,
): ReferenceFlow {
  const { name, start, end } = variable
  const isNamed = variables.some((variant) => variant.kind === 'record' && variant.names.includes(name))
  const flow = variables.flatMap((variant) => {
    // In `merge(var.settings, { cluster = ... })`, the object literal defines the variable.
    if (variant.kind === 'foreign' && isMerged && isNamed) return []
    // The name of the variable is then that of an attribute, and no traversal exists to be rewritten.
    return variant.kind === 'resource' ? [variant, ...UNTRACKED_FLOW] : [variant]
  })
  const steps = [{ kind: 'attribute', name, start, end } as const]
  return followTraversalSteps(flow, variable, { context, source: variable, steps, isOperand: false })
}

/** The flows are lazy, since a name that only a `for` directive binds is not an attribute of `variables`. */
function bindTemplateVariables(
  template: Expression,
  getFlow: (variable: ExpressionOfKind<'variable'>) => ReferenceFlow,
): FlowBinding | undefined {
  let bindings: FlowBinding | undefined
  const names = new Set<string>()
  walkExpression(template, (expression) => {
    if (expression.kind !== 'variable' || names.has(expression.name)) return
    names.add(expression.name)
    const getVariableFlow = memoizeResult(() => getFlow(expression))
    bindings = {
      name: expression.name,
      outer: bindings,
      get flow() {
        return getVariableFlow()
      },
    }
  })
  return bindings
}

/** Traces attribute references through the templates of one root. */
export class TemplateTracer {
  private readonly root: Root
  private readonly trace: ReferenceTrace
  /** The calls that pass no resource. Their paths are evaluated only if another call does. */
  private readonly untrackedCalls: { call: CallExpression; context: TraceContext }[] = []
  private readonly callCounts = new Map<SourceFile, number>()

  constructor(root: Root, trace: ReferenceTrace) {
    this.root = root
    this.trace = trace
  }

  /** Returns the flow of a `templatefile` or `templatestring` call, given its `argumentFlows`. */
  traceCall(call: CallExpression, argumentFlows: ReferenceFlow[], context: TraceContext): ReferenceFlow {
    const variables = argumentFlows[1] ?? UNTRACKED_FLOW
    if (isEmptyOrUntracked(variables)) {
      this.untrackedCalls.push({ call, context })
      return markFlowAsUntraced(mergeFlows(argumentFlows))
    }
    const results = this.loadTemplates(call, context).map((template) => {
      if (!(template instanceof UserError)) {
        this.trace.templates.set(template.path, template.file)
        return this.traceTemplate(template.file, call, variables, context)
      }
      this.trace.unreadFiles.push({ error: template, flow: variables })
      return UNTRACKED_FLOW
    })
    return mergeFlows([...results, createDerivedFlow(mergeFlows(argumentFlows))])
  }

  /** Marks a reference as `mixed` if the calls that share its template pass it different kinds of value. */
  markMixedReferences(): void {
    const references = this.trace.references.filter(({ file }) => file.syntax === 'template')
    if (references.length === 0) return
    for (const template of this.loadUntrackedTemplates()) this.countCall(template)
    for (const group of groupByKey(references, getReferenceTextKey)) {
      const callCount = new Set(group.map(({ syntax }) => syntax.context.templateCallIndex)).size
      const isMixed =
        callCount < this.callCounts.get(group[0].file)! ||
        !haveSameSubjectAndPath(group) ||
        group.some(({ syntax }) => syntax.sources === 'mixed' || syntax.context.node.module.installedFrom !== undefined)
      if (isMixed) for (const { syntax } of group) syntax.sources = 'mixed'
    }
  }

  /** Lists each template once for each call that passes it no resource. */
  loadUntrackedTemplates(): SourceFile[] {
    return this.untrackedCalls
      .flatMap(({ call, context }) => this.loadTemplates(call, context))
      .flatMap((template) => (template instanceof UserError ? [] : template.file))
  }

  private countCall(template: SourceFile): number {
    const callIndex = this.callCounts.get(template) ?? 0
    this.callCounts.set(template, callIndex + 1)
    return callIndex
  }

  private loadTemplates(
    call: CallExpression,
    context: TraceContext,
  ): ({ path: string; file: SourceFile } | UserError)[] {
    const [pathExpression] = call.args
    const isFollowed = pathExpression && call.name === 'templatefile' && context.file.syntax !== 'template'
    return (isFollowed ? listTemplatePaths(this.root, pathExpression, context) : [undefined]).map((path) => {
      if (path === undefined) {
        const message = `The template of this ${call.name} call is not known before a plan.`
        const nextStep = 'Call templatefile with a path made of literals, locals and variables that have values.'
        return createSourceError(context.file, call, message, nextStep)
      }
      const absolutePath = resolve(this.root.tree.module.directory, path)
      const template = catchUserError(() => this.root.loadTemplate(absolutePath, context.node.module))
      if (!(template instanceof UserError)) return { path: absolutePath, file: template }
      // The error's own location contains `path`, which may be a temporary path or come from a sensitive variable.
      const line = template.location?.line
      const message = `The template of this call was not read${line ? ` (line ${line})` : ''}. ${template.message}`
      return new UserError(message, template.nextStep, getSpanLocation(context.file, call))
    })
  }

  private traceTemplate(
    file: SourceFile,
    call: CallExpression,
    variables: ReferenceFlow,
    callContext: TraceContext,
  ): ReferenceFlow {
    const template = file.body.attributes[0]!.value
    const isMerged = call.args[1]?.kind === 'call' && call.args[1].name === 'merge'
    const context: TraceContext = {
      ...callContext,
      file,
      // A `try` around the call would replace the whole result, so it does not guard one reference.
      isGuarded: false,
      isOutsideModule: true,
      templateCallIndex: this.countCall(file),
      bindings: bindTemplateVariables(template, (variable) =>
        traceTemplateVariable(variable, variables, isMerged, context),
      ),
    }
    return traceExpression(template, context)
  }
}
