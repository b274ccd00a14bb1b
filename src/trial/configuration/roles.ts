import { createHash } from 'node:crypto'
import type { SourceFile, Span } from '../../hcl/syntax.ts'
import { isClusterOrNodePool } from '../../matrix/update-rules.ts'
import type { Resource } from '../../workspace/model.ts'
import { isBlockedRequest } from '../process/faults.ts'
import { GENERATED_NAME_PREFIX, type ModuleCopyContext, type OmittableElement } from './model.ts'

export function createOmittableElement(label: string, file: SourceFile, { start, end }: Span): OmittableElement {
  return { label, key: `${label} ${createHash('sha1').update(file.text.slice(start, end)).digest('hex')}` }
}

/** Undefined for a cluster or node pool, which a trial never omits. */
export function getOmittableResource(
  resource: Resource,
  { toSymbol }: ModuleCopyContext,
): OmittableElement | undefined {
  if (resource.mode === 'managed' && isClusterOrNodePool(resource.type)) return undefined
  // The key ignores the source text: a resource that one release omits cannot be compared on the other.
  return { label: toSymbol(resource.address), key: toSymbol(resource.address) }
}

/**
 * A `real` block is planned. A `stub` is replaced by a local value. A `checked` block is a stub that also remains, with
 * no instances, so that the provider still validates its arguments and the attributes that are referenced.
 */
export function getTrialResourceRole(resource: Resource, context: ModuleCopyContext): 'real' | 'checked' | 'stub' {
  const omittable = getOmittableResource(resource, context)
  const problem = omittable && context.adjustments.omissions.get(omittable.key)?.problem
  if (!resource.subject || resource.mode === 'ephemeral') return 'stub'
  if (problem) return isBlockedRequest(problem.message) ? 'checked' : 'stub'
  return resource.mode === 'data' && context.mode === 'offline' ? 'checked' : 'real'
}

/**
 * The name of the local value that replaces `address`. Dots become `--`, which a declared name is unlikely to contain.
 */
export function formatStubName(address: string): string {
  return GENERATED_NAME_PREFIX + address.replaceAll('.', '--')
}
