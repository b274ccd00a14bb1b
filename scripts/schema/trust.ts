import type { SchemaNode } from '../../src/matrix/schema/model.ts'
import { printSchemaAttribute } from '../../src/matrix/schema/tsv-format.ts'
import { mergeAttributeSources } from './combine.ts'
import type { SchemaSnapshot } from './snapshot.ts'

/**
 * A minor release has removed arguments from at most 6 types; a file generated with the next major's feature flag, from
 * 70.
 */
const MAX_TYPES_WITH_REMOVALS = 20

type SchemaNodesByName = Map<string, SchemaNode>

function listPresentNodes(nodes: SchemaNodesByName): [string, SchemaNode][] {
  return [...nodes].filter(([, node]) => node.steps.at(-1)?.attribute)
}

function hasRemovedMembers(nodes: SchemaNodesByName, snapshot: SchemaSnapshot): boolean {
  return listPresentNodes(nodes).some(([name, node]) => {
    const declaration = snapshot.get(name)
    // One minor release has dropped an unused timeout from dozens of types.
    return name !== 'timeouts' && (!declaration || hasRemovedMembers(node.children, declaration.members))
  })
}

function isSchemaUnchanged(nodes: SchemaNodesByName, snapshot: SchemaSnapshot): boolean {
  const presentNodes = listPresentNodes(nodes)
  const isNodeUnchanged = ([name, node]: [string, SchemaNode]): boolean => {
    const declaration = snapshot.get(name)
    if (!declaration) return false
    const mergedAttribute = printSchemaAttribute(mergeAttributeSources(node, { file: declaration.attribute }, false))
    return (
      mergedAttribute === printSchemaAttribute(node.steps.at(-1)!.attribute) &&
      isSchemaUnchanged(node.children, declaration.members)
    )
  }
  return presentNodes.length === snapshot.size && presentNodes.every(isNodeUnchanged)
}

/** Returns why the schema `file` is unreliable, given the history `subjects` up to the previous release. */
export function findDistrustReason(
  subjects: SchemaNodesByName,
  file: SchemaSnapshot,
  { isNewMajor, isPatch }: { isNewMajor: boolean; isPatch: boolean },
): string | undefined {
  if (!isPatch && isSchemaUnchanged(subjects, file)) return 'It repeats the schema of the release before.'
  const typesWithRemovals = listPresentNodes(subjects).filter(
    ([subject, node]) => file.has(subject) && hasRemovedMembers(node.children, file.get(subject)!.members),
  )
  if (isNewMajor || typesWithRemovals.length <= MAX_TYPES_WITH_REMOVALS) return undefined
  return `It takes arguments from ${typesWithRemovals.length} types, as only a new major does.`
}
