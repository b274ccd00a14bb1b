import type { Expression } from '../../hcl/syntax.ts'
import { walkExpression } from '../../hcl/walk.ts'
import { hasArrayPrefix } from '../../lists.ts'
import type { MatrixFormula } from '../../matrix/entries/model.ts'
import { type AccessOperation, type AccessPath, detachAccessPath, getAttributePath } from './access-path.ts'
import type { ReferenceChange } from './change.ts'

type MoveChange = Extract<ReferenceChange, { kind: 'move' }>

/** A name with the indexes and splats that follow it. */
interface AccessSegment {
  name: Extract<AccessOperation, { kind: 'name' }>
  access: AccessOperation[]
}

export const isValuePlaceholder = (expression: Expression): boolean =>
  expression.kind === 'variable' && expression.name === 'value'

/** Returns `accessPath` after `change` moves a prefix of it, or undefined if the result cannot be expressed. */
export function moveAccessPath(accessPath: AccessPath, change: MoveChange): AccessPath | undefined {
  const move = isSingletonListConversion(change) ? { ...change, as: undefined } : change
  const inheritedPath = getAttributePath(accessPath.upstream)
  if (accessPath.upstream && inheritedPath.length >= move.from.length) {
    const upstream = moveAccessPath(accessPath.upstream, move)
    return upstream && { ...accessPath, upstream }
  }
  if (!isAccessPathEditable(accessPath)) return undefined
  if (move.as && !usesValuePlaceholder(move.as))
    return withConstant(accessPath, move.from.length - inheritedPath.length, move.as)
  if (!accessPath.upstream || hasArrayPrefix(move.to.slice(0, -1), inheritedPath))
    return moveLocalOperations(
      accessPath,
      move.from.slice(inheritedPath.length),
      move.to.slice(inheritedPath.length),
      move.as,
    )
  const detachedPath = detachAccessPath(accessPath)
  const movedPath = detachedPath && moveLocalOperations(detachedPath, move.from, move.to, move.as)
  return movedPath?.operations.some((operation) => operation.kind === 'index' && operation.isPlaceholder)
    ? undefined
    : movedPath
}

export function isAccessPathEditable({ reference }: AccessPath): boolean {
  return reference.syntax.sources !== 'mixed' && reference.syntax.context.node.module.installedFrom === undefined
}

/**
 * Whether the move merges a block into the resource with `as` equal to `[value]`, which is the same as having no `as`.
 */
function isSingletonListConversion({ to, as }: MoveChange): boolean {
  const list = as?.expression
  return to.length === 0 && list?.kind === 'tuple' && list.items.length === 1 && list.items.every(isValuePlaceholder)
}

function usesValuePlaceholder(formula: MatrixFormula): boolean {
  let isUsed = false
  walkExpression(formula.expression, (expression) => {
    isUsed ||= isValuePlaceholder(expression)
  })
  return isUsed
}

/** Splits `operations` into those before the first name, the first `segmentCount` segments, and the rest. */
function splitOperations(
  operations: AccessOperation[],
  segmentCount: number,
): { entry: AccessOperation[]; segments: AccessSegment[]; rest: AccessOperation[] } {
  const entry: AccessOperation[] = []
  const segments: AccessSegment[] = []
  let consumedCount = 0
  for (const operation of operations) {
    if (operation.kind === 'convert' || (operation.kind === 'name' && segments.length === segmentCount)) break
    if (operation.kind === 'name') segments.push({ name: operation, access: [] })
    else (segments.at(-1)?.access ?? entry).push(operation)
    consumedCount++
  }
  return { entry, segments, rest: operations.slice(consumedCount) }
}

function moveLocalOperations(
  accessPath: AccessPath,
  from: string[],
  to: string[],
  as: MatrixFormula | undefined,
): AccessPath {
  const { entry, segments, rest } = splitOperations(accessPath.operations, from.length)
  const lastSegment = segments.pop()!
  const operations = [...entry, ...alignParents(segments, to.slice(0, -1))]
  const name = to.at(-1)
  if (name !== undefined) operations.push({ ...lastSegment.name, name })
  if (as) operations.push({ kind: 'convert', formula: as })
  if (as || name !== undefined) operations.push(...lastSegment.access)
  else operations.push(...(lastSegment.access.length > 0 ? dropSegment(lastSegment) : [{ kind: 'enlist' } as const]))
  return { ...accessPath, operations: [...operations, ...rest] }
}

/**
 * Pairs `segments` with `names`: by name from the start, then by position from the end. Unpaired ones are dropped or
 * inserted.
 */
function alignParents(segments: AccessSegment[], names: string[]): AccessOperation[] {
  const [firstSegment, ...otherSegments] = segments
  const [name, ...otherNames] = names
  if (firstSegment && (name === undefined || (firstSegment.name.name !== name && segments.length > names.length)))
    return [...dropSegment(firstSegment), ...alignParents(otherSegments, names)]
  if (name === undefined) return []
  if (!firstSegment || (firstSegment.name.name !== name && segments.length < names.length))
    return [{ kind: 'name', name }, { kind: 'index' }, ...alignParents(segments, otherNames)]
  return [{ ...firstSegment.name, name }, ...firstSegment.access, ...alignParents(otherSegments, otherNames)]
}

function dropSegment({ access }: AccessSegment): AccessOperation[] {
  return access.flatMap(({ kind }) => (kind === 'splat' || kind === 'enlist' ? { kind: 'enlist' as const } : []))
}

/**
 * Replaces the first `depth` segments with the constant `formula`. Splats are kept, since they determine how often it
 * repeats.
 */
function withConstant(accessPath: AccessPath, depth: number, formula: MatrixFormula): AccessPath {
  const { entry, segments, rest } = splitOperations(accessPath.operations, depth)
  const lastSegment = segments.pop()!
  const parentOperations = [...entry, ...segments.flatMap(({ name, access }) => [name, ...access])]
  const keptOperations = parentOperations.slice(0, parentOperations.findLastIndex(({ kind }) => kind === 'splat') + 1)
  const listWrappers = parentOperations.slice(keptOperations.length).filter(({ kind }) => kind === 'enlist')
  const operations = [
    ...keptOperations,
    ...listWrappers,
    { kind: 'convert', formula } as const,
    ...lastSegment.access,
    ...rest,
  ]
  const isRepeated =
    keptOperations.length > 0 || accessPath.start.syntax.leadingSteps.some(({ kind }) => kind === 'splat')
  return isRepeated
    ? { ...accessPath, operations }
    : { ...accessPath, upstream: undefined, operations, isConstant: true }
}
