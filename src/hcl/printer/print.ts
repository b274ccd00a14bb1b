import { Unknown, type Value } from '../evaluator/value.ts'
import { formatCharCodeAsHex } from '../functions/encoding.ts'
import { isIdentifier } from '../parser/leaves.ts'
import { parseExpression } from '../parser/parse.ts'
import type { Expression, ExpressionOfKind, SourceFile, TraversalStep } from '../syntax.ts'
import { getLiteralString } from '../walk.ts'

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' }

/** Prints `value` as one line of native syntax. Throws if `value` contains an `Unknown`. */
export function printValue(value: Value): string {
  if (value instanceof Unknown) throw new Error('An unknown value cannot be printed')
  if (typeof value === 'string') return `"${escapeText(value)}"`
  if (typeof value !== 'object' || value === null) return String(value)
  if (Array.isArray(value)) return `[${value.map(printValue).join(', ')}]`
  return printItems(Object.entries(value).map(([key, part]) => `${printKey(key)} = ${printValue(part)}`))
}

function escapeMarkers(text: string): string {
  return text.replace(/([$%])\{/g, '$1$1{')
}

function escapeText(text: string): string {
  return escapeMarkers(
    text.replace(/[\p{Cc}"\\]/gu, (character) => ESCAPES[character] ?? `\\u${formatCharCodeAsHex(character, 4)}`),
  )
}

export function printKey(key: string): string {
  return isIdentifier(key) && key !== 'for' ? key : printValue(key)
}

function printItems(items: string[]): string {
  return items.length === 0 ? '{}' : `{ ${items.join(', ')} }`
}

/** Returns the native-syntax text of `expression`, whether `file` is native or JSON. */
export function printAsNativeSyntax(file: SourceFile, expression: Expression): string {
  return file.syntax === 'native' ? file.text.slice(expression.start, expression.end) : printExpression(expression)
}

/** Prints `expression` as one line of native syntax, without using its source text. */
export function printExpression(expression: Expression): string {
  const print = printExpression
  switch (expression.kind) {
    case 'literal':
      return printValue(expression.value)
    case 'variable':
      return expression.name
    case 'template':
      if (expression.parts.length === 1) return print(expression.parts[0]!)
      return `"${printParts(expression.parts, escapeText)}"`
    case 'join':
      return `join("", ${print(expression.fragments)})`
    case 'traversal':
      return printOperand(expression.source) + expression.steps.map(printStep).join('')
    case 'call':
      return `${expression.name}(${expression.args.map(print).join(', ')}${expression.expandsLast ? '...' : ''})`
    case 'tuple':
      return `[${expression.items.map(print).join(', ')}]`
    case 'object':
      return printItems(expression.items.map(({ key, value }) => `${printKeyExpression(key)} = ${print(value)}`))
    case 'for':
      return printLoop(expression)
    case 'conditional':
      return `${printOperand(expression.condition)} ? ${print(expression.whenTrue)} : ${print(expression.whenFalse)}`
    case 'binary':
      return `${printOperand(expression.left)} ${expression.operator} ${printOperand(expression.right)}`
    case 'unary':
      return expression.operator + printOperand(expression.operand)
    case 'parentheses':
      return `(${print(expression.inner)})`
  }
}

/** The syntax tree keeps the source's parentheses, so only an unwrapped `"${…}"` needs new ones. */
function printOperand(expression: Expression): string {
  const text = printExpression(expression)
  return expression.kind === 'template' ? parenthesizeOperand(text, expression) : text
}

function printKeyExpression(key: Expression): string {
  const name = getLiteralString(key)
  if (name !== undefined) return printKey(name)
  return key.kind === 'parentheses' ? printExpression(key) : `(${printExpression(key)})`
}

function printStep(step: TraversalStep): string {
  if (step.kind === 'attribute') return `.${step.name}`
  const key = step.kind === 'splat' ? '*' : printExpression(step.key)
  return step.isLegacy ? `.${key}` : `[${key}]`
}

function printLoop({ keyName, valueName, collection, key, value, filter, isGrouped }: ExpressionOfKind<'for'>): string {
  const header = `for ${keyName ? `${keyName}, ` : ''}${valueName} in ${printExpression(collection)} :`
  const body = `${printExpression(value)}${isGrouped ? '...' : ''}${filter ? ` if ${printExpression(filter)}` : ''}`
  return key ? `{ ${header} ${printExpression(key)} => ${body} }` : `[${header} ${body}]`
}

/**
 * Prints template `parts`. A literal part is interpolated if it could form `${` or `%{` with the next part, or if
 * omitting it would change the template's type.
 */
function printParts(parts: Expression[], escapeLiteral: (text: string) => string): string {
  const wouldUnwrap = parts.filter((part) => getLiteralString(part) !== '').length === 1
  const fragments = parts.map((part, index) => {
    const text = getLiteralString(part)
    const preventsUnwrapping = text === '' && wouldUnwrap
    const couldFormMarker = text !== undefined && /[$%]$/.test(text) && index < parts.length - 1
    return text === undefined || preventsUnwrapping || couldFormMarker
      ? `\${${printExpression(part)}}`
      : escapeLiteral(text)
  })
  return fragments.join('')
}

/** Returns the `.tf.json` equivalent of `nativeExpressionText`. */
export function printAsJsonSyntax(nativeExpressionText: string): string {
  return printJson(parseExpression(nativeExpressionText))
}

function printJson(expression: Expression): string {
  if (expression.kind === 'literal') {
    const { value } = expression
    return JSON.stringify(typeof value === 'string' ? escapeMarkers(value) : value)
  }
  if (expression.kind === 'tuple') return `[${expression.items.map(printJson).join(', ')}]`
  if (expression.kind === 'object' && expression.items.every(({ key }) => getLiteralString(key) !== undefined)) {
    return printItems(expression.items.map(({ key, value }) => `${printJson(key)}: ${printJson(value)}`))
  }
  return JSON.stringify(printParts(expression.kind === 'template' ? expression.parts : [expression], escapeMarkers))
}

/** Parenthesizes `text`, the source of `expression`, if an adjacent operator or traversal step could misbind. */
export function parenthesizeOperand(text: string, expression: Expression): string {
  if (text.startsWith('<<')) return `(${text}${text.includes('\r\n') ? '\r\n' : '\n'})`
  const isUnwrapped = expression.kind === 'template' && expression.parts.length === 1 && !text.startsWith('"${')
  if (isUnwrapped) return parenthesizeOperand(text, expression.parts[0]!)
  // A step after a splat would apply to each item.
  const hasSplat = expression.kind === 'traversal' && expression.steps.some(({ kind }) => kind === 'splat')
  return hasSplat || ['conditional', 'binary', 'unary'].includes(expression.kind) ? `(${text})` : text
}
