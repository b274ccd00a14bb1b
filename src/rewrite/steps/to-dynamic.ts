import type { RuleEditOfKind } from '../../matrix/entries/model.ts'
import { getNodeAttribute, getSchemaNode } from '../../matrix/schema/history.ts'
import { isReadOnlyAttribute, type SchemaNode } from '../../matrix/schema/model.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { createTextExpression } from '../draft/expression.ts'
import { createDraftArgument, createDraftBlock, type DraftArgument, markItemDeleted } from '../draft/items.ts'
import type { DraftBlock } from '../draft/items.ts'
import { isEmptyValue } from '../draft/state-values.ts'
import { mapItemsByName, splitParentAndName } from '../draft/tree.ts'
import { createForEachExpression } from './blocks.ts'
import { type StepContext, updateBlocksWithInstances } from './context.ts'

/** An optional argument is read with `try`, since a list written for an older release may lack it. */
function createContentArguments(
  node: SchemaNode,
  iterator: string,
  release: ReleaseOrdinal,
  layer: number,
): DraftArgument[] {
  return [...node.children].flatMap(([name, child]) => {
    const attribute = getNodeAttribute(child, release)
    if (!attribute || isReadOnlyAttribute(attribute)) return []
    const text = `${iterator}.value.${name}`
    return createDraftArgument(name, createTextExpression(attribute.required ? text : `try(${text}, null)`), layer)
  })
}

/** Converts an argument that is a list of objects into a `dynamic` block of the same name. */
export function applyToDynamicEdit(
  body: DraftBlock,
  edit: RuleEditOfKind<'toDynamic'>,
  context: StepContext,
): DraftBlock {
  const [parent, name] = splitParentAndName(edit.path)
  const node = getSchemaNode(context.subject, edit.path)
  const previousRelease = context.release - 1
  return updateBlocksWithInstances(body, parent, context, (block, getBlockInstances) =>
    mapItemsByName(block, name, (item) => {
      if (item.kind !== 'argument') return item
      const isNull = getBlockInstances().some(({ scope }) => item.value.evaluateInScope(scope) === null)
      if (isNull && getNodeAttribute(node, previousRelease)?.computed) {
        context.failureReason = `A null ${name} keeps what Azure has, and having no blocks deletes it.`
        return item
      }
      const { constant } = item.value
      if (constant !== undefined && isEmptyValue(constant)) return markItemDeleted(item)
      const content = createDraftBlock(
        name,
        createContentArguments(node, name, previousRelease, item.layer),
        item.layer,
      )
      const forEach = createForEachExpression(item.value, getBlockInstances())
      return [markItemDeleted(item), { ...content, dynamic: { forEach, iterator: name } }]
    }),
  )
}
