import type { Block, JsonLabelCountResolver } from '../../hcl/syntax.ts'
import { getSubjectProvider } from '../../providers.ts'
import type { WorkspaceOptions } from '../model.ts'

type ParentBlock = Pick<Block, 'type' | 'labels'>

const RESOURCE_LABEL_COUNTS = { lifecycle: 0, connection: 0, provisioner: 1 }

/** The label count of each built-in block type, keyed by the dotted types of its enclosing blocks. */
const BUILT_IN_LABEL_COUNTS: Record<string, Record<string, number>> = {
  '': {
    ...{ resource: 2, data: 2, ephemeral: 2, provider: 1, module: 1, variable: 1, output: 1, check: 1 },
    ...{ terraform: 0, locals: 0, moved: 0, import: 0, removed: 0, run: 1 },
  },
  run: { assert: 0, module: 0, variables: 0 },
  terraform: { required_providers: 0, backend: 1, cloud: 0, provider_meta: 1 },
  'terraform.cloud': { workspaces: 0 },
  module: { lifecycle: 0 },
  variable: { validation: 0 },
  output: { precondition: 0 },
  check: { data: 2, assert: 0 },
  removed: RESOURCE_LABEL_COUNTS,
  resource: RESOURCE_LABEL_COUNTS,
  data: { lifecycle: 0 },
  ephemeral: { lifecycle: 0 },
  'resource.provisioner': { connection: 0 },
  'resource.lifecycle': { precondition: 0, postcondition: 0 },
  'data.lifecycle': { precondition: 0, postcondition: 0 },
}

function getSubject({ type, labels }: ParentBlock): string | undefined {
  if (type === 'provider') return getSubjectProvider(`provider.${labels[0]}`).blockSubject
  if (type === 'resource') return labels[0]
  return type === 'data' || type === 'ephemeral' ? `${type}.${labels[0]}` : undefined
}

/**
 * JSON syntax writes blocks and object values identically, so only the language and `isNestedBlock` distinguish them.
 */
export function createJsonLabelCounter(isNestedBlock: WorkspaceOptions['isNestedBlock']): JsonLabelCountResolver {
  return (allParents, name) => {
    const parents = allParents[0]?.type === 'check' && allParents.length > 1 ? allParents.slice(1) : allParents
    const labelCounts = BUILT_IN_LABEL_COUNTS[parents.map(({ type }) => type).join('.')]
    if (labelCounts && Object.hasOwn(labelCounts, name)) return labelCounts[name]
    const [topLevelBlock, ...nestedBlocks] = parents
    const subject = topLevelBlock && getSubject(topLevelBlock)
    if (!subject) return undefined
    if (nestedBlocks.at(-1)?.type === 'dynamic') return name === 'content' ? 0 : undefined
    if (name === 'dynamic') return 1
    if (name === 'timeouts' && nestedBlocks.length === 0) return 0
    const path = nestedBlocks
      .filter((_, index) => nestedBlocks[index - 1]?.type !== 'dynamic')
      .map(({ type, labels }) => (type === 'dynamic' ? labels[0] : type))
    return isNestedBlock?.(subject, [...path, name].join('.')) ? 0 : undefined
  }
}
