import { walkExpression } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import {
  type AccessOperation,
  type AccessPath,
  getAttributePath,
  hasAccessPathConversion,
  listResourceOperations,
} from './access-path.ts'
import { isValuePlaceholder } from './move.ts'

/**
 * Finds where `accessPath` needs a list: the `position` in its attribute path, and the index of the operation that
 * needs it.
 */
function findListRequirements(accessPath: AccessPath): { position: number; operationIndex: number }[] {
  const operations = listResourceOperations(accessPath)
  const requirements: { position: number; operationIndex: number }[] = []
  let position = getAttributePath(accessPath.upstream).length - 1
  const addRequirement = (operationIndex: number): void => {
    if (position >= 0 && (operationIndex === 0 || operations[operationIndex - 1]?.kind === 'name'))
      requirements.push({ position, operationIndex })
  }
  operations.forEach((operation, operationIndex) => {
    if (operation.kind === 'name') position++
    else if (isIndexing(operation)) addRequirement(operationIndex)
  })
  if (accessPath.reference.syntax.needsList && !hasAccessPathConversion(accessPath)) addRequirement(operations.length)
  return requirements
}

function isIndexing(operation: AccessOperation): boolean {
  if (operation.kind !== 'convert') return operation.kind === 'index'
  let hasIndex = false
  walkExpression(operation.formula.expression, (node) => {
    hasIndex ||= node.kind === 'traversal' && isValuePlaceholder(node.source) && node.steps[0]?.kind === 'index'
    hasIndex ||= node.kind === 'call' && node.name === 'element' && node.args.some(isValuePlaceholder)
  })
  return hasIndex
}

export function listNumericallyIndexedPathPositions(accessPath: AccessPath | undefined): number[] {
  if (!accessPath) return []
  return removeDuplicates([
    ...listNumericallyIndexedPathPositions(accessPath.upstream),
    ...findListRequirements(accessPath).map(({ position }) => position),
  ])
}

/** Wraps the attribute at `position` in `tolist()`. Undefined if that would edit an installed module. */
export function withToListCall(accessPath: AccessPath, position: number): AccessPath | undefined {
  const operationIndex = findListRequirements(accessPath).find(
    (requirement) => requirement.position === position,
  )?.operationIndex
  const isUpstream = accessPath.upstream && listNumericallyIndexedPathPositions(accessPath.upstream).includes(position)
  const upstream =
    accessPath.upstream && isUpstream ? withToListCall(accessPath.upstream, position) : accessPath.upstream
  if (isUpstream && !upstream) return undefined
  if (operationIndex === undefined) return { ...accessPath, upstream }
  if (accessPath.reference.syntax.context.node.module.installedFrom !== undefined) return undefined
  return { ...accessPath, upstream, operations: accessPath.operations.toSpliced(operationIndex, 0, { kind: 'tolist' }) }
}
