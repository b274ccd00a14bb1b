import { UserError } from '../../errors.ts'
import { printValue } from '../../hcl/printer/print.ts'
import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import type { ModuleNode, Root } from '../../workspace/model.ts'
import { catchStackOverflow, catchUserError } from '../../workspace/user-errors.ts'
import { createReplacementEdit, deduplicateEdits, escapeForFile, type FileEdit, getSpanText } from '../file-edit.ts'
import { isTracedLiteral, listNestedVariants, type LiteralComparison, type TracedLiteral } from './abstract-value.ts'
import { LiteralFlowGraph } from './graph.ts'

type EnumValueMapper = (text: string) => string

const graphCache = new WeakMap<Root, LiteralFlowGraph | UserError>()

/**
 * Applies `mapValue` to the literals that `expression` originates from (in variable files, defaults, module calls and
 * locals) and to the literals that they are compared with. Undefined if a string has any other origin, or if another
 * use of a literal would be affected.
 */
export function mapEnumValuesAtSource(
  root: Root,
  node: ModuleNode,
  file: SourceFile,
  expression: Expression,
  mapValue: EnumValueMapper,
): FileEdit[] | undefined {
  if (node.module.installedFrom !== undefined) return undefined
  const graph = graphCache.getOrInsertComputed(root, () =>
    catchUserError(() => catchStackOverflow(root.directory, () => new LiteralFlowGraph(root))),
  )
  if (graph instanceof UserError) return undefined
  const argument = graph.findArgument(file, expression)
  const sources = argument && listNestedVariants(argument.value)
  if (!sources || sources.some(({ kind }) => kind === 'opaque')) return undefined

  const isChanged = ({ text }: TracedLiteral): boolean => mapValue(text) !== text
  const literals = new Set(sources.filter(isTracedLiteral))
  for (const literal of literals) {
    if (isChanged(literal) && !(hasNoAffectedUse(literal, argument.name, mapValue) && canEdit(literal)))
      return undefined
    for (const comparison of literal.comparisons) {
      if (!preservesComparison(comparison, mapValue)) return undefined
      for (const comparedLiteral of comparison.sides.flat().filter(isTracedLiteral))
        if (isChanged(comparedLiteral)) literals.add(comparedLiteral)
    }
  }
  const changedLiterals = [...literals].filter(isChanged)
  const edits = changedLiterals.map((literal) => createLiteralEdit(literal, mapValue(literal.text)))
  return deduplicateEdits([...edits, ...createMessageEdits(changedLiterals, mapValue)])
}

function hasNoAffectedUse(
  { text, otherUse, arguments: argumentNames }: TracedLiteral,
  argumentName: string,
  mapValue: EnumValueMapper,
): boolean {
  const isCaseOnly = mapValue(text).toLowerCase() === text.toLowerCase()
  return (
    [...argumentNames].every((receiverName) => receiverName === argumentName) &&
    (otherUse === undefined || (otherUse === 'caseless' && isCaseOnly))
  )
}

/** A validation rule may accept more values after mapping. Any other comparison must keep its result. */
function preservesComparison(
  { sides: [left, right], isValidation }: LiteralComparison,
  mapValue: EnumValueMapper,
): boolean {
  const variants = [...left, ...right]
  if (variants.some(({ kind }) => kind === 'opaque'))
    return variants.filter(isTracedLiteral).every(({ text }) => mapValue(text) === text)
  const rightLiterals = right.filter(isTracedLiteral)
  const preservesEquality = (a: string, b: string): boolean => (a === b) === (mapValue(a) === mapValue(b))
  return (
    isValidation ||
    left.filter(isTracedLiteral).every((a) => rightLiterals.every((b) => preservesEquality(a.text, b.text)))
  )
}

function canEdit({ file, expression, isEditable }: TracedLiteral): boolean {
  return isEditable && /^\\?".*"$/.test(getSpanText(file, expression))
}

function createLiteralEdit({ file, expression }: TracedLiteral, text: string): FileEdit {
  const isInsideString = getSpanText(file, expression).startsWith('\\')
  return createReplacementEdit(
    file,
    expression,
    isInsideString ? escapeForFile(file, printValue(text)) : printValue(text),
  )
}

/** Maps the same values in a validation rule's error message as in its condition. */
function createMessageEdits(changedLiterals: TracedLiteral[], mapValue: EnumValueMapper): FileEdit[] {
  return changedLiterals.flatMap(({ message, text }) => {
    if (!message) return []
    const { file, attribute } = message
    const { value } = attribute
    const parts = value.kind === 'template' ? value.parts : [value]
    return parts
      .filter(({ kind }) => kind === 'literal')
      .flatMap((part) =>
        [...getSpanText(file, part).matchAll(/[\p{L}\d_]+/gu)].map((word) => ({
          word: word[0],
          start: part.start + word.index,
        })),
      )
      .filter(({ word }) => word === text)
      .map(({ start }) => createReplacementEdit(file, { start, end: start + text.length }, mapValue(text)))
  })
}
