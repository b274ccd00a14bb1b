import type { ItemStatus, OutlineChapter, OutlineItem, OutlineSection } from '../sections/outline.ts'
import { escapeMultiline, escapeSingleLine } from './escape-text.ts'
import type { TerminalPalette, TerminalStyle } from './palette.ts'
import { wrapText } from './wrap-text.ts'

export interface TextStyle {
  palette: TerminalPalette
  width: number
}

/** Each status has a distinct `mark`, so that the output is readable without colour. */
export const STATUS_STYLES: Record<ItemStatus, { mark: string; style: TerminalStyle }> = {
  safe: { mark: '✓', style: 'green' },
  'safe-with-edits': { mark: '~', style: 'cyan' },
  'needs-review': { mark: '?', style: 'yellow' },
  unsafe: { mark: '✗', style: 'red' },
  note: { mark: '·', style: 'dim' },
}

const INDENT = '  '
const STATE_COMMAND_PATTERN = /^(terraform|tofu|terragrunt) (state rm|import) /

/** A command is never wrapped, so that it can be copied. */
function formatManualStepLines(manualStep: string, width: number): string[] {
  return escapeMultiline(manualStep)
    .split('\n')
    .flatMap((line) => wrapText(line, STATE_COMMAND_PATTERN.test(line) ? Infinity : width, INDENT + INDENT))
}

export function formatItemLines(
  { status, text, tags = [], details = [], manualStep, commands = [] }: OutlineItem,
  { palette, width }: TextStyle,
): string[] {
  const { mark, style } = STATUS_STYLES[status]
  const lines = wrapText(escapeSingleLine(text), width, INDENT)
  let lineLength = lines.at(-1)!.length
  for (const tag of tags.map(escapeSingleLine)) {
    const fits = lineLength + INDENT.length + tag.length <= width
    const parts = fits ? [tag] : wrapText(tag, width - INDENT.length)
    lines.push(...parts.map((part) => (fits ? lines.pop() : '') + INDENT + palette.dim(part)))
    lineLength = (fits ? lineLength : 0) + INDENT.length + parts.at(-1)!.length
  }
  lines[0] = palette[style](mark) + lines[0]!.slice(mark.length)
  return [
    ...lines,
    ...details.flatMap((detail) => wrapText(escapeSingleLine(detail), width, INDENT)),
    ...(manualStep ? [`${INDENT}${palette.bold('Manual step:')}`, ...formatManualStepLines(manualStep, width)] : []),
    ...commands.map((command) => INDENT + INDENT + escapeSingleLine(command)),
  ]
}

/** Yields the lines of `blocks`, with an empty line between the blocks that have any. */
export function* generateParagraphLines(blocks: Iterable<Iterable<string>>): Generator<string> {
  let hasLines = false
  for (const block of blocks) {
    let needsSeparator = hasLines
    for (const line of block) {
      if (needsSeparator) yield ''
      yield line
      needsSeparator = false
      hasLines = true
    }
  }
}

export function joinParagraphs(blocks: string[][]): string[] {
  return [...generateParagraphLines(blocks)]
}

/** Formats an item only when its lines are read. */
export function generateSectionLines(sections: OutlineSection[], style: TextStyle): Generator<string> {
  function* generateLines({ heading, items }: OutlineSection): Generator<string> {
    if (heading && items.length > 0) yield style.palette.bold(escapeSingleLine(heading))
    for (const item of items) yield* formatItemLines(item, style)
  }
  return generateParagraphLines(sections.map(generateLines))
}

export function formatSectionLines(sections: OutlineSection[], style: TextStyle): string[] {
  return [...generateSectionLines(sections, style)]
}

export function formatChapterLines({ title, sections }: OutlineChapter, style: TextStyle): string[] {
  return [
    ...wrapText(escapeSingleLine(title), style.width).map(style.palette.bold),
    ...formatSectionLines(sections, style),
  ]
}
