import { parenthesizeOperand, printAsNativeSyntax, printKey, printValue } from '../../hcl/printer/print.ts'
import type { Expression, ExpressionOfKind, SourceFile } from '../../hcl/syntax.ts'
import { isIdentifier } from '../../hcl/parser/leaves.ts'
import { createInsertionEdit, type FileEdit } from '../file-edit.ts'
import { createObjectItemList, createValueEdit, findListItem, type ItemList } from './item-list.ts'
import type { LocalResolver, SourceExpression } from './local-resolver.ts'
import { ANY_ELEMENT, type InputPath } from './operations.ts'

/** What the values at one input path are, over all environments. */
export interface PathFacts {
  mayBePresent: boolean
  mayBeAbsent: boolean
  mayBeNull: boolean
  isList: boolean
}

/** A change to each object at `path`. */
export interface ObjectChange {
  path: InputPath
  editLiteral(list: ItemList): FileEdit[]
  /** Prints the argument that changes the object `operand` when it follows it in a `merge`. */
  printOverlay?(operand: string, isPartial: boolean): string
  /** Prints the argument that changes an object when it precedes it in a `merge`. */
  printUnderlay?(): string
  /** Prints the object to create at `path`, where there is none. */
  printNewObject?(): string
  /** The attribute that the change reads, if it can be applied to each argument of a `merge` separately. */
  readName?: string
}

export interface EditContext {
  getFacts(path: InputPath): PathFacts
  /** Undefined if the change must not be made inside a local value. */
  locals?: LocalResolver
}

export function printOperandText({ file, expression }: SourceExpression): string {
  return parenthesizeOperand(printAsNativeSyntax(file, expression), expression)
}

export function printAttributeAccess(operand: string, path: InputPath): string {
  return operand + path.map((name) => (isIdentifier(name) ? `.${name}` : `[${printKey(name)}]`)).join('')
}

export function printNestedObject(path: InputPath, valueText: string): string {
  return path.reduceRight((text, name) => `{ ${printKey(name)} = ${text} }`, valueText)
}

/** Whether `expression` has a form that `printOptionalOverlay` prints. */
function isOptionalOverlay(expression: Expression): boolean {
  if (expression.kind === 'for') return expression.key?.kind === 'literal'
  return (
    expression.kind === 'call' && expression.name === 'try' && expression.args.every(({ kind }) => kind === 'object')
  )
}

/**
 * Prints an object that has the attribute `name` only if `operand` has a value at `path`. `try` is avoided where
 * possible, since one unknown value in it makes the whole object unknown during a plan.
 */
export function printOptionalOverlay(
  operand: string,
  path: InputPath,
  name: string,
  printValueText: (access: string) => string,
): string {
  if (path.length > 1)
    return `try(${printNestedObject([name], printValueText(printAttributeAccess(operand, path)))}, {})`
  return `{ for name, value in ${operand} : ${printValue(name)} => ${printValueText('value')} if name == ${printValue(path[0]!)} }`
}

/** The expressions of which the value of `expression` is one, unchanged apart from its type. */
function listAlternatives(expression: Expression): Expression[] | undefined {
  if (expression.kind === 'parentheses') return [expression.inner]
  if (expression.kind === 'conditional') return [expression.whenTrue, expression.whenFalse]
  if (expression.kind !== 'call' || expression.expandsLast) return undefined
  return ['tolist', 'toset', 'tomap'].includes(expression.name) ? expression.args : undefined
}

/** The expressions of the elements of the collection `expression`. */
function listElements(expression: Expression): Expression[] | undefined {
  if (expression.kind === 'object') return expression.items.map(({ value }) => value)
  if (expression.kind === 'tuple') return expression.items
  return expression.kind === 'for' && !expression.isGrouped ? [expression.value] : undefined
}

/**
 * Applies an `ObjectChange` to the literals that an expression is built from. A part that is not a literal is wrapped in
 * an expression that makes the same change to its value.
 */
export class LiteralEditor {
  private readonly change: ObjectChange
  private readonly context: EditContext

  constructor(change: ObjectChange, context: EditContext) {
    this.change = change
    this.context = context
  }

  /** `depth` is the number of segments of the change's path that lead to `list`. */
  editList(list: ItemList, depth: number): FileEdit[] {
    const { path, printNewObject } = this.change
    const name = path[depth]
    if (name === undefined) return this.change.editLiteral(list)
    const item = findListItem(list, name)
    if (item) return this.editExpression({ file: list.file, expression: item.value }, depth + 1)
    if (!printNewObject || path.includes(ANY_ELEMENT, depth)) return []
    return list.appendItem(name, printNestedObject(path.slice(depth + 1), printNewObject()))
  }

  editExpression(source: SourceExpression, depth: number): FileEdit[] {
    const edits = this.editStructure(source, depth)
    if (edits) return edits
    const text = this.printChangedValue(printOperandText(source), depth)
    return text === undefined ? [] : [createValueEdit(source.file, source.expression, text)]
  }

  /** Undefined if `source` does not show the structure of its value. */
  private editStructure(source: SourceExpression, depth: number): FileEdit[] | undefined {
    const { file, expression } = source
    const editParts = (parts: Expression[], partDepth: number): FileEdit[] =>
      parts.flatMap((part) => this.editExpression({ file, expression: part }, partDepth))
    if (expression.kind === 'literal') return []
    const alternatives = listAlternatives(expression)
    if (alternatives) return editParts(alternatives, depth)
    const isCollection = this.change.path[depth] === ANY_ELEMENT
    const elements = isCollection ? listElements(expression) : undefined
    if (elements) return editParts(elements, depth + 1)
    if (expression.kind === 'object') return this.editList(createObjectItemList(file, expression), depth)
    if (expression.kind === 'call' && !expression.expandsLast && ['merge', 'concat'].includes(expression.name))
      return isCollection ? editParts(expression.args, depth) : this.editMerge(file, expression, depth)
    const definition = this.context.locals?.followReference(source)
    return definition && this.editStructure(definition, depth)
  }

  private editMerge(file: SourceFile, { args }: ExpressionOfKind<'call'>, depth: number): FileEdit[] | undefined {
    const { path, readName, printOverlay, printUnderlay } = this.change
    const name = path[depth] ?? readName
    if (name === undefined)
      return printUnderlay && args[0] && [createInsertionEdit(file, args[0].start, `${printUnderlay()}, `)]
    const defines = (argument: Expression): boolean =>
      argument.kind === 'object' && findListItem(createObjectItemList(file, argument), name) !== undefined
    const lastDefinitionIndex = args.findLastIndex(defines)
    if (depth < path.length && lastDefinitionIndex < 0) return undefined
    return args.flatMap((expression, index) => {
      if (isOptionalOverlay(expression) || (expression.kind === 'object' && !defines(expression))) return []
      const edits = this.editStructure({ file, expression }, depth)
      if (edits || index < lastDefinitionIndex) return edits ?? []
      const operand = printOperandText({ file, expression })
      const isPartial =
        lastDefinitionIndex >= 0 ||
        args.some((other) => other !== expression && other.kind !== 'object' && !isOptionalOverlay(other))
      const overlay =
        depth < path.length ? this.printParentOverlay(operand, depth, isPartial) : printOverlay?.(operand, isPartial)
      if (overlay === undefined) return []
      const nextArgument = args[index + 1]
      const isJoinable = nextArgument?.kind === 'object' && !isPartial && /^\{ (?!for )/.test(overlay)
      return isJoinable && file.text[nextArgument.start + 1] === ' '
        ? [createInsertionEdit(file, nextArgument.start + 1, `${overlay.slice(1, -2)},`)]
        : [createInsertionEdit(file, expression.end, `, ${overlay}`)]
    })
  }

  private printParentOverlay(operand: string, depth: number, isPartial: boolean): string | undefined {
    const path = this.change.path.slice(0, depth + 1)
    const changedText = this.printChangedValue(printAttributeAccess(operand, path.slice(-1)), depth + 1)
    if (changedText === undefined) return undefined
    return isPartial || this.context.getFacts(path).mayBeAbsent
      ? printOptionalOverlay(operand, path.slice(-1), path.at(-1)!, (access) =>
          this.printChangedValue(access, depth + 1)!,
        )
      : printNestedObject(path.slice(-1), changedText)
  }

  /** Prints the changed value of `operand`. Undefined if the change leaves a computed value as it is. */
  private printChangedValue(operand: string, depth: number): string | undefined {
    const { path, printOverlay, printUnderlay } = this.change
    const { mayBeNull, isList } = this.context.getFacts(path.slice(0, depth))
    let text: string | undefined
    if (path[depth] === ANY_ELEMENT) {
      const level = path.slice(0, depth).filter((name) => name === ANY_ELEMENT).length
      const [key, item] = ['key', 'item'].map((name) => (level === 0 ? name : `${name}${level + 1}`))
      const element = this.printChangedValue(item!, depth + 1)
      if (element === undefined) return undefined
      text = isList
        ? `[for ${item} in ${operand} : ${element}]`
        : `{ for ${key}, ${item} in ${operand} : ${key} => ${element} }`
    } else if (depth === path.length && printUnderlay) text = `merge(${printUnderlay()}, ${operand})`
    else {
      const overlay =
        depth < path.length ? this.printParentOverlay(operand, depth, false) : printOverlay?.(operand, false)
      if (overlay === undefined) return undefined
      text = `merge(${operand}, ${overlay})`
    }
    return mayBeNull ? `${operand} == null ? null : ${text}` : text
  }
}
