import { printExpression } from '../../hcl/printer/print.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression } from '../../hcl/syntax.ts'
import type { ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import type { FileEdit } from '../file-edit.ts'
import { insertAfterBlock } from '../print/append.ts'
import { createBlockItemList } from './item-list.ts'

/** Prints `expression`, an argument in the module of `node`, as its caller would write it. */
function printInCaller(expression: Expression, { caller }: ModuleNode): string | undefined {
  if (expression.kind === 'literal') return printExpression(expression)
  const [root, name, ...otherSteps] = parseStaticTraversal(expression) ?? []
  const argument =
    root === 'var' && otherSteps.length === 0 ? getMergedAttribute(caller!.call, String(name)) : undefined
  return argument && printExpression(argument.attribute.value)
}

/**
 * Returns the edits that copy a data source of the module `oldNode` to its caller, and pass `oldReference`, an attribute
 * of it, as the input `inputName` of `newNode`. Undefined unless each of its arguments is a constant or an input.
 */
export function createDataLookup(
  oldNode: ModuleNode,
  newNode: ModuleNode,
  inputName: string,
  oldReference: string,
): { edits: FileEdit[]; reference: string } | undefined {
  const [, type, name, attribute] = oldReference.split('.')
  const [declaration, ...overrides] = oldNode.module.resources.get(`data.${type}.${name}`)?.declarations ?? []
  const { call, node: callerNode } = newNode.caller!
  const { file, block } = call.declarations[0]!
  const isPlainCall =
    file.syntax === 'native' &&
    !['count', 'for_each', 'providers'].some((argument) => getMergedAttribute(call, argument))
  if (!declaration || overrides.length > 0 || declaration.block.body.blocks.length > 0 || !isPlainCall) return undefined
  const lines = declaration.block.body.attributes.map((argument) => {
    const text = printInCaller(argument.value, oldNode)
    return text && `  ${argument.name} = ${text}`
  })
  const label = `${call.name}_${inputName}`
  if (!lines.every((line) => line !== undefined) || callerNode.module.resources.has(`data.${type}.${label}`))
    return undefined
  const reference = `data.${type}.${label}.${attribute}`
  const edits = [
    ...createBlockItemList(file, block).appendItem(inputName, reference),
    insertAfterBlock(file, block, [`data "${type}" "${label}" {`, ...lines, '}']),
  ]
  return { edits, reference }
}
