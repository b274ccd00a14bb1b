import type { UserError } from '../../errors.ts'
import type { Expression, ExpressionOfKind, SourceFile, Span, TraversalStep } from '../../hcl/syntax.ts'
import type { MergedBlock, ModuleNode, Resource } from '../model.ts'

/** An expression that reads an attribute of an azurerm resource or data source. */
export interface AttributeReference {
  resource: Resource
  /** The module that declares the resource. */
  node: ModuleNode
  /** The attribute path in the resource, without indexes. It may continue below an attribute, as into a map of tags. */
  path: string[]
  /**
   * The indexes of the `path` segments that are followed by an index operator, or passed to a function that rejects
   * sets.
   */
  indexedSegments: number[]
  file: SourceFile
  span: Span
  syntax: ReferenceSyntax
  /** The reference whose value this one traverses further, as when a local holds a block. */
  upstream?: AttributeReference
  /** The references whose `upstream` is this one. */
  downstream: AttributeReference[]
  /** Whether anything other than the `downstream` references uses the value. */
  isUsedDirectly: boolean
  /** Whether the reference is the argument of `length`, and ends in an attribute name. */
  isCounted?: boolean
  /** Whether a `downstream` reference reads the members of the value, as in a `for` expression. */
  isIterated?: boolean
  /** The function of which the reference is an argument. */
  calledFunction?: string
  /** The root outputs whose values derive from this reference. */
  outputs: MergedBlock[]
}

/** An expression whose value is not passed on to another module. */
export interface FlowConsumer {
  expression: Expression
  context: TraceContext
  flow: ReferenceFlow
  /** Both are set only for a top-level argument of a resource that has a subject. */
  resource?: Resource
  argument?: string
}

/** The result of tracing one root. */
export interface ReferenceTrace {
  references: AttributeReference[]
  consumers: FlowConsumer[]
  /** The templates that were read, keyed by the absolute path that the call names. */
  templates: Map<string, SourceFile>
  /** Loads the templates that this root renders without passing any resource. */
  loadUntrackedTemplates(): SourceFile[]
  /** The templates and test files that could not be read, each with the values that it may reference. */
  unreadFiles: { error: UserError; flow: ReferenceFlow }[]
}

/** The traversal `steps` that an expression applies to `source`. */
export interface TraversalSyntax {
  context: TraceContext
  source: Span
  steps: TraversalStep[]
  /** Present for `lookup(target, key, fallback)`, whose key is the only step. */
  lookup?: { target: Expression; fallback?: Expression }
  /** Whether the reference is the operand of an operator or of a further traversal step. */
  isOperand: boolean
}

/** The source form of a reference: `source`, then `leadingSteps`, then `steps`. */
export interface ReferenceSyntax extends TraversalSyntax {
  /** The traversal steps that select the resource, or the value of `upstream`. */
  leadingSteps: TraversalStep[]
  /** Whether the value is passed to a function that rejects sets. */
  needsList?: boolean
  /**
   * `several`: the value may also be the same attribute of another resource, or empty. `mixed`: it may be any other
   * value.
   */
  sources: 'one' | 'several' | 'mixed'
}

/** The module, file and name bindings in which an expression is traced. */
export interface TraceContext {
  /** The module that contains the expression. */
  node: ModuleNode
  file: SourceFile
  /** The top-level block whose `each` or `count` is in scope. */
  declaration?: MergedBlock
  bindings?: FlowBinding
  /** In a template or in the `variables` of a test, where the module's resources and locals cannot be named. */
  isOutsideModule?: boolean
  /** In a template: distinguishes the calls that share it. */
  templateCallIndex?: number
  /** Inside `try` or `can`. */
  isGuarded?: boolean
  /** Inside `replace_triggered_by`, which takes references and nothing else. */
  isReferenceOnly?: boolean
  /**
   * Returns the flow of the module-level name that `root` and `steps` start with, and how many steps that name uses.
   */
  resolve(root: string, steps: readonly TraversalStep[]): { flow: ReferenceFlow; usedStepCount: number }
  traceTemplateCall(
    call: ExpressionOfKind<'call'>,
    argumentFlows: ReferenceFlow[],
    context: TraceContext,
  ): ReferenceFlow
  /** Collects the references of the whole module tree. */
  references: AttributeReference[]
  consumers: FlowConsumer[]
}

/** `each`, `self`, an iterator or the variable of a `for` expression. */
export interface FlowBinding {
  name: string
  flow: ReferenceFlow
  outer: FlowBinding | undefined
}

/** The set of possible origins of a value. Empty for null and for other literals that have no attributes. */
export type ReferenceFlow = readonly FlowVariant[]

export type FlowVariant =
  | ResourceFlowVariant
  | { kind: 'collection'; members: ReferenceFlow }
  | { kind: 'record'; names: readonly string[]; getField(name: string): ReferenceFlow }
  /** A value computed from `reference`, which inherits its sensitivity. */
  | { kind: 'derived'; reference: AttributeReference }
  | { kind: 'foreign' }

/** A resource instance or, if `reference` is set, a value inside one. */
export interface ResourceFlowVariant {
  kind: 'resource'
  resource: Resource
  node: ModuleNode
  reference?: AttributeReference
  /** Whether the value is one element of the collection at `reference.path`. */
  isMember?: boolean
  /** Whether a conditional may yield another value instead. */
  isOptional?: boolean
  /** Attributes that `merge` has replaced. */
  overriddenNames?: readonly string[]
}
