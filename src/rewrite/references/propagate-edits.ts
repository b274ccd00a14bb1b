import type { MatrixRule, RuleEdit } from '../../matrix/entries/model.ts'
import { parseFormula } from '../../matrix/entries/parse-formula.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import type { DraftExpression } from '../draft/expression.ts'
import {
  addIgnoredPath,
  findIgnoreChangesArgument,
  isPathIgnored,
  redirectIgnoredPaths,
  toTraversalSteps,
} from '../draft/ignore-changes.ts'
import type { DraftBlock } from '../draft/items.ts'
import { type ArgumentPath, findItemsAtPath, parseArgumentPath } from '../draft/tree.ts'
import type { ReferenceChange } from './change.ts'

// Propagates the move or removal of an argument to the references and `ignore_changes` members that name it.

/** An edit may remove an argument that the release still defines; references to such an argument remain valid. */
function isRemovedFromSchema(edit: RuleEdit, rule: MatrixRule): boolean {
  return edit.kind === 'remove' && !edit.ifEmpty && !getSchemaAttribute(rule.subject, edit.path, rule.range.from)
}

function toReferenceChange(edit: RuleEdit, rule: MatrixRule): ReferenceChange | undefined {
  const splitPath = (dottedPath: string): string[] => [...parseArgumentPath(dottedPath)]
  switch (edit.kind) {
    case 'move':
      // Without the inverse formula `edit.reads`, a reference to the converted value would evaluate differently.
      return edit.as && !edit.reads
        ? undefined
        : { kind: 'move', from: splitPath(edit.from), to: splitPath(edit.to), as: edit.reads }
    case 'toBlocks':
      return {
        kind: 'move',
        from: splitPath(edit.from),
        to: splitPath(edit.to),
        as: parseFormula(`value[*].${edit.argument}`),
      }
    case 'reads':
      return {
        kind: 'move',
        from: splitPath(edit.path),
        to: splitPath(edit.to ?? edit.path),
        as: edit.as,
        except: edit.except,
      }
    case 'toArgument':
      return getSchemaAttribute(rule.subject, edit.path, rule.range.from)?.type === 'object'
        ? { kind: 'nowObject', path: splitPath(edit.path) }
        : undefined
    case 'remove':
      if (!edit.reads || !isRemovedFromSchema(edit, rule)) return undefined
      return { kind: 'move', from: splitPath(edit.path), to: splitPath(edit.path).slice(0, -1), as: edit.reads }
    case 'nowObject':
    case 'nowSet':
    case 'nowSensitive':
      return { kind: edit.kind, path: splitPath(edit.path) }
    default:
      return undefined
  }
}

/**
 * Returns the reference changes for the edits of `rule`. `getInlineReplacement` supplies the expression for an argument
 * that is removed with `inline`. `isSingleBlock` tells whether every instance has exactly one block at a path.
 */
export function listReferenceChanges(
  rule: MatrixRule,
  getInlineReplacement: (path: ArgumentPath) => DraftExpression | undefined,
  isSingleBlock: (path: ArgumentPath) => boolean,
): ReferenceChange[] {
  return rule.edits.flatMap((edit): ReferenceChange | ReferenceChange[] => {
    if (edit.kind === 'remove' && !edit.reads && isRemovedFromSchema(edit, rule)) {
      const path = [...parseArgumentPath(edit.path)]
      if (isSingleBlock(path)) return { kind: 'dissolve', path }
    }
    const value = edit.kind === 'remove' && edit.inline && getInlineReplacement(parseArgumentPath(edit.path))
    return (
      toReferenceChange(value ? { ...edit, reads: { text: value.text, expression: value.syntax } } : edit, rule) ?? []
    )
  })
}

/** Terraform keeps an ignored value only inside configured blocks, so a missing block must be ignored entirely. */
function truncateAtMissingBlock(body: DraftBlock, path: ArgumentPath): ArgumentPath {
  const missingIndex = path.findIndex((_name, index) => findItemsAtPath(body, path.slice(0, index + 1)).length === 0)
  return missingIndex < 0 ? path : path.slice(0, missingIndex + 1)
}

export function propagateToIgnoreChanges(
  body: DraftBlock,
  edit: RuleEdit,
  rule: MatrixRule,
  isJson: boolean,
): DraftBlock {
  if (!findIgnoreChangesArgument(body)) return body
  if (edit.kind === 'remove')
    return isRemovedFromSchema(edit, rule) ? redirectIgnoredPaths(body, parseArgumentPath(edit.path), undefined) : body
  if ((edit.kind !== 'move' && edit.kind !== 'toBlocks') || edit.from === edit.to) return body
  const [from, to] = [parseArgumentPath(edit.from), parseArgumentPath(edit.to)]
  const isRename = from.slice(0, -1).join() === to.slice(0, -1).join()
  const target = isRename ? to : truncateAtMissingBlock(body, to)
  const keepsShape = edit.kind === 'move' && !edit.as && target.length === to.length
  const redirectedBody = redirectIgnoredPaths(body, from, target, keepsShape)
  const leavesIgnoredBlock = isPathIgnored(redirectedBody, from) && !isPathIgnored(redirectedBody, target)
  return leavesIgnoredBlock ? addIgnoredPath(redirectedBody, toTraversalSteps(target), isJson) : redirectedBody
}
