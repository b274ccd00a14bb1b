import type { Verdict } from '../../verdict/verdict.ts'

// The format-independent content of a report, rendered as text, as Markdown or in the UI. No string is escaped.

export type ItemStatus = Verdict | 'note'

export interface OutlineItem {
  status: ItemStatus
  text: string
  /** Locations and ids, shown as code. */
  tags?: string[]
  /** One sentence each. */
  details?: string[]
  /** Line breaks are preserved, since the step may contain HCL. */
  manualStep?: string
  /** Shell commands, already quoted. They are never wrapped. */
  commands?: string[]
  /** The same content as a row of the section's `columns`, for a format that has tables. */
  cells?: string[]
}

export interface OutlineSection {
  heading?: string
  columns?: string[]
  items: OutlineItem[]
}

export interface OutlineChapter {
  title: string
  sections: OutlineSection[]
}

export function createNoteItems(sentences: string[]): OutlineItem[] {
  return sentences.map((text): OutlineItem => ({ status: 'note', text }))
}

export function omitEmptySections(sections: OutlineSection[]): OutlineSection[] {
  return sections.filter(({ items }) => items.length > 0)
}
