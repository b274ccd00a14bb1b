import { printValue } from '../../hcl/printer/print.ts'
import { getLiteralString, walkBody, walkExpression } from '../../hcl/walk.ts'
import type { AttributeReference } from '../../workspace/references/model.ts'
import { createReplacementEdit, escapeForFile, type FileEdit } from '../file-edit.ts'

/**
 * Applies `mapValue` to the string that a reference is compared with, so that `cluster.sku_tier == "Paid"` keeps its
 * result.
 */
export function createComparisonEdits(
  { file, span, syntax }: AttributeReference,
  mapValue: (text: string) => string,
): FileEdit[] {
  const edits: FileEdit[] = []
  if (syntax.context.node.module.installedFrom !== undefined) return edits
  walkBody(file.body, ({ value }) =>
    walkExpression(value, (node) => {
      if (node.start > span.start || node.end < span.end) return false
      if (node.kind !== 'binary' || (node.operator !== '==' && node.operator !== '!=')) return true
      const operands = [node.left, node.right]
      const referenceIndex = operands.findIndex(({ start, end }) => start === span.start && end === span.end)
      const otherOperand = operands[1 - referenceIndex]
      const text = getLiteralString(otherOperand)
      if (otherOperand && text !== undefined && mapValue(text) !== text)
        edits.push(createReplacementEdit(file, otherOperand, escapeForFile(file, printValue(mapValue(text)))))
      return true
    }),
  )
  return edits
}
