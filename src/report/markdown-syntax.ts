import type { ItemStatus, OutlineItem } from './sections/outline.ts'
import { escapeMultiline, escapeSingleLine } from './terminal/escape-text.ts'

export const MARKDOWN_STATUS_ICONS: Record<ItemStatus, string> = {
  safe: '✅ ',
  'safe-with-edits': '✏️ ',
  'needs-review': '⚠️ ',
  unsafe: '❌ ',
  note: '',
}

/** A word joiner stops GitHub from making a mention, an issue reference or a link, which a backslash would not. */
function breakAutolinks(text: string): string {
  return text.replace(/@|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, '$&&#8288;')
}

export function escapeMarkdown(text: string): string {
  return breakAutolinks(escapeSingleLine(text).replace(/[\\`*_[\]<>|~&$]|^[-+#=]|(?<=^\d+)[.)](?= )/g, '\\$&'))
}

/** A `<summary>` is an HTML block, where backslash escapes have no effect. GitHub renders a pair of bare `$` as math. */
function escapeSummary(text: string): string {
  const replacements: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', $: '<span>$</span>' }
  return breakAutolinks(escapeSingleLine(text).replace(/[&<>$]/g, (character) => replacements[character]!))
}

function createFence(text: string, minimumLength: number): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0)
  return '`'.repeat(Math.max(minimumLength, longestRun + 1))
}

function formatCodeSpan(text: string): string {
  const [fence, padding] = [createFence(text, 1), text.includes('`') ? ' ' : '']
  return fence + padding + escapeSingleLine(text) + padding + fence
}

export function formatMarkdownCodeBlock(code: string, language = ''): string {
  const fence = createFence(code, 3)
  return [fence + language, escapeMultiline(code), fence].join('\n')
}

/** A paragraph of several lines becomes a code block. */
function formatManualStepBlocks(manualStep: string | undefined): string[] {
  const formatParagraph = (paragraph: string): string =>
    paragraph.includes('\n') ? formatMarkdownCodeBlock(paragraph) : escapeMarkdown(paragraph.trim())
  return manualStep ? ['**Manual step**', ...manualStep.split(/\n{2,}/).map(formatParagraph)] : []
}

export function formatMarkdownListItem({
  status,
  text,
  tags = [],
  details = [],
  manualStep,
  commands = [],
}: OutlineItem): string {
  const commandBlocks =
    commands.length > 0 ? [formatMarkdownCodeBlock(commands.map(escapeSingleLine).join('\n'), 'sh')] : []
  const lines = [
    [MARKDOWN_STATUS_ICONS[status] + escapeMarkdown(text.trim()), ...tags.map(formatCodeSpan)].join(' '),
    ...details.map(escapeMarkdown),
  ]
  return `- ${[lines.join('<br>'), ...formatManualStepBlocks(manualStep), ...commandBlocks].join('\n\n').replace(/\n(?=.)/g, '\n  ')}`
}

/** Formats a collapsed block with the plain text `summary` and the Markdown `body`. */
export function formatMarkdownDetails(summary: string, body: string): string {
  return `<details><summary>${escapeSummary(summary)}</summary>\n\n${body}\n\n</details>`
}

/** Formats `item` with its text visible and everything else collapsed. */
export function formatCollapsedItem({ status, text, tags = [], details = [], manualStep }: OutlineItem): string {
  const lines = [tags.map(formatCodeSpan).join(' '), ...details.map(escapeMarkdown)].filter(Boolean)
  const body = [lines.join('<br>'), ...formatManualStepBlocks(manualStep)].join('\n\n')
  return formatMarkdownDetails(MARKDOWN_STATUS_ICONS[status] + text.trim(), body)
}

/** Formats a table of plain text. */
export function formatMarkdownTable(header: string[], rows: string[][]): string {
  const formatRow = (cells: string[]): string => `| ${cells.map(escapeMarkdown).join(' | ')} |`
  return [formatRow(header), `|${'---|'.repeat(header.length)}`, ...rows.map(formatRow)].join('\n')
}
