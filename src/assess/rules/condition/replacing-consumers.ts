import { isSpanWithin } from '../../../hcl/location.ts'
import type { Body, Span } from '../../../hcl/syntax.ts'
import { hasArrayPrefix } from '../../../lists.ts'
import { getSchemaHistory, getSchemaNode } from '../../../matrix/schema/history.ts'
import type { ArgumentPath } from '../../../rewrite/draft/tree.ts'
import { getGeneratedBlockType } from '../../../workspace/modules/module-queries.ts'
import { listReferenceConsumers } from '../../../workspace/references/consumers.ts'
import type { FlowConsumer } from '../../../workspace/references/model.ts'
import type { ResourceDraft } from '../../model.ts'

/** Returns the path of the argument in `body` that contains `span`; for a `for_each`, that of its `dynamic` block. */
function findArgumentPath(body: Body, span: Span, isDynamic = false): string[] {
  const block = body.blocks.find((candidate) => isSpanWithin(span, candidate))
  if (!block) return body.attributes.flatMap((attribute) => (isSpanWithin(span, attribute) ? attribute.name : []))
  const innerPath = findArgumentPath(block.body, span, block.type === 'dynamic')
  return isDynamic ? innerPath : [getGeneratedBlockType(block), ...innerPath]
}

function mayForceReplacement({ context: { declaration, file }, expression }: FlowConsumer): boolean {
  const { block } =
    declaration?.declarations.find((other) => other.file === file && isSpanWithin(expression, other.block)) ?? {}
  if (block?.type !== 'resource') return false
  const [type, path] = [block.labels[0]!, findArgumentPath(block.body, expression)]
  if (path[0] === 'lifecycle') return path[1] === 'replace_triggered_by'
  if (path[0] === 'provisioner' || path[0] === 'connection') return false
  const isInCatalog = getSchemaHistory(type).steps.length > 0
  return !isInCatalog || getSchemaNode(type, path).steps.some(({ attribute }) => attribute?.forceNew)
}

/**
 * Whether a value from `path` of `draft` reaches an argument that forces a replacement, or any argument of a resource
 * whose provider has no catalog.
 */
export function hasReplacingConsumer({ references }: ResourceDraft, path: ArgumentPath): boolean {
  return references
    .filter(({ reference }) => hasArrayPrefix(reference.path, path))
    .some(({ reference }) => listReferenceConsumers(reference).some(mayForceReplacement))
}
