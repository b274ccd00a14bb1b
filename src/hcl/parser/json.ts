import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser'
import { MAX_NESTING_DEPTH, MAX_TOKENS_PER_FILE } from '../limits.ts'
import type { Block, Body, Expression, JsonLabelCountResolver, Span } from '../syntax.ts'
import { walkExpression } from '../walk.ts'
import { createLiteralNode } from './leaves.ts'
import { parseBareTemplate, rejectDuplicateAttributes } from './native.ts'
import { createNestingLimitError, createTokenLimitError, HclSyntaxError } from './syntax-error.ts'

interface JsonSource {
  text: string
  hasTemplates: boolean
  blockLabels?: JsonLabelCountResolver
}

type JsonBlockHeader = Pick<Block, 'type' | 'labels'>

export function parseJsonBody(source: JsonSource): Body {
  const text = source.text.replace(/^\uFEFF/, ' ')
  checkLimits(text)
  const errors: ParseError[] = []
  const root = parseTree(text, errors, { disallowComments: true })
  if (errors[0] || !root) {
    const cause = printParseErrorCode(errors[0]!.error).replace(/\B[A-Z]/g, ' $&')
    throw new HclSyntaxError(`The JSON is not valid: ${cause.toLowerCase()}`, errors[0]!.offset)
  }
  return lowerBody(root, [], source)
}

/** Checks the limits on the token stream, because `parseTree` is recursive and could overflow the stack. */
function checkLimits(text: string): void {
  const scanner = createScanner(text, true)
  let depth = 0
  for (let tokenCount = 1; scanner.getPosition() < text.length; tokenCount++) {
    scanner.scan()
    if (tokenCount > MAX_TOKENS_PER_FILE) throw createTokenLimitError(scanner.getTokenOffset())
    const firstCharacter = text[scanner.getTokenOffset()]
    if (firstCharacter === '}' || firstCharacter === ']') depth = Math.max(0, depth - 1)
    else if ((firstCharacter === '{' || firstCharacter === '[') && ++depth > MAX_NESTING_DEPTH)
      throw createNestingLimitError(scanner.getTokenOffset())
  }
}

function getJsonNodeSpan({ offset, length }: Node): Span {
  return { start: offset, end: offset + length }
}

/** Terraform accepts an array of objects wherever it expects an object. */
function listObjectNodes(node: Node): Node[] {
  const objects = (node.type === 'array' ? node.children! : [node]).filter(({ type }) => type !== 'null')
  const nonObject = objects.find(({ type }) => type !== 'object')
  if (nonObject) throw new HclSyntaxError('A JSON object is needed here', nonObject.offset)
  return objects
}

function listProperties(node: Node): { name: string; value: Node; span: Span }[] {
  return listObjectNodes(node)
    .flatMap((object) => object.children!)
    .map((property) => ({
      name: property.children![0]!.value,
      value: property.children![1]!,
      span: getJsonNodeSpan(property),
    }))
    .filter(({ name }) => name !== '//')
}

function hasTemplateString(node: Node): boolean {
  return node.type === 'array'
    ? node.children!.some(hasTemplateString)
    : node.type === 'string' && node.value.includes('${')
}

function lowerBody(node: Node, parents: JsonBlockHeader[], source: JsonSource): Body {
  const body: Body = { start: node.offset + 1, end: node.offset + node.length - 1, attributes: [], blocks: [] }
  for (const { name, value, span } of listProperties(node)) {
    const labelCount = source.blockLabels?.(parents, name)
    // Another release may take the same name as an argument, whose value can be an expression.
    if (labelCount === undefined || (parents.length > 0 && hasTemplateString(value))) {
      body.attributes.push({ ...span, name, value: lowerValue(value, source) })
      continue
    }
    for (const [labels, object] of listLabelledObjects(value, [], labelCount)) {
      const header = { type: name, labels }
      const blockBody = lowerBody(object, [...parents, header], source)
      body.blocks.push({ ...getJsonNodeSpan(object), ...header, body: blockBody, property: span })
    }
  }
  rejectDuplicateAttributes(body.attributes)
  return body
}

function listLabelledObjects(node: Node, labels: string[], labelCount: number): [labels: string[], object: Node][] {
  if (labels.length === labelCount) return listObjectNodes(node).map((object) => [labels, object])
  return listProperties(node).flatMap(({ name, value }) => listLabelledObjects(value, [...labels, name], labelCount))
}

function lowerValue(node: Node, source: JsonSource): Expression {
  const span = getJsonNodeSpan(node)
  if (node.type === 'array') {
    return { kind: 'tuple', ...span, items: node.children!.map((item) => lowerValue(item, source)) }
  }
  if (node.type === 'object') {
    const items = node.children!.map(({ children }) => ({
      key: lowerValue(children![0]!, source),
      value: lowerValue(children![1]!, source),
    }))
    return { kind: 'object', ...span, items }
  }
  const isTemplate = node.type === 'string' && source.hasTemplates && /[$%]\{/.test(node.value)
  return isTemplate ? lowerTemplate(node.value, span, source.text) : createLiteralNode(node.value, span.start, span.end)
}

function lowerTemplate(decoded: string, span: Span, text: string): Expression {
  const offsets = computeSourceOffsets(span, text)
  try {
    const template = parseBareTemplate(decoded)
    const remapSpan = (part: Span): void => {
      part.start = offsets[part.start]!
      part.end = offsets[part.end]!
    }
    walkExpression(template, (part) => {
      remapSpan(part)
      if (part.kind === 'traversal') part.steps.forEach(remapSpan)
    })
    return Object.assign(template, span)
  } catch (error) {
    if (error instanceof HclSyntaxError) error.offset = span.start
    throw error
  }
}

/** Returns the offset in `text` of each character of a decoded JSON string, followed by that of its end. */
function computeSourceOffsets({ start, end }: Span, text: string): number[] {
  const offsets: number[] = []
  for (let offset = start + 1; offset < end; offset += text[offset] !== '\\' ? 1 : text[offset + 1] === 'u' ? 6 : 2)
    offsets.push(offset)
  return offsets
}
