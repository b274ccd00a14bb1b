import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { Block, SourceFile, Span } from '../../hcl/syntax.ts'
import { createInsertionEdit, createReplacementEdit, type FileEdit, getSpanText } from '../file-edit.ts'
import { detectIndentUnit, findLineStart, getLineIndent } from './indent.ts'

// In this file, `lines` is one item in the syntax of `file`, indented by two spaces for each level.

export function appendToBlock(file: SourceFile, { body }: Block, lines: string[]): FileEdit[] {
  if (file.syntax === 'json') return appendToObject(file, body, lines)
  const { text } = file
  const closingLine = findLineStart(text, body.end)
  const outerIndent = getLineIndent(text, body.start)
  const innerIndent = outerIndent + detectIndentUnit(file)
  if (text.slice(closingLine, body.end).trim() === '')
    return [
      createInsertionEdit(
        file,
        closingLine,
        indentLines(file, lines, detectItemIndent(file, body)) + detectLineEnding(text),
      ),
    ]
  // A single-line block can contain only one argument, so it is split across lines.
  const { start, end } = trimSpan(file, body)
  const lineEnd = detectLineEnding(text)
  const closingEdit = createReplacementEdit(
    file,
    { start: end, end: body.end },
    lineEnd + indentLines(file, lines, innerIndent) + lineEnd + outerIndent,
  )
  return start === end
    ? [closingEdit]
    : [createReplacementEdit(file, { start: body.start, end: start }, lineEnd + innerIndent), closingEdit]
}

/** Adds an item to the object whose braces enclose `contentSpan`. */
export function appendToObject(file: SourceFile, contentSpan: Span, lines: string[]): FileEdit[] {
  const { text } = file
  const { start, end } = trimSpan(file, contentSpan)
  const comma = start === end || text[end - 1] === ',' ? '' : ','
  if (!text.slice(end, contentSpan.end).includes('\n')) {
    const item = lines.map((line) => line.trim()).join(' ')
    return [
      start === end
        ? createReplacementEdit(file, contentSpan, ` ${item} `)
        : createInsertionEdit(file, end, `${comma} ${item}`),
    ]
  }
  const item = indentLines(file, lines, detectItemIndent(file, contentSpan))
  if (file.syntax === 'json') return [createInsertionEdit(file, end, comma + detectLineEnding(text) + item)]
  return [createInsertionEdit(file, findLineStart(text, contentSpan.end), item + detectLineEnding(text))]
}

export function indentLines(file: SourceFile, lines: string[], indent: string): string {
  const indentUnit = detectIndentUnit(file)
  const indentLine = (line: string): string =>
    indent + line.replace(/^ +/, (spaces) => indentUnit.repeat(spaces.length / 2))
  return lines.map(indentLine).join(detectLineEnding(file.text))
}

function trimSpan(file: SourceFile, span: Span): Span {
  const text = getSpanText(file, span)
  const end = span.start + text.trimEnd().length
  return { start: end - text.trim().length, end }
}

function detectItemIndent(file: SourceFile, contentSpan: Span): string {
  const indentMatch = /\n([ \t]*)\S/.exec(getSpanText(file, contentSpan))
  return indentMatch?.[1] ?? getLineIndent(file.text, contentSpan.start) + detectIndentUnit(file)
}

/** Adds a top-level item to the end of `file`, which is in native syntax, after a blank line. */
export function appendToFile(file: SourceFile, lines: string[]): FileEdit {
  const lineEnd = detectLineEnding(file.text)
  const separator = file.text.endsWith('\n') ? lineEnd : lineEnd + lineEnd
  return createInsertionEdit(file, file.text.length, separator + indentLines(file, lines, '') + lineEnd)
}

/** Adds a top-level item after the last line of `block`, which is in native syntax, and a blank line. */
export function insertAfterBlock(file: SourceFile, block: Block, lines: string[]): FileEdit {
  const lineEnd = detectLineEnding(file.text)
  const offset = block.end + /^[^\r\n]*/.exec(file.text.slice(block.end))![0].length
  return createInsertionEdit(file, offset, lineEnd + lineEnd + indentLines(file, lines, ''))
}
