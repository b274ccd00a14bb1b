import { formatVersion, parseOrdinal } from '../../versions/ordinal.ts'
import {
  createChildNode,
  createSubjectNode,
  type SchemaAttribute,
  type SchemaNode,
  type SchemaHistoryStep,
} from './model.ts'

// Prints and parses matrices/schema/*.tsv, whose format docs/maintaining.md describes.

const FLAGS = [
  'block',
  'nested',
  'required',
  'optional',
  'computed',
  'sensitive',
  'deprecated',
  'forceNew',
  'unsteady',
] as const
const ITEM_LIMITS = ['minItems', 'maxItems'] as const
const DEFAULT_PREFIX = ' default='
const REMOVED = 'removed'

export function getSchemaShardName(subject: string): string {
  return `${/_([a-z])/.exec(subject)?.[1] ?? 'provider'}.tsv`
}

export function printSchemaAttribute(attribute: SchemaAttribute | undefined): string {
  if (!attribute) return REMOVED
  const tokens = [
    attribute.type,
    ...FLAGS.filter((flag) => attribute[flag]),
    ...ITEM_LIMITS.filter((limit) => attribute[limit]).map((limit) => `${limit}=${attribute[limit]}`),
  ]
  return tokens.join(' ') + (attribute.default === undefined ? '' : DEFAULT_PREFIX + JSON.stringify(attribute.default))
}

function printStep({ earliest, from, attribute }: SchemaHistoryStep): string {
  const releases = earliest < from ? `${formatVersion(earliest)}..${formatVersion(from)}` : formatVersion(from)
  return from === 0 ? printSchemaAttribute(attribute) : `${releases} ${printSchemaAttribute(attribute)}`
}

function printNode(name: string, node: SchemaNode, indent: string): string {
  const names = [...node.children.keys()].sort()
  const members = names.map((child) => printNode(child, node.children.get(child)!, `${indent} `))
  return `${indent}${[name, ...node.steps.map(printStep)].join('\t')}\n${members.join('')}`
}

/** Prints `node` after an empty line, so that one subject can be found without parsing the others. */
export function printSubjectHistory(node: SchemaNode): string {
  return `\n${printNode(node.subject, node, '')}`
}

function parseStep(text: string): SchemaHistoryStep {
  const defaultIndex = text.indexOf(DEFAULT_PREFIX)
  const tokens = (defaultIndex < 0 ? text : text.slice(0, defaultIndex)).split(' ')
  const [earliest = 0, from = earliest] = /^\d/.test(text) ? tokens.shift()!.split('..').map(parseOrdinal) : []
  const type = tokens.shift()!
  if (type === REMOVED) return { earliest, from }
  const attribute: SchemaAttribute = { type }
  for (const token of tokens) {
    const limit = ITEM_LIMITS.find((name) => token.startsWith(name))
    if (limit) attribute[limit] = Number(token.slice(limit.length + 1))
    else attribute[token as (typeof FLAGS)[number]] = true
  }
  if (defaultIndex >= 0) attribute.default = JSON.parse(text.slice(defaultIndex + DEFAULT_PREFIX.length))
  return { earliest, from, attribute }
}

export function parseSubjectHistories(text: string): SchemaNode[] {
  const subjects: SchemaNode[] = []
  const ancestors: SchemaNode[] = []
  for (const line of text.split(/\r?\n/)) {
    if (!line) continue
    const [indentedName = '', ...steps] = line.split('\t')
    const name = indentedName.trimStart()
    const depth = indentedName.length - name.length
    const parent = ancestors[depth - 1]
    const node = parent ? createChildNode(parent, name) : createSubjectNode(name)
    node.steps = steps.map(parseStep)
    ancestors[depth] = node
    if (parent) parent.children.set(name, node)
    else subjects.push(node)
  }
  return subjects
}

/** Returns the lines of `subject` in `shardText`; empty if it has none. */
export function findSubjectText(shardText: string, subject: string): string {
  const start = shardText.indexOf(`\n${subject}\t`)
  if (start < 0) return ''
  const emptyLine = /\r?\n\r?\n|$/g
  emptyLine.lastIndex = start + 1
  return shardText.slice(start, emptyLine.exec(shardText)!.index)
}

export function findSubjectHistory(shardText: string, subject: string): SchemaNode | undefined {
  return parseSubjectHistories(findSubjectText(shardText, subject))[0]
}
