import type { FileLocation } from '../errors.ts'
import type { Block, SourceFile, Span } from './syntax.ts'

type FileText = Pick<SourceFile, 'path' | 'text'>

const lineStartsByFile = new WeakMap<FileText, number[]>()

/** Converts `span` to lines and columns. Columns count UTF-16 code units, as in SARIF, and `endColumn` is exclusive. */
export function getSpanLocation(file: FileText, span: Span): Required<FileLocation> {
  const lineStarts = getLineStartOffsets(file)
  const [line, column] = findLineAndColumn(lineStarts, span.start)
  const [endLine, endColumn] = findLineAndColumn(lineStarts, span.end)
  return { file: file.path, line, column, endLine, endColumn }
}

function getLineStartOffsets(file: FileText): number[] {
  let lineStarts = lineStartsByFile.get(file)
  if (lineStarts) return lineStarts
  const { text } = file
  lineStarts = [text.startsWith('\uFEFF') ? 1 : 0]
  for (let offset = text.indexOf('\n'); offset >= 0; offset = text.indexOf('\n', offset + 1))
    lineStarts.push(offset + 1)
  lineStartsByFile.set(file, lineStarts)
  return lineStarts
}

function findLineAndColumn(lineStarts: number[], offset: number): [line: number, column: number] {
  let low = 0
  let high = lineStarts.length - 1
  while (low < high) {
    const middle = (low + high + 1) >> 1
    if (lineStarts[middle]! <= offset) low = middle
    else high = middle - 1
  }
  return [low + 1, Math.max(0, offset - lineStarts[low]!) + 1]
}

export function isSpanWithin(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end
}

/** The type and labels of `block`, without its body. */
export function getBlockHeaderSpan({ start, body }: Block): Span {
  return { start, end: body.start }
}
