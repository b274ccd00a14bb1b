import { hasArrayPrefix } from '../../lists.ts'
import { printKey } from '../../hcl/printer/print.ts'
import { getCommonParentPath } from '../../rewrite/draft/tree.ts'
import {
  getShapeKind,
  hasCompatibleKind,
  type InputShape,
  type InputSink,
  listDescendantShapes,
  listReachedSinks,
} from '../../rewrite/module-inputs/input-shapes.ts'
import { printAttributeAccess } from '../../rewrite/module-inputs/literal-editor.ts'
import { negateValue } from '../../rewrite/module-inputs/object-changes.ts'
import {
  ANY_ELEMENT,
  type InputPath,
  type MoveOperation,
  type ValueConversion,
} from '../../rewrite/module-inputs/operations.ts'
import { listInputValues } from './outcome-queries.ts'
import type { ComparisonOutcome } from './version-comparison.ts'

/** How many of the inputs that feed the same arguments are evaluated as the successor of one input. */
const MAX_TARGETS = 6

export interface MoveCandidate {
  operation: MoveOperation
  target: InputShape
  /** Whether both versions pass the value unchanged to one argument, which shows the pairing without evaluation. */
  isDirect: boolean
}

const sinkKeysByShape = new WeakMap<InputShape, Map<string, Set<InputSink['dependency']>>>()

function getSinkDependencies(shape: InputShape): Map<string, Set<InputSink['dependency']>> {
  return sinkKeysByShape.getOrInsertComputed(shape, () => {
    const dependencies = new Map<string, Set<InputSink['dependency']>>()
    for (const { type, path, dependency } of listReachedSinks(shape))
      dependencies.getOrInsert(`${type} ${path}`, new Set()).add(dependency)
    return dependencies
  })
}

/** Lists the arguments whose value contains that of `shape`. */
function listDataSinkKeys(shape: InputShape): Set<string> {
  const entries = getSinkDependencies(shape).entries()
  return new Set(
    entries.filter(([, dependencies]) => dependencies.size > Number(dependencies.has('control'))).map(([key]) => key),
  )
}

function hasCommonData(source: InputShape, target: InputShape): boolean {
  return !listDataSinkKeys(source).isDisjointFrom(listDataSinkKeys(target))
}

/** From 0, if the two feed no common argument, to 2, if they feed the same arguments in the same way. */
export function measureSinkOverlap(source: InputShape, target: InputShape): number {
  const [sourceSinks, targetSinks] = [getSinkDependencies(source), getSinkDependencies(target)]
  const commonCount = new Set(sourceSinks.keys()).intersection(targetSinks).size
  if (commonCount === 0) return 0
  return commonCount / (sourceSinks.size + targetSinks.size - commonCount) + Number(hasCommonData(source, target))
}

function isDirectPair(source: InputShape, target: InputShape, isNegated: boolean): boolean {
  const targetSinks = getSinkDependencies(target)
  const expectedDependencies = isNegated ? (['negated', 'value'] as const) : (['value', 'negated'] as const)
  return getSinkDependencies(source)
    .entries()
    .some(([key, dependencies]) =>
      (['value', 'negated'] as const).some(
        (dependency, index) => dependencies.has(dependency) && targetSinks.get(key)?.has(expectedDependencies[index]!),
      ),
    )
}

/** Undefined stands for no conversion. */
function listConversions(source: InputShape, target: InputShape, isBoolean: boolean): (ValueConversion | undefined)[] {
  const [sourceKind, targetKind] = [getShapeKind(source), getShapeKind(target)]
  if (hasCompatibleKind(source, target)) return isBoolean ? [undefined, negateValue] : [undefined]
  if (sourceKind === 'map' && targetKind === 'list') return [(text) => `values(${text})`]
  if (targetKind === 'list')
    return [(text) => `[${text}]`, ...(source.type.kind === 'string' ? [(text: string) => `compact([${text}])`] : [])]
  if (sourceKind !== 'list') return []
  if (targetKind !== 'map') return [(text) => `one(${text})`]
  const attributes = [...(source.children.get(ANY_ELEMENT)?.children.values() ?? [])]
  return attributes
    .filter(({ sinks }) => sinks.some(({ path }) => path === '' || path === 'name'))
    .map(
      ({ path }) =>
        (_text, operand) =>
          `{ for item in ${operand} : ${printAttributeAccess('item', path.slice(-1))} => item }`,
    )
}

function withNullGuard(conversion: ValueConversion): ValueConversion {
  return (text, operand) => `${operand} == null ? null : ${conversion(text, operand)}`
}

/** A value inside an element can only move within that element. */
export function isMovePossible(from: InputPath, to: InputPath): boolean {
  return !from.includes(ANY_ELEMENT, getCommonParentPath(from, to).length) && to.at(-1) !== ANY_ELEMENT
}

/** Lists the ways to write the value at `from`, whose old shape is `source`, to `target`. The simplest is first. */
export function listTargetMoves(
  source: InputShape,
  from: InputPath,
  target: InputShape,
  outcome: ComparisonOutcome,
): MoveCandidate[] {
  const to = target.path
  const parentLength = getCommonParentPath(from, to).length
  if (!isMovePossible(from, to)) return []
  const values = listInputValues(outcome, from)
  const isBoolean = source.type.kind === 'bool' || values.some((value) => typeof value === 'boolean')
  // A string that selects the right branch by chance must not also become the value of another argument.
  if (!isBoolean && listDataSinkKeys(target).size > 0 && !hasCommonData(source, target)) return []
  return listConversions(source, target, isBoolean).flatMap((conversion) => {
    const operation: MoveOperation = { kind: 'move', from, to, conversion }
    const operations = [operation]
    if (values.includes(null) && conversion) operations.push({ ...operation, conversion: withNullGuard(conversion) })
    if (values.includes(null) && to.length > parentLength + 1) {
      const wrapValue: ValueConversion = (text, operand) =>
        `{ ${printKey(to.at(-1)!)} = ${conversion?.(text, operand) ?? text} }`
      operations.push({ ...operation, to: to.slice(0, -1), conversion: withNullGuard(wrapValue) })
    }
    const isDirect = isDirectPair(source, target, conversion === negateValue)
    return operations.map((variant) => ({ operation: variant, target, isDirect }))
  })
}

/** Lists the moves to the unset inputs of the new version that feed arguments which `source` fed. */
export function listMoveCandidates(
  source: InputShape,
  from: InputPath,
  newShapes: InputShape,
  outcome: ComparisonOutcome,
): MoveCandidate[] {
  const isAvailable = ({ path }: InputShape): boolean =>
    hasArrayPrefix(from, path) || listInputValues(outcome, path).every((value) => value === undefined || value === null)
  return listDescendantShapes(newShapes)
    .map((target) => ({ target, overlap: measureSinkOverlap(source, target) }))
    .filter(({ target, overlap }) => overlap > 0 && isAvailable(target))
    .sort((a, b) => b.overlap - a.overlap)
    .map(({ target }) => listTargetMoves(source, from, target, outcome))
    .filter((candidates) => candidates.length > 0)
    .slice(0, MAX_TARGETS)
    .flat()
}
