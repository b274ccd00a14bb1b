// Finds the expressions that pass on a migrated resource as a whole, where no reference can be rewritten.
import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { getNodeAttribute, getSchemaHistory } from '../../matrix/schema/history.ts'
import type { SchemaNode } from '../../matrix/schema/model.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Resource } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { getReferenceTrace } from '../../workspace/references/find-references.ts'
import { listNestedVariants } from '../../workspace/references/flow.ts'
import type { FlowConsumer } from '../../workspace/references/model.ts'

/** The type of each attribute below `node`, by its dotted path. A sensitive one has another type for its readers. */
function listAttributeTypes(node: SchemaNode, release: ReleaseOrdinal): [path: string, type: string][] {
  return [...node.children.values()].flatMap((child) => {
    const attribute = getNodeAttribute(child, release)
    if (!attribute || child.path === 'timeouts') return []
    return [[child.path, `${attribute.type} ${attribute.sensitive ?? false}`], ...listAttributeTypes(child, release)]
  })
}

function readsWholeObject({ expression, context, flow }: FlowConsumer, resource: Resource): boolean {
  const forEach = context.declaration && getMergedAttribute(context.declaration, 'for_each')
  if (context.isReferenceOnly || forEach?.attribute.value === expression) return false
  return listNestedVariants(flow).some(
    (variant) => variant.kind === 'resource' && !variant.reference && variant.resource === resource,
  )
}

function isOutputValue({ expression, context: { declaration } }: FlowConsumer): boolean {
  const isOutput = declaration?.declarations[0]?.block.type === 'output'
  // An encoded value changes with any attribute.
  return isOutput && !(expression.kind === 'call' && expression.name.includes('encode'))
}

/** Lists the uses of the whole object of `draft` whose value changes shape when it becomes `successor` on `release`. */
export function listChangedObjectUses(
  { resource, subject, deployedInstances }: ResourceDraft,
  successor: string,
  release: ReleaseOrdinal,
): Pick<RuleMatch, 'location' | 'manual'>[] {
  const consumers = [...new Set(deployedInstances.map(({ root }) => root))]
    .flatMap((root) => getReferenceTrace(root).consumers)
    .filter((consumer) => readsWholeObject(consumer, resource))
  if (consumers.length === 0) return []
  const oldTypes = new Map(listAttributeTypes(getSchemaHistory(subject), deployedInstances[0]!.current))
  const newTypes = new Map(listAttributeTypes(getSchemaHistory(successor), release))
  const changedPaths = [...oldTypes].filter(([path, type]) => newTypes.get(path) !== type).map(([path]) => path)
  const addedPaths = [...newTypes.keys()].filter((path) => !oldTypes.has(path))
  return consumers.flatMap((consumer) => {
    const { expression, context } = consumer
    // A new attribute does not affect the readers of an output, unless Terraform then requires `sensitive = true`.
    const isAffectedBy = (path: string): boolean =>
      !isOutputValue(consumer) ||
      (newTypes.get(path)!.endsWith('true') && !getMergedAttribute(context.declaration!, 'sensitive'))
    const paths = [...changedPaths, ...addedPaths.filter(isAffectedBy)]
    if (paths.length === 0) return []
    return {
      location: { file: context.file, span: expression },
      manual: `This passes on all of ${resource.address}, and ${successor} differs in ${formatTruncatedList(paths)}. Select the attributes that its readers need.`,
    }
  })
}
