import { getBlockHeaderSpan } from '../../hcl/location.ts'
import { findSchemaProblems, getValueShape } from '../../matrix/schema/check-usage.ts'
import type { BlockUsage, ReferenceUsage, SchemaProblem } from '../../matrix/schema/usage.ts'
import { type BlockInstance, createTopLevelInstance, listChildInstances } from '../../rewrite/draft/block-instances.ts'
import { findIgnoreChangesArgument, parseIgnoreChanges } from '../../rewrite/draft/ignore-changes.ts'
import type { DraftBlock, UndeletedDraftItem } from '../../rewrite/draft/items.ts'
import { isReplacedByOverride } from '../../rewrite/draft/tree.ts'
import { META_ARGUMENTS } from '../../workspace/instances/resource-value.ts'
import type { ResourceDraft, RuleMatch, SourceRange } from '../model.ts'

const PROVIDER_META_ARGUMENTS = new Set(['alias', 'version', 'for_each'])

/** Undefined for an item that an edit added. */
export type OptionalSourceRange = SourceRange | undefined

/** Without `blockInstances`, a problem concerns every instance of the block. */
export type DraftProblem = SchemaProblem<OptionalSourceRange> & Partial<Pick<RuleMatch, 'blockInstances' | 'causes'>>

export function getDraftItemLocation({ origin }: UndeletedDraftItem): OptionalSourceRange {
  if (!origin) return undefined
  const { file, node } = origin
  return { file, span: 'body' in node ? getBlockHeaderSpan(node) : node }
}

function getJsonShape({ origin, dynamic }: DraftBlock): 'list' | 'object' | undefined {
  const property = origin?.node.property
  if (!property || dynamic) return undefined
  return origin.file.text[property.end - 1] === ']' ? 'list' : 'object'
}

function describeBlockUsage(
  blockInstance: BlockInstance,
  location: OptionalSourceRange,
  metaArguments?: Set<string>,
): BlockUsage<OptionalSourceRange> {
  const usage: BlockUsage<OptionalSourceRange> = { location, arguments: [], blocks: [] }
  for (const item of blockInstance.block.items) {
    if (item.kind === 'gone' || metaArguments?.has(item.name)) continue
    const { name } = item
    if (item.kind === 'argument') {
      const value = item.value.evaluateInScope(blockInstance.scope)
      usage.arguments.push({
        name,
        location: getDraftItemLocation(item) ?? location,
        shape: getValueShape(value),
        isNull: value === null && item.value.constant === null,
        value,
      })
    } else if (!isReplacedByOverride(item, blockInstance.block)) {
      const nestedUsage = describeBlockUsage(
        getNestedInstance(item, blockInstance),
        getDraftItemLocation(item) ?? location,
      )
      usage.blocks.push({ name, isDynamic: !!item.dynamic, jsonShape: getJsonShape(item), usage: nestedUsage })
    }
  }
  return usage
}

function getNestedInstance(block: DraftBlock, parent: BlockInstance): BlockInstance {
  return block.dynamic
    ? listChildInstances(parent, block.name).find((blockInstance) => blockInstance.block === block)!
    : { ...parent, block }
}

function listReferenceUsages({ references, body }: ResourceDraft): ReferenceUsage<OptionalSourceRange>[] {
  const ignoreChanges = findIgnoreChangesArgument(body)
  const ignoredUsages = ignoreChanges
    ? parseIgnoreChanges(ignoreChanges.value).map(({ path }) => ({
        path,
        indexedSegments: [],
        location: getDraftItemLocation(ignoreChanges),
      }))
    : []
  return [
    ...references.map(({ path, indexed, reference, accessPath }) => ({
      path,
      indexedSegments: indexed,
      needsCollection: !accessPath && (reference.isIterated || reference.calledFunction === 'one'),
      location: reference,
    })),
    ...ignoredUsages,
  ]
}

const problemCache = new WeakMap<ResourceDraft, SchemaProblem<OptionalSourceRange>[]>()

/** Returns the parts of `draft` that the schema of any release rejects. Value shapes come from its first instance. */
export function findDraftSchemaProblems(draft: ResourceDraft): SchemaProblem<OptionalSourceRange>[] {
  let problems = problemCache.get(draft)
  if (!problems) {
    const blockInstance = createTopLevelInstance(draft.body, draft.deployedInstances[0]!)
    const usage = describeBlockUsage(
      blockInstance,
      undefined,
      draft.resource.mode === 'provider' ? PROVIDER_META_ARGUMENTS : META_ARGUMENTS,
    )
    problemCache.set(draft, (problems = findSchemaProblems(draft.subject, usage, listReferenceUsages(draft))))
  }
  return problems
}
