import { basename } from 'node:path'
import { UserError } from '../../errors.ts'
import { parseHclFile } from '../../hcl/parser/parse.ts'
import type { Block, Body, Expression, HclAttribute, Span } from '../../hcl/syntax.ts'
import { findBodyAttribute, walkExpression } from '../../hcl/walk.ts'
import { getSchemaNode } from '../../matrix/schema/history.ts'
import { SECRET_NAME_PATTERN } from '../../secret-names.ts'
import { isConfigurationFile, LOCK_FILE } from '../../workspace/files/file-names.ts'
import { catchUserError } from '../../workspace/user-errors.ts'

/**
 * From most to least private:
 * - `secret`: the provider's schema or the variable's declaration marks the value as sensitive.
 * - `opaque`: a comment, or a literal of an azurerm argument that is not known to be a setting.
 * - `value`: the user chose the name. An edit replaces such a literal only if it is a pin or a known enum value.
 * - `setting`: a number, or the value of a `SETTING_ARGUMENT`. It is shown on a changed line.
 * - `public`: holds no literal and no comment, or sets a `PUBLIC_ARGUMENT`. It is also shown as context.
 */
const PRIVACY_LEVELS = ['secret', 'opaque', 'value', 'setting', 'public'] as const
type PrivacyLevel = (typeof PRIVACY_LEVELS)[number]

/** Arguments that are safe as diff context, which lets git locate a hunk in a file whose lines have moved. */
const PUBLIC_ARGUMENT =
  /^(name|location|resource_group_name|dns_prefix|vm_size|type|alias|version|sku|sku_\w+|\w+_(count|sku|version)|network_(plugin|policy))$/
/** The last word of an azurerm argument that takes an identifier, a network address, a duration or an enum value. */
const SETTING_ARGUMENT =
  /(^|_)(ids?|names?|username|type|kind|mode|tier|size|sku|version|channel|method|priority|protocol|direction|access|action|allocation|category|plugin|network_policy|eviction_policy|plane|expander|effect|status|state|zones?|taints|cidrs?|ips?|address(es)?|space|prefix(es)?|ranges?|ports?|endpoints|permissions|enabled|policies|interval|frequency|day|week|time|offset|timeout|threshold|environment|registrations?|register)$/
const PUNCTUATION = /^[\s{}[\](),]*$/
/** A quoted string, an assigned number or a comment. A quoted key is matched too, with its separator in group 1. */
const LITERAL = /"(?:[^"\\]|\\.)*"(\s*[:=](?!=))?|(?<=[=:]\s{0,80})\d[\d.]*|(?:#|\/\/|\/\*).*/g
const ASSIGNED_NAME = /^\s*"?([\w-]+)"?\s*[=:]\s/
const ASSIGNMENT_PREFIX = /^[ \t]*(?:"?[\w-]+"?[ \t]*[=:] )?/

/** Splits `text` into lines that keep their line endings, so that a change of line ending alone is detected. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}

function isOverlapping(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end
}

function findAttributes(body: Body, span: Span, blocks: Block[] = []): { attribute: HclAttribute; blocks: Block[] }[] {
  return [
    ...body.attributes
      .filter((attribute) => isOverlapping(attribute, span))
      .map((attribute) => ({ attribute, blocks })),
    ...body.blocks.flatMap((block) =>
      isOverlapping(block, span) ? findAttributes(block.body, span, [...blocks, block]) : [],
    ),
  ]
}

type LiteralExpression = Extract<Expression, { kind: 'literal' }>

/** Returns the string and number literals of `expression` that overlap `span`, except indexes. */
function findLiterals(expression: Expression, span: Span): LiteralExpression[] {
  const literals: LiteralExpression[] = []
  walkExpression(expression, (node, parent) => {
    if (!isOverlapping(node, span)) return false
    const isText = node.kind === 'literal' && node.value !== null && typeof node.value !== 'boolean'
    if (isText && parent?.kind !== 'traversal') literals.push(node)
    return true
  })
  return literals
}

/** Whether any azurerm release marks the argument `name` in `blocks`, or one of those blocks, as sensitive. */
function isSensitiveInSchema([topLevelBlock, ...nestedBlocks]: Block[], name: string): boolean {
  const { type, labels } = topLevelBlock!
  const subject = type === 'provider' ? type : `${type === 'data' ? 'data.' : ''}${labels[0]}`
  const path = [
    ...nestedBlocks.map((block) => block.labels[0] ?? block.type).filter((step) => step !== 'content'),
    name,
  ]
  return path.some((_, index) =>
    getSchemaNode(subject, path.slice(0, index + 1)).steps.some(({ attribute }) => attribute?.sensitive),
  )
}

function classifyAttribute({ name, value }: HclAttribute, blocks: Block[], text: string): PrivacyLevel {
  const [topLevelBlock] = blocks
  if (!topLevelBlock) return 'value'
  const { type } = blocks.at(-1)!
  if (type === 'required_providers' || (topLevelBlock.type === 'terraform' && name === 'required_version'))
    return 'public'
  if (type === 'variable' && name === 'default') {
    const isSensitive = findBodyAttribute(topLevelBlock.body, 'sensitive') !== undefined
    return isSensitive || SECRET_NAME_PATTERN.test(topLevelBlock.labels[0] ?? '') ? 'opaque' : 'value'
  }
  // Map keys and heredoc text are arbitrary user content.
  const hasUserContent = /<<|(?<!\$)\{/.test(text.slice(value.start, value.end))
  if (!hasUserContent && (type === 'validation' || name === 'count')) return 'setting'
  const isAzurerm =
    ['provider', 'resource', 'data'].includes(topLevelBlock.type) && /^azurerm(_|$)/.test(topLevelBlock.labels[0] ?? '')
  if (!isAzurerm) return 'value'
  if (isSensitiveInSchema(blocks, name)) return 'secret'
  if (hasUserContent) return 'opaque'
  if (PUBLIC_ARGUMENT.test(name)) return 'public'
  const isNumeric = findLiterals(value, value).every((literal) => typeof literal.value === 'number')
  return isNumeric || SETTING_ARGUMENT.test(name) ? 'setting' : 'opaque'
}

interface LineDescription {
  privacy: PrivacyLevel
  names: string[]
  literals: string[]
  /** The text before the line's first comment, if that text may be shown. */
  visibleCode?: string
}

export interface LinePrivacy {
  lines: string[]
  /** Whether the line is known to hold no secret. Only such a line may be context. */
  isPublic(index: number): boolean
  /** Whether a removed line may hold a secret. `addedText` is the text that the same diff adds. */
  mayRemoveSecret(index: number, addedText: string): boolean
  /** Whether an added line may hold a secret. `secretText` is the text of the removed lines that may hold one. */
  mayAddSecret(index: number, secretText: string): boolean
  /** The line with `(hidden)` in place of its comment, or of its whole value if that may be a secret too. */
  maskLine(index: number): string
}

/** Classifies lines by their position in the syntax tree. Every line of a file that cannot be parsed is a value. */
export function analyzeLinePrivacy(path: string, text: string): LinePrivacy {
  const lines = splitLines(text)
  const isLockFile = basename(path) === LOCK_FILE
  const file = catchUserError(() => parseHclFile(path, text))
  const isModuleFile = isConfigurationFile(basename(path))
  let offset = 0
  const spans = lines.map((line) => ({ start: offset, end: (offset += line.length) }))

  function describeLine(index: number): LineDescription {
    const span = spans[index]!
    if (isLockFile || PUNCTUATION.test(lines[index]!)) return { privacy: 'public', names: [], literals: [] }
    if (file instanceof UserError) return { privacy: 'value', names: [], literals: [] }
    const attributes = findAttributes(file.body, span)
      .map((match) => ({ ...match, literals: findLiterals(match.attribute.value, span) }))
      .filter(({ literals }) => literals.length > 0 || !isModuleFile)
    const privacies = attributes.map(({ attribute, blocks }) =>
      isModuleFile ? classifyAttribute(attribute, blocks, text) : 'value',
    )
    const comments = file.comments.filter((comment) => isOverlapping(comment, span))
    const isCodeVisible = privacies.every((privacy) => privacy === 'public' || privacy === 'setting')
    if (comments.length > 0) privacies.push('opaque')
    // `LITERAL` misses the unquoted text of a heredoc, and the inner lines of a block comment.
    const unquotedLiterals = attributes
      .flatMap(({ literals }) => literals)
      .filter(
        ({ start }) =>
          lines[index]!.includes('${') || start < span.start || (start === span.start && file.syntax === 'native'),
      )
    return {
      privacy: PRIVACY_LEVELS.find((privacy) => privacies.includes(privacy)) ?? 'public',
      visibleCode: isCodeVisible && comments[0] ? text.slice(span.start, comments[0].start) : undefined,
      names: attributes.map(({ attribute }) => attribute.name),
      literals: [...unquotedLiterals, ...comments].map(({ start, end }) =>
        text.slice(Math.max(start, span.start), Math.min(end, span.end)).trim(),
      ),
    }
  }

  function mayHoldSecret(index: number, counterpart: string, side: 'removed' | 'added'): boolean {
    const { privacy, names, literals } = describeLine(index)
    if (privacy === 'public' || privacy === 'setting') return false
    if (privacy === 'secret' || (privacy === 'opaque' && side === 'removed')) return true
    const line = lines[index]!
    const values = [...line.matchAll(LITERAL)].flatMap(([literal, separator]) => (separator ? [] : literal))
    const isKept = (value: string): boolean => /\w/.test(value) && counterpart.includes(value)
    if ([...values, ...literals].some(isKept)) return true
    if (privacy === 'opaque') return false
    const assignedName = ASSIGNED_NAME.exec(line)?.[1] ?? ''
    const isDropped = side === 'removed' && values.length > 0 && !counterpart.includes(assignedName)
    return isDropped || [...names, assignedName].some((name) => SECRET_NAME_PATTERN.test(name))
  }

  return {
    lines,
    isPublic: (index) => index in lines && describeLine(index).privacy === 'public',
    mayRemoveSecret: (index, addedText) => mayHoldSecret(index, addedText, 'removed'),
    mayAddSecret: (index, secretText) => mayHoldSecret(index, secretText, 'added'),
    maskLine(index) {
      const { visibleCode } = describeLine(index)
      return `${visibleCode === undefined ? ASSIGNMENT_PREFIX.exec(lines[index]!)![0] : `${visibleCode}# `}(hidden)\n`
    },
  }
}
