import { PRIMARY_PROVIDER } from '../../providers.ts'
import { formatVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { readSchemaFile } from './history.ts'
import type { SchemaNode } from './model.ts'

/** The replacements for removed types and paths, from the provider's upgrade guides. */
export interface SuccessorsOfRemovedNames {
  /** Types that manage the same object in Azure. */
  importAs: Record<string, string[]>
  /** Data sources, other services, or `TYPE.BLOCK`. */
  replaceWith: Record<string, string[]>
  /** By `SUBJECT.PATH`, where no rule has an edit: paths of the same subject, or other types. */
  paths: Record<string, string[]>
}

let cachedSuccessors: SuccessorsOfRemovedNames | undefined

export function loadSchemaSuccessors(): SuccessorsOfRemovedNames {
  return (cachedSuccessors ??= JSON.parse(
    readSchemaFile(PRIMARY_PROVIDER, 'successors.json'),
  ) as SuccessorsOfRemovedNames)
}

/** Returns the replacements for the removed `subject` or `path`, joined for display. */
export function describeSuccessor({ subject, path }: SchemaNode): string | undefined {
  const { importAs, replaceWith, paths } = loadSchemaSuccessors()
  return (path ? paths[`${subject}.${path}`] : (importAs[subject] ?? replaceWith[subject]))?.join(path ? ', ' : ' or ')
}

function formatRemovedBlock(type: string): string {
  return `removed {\n  from = ${type}.{name}\n  lifecycle {\n    destroy = false\n  }\n}`
}

function describeTypeMigration(node: SchemaNode, removedIn: ReleaseOrdinal): string {
  const [successor, importAs] = [describeSuccessor(node), loadSchemaSuccessors().importAs[node.subject]?.[0]]
  if (node.subject.startsWith('data.')) {
    return `Replace {address} with ${successor ?? 'the values that it reads'}, and point each reference there.`
  }
  const prefix = `While still on a release before ${formatVersion(removedIn)},`
  if (!importAs) {
    return [
      successor ? `${prefix} move what {address} does to ${successor}.` : `${prefix} stop managing {address}.`,
      ...(successor && !successor.includes('.')
        ? ['That is another Azure object: create it, and move the data and clients yourself.']
        : []),
      'To leave the old object in Azure, put this in place of its resource block and apply:',
      formatRemovedBlock(node.subject),
      'Before Terraform 1.7 or OpenTofu 1.10, use terraform state rm instead.',
    ].join('\n')
  }
  return [
    `${prefix} rewrite {address} as ${successor}, add these blocks, and apply once the plan replaces nothing:`,
    formatRemovedBlock(node.subject),
    `import {\n  to = ${importAs}.{name}\n  id = "{state.id}"\n}`,
    "Each instance needs an import block in the root module, with its full address and the id in the new type's form.",
    'Before Terraform 1.7 or OpenTofu 1.10, use terraform state rm and terraform import instead.',
  ].join('\n')
}

/**
 * Returns instructions to stop using `node`, which the release `removedIn` removes, without destroying its Azure
 * object.
 */
export function describeRemovalMigration(node: SchemaNode, removedIn: ReleaseOrdinal): string {
  if (!node.path) return describeTypeMigration(node, removedIn)
  const successor = describeSuccessor(node)
  return successor
    ? `Replace ${node.path} of {address} with ${successor}, in references too.`
    : `Check what ${node.path} did in {address}, then delete it and rewrite each reference to it.`
}
