import { findSchemaProblems } from '../../matrix/schema/check-usage.ts'
import { getNodeAttribute, getSchemaNode } from '../../matrix/schema/history.ts'
import type { SchemaNode } from '../../matrix/schema/model.ts'
import { removeDuplicates, removeDuplicatesByKey } from '../../lists.ts'
import { isReleaseInRange, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { getReferenceTrace } from '../../workspace/references/find-references.ts'
import { listNestedVariants } from '../../workspace/references/flow.ts'
import { convertErrorToGap } from '../../workspace/user-errors.ts'
import { createGapFinding, type RootFinding } from './root-findings.ts'

const PRIMITIVE_TYPES = new Set(['string', 'bool', 'number'])

function listSchemaNodes(node: SchemaNode, release: ReleaseOrdinal): SchemaNode[] {
  if (!getNodeAttribute(node, release)) return []
  return [node, ...node.children.values().flatMap((child) => listSchemaNodes(child, release))]
}

/** Lists the releases that reject some traversal of the value at `node` that the `current` release accepts. */
function listBreakingRanges(node: SchemaNode, current: ReleaseOrdinal): ReleaseRange[] {
  if (PRIMITIVE_TYPES.has(getNodeAttribute(node, current)?.type ?? '')) return []
  const usages = listSchemaNodes(node, current)
    .filter(({ parent }) => parent)
    .map(({ path }) => path.split('.'))
    .map((path) => ({ path, indexedSegments: [path.length - 1], location: undefined }))
  return findSchemaProblems(node.subject, undefined, usages)
    .filter(({ entry, range }) => entry.class === 'blocks' && !isReleaseInRange(range, current))
    .map(({ range }) => range)
}

/** A template or test file that was not read is a gap on the releases that change an attribute that it can reach. */
export function listUnreadReferenceFindings(root: Root, current: ReleaseOrdinal): RootFinding[] {
  const findings = getReferenceTrace(root).unreadFiles.flatMap(({ error, flow }) => {
    const nodes = listNestedVariants(flow)
      .filter((variant) => variant.kind === 'resource')
      .map(({ resource, reference }) => getSchemaNode(resource.subject!, reference?.path ?? []))
    const ranges = removeDuplicatesByKey(
      removeDuplicates(nodes).flatMap((node) => listBreakingRanges(node, current)),
      ({ from, until }) => [from, until],
    )
    const gap = {
      ...convertErrorToGap(error),
      reason: `${error.message} It may read attributes that this release changes.`,
    }
    return ranges.length > 0 ? [createGapFinding(gap, ranges)] : []
  })
  return removeDuplicatesByKey(findings, ({ gap, ranges }) => [gap, ranges])
}
