import type { SchemaAttribute, SchemaNode } from '../../src/matrix/schema/model.ts'
import { isProviderBlockSubject } from '../../src/providers.ts'

/** A value for each schema source of one release: a provider build, and the provider's schema file. */
export interface BySchemaSource<T> {
  build?: T
  file?: T
}

/** A default that changes more often than this depends on the environment that generated each schema file. */
const MAX_DEFAULT_CHANGES = 3

function countDefaultChanges({ steps }: SchemaNode): number {
  const defaults = steps.flatMap(({ attribute }) => attribute?.default ?? [])
  return defaults.filter((value, index) => index > 0 && value !== defaults[index - 1]).length
}

export function discardUnstableDefault(node: SchemaNode): void {
  if (countDefaultChanges(node) <= MAX_DEFAULT_CHANGES) return
  const firstDefaultIndex = node.steps.findIndex(({ attribute }) => attribute?.default !== undefined)
  node.steps.length = firstDefaultIndex + 1
  Object.assign(node.steps[firstDefaultIndex]!.attribute!, { default: undefined, unsteady: true })
}

/** Returns the fields of the attribute `build` that `terraform providers schema` does not report. */
function listFieldsMissingFromBuild(build: SchemaAttribute, subject: string): (keyof SchemaAttribute)[] {
  const isMemberOfValue = !build.required && !build.optional && !build.computed
  // When muxed with the plugin framework, the provider block omits its item limits but still enforces them.
  const hidesLimits = isProviderBlockSubject(subject) && !build.maxItems
  if (isMemberOfValue || (build.block && hidesLimits)) {
    return ['required', 'optional', 'computed', 'minItems', 'maxItems', 'default', 'forceNew']
  }
  return build.block ? ['computed', 'default', 'forceNew'] : ['minItems', 'maxItems', 'default', 'forceNew']
}

/** `build` takes precedence over `file`. A field that neither reports keeps its previous value in `node`. */
export function mergeAttributeSources(
  node: SchemaNode,
  { build, file }: BySchemaSource<SchemaAttribute>,
  isNewMajor: boolean,
): SchemaAttribute {
  const previous = node.steps.at(-1)?.attribute
  const combined: SchemaAttribute = build
    ? { ...build }
    : { ...file!, sensitive: previous?.sensitive, deprecated: previous?.deprecated && !isNewMajor }
  const fallback = file ?? previous
  if (build && fallback)
    for (const field of listFieldsMissingFromBuild(build, node.subject))
      Object.assign(combined, { [field]: fallback[field] })
  return previous?.unsteady ? { ...combined, default: undefined, unsteady: true } : combined
}
