import { UserError } from '../errors.ts'
import { formatCountWithNoun } from '../format-text.ts'
import type { UnreadableRoot } from '../planner/result.ts'
import type { OutlineChapter, OutlineItem } from './sections/outline.ts'
import { formatFileLocation } from './wording.ts'

/** Throws a `UserError` for the first unreadable root. Call this after writing the output for the readable roots. */
export function assertNoUnreadableRoots([first, ...others]: UnreadableRoot[]): void {
  if (!first) return
  const { path, message, nextStep, file, line } = first
  const othersNote = others.length > 0 ? ` Other roots that could not be judged: ${others.length}.` : ''
  throw new UserError(message, nextStep + othersNote, { file: file ?? path, line })
}

export function createUnreadableRootItems(roots: UnreadableRoot[]): OutlineItem[] {
  return roots.map((root): OutlineItem => ({
    status: 'unsafe',
    text: `${root.path}: ${root.message}`,
    tags: root.file ? [formatFileLocation(root)] : [],
    details: [root.nextStep],
  }))
}

export function createUnreadableRootChapters(roots: UnreadableRoot[]): OutlineChapter[] {
  const items = createUnreadableRootItems(roots)
  return items.length > 0
    ? [{ title: `${formatCountWithNoun(items.length, 'root')} could not be judged`, sections: [{ items }] }]
    : []
}
