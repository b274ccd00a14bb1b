import { basename } from 'node:path'
import { getSpanLocation } from '../../hcl/location.ts'
import { parseExpression } from '../../hcl/parser/parse.ts'
import { printAsNativeSyntax, printValue } from '../../hcl/printer/print.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { Expression, ExpressionOfKind, SourceFile, Span, TextEdit } from '../../hcl/syntax.ts'
import { listChildExpressions, walkExpression } from '../../hcl/walk.ts'
import type { AttributeAssignment } from '../../workspace/model.ts'
import { getPlaceholderString } from '../placeholders/values.ts'
import { createTemplateRedirect } from './edited-templates.ts'
import {
  type ConfigurationLine,
  getArgumentSymbol,
  type ConfigurationLineContext,
  type ModuleCopyContext,
  UNKNOWN_EXPRESSION,
} from './model.ts'
import { rewriteReference } from './references.ts'

/** The functions whose first argument is a path. */
export const PATH_FUNCTION_PATTERN = /^(abspath|templatefile|file(|exists|set|md5|sha\d+|base64(sha\d+)?))$/

/** The symbol of a call that reads a file's contents, without its module. */
export const FILE_READ_SYMBOL = /^(templatefile|file(base64)?)\(/

/** The symbol that a line uses if it calls `sensitive`. */
export const SENSITIVE_CALL_SYMBOL = 'a call of sensitive'

/** Functions that return each input string either complete (apart from case and outer whitespace) or not at all. */
const VERBATIM_FUNCTIONS = new Set(
  `abspath can chomp coalesce coalescelist compact concat contains distinct element file flatten join length lookup lower
  merge nonsensitive one pathexpand reverse sensitive setunion slice sort tolist tomap toset tostring trimspace try upper
  values zipmap`.split(/\s+/),
)

type CopiedExpression = Required<Pick<ConfigurationLine, 'text' | 'uses' | 'transformedUses'>>

function isTransformation(expression: Expression): boolean {
  if (expression.kind === 'call') return !VERBATIM_FUNCTIONS.has(expression.name)
  if (expression.kind === 'binary') return '+-*/%'.includes(expression.operator)
  if (expression.kind !== 'for') return false
  // The loop variables pass elements of the collection to any call in the loop body.
  let hasTransformation = false
  for (const child of listChildExpressions(expression))
    walkExpression(
      child,
      (subexpression) => void (hasTransformation ||= subexpression.kind !== 'for' && isTransformation(subexpression)),
    )
  return hasTransformation
}

function createWrapEdits({ start, end }: Span, prefix: string, suffix: string): TextEdit[] {
  return [
    { start, end: start, text: prefix },
    { start: end, end, text: suffix },
  ]
}

/** Prefixes a relative `path` with the real root directory, since data files are not copied. */
function createAbsolutePathEdits(path: Expression, { root }: ModuleCopyContext): TextEdit[] {
  const relativePathPattern = printValue(String.raw`/^([^/\\~]([^:].*)?)$/`)
  const replacement = printValue(`${root.tree.module.directory.replaceAll('$', '$$$$')}/$1`)
  return createWrapEdits(path, 'replace(', `, ${relativePathPattern}, ${replacement})`)
}

/** Labels a file by the variable that holds its path, or else by its base name, which no edit changes. */
function formatFileLabel(call: ExpressionOfKind<'call'>, pathText: string): string {
  return `${call.name}(${basename(pathText).replace(/^["${]+|["})]+$/g, '')})`
}

/** Prints `original` in native syntax, rewritten to depend on nothing outside the copy except files. */
function copyExpression(
  file: SourceFile,
  original: Expression,
  context: ModuleCopyContext,
  { iterators }: ConfigurationLineContext,
): CopiedExpression {
  const text = printAsNativeSyntax(file, original)
  const expression = file.syntax === 'native' ? original : parseExpression(text)
  const offset = file.syntax === 'native' ? original.start : 0
  const edits: TextEdit[] = []
  const closingEdits: TextEdit[] = []
  const uses: string[] = []
  const transformedUses: string[] = []
  const transformedExpressions = new Set<Expression>()
  const addUses = (subexpression: Expression, symbols: string[]): void => {
    uses.push(...symbols)
    if (transformedExpressions.has(subexpression)) transformedUses.push(...symbols)
  }
  const addWrapEdits = ([openingEdit, closingEdit]: TextEdit[]): void => {
    edits.push(openingEdit!)
    closingEdits.unshift(closingEdit!)
  }

  const visitCall = (call: ExpressionOfKind<'call'>): boolean => {
    const [firstArgument] = call.args
    let isUnknown = call.name.startsWith('provider::') && !call.name.startsWith('provider::azurerm::')
    if (call.name === 'sensitive') addUses(call, [SENSITIVE_CALL_SYMBOL])
    // A stub has no sensitive mark, and `nonsensitive` fails on an unmarked value.
    if (call.name === 'nonsensitive' && firstArgument) addWrapEdits(createWrapEdits(firstArgument, 'sensitive(', ')'))
    if (PATH_FUNCTION_PATTERN.test(call.name) && firstArgument) {
      const label = formatFileLabel(call, text.slice(firstArgument.start - offset, firstArgument.end - offset))
      const symbol = context.toSymbol(label)
      const placeholderKind = context.adjustments.getPlaceholderKind(symbol)
      addUses(call, [symbol])
      if (placeholderKind) context.placeholderSymbols.add(symbol)
      isUnknown = placeholderKind === 'unknown'
      if (placeholderKind === 'placeholder')
        addWrapEdits(
          createWrapEdits(
            call,
            'try(',
            `, ${printValue(getPlaceholderString(label.replace(/(_path|_file)?\)$/, '')))})`,
          ),
        )
      const redirect = !isUnknown && call.name === 'templatefile' && createTemplateRedirect(context.root)
      if (redirect) addWrapEdits(createWrapEdits(firstArgument, ...redirect))
      if (!isUnknown) addWrapEdits(createAbsolutePathEdits(firstArgument, context))
    }
    if (isUnknown) edits.push({ start: call.start, end: call.end, text: UNKNOWN_EXPRESSION })
    return !isUnknown
  }

  walkExpression(expression, (subexpression, parent) => {
    if ((parent && transformedExpressions.has(parent)) || isTransformation(subexpression))
      transformedExpressions.add(subexpression)
    if (subexpression.kind === 'call') return visitCall(subexpression)
    for (const source of (subexpression.kind === 'variable' && iterators?.get(subexpression.name)) || []) {
      addUses(subexpression, source.uses ?? [])
      transformedUses.push(...(source.transformedUses ?? []))
    }
    if (subexpression.kind !== 'traversal') return true
    const { symbol, edit } = rewriteReference(subexpression, context)
    if (symbol) addUses(subexpression, [symbol])
    if (edit) edits.push(edit)
    return true
  })
  const relativeEdits = [...edits, ...closingEdits].map((edit) => ({
    ...edit,
    start: edit.start - offset,
    end: edit.end - offset,
  }))
  return { text: applyTextEdits(text, relativeEdits).replaceAll('\r\n', '\n'), uses, transformedUses }
}

/** Prints `name = value`. The attribute's expression is copied unless `value` is passed. */
export function createArgumentLine(
  { file, attribute }: AttributeAssignment,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
  value?: string,
): ConfigurationLine {
  const { iterators, ...origin } = lineContext
  const symbol = getArgumentSymbol(lineContext, attribute.name)
  if (lineContext.isDeployed && context.adjustments.getPlaceholderKind(symbol) === 'unknown') {
    context.placeholderSymbols.add(symbol)
    return {
      ...origin,
      text: `${attribute.name} = ${UNKNOWN_EXPRESSION}`,
      uses: [symbol],
      location: getSpanLocation(file, attribute),
    }
  }
  const copied =
    value === undefined
      ? { ...copyExpression(file, attribute.value, context, { iterators }), expression: attribute.value }
      : { text: value, uses: [] }
  return {
    ...origin,
    ...copied,
    text: `${attribute.name} = ${copied.text}`,
    location: getSpanLocation(file, attribute),
  }
}
