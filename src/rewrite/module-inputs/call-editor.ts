import { printValue } from '../../hcl/printer/print.ts'
import type { SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import type { ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { createInsertionEdit, deduplicateEdits, type FileEdit } from '../file-edit.ts'
import { appendToFile } from '../print/append.ts'
import { createBlockItemList, createObjectItemList, createValueEdit, findListItem } from './item-list.ts'
import { type EditContext, LiteralEditor, printAttributeAccess, printNestedObject } from './literal-editor.ts'
import { LocalResolver } from './local-resolver.ts'
import { createObjectChange } from './object-changes.ts'
import { type InputOperation, listOperationInputs } from './operations.ts'

type FactsGetter = EditContext['getFacts']

/** Edits local values too, except those that something other than the edited input reads. */
function editWithLocals(
  files: SourceFile[],
  operation: InputOperation,
  getFacts: FactsGetter,
  runEditor: (editor: LiteralEditor) => FileEdit[],
): FileEdit[] {
  const context = { getFacts, locals: new LocalResolver(files) }
  for (;;) {
    const edits = runEditor(new LiteralEditor(createObjectChange(operation, context), context))
    if (!context.locals.excludeSharedReferences()) return deduplicateEdits(edits)
  }
}

/** Returns the edits that apply `operation` to the arguments of the call of `node`. */
export function createCallEdits({ caller }: ModuleNode, operation: InputOperation, getFacts: FactsGetter): FileEdit[] {
  const { call, node } = caller!
  const [name] = listOperationInputs(operation)
  // An input that an override file repeats is edited in each of its declarations.
  const declarations = getMergedAttribute(call, name!)
    ? call.declarations.filter(({ block }) => findBodyAttribute(block.body, name!))
    : call.declarations.slice(0, 1)
  return editWithLocals(node.module.files, operation, getFacts, (editor) =>
    declarations.flatMap(({ file, block }) => editor.editList(createBlockItemList(file, block), 0)),
  )
}

function appendUnitInput(file: SourceFile, name: string, valueText: string): FileEdit[] {
  const inputs = findBodyAttribute(file.body, 'inputs')?.value
  const objectText = printNestedObject([name], valueText)
  if (!inputs)
    return file.syntax === 'json' ? [] : [appendToFile(file, ['inputs = {', `  ${objectText.slice(2, -2)}`, '}'])]
  const object = inputs.kind === 'call' && inputs.name === 'merge' ? inputs.args.at(-1) : inputs
  if (object?.kind === 'object') {
    const list = createObjectItemList(file, object)
    return findListItem(list, name) ? [] : list.appendItem(name, valueText)
  }
  if (file.syntax === 'json') return []
  return [createInsertionEdit(file, inputs.start, 'merge('), createInsertionEdit(file, inputs.end, `, ${objectText})`)]
}

/**
 * Returns the edits that make the unit set the input `name`, which it inherits, to a reference to the inherited value.
 * The included file stays as it is, since the other units that include it may use another module or version.
 */
export function createInheritedInputEdits(file: SourceFile, name: string, includeLabel: string): FileEdit[] {
  const include = file.body.blocks.find(({ type, labels }) => type === 'include' && (labels[0] ?? '') === includeLabel)
  if (!include) return []
  const expose = findBodyAttribute(include.body, 'expose')
  return [
    ...(expose
      ? [createValueEdit(file, expose.value, 'true')]
      : createBlockItemList(file, include).appendItem('expose', 'true')),
    ...appendUnitInput(file, name, printAttributeAccess('include', [...include.labels, 'inputs', name])),
  ]
}

/** Returns the edits that apply `operation` to the `inputs` in the Terragrunt file of a unit. */
export function createUnitEdits(file: SourceFile, operation: InputOperation, getFacts: FactsGetter): FileEdit[] {
  const expression = findBodyAttribute(file.body, 'inputs')?.value
  const newInput =
    operation.kind === 'set' && !getFacts(operation.path.slice(0, 1)).mayBePresent ? operation : undefined
  if (newInput)
    return appendUnitInput(
      file,
      newInput.path[0]!,
      printNestedObject(newInput.path.slice(1), printValue(newInput.value)),
    )
  if (!expression) return []
  return editWithLocals([file], operation, getFacts, (editor) => editor.editExpression({ file, expression }, 0))
}
