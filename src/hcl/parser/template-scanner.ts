import type { ExpressionOfKind } from '../syntax.ts'
import { createLiteralNode, findIdentifierEnd, findMatchEnd, readPlainString, unescapeQuoted } from './leaves.ts'
import { HclSyntaxError } from './syntax-error.ts'
import { LEAF_SYMBOL, TEMPLATE_TEXT_SYMBOL, type TokenOutline } from './token-outline.ts'

type InterpolationScanner = (
  outline: TokenOutline,
  closingDelimiter: string,
  context: 'directive' | 'expression',
) => void

/** Literal text between two interpolations. Terraform strips and unindents it line by line. */
interface TemplateTextSegment {
  token: ExpressionOfKind<'literal'>
  lines: string[]
}

/** Reads literal text from `start` to the next line end or interpolation. Returns undefined at the template's end. */
type TemplateLineReader = (start: number) => { end: number; value: string } | undefined

const QUOTED_TEXT = /(?:[^"\\$%\r\n]+|\\.|\$\$\{|%%\{|[$%](?!\{)){1,1000}/y
const RAW_LINE = /(?:[^$%\n]+|\$\$\{|%%\{|[$%](?!\{)){0,1000}\n?/y
const LINE_END = /\r?\n/y
const INDENT = /[^\S\n]*/y
const REST_IS_BLANK = /[^\S\n]*(?:\n|$)/y

export function scanQuotedTemplate(outline: TokenOutline, scanInterpolation: InterpolationScanner): void {
  const { source, position: start } = outline
  const plainString = readPlainString(source, start)
  if (plainString) return outline.addToken(LEAF_SYMBOL, plainString)
  outline.openDelimiter('"')
  const segments = scanParts(outline, scanInterpolation, (offset) => {
    if (source[offset] === '"') return undefined
    const end = findMatchEnd(QUOTED_TEXT, source, offset)
    if (end === offset) throw new HclSyntaxError('A string is not closed on its line', offset)
    return { end, value: unescapeQuoted(unescapeMarkers(source.slice(offset, end)), offset) }
  })
  joinLines(segments)
  outline.closeDelimiter('"')
}

export function scanHeredoc(outline: TokenOutline, scanInterpolation: InterpolationScanner): void {
  const { source, position: start } = outline
  const isIndented = source[start + 2] === '-'
  const markerStart = start + (isIndented ? 3 : 2)
  const markerEnd = findIdentifierEnd(source, markerStart)
  const marker = source.slice(markerStart, markerEnd)
  const textStart = findMatchEnd(LINE_END, source, markerEnd)
  if (marker === '' || textStart === markerEnd) {
    throw new HclSyntaxError('A heredoc needs a marker and then a line break, with no space between', start)
  }
  outline.openDelimiter('"', textStart - start)
  const segments = scanParts(outline, scanInterpolation, (offset) => {
    if (source[offset - 1] === '\n' && isMarkerLine(source, offset, marker)) return undefined
    if (offset === source.length) throw new HclSyntaxError('A heredoc is never closed', start)
    return readRawLine(source, offset)
  })
  if (isIndented) removeCommonIndent(segments)
  joinLines(segments)
  outline.closeDelimiter('"', findMatchEnd(INDENT, source, outline.position) + marker.length - outline.position)
}

/** Scans all of `outline.source` as one unquoted template, as Terraform reads a JSON string. */
export function scanBareTemplate(outline: TokenOutline, scanInterpolation: InterpolationScanner): void {
  const { source } = outline
  outline.openDelimiter('"', 0)
  joinLines(
    scanParts(outline, scanInterpolation, (offset) =>
      offset < source.length ? readRawLine(source, offset) : undefined,
    ),
  )
  outline.closeDelimiter('"', 0)
}

function isMarkerLine(source: string, start: number, marker: string): boolean {
  const offset = findMatchEnd(INDENT, source, start)
  REST_IS_BLANK.lastIndex = offset + marker.length
  return source.startsWith(marker, offset) && REST_IS_BLANK.test(source)
}

function readRawLine(source: string, start: number): { end: number; value: string } {
  const end = findMatchEnd(RAW_LINE, source, start)
  return { end, value: unescapeMarkers(source.slice(start, end)) }
}

function unescapeMarkers(raw: string): string {
  return raw.replace(/\$(\$\{)|%(%\{)/g, '$1$2')
}

/** Returns the literal text segments in order, with undefined for each interpolation or directive. */
function scanParts(
  outline: TokenOutline,
  scanInterpolation: InterpolationScanner,
  readLine: TemplateLineReader,
): (TemplateTextSegment | undefined)[] {
  const { source } = outline
  const segments: (TemplateTextSegment | undefined)[] = []
  let stripsNext = false
  for (;;) {
    const start = outline.position
    let segment = segments.at(-1)
    if (source[start + 1] === '{' && (source[start] === '$' || source[start] === '%')) {
      const stripsPrevious = source[start + 2] === '~'
      if (stripsPrevious) segment?.lines.push(segment.lines.pop()!.trimEnd())
      outline.openDelimiter(source.slice(start, start + 2), stripsPrevious ? 3 : 2)
      scanInterpolation(outline, '}', source[start] === '%' ? 'directive' : 'expression')
      stripsNext = source[outline.position] === '~'
      outline.closeDelimiter('}', stripsNext ? 2 : 1)
      segments.push(undefined)
      continue
    }
    const line = readLine(start)
    if (!line) return segments
    if (!segment) {
      segments.push((segment = { token: createLiteralNode('', start, start), lines: [] }))
      outline.addToken(TEMPLATE_TEXT_SYMBOL, segment.token)
    }
    segment.lines.push(stripsNext ? line.value.trimStart() : line.value)
    stripsNext = false
    outline.position = segment.token.end = line.end
  }
}

/** Removes the smallest indent from each line of `segments`. Blank lines are ignored and left unchanged. */
function removeCommonIndent(segments: (TemplateTextSegment | undefined)[]): void {
  const indentedLines: [lines: string[], index: number][] = []
  let minIndent = Infinity
  let startsLine = true
  for (const segment of segments) {
    if (!segment && startsLine) return
    for (const [index, line] of segment?.lines.entries() ?? []) {
      const indent = line.length - line.trimStart().length
      const endsLine = line.endsWith('\n')
      if (startsLine && !(endsLine && indent === line.length)) {
        minIndent = Math.min(minIndent, indent)
        indentedLines.push([segment!.lines, index])
      }
      startsLine = endsLine
    }
  }
  for (const [lines, index] of indentedLines) lines[index] = lines[index]!.slice(minIndent)
}

function joinLines(segments: (TemplateTextSegment | undefined)[]): void {
  for (const segment of segments) if (segment) segment.token.value = segment.lines.join('')
}
