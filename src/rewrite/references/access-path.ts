import type { Span, TraversalStep } from '../../hcl/syntax.ts'
import type { MatrixFormula } from '../../matrix/entries/model.ts'
import { findFlowBinding } from '../../workspace/references/flow.ts'
import type { AttributeReference } from '../../workspace/references/model.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'

/** One operation on the value so far. `sourceStep` is the corresponding traversal step in the source. */
export type AccessOperation =
  | { kind: 'name'; name: string; sourceStep?: TraversalStep }
  /**
   * Without `sourceStep`, selects the first member. `isPlaceholder` marks an index that replaces a loop that cannot be
   * repeated here.
   */
  | { kind: 'index'; sourceStep?: TraversalStep; isPlaceholder?: boolean }
  | { kind: 'splat'; sourceStep: TraversalStep }
  /** Wraps the result of all later operations in a list, as the splat that it replaces did. */
  | { kind: 'enlist' }
  /** Gives `fallback` if a later operation fails. */
  | { kind: 'try'; fallback: string }
  | { kind: 'tolist' }
  | { kind: 'convert'; formula: MatrixFormula }

/** The operations that lead from a resource to the value of `reference`, with the changes so far applied. */
export interface AccessPath {
  reference: AttributeReference
  /**
   * The reference that supplies the source expression: `reference`, or the first of its chain once detached from
   * `upstream`.
   */
  start: AttributeReference
  upstream?: AccessPath
  operations: AccessOperation[]
  /** Whether a formula that does not use `value` has replaced the whole reference, including its source expression. */
  isConstant?: boolean
}

export function createAccessPath(reference: AttributeReference): AccessPath {
  return {
    reference,
    start: reference,
    upstream: reference.upstream && createAccessPath(reference.upstream),
    operations: reference.syntax.steps.map(toAccessOperation),
  }
}

export function toAccessOperation(sourceStep: TraversalStep): AccessOperation {
  const name = getStepAttributeName(sourceStep)
  if (name !== undefined) return { kind: 'name', name, sourceStep }
  return sourceStep.kind === 'splat' ? { kind: 'splat', sourceStep } : { kind: 'index', sourceStep }
}

/** After a conversion the value has its old shape, so later operations do not apply to the resource. */
export function hasAccessPathConversion(accessPath: AccessPath | undefined): boolean {
  return (
    accessPath !== undefined &&
    (accessPath.operations.some(({ kind }) => kind === 'convert') || hasAccessPathConversion(accessPath.upstream))
  )
}

/** Returns the operations that apply to the resource, up to and including a conversion, without those of `upstream`. */
export function listResourceOperations({ upstream, operations }: AccessPath): AccessOperation[] {
  if (hasAccessPathConversion(upstream)) return []
  const conversionIndex = operations.findIndex(({ kind }) => kind === 'convert')
  return conversionIndex < 0 ? operations : operations.slice(0, conversionIndex + 1)
}

export function getAttributePath(accessPath: AccessPath | undefined): string[] {
  if (!accessPath) return []
  return [
    ...getAttributePath(accessPath.upstream),
    ...listResourceOperations(accessPath).flatMap((operation) => (operation.kind === 'name' ? operation.name : [])),
  ]
}

/** Makes a detached `accessPath` start from its local or loop variable again, which now holds the resource itself. */
export function reattachAccessPath(accessPath: AccessPath): AccessPath {
  const { reference } = accessPath
  const steps = reference.syntax.steps.map(toAccessOperation)
  const firstNameIndex = steps.findIndex(({ kind }) => kind === 'name')
  const entry = firstNameIndex < 0 ? steps : steps.slice(0, firstNameIndex)
  const splatCount = entry.filter(({ kind }) => kind === 'splat').length
  if (accessPath.operations.slice(0, splatCount).some(({ kind }) => kind !== 'enlist')) return accessPath
  return { reference, start: reference, operations: [...entry, ...accessPath.operations.slice(splatCount)] }
}

/**
 * Returns `accessPath` starting directly from the resource, or undefined if the instance cannot be named at the
 * reference.
 */
export function detachAccessPath(accessPath: AccessPath): AccessPath | undefined {
  if (!accessPath.upstream) return accessPath
  const upstream = detachAccessPath(accessPath.upstream)
  const { context, leadingSteps, sources } = accessPath.reference.syntax
  if (!upstream || sources !== 'one' || leadingSteps.some(({ kind }) => kind === 'splat')) return undefined
  if (!canNameInstance(upstream.start, accessPath.reference) || context.node !== upstream.start.syntax.context.node)
    return undefined
  const inheritedOperations = upstream.operations.flatMap((operation): AccessOperation[] => {
    if (operation.kind === 'enlist') return []
    if (operation.kind === 'name') return [{ kind: 'name', name: operation.name }]
    return operation.kind === 'splat' || (operation.kind === 'index' && !isStaticStep(operation.sourceStep))
      ? [PLACEHOLDER_INDEX]
      : [operation]
  })
  const isLooped = inheritedOperations.at(-1)?.kind === 'name' && accessPath.operations[0]?.kind === 'name'
  const operations = [...inheritedOperations, ...(isLooped ? [PLACEHOLDER_INDEX] : []), ...accessPath.operations]
  return { reference: accessPath.reference, start: upstream.start, operations }
}

const PLACEHOLDER_INDEX: AccessOperation = { kind: 'index', isPlaceholder: true }

const isStaticStep = (step: TraversalStep | undefined): boolean => step?.kind !== 'index' || step.key.kind === 'literal'

/**
 * Whether the text with which `startReference` selects its instance has the same meaning in the scope of `reference`.
 */
function canNameInstance(startReference: AttributeReference, reference: AttributeReference): boolean {
  const { source, leadingSteps, lookup, context, sources } = startReference.syntax
  if (lookup || sources !== 'one' || startReference.file.syntax !== reference.file.syntax) return false
  if (leadingSteps.some(({ kind }) => kind === 'splat')) return false
  if (context.isOutsideModule !== reference.syntax.context.isOutsideModule) return false
  const instanceSpan: Span = { start: source.start, end: (leadingSteps.at(-1) ?? source).end }
  const identifiers =
    startReference.file.text
      .slice(instanceSpan.start, instanceSpan.end)
      .match(/(?<![.\p{L}\d_-])\p{L}[\p{L}\d_-]*/gu) ?? []
  return identifiers.every(
    (identifier) => findFlowBinding(context, identifier) === findFlowBinding(reference.syntax.context, identifier),
  )
}
