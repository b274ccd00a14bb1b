import type { Body } from '../../hcl/syntax.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { UNBOUNDED_ORDINAL } from '../../versions/ordinal.ts'
import { type AccessPath, getAttributePath, hasAccessPathConversion } from './access-path.ts'
import type { ReferenceChange } from './change.ts'
import { listNumericallyIndexedPathPositions } from './set-indexing.ts'

/**
 * Returns the final paths of blocks whose presence replaces an `enabled` argument, so that references to the argument
 * are computed from the list of blocks.
 */
export function listOptionalBlockPaths(changes: readonly ReferenceChange[]): string[][] {
  let blockPaths: string[][] = []
  for (const change of changes) {
    if (change.kind !== 'move') continue
    const { from, to, as } = change
    blockPaths = blockPaths.map((blockPath) =>
      !as && hasArrayPrefix(blockPath, from) ? [...to, ...blockPath.slice(from.length)] : blockPath,
    )
    if (as && from.at(-1) === 'enabled' && to.at(-1) === from.at(-2) && to.length > 0) blockPaths.push(to)
  }
  return blockPaths
}

/** The value that the provider returned for an attribute of a disabled block, by type name. */
const EMPTY_VALUE_BY_TYPE: Record<string, string> = { string: '""', bool: 'false', number: '0', list: '[]', set: '[]' }

/** Wraps in `try()` an index into a block that used to exist even when disabled, and may now be absent. */
export function guardOptionalBlockIndex(accessPath: AccessPath, optionalBlockPaths: string[][]): AccessPath {
  const { resource, syntax } = accessPath.reference
  if (syntax.context.isGuarded || syntax.context.isReferenceOnly || syntax.lookup?.fallback) return accessPath
  // Deeper lists were empty in a disabled block, so indexing them already failed.
  const deepestPosition = Math.max(...listNumericallyIndexedPathPositions(accessPath))
  const path = getAttributePath(accessPath)
  const blockPath = optionalBlockPaths.find(
    (candidate) => candidate.length === deepestPosition + 1 && hasArrayPrefix(path, candidate),
  )
  if (!blockPath || resource.declarations.some((declaration) => hasStaticBlock(declaration.block.body, blockPath)))
    return accessPath

  const kinds = accessPath.operations.map(({ kind }) => kind)
  const insertionIndex =
    kinds.findLastIndex(
      (kind, index) => (kind === 'splat' || kind === 'enlist') && index < kinds.lastIndexOf('index'),
    ) + 1
  const type = kinds.includes('splat', insertionIndex)
    ? 'list'
    : getSchemaAttribute(resource.subject ?? '', path, UNBOUNDED_ORDINAL - 1)?.type
  const fallback =
    (path.length > blockPath.length &&
      !hasAccessPathConversion(accessPath) &&
      EMPTY_VALUE_BY_TYPE[type?.replace(/\(.*/, '') ?? '']) ||
    'null'
  return { ...accessPath, operations: accessPath.operations.toSpliced(insertionIndex, 0, { kind: 'try', fallback }) }
}

function hasStaticBlock(body: Body, [name, ...remainingPath]: string[]): boolean {
  return (
    name === undefined || body.blocks.some((block) => block.type === name && hasStaticBlock(block.body, remainingPath))
  )
}
