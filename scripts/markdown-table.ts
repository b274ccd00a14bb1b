/** Cells are not padded, so that one long cell does not widen every row. Missing cells are left empty. */
export function renderMarkdownTable(header: string[], rows: string[][]): string {
  const renderRow = (cells: string[]): string => `| ${header.map((_, index) => cells[index] ?? '').join(' | ')} |`
  return [header, header.map(() => '---'), ...rows].map(renderRow).join('\n')
}
