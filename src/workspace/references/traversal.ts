import type { UserError } from '../../errors.ts'
import type { Span, TraversalStep } from '../../hcl/syntax.ts'
import { appendItem } from '../../lists.ts'
import { createSourceError } from '../user-errors.ts'
import {
  createCollectionFlow,
  EMPTY_FLOW,
  getMemberFlow,
  isEmptyOrUntracked,
  mergeFlows,
  UNTRACKED_FLOW,
} from './flow.ts'
import type {
  AttributeReference,
  FlowVariant,
  ReferenceFlow,
  ReferenceSyntax,
  ResourceFlowVariant,
  TraceContext,
  TraversalSyntax,
} from './model.ts'

/**
 * The limit per expression. A chain of locals that each choose between two references doubles the count at each link.
 */
const MAX_REFERENCES = 5000

/** Returns the attribute name of a `step` written as `.name` or `["name"]`. */
export function getStepAttributeName(step: TraversalStep): string | undefined {
  if (step.kind === 'attribute') return step.name
  if (step.kind === 'splat' || step.key.kind !== 'literal') return undefined
  const key = step.key.value
  return typeof key === 'string' && !/^\d+$/.test(key) ? key : undefined
}

/** Applies `syntax.steps` to `sourceFlow`, and records a reference wherever they enter a resource. */
export function followTraversalSteps(sourceFlow: ReferenceFlow, span: Span, syntax: TraversalSyntax): ReferenceFlow {
  if (isEmptyOrUntracked(sourceFlow)) return sourceFlow
  const { context, source, steps, lookup, isOperand } = syntax
  const references: AttributeReference[] = []
  let isMixed = false

  const followFlow = (flow: ReferenceFlow, index: number): ReferenceFlow => {
    if (index === steps.length) return flow
    return flow.length === 1
      ? followVariant(flow[0]!, index)
      : mergeFlows(flow.map((variant) => followVariant(variant, index)))
  }

  const followVariant = (variant: FlowVariant, index: number): ReferenceFlow => {
    const step = steps[index]!
    const name = getStepAttributeName(step)
    if (variant.kind === 'derived') return [variant]
    if (variant.kind === 'foreign') {
      isMixed = true
      return UNTRACKED_FLOW
    }
    if (step.kind === 'splat' && (variant.kind !== 'resource' || !variant.reference || variant.isMember))
      return createCollectionFlow(followFlow(variant.kind === 'collection' ? variant.members : [variant], index + 1))
    if (variant.kind === 'collection') return followFlow(variant.members, index + 1)
    if (variant.kind === 'record') {
      const fieldFlow = name === undefined ? getMemberFlow([variant]) : variant.getField(name)
      isMixed ||= index === steps.length - 1 && fieldFlow.length > 0
      return followFlow(fieldFlow, index + 1)
    }
    if (name === undefined ? !variant.reference : variant.overriddenNames?.includes(name)) return EMPTY_FLOW
    if (references.length === MAX_REFERENCES) throw createReferenceLimitError(context, span)
    const sources = variant.isOptional ? 'several' : 'one'
    const leadingSteps = steps.slice(0, index)
    const reference = recordReference(variant, span, {
      context,
      source,
      leadingSteps,
      steps: steps.slice(index),
      lookup,
      isOperand,
      sources,
    })
    references.push(reference)
    return createReferenceFlow(reference)
  }

  const result = followFlow(sourceFlow, 0)
  isMixed ||= !haveSameSubjectAndPath(references)
  if (isMixed || references.length > 1)
    for (const reference of references) reference.syntax.sources = isMixed ? 'mixed' : 'several'
  return result
}

/** Returns whether all references have the same subject and path, so that a provider change affects all or none. */
export function haveSameSubjectAndPath([first, ...others]: AttributeReference[]): boolean {
  return others.every(
    ({ resource, path }) => resource.subject === first?.resource.subject && path.join() === first?.path.join(),
  )
}

function createReferenceLimitError({ file }: TraceContext, span: Span): UserError {
  const message = `This expression can read resources in more than ${MAX_REFERENCES} ways.`
  return createSourceError(file, span, message, 'Simplify the locals that pass resources to it.')
}

export function recordReference(variant: ResourceFlowVariant, span: Span, syntax: ReferenceSyntax): AttributeReference {
  const { resource, node, reference: upstream } = variant
  const { file, references } = syntax.context
  let path = [...(upstream?.path ?? [])]
  const indexedSegments = new Set(upstream?.indexedSegments)
  for (const step of syntax.steps) {
    const name = getStepAttributeName(step)
    if (name !== undefined) path = appendItem(path, name)
    else if (step.kind === 'index') indexedSegments.add(path.length - 1)
  }
  if (syntax.needsList) indexedSegments.add(path.length - 1)
  const reference: AttributeReference = {
    resource,
    node,
    path,
    indexedSegments: [...indexedSegments],
    file,
    span,
    syntax,
    upstream,
    downstream: [],
    isUsedDirectly: false,
    outputs: [],
  }
  if (upstream && variant.isMember && upstream.syntax.steps.at(-1)?.kind === 'attribute') upstream.isIterated = true
  upstream?.downstream.push(reference)
  references.push(reference)
  return reference
}

export function createReferenceFlow(reference: AttributeReference): ReferenceFlow {
  const { steps } = reference.syntax
  const lastStep = steps.at(-1)
  const isMember = lastStep !== undefined && getStepAttributeName(lastStep) === undefined
  let flow: ReferenceFlow = [
    { kind: 'resource', resource: reference.resource, node: reference.node, reference, isMember },
  ]
  for (const step of steps) if (step.kind === 'splat') flow = createCollectionFlow(flow)
  return flow
}
