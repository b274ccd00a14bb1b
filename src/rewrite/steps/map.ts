import { listAllUnknowns } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { Expression, TextEdit } from '../../hcl/syntax.ts'
import type { RuleEditOfKind } from '../../matrix/entries/model.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { createLiteralExpression, createTextExpression, type DraftExpression } from '../draft/expression.ts'
import { type DraftBlock, withItemChanges } from '../draft/items.ts'
import { composeExpression } from '../draft/placeholders.ts'
import {
  type ArgumentPath,
  findArgumentByName,
  findItemsAtPath,
  mapItemsByName,
  parseArgumentPath,
  splitParentAndName,
} from '../draft/tree.ts'
import { mayBeNull, type StepContext, updateBlocksWithInstances } from './context.ts'

type MapEdit = RuleEditOfKind<'map'>

export function mapEnumValue({ values = {}, spellings = [] }: MapEdit, text: string): string {
  if (Object.hasOwn(values, text)) return values[text]!
  return spellings.find((spelling) => spelling.toLowerCase() === text.toLowerCase()) ?? text
}

function needsMapping(edit: MapEdit, value: Value): boolean {
  if (typeof value === 'string') return mapEnumValue(edit, value) !== value
  if (Array.isArray(value)) return value.some((member) => needsMapping(edit, member))
  if (!(value instanceof Unknown)) return false
  if (value.facts.oneOf) return value.facts.oneOf.some((option) => needsMapping(edit, option))
  // A value that the provider computes already has the spelling that the provider accepts.
  return value.causes.some(({ kind }) => kind !== 'computed')
}

/** Returns the subexpressions whose values become the result of `node`: list members and conditional branches. */
function listResultExpressions(node: Expression): Expression[] {
  if (node.kind === 'parentheses') return listResultExpressions(node.inner)
  if (node.kind === 'conditional') return [node.whenTrue, node.whenFalse].flatMap(listResultExpressions)
  return node.kind === 'tuple' ? node.items.flatMap(listResultExpressions) : [node]
}

function mapLiterals(edit: MapEdit, expression: DraftExpression): DraftExpression | undefined {
  const edits: TextEdit[] = []
  for (const node of listResultExpressions(expression.syntax)) {
    if (node.kind !== 'literal') return undefined
    if (needsMapping(edit, node.value))
      edits.push({ start: node.start, end: node.end, text: printValue(mapEnumValue(edit, node.value as string)) })
  }
  return createTextExpression(applyTextEdits(expression.text, edits))
}

/** Returns a template that converts the placeholder `item`, using a lookup table only if no simpler form suffices. */
function buildConversionTemplate({ values = {}, spellings = [] }: MapEdit): {
  template: string
  expressions: Record<string, DraftExpression>
  acceptsNull: boolean
} {
  const pairs = Object.entries(values)
  if (spellings.length === 0 && pairs.length === 1) {
    const [oldValue, newValue] = pairs[0]!.map(createLiteralExpression)
    return {
      template: 'item == old ? current : item',
      expressions: { old: oldValue!, current: newValue! },
      acceptsNull: true,
    }
  }
  if (pairs.length === 0 && spellings.every((spelling) => spelling === spelling.toLowerCase()))
    return { template: 'lower(item)', expressions: {}, acceptsNull: false }
  const table = [...spellings.map((spelling) => [spelling, spelling]), ...pairs].map(([from, to]) => [
    from!.toLowerCase(),
    to!,
  ])
  return {
    template: 'lookup(table, lower(item), item)',
    expressions: { table: createLiteralExpression(Object.fromEntries(table)) },
    acceptsNull: false,
  }
}

function convertInPlace(edit: MapEdit, value: DraftExpression, isList: boolean, isNullable: boolean): DraftExpression {
  const { template, expressions, acceptsNull } = buildConversionTemplate(edit)
  const result = isList
    ? composeExpression(`[for item in all : ${template}]`, { ...expressions, all: value })
    : composeExpression(template, { ...expressions, item: value })
  return isNullable && (isList || !acceptsNull)
    ? composeExpression('value == null ? null : result', { value, result })
    : result
}

/** Returns the values at a path in `value`, a list of objects that configures blocks as one argument. */
function collectValuesAtPath(value: Value, [name, ...rest]: ArgumentPath): Value[] {
  if (Array.isArray(value)) return value.flatMap((member) => collectValuesAtPath(member, name ? [name, ...rest] : []))
  if (name === undefined) return [value]
  return isValueObject(value) ? collectValuesAtPath(value[name] ?? null, rest) : []
}

function failIfInListArgument(body: DraftBlock, edit: MapEdit, context: StepContext): void {
  const [name, ...rest] = parseArgumentPath(edit.path)
  const list = findArgumentByName(body, name!)?.value
  const hasUnmappedValue = context.deployedInstances
    .flatMap(({ instance }) => (list ? collectValuesAtPath(list.evaluateInScope(instance.scope), rest) : []))
    .some((value) => typeof value === 'string' && needsMapping(edit, value))
  if (hasUnmappedValue) context.failureReason = `Respell ${rest.join('.')} in the list that ${name} is given.`
}

export function applyMapEdit(body: DraftBlock, edit: MapEdit, context: StepContext): DraftBlock {
  if (findItemsAtPath(body, parseArgumentPath(edit.path)).length === 0) {
    failIfInListArgument(body, edit, context)
    return body
  }
  const [parent, name] = splitParentAndName(edit.path)
  return updateBlocksWithInstances(body, parent, context, (block, getBlockInstances) =>
    mapItemsByName(block, name, (item) => {
      if (item.kind !== 'argument') return item
      const values = getBlockInstances().map(({ scope }) => item.value.evaluateInScope(scope))
      const unmappedValues = values.filter((value) => needsMapping(edit, value))
      if (unmappedValues.length === 0) return item
      const unknowns = unmappedValues.map((value) => listAllUnknowns(value)[0])
      if (unknowns[0] && unknowns.every(Boolean))
        context.unresolvedInputs.push({ unknown: unknowns[0], kind: 'covered' })

      const mappedExpression = mapLiterals(edit, item.value)
      if (mappedExpression) return withItemChanges(item, { value: mappedExpression })
      context.enumMappings.push({ argument: item, mapValue: (text) => mapEnumValue(edit, text) })
      const type = getSchemaAttribute(context.subject, edit.path, context.release)?.type ?? ''
      const isList = values.some(Array.isArray) || /^(list|set)/.test(type)
      const isNullable = values.some(mayBeNull) || /\bnull\b/.test(item.value.text)
      return withItemChanges(item, { value: convertInPlace(edit, item.value, isList, isNullable) })
    }),
  )
}
